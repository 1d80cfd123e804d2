//! The wave of any problem. The table's arena is its queue.

use std::hash::{BuildHasher, Hash};
use std::mem;

use rustc_hash::FxBuildHasher;

use super::{BATCH, Branching, Wave};
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{Budget, Stop};
use crate::store::{Fifo, Halt, Hashed, Id, Table, fingerprint, push_if};

/// The recent states stay within the second-level cache.
const RECENT_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub(crate) struct HashedWave<S> {
    parents: Hashed<S, Id>,
    popped: usize,
    goals: Fifo<Id>,
    /// States not yet looked up in the table, each with its parent.
    deferred: Vec<(S, Id)>,
    /// For each value of a hash's low bits, a state that has been reached: the latest, if any.
    /// Most duplicates are recent, so this spares most look-ups. It is empty when not in use.
    recent: Vec<S>,
}

impl<S> Default for HashedWave<S> {
    fn default() -> Self {
        let (parents, popped, goals, deferred, recent) = Default::default();
        Self { parents, popped, goals, deferred, recent }
    }
}

impl<S: Clone + Eq + Hash> HashedWave<S> {
    /// Other states cost more to copy and to hash twice than batches save.
    const IS_SMALL: bool = !mem::needs_drop::<S>() && size_of::<S>() <= 32;

    #[inline]
    pub(crate) fn reset(&mut self, is_tree: bool, budget: &mut Budget) -> Result<(), Stop> {
        (self.popped, self.recent) = (0, Vec::new());
        budget.adopt(&mut self.deferred);
        self.goals.reset(budget);
        self.parents.reset(is_tree, budget)
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        self.parents.state(id)
    }

    #[inline(never)]
    fn reach_deferred<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut deferred = mem::take(&mut self.deferred);
        for (state, parent) in deferred.drain(..) {
            self.reach(problem, state, parent, budget)?;
        }
        self.deferred = deferred;
        Ok(())
    }
}

impl<P: SearchProblem> Wave<P> for HashedWave<P::State> {
    #[inline(always)]
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        parent: Id,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let key = if problem.is_tree() { 0 } else { fingerprint(&state) };
        if let Err(vacancy) = self.parents.find(key, &state) {
            let is_goal = problem.is_goal(&state);
            let id = self.parents.insert(problem, vacancy, state, parent, budget)?;
            if is_goal {
                self.goals.push(id, |_| 0, budget)?;
            }
        }
        Ok(())
    }

    fn prepare_to_defer(&mut self, problem: &P, branching: Branching, budget: &mut Budget) -> bool {
        if !Self::IS_SMALL || problem.is_tree() {
            return false;
        }
        if branching == Branching::High
            && self.recent.is_empty()
            && budget.spare() > 8 * RECENT_BYTES
            && budget.reserve(RECENT_BYTES).is_ok()
        {
            let size = RECENT_BYTES / size_of::<P::State>().next_power_of_two();
            self.recent = vec![self.parents.state(0).clone(); size];
        }
        true
    }

    #[inline(always)]
    fn defer(&mut self, state: P::State, parent: Id, budget: &mut Budget) -> Result<(), Halt> {
        let place = FxBuildHasher.hash_one(&state) as usize & self.recent.len().wrapping_sub(1);
        if let Some(latest) = self.recent.get_mut(place) {
            if *latest == state {
                return Ok(());
            }
            latest.clone_from(&state);
        }
        self.parents.prefetch(fingerprint(&state));
        let steps_back = self.parents.kept_state(*self.parents.value(parent)) == Some(&state);
        budget.make_room(&mut self.deferred, 1)?;
        push_if(&mut self.deferred, (state, parent), !steps_back);
        Ok(())
    }

    #[inline(always)]
    fn catch_up(&mut self, problem: &P, budget: &mut Budget) -> Result<(), Halt> {
        if self.deferred.len() >= BATCH || self.popped == self.parents.entries().len() {
            self.reach_deferred(problem, budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_goal(&mut self) -> Option<Id> {
        self.goals.pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Id, P::State)> {
        let (state, _) = self.parents.entries().get(self.popped)?;
        self.popped += 1;
        Some((self.popped as Id - 1, state.clone()))
    }

    #[inline]
    fn path(&self, problem: &P, end: Id) -> Result<SolutionOf<P>, Error> {
        self.parents.path(problem, end, |&parent| parent)
    }
}
