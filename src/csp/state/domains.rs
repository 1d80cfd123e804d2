//! The values that each variable may still take.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::{fmt, iter};

use super::bits::{is_single, runs_of, shifted};
use super::changes::Change;
use super::literal::Literal;
use super::ranges::{Ranges, Run};
use super::var::Var;
use super::wide::{Shape, Wide};

/// The values that each variable may still take: a state of a [`Model`](crate::csp::Model), and a
/// solution once every variable is fixed. No domain is ever empty.
///
/// # Panics
/// Every method that takes a [`Var`] panics if it belongs to another model.
#[derive(Clone)]
pub struct Domains {
    /// One for each variable, then the rest of the wide ones, then the state of propagation.
    pub(in crate::csp) words: Vec<u64>,
    pub(in crate::csp) lists: Vec<Ranges>,
    /// Every variable before this one is fixed.
    pub(in crate::csp) settled: usize,
    /// Whether propagation was paused short of its fixpoint.
    pub(in crate::csp) is_paused: bool,
    pub(in crate::csp) model: u32,
    pub(in crate::csp) shapes: Arc<[Shape]>,
}

impl Domains {
    #[inline(always)]
    pub(in crate::csp) fn shape(&self, var: Var) -> Shape {
        if var.model != self.model {
            refuse_foreign(var);
        }
        self.shapes[var.index()]
    }

    #[inline]
    pub(in crate::csp) fn var(&self, index: usize) -> Var {
        Var { index: index as u32, model: self.model }
    }

    #[inline]
    pub(in crate::csp) fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Every variable, in the order in which they were made.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        let model = self.model;
        (0..self.len() as u32).map(move |index| Var { index, model })
    }

    /// The variables that are not fixed, in that order. In a state of a search the first comes at
    /// once, however many are fixed before it.
    #[inline]
    pub fn open(&self) -> impl Iterator<Item = Var> {
        (self.settled..self.len()).filter(|&at| !is_single(self.words[at])).map(|at| self.var(at))
    }

    /// Whether `var` has one value left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        if var.model != self.model {
            refuse_foreign(var);
        }
        is_single(self.words[var.index()])
    }

    /// The value of `var` if it is fixed.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The values of `vars` if all are fixed, as they are in a solution.
    #[inline]
    pub fn values_of(&self, vars: &[Var]) -> Option<Vec<i64>> {
        vars.iter().map(|&var| self.value(var)).collect()
    }

    /// The least value of `var`.
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        match self.shape(var) {
            Shape::Narrow { base } => base + i64::from(self.words[var.index()].trailing_zeros()),
            Shape::Wide(wide) => wide.bounds(&self.words).0,
        }
    }

    /// The greatest value of `var`.
    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.bounds(var).1
    }

    #[inline(always)]
    pub(in crate::csp) fn bounds(&self, var: Var) -> Run {
        match self.shape(var) {
            Shape::Narrow { base } => bounds_of(self.words[var.index()], base),
            Shape::Wide(wide) => wide.bounds(&self.words),
        }
    }

    /// How many values `var` has.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        match self.shape(var) {
            Shape::Narrow { .. } => self.words[var.index()].count_ones().into(),
            Shape::Wide(_) => Wide::size_in(self.words[var.index()]),
        }
    }

    /// Whether `var` may take `value`.
    #[inline(always)]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        match self.shape(var) {
            Shape::Narrow { base } => {
                let bit = value.wrapping_sub(base) as u64;
                bit < 64 && self.words[var.index()] >> bit & 1 == 1
            }
            Shape::Wide(wide) => wide.has(&self.words, &self.lists, value),
        }
    }

    /// Whether `literal` holds, once all the values of its variable agree on that.
    #[inline(always)]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let settled = |is_true: bool, is_false: bool| (is_true || is_false).then_some(is_true);
        match literal {
            Literal::Equal(var, value) | Literal::NotEqual(var, value) => {
                let is_possible = self.contains(var, value);
                let is_equal = settled(is_possible && self.is_fixed(var), !is_possible)?;
                Some(is_equal == matches!(literal, Literal::Equal(..)))
            }
            Literal::AtMost(var, value) => {
                let (least, most) = self.bounds(var);
                settled(most <= value, least > value)
            }
            Literal::AtLeast(var, value) => {
                let (least, most) = self.bounds(var);
                settled(least >= value, most < value)
            }
        }
    }

    #[inline]
    pub(in crate::csp) fn holds(&self, literal: Literal) -> bool {
        self.truth(literal) == Some(true)
    }

    /// The values of `var` among the 64 from `first`: bit `i` is set if it may take `first + i`.
    /// This is the quickest way to read a small domain.
    #[inline]
    pub fn bits(&self, var: Var, first: i64) -> u64 {
        match self.shape(var) {
            Shape::Narrow { base } => shifted(self.words[var.index()], base.wrapping_sub(first)),
            Shape::Wide(wide) => wide.window(&self.words, &self.lists, first),
        }
    }

    /// The values of `var`, in rising order.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let (mut start, most) = self.bounds(var);
        let mut word = self.bits(var, start);
        iter::from_fn(move || {
            if word == 0 {
                if start + 64 > most {
                    return None;
                }
                start = self.next_value(var, start + 64)?;
                word = self.bits(var, start);
            }
            let value = start + i64::from(word.trailing_zeros());
            word &= word - 1;
            Some(value)
        })
    }

    /// The least value of `var` from `value` up.
    #[inline]
    pub(in crate::csp) fn next_value(&self, var: Var, value: i64) -> Option<i64> {
        let (least, most) = self.bounds(var);
        let value = value.max(least);
        (value <= most).then(|| match self.shape(var) {
            Shape::Narrow { .. } => value + i64::from(self.bits(var, value).trailing_zeros()),
            Shape::Wide(wide) => wide.next(&self.words, &self.lists, value),
        })
    }

    /// The values of `var` as rising ranges with gaps between them.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i64>> {
        self.runs(var).map(|(first, last)| first..=last)
    }

    pub(in crate::csp) fn runs(&self, var: Var) -> impl Iterator<Item = Run> {
        let (shape, mut from) = (self.shape(var), i64::MIN);
        iter::from_fn(move || {
            let first = self.next_value(var, from)?;
            let last = match shape {
                Shape::Narrow { .. } => {
                    first + i64::from(self.bits(var, first).trailing_ones()) - 1
                }
                Shape::Wide(wide) => wide.end_of_run(&self.words, &self.lists, first),
            };
            from = last + 1;
            Some((first, last))
        })
    }

    /// Whether `x` may equal `y + offset`.
    #[inline]
    pub(in crate::csp) fn overlap(&self, x: Var, y: Var, offset: i64) -> bool {
        let mut from = self.min(y) + offset;
        while let Some(start) = self.next_value(x, from) {
            if self.bits(x, start) & self.bits(y, start - offset) != 0 {
                return true;
            }
            let Some(next) = self.next_value(y, start + 64 - offset) else { break };
            from = next + offset;
        }
        false
    }

    /// Whether every variable is fixed and every constraint has heard of it.
    #[inline]
    pub(in crate::csp) fn is_solution(&self) -> bool {
        !self.is_paused && self.open().next().is_none()
    }

    /// Moves `settled` up to the first open variable.
    #[inline]
    pub(in crate::csp) fn settle(&mut self) {
        let first = self.open().next();
        self.settled = first.map_or(self.len(), Var::index);
    }

    /// Gives `var` the values that it has in `other`.
    #[inline]
    pub(in crate::csp) fn copy_from(&mut self, other: &Self, var: Var) {
        self.words[var.index()] = other.words[var.index()];
        if let Shape::Wide(wide) = self.shapes[var.index()] {
            self.words[wide.words()].copy_from_slice(&other.words[wide.words()]);
            if let Some(list) = wide.list() {
                self.lists[list].clone_from(&other.lists[list]);
            }
        }
    }

    /// Takes back `change`, which is the latest one to its variable.
    #[inline]
    pub(in crate::csp) fn revert(&mut self, change: &Change) {
        self.words[change.var as usize] = change.old_word;
        let Shape::Wide(wide) = self.shapes[change.var as usize] else { return };
        let at = wide.words().start;
        (self.words[at], self.words[at + 1]) = (change.before.0 as u64, change.before.1 as u64);
        if let Some(list) = wide.list() {
            for (low, high) in runs_of(change.removed) {
                self.lists[list].restore((change.first + low, change.first + high));
            }
        } else if change.removed != 0 {
            self.words[wide.locate(change.first).0] |= change.removed;
        }
    }

    pub(in crate::csp) fn heap_bytes(&self) -> usize {
        let spilled: usize = self.lists.iter().map(Ranges::heap_bytes).sum();
        size_of_val(&self.words[..]) + size_of_val(&self.lists[..]) + spilled
    }

    /// The variables whose own word does not tell all their values.
    fn wide_vars(&self) -> impl Iterator<Item = Var> {
        self.vars().filter(|var| matches!(self.shapes[var.index()], Shape::Wide(_)))
    }
}

#[inline(always)]
pub(super) fn bounds_of(word: u64, base: i64) -> Run {
    // Domains are never empty; saying so spares the tests for zero.
    let (low, high) = ((word | 1 << 63).trailing_zeros(), (word | 1).ilog2());
    (base + i64::from(low), base + i64::from(high))
}

#[cold]
fn refuse_foreign(var: Var) -> ! {
    panic!("{var:?} is a variable of another model")
}

impl PartialEq for Domains {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.model == other.model
            && self.is_paused == other.is_paused
            && self.words[..self.len()] == other.words[..self.len()]
            && self.wide_vars().all(|var| self.runs(var).eq(other.runs(var)))
    }
}

impl Eq for Domains {}

impl Hash for Domains {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words[..self.len()].hash(state);
        self.wide_vars().flat_map(|var| self.runs(var)).for_each(|run| run.hash(state));
    }
}

/// Prints as `[3, {0, 2..=5}]`.
impl fmt::Debug for Domains {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |(first, last): Run| {
            if first == last { first.to_string() } else { format!("{first}..={last}") }
        };
        let domain = |var| {
            let runs = self.runs(var).map(run).collect::<Vec<_>>().join(", ");
            if self.is_fixed(var) { runs } else { format!("{{{runs}}}") }
        };
        write!(f, "[{}]", self.vars().map(domain).collect::<Vec<_>>().join(", "))
    }
}
