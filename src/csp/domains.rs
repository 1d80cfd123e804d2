//! Variables, and the values that each may still take.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::{fmt, iter};

use super::ranges::{Ranges, Run};

/// An integer variable of one model. A boolean is a variable over 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    pub(super) index: u32,
    pub(super) model: u32,
}

impl Var {
    /// Values, offsets and sums lie within `-LIMIT..=LIMIT`, so adding a few never overflows.
    pub const LIMIT: i64 = 1 << 60;

    /// How many variables its builder made before it.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.index)
    }
}

/// Where a variable's values are kept.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    /// Bit `i` of its word stands for the value `base + i`.
    Narrow { base: i64 },
    /// In this entry of `Domains::wide`. Its word only tells whether it is fixed.
    Wide(usize),
}

/// What all the states of one model share.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) model: u32,
    pub(super) shapes: Vec<Shape>,
}

/// The word of a wide variable. Like a narrow one's, it has one bit exactly when it is fixed.
pub(super) fn wide_word(ranges: &Ranges) -> u64 {
    if ranges.size() == 1 { 0b1 } else { 0b11 }
}

pub(super) fn is_single(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}

/// The positions of the set bits, lowest first.
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Moves bits up by `distance`, or down if it is negative. Those that leave the word are lost.
pub(super) fn shifted(word: u64, distance: i64) -> u64 {
    match distance {
        0..64 => word << distance,
        -63..0 => word >> -distance,
        _ => 0,
    }
}

/// The values of `low..=high` in a word whose bit zero stands for `base`.
pub(super) fn mask((low, high): Run, base: i64) -> u64 {
    let (low, high) = (low.max(base), high.min(base + 63));
    if low > high { 0 } else { (u64::MAX >> (63 - (high - low))) << (low - base) }
}

/// The values that each variable may still take: a state of a [`Model`](super::Model), and a
/// solution once every variable is fixed. No domain is ever empty.
///
/// # Panics
/// Every method that takes a [`Var`] panics if it belongs to another model.
#[derive(Clone)]
pub struct Domains {
    /// One for each variable, then those that constraints keep running totals in.
    pub(super) words: Vec<u64>,
    pub(super) wide: Vec<Ranges>,
    /// Every variable before this one is fixed.
    pub(super) settled: usize,
    /// Whether propagation was paused short of its fixpoint. Some variable is then open.
    pub(super) is_paused: bool,
    pub(super) layout: Arc<Layout>,
}

impl Domains {
    #[inline]
    pub(super) fn shape(&self, var: Var) -> Shape {
        assert!(var.model == self.layout.model, "{var:?} is a variable of another model");
        self.layout.shapes[var.index()]
    }

    #[inline]
    pub(super) fn var(&self, index: usize) -> Var {
        Var { index: index as u32, model: self.layout.model }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.layout.shapes.len()
    }

    /// Every variable, in the order in which they were made.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        let model = self.layout.model;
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
        self.shape(var);
        is_single(self.words[var.index()])
    }

    /// The value of `var` if it is fixed.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The values of `vars` if all are fixed, as they are in a solution.
    pub fn values_of(&self, vars: &[Var]) -> Option<Vec<i64>> {
        vars.iter().map(|&var| self.value(var)).collect()
    }

    /// The least value of `var`.
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        match self.shape(var) {
            Shape::Narrow { base } => base + i64::from(self.words[var.index()].trailing_zeros()),
            Shape::Wide(at) => self.wide[at].min(),
        }
    }

    /// The greatest value of `var`.
    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        match self.shape(var) {
            Shape::Narrow { base } => base + i64::from(self.words[var.index()].ilog2()),
            Shape::Wide(at) => self.wide[at].max(),
        }
    }

    /// How many values `var` has.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        match self.shape(var) {
            Shape::Narrow { .. } => self.words[var.index()].count_ones().into(),
            Shape::Wide(at) => self.wide[at].size(),
        }
    }

    /// Whether `var` may take `value`.
    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        match self.shape(var) {
            Shape::Narrow { base } => self.words[var.index()] & mask((value, value), base) != 0,
            Shape::Wide(at) => self.wide[at].contains(value),
        }
    }

    /// The values of `var`, in rising order.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        self.ranges(var).flatten()
    }

    /// The values of `var` as rising ranges with gaps between them.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i64>> {
        self.runs(var).map(|(first, last)| first..=last)
    }

    pub(super) fn runs(&self, var: Var) -> impl Iterator<Item = Run> {
        let (base, mut word, wide) = match self.shape(var) {
            Shape::Narrow { base } => (base, self.words[var.index()], &[][..]),
            Shape::Wide(at) => (0, 0, self.wide[at].runs()),
        };
        let narrow = iter::from_fn(move || {
            let start = (word != 0).then_some(word.trailing_zeros())?;
            let first = base + i64::from(start);
            let run = (first, first + i64::from((word >> start).trailing_ones()) - 1);
            word &= !mask(run, base);
            Some(run)
        });
        narrow.chain(wide.iter().copied())
    }

    /// The values of `var` among the 64 from `start`, as bits.
    #[inline]
    pub(super) fn window(&self, var: Var, start: i64) -> u64 {
        match self.shape(var) {
            Shape::Narrow { base } => shifted(self.words[var.index()], base - start),
            Shape::Wide(_) => self.runs(var).fold(0, |word, run| word | mask(run, start)),
        }
    }

    /// Moves `settled` up to the first open variable.
    pub(super) fn settle(&mut self) {
        let first = self.open().next();
        self.settled = first.map_or(self.len(), Var::index);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let spilled: usize = self.wide.iter().map(Ranges::heap_bytes).sum();
        size_of_val(&self.words[..]) + size_of_val(&self.wide[..]) + spilled
    }
}

impl PartialEq for Domains {
    fn eq(&self, other: &Self) -> bool {
        self.layout.model == other.layout.model
            && self.is_paused == other.is_paused
            && self.words == other.words
            && self.wide == other.wide
    }
}

impl Eq for Domains {}

impl Hash for Domains {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words.hash(state);
        self.wide.hash(state);
    }
}

/// Prints as `[3, {0, 2..=5}]`.
impl fmt::Debug for Domains {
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
