//! Every cheapest path, by a depth-first walk over the tight steps.

use std::ops::Range;

use super::distances::Reached;
use super::query::Query;
use super::shortest_paths::ShortestPathGraph;
use crate::engines::Bound;
use crate::problem::{Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Enumeration, Interrupt, Monitor, Solutions};
use crate::store::Id;

impl<'p, P: SearchProblem> Query<'p, P> {
    /// Every cheapest solution, one at a time.
    pub fn all_cheapest(&self) -> Solutions<'p, P, impl Enumeration<P> + use<'p, P>> {
        Solutions::new(
            self.problem,
            Listing::new(self.problem, self.bound()),
            Monitor::new(&self.limits),
        )
    }

    /// The states that lie on any cheapest solution, without listing the solutions. A detour of
    /// zero cost counts too, even one that leads back to where it began.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let stairs = statewalk::from_fn(0, |&n: &u32| [n + 1, n + 3], |&n| n == 7);
    /// let mut trodden = Query::new(&stairs).on_cheapest_paths().states;
    /// trodden.sort();
    /// assert_eq!(trodden, [0, 1, 3, 4, 6, 7]);
    /// ```
    pub fn on_cheapest_paths(&self) -> Reached<P::State> {
        self.collect_by(|found, monitor| {
            let graph = ShortestPathGraph::build(self.problem, self.bound(), monitor)?;
            let heights = graph.heights(&mut monitor.budget)?.of_state;
            let (mut heights, mut states) = (heights.into_iter(), graph.states);
            states.retain(|_| heights.next() > Some(0));
            *found = states;
            Ok(())
        })
    }
}

struct Listing<'p, P: SearchProblem> {
    problem: &'p P,
    bound: Bound<P::Cost>,
    graph: Option<ShortestPathGraph<P>>,
    /// Whether a state leads to a goal and is not on the path.
    is_open: Vec<bool>,
    starts: Vec<Id>,
    /// Each state of the path, with its untried steps. The step taken lies just before those.
    path: Vec<(Id, Range<usize>)>,
}

impl<'p, P: SearchProblem> Listing<'p, P> {
    fn new(problem: &'p P, bound: Bound<P::Cost>) -> Self {
        let (is_open, starts, path) = Default::default();
        Self { problem, bound, graph: None, is_open, starts, path }
    }

    fn prepare(&mut self, monitor: &mut Monitor<P>) -> Result<ShortestPathGraph<P>, Interrupt> {
        let graph = ShortestPathGraph::build(self.problem, self.bound, monitor)?;
        let heights = graph.heights(&mut monitor.budget)?.of_state;
        self.is_open = heights.iter().map(|&height| height > 0).collect();
        self.starts = graph.starts.iter().rev().copied().collect();
        Ok(graph)
    }

    fn graph(&self) -> &ShortestPathGraph<P> {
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
        self.graph().states[self.path[self.path.len() - 1].0 as usize].clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        let (graph, steps) = (self.graph(), self.path.len() - 1);
        let mut solution = Solution::at(graph.states[self.path[0].0 as usize].clone(), steps);
        for (_, untried) in &self.path[..steps] {
            let (to, action) = &graph.steps[untried.start - 1];
            solution.step(self.problem, action.clone(), graph.states[*to as usize].clone())?;
        }
        Ok(solution)
    }
}
