//! Two bits for each number of a dense index.
//!
//! | Bits | The state is |
//! |---|---|
//! | `00` | Unseen |
//! | `01`, `10` | Open, at an even or an odd depth |
//! | `11` | Closed |
//!
//! Every change only sets bits, so threads can make theirs in any order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::store::{prefer_huge_pages, prefetch, zeroed};
use crate::support::bits::set_bits;

pub(super) const PER_WORD: usize = 32;
/// The words that share a flag, by which a scan skips them.
pub(super) const GROUP: usize = 64;
const CLOSED: u64 = 0b11;
/// The lower bit of each pair.
const LOWER: u64 = u64::MAX / 3;

pub(super) struct TwoBits {
    words: Vec<AtomicU64>,
    /// For even depths and for odd ones: whether each group may have open states.
    flags: [Vec<AtomicBool>; 2],
}

impl TwoBits {
    /// The memory that a table of this many words takes.
    #[inline]
    pub(super) fn bytes(words: usize) -> usize {
        words * size_of::<u64>() + 2 * words.div_ceil(GROUP)
    }

    /// All unseen, unless the system has no room. A page costs nothing until it is written to.
    #[inline]
    pub(super) fn new(words: usize) -> Option<Self> {
        let groups = words.div_ceil(GROUP);
        // SAFETY: zeros are a valid `AtomicU64`, and a valid `AtomicBool`.
        let (mut words, flags) = unsafe { (zeroed(words)?, [zeroed(groups)?, zeroed(groups)?]) };
        prefer_huge_pages(&mut words);
        Some(Self { words, flags })
    }

    #[inline]
    pub(super) fn groups(&self) -> usize {
        self.flags[0].len()
    }

    /// The table as the sweep of one layer sees it. It `is_shared` if other threads write to it.
    #[inline]
    pub(super) fn at(&self, depth: usize, is_shared: bool) -> View<'_> {
        View { words: &self.words, flags: &self.flags[depth % 2], parity: depth % 2, is_shared }
    }
}

#[derive(Clone, Copy)]
pub(super) struct View<'t> {
    words: &'t [AtomicU64],
    flags: &'t [AtomicBool],
    parity: usize,
    is_shared: bool,
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn prefetch(self, number: usize) {
        prefetch(self.words, number / PER_WORD);
    }

    /// True also for a number that is out of range.
    #[inline(always)]
    pub(super) fn is_unseen(self, number: usize) -> bool {
        let word = self.words.get(number / PER_WORD);
        word.is_none_or(|word| word.load(Relaxed) >> shift(number) & CLOSED == 0)
    }

    /// Opens a state at this depth, and says whether that is news. It must have been
    /// [unseen](Self::is_unseen) at some time during this layer.
    #[inline(always)]
    pub(super) fn open(self, number: usize) -> bool {
        let flag = &self.flags[number / (GROUP * PER_WORD)];
        // Writing it again would take it from the caches of the other threads.
        if !flag.load(Relaxed) {
            flag.store(true, Relaxed);
        }
        let bit = 1 << (shift(number) + self.parity);
        self.set(number / PER_WORD, bit) & bit == 0
    }

    #[inline(always)]
    pub(super) fn close(self, number: usize) {
        self.set(number / PER_WORD, CLOSED << shift(number));
    }

    /// The numbers that are open at this depth, in rising order.
    #[inline]
    pub(super) fn all_open(self) -> impl Iterator<Item = usize> {
        let groups = (0..self.flags.len()).filter(move |&group| self.flags[group].load(Relaxed));
        let words = groups.flat_map(move |group| self.open_words(group));
        words.flat_map(move |word| numbers(word, self.open_pairs(&self.words[word])))
    }

    /// Closes the numbers of a group that are open at this depth, and adds them to `closed`.
    #[inline]
    pub(super) fn close_group(self, group: usize, closed: &mut Vec<usize>) {
        if self.flags[group].load(Relaxed) {
            self.flags[group].store(false, Relaxed);
            for word in self.open_words(group) {
                let open = self.open_pairs(&self.words[word]);
                self.set(word, open * CLOSED);
                numbers(word, open).for_each(|number| closed.push(number));
            }
        }
    }

    /// The words of a group that have open numbers. They are found without a branch on each.
    #[inline(always)]
    fn open_words(self, group: usize) -> impl Iterator<Item = usize> {
        let words = self.words[group * GROUP..].iter().take(GROUP);
        let found = words.rfold(0, |found, it| found << 1 | u64::from(self.open_pairs(it) != 0));
        set_bits(found).map(move |place| group * GROUP + place)
    }

    #[inline(always)]
    fn open_pairs(self, word: &AtomicU64) -> u64 {
        let same = word.load(Relaxed) ^ (LOWER << (1 - self.parity));
        same & same >> 1 & LOWER
    }

    /// Sets `bits` in a word, and returns what it held.
    #[inline(always)]
    fn set(self, word: usize, bits: u64) -> u64 {
        let word = &self.words[word];
        if self.is_shared {
            return word.fetch_or(bits, Relaxed);
        }
        let before = word.load(Relaxed);
        word.store(before | bits, Relaxed);
        before
    }
}

#[inline(always)]
fn shift(number: usize) -> usize {
    2 * (number % PER_WORD)
}

#[inline(always)]
fn numbers(word: usize, pairs: u64) -> impl Iterator<Item = usize> {
    set_bits(pairs).map(move |bit| word * PER_WORD + bit / 2)
}
