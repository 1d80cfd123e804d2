//! Breadth-first search in rounds. A state's priority is its depth.

use super::engine::{Parallel, SharedProblem};
use super::rounds;
use super::shard::{Shard, Status};
use crate::engines::breadth_first::{Bfs, BfsQueues, BfsWorkspace, BreadthFirst};
use crate::problem::SearchProblem;
use crate::search::{Budget, Engine, Enumerate, Enumeration, Monitor, SearchResult};
use crate::store::{Halt, Registry, Successor, with_registry};

struct Layers<'a, P: SearchProblem, R: Registry<P::State, ()>> {
    search: BreadthFirst<'a, P, R>,
    /// The depth of the states that the queue's next layer holds. It is the same on every thread.
    next_depth: u64,
}

impl<P: SearchProblem, R: Registry<P::State, ()>> Shard<P, (), u64> for Layers<'_, P, R> {
    type Registry = R;

    const USES_DOMINANCE: bool = false;
    const ROOT: () = ();

    #[inline(always)]
    fn registry(&self) -> &R {
        self.search.registry
    }

    #[inline(always)]
    fn extend((): (), _: P::Cost) {}

    #[inline(always)]
    fn receive(
        &mut self,
        successor: Successor<'_, P::State, ()>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.search.reach(successor, budget)
    }

    fn status(&mut self) -> Status<u64> {
        let BreadthFirst { registry, queue, .. } = &self.search;
        let layers =
            [(&queue.current, self.next_depth.saturating_sub(1)), (&queue.next, self.next_depth)];
        let least = layers.into_iter().find(|(layer, _)| !layer.is_empty()).map(|(_, depth)| depth);
        // No goal is nearer than the first one reached, so nothing may have a lower priority.
        Status {
            least,
            goal: queue.goals.front().map(|&place| (0, registry.id(&queue.next[place]))),
        }
    }

    fn begin_round(&mut self, all: &Status<u64>, _: &Budget) -> usize {
        if all.least == Some(self.next_depth) {
            self.search.queue.advance();
            self.next_depth += 1;
        }
        usize::MAX
    }

    #[inline(always)]
    fn pop(&mut self, budget: &mut Budget) -> Result<Option<(R::Handle, ())>, Halt> {
        Ok(self.search.pop(budget).map(|handle| (handle, ())))
    }
}

impl<P: SharedProblem> Engine<P> for Parallel<Bfs> {
    type Workspace = BfsWorkspace<P::State>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        if self.is_alone(monitor) {
            return self.engine.search(problem, workspace, monitor);
        }
        let ending =
            rounds::search(problem, self.threads, &mut monitor.budget, |tables, seat, budget| {
                Ok(with_registry!(
                    tables.reopen(problem),
                    &mut BfsQueues::default(),
                    |registry, queue| {
                        let search = BreadthFirst { problem, registry: &mut registry, queue };
                        seat.run(&mut Layers { search, next_depth: 0 }, budget)
                    }
                )?)
            })?;
        ending.result.map(|()| ending.best)
    }
}

impl<P: SharedProblem> Enumerate<P> for Parallel<Bfs> {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        self.engine.enumerate(problem, workspace)
    }
}
