//! The graph of the steps that lie on cheapest paths.

use std::ops::Range;

use crate::engines::best_first::{BestFirst, BestFirstWorkspace, Plan};
use crate::engines::{Bound, for_each_successor};
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Budget, Interrupt, Monitor, Stop};
use crate::store::{Halt, Id, Registry, SearchNode, with_registry};

/// The states that A* closes up to the least solution cost, and the *tight* steps among them:
/// those that reach a state at its least cost. A path is cheapest exactly if its steps are tight.
///
/// It is empty if there is no solution. Its states are numbered from zero.
pub(super) struct ShortestPathGraph<P: SearchProblem> {
    pub(super) states: Vec<P::State>,
    pub(super) starts: Vec<Id>,
    pub(super) is_goal: Vec<bool>,
    pub(super) cost: Option<P::Cost>,
    pub(super) steps: Vec<(Id, P::Action)>,
    /// The steps that leave state `i` begin at `first_step[i]`.
    first_step: Vec<usize>,
}

impl<P: SearchProblem> ShortestPathGraph<P> {
    pub(super) fn build(
        problem: &P,
        bound: Bound<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Interrupt> {
        let (BestFirstWorkspace { tables, frontiers }, plan) =
            (&mut BestFirstWorkspace::default(), Plan::EVERY_PATH);
        let backend = tables.open(problem, plan.identity, &mut monitor.budget)?;
        let (states, starts, is_goal, steps, first_step) = Default::default();
        let mut graph = Self { states, starts, is_goal, cost: None, steps, first_step };
        with_registry!(backend, frontiers, |registry, frontier| {
            let mut search = BestFirst { problem, plan, registry: &mut registry, frontier };
            search.start(bound, &mut monitor.budget)?;
            let closed = graph.close_all(&mut search, monitor)?;
            if graph.cost.is_some() {
                graph.link(problem, &mut registry, closed, &mut monitor.budget)?;
            } else if search.final_bound().hid_overflow() {
                return Err(Error::CostOverflow.into());
            }
            Ok::<_, Interrupt>(())
        })?;
        // The arrays of one entry per state in the passes over this graph.
        monitor.reserve(graph.len() * 64)?;
        Ok(graph)
    }

    /// Runs A* past its first goal, until it has closed every state whose f is the least cost.
    fn close_all<R: Registry<P::State, P::Cost>>(
        &mut self,
        search: &mut BestFirst<P, R>,
        monitor: &mut Monitor<P>,
    ) -> Result<Vec<(Id, P::State)>, Halt> {
        let mut closed = Vec::new();
        while let Some(node) = search.pop(true, &mut monitor.budget)? {
            let state = search.registry.state(&node.handle).clone();
            let is_goal = search.problem.is_goal(&state);
            monitor.budget.reserve_owned(search.problem.heap_bytes(&state))?;
            monitor.budget.push(&mut closed, (node.id, state))?;
            if is_goal {
                search.frontier.tighten(Bound::at(*self.cost.get_or_insert(node.g)));
            } else {
                search.expand(node, true, monitor)?;
            }
        }
        Ok(closed)
    }

    /// Numbers the `closed` states, and finds the tight steps among them.
    fn link(
        &mut self,
        problem: &P,
        registry: &mut impl Registry<P::State, P::Cost>,
        closed: Vec<(Id, P::State)>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        // Parents are needed no more, so a closed state's node holds its number in their place.
        let mut ids = Vec::new();
        let number_in = |ids: &[Id], id, node: SearchNode<_>| {
            node.parent().filter(|&number| ids.get(number as usize) == Some(&id))
        };
        for (id, state) in closed {
            let node = registry.node(id);
            if number_in(&ids, id, node).is_none() {
                registry.set_node(id, SearchNode::child_of(ids.len() as Id, node.g));
                budget.push(&mut ids, id)?;
                budget.push(&mut self.states, state)?;
            }
        }
        let key = &mut Vec::new();
        let mut find = |state: &P::State| {
            let (id, node) = registry.find(state, key)?;
            Some((number_in(&ids, id, node)?, node.g))
        };
        self.starts =
            problem.starts().into_iter().filter_map(|start| Some(find(&start)?.0)).collect();
        self.starts.sort_unstable();
        self.starts.dedup();
        let generated = budget.counts.generated;
        for ((from, state), &id) in (0..).zip(&self.states).zip(&ids) {
            let (g, is_goal) = (registry.node(id).g, problem.is_goal(state));
            budget.push(&mut self.first_step, self.steps.len())?;
            budget.push(&mut self.is_goal, is_goal)?;
            budget.tick(2048)?;
            if !is_goal {
                for_each_successor(
                    problem,
                    state,
                    budget,
                    |(action, next, cost), budget| match find(&next) {
                        Some((to, least)) if to != from && g.plus(cost).ties(least) => {
                            Ok(budget.push(&mut self.steps, (to, action))?)
                        }
                        _ => Ok(()),
                    },
                )?;
            }
        }
        budget.counts.generated = generated;
        Ok(budget.push(&mut self.first_step, self.steps.len())?)
    }

    pub(super) fn len(&self) -> usize {
        self.is_goal.len()
    }

    /// The places in `steps` of those that leave `id`.
    pub(super) fn steps_from(&self, id: Id) -> Range<usize> {
        self.first_step[id as usize]..self.first_step[id as usize + 1]
    }

    pub(super) fn targets(&self, id: Id) -> impl Iterator<Item = Id> {
        self.steps[self.steps_from(id)].iter().map(|&(to, _)| to)
    }

    /// For each state that leads to a goal, its height: one more than that of any state that it
    /// leads to, and the same throughout a cycle. Other states have zero.
    pub(super) fn heights(&self, budget: &mut Budget) -> Result<Heights, Stop> {
        let mut heights = Heights { of_state: vec![0; self.len()], component: vec![0; self.len()] };
        self.for_each_component(budget, |members| {
            let Heights { of_state, component } = &mut heights;
            let below = members
                .iter()
                .flat_map(|&id| self.targets(id))
                .map(|to| of_state[to as usize])
                .max();
            let below = below.unwrap_or(0);
            let leads_to_goal = below > 0 || self.is_goal[members[0] as usize];
            for &id in members {
                (of_state[id as usize], component[id as usize]) =
                    (below + u32::from(leads_to_goal), members[0]);
            }
        })?;
        Ok(heights)
    }

    /// Visits the strongly connected components, each after all that it leads to (Tarjan).
    /// Only cycles of zero cost make one larger than a single state.
    fn for_each_component(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&[Id]),
    ) -> Result<(), Stop> {
        const UNSEEN: u32 = 0;
        const DONE: u32 = u32::MAX;
        // For a state still on `open`: one more than the lowest place there that it leads back to.
        let mut lowest = vec![UNSEEN; self.len()];
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for &start in &self.starts {
            let mut entering = Some(start).filter(|&id| lowest[id as usize] == UNSEEN);
            loop {
                budget.tick(8)?;
                if let Some(id) = entering.take() {
                    path.push((id, open.len(), self.steps_from(id)));
                    open.push(id);
                    lowest[id as usize] = open.len() as u32;
                }
                let Some((id, place, steps)) = path.last_mut() else { break };
                if steps.start < steps.end {
                    let to = self.steps[steps.start].0;
                    if lowest[to as usize] == UNSEEN {
                        entering = Some(to);
                    } else {
                        lowest[*id as usize] = lowest[*id as usize].min(lowest[to as usize]);
                        steps.start += 1;
                    }
                    continue;
                }
                if lowest[*id as usize] as usize == *place + 1 {
                    visit(&open[*place..]);
                    open.drain(*place..).for_each(|member| lowest[member as usize] = DONE);
                }
                path.pop();
            }
        }
        Ok(())
    }
}

pub(super) struct Heights {
    pub(super) of_state: Vec<u32>,
    /// One member of each state's strongly connected component, which stands for it.
    pub(super) component: Vec<Id>,
}
