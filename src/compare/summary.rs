//! What each engine's records add up to.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use super::gap::Gaps;
use super::record::grouped;
use super::statistics::{self, Measurement, arithmetic_mean, mean_effort};
use super::{GapBasis, Record, Status, units};
use crate::Guarantee;

/// The parameter that every instance with a proved least cost has.
pub(super) const OPTIMUM: &str = "optimum";

/// How one engine did over all instances, or over one [group](super::Results::group_by) of them.
///
/// The means of effort are geometric, and over the instances that every engine finished.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// As [`Record::contender`].
    pub contender: String,
    /// The group's value of each parameter that the results are grouped by.
    pub group: Vec<Option<String>>,
    /// What the engine promises.
    pub guarantee: Guarantee,
    /// How many instances it ran on.
    pub instances: usize,
    /// How many it solved or proved unsolvable.
    pub finished: usize,
    /// How many every engine finished.
    pub common: usize,
    /// How much too costly its solutions are on average: 0.25 for a quarter. The mean is arithmetic,
    /// and over all of its solutions.
    pub mean_gap: Option<f64>,
    /// The largest of those gaps.
    pub worst_gap: Option<f64>,
    /// What they are counted from, the surest first.
    pub gap_bases: Vec<GapBasis>,
    /// The mean number of states expanded.
    pub expanded: Option<f64>,
    /// All of its expansions over all of its time, stopped searches included.
    pub expansions_per_second: Option<f64>,
    /// The mean peak memory in bytes.
    pub peak_bytes: Option<f64>,
    /// The mean time.
    pub time: Option<Duration>,
    /// A 95% confidence interval of that mean, with the instances as a sample.
    pub time_interval: Option<[Duration; 2]>,
    /// Its time over that of the [reference engine](super::Results::against), unless it is that one.
    pub time_ratio: Option<Ratio>,
}

/// One time over another: the geometric mean of the ratios on the instances that both finished.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// Above one if the first took longer.
    pub value: f64,
    /// Its 95% confidence interval. It takes two instances, or else three runs on each side.
    pub interval: Option<[f64; 2]>,
    /// How many instances both finished.
    pub instances: usize,
}

impl Ratio {
    pub(super) fn of_pairs(pairs: &[(&Record, &Record)]) -> Option<Self> {
        Self::mean_of(&pairs.iter().map(|(a, b)| a.time().over(b.time())).collect::<Vec<_>>())
    }

    pub(super) fn mean_of(ratios: &[Measurement]) -> Option<Self> {
        let Measurement { value, interval } = Measurement::mean(ratios)?;
        Some(Self { value, interval, instances: ratios.len() })
    }

    /// Pairs two engines' records by instance.
    pub(super) fn between(first: &[&Record], second: &[&Record]) -> Option<Self> {
        let by_instance: HashMap<_, _> = finished(second).map(|it| (&it.instance, it)).collect();
        let pairs = finished(first).filter_map(|it| Some((it, *by_instance.get(&it.instance)?)));
        Self::of_pairs(&pairs.collect::<Vec<_>>())
    }
}

impl fmt::Display for Ratio {
    /// `1.52 (1.31–1.77)`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&units::significant(self.value))?;
        let ends = self.interval.map(|ends| ends.map(units::significant));
        ends.map_or(Ok(()), |[low, high]| write!(f, " ({low}–{high})"))
    }
}

pub(super) fn finished<'r>(records: &[&'r Record]) -> impl Iterator<Item = &'r Record> {
    records.iter().copied().filter(|record| record.status.is_finished())
}

/// The instances that every engine among `records` finished.
pub(super) fn common_instances<'r>(records: &[&'r Record]) -> HashSet<&'r str> {
    let engines = grouped(records.iter().copied(), Record::contender).len();
    let instances = grouped(finished(records), |record| &record.instance);
    instances.iter().filter(|it| it.len() == engines).map(|it| &*it[0].instance).collect()
}

pub(super) fn parameter<'r>(record: &'r Record, name: &str, gaps: &Gaps<'r>) -> Option<String> {
    let optimum = || gaps.optimum(record).filter(|_| name == OPTIMUM).map(|it| it.to_string());
    record.parameters.get(name).cloned().or_else(optimum)
}

/// A parameter's value as a number, if it is one.
pub(super) fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

/// One summary for each group and engine. Groups with numeric values are in their order.
#[inline]
pub(super) fn summarize(records: &[Record], group_by: &[String], reference: &str) -> Vec<Summary> {
    let gaps = Gaps::new(records);
    let values = |record| group_by.iter().map(|name| parameter(record, name, &gaps)).collect();
    let groups = grouped(records, values).into_iter();
    let mut groups: Vec<(Vec<_>, _)> = groups.map(|it| (values(it[0]), it)).collect();
    for column in (0..group_by.len()).rev() {
        let key = |group: &[Option<String>]| group[column].as_deref().and_then(number);
        groups.sort_by(|(a, _), (b, _)| match (key(a), key(b)) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => a[column].cmp(&b[column]),
        });
    }

    let mut summaries = Vec::new();
    for (group, records) in groups {
        let common = common_instances(&records);
        let engines = grouped(records, Record::contender);
        let reference = engines.iter().position(|it| it[0].contender() == reference);
        for (index, own) in engines.iter().enumerate() {
            let other = reference.filter(|&reference| reference != index);
            summaries.push(Summary {
                group: group.clone(),
                time_ratio: other.and_then(|other| Ratio::between(own, &engines[other])),
                ..Summary::of(own, &common, &gaps)
            });
        }
    }
    summaries
}

impl Summary {
    fn of<'r>(records: &[&'r Record], common: &HashSet<&str>, gaps: &Gaps<'r>) -> Self {
        let shared = || records.iter().filter(|record| common.contains(&*record.instance));
        let mean = |figure: fn(&Record) -> f64| mean_effort(shared().map(|it| figure(it)));
        let time = Measurement::mean(&shared().map(|record| record.time()).collect::<Vec<_>>());

        let gaps: Vec<_> = records.iter().filter_map(|record| gaps.of(record)).collect();
        let mut gap_bases: Vec<_> = gaps.iter().map(|gap| gap.basis).collect();
        gap_bases.sort();
        gap_bases.dedup();

        let ran = || records.iter().filter(|record| record.status != Status::Failed);
        let expanded: f64 = ran().map(|record| record.stats.expanded as f64).sum();
        let seconds: f64 = ran().map(|record| record.stats.elapsed.as_secs_f64()).sum();
        Self {
            contender: records[0].contender(),
            group: Vec::new(),
            guarantee: records[0].guarantee,
            instances: records.len(),
            finished: finished(records).count(),
            common: common.len(),
            mean_gap: arithmetic_mean(gaps.iter().map(|gap| gap.excess)),
            worst_gap: gaps.iter().map(|gap| gap.excess).reduce(f64::max),
            gap_bases,
            expanded: mean(|record| record.stats.expanded as f64),
            expansions_per_second: (seconds > 0.0).then(|| expanded / seconds),
            peak_bytes: mean(|record| record.stats.peak_bytes as f64),
            time: time.map(|time| statistics::duration(time.value)),
            time_interval: time.and_then(Measurement::durations),
            time_ratio: None,
        }
    }
}
