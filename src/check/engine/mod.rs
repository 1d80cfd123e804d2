//! Comparing an engine with brute force.
//!
//! Each [`Sample`] is searched with a new workspace, then under a tight node limit, and then with
//! a workspace that all of those stopped searches have used. Samples grow, so the first
//! counterexample is a small one.

mod sample;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use sample::Runaway;
pub use sample::Sample;

use super::{Fault, Verdict};
use crate::problem::{Error, SolutionOf};
use crate::search::{
    CancelToken, Engine, Guarantee, Limits, Monitor, Outcome, ReportOf, SearchResult, Stop,
};

const LARGEST_SAMPLE: u32 = 10;
/// Of each size there are this many plain samples, and this many with a key or dominance.
const PLAIN_SAMPLES: u64 = 100;
const REDUCIBLE_SAMPLES: u64 = 50;
/// Far more than an engine that ends needs on any sample.
const AMPLE_NODES: u64 = 200_000;
const CHAIN_LENGTH: u32 = 400;

/// Checks `engine` on 1,500 seeded graphs of up to ten states.
///
/// Its paths must be valid and as good as it guarantees, it must call only unsolvable problems
/// unsolvable, claim only true lower bounds, obey each of the [`Limits`], and not be misled by a
/// used workspace. It may give up, ask for a capability that a sample lacks, and ignore any.
///
/// ```
/// use statewalk::{AStar, check};
///
/// check::engine(&AStar::default()).assert_ok();
/// ```
pub fn engine<E: Engine<Sample>>(engine: &E) -> Verdict {
    let mut kept = E::Workspace::default();
    let search = &mut |sample: &Sample, workspace, monitor: &mut Monitor<Sample>| match workspace {
        Workspace::New => engine.search(sample, &mut E::Workspace::default(), monitor),
        Workspace::Used => engine.search(sample, &mut kept, monitor),
    };
    EngineCheck {
        search,
        guarantee: engine.guarantee(),
        verdict: Verdict::default(),
        solved: 0,
        has_lower_bounds: false,
    }
    .run()
}

#[derive(Clone, Copy)]
enum Workspace {
    New,
    Used,
}

/// A fault, what to say of it, and the path that shows it.
struct Violation(Fault, String, Vec<u32>);

type Search<'e> = dyn FnMut(&Sample, Workspace, &mut Monitor<Sample>) -> SearchResult<Sample> + 'e;

struct EngineCheck<'e> {
    search: &'e mut Search<'e>,
    guarantee: Guarantee,
    verdict: Verdict,
    solved: u64,
    has_lower_bounds: bool,
}

/// Each sample with its seed, the smallest first.
#[inline]
fn samples() -> impl Iterator<Item = (u64, Sample)> {
    (1..=LARGEST_SAMPLE).flat_map(|size| {
        let seeds = |count| count * u64::from(size - 1)..count * u64::from(size);
        let plain = seeds(PLAIN_SAMPLES).map(move |seed| (seed, Sample::random(size, seed)));
        plain.chain(seeds(REDUCIBLE_SAMPLES).map(move |seed| (seed, Sample::reducible(size, seed))))
    })
}

impl EngineCheck<'_> {
    #[inline]
    fn run(mut self) -> Verdict {
        for (seed, sample) in samples() {
            self.verdict.coverage.states += sample.state_count() as u64;
            self.verdict.coverage.steps += sample.edges().count() as u64;
            self.verdict.coverage.goals += sample.goal_count() as u64;
            if let Err(Violation(fault, message, path)) = self.try_on(&sample, seed % 5) {
                let path = path.iter().map(u32::to_string).collect();
                self.verdict.note(fault, || (format!("{message}\n  on: {sample}"), path));
                // Each further panic would print, and each further runaway would take its time.
                if fault == Fault::NoAnswer {
                    return self.verdict;
                }
            }
        }
        if self.solved == 0 && self.verdict.is_ok() {
            self.verdict.note(Fault::NoAnswer, || ("the engine solved no sample".into(), vec![]));
        }
        self.try_limits();
        self.verdict.coverage.checked =
            vec!["paths", "the guarantee", "claims of no solution", "limits", "workspace reuse"];
        self.verdict.list_if(self.has_lower_bounds, "lower bounds");
        self.verdict
    }

    #[inline]
    fn try_on(&mut self, sample: &Sample, few_nodes: u64) -> Result<(), Violation> {
        let ample = Limits::default().nodes(AMPLE_NODES);
        let tight = Limits::default().nodes(few_nodes);
        for limits in [&ample, &tight] {
            self.try_once(sample, Workspace::New, limits)?;
        }
        for limits in [&tight, &ample] {
            self.try_once(sample, Workspace::Used, limits).map_err(
                |Violation(_, what, path)| {
                    Violation(Fault::StaleWorkspace, format!("with a used workspace, {what}"), path)
                },
            )?;
        }
        Ok(())
    }

    #[inline]
    fn try_once(
        &mut self,
        sample: &Sample,
        workspace: Workspace,
        limits: &Limits,
    ) -> Result<(), Violation> {
        let report = self.search(sample, workspace, limits)?;
        let violation = |fault, message| Err(Violation(fault, message, Vec::new()));
        if let Some(solution) = report.solution() {
            solution.verify(sample).map_err(|error| {
                Violation(Fault::InvalidPath, error.to_string(), solution.states().to_vec())
            })?;
        }
        self.has_lower_bounds |= report.lower_bound.is_some();
        if let Some(bound) = report.lower_bound
            && let Some(least) = sample.least(|cost| cost).filter(|&least| least < bound)
        {
            let message =
                format!("it claims the lower bound {bound}, but a solution costs {least}");
            return violation(Fault::FalseLowerBound, message);
        }
        let nodes = limits.max_nodes().unwrap_or(AMPLE_NODES);
        match report.outcome {
            Outcome::Solved(solution) => {
                self.solved += 1;
                self.check_guarantee(sample, &solution)
            }
            Outcome::Unsolvable if sample.least(|cost| cost).is_some() => {
                let when = if nodes < AMPLE_NODES {
                    format!("limited to {nodes} nodes, ")
                } else {
                    String::new()
                };
                violation(
                    Fault::FalseUnsolvable,
                    format!("{when}it calls a solvable problem unsolvable"),
                )
            }
            Outcome::Stopped(Stop::Nodes) if nodes == AMPLE_NODES => {
                violation(Fault::NoAnswer, format!("it has not ended after {nodes} expansions"))
            }
            Outcome::Failed(error) if !matches!(error, Error::MissingCapability(_)) => {
                violation(Fault::NoAnswer, format!("it fails: {error}"))
            }
            _ => Ok(()),
        }
    }

    fn check_guarantee(
        &self,
        sample: &Sample,
        solution: &SolutionOf<Sample>,
    ) -> Result<(), Violation> {
        let by_cost = |factor| (solution.cost(), sample.least(|cost| cost), factor);
        let (found, least, factor) = match self.guarantee {
            Guarantee::LeastCost => by_cost(1.0),
            Guarantee::WithinFactor(factor) => by_cost(factor),
            Guarantee::FewestSteps => (solution.actions().len() as u32, sample.least(|_| 1), 1.0),
            Guarantee::AnySolution => return Ok(()),
        };
        let least = least.unwrap_or(0);
        if f64::from(found) > f64::from(least) * factor + 1e-9 {
            let message =
                format!("it promises {}, but finds {found} where {least} will do", self.guarantee);
            return Err(Violation(Fault::BrokenGuarantee, message, solution.states().to_vec()));
        }
        Ok(())
    }

    #[inline]
    fn try_limits(&mut self) {
        let (chain, token) = (Sample::chain(CHAIN_LENGTH), CancelToken::default());
        token.cancel();
        let ample = Limits::default().nodes(AMPLE_NODES);
        for (limit, call, limits) in [
            ("a limit of 10 nodes", "expand", Limits::default().nodes(10)),
            ("a time limit of zero", "expand", ample.clone().time(Duration::ZERO)),
            ("a cancelled token", "expand", ample.clone().cancel_on(&token)),
            ("a limit of 64 bytes", "reserve", ample.memory(64)),
        ] {
            let report = self.search(&chain, Workspace::New, &limits);
            let (fault, what) = match report.map(|report| report.outcome) {
                Ok(Outcome::Stopped(_) | Outcome::Failed(Error::MissingCapability(_))) => continue,
                Ok(Outcome::Unsolvable) => (Fault::FalseUnsolvable, "it finds no solution".into()),
                Ok(_) => (Fault::IgnoredLimit, "it does not stop".into()),
                Err(Violation(fault, what, _)) => (fault, what),
            };
            let message = format!(
                "under {limit}, {what} on a chain of {CHAIN_LENGTH} steps; \
                 call `Monitor::{call}` and pass its error up"
            );
            self.verdict.note(fault, || (message, Vec::new()));
        }
    }

    #[inline]
    fn search(
        &mut self,
        sample: &Sample,
        workspace: Workspace,
        limits: &Limits,
    ) -> Result<ReportOf<Sample>, Violation> {
        sample.reset_calls();
        let mut monitor = Monitor::new(limits);
        let search = AssertUnwindSafe(|| (self.search)(sample, workspace, &mut monitor));
        let result = panic::catch_unwind(search).map_err(|cause| {
            let what = if cause.is::<Runaway>() { "no limit ends its search" } else { "it panics" };
            Violation(Fault::NoAnswer, what.into(), Vec::new())
        })?;
        // A report keeps the bound only of a stopped search, but an observer hears every one.
        let mut report = monitor.report(sample, |_| result);
        report.lower_bound = monitor.lower_bound();
        Ok(report)
    }
}
