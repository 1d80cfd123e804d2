//! Where a variable's values are kept, and how those of a wide one are read.
//!
//! A wide variable spans more than 64 values. It has two words for its bounds, and a set that knows
//! its holes. That set is not updated beyond the bounds, so moving a bound takes constant time.

use super::bits::{mask, shifted};
use super::ranges::{Ranges, Run};

/// Up to this span the set is a bitmap, which is no larger than a short list of runs.
const LONGEST_BITMAP: i64 = 512;

#[derive(Clone, Copy, Debug)]
pub(in crate::csp) enum Shape {
    /// Bit `i` of the variable's own word stands for the value `base + i`.
    Narrow { base: i64 },
    /// Its own word tells its size.
    Wide(Wide),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::csp) struct Wide {
    /// The word of its least value. That of its greatest follows, and then any bitmap.
    at: u32,
    /// The words of its bitmap, or zero if its set is a list of runs.
    bitmap_len: u8,
    /// The value of the bitmap's first bit, or the number of the list.
    origin: i64,
}

impl Wide {
    /// A wide variable's own word. Like a narrow one's, it has one bit exactly when it is fixed.
    #[inline]
    pub(in crate::csp) fn word_of_size(size: u64) -> u64 {
        2 * size - 1
    }

    #[inline]
    pub(super) fn size_in(word: u64) -> u64 {
        word / 2 + 1
    }

    /// A variable that has no words yet, with the values of list `number`.
    pub(in crate::csp) fn listed(number: usize) -> Self {
        Self { at: 0, bitmap_len: 0, origin: number as i64 }
    }

    /// Appends the words and any list of a variable over `values`.
    #[inline]
    pub(in crate::csp) fn lay_out(
        values: &Ranges,
        words: &mut Vec<u64>,
        lists: &mut Vec<Ranges>,
    ) -> Self {
        let (at, least, most) = (words.len() as u32, values.min(), values.max());
        words.extend([least as u64, most as u64]);
        if most - least >= LONGEST_BITMAP {
            lists.push(values.clone());
            return Self { at, ..Self::listed(lists.len() - 1) };
        }
        words.extend((least..=most).step_by(64).map(|start| values.window(start)));
        Self { at, bitmap_len: ((most - least) / 64 + 1) as u8, origin: least }
    }

    /// The number of its list of runs, unless it has a bitmap.
    #[inline]
    pub(in crate::csp) fn list(self) -> Option<usize> {
        (self.bitmap_len == 0).then_some(self.origin as usize)
    }

    /// The words that it has besides its own.
    #[inline]
    pub(super) fn words(self) -> std::ops::Range<usize> {
        self.at as usize..self.at as usize + 2 + usize::from(self.bitmap_len)
    }

    #[inline]
    pub(super) fn bounds(self, words: &[u64]) -> Run {
        (words[self.at as usize] as i64, words[self.at as usize + 1] as i64)
    }

    /// The word of the bitmap that holds `value`, and the value of that word's first bit.
    #[inline]
    pub(super) fn locate(self, value: i64) -> (usize, i64) {
        let offset = value - self.origin;
        (self.at as usize + 2 + (offset >> 6) as usize, value - (offset & 63))
    }

    #[inline]
    pub(super) fn has(self, words: &[u64], lists: &[Ranges], value: i64) -> bool {
        let (least, most) = self.bounds(words);
        if value < least || value > most {
            return false;
        }
        if let Some(list) = self.list() {
            return lists[list].contains(value);
        }
        let (at, start) = self.locate(value);
        words[at] >> (value - start) & 1 == 1
    }

    /// Its values among the 64 from `start`, as bits.
    #[inline]
    pub(super) fn window(self, words: &[u64], lists: &[Ranges], start: i64) -> u64 {
        let (least, most) = self.bounds(words);
        if start > most || start < least - 63 {
            return 0;
        }
        let set = if let Some(list) = self.list() {
            lists[list].window(start)
        } else {
            let (at, first) = self.locate(start.max(least));
            let next = if first + 64 <= most { words[at + 1] } else { 0 };
            shifted(words[at], first - start) | shifted(next, first + 64 - start)
        };
        set & mask((least, most), start)
    }

    /// Its least value from `value` up, where `value` lies within the bounds.
    #[inline]
    pub(super) fn next(self, words: &[u64], lists: &[Ranges], value: i64) -> i64 {
        if let Some(list) = self.list() {
            return lists[list].runs_from(value)[0].0.max(value);
        }
        let (mut at, mut start) = self.locate(value);
        let mut word = words[at] & u64::MAX << (value - start);
        while word == 0 {
            (at, start) = (at + 1, start + 64);
            word = words[at];
        }
        start + i64::from(word.trailing_zeros())
    }

    /// Its greatest value from `value` down, where `value` lies within the bounds.
    #[inline]
    pub(super) fn previous(self, words: &[u64], lists: &[Ranges], value: i64) -> i64 {
        if let Some(list) = self.list() {
            let runs = lists[list].runs();
            return runs[runs.partition_point(|run| run.0 <= value) - 1].1.min(value);
        }
        let (mut at, mut start) = self.locate(value);
        let mut word = words[at] & u64::MAX >> (63 - (value - start));
        while word == 0 {
            (at, start) = (at - 1, start - 64);
            word = words[at];
        }
        start + i64::from(word.ilog2())
    }

    /// The last value of the run that its value `first` is in.
    #[inline]
    pub(super) fn end_of_run(self, words: &[u64], lists: &[Ranges], first: i64) -> i64 {
        if let Some(list) = self.list() {
            return lists[list].runs_from(first)[0].1.min(self.bounds(words).1);
        }
        let mut start = first;
        loop {
            let length = self.window(words, lists, start).trailing_ones();
            start += i64::from(length);
            if length < 64 {
                return start - 1;
            }
        }
    }

    /// How many values it has in `low..=high`, which lies within the bounds.
    #[inline]
    pub(super) fn count(self, words: &[u64], lists: &[Ranges], (low, high): Run) -> u64 {
        if low > high {
            return 0;
        }
        if let Some(list) = self.list() {
            let runs = lists[list].runs_from(low).iter().take_while(|run| run.0 <= high);
            return runs.map(|run| (run.1.min(high) - run.0.max(low) + 1) as u64).sum();
        }
        let (mut at, mut start) = self.locate(low);
        let mut count = 0;
        while start <= high {
            count += (words[at] & mask((low, high), start)).count_ones();
            (at, start) = (at + 1, start + 64);
        }
        count.into()
    }
}
