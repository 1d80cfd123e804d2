//! The verb `report`: stored results, merged or held to a baseline.

use std::path::Path;

use super::outputs::{self, Options};
use crate::cli::failure::Exit;
use crate::cli::{Arg, Call, Failure, Reply, Verb, output};
use crate::compare::{Change, Results, reader, units};
use crate::text::Source;

#[inline]
pub(super) fn verb() -> Verb {
    let results = "Files of JSON Lines, such as a suite's shards; `-` or none is standard input";
    let guard = "Exits with 1 if an engine is surely this much slower than in the baseline, \
                 no longer finishes an instance, or is exact and changed its cost";
    Verb::new("report", "Merges results that `compare --out` kept, or compares two runs", run)
        .arg(Arg::positional("results", results).optional().many())
        .arg(
            Arg::option("baseline", "FILE", "An earlier run to compare with; one for each shard")
                .many(),
        )
        .arg(Arg::option("fail-over", "PERCENT", guard))
        .args(outputs::arguments())
        .example("shard-1.jsonl shard-2.jsonl --html report.html")
        .example("sweep.jsonl --group-by size --latex table.tex --svg plots")
        .example("new.jsonl --baseline old.jsonl --fail-over 10%")
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let margin = margin(call)?;
    let standard_input = (!call.has("results")).then_some(Path::new("-"));
    let mut results = read(call, call.paths("results").chain(standard_input))?;
    if results.records().is_empty() {
        return Err("the files hold no results".into());
    }
    for sentence in results.missing().iter().chain(results.duplicates()) {
        call.note(units::printable(sentence));
    }
    if call.has("baseline") {
        results = results.baseline(read(call, call.paths("baseline"))?);
        if results.changes().is_empty() {
            return Err("--baseline: it has no results of these engines on these instances".into());
        }
    }

    let options = Options { call, ours: &outputs::arguments() };
    options.ensure_writable()?;
    // Judged first, so that a reader who closes the output cannot turn a failure into a pass.
    let regressions = margin.map(|margin| results.regressions(margin)).unwrap_or_default();
    for sentence in regressions {
        output::tell(format_args!("Regression: {}", units::printable(&sentence)));
        call.raise(Exit::Negative);
    }
    let results = options.publish(results, "Engines compared")?;
    match (call.wants_json(), call.has("baseline")) {
        (true, true) => results.changes().into_iter().try_for_each(|it| call.reply(&reply(it))),
        (true, false) => call.print(results.to_json_lines()),
        (false, _) => Ok(()),
    }
}

/// The value of `--fail-over`, as a fraction.
fn margin(call: &Call) -> Result<Option<f64>, Failure> {
    let Some(given) = call.value("fail-over") else { return Ok(None) };
    if !call.has("baseline") {
        return Err("--fail-over needs --baseline FILE".into());
    }
    // A bare 0.1 could be meant either way.
    let percent = given.text().trim().strip_suffix('%').and_then(|it| it.trim().parse().ok());
    let percent = percent.filter(|percent| (0.0..f64::INFINITY).contains(percent));
    Ok(Some(
        percent.ok_or_else(|| given.error("give a percentage with its sign, such as 10%"))? / 100.0,
    ))
}

fn read<'p>(call: &Call, paths: impl Iterator<Item = &'p Path>) -> Result<Results, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let (origin, mut bytes) = call.read(path)?;
        // Some shells redirect output as UTF-16. UTF-8 is left as it is, for it may be torn.
        if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            bytes = Source::decode(&origin, bytes)?.text().into();
        }
        files.push(reader::parse(origin.as_ref(), &bytes)?);
    }
    Ok(Results::of_files(files))
}

fn reply(change: Change) -> Reply {
    let mut reply = Reply::new();
    reply.field("engine", change.engine);
    reply.field_if("variant", change.variant);
    reply.field_if("threads", Some(change.threads).filter(|&threads| threads != 1));
    reply
        .field("instances", change.instances)
        .field("time_ratio", change.time_ratio.map(|ratio| ratio.value))
        .field("time_interval", change.time_ratio.and_then(|ratio| ratio.interval))
        .field("expanded_ratio", change.expanded_ratio)
        .field("cost_changes", change.cost_changes)
        .field("lost", change.lost)
        .field("gained", change.gained);
    reply
}
