//! A set of integers of any size.

use smallvec::SmallVec;

use super::bits::mask;

/// The first and the last of some consecutive values.
pub(in crate::csp) type Run = (i64, i64);

/// A set of integers as sorted runs that neither touch nor overlap, so equal sets compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::csp) struct Ranges {
    runs: SmallVec<[Run; 1]>,
    size: u64,
}

fn length((first, last): Run) -> u64 {
    last.abs_diff(first) + 1
}

impl Ranges {
    pub(in crate::csp) fn new(run: Run) -> Self {
        Self { runs: SmallVec::from_buf([run]), size: length(run) }
    }

    pub(in crate::csp) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(in crate::csp) fn size(&self) -> u64 {
        self.size
    }

    pub(in crate::csp) fn min(&self) -> i64 {
        self.runs[0].0
    }

    pub(in crate::csp) fn max(&self) -> i64 {
        self.runs[self.runs.len() - 1].1
    }

    pub(in crate::csp) fn contains(&self, value: i64) -> bool {
        self.runs.get(self.first_reaching(value)).is_some_and(|run| run.0 <= value)
    }

    /// The runs that reach `value` or lie above it.
    #[inline]
    pub(super) fn runs_from(&self, value: i64) -> &[Run] {
        &self.runs[self.first_reaching(value)..]
    }

    /// Its values among the 64 from `start`, as bits.
    pub(super) fn window(&self, start: i64) -> u64 {
        let runs = self.runs_from(start).iter().take_while(|run| run.0 <= start + 63);
        runs.fold(0, |word, &run| word | mask(run, start))
    }

    pub(in crate::csp) fn heap_bytes(&self) -> usize {
        if self.runs.spilled() { self.runs.capacity() * size_of::<Run>() } else { 0 }
    }

    #[inline]
    fn first_reaching(&self, value: i64) -> usize {
        self.runs.partition_point(|run| run.1 < value)
    }

    /// Removes `low..=high`, and tells `removed` of each run that was there.
    pub(in crate::csp) fn cut(&mut self, (low, high): Run, mut removed: impl FnMut(Run)) {
        let (start, end) =
            (self.first_reaching(low), self.runs.partition_point(|run| run.0 <= high));
        if start >= end {
            return;
        }
        let (first, last) = (self.runs[start].0, self.runs[end - 1].1);
        for run in self.runs.drain(start..end) {
            let gone = (run.0.max(low), run.1.min(high));
            self.size -= length(gone);
            removed(gone);
        }
        if high < last {
            self.runs.insert(start, (high + 1, last));
        }
        if first < low {
            self.runs.insert(start, (first, low - 1));
        }
    }

    /// Puts back a run that [`cut`](Self::cut) removed.
    #[inline]
    pub(in crate::csp) fn restore(&mut self, mut run: Run) {
        self.size += length(run);
        let at = self.first_reaching(run.0);
        if self.runs.get(at).is_some_and(|next| next.0 == run.1 + 1) {
            run.1 = self.runs.remove(at).1;
        }
        match at.checked_sub(1).map(|before| &mut self.runs[before]) {
            Some(previous) if previous.1 + 1 == run.0 => previous.1 = run.1,
            _ => self.runs.insert(at, run),
        }
    }
}
