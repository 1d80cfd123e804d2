//! The records as CSV.

use std::time::Duration;

use crate::compare::gap::Gap;
use crate::compare::summary::number;
use crate::compare::{Record, Results, units};

impl Results {
    /// One row for each record, under a header row, in seconds and bytes. Text that a spreadsheet
    /// would take for a formula gets an apostrophe in front.
    #[expect(clippy::missing_panics_doc, reason = "writing to memory cannot fail")]
    #[inline]
    pub fn to_csv(&self) -> String {
        let (mut writer, parameters) =
            (csv::Writer::from_writer(Vec::new()), self.parameter_names());
        for (index, (record, gap)) in self.with_gaps().enumerate() {
            let (headers, fields): (Vec<_>, Vec<_>) =
                row(record, gap, &parameters).into_iter().unzip();
            for line in (index == 0).then_some(headers).into_iter().chain([fields]) {
                writer.write_record(line).expect("every row has the same columns");
            }
        }
        String::from_utf8_lossy(&writer.into_inner().expect("a vector takes every row"))
            .into_owned()
    }
}

/// Each column's header and field. New columns go last, so that scripts can count on the order.
#[inline]
fn row(record: &Record, gap: Option<Gap>, parameters: &[&str]) -> Vec<(String, String)> {
    fn shown(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let text = |text: Option<&str>| inert(text.unwrap_or_default());
    let real = |real: Option<f64>| shown(real.and_then(serde_json::Number::from_f64));
    let seconds = |time: Option<Duration>| real(time.map(units::seconds));
    let (stats, interval, origin) =
        (record.stats, record.time_interval(), record.origin.as_deref());
    let fixed = [
        ("instance", inert(&record.instance)),
        ("engine", inert(&record.engine)),
        ("variant", text(record.variant.as_deref())),
        ("status", record.status.to_string()),
        ("cost", shown(record.cost)),
        ("gap", real(gap.map(|gap| gap.excess))),
        ("steps", shown(record.steps)),
        ("expanded", stats.expanded.to_string()),
        ("generated", stats.generated.to_string()),
        ("reopened", stats.reopened.to_string()),
        ("branching_factor", real(record.branching_factor())),
        ("peak_bytes", stats.peak_bytes.to_string()),
        ("seconds", seconds(Some(stats.elapsed))),
        ("fastest_seconds", seconds(Some(record.fastest))),
        ("slowest_seconds", seconds(Some(record.slowest))),
        ("runs", record.runs.to_string()),
        ("reason", text(record.reason.as_deref())),
        ("threads", record.threads.to_string()),
        ("guarantee", record.guarantee.to_string()),
        ("objective", text(record.objective.as_deref())),
        ("gap_from", shown(gap.map(|gap| gap.basis))),
        ("lower_bound", shown(record.lower_bound)),
        ("pruned", stats.pruned.to_string()),
        ("failures", stats.failures.to_string()),
        ("low_seconds", seconds(interval.map(|[low, _]| low))),
        ("high_seconds", seconds(interval.map(|[_, high]| high))),
        ("label", text(record.label())),
        ("started", text(origin.map(|origin| &*origin.started))),
        ("host", text(origin.and_then(|origin| origin.host.as_deref()))),
        ("version", text(origin.map(|origin| &*origin.version))),
    ];
    let parameter = |&name: &&str| {
        let value = record.parameters.get(name).map_or("", String::as_str);
        let field = if number(value).is_some() { value.to_owned() } else { inert(value) };
        (inert(&format!("parameter_{name}")), field)
    };
    let fixed = fixed.into_iter().map(|(header, field)| (header.to_owned(), field));
    fixed.chain(parameters.iter().map(parameter)).collect()
}

/// Keeps a spreadsheet from running `text` as a formula, even one that splits at semicolons.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    units::printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}
