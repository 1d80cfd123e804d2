//! The five best-first engines.

use super::plan::{Plan, Priority};
use super::solve::{BestFirstWorkspace, Until};
use crate::engines::bound::Bound;
use crate::problem::{Error, SearchProblem};
use crate::search::{Engine, EngineInfo, Guarantee, Monitor, SearchResult};
use crate::store::TieBreak;

pub(super) const DEFAULT_WEIGHT: f64 = 1.5;
const DEFAULT_ANYTIME_WEIGHT: f64 = 3.0;

/// Dijkstra's algorithm: a cheapest path, without asking the heuristic.
///
/// ```
/// use statewalk::prelude::*;
///
/// let fares = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 2), (n + 3, 7)], |&n| n == 6);
/// assert_eq!(Dijkstra::default().solve(&fares).solution().unwrap().cost(), 12);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "uniform-cost search")]
#[non_exhaustive]
pub struct Dijkstra;

/// A*: a cheapest path, guided by the heuristic.
///
/// It reopens a state when it finds a cheaper path to it, so the heuristic need not be consistent.
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50));
/// let report = AStar::default().solve(&line);
/// assert_eq!((report.solution().unwrap().cost(), report.stats.expanded), (50, 50));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar {
    tie_break: TieBreak,
}

impl AStar {
    /// Chooses among states of equal cost plus estimate. It changes the work, never the cost.
    #[must_use]
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break }
    }

    #[inline]
    pub(crate) fn plan(self) -> Plan {
        Plan { tie_break: self.tie_break, ..Priority::F.into() }
    }
}

/// Weighted A*: trusts the heuristic more than the cost so far, and usually ends much sooner.
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50) / 2);
/// assert!(WeightedAStar::new(2.0).solve(&line).solution().unwrap().cost() <= 2 * 50);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    /// Finds a path within `weight` times the least cost. The default is 1.5; a weight that is
    /// below one or not finite fails the search.
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

impl Default for WeightedAStar {
    fn default() -> Self {
        Self::new(DEFAULT_WEIGHT)
    }
}

/// Anytime A*: finds a solution soon, then better ones until one is proved cheapest.
///
/// At a limit the best so far is in [`Report::best`](crate::Report::best), and an
/// [`Observer`](crate::Observer) hears of each.
///
/// ```
/// use statewalk::prelude::*;
///
/// let fares = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 2), (n + 3, 7)], |&n| n == 6)
///     .with_heuristic(|&n| 2 * n.abs_diff(6));
/// let mut hurried = Solver::new(AnytimeAStar::default()).limits(Limits::default().nodes(2));
/// assert_eq!(hurried.solve(&fares).best.unwrap().cost(), 14);
/// assert_eq!(AnytimeAStar::default().solve(&fares).solution().unwrap().cost(), 12);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnytimeAStar {
    weight: f64,
}

impl AnytimeAStar {
    /// Its first solution is that of [`WeightedAStar::new`] with this weight. The default is 3.
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

impl Default for AnytimeAStar {
    fn default() -> Self {
        Self::new(DEFAULT_ANYTIME_WEIGHT)
    }
}

/// Greedy best-first search: follows the heuristic alone, to any solution.
///
/// ```
/// use statewalk::prelude::*;
///
/// let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|&n| n.abs_diff(50));
/// assert_eq!(Greedy::default().solve(&line).solution().unwrap().goal(), &50);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Greedy;

fn weighted(weight: f64) -> Result<Plan, Error> {
    Ok(Priority::Weighted(checked_weight(weight)?).into())
}

pub(super) fn checked_weight(weight: f64) -> Result<f64, Error> {
    if (1.0..f64::INFINITY).contains(&weight) {
        Ok(weight)
    } else {
        Err(Error::Invalid(format!("the weight must be a finite number from 1 up, not {weight}")))
    }
}

pub(super) fn named(name: &str, weight: f64, default: f64) -> String {
    if weight.to_bits() == default.to_bits() { name.into() } else { format!("{name}:{weight}") }
}

macro_rules! preset {
    ($engine:ty, |$this:ident| $name:expr, $guarantee:expr, $plan:expr, $until:expr) => {
        impl EngineInfo for $engine {
            fn name(&$this) -> String {
                $name.into()
            }

            fn guarantee(&$this) -> Guarantee {
                $guarantee
            }
        }

        impl<P: SearchProblem> Engine<P> for $engine {
            type Workspace = BestFirstWorkspace<P::State, P::Cost>;

            fn search(
                &$this,
                problem: &P,
                workspace: &mut Self::Workspace,
                monitor: &mut Monitor<'_, P>,
            ) -> SearchResult<P> {
                workspace.solve(problem, $plan, Bound::NONE, $until, monitor)
            }
        }
    };
}

preset!(Dijkstra, |self| "dijkstra", Guarantee::LeastCost, Priority::G.into(), Until::First);
preset!(Greedy, |self| "greedy", Guarantee::AnySolution, Priority::H.into(), Until::First);
preset!(
    AStar,
    |self| match self.tie_break {
        TieBreak::LowestEstimate => "a-star",
        TieBreak::Newest => "a-star:newest",
        TieBreak::Oldest => "a-star:oldest",
    },
    Guarantee::LeastCost,
    self.plan(),
    Until::First
);
preset!(
    WeightedAStar,
    |self| named("weighted-a-star", self.weight, DEFAULT_WEIGHT),
    Guarantee::WithinFactor(self.weight),
    weighted(self.weight)?,
    Until::First
);
preset!(
    AnytimeAStar,
    |self| named("anytime-a-star", self.weight, DEFAULT_ANYTIME_WEIGHT),
    Guarantee::LeastCost,
    weighted(self.weight)?,
    Until::Best
);
