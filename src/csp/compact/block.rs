//! Sixteen lanes at a time.
//!
//! The compiler vectorises work within lanes by itself. Only gathering one bit from each lane needs
//! an instruction named, so that is all that [`Simd`] asks.

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u32; LANES]);

impl Block {
    pub(super) const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| change(lane))
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        for at in 0..LANES {
            self.0[at] = join(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn lane(blocks: &[Self], at: usize) -> u32 {
        blocks[at / LANES].0[at % LANES]
    }

    #[inline(always)]
    pub(super) fn lane_mut(blocks: &mut [Self], at: usize) -> &mut u32 {
        &mut blocks[at / LANES].0[at % LANES]
    }

    pub(super) fn lanes(blocks: &[Self]) -> impl Iterator<Item = &u32> {
        blocks.iter().flat_map(|block| &block.0)
    }
}

/// An instruction set. A value of it proves that the processor has it.
pub(super) trait Simd: Copy {
    /// One bit for each lane that is not zero.
    fn nonzero(self, block: Block) -> u16;
}
