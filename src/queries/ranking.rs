//! Paths by rising cost: Yen's algorithm, in Lawler's form that meets no path twice.
//!
//! A path is a series of *choices*: which start, then which successor of each state. The paths not
//! yet listed are split into classes, each sharing its first choices and barred from some values
//! of the next. One A* search finds the best of a class.

use rustc_hash::FxHashSet;

use crate::engines::Bound;
use crate::engines::best_first::{BestFirstWorkspace, Priority, Until};
use crate::problem::{Cost, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Enumeration, Interrupt, Monitor, Stop};
use crate::store::Heap;

/// The cheapest path of a class.
struct Candidate<P: SearchProblem> {
    path: SolutionOf<P>,
    choices: Vec<usize>,
    /// The number of choices that the class shares.
    shared: usize,
    barred: Vec<usize>,
}

pub(super) struct Ranking<'p, P: SearchProblem> {
    problem: &'p P,
    bound: Bound<P::Cost>,
    /// Without repeats.
    starts: Vec<P::State>,
    candidates: Heap<Candidate<P>, P::Cost>,
    latest: Option<Candidate<P>>,
    workspace: BestFirstWorkspace<P::State, P::Cost>,
}

impl<'p, P: SearchProblem> Ranking<'p, P> {
    pub(super) fn new(problem: &'p P, bound: Bound<P::Cost>) -> Self {
        let mut seen = FxHashSet::default();
        let starts =
            problem.starts().into_iter().filter(|start| seen.insert(start.clone())).collect();
        let (candidates, workspace) = Default::default();
        Self { problem, bound, starts, candidates, latest: None, workspace }
    }

    /// Files the best path that begins with `stem` and then makes no barred choice.
    fn search_class(
        &mut self,
        stem: Option<&Stem<P>>,
        barred: Vec<usize>,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        let rest = Rest { problem: self.problem, starts: &self.starts, stem, barred: &barred };
        let spent = stem.map_or(P::Cost::ZERO, |stem| stem.path.cost());
        let found = monitor.nested(|monitor| {
            let (plan, bound) = (Priority::Total.into(), self.bound.less(spent));
            self.workspace.run(&rest, plan, bound, Until::First, monitor)
        });
        let (states, actions) = match found {
            Ok(Some(rest)) => rest.into_parts(),
            Ok(None) | Err(Interrupt::Stopped(Stop::Cost)) => return Ok(()),
            Err(Interrupt::Failed(Error::CostOverflow)) => {
                self.bound.overflowed = true;
                return Ok(());
            }
            Err(interrupt) => return Err(interrupt),
        };
        let mut states = states.into_iter();
        let first = states.next().expect("a path has a state");
        let (mut path, mut choices) = if let Some(stem) = stem {
            (stem.path.clone(), stem.choices.clone())
        } else {
            let choice = self.starts.iter().position(|start| *start == first);
            (Solution::at(first, actions.len()), choice.into_iter().collect())
        };
        let shared = stem.map_or(0, |stem| stem.choices.len());
        for ((choice, action), state) in actions.into_iter().zip(states) {
            choices.push(choice);
            if path.step(self.problem, action, state).is_err() {
                self.bound.overflowed = true;
                return Ok(());
            }
        }
        if self.bound.admit(path.cost(), P::Cost::ZERO).is_some() {
            monitor.reserve(self.bytes_of(&path))?;
            let (cost, candidate) = (path.cost(), Candidate { path, choices, shared, barred });
            self.candidates.push(cost, 0, candidate, &mut monitor.meter)?;
        }
        Ok(())
    }

    /// Splits what is left of a class, once its best path is listed, by where a path leaves it.
    fn split(&mut self, listed: Candidate<P>, monitor: &mut Monitor<P>) -> Result<(), Interrupt> {
        let Candidate { path, choices, shared, mut barred } = listed;
        let mut stem: Option<Stem<P>> = None;
        for (place, (&choice, state)) in choices.iter().zip(path.states()).enumerate() {
            if place >= shared {
                barred.push(choice);
                self.search_class(stem.as_ref(), std::mem::take(&mut barred), monitor)?;
            }
            if let Some(stem) = &mut stem {
                stem.path.step(self.problem, path.actions()[place - 1].clone(), state.clone())?;
            }
            let stem = stem.get_or_insert_with(|| Stem::at(state.clone()));
            stem.choices.push(choice);
            stem.visited.insert(state.clone());
        }
        monitor.release(self.bytes_of(&path));
        Ok(())
    }

    fn bytes_of(&self, path: &SolutionOf<P>) -> usize {
        let inline = size_of::<(P::State, P::Action, usize)>();
        path.states().iter().map(|state| inline + self.problem.heap_bytes(state)).sum()
    }

    fn latest(&self) -> &SolutionOf<P> {
        &self.latest.as_ref().expect("a path is read only after `advance` has found one").path
    }
}

impl<P: SearchProblem> Enumeration<P> for Ranking<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        match self.latest.take() {
            Some(listed) => self.split(listed, monitor)?,
            None => self.search_class(None, Vec::new(), monitor)?,
        }
        self.latest = self.candidates.pop();
        Ok(self.bound.verdict(self.latest.as_ref())?.is_some())
    }

    fn goal(&self) -> P::State {
        self.latest().goal().clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        Ok(self.latest().clone())
    }
}

/// The beginning that the paths of a class share.
struct Stem<P: SearchProblem> {
    path: SolutionOf<P>,
    choices: Vec<usize>,
    visited: FxHashSet<P::State>,
}

impl<P: SearchProblem> Stem<P> {
    fn at(start: P::State) -> Self {
        Self { path: Solution::at(start, 0), choices: Vec::new(), visited: FxHashSet::default() }
    }
}

/// The ways to finish a stem: never through it again, nor by a barred first choice.
struct Rest<'a, P: SearchProblem> {
    problem: &'a P,
    starts: &'a [P::State],
    stem: Option<&'a Stem<P>>,
    barred: &'a [usize],
}

impl<P: SearchProblem> SearchProblem for Rest<'_, P> {
    type State = P::State;
    type Action = (usize, P::Action);
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let allowed =
            |(choice, _): &(usize, _)| self.stem.is_none() && !self.barred.contains(choice);
        let starts = self.starts.iter().enumerate().filter(allowed).map(|(_, start)| start);
        starts.chain(self.stem.map(|stem| stem.path.goal())).cloned()
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (Self::Action, P::State)> {
        let is_tip = self.stem.is_some_and(|stem| stem.path.goal() == state);
        let steps = self.problem.successors(state).into_iter().enumerate();
        steps
            .filter(move |(choice, _)| !(is_tip && self.barred.contains(choice)))
            .filter(|(_, (_, next))| self.stem.is_none_or(|stem| !stem.visited.contains(next)))
            .map(|(choice, (action, next))| ((choice, action), next))
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn cost(&self, from: &P::State, (_, action): &Self::Action, to: &P::State) -> P::Cost {
        self.problem.cost(from, action, to)
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.problem.heuristic(state)
    }

    fn dense_index(&self) -> Option<impl crate::DenseIndex<P::State>> {
        self.problem.dense_index()
    }

    fn max_step_cost(&self) -> Option<P::Cost> {
        self.problem.max_step_cost()
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
