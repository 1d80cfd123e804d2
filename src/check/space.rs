//! Exploring a problem, and the checks that need only one state or one step.

use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Cheapest, Graph, Node};
use super::rules::{Listing, Numbering, Rules};
use super::{Fault, Verdict};
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Limits, Stop};

/// So many states are compared each with each, which alone finds equal ones that hash differently.
const COMPARED_IN_PAIRS: usize = 1000;
/// Exploration also ends at this many steps for each state of its budget.
const STEPS_PER_STATE: usize = 64;
/// What the tables hold for one state and for one step, beside the state itself.
const BYTES_PER_STATE: usize = 320;
const BYTES_PER_STEP: usize = 64;

/// The states met so far, and what is wrong with them.
pub(super) struct Space<'p, S, C> {
    pub(super) rules: &'p dyn Rules<S, C>,
    pub(super) label: &'p dyn Fn(&S) -> String,
    pub(super) states: Vec<Rc<S>>,
    pub(super) graph: Graph<C>,
    pub(super) verdict: Verdict,
    ids: FxHashMap<Rc<S>, usize>,
    numbering: Option<Numbering<'p, S>>,
    owners: HashMap<usize, usize>,
}

impl<'p, S: Clone + Eq + Hash, C: Cost> Space<'p, S, C> {
    pub(super) fn new(rules: &'p dyn Rules<S, C>, label: &'p dyn Fn(&S) -> String) -> Self {
        Self {
            rules,
            label,
            states: Vec::new(),
            graph: Graph { nodes: Vec::new(), starts: 0, has_every_start: false },
            verdict: Verdict::default(),
            ids: FxHashMap::default(),
            numbering: rules.numbering(),
            owners: HashMap::new(),
        }
    }

    pub(super) fn id(&self, state: &S) -> Option<usize> {
        self.ids.get(state).copied()
    }

    pub(super) fn name(&self, id: usize) -> String {
        (self.label)(&self.states[id])
    }

    /// Records a fault that shows at state `id`, unless one of its kind is known.
    pub(super) fn fault(&mut self, fault: Fault, id: usize, message: &dyn Fn(&Self) -> String) {
        if self.verdict.finding(fault).is_none() {
            let path = self.graph.path_to(id);
            self.fault_along(fault, &path, message(self));
        }
    }

    pub(super) fn fault_along(&mut self, fault: Fault, path: &[usize], message: String) {
        let path = path.iter().map(|&id| self.name(id)).collect();
        self.verdict.note(fault, || (message, path));
    }

    /// Whether states can be told apart and asked about twice, as checks of capabilities need.
    pub(super) fn is_reliable(&self) -> bool {
        let undermining = [Fault::HashMismatch, Fault::Unstable, Fault::InvalidCost];
        undermining.into_iter().all(|fault| self.verdict.finding(fault).is_none())
    }

    /// Meets about `most` states. Breadth first keeps counterexamples short, but an overestimate
    /// shows only on the way to a goal: without one at half time, follow the heuristic to one.
    pub(super) fn explore(&mut self, most: usize, budget: &mut Budget) -> Result<(), Stop> {
        // The other half of the time is for judging what has been explored.
        let half = budget.remaining().max_time().map(|time| Limits::default().time(time / 2));
        let first_half = Budget::new(&half.unwrap_or_default());
        self.meet_starts(budget)?;
        let most = most.saturating_add(self.graph.starts - self.graph.starts.min(1));
        let (mut oldest, mut queued, mut promising) = (0, 0, BinaryHeap::new());
        let max_steps = most.saturating_mul(STEPS_PER_STATE) as u64;
        while self.states.len() <= most && self.verdict.coverage.steps <= max_steps {
            let is_diving = self.states.len() > most / 2 && self.verdict.coverage.goals == 0;
            let next = if is_diving {
                for id in queued.max(oldest)..self.states.len() {
                    promising.push(Cheapest(self.graph.nodes[id].estimate, id));
                }
                queued = self.states.len();
                promising.pop().map(|Cheapest(_, id)| id)
            } else {
                oldest += 1;
                (oldest <= self.states.len()).then_some(oldest - 1)
            };
            let Some(id) = next else { break };
            if !self.graph.nodes[id].expanded {
                first_half.poll()?;
                budget.expand()?;
                self.expand(id, budget)?;
            }
        }
        Ok(())
    }

    fn meet_starts(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let starts = self.rules.list(None, budget)?;
        if !starts.matches(&self.rules.list(None, budget)?) {
            self.fault_along(Fault::Unstable, &[], "`starts` differs between two calls".into());
        }
        for (start, _) in starts.items {
            self.meet(start, None, budget)?;
            self.graph.starts = self.states.len();
        }
        self.graph.has_every_start = starts.whole;
        Ok(())
    }

    fn expand(&mut self, from: usize, budget: &mut Budget) -> Result<(), Stop> {
        let listing = self.rules.list(Some(&self.states[from]), budget)?;
        if !listing.matches(&self.rules.list(Some(&self.states[from]), budget)?) {
            self.fault(Fault::Unstable, from, &|space| {
                let state = space.name(from);
                format!(
                    "the successors of {state}, their order or their costs differ between calls"
                )
            });
        }
        self.graph.nodes[from].steps = Vec::with_capacity(listing.items.len());
        for (state, cost) in listing.items {
            budget.reserve(BYTES_PER_STEP)?;
            let to = self.meet(state, Some(from), budget)?;
            self.graph.nodes[from].steps.push((to, cost));
            self.verdict.coverage.steps += 1;
            self.check_cost(from, to, cost);
        }
        self.graph.nodes[from].expanded = listing.whole;
        Ok(())
    }

    fn check_cost(&mut self, from: usize, to: usize, cost: C) {
        let step = |space: &Self| {
            format!("the step from {} to {} costs {cost:?}", space.name(from), space.name(to))
        };
        if !cost.is_valid() {
            self.fault(Fault::InvalidCost, from, &step);
        } else if let Some(most) = self.rules.dearest_step()
            && most.beats(cost)
        {
            self.fault(Fault::MaxStepCost, from, &|space| {
                format!("{}, but `max_step_cost` is {most:?}", step(space))
            });
        }
    }

    /// The number of `state`, which is checked and stored if it is new.
    fn meet(
        &mut self,
        state: S,
        parent: Option<usize>,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        budget.poll()?;
        if let Some(id) = self.id(&state) {
            self.check_repeat(id, &state, parent);
            return Ok(id);
        }
        budget.reserve(BYTES_PER_STATE + size_of::<S>())?;
        budget.reserve_owned(self.rules.owned_bytes(&state))?;
        let (id, state) = (self.states.len(), Rc::new(state));
        let (is_goal, estimate) = (self.rules.accepts(&state), self.rules.estimate(&state));
        self.graph.nodes.push(Node { parent, is_goal, estimate, steps: vec![], expanded: false });
        self.ids.insert(Rc::clone(&state), id);
        self.states.push(state);
        self.verdict.coverage.states += 1;
        self.verdict.coverage.goals += u64::from(is_goal);
        self.check_answers(id);
        self.check_identity(id);
        self.check_number(id);
        Ok(id)
    }

    fn check_answers(&mut self, id: usize) {
        let Node { is_goal, estimate, .. } = self.graph.nodes[id];
        let has_estimate =
            |space: &Self| format!("the heuristic of {} is {estimate:?}", space.name(id));
        if !estimate.is_valid() {
            self.fault(Fault::InvalidCost, id, &has_estimate);
        } else if is_goal && estimate != C::ZERO {
            self.fault(Fault::GoalEstimate, id, &|space| {
                format!("{}, but it is a goal", has_estimate(space))
            });
        }
        let again = self.rules.estimate(&self.states[id]);
        if !is_same(estimate, again) {
            self.fault(Fault::Unstable, id, &|space| {
                format!("{}, and then {again:?}", has_estimate(space))
            });
        }
        if self.rules.accepts(&self.states[id]) != is_goal {
            self.fault(Fault::Unstable, id, &|space| {
                format!("`is_goal` of {} differs between calls", space.name(id))
            });
        }
    }

    /// A state that the table took for new must differ from all before it, and match its clone.
    fn check_identity(&mut self, id: usize) {
        let state = &*self.states[id];
        let copy = state.clone();
        if copy != *state || FxBuildHasher.hash_one(&copy) != FxBuildHasher.hash_one(state) {
            self.fault(Fault::HashMismatch, id, &|space| {
                format!("{} and its clone differ in `Eq` or in `Hash`", space.name(id))
            });
            return;
        }
        // Later states are compared only with where a step back or on the spot would lead.
        let parent = self.graph.nodes[id].parent;
        let kin = parent.into_iter().chain(parent.and_then(|up| self.graph.nodes[up].parent));
        let earlier = 0..if id < COMPARED_IN_PAIRS { id } else { 0 };
        if let Some(twin) = earlier.chain(kin).find(|&other| *self.states[other] == copy) {
            self.note_twins(twin, id);
        }
    }

    fn note_twins(&mut self, twin: usize, id: usize) {
        self.fault(Fault::HashMismatch, id, &|space| {
            format!("{} and {} are equal, but hash differently", space.name(twin), space.name(id))
        });
    }

    fn check_number(&mut self, id: usize) {
        let Some((size, number_of)) = &self.numbering else { return };
        let (size, number) = (*size, number_of(&self.states[id]));
        let owner = *self.owners.entry(number).or_insert(id);
        if number >= size {
            self.fault(Fault::IndexRange, id, &|space| {
                format!("{} has the index {number}, but the size is {size}", space.name(id))
            });
        } else if self.states[owner] != self.states[id] {
            self.fault(Fault::IndexCollision, id, &|space| {
                format!("{} and {} share the index {number}", space.name(owner), space.name(id))
            });
        } else if owner != id {
            self.note_twins(owner, id);
        }
    }

    /// `state`, a successor of `parent` or a start, is equal to state `id` and must act like it.
    fn check_repeat(&mut self, id: usize, state: &S, parent: Option<usize>) {
        let pair = |space: &Self| format!("{} and {}", space.name(id), (space.label)(state));
        if self.rules.claims_tree() {
            self.fault(Fault::NotATree, id, &|space| {
                let way =
                    parent.map_or("as a start".into(), |up| format!("from {}", space.name(up)));
                format!("`is_tree` is true, but {} is reached again {way}", space.name(id))
            });
        }
        if self.rules.accepts(state) != self.graph.nodes[id].is_goal {
            self.fault(Fault::Unstable, id, &|space| {
                format!("{} are equal, but only one is a goal", pair(space))
            });
        }
        if let Some((_, number_of)) = &self.numbering
            && number_of(state) != number_of(&self.states[id])
        {
            self.fault(Fault::IndexCollision, id, &|space| {
                format!("{} are equal, but have different indices", pair(space))
            });
        }
    }
}

impl<S: Eq, C: Cost> Listing<S, C> {
    fn matches(&self, other: &Self) -> bool {
        let mut pairs = self.items.iter().zip(&other.items);
        self.items.len() == other.items.len() && pairs.all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
    }
}

/// Equal but for rounding. Invalid costs are all alike, for they are a finding of their own.
pub(super) fn is_same<C: Cost>(a: C, b: C) -> bool {
    a == b || !(a.is_valid() || b.is_valid()) || !(a.is_bounded() || b.is_bounded()) || a.ties(b)
}
