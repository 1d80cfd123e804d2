//! Results as tables: one list of columns, drawn for a terminal, as Markdown and as CSV.

use std::fmt::Write;

use comfy_table::presets::{ASCII_MARKDOWN, NOTHING};
use comfy_table::{CellAlignment, TableStyle};

use super::{Record, Results, Summary, units};

/// Rows under named columns.
pub(super) struct Table {
    /// A sentence to stand above it, if it needs one.
    pub(super) caption: Option<String>,
    pub(super) headers: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Entry>>,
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

    fn count(count: Option<f64>) -> Self {
        Self::figure(count, |count| units::count(count.round() as u64))
    }

    fn bytes(bytes: Option<f64>) -> Self {
        Self::figure(bytes, |bytes| units::bytes(bytes.round() as usize))
    }

    fn time(time: Option<std::time::Duration>) -> Self {
        let text = time.map(units::time).unwrap_or_default();
        Self { text, value: time.map(|time| time.as_secs_f64()) }
    }
}

impl Table {
    /// Leaves out the columns that are empty in every row.
    fn new<const N: usize>(rows: Vec<[(&'static str, Entry); N]>) -> Self {
        let is_used: [bool; N] =
            std::array::from_fn(|column| rows.iter().any(|row| !row[column].1.text.is_empty()));
        let used =
            |row: [_; N]| row.into_iter().zip(is_used).filter(|it| it.1).map(|it| it.0).unzip();
        let (mut headers, rows): (Vec<Vec<_>>, _) = rows.into_iter().map(used).unzip();
        Self { caption: None, headers: headers.pop().unwrap_or_default(), rows }
    }

    /// One row for each record. A lone instance is named in the caption.
    pub(super) fn of_records(results: &Results) -> Self {
        let first = results.records().first().map(|record| &record.instance);
        let lone = first.filter(|&name| results.records().iter().all(|it| it.instance == *name));
        let row = |(record, gap): (&Record, Option<f64>)| {
            let stats = &record.stats;
            let cost = record.cost.map(|cost| (cost.to_string(), cost.to_f64())).unzip();
            let range = record.slowest.saturating_sub(record.fastest);
            let spread = (record.runs > 1 && !stats.elapsed.is_zero())
                .then(|| range.div_duration_f64(stats.elapsed) / 2.0);
            [
                ("instance", Entry::words(if lone.is_some() { "" } else { &record.instance })),
                ("engine", Entry::words(record.contender())),
                ("status", Entry::words(record.status.to_string())),
                ("cost", Entry { text: cost.0.unwrap_or_default(), value: cost.1 }),
                ("gap", Entry::figure(gap, |gap| format!("{:.1}%", 100.0 * gap))),
                ("steps", Entry::count(record.steps.map(|steps| steps as f64))),
                ("expanded", Entry::count(Some(stats.expanded as f64))),
                ("generated", Entry::count(Some(stats.generated as f64))),
                ("reopened", Entry::count(Some(stats.reopened as f64))),
                ("branching", Entry::figure(record.branching_factor(), |b| format!("{b:.2}"))),
                ("memory", Entry::bytes(Some(stats.peak_bytes as f64))),
                ("time", Entry::time(Some(stats.elapsed))),
                ("spread", Entry::figure(spread, |spread| format!("±{:.0}%", 100.0 * spread))),
                ("reason", Entry::words(record.reason.as_deref().unwrap_or_default())),
            ]
        };
        Self { caption: lone.cloned(), ..Self::new(results.with_gaps().map(row).collect()) }
    }

    /// One row for each engine, if there are several instances.
    pub(super) fn of_summaries(results: &Results) -> Option<Self> {
        let summaries = results.summaries();
        let common = summaries.iter().find(|summary| summary.instances > 1)?.common;
        let row = |summary: Summary| {
            let (finished, instances) = (summary.finished as f64, summary.instances);
            [
                ("engine", Entry::words(summary.contender)),
                ("finished", Entry::figure(Some(finished), |it| format!("{it} of {instances}"))),
                ("mean expanded", Entry::count(summary.expanded)),
                ("mean memory", Entry::bytes(summary.peak_bytes)),
                ("mean time", Entry::time(summary.time)),
            ]
        };
        let caption = match common {
            0 => "No instance was finished by every engine, so there are no means.".into(),
            1 => "The means are over the one instance that every engine finished.".into(),
            _ => format!("Geometric means over the {common} instances that every engine finished."),
        };
        Some(Self { caption: Some(caption), ..Self::new(summaries.into_iter().map(row).collect()) })
    }

    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value.is_some())
    }

    fn draw(&self, style: TableStyle, escape: fn(&str) -> String) -> comfy_table::Table {
        let mut table = comfy_table::Table::new();
        table.load_style(style).set_header(&self.headers);
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|entry| escape(&entry.text))));
        for (index, column) in table.column_iter_mut().enumerate() {
            if self.holds_figures(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table
    }
}

fn document(results: &Results, escape: fn(&str) -> String, draw: fn(&Table) -> String) -> String {
    let mut parts = Vec::new();
    let records = Some(Table::of_records(results)).filter(|table| !table.rows.is_empty());
    for table in [records, Table::of_summaries(results)].iter().flatten() {
        parts.extend(table.caption.as_deref().map(escape));
        parts.push(draw(table));
    }
    parts.extend(results.disagreements().iter().map(|it| format!("Disagreement: {}", escape(it))));
    if parts.is_empty() { "No results.\n".into() } else { parts.join("\n\n") + "\n" }
}

pub(super) fn terminal(results: &Results) -> String {
    document(results, units::printable, |table| {
        let mut drawn = table.draw(NOTHING, units::printable);
        drawn.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
        drawn.trim_fmt()
    })
}

pub(super) fn markdown(results: &Results) -> String {
    document(results, escape_markdown, |table| {
        table.draw(ASCII_MARKDOWN, escape_markdown).to_string()
    })
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in units::printable(text).chars() {
        let _ = match symbol {
            '<' => write!(escaped, "&lt;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '>' | '&' | '#' | '~' | '$' => {
                write!(escaped, "\\{symbol}")
            }
            _ => write!(escaped, "{symbol}"),
        };
    }
    escaped
}

pub(super) fn csv(results: &Results) -> String {
    #[derive(serde::Serialize)]
    struct Row {
        instance: String,
        engine: String,
        variant: String,
        status: String,
        cost: Option<String>,
        gap: Option<f64>,
        steps: Option<usize>,
        expanded: u64,
        generated: u64,
        reopened: u64,
        branching_factor: Option<f64>,
        peak_bytes: usize,
        seconds: f64,
        fastest_seconds: f64,
        slowest_seconds: f64,
        runs: usize,
        reason: String,
    }

    let mut writer = csv::Writer::from_writer(Vec::new());
    for (record, gap) in results.with_gaps() {
        let row = Row {
            instance: inert(&record.instance),
            engine: inert(&record.engine),
            variant: inert(record.variant.as_deref().unwrap_or_default()),
            status: record.status.to_string(),
            cost: record.cost.map(|cost| cost.to_string()),
            gap,
            steps: record.steps,
            expanded: record.stats.expanded,
            generated: record.stats.generated,
            reopened: record.stats.reopened,
            branching_factor: record.branching_factor(),
            peak_bytes: record.stats.peak_bytes,
            seconds: units::seconds(record.stats.elapsed),
            fastest_seconds: units::seconds(record.fastest),
            slowest_seconds: units::seconds(record.slowest),
            runs: record.runs,
            reason: inert(record.reason.as_deref().unwrap_or_default()),
        };
        writer.serialize(row).expect("a vector takes every row");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes every row")).into_owned()
}

/// Keeps a spreadsheet from running `text` as a formula, even one that splits at semicolons.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    units::printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
