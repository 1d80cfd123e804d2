//! The verb `compare`, and the outputs that it shares with `report`.

use std::mem;
use std::path::PathBuf;

use crate::cli::call::digest;
use crate::cli::failure::Exit;
use crate::cli::{AnyInstance, Arg, Call, Failure, Instances, Json, Progress, Status, output};
use crate::compare::{
    Attempt, Case, Comparison, Entrant, Line, Record, Results, split_names, units,
};
use crate::{Guarantee, Limits, Stats};

pub(super) fn arguments() -> Vec<Arg> {
    let own = [
        Arg::option("engines", "NAMES", "Such as bfs,a-star,beam:100 [default: all that apply]")
            .alias("engine")
            .many(),
        Arg::option("repeats", "N", "Timed runs of each search [default: up to 5 quick ones]"),
        Arg::option("out", "FILE", "Appends each result as it finishes, as JSON Lines"),
        Arg::flag("resume", "Runs only what the file of --out lacks"),
        Arg::option("shard", "I/N", "Runs every Nth instance, beginning with the Ith"),
    ];
    own.into_iter().chain(outputs()).collect()
}

pub(super) fn outputs() -> [Arg; 3] {
    [
        Arg::option("csv", "FILE", "Writes the results as CSV"),
        Arg::option("markdown", "FILE", "Writes the tables as Markdown"),
        Arg::option("html", "FILE", "Writes a page with the tables and plots"),
    ]
}

pub(super) fn run(call: &Call, instances: Instances) -> Result<(), Failure> {
    let instances = instances.named()?;
    let limits = call.limits();
    let comparison = configure(call)?.limits(limits.clone());
    ensure_writable(call)?;
    let mut run = comparison.begin(instances.len())?;
    if run.foreign > 0 {
        let count = run.foreign;
        call.note(format_args!("--out also holds {count} results for other input or options"));
    }

    let progress = call.progress("compare", instances.len() as u64);
    let announce = |record: &Record, index: usize| {
        let place = &record.place;
        let done = (place.case - 1) * place.engines + index;
        progress.set(done as u64, (place.cases * place.engines) as u64);
        progress.describe(units::printable(&format!(
            "{}: {}",
            record.instance,
            record.contender()
        )));
    };
    let mut records = Vec::new();
    let mut lines = JsonLines { call, progress: &progress, waiting: Vec::new() };
    for instance in instances {
        let instance = instance?;
        let rows = run.next(&case(call, &limits, &instance)?, &announce)?;
        records.extend(rows.iter().map(|(record, _)| record.clone()));
        lines.add(rows, &instance)?;
        if limits.is_cancelled() {
            call.raise(Exit::Stopped);
            break;
        }
    }
    lines.flush()?;
    drop(progress);
    publish(call, &records.into_iter().collect(), &format!("Engines on {}", call.puzzle))
}

fn configure(call: &Call) -> Result<Comparison, Failure> {
    let mut comparison = Comparison::default().suite(suite(call));
    match call.number("repeats")? {
        Some(0) => return Err("--repeats: a search runs at least once".into()),
        Some(repeats) => comparison = comparison.repeats(repeats),
        None => {}
    }
    if let Some(shard) = call.value("shard") {
        let numbers = shard.text().split_once('/');
        let numbers = numbers.and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        let (index, count) = numbers.ok_or_else(|| shard.error("give I/N, such as 2/8"))?;
        comparison = comparison.shard(index, count);
    }
    match (call.path("out"), call.has("resume")) {
        (Some(path), _) if path == "-" => Err("--out takes a file; --json prints its lines".into()),
        (Some(path), true) => Ok(comparison.resume(path)),
        (Some(path), false) => Ok(comparison.append_to(path)),
        (None, true) => Err("--resume needs --out FILE".into()),
        (None, false) => Ok(comparison),
    }
}

/// Names the suite by the puzzle's own arguments and the input, so that results of other
/// instances are never taken for these.
fn suite(call: &Call) -> String {
    let mut ours = arguments();
    ours.push(Arg::flag("json", ""));
    let given = call.given(&ours);
    let digest = given.iter().fold(call.digest.get(), |sum, text| digest(sum, text.as_bytes()));
    format!("{}-{:08x}", call.puzzle, digest >> 32)
}

/// The engines that `--engines` names, if it was given.
pub(super) fn named_engines(call: &Call) -> Result<Option<Vec<String>>, Failure> {
    let Some(list) = call.value("engines") else { return Ok(None) };
    let names: Vec<_> = split_names(list.text()).map(str::to_owned).collect();
    if names.is_empty() { Err(list.error("no engine is named").into()) } else { Ok(Some(names)) }
}

fn case<'i>(call: &Call, limits: &Limits, instance: &'i AnyInstance) -> Result<Case<'i>, Failure> {
    let header = &instance.header;
    let entrants = match &instance.task {
        Some(task) => {
            let names = named_engines(call)?.unwrap_or_else(|| task.engine_names(&call.guests));
            let entrant = |name: &String| task.entrant(&call.request(limits, name));
            names.iter().map(entrant).collect::<Result<_, _>>()?
        }
        None => vec![Entrant {
            name: header.default_engine.clone(),
            guarantee: Guarantee::AnySolution,
            search: Box::new(|_, _| {
                let (status, reason) = header.settlement();
                Attempt { status, reason: Some(reason), stats: Stats::default(), found: None }
            }),
        }],
    };
    let mut case = Case::of(header.name().to_owned(), entrants);
    if let Some(variant) = &header.variant {
        case = case.variant(variant);
    }
    Ok(if header.is_constraint { case.ignore_paths() } else { case })
}

/// Prints each instance's records once all of its variants have run and the gaps are known.
struct JsonLines<'j> {
    call: &'j Call,
    progress: &'j Progress,
    /// Each with the name and the value of its solution's field.
    waiting: Vec<(Record, Option<(&'static str, Json)>)>,
}

impl JsonLines<'_> {
    fn add(&mut self, rows: Vec<(Record, Vec<String>)>, of: &AnyInstance) -> Result<(), Failure> {
        for (record, states) in rows.into_iter().filter(|_| self.call.wants_json()) {
            if self.waiting.last().is_some_and(|(last, _)| last.instance != record.instance) {
                self.flush()?;
            }
            let field = if of.header.is_constraint { "solutions" } else { "path" };
            let is_shown = !states.is_empty()
                || (of.header.is_constraint && record.status == Status::Unsolvable);
            self.waiting.push((record, is_shown.then(|| (field, states.into()))));
        }
        if of.header.variant.is_none() { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let (records, solutions): (Vec<_>, Vec<_>) =
            mem::take(&mut self.waiting).into_iter().unzip();
        let results: Results = records.into_iter().collect();
        for ((record, gap), solution) in results.with_gaps().zip(solutions) {
            let mut line = Json::serialized(Line::new(record, gap));
            if let Some((field, states)) = solution {
                line.append_field(field, &states);
            }
            self.progress.suspend(|| self.call.print(format!("{line}\n")))?;
        }
        Ok(())
    }
}

/// Refuses, before any long work, an output that cannot or must not be written.
pub(super) fn ensure_writable(call: &Call) -> Result<(), Failure> {
    let outputs = outputs();
    let inputs = call.inputs.borrow();
    let kept: Vec<_> = inputs.iter().map(PathBuf::as_path).chain(call.path("out")).collect();
    for path in outputs.iter().filter_map(|output| call.path(output.name())) {
        if path != "-" && kept.iter().any(|other| output::is_same_file(path, other)) {
            return Err(format!(
                "{}: writing it would destroy the input or the results",
                path.display()
            )
            .into());
        }
        output::ensure_writable(path)?;
    }
    Ok(())
}

/// Writes the files that were asked for, prints the tables, and sets the exit code.
pub(super) fn publish(call: &Call, results: &Results, title: &str) -> Result<(), Failure> {
    let disagreements = results.disagreements();
    if !disagreements.is_empty() {
        call.raise(Exit::Negative);
    }
    for record in results.records().iter().filter(|record| record.status == Status::Failed) {
        let (name, reason) = (record.contender(), record.reason.as_deref().unwrap_or_default());
        output::tell(units::printable(&format!("error: {}: {name}: {reason}", record.instance)));
        call.raise(Exit::Refused);
    }
    let writers: [(_, &dyn Fn() -> String); 3] = [
        ("csv", &|| results.to_csv()),
        ("html", &|| results.to_html(title)),
        ("markdown", &|| results.to_markdown()),
    ];
    let mut has_printed = call.wants_json();
    for (option, write) in writers {
        if let Some(path) = call.path(option) {
            call.write_file(path, write())?;
            has_printed |= path == "-";
        }
    }
    if !has_printed {
        return call.print(results.to_string());
    }
    for sentence in disagreements {
        output::tell(format_args!("Disagreement: {}", units::printable(&sentence)));
    }
    Ok(())
}
