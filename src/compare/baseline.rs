//! One run against an earlier one: what became slower, and what changed its answer.

use std::collections::HashMap;
use std::time::Duration;

use super::record::grouped;
use super::statistics::{geometric_mean, positive};
use super::{Amount, Ratio, Record, Status};
use crate::Guarantee;

/// How one engine differs from itself in the [baseline](super::Results::baseline).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// As [`Record::contender`].
    pub contender: String,
    /// As [`Record::engine`].
    pub engine: String,
    /// As [`Record::variant`].
    pub variant: Option<String>,
    /// As [`Record::threads`].
    pub threads: usize,
    /// How many instances it finished in both runs.
    pub instances: usize,
    /// New time over old, on those instances.
    pub time_ratio: Option<Ratio>,
    /// New expansions over old, as a geometric mean.
    pub expanded_ratio: Option<f64>,
    /// On how many of them its cost differs, or whether it found a solution.
    pub cost_changes: usize,
    /// How many instances it finished only in the baseline.
    pub lost: usize,
    /// How many it finished only in the new run.
    pub gained: usize,
    /// Each search that now fails, and each changed answer that the guarantee rules out.
    wrong: Vec<String>,
    /// Each lost instance with its slowest old time, and the time after which it now stopped.
    overruns: Vec<(String, Duration, Duration)>,
}

impl Change {
    fn new(pairs: &[(&Record, &Record)]) -> Self {
        let finishing = |wanted: (bool, bool)| {
            let ends =
                |new: &Record, old: &Record| (new.status.is_finished(), old.status.is_finished());
            pairs.iter().copied().filter(move |(new, old)| ends(new, old) == wanted)
        };
        let both: Vec<_> = finishing((true, true)).collect();
        let expanded = |record: &Record| positive(record.stats.expanded as f64);
        let (failed, stopped): (Vec<_>, Vec<_>) =
            finishing((false, true)).partition(|(new, _)| new.status == Status::Failed);
        let wrong = both.iter().filter(|(new, old)| breaks_guarantee(new, old)).chain(&failed);
        let overrun =
            |(new, old): (&Record, &Record)| (new.instance.clone(), old.slowest, new.stats.elapsed);
        let first = pairs[0].0;
        Self {
            contender: first.contender(),
            engine: first.engine.clone(),
            variant: first.variant.clone(),
            threads: first.threads,
            instances: both.len(),
            time_ratio: Ratio::of_pairs(&both),
            expanded_ratio: geometric_mean(
                both.iter().map(|(new, old)| expanded(new) / expanded(old)),
            ),
            cost_changes: both.iter().filter(|(new, old)| cost_differs(new, old)).count(),
            lost: failed.len() + stopped.len(),
            gained: finishing((true, false)).count(),
            wrong: wrong
                .map(|(new, old)| {
                    format!("{} on {}, was {}", answer(new), new.instance, answer(old))
                })
                .collect(),
            overruns: stopped.into_iter().map(overrun).collect(),
        }
    }

    /// See [`Results::regressions`](super::Results::regressions).
    pub(super) fn regressions(&self, margin: f64) -> Vec<String> {
        let name = &self.contender;
        let mut sentences: Vec<_> = self.wrong.iter().map(|it| format!("{name}: {it}")).collect();
        if let Some(Ratio { value, interval: Some([least, _]), .. }) = self.time_ratio
            && least > 1.0 + margin
        {
            sentences.push(format!("{name}: takes {value:.2}x as long, and at least {least:.2}x"));
        }
        for (instance, before, now) in &self.overruns {
            if now.as_secs_f64() > before.as_secs_f64() * (1.0 + margin) {
                sentences.push(format!("{name}: no longer finishes {instance}"));
            }
        }
        sentences
    }
}

fn cost_differs(new: &Record, old: &Record) -> bool {
    new.status != old.status || new.cost.zip(old.cost).is_some_and(|(new, old)| new.differs(old))
}

fn breaks_guarantee(new: &Record, old: &Record) -> bool {
    // Paths of equally few steps may differ in cost, but not where each step costs one.
    let counts_steps = |it: &Record| it.cost.map(Amount::to_f64) == it.steps.map(|it| it as f64);
    match new.guarantee {
        Guarantee::LeastCost => cost_differs(new, old),
        Guarantee::FewestSteps if counts_steps(new) || counts_steps(old) => cost_differs(new, old),
        Guarantee::FewestSteps => new.steps != old.steps || new.status != old.status,
        _ => new.status != old.status,
    }
}

fn answer(record: &Record) -> String {
    match record.cost.zip(record.steps).filter(|_| record.status == Status::Solved) {
        Some((cost, steps)) => format!("cost {cost} in {steps} steps"),
        None => record.status.to_string(),
    }
}

/// The records of two runs, matched by engine and instance.
pub(super) struct Pairing<'r> {
    /// For each engine that both ran, its new and old record of each instance that both ran.
    engines: Vec<Vec<(&'r Record, &'r Record)>>,
    /// The engines without a match in the other run: the new, then the old.
    unmatched: [Vec<String>; 2],
}

impl<'r> Pairing<'r> {
    pub(super) fn new(new: &'r [Record], old: &'r [Record]) -> Self {
        let old = grouped(old, Record::contender);
        let mut unmatched = [Vec::new(), old.iter().map(|it| it[0].contender()).collect()];
        let mut engines = Vec::new();
        for records in grouped(new, Record::contender) {
            let ours = records[0];
            let twins = old.iter().filter(|it| is_same_engine(ours, it[0]));
            let twin = twins.max_by_key(|it| it[0].label() == ours.label());
            let pairs = twin.map(|twin| by_instance(&records, twin)).unwrap_or_default();
            if let Some((_, theirs)) = pairs.first() {
                unmatched[1].retain(|name| *name != theirs.contender());
                engines.push(pairs);
            } else {
                unmatched[0].push(ours.contender());
            }
        }
        Self { engines, unmatched }
    }

    pub(super) fn changes(&self) -> Vec<Change> {
        self.engines.iter().map(|pairs| Change::new(pairs)).collect()
    }

    /// What a reader of the changes should know.
    pub(super) fn warnings(&self) -> Vec<String> {
        let lone = self.unmatched.iter().zip(["the new run", "the baseline"]);
        let lone = lone.filter(|(names, _)| !names.is_empty());
        let mut sentences: Vec<_> = lone
            .map(|(names, run)| format!("not compared, as only in {run}: {}", names.join(", ")))
            .collect();
        // Older files name their suites by another rule.
        let has_other_input = |(new, old): &(&Record, &Record)| {
            old.origin.is_some() && (&new.place.suite, &new.input) != (&old.place.suite, &old.input)
        };
        if self.engines.iter().flatten().any(has_other_input) {
            let sentence = "the baseline had other input or options; instances are matched by name";
            sentences.push(sentence.into());
        }
        let has_no_interval = |it: &Change| it.time_ratio.is_some_and(|it| it.interval.is_none());
        if self.changes().iter().any(has_no_interval) {
            let advice = "it takes two instances or three repeats";
            sentences.push(format!("a ratio without an interval shows nothing for sure; {advice}"));
        }
        sentences
    }
}

/// A record without an origin is from before threads were recorded.
fn is_same_engine(new: &Record, old: &Record) -> bool {
    (&new.engine, &new.variant) == (&old.engine, &old.variant)
        && (new.threads == old.threads || old.origin.is_none())
}

/// Matches by suite and name, or else by a name that each run has only once.
fn by_instance<'r>(new: &[&'r Record], old: &[&'r Record]) -> Vec<(&'r Record, &'r Record)> {
    let by_name = |records: &[&'r Record]| -> HashMap<_, _> {
        let groups = grouped(records.iter().copied(), Record::own_name);
        groups.into_iter().map(|records| (records[0].own_name(), records)).collect()
    };
    let (new_by_name, old_by_name) = (by_name(new), by_name(old));
    let pair = |&record: &&'r Record| {
        let namesakes = old_by_name.get(record.own_name())?;
        let is_unique = namesakes.len() == 1 && new_by_name[record.own_name()].len() == 1;
        let twin =
            namesakes.iter().find(|old| is_unique || old.place.suite == record.place.suite)?;
        Some((record, *twin))
    };
    new.iter().filter_map(pair).collect()
}
