//! Backtracking that can pause, restart, and take a tighter bound as it goes.

use super::branching::Strategy;
use super::model::Model;
use super::propagation::Listener;
use super::searcher::{Incumbent, Luby, Progress, Searcher};
use super::state::{Domains, Literal, Var};
use super::walker::Walker;
use crate::search::{Monitor, Stop, Visit};

/// The work that a step counts as, besides its propagation.
const WORK_PER_STEP: u64 = 16;

/// A depth-first search of a model's tree, in the order of the `Backtracking` engine.
pub(super) struct Descent<'m, L = ()> {
    model: &'m Model,
    /// `None` if the root fails.
    pub(super) walker: Option<Walker<'m, L>>,
    /// Each guess in force, and whether its opposite has been tried.
    path: Vec<(Literal, bool)>,
    /// Whether the position is still to be explored, and whether it is a reported solution.
    is_alive: bool,
    is_at_solution: bool,
    bound: Option<Literal>,
    pub(super) restarts: Option<Luby>,
    /// Solutions that agree on these, which are sorted and branched on first, count as one.
    pub(super) distinct: Option<&'m [Var]>,
    /// The solution of the latest probe.
    probed: Option<Domains>,
    steps: u64,
    /// The runs of propagators that are in the statistics already.
    counted: u64,
}

impl<'m> Descent<'m> {
    #[inline]
    pub(super) fn new(model: &'m Model, strategy: &'m Strategy) -> Self {
        Self::from(model, model.root(strategy).map(|walker| walker.compacted(&model.rules)))
    }
}

impl<'m, L: Listener> Descent<'m, L> {
    pub(super) fn from(model: &'m Model, walker: Option<Walker<'m, L>>) -> Self {
        let (path, bound, restarts, distinct, probed) = Default::default();
        Self {
            model,
            walker,
            path,
            is_alive: true,
            is_at_solution: false,
            bound,
            restarts,
            distinct,
            probed,
            steps: 0,
            counted: 0,
        }
    }

    /// Goes on to the next solution that meets `bound`, for at most `work`.
    pub(super) fn run(
        &mut self,
        work: u64,
        bound: Option<Literal>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        let Some(walker) = &mut self.walker else { return Ok(Progress::Exhausted) };
        if std::mem::take(&mut self.is_at_solution) {
            self.is_alive = false;
            if bound.is_none() {
                // A restart would meet that solution again.
                self.restarts = None;
                let is_free = |it: &mut (Literal, _)| {
                    self.distinct.is_some_and(|vars| vars.binary_search(&it.0.var()).is_err())
                };
                while self.path.pop_if(is_free).is_some() {
                    walker.leave();
                }
            }
        }
        if std::mem::replace(&mut self.bound, bound) != bound && self.is_alive {
            self.is_alive = walker.impose(bound);
        }
        let progress = self.explore(work, monitor);
        let runs = self.walker.as_ref().map_or(0, |walker| walker.effort().0);
        monitor.budget.counts.propagations += runs - std::mem::replace(&mut self.counted, runs);
        progress
    }

    fn explore(&mut self, work: u64, monitor: &mut Monitor<'_, Model>) -> Result<Progress, Stop> {
        let Self { walker: Some(walker), path, is_alive, restarts, bound, steps, .. } = self else {
            return Ok(Progress::Exhausted);
        };
        let end = work.saturating_add(walker.effort().1 + WORK_PER_STEP * *steps);
        loop {
            if !*is_alive {
                // Take back each guess whose opposite has been tried, and then try the next opposite.
                let Some((guess, is_second)) = path.pop() else { return Ok(Progress::Exhausted) };
                walker.leave();
                if is_second {
                    continue;
                }
                path.push((!guess, true));
                *is_alive =
                    walker.enter(Some(!guess)) && (bound.is_none() || walker.impose(*bound));
            } else if walker.is_solution() {
                self.is_at_solution = true;
                return Ok(Progress::Solution);
            } else if walker.effort().1 + WORK_PER_STEP * *steps >= end {
                return Ok(Progress::Paused);
            } else if let Some(restarts) = restarts.as_mut().filter(|it| it.is_due()) {
                restarts.restart();
                restart(walker, path, monitor);
                *is_alive = walker.impose(*bound);
            } else {
                monitor.expand_with(Visit::Depth(path.len()), || walker.domains())?;
                *is_alive = match walker.decide() {
                    Some(guess) => {
                        monitor.generated(2);
                        path.push((guess, false));
                        walker.enter(Some(guess))
                    }
                    None => walker.impose(None),
                };
            }
            *steps += 1;
            if !*is_alive {
                monitor.budget.counts.failures += 1;
                restarts.iter_mut().for_each(Luby::count_failure);
            }
        }
    }
}

/// Goes back to the root, and keeps the weights and the values.
#[cold]
fn restart<L: Listener>(
    walker: &mut Walker<'_, L>,
    path: &mut Vec<(Literal, bool)>,
    monitor: &mut Monitor<'_, Model>,
) {
    let here = walker.domains().into_owned();
    walker.brancher().save_values(&here);
    path.drain(..).for_each(|_| walker.leave());
    monitor.budget.counts.restarts += 1;
    monitor.restart();
}

impl Searcher for Descent<'_> {
    #[inline]
    fn name(&self) -> &'static str {
        "backtracking"
    }

    #[inline]
    fn advance(
        &mut self,
        work: u64,
        incumbent: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        self.probed = None;
        self.run(work, incumbent.map(|it| it.bound), monitor)
    }

    #[inline]
    fn probe(
        &mut self,
        work: u64,
        target: Incumbent<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        let Some(walker) = &mut self.walker else { return Ok(Progress::Exhausted) };
        let mut apart = Descent::new(self.model, walker.brancher().strategy);
        let progress = apart.run(work, Some(target.bound), monitor)?;
        self.probed = (progress == Progress::Solution).then(|| apart.solution());
        Ok(progress)
    }

    #[inline]
    fn solution(&self) -> Domains {
        let here = || Some(self.walker.as_ref()?.domains().into_owned());
        self.probed.clone().or_else(here).expect("it has just found a solution")
    }

    #[inline]
    fn root(&self) -> Option<&Domains> {
        None
    }
}
