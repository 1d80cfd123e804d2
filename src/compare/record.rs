//! What one engine did on one instance.

use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

use crate::{Cost, Guarantee, Interrupt, Outcome, Stats};

/// One row of a comparison: an engine's result on an instance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The instance's name, unique within its suite.
    pub instance: String,
    /// The engine's name, with its settings.
    pub engine: String,
    /// Which form of the problem it ran on, such as a heuristic's name.
    pub variant: Option<String>,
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
    /// The work of the first run, with the median time of all runs.
    pub stats: Stats,
    /// The time of the fastest run.
    pub fastest: Duration,
    /// The time of the slowest run.
    pub slowest: Duration,
    /// How many times the search was run.
    pub runs: usize,
    pub(crate) place: Place,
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
    /// The engine with its variant, if it has one: `a-star`, `a-star (manhattan)`.
    pub fn contender(&self) -> String {
        match &self.variant {
            Some(variant) => format!("{} ({variant})", self.engine),
            None => self.engine.clone(),
        }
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

/// A cost of any type, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount {
    /// An integer cost, exactly.
    Whole(u64),
    /// Any other.
    Real(f64),
}

impl Amount {
    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub(crate) fn of(cost: impl Cost) -> Self {
        cost.to_whole().map_or_else(|| Self::Real(cost.to_f64()), Self::Whole)
    }

    pub(super) fn order(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(this), Self::Whole(other)) => this.cmp(&other),
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }

    /// More by more than rounding.
    pub(super) fn exceeds(self, other: Self) -> bool {
        if let (Self::Whole(this), Self::Whole(other)) = (self, other) {
            return this > other;
        }
        let (this, other) = (self.to_f64(), other.to_f64());
        // Sums of `f32` costs round far more coarsely, and show it by fitting an `f32` exactly.
        let is_single = |sum: f64| f64::from(sum as f32).to_bits() == sum.to_bits();
        let tolerance = if is_single(this) && is_single(other) { 1e-5 } else { 1e-9 };
        this - other > tolerance * other
    }
}

impl fmt::Display for Amount {
    /// Writes at most twelve significant digits of a real cost, which hides the rounding of sums.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => format!("{real:.11e}").parse().unwrap_or(real).fmt(f),
        }
    }
}
