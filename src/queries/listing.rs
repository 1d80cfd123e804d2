//! Every cheapest path, by a depth-first walk over the tight steps.

use std::ops::Range;

use super::tight::TightGraph;
use crate::engines::Bound;
use crate::problem::{Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Enumeration, Interrupt, Monitor};
use crate::store::Id;

pub(super) struct Listing<'p, P: SearchProblem> {
    problem: &'p P,
    bound: Bound<P::Cost>,
    graph: Option<TightGraph<P>>,
    /// Whether a state leads to a goal and is not on the path.
    is_open: Vec<bool>,
    starts: Vec<Id>,
    /// Each state of the path, with its untried steps. The step taken lies just before those.
    path: Vec<(Id, Range<usize>)>,
}

impl<'p, P: SearchProblem> Listing<'p, P> {
    pub(super) fn new(problem: &'p P, bound: Bound<P::Cost>) -> Self {
        let (is_open, starts, path) = Default::default();
        Self { problem, bound, graph: None, is_open, starts, path }
    }

    fn prepare(&mut self, monitor: &mut Monitor<P>) -> Result<TightGraph<P>, Interrupt> {
        let graph = TightGraph::build(self.problem, self.bound, monitor)?;
        let is_open = &mut self.is_open;
        is_open.clone_from(&graph.is_goal);
        graph.for_each_component(&mut monitor.budget, |members, _| {
            if members.iter().flat_map(|&id| graph.targets(id)).any(|to| is_open[to as usize]) {
                for &id in members {
                    is_open[id as usize] = true;
                }
            }
            Ok(())
        })?;
        self.starts = graph.starts.iter().rev().copied().collect();
        Ok(graph)
    }

    fn graph(&self) -> &TightGraph<P> {
        self.graph.as_ref().expect("a path is read only after `advance` has found one")
    }
}

impl<P: SearchProblem> Enumeration<P> for Listing<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        let graph =
            if let Some(graph) = self.graph.take() { graph } else { self.prepare(monitor)? };
        let graph = self.graph.insert(graph);
        monitor.poll()?;
        loop {
            monitor.budget.tick(8)?;
            let next = match self.path.last_mut() {
                Some((_, steps)) => steps.next().map(|step| graph.steps[step].0),
                None => self.starts.pop(),
            };
            match next {
                Some(id) if self.is_open[id as usize] => {
                    self.is_open[id as usize] = false;
                    self.path.push((id, graph.steps_from(id)));
                    if graph.is_goal[id as usize] {
                        return Ok(true);
                    }
                }
                Some(_) => {}
                None => {
                    let Some((id, _)) = self.path.pop() else { return Ok(false) };
                    self.is_open[id as usize] = true;
                }
            }
        }
    }

    fn goal(&self) -> P::State {
        self.graph().nodes.state(self.path[self.path.len() - 1].0).clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        let (graph, steps) = (self.graph(), self.path.len() - 1);
        let mut solution = Solution::at(graph.nodes.state(self.path[0].0).clone(), steps);
        for (_, untried) in &self.path[..steps] {
            let (to, action) = &graph.steps[untried.start - 1];
            solution.step(self.problem, action.clone(), graph.nodes.state(*to).clone())?;
        }
        Ok(solution)
    }
}
