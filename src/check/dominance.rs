//! Whether a dominance rule loses solutions.
//!
//! A rule is wrong if `a` dominates `b` and is reached at no more cost, but a solution through `b`
//! is cheaper than any through `a`. Whole solutions are compared, not costs to go: a tour that
//! arrives early may pay for waiting later, and still be no worse. A rule is also wrong if `a`
//! dominates the very states that its own best paths pass through.

use super::graph::{CostToGo, Graph, ShortestPaths};
use crate::problem::{Cost, CostExt};
use crate::search::{Budget, Stop};
use crate::support::hash::StateMap;

/// The most pairs of states to compare.
const MOST_PAIRS: usize = 4_000_000;
/// How far along a state's best path to look for one that it dominates.
const LOOKAHEAD: usize = 16;
/// The most searches for a way round such states.
const MOST_DETOURS: usize = 32;

/// A dominance relation on the ids of states.
pub(super) struct Rule<'a, C> {
    pub(super) group: &'a dyn Fn(usize) -> u64,
    pub(super) dominates: &'a dyn Fn(usize, usize) -> bool,
    pub(super) spent: &'a dyn Fn(usize, C) -> C,
    pub(super) name: &'a dyn Fn(usize) -> String,
}

/// A solution that is lost, and how.
type Loss = (Vec<usize>, String);

pub(super) fn find_loss<C: Cost>(
    graph: &Graph<C>,
    rule: &Rule<C>,
    to_go: &CostToGo<C>,
    budget: &Budget,
) -> Result<Option<Loss>, Stop> {
    let initial = |id| if id < graph.starts { C::ZERO } else { C::MAX };
    let from_start = &graph.search_forward(&initial, &|_, _| true, budget)?;
    let check = Check { graph, rule, to_go, from_start, budget };
    check.compare_pairs()?.map_or_else(|| check.follow_best_paths(), |loss| Ok(Some(loss)))
}

struct Check<'a, C> {
    graph: &'a Graph<C>,
    rule: &'a Rule<'a, C>,
    to_go: &'a CostToGo<'a, C>,
    from_start: &'a ShortestPaths<C>,
    budget: &'a Budget,
}

/// A state of a group. Its best solution costs from `least` to `most`.
#[derive(Clone, Copy)]
struct Member<C> {
    id: usize,
    spent: C,
    least: C,
    most: C,
}

impl<C: Cost> Check<'_, C> {
    fn compare_pairs(&self) -> Result<Option<Loss>, Stop> {
        let (mut groups, mut pairs) = (StateMap::<u64, Vec<Member<C>>>::default(), 0);
        // Searches drop dead ends before they ask about dominance.
        for id in (0..self.graph.nodes.len()).filter(|&id| self.is_live(id)) {
            self.budget.poll()?;
            let g = self.from_start.cost[id];
            let (least, most) = (g.plus(self.to_go.lower[id]), g.plus(self.to_go.upper.cost[id]));
            let new = Member { id, spent: (self.rule.spent)(id, g), least, most };
            let group = groups.entry((self.rule.group)(id)).or_default();
            for &old in &*group {
                for (a, b) in [(old, new), (new, old)] {
                    if a.spent <= b.spent
                        && self.graph.is_cheaper(b.most, a.least)
                        && (self.rule.dominates)(a.id, b.id)
                    {
                        return Ok(Some((self.solution_through(b.id), self.describe(a, b))));
                    }
                }
            }
            pairs += group.len();
            if pairs > MOST_PAIRS {
                break;
            }
            group.push(new);
        }
        Ok(None)
    }

    fn describe(&self, a: Member<C>, b: Member<C>) -> String {
        let (winner, loser) = ((self.rule.name)(a.id), (self.rule.name)(b.id));
        let (reached, outcome) = match (self.graph.is_maximizing, a.least.is_bounded()) {
            (true, true) => ("with no less reward", "earns more than any through the first".into()),
            (true, false) => ("with no less reward", "exists, and none through the first".into()),
            (false, true) => (
                "at no more cost",
                format!("costs {:?}, and any through the first at least {:?}", b.most, a.least),
            ),
            (false, false) => ("at no more cost", "exists, and none through the first".into()),
        };
        format!(
            "{winner} dominates {loser} and is reached {reached}, \
             but a solution through the second {outcome}"
        )
    }

    fn follow_best_paths(&self) -> Result<Option<Loss>, Stop> {
        let (to_goal, mut detours) = (self.to_go.upper, 0);
        for &a in to_goal.nearest_first.iter().filter(|&&id| self.is_live(id)) {
            self.budget.poll()?;
            let g = self.from_start.cost[a];
            let spent = (self.rule.spent)(a, g);
            let drops = |b, g| spent <= (self.rule.spent)(b, g) && (self.rule.dominates)(a, b);
            let mut ahead = to_goal.walk(a).take(LOOKAHEAD).scan(g, |g, id| {
                let (next, step) = to_goal.next[id]?;
                *g = g.plus(step);
                Some((next, *g))
            });
            let Some((b, _)) = ahead.find(|&(b, g)| drops(b, g)) else { continue };

            let initial = |id| if id == a { g } else { C::MAX };
            let kept = self.graph.search_forward(&initial, &|b, g| !drops(b, g), self.budget)?;
            let best = g.plus(to_goal.cost[a]);
            let may_match = kept.nearest_first.iter().any(|&id| {
                let node = &self.graph.nodes[id];
                (node.is_goal || !node.is_expanded)
                    && !self.graph.is_cheaper(best, kept.cost[id].plus(self.to_go.lower[id]))
            });
            if !may_match && best.is_bounded() {
                let (first, second) = ((self.rule.name)(a), (self.rule.name)(b));
                let message = format!(
                    "{first} dominates {second}, which lies on its own best path to a goal, \
                     and no path as good is left"
                );
                return Ok(Some((self.solution_through(a), message)));
            }
            detours += 1;
            if detours == MOST_DETOURS {
                break;
            }
        }
        Ok(None)
    }

    fn is_live(&self, id: usize) -> bool {
        self.from_start.reaches(id) && self.graph.nodes[id].estimate.is_bounded()
    }

    fn solution_through(&self, id: usize) -> Vec<usize> {
        let mut path = self.from_start.path_from(id);
        path.reverse();
        path.extend(self.to_go.upper.walk(id).skip(1));
        path
    }
}
