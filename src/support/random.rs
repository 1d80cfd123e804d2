//! The `SplitMix64` generator.

const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The number that follows `state`. Each bit of it depends on every bit of `state`.
pub(crate) fn scramble(state: u64) -> u64 {
    let z = state.wrapping_add(STRIDE);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// A stream of numbers that its seed fixes.
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        let roll = scramble(self.0);
        self.0 = self.0.wrapping_add(STRIDE);
        (roll % u64::from(bound)) as u32
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }
}
