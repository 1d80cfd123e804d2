//! Whole-number costs that stand for 1 and the square root of 2.
//!
//! Whole numbers tie exactly, and let engines use bucket queues.

use super::{Cell, Direction};

/// Ever coarser fractions for the square root of 2, off by 4e-8, 3e-7, 2e-6 and 9e-6 of it.
const FRACTIONS: [[u32; 2]; 4] = [[2378, 3363], [985, 1393], [408, 577], [169, 239]];

/// What a step costs in each direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric([u32; 8]);

impl Metric {
    /// For four directions, where a diagonal takes two steps.
    pub(super) const TAXICAB: Self = Self::new([1, 2]);

    const fn new([straight, diagonal]: [u32; 2]) -> Self {
        Self([straight, straight, straight, straight, diagonal, diagonal, diagonal, diagonal])
    }

    /// The finest fraction with which a path of this many steps cannot overflow.
    pub(super) fn octile(steps: usize) -> Self {
        let fits = |[_, diagonal]: &[u32; 2]| steps < (u32::MAX / diagonal) as usize;
        Self::new(FRACTIONS.into_iter().find(fits).expect("the largest map allows the coarsest"))
    }

    #[inline(always)]
    pub(super) fn step(&self, direction: Direction) -> u32 {
        self.0[direction as usize]
    }

    /// The cost of the cheapest way on an empty map.
    #[inline(always)]
    pub(super) fn between(&self, from: Cell, to: Cell) -> u32 {
        let [straight, .., diagonal] = self.0;
        let across = (i32::from(from.x()) - i32::from(to.x())).unsigned_abs();
        let down = (i32::from(from.y()) - i32::from(to.y())).unsigned_abs();
        (across + down) * straight - across.min(down) * (2 * straight - diagonal)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Map;
    use super::*;

    #[test]
    fn the_largest_map_has_a_fraction_that_is_near_enough() {
        let Metric([straight, .., diagonal]) = Metric::octile(Map::MAX_CELLS + Map::MAX_SIDE);
        assert!((f64::from(diagonal) / f64::from(straight) / 2_f64.sqrt() - 1.0).abs() < 1e-5);
    }
}
