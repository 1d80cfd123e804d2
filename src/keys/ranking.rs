//! Permutations and combinations as numbers, and back.

use crate::support::bits::set_bits;

/// Up to this many items fit the four-bit fields of a word, which is the fast way.
const FIELDS: usize = 16;
/// Each field holds its own place.
const PLACES: u64 = 0xFEDC_BA98_7654_3210;
const ONES: u64 = u64::MAX / 15;

/// The ways to put `k` of `n` items in a row, unless they are more than a `usize` holds.
///
/// ```
/// assert_eq!(statewalk::keys::permutations(12, 3), Some(12 * 11 * 10));
/// ```
#[inline]
pub const fn permutations(n: usize, k: usize) -> Option<usize> {
    if k > n {
        return Some(0);
    }
    let (mut count, mut placed) = (1_usize, 0);
    while placed < k {
        let Some(more) = count.checked_mul(n - placed) else { return None };
        (count, placed) = (more, placed + 1);
    }
    Some(count)
}

/// The lexicographic rank of a row of different `items` below `n`, among all rows of its length.
///
/// It is below [`permutations(n, length)`](permutations), which must exist. The row may hold all the
/// items, or only the places of the pieces that a pattern watches.
///
/// ```
/// use statewalk::keys::{rank_permutation, unrank_permutation};
///
/// assert_eq!(rank_permutation([0, 1, 2], 3), 0);
/// assert_eq!(rank_permutation([2, 1, 0], 3), 5);
///
/// let mut places = [0; 2];
/// unrank_permutation(rank_permutation([7, 3], 12), 12, &mut places);
/// assert_eq!(places, [7, 3]);
/// ```
///
/// # Panics
/// With debug assertions, if an item is repeated or too large. Without them the rank is meaningless.
#[inline(always)]
#[doc(alias = "lehmer", alias = "perfect hash")]
pub fn rank_permutation(items: impl IntoIterator<Item = u8>, n: usize) -> usize {
    let (mut rank, mut radix) = (0, n);
    lehmer_code(items, n, |digit| (rank, radix) = (rank * radix + digit, radix - 1));
    rank
}

/// Whether it takes an odd number of swaps to sort `items`, which are the numbers below their count.
///
/// ```
/// assert!(statewalk::keys::is_odd_permutation(&[1, 0, 2]));
/// ```
///
/// # Panics
/// As [`rank_permutation`].
#[inline(always)]
#[doc(alias = "parity")]
pub fn is_odd_permutation(items: &[u8]) -> bool {
    let mut inversions = 0;
    lehmer_code(items.iter().copied(), items.len(), |digit| inversions += digit);
    inversions % 2 == 1
}

/// Gives `take`, for each item, the number of lower ones that have not come yet.
#[inline(always)]
fn lehmer_code(items: impl IntoIterator<Item = u8>, n: usize, mut take: impl FnMut(usize)) {
    let (mut lower, mut seen) = (PLACES, [0_u64; 4]);
    for item in items {
        let (word, bit) = (usize::from(item / 64), 1 << (item % 64));
        debug_assert!(
            usize::from(item) < n && seen[word] & bit == 0,
            "{item} is repeated or too large"
        );
        if n <= FIELDS {
            let offset = 4 * (item % 16);
            take((lower >> offset & 15) as usize);
            lower = lower.wrapping_sub(ONES << 4 << offset);
        } else {
            let before: u32 = seen[..word].iter().map(|word| word.count_ones()).sum();
            take(usize::from(item) - (before + (seen[word] & (bit - 1)).count_ones()) as usize);
        }
        if n > FIELDS || cfg!(debug_assertions) {
            seen[word] |= bit;
        }
    }
}

/// Fills `items` with the row of their length that has this [rank](rank_permutation).
///
/// # Panics
/// If there is no such row, or `n` is above 256.
#[inline(always)]
#[track_caller]
pub fn unrank_permutation(mut rank: usize, n: usize, items: &mut [u8]) {
    assert!(items.len() <= n && n <= 256, "{} of {n} items make no row of bytes", items.len());
    for (place, digit) in items.iter_mut().enumerate().rev() {
        (*digit, rank) = ((rank % (n - place)) as u8, rank / (n - place));
    }
    assert!(rank == 0, "the rank is not below the number of permutations");
    if n <= FIELDS {
        let mut left = PLACES;
        for item in items {
            let (offset, before) = (4 * *item, (1 << (4 * *item)) - 1);
            *item = (left >> offset & 15) as u8;
            left = left & before | left >> 4 & !before;
        }
    } else {
        // From the end, each item makes room for itself among those after it.
        for place in (0..items.len()).rev() {
            let item = items[place];
            items[place + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= item));
        }
    }
}

/// Pascal's triangle.
static CHOOSE: [[u64; 65]; 65] = {
    let mut choose = [[0; 65]; 65];
    let mut place = 0;
    while place < 65 * 65 {
        let (n, k) = (place / 65, place % 65);
        choose[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose[n - 1][k - 1] + choose[n - 1][k],
        };
        place += 1;
    }
    choose
};

/// The ways to choose `k` of `n` items, unless `n` is above 64 or they are more than a `usize` holds.
///
/// ```
/// assert_eq!(statewalk::keys::combinations(12, 4), Some(495));
/// ```
#[inline]
#[doc(alias = "binomial", alias = "choose")]
pub fn combinations(n: usize, k: usize) -> Option<usize> {
    CHOOSE.get(n)?.get(k).map_or(Some(0), |&count| count.try_into().ok())
}

/// The rank of a `set` of bits among all that have as many, in rising order.
///
/// For `k` bits below bit `n` it is below [`combinations(n, k)`](combinations), which must exist.
///
/// ```
/// use statewalk::keys::{rank_combination, unrank_combination};
///
/// assert_eq!([0b011, 0b101, 0b110].map(rank_combination), [0, 1, 2]);
/// assert_eq!(unrank_combination(2, 2), 0b110);
/// ```
#[inline]
pub fn rank_combination(set: u64) -> usize {
    set_bits(set).zip(1..).map(|(bit, nth)| CHOOSE[bit][nth]).sum::<u64>() as usize
}

/// The set of `k` bits that has this [rank](rank_combination).
///
/// # Panics
/// If there is none in 64 bits.
#[inline]
#[track_caller]
pub fn unrank_combination(rank: usize, k: usize) -> u64 {
    let (mut rank, mut set) = (rank as u64, 0);
    assert!(k <= 64 && rank < CHOOSE[64][k], "the rank is not below the number of combinations");
    let mut bit = (k..64).find(|&n| CHOOSE[n][k] > rank).unwrap_or(64);
    for nth in (1..=k).rev() {
        while CHOOSE[bit][nth] > rank {
            bit -= 1;
        }
        (rank, set) = (rank - CHOOSE[bit][nth], set | 1 << bit);
    }
    set
}
