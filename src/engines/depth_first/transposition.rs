//! What a depth-first search does about states that it meets again.

use std::borrow::Cow;

use super::sampler::Sampler;
use crate::engines::bound::{Bound, Overflows};
use crate::problem::{Cost, CostExt, Encode, SearchProblem, StateKey};
use crate::search::{Budget, Stop};
use crate::store::{
    Entry, Fronts, Halt, Identity, Registry, SearchNode, Tables, is_tree, with_registry,
};
use crate::support::hash::fingerprint;

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct DepthFirstWorkspace<S, C> {
    pub(crate) buffers: Buffers<S, C>,
    pub(super) fronts: Fronts<S, C>,
}

impl<S, C: Cost> Default for DepthFirstWorkspace<S, C> {
    fn default() -> Self {
        Self { buffers: Default::default(), fronts: Fronts::default() }
    }
}

/// The least cost of a state, and the last iteration that entered it at that cost.
type Visit<U> = (U, u32);

pub(crate) type Buffers<S, U> = (Tables<S, Visit<U>>, Sampler);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Policy {
    /// Enter every state, as suits a tree.
    Ignore,
    /// Enter every state, but sample them, and change to `CheapestInBoundedTable` if much of the
    /// work turns out to be repeated. A table slows each step tenfold, so it must earn its place.
    Sample,
    /// Enter each state once.
    First,
    /// Enter a state again only by a cheaper path.
    Cheapest,
    /// The same, for as many states as fit a table of bounded size.
    CheapestInBoundedTable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Enter,
    Skip,
    /// Give the iteration up: it has taken too long, or is to be run again with a table.
    Abandon,
}

/// Says whether a state, reached at some cost, is dominated by one that has been entered.
pub(super) type DominanceTest<'a, S, U> =
    &'a mut dyn FnMut(&S, U, &mut Budget) -> Result<bool, Stop>;

pub(super) struct TranspositionTable<'a, P: SearchProblem, U> {
    problem: &'a P,
    policy: Policy,
    /// The states to let pass before the next is [consulted](Self::consult) on.
    countdown: u32,
    iteration: u32,
    /// The iteration is abandoned once the search has expanded this many states.
    last_expansion: u64,
    sampler: &'a mut Sampler,
    /// The tables become the registry when a policy first needs one.
    tables: Option<&'a mut Tables<P::State, Visit<U>>>,
    registry: Option<Box<dyn Visits<P::State, U> + 'a>>,
    /// The bytes by which the registry may still grow.
    room: usize,
    overflows: Overflows<P::State>,
    pub(super) is_dominated: Option<DominanceTest<'a, P::State, U>>,
}

impl<'a, P: SearchProblem, U: Cost> TranspositionTable<'a, P, U> {
    pub(super) fn new(problem: &'a P, (tables, sampler): &'a mut Buffers<P::State, U>) -> Self {
        Self {
            problem,
            policy: Policy::Ignore,
            countdown: 0,
            iteration: 0,
            last_expansion: u64::MAX,
            sampler,
            tables: Some(tables),
            registry: None,
            room: usize::MAX,
            overflows: Overflows::default(),
            is_dominated: None,
        }
    }

    /// Follows `policy` from now on, unless the problem is a tree.
    pub(super) fn adopt(&mut self, policy: Policy, budget: &mut Budget) -> Result<(), Stop> {
        self.policy = if is_tree(self.problem) { Policy::Ignore } else { policy };
        match self.policy {
            Policy::Ignore => return Ok(()),
            Policy::Sample => return self.sampler.reset(budget),
            // A vector may double once it is nearly full, and the stack needs room too.
            Policy::CheapestInBoundedTable => {
                self.room = budget.thresholds().transposition_bytes.min(budget.spare() / 4);
            }
            Policy::First | Policy::Cheapest => {}
        }
        if let Some(tables) = self.tables.take() {
            let dense_bytes = self.room.min(budget.spare() / 2);
            let backend = tables.open_within(self.problem, Identity::Key, dense_bytes, budget)?;
            self.registry = Some(with_registry!(backend, |registry| {
                Box::new((registry, Vec::new())) as Box<dyn Visits<P::State, U>>
            }));
        }
        Ok(())
    }

    /// Whether states are remembered. Move pruning is unsound then: the path that a state was first
    /// entered by may forbid a move that a later one needs.
    #[inline(always)]
    pub(super) fn is_in_use(&self) -> bool {
        self.registry.is_some() || self.is_dominated.is_some()
    }

    /// Begins an iteration that may run until the search has made `last_expansion` expansions.
    pub(super) fn begin_iteration(&mut self, last_expansion: u64) {
        (self.iteration, self.last_expansion) = (self.iteration + 1, last_expansion);
        self.sampler.begin_iteration();
    }

    /// Whether the next state must be [consulted](Self::consult) on.
    #[inline(always)]
    pub(super) fn is_due(&mut self) -> bool {
        let is_due = self.countdown == 0;
        self.countdown = self.countdown.wrapping_sub(1);
        is_due
    }

    /// What to do with `state`, reached at cost `g`. `was_free` says that the last step cost nothing.
    #[inline(never)]
    pub(super) fn consult(
        &mut self,
        state: &P::State,
        g: U,
        was_free: bool,
        budget: &mut Budget,
    ) -> Result<Verdict, Halt> {
        self.countdown = match self.policy {
            _ if self.is_in_use() => 0,
            Policy::Ignore if self.last_expansion == u64::MAX => u32::MAX,
            _ => budget.thresholds().sample_every - 1,
        };
        if budget.expanded() >= self.last_expansion {
            return Ok(Verdict::Abandon);
        }
        if self.policy == Policy::Sample
            && self.sampler.finds_repeats(self.hash(state), self.iteration, budget)?
        {
            self.adopt(Policy::CheapestInBoundedTable, budget)?;
            return Ok(Verdict::Abandon);
        }
        if let Some(registry) = &mut self.registry {
            // No threshold ends a cycle of free steps, so their states go even into a full table.
            let (may_add, held) = (self.room > 0 || was_free, budget.held());
            if !registry.enter(
                state,
                (g, self.iteration),
                self.policy != Policy::First,
                may_add,
                budget,
            )? {
                budget.tick(64)?;
                return Ok(Verdict::Skip);
            }
            self.room = self.room.saturating_sub(budget.held().saturating_sub(held));
        }
        if let Some(is_dominated) = &mut self.is_dominated
            && is_dominated(state, g, budget)?
        {
            budget.counts.pruned += 1;
            return Ok(Verdict::Skip);
        }
        Ok(Verdict::Enter)
    }

    fn hash(&self, state: &P::State) -> u64 {
        let Some(key) = self.problem.state_key() else { return fingerprint(state) };
        let mut bytes = Vec::new();
        key.key(state).encode(&mut bytes);
        fingerprint(&bytes)
    }

    /// Notes the successor `state`, if its f overflowed.
    pub(super) fn note_overflow(
        &mut self,
        pruned: (&P::State, U, U),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.registry.is_some() {
            self.overflows.note(self.problem, pruned, budget)
        } else {
            Ok(())
        }
    }

    /// Drops from the `bound` of a finished iteration the overflows that did no harm. That takes a
    /// table, so it returns `false` if it has only now begun one, and the iteration must be repeated.
    pub(super) fn settle(
        &mut self,
        bound: &mut Bound<U>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if let Some(registry) = &self.registry {
            *bound = registry.settle(&self.overflows, *bound);
        } else if bound.overflowed && self.policy == Policy::Sample {
            self.adopt(Policy::CheapestInBoundedTable, budget)?;
            return Ok(false);
        }
        Ok(true)
    }
}

/// A registry of [`Visit`]s, whatever its back end. The depth-first loop calls it out of line, so
/// one copy of that loop serves them all.
trait Visits<S, U> {
    /// Records `visit`, and says whether it is the first to `state` or, if it `reenters`, a cheaper one.
    fn enter(
        &mut self,
        state: &S,
        visit: Visit<U>,
        reenters: bool,
        may_add: bool,
        budget: &mut Budget,
    ) -> Result<bool, Halt>;

    fn settle(&self, overflows: &Overflows<S>, bound: Bound<U>) -> Bound<U>;
}

impl<S: Clone, U: Cost, R: Registry<S, Visit<U>>> Visits<S, U> for (R, Vec<u8>) {
    fn enter(
        &mut self,
        state: &S,
        (g, iteration): Visit<U>,
        reenters: bool,
        may_add: bool,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (registry, key) = self;
        key.clear();
        let probe = registry.probe(state, key);
        match registry.look_up(probe, state)? {
            Entry::Known(id, SearchNode { g: (least, entered), .. }) => {
                let is_better =
                    reenters && (g.beats(least) || g.ties(least) && entered != iteration);
                if is_better {
                    registry.set_node(id, SearchNode::root((g.least(least), iteration)));
                }
                return Ok(is_better);
            }
            entry if may_add => {
                let node = SearchNode::root((g, iteration));
                let handle = registry.intern(entry, probe, Cow::Borrowed(state), node, budget)?;
                registry.release(&handle, budget);
            }
            Entry::Vacant(_) => {}
        }
        Ok(true)
    }

    fn settle(&self, overflows: &Overflows<S>, bound: Bound<U>) -> Bound<U> {
        overflows.settle(bound, &self.0)
    }
}
