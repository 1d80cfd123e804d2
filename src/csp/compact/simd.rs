//! The kernel, compiled for each instruction set and chosen for this processor at run time.
//!
//! The dispatch is by hand: it picks a function once for each model, and it needs no dependency, of
//! which the light library can afford few.

use super::block::{Block, LANES, Simd};
use super::kernel::{Job, settle};
use super::tables::Tables;

#[derive(Clone, Copy)]
struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn nonzero(self, block: Block) -> u16 {
        let mut found = 0;
        for at in 0..LANES {
            found |= u16::from(block.0[at] != 0) << at;
        }
        found
    }
}

/// The kernel for one size of frame, compiled for instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(unsafe fn(&Tables, &mut Job<'_>) -> bool);

impl Kernel {
    #[inline]
    pub(super) fn fastest(tables: &Tables) -> Option<Self> {
        match tables.blocks {
            1 => Self::available::<1>().next(),
            2 => Self::available::<2>().next(),
            6 => Self::available::<6>().next(),
            _ => Self::available::<8>().next(),
        }
    }

    /// Every kernel for frames of `B` blocks that can run here, the fastest first.
    pub(super) fn available<const B: usize>() -> impl Iterator<Item = Self> {
        let portable = Self(|tables, job| settle::<B>(Portable, tables, job));
        #[cfg(target_arch = "x86_64")]
        let native = x86::kernels::<B>();
        #[cfg(not(target_arch = "x86_64"))]
        let native = std::iter::empty();
        native.chain([portable])
    }

    #[inline(always)]
    pub(super) fn run(self, tables: &Tables, job: &mut Job<'_>) -> bool {
        // SAFETY: `available` makes a kernel only after detecting the features that it enables.
        unsafe { self.0(tables, job) }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256i, __m512i, _mm256_castsi256_ps, _mm256_cmpeq_epi32, _mm256_movemask_ps,
        _mm256_setzero_si256, _mm512_test_epi32_mask,
    };
    use std::mem::transmute;

    use super::{Block, Job, Kernel, Simd, Tables, settle};

    pub(super) fn kernels<const B: usize>() -> impl Iterator<Item = Kernel> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let avx512 = avx2 && is_x86_feature_detected!("avx512f");
        let kernels = [(avx512, Kernel(with_avx512::<B>)), (avx2, Kernel(with_avx2::<B>))];
        kernels.into_iter().filter_map(|(detected, kernel)| detected.then_some(kernel))
    }

    #[target_feature(enable = "avx512f,avx2,bmi1,bmi2,popcnt")]
    fn with_avx512<const B: usize>(tables: &Tables, job: &mut Job<'_>) -> bool {
        settle::<B>(Avx512, tables, job)
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<const B: usize>(tables: &Tables, job: &mut Job<'_>) -> bool {
        settle::<B>(Avx2, tables, job)
    }

    #[derive(Clone, Copy)]
    struct Avx512;

    impl Simd for Avx512 {
        #[inline(always)]
        fn nonzero(self, block: Block) -> u16 {
            // SAFETY: only `with_avx512` makes an `Avx512`, and any 64 bytes are a vector.
            unsafe {
                let vector = transmute::<Block, __m512i>(block);
                _mm512_test_epi32_mask(vector, vector)
            }
        }
    }

    #[derive(Clone, Copy)]
    struct Avx2;

    impl Simd for Avx2 {
        #[inline(always)]
        fn nonzero(self, block: Block) -> u16 {
            // SAFETY: only `with_avx2` makes an `Avx2`, and any 32 bytes are a vector.
            unsafe {
                let [low, high] = transmute::<Block, [__m256i; 2]>(block);
                let low = _mm256_castsi256_ps(_mm256_cmpeq_epi32(low, _mm256_setzero_si256()));
                let high = _mm256_castsi256_ps(_mm256_cmpeq_epi32(high, _mm256_setzero_si256()));
                !(_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8) as u16
            }
        }
    }
}
