//! The questions that can be asked of a system.

use std::f64::consts::LN_2;

use super::diagram::Diagram;
use super::plan::Plan;
use super::reduce::Reduced;
use super::tables::{Shape, Tables};
use super::weight::{F64_VARIABLES, Real, Wide};
use super::{System, refill, search};
use crate::search::Budget;
use crate::search::{Limits, Stats, Stop};

/// The work that counting may spend on one solution: some tens of milliseconds.
const COUNTING_EFFORT: u64 = 1 << 23;

/// Answers questions about [`System`]s, and keeps its buffers between them.
///
/// Its [`Limits`] cover all its questions together: the clock starts when it is made, and a node is
/// a class of partial solutions. Every method fails only with the limit that was reached.
///
/// ```
/// use statewalk::components::{Counter, System};
///
/// let mut system = System::new(3);
/// system.exactly(1, [0, 1]);
/// system.exactly(2, [1, 2]);
/// assert_eq!(Counter::default().solution(&system), Ok(Some(vec![false, true, true])));
/// ```
#[derive(Debug)]
pub struct Counter {
    pub(super) budget: Budget,
    pub(super) stages: Stages,
    floats: Tables<f64>,
    of_group: Vec<f64>,
}

/// How likely each variable is to be true, when all solutions are equally likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    probabilities: Vec<f64>,
    ln_count: f64,
}

impl Odds {
    /// The probability of each variable, exact but for rounding. It is 0 or 1 only if every solution
    /// agrees.
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// The value that `variable` has in every solution, if there is one.
    ///
    /// # Panics
    /// If the variable is not one of the system's.
    pub fn certain(&self, variable: usize) -> Option<bool> {
        let probability = self.probabilities[variable];
        (probability <= 0.0 || probability >= 1.0).then_some(probability > 0.0)
    }

    /// Roughly the number of solutions; infinite if `f64` cannot hold it.
    pub fn count(&self) -> f64 {
        self.ln_count.exp()
    }

    /// The natural logarithm of the number of solutions, which is always finite.
    pub fn ln_count(&self) -> f64 {
        self.ln_count
    }
}

/// The steps that every question begins with.
#[derive(Debug, Default)]
pub(super) struct Stages {
    pub(super) reduced: Reduced,
    plan: Plan,
    diagram: Diagram,
}

/// What those steps show.
pub(super) enum Prepared<'s> {
    Ready(Shape<'s>, &'s Reduced),
    /// The constraints clash, whatever the total, and this one is near the trouble.
    Clash(usize),
    TotalOutOfReach,
}

impl Stages {
    #[inline]
    pub(super) fn prepare(
        &mut self,
        system: &System,
        budget: &mut Budget,
    ) -> Result<Prepared<'_>, Stop> {
        // Each question overwrites the buffers of the last.
        budget.release(usize::MAX);
        budget.tick(system.variable_count() + 4 * system.members().len())?;
        if let Err(constraint) = self.reduced.load(system) {
            return Ok(Prepared::Clash(constraint));
        }
        let Self { reduced, plan, diagram } = self;
        if system.total().is_some_and(|n| n < reduced.trues || n > system.variable_count()) {
            return Ok(Prepared::TotalOutOfReach);
        }
        plan.make(system, reduced, budget)?;
        if let Some(constraint) = diagram.build(plan, budget)? {
            return Ok(Prepared::Clash(constraint));
        }
        let total = system.total().map(|total| total - reduced.trues);
        Ok(Prepared::Ready(Shape { plan, diagram, free: reduced.free(), total }, reduced))
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation covers every method")]
impl Counter {
    /// A counter whose clock starts now.
    #[expect(clippy::needless_pass_by_value, reason = "the signature is released")]
    pub fn new(limits: Limits) -> Self {
        let (stages, floats, of_group) = Default::default();
        Self { budget: Budget::new(&limits), stages, floats, of_group }
    }

    /// The probability of each variable, or `None` if the system has no solution.
    #[inline]
    pub fn odds(&mut self, system: &System) -> Result<Option<Odds>, Stop> {
        let Self { budget, stages, floats, of_group } = self;
        let Prepared::Ready(shape, reduced) = stages.prepare(system, budget)? else {
            return Ok(None);
        };
        refill(of_group, reduced.groups.len(), 0.0);
        let ln_count = if system.variable_count() <= F64_VARIABLES {
            weigh(floats, shape, of_group, budget)?
        } else {
            weigh(&mut Tables::<Wide>::default(), shape, of_group, budget)?
        };
        let of_variable = |(value, &group): (&Option<bool>, &u32)| {
            value.map_or(of_group[group as usize], f64::from)
        };
        Ok(ln_count.map(|ln_count| Odds {
            probabilities: reduced.values.iter().zip(&reduced.group_of).map(of_variable).collect(),
            ln_count,
        }))
    }

    /// The exact number of solutions.
    ///
    /// ```
    /// use statewalk::components::{Counter, System};
    ///
    /// let mut pairs = System::new(200);
    /// (0..100).for_each(|pair| pairs.exactly(1, [2 * pair, 2 * pair + 1]));
    /// assert_eq!(Counter::default().count(&pairs)?.to_string(), (1u128 << 100).to_string());
    /// # Ok::<(), statewalk::Stop>(())
    /// ```
    #[cfg(feature = "big-counts")]
    #[inline]
    pub fn count(&mut self, system: &System) -> Result<crate::Count, Stop> {
        use num_bigint::BigUint;

        let Prepared::Ready(shape, _) = self.stages.prepare(system, &mut self.budget)? else {
            return Ok(crate::Count(BigUint::ZERO));
        };
        let count: BigUint = Tables::default().count(shape, &mut self.budget)?;
        Ok(crate::Count(if shape.total.is_some() { count } else { count << shape.free }))
    }

    /// One solution, always the same for the same system, as the value of each variable.
    ///
    /// If the system is too dense to count quickly, it searches for one instead.
    #[inline]
    pub fn solution(&mut self, system: &System) -> Result<Option<Vec<bool>>, Stop> {
        self.budget.give_up_after(COUNTING_EFFORT);
        let counted = self.counted_solution(system);
        self.budget.give_up_after(u64::MAX);
        if counted != Err(Stop::GaveUp) {
            return counted;
        }
        self.stages = Stages::default();
        self.budget.release(usize::MAX);
        search::solution(system, &mut self.budget)
    }

    #[inline]
    pub(super) fn counted_solution(&mut self, system: &System) -> Result<Option<Vec<bool>>, Stop> {
        let Prepared::Ready(shape, reduced) = self.stages.prepare(system, &mut self.budget)? else {
            return Ok(None);
        };
        let mut tables = Tables::<bool>::default();
        if !tables.count(shape, &mut self.budget)? {
            return Ok(None);
        }
        let mut trues = vec![0; reduced.groups.len()];
        tables.choose(shape, &mut trues);
        let of_variable = |(value, &group): (&Option<bool>, &u32)| {
            value.unwrap_or_else(|| {
                let left = &mut trues[group as usize];
                std::mem::replace(left, left.saturating_sub(1)) > 0
            })
        };
        Ok(Some(reduced.values.iter().zip(&reduced.group_of).map(of_variable).collect()))
    }

    /// Looks at the clock and the cancel token, for the caller's own work between questions.
    pub fn poll(&self) -> Result<(), Stop> {
        self.budget.poll()
    }

    /// The work done since the counter was made.
    pub fn stats(&self) -> Stats {
        self.budget.stats()
    }
}

/// Sets each group's probability and gives the logarithm of the count, unless that is zero.
fn weigh<W: Real>(
    tables: &mut Tables<W>,
    shape: Shape,
    of_group: &mut [f64],
    budget: &mut Budget,
) -> Result<Option<f64>, Stop> {
    let count = tables.count(shape, budget)?;
    if count.is_zero() {
        return Ok(None);
    }
    tables.weigh(shape, of_group, budget)?;
    let uncounted = if shape.total.is_some() { 0 } else { shape.free };
    Ok(Some(count.ln() + uncounted as f64 * LN_2))
}
