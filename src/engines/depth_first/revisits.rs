//! What a depth-first search does about states that it meets again.

use std::hash::Hash;

use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Monitor, Stop};
use crate::store::{Halt, Hashed, Table, fingerprint};

/// A walk without a table reports one state in this many. A prime, to fall in step with no cycle.
const SAMPLE_EVERY: u32 = 251;
const MOST_SAMPLES: usize = 1 << 17;
/// IDA* stops adding to its table at about this size.
const TABLE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Policy {
    /// Enter every state, as suits a tree.
    Ignore,
    /// Enter every state, but sample them, and change to `CheapestInBoundedTable` if most of the
    /// work turns out to be repeated. A table slows each step tenfold, so it must earn its place.
    Sample,
    /// Enter each state once.
    First,
    /// Enter a state again only by a cheaper path.
    Cheapest,
    /// The same, for as many states as fit in `TABLE_BYTES`.
    CheapestInBoundedTable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Enter,
    Skip,
    /// Give the pass up: its budget is spent, or it is to be run again with a table.
    Abandon,
}

#[derive(Debug)]
pub(in crate::engines) struct Revisits<S, U> {
    policy: Policy,
    countdown: u32,
    /// The least cost of each state, and the last pass that entered it at that cost.
    table: Hashed<S, (U, u32)>,
    table_room: usize,
    pass: u32,
    /// The fingerprints of sampled states, each with the last pass that met it.
    samples: Hashed<u64, u32>,
    sampled: u32,
    repeated: u32,
    /// The pass is abandoned once the search has expanded this many states.
    last_expansion: u64,
}

impl<S, U> Default for Revisits<S, U> {
    fn default() -> Self {
        Self {
            policy: Policy::Ignore,
            countdown: 0,
            table: Hashed::default(),
            table_room: 0,
            pass: 0,
            samples: Hashed::default(),
            sampled: 0,
            repeated: 0,
            last_expansion: u64::MAX,
        }
    }
}

impl<S: Clone + Eq + Hash, U: Cost> Revisits<S, U> {
    /// Forgets every state, and follows `policy` unless the problem is a tree.
    pub(super) fn reset(
        &mut self,
        problem: &impl SearchProblem,
        policy: Policy,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.pass = 0;
        self.adopt(if problem.is_tree() { Policy::Ignore } else { policy }, budget)
    }

    fn adopt(&mut self, policy: Policy, budget: &mut Budget) -> Result<(), Stop> {
        self.policy = policy;
        // A vector may hold twice what it uses, and the stacks need room too.
        self.table_room = TABLE_BYTES.min(budget.spare() / 4);
        match policy {
            Policy::Ignore => Ok(()),
            Policy::Sample => self.samples.reset(false, budget),
            _ => self.table.reset(false, budget),
        }
    }

    #[cfg(feature = "parallel")]
    pub(super) fn uses_table(&self) -> bool {
        !matches!(self.policy, Policy::Ignore | Policy::Sample)
    }

    /// Begins a pass that may run until the search has made `last_expansion` expansions.
    pub(super) fn begin_pass(&mut self, last_expansion: u64) {
        self.pass += 1;
        (self.sampled, self.repeated, self.last_expansion) = (0, 0, last_expansion);
    }

    /// Whether the next state must be put to [`judge`](Self::judge).
    #[inline(always)]
    pub(super) fn is_due(&mut self) -> bool {
        let is_due = self.countdown == 0;
        self.countdown = self.countdown.wrapping_sub(1);
        is_due
    }

    /// `was_free` says that the step to `state` cost nothing.
    pub(super) fn judge<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        cost: U,
        was_free: bool,
        monitor: &mut Monitor<P>,
    ) -> Result<Verdict, Halt> {
        self.countdown = match self.policy {
            Policy::Ignore if self.last_expansion == u64::MAX => u32::MAX,
            Policy::Ignore | Policy::Sample => SAMPLE_EVERY - 1,
            _ => 0,
        };
        if monitor.budget.expanded() >= self.last_expansion {
            return Ok(Verdict::Abandon);
        }
        let budget = &mut monitor.budget;
        match self.policy {
            Policy::Ignore => Ok(Verdict::Enter),
            Policy::Sample => Ok(self.sample(fingerprint(state), budget)?),
            _ => self.look_up(problem, state, cost, was_free, budget),
        }
    }

    fn sample(&mut self, mark: u64, budget: &mut Budget) -> Result<Verdict, Stop> {
        self.sampled = self.sampled.saturating_add(1);
        match self.samples.look_up(&mark) {
            Ok(id) if *self.samples.value(id) == self.pass => self.repeated += 1,
            Ok(id) => *self.samples.value_mut(id) = self.pass,
            Err(_) if self.samples.entries().len() >= MOST_SAMPLES.min(self.table_room / 32) => {
                // Start afresh, so that a cycle entered this late is still noticed.
                self.samples.clear();
                (self.sampled, self.repeated) = (0, 0);
            }
            Err(vacancy) => drop(self.samples.add(vacancy, (mark, self.pass), 0, budget)?),
        }
        if self.repeated < 4 || self.repeated < self.sampled / 4 {
            return Ok(Verdict::Enter);
        }
        self.adopt(Policy::CheapestInBoundedTable, budget)?;
        Ok(Verdict::Abandon)
    }

    fn look_up(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: &S,
        cost: U,
        was_free: bool,
        budget: &mut Budget,
    ) -> Result<Verdict, Halt> {
        match self.table.look_up(state) {
            Ok(_) if self.policy == Policy::First => return Ok(Verdict::Skip),
            Ok(id) => {
                let (least, pass) = self.table.value_mut(id);
                if !(cost.beats(*least) || cost.ties(*least) && *pass != self.pass) {
                    return Ok(Verdict::Skip);
                }
                (*least, *pass) = (cost.least(*least), self.pass);
            }
            // No bound ends a cycle of free steps, so their states are kept even in a full table.
            Err(_)
                if self.policy == Policy::CheapestInBoundedTable
                    && self.table_room == 0
                    && !was_free => {}
            Err(vacancy) => {
                let owned = problem.heap_bytes(state);
                let bytes = size_of::<(S, U, [u32; 3])>() + owned;
                self.table_room = self.table_room.saturating_sub(bytes);
                self.table.add(vacancy, (state.clone(), (cost, self.pass)), owned, budget)?;
            }
        }
        Ok(Verdict::Enter)
    }
}
