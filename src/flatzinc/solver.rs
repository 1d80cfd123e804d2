//! The standard flags and the standard output of a FlatZinc solver.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::{Direction, FlatZinc};
use crate::csp::{Domains, Method};
use crate::{Interrupt, Limits, Stats};

/// What MiniZinc's standard flags ask of [`FlatZinc::run`]. The default is no flag at all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the standard")]
pub struct Flags {
    /// `-a`: every solution, or every improving one.
    pub all_solutions: bool,
    /// `-n`: stop after this many solutions, which is at least one.
    pub most_solutions: Option<u64>,
    /// `-i`: every improving solution.
    pub intermediate: bool,
    /// `-f`: the search may depart from the annotations.
    pub free_search: bool,
    /// `-s`: print statistics.
    pub statistics: bool,
    /// `-r`: the seed of random choices.
    pub seed: u64,
    /// `-p`: the number of threads. Zero means one.
    pub threads: usize,
    /// `-t`, and the other limits.
    pub limits: Limits,
    /// The engine. Without one, backtracking follows the annotations unless the search is free,
    /// and otherwise the search chooses for itself.
    pub method: Option<Method>,
}

/// How a search ended.
struct Ending {
    is_complete: bool,
    interrupt: Option<Interrupt>,
    stats: Stats,
    objective: Option<i64>,
    bound: Option<i64>,
}

impl FlatZinc {
    /// Searches, and writes the solutions and the status as MiniZinc expects of a solver.
    ///
    /// # Errors
    /// If `out` cannot be written.
    #[inline]
    pub fn run(&self, flags: &Flags, out: &mut impl Write) -> io::Result<()> {
        let is_streamed = self.objective().is_none()
            || flags.all_solutions
            || flags.intermediate
            || flags.most_solutions.is_some();
        let (mut solutions, mut held, mut written) = (0, String::new(), Ok(()));
        let ending = self.search(flags, &mut |solution| {
            solutions += 1;
            held = self.write(solution) + "----------\n";
            if is_streamed {
                written = out.write_all(std::mem::take(&mut held).as_bytes()).and(out.flush());
            }
            let is_enough = flags.most_solutions.is_some_and(|most| solutions >= most);
            if written.is_err() || is_enough {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        written?;
        out.write_all(held.as_bytes())?;
        if let Some(bound) = self.assumed_bound().filter(|_| ending.is_complete) {
            writeln!(out, "% Variables without bounds were searched from -{bound} to {bound}.")?;
        }
        match (&ending.interrupt, ending.is_complete, solutions) {
            (Some(Interrupt::Failed(error)), ..) => writeln!(out, "% {error}\n=====ERROR=====")?,
            (_, true, 0) => writeln!(out, "=====UNSATISFIABLE=====")?,
            (_, true, _) if self.is_at_assumed_bound(&ending) => {}
            (_, true, _) => writeln!(out, "==========")?,
            (_, false, 0) => writeln!(out, "=====UNKNOWN=====")?,
            (_, false, _) => {}
        }
        if flags.statistics {
            write_statistics(&ending, solutions, out)?;
        }
        out.flush()
    }

    /// An objective that only the assumed bound holds back has no optimum.
    fn is_at_assumed_bound(&self, ending: &Ending) -> bool {
        ending.objective.is_some_and(|value| self.assumed_bound() == Some(value.abs()))
    }

    #[inline]
    fn search(&self, flags: &Flags, take: &mut dyn FnMut(&Domains) -> ControlFlow<()>) -> Ending {
        let is_fixed = self.has_search() && !flags.free_search;
        let method = if is_fixed { Method::Backtracking } else { Method::Automatic };
        let model = self.model(flags.seed);
        let mut search = model.search().method(flags.method.unwrap_or(method));
        search = search.limits(&flags.limits).seed(flags.seed).threads(flags.threads);
        if let Some(failures) = self.restarts {
            search = search.restarts(failures);
        }
        let search = search.on_solution(take);
        let Some((direction, objective)) = self.objective() else {
            let most = flags.most_solutions.or(flags.all_solutions.then_some(u64::MAX));
            let answer = match most {
                Some(most) => search.distinct_on(&self.output_vars()).count_up_to(most),
                None => search.solve(),
            };
            let is_complete = answer.is_exhaustive && (most.is_some() || answer.count == 0);
            let (interrupt, stats) = (answer.interrupt, answer.stats);
            return Ending { is_complete, interrupt, stats, objective: None, bound: None };
        };
        let optimum = match direction {
            Direction::Minimize => search.minimize(objective),
            Direction::Maximize => search.maximize(objective),
        };
        Ending {
            is_complete: optimum.interrupt.is_none(),
            interrupt: optimum.interrupt,
            stats: optimum.stats,
            objective: optimum.best.and_then(|best| best.value(objective)),
            bound: optimum.bound,
        }
    }
}

/// The names are MiniZinc's standard ones, but for `engine`.
fn write_statistics(ending: &Ending, solutions: u64, out: &mut dyn Write) -> io::Result<()> {
    let Ending { stats, objective, bound, .. } = ending;
    let figures = [
        ("engine", stats.answered_by.map(|engine| format!("\"{engine}\""))),
        ("solutions", Some(solutions.to_string())),
        ("objective", objective.map(|value| value.to_string())),
        ("objectiveBound", bound.map(|value| value.to_string())),
        ("nodes", Some(stats.expanded.to_string())),
        ("failures", Some(stats.failures.to_string())),
        ("propagations", Some(stats.propagations.to_string())),
        ("restarts", Some(stats.restarts.to_string())),
        ("nogoods", Some(stats.learnt_clauses.to_string())),
        ("peakMem", Some(format!("{:.2}", stats.peak_bytes as f64 / f64::from(1 << 20)))),
        ("solveTime", Some(format!("{:.3}", stats.elapsed.as_secs_f64()))),
    ];
    for (name, figure) in figures {
        if let Some(figure) = figure {
            writeln!(out, "%%%mzn-stat: {name}={figure}")?;
        }
    }
    writeln!(out, "%%%mzn-stat-end")
}
