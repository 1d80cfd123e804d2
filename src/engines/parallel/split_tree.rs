//! The top of a search tree, cut so that the subtrees below it can be shared among threads.

use crate::engines::bound::Bound;
use crate::engines::depth_first::Root;
use crate::engines::successors::{for_each_successor, valid};
use crate::problem::{Cost, CostExt, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Monitor};
use crate::store::{Halt, is_tree};
use crate::support::hash::StateMap;

struct Node<P: SearchProblem> {
    state: P::State,
    g: P::Cost,
    /// Its parent's place and the action from there.
    from: Option<(usize, P::Action)>,
}

/// A leaf's place in the tree, and the leaf as a root.
type Subproblem<P> = (usize, Root<<P as SearchProblem>::State, <P as SearchProblem>::Cost>);

/// The first levels of the tree. The states of the last level are its leaves: the roots of the
/// subproblems, not yet examined.
pub(super) struct SplitTree<P: SearchProblem> {
    nodes: Vec<Node<P>>,
    first_leaf: usize,
    pub(super) bound: Bound<P::Cost>,
}

impl<P: SearchProblem> SplitTree<P> {
    pub(super) fn grow(
        problem: &P,
        threads: usize,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Halt> {
        let mut tree = Self { nodes: Vec::new(), first_leaf: 0, bound: Bound::NONE };
        let mut least_costs = StateMap::default();
        let mut add = |tree: &mut Self, node: Node<P>, budget: &mut Budget| {
            budget.tick(16)?;
            if tree.bound.admit(node.g, valid(problem.heuristic(&node.state))?).is_none() {
                return Ok(());
            }
            let owned = Budget::allocated(problem.heap_bytes(&node.state));
            if !is_tree(problem) {
                budget.reserve(4 * size_of::<(P::State, P::Cost)>() + owned)?;
                let least = least_costs.entry(node.state.clone()).or_insert(P::Cost::MAX);
                if !node.g.beats(*least) {
                    return Ok(());
                }
                *least = node.g;
            }
            budget.reserve(owned)?;
            Ok::<_, Halt>(budget.push(&mut tree.nodes, node)?)
        };
        for state in problem.starts() {
            add(&mut tree, Node { state, g: P::Cost::ZERO, from: None }, &mut monitor.budget)?;
        }
        for _ in 0..monitor.budget.thresholds().most_split_levels {
            let level = tree.first_leaf..tree.nodes.len();
            if level.len() >= threads * monitor.budget.thresholds().subproblems_per_thread {
                break;
            }
            tree.first_leaf = level.end;
            for place in level {
                let (state, g) = (tree.nodes[place].state.clone(), tree.nodes[place].g);
                monitor.expand(&state)?;
                for_each_successor(
                    problem,
                    &state,
                    &mut monitor.budget,
                    |(action, state, cost), budget| {
                        add(
                            &mut tree,
                            Node { state, g: g.plus(cost), from: Some((place, action)) },
                            budget,
                        )
                    },
                )?;
            }
        }
        Ok(tree)
    }

    /// The places of the goals above the leaves.
    pub(super) fn goals(&self, problem: &P) -> impl Iterator<Item = usize> {
        (0..self.first_leaf).filter(|&place| problem.is_goal(&self.nodes[place].state))
    }

    pub(super) fn subproblems(&self) -> usize {
        self.nodes.len() - self.first_leaf
    }

    /// The subproblem of this `number`, if there are that many.
    pub(super) fn subproblem(&self, problem: &P, number: usize) -> Option<Subproblem<P>> {
        let place = self.first_leaf + number;
        let Node { state, g, from } = self.nodes.get(place)?;
        let parent = from.as_ref().filter(|_| !is_tree(problem));
        let parent = parent.map(|&(parent, _)| self.nodes[parent].state.clone());
        Some((place, Root { state: state.clone(), g: *g, parent }))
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
