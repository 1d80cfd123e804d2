//! Placing values along an axis, and choosing its ticks.

use crate::compare::{Amount, statistics, units};

/// As many labels as fit across a phone.
const MOST_TICKS: usize = 6;

/// What an axis measures.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Count,
    Number,
    Bytes,
    Nanoseconds,
    Fraction,
}

impl Unit {
    pub(super) fn write(self, value: f64) -> String {
        match self {
            Self::Count => units::count(value.round() as u64),
            Self::Number => Amount::Real(value).to_string(),
            Self::Bytes => units::bytes(value.round() as usize),
            Self::Nanoseconds => units::time(statistics::duration(value)),
            Self::Fraction => units::percent(value),
        }
    }

    /// A round value, in as few letters as say it exactly.
    pub(super) fn tick(self, value: f64) -> String {
        let (names, fitting): (&[_], _) = match self {
            Self::Nanoseconds => (&[" ns", " µs", " ms", " s"], 1000.0),
            Self::Count | Self::Number => (&["", "k", "M", "G", "T", "P", "E"], 10_000.0),
            Self::Bytes | Self::Fraction => return self.write(value),
        };
        let thousands = if value.abs() < fitting { 0.0 } else { value.abs().log10() / 3.0 + 1e-9 };
        let thousands = (thousands as usize).min(names.len() - 1);
        format!("{}{}", Amount::Real(value / 1000_f64.powi(thousands as i32)), names[thousands])
    }
}

pub(super) struct Axis {
    pub(super) unit: Unit,
    is_logarithmic: bool,
    /// The ends, as logarithms on a logarithmic axis.
    low: f64,
    high: f64,
}

impl Axis {
    /// An axis of at least one decade around `values`. What is not positive is put at its start.
    pub(super) fn logarithmic(unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = range(values.filter(|&value| value > 0.0).map(f64::log10));
        let margin = ((high - low) * 0.04).max((1.1 - (high - low)) / 2.0);
        let floor = if matches!(unit, Unit::Number) { f64::MIN } else { -0.05 };
        let start = (low - margin).max(floor);
        Self { unit, is_logarithmic: true, low: start, high: (high + margin).max(start + 1.1) }
    }

    pub(super) fn linear(unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = range(values);
        let margin = if high > low { (high - low) * 0.04 } else { (high.abs() * 0.1).max(1.0) };
        let start = if low >= 0.0 { (low - margin).max(0.0) } else { low - margin };
        Self { unit, is_logarithmic: false, low: start, high: high + margin }
    }

    /// Logarithmic if the values are positive and span more than a factor of 30.
    pub(super) fn fitting(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (low, high) = range(values.clone());
        if low > 0.0 && high > 30.0 * low {
            Self::logarithmic(Unit::Number, values)
        } else {
            Self::linear(Unit::Number, values)
        }
    }

    /// How far along it `value` lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let place = if self.is_logarithmic { value.max(0.0).log10() } else { value };
        let share = (place - self.low) / (self.high - self.low);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// The finest round values of which few enough lie on it.
    #[inline]
    pub(super) fn ticks(&self) -> Vec<f64> {
        let multiples = |step: f64| {
            let first = (self.low / step).ceil();
            // Adding zero turns a negative zero into a plain one.
            let all = (0..=MOST_TICKS).map(move |index| (first + index as f64) * step + 0.0);
            all.filter(|&tick| tick <= self.high)
        };
        let fits = |ticks: &Vec<f64>| ticks.len() <= MOST_TICKS;
        let (span, power) = (self.high - self.low, |exponent| 10_f64.powf(exponent));
        if !self.is_logarithmic {
            let least = if matches!(self.unit, Unit::Count) { 1.0 } else { 0.0 };
            let decade = power((span / MOST_TICKS as f64).log10().floor()).max(least);
            let steps = [1.0, 2.0, 5.0, 10.0, 20.0].map(|factor| factor * decade);
            return steps
                .map(|it| multiples(it).collect())
                .into_iter()
                .find(fits)
                .unwrap_or_default();
        }
        let within_decades = |factors: &[f64]| {
            let decades = (self.low.floor() as i32..=self.high as i32).map(|it| power(it.into()));
            let all = decades.flat_map(|decade| factors.iter().map(move |factor| factor * decade));
            all.filter(|tick| (self.low..=self.high).contains(&tick.log10())).collect()
        };
        let fine = [&[1.0, 2.0, 5.0][..], &[1.0, 3.0]].map(within_decades);
        let coarse = (1..=200).map(|step| multiples(step.into()).map(power).collect());
        fine.into_iter().chain(coarse).find(fits).unwrap_or_default()
    }
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.filter(|value| value.is_finite()).map(|value| (value, value));
    ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value))).unwrap_or_default()
}
