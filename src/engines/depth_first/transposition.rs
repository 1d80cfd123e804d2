//! What a depth-first search does about states that it meets again.

use std::borrow::Cow;

use super::sampler::Sampler;
use crate::engines::bound::{Bound, Overflows};
use crate::problem::{Cost, CostExt, Encode, SearchProblem, StateKey};
use crate::search::{Budget, Stop};
use crate::store::{
    Entry, Fronts, Halt, Id, Identity, Registry, SearchNode, Tables, is_tree, with_registry,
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

/// The least cost of a state, and a stamp that [`Reentry`] reads.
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

/// The id of a state that the table does not hold.
pub(super) const UNRECORDED: Id = Id::MAX;

/// How a search without iterations has come to a state.
#[derive(Clone, Copy)]
pub(super) struct Arrival<U> {
    pub(super) g: U,
    /// The id of the state before it. After a free step it is never `UNRECORDED`.
    pub(super) parent: Id,
    pub(super) was_free: bool,
    /// A hash of the whole path.
    pub(super) route: u32,
}

/// When a recorded state is entered again.
#[derive(Clone, Copy)]
enum Reentry {
    Never,
    /// By a cheaper path, or once in each iteration by an equal one. The stamp is the iteration.
    PerIteration,
    /// By a cheaper path, or by an equal one from the same parent, which is the stamp. So the
    /// search keeps to one tree of cheapest paths.
    FromParent {
        was_free: bool,
    },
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
        let iteration = self.iteration;
        if self.abandons(state, iteration, |last| last == iteration, budget)? {
            return Ok(Verdict::Abandon);
        }
        let reentry =
            if self.policy == Policy::First { Reentry::Never } else { Reentry::PerIteration };
        // No threshold ends a cycle of free steps, so their states go even into a full table.
        if self.record(state, (g, iteration), reentry, was_free, budget)?.is_none() {
            return Ok(Verdict::Skip);
        }
        if let Some(is_dominated) = &mut self.is_dominated
            && is_dominated(state, g, budget)?
        {
            budget.counts.pruned += 1;
            return Ok(Verdict::Skip);
        }
        Ok(Verdict::Enter)
    }

    /// [`consult`](Self::consult) for a search that walks the same paths again and again. It also
    /// gives the id of a state that is to be entered.
    pub(super) fn consult_by_parent(
        &mut self,
        state: &P::State,
        Arrival { g, parent, was_free, route }: Arrival<U>,
        must_record: bool,
        budget: &mut Budget,
    ) -> Result<(Verdict, Id), Halt> {
        if self.abandons(state, route, |last| last != route, budget)? {
            return Ok((Verdict::Abandon, UNRECORDED));
        }
        let id =
            self.record(state, (g, parent), Reentry::FromParent { was_free }, must_record, budget)?;
        Ok(id.map_or((Verdict::Skip, UNRECORDED), |id| (Verdict::Enter, id)))
    }

    /// Whether to give the iteration up. It samples `state`, and starts the table if that is due.
    #[inline]
    fn abandons(
        &mut self,
        state: &P::State,
        stamp: u32,
        is_repeat: impl FnOnce(u32) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.countdown = match self.policy {
            _ if self.is_in_use() => 0,
            Policy::Ignore if self.last_expansion == u64::MAX => u32::MAX,
            _ => budget.thresholds().sample_every - 1,
        };
        if budget.expanded() >= self.last_expansion {
            return Ok(true);
        }
        let needs_table = self.policy == Policy::Sample
            && self.sampler.finds_repeats((self.hash(state), stamp), is_repeat, budget)?;
        if needs_table {
            self.adopt(Policy::CheapestInBoundedTable, budget)?;
        }
        Ok(needs_table)
    }

    /// The id of `state` if it is to be entered. A full table takes it only if it `must_record`.
    #[inline]
    fn record(
        &mut self,
        state: &P::State,
        visit: Visit<U>,
        reentry: Reentry,
        must_record: bool,
        budget: &mut Budget,
    ) -> Result<Option<Id>, Halt> {
        let Some(registry) = &mut self.registry else { return Ok(Some(UNRECORDED)) };
        let (may_add, held) = (self.room > 0 || must_record, budget.held());
        let id = registry.enter(state, visit, reentry, may_add, budget)?;
        if id.is_none() {
            budget.tick(64)?;
        }
        self.room = self.room.saturating_sub(budget.held().saturating_sub(held));
        Ok(id)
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
    /// Records `visit`, and gives the id of `state` if it is to be entered.
    fn enter(
        &mut self,
        state: &S,
        visit: Visit<U>,
        reentry: Reentry,
        may_add: bool,
        budget: &mut Budget,
    ) -> Result<Option<Id>, Halt>;

    fn settle(&self, overflows: &Overflows<S>, bound: Bound<U>) -> Bound<U>;
}

impl<S: Clone, U: Cost, R: Registry<S, Visit<U>>> Visits<S, U> for (R, Vec<u8>) {
    fn enter(
        &mut self,
        state: &S,
        (g, stamp): Visit<U>,
        reentry: Reentry,
        may_add: bool,
        budget: &mut Budget,
    ) -> Result<Option<Id>, Halt> {
        let (registry, key) = self;
        key.clear();
        let probe = registry.probe(state, key);
        match registry.look_up(probe, state)? {
            Entry::Known(id, SearchNode { g: (least, stored), .. }) => {
                let (enters_on_tie, stamp_on_tie) = match reentry {
                    Reentry::Never => return Ok(None),
                    Reentry::PerIteration => (stored != stamp, stamp),
                    // A parent that was not recorded may be any, but its step was not free.
                    Reentry::FromParent { was_free } => {
                        (stored == stamp || stored == UNRECORDED && !was_free, stored)
                    }
                };
                if g.beats(least) {
                    registry.set_node(id, SearchNode::root((g, stamp)));
                } else if g.ties(least) && enters_on_tie {
                    registry.set_node(id, SearchNode::root((g.least(least), stamp_on_tie)));
                } else {
                    return Ok(None);
                }
                Ok(Some(id))
            }
            entry if may_add => {
                let node = SearchNode::root((g, stamp));
                let handle = registry.intern(entry, probe, Cow::Borrowed(state), node, budget)?;
                registry.release(&handle, budget);
                Ok(Some(registry.id(&handle)))
            }
            Entry::Vacant(_) => Ok(Some(UNRECORDED)),
        }
    }

    fn settle(&self, overflows: &Overflows<S>, bound: Bound<U>) -> Bound<U> {
        overflows.settle(bound, &self.0)
    }
}
