//! What one engine did on one instance.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use super::fingerprint::Fingerprint;
use super::statistics::Measurement;
use super::{Amount, Milestone, Origin};
use crate::{Guarantee, Interrupt, Outcome, Stats};

/// One row of a comparison: an engine's result on an instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The instance's name, unique within its suite.
    pub instance: String,
    /// The engine's name, with its settings.
    pub engine: String,
    /// The most threads that it searched on.
    pub threads: usize,
    /// Which form of the problem it ran on, such as a heuristic's name.
    pub variant: Option<String>,
    /// What its costs measure, if the case [said so](super::Case::objective).
    pub objective: Option<String>,
    /// The case's [parameters](super::Case::parameter), by name.
    pub parameters: BTreeMap<String, String>,
    /// What the engine promises.
    pub guarantee: Guarantee,
    /// How the search ended.
    pub status: Status,
    /// Why it stopped or failed.
    pub reason: Option<String>,
    /// The cost of the solution, or of the best one in hand when the search stopped.
    pub cost: Option<Amount>,
    /// The number of steps in that solution.
    pub steps: Option<usize>,
    /// What a search that was stopped had proved that any solution costs at least.
    pub lower_bound: Option<Amount>,
    /// How an anytime engine's cost and bound moved in its first run. Empty for other engines.
    pub history: Vec<Milestone>,
    /// The work of the first run, with the median time of all runs.
    pub stats: Stats,
    /// The time of the fastest run.
    pub fastest: Duration,
    /// The time of the slowest run.
    pub slowest: Duration,
    /// How many times the search was run.
    pub runs: usize,
    /// When, where and how it was made. Older files do not say.
    pub origin: Option<Arc<Origin>>,
    pub(crate) place: Place,
    /// The time of each run, sorted. Older records have none.
    pub(super) times: Vec<Duration>,
    /// A digest of the input that the case declared.
    pub(super) input: Option<String>,
    pub(super) fingerprint: Option<Fingerprint>,
    /// Whether it stands among records with other labels.
    pub(super) shows_label: bool,
}

/// Where a record belongs, so that merged shards can tell what is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Place {
    pub(crate) suite: String,
    /// Counted from 1.
    pub(crate) case: usize,
    pub(crate) cases: usize,
    /// How many engines run on this case.
    pub(crate) engines: usize,
}

impl Record {
    /// The engine with whatever else sets it apart: its variant, its threads if several, and its
    /// run's label if the results hold several. `a-star`, `ida-star (manhattan, 2 threads)`.
    pub fn contender(&self) -> String {
        let threads = (self.threads != 1).then(|| format!("{} threads", self.threads));
        let label = self.label().filter(|_| self.shows_label);
        let details = [self.variant.as_deref(), threads.as_deref(), label];
        let details: Vec<_> = details.into_iter().flatten().collect();
        if details.is_empty() {
            self.engine.clone()
        } else {
            format!("{} ({})", self.engine, details.join(", "))
        }
    }

    /// A 95% confidence interval of the median time, given at least three runs.
    pub fn time_interval(&self) -> Option<[Duration; 2]> {
        self.time().durations()
    }

    /// The median time in nanoseconds, with its interval.
    pub(super) fn time(&self) -> Measurement {
        let summary = [self.fastest, self.stats.elapsed, self.slowest];
        let runs = if self.times.is_empty() { &summary[..self.runs.min(3)] } else { &self.times };
        let runs: Vec<_> = runs.iter().map(|time| time.as_nanos() as f64).collect();
        Measurement::median(self.nanoseconds(), &runs)
    }

    #[inline]
    pub(super) fn nanoseconds(&self) -> f64 {
        self.stats.elapsed.as_nanos() as f64
    }

    /// The instance's name without its suite's in front.
    pub(super) fn own_name(&self) -> &str {
        let rest = self.instance.strip_prefix(&self.place.suite);
        rest.and_then(|rest| rest.strip_prefix(": ")).unwrap_or(&self.instance)
    }

    pub(super) fn label(&self) -> Option<&str> {
        self.origin.as_ref()?.label.as_deref()
    }

    /// The effective branching factor: how many children each node of a full tree needs, for the
    /// tree to be as deep as the solution and as large as the number of states generated.
    pub fn branching_factor(&self) -> Option<f64> {
        let depth = self.steps.filter(|&steps| steps > 0 && self.status == Status::Solved)? as f64;
        let nodes = (self.stats.generated as f64).max(depth);
        let (mut low, mut high) = (1.0, nodes.powf(depth.recip()));
        while high - low > 1e-9 * high {
            let factor = f64::midpoint(low, high);
            if factor * (factor.powf(depth) - 1.0) / (factor - 1.0) < nodes {
                low = factor;
            } else {
                high = factor;
            }
        }
        Some(high)
    }
}

/// An [`Outcome`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// A solution was found.
    Solved,
    /// There is none.
    Unsolvable,
    /// A limit was reached, or the engine gave up.
    Stopped,
    /// The problem has a fault, or the engine panicked or returned an illegal path.
    Failed,
}

impl Status {
    /// Whether the search ran to its end, with a solution or a proof that there is none.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::Unsolvable)
    }

    pub(crate) fn of<S, A, C>(outcome: &Outcome<S, A, C>) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Solved, None),
            Outcome::Unsolvable => (Self::Unsolvable, None),
            Outcome::Stopped(stop) => (Self::Stopped, Some(stop.to_string())),
            Outcome::Failed(error) => (Self::Failed, Some(error.to_string())),
        }
    }
}

impl From<&Interrupt> for Status {
    fn from(interrupt: &Interrupt) -> Self {
        match interrupt {
            Interrupt::Stopped(_) => Self::Stopped,
            Interrupt::Failed(_) => Self::Failed,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
        })
    }
}

/// The records that share each key, in the order in which the keys first appear.
pub(super) fn grouped<'r, K: Eq + Hash>(
    records: impl IntoIterator<Item = &'r Record>,
    key: impl Fn(&'r Record) -> K,
) -> Vec<Vec<&'r Record>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for record in records {
        let place = *places.entry(key(record)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(record);
    }
    groups
}
