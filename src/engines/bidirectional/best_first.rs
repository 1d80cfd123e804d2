//! Best-first search from both ends: the MM of Holte, Felner, Sharon and Sturtevant, and the BAE*
//! of Sadhukhan.
//!
//! ```text
//! while the lower bound is below the incumbent
//!     expand the least priority of one half; a successor that the other has reached is a solution
//!
//!        priority(n)              lower bound                   the half to expand
//! MM     max(f(n), 2 g(n))        the least priority of all     the one that has it
//! BAE*   f(n) + g(n) - back(n)    the mean of each half's least the one with fewer open states
//! ```
//!
//! `back(n)` is the other half's estimate of the way that g(n) has come, so BAE* adds its error.
//!
//! Invariant: no solution that is still unknown costs less than the lower bound. BAE*'s holds only
//! if priorities never fall along a step, which consistent heuristics ensure.

use super::frontier::{Half, Meeting, MeetingOf, Rule, open};
use super::half::{BidirectionalWorkspace, join, reversal};
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, SearchProblem};
use crate::search::{Interrupt, Monitor, SearchResult, Visit};

/// BAE* relies on consistency only after this many expansions have not refuted it. So a small
/// graph with hand-made estimates gets the right answer, at little cost to a large search.
const EXPANSIONS_BEFORE_TRUST: u64 = 100;

pub(super) fn solve<P: SearchProblem>(
    problem: &P,
    rule: Rule,
    workspace: &mut BidirectionalWorkspace<P::State, P::Cost>,
    monitor: &mut Monitor<P>,
) -> SearchResult<P> {
    let (reversed, [forward, backward]) = (reversal(problem)?, &mut workspace.by_cost);
    let budget = &mut monitor.budget;
    let mut forward = open((problem, &reversed), (rule, Visit::Forward), forward, budget)?;
    let mut backward = open((&reversed, problem), (rule, Visit::Backward), backward, budget)?;
    let mut best = Meeting { cost: P::Cost::MAX, halves: None, overflowed: false };
    let mut lower_bound = P::Cost::ZERO;
    let ended = search(rule, [&mut *forward, &mut *backward], &mut best, &mut lower_bound, monitor);
    if let Some(halves) = best.halves {
        monitor.improve(join(problem, halves)?);
    }
    ended.inspect_err(|_| monitor.prove(lower_bound))?;
    let is_exhausted = forward.is_exhausted() || backward.is_exhausted();
    let bound = Bound { overflowed: best.overflowed || !is_exhausted, ..Bound::<P::Cost>::NONE };
    Ok(bound.verdict(monitor.take_best())?)
}

fn search<P: SearchProblem>(
    rule: Rule,
    [forward, backward]: [&mut dyn Half<P>; 2],
    best: &mut MeetingOf<P>,
    lower_bound: &mut P::Cost,
    monitor: &mut Monitor<P>,
) -> Result<(), Interrupt> {
    let trusted_from = monitor.budget.expanded() + EXPANSIONS_BEFORE_TRUST;
    forward.start(backward, best, &mut monitor.budget)?;
    backward.start(forward, best, &mut monitor.budget)?;
    while let (Some(ahead), Some(behind)) = (forward.status(), backward.status()) {
        let is_trusted =
            ahead.is_monotone && behind.is_monotone && monitor.budget.expanded() >= trusted_from;
        let (bound, is_forward_turn) = match rule {
            Rule::Mm => (ahead.least.least(behind.least), ahead.least <= behind.least),
            Rule::Bae if is_trusted => (mean(ahead.least, behind.least), ahead.open <= behind.open),
            // Whatever the heuristics, no priority is above twice its f.
            Rule::Bae => {
                (mean(ahead.least.greatest(behind.least), P::Cost::ZERO), ahead.open <= behind.open)
            }
        };
        if best.halves.is_some() && !bound.beats(best.cost) {
            break;
        }
        *lower_bound = bound;
        if is_forward_turn {
            forward.expand(backward, best, monitor)?;
        } else {
            backward.expand(forward, best, monitor)?;
        }
    }
    // A backward half that ended in an overflow proves nothing, but the forward half still can.
    if !backward.is_exhausted() {
        while best.halves.is_none() && forward.status().is_some() {
            forward.expand(backward, best, monitor)?;
        }
    }
    Ok(())
}

/// The mean as a lower bound on a cost: rounded up if costs are whole, and never raised by the
/// rounding of large numbers.
fn mean<C: Cost>(a: C, b: C) -> C {
    let mean = a.to_f64().midpoint(b.to_f64()) * (1.0 - 1e-14);
    C::from_f64(if C::ONE.to_whole().is_some() { mean.ceil() } else { mean })
}
