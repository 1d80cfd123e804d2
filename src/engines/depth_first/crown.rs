//! The top of a search tree, cut so that the subtrees below it can be shared among threads.

use rustc_hash::FxHashMap;

use super::walk::Root;
use crate::engines::Bound;
use crate::engines::measure::valid;
use crate::problem::{Cost, CostExt, Error, SearchProblem, Solution, SolutionOf};
use crate::search::Monitor;
use crate::store::Halt;

/// Subtrees differ greatly in size, so each thread needs many to finish near the others.
const TIPS_PER_THREAD: usize = 256;
/// A tree that is still narrow after this many levels is cut there.
const MOST_LEVELS: usize = 64;

struct Node<P: SearchProblem> {
    state: P::State,
    cost: P::Cost,
    /// Its parent's place and the action from there.
    from: Option<(usize, P::Action)>,
}

/// A tip's place in the crown, and the tip as a root.
type Tip<P> = (usize, Root<<P as SearchProblem>::State, <P as SearchProblem>::Cost>);

/// The first levels of the tree. The states of the last level are its *tips*, not yet examined.
pub(super) struct Crown<P: SearchProblem> {
    nodes: Vec<Node<P>>,
    first_tip: usize,
    pub(super) bound: Bound<P::Cost>,
}

impl<P: SearchProblem> Crown<P> {
    pub(super) fn grow(
        problem: &P,
        threads: usize,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Halt> {
        let mut crown = Self { nodes: Vec::new(), first_tip: 0, bound: Bound::NONE };
        let mut least_costs = FxHashMap::default();
        let mut add = |crown: &mut Self, node: Node<P>, monitor: &mut Monitor<P>| {
            let estimate = valid(problem.heuristic(&node.state))?;
            if crown.bound.admit(node.cost, estimate).is_none() {
                return Ok(());
            }
            if !problem.is_tree() {
                let least = least_costs.entry(node.state.clone()).or_insert(P::Cost::MAX);
                if !node.cost.beats(*least) {
                    return Ok(());
                }
                *least = node.cost;
            }
            monitor.budget.reserve_owned(problem.heap_bytes(&node.state))?;
            Ok::<_, Halt>(monitor.budget.push(&mut crown.nodes, node)?)
        };
        for state in problem.starts() {
            add(&mut crown, Node { state, cost: P::Cost::ZERO, from: None }, monitor)?;
        }
        for _ in 0..MOST_LEVELS {
            let level = crown.first_tip..crown.nodes.len();
            if level.len() >= threads * TIPS_PER_THREAD {
                break;
            }
            crown.first_tip = level.end;
            for place in level {
                let (state, cost) = (crown.nodes[place].state.clone(), crown.nodes[place].cost);
                monitor.expand(&state)?;
                for (action, next) in problem.successors(&state) {
                    monitor.generated(1);
                    let cost = cost.plus(valid(problem.cost(&state, &action, &next))?);
                    add(
                        &mut crown,
                        Node { state: next, cost, from: Some((place, action)) },
                        monitor,
                    )?;
                }
            }
        }
        Ok(crown)
    }

    /// The places of the goals above the tips.
    pub(super) fn goals(&self, problem: &P) -> impl Iterator<Item = usize> {
        (0..self.first_tip).filter(|&place| problem.is_goal(&self.nodes[place].state))
    }

    pub(super) fn tips(&self) -> usize {
        self.nodes.len() - self.first_tip
    }

    /// Tip number `tip`, if there are that many.
    pub(super) fn tip(&self, problem: &P, tip: usize) -> Option<Tip<P>> {
        let place = self.first_tip + tip;
        let Node { state, cost, from } = self.nodes.get(place)?;
        let parent = from.as_ref().filter(|_| !problem.is_tree());
        let parent = parent.map(|&(parent, _)| self.nodes[parent].state.clone());
        Some((place, Root { state: state.clone(), cost: *cost, parent }))
    }

    /// The path to the state at `place`, followed by `rest`, which begins there.
    pub(super) fn path(
        &self,
        problem: &P,
        mut place: usize,
        rest: Option<SolutionOf<P>>,
    ) -> Result<SolutionOf<P>, Error> {
        let mut steps = Vec::new();
        while let Node { state, from: Some((parent, action)), .. } = &self.nodes[place] {
            steps.push((action.clone(), state.clone()));
            place = *parent;
        }
        steps.reverse();
        if let Some((states, actions)) = rest.map(Solution::into_parts) {
            steps.extend(actions.into_iter().zip(states.into_iter().skip(1)));
        }
        let mut path = Solution::at(self.nodes[place].state.clone(), steps.len());
        steps.into_iter().try_for_each(|(action, state)| path.step(problem, action, state))?;
        Ok(path)
    }
}
