//! What every way of guessing needs to know about a position.

use smallvec::SmallVec;

use crate::Stop;
use crate::components::{Counter, Odds, System};
use crate::puzzles::mines::clues::Clues;
use crate::puzzles::mines::{Position, Square};

/// Bounds the suppositions made for one guess, in rough steps of counting. No expert position comes
/// near it, and on a huge board it keeps a guess to about a second.
const EFFORT: u64 = 100_000_000;

/// Two probabilities this close differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-9;

/// A position in which every hidden cell is in doubt. Cells go by their variables here.
pub(super) struct Survey<'s> {
    pub(super) position: &'s Position,
    pub(super) clues: Clues,
    pub(super) odds: Odds,
    /// The hidden neighbours of each cell.
    pub(super) neighbours: Vec<SmallVec<[u32; 8]>>,
    /// Whether each cell touches a clue.
    pub(super) on_frontier: Vec<bool>,
    pub(super) counter: &'s mut Counter,
    suppositions_left: u64,
}

impl<'s> Survey<'s> {
    /// `None` if there is nothing to guess.
    #[inline]
    pub(super) fn of(
        position: &'s Position,
        counter: &'s mut Counter,
    ) -> Result<Option<Self>, Stop> {
        let clues = Clues::of(position);
        let before = counter.stats().expanded;
        let Some(odds) = counter.odds(&clues.system)?.filter(|_| !clues.cells.is_empty()) else {
            return Ok(None);
        };
        let nodes = counter.stats().expanded - before;
        let cost = nodes * (16 + clues.sources.len() as u64 / 4) + 4 * clues.cells.len() as u64;

        let hidden_around =
            |cell| position.around(cell, Square::Hidden).map(|cell| clues.variable(cell) as u32);
        let neighbours = clues.cells.iter().map(|&cell| hidden_around(cell).collect()).collect();
        let mut on_frontier = vec![false; clues.cells.len()];
        for variable in clues.sources.iter().flat_map(|&clue| hidden_around(clue)) {
            on_frontier[variable as usize] = true;
        }
        let suppositions_left = EFFORT / cost;
        Ok(Some(Self {
            position,
            clues,
            odds,
            neighbours,
            on_frontier,
            counter,
            suppositions_left,
        }))
    }

    pub(super) fn variables(&self) -> std::ops::Range<usize> {
        0..self.clues.cells.len()
    }

    pub(super) fn risk(&self, variable: usize) -> f64 {
        self.odds.probabilities()[variable]
    }

    pub(super) fn can_afford(&self, suppositions: u64) -> bool {
        self.suppositions_left >= suppositions
    }

    /// The probability of what `add` supposes and the odds if it is so, unless it cannot be.
    pub(super) fn suppose(
        &mut self,
        add: impl FnOnce(&mut System),
    ) -> Result<Option<(f64, Odds)>, Stop> {
        self.suppositions_left = self.suppositions_left.saturating_sub(1);
        add(&mut self.clues.system);
        let odds = self.counter.odds(&self.clues.system);
        self.clues.system.truncate(self.clues.sources.len());
        Ok(odds?.map(|odds| ((odds.ln_count() - self.odds.ln_count()).exp(), odds)))
    }

    /// Supposes that a cell is safe and has this many mines among its hidden neighbours.
    #[inline]
    pub(super) fn suppose_opened(
        &mut self,
        variable: usize,
        mines: usize,
    ) -> Result<Option<(f64, Odds)>, Stop> {
        let neighbours = self.neighbours[variable].clone();
        self.suppose(|system| {
            system.fix(variable, false);
            system.exactly(mines, neighbours.iter().map(|&neighbour| neighbour as usize));
        })
    }
}
