//! What a store records when a domain shrinks.

use std::collections::VecDeque;

use super::literal::Literal;
use super::ranges::Run;

/// The change to a variable that makes a [`Propagator`](crate::csp::Propagator) run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "propagation condition")]
pub enum Event {
    /// It loses any value.
    Domain,
    /// Its least or its greatest value goes.
    Bounds,
    /// Its least value goes.
    Min,
    /// Its greatest value goes.
    Max,
    /// It is left with one value.
    Fixed,
    /// No change does.
    Never,
}

impl Event {
    /// The change that can make `literal` false.
    #[inline]
    pub(in crate::csp) fn refuting(literal: Literal) -> Self {
        match literal {
            Literal::Equal(..) => Self::Domain,
            Literal::NotEqual(..) => Self::Fixed,
            Literal::AtMost(..) => Self::Min,
            Literal::AtLeast(..) => Self::Max,
        }
    }
}

/// A set of events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::csp) struct Events(u8);

impl Events {
    pub(in crate::csp) const NONE: Self = Self(0);
    pub(in crate::csp) const FIXED: Self = Self(1);
    pub(in crate::csp) const BOUNDS: Self = Self(2 | 4);
    const DOMAIN: Self = Self(8);
    /// Something other than the propagator that ran last made a change.
    pub(in crate::csp) const FOREIGN: Self = Self(16);
    pub(in crate::csp) const ALL: Self = Self(31);

    #[inline(always)]
    pub(super) fn of(is_fixed: bool, lost_min: bool, lost_max: bool) -> Self {
        Self(
            Self::DOMAIN.0 | u8::from(is_fixed) | u8::from(lost_min) << 1 | u8::from(lost_max) << 2,
        )
    }

    #[inline(always)]
    pub(in crate::csp) fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<Event> for Events {
    #[inline]
    fn from(event: Event) -> Self {
        match event {
            Event::Domain => Self::DOMAIN,
            Event::Bounds => Self::BOUNDS,
            Event::Min => Self(2),
            Event::Max => Self(4),
            Event::Fixed => Self::FIXED,
            Event::Never => Self::NONE,
        }
    }
}

/// The variables whose constraints have not yet heard of a change, oldest first.
#[derive(Debug, Default)]
pub(in crate::csp) struct Changed {
    order: VecDeque<u32>,
    events: Vec<Events>,
    /// Whether a propagator is running that may not need to hear of its own changes.
    pub(in crate::csp) is_in_run: bool,
}

impl Changed {
    #[inline(always)]
    pub(in crate::csp) fn push(&mut self, var: usize, events: Events) {
        if var >= self.events.len() {
            self.grow(var);
        }
        let known = &mut self.events[var];
        if *known == Events::NONE {
            self.order.push_back(var as u32);
        }
        known.0 |= events.0 | if self.is_in_run { 0 } else { Events::FOREIGN.0 };
    }

    #[cold]
    fn grow(&mut self, var: usize) {
        self.events.resize((var + 1).next_power_of_two().max(128), Events::NONE);
    }

    #[inline]
    pub(in crate::csp) fn pop(&mut self) -> Option<(usize, Events)> {
        let var = self.order.pop_front()? as usize;
        Some((var, std::mem::take(&mut self.events[var])))
    }

    #[inline]
    pub(in crate::csp) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// One narrowing of one variable, in the detail that conflict analysis needs.
#[derive(Clone, Copy, Debug)]
pub(in crate::csp) struct Change {
    pub(in crate::csp) var: u32,
    /// Whether [`Store::assign`](super::Store::assign) made it.
    pub(in crate::csp) is_assignment: bool,
    pub(super) old_word: u64,
    pub(in crate::csp) before: Run,
    pub(in crate::csp) after: Run,
    /// Besides what the bounds left behind, the value `first + i` went for each bit `i` of `removed`.
    pub(super) first: i64,
    pub(super) removed: u64,
}

impl Change {
    /// Whether it removed `value`, or a bound passed over it.
    #[inline]
    pub(in crate::csp) fn covers(&self, value: i64) -> bool {
        let bit = value.wrapping_sub(self.first) as u64;
        let is_within = |(least, most): Run| (least..=most).contains(&value);
        bit < 64 && self.removed >> bit & 1 == 1 || is_within(self.before) && !is_within(self.after)
    }

    /// The least and greatest values that it covers.
    #[inline]
    pub(in crate::csp) fn reach(&self) -> Run {
        let (before, after) = (self.before, self.after);
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        if self.removed != 0 {
            low = self.first + i64::from(self.removed.trailing_zeros());
            high = self.first + i64::from(self.removed.ilog2());
        }
        if after.0 > before.0 {
            (low, high) = (before.0, high.max(after.0 - 1));
        }
        if after.1 < before.1 {
            (low, high) = (low.min(after.1 + 1), before.1);
        }
        (low, high)
    }

    /// Whether `literal` holds after it, going by what it records.
    #[inline]
    pub(in crate::csp) fn establishes(&self, literal: Literal) -> bool {
        match literal {
            Literal::Equal(_, value) => self.after == (value, value),
            Literal::NotEqual(_, value) => self.covers(value),
            Literal::AtMost(_, value) => self.after.1 <= value && value < self.before.1,
            Literal::AtLeast(_, value) => self.after.0 >= value && value > self.before.0,
        }
    }
}
