//! What a constraint puzzle gains when its problem is a [`Model`]: the engines `learning` and
//! `auto`, an objective, and solutions that differ only in some variables.

use std::any::Any;
use std::ops::ControlFlow;

use super::Failure;
use super::kind::{self, Goals, Kind};
use super::request::{Ending, Kept, Objective, Request, Wanted};
use crate::compare::{Preset, essence};
use crate::csp::{Automatic, Learning, Method, Model, Search, Var};
use crate::{AnyEngine, SearchProblem};

pub(super) const AUTO: &str = "auto";
const LEARNING: &str = "learning";
/// The names and descriptions of the engines that only a model has.
pub(super) const ENGINES: [(&str, &str); 2] = [
    (LEARNING, "Learns a clause from each failure; for constraint models"),
    (AUTO, "Backtracking, and learning once that thrashes; for constraint models"),
];

/// The kind of a `P` that is a model.
pub(super) fn kind<P: SearchProblem + 'static>() -> Option<Kind<P>> {
    let kind = Kind { count, list: Some(list), engine, compared: &[LEARNING] };
    (Box::new(kind) as Box<dyn Any>).downcast().ok().map(|kind| *kind)
}

fn method(request: &Request) -> Option<Method> {
    match &*essence(request.engine) {
        AUTO => Some(Method::Automatic),
        LEARNING => Some(Method::Learning),
        _ => matches!(request.engine.parse(), Ok(Preset::Backtracking))
            .then_some(Method::Backtracking),
    }
}

#[inline]
fn engine(request: &Request) -> Option<AnyEngine<Model>> {
    match method(request)? {
        Method::Automatic => Some(AnyEngine::new(Automatic::default().threads(request.threads))),
        Method::Learning => Some(AnyEngine::new(Learning::default().threads(request.threads))),
        _ => None,
    }
}

#[inline]
fn count(
    model: &Model,
    request: &Request,
    kept: &mut Kept,
) -> Result<(Ending, Option<String>), Failure> {
    match (method(request), &request.question.distinct) {
        (None, Some(_)) => Err(request.cannot_enumerate()),
        (Some(method), Some(vars)) => {
            let answer = search(model, method, request).distinct_on(vars).count_up_to(u64::MAX);
            Ok(Ending::new(request.engine.into(), answer.interrupt, answer.stats)
                .with_count(answer.count))
        }
        (Some(Method::Learning), None) => {
            Ok(kind::tally(Learning::default(), (model, request, kept)))
        }
        (Some(_), None) => kind::count_goals(model, &backtracking(request), kept),
        (None, None) => kind::count_goals(model, request, kept),
    }
}

/// Learning is slower at visiting every solution.
fn backtracking<'r>(request: &Request<'r>) -> Request<'r> {
    Request { engine: "backtracking", ..*request }
}

#[inline]
fn list(model: &Model, request: &Request, kept: &mut Kept, take: Goals<Model>) -> Option<Ending> {
    if let Some(objective) = request.objective() {
        return Some(optimize(search(model, method(request)?, request), objective, request, take));
    }
    let distinct = request.question.distinct.as_ref().filter(|_| request.wanted != Wanted::One);
    if let Some(vars) = distinct {
        return Some(list_distinct(model, method(request)?, vars, request, take));
    }
    let threads = request.threads;
    match method(request) {
        Some(Method::Learning) => {
            Some(kind::list(Learning::default().threads(threads), (model, request, kept, take)))
        }
        Some(Method::Automatic) if request.wanted != Wanted::All => {
            Some(kind::list(Automatic::default().threads(threads), (model, request, kept, take)))
        }
        Some(_) => kind::list_goals(model, &backtracking(request), kept, take),
        None => kind::list_goals(model, request, kept, take),
    }
}

#[inline]
fn search<'m>(model: &'m Model, method: Method, request: &Request) -> Search<'m> {
    model.search().method(method).limits(request.limits).threads(request.threads)
}

#[inline]
fn list_distinct(
    model: &Model,
    method: Method,
    vars: &[Var],
    request: &Request,
    take: Goals<Model>,
) -> Ending {
    let mut has_enough = false;
    let search = search(model, method, request).distinct_on(vars).on_solution(|solution| {
        has_enough = !take(solution.clone());
        if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let answer = search.count_up_to(if request.wanted == Wanted::All { u64::MAX } else { 2 });
    Ending::new(request.engine.into(), answer.interrupt.filter(|_| !has_enough), answer.stats)
}

#[inline]
fn optimize(search: Search, objective: Objective, request: &Request, take: Goals<Model>) -> Ending {
    let (var, optimum) = match objective {
        Objective::Least(var) => (var, search.minimize(var)),
        Objective::Greatest(var) => (var, search.maximize(var)),
    };
    let mut ending = Ending::new(request.engine.into(), optimum.interrupt, optimum.stats);
    if let Some(best) = optimum.best {
        let value = best.min(var);
        ending.details.text(format_args!("objective {value}")).field("objective", value);
        take(best);
    }
    if let Some(bound) = optimum.bound.filter(|_| ending.interrupt.is_some()) {
        ending.details.text(format_args!("no solution is better than {bound}"));
    }
    ending.details.field_if("bound", optimum.bound);
    ending
}
