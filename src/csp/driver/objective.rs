//! Branch and bound, with bisection when the solutions only creep.

use std::ops::ControlFlow;

use super::portfolio::Portfolio;
use crate::csp::model::Model;
use crate::csp::searcher::{Incumbent, Progress};
use crate::csp::state::{Domains, Literal, Var};
use crate::problem::SearchProblem;
use crate::search::{Monitor, Stop};

/// After this many improvements, the range that is left is bisected. That can change which optimum
/// is found, so it waits much longer where the user chose the order.
const PATIENCE: u64 = 8;
const PATIENCE_IN_CHOSEN_ORDER: u64 = 1000;

/// What an optimisation reports as it goes, in values of the objective.
pub(super) trait Audience {
    fn improved(&mut self, solution: &Domains, value: i64) -> ControlFlow<()>;
    fn bounded(&mut self, bound: i64);
}

/// It always minimises a *cost*, which is the objective times `sign`.
pub(super) struct Objective<'a> {
    var: Var,
    sign: i64,
    pub(super) best: Option<Domains>,
    /// No solution costs less.
    floor: Option<i64>,
    audience: &'a mut dyn Audience,
}

impl<'a> Objective<'a> {
    #[inline]
    pub(super) fn new(var: Var, sign: i64, audience: &'a mut dyn Audience) -> Self {
        Self { var, sign, best: None, floor: None, audience }
    }

    /// No solution has a better value. `None` if there is no solution.
    #[inline]
    pub(super) fn bound(&self) -> Option<i64> {
        self.floor.map(|floor| self.sign * floor)
    }

    #[inline]
    pub(super) fn optimize(
        &mut self,
        model: &Model,
        portfolio: &mut Portfolio<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<(), Stop> {
        if let Some(root) = model.starts().into_iter().next() {
            self.prove(self.least_cost(&root));
        }
        let mut patience =
            if portfolio.keeps_order() { PATIENCE_IN_CHOSEN_ORDER } else { PATIENCE };
        let mut streak = 0;
        while self.best.is_none() || self.floor < self.best_cost() {
            let found =
                portfolio.next(self.best_cost().and_then(|cost| self.aiming_at(cost - 1)), monitor);
            if let Some(floor) = portfolio.roots().map(|root| self.least_cost(root)).max() {
                self.prove(floor);
            }
            let Some(solution) = found? else {
                self.floor = self.floor.filter(|_| self.best.is_some());
                self.best_cost().into_iter().for_each(|cost| self.prove(cost));
                break;
            };
            self.improve(solution)?;
            streak += 1;
            if streak == patience {
                let before = self.best_cost();
                self.bisect(portfolio, monitor)?;
                if self.best_cost() == before {
                    patience *= 2;
                }
                streak = 0;
            }
        }
        Ok(())
    }

    /// Halves the range between the floor and the best cost. A half that is too hard is left for later.
    #[inline]
    fn bisect(
        &mut self,
        portfolio: &mut Portfolio<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<(), Stop> {
        let Some(mut low) = self.floor else { return Ok(()) };
        while let Some(middle) =
            self.best_cost().filter(|&best| low + 1 < best).map(|best| low + (best - 1 - low) / 2)
            && let Some(target) = self.aiming_at(middle)
        {
            match portfolio.probe(target, monitor)? {
                (_, Some(solution)) => self.improve(solution)?,
                (Progress::Exhausted, _) => {
                    low = middle + 1;
                    self.prove(low);
                }
                _ => low = middle + 1,
            }
        }
        Ok(())
    }

    #[inline]
    fn least_cost(&self, domains: &Domains) -> i64 {
        if self.sign > 0 { domains.min(self.var) } else { -domains.max(self.var) }
    }

    #[inline]
    fn best_cost(&self) -> Option<i64> {
        self.best.as_ref().map(|best| self.least_cost(best))
    }

    /// The best solution, with the demand for one that costs at most `cost`.
    #[inline]
    fn aiming_at(&self, cost: i64) -> Option<Incumbent<'_>> {
        let bound = if self.sign > 0 {
            Literal::AtMost(self.var, cost)
        } else {
            Literal::AtLeast(self.var, -cost)
        };
        Some(Incumbent { solution: self.best.as_ref()?, bound })
    }

    #[inline]
    fn improve(&mut self, solution: Domains) -> Result<(), Stop> {
        let flow = self.audience.improved(&solution, solution.min(self.var));
        self.best = Some(solution);
        if flow.is_break() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Records that no solution but the best costs less than `floor`.
    #[inline]
    fn prove(&mut self, floor: i64) {
        let floor = self.best_cost().map_or(floor, |best| best.min(floor));
        if self.floor < Some(floor) {
            self.floor = Some(floor);
            self.audience.bounded(self.sign * floor);
        }
    }
}
