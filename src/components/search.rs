//! Finding one solution by search, where a system is too dense to count.

use super::System;
use crate::csp::{Branching, Model, Var};
use crate::search::{Budget, Interrupt, Stop};

/// States the system as a constraint model, and solves that.
#[inline]
pub(super) fn solution(system: &System, budget: &mut Budget) -> Result<Option<Vec<bool>>, Stop> {
    let mut builder = Model::builder();
    let mut vars: Vec<Option<Var>> = vec![None; system.variable_count()];
    for constraint in 0..system.constraint_count() {
        let var = |&member: &u32| *vars[member as usize].get_or_insert_with(|| builder.bool());
        let scope: Vec<Var> = system.scope(constraint).iter().map(var).collect();
        let count = i64::from(system.count(constraint));
        builder.sum(&scope, count..=count);
    }
    // The variables that no constraint names make up the rest of any total.
    let named: Vec<Var> = vars.iter().copied().flatten().collect();
    let total = system.total().map(|total| total.min(vars.len() + 1) as i64);
    if let Some(total) = total {
        builder.sum(&named, total - (vars.len() - named.len()) as i64..=total);
    }
    let model = builder.build().map_err(|_| Stop::Memory)?.branching(Branching::FailureWeighted);

    let answer = model.search().limits(&budget.remaining()).solve();
    budget.absorb(answer.stats);
    if let Some(Interrupt::Stopped(stop)) = answer.interrupt {
        return Err(stop);
    }
    Ok(answer.solutions.first().map(|solution| {
        let mut spare =
            total.map_or(0, |it| it - named.iter().map(|&var| solution.min(var)).sum::<i64>());
        let value = |var: &Option<Var>| {
            spare -= i64::from(var.is_none());
            var.map_or(spare >= 0, |var| solution.min(var) == 1)
        };
        vars.iter().map(value).collect()
    }))
}
