//! Results as tables. This file chooses the columns and words the cells; `text` and `latex` draw
//! them, as does the report page. `spreadsheet` writes the raw figures as CSV.

mod latex;
mod spreadsheet;
mod text;

use std::time::Duration;

use super::gap::Gap;
use super::summary::number;
use super::{Amount, Change, Ratio, Record, Results, Summary, units};
use crate::Guarantee;

/// Rows under named columns.
pub(super) struct Table {
    /// What to say above it.
    pub(super) caption: Option<String>,
    pub(super) headers: Vec<String>,
    pub(super) rows: Vec<Vec<Entry>>,
    /// How many of the first columns hold the parameters that the rows are grouped by.
    pub(super) group_columns: usize,
}

/// What a row holds in one column.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) text: String,
    /// The figure behind the text, if it is one.
    pub(super) value: Option<f64>,
}

impl Entry {
    fn words(text: impl Into<String>) -> Self {
        Self { text: text.into(), value: None }
    }

    fn figure(value: Option<f64>, write: impl Fn(f64) -> String) -> Self {
        Self { text: value.map(write).unwrap_or_default(), value }
    }

    /// Text that sorts by `value`.
    fn valued(both: Option<(String, f64)>) -> Self {
        both.map(|(text, value)| Self { text, value: Some(value) }).unwrap_or_default()
    }

    fn count(count: Option<f64>) -> Self {
        Self::figure(count, |count| units::count(count.round() as u64))
    }

    fn count_if_any(count: u64) -> Self {
        Self::count((count > 0).then_some(count as f64))
    }

    fn amount(amount: Option<Amount>) -> Self {
        Self::valued(amount.map(|amount| (amount.to_string(), amount.to_f64())))
    }

    fn bytes(bytes: Option<f64>) -> Self {
        Self::figure(bytes, |bytes| units::bytes(bytes.round() as usize))
    }

    fn time(time: Option<Duration>) -> Self {
        Self::valued(time.map(|time| (units::time(time), time.as_secs_f64())))
    }

    fn interval(ends: Option<[Duration; 2]>) -> Self {
        Self::valued(ends.map(|ends| (units::time_range(ends), ends[0].as_secs_f64())))
    }

    fn ratio(ratio: Option<Ratio>) -> Self {
        Self::valued(ratio.map(|ratio| (ratio.to_string(), ratio.value)))
    }

    fn guarantee(guarantee: Guarantee) -> Self {
        Self::words(match guarantee {
            Guarantee::WithinFactor(factor) => format!("within {factor}x"),
            other => other.to_string(),
        })
    }
}

impl Table {
    /// Leaves out the columns that are empty in every row.
    fn new(caption: Option<String>, rows: Vec<Vec<(&str, Entry)>>) -> Self {
        let is_used = |column: usize| rows.iter().any(|row| !row[column].1.text.is_empty());
        let is_used: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(is_used).collect();
        let mut table = Self { caption, headers: Vec::new(), rows: Vec::new(), group_columns: 0 };
        for row in rows {
            let used = row.into_iter().zip(&is_used).filter(|it| *it.1).map(|it| it.0);
            let (headers, entries): (Vec<_>, _) = used.unzip();
            if table.rows.is_empty() {
                table.headers = headers.into_iter().map(str::to_owned).collect();
            }
            table.rows.push(entries);
        }
        table
    }

    /// Whether the summaries tell more than the records do.
    pub(super) fn needs_summaries(results: &Results) -> bool {
        let is_asked_for = !results.group_by.is_empty() || results.reference.is_some();
        is_asked_for || results.records().array_windows().any(|[a, b]| a.instance != b.instance)
    }

    /// One row for each record. A lone instance is named in the caption.
    pub(super) fn of_records(results: &Results) -> Self {
        let first = results.records().first().map(|record| &record.instance);
        let lone = first.filter(|&name| results.records().iter().all(|it| it.instance == *name));
        let stands_alone = !Self::needs_summaries(results);
        let row = |(record, gap): (&Record, Option<Gap>)| {
            let stats = &record.stats;
            let guarantee = stands_alone.then(|| Entry::guarantee(record.guarantee));
            vec![
                ("instance", Entry::words(if lone.is_some() { "" } else { &record.instance })),
                ("engine", Entry::words(record.contender())),
                ("guarantee", guarantee.unwrap_or_default()),
                ("status", Entry::words(record.status.to_string())),
                ("cost", Entry::amount(record.cost)),
                ("bound", Entry::amount(record.lower_bound)),
                ("gap", Entry::figure(gap.map(|gap| gap.excess), units::percent)),
                ("gap from", Entry::words(gap.map(|it| it.basis.to_string()).unwrap_or_default())),
                ("steps", Entry::count(record.steps.map(|steps| steps as f64))),
                ("expanded", Entry::count(Some(stats.expanded as f64))),
                ("generated", Entry::count(Some(stats.generated as f64))),
                ("reopened", Entry::count(Some(stats.reopened as f64))),
                ("pruned", Entry::count_if_any(stats.pruned)),
                ("failures", Entry::count_if_any(stats.failures)),
                ("branching", Entry::figure(record.branching_factor(), |b| format!("{b:.2}"))),
                ("memory", Entry::bytes(Some(stats.peak_bytes as f64))),
                ("time", Entry::time(Some(stats.elapsed))),
                ("95% interval", Entry::interval(record.time_interval())),
                ("reason", Entry::words(record.reason.as_deref().unwrap_or_default())),
            ]
        };
        Self::new(lone.cloned(), results.with_gaps().map(row).collect())
    }

    /// One row for each group and engine.
    #[inline]
    pub(super) fn of_summaries(results: &Results) -> Self {
        let summaries = results.summaries();
        let is_grouped = !results.group_by.is_empty();
        let row = |summary: &Summary| {
            let value = |value: &Option<String>| Entry {
                text: value.clone().filter(|it| !it.is_empty()).unwrap_or("none".into()),
                value: value.as_deref().and_then(number),
            };
            let names = results.group_by.iter().map(String::as_str);
            let (finished, instances) = (summary.finished as f64, summary.instances);
            let bases: Vec<_> = summary.gap_bases.iter().map(ToString::to_string).collect();
            let own = [
                ("engine", Entry::words(&summary.contender)),
                ("guarantee", Entry::guarantee(summary.guarantee)),
                ("finished", Entry::figure(Some(finished), |it| format!("{it} of {instances}"))),
                ("mean gap", Entry::figure(summary.mean_gap, units::percent)),
                ("worst gap", Entry::figure(summary.worst_gap, units::percent)),
                ("gap from", Entry::words(bases.join(", "))),
                ("mean time", Entry::time(summary.time)),
                ("95% interval", Entry::interval(summary.time_interval)),
                ("time ratio", Entry::ratio(summary.time_ratio)),
                ("mean expanded", Entry::count(summary.expanded)),
                ("expanded/s", Entry::figure(summary.expansions_per_second, units::large)),
                ("mean memory", Entry::bytes(summary.peak_bytes)),
            ];
            names.zip(summary.group.iter().map(value)).chain(own).collect()
        };
        let mut caption = match summaries.first().map_or(0, |summary| summary.common) {
            _ if is_grouped => {
                "Geometric means over each group's instances that every engine finished.".into()
            }
            0 => "No instance was finished by every engine, so there are no means.".into(),
            1 => "The means are over the one instance that every engine finished.".into(),
            all => format!("Geometric means over the {all} instances that every engine finished."),
        };
        if summaries.iter().any(|summary| summary.time_ratio.is_some()) {
            let reference = results.reference();
            caption =
                format!("{caption} Time ratios are to {reference}, on those that both finished.");
        }
        let table = Self::new(Some(caption), summaries.iter().map(row).collect());
        Self { group_columns: results.group_by.len(), ..table }
    }

    /// One row for each engine, if there is a baseline.
    pub(super) fn of_changes(results: &Results) -> Option<Self> {
        results.baseline.as_ref()?;
        let count = |count: usize| Entry::count(Some(count as f64));
        let row = |change: Change| {
            vec![
                ("engine", Entry::words(change.contender)),
                ("instances", count(change.instances)),
                ("time ratio", Entry::ratio(change.time_ratio)),
                ("expanded ratio", Entry::figure(change.expanded_ratio, units::significant)),
                ("cost changes", count(change.cost_changes)),
                ("lost", Entry::count_if_any(change.lost as u64)),
                ("gained", Entry::count_if_any(change.gained as u64)),
            ]
        };
        let caption = "New over baseline: geometric means over the instances that both finished, \
                       with 95% intervals.";
        Some(Self::new(Some(caption.into()), results.changes().into_iter().map(row).collect()))
    }

    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value.is_some())
    }
}
