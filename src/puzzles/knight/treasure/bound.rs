//! A lower bound on the leaps that collect the remaining treasures.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::puzzles::knight::{Board, BoardError, Route, Square};
use crate::support::bits::set_bits;
use crate::{Limits, Query};

/// The most treasures whose best order is kept in a table, which then takes 8 MiB.
const MAX_ORDERED: usize = 16;
/// A treasure that reaches no more squares than this gets exact distances, round any walls.
const MAX_SURVEYED: u64 = 2_600;
const NEVER: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Bound {
    targets: Vec<Target>,
    /// The leaps between each two treasures.
    gaps: Vec<Vec<u64>>,
    /// How many of the treasures the table covers.
    ordered: usize,
    /// At `set * ordered + from`: the fewest leaps from treasure `from` over those in `set`.
    rounds: Vec<u64>,
}

/// Tells how far a treasure is, at least.
#[derive(Clone, Debug)]
enum Target {
    Surveyed(FxHashMap<Square, u32>),
    Estimated(Board, Square),
}

impl Target {
    #[inline]
    fn new(board: &Board, square: Square) -> Result<Self, BoardError> {
        let outward = Route::new(board, square, square)?;
        let survey = Query::new(&outward).limits(Limits::default().nodes(MAX_SURVEYED)).distances();
        Ok(match survey.interrupt {
            None => Self::Surveyed(survey.states.into_iter().collect()),
            Some(_) => Self::Estimated(board.clone(), square),
        })
    }

    #[inline]
    fn leaps_from(&self, square: Square) -> u64 {
        let leaps = match self {
            Self::Surveyed(distances) => distances.get(&square).copied(),
            Self::Estimated(board, target) => board.estimate(square, *target),
        };
        leaps.map_or(NEVER, u64::from)
    }
}

impl Bound {
    #[inline]
    pub(super) fn new(board: &Board, treasures: &[Square]) -> Result<Self, BoardError> {
        let targets = treasures.iter().map(|&square| Target::new(board, square));
        let targets: Vec<Target> = targets.collect::<Result<_, _>>()?;
        let gaps_of =
            |target: &Target| treasures.iter().map(|&from| target.leaps_from(from)).collect();
        let gaps: Vec<Vec<u64>> = targets.iter().map(gaps_of).collect();

        // Held and Karp's recurrence: go to some member first, and on over the smaller set.
        let ordered = treasures.len().min(MAX_ORDERED);
        let mut rounds = vec![NEVER; ordered << ordered];
        rounds[..ordered].fill(0);
        for set in 1..1_usize << ordered {
            for first in set_bits(set as u64) {
                let onward = rounds[(set ^ 1 << first) * ordered + first];
                for (best, gap) in rounds[set * ordered..][..ordered].iter_mut().zip(&gaps[first]) {
                    *best = gap.saturating_add(onward).min(*best);
                }
            }
        }
        Ok(Self { targets, gaps, ordered, rounds })
    }

    /// The bound from `square` with the treasures in `left` still to collect.
    #[inline]
    pub(super) fn estimate(&self, square: Square, left: u64) -> u64 {
        let tabled = left & ((1 << self.ordered) - 1);
        let by_way_of = |first: usize| {
            let onward = self.rounds[(tabled ^ 1 << first) as usize * self.ordered + first];
            self.targets[first].leaps_from(square).saturating_add(onward)
        };
        let best_order = set_bits(tabled).map(by_way_of).min().unwrap_or(0);
        if tabled == left {
            return best_order;
        }
        let nearest = set_bits(left).map(|first| self.targets[first].leaps_from(square)).min();
        best_order.max(nearest.unwrap_or(0).saturating_add(self.spanning_tree(left)))
    }

    /// The length of the shortest tree that joins `set`, by Prim's method.
    #[inline]
    fn spanning_tree(&self, set: u64) -> u64 {
        let mut outside: SmallVec<[(u64, usize); 64]> =
            set_bits(set).map(|at| (NEVER, at)).collect();
        let (mut length, mut joined) = (0_u64, outside.pop());
        while let Some((_, latest)) = joined {
            for (gap, treasure) in &mut outside {
                *gap = self.gaps[latest][*treasure].min(*gap);
            }
            let nearest = (0..outside.len()).min_by_key(|&index| outside[index].0);
            joined = nearest.map(|index| outside.swap_remove(index));
            length = length.saturating_add(joined.map_or(0, |(gap, _)| gap));
        }
        length
    }
}
