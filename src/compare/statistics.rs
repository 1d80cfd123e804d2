//! Means and medians of times, with 95% confidence intervals.
//!
//! Noise and difficulty multiply a time, so everything here works on logarithms.

use std::time::Duration;

use distrs::StudentsT;

/// What an interval may miss on each side.
const TAIL: f64 = 0.025;
/// The range of fewer runs holds their median with under 95% confidence.
const FEWEST_RANKED: usize = 6;

/// A positive figure, and its 95% confidence interval if the data allow one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Measurement {
    pub(super) value: f64,
    pub(super) interval: Option<[f64; 2]>,
}

impl Measurement {
    /// The `median` of these sorted runs. The interval is between two order statistics, which
    /// outliers do not move; for three to five runs it is Student's.
    pub(super) fn median(median: f64, runs: &[f64]) -> Self {
        let count = runs.len();
        let factors = match count {
            ..3 => None,
            3..FEWEST_RANKED => {
                let logarithms: Vec<_> = runs.iter().map(|&run| positive(run).ln()).collect();
                margin(&logarithms).map(|margin| [(-margin).exp(), margin.exp()])
            }
            _ => {
                let middle = f64::midpoint(runs[(count - 1) / 2], runs[count / 2]);
                let skipped = ranks_outside(count);
                let ends = [runs[skipped], runs[count - 1 - skipped]];
                Some(ends.map(|end| positive(end) / positive(middle)))
            }
        };
        let value = positive(median);
        Self { value, interval: factors.map(|factors| factors.map(|factor| value * factor)) }
    }

    /// The geometric mean of one measurement for each instance. The interval is Student's, with the
    /// instances as a sample. A lone instance keeps its own.
    pub(super) fn mean(instances: &[Self]) -> Option<Self> {
        if instances.len() <= 1 {
            return instances.first().copied();
        }
        let logarithms: Vec<_> = instances.iter().map(|it| it.value.ln()).collect();
        let centre = arithmetic_mean(logarithms.iter().copied())?;
        let ends = |margin: f64| [(centre - margin).exp(), (centre + margin).exp()];
        Some(Self { value: centre.exp(), interval: margin(&logarithms).map(ends) })
    }

    /// The ratio of two independent measurements. On each side their margins add in quadrature.
    pub(super) fn over(self, other: Self) -> Self {
        let margins = |it: Self| Some(it.interval?.map(|end| (end / it.value).ln()));
        let value = self.value / other.value;
        let ends = |([below, above], [other_below, other_above]): ([f64; 2], [f64; 2])| {
            [value / below.hypot(other_above).exp(), value * above.hypot(other_below).exp()]
        };
        Self { value, interval: margins(self).zip(margins(other)).map(ends) }
    }

    /// The interval, if the figure is in nanoseconds.
    pub(super) fn durations(self) -> Option<[Duration; 2]> {
        self.interval.map(|ends| ends.map(duration))
    }
}

pub(super) fn duration(nanoseconds: f64) -> Duration {
    Duration::from_nanos(nanoseconds.round() as u64)
}

/// A count or a number of nanoseconds, with zero raised to one so that it has a logarithm.
pub(super) fn positive(figure: f64) -> f64 {
    figure.max(1.0)
}

pub(super) fn arithmetic_mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = figures.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it));
    (count > 0.0).then(|| sum / count)
}

pub(super) fn geometric_mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    arithmetic_mean(figures.map(f64::ln)).map(f64::exp)
}

/// The geometric mean of figures that may be zero. A zero counts as one, unless all are zero.
pub(super) fn mean_effort(figures: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let mean = geometric_mean(figures.clone().map(positive))?;
    Some(mean.min(figures.fold(0.0, f64::max)))
}

/// Half the width of Student's interval for the mean of `sample`.
fn margin(sample: &[f64]) -> Option<f64> {
    let (mean, count) = (arithmetic_mean(sample.iter().copied())?, sample.len() as f64);
    let variance = sample.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (count > 1.0).then(|| StudentsT::ppf(1.0 - TAIL, count - 1.0) * (variance / count).sqrt())
}

/// How many of `count` sorted runs the median's interval leaves out at each end: the largest k for
/// which a fair coin shows at most k heads with a probability within the tail.
fn ranks_outside(count: usize) -> usize {
    let (mut log_probability, mut total) = (count as f64 * 0.5_f64.ln(), 0.0);
    let is_within_tail = |&heads: &usize| {
        total += log_probability.exp();
        log_probability += ((count - heads) as f64 / (heads + 1) as f64).ln();
        total <= TAIL
    };
    (0..count).take_while(is_within_tail).last().unwrap_or(0)
}
