//! Paths by rising cost: Yen's algorithm, in Lawler's form that meets no path twice.
//!
//! A path is a series of *choices*: which start, then which successor of each state. The paths not
//! yet listed are split into classes, each sharing its first choices and barred from some values
//! of the next. A class is searched only when it may hold the next path, and only up to twice the
//! cost known for it, since in an infinite space the search of an empty class would never end.

use std::mem;
use std::sync::Arc;

use smallvec::SmallVec;

use super::query::{Query, distinct_starts};
use super::spur::{RootPath, SpurProblem};
use crate::engines::Bound;
use crate::engines::best_first::{BestFirstWorkspace, Priority, Until};
use crate::problem::{Cost, CostExt, Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Enumeration, Interrupt, Monitor, Solutions, Stop};
use crate::store::Heap;

impl<'p, P: SearchProblem> Query<'p, P> {
    /// Every solution, cheapest first, one at a time; `take(k)` gives the k cheapest.
    ///
    /// Each costs up to one A* search for each step of the one before. In an infinite space, asking
    /// for more paths than there are ends only at a limit or the cost bound.
    pub fn by_cost(&self) -> Solutions<'p, P, impl Enumeration<P> + use<'p, P>> {
        Solutions::new(
            self.problem,
            Yen::new(self.problem, self.bound()),
            Monitor::new(&self.limits),
        )
    }
}

struct Path<P: SearchProblem> {
    solution: SolutionOf<P>,
    choices: Vec<usize>,
}

/// The paths that make the first `shared` choices of `model`, and then no barred one.
struct Class<P: SearchProblem> {
    /// Only the class of all paths has none.
    model: Option<Arc<Path<P>>>,
    shared: usize,
    /// Nearly always one, which then lies within what the heap of classes is charged.
    barred: SmallVec<[usize; 2]>,
    /// Whether `model` is known to be the cheapest of the class.
    is_solved: bool,
}

struct Yen<'p, P: SearchProblem> {
    problem: &'p P,
    bound: Bound<P::Cost>,
    /// Without repeats.
    starts: Vec<P::State>,
    /// By a cost that none of their paths is below.
    classes: Heap<Class<P>, P::Cost>,
    latest: Option<Class<P>>,
    /// The least f that the last search pruned.
    beyond_horizon: P::Cost,
    workspace: BestFirstWorkspace<P::State, P::Cost>,
    /// What the workspace is charged between two searches.
    workspace_bytes: usize,
}

impl<'p, P: SearchProblem> Yen<'p, P> {
    fn new(problem: &'p P, bound: Bound<P::Cost>) -> Self {
        let (starts, classes, workspace) = Default::default();
        Self {
            problem,
            bound,
            starts,
            classes,
            latest: None,
            beyond_horizon: P::Cost::MAX,
            workspace,
            workspace_bytes: 0,
        }
    }

    fn file(
        &mut self,
        class: Class<P>,
        least: P::Cost,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Stop> {
        self.classes.push(least, u32::from(!class.is_solved), class, &mut monitor.budget)
    }

    /// Looks for the cheapest path of a class up to `horizon`, and files what it learns.
    fn search(
        &mut self,
        class: Class<P>,
        horizon: P::Cost,
        monitor: &mut Monitor<P>,
    ) -> Result<(), Interrupt> {
        match self.cheapest_of(&class, horizon, monitor) {
            Ok(Some(path)) if self.bound.covers(path.solution.cost()) => {
                monitor.reserve(self.bytes_of(path.solution.states()))?;
                let (cost, model) = (path.solution.cost(), Some(Arc::new(path)));
                self.file(Class { model, is_solved: true, ..class }, cost, monitor)?;
            }
            Err(Interrupt::Stopped(Stop::Cost)) if horizon < self.bound.threshold => {
                self.file(
                    class,
                    self.beyond_horizon.greatest(horizon).least(self.bound.threshold),
                    monitor,
                )?;
            }
            Ok(_) | Err(Interrupt::Stopped(Stop::Cost)) => {}
            Err(Interrupt::Failed(Error::CostOverflow)) => self.bound.overflowed = true,
            Err(interrupt) => return Err(interrupt),
        }
        Ok(())
    }

    fn cheapest_of(
        &mut self,
        class: &Class<P>,
        horizon: P::Cost,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<Path<P>>, Interrupt> {
        let model = class.model.as_deref().filter(|_| class.shared > 0);
        let root_bytes = model.map_or(0, |it| self.bytes_of(&it.solution.states()[..class.shared]));
        // The root path holds its states twice, and the second time in a set.
        monitor.reserve(2 * root_bytes)?;
        let root = model.map(|model| self.beginning(&model.solution, class.shared)).transpose()?;
        let spent = root.as_ref().map_or(P::Cost::ZERO, |root| root.path.cost());
        let (problem, starts, barred) = (self.problem, &self.starts, &class.barred);
        let spur = SpurProblem { problem, starts, root: root.as_ref(), barred };
        let (plan, bound) = (Priority::F.into(), Bound::at(horizon).less(spent));
        monitor.release(self.workspace_bytes);
        let found = monitor.nested(|monitor| {
            let found = self.workspace.solve(&spur, plan, bound, Until::First, monitor);
            self.beyond_horizon =
                monitor.lower_bound().map_or(P::Cost::MAX, |rest| spent.plus(rest));
            self.workspace_bytes = monitor.budget.held();
            found
        });
        monitor.reserve(self.workspace_bytes)?;
        monitor.release(2 * root_bytes);
        let Some(found) = found? else { return Ok(None) };
        // The spur path stays while it is copied onto the root path, whose vectors may double.
        monitor.budget.afford(3 * (root_bytes + self.bytes_of(found.states())))?;

        let first = &found.states()[0];
        let mut path = if let Some((model, root)) = model.zip(root) {
            Path { solution: root.path, choices: model.choices[..class.shared].to_vec() }
        } else {
            let choices = starts.iter().position(|start| start == first).into_iter().collect();
            Path { solution: Solution::at(first.clone(), found.actions().len()), choices }
        };
        let (states, actions) = found.into_parts();
        for ((choice, action), state) in actions.into_iter().zip(states.into_iter().skip(1)) {
            path.choices.push(choice);
            path.solution.step(problem, action, state)?;
        }
        Ok(Some(path))
    }

    /// The memory of a path through `states`.
    fn bytes_of(&self, states: &[P::State]) -> usize {
        let inline = size_of::<(P::State, P::Action, usize)>();
        states.iter().map(|it| inline + Budget::allocated(self.problem.heap_bytes(it))).sum()
    }

    /// The first `states` states of `path`.
    fn beginning(&self, path: &SolutionOf<P>, states: usize) -> Result<RootPath<P>, Error> {
        let mut root = Solution::at(path.states()[0].clone(), states);
        for (action, state) in path.actions().iter().zip(&path.states()[1..states]) {
            root.step(self.problem, action.clone(), state.clone())?;
        }
        Ok(RootPath::new(root))
    }

    /// Splits what is left of a class, once its best path is listed, by where a path leaves it.
    fn split(&mut self, mut listed: Class<P>, monitor: &mut Monitor<P>) -> Result<(), Stop> {
        let Some(path) = listed.model else { return Ok(()) };
        for (shared, &choice) in path.choices.iter().enumerate().skip(listed.shared) {
            let mut barred = mem::take(&mut listed.barred);
            barred.push(choice);
            let class = Class { model: Some(Arc::clone(&path)), shared, barred, is_solved: false };
            self.file(class, path.solution.cost(), monitor)?;
        }
        Ok(())
    }

    fn latest(&self) -> &SolutionOf<P> {
        let path = self.latest.as_ref().and_then(|class| class.model.as_ref());
        &path.expect("a path is read only after `advance` has found one").solution
    }
}

impl<P: SearchProblem> Enumeration<P> for Yen<'_, P> {
    fn advance(&mut self, monitor: &mut Monitor<'_, P>) -> Result<bool, Interrupt> {
        if let Some(listed) = self.latest.take() {
            self.split(listed, monitor)?;
        } else {
            self.starts = distinct_starts(self.problem, &mut monitor.budget)?;
            let all = Class { model: None, shared: 0, barred: SmallVec::new(), is_solved: false };
            self.search(all, self.bound.threshold, monitor)?;
        }
        while let Some(((least, _), class)) = self.classes.peek().zip(self.classes.pop()) {
            if class.is_solved {
                self.latest = Some(class);
                return Ok(true);
            }
            let horizon = least.plus(least).least(self.bound.threshold);
            self.search(class, horizon, monitor)?;
        }
        if self.bound.hid_overflow() { Err(Error::CostOverflow.into()) } else { Ok(false) }
    }

    fn goal(&self) -> P::State {
        self.latest().goal().clone()
    }

    fn solution(&mut self) -> Result<SolutionOf<P>, Error> {
        Ok(self.latest().clone())
    }
}
