//! The searches of `pathfinding`, counting their expansions as our statistics do.

use std::cell::Cell;
use std::hash::Hash;

use pathfinding::prelude as peer;

use crate::race::Found;

const SOLVABLE: &str = "every instance has a solution";

/// Counts the calls of a successor function.
#[derive(Default)]
pub(crate) struct Expansions(Cell<u64>);

impl Expansions {
    pub(crate) fn counting<S, I>(&self, successors: impl Fn(&S) -> I) -> impl Fn(&S) -> I {
        move |state| {
            self.0.update(|count| count + 1);
            successors(state)
        }
    }

    pub(crate) fn of<T>(&self, answer: T) -> Found<T> {
        (answer, self.0.get())
    }
}

/// The fewest steps.
pub(crate) fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: &S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Found<u32> {
    let expansions = Expansions::default();
    let path = peer::bfs(start, expansions.counting(successors), is_goal).expect(SOLVABLE);
    expansions.of(path.len() as u32 - 1)
}

/// The fewest steps, where every step can be taken back.
pub(crate) fn bfs_bidirectional<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    [start, goal]: [&S; 2],
    neighbours: impl Fn(&S) -> I + Copy,
) -> Found<u32> {
    let expansions = Expansions::default();
    let (forward, backward) = (expansions.counting(neighbours), expansions.counting(neighbours));
    let path: Vec<S> = peer::bfs_bidirectional(start, goal, forward, backward).expect(SOLVABLE);
    expansions.of(path.len() as u32 - 1)
}

/// The least cost.
pub(crate) fn dijkstra<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, u32)>>(
    start: &S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Found<u32> {
    let expansions = Expansions::default();
    let (_, cost) =
        peer::dijkstra(start, expansions.counting(successors), is_goal).expect(SOLVABLE);
    expansions.of(cost)
}

/// A cheapest path and its cost, with the problem's own start, heuristic and goal.
macro_rules! informed {
    ($search:ident) => {
        pub(crate) fn $search<P: statewalk::SearchProblem<Cost = u32>, I>(
            problem: &P,
            successors: impl Fn(&P::State) -> I,
        ) -> Found<(Vec<P::State>, u32)>
        where
            I: IntoIterator<Item = (P::State, u32)>,
        {
            let expansions = Expansions::default();
            let found = peer::$search(
                &problem.starts().into_iter().next().expect(SOLVABLE),
                expansions.counting(successors),
                |state| problem.heuristic(state),
                |state| problem.is_goal(state),
            );
            expansions.of(found.expect(SOLVABLE))
        }
    };
}

informed!(astar);
informed!(idastar);
