//! Constant sets of integers, which also serve as the declared domains.

use std::rc::Rc;

use super::lexer::INFINITY;

/// A range may be huge or open. Any other set was listed in the file, so it is small.
#[derive(Clone, Debug)]
pub(super) enum Set {
    Range(i64, i64),
    /// Ascending, and with a gap.
    List(Rc<[i64]>),
}

impl Set {
    pub(super) const ALL: Self = Self::Range(-INFINITY, INFINITY);
    pub(super) const EMPTY: Self = Self::Range(1, 0);
    pub(super) const BOOLEAN: Self = Self::Range(0, 1);

    pub(super) fn of(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        values.dedup();
        match (values.first(), values.last()) {
            (Some(&min), Some(&max)) if max.abs_diff(min) < values.len() as u64 => {
                Self::Range(min, max)
            }
            (Some(_), Some(_)) => Self::List(values.into()),
            _ => Self::EMPTY,
        }
    }

    pub(super) fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Range(min, max) => (*min, *max),
            Self::List(values) => (values[0], values[values.len() - 1]),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Range(min, max) if min > max)
    }

    /// Its member, if it has exactly one.
    pub(super) fn value(&self) -> Option<i64> {
        let (min, max) = self.bounds();
        (min == max).then_some(min)
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Range(..) if self.is_empty() => 0,
            Self::Range(min, max) => max.abs_diff(*min).saturating_add(1),
            Self::List(values) => values.len() as u64,
        }
    }

    pub(super) fn contains(&self, value: i64) -> bool {
        match self {
            Self::Range(min, max) => (*min..=*max).contains(&value),
            Self::List(values) => values.binary_search(&value).is_ok(),
        }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = i64> + Clone {
        let ((min, max), list): (_, &[i64]) = match self {
            Self::Range(min, max) => ((*min, *max), &[]),
            Self::List(values) => ((1, 0), values),
        };
        (min..=max).chain(list.iter().copied())
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        match (self, other) {
            (&Self::Range(a, b), &Self::Range(c, d)) => Self::Range(a.max(c), b.min(d)),
            (list @ Self::List(values), &Self::Range(min, max))
                if min <= values[0] && values[values.len() - 1] <= max =>
            {
                list.clone()
            }
            (Self::List(values), filter) | (filter, Self::List(values)) => {
                Self::of(values.iter().copied().filter(|&value| filter.contains(value)).collect())
            }
        }
    }
}
