//! A problem's states and steps, written out as a numbered graph that can be turned round.

use std::hash::Hash;

use crate::engines::for_each_successor;
use crate::problem::{Cost, CostExt, DenseIndex, SearchProblem};
use crate::queries::Query;
use crate::search::{Budget, Interrupt, Stop};
use crate::store::HashIndex;
use crate::support::hash::fingerprint;

/// States, numbered in the order in which they were reached.
#[derive(Clone)]
pub(super) struct Numbering<S> {
    states: Vec<S>,
    index: HashIndex,
}

impl<S: Clone + Eq + Hash> Numbering<S> {
    /// All that the starts of `problem` can reach, and the steps between.
    pub(super) fn explore<P: SearchProblem<State = S>>(
        problem: &P,
        budget: &mut Budget,
    ) -> Result<(Self, Steps<P::Cost>), Interrupt> {
        let check = || problem.failure().map_or(Ok(()), Err);
        check()?;
        let mut numbering = Self { states: Vec::new(), index: HashIndex::default() };
        let (mut firsts, mut steps) = (Vec::new(), Vec::new());
        numbering.index.reset(budget)?;
        for start in problem.starts() {
            numbering.add(problem, start, budget)?;
            budget.tick(16)?;
        }
        while let Some(state) = numbering.states.get(firsts.len()).cloned() {
            budget.expand()?;
            budget.push(&mut firsts, steps.len())?;
            let listed = for_each_successor(problem, &state, budget, |(_, next, cost), budget| {
                let next = numbering.add(problem, next, budget)?;
                Ok(budget.push(&mut steps, (next, cost))?)
            });
            check()?;
            listed?;
        }
        budget.push(&mut firsts, steps.len())?;
        Ok((numbering, Steps { firsts, steps }))
    }

    fn add(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        let Self { states, index } = self;
        index.find(fingerprint(&state), |it| states[it as usize] == state).or_else(|vacancy| {
            budget.reserve_owned(problem.heap_bytes(&state))?;
            budget.push(states, state)?;
            index.insert(vacancy, states.iter().map(fingerprint), budget)?;
            Ok(states.len() as u32 - 1)
        })
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(super) fn number(&self, state: &S) -> Option<u32> {
        self.index.find(fingerprint(state), |it| self.state(it) == state).ok()
    }

    #[inline]
    pub(super) fn state(&self, number: u32) -> &S {
        &self.states[number as usize]
    }
}

/// The steps of all states end to end, each as where it leads and what it costs.
pub(super) struct Steps<C> {
    /// Where each state's steps begin, and then where the last one's end.
    firsts: Vec<usize>,
    steps: Vec<(u32, C)>,
}

impl<C: Cost> Steps<C> {
    fn states(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    fn leaving(&self, state: usize) -> &[(u32, C)] {
        &self.steps[self.firsts[state]..self.firsts[state + 1]]
    }

    /// Every step turned round, by a counting sort.
    pub(super) fn reversed(&self, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut firsts, mut steps) = (Vec::new(), Vec::new());
        budget.extend(&mut firsts, self.firsts.len(), &0)?;
        budget.extend(&mut steps, self.steps.len(), &(0, C::ZERO))?;
        for &(to, _) in &self.steps {
            firsts[to as usize] += 1;
            budget.tick(1)?;
        }
        for state in 1..firsts.len() {
            firsts[state] += firsts[state - 1];
        }
        for from in 0..self.states() {
            for &(to, cost) in self.leaving(from) {
                firsts[to as usize] -= 1;
                steps[firsts[to as usize]] = (from as u32, cost);
                budget.tick(4)?;
            }
        }
        Ok(Self { firsts, steps })
    }

    /// Each state that `source` can reach with its least cost, nearest first.
    pub(super) fn distances(
        &self,
        source: u32,
        budget: &mut Budget,
    ) -> Result<Vec<(u32, C)>, Interrupt> {
        let dearest = self.steps.iter().map(|&(_, cost)| cost).fold(C::ONE, CostExt::greatest);
        let problem = Outward { graph: self, source, dearest };
        let reached = Query::new(&problem).limits(budget.remaining()).distances();
        budget.absorb(reached.stats);
        reached.interrupt.map_or(Ok(reached.states), Err)
    }
}

/// The graph as a problem without goals. An action is its step's cost.
struct Outward<'g, C> {
    graph: &'g Steps<C>,
    source: u32,
    dearest: C,
}

impl<C: Cost> SearchProblem for Outward<'_, C> {
    type State = u32;
    type Action = C;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.source]
    }

    #[inline(always)]
    fn successors(&self, &state: &u32) -> impl IntoIterator<Item = (C, u32)> {
        self.graph.leaving(state as usize).iter().map(|&(to, cost)| (cost, to))
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    #[inline(always)]
    fn cost(&self, _: &u32, &cost: &C, _: &u32) -> C {
        cost
    }

    fn dense_index(&self) -> Option<impl DenseIndex<u32>> {
        Some((self.graph.states(), |&state: &u32| state as usize))
    }

    fn max_step_cost(&self) -> Option<C> {
        Some(self.dearest)
    }
}
