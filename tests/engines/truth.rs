//! Holding a report to the right answer.

use statewalk::prelude::*;
use statewalk::{Cost, Guarantee, ReportOf, Stop};

use crate::network::Network;

/// The least cost and the fewest steps of a solution, if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Truth(pub(crate) Option<(f64, usize)>);

impl Truth {
    pub(crate) fn of<C: Cost>(network: &Network<C>) -> Self {
        let of_starts =
            |row: &Vec<f64>| network.starts.iter().map(|&it| row[it]).fold(f64::INFINITY, f64::min);
        let by_steps: Vec<_> = network.costs_by_steps().iter().map(of_starts).collect();
        let fewest = by_steps.iter().position(|cost| cost.is_finite());
        Self(fewest.map(|fewest| (by_steps[by_steps.len() - 1], fewest)))
    }

    /// Checks all that `report` claims. It may have stopped only for `excuse`.
    pub(crate) fn check<P: SearchProblem>(
        self,
        (engine, problem): (&impl EngineInfo, &P),
        report: &ReportOf<P>,
        excuse: Option<Stop>,
    ) -> Result<(), String> {
        let least = self.0.map_or(f64::INFINITY, |(least, _)| least + least.abs() * 1e-11);
        if let Some(solution) = report.solution() {
            solution.verify(problem).map_err(|error| error.to_string())?;
        }
        let holds = match &report.outcome {
            Outcome::Solved(solution) => match engine.guarantee() {
                Guarantee::LeastCost => solution.cost().to_f64() <= least,
                Guarantee::WithinFactor(factor) => solution.cost().to_f64() <= factor * least,
                Guarantee::FewestSteps => self.0.map(|it| it.1) == Some(solution.actions().len()),
                _ => true,
            },
            Outcome::Unsolvable => self.0.is_none(),
            Outcome::Stopped(Stop::GaveUp) if self.0.is_none() => engine.name() == "beam",
            Outcome::Stopped(stop) => excuse == Some(*stop),
            Outcome::Failed(_) => false,
        };
        if holds && report.lower_bound.is_none_or(|bound| bound.to_f64() <= least) {
            return Ok(());
        }
        let (name, threads) = (engine.name(), engine.thread_count());
        let (outcome, bound) = (&report.outcome, report.lower_bound);
        Err(format!("{name} on {threads}: {outcome} with the bound {bound:?}, against {self:?}"))
    }
}
