//! What a verb asks of an instance, and what comes back. None of it depends on the problem's type.

use std::any::Any;

use super::{Failure, Reply};
use crate::compare::Amount;
use crate::csp::Var;
use crate::{
    EngineInfo, Guarantee, Interrupt, Layer, LayerFolder, Limits, Query, SharedProblem, Solver,
    Stats, Sweep,
};

/// An engine from outside this crate.
pub(super) struct Guest {
    pub(super) name: String,
    pub(super) guarantee: Guarantee,
    /// An `AnyEngine<P>`.
    pub(super) engine: Box<dyn Any>,
}

#[derive(Clone, Copy)]
pub(super) struct Request<'r> {
    pub(super) engine: &'r str,
    /// Whether the user named the engine.
    pub(super) is_chosen: bool,
    pub(super) wanted: Wanted,
    pub(super) wants_json: bool,
    pub(super) threads: usize,
    pub(super) limits: &'r Limits,
    pub(super) guests: &'r [Guest],
    pub(super) question: &'r Question,
}

/// What a constraint model is asked, beyond its solutions.
#[derive(Debug, Default)]
pub(super) struct Question {
    pub(super) objective: Option<Objective>,
    /// Solutions that agree on these variables are one.
    pub(super) distinct: Option<Vec<Var>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Objective {
    Least(Var),
    Greatest(Var),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    One,
    /// One, and to know whether there is another.
    Unique,
    All,
}

/// What `explore` asks for.
pub(super) struct Exploration<'e> {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) folder: Option<&'e LayerFolder>,
    pub(super) on_layer: &'e dyn Fn(Layer),
}

impl Exploration<'_> {
    pub(super) fn sweep<'p, P: SharedProblem>(&'p self, problem: &'p P) -> Sweep<'p, P> {
        let query = Query::new(problem).limits(self.limits.clone());
        query.sweep().threads(self.threads).on_layer(self.on_layer)
    }
}

/// How the work on an instance ended.
#[derive(Default)]
pub(super) struct Ending {
    pub(super) engine: String,
    pub(super) interrupt: Option<Interrupt>,
    pub(super) stats: Stats,
    pub(super) lower_bound: Option<Amount>,
    pub(super) is_unique: Option<bool>,
    pub(super) details: Reply,
    pub(super) details_failure: Option<Failure>,
}

/// The latest solver, whose buffers the next instance reuses if it has the same type and engine.
#[derive(Default)]
pub(super) struct Kept(Option<(String, Box<dyn Any>)>);

impl Kept {
    pub(super) fn clear(&mut self) {
        self.0 = None;
    }

    pub(super) fn solver<E: EngineInfo + 'static, W: Default + 'static>(
        &mut self,
        engine: E,
        limits: &Limits,
    ) -> &mut Solver<E, W> {
        let name = engine.name();
        self.0.take_if(|(kept, solver)| *kept != name || !solver.is::<Solver<E, W>>());
        let new = || (name, Box::new(Solver::<E, W>::new(engine).limits(limits.clone())) as _);
        self.0.get_or_insert_with(new).1.downcast_mut().expect("any other type was dropped")
    }
}

impl Request<'_> {
    /// The objective, if the best solution is wanted.
    pub(super) fn objective(&self) -> Option<Objective> {
        self.question.objective.filter(|_| self.wanted != Wanted::All)
    }

    /// What to do when the engine cannot list goals: a plain search, if that answers it.
    pub(super) fn without_listing<T>(&self) -> Result<Option<T>, Failure> {
        match self.wanted {
            Wanted::All => Err(self.cannot_enumerate()),
            _ if self.objective().is_some() => {
                let able = "only auto, backtracking and learning can optimise";
                Err(format!("{able}, not `{}`", self.engine).into())
            }
            _ => Ok(None),
        }
    }

    pub(super) fn cannot_enumerate(&self) -> Failure {
        let engine = self.engine;
        let able = match self.question.distinct {
            Some(_) => "backtracking and learning can go through this model's solutions",
            None => {
                "backtracking, bfs and ida-star can go through every solution, and learning a model's"
            }
        };
        format!("only {able}, not `{engine}`").into()
    }
}

impl Ending {
    pub(super) fn new(engine: String, interrupt: Option<Interrupt>, stats: Stats) -> Self {
        let engine = stats.answered_by.map_or(engine, str::to_owned);
        Self { engine, interrupt, stats, ..Self::default() }
    }

    /// Adds the number of solutions met, which is a count only if the search finished.
    pub(super) fn with_count(mut self, count: u64) -> (Self, Option<String>) {
        if self.interrupt.is_none() {
            return (self, Some(count.to_string()));
        }
        self.details.text(format_args!("at least {count}")).field("at_least", count.to_string());
        (self, None)
    }
}
