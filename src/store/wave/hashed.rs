//! The wave of any problem. The table's arena is its queue.

use std::hash::{BuildHasher, Hash};
use std::mem;

use rustc_hash::FxBuildHasher;

use super::{BATCH, Wave};
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{Meter, Stop};
use crate::store::{Fifo, Halt, Hashed, Id, Table};

const FEWEST_RECENT: usize = 256;
/// The recent states stay within the second-level cache.
const MOST_RECENT_BYTES: usize = 512 << 10;

#[derive(Debug)]
pub(crate) struct HashedBuffers<S> {
    parents: Hashed<S, Id>,
    /// For each value of a hash's low bits, a state that has been reached: the latest, if any.
    /// Empty where copying states would cost more than it saves.
    recent: Vec<S>,
    /// States not yet looked up in the table, each with its parent.
    arrivals: Vec<(S, Id)>,
    goals: Fifo<Id>,
}

impl<S> Default for HashedBuffers<S> {
    fn default() -> Self {
        let (parents, recent, arrivals, goals) = Default::default();
        Self { parents, recent, arrivals, goals }
    }
}

pub(crate) struct HashedWave<'a, S> {
    buffers: &'a mut HashedBuffers<S>,
    popped: usize,
    /// The cache of recent states is widened when the table holds this many.
    widen_at: usize,
}

impl<'a, S: Clone + Eq + Hash> HashedWave<'a, S> {
    const CACHES: bool = !mem::needs_drop::<S>() && size_of::<S>() <= 32;

    /// A wave that must be [`reset`](Self::reset) before use.
    pub(crate) fn new(buffers: &'a mut HashedBuffers<S>) -> Self {
        Self { buffers, popped: 0, widen_at: usize::MAX }
    }

    #[inline]
    pub(crate) fn reset(&mut self, is_tree: bool, meter: &mut Meter) -> Result<(), Stop> {
        self.widen_at = if Self::CACHES && !is_tree { 1 } else { usize::MAX };
        meter.adopt(&mut self.buffers.recent);
        meter.adopt(&mut self.buffers.arrivals);
        self.buffers.goals.reset(meter);
        self.buffers.parents.reset(is_tree, meter)
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        self.buffers.parents.state(id)
    }

    #[inline]
    fn widen(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let HashedBuffers { parents, recent, .. } = self.buffers;
        let size = (recent.len() * 4).max(FEWEST_RECENT);
        meter.reserve(size.saturating_sub(recent.capacity()) * size_of::<S>())?;
        recent.clear();
        recent.reserve_exact(size);
        recent.resize(size, parents.state(0).clone());
        let may_grow = 4 * size * size_of::<S>() <= MOST_RECENT_BYTES.min(meter.spare() / 8);
        self.widen_at = if may_grow { size } else { usize::MAX };
        Ok(())
    }

    #[inline(always)]
    fn admit_arrivals(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let HashedBuffers { parents, arrivals, goals, .. } = self.buffers;
        let key = |parents: &Hashed<S, Id>, state: &S| {
            if problem.is_tree() { 0 } else { parents.key(state) }
        };
        if Self::CACHES && parents.is_slow() {
            arrivals.iter().for_each(|(state, _)| parents.prefetch(key(parents, state)));
        }
        for (state, parent) in arrivals.drain(..) {
            if let Err(vacancy) = parents.find(key(parents, &state), &state) {
                let is_goal = problem.is_goal(&state);
                let id = parents.insert(problem, vacancy, state, parent, meter)?;
                if is_goal {
                    goals.push(id, meter)?;
                }
            }
        }
        if parents.entries().len() >= self.widen_at {
            self.widen(meter)?;
        }
        Ok(())
    }
}

impl<P: SearchProblem> Wave<P> for HashedWave<'_, P::State> {
    #[inline(always)]
    fn reach(&mut self, _: &P, state: P::State, parent: Id, meter: &mut Meter) -> Result<(), Halt> {
        let HashedBuffers { recent, arrivals, .. } = self.buffers;
        if Self::CACHES && !recent.is_empty() {
            let place = FxBuildHasher.hash_one(&state) as usize & (recent.len() - 1);
            if recent[place] == state {
                return Ok(());
            }
            recent[place] = state.clone();
        }
        Ok(meter.push(arrivals, (state, parent))?)
    }

    #[inline(always)]
    fn defer(&mut self, state: P::State, parent: Id, meter: &mut Meter) -> Result<(), Halt> {
        self.widen_at = usize::MAX;
        Ok(meter.push(&mut self.buffers.arrivals, (state, parent))?)
    }

    #[inline(always)]
    fn take_goal(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<Id>, Halt> {
        let HashedBuffers { parents, arrivals, .. } = &*self.buffers;
        let may_wait = Self::CACHES && parents.is_slow() && self.popped < parents.entries().len();
        if arrivals.len() >= if may_wait { BATCH } else { 1 } {
            self.admit_arrivals(problem, meter)?;
        }
        Ok(self.buffers.goals.pop())
    }

    #[inline(always)]
    fn pop(&mut self, _: &P, _: &mut Meter) -> Option<(Id, P::State)> {
        let (state, _) = self.buffers.parents.entries().get(self.popped)?;
        self.popped += 1;
        Some((self.popped as Id - 1, state.clone()))
    }

    fn path(&self, problem: &P, end: Id) -> Result<SolutionOf<P>, Error> {
        self.buffers.parents.path(problem, end, |&parent| parent)
    }
}
