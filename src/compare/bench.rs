//! Benchmarking a problem on every engine, with Criterion.

use std::env;
use std::ffi::OsString;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use regex::Regex;

use super::{Case, affordable_memory};
use crate::{Limits, SharedProblem};

/// Criterion runs a search at least ten times, so slower ones would take minutes between them.
const DEFAULT_TRIAL: Duration = Duration::from_millis(500);

/// Benchmarks `problem` on every engine that finishes it within half a second, as the group
/// `name`. Criterion's elements per second are states expanded.
///
/// The other engines are named on standard error, and returned. [`Case::bench`] takes other
/// engines and limits. No engine is tried under `--list`, nor one that the command line's filter
/// leaves out.
///
/// ```no_run
/// fn engines(criterion: &mut criterion::Criterion) {
///     let steps = |&n: &u32| [(n + 1) % 4096, n * 2 % 4096];
///     let problem = statewalk::from_fn(1, steps, |&n| n == 1000);
///     statewalk::compare::bench(criterion, "reach 1000", &problem);
/// }
///
/// criterion::criterion_group!(benches, engines);
/// criterion::criterion_main!(benches);
/// ```
pub fn bench<P: SharedProblem<State: 'static, Cost: 'static>>(
    criterion: &mut Criterion,
    name: &str,
    problem: &P,
) -> Vec<String> {
    Case::new(name, problem).bench(criterion, Limits::default())
}

impl Case<'_> {
    /// Like [`bench()`], for those of this case's engines that finish a trial within `limits`.
    /// Without a time limit the trial gets half a second.
    pub fn bench(&self, criterion: &mut Criterion, limits: Limits) -> Vec<String> {
        let (time, memory) = (limits.max_time(), limits.max_memory());
        let limits = limits
            .time(time.unwrap_or(DEFAULT_TRIAL))
            .memory(memory.unwrap_or_else(affordable_memory));
        let name = match &self.variant {
            Some(variant) => format!("{} ({variant})", self.name),
            None => self.name.clone(),
        };
        let mut group = criterion.benchmark_group(&name);
        let (unlimited, mut skipped) = (Limits::default(), Vec::new());
        let selection =
            Selection::from_args(env::args_os().skip(1).flat_map(OsString::into_string));
        for entrant in &self.entrants {
            let engine = match entrant.threads {
                1 => entrant.name.clone(),
                threads => format!("{} ({threads} threads)", entrant.name),
            };
            if !selection.runs(&format!("{name}/{engine}")) {
                // Criterion lists it or passes it over. The limits hold if it runs after all.
                group.bench_function(&engine, |it| it.iter(|| (entrant.search)(&limits, false)));
                continue;
            }
            let (trial, _) = entrant.attempt(&limits, true);
            if trial.status.is_finished() {
                group.throughput(Throughput::Elements(trial.stats.expanded.max(1)));
                group.bench_function(&engine, |it| it.iter(|| (entrant.search)(&unlimited, false)));
            } else {
                eprintln!("{name}/{engine}: skipped: {}", trial.reason.unwrap_or_default());
                skipped.push(engine);
            }
        }
        group.finish();
        skipped
    }
}

/// Which benchmarks the command line asks Criterion to run. Criterion does not tell, and the trial
/// must come first, as it gives the throughput.
enum Selection {
    All,
    None,
    Exactly(String),
    Matching(Regex),
}

impl Selection {
    /// Criterion's options that take no value.
    const FLAGS: [&str; 13] = [
        "-n",
        "-v",
        "--bench",
        "--discard-baseline",
        "--exact",
        "--include-ignored",
        "--nocapture",
        "--noplot",
        "--quick",
        "--quiet",
        "--show-output",
        "--test",
        "--verbose",
    ];

    fn from_args(arguments: impl Iterator<Item = String>) -> Self {
        let arguments: Vec<_> = arguments.collect();
        let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
        let (mut filter, mut rest) = (None, arguments.iter());
        while let Some(argument) = rest.next() {
            if !argument.starts_with('-') {
                filter = Some(argument);
            } else if !Self::FLAGS.contains(&argument.as_str()) && !argument.contains('=') {
                rest.next();
            }
        }
        // Without `--bench` this may be a test program, whose filter is not Criterion's.
        match filter.filter(|_| has("--bench")) {
            _ if has("--list") => Self::None,
            Some(id) if has("--exact") => Self::Exactly(id.clone()),
            Some(pattern) => Regex::new(pattern).map_or(Self::All, Self::Matching),
            None => Self::All,
        }
    }

    fn runs(&self, id: &str) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Exactly(wanted) => wanted == id,
            Self::Matching(pattern) => pattern.is_match(id),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Selection;

    #[test]
    fn only_the_engines_that_criterion_will_run_are_tried() {
        for (arguments, tried) in [
            ("--bench", "bfs a-star ida-star"),
            ("--list --bench", ""),
            ("a-star --bench", "a-star ida-star"),
            ("--sample-size 10 /(bfs|a-star)$ --bench", "bfs a-star"),
            ("--exact maze/a-star --bench", "a-star"),
            ("--save-baseline bfs --bench", "bfs a-star ida-star"),
            ("the_name_of_a_test", "bfs a-star ida-star"),
        ] {
            let selection = Selection::from_args(arguments.split(' ').map(str::to_owned));
            let mut engines = vec!["bfs", "a-star", "ida-star"];
            engines.retain(|engine| selection.runs(&format!("maze/{engine}")));
            assert_eq!(engines.join(" "), tried, "{arguments}");
        }
    }
}
