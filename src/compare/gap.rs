//! How far each solution is from the least cost, as far as that is known.

use std::collections::HashMap;
use std::fmt;

use super::record::grouped;
use super::{Amount, Record, Status};
use crate::Guarantee;

/// What a gap is counted from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GapBasis {
    /// The least cost, which an engine proved. The gap is exact.
    Optimum,
    /// The highest lower bound that an engine proved. The true gap may be smaller.
    LowerBound,
    /// The cheapest solution found, as nothing was proved. The true gap may be larger.
    BestFound,
}

impl fmt::Display for GapBasis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimum => "optimum",
            Self::LowerBound => "lower bound",
            Self::BestFound => "best found",
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// How much more the solution costs than its basis, as a fraction of that.
    pub(super) excess: f64,
    pub(super) basis: GapBasis,
}

/// What the gaps of each instance and objective count from.
pub(super) struct Gaps<'r>(HashMap<(&'r str, Option<&'r str>), (Amount, GapBasis)>);

/// Records with the same key have costs that can be compared.
pub(super) fn cost_key(record: &Record) -> (&str, Option<&str>) {
    (&record.instance, record.objective.as_deref())
}

impl<'r> Gaps<'r> {
    pub(super) fn new(records: &'r [Record]) -> Self {
        let entry = |records: Vec<&'r Record>| Some((cost_key(records[0]), basis(&records)?));
        Self(grouped(records, cost_key).into_iter().filter_map(entry).collect())
    }

    pub(super) fn of(&self, record: &'r Record) -> Option<Gap> {
        let (cost, &(least, basis)) = (record.cost?, self.0.get(&cost_key(record))?);
        let excess = if cost.exceeds(least) { cost.to_f64() / least.to_f64() - 1.0 } else { 0.0 };
        excess.is_finite().then_some(Gap { excess, basis })
    }

    /// The least cost of the record's instance, if it was proved.
    pub(super) fn optimum(&self, record: &'r Record) -> Option<Amount> {
        let &(least, basis) = self.0.get(&cost_key(record))?;
        (basis == GapBasis::Optimum).then_some(least)
    }
}

fn basis(records: &[&Record]) -> Option<(Amount, GapBasis)> {
    let best = records.iter().filter_map(|record| record.cost).min_by(|a, b| a.order(*b))?;
    // A bound above a real solution comes from a heuristic that is not admissible.
    let bounds = records.iter().filter_map(|it| proved_bound(it)).filter(|it| !it.exceeds(best));
    Some(match bounds.max_by(|a, b| a.order(*b)) {
        Some(bound) if !best.exceeds(bound) => (best, GapBasis::Optimum),
        Some(bound) if bound.to_f64() > 0.0 => (bound, GapBasis::LowerBound),
        _ => (best, GapBasis::BestFound),
    })
}

fn proved_bound(record: &Record) -> Option<Amount> {
    let promised = match (record.status, record.guarantee, record.cost) {
        (Status::Solved, Guarantee::LeastCost, cost) => cost,
        (Status::Solved, Guarantee::WithinFactor(factor), Some(cost)) => {
            Some(Amount::Real(cost.to_f64() / factor))
        }
        _ => None,
    };
    promised.into_iter().chain(record.lower_bound).max_by(|a, b| a.order(*b))
}
