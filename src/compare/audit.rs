//! Finding records that contradict each other, that are missing, or that were not made alike.

use super::record::grouped;
use super::{Amount, Origin, Record, Status};
use crate::Guarantee;

/// The broken promises among the records of one instance and objective.
pub(super) fn disagreements(records: &[&Record]) -> Vec<String> {
    let describe = |record: &&Record| {
        let (claim, witness, found) = contradiction(record, records)?;
        let (instance, engine) = (&record.instance, record.contender());
        Some(format!("{instance}: {engine} {claim}, but {} found {found}", witness.contender()))
    };
    records.iter().filter_map(describe).collect()
}

/// What `record` claims, a record that refutes it, and what that one found.
fn contradiction<'r>(record: &Record, all: &[&'r Record]) -> Option<(String, &'r Record, String)> {
    let all = all.iter().copied();
    let promise = |figure: &dyn std::fmt::Display| format!("found {figure} ({})", record.guarantee);
    let factor = match (record.status, record.guarantee) {
        (Status::Unsolvable, _) => {
            let mut solvers = all.filter(|it| it.status == Status::Solved || it.cost.is_some());
            return Some((
                "says that it is unsolvable".into(),
                solvers.next()?,
                "a solution".into(),
            ));
        }
        (Status::Solved, Guarantee::FewestSteps) => {
            // Variants may differ in what one step is.
            let alike = all.filter(|other| other.variant == record.variant);
            let lengths = alike.filter_map(|other| Some((other.steps?, other)));
            let ((fewest, witness), steps) = (lengths.min_by_key(|it| it.0)?, record.steps?);
            return (steps > fewest).then(|| (promise(&steps), witness, fewest.to_string()));
        }
        (Status::Solved, Guarantee::LeastCost) => None,
        (Status::Solved, Guarantee::WithinFactor(factor)) => Some(factor),
        _ => return None,
    };
    let costs = all.filter_map(|other| Some((other.cost?, other)));
    let ((least, witness), cost) = (costs.min_by(|a, b| a.0.order(b.0))?, record.cost?);
    let allowed = factor.map_or(least, |factor| Amount::Real(least.to_f64() * factor));
    cost.exceeds(allowed).then(|| (promise(&cost), witness, least.to_string()))
}

/// What the records of one suite lack. They are in the order of their cases.
#[inline]
pub(super) fn missing(records: &[&Record], names_suite: bool) -> Vec<String> {
    let cases = grouped(records.iter().copied(), |record| record.place.case);
    let total = records.iter().map(|record| record.place.cases).max().unwrap_or(0);
    let mut sentences = Vec::new();

    let present = || cases.iter().map(|case| case[0].place.case);
    let befores = [0].into_iter().chain(present());
    let lasts = present().map(|case| case - 1).chain([total]);
    let holes = befores.zip(lasts).filter(|(before, last)| before < last);
    let holes: Vec<_> = holes.map(|(before, last)| range(before + 1, last)).collect();
    if !holes.is_empty() {
        let suite =
            if names_suite { format!("{}: ", records[0].place.suite) } else { String::new() };
        let (lost, holes) = (total - cases.len(), holes.join(", "));
        sentences.push(format!("{suite}no results for {lost} of {total} cases: {holes}"));
    }

    let engines = grouped(records.iter().copied(), |record| (&record.engine, record.threads));
    for case in &cases {
        let expected = case.iter().map(|record| record.place.engines).max().unwrap_or(0);
        if case.len() < expected {
            let is_absent = |other: &&Record| {
                case.iter().all(|it| (&it.engine, it.threads) != (&other.engine, other.threads))
            };
            let absent = engines.iter().map(|records| records[0]).filter(is_absent);
            let absent: Vec<_> = absent.map(|record| &*record.engine).collect();
            let lost = expected - case.len();
            let names = if absent.len() == lost {
                format!(": {}", absent.join(", "))
            } else {
                String::new()
            };
            let instance = &case[0].instance;
            sentences
                .push(format!("{instance}: no results for {lost} of {expected} engines{names}"));
        }
    }
    sentences
}

/// A sentence for each way in which these runs were not made alike.
pub(super) fn mismatches(origins: &[&Origin]) -> Vec<String> {
    let processor = |origin: &Origin| origin.processor.clone().unwrap_or("an unknown one".into());
    let aspects = [
        ("processors", processor as fn(&_) -> _),
        ("builds", Origin::build),
        ("limits", Origin::limits),
    ];
    let sentence = |(aspect, describe): (&str, fn(&Origin) -> String)| {
        let mut kinds: Vec<_> = origins.iter().map(|origin| describe(origin)).collect();
        kinds.sort();
        kinds.dedup();
        (kinds.len() > 1).then(|| format!("the runs had different {aspect}: {}", kinds.join("; ")))
    };
    aspects.into_iter().filter_map(sentence).collect()
}

fn range(first: usize, last: usize) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}
