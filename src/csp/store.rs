//! Narrowing domains, and taking that back.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

use super::domains::{Domains, Shape, Var, bits, mask, shifted, wide_word};
use super::ranges::Run;

/// No solution lies within the domains. A propagator passes it up with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the constraints cannot all hold")
    }
}

impl std::error::Error for Conflict {}

/// Numbers waiting their turn, each at most once.
#[derive(Debug, Default)]
pub(super) struct Queue {
    order: VecDeque<u32>,
    waiting: Vec<bool>,
}

impl Queue {
    #[inline]
    pub(super) fn push(&mut self, item: usize) {
        if item >= self.waiting.len() {
            self.waiting.resize((item + 1).next_power_of_two().max(128), false);
        }
        if !std::mem::replace(&mut self.waiting[item], true) {
            self.order.push_back(item as u32);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let item = self.order.pop_front()? as usize;
        self.waiting[item] = false;
        Some(item)
    }

    pub(super) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// One change to take back.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Undo {
    Word { at: u32, old: u64 },
    Run { at: u32, run: Run },
}

/// What a store remembers of its changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Memory {
    Nothing,
    /// Which variables changed.
    Changes,
    /// That, and how to take each change back.
    Trail,
}

/// A point to return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    trail: usize,
    settled: usize,
    is_paused: bool,
}

/// [`Domains`] that a [`Propagator`](super::Propagator) may narrow. It reads as they do.
///
/// Each method that narrows returns [`Conflict`] if it would leave a variable no value, and
/// panics if the variable belongs to another model.
#[derive(Debug)]
pub struct Store {
    pub(super) domains: Domains,
    /// Variables whose constraints have not yet heard of a change.
    pub(super) changed: Queue,
    /// While a search is being explained, the variables given to `assign`.
    pub(super) assigned: Option<Vec<Var>>,
    trail: Vec<Undo>,
    memory: Memory,
}

impl Deref for Store {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        &self.domains
    }
}

#[allow(clippy::missing_errors_doc, reason = "the type's docs state the one error")]
impl Store {
    /// Fixes `var` to `value`.
    #[inline]
    pub fn assign(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if !self.contains(var, value) {
            return Err(Conflict);
        }
        if let Some(assigned) = &mut self.assigned {
            assigned.push(var);
        }
        self.between(var, value, value)
    }

    /// Removes `value` from `var`.
    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        self.cut(var, (value, value))
    }

    /// Removes the values below `least` from `var`.
    #[inline]
    pub fn at_least(&mut self, var: Var, least: i64) -> Result<(), Conflict> {
        self.cut(var, (i64::MIN, least.saturating_sub(1)))
    }

    /// Removes the values above `most` from `var`.
    #[inline]
    pub fn at_most(&mut self, var: Var, most: i64) -> Result<(), Conflict> {
        self.cut(var, (most.saturating_add(1), i64::MAX))
    }

    /// Removes from `var` each value that `keep` refuses. It asks about every value, so narrow a
    /// huge domain by its bounds instead.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            let kept = bits(self.words[var.index()])
                .fold(0, |kept, bit| kept | u64::from(keep(base + bit as i64)) << bit);
            return self.keep_bits(var.index(), kept);
        }
        let refused: Vec<i64> = self.values(var).filter(|&value| !keep(value)).collect();
        refused.into_iter().try_for_each(|value| self.remove(var, value))
    }

    /// Keeps in `var` only the values `first + i` for which bit `i` of `kept` is set. This is the
    /// quickest way to narrow a small domain to a set.
    #[inline]
    pub fn retain_bits(&mut self, var: Var, first: i64, kept: u64) -> Result<(), Conflict> {
        match self.shape(var) {
            Shape::Narrow { base } => {
                self.keep_bits(var.index(), shifted(kept, first.saturating_sub(base)))
            }
            Shape::Wide(_) => {
                let values = bits(kept).map(|bit| first.saturating_add(bit as i64));
                self.keep_runs(var, values.map(|value| (value, value)))
            }
        }
    }
}

impl Store {
    pub(super) fn new(domains: Domains, memory: Memory) -> Self {
        Self { domains, changed: Queue::default(), assigned: None, trail: Vec::new(), memory }
    }

    #[inline]
    pub(super) fn between(&mut self, var: Var, least: i64, most: i64) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            return self.keep_bits(var.index(), mask((least, most), base));
        }
        self.at_least(var, least)?;
        self.at_most(var, most)
    }

    /// Keeps the values within `runs`, which are sorted by their first values.
    pub(super) fn keep_runs(
        &mut self,
        var: Var,
        runs: impl IntoIterator<Item = Run>,
    ) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            let kept = runs.into_iter().fold(0, |kept, run| kept | mask(run, base));
            return self.keep_bits(var.index(), kept);
        }
        let mut gap = i64::MIN;
        for (first, last) in runs {
            self.cut(var, (gap, first.saturating_sub(1)))?;
            gap = gap.max(last.saturating_add(1));
        }
        self.cut(var, (gap, i64::MAX))
    }

    /// Keeps in `var` the values of `other`, each plus `offset`.
    pub(super) fn keep_shared(
        &mut self,
        var: Var,
        other: Var,
        offset: i64,
    ) -> Result<(), Conflict> {
        let runs: SmallVec<[Run; 8]> =
            self.runs(other).map(|(first, last)| (first + offset, last + offset)).collect();
        self.keep_runs(var, runs)
    }

    #[inline]
    fn cut(&mut self, var: Var, run: Run) -> Result<(), Conflict> {
        match self.shape(var) {
            Shape::Narrow { base } => self.keep_bits(var.index(), !mask(run, base)),
            Shape::Wide(at) => self.cut_wide(var.index(), at, run),
        }
    }

    fn cut_wide(&mut self, index: usize, at: usize, run: Run) -> Result<(), Conflict> {
        let ranges = &mut self.domains.wide[at];
        if run.0 > run.1 {
            return Ok(());
        }
        if run.0 <= ranges.min() && ranges.max() <= run.1 {
            return Err(Conflict);
        }
        let before = ranges.size();
        ranges.cut(run, |run| {
            if self.memory == Memory::Trail {
                self.trail.push(Undo::Run { at: at as u32, run });
            }
        });
        if ranges.size() < before {
            let word = wide_word(ranges);
            self.change(index, word);
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_bits(&mut self, index: usize, kept: u64) -> Result<(), Conflict> {
        let old = self.words[index];
        match old & kept {
            0 => return Err(Conflict),
            new if new != old => self.change(index, new),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn change(&mut self, index: usize, word: u64) {
        self.write(index, word);
        if self.memory != Memory::Nothing {
            self.changed.push(index);
        }
    }

    /// Sets a word so that [`undo`](Self::undo) restores it.
    #[inline]
    pub(super) fn write(&mut self, at: usize, word: u64) {
        let old = std::mem::replace(&mut self.domains.words[at], word);
        if self.memory == Memory::Trail && old != word {
            self.trail.push(Undo::Word { at: at as u32, old });
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), settled: self.settled, is_paused: self.is_paused }
    }

    /// Joins the neighbouring runs that were cut since `mark`, so that a bound which crept a long
    /// way takes one entry of the trail.
    #[cold]
    pub(super) fn condense(&mut self, mark: Mark) {
        let is_run = |undo: &mut Undo| matches!(undo, Undo::Run { .. });
        let mut cuts: Vec<_> = self.trail.extract_if(mark.trail.., is_run).collect();
        cuts.sort_unstable();
        cuts.dedup_by(|next, kept| match (next, kept) {
            (Undo::Run { at, run: next }, Undo::Run { at: same, run })
                if at == same && run.1 + 1 == next.0 =>
            {
                run.1 = next.1;
                true
            }
            _ => false,
        });
        self.trail.append(&mut cuts);
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        (self.domains.settled, self.domains.is_paused) = (mark.settled, mark.is_paused);
        for undo in self.trail.drain(mark.trail..).rev() {
            match undo {
                Undo::Word { at, old } => self.domains.words[at as usize] = old,
                Undo::Run { at, run } => self.domains.wide[at as usize].restore(run),
            }
        }
    }
}
