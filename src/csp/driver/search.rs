//! A search of a model, with all its settings.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow;

use super::answers::{Answer, Optimum};
use super::objective::{Audience, Objective};
use super::portfolio::{Method, Options, Portfolio};
use crate::csp::model::Model;
use crate::csp::state::{Domains, Literal, Var};
use crate::problem::Error;
use crate::search::{Interrupt, Limits, Monitor, Observer, Stats, Visit};

type Callback<'a> = dyn FnMut(&Domains) -> ControlFlow<()> + 'a;

/// A search of a [`Model`], which [`Model::search`] begins. Set it up, and then ask one question.
///
/// On one thread, the same settings always give the same search.
///
/// ```
/// use std::ops::ControlFlow;
/// use statewalk::Limits;
/// use statewalk::csp::{Method, Model};
///
/// let mut builder = Model::builder();
/// let (x, y, area) = (builder.int(0..=20), builder.int(0..=20), builder.int(0..=400));
/// builder.sum(&[x, y], ..=15);
/// builder.times(x, y, area);
/// let model = builder.build()?;
///
/// let mut areas = Vec::new();
/// let optimum = model
///     .search()
///     .method(Method::Learning)
///     .limits(&Limits::default().nodes(10_000))
///     .on_solution(|solution| ControlFlow::Continue(areas.push(solution.min(area))))
///     .maximize(area);
/// assert_eq!((areas.last(), optimum.bound), (Some(&56), Some(56)));
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[must_use = "nothing is searched until a question is asked"]
pub struct Search<'a> {
    model: Cow<'a, Model>,
    options: Options,
    limits: Limits,
    distinct: Option<Vec<Var>>,
    observer: Option<RefCell<&'a mut dyn Observer<Domains, i64>>>,
    on_solution: Option<Box<Callback<'a>>>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(model: &'a Model) -> Self {
        let (options, limits, distinct, observer, on_solution) = Default::default();
        Self { model: Cow::Borrowed(model), options, limits, distinct, observer, on_solution }
    }

    /// Sets the limits. A node is a decision, or a round of a long propagation.
    #[inline]
    pub fn limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// Sets the method. The default is [`Method::Automatic`].
    #[inline]
    pub fn method(mut self, method: Method) -> Self {
        self.options.method = method;
        self
    }

    /// Varies how ties are broken under learning and under failure weights. The default is zero.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.learning.seed = seed;
        self
    }

    /// Once a search thrashes, runs this many different ones side by side, which share the best
    /// solution. Which of several answers comes first may then vary.
    ///
    /// It needs the feature `parallel`. They take turns on one thread if an observer watches
    /// expansions.
    #[doc(alias = "portfolio")]
    #[inline]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Makes backtracking start again after `failures` times 1, 1, 2, 1, 1, 2, 4 and so on (the Luby
    /// sequence). It keeps its weights, and tries each variable's last value first. Unless the model
    /// has a branching of its own, it uses failure weights.
    #[inline]
    pub fn restarts(mut self, failures: u64) -> Self {
        self.options.restarts = Some(failures);
        self
    }

    /// Looks only at solutions in which `literals` hold. To try many sets, use a
    /// [`Session`](crate::csp::Session).
    ///
    /// # Panics
    /// If a variable belongs to another model.
    pub fn assume(self, literals: impl IntoIterator<Item = Literal>) -> Self {
        let model =
            self.model.narrowed(|store| literals.into_iter().try_for_each(|it| store.impose(it)));
        Self { model: Cow::Owned(model), ..self }
    }

    /// Counts solutions that agree on `vars` as one, and branches on those first.
    ///
    /// # Panics
    /// If a variable belongs to another model.
    #[doc(alias = "projection")]
    #[inline]
    pub fn distinct_on(mut self, vars: &[Var]) -> Self {
        let mut sorted = vars.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let model = self.model.to_mut();
        assert!(
            vars.iter().all(|var| var.model == model.declared.model),
            "a variable is of another model"
        );
        model.strategy = model.strategy.beginning_with(&sorted);
        Self { distinct: Some(sorted), ..self }
    }

    /// Sets the observer. It hears of improvements and bounds as values of the objective.
    #[inline]
    pub fn observer(self, observer: &'a mut dyn Observer<Domains, i64>) -> Self {
        Self { observer: observer.is_watching().then(|| RefCell::new(observer)), ..self }
    }

    /// Calls `report` on this thread with each solution, or when optimising with each better one. A
    /// `Break` ends the search as [`Stop::Cancelled`](crate::Stop::Cancelled).
    pub fn on_solution(self, report: impl FnMut(&Domains) -> ControlFlow<()> + 'a) -> Self {
        Self { on_solution: Some(Box::new(report)), ..self }
    }

    /// Looks for one solution.
    #[inline]
    pub fn solve(self) -> Answer {
        self.count_up_to(1)
    }

    /// Finds and counts up to `most` solutions. The answer keeps the first two, and
    /// [`on_solution`](Self::on_solution) sees each.
    ///
    /// For more than two, [`Method::Automatic`] is backtracking, and there is one thread.
    #[doc(alias = "enumerate", alias = "list")]
    #[inline]
    pub fn count_up_to(mut self, most: u64) -> Answer {
        if most > 2 {
            self.options.threads = 1;
            if self.options.method == Method::Automatic {
                self.options.method = Method::Backtracking;
            }
        }
        self.run(|_, portfolio, monitor, listeners| {
            let next = |monitor: &mut Monitor<'_, Model>| portfolio.next(None, monitor);
            Answer::gather(most, monitor, next, |solution| listeners.found(solution))
        })
    }

    /// Looks for the solution with the least value of `objective`. A variable of another model gives
    /// [`Interrupt::Failed`].
    #[inline]
    pub fn minimize(self, objective: Var) -> Optimum {
        self.optimize(objective, 1)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    #[inline]
    pub fn maximize(self, objective: Var) -> Optimum {
        self.optimize(objective, -1)
    }

    #[inline]
    fn optimize(self, var: Var, sign: i64) -> Optimum {
        if var.model != self.model.declared.model {
            let error = Error::Invalid("the objective is a variable of another model".into());
            return Optimum {
                best: None,
                bound: None,
                interrupt: Some(error.into()),
                stats: Stats::default(),
            };
        }
        self.run(|model, portfolio, monitor, listeners| {
            let mut objective = Objective::new(var, sign, listeners);
            let interrupt =
                objective.optimize(model, portfolio, monitor).err().map(Interrupt::from);
            Optimum {
                bound: objective.bound(),
                best: objective.best,
                interrupt,
                stats: monitor.stats(),
            }
        })
    }

    fn run<R>(
        self,
        ask: impl FnOnce(
            &Model,
            &mut Portfolio<'_>,
            &mut Monitor<'_, Model>,
            &mut Listeners<'_, 'a>,
        ) -> R,
    ) -> R {
        let Self { model, options, limits, distinct, observer, on_solution } = self;
        let mut relay = observer.as_ref().map(Relay);
        let mut monitor = match &mut relay {
            Some(relay) => Monitor::observed(&limits, relay),
            None => Monitor::new(&limits),
        };
        let mut listeners = Listeners { observer: observer.as_ref(), on_solution };
        ask(
            &model,
            &mut Portfolio::new(&model, options, distinct.as_deref()),
            &mut monitor,
            &mut listeners,
        )
    }
}

impl fmt::Debug for Search<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Passes on what a monitor sees. Its costs are lengths of paths, which mean nothing here.
struct Relay<'r, 'a>(&'r RefCell<&'a mut dyn Observer<Domains, i64>>);

impl Observer<Domains, u32> for Relay<'_, '_> {
    #[inline]
    fn expanded(&mut self, state: &Domains, visit: Visit) {
        self.0.borrow_mut().expanded(state, visit);
    }

    #[inline]
    fn restarted(&mut self) {
        self.0.borrow_mut().restarted();
    }

    #[inline]
    fn watches_expansions(&self) -> bool {
        self.0.borrow().watches_expansions()
    }
}

struct Listeners<'r, 'a> {
    observer: Option<&'r RefCell<&'a mut dyn Observer<Domains, i64>>>,
    on_solution: Option<Box<Callback<'a>>>,
}

impl Listeners<'_, '_> {
    #[inline]
    fn found(&mut self, solution: &Domains) -> ControlFlow<()> {
        self.on_solution.as_mut().map_or(ControlFlow::Continue(()), |report| report(solution))
    }
}

impl Audience for Listeners<'_, '_> {
    #[inline]
    fn improved(&mut self, solution: &Domains, value: i64) -> ControlFlow<()> {
        self.observer.inspect(|observer| observer.borrow_mut().improved(value));
        self.found(solution)
    }

    #[inline]
    fn bounded(&mut self, bound: i64) {
        self.observer.inspect(|observer| observer.borrow_mut().bounded(bound));
    }
}
