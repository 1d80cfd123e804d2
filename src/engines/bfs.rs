//! Breadth-first search.

use std::mem;

use super::measure::valid;
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};
use crate::store::{DenseCells, Fifo, Halt, Hashed, Id, NO_PARENT, Table};

/// Successors that wait for their table slots to reach the cache.
const BATCH: usize = 96;

/// Breadth-first search: a path of the fewest steps, whatever they cost.
///
/// It stores every state that it reaches, and ignores the heuristic.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(Bfs::default().solve(&problem).solution().unwrap().actions().len(), 8);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bfs;

workspace!(BfsWorkspace<S>((
    (DenseCells<Id>, Waiting<S, S>),
    (Hashed<S, Id>, Waiting<S, Id>)
)));

impl EngineInfo for Bfs {
    fn name(&self) -> String {
        "bfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl<P: SearchProblem> Engine<P> for Bfs {
    type Workspace = BfsWorkspace<P::State>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let ((cells, states), (hashed, ids)) = &mut workspace.0;
        if let Some(index) = problem.dense_index()
            && let Some(mut table) = cells.open(index, 0, &mut monitor.meter)
        {
            return Sweep { problem, parents: &mut table, waiting: states }.first_solution(monitor);
        }
        hashed.reset(problem.is_tree(), &mut monitor.meter)?;
        Sweep { problem, parents: hashed, waiting: ids }.first_solution(monitor)
    }
}

/// The states that have been reached but not yet dealt with.
#[derive(Debug)]
pub(super) struct Waiting<S, H> {
    queue: Fifo<H>,
    /// Each with its table key and its parent.
    batch: Vec<(u64, S, Id)>,
    goals: Fifo<Id>,
}

impl<S, H> Default for Waiting<S, H> {
    fn default() -> Self {
        Self { queue: Fifo::default(), batch: Vec::new(), goals: Fifo::default() }
    }
}

struct Sweep<'a, P: SearchProblem, T: Table<P::State, Id>> {
    problem: &'a P,
    parents: &'a mut T,
    waiting: &'a mut Waiting<P::State, T::Handle>,
}

impl<P: SearchProblem, T: Table<P::State, Id>> Sweep<'_, P, T> {
    #[inline(always)]
    fn first_solution(mut self, monitor: &mut Monitor<P>) -> SearchResult<P> {
        self.start(monitor)?;
        Ok(self.next_goal(monitor)?.map(|goal| self.path(goal)).transpose()?)
    }

    #[inline(always)]
    fn start(&mut self, monitor: &mut Monitor<P>) -> Result<(), Halt> {
        self.waiting.queue.reset(&mut monitor.meter);
        self.waiting.goals.reset(&mut monitor.meter);
        monitor.meter.adopt(&mut self.waiting.batch);
        let mut starts = self.problem.starts().into_iter();
        starts.try_for_each(|start| self.reach(self.parents.key(&start), start, NO_PARENT, monitor))
    }

    #[inline(always)]
    fn next_goal(&mut self, monitor: &mut Monitor<P>) -> Result<Option<Id>, Halt> {
        while self.waiting.goals.is_empty() {
            let Some(handle) = self.waiting.queue.pop() else { break };
            let id = self.parents.id(&handle);
            let state = self.parents.redeem(self.problem, handle, &mut monitor.meter);
            monitor.expand(&state)?;
            if self.parents.finds_slowly() {
                self.expand_into_batch(id, &state, monitor)?;
            } else {
                self.expand(&state, monitor, |this, key, next, monitor| {
                    this.reach(key, next, id, monitor)
                })?;
            }
        }
        Ok(self.waiting.goals.pop())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        state: &P::State,
        monitor: &mut Monitor<P>,
        mut take: impl FnMut(&mut Self, u64, P::State, &mut Monitor<P>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (problem, mut generated) = (self.problem, 0);
        let result = problem.successors(state).into_iter().try_for_each(
            #[inline(always)]
            |(action, next)| {
                generated += 1;
                valid(problem.cost(state, &action, &next))?;
                take(self, self.parents.key(&next), next, monitor)
            },
        );
        monitor.generated(generated);
        result
    }

    /// Puts off the look-ups of many successors, so that their cache misses overlap.
    #[inline(always)]
    fn expand_into_batch(
        &mut self,
        id: Id,
        state: &P::State,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        self.expand(state, monitor, |this, key, next, monitor| {
            this.parents.prefetch(key);
            Ok(monitor.meter.push(&mut this.waiting.batch, (key, next, id))?)
        })?;
        if self.waiting.batch.len() >= BATCH || self.waiting.queue.is_empty() {
            let mut batch = mem::take(&mut self.waiting.batch);
            for (key, next, parent) in batch.drain(..) {
                self.reach(key, next, parent, monitor)?;
            }
            self.waiting.batch = batch;
        }
        Ok(())
    }

    /// Queues a state unless it has been reached before.
    #[inline(always)]
    fn reach(
        &mut self,
        key: u64,
        state: P::State,
        parent: Id,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Halt> {
        if let Err(vacancy) = self.parents.find(key, &state) {
            let (is_goal, meter) = (self.problem.is_goal(&state), &mut monitor.meter);
            let handle = self.parents.insert(self.problem, vacancy, state, parent, meter)?;
            if is_goal {
                self.waiting.goals.push(self.parents.id(&handle), meter)?;
            }
            self.waiting.queue.push(handle, meter)?;
        }
        Ok(())
    }

    fn path(&self, goal: Id) -> Result<SolutionOf<P>, Error> {
        self.parents.path(self.problem, goal, |&parent| parent)
    }
}

impl<P: SearchProblem> Enumerate<P> for Bfs {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        let (_, (parents, waiting)) = &mut workspace.0;
        Goals { sweep: Sweep { problem, parents, waiting }, latest: None }
    }
}

struct Goals<'a, P: SearchProblem> {
    sweep: Sweep<'a, P, Hashed<P::State, Id>>,
    latest: Option<Id>,
}

impl<P: SearchProblem> Enumeration<P> for Goals<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if self.latest.is_none() {
            self.sweep.parents.reset(self.sweep.problem.is_tree(), &mut monitor.meter)?;
            self.sweep.start(monitor)?;
        }
        self.latest = self.sweep.next_goal(monitor)?;
        Ok(self.latest.is_some())
    }

    fn goal(&self) -> P::State {
        self.sweep.parents.state(self.latest.unwrap_or_default()).clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        self.sweep.path(self.latest.unwrap_or_default())
    }
}
