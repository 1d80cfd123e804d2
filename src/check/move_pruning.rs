//! Whether move pruning leaves a cheapest path and a shortest one between any two states.
//!
//! Dijkstra's algorithm runs twice from a state, with the pruning and without. The pruned search
//! knows all that it can reach below its *horizon*: the cost at which it might first leave the
//! explored part. A state that only the plain search reaches below that horizon is a proof.

use std::collections::BinaryHeap;
use std::iter;

use super::graph::{Cheapest, Graph};
use super::verdict::counted;
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};

/// The most steps to look at in all the short searches, and in all the long ones.
const SHORT_WORK: usize = 2_000_000;
const LONG_WORK: usize = 500_000;

/// A step of the graph: the state that it leaves, and its place in that state's list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub(super) from: usize,
    pub(super) place: usize,
}

/// Whether a step is taken from a state that these steps, all equally cheap, have led to.
type Allows<'a> = dyn FnMut(&[Step], Step) -> bool + 'a;

/// A path that the pruning leaves no match for.
pub(super) struct Loss {
    pub(super) path: Vec<usize>,
    /// What the path has that no other has.
    merit: String,
}

impl Loss {
    pub(super) fn describe(&self, subject: &str, name: &dyn Fn(usize) -> String) -> String {
        let (from, to) = (name(self.path[0]), name(self.path[self.path.len() - 1]));
        format!("a path from {from} to {to} {}, but {subject} leaves none as good", self.merit)
    }
}

/// Whether `may_follow`, which takes the numbers of actions, forbids any explored pair of steps.
pub(super) fn forbids_any<C: Cost>(
    graph: &Graph<C>,
    may_follow: &dyn Fn(usize, usize) -> bool,
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut work = 0;
    for node in &graph.nodes {
        for (last, &(to, _)) in (node.first_action..).zip(&node.steps) {
            budget.poll()?;
            let (first, count) = (graph.nodes[to].first_action, graph.nodes[to].steps.len());
            if !(first..first + count).all(|next| may_follow(last, next)) {
                return Ok(true);
            }
            work += count;
            if work > SHORT_WORK {
                return Ok(false);
            }
        }
    }
    Ok(false)
}

/// Checks `may_follow` as the default cursor applies it, which also never steps straight back.
pub(super) fn check_rule<C: Cost>(
    graph: &Graph<C>,
    may_follow: &dyn Fn(usize, usize) -> bool,
    budget: &Budget,
) -> Result<Option<Loss>, Stop> {
    let action = |step: Step| graph.nodes[step.from].first_action + step.place;
    let allows = &mut |arrivals: &[Step], next: Step| {
        let to = graph.nodes[next.from].steps[next.place].0;
        arrivals.iter().any(|&last| last.from != to && may_follow(action(last), action(next)))
    };
    find_loss(graph, allows, budget)
}

/// Searches a few steps deep from every state, for a short counterexample, and then as deep as
/// the work allows.
pub(super) fn find_loss<C: Cost>(
    graph: &Graph<C>,
    allows: &mut Allows,
    budget: &Budget,
) -> Result<Option<Loss>, Stop> {
    let sources: Vec<_> =
        (0..graph.nodes.len()).filter(|&id| graph.nodes[id].is_expanded).collect();
    let steps = || graph.nodes.iter().flat_map(|node| &node.steps);
    let branching = steps().count() / sources.len().max(1) + 2;
    let measures: &[Measure] = if graph.is_maximizing {
        &[Measure::Cost]
    } else if steps().all(|step| step.1 == C::ONE) {
        &[Measure::Steps]
    } else {
        &[Measure::Cost, Measure::Steps]
    };
    let [mut pruned, mut plain] = [(); 2].map(|()| Search::new(graph));
    for (each, total) in [(branching.saturating_pow(3), SHORT_WORK), (LONG_WORK, LONG_WORK)] {
        let (each, mut work) = (each.min(total), 0);
        for &source in &sources {
            for &measure in measures {
                work += pruned.run(source, measure, allows, each, budget)?;
                work += plain.run(source, measure, &mut |_, _| true, each, budget)?;
                if let Some(lost) = plain.first_lost_by(&pruned) {
                    return Ok(Some(plain.loss(lost, measure)));
                }
            }
            if work > total {
                break;
            }
        }
    }
    Ok(None)
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Cost,
    Steps,
}

/// Dijkstra's algorithm on steps in place of states, since what may follow depends on the step.
/// It drops a step that is no cheapest way to its state: no cheapest path begins with one.
struct Search<'g, C> {
    graph: &'g Graph<C>,
    /// The distance of each state, or `MAX`, and the state before it.
    reached: Vec<(C, Option<usize>)>,
    nearest_first: Vec<usize>,
    /// Every distance below this is final.
    horizon: C,
    /// For each action, the last run that took it.
    taken_in: Vec<u32>,
    runs: u32,
}

impl<'g, C: Cost> Search<'g, C> {
    fn new(graph: &'g Graph<C>) -> Self {
        let actions = graph.nodes.iter().map(|node| node.first_action + node.steps.len()).max();
        Self {
            graph,
            reached: vec![(C::MAX, None); graph.nodes.len()],
            nearest_first: Vec::new(),
            horizon: C::MAX,
            taken_in: vec![0; actions.unwrap_or(0)],
            runs: 0,
        }
    }

    /// Searches from `source` until it has looked at about `most` steps, and returns how many.
    fn run(
        &mut self,
        source: usize,
        measure: Measure,
        allows: &mut Allows,
        most: usize,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        for id in self.nearest_first.drain(..) {
            self.reached[id] = (C::MAX, None);
        }
        (self.horizon, self.runs) = (C::MAX, self.runs + 1);
        let least_step = if measure == Measure::Steps { C::ONE } else { C::ZERO };
        let mut open = BinaryHeap::from([Cheapest(C::ZERO, (source, None::<Step>))]);
        let (mut arrivals, mut work) = (Vec::new(), 1);
        while let Some(Cheapest(g, (id, last))) = open.pop().filter(|top| top.0 < self.horizon) {
            arrivals.extend(last);
            if open.peek().is_some_and(|next| next.0 == g && next.1.0 == id) {
                continue;
            }
            budget.poll()?;
            if !self.reached[id].0.is_bounded() {
                self.reached[id] = (g, last.map(|step| step.from));
                self.nearest_first.push(id);
            }
            let node = &self.graph.nodes[id];
            if !node.is_expanded || work > most {
                self.horizon = self.horizon.least(g.plus(least_step));
            } else if !self.graph.is_cheaper(self.reached[id].0, g) {
                work += node.steps.len();
                for (place, &(to, cost)) in node.steps.iter().enumerate() {
                    let (step, taken_in) =
                        (Step { from: id, place }, &mut self.taken_in[node.first_action + place]);
                    let cost = g.plus(if measure == Measure::Steps { C::ONE } else { cost });
                    if *taken_in != self.runs
                        && !self.graph.is_cheaper(self.reached[to].0, cost)
                        && (last.is_none() || allows(&arrivals, step))
                    {
                        *taken_in = self.runs;
                        open.push(Cheapest(cost, (to, Some(step))));
                    }
                }
            }
            arrivals.clear();
        }
        Ok(work)
    }

    /// The nearest state that this search reached for less than `pruned` can.
    fn first_lost_by(&self, pruned: &Self) -> Option<usize> {
        let is_lost = |id: usize, rival: usize| {
            self.graph.is_cheaper(self.reached[id].0, pruned.reached[rival].0.least(pruned.horizon))
        };
        if !self.graph.is_maximizing {
            return self.nearest_first.iter().copied().find(|&id| is_lost(id, id));
        }
        // Two orders of the same moves may end with different bounds, so only the rewards compare.
        let best_goal = |search: &Self| {
            search.nearest_first.iter().copied().find(|&id| self.graph.nodes[id].is_goal)
        };
        best_goal(self).filter(|&goal| is_lost(goal, best_goal(pruned).unwrap_or(goal)))
    }

    fn loss(&self, lost: usize, measure: Measure) -> Loss {
        let mut path: Vec<_> = iter::successors(Some(lost), |&id| self.reached[id].1).collect();
        path.reverse();
        let merit = match measure {
            Measure::Steps => format!("takes {}", counted(path.len() as u64 - 1, "step")),
            Measure::Cost if self.graph.is_maximizing => "earns a reward".into(),
            Measure::Cost => format!("costs {:?}", self.reached[lost].0),
        };
        Loss { path, merit }
    }
}
