//! Everything that takes limits: each engine, each way to list goals, each query, and the stepper.

use statewalk::prelude::*;
use statewalk::{Enumerate, Interrupt, Stats};

use crate::lineup::{Testable, every_engine, title};

/// Why a job ended early, if it did, and what it took.
pub(crate) type Ending = (Option<Interrupt>, Stats);

/// A name, and a function that runs the job to its end.
pub(crate) type Job<P> = (String, Box<dyn Fn(&P, Limits) -> Ending>);

fn job<P>(name: &str, run: impl Fn(&P, Limits) -> Ending + 'static) -> Job<P> {
    (name.into(), Box::new(run))
}

fn interrupt<S, A, C>(outcome: &Outcome<S, A, C>) -> Option<Interrupt> {
    match outcome {
        Outcome::Stopped(stop) => Some((*stop).into()),
        Outcome::Failed(error) => Some(error.clone().into()),
        _ => None,
    }
}

fn count_goals<P: Testable>(engine: impl Enumerate<P> + 'static) -> Job<P> {
    job(&format!("count by {}", title(&engine)), move |problem, limits| {
        let tally = Solver::new(&engine).limits(limits).count(problem);
        (tally.interrupt, tally.stats)
    })
}

/// A job for a method of `Query`, with the way to read its answer.
macro_rules! query {
    ($method:ident) => {
        query!($method, |answer| (answer.interrupt, answer.stats))
    };
    ($method:ident, |$answer:pat_param| $ending:expr) => {
        job(stringify!($method), |problem, limits| {
            let $answer = Query::new(problem).limits(limits).$method();
            $ending
        })
    };
}

pub(crate) fn every_job<P: Testable + 'static>() -> Vec<Job<P>> {
    let solves = every_engine(2).into_iter().map(|engine| {
        job(&title(&engine), move |problem, limits| {
            let report = Solver::new(&engine).limits(limits).solve(problem);
            (interrupt(&report.outcome), report.stats)
        })
    });
    let others = [
        count_goals(Bfs::default()),
        count_goals(IdaStar::default()),
        count_goals(Backtracking::default()),
        #[cfg(feature = "parallel")]
        count_goals(Backtracking::default().threads(2)),
        query!(cheapest, |report| (interrupt(&report.outcome), report.stats)),
        query!(all_cheapest, |mut paths| (paths.find_map(Result::err), paths.stats())),
        query!(by_cost, |mut paths| (paths.find_map(Result::err), paths.stats())),
        query!(reachable),
        query!(layers),
        query!(on_cheapest_paths),
        #[cfg(feature = "big-counts")]
        query!(count_cheapest),
        #[cfg(feature = "big-counts")]
        query!(count_paths),
        job("stepper", |problem, limits| {
            let mut stepper = Stepper::new(problem).limits(limits);
            while stepper.advance(100).is_none() {}
            (interrupt(stepper.finish()), stepper.stats())
        }),
    ];
    solves.chain(others).collect()
}
