//! What sets path puzzles and constraint puzzles apart: how they count, and listing goals.

use super::Failure;
use super::request::{Ending, Kept, Request};
use crate::compare::{Preset, ida_star};
use crate::{AnyEngine, Backtracking, Bfs, Enumerate, Query, SearchProblem, SharedProblem};

/// What only one kind of puzzle does. Pointers keep the other kind's code from being compiled.
pub(super) struct Kind<P: SearchProblem> {
    pub(super) count: Count<P>,
    /// Returns `None` if the engine cannot list goals.
    pub(super) list: Option<List<P>>,
    /// The engine that a request names, if only this kind has it.
    pub(super) engine: fn(&Request) -> Option<AnyEngine<P>>,
    /// Those of its own engines that `compare` runs unasked.
    pub(super) compared: &'static [&'static str],
}

type Count<P> = fn(&P, &Request, &mut Kept) -> Result<(Ending, Option<String>), Failure>;
type List<P> = fn(&P, &Request, &mut Kept, Goals<P>) -> Option<Ending>;
/// Receives a goal, and says whether to go on.
pub(super) type Goals<'g, P> = &'g mut dyn FnMut(<P as SearchProblem>::State) -> bool;

impl<P: SharedProblem + 'static> Kind<P> {
    pub(super) fn path() -> Self {
        Self { count: count_paths, list: None, engine: |_| None, compared: &[] }
    }

    pub(super) fn constraint() -> Self {
        Self { count: count_goals, list: Some(list_goals), engine: |_| None, compared: &[] }
    }
}

fn count_paths<P: SharedProblem + 'static>(
    problem: &P,
    request: &Request,
    _: &mut Kept,
) -> Result<(Ending, Option<String>), Failure> {
    if request.is_chosen {
        request.engine.parse::<Preset>()?;
    }
    let paths = Query::new(problem).limits(request.limits.clone()).count_cheapest();
    let count = paths.interrupt.is_none().then(|| paths.count.to_string());
    Ok((Ending::new("a-star".into(), paths.interrupt, paths.stats), count))
}

pub(super) fn count_goals<P: SharedProblem + 'static>(
    problem: &P,
    request: &Request,
    kept: &mut Kept,
) -> Result<(Ending, Option<String>), Failure> {
    let job = (problem, request, kept);
    match request.engine.parse() {
        Ok(Preset::Bfs) => Ok(tally(Bfs, job)),
        Ok(Preset::IdaStar { is_textbook }) => {
            Ok(tally(ida_star(is_textbook).threads(request.threads), job))
        }
        Ok(Preset::Backtracking) => Ok(tally(Backtracking.threads(request.threads), job)),
        _ => Err(request.cannot_enumerate()),
    }
}

pub(super) fn tally<P: SearchProblem>(
    engine: impl Enumerate<P, Workspace: 'static> + 'static,
    (problem, request, kept): (&P, &Request, &mut Kept),
) -> (Ending, Option<String>) {
    let name = engine.name();
    let tally = kept.solver(engine, request.limits).count(problem);
    Ending::new(name, tally.interrupt, tally.stats).with_count(tally.count)
}

pub(super) fn list_goals<P: SharedProblem + 'static>(
    problem: &P,
    request: &Request,
    kept: &mut Kept,
    take: Goals<P>,
) -> Option<Ending> {
    let job = (problem, request, kept, take);
    match request.engine.parse() {
        Ok(Preset::Bfs) => Some(list(Bfs, job)),
        Ok(Preset::IdaStar { is_textbook }) => Some(list(ida_star(is_textbook), job)),
        Ok(Preset::Backtracking) => Some(list(Backtracking, job)),
        _ => None,
    }
}

pub(super) fn list<P: SearchProblem>(
    engine: impl Enumerate<P, Workspace: 'static> + 'static,
    (problem, request, kept, take): (&P, &Request, &mut Kept, Goals<P>),
) -> Ending {
    let name = engine.name();
    let mut solutions = kept.solver(engine, request.limits).solutions(problem);
    let last = solutions.goals().map(|goal| goal.map(&mut *take)).find(|it| *it != Ok(true));
    Ending::new(name, last.and_then(Result::err), solutions.stats())
}
