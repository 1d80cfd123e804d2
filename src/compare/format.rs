//! One record as one line of JSON, the form in which results are kept.
//!
//! Readers ignore fields that they do not know, so a new optional field needs no new version.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::fingerprint::Fingerprint;
use super::gap::Gap;
use super::record::Place;
use super::{Amount, Milestone, Origin, Record, Status, units};
use crate::{Guarantee, Stats};

const VERSION: u64 = 1;
/// Every line opens so, which tells a torn record from other text.
pub(super) const OPENING: &[u8] = br#"{"format":1,"instance":"#;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    format: u64,
    instance: String,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    threads: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    parameters: BTreeMap<String, Value>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Number>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    gap_from: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    branching_factor: Option<f64>,
    stats: StoredStats,
    timing: Timing,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<(Seconds, Option<Number>, Option<Number>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Fingerprint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<StoredOrigin>,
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
    #[serde(default, skip_serializing_if = "is_zero")]
    pruned: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    failures: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    propagations: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    conflicts: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    learnt_clauses: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    restarts: u64,
    seconds: Seconds,
    peak_bytes: usize,
}

#[derive(Serialize, Deserialize)]
struct Timing {
    runs: usize,
    fastest: Seconds,
    slowest: Seconds,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    all: Vec<Seconds>,
}

#[derive(Serialize, Deserialize)]
struct StoredOrigin {
    label: Option<String>,
    started: String,
    host: Option<String>,
    processor: Option<String>,
    version: String,
    debug: bool,
    max_seconds: Option<f64>,
    max_nodes: Option<u64>,
    max_bytes: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
struct Seconds(Duration);

impl From<Seconds> for f64 {
    fn from(Seconds(time): Seconds) -> Self {
        units::seconds(time)
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        Duration::try_from_secs_f64(seconds)
            .map(Self)
            .map_err(|_| format!("{seconds} is not a time"))
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl From<Stats> for StoredStats {
    fn from(stats: Stats) -> Self {
        Self {
            expanded: stats.expanded,
            generated: stats.generated,
            reopened: stats.reopened,
            pruned: stats.pruned,
            failures: stats.failures,
            propagations: stats.propagations,
            conflicts: stats.conflicts,
            learnt_clauses: stats.learnt_clauses,
            restarts: stats.restarts,
            seconds: Seconds(stats.elapsed),
            peak_bytes: stats.peak_bytes,
        }
    }
}

impl From<StoredStats> for Stats {
    fn from(stats: StoredStats) -> Self {
        Self {
            expanded: stats.expanded,
            generated: stats.generated,
            reopened: stats.reopened,
            pruned: stats.pruned,
            failures: stats.failures,
            propagations: stats.propagations,
            conflicts: stats.conflicts,
            learnt_clauses: stats.learnt_clauses,
            restarts: stats.restarts,
            peak_bytes: stats.peak_bytes,
            elapsed: stats.seconds.0,
            answered_by: None,
        }
    }
}

impl From<Origin> for StoredOrigin {
    fn from(origin: Origin) -> Self {
        let Origin { label, started, host, processor, version, max_nodes, .. } = origin;
        let (debug, max_bytes) = (origin.is_debug, origin.max_memory);
        let max_seconds = origin.max_time.map(units::seconds);
        Self { label, started, host, processor, version, debug, max_seconds, max_nodes, max_bytes }
    }
}

impl From<StoredOrigin> for Origin {
    fn from(origin: StoredOrigin) -> Self {
        let StoredOrigin { label, started, host, processor, version, max_nodes, .. } = origin;
        let (is_debug, max_memory) = (origin.debug, origin.max_bytes);
        // `Duration::MAX`, which stands for no limit, does not survive rounding.
        let max_time = origin.max_seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
        Self { label, started, host, processor, version, is_debug, max_time, max_nodes, max_memory }
    }
}

fn number(amount: Option<Amount>) -> Option<Number> {
    match amount? {
        Amount::Whole(whole) => Some(whole.into()),
        Amount::Real(real) => Number::from_f64(real),
    }
}

fn amount(number: Option<Number>) -> Option<Amount> {
    let number = number?;
    number.as_u64().map(Amount::Whole).or_else(|| number.as_f64().map(Amount::Real))
}

/// A number where that keeps the spelling, and otherwise a string.
fn parameter_value(text: &str) -> Value {
    let number = text.parse::<Number>().ok().filter(|number| number.to_string() == text);
    number.map_or_else(|| text.into(), Value::Number)
}

impl Line {
    #[inline]
    pub(crate) fn new(record: &Record, gap: Option<Gap>) -> Self {
        let milestone =
            |it: &Milestone| (Seconds(it.time), number(it.cost), number(it.lower_bound));
        let parameters = record.parameters.iter();
        Self {
            format: VERSION,
            instance: record.instance.clone(),
            engine: record.engine.clone(),
            threads: Some(record.threads).filter(|&threads| threads != 1),
            variant: record.variant.clone(),
            objective: record.objective.clone(),
            parameters: parameters.map(|(name, it)| (name.clone(), parameter_value(it))).collect(),
            guarantee: record.guarantee,
            status: record.status,
            reason: record.reason.clone(),
            cost: number(record.cost),
            steps: record.steps,
            lower_bound: number(record.lower_bound),
            gap: gap.map(|gap| gap.excess),
            gap_from: gap.map(|gap| gap.basis.to_string()),
            branching_factor: record.branching_factor(),
            stats: record.stats.into(),
            timing: Timing {
                runs: record.runs,
                fastest: Seconds(record.fastest),
                slowest: Seconds(record.slowest),
                all: record.times.iter().copied().map(Seconds).collect(),
            },
            history: record.history.iter().map(milestone).collect(),
            input: record.input.clone(),
            fingerprint: record.fingerprint.clone(),
            origin: record.origin.as_deref().cloned().map(Into::into),
            place: record.place.clone(),
        }
    }

    /// The JSON text, with its newline.
    #[inline]
    pub(super) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a line has only string keys") + "\n"
    }

    #[inline]
    fn into_record(self) -> Result<Record, String> {
        let Place { case, cases, .. } = self.place;
        if !(1..=cases).contains(&case) {
            return Err(format!("there is no case {case} among {cases}"));
        }
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let milestone = |(Seconds(time), cost, bound)| Milestone {
            time,
            cost: amount(cost),
            lower_bound: amount(bound),
        };
        let mut times: Vec<_> = self.timing.all.iter().map(|time| time.0).collect();
        times.sort_unstable();
        Ok(Record {
            instance: self.instance,
            engine: self.engine,
            threads: self.threads.unwrap_or(1),
            variant: self.variant,
            objective: self.objective,
            parameters: self.parameters.into_iter().map(|(name, it)| (name, text(it))).collect(),
            guarantee: self.guarantee,
            status: self.status,
            reason: self.reason,
            cost: amount(self.cost),
            steps: self.steps,
            lower_bound: amount(self.lower_bound),
            history: self.history.into_iter().map(milestone).collect(),
            stats: self.stats.into(),
            fastest: self.timing.fastest.0,
            slowest: self.timing.slowest.0,
            runs: self.timing.runs,
            origin: self.origin.map(|origin| Arc::new(origin.into())),
            place: self.place,
            times,
            input: self.input,
            fingerprint: self.fingerprint,
            shows_label: false,
        })
    }
}

#[inline]
pub(super) fn parse_line(line: &[u8]) -> Result<Record, String> {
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
