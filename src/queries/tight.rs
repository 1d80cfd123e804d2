//! The graph of the steps that lie on cheapest paths.

use std::ops::Range;

use crate::engines::Bound;
use crate::engines::best_first::{Agenda, BestFirst, Node, Priority, Step};
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Budget, Interrupt, Monitor, Stop};
use crate::store::{Hashed, Id, Table};

/// The states that A* expands up to the least solution cost, and the *tight* steps among them:
/// those that reach a state at its least cost. A path is cheapest exactly if its steps are tight.
pub(super) struct TightGraph<P: SearchProblem> {
    pub(super) nodes: Hashed<P::State, Node<P::Cost>>,
    pub(super) starts: Vec<Id>,
    pub(super) is_goal: Vec<bool>,
    #[cfg_attr(not(feature = "big-counts"), expect(dead_code))]
    pub(super) cost: Option<P::Cost>,
    pub(super) steps: Vec<(Id, P::Action)>,
    /// The steps that leave state `i` begin at `first_step[i]`.
    first_step: Vec<usize>,
}

impl<P: SearchProblem> TightGraph<P> {
    pub(super) fn build(
        problem: &P,
        bound: Bound<P::Cost>,
        monitor: &mut Monitor<P>,
    ) -> Result<Self, Interrupt> {
        let (mut nodes, mut agenda) = (Hashed::default(), Agenda::default());
        nodes.reset(false, &mut monitor.budget)?;
        let plan = Priority::Total.into();
        let mut search = BestFirst { problem, plan, table: &mut nodes, agenda: &mut agenda };
        search.start(bound, monitor)?;
        let (mut expanded, mut goals, mut cost) = (Vec::new(), Vec::new(), None);
        loop {
            match search.step(monitor)? {
                Step::Expanded { id, .. } => monitor.budget.push(&mut expanded, id)?,
                Step::Goal(id) => {
                    let limit = *cost.get_or_insert(search.table.value(id).0);
                    search.agenda.tighten(Bound::at(limit));
                    monitor.budget.push(&mut goals, id)?;
                }
                Step::Exhausted => break,
            }
        }
        let cost = agenda.bound.verdict(cost)?;

        let size = nodes.entries().len();
        // Every table of one entry per state, here and in the passes over this graph.
        monitor.reserve(size * 64)?;
        let marks = |ids: &[Id]| {
            let mut marks = vec![false; size];
            for &id in ids {
                marks[id as usize] = true;
            }
            marks
        };
        let starts = problem.starts().into_iter().filter_map(|start| nodes.look_up(&start).ok());
        let mut starts: Vec<_> = starts.filter(|_| cost.is_some()).collect();
        starts.sort_unstable();
        starts.dedup();
        let (steps, first_step) = (Vec::new(), Vec::with_capacity(size + 1));
        let mut graph = Self { nodes, starts, is_goal: marks(&goals), cost, steps, first_step };
        for (id, was_expanded) in (0..).zip(marks(&expanded)) {
            graph.first_step.push(graph.steps.len());
            if was_expanded && cost.is_some() {
                graph.add_steps_from(id, problem, &mut monitor.budget)?;
            }
        }
        graph.first_step.push(graph.steps.len());
        Ok(graph)
    }

    fn add_steps_from(&mut self, id: Id, problem: &P, budget: &mut Budget) -> Result<(), Stop> {
        budget.tick(8)?;
        let (state, (cost, _)) = &self.nodes.entries()[id as usize];
        problem.successors(state).into_iter().try_for_each(|(action, next)| {
            let cost = cost.plus(problem.cost(state, &action, &next));
            match self.nodes.look_up(&next) {
                Ok(to) if to != id && cost.ties(self.nodes.value(to).0) => {
                    budget.push(&mut self.steps, (to, action))
                }
                _ => Ok(()),
            }
        })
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

    /// Visits the strongly connected components, each after all that it leads to (Tarjan).
    /// Only cycles of zero cost make one larger than a single state.
    pub(super) fn for_each_component(
        &self,
        budget: &mut Budget,
        mut visit: impl FnMut(&[Id], &mut Budget) -> Result<(), Stop>,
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
                    visit(&open[*place..], budget)?;
                    open.drain(*place..).for_each(|member| lowest[member as usize] = DONE);
                }
                path.pop();
            }
        }
        Ok(())
    }
}
