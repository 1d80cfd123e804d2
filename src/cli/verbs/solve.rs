//! The verbs `solve` and `count`.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use crate::cli::failure::Kind;
use crate::cli::header::Header;
use crate::cli::request::{Ending, Kept, Request, Wanted};
use crate::cli::task::Task;
use crate::cli::{AnyInstance, Call, Failure, Instances, Json, Reply, Status, output};
use crate::compare::{Found, essence, units};

/// States up to this long are listed on one line.
const SHORT_STATE: usize = 12;

/// The common verbs, for a verb of a puzzle's own.
impl Call {
    /// Solves each instance and prints the results, as the verb `solve` does.
    ///
    /// # Errors
    /// If the engine is unknown, or the output cannot be written.
    pub fn solve(&self, instances: impl Into<Instances>) -> Result<(), Failure> {
        solve(self, instances.into())
    }

    /// Counts each instance's solutions and prints the results, as the verb `count` does.
    ///
    /// # Errors
    /// If the engine cannot count, or the output cannot be written.
    pub fn count(&self, instances: impl Into<Instances>) -> Result<(), Failure> {
        count(self, instances.into())
    }
}

#[inline]
pub(super) fn solve(call: &Call, instances: Instances) -> Result<(), Failure> {
    for_each(call, instances, |header, task, request, kept| {
        let wanted = match (call.has("all"), header.tells_if_unique) {
            (true, _) if !header.is_constraint && header.interrupt.is_none() => {
                return Err("--all is for constraint puzzles; `count` counts cheapest paths".into());
            }
            (true, _) => Wanted::All,
            (false, true) => Wanted::Unique,
            (false, false) => Wanted::One,
        };
        let request = Request { wanted, ..*request };
        let mut page = Page { call, header, wanted, solutions: 0, first: None };
        let ending = match task {
            Work::Search(task) => task.solve(&request, kept, &mut |a, b| page.add(a, b))?,
            Work::Settled(ending) => *ending,
        };
        page.finish(ending)
    })
}

#[inline]
pub(super) fn count(call: &Call, instances: Instances) -> Result<(), Failure> {
    for_each(call, instances, |header, task, request, kept| {
        let (ending, count) = match task {
            Work::Search(task) => task.count(request, kept)?,
            Work::Settled(ending) => (*ending, header.unsolvable.as_ref().map(|_| "0".to_owned())),
        };
        let is_overruled =
            !header.is_constraint && essence(&ending.engine) != essence(request.engine);
        if request.is_chosen && is_overruled && count.is_some() {
            call.note(format_args!("{} counts the paths, whatever --engine says", ending.engine));
        }
        let noun = if header.is_constraint { "solution" } else { "cheapest path" };
        let mut body = Reply::new();
        if let Some(count) = &count {
            body.text(plural(count, noun)).field("count", count.as_str());
        }
        let is_solved = count.is_some_and(|count| count != "0");
        call.reply(&conclude(header, ending, is_solved, "", body))
    })
}

enum Work<'t> {
    Search(&'t dyn Task),
    /// There is nothing to search: no solution, or no finished preparation.
    Settled(Box<Ending>),
}

fn for_each(
    call: &Call,
    instances: Instances,
    work: impl Fn(&Header, Work, &Request, &mut Kept) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let instances = instances.named()?;
    let (limits, chosen, total) = (call.limits(), call.value("engine"), instances.len());
    let mut kept = Kept::default();
    // On a terminal the results themselves show the progress.
    let is_unseen = !io::stdout().is_terminal();
    let progress = is_unseen.then(|| call.progress(call.verb(), total as u64));
    for (index, instance) in instances.enumerate() {
        let AnyInstance { header, task } = instance?;
        let engine = chosen.as_ref().map_or(&*header.default_engine, |name| name.text().trim());
        let request = Request { question: &header.question, ..call.request(&limits, engine) };
        if total > 1 && !call.wants_json() {
            call.print(format!("{}{}\n", if index > 0 { "\n" } else { "" }, header.title()))?;
        }
        let job = match task.as_deref() {
            Some(task) if header.unsolvable.is_none() => Work::Search(task),
            task => {
                let name = task.map(|task| task.engine_name(&request)).transpose()?;
                let engine = name.unwrap_or_else(|| header.default_engine.clone());
                let interrupt = header.interrupt.clone();
                Work::Settled(Box::new(Ending { engine, interrupt, ..Ending::default() }))
            }
        };
        work(&header, job, &request, &mut kept)?;
        if let Some(progress) = &progress {
            progress.advance(1);
        }
        if limits.is_cancelled() && index + 1 < total {
            call.note(format_args!("cancelled after {} of {total} instances", index + 1));
            call.raise(Status::Stopped.into());
            break;
        }
    }
    Ok(())
}

/// Prints one instance's solutions as they come, so that no list of them is ever held.
struct Page<'p> {
    call: &'p Call,
    header: &'p Header,
    wanted: Wanted,
    solutions: u64,
    first: Option<Found>,
}

impl Page<'_> {
    fn add(&mut self, found: Found, drawing: Option<String>) -> Result<(), Failure> {
        self.solutions += 1;
        if !self.call.wants_json() {
            let text = drawing.unwrap_or_else(|| listing(&found.states));
            let is_apart = self.solutions > 1 && text.trim_end().contains('\n');
            let gap = if is_apart { "\n" } else { "" };
            self.call.print(format!("{gap}{}\n", text.trim_end_matches('\n')))?;
        } else if self.wanted == Wanted::All {
            let lead = if self.solutions == 1 { r#"{"solutions":["# } else { "," };
            self.call.print(format!("{lead}{}", Json::from(found.states.concat())))?;
        }
        self.first.get_or_insert(found);
        Ok(())
    }

    #[inline]
    fn finish(self, ending: Ending) -> Result<(), Failure> {
        let was_streamed = self.wanted == Wanted::All && self.solutions > 0;
        let mut body = Reply::new();
        let mut summary = String::new();
        if self.header.is_constraint {
            if !was_streamed {
                body.field("solutions", self.first.map(|found| found.states).unwrap_or_default());
            }
            body.field_if("unique", ending.is_unique);
            summary = match ending.is_unique {
                Some(true) => "the solution is unique".into(),
                _ if was_streamed => plural(&self.solutions.to_string(), "solution"),
                Some(false) => "the solution is not unique".into(),
                None => summary,
            };
        } else if let Some(Found { cost, steps, states, .. }) = self.first {
            summary = format!("cost {cost}, {}", plural(&steps.to_string(), "step"));
            body.field("cost", cost).field("steps", steps).field("path", states);
        }
        if let Some(bound) = ending.lower_bound {
            let comma = if summary.is_empty() { "" } else { ", and " };
            summary = format!("{summary}{comma}no solution costs less than {bound}");
            body.field("lower_bound", bound);
        }
        let reply = conclude(self.header, ending, self.solutions > 0, &summary, body);
        if was_streamed && self.call.wants_json() {
            self.call.raise(reply.status.unwrap_or(Status::Solved).into());
            return self.call.print(format!("],{}", &reply.to_json()[1..]));
        }
        self.call.reply(&reply)
    }
}

/// Puts the common fields round `body`, and a line with the status under its text.
#[inline]
fn conclude(header: &Header, ending: Ending, is_solved: bool, summary: &str, body: Reply) -> Reply {
    let (status, reason) = match (&ending.interrupt, &ending.details_failure) {
        (Some(interrupt), _) => (interrupt.into(), Some(interrupt.to_string())),
        (None, Some(failure)) => {
            let status =
                if failure.kind == Kind::Stopped { Status::Stopped } else { Status::Failed };
            (status, Some(failure.to_string()))
        }
        (None, None) if is_solved => (Status::Solved, None),
        (None, None) => (Status::Unsolvable, header.unsolvable.clone()),
    };
    if let (Status::Failed, Some(reason)) = (status, &reason) {
        output::tell(format_args!("error: {}: {reason}", header.title()));
    }
    let Ending { engine, stats, details, .. } = ending;
    let mut line = status.to_string();
    let remarks: Vec<_> = reason.as_deref().into_iter().chain([summary]).collect();
    for (index, remark) in remarks.iter().filter(|remark| !remark.is_empty()).enumerate() {
        let _ = write!(line, "{} {remark}", if index == 0 { ':' } else { ';' });
    }
    if header.unsolvable.is_none() && header.interrupt.is_none() {
        let (expanded, time) = (units::count(stats.expanded), units::time(stats.elapsed));
        let memory = units::bytes(stats.peak_bytes);
        let _ = write!(line, " ({engine}: {expanded} expanded, {time}, {memory})");
    }

    let mut reply = Reply::new();
    reply.field("instance", header.name()).field_if("variant", header.variant.as_deref());
    reply.status(status).field_if("reason", reason).field("engine", engine);
    reply.append(body).append(details).field("stats", stats).text(line);
    reply
}

fn listing(states: &[String]) -> String {
    let is_short = |state: &String| state.chars().count() <= SHORT_STATE && !state.contains('\n');
    let separator = match states {
        _ if states.iter().all(is_short) => " -> ",
        _ if states.iter().any(|state| state.contains('\n')) => "\n\n",
        _ => "\n",
    };
    let lines = states.join(separator);
    lines.split('\n').map(units::printable).collect::<Vec<_>>().join("\n")
}

fn plural(count: &str, noun: &str) -> String {
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
