//! Several searchers on one model, taking turns.

use crate::csp::descent::Descent;
use crate::csp::learning::{Learner, Settings};
use crate::csp::model::Model;
use crate::csp::searcher::{Incumbent, Luby, Progress, Searcher};
use crate::csp::state::{Domains, Var};
use crate::search::{Monitor, Stop};

/// The work of a turn: a few milliseconds, and in a large model a few passes over the constraints.
const LEAST_TURN: u64 = 100_000;
const PASSES_PER_TURN: u64 = 10;
/// Backtracking stays alone until it has failed this often and used up a turn. Most small puzzles
/// end before that, and never pay for setting up the rest.
const THRASHING: u64 = 100;
/// On one thread: backtracking, learning, and backtracking that restarts.
const MEMBERS: usize = 3;
/// Learning answers most hard puzzles, so its turns are this many times as long.
const LEARNING_SHARE: u64 = 4;
/// The Luby unit of the backtracking that a portfolio restarts.
const RESTART_UNIT: u64 = 100;

/// How a [`Search`](crate::csp::Search) looks for solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Backtracking at first. If that thrashes, learning takes turns with it.
    #[default]
    Automatic,
    /// Backtracking alone, in the order of the model's branching.
    Backtracking,
    /// Clause learning alone.
    Learning,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    pub(super) method: Method,
    pub(super) learning: Settings,
    /// Zero counts as one.
    pub(super) threads: usize,
    /// The Luby unit of backtracking, if it restarts.
    pub(super) restarts: Option<u64>,
}

impl Options {
    #[inline]
    pub(super) fn thread_count(&self) -> usize {
        if cfg!(feature = "parallel") { self.threads.max(1) } else { 1 }
    }
}

pub(super) struct Member<'m> {
    pub(super) searcher: Box<dyn Searcher + Send + 'm>,
    /// How long its turns are.
    share: u64,
}

pub(super) struct Portfolio<'m> {
    model: &'m Model,
    options: Options,
    distinct: Option<&'m [Var]>,
    /// The first finds every solution in the end, whatever the others do.
    members: Vec<Member<'m>>,
    is_recruiting: bool,
    /// The member that ran last.
    turn: usize,
    /// What members on threads have reported, that is still to be read.
    news: Vec<(usize, Result<Progress, Stop>)>,
    /// The first two solutions, which several members may find.
    seen: Vec<Domains>,
}

impl<'m> Portfolio<'m> {
    /// Solutions that agree on the `distinct` variables, which are sorted, count as one.
    #[inline]
    pub(super) fn new(model: &'m Model, options: Options, distinct: Option<&'m [Var]>) -> Self {
        let (members, news, seen) = Default::default();
        let is_recruiting = options.method == Method::Automatic || options.thread_count() > 1;
        Self { model, options, distinct, members, is_recruiting, turn: 0, news, seen }
    }

    /// The next solution, or with an `incumbent` the next better one.
    #[inline]
    pub(super) fn next(
        &mut self,
        incumbent: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Option<Domains>, Stop> {
        if self.members.is_empty() && !self.begin(monitor)? {
            return Ok(None);
        }
        if self.seen.len() == 2 && incumbent.is_none() {
            // A longer list is left to one member, so that no solution comes twice.
            self.members.truncate(1);
            self.news.retain(|news| news.0 == 0);
            (self.is_recruiting, self.turn) = (false, 0);
        }
        loop {
            let progress = self.advance(incumbent, monitor);
            let searcher = &self.members[self.turn].searcher;
            monitor.budget.counts.answered_by = Some(searcher.name());
            match progress {
                Ok(Progress::Solution) => {
                    let solution = searcher.solution();
                    if incumbent
                        .map_or_else(|| self.is_new(&solution), |it| solution.holds(it.bound))
                    {
                        return Ok(Some(solution));
                    }
                }
                Ok(Progress::Exhausted) => return Ok(None),
                Ok(Progress::Paused) => {
                    if self.is_recruiting && monitor.budget.counts.failures >= THRASHING {
                        self.recruit(monitor)?;
                    }
                    self.turn = (self.turn + 1) % self.members.len();
                }
                // The others may need less.
                Err(Stop::Memory) if self.turn > 0 => {
                    self.members.remove(self.turn);
                    self.turn = 0;
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Lets the member that ran last try a bound that may be too tight, for one turn.
    #[inline]
    pub(super) fn probe(
        &mut self,
        target: Incumbent<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<(Progress, Option<Domains>), Stop> {
        let work = self.turn_length();
        let searcher = &mut self.members[self.turn].searcher;
        let progress = match searcher.probe(work, target, monitor) {
            // It drops out at its next turn, if it still lacks room.
            Err(Stop::Memory) if self.turn > 0 => Progress::Paused,
            progress => progress?,
        };
        Ok((progress, (progress == Progress::Solution).then(|| searcher.solution())))
    }

    /// What members have proved of every solution that is better than the incumbent.
    #[inline]
    pub(super) fn roots(&self) -> impl Iterator<Item = &Domains> {
        self.members.iter().filter_map(|member| member.searcher.root())
    }

    /// Whether the user may rely on the order of the solutions.
    #[inline]
    pub(super) fn keeps_order(&self) -> bool {
        self.model.strategy.is_chosen && self.options.method == Method::Backtracking
    }

    #[inline]
    fn turn_length(&self) -> u64 {
        LEAST_TURN + PASSES_PER_TURN * self.model.rules.network.scopes.len() as u64
    }

    #[inline]
    fn advance(
        &mut self,
        incumbent: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        #[cfg(feature = "parallel")]
        if self.options.threads > 1
            && self.members.len() > 1
            && self.news.is_empty()
            && !monitor.reports_expansions()
        {
            let searchers = self.members.iter_mut().map(|member| &mut *member.searcher);
            self.news = super::threads::race(searchers.collect(), incumbent, monitor.budget());
        }
        if let Some((member, progress)) = self.news.pop() {
            self.turn = member;
            return progress;
        }
        let work = self.turn_length() * self.members[self.turn].share;
        self.members[self.turn].searcher.advance(work, incumbent, monitor)
    }

    #[inline]
    fn is_new(&mut self, solution: &Domains) -> bool {
        let is_same = |other: &Domains| match self.distinct {
            Some(vars) => vars.iter().all(|&var| other.min(var) == solution.min(var)),
            None => other == solution,
        };
        let is_new = !self.seen.iter().any(is_same);
        if is_new && self.seen.len() < 2 {
            self.seen.push(solution.clone());
        }
        is_new
    }

    /// Starts the first member. Returns `false` if propagation alone refutes the model.
    #[inline]
    fn begin(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<bool, Stop> {
        if self.options.method == Method::Learning {
            monitor.budget.counts.answered_by = Some("learning");
            self.add_learning(0, monitor)?;
        } else {
            let is_free = self.options.restarts.is_some() && !self.model.strategy.is_chosen;
            self.add_backtracking(is_free, self.options.restarts, 0);
        }
        Ok(!self.members.is_empty())
    }

    /// Adds the other members: one for each further thread, and at least those of the method.
    #[inline]
    fn recruit(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<(), Stop> {
        self.is_recruiting = false;
        let (method, threads) = (self.options.method, self.options.thread_count());
        let members = if threads > 1 { threads } else { MEMBERS };
        for place in 1..members as u64 {
            monitor.budget.poll()?;
            match (method, place) {
                (Method::Learning, 1) => self.add_backtracking(false, None, 0),
                (Method::Backtracking, _) | (_, 2) => {
                    self.add_backtracking(true, Some(RESTART_UNIT), place);
                }
                _ => self.add_learning(place - 1, monitor)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn add_backtracking(&mut self, is_weighted: bool, restarts: Option<u64>, variant: u64) {
        let strategy = &self.model.strategy;
        let mut descent =
            Descent::new(self.model, if is_weighted { strategy.weighted() } else { strategy });
        (descent.restarts, descent.distinct) = (restarts.map(Luby::new), self.distinct);
        if let (Some(walker), seed @ 1..) =
            (&mut descent.walker, self.options.learning.seed.wrapping_add(variant))
        {
            walker.brancher().shake(seed);
        }
        self.members.push(Member { searcher: Box::new(descent), share: 1 });
    }

    #[inline]
    fn add_learning(&mut self, variant: u64, monitor: &mut Monitor<'_, Model>) -> Result<(), Stop> {
        let settings = Settings {
            seed: self.options.learning.seed.wrapping_add(variant),
            ..self.options.learning
        };
        if let Some(learner) = Learner::new(self.model, settings, self.distinct, monitor.budget())?
        {
            self.members.push(Member { searcher: Box::new(learner), share: LEARNING_SHARE });
        }
        Ok(())
    }
}
