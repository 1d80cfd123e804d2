//! The verbs `trace` and `check`.

use super::compare::named_engines;
use super::outputs::ensure_distinct;
use crate::check::{Checker, Finding};
use crate::cli::failure::Exit;
use crate::cli::request::Request;
use crate::cli::{AnyInstance, Arg, Call, Failure, Instances, Json, Reply, Status, output};
use crate::compare::{DEFAULT_TIMEOUT, units};

pub(super) fn trace_arguments() -> [Arg; 4] {
    [
        Arg::option("html", "FILE", "The page to write").required(),
        Arg::option("engines", "NAMES", "Such as bfs,a-star [default: the puzzle's and one more]")
            .alias("engine")
            .many(),
        Arg::option("instance", "N", "Which of several instances").default("1"),
        Arg::option("steps", "N", "Expansions to record of each search").default("5000"),
    ]
}

#[inline]
pub(super) fn trace(call: &Call, instances: Instances) -> Result<(), Failure> {
    let (number, steps): (usize, _) = (call.setting("instance")?, call.setting("steps")?);
    let mut instances = instances.named()?;
    let total = instances.len();
    if total > 1 && !call.has("instance") {
        call.note(format_args!("tracing the first of {total} instances; --instance picks another"));
    }
    let AnyInstance { header, task } =
        (number.checked_sub(1).and_then(|index| instances.nth(index)))
            .ok_or_else(|| format!("--instance: there is no instance {number} among {total}"))??;
    let Some(task) = task else {
        let (status, reason) = header.settlement();
        let mut reply = Reply::new();
        reply.text(format_args!("{status}: {reason}; there is no search to replay"));
        return call.reply(reply.status(status).field("reason", reason));
    };
    let path = call.path("html").expect("--html is required");
    output::ensure_writable(path)?;
    ensure_distinct(call, &[path])?;

    let limits = call.limits();
    let limits = limits.clone().time(limits.max_time().unwrap_or(DEFAULT_TIMEOUT));
    let foil = if header.default_engine == "bfs" { "a-star" } else { "bfs" };
    let names = named_engines(call)?.unwrap_or(vec![header.default_engine.clone(), foil.into()]);
    // Threads would record their expansions in no order.
    let request = |name| Request { threads: 1, ..call.request(&limits, name) };
    let requests: Vec<_> = names.iter().map(|name| request(name)).collect();
    let title = format!("{}: {}", call.puzzle, header.title());
    let (page, attempts) = task.trace(&requests, &limits, &title, steps)?;
    call.write_file(path, page)?;

    for (engine, attempt) in attempts {
        let reason =
            attempt.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let (status, expanded) = (attempt.status, units::count(attempt.stats.expanded));
        if status == Status::Failed {
            output::tell(format_args!("error: {engine}{reason}"));
            call.raise(Exit::Refused);
        }
        let mut reply = Reply::new();
        reply.text(format_args!("{engine}: {status}{reason} ({expanded} expanded)"));
        reply.field("instance", header.name()).field("status", status.to_string());
        reply.field_if("reason", attempt.reason).field("engine", engine);
        if let Some(found) = attempt.found.filter(|_| !header.is_constraint) {
            reply.field("cost", found.cost).field("steps", found.steps);
        }
        if path != "-" {
            call.reply(reply.field("stats", attempt.stats))?;
        }
    }
    if limits.is_cancelled() {
        call.raise(Exit::Stopped);
    }
    Ok(())
}

pub(super) fn check_arguments() -> [Arg; 1] {
    [Arg::option("states", "N", "How many states to look at").default("10000")]
}

#[inline]
pub(super) fn check(call: &Call, instances: Instances) -> Result<(), Failure> {
    let (instances, limits) = (instances.named()?, call.limits());
    let checker = Checker::default().states(call.setting("states")?).limits(limits.clone());
    let total = instances.len();
    for (index, instance) in instances.enumerate() {
        let AnyInstance { header, task } = instance?;
        let verdict = task.map(|task| task.check(&checker)).unwrap_or_default();
        let (coverage, mut reply) = (&verdict.coverage, Reply::new());
        if total > 1 {
            reply.text(format_args!("{}{}", if index > 0 { "\n" } else { "" }, header.title()));
        }
        verdict.to_string().lines().for_each(|line| _ = reply.text(units::printable(line)));
        reply.field("instance", header.name()).field_if("variant", header.variant.as_deref());
        reply.field("ok", verdict.is_ok());
        reply.field("findings", verdict.findings.iter().map(describe).collect::<Json>());
        reply.field("states", coverage.states).field("steps", coverage.steps);
        reply.field("goals", coverage.goals).field("complete", coverage.complete);
        reply.field("checked", coverage.checked.clone());
        if let Some(interrupt) = header.interrupt.or(coverage.stop.map(Into::into)) {
            reply.status((&interrupt).into()).field("reason", interrupt.to_string());
        }
        if !verdict.is_ok() {
            call.raise(Exit::Negative);
        }
        call.reply(&reply)?;
        if limits.is_cancelled() {
            call.raise(Exit::Stopped);
            break;
        }
    }
    Ok(())
}

fn describe(finding: &Finding) -> Json {
    Json::object([
        ("fault", finding.fault.name().into()),
        ("message", finding.message.as_str().into()),
        ("path", finding.path.clone().into()),
    ])
}
