//! Records as JSON Lines, the form in which results are kept.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Error;
use super::record::{Amount, Place, Record, Status};
use super::units::seconds;
use crate::{Guarantee, Stats};

const VERSION: u64 = 1;
/// Every line opens so, which tells a torn record from a stranger's text.
const OPENING: &[u8] = br#"{"format":"#;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    format: u64,
    instance: String,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    #[serde(with = "StoredGuarantee")]
    guarantee: Guarantee,
    #[serde(with = "StoredStatus")]
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    branching_factor: Option<f64>,
    stats: StoredStats,
    timing: Timing,
    place: Place,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Guarantee", rename_all = "kebab-case")]
enum StoredGuarantee {
    LeastCost,
    WithinFactor(f64),
    FewestSteps,
    AnySolution,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status", rename_all = "lowercase")]
enum StoredStatus {
    Solved,
    Unsolvable,
    Stopped,
    Failed,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredStats {
    expanded: u64,
    generated: u64,
    reopened: u64,
    seconds: f64,
    peak_bytes: usize,
}

#[derive(Serialize, Deserialize)]
struct Timing {
    runs: usize,
    fastest: f64,
    slowest: f64,
}

impl From<Stats> for StoredStats {
    fn from(Stats { expanded, generated, reopened, peak_bytes, elapsed, .. }: Stats) -> Self {
        Self { expanded, generated, reopened, seconds: seconds(elapsed), peak_bytes }
    }
}

impl Line {
    pub(crate) fn new(record: &Record, gap: Option<f64>) -> Self {
        Self {
            format: VERSION,
            instance: record.instance.clone(),
            engine: record.engine.clone(),
            variant: record.variant.clone(),
            guarantee: record.guarantee,
            status: record.status,
            reason: record.reason.clone(),
            cost: record.cost.and_then(|cost| match cost {
                Amount::Whole(whole) => Some(whole.into()),
                Amount::Real(real) => Number::from_f64(real),
            }),
            steps: record.steps,
            gap,
            branching_factor: record.branching_factor(),
            stats: record.stats.into(),
            timing: Timing {
                runs: record.runs,
                fastest: seconds(record.fastest),
                slowest: seconds(record.slowest),
            },
            place: record.place.clone(),
        }
    }

    /// The JSON text, with its newline.
    pub(super) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a line has only string keys") + "\n"
    }

    fn into_record(self) -> Result<Record, String> {
        let time = |seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is not a time"))
        };
        let Place { case, cases, .. } = self.place;
        if !(1..=cases).contains(&case) {
            return Err(format!("there is no case {case} among {cases}"));
        }
        let StoredStats { expanded, generated, reopened, seconds, peak_bytes } = self.stats;
        let amount = |cost: Number| match cost.as_u64() {
            Some(whole) => Some(Amount::Whole(whole)),
            None => cost.as_f64().map(Amount::Real),
        };
        Ok(Record {
            instance: self.instance,
            engine: self.engine,
            variant: self.variant,
            guarantee: self.guarantee,
            status: self.status,
            reason: self.reason,
            cost: self.cost.and_then(amount),
            steps: self.steps,
            stats: Stats {
                expanded,
                generated,
                reopened,
                peak_bytes,
                elapsed: time(seconds)?,
                ..Stats::default()
            },
            fastest: time(self.timing.fastest)?,
            slowest: time(self.timing.slowest)?,
            runs: self.timing.runs,
            place: self.place,
        })
    }
}

/// The records of a file.
pub(crate) struct Contents {
    pub(crate) records: Vec<Record>,
    /// The length without the last line, if a kill or a full disk cut that line short.
    pub(super) torn_at: Option<usize>,
}

/// Reads every record in the bytes of the file at `path`.
pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let mut contents = Contents { records: Vec::new(), torn_at: None };
    let share_a_line = |&a: &u8, &b: &u8| a != b'\n' && (a != b'\r' || b == b'\n');
    for (index, whole) in bytes.chunk_by(share_a_line).enumerate() {
        let line = whole.strip_prefix("\u{feff}".as_bytes()).unwrap_or(whole).trim_ascii();
        if line.is_empty() {
            continue;
        }
        match parse_line(line) {
            Ok(record) => contents.records.push(record),
            Err(_) if !matches!(whole, [.., b'\n' | b'\r']) && is_cut_short(line) => {
                contents.torn_at = Some(bytes.len() - whole.len());
            }
            Err(cause) => return Err(Error::Format { path: path.into(), line: index + 1, cause }),
        }
    }
    Ok(contents)
}

/// Whether `line` is a record that lacks only its end. Any other fault is a person's to mend.
fn is_cut_short(mut line: &[u8]) -> bool {
    let ends_early = |json: &[u8]| {
        serde_json::from_slice::<serde::de::IgnoredAny>(json).is_err_and(|error| error.is_eof())
    };
    // After a power cut, zeros may stand for the bytes that never reached the disk.
    while let [rest @ .., 0] = line {
        line = rest;
    }
    // The digit completes a number that was cut at its point, its sign or its `e`.
    (line.starts_with(OPENING) || !line.is_empty() && OPENING.starts_with(line))
        && (ends_early(line) || ends_early(&[line, b"0"].concat()))
}

fn parse_line(line: &[u8]) -> Result<Record, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }

    let describe = |error: serde_json::Error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "");
        format!("not a result of `compare`: {cause} at column {}", error.column())
    };
    let Header { format } = serde_json::from_slice(line).map_err(describe)?;
    if format != VERSION {
        return Err(format!("results of format {format}; this version reads format {VERSION}"));
    }
    serde_json::from_slice::<Line>(line).map_err(describe)?.into_record()
}
