//! Narrowing domains, and taking that back.

use std::fmt;
use std::ops::Deref;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::bits::{is_single, mask, shifted};
use super::changes::{Change, Changed, Events};
use super::domains::{Domains, bounds_of};
use super::literal::Literal;
use super::ranges::Run;
use super::var::Var;
use super::wide::Shape;
use crate::support::bits::set_bits;

mod wide;

/// No solution lies within the domains. A propagator passes it up with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "failure")]
pub struct Conflict;

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the constraints cannot all hold")
    }
}

impl std::error::Error for Conflict {}

/// What a store remembers of its changes. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::csp) enum Memory {
    Nothing,
    /// Which variables changed.
    Changes,
    /// How to take each change back.
    Trail,
    /// Each [`Change`].
    History,
}

/// A point to return to.
#[derive(Clone, Copy, Debug)]
pub(in crate::csp) struct Mark {
    pub(in crate::csp) trail: usize,
    cuts: usize,
    settled: usize,
    is_paused: bool,
}

/// [`Domains`] that a [`Propagator`](crate::csp::Propagator) may narrow. It reads as they do.
///
/// Each method that narrows returns [`Conflict`] if it would leave a variable no value, and
/// panics if the variable belongs to another model.
#[derive(Debug)]
pub struct Store {
    pub(in crate::csp) domains: Domains,
    pub(in crate::csp) changed: Changed,
    /// While a search is being explained, the variables given to `assign`.
    pub(in crate::csp) assigned: Option<Vec<Var>>,
    /// Each word that was overwritten, and what it held.
    pub(in crate::csp) trail: Vec<(u32, u64)>,
    /// Each run that was cut from a list.
    cuts: Vec<(u32, Run)>,
    pub(in crate::csp) history: Vec<Change>,
    pub(in crate::csp) memory: Memory,
    /// The first and the end of the words that hold the running propagator's state.
    pub(in crate::csp) own_words: (u32, u32),
    /// What propagators keep that stays valid after backtracking, such as a matching.
    pub(in crate::csp) memos: Vec<Vec<u32>>,
    /// Room for a propagator to work in.
    pub(in crate::csp) scratch: Vec<u64>,
    /// The runs read in narrowing wide domains, which the size of a scope does not foretell.
    pub(in crate::csp) runs_read: u64,
}

impl Deref for Store {
    type Target = Domains;

    #[inline]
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
        let known = self.history.len();
        self.between(var, value, value)?;
        if let Some(change) = self.history.get_mut(known) {
            change.is_assignment = true;
        }
        Ok(())
    }

    /// Removes `value` from `var`.
    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.contains(var, value) { self.cut(var, (value, value)) } else { Ok(()) }
    }

    /// Removes the values below `least` from `var`.
    #[inline]
    pub fn at_least(&mut self, var: Var, least: i64) -> Result<(), Conflict> {
        self.between(var, least, i64::MAX)
    }

    /// Removes the values above `most` from `var`.
    #[inline]
    pub fn at_most(&mut self, var: Var, most: i64) -> Result<(), Conflict> {
        self.between(var, i64::MIN, most)
    }

    /// Makes `literal` true.
    #[inline]
    pub fn impose(&mut self, literal: Literal) -> Result<(), Conflict> {
        match literal {
            Literal::Equal(var, value) => self.assign(var, value),
            Literal::NotEqual(var, value) => self.remove(var, value),
            Literal::AtMost(var, value) => self.at_most(var, value),
            Literal::AtLeast(var, value) => self.at_least(var, value),
        }
    }

    /// Removes from `var` each value that `keep` refuses. It asks about every value, so narrow a
    /// huge domain by its bounds instead.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        self.retain_by(var, |_, value| keep(value))
    }

    /// Keeps in `var` only the values `first + i` for which bit `i` of `kept` is set. This is the
    /// quickest way to narrow a small domain to a set.
    #[inline]
    pub fn retain_bits(&mut self, var: Var, first: i64, kept: u64) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            return self.keep_bits(var.index(), base, shifted(kept, first.saturating_sub(base)));
        }
        self.between(var, first, first.saturating_add(63))?;
        self.remove_bits(var, first, !kept)
    }

    /// Word `index` of the running propagator's [state](crate::csp::Propagator::initial_state).
    ///
    /// # Panics
    /// If it has no such word.
    #[inline]
    pub fn state(&self, index: usize) -> u64 {
        self.words[self.own_word(index)]
    }

    /// Sets that word. Backtracking restores it.
    ///
    /// # Panics
    /// If the running propagator has no such word.
    #[inline]
    pub fn set_state(&mut self, index: usize, word: u64) {
        let at = self.own_word(index);
        if self.words[at] != word {
            self.write(at, word);
        }
    }
}

impl Store {
    #[inline]
    pub(in crate::csp) fn new(domains: Domains, memory: Memory) -> Self {
        let (changed, assigned, trail, cuts, history, own_words, memos, scratch) =
            Default::default();
        Self {
            domains,
            changed,
            assigned,
            trail,
            cuts,
            history,
            memory,
            own_words,
            memos,
            scratch,
            runs_read: 0,
        }
    }

    #[inline]
    fn own_word(&self, index: usize) -> usize {
        let (first, end) = self.own_words;
        assert!(index < (end - first) as usize, "the propagator's state has no such word");
        first as usize + index
    }

    #[inline]
    pub(in crate::csp) fn between(
        &mut self,
        var: Var,
        low: i64,
        high: i64,
    ) -> Result<(), Conflict> {
        match self.shape(var) {
            Shape::Narrow { base } => self.keep_bits(var.index(), base, mask((low, high), base)),
            Shape::Wide(wide) => {
                let (least, most) = wide.bounds(&self.words);
                if low <= least && most <= high {
                    return Ok(());
                }
                self.move_bounds(var.index(), wide, (low.max(least), high.min(most)))
            }
        }
    }

    /// Removes the values of `run`.
    pub(in crate::csp) fn cut(&mut self, var: Var, run: Run) -> Result<(), Conflict> {
        match self.shape(var) {
            Shape::Narrow { base } => self.keep_bits(var.index(), base, !mask(run, base)),
            Shape::Wide(wide) => self.cut_wide(var, wide, run),
        }
    }

    /// Removes the value `first + i` for each bit `i` of `gone`.
    #[inline]
    pub(in crate::csp) fn remove_bits(
        &mut self,
        var: Var,
        first: i64,
        gone: u64,
    ) -> Result<(), Conflict> {
        match self.shape(var) {
            Shape::Narrow { base } => {
                self.keep_bits(var.index(), base, !shifted(gone, first - base))
            }
            Shape::Wide(wide) => match gone & self.bits(var, first) {
                0 => Ok(()),
                gone => self.remove_present(var.index(), wide, first, gone),
            },
        }
    }

    /// Like [`retain`](Self::retain), for a test that reads other variables.
    #[inline]
    pub(in crate::csp) fn retain_by(
        &mut self,
        var: Var,
        mut keep: impl FnMut(&Domains, i64) -> bool,
    ) -> Result<(), Conflict> {
        let mut from = i64::MIN;
        while let Some(first) = self.next_value(var, from) {
            let gone = set_bits(self.bits(var, first))
                .fold(0, |gone, bit| gone | u64::from(!keep(self, first + bit as i64)) << bit);
            self.remove_bits(var, first, gone)?;
            from = first + 64;
        }
        Ok(())
    }

    /// Keeps the values within `runs`, which are sorted by their first values.
    pub(in crate::csp) fn keep_runs(&mut self, var: Var, runs: &[Run]) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            let kept = runs.iter().fold(0, |kept, &run| kept | mask(run, base));
            return self.keep_bits(var.index(), base, kept);
        }
        let (mut gap, size) = (i64::MIN, self.size(var));
        for &(first, last) in runs {
            self.cut(var, (gap, first.saturating_sub(1)))?;
            gap = gap.max(last.saturating_add(1));
        }
        self.cut(var, (gap, i64::MAX))?;
        // A round that this count ends must have made progress, or resuming it would never end.
        if self.size(var) < size {
            self.runs_read += runs.len() as u64;
        }
        Ok(())
    }

    /// Keeps in `var` the values of `other`, each plus `offset`.
    #[inline]
    pub(in crate::csp) fn keep_shared(
        &mut self,
        var: Var,
        other: Var,
        offset: i64,
    ) -> Result<(), Conflict> {
        if let Shape::Narrow { base } = self.shape(var) {
            return self.keep_bits(var.index(), base, self.bits(other, base - offset));
        }
        let runs: SmallVec<[Run; 8]> =
            self.runs(other).map(|(first, last)| (first + offset, last + offset)).collect();
        self.keep_runs(var, &runs)
    }

    #[inline(always)]
    fn keep_bits(&mut self, var: usize, base: i64, kept: u64) -> Result<(), Conflict> {
        let old = self.words[var];
        match old & kept {
            0 => return Err(Conflict),
            new if new != old => self.change_bits(var, base, old, new),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn change_bits(&mut self, var: usize, base: i64, old: u64, new: u64) {
        self.domains.words[var] = new;
        if self.memory != Memory::Nothing {
            self.record_bits(var, base, old, new);
        }
    }

    fn record_bits(&mut self, var: usize, base: i64, old: u64, new: u64) {
        let removed = old ^ new;
        let lost_min = removed & old.wrapping_neg() & old != 0;
        self.changed.push(var, Events::of(is_single(new), lost_min, removed > new));
        if self.memory >= Memory::Trail {
            self.trail.push((var as u32, old));
        }
        if self.memory == Memory::History {
            self.history.push(Change {
                var: var as u32,
                is_assignment: false,
                old_word: old,
                before: bounds_of(old, base),
                after: bounds_of(new, base),
                first: base,
                removed,
            });
        }
    }

    /// Sets a word so that [`undo`](Self::undo) restores it.
    #[inline]
    pub(in crate::csp) fn write(&mut self, at: usize, word: u64) {
        let old = std::mem::replace(&mut self.domains.words[at], word);
        if self.memory >= Memory::Trail {
            self.trail.push((at as u32, old));
        }
    }

    #[inline]
    pub(in crate::csp) fn mark(&self) -> Mark {
        let (trail, cuts) = (self.trail.len(), self.cuts.len());
        Mark { trail, cuts, settled: self.settled, is_paused: self.is_paused }
    }

    /// Keeps only the oldest entry for each word from position `from` of the trail, so that a
    /// bound which crept a long way takes little room.
    #[cold]
    pub(in crate::csp) fn condense(&mut self, from: usize) {
        let mut seen = FxHashSet::default();
        self.trail.extract_if(from.., |&mut (at, _)| !seen.insert(at)).for_each(drop);
    }

    /// Makes every change so far permanent.
    #[inline]
    pub(in crate::csp) fn commit(&mut self) {
        self.trail.clear();
        self.cuts.clear();
        self.history.clear();
    }

    #[inline]
    pub(in crate::csp) fn undo(&mut self, mark: Mark) {
        (self.domains.settled, self.domains.is_paused) = (mark.settled, mark.is_paused);
        for &(at, old) in self.trail[mark.trail..].iter().rev() {
            self.domains.words[at as usize] = old;
        }
        self.trail.truncate(mark.trail);
        for &(list, run) in self.cuts[mark.cuts..].iter().rev() {
            self.domains.lists[list as usize].restore(run);
        }
        self.cuts.truncate(mark.cuts);
    }
}
