//! Seeded sampling.
//!
//! A seed must give the same puzzle in every release, and the `rand` crate may change how it
//! samples a range. So only raw words come from a generator, and they are brought into range here.

#[cfg(feature = "generators")]
use rand_pcg::{Pcg32, Pcg64, rand_core::Rng};

/// Draws from a stream of numbers that its seed fixes.
pub(crate) struct Dice<G = SplitMix64>(pub(crate) G);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(SplitMix64(seed))
    }
}

impl<G: Generator> Dice<G> {
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.index(bound as usize) as u32
    }

    /// An index into a list of this length.
    pub(crate) fn index(&mut self, length: usize) -> usize {
        G::reduce(self.0.word(), length as u64) as usize
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }
}

/// A source of random words.
pub(crate) trait Generator {
    fn word(&mut self) -> u64;

    /// Brings a word below `bound`, by Lemire's multiplication unless a generator says otherwise.
    fn reduce(word: u64, bound: u64) -> u64 {
        ((u128::from(word) * u128::from(bound)) >> 64) as u64
    }
}

#[cfg(feature = "generators")]
impl Generator for Pcg32 {
    fn word(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32
    }
}

#[cfg(feature = "generators")]
impl Generator for Pcg64 {
    fn word(&mut self) -> u64 {
        self.next_u64()
    }
}

/// The generator of the parts that must work without the feature `generators`.
pub(crate) struct SplitMix64(u64);

const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

impl Generator for SplitMix64 {
    #[inline]
    fn word(&mut self) -> u64 {
        let word = scramble(self.0);
        self.0 = self.0.wrapping_add(STRIDE);
        word
    }

    fn reduce(word: u64, bound: u64) -> u64 {
        word % bound
    }
}

/// The word that [`SplitMix64`] gives in `state`. Each of its bits depends on every bit of `state`.
pub(crate) fn scramble(state: u64) -> u64 {
    let z = state.wrapping_add(STRIDE);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
