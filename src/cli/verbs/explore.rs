//! The verb `explore`.

use std::fmt::Write;
use std::rc::Rc;

use crate::cli::call::digest;
use crate::cli::failure::Exit;
use crate::cli::header::Header;
use crate::cli::request::Exploration;
use crate::cli::task::Task;
use crate::cli::{AnyInstance, Arg, Call, Failure, Instances, Puzzle, Reply, Verb, output};
use crate::compare::units;
use crate::{Interrupt, Layer, LayerFolder, Layers, Stats};

#[inline]
pub(super) fn verb(puzzle: &Rc<dyn Puzzle>) -> Verb {
    let (reader, example, mut theirs) = (Rc::clone(puzzle), puzzle.example(), puzzle.arguments());
    theirs.retain(|argument| argument.suits("explore"));
    let mut ours = vec![
        Arg::option("disk", "DIR", "Keeps the layers in this folder, and holds to --max-memory"),
        Arg::flag("resume", "Goes on from the last whole layer in the folder of --disk"),
    ];
    // A puzzle's own option of either name keeps its meaning.
    let has_disk = theirs.iter().all(|it| ours.iter().all(|ours| ours.name() != it.name()));
    ours.retain(|_| has_disk);
    // The other verbs' example may have options that this one lacks.
    let mut parts = example.split(" --");
    let start = parts.next();
    let is_offered =
        |part: &&str| theirs.iter().any(|it| part.split(' ').next() == Some(it.name()));
    let example = start.into_iter().chain(parts.filter(is_offered)).collect::<Vec<_>>().join(" --");
    let all = [theirs, ours.clone()].concat();
    let about = "Counts the states at each depth from the start";
    Verb::new("explore", about, move |call| run(call, &ours, reader.read(call)?))
        .args(all)
        .limited()
        .example(&example)
        .example(format!("{example} --threads 2 --max-memory 4G --json"))
}

#[inline]
fn run(call: &Call, ours: &[Arg], instances: Instances) -> Result<(), Failure> {
    let instances = instances.named()?;
    let (total, limits) = (instances.len(), call.limits());
    let disk = call.path("disk").filter(|_| !ours.is_empty());
    if disk.is_none() && call.has("resume") && !ours.is_empty() {
        return Err("--resume needs --disk DIR".into());
    }
    if disk.is_some_and(|path| path == "-") {
        return Err("--disk takes a folder".into());
    }
    if disk.is_some() && total > 1 {
        return Err(
            format!("--disk keeps the layers of one instance, and there are {total}").into()
        );
    }
    for (index, instance) in instances.enumerate() {
        let AnyInstance { header, task } = instance?;
        if total > 1 && !call.wants_json() {
            call.print(format!("{}{}\n", if index > 0 { "\n" } else { "" }, header.title()))?;
        }
        let folder = disk.map(|path| {
            let folder = LayerFolder::new(path, identity(call, ours, &header));
            if call.has("resume") { folder.resume() } else { folder }
        });
        let layers = match task {
            Some(task) => explore(call, &*task, folder.as_ref()),
            None => Layers {
                counts: Vec::new(),
                farthest: Vec::new(),
                interrupt: header.interrupt.clone(),
                stats: Stats::default(),
            },
        };
        if let Some(Interrupt::Failed(error)) = &layers.interrupt {
            if layers.counts.is_empty() && disk.is_some() {
                return Err(Failure::new(error));
            }
            output::tell(format_args!("error: {}: {error}", header.title()));
        }
        call.reply(&describe(&header, layers))?;
        if limits.is_cancelled() && index + 1 < total {
            call.note(format_args!("cancelled after {} of {total} instances", index + 1));
            call.raise(Exit::Stopped);
            break;
        }
    }
    Ok(())
}

/// Names the problem by the puzzle's own arguments and its input, as stored in a folder.
fn identity(call: &Call, ours: &[Arg], header: &Header) -> String {
    let spellings = call.spellings(&[ours, &[Arg::flag("json", "")]].concat());
    let texts =
        spellings.iter().filter_map(|it| Some(format!("{} {}", it.label, it.normal.as_ref()?)));
    let digest = texts.fold(call.digest.get(), |sum, text| digest(sum, text.as_bytes()));
    format!("{} {}, input {digest:016x}", call.puzzle, header.name())
}

fn explore(call: &Call, task: &dyn Task, folder: Option<&LayerFolder>) -> Layers<String> {
    let bar = call.progress("explore", 0);
    let on_layer = &|Layer { depth, states, total, capacity }| {
        let (states, so_far) = (units::count(states), units::count(total));
        bar.describe(format!("depth {depth}: {states} states, {so_far} in all"));
        if let Some(capacity) = capacity {
            bar.set(total, capacity);
        }
    };
    bar.lose_total();
    task.explore(&Exploration { limits: call.limits(), threads: call.threads(), folder, on_layer })
}

#[inline]
fn describe(header: &Header, layers: Layers<String>) -> Reply {
    let (total, Layers { counts, farthest, interrupt, stats }) = (layers.states(), layers);
    let (mut reply, mut text) = (Reply::new(), String::new());
    if !counts.is_empty() {
        let width = total.to_string().len().max("states".len());
        let _ = writeln!(text, "depth  {:>width$}", "states");
        for (depth, count) in counts.iter().enumerate() {
            let _ = writeln!(text, "{depth:5}  {count:width$}");
        }
        let _ = writeln!(text, "among the farthest:");
    }
    for state in &farthest {
        for line in state.lines().chain(state.contains('\n').then_some("")) {
            let _ = writeln!(text, "{}", format!("  {}", units::printable(line)).trim_end());
        }
    }
    reply.field("instance", header.name()).field_if("variant", header.variant.as_deref());
    if let Some(interrupt) = &interrupt {
        let status = interrupt.into();
        reply.status(status).field("reason", interrupt.to_string());
        let _ = write!(text, "{status}: {interrupt}; ");
    }
    let _ = match (total, counts.len().saturating_sub(1)) {
        (0, _) => write!(text, "no states"),
        (1, _) => write!(text, "1 state"),
        (_, depth) => write!(text, "{total} states, to depth {depth}"),
    };
    let (expanded, time) = (units::count(stats.expanded), units::time(stats.elapsed));
    let _ = write!(text, " ({expanded} expanded, {time}, {})", units::bytes(stats.peak_bytes));
    reply.field("layers", counts).field("states", total).field("complete", interrupt.is_none());
    reply.field("farthest", farthest).field("stats", stats).text(text);
    reply
}
