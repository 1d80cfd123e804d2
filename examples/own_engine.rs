//! An engine written outside the crate, checked against brute force and compared with the others.
//!
//! It is fringe search (Björnsson, Enzenberger, Holte and Schaeffer): A* without a priority queue.
//! Like IDA* it works under a rising bound, but each pass resumes at the states that the last one
//! refused.

use std::collections::HashMap;
use std::hash::Hash;

use statewalk::compare::{self, Case, Comparison};
use statewalk::prelude::*;
use statewalk::{Cost, Error, Guarantee, Interrupt, Monitor, SearchResult};

struct Fringe;

impl EngineInfo for Fringe {
    fn name(&self) -> String {
        "fringe".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::LeastCost
    }
}

impl<P: SearchProblem> Engine<P> for Fringe {
    type Workspace = Tree<P::State, P::Cost>;

    fn search(
        &self,
        problem: &P,
        tree: &mut Self::Workspace,
        monitor: &mut Monitor<P>,
    ) -> SearchResult<P> {
        tree.nodes.clear();
        tree.cheapest.clear();
        let (mut now, mut later) = (Vec::new(), Vec::new());
        for state in problem.starts() {
            let start = Node { state, parent: None, cost: P::Cost::ZERO };
            now.extend(tree.add(problem, start, monitor)?);
        }

        let mut bound = P::Cost::ZERO;
        while !now.is_empty() {
            let mut next_bound = P::Cost::MAX;
            while let Some(id) = now.pop() {
                let Node { state, cost, .. } = tree.nodes[id].clone();
                let estimate = problem.heuristic(&state);
                let (is_stale, is_dead_end) =
                    (tree.cheapest[&state] != id, estimate >= P::Cost::MAX);
                if is_stale || is_dead_end {
                    continue;
                }
                let total = sum(cost, estimate)?;
                if total > bound {
                    next_bound = if total < next_bound { total } else { next_bound };
                    later.push(id);
                } else if problem.is_goal(&state) {
                    return Ok(Some(Solution::through(problem, tree.path(id))?));
                } else {
                    monitor.expand(&state)?;
                    for (action, next) in problem.successors(&state) {
                        monitor.generated(1);
                        let cost = sum(cost, problem.cost(&state, &action, &next))?;
                        let child = Node { state: next, parent: Some(id), cost };
                        now.extend(tree.add(problem, child, monitor)?);
                    }
                }
            }
            bound = next_bound;
            std::mem::swap(&mut now, &mut later);
        }
        Ok(None)
    }
}

/// Adds a step's cost or an estimate, which the problem may have got wrong, to a path's cost.
fn sum<C: Cost>(cost: C, more: C) -> Result<C, Error> {
    if more >= C::ZERO {
        cost.checked_add(more).ok_or(Error::CostOverflow)
    } else {
        Err(Error::InvalidCost)
    }
}

#[derive(Clone)]
struct Node<S, C> {
    state: S,
    parent: Option<usize>,
    cost: C,
}

/// The paths found so far. A `Solver` keeps its memory from one search to the next.
struct Tree<S, C> {
    nodes: Vec<Node<S, C>>,
    cheapest: HashMap<S, usize>,
}

// Deriving this would ask `Default` of the states.
impl<S, C> Default for Tree<S, C> {
    fn default() -> Self {
        Self { nodes: Vec::new(), cheapest: HashMap::new() }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    /// Keeps `node` and gives its number, if it is the cheapest way to its state so far.
    fn add<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        node: Node<S, C>,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<usize>, Interrupt> {
        if self.cheapest.get(&node.state).is_some_and(|&known| self.nodes[known].cost <= node.cost)
        {
            return Ok(None);
        }
        // The state is held twice, in containers that may be half empty.
        monitor.reserve(4 * size_of_val(&node) + 2 * problem.heap_bytes(&node.state))?;
        let id = self.nodes.len();
        self.cheapest.insert(node.state.clone(), id);
        self.nodes.push(node);
        Ok(Some(id))
    }

    fn path(&self, last: usize) -> impl Iterator<Item = S> {
        let ids: Vec<_> = std::iter::successors(Some(last), |&id| self.nodes[id].parent).collect();
        ids.into_iter().rev().map(|id| self.nodes[id].state.clone())
    }
}

fn main() -> Result<(), compare::Error> {
    let steps = |&n: &u32| [((n + 1) % 65_536, 1_u32), (n * 3 % 65_536, 4)];
    let problem = statewalk::from_weighted_fn(1, steps, |&n| n == 50_000);

    let mut engines = compare::engines("dijkstra, a-star, ida-star")?;
    engines.push(AnyEngine::new(Fringe));
    let results =
        Comparison::default().run([Case::with_engines("reach 50000", &problem, engines)])?;
    println!("{results}");
    assert!(results.disagreements().is_empty());
    Ok(())
}

#[test]
fn passes_the_checker() {
    statewalk::check::engine(&Fringe).assert_ok();
}
