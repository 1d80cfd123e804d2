//! The verb `compare`.

use std::mem;
use std::rc::Rc;

use super::outputs::{self, Options};
use crate::Limits;
use crate::cli::call::{Spelling, digest};
use crate::cli::failure::Exit;
use crate::cli::request::Request;
use crate::cli::task::Task;
use crate::cli::{
    AnyInstance, Arg, Call, Failure, Instances, Json, Progress, Puzzle, Status, Verb,
};
use crate::compare::{
    Case, Comparison, Entrant, Line, Record, Results, split_names, units, with_setting,
};

/// A longer argument, such as a list of blocked squares, is data and no parameter.
const LONGEST_PARAMETER: usize = 40;

#[inline]
pub(super) fn verb(puzzle: &Rc<dyn Puzzle>) -> Verb {
    let (reader, example) = (Rc::clone(puzzle), puzzle.example());
    let (mut theirs, mut ours) = (puzzle.arguments(), arguments());
    theirs.retain(|argument| argument.suits("compare"));
    ours.retain(|argument| theirs.iter().all(|it| it.name() != argument.name()));
    let all = [theirs, ours.clone()].concat();
    let action = move |call: &Call| run(&Options { call, ours: &ours }, reader.read(call)?);
    Verb::new("compare", "Runs several engines on each instance", action)
        .args(all)
        .limited()
        .example(example)
        .example(format!("{example} --engines a-star,beam:100 --html report.html"))
}

fn arguments() -> Vec<Arg> {
    let engines = "Such as bfs,beam:100, or ida-star@2 for two threads [default: all that apply]";
    let own = [
        Arg::option("engines", "NAMES", engines).alias("engine").many(),
        Arg::option("repeats", "N", "Timed runs of each search [default: up to 5 quick ones]"),
        Arg::option("out", "FILE", "Appends each result as it finishes, as JSON Lines"),
        Arg::flag("resume", "Runs only what the file of --out lacks"),
        Arg::option("shard", "I/N", "Runs every Nth instance, beginning with the Ith"),
        Arg::option("label", "TEXT", "Names this run, to set it beside others"),
        Arg::option("param", "NAME=VALUE", "Describes these instances, for --group-by").many(),
    ];
    own.into_iter().chain(outputs::arguments()).collect()
}

#[inline]
fn run(options: &Options, instances: Instances) -> Result<(), Failure> {
    let (call, instances) = (options.call, instances.named()?);
    let limits = call.limits();
    let spellings = call.spellings(&[options.ours, &[Arg::flag("json", "")]].concat());
    let parameters = parameters(options, &spellings)?;
    let comparison = configure(options, &spellings)?.limits(limits.clone());
    options.ensure_writable()?;
    let mut run = comparison.begin(instances.len())?;
    if run.foreign > 0 {
        let count = run.foreign;
        call.note(format_args!(
            "--out also holds {count} results for other input, options or labels"
        ));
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
        let rows = run.next(&case(call, &limits, &instance, &parameters)?, &announce)?;
        records.extend(rows.iter().map(|(record, _)| record.clone()));
        lines.add(rows, &instance)?;
        if limits.is_cancelled() {
            call.raise(Exit::Stopped);
            break;
        }
    }
    lines.flush()?;
    drop(progress);
    options.publish(records.into_iter().collect(), &format!("Engines on {}", call.puzzle)).map(drop)
}

fn configure(options: &Options, spellings: &[Spelling]) -> Result<Comparison, Failure> {
    let call = options.call;
    let name = suite(call, spellings.iter().map(|it| (it.label, &it.normal)));
    // Older files name their suite by the arguments as they were typed.
    let former = suite(call, spellings.iter().map(|it| (it.label, &it.typed)));
    let mut comparison = Comparison::default().digest_suite(name, former);
    if let Some(label) = options.texts("label").pop().filter(|label| !label.is_empty()) {
        comparison = comparison.label(label);
    }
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
fn suite<'a>(
    call: &Call,
    arguments: impl Iterator<Item = (&'a str, &'a Option<String>)>,
) -> String {
    let texts = arguments.filter_map(|(label, value)| Some(format!("{label} {}", value.as_ref()?)));
    let digest = texts.fold(call.digest.get(), |sum, text| digest(sum, text.as_bytes()));
    format!("{}-{:08x}", call.puzzle, digest >> 32)
}

/// The parameters of every instance: the puzzle's own arguments, and those of `--param`.
fn parameters(options: &Options, spellings: &[Spelling]) -> Result<Vec<(String, String)>, Failure> {
    let values = spellings.iter().map(|it| (it.name, it.normal.as_deref().unwrap_or(it.default)));
    let values = values.filter(|(_, value)| (1..=LONGEST_PARAMETER).contains(&value.len()));
    let mut parameters: Vec<_> = values.map(|(name, value)| (name.into(), value.into())).collect();
    for text in options.texts("param") {
        let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
        let (name, value) =
            pair.ok_or_else(|| format!("--param: give NAME=VALUE, not `{text}`"))?;
        parameters.push((name.trim().into(), value.trim().into()));
    }
    Ok(parameters)
}

/// The engines that `--engines` names, if it was given.
pub(super) fn named_engines(call: &Call) -> Result<Option<Vec<String>>, Failure> {
    let Some(list) = call.value("engines") else { return Ok(None) };
    let names: Vec<_> = split_names(list.text()).map(str::to_owned).collect();
    if names.is_empty() { Err(list.error("no engine is named").into()) } else { Ok(Some(names)) }
}

#[inline]
fn case<'i>(
    call: &Call,
    limits: &Limits,
    instance: &'i AnyInstance,
    parameters: &[(String, String)],
) -> Result<Case<'i>, Failure> {
    let (header, mut entrants) = (&instance.header, Vec::<Entrant>::new());
    if let Some(task) = &instance.task {
        for name in named_engines(call)?.unwrap_or_else(|| task.engine_names(&call.guests)) {
            let entrant = entrant(&**task, call.request(limits, &name))?;
            if entrants.iter().all(|it| (&it.name, it.threads) != (&entrant.name, entrant.threads))
            {
                entrants.push(entrant);
            }
        }
    } else {
        let (status, reason) = header.settlement();
        entrants.push(Entrant::settled(header.default_engine.clone(), status, reason));
    }
    let mut case = Case::of(header.name().to_owned(), entrants);
    for (name, value) in parameters.iter().chain(&header.parameters) {
        case = case.parameter(name, value);
    }
    if let Some(objective) = &header.objective {
        case = case.objective(objective);
    }
    if let Some(variant) = &header.variant {
        case = case.variant(variant);
    }
    Ok(if header.is_constraint { case.ignore_paths() } else { case })
}

/// The engine that `request` names. A suffix such as `@2` sets its threads.
fn entrant<'t>(task: &'t dyn Task, request: Request) -> Result<Entrant<'t>, Failure> {
    let split = request.engine.rsplit_once('@');
    let suffix = split.and_then(|(engine, threads)| Some((engine, threads.parse().ok()?)));
    let (engine, threads) = suffix.unwrap_or((request.engine, request.threads));
    let mut entrant = task.entrant(&Request { engine, threads, ..request })?;
    if suffix.is_some() && entrant.threads != threads {
        return Err(format!("--engines: {} cannot run on {threads} threads", entrant.name).into());
    }
    entrant.name = with_setting(entrant.name, engine);
    Ok(entrant)
}

/// Prints each instance's records once all of its variants have run and the gaps are known.
struct JsonLines<'j> {
    call: &'j Call,
    progress: &'j Progress,
    /// Each with the name and the value of its solution's field.
    waiting: Vec<(Record, Option<(&'static str, Json)>)>,
}

impl JsonLines<'_> {
    #[inline]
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

    #[inline]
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
