//! Benchmarking a problem on every engine, with Criterion.

use std::time::Duration;

use criterion::{Criterion, Throughput};

use super::{Case, affordable_memory};
use crate::{Limits, SharedProblem};

/// Criterion runs a search at least ten times, so slower ones would take minutes between them.
const DEFAULT_TRIAL: Duration = Duration::from_millis(500);

/// Benchmarks `problem` on every engine that finishes it within half a second, as the group
/// `name`. Criterion's elements per second are states expanded.
///
/// The other engines are named on standard error, and returned. [`Case::bench`] takes other
/// engines and limits.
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
        for entrant in &self.entrants {
            let trial = entrant.attempt(&limits, true);
            if trial.status.is_finished() {
                group.throughput(Throughput::Elements(trial.stats.expanded.max(1)));
                group.bench_function(&entrant.name, |bencher| {
                    bencher.iter(|| (entrant.search)(&unlimited, false));
                });
            } else {
                eprintln!("{name}/{}: skipped: {}", entrant.name, trial.reason.unwrap_or_default());
                skipped.push(entrant.name.clone());
            }
        }
        group.finish();
        skipped
    }
}
