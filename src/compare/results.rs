//! The records of a comparison, and what they add up to.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;
use std::{fmt, fs};

use super::format::{self, Line};
use super::{Amount, Error, Record, audit, table};

/// The records of a comparison. `Display` gives its tables for a terminal.
///
/// Collect records to merge results. Of two records for the same engine and instance the first is
/// kept, and the second is named among the [`duplicates`](Self::duplicates).
#[derive(Clone, Debug, Default)]
pub struct Results {
    records: Vec<Record>,
    duplicates: Vec<String>,
}

/// How one engine did over all instances. The means are geometric, and over the instances that
/// every engine finished.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// As [`Record::contender`].
    pub contender: String,
    /// How many instances it ran on.
    pub instances: usize,
    /// How many it solved or proved unsolvable.
    pub finished: usize,
    /// How many every engine finished.
    pub common: usize,
    /// The mean number of states expanded.
    pub expanded: Option<f64>,
    /// The mean peak memory in bytes.
    pub peak_bytes: Option<f64>,
    /// The mean time.
    pub time: Option<Duration>,
}

impl Results {
    /// Merges files that [`Comparison::append_to`](super::Comparison::append_to) wrote, such as
    /// the shards of one suite. A last line that was cut short is left out.
    ///
    /// # Errors
    /// If a file cannot be read, or holds anything but results of a format that this version knows.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, Error> {
        let mut records = Vec::new();
        for path in paths {
            let path = path.as_ref();
            let bytes = fs::read(path).map_err(|cause| Error::File { path: path.into(), cause })?;
            records.extend(format::parse(path, &bytes)?.records);
        }
        Ok(records.into_iter().collect())
    }

    /// The records, in the order of their cases. If they come from several suites, each instance's
    /// name begins with its suite's.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// One summary for each engine and variant.
    pub fn summaries(&self) -> Vec<Summary> {
        let contenders = grouped(&self.records, Record::contender);
        let instances = grouped(&self.records, |record| &record.instance);
        let is_common = |records: &&Vec<&Record>| {
            records.iter().filter(|record| record.status.is_finished()).count() == contenders.len()
        };
        let common: HashSet<_> =
            instances.iter().filter(is_common).map(|r| &r[0].instance).collect();
        let summarize = |records: &Vec<&Record>| {
            let mean = |figure: fn(&Record) -> f64| {
                let shared = records.iter().filter(|record| common.contains(&record.instance));
                // A figure of zero would swallow all the others.
                let logarithms: f64 = shared.map(|record| figure(record).max(1.0).ln()).sum();
                (!common.is_empty()).then(|| (logarithms / common.len() as f64).exp())
            };
            let nanoseconds = mean(|record| record.stats.elapsed.as_nanos() as f64);
            Summary {
                contender: records[0].contender(),
                instances: records.len(),
                finished: records.iter().filter(|record| record.status.is_finished()).count(),
                common: common.len(),
                expanded: mean(|record| record.stats.expanded as f64),
                peak_bytes: mean(|record| record.stats.peak_bytes as f64),
                time: nanoseconds.map(|time| Duration::from_nanos(time.round() as u64)),
            }
        };
        contenders.iter().map(summarize).collect()
    }

    /// A sentence for each engine that broke its promise, as another engine's solution shows. The
    /// usual cause is a heuristic that overestimates.
    pub fn disagreements(&self) -> Vec<String> {
        let instances = grouped(&self.records, |record| &record.instance);
        instances.iter().flat_map(|records| audit::disagreements(records)).collect()
    }

    /// A sentence for each part of a suite that has no records: a lost shard, or a run cut short.
    pub fn missing(&self) -> Vec<String> {
        let suites = grouped(&self.records, |record| &record.place.suite);
        suites.iter().flat_map(|records| audit::missing(records, suites.len() > 1)).collect()
    }

    /// A sentence for each record that was left out because it repeats another.
    pub fn duplicates(&self) -> &[String] {
        &self.duplicates
    }

    /// The tables as Markdown.
    pub fn to_markdown(&self) -> String {
        table::markdown(self)
    }

    /// One row for each record, under a header row, in seconds and bytes. Text that a spreadsheet
    /// would take for a formula gets an apostrophe in front.
    pub fn to_csv(&self) -> String {
        table::csv(self)
    }

    /// One line of JSON for each record, which [`read`](Self::read) reads back.
    pub fn to_json_lines(&self) -> String {
        self.with_gaps().map(|(record, gap)| Line::new(record, gap).to_text()).collect()
    }

    /// Each record with how much more it costs than its instance's best, as a fraction of that.
    pub(crate) fn with_gaps(&self) -> impl Iterator<Item = (&Record, Option<f64>)> {
        let mut best: HashMap<&str, Amount> = HashMap::new();
        for record in &self.records {
            if let Some(cost) = record.cost {
                let least = best.entry(&record.instance).or_insert(cost);
                *least = std::cmp::min_by(*least, cost, |a, b| a.order(*b));
            }
        }
        self.records.iter().map(move |record| {
            let gap = record.cost.map(|cost| {
                let best = best[record.instance.as_str()];
                if cost.exceeds(best) { cost.to_f64() / best.to_f64() - 1.0 } else { 0.0 }
            });
            (record, gap.filter(|gap| gap.is_finite()))
        })
    }
}

impl FromIterator<Record> for Results {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut records: Vec<_> = records.into_iter().collect();
        records.sort_by(|a, b| (&a.place.suite, a.place.case).cmp(&(&b.place.suite, b.place.case)));
        if records.windows(2).any(|pair| pair[0].place.suite != pair[1].place.suite) {
            for record in &mut records {
                let prefix = format!("{}: ", record.place.suite);
                if !record.instance.starts_with(&prefix) {
                    record.instance.insert_str(0, &prefix);
                }
            }
        }
        let (mut seen, mut duplicates) = (HashSet::new(), Vec::new());
        records.retain(|record| {
            let (instance, contender) = (&record.instance, record.contender());
            let is_new = seen.insert((instance.clone(), contender.clone()));
            if !is_new {
                duplicates.push(format!("{instance}: {contender} is there more than once"));
            }
            is_new
        });
        Self { records, duplicates }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&table::terminal(self))
    }
}

/// The records that share each key, in the order in which the keys first appear.
pub(super) fn grouped<'r, K: Eq + std::hash::Hash>(
    records: impl IntoIterator<Item = &'r Record>,
    key: impl Fn(&'r Record) -> K,
) -> Vec<Vec<&'r Record>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for record in records {
        let place = *places.entry(key(record)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(record);
    }
    groups
}
