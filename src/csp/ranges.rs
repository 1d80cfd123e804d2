//! The domain of a variable that spans more than 64 values.

use smallvec::SmallVec;

/// The first and the last of some consecutive values.
pub(super) type Run = (i64, i64);

/// A set of integers as sorted runs that neither touch nor overlap, so equal sets compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ranges {
    runs: SmallVec<[Run; 1]>,
    size: u64,
}

fn length((first, last): Run) -> u64 {
    last.abs_diff(first) + 1
}

impl Ranges {
    pub(super) fn new(run: Run) -> Self {
        Self { runs: SmallVec::from_buf([run]), size: length(run) }
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn min(&self) -> i64 {
        self.runs[0].0
    }

    pub(super) fn max(&self) -> i64 {
        self.runs[self.runs.len() - 1].1
    }

    pub(super) fn contains(&self, value: i64) -> bool {
        self.runs.get(self.first_reaching(value)).is_some_and(|run| run.0 <= value)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        if self.runs.spilled() { self.runs.capacity() * size_of::<Run>() } else { 0 }
    }

    fn first_reaching(&self, value: i64) -> usize {
        self.runs.partition_point(|run| run.1 < value)
    }

    /// Removes `low..=high`, and tells `removed` of each run that was there.
    pub(super) fn cut(&mut self, (low, high): Run, mut removed: impl FnMut(Run)) {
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
    pub(super) fn restore(&mut self, mut run: Run) {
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
