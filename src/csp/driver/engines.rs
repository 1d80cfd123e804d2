//! Learning and the automatic choice as engines, for solvers, comparisons and the command line.

use super::portfolio::{Method, Options, Portfolio};
use crate::csp::branching::Decision;
use crate::csp::model::Model;
use crate::csp::state::Domains;
use crate::engines::Backtracking;
use crate::problem::{Error, Solution, SolutionOf};
use crate::search::{
    Budget, Engine, EngineInfo, Enumerate, Enumeration, Guarantee, Interrupt, Limits, Monitor,
    SearchResult,
};

/// Lazy clause generation: any solution of a [`Model`], or a proof that there is none.
///
/// Each failure is traced back to the few guesses that caused it, which a learnt clause then forbids.
/// It branches on what recent failures involved, and restarts often. A step costs several times that
/// of [`Backtracking`], and hard puzzles need far fewer. It can list solutions, but more slowly.
///
/// The path of a solution is the one that the model's own branching takes to it.
///
/// ```
/// use statewalk::csp::{Learning, Model};
/// use statewalk::prelude::*;
///
/// // Six pigeons do not fit into five holes.
/// let mut builder = Model::builder();
/// let holes = builder.ints(6, 1..=5);
/// builder.all_different(&holes, Default::default());
/// let report = Learning::default().solve(&builder.build()?);
/// assert!(report.outcome == Outcome::Unsolvable && report.stats.learnt_clauses > 0);
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[doc(alias = "LCG", alias = "CDCL", alias = "nogood learning")]
pub struct Learning(Options);

impl Learning {
    /// Varies the first guesses. The same seed gives the same search; the default is zero.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.learning.seed = seed;
        self
    }

    /// Runs backtracking beside it on a second thread, and variants of both on any more. See
    /// [`Search::threads`](crate::csp::Search::threads).
    #[inline]
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.threads = threads;
        self
    }

    /// Restarts after `conflicts` times 1, 1, 2, 1, 1, 2, 4 and so on (the Luby sequence). The default
    /// is 100.
    #[inline]
    pub fn restarts(mut self, conflicts: u64) -> Self {
        self.0.learning.restart_unit = conflicts;
        self
    }

    /// Deletes the less useful half of the learnt clauses at each restart that finds more than this, if
    /// not sooner. The default is 100,000.
    #[inline]
    pub fn max_clauses(mut self, clauses: usize) -> Self {
        self.0.learning.max_clauses = clauses;
        self
    }

    #[inline]
    fn options(&self) -> Options {
        Options { method: Method::Learning, ..self.0 }
    }
}

/// Backtracking, joined by [`Learning`] if it thrashes: any solution of a [`Model`].
///
/// [`Stats::answered_by`](crate::Stats::answered_by) names the one that answered. Solutions after the
/// second, and counts, come from backtracking alone.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Automatic(Options);

impl Automatic {
    /// See [`Search::seed`](crate::csp::Search::seed).
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.learning.seed = seed;
        self
    }

    /// See [`Search::threads`](crate::csp::Search::threads).
    #[inline]
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.threads = threads;
        self
    }
}

impl EngineInfo for Learning {
    #[inline]
    fn name(&self) -> String {
        "learning".into()
    }

    #[inline]
    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }

    fn thread_count(&self) -> usize {
        self.0.thread_count()
    }
}

impl EngineInfo for Automatic {
    #[inline]
    fn name(&self) -> String {
        "auto".into()
    }

    #[inline]
    fn guarantee(&self) -> Guarantee {
        Guarantee::AnySolution
    }

    fn thread_count(&self) -> usize {
        self.0.thread_count()
    }
}

impl Engine<Model> for Learning {
    type Workspace = ();

    #[inline]
    fn search(
        &self,
        model: &Model,
        (): &mut (),
        monitor: &mut Monitor<'_, Model>,
    ) -> SearchResult<Model> {
        first_path(model, self.options(), monitor)
    }
}

impl Engine<Model> for Automatic {
    type Workspace = ();

    #[inline]
    fn search(
        &self,
        model: &Model,
        (): &mut (),
        monitor: &mut Monitor<'_, Model>,
    ) -> SearchResult<Model> {
        first_path(model, self.0, monitor)
    }
}

impl Enumerate<Model> for Learning {
    #[inline]
    fn enumerate<'a>(&'a self, model: &'a Model, (): &'a mut ()) -> impl Enumeration<Model> + 'a {
        Goals { model, portfolio: Portfolio::new(model, self.options(), None), goal: None }
    }
}

impl Enumerate<Model> for Automatic {
    #[inline]
    fn enumerate<'a>(&'a self, model: &'a Model, (): &'a mut ()) -> impl Enumeration<Model> + 'a {
        Goals { model, portfolio: Portfolio::new(model, self.0, None), goal: None }
    }

    #[inline]
    fn count_goals(
        &self,
        model: &Model,
        (): &mut (),
        monitor: &mut Monitor<'_, Model>,
        count: &mut u64,
    ) -> Result<(), Interrupt> {
        monitor.budget.counts.answered_by = Some("backtracking");
        Backtracking.count_goals(model, &mut <_>::default(), monitor, count)
    }
}

struct Goals<'m> {
    model: &'m Model,
    portfolio: Portfolio<'m>,
    goal: Option<Domains>,
}

impl Enumeration<Model> for Goals<'_> {
    #[inline]
    fn advance(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<bool, Interrupt> {
        self.goal = self.portfolio.next(None, monitor)?;
        Ok(self.goal.is_some())
    }

    #[inline]
    fn goal(&self) -> Domains {
        self.goal.clone().expect("a goal has just been reached")
    }

    #[inline]
    fn solution(&mut self) -> Result<SolutionOf<Model>, Error> {
        let path = path_to(self.model, &self.goal(), &mut Budget::new(&Limits::default()));
        path.map_err(|why| Error::Invalid(why.to_string()))
    }
}

#[inline]
fn first_path(
    model: &Model,
    options: Options,
    monitor: &mut Monitor<'_, Model>,
) -> SearchResult<Model> {
    let goal = Portfolio::new(model, options, None).next(None, monitor)?;
    goal.map(|goal| path_to(model, &goal, monitor.budget())).transpose()
}

/// Follows the model's branching, on the side of each decision that `goal` is on.
#[inline]
fn path_to(
    model: &Model,
    goal: &Domains,
    budget: &mut Budget,
) -> Result<SolutionOf<Model>, Interrupt> {
    let lost = || Error::Invalid("a propagator refuses a solution that it had accepted".into());
    let mut walker = model.root(&model.strategy).ok_or_else(lost)?;
    let (mut states, mut actions) = (vec![walker.domains().into_owned()], Vec::new());
    let bytes = size_of::<(Domains, Decision)>() + goal.heap_bytes();
    while !walker.is_solution() {
        budget.reserve(bytes)?;
        budget.tick(bytes)?;
        let guess = walker.decide().map(|guess| if goal.holds(guess) { guess } else { !guess });
        walker.enter(guess).then_some(()).ok_or_else(lost)?;
        actions.push(guess.map_or(Decision::Resume(goal.var(0)), Decision::from));
        states.push(walker.domains().into_owned());
    }
    budget.release(bytes * actions.len());
    let cost = actions.len() as u32;
    Ok(Solution::new(states, actions, cost))
}
