//! The breadth-first engine.

use super::queue::BfsQueues;
use super::search::BreadthFirst;
use crate::problem::{Error, SearchProblem, SolutionOf};
use crate::search::{
    Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Monitor, SearchResult,
};
use crate::store::{Id, Identity, Registry, Tables, with_registry};

/// Breadth-first search: a path of the fewest steps, whatever they cost.
///
/// It stores every state that it reaches, and ignores the heuristic. Like every engine, it is made
/// with `default()`, so that it can gain settings.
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

/// The buffers that an engine keeps between searches.
#[derive(Debug)]
pub struct BfsWorkspace<S> {
    tables: Tables<S, ()>,
    queues: BfsQueues<S>,
}

impl<S> Default for BfsWorkspace<S> {
    fn default() -> Self {
        Self { tables: Tables::default(), queues: Default::default() }
    }
}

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
        BfsWorkspace { tables, queues }: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let backend = tables.open(problem, Identity::Key, &mut monitor.budget)?;
        with_registry!(backend, queues, |registry, queue| {
            let mut search = BreadthFirst { problem, registry: &mut registry, queue };
            search.start(&mut monitor.budget)?;
            let goal = search
                .next_goal(monitor)?
                .map(|place| search.registry.id(&search.queue.next[place]));
            goal.map(|goal| registry.solution(problem, goal, &mut monitor.budget)).transpose()
        })
    }
}

impl<P: SearchProblem> Enumerate<P> for Bfs {
    fn enumerate<'a>(
        &'a self,
        problem: &'a P,
        workspace: &'a mut Self::Workspace,
    ) -> impl Enumeration<P> + 'a {
        Goals { problem, workspace, latest: None }
    }
}

struct Goals<'a, P: SearchProblem> {
    problem: &'a P,
    workspace: &'a mut BfsWorkspace<P::State>,
    latest: Option<(Id, P::State)>,
}

impl<P: SearchProblem> Goals<'_, P> {
    fn latest(&self) -> &(Id, P::State) {
        self.latest.as_ref().expect("a goal is read only after `advance` has found one")
    }
}

impl<P: SearchProblem> Enumeration<P> for Goals<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        let (problem, BfsWorkspace { tables, queues }) = (self.problem, &mut *self.workspace);
        let is_new = self.latest.is_none();
        if is_new {
            tables.open(problem, Identity::Key, &mut monitor.budget)?;
        }
        self.latest = with_registry!(tables.reopen(problem), queues, |registry, queue| {
            let mut search = BreadthFirst { problem, registry: &mut registry, queue };
            if is_new {
                search.start(&mut monitor.budget)?;
            }
            let goal = search.next_goal(monitor)?.map(|place| &search.queue.next[place]);
            Ok::<_, Interrupt>(
                goal.map(|goal| (search.registry.id(goal), search.registry.state(goal).clone())),
            )
        })?;
        Ok(self.latest.is_some())
    }

    fn goal(&self) -> P::State {
        self.latest().1.clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        let (problem, goal) = (self.problem, self.latest().0);
        with_registry!(self.workspace.tables.reopen(problem), |registry| registry
            .path(problem, goal))
    }
}
