//! The orders in which variables and values are tried.

use crate::csp::state::{Domains, Literal, Var};
use crate::support::random::scramble;

/// Which variable to guess about. Ties go to the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "variable ordering")]
pub enum Branching {
    /// The first that is not fixed.
    InputOrder,
    /// The one with the fewest values.
    #[default]
    #[doc(alias = "MRV", alias = "minimum remaining values")]
    FirstFail,
    /// The one with the fewest values for each failure that it has had a part in, known as dom/wdeg.
    /// Only depth-first engines keep these weights; for the others it is `FirstFail`.
    #[doc(alias = "dom/wdeg", alias = "dom_w_deg")]
    FailureWeighted,
    /// The one with the most values.
    #[doc(alias = "anti_first_fail")]
    LargestDomain,
    /// The one with the least value, as for the task that can start first.
    SmallestValue,
    /// The one with the greatest value.
    LargestValue,
    /// The one with the widest gap between its two least values.
    #[doc(alias = "max_regret")]
    LargestRegret,
}

impl Branching {
    /// The open variable with the lowest score is chosen. It is below 2^62.
    #[inline]
    pub(super) fn score(self, var: Var, domains: &Domains, weights: &[f32]) -> u64 {
        const TOP: i64 = 2 * Var::LIMIT + 1;
        match self {
            Self::InputOrder => 0,
            // A positive float orders as its bits do.
            Self::FailureWeighted if let Some(weight) = weights.get(var.index()) => {
                (domains.size(var) as f32 / weight).to_bits().into()
            }
            Self::FirstFail | Self::FailureWeighted => domains.size(var) - 2,
            Self::LargestDomain => TOP as u64 - domains.size(var),
            Self::SmallestValue => (TOP + domains.min(var)) as u64,
            Self::LargestValue => (TOP - domains.max(var)) as u64,
            Self::LargestRegret => {
                let least = domains.min(var);
                (TOP + least - domains.next_value(var, least + 1).unwrap_or(least)) as u64
            }
        }
    }

    /// Stops at a score of zero, so a model of booleans needs no scan at all.
    pub(super) fn pick(
        self,
        open: impl Iterator<Item = Var>,
        domains: &Domains,
        weights: &[f32],
    ) -> Option<Var> {
        let mut best = (u64::MAX, None);
        for var in open {
            match self.score(var, domains, weights) {
                0 => return Some(var),
                score if score < best.0 => best = (score, Some(var)),
                _ => {}
            }
        }
        best.1
    }
}

/// Which of its values to try first. A domain of more than 64 values is halved instead, and the
/// same order picks the half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Ascending,
    /// The greatest.
    Descending,
    /// One drawn by this seed. The same seed gives the same search.
    Random(u64),
    /// The middle one, or the lower of the two in the middle.
    Median,
    /// All up to the middle of its bounds, however few there are.
    #[doc(alias = "split")]
    LowerHalf,
    /// All above the middle of its bounds.
    UpperHalf,
}

impl ValueOrder {
    #[inline]
    pub(in crate::csp) fn decide(self, var: Var, domains: &Domains) -> Literal {
        let ((least, most), size) = (domains.bounds(var), domains.size(var));
        // Drawn from the state alone, since a problem must answer the same each time.
        let draw = |seed: u64| {
            let parts =
                [var.index() as u64, least as u64, most as u64, size, domains.settled as u64];
            parts.into_iter().fold(scramble(seed), |hash, part| scramble(hash ^ part))
        };
        let nth =
            |n: u64| Literal::Equal(var, domains.values(var).nth(n as usize).unwrap_or(least));
        let lower = Literal::AtMost(var, least + (most - least) / 2);
        match (self, size > 64) {
            (Self::Ascending, false) => Literal::Equal(var, least),
            (Self::Descending, false) => Literal::Equal(var, most),
            (Self::Random(seed), false) => nth(draw(seed) % size),
            (Self::Median, false) => nth((size - 1) / 2),
            (Self::Random(seed), true) if draw(seed) % 2 == 0 => lower,
            (Self::Ascending | Self::Median | Self::LowerHalf, _) => lower,
            (Self::Descending | Self::Random(_) | Self::UpperHalf, _) => !lower,
        }
    }
}
