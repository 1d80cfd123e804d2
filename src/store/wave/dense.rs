//! The wave of a problem that numbers its states. It keeps only those that are still queued.

use std::hint::select_unpredictable;

use super::{BATCH, Branching, Wave};
use crate::problem::{DenseIndex, Error, SearchProblem, SolutionOf};
use crate::search::Budget;
use crate::store::dense::fits;
use crate::store::hints::prefetch;
use crate::store::table::retrace;
use crate::store::{Fifo, Halt, Id, NO_PARENT, link, prefer_huge_pages, unlink};

#[derive(Debug)]
pub(crate) struct DenseBuffers<S> {
    /// For each number: at most `floor` if its state has not been reached, or else `floor` plus
    /// the [`link`] of its parent.
    marks: Vec<u32>,
    /// Raising this forgets every mark without touching the array.
    floor: u32,
    queue: Fifo<S>,
    /// Each with its number and its parent.
    deferred: Vec<(S, usize, Id)>,
}

impl<S> Default for DenseBuffers<S> {
    fn default() -> Self {
        Self { marks: Vec::new(), floor: 0, queue: Fifo::default(), deferred: Vec::new() }
    }
}

/// It notes only the first goal that it reaches.
pub(crate) struct DenseWave<'a, S, I> {
    index: I,
    marks: &'a mut [u32],
    floor: u32,
    queue: &'a mut Fifo<S>,
    deferred: &'a mut Vec<(S, usize, Id)>,
    /// The first goal reached, or `NO_PARENT`.
    goal: Id,
}

impl<'a, S: Clone, I: DenseIndex<S>> DenseWave<'a, S, I> {
    /// An empty wave, unless the index is too large.
    #[inline]
    pub(crate) fn open(
        index: I,
        buffers: &'a mut DenseBuffers<S>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let (DenseBuffers { marks, floor, queue, deferred }, size) = (buffers, index.size());
        if !fits(size.max(marks.len()).saturating_mul(size_of::<u32>()), budget) {
            *marks = Vec::new();
            return None;
        }
        if marks.len() < size || floor.checked_add(size as u32 + 1).is_none() {
            (*marks, *floor) = (Vec::new(), 0);
            *marks = vec![0; size.max(1)];
            prefer_huge_pages(marks);
        }
        queue.reset(budget);
        budget.adopt(deferred);
        let wave = Self {
            index,
            marks: &mut marks[..size],
            floor: *floor,
            queue,
            deferred,
            goal: NO_PARENT,
        };
        *floor += size as u32 + 1;
        Some(wave)
    }

    /// Does for the deferred states what `reach` does, without a branch on whether each is new.
    #[inline(never)]
    fn reach_deferred(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.queue.make_room(self.deferred.len(), |it| problem.heap_bytes(it), budget)?;
        for (state, number, parent) in self.deferred.drain(..) {
            let mark = self.marks.get_mut(number).ok_or(Halt::IndexOutOfRange)?;
            let is_new = *mark <= self.floor;
            *mark = select_unpredictable(is_new, self.floor + link(parent), *mark);
            if problem.is_goal(&state) && self.goal == NO_PARENT {
                self.goal = number as Id;
            }
            budget.reserve_owned(usize::from(is_new) * problem.heap_bytes(&state))?;
            self.queue.push_if(state, is_new);
        }
        Ok(())
    }
}

impl<P: SearchProblem, I: DenseIndex<P::State>> Wave<P> for DenseWave<'_, P::State, I> {
    #[inline(always)]
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        parent: Id,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let number = self.index.index(&state);
        let mark = self.marks.get_mut(number).ok_or(Halt::IndexOutOfRange)?;
        if *mark <= self.floor {
            *mark = self.floor + link(parent);
            if problem.is_goal(&state) && self.goal == NO_PARENT {
                self.goal = number as Id;
            }
            self.queue.push(state, |it| problem.heap_bytes(it), budget)?;
        }
        Ok(())
    }

    fn prepare_to_defer(&mut self, _: &P, branching: Branching, _: &mut Budget) -> bool {
        branching == Branching::Low
    }

    #[inline(always)]
    fn defer(&mut self, state: P::State, parent: Id, budget: &mut Budget) -> Result<(), Halt> {
        let number = self.index.index(&state);
        prefetch(self.marks, number);
        Ok(budget.push(self.deferred, (state, number, parent))?)
    }

    #[inline(always)]
    fn catch_up(&mut self, problem: &P, budget: &mut Budget) -> Result<(), Halt> {
        if self.deferred.len() >= BATCH || self.queue.is_empty() {
            self.reach_deferred(problem, budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_goal(&mut self) -> Option<Id> {
        Some(self.goal).filter(|&goal| goal != NO_PARENT)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Id, P::State)> {
        let state = self.queue.pop()?;
        Some((self.index.index(&state) as Id, state))
    }

    #[inline]
    fn path(&self, problem: &P, end: Id) -> Result<SolutionOf<P>, Error> {
        let parent = |id: Id| unlink(self.marks[id as usize] - self.floor);
        retrace(problem, end, parent, |id, state| self.index.index(state) == id as usize)
    }
}
