//! The settings of a sweep, and the choice of its store.

use std::fmt;

use super::census::{Layer, Layers, Walk};
use super::crew::Crew;
use super::dense::Dense;
#[cfg(feature = "disk")]
use super::disk::{self, LayerFolder};
use super::hashed::{Hashed, Shards};
use super::path;
use super::store::Store;
#[cfg(feature = "parallel")]
use crate::engines::SharedProblem;
use crate::problem::{Cost, CostExt, DenseIndex, Error, SearchProblem, SolutionOf, can_exist};
use crate::queries::Query;
use crate::search::{Budget, Interrupt, Limits, Monitor, ReportOf, SearchResult, Stats, Stop};
use crate::store::Halt;

impl<'p, P: SearchProblem> Query<'p, P> {
    /// How many states lie at each depth, and a few of the farthest.
    ///
    /// Goals and the heuristic play no part, and states that share a key count once. Every step
    /// counts as one, so [`max_cost`](Self::max_cost) bounds the depth. [`sweep`](Self::sweep) has
    /// more settings, and says how much memory it takes.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// // Flip one of four switches at a time.
    /// let switches = statewalk::from_fn(0_u8, |&on| [1, 2, 4, 8].map(|bit| on ^ bit), |_| false);
    /// let layers = Query::new(&switches).layers();
    /// assert_eq!(layers.counts, [1, 4, 6, 4, 1]);
    /// assert_eq!((layers.states(), layers.farthest), (16, vec![0b1111]));
    /// ```
    #[doc(alias = "explore", alias = "diameter", alias = "distance distribution")]
    pub fn layers(&self) -> Layers<P::State> {
        self.sweep().layers()
    }

    /// Prepares a breadth-first sweep of all that the starts can reach.
    pub fn sweep(&self) -> Sweep<'p, P> {
        let bound = self.max_cost;
        Sweep {
            problem: self.problem,
            limits: self.limits.clone(),
            max_depth: if bound.is_bounded() { bound.to_f64() as usize } else { usize::MAX },
            report: Box::new(|_| ()),
            crew: Crew::alone(),
            hashing_crew: Crew::alone(),
        }
    }
}

/// A breadth-first sweep of a whole state space, from [`Query::sweep`].
///
/// In memory it uses the first of these that the problem allows.
///
/// | The problem has | It keeps |
/// |---|---|
/// | No key, and a [dense index](DenseIndex) with its inverse | Two bits for each number, if they fit |
/// | [`is_tree`](SearchProblem::is_tree) | The last two layers |
/// | [`is_undirected`](SearchProblem::is_undirected) | Keys or states of the last four layers, hashed |
/// | None of them | All keys or states, hashed |
///
/// ```
/// use statewalk::prelude::*;
///
/// let ring = statewalk::from_fn(0, |&n: &usize| [(n + 1) % 9, (n + 8) % 9], |&n| n == 6)
///     .with_dense_index_and_inverse(9, |&n| n, |n| n);
/// let mut totals = Vec::new();
/// let layers = Query::new(&ring).sweep().on_layer(|layer| totals.push(layer.total)).layers();
/// assert_eq!((layers.farthest, totals), (vec![4, 5], vec![1, 3, 5, 7, 9]));
///
/// let report = Query::new(&ring).sweep().shortest_path();
/// assert_eq!(report.solution().unwrap().states(), [0, 8, 7, 6]);
/// ```
#[doc(alias = "frontier search", alias = "two-bit breadth-first search")]
#[must_use]
pub struct Sweep<'p, P: SearchProblem> {
    problem: &'p P,
    limits: Limits,
    max_depth: usize,
    report: Box<dyn FnMut(Layer) + 'p>,
    crew: Crew<P>,
    hashing_crew: Crew<Shards<'p, P>>,
}

/// What to do with a store once it is chosen.
type Job<'j, S, T> = &'j mut dyn FnMut(&mut dyn Store<S>, &mut Budget) -> Result<T, Interrupt>;

impl<'p, P: SearchProblem> Sweep<'p, P> {
    /// Calls `report` on the calling thread each time that a layer is complete.
    pub fn on_layer(self, report: impl FnMut(Layer) + 'p) -> Self {
        Self { report: Box::new(report), ..self }
    }

    /// Expands large layers on this many threads; zero means one for each core. The counts stay the
    /// same.
    #[cfg(feature = "parallel")]
    pub fn threads(self, threads: usize) -> Self
    where
        P: SharedProblem,
    {
        Self { crew: Crew::of(threads), hashing_crew: Crew::of(threads), ..self }
    }

    /// Counts the layers in memory, as [`Query::layers`] does.
    pub fn layers(self) -> Layers<P::State> {
        let (problem, hashing_crew) = (self.problem, self.hashing_crew.at_most(usize::MAX));
        self.count(|crew, budget, job| {
            let index = problem.dense_index();
            with_two_bits((problem, index), crew, false, budget, job)
                .unwrap_or_else(|| job(&mut Hashed::new(problem, &hashing_crew, budget)?, budget))
        })
    }

    /// A path of the fewest steps, for a space too large for [`Bfs`](crate::Bfs).
    ///
    /// It takes two bits for each number of the dense index, and about a byte for each state that
    /// it reaches. Without parents to follow, it searches back through the layers, which expands
    /// each state at most once more. It fails unless the problem has no key, and an index with its
    /// inverse.
    pub fn shortest_path(self) -> ReportOf<P> {
        let problem = self.problem;
        self.search(|crew, budget, job| {
            with_two_bits((problem, problem.dense_index()), crew, true, budget, job).unwrap_or_else(
                || match problem.starts().into_iter().next() {
                    Some(start) => Err(why_no_two_bits(problem, &start)),
                    None => Ok(None),
                },
            )
        })
    }

    /// Counts the layers in a [folder](LayerFolder), within the memory limit however many there are.
    ///
    /// It fails unless the problem's key has an inverse, or it has no key and its dense index has.
    #[cfg(feature = "disk")]
    #[doc(alias = "external memory", alias = "delayed duplicate detection")]
    pub fn layers_on_disk(self, folder: &LayerFolder) -> Layers<P::State> {
        let problem = self.problem;
        self.count(|crew, budget, job| {
            job(&mut *disk::open(problem, crew, folder, budget)?, budget)
        })
    }

    /// [`shortest_path`](Self::shortest_path), with the layers kept as
    /// [`layers_on_disk`](Self::layers_on_disk) keeps them. Either can resume from the other's.
    #[cfg(feature = "disk")]
    pub fn shortest_path_on_disk(self, folder: &LayerFolder) -> ReportOf<P> {
        let problem = self.problem;
        self.search(|crew, budget, job| {
            job(&mut *disk::open(problem, crew, folder, budget)?, budget)
        })
    }

    fn count(
        mut self,
        with_store: impl FnOnce(&Crew<P>, &mut Budget, Job<P::State, ()>) -> Result<(), Interrupt>,
    ) -> Layers<P::State> {
        let (problem, mut monitor) = (self.problem, Monitor::new(&self.limits));
        let mut walk = Walk { max_depth: self.max_depth, report: &mut self.report, latest: None };
        let mut layers =
            Layers { counts: vec![], farthest: vec![], interrupt: None, stats: Stats::default() };
        let result = monitor.run(problem, |monitor| {
            with_store(&self.crew, &mut monitor.budget, &mut |store, budget| {
                walk.count(problem, store, &mut layers, budget)
            })
        });
        Layers { interrupt: result.err(), stats: monitor.stats(), ..layers }
    }

    fn search(
        mut self,
        with_store: impl FnOnce(&Crew<P>, &mut Budget, Job<P::State, Found<P>>) -> SearchResult<P>,
    ) -> ReportOf<P> {
        let problem = self.problem;
        let mut walk = Walk { max_depth: self.max_depth, report: &mut self.report, latest: None };
        Monitor::new(&self.limits).report(problem, |monitor| {
            with_store(&self.crew, &mut monitor.budget, &mut |store, budget| {
                path::shortest(problem, store, &mut walk, budget)
            })
        })
    }
}

type Found<P> = Option<SolutionOf<P>>;

#[cold]
fn why_no_two_bits<P: SearchProblem>(problem: &P, start: &P::State) -> Interrupt {
    const NEEDS: &str =
        "searching back through layers in memory needs a dense index with its inverse, and no key";
    match problem.dense_index().filter(|_| problem.state_key().is_none()) {
        Some(index) if index.index(start) >= index.size() => Halt::IndexOutOfRange.into(),
        Some(index) if index.state_at(index.index(start)).is_some() => Stop::Memory.into(),
        _ => Error::Invalid(NEEDS.into()).into(),
    }
}

/// Runs `job` on a two-bit store, if the problem allows one and it fits. Nothing of that store is
/// compiled for a problem whose type has no index.
fn with_two_bits<P: SearchProblem, I: DenseIndex<P::State>, T>(
    (problem, index): (&P, Option<I>),
    crew: &Crew<P>,
    keeps_all: bool,
    budget: &mut Budget,
    job: Job<P::State, T>,
) -> Option<Result<T, Interrupt>> {
    if const { can_exist::<I>() } {
        // A key may merge more than the index does.
        let index = index.filter(|_| problem.state_key().is_none())?;
        Some(job(&mut Dense::new((problem, &index), crew, keeps_all, budget)?, budget))
    } else {
        None
    }
}

impl<P: SearchProblem> fmt::Debug for Sweep<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sweep = f.debug_struct("Sweep");
        sweep.field("limits", &self.limits).field("threads", &self.crew.threads());
        sweep.finish_non_exhaustive()
    }
}
