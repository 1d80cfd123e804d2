//! The registry of a problem that numbers its states. A state's id is its number.

use std::borrow::Cow;

use super::cells::{BLOCK, Cell, Cells};
use super::interface::{Entry, Probe, Registry, Successor};
use crate::problem::{DenseIndex, SearchProblem, can_exist};
use crate::search::Budget;
use crate::store::halt::Halt;
use crate::store::hints::{prefetch, push_if};
use crate::store::index::Vacancy;
use crate::store::node::{Id, SearchNode};

pub(crate) struct Dense<'a, P, I, G> {
    problem: &'a P,
    index: I,
    cells: &'a mut [Cell<G>],
    used: &'a mut [bool],
    is_large: bool,
}

impl<'a, P: SearchProblem, I: DenseIndex<P::State>, G> Dense<'a, P, I, G> {
    /// `cells` must have been reset to the index's size.
    #[inline]
    pub(super) fn new(problem: &'a P, index: I, cells: &'a mut Cells<G>, is_large: bool) -> Self {
        let size = index.size();
        Self { problem, index, cells: &mut cells.cells[..size], used: &mut cells.used, is_large }
    }
}

impl<P: SearchProblem, I: DenseIndex<P::State>, G: Copy> Registry<P::State, G>
    for Dense<'_, P, I, G>
{
    type Handle = (Id, P::State);

    const IS_POSSIBLE: bool = can_exist::<I>();

    #[inline(always)]
    fn probe<'k>(&self, state: &P::State, _: &'k mut Vec<u8>) -> Probe<'k> {
        Probe { hash: self.index.index(state) as u64, key: &[] }
    }

    #[inline(always)]
    fn look_up(&self, probe: Probe<'_>, _: &P::State) -> Result<Entry<G>, Halt> {
        let cell = self.cells.get(probe.hash as usize).ok_or(Halt::IndexOutOfRange)?;
        let known = |node| Entry::Known(probe.hash as Id, node);
        Ok(cell.get().map_or(Entry::Vacant(Vacancy::default()), known))
    }

    #[inline(always)]
    fn intern(
        &mut self,
        _: Entry<G>,
        probe: Probe<'_>,
        state: Cow<'_, P::State>,
        node: SearchNode<G>,
        budget: &mut Budget,
    ) -> Result<Self::Handle, Halt> {
        let (number, state) = (probe.hash as usize, state.into_owned());
        self.cells[number].set(node);
        self.used[number / BLOCK] = true;
        budget.reserve_owned(self.problem.heap_bytes(&state))?;
        Ok((number as Id, state))
    }

    /// Without a branch on whether it is new, which the processor would often mispredict.
    #[inline(always)]
    fn queue_if_new(
        &mut self,
        (probe, state, node): Successor<'_, P::State, G>,
        queue: &mut Vec<Self::Handle>,
        is_goal: impl Fn(&P::State) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (number, state) = (probe.hash as usize, state.into_owned());
        let is_new = self.cells.get_mut(number).ok_or(Halt::IndexOutOfRange)?.set_if_vacant(node);
        self.used[number / BLOCK] = true;
        budget.reserve_owned(usize::from(is_new) * self.problem.heap_bytes(&state))?;
        budget.make_room(queue, 1)?;
        let is_goal = is_goal(&state);
        push_if(queue, (number as Id, state), is_new);
        Ok(is_goal & is_new)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> SearchNode<G> {
        self.cells[id as usize].get().expect("an id is handed out only with its node")
    }

    #[inline(always)]
    fn set_node(&mut self, id: Id, node: SearchNode<G>) {
        self.cells[id as usize].set(node);
    }

    #[inline(always)]
    fn id(&self, handle: &Self::Handle) -> Id {
        handle.0
    }

    #[inline(always)]
    fn state<'a>(&'a self, handle: &'a Self::Handle) -> &'a P::State {
        &handle.1
    }

    #[inline(always)]
    fn take_state(&self, handle: Self::Handle) -> P::State {
        handle.1
    }

    #[inline(always)]
    fn release(&self, handle: &Self::Handle, budget: &mut Budget) {
        budget.release_owned(self.problem.heap_bytes(&handle.1));
    }

    #[inline(always)]
    fn is_state(&self, id: Id, state: &P::State) -> bool {
        self.index.index(state) == id as usize
    }

    #[inline(always)]
    fn prefers_batches(&self) -> bool {
        self.is_large
    }

    #[inline(always)]
    fn prefetch(&self, probe: Probe<'_>) {
        prefetch(self.cells, probe.hash as usize);
    }

    #[inline(always)]
    fn prefetch_node(&self, id: Id) {
        prefetch(self.cells, id as usize);
    }
}
