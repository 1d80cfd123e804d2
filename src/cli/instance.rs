//! A problem, and how to present it.

use std::fmt;

use super::header::Header;
use super::kind::Kind;
use super::request::{Exploration, Objective};
use super::{Failure, Reply, models};
use crate::compare::Picture;
use crate::csp::{Model, Var};
use crate::{
    AnyEngine, Engine, Interrupt, Key, LayerFolder, Layers, Limits, ProblemExt, SearchProblem,
    SharedProblem, SolutionOf, Stats,
};

/// One search problem, and how the command line presents it.
///
/// Each closure receives the problem first. Turn an instance into [`Instances`](super::Instances)
/// with `into`, or collect several.
///
/// ```
/// use statewalk::cli::{Instance, Instances};
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// let instances: Instances = Instance::path(problem, |_, n| n.to_string())
///     .named("ten")
///     .default_engine("bfs")
///     .draw(|_, solution| format!("{:?}", solution.states()))
///     .into();
/// ```
#[must_use]
pub struct Instance<P: SearchProblem> {
    pub(super) header: Header,
    pub(super) body: Body<P>,
}

/// The part of an instance that depends on its problem's type.
pub(super) struct Body<P: SearchProblem> {
    pub(super) problem: P,
    pub(super) kind: Kind<P>,
    pub(super) write: Box<Write<P>>,
    pub(super) draw: Option<Box<Read<P, String>>>,
    pub(super) true_cost: Option<Box<Read<P, f64>>>,
    pub(super) cost_scale: Option<f64>,
    pub(super) full_path: Option<Box<Read<P, Vec<String>>>>,
    pub(super) details: Option<Box<Details<P>>>,
    pub(super) clash: Option<Box<Clash>>,
    pub(super) counter: Option<(&'static str, Box<Counter<P>>)>,
    pub(super) picture: Option<Box<Paint<P>>>,
    pub(super) keyed: Option<Box<OnDisk<P>>>,
    pub(super) engines: Vec<AnyEngine<P>>,
}

type Write<P> = dyn Fn(&P, &<P as SearchProblem>::State) -> String;
type Read<P, T> = dyn Fn(&P, &SolutionOf<P>) -> T;
type Details<P> = dyn Fn(&P, Option<&SolutionOf<P>>, &mut Reply) -> Result<(), Failure>;
type Clash = dyn Fn(&Limits, &mut Reply) -> Result<(), Interrupt>;
type Counter<P> = dyn Fn(&P, &Limits, &mut Stats) -> Result<String, Interrupt>;
type OnDisk<P> = dyn Fn(&P, &Exploration, &LayerFolder) -> Layers<<P as SearchProblem>::State>;
type Paint<P> = dyn for<'p> Fn(&'p P) -> Picture<'p, <P as SearchProblem>::State>;

impl<P: SharedProblem + 'static> Instance<P> {
    /// A puzzle whose answer is a path. `write` gives a state in the puzzle's notation.
    ///
    /// `count` counts its cheapest paths, and its default engine is `a-star`.
    pub fn path(problem: P, write: impl Fn(&P, &P::State) -> String + 'static) -> Self {
        Self::new(problem, Kind::path(), "a-star", Box::new(write))
    }

    /// A puzzle whose answers are its goals, however they are reached. `write` gives a goal in
    /// the puzzle's notation; `trace` and `check` also give it states on the way to one.
    ///
    /// `solve --all` lists the goals, `count` counts them, and its default engine is
    /// `backtracking`. A [`Model`] also gets `learning`, and `auto` as its default. Read the
    /// solutions that closures receive only through [`goal`](crate::Solution::goal).
    pub fn constraint(problem: P, write: impl Fn(&P, &P::State) -> String + 'static) -> Self {
        match models::kind() {
            Some(kind) => Self::new(problem, kind, models::AUTO, Box::new(write)),
            None => Self::new(problem, Kind::constraint(), "backtracking", Box::new(write)),
        }
    }

    fn new(problem: P, kind: Kind<P>, engine: &str, write: Box<Write<P>>) -> Self {
        let header = Header::new(engine, kind.list.is_some());
        let body = Body {
            problem,
            kind,
            write,
            draw: None,
            true_cost: None,
            cost_scale: None,
            full_path: None,
            details: None,
            clash: None,
            counter: None,
            picture: None,
            keyed: None,
            engines: Vec::new(),
        };
        Self { header, body }
    }

    /// Names it in the output. The default is its number.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.header.name = Some(name.into());
        self
    }

    /// Marks it as one form of its instance, such as a choice of heuristic. `compare` sets the
    /// variants that follow one another under one name side by side.
    pub fn variant(mut self, label: impl Into<String>) -> Self {
        self.header.variant = Some(label.into());
        self
    }

    /// Says what its costs measure, as [`Case::objective`](crate::compare::Case::objective) does.
    pub fn objective(mut self, name: impl Into<String>) -> Self {
        let name = self.header.objective.insert(name.into());
        self.header.variant.get_or_insert_with(|| name.clone());
        self
    }

    /// Describes it by a size or anything else, for `compare --group-by`. The command's arguments
    /// are parameters already.
    pub fn parameter(mut self, name: impl Into<String>, value: impl fmt::Display) -> Self {
        self.header.parameters.push((name.into(), value.to_string()));
        self
    }

    /// Names the engine to use without `--engine`, as that option would.
    pub fn default_engine(mut self, name: impl Into<String>) -> Self {
        self.header.default_engine = name.into();
        self
    }

    /// Offers one more engine by its name, in place of any built-in one of that name.
    pub fn engine(
        mut self,
        engine: impl Engine<P, Workspace: 'static> + Send + Sync + 'static,
    ) -> Self {
        self.body.engines.push(AnyEngine::new(engine));
        self
    }

    /// Declares that it has no solution, so that `solve` and `count` say so without searching.
    pub fn unsolvable(mut self, reason: impl Into<String>) -> Self {
        self.header.unsolvable = Some(reason.into());
        self
    }

    /// Has `solve` look for a second goal of a [`constraint`](Self::constraint) puzzle, and say
    /// whether the first is unique.
    pub fn tell_if_unique(mut self) -> Self {
        self.header.tells_if_unique = true;
        self
    }

    /// Draws a solution for text output, in place of the list of its states.
    pub fn draw(mut self, draw: impl Fn(&P, &SolutionOf<P>) -> String + 'static) -> Self {
        self.body.draw = Some(Box::new(draw));
        self
    }

    /// Gives the cost to report, when the search runs on scaled or rounded costs.
    pub fn true_cost(mut self, cost: impl Fn(&P, &SolutionOf<P>) -> f64 + 'static) -> Self {
        self.body.true_cost = Some(Box::new(cost));
        self
    }

    /// Says how many units of the search's costs make one of the [true cost](Self::true_cost).
    /// Without this, an instance with a true cost reports no lower bounds.
    pub fn cost_scale(mut self, scale: f64) -> Self {
        self.body.cost_scale = Some(scale);
        self
    }

    /// Gives the path to report, start first, when one step of the search makes several moves.
    pub fn full_path(mut self, path: impl Fn(&P, &SolutionOf<P>) -> Vec<String> + 'static) -> Self {
        self.body.full_path = Some(Box::new(path));
        self
    }

    /// Adds text and fields to what `solve` prints. `add` runs after the search, and receives the
    /// first solution, if there is one. Its failure sets this instance's status.
    pub fn details(
        mut self,
        add: impl Fn(&P, Option<&SolutionOf<P>>, &mut Reply) -> Result<(), Failure> + 'static,
    ) -> Self {
        self.body.details = Some(Box::new(add));
        self
    }

    /// Has `solve` say why there is no solution, once it has proved that. `explain` runs under the
    /// limits of a search, and the instance stays unsolvable if they stop it.
    pub fn if_unsolvable(
        mut self,
        explain: impl Fn(&Limits, &mut Reply) -> Result<(), Interrupt> + 'static,
    ) -> Self {
        self.body.clash = Some(Box::new(explain));
        self
    }

    /// Counts by a method of its own, unless `--engine` names an engine. The output gives `name`
    /// as the engine. `count` returns a whole number, and may note its work in the statistics;
    /// the time is measured for it.
    pub fn counter<N: fmt::Display>(
        mut self,
        name: &'static str,
        count: impl Fn(&P, &Limits, &mut Stats) -> Result<N, Interrupt> + 'static,
    ) -> Self {
        let decimal: Box<Counter<P>> = Box::new(move |problem, limits, stats| {
            count(problem, limits, stats).map(|count| count.to_string())
        });
        self.body.counter = Some((name, decimal));
        self
    }

    /// Gives `explore --disk` a key and its inverse, for a problem that has neither that nor a dense
    /// index with an inverse. Unlike a key of the problem's own, it leaves the engines as they are.
    pub fn disk_key<K: Key>(
        mut self,
        key: impl Fn(&P::State) -> K + Sync + 'static,
        inverse: impl Fn(&K) -> P::State + Sync + 'static,
    ) -> Self {
        self.body.keyed = Some(Box::new(move |problem, exploration, folder| {
            exploration.sweep(&problem.with_key_and_inverse(&key, &inverse)).layers_on_disk(folder)
        }));
        self
    }

    /// Says how `trace` draws its states. Without a picture it draws the search tree.
    pub fn picture(
        mut self,
        picture: impl for<'p> Fn(&'p P) -> Picture<'p, P::State> + 'static,
    ) -> Self {
        self.body.picture = Some(Box::new(picture));
        self
    }
}

impl Instance<Model> {
    /// Has `solve` find the solution with the least value of `objective`. The other verbs, and
    /// `solve --all`, ignore it.
    pub fn minimize(mut self, objective: Var) -> Self {
        self.header.question.objective = Some(Objective::Least(objective));
        self
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(mut self, objective: Var) -> Self {
        self.header.question.objective = Some(Objective::Greatest(objective));
        self
    }

    /// Lists and counts solutions that agree on `vars` as one, whatever the other variables are.
    pub fn distinct_on(mut self, vars: &[Var]) -> Self {
        self.header.question.distinct = Some(vars.to_vec());
        self
    }
}

impl<P: SearchProblem> fmt::Debug for Instance<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("name", &self.header.name).finish_non_exhaustive()
    }
}
