//! Narrowing a variable that spans more than 64 values.

use super::{Conflict, Memory, Store};
use crate::csp::state::bits::{mask, runs_of, shifted};
use crate::csp::state::changes::{Change, Events};
use crate::csp::state::ranges::Run;
use crate::csp::state::var::Var;
use crate::csp::state::wide::Wide;

/// Learning has a literal for each value of a hole, so it does not make holes longer than this.
/// The constraint that asked for one runs again once the variable is fixed.
const LONGEST_LEARNT_HOLE: i64 = 1024;

impl Store {
    /// Keeps the values in `low..=high`, which is narrower than the bounds.
    pub(super) fn move_bounds(
        &mut self,
        var: usize,
        wide: Wide,
        (low, high): Run,
    ) -> Result<(), Conflict> {
        if low > high {
            return Err(Conflict);
        }
        let (words, lists) = (&self.words, &self.lists);
        let (before, size) = (wide.bounds(words), Wide::size_in(words[var]));
        if size == (before.1 - before.0 + 1) as u64 {
            self.resize(var, wide, (low, high), (high - low + 1) as u64, (0, 0));
            return Ok(());
        }
        let least = wide.next(words, lists, low);
        if least > high {
            return Err(Conflict);
        }
        let most = wide.previous(words, lists, high);
        let left = if least == most {
            1
        } else {
            size - wide.count(words, lists, (before.0, least - 1))
                - wide.count(words, lists, (most + 1, before.1))
        };
        self.resize(var, wide, (least, most), left, (0, 0));
        Ok(())
    }

    pub(super) fn cut_wide(&mut self, var: Var, wide: Wide, run: Run) -> Result<(), Conflict> {
        let ((low, high), (least, most)) = (run, wide.bounds(&self.words));
        if low > high || high < least || low > most {
            return Ok(());
        }
        if low <= least {
            return self.move_bounds(var.index(), wide, (high.saturating_add(1), most));
        }
        if high >= most {
            return self.move_bounds(var.index(), wide, (least, low - 1));
        }
        if let Some(list) = wide.list()
            && self.memory != Memory::History
        {
            let count = wide.count(&self.words, &self.lists, run);
            if count > 0 {
                self.cut_list(list, run);
                self.resize(var.index(), wide, (least, most), self.size(var) - count, (0, 0));
            }
        } else if high - low < LONGEST_LEARNT_HOLE {
            for first in (low..=high).step_by(64) {
                self.remove_bits(var, first, mask(run, first))?;
            }
        }
        Ok(())
    }

    /// Removes the value `first + i`, which the variable has, for each bit `i` of `gone`.
    pub(super) fn remove_present(
        &mut self,
        var: usize,
        wide: Wide,
        first: i64,
        gone: u64,
    ) -> Result<(), Conflict> {
        if u64::from(gone.count_ones()) == Wide::size_in(self.words[var]) {
            return Err(Conflict);
        }
        if let Some(list) = wide.list() {
            runs_of(gone).for_each(|(low, high)| self.cut_list(list, (first + low, first + high)));
            self.close_up(var, wide, first, gone);
            return Ok(());
        }
        // The values lie in one or two words of the bitmap.
        let (at, start) = wide.locate(first + i64::from(gone.trailing_zeros()));
        for (at, start) in [(at, start), (at + 1, start + 64)] {
            let part = shifted(gone, first - start);
            if part != 0 {
                self.write(at, self.words[at] & !part);
                self.close_up(var, wide, start, part);
            }
        }
        Ok(())
    }

    fn cut_list(&mut self, list: usize, run: Run) {
        self.domains.lists[list].cut(run, |run| {
            if self.memory >= Memory::Trail {
                self.cuts.push((list as u32, run));
            }
        });
    }

    /// Brings the bounds and the size up to date with a set that has just lost `gone`.
    fn close_up(&mut self, var: usize, wide: Wide, first: i64, gone: u64) {
        let (words, lists) = (&self.words, &self.lists);
        let (least, most) = wide.bounds(words);
        let after = (wide.next(words, lists, least), wide.previous(words, lists, most));
        let size = Wide::size_in(words[var]) - u64::from(gone.count_ones());
        self.resize(var, wide, after, size, (first, gone));
    }

    fn resize(&mut self, var: usize, wide: Wide, after: Run, size: u64, holes: (i64, u64)) {
        let (before, old_word) = (wide.bounds(&self.words), self.words[var]);
        let (lost_min, lost_max) = (after.0 != before.0, after.1 != before.1);
        self.write(var, Wide::word_of_size(size));
        if lost_min {
            self.write(wide.words().start, after.0 as u64);
        }
        if lost_max {
            self.write(wide.words().start + 1, after.1 as u64);
        }
        if self.memory != Memory::Nothing {
            self.changed.push(var, Events::of(size == 1, lost_min, lost_max));
        }
        if self.memory == Memory::History {
            let (var, (first, removed), is_assignment) = (var as u32, holes, false);
            self.history.push(Change {
                var,
                is_assignment,
                old_word,
                before,
                after,
                first,
                removed,
            });
        }
    }
}
