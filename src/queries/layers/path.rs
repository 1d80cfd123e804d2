//! A shortest path from layers that know no parents.
//!
//! ```text
//! make layers until one holds a goal
//! for each layer before it, last first: find a state with a step to the path's first
//! ```

use std::ops::ControlFlow;

use super::census::Walk;
use super::store::{Store, are_same};
use crate::engines::for_each_successor;
use crate::problem::{Error, SearchProblem, Solution};
use crate::search::{Budget, Interrupt, SearchResult, Stop};

/// `store` must keep all its layers.
pub(super) fn shortest<P: SearchProblem>(
    problem: &P,
    store: &mut dyn Store<P::State>,
    walk: &mut Walk,
    budget: &mut Budget,
) -> SearchResult<P> {
    while let Some(layer) = walk.advance(store, budget)? {
        let is_goal = &mut |state: &P::State, _: &mut Budget| Ok(problem.is_goal(state));
        if let Some(goal) = find(store, layer.depth, budget, is_goal)? {
            return search_back(problem, store, (goal, layer.depth), budget);
        }
        if walk.is_at_bound() {
            return Err(Stop::Cost.into());
        }
    }
    Ok(None)
}

fn search_back<P: SearchProblem>(
    problem: &P,
    store: &mut dyn Store<P::State>,
    (mut first, depth): (P::State, usize),
    budget: &mut Budget,
) -> SearchResult<P> {
    let lost = || Error::Invalid("a state of the layers is reached by no step from before".into());
    let mut rest = Vec::new();
    for depth in (0..depth).rev() {
        let parent = find(store, depth, budget, &mut |state, budget| {
            let mut is_parent = false;
            budget.expand()?;
            for_each_successor(problem, state, budget, |(_, next, _), _| {
                is_parent |= are_same(problem, &next, &first);
                Ok(())
            })?;
            Ok(is_parent)
        })?;
        budget.reserve_owned(problem.heap_bytes(&first))?;
        budget.push(&mut rest, std::mem::replace(&mut first, parent.ok_or_else(lost)?))?;
    }
    // An inverse gives any state of a key, so the path is walked again through real successors.
    let start = problem.starts().into_iter().find(|start| are_same(problem, start, &first));
    let is_next = |mark: &P::State, state: &P::State| are_same(problem, mark, state);
    Ok(Some(Solution::replay(problem, start.ok_or_else(lost)?, rest.into_iter().rev(), is_next)?))
}

type Test<'t, S> = &'t mut dyn FnMut(&S, &mut Budget) -> Result<bool, Interrupt>;

fn find<S>(
    store: &mut dyn Store<S>,
    depth: usize,
    budget: &mut Budget,
    test: Test<S>,
) -> Result<Option<S>, Interrupt> {
    let mut found = None;
    store.scan(depth, budget, &mut |state, budget| {
        if !test(&state, budget)? {
            return Ok(ControlFlow::Continue(()));
        }
        found = Some(state);
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}
