//! The verbs' work on one instance, with its problem's type erased.
//!
//! This file is compiled once for every problem type, so it only searches and writes states.
//! Deciding and printing belong to the verbs.

use super::Failure;
use super::instance::Body;
use super::request::{Ending, Exploration, Guest, Kept, Request, Wanted};
use crate::check::{Checker, Verdict};
use crate::compare::{Amount, Attempt, Entrant, Found, Preset, Replay, Status, essence};
use crate::{
    AnyEngine, Budget, Cost, EngineInfo, Layers, Limits, Outcome, SharedProblem, Solution,
    SolutionOf, Stats,
};

/// The bytes of a constraint model of some five hundred variables.
const SMALL_STATE: usize = 4096;

pub(super) trait Task {
    /// The proper name of the engine that `request` asks for.
    fn engine_name(&self, request: &Request) -> Result<String, Failure>;

    /// Hands each solution to `take` as it is found.
    fn solve(&self, request: &Request, kept: &mut Kept, take: Take) -> Result<Ending, Failure>;

    /// The count in decimal, unless the count was interrupted.
    fn count(
        &self,
        request: &Request,
        kept: &mut Kept,
    ) -> Result<(Ending, Option<String>), Failure>;

    /// The names of all engines that apply.
    fn engine_names(&self, guests: &[Guest]) -> Vec<String>;

    fn entrant(&self, request: &Request) -> Result<Entrant<'_>, Failure>;

    /// The page, and how each engine did.
    fn trace(
        &self,
        requests: &[Request],
        limits: &Limits,
        title: &str,
        steps: usize,
    ) -> Result<(String, Vec<(String, Attempt)>), Failure>;

    fn check(&self, checker: &Checker) -> Verdict;

    fn explore(&self, exploration: &Exploration) -> Layers<String>;
}

/// How a search ended, and its first solution.
type Searched<P> = (Ending, Option<SolutionOf<P>>);

/// Receives a solution and its drawing.
type Take<'t> = &'t mut dyn FnMut(Found, Option<String>) -> Result<(), Failure>;

impl<P: SharedProblem + 'static> Body<P> {
    /// The engines that are not built in.
    fn extras<'a>(&'a self, guests: &'a [Guest]) -> impl Iterator<Item = &'a AnyEngine<P>> {
        self.engines.iter().chain(guests.iter().filter_map(|guest| guest.engine.downcast_ref()))
    }

    fn added_names<'a>(&'a self, guests: &'a [Guest]) -> impl Iterator<Item = String> {
        let of_kind = self.kind.compared.iter().map(|&name| name.to_owned());
        of_kind.chain(self.extras(guests).map(EngineInfo::name))
    }

    fn extra<'a>(&'a self, request: &Request<'a>) -> Option<&'a AnyEngine<P>> {
        self.extras(request.guests).find(|it| essence(&it.name()) == essence(request.engine))
    }

    fn engine(&self, request: &Request) -> Result<AnyEngine<P>, Failure> {
        if let Some(engine) = self.extra(request) {
            return Ok(engine.clone());
        }
        if let Some(engine) = (self.kind.engine)(request) {
            return Ok(engine);
        }
        let preset = request.engine.parse::<Preset>().map_err(|error| {
            let added: Vec<_> = self.added_names(request.guests).collect();
            if added.is_empty() {
                return Failure::new(error);
            }
            Failure::new(format!("{error}; this puzzle also has {}", added.join(", ")))
        })?;
        Ok(preset.build(request.threads))
    }

    fn present(&self, solution: &SolutionOf<P>, wants_states: bool) -> Found {
        let (problem, mut found) = (&self.problem, Found::plain::<P>(solution));
        if let Some(true_cost) = &self.true_cost {
            found.cost = Amount::Real(true_cost(problem, solution));
        }
        let write = |state| (self.write)(problem, state);
        match &self.full_path {
            _ if self.kind.list.is_some() => found.states = vec![write(solution.goal())],
            Some(full_path) => found.states = full_path(problem, solution),
            None if wants_states => found.states = solution.states().iter().map(write).collect(),
            None => {}
        }
        found
    }

    /// How many units of the search's costs make one of the user's, if that is known.
    fn scale(&self) -> Option<f64> {
        self.cost_scale.or(self.true_cost.is_none().then_some(1.0))
    }

    fn hand_over(&self, solution: &SolutionOf<P>, json: bool, take: Take) -> Result<(), Failure> {
        let drawing =
            self.draw.as_ref().filter(|_| !json).map(|draw| draw(&self.problem, solution));
        let mut found = self.present(solution, drawing.is_none());
        if self.full_path.is_some() {
            found.steps = found.states.len().saturating_sub(1);
        }
        take(found, drawing)
    }

    /// Threads hand back a whole path, which takes memory quadratic in the size of a model.
    fn has_small_states(&self) -> bool {
        let start = self.problem.starts().into_iter().next();
        start.is_none_or(|start| self.problem.heap_bytes(&start) <= SMALL_STATE)
    }

    /// Finds goals without building their paths, if the request and the engine allow.
    fn list(
        &self,
        request: &Request,
        kept: &mut Kept,
        take: Take,
    ) -> Result<Option<Searched<P>>, Failure> {
        let is_single = request.wanted == Wanted::One;
        let is_shared = is_single
            && request.threads > 1
            && request.objective().is_none()
            && self.has_small_states();
        let Some(list) = self.kind.list.filter(|_| !is_shared && self.extra(request).is_none())
        else {
            return request.without_listing();
        };
        let (mut first, mut is_unique, mut handed) = (None, true, Ok(()));
        let ending = list(&self.problem, request, kept, &mut |goal| {
            is_unique = first.is_none();
            if !is_unique && request.wanted == Wanted::Unique {
                return false;
            }
            let solution = Solution::new(vec![goal], Vec::new(), P::Cost::ZERO);
            handed = self.hand_over(&solution, request.wants_json, take);
            first.get_or_insert(solution);
            handed.is_ok() && !is_single
        });
        handed?;
        let Some(mut ending) = ending else { return request.without_listing() };
        let is_known = !is_single
            && request.objective().is_none()
            && first.is_some()
            && (ending.interrupt.is_none() || !is_unique);
        ending.is_unique = is_known.then_some(is_unique);
        Ok(Some((ending, first)))
    }

    fn search(
        &self,
        request: &Request,
        kept: &mut Kept,
        take: Take,
    ) -> Result<Searched<P>, Failure> {
        let engine = self.engine(request)?;
        let name = engine.name();
        if !self.engines.is_empty() {
            // An instance's own engine may differ from the last one of its name.
            kept.clear();
        }
        let report = kept.solver(engine, request.limits).solve(&self.problem);
        let interrupt = match &report.outcome {
            Outcome::Solved(_) | Outcome::Unsolvable => None,
            Outcome::Stopped(stop) => Some((*stop).into()),
            Outcome::Failed(error) => Some(error.clone().into()),
        };
        let bound = report.lower_bound.filter(|_| self.kind.list.is_none());
        let lower_bound = bound.and_then(|bound| Amount::of(bound).unscaled(self.scale()));
        let ending = Ending { lower_bound, ..Ending::new(name, interrupt, report.stats) };
        let solution = report.into_solution();
        if let Some(solution) = &solution {
            self.hand_over(solution, request.wants_json, take)?;
        }
        Ok((ending, solution))
    }
}

impl<P: SharedProblem + 'static> Task for Body<P> {
    fn engine_name(&self, request: &Request) -> Result<String, Failure> {
        Ok(self.engine(request)?.name())
    }

    fn solve(&self, request: &Request, kept: &mut Kept, take: Take) -> Result<Ending, Failure> {
        let (mut ending, first) = match self.list(request, kept, take)? {
            Some(listed) => listed,
            None => self.search(request, kept, take)?,
        };
        if let Some(add) = &self.details {
            ending.details_failure = add(&self.problem, first.as_ref(), &mut ending.details).err();
        }
        if let Some(explain) =
            self.clash.as_ref().filter(|_| first.is_none() && ending.interrupt.is_none())
            && let Err(why) = explain(request.limits, &mut ending.details)
        {
            ending.details.text(format_args!("the cause was not found: {why}"));
        }
        Ok(ending)
    }

    fn count(
        &self,
        request: &Request,
        kept: &mut Kept,
    ) -> Result<(Ending, Option<String>), Failure> {
        match &self.counter {
            Some((name, count)) if !request.is_chosen || request.engine == *name => {
                let (budget, mut stats) = (Budget::new(request.limits), Stats::default());
                let count = count(&self.problem, request.limits, &mut stats);
                stats.elapsed = budget.stats().elapsed;
                Ok((Ending::new((*name).into(), count.as_ref().err().cloned(), stats), count.ok()))
            }
            _ => (self.kind.count)(&self.problem, request, kept),
        }
    }

    fn engine_names(&self, guests: &[Guest]) -> Vec<String> {
        let built_in = Preset::names(self.problem.reversed().is_some()).map(str::to_owned);
        built_in.chain(self.added_names(guests)).collect()
    }

    fn entrant(&self, request: &Request) -> Result<Entrant<'_>, Failure> {
        let wants_states = request.wants_json;
        let present = move |solution: &_| self.present(solution, wants_states);
        Ok(Entrant::new(&self.problem, self.engine(request)?, present, self.scale()))
    }

    fn trace(
        &self,
        requests: &[Request],
        limits: &Limits,
        title: &str,
        steps: usize,
    ) -> Result<(String, Vec<(String, Attempt)>), Failure> {
        let problem = &self.problem;
        let engines: Result<Vec<_>, _> = requests.iter().map(|it| self.engine(it)).collect();
        let mut replay = Replay::new(problem, |state| (self.write)(problem, state))
            .picture(self.picture.as_ref().map(|paint| paint(problem)).unwrap_or_default())
            .costs(|found| {
                self.kind.list.is_none().then(|| self.present(found, false).cost.to_f64())
            })
            .title(title)
            .limits(limits.clone())
            .steps(steps);
        let (engines, mut attempts) = (engines?, Vec::new());
        replay.record_deductions();
        for engine in engines {
            let report = replay.record(&engine);
            let (status, reason) = Status::of(&report.outcome);
            let found = report.solution().map(|solution| self.present(solution, false));
            attempts.push((engine.name(), Attempt { status, reason, stats: report.stats, found }));
        }
        Ok((replay.to_html(), attempts))
    }

    fn check(&self, checker: &Checker) -> Verdict {
        checker.run_labelled(&self.problem, |state| (self.write)(&self.problem, state))
    }

    fn explore(&self, exploration: &Exploration) -> Layers<String> {
        let problem = &self.problem;
        let Layers { counts, farthest, interrupt, stats } = match (exploration.folder, &self.keyed)
        {
            (Some(folder), Some(keyed)) => keyed(problem, exploration, folder),
            (Some(folder), None) => exploration.sweep(problem).layers_on_disk(folder),
            (None, _) => exploration.sweep(problem).layers(),
        };
        let farthest = farthest.iter().map(|state| (self.write)(problem, state)).collect();
        Layers { counts, farthest, interrupt, stats }
    }
}
