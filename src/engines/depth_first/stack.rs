//! The stack of a depth-first search: the moves of its path, and those not yet tried.

use std::cmp::Ordering;
use std::marker::PhantomData;

use super::measure::Measure;
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, MoveSink};
use crate::search::{Budget, Stop};
use crate::store::push_if;

/// The order in which a state's moves are tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Any,
    /// By least f, then as offered.
    BestFirst,
}

pub(super) struct Branch<Move, U> {
    pub(super) step: Move,
    /// The cost of the path with this step, and that plus the estimate.
    pub(super) g: U,
    pub(super) f: U,
    /// The number of steps before this one.
    pub(super) depth: u32,
}

pub(super) struct Stack<Move, U> {
    pub(super) path: Vec<Branch<Move, U>>,
    /// The deepest on top.
    pub(super) untried: Vec<Branch<Move, U>>,
    pub(super) charge: Charge,
}

/// What the stack has been charged for the memory that its moves own, as if it were full.
#[derive(Clone, Copy, Default)]
pub(super) struct Charge {
    pub(super) per_move: usize,
    total: usize,
}

impl<Move, U> Default for Stack<Move, U> {
    fn default() -> Self {
        Self { path: Vec::new(), untried: Vec::new(), charge: Charge::default() }
    }
}

impl<Move, U: Cost> Stack<Move, U> {
    /// Grows the path, whose moves now own `per_move` bytes each.
    #[cold]
    pub(super) fn deepen(&mut self, per_move: usize, budget: &mut Budget) -> Result<(), Stop> {
        self.charge.per_move = per_move;
        grow(&mut self.path, self.untried.capacity(), &mut self.charge, budget)
    }

    /// Orders the moves from `first` on, so that the lowest f pops first; ties go to the oldest.
    #[inline]
    pub(super) fn sort_from(&mut self, first: usize) {
        let branches = &mut self.untried[first..];
        branches.reverse();
        if !branches.is_sorted_by(|below, above| below.f >= above.f) {
            branches.sort_by(|a, b| b.f.partial_cmp(&a.f).unwrap_or(Ordering::Equal));
        }
    }
}

/// Grows one of the two vectors by half. The other has room for `others`.
#[cold]
#[inline(never)]
fn grow<T>(
    branches: &mut Vec<T>,
    others: usize,
    charge: &mut Charge,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let extra = branches.capacity() / 2 + 16;
    let owned =
        (branches.capacity() + extra + others).saturating_mul(charge.per_move).max(charge.total);
    budget.reserve((extra * size_of::<T>()).saturating_add(owned - charge.total))?;
    charge.total = owned;
    branches.try_reserve_exact(extra).map_err(|_| Stop::Memory)
}

/// One expansion: it stacks each offered move that stays within the bound.
pub(super) struct Expansion<'a, Move, C: Cost, M: Measure<C>> {
    pub(super) untried: &'a mut Vec<Branch<Move, M::Unit>>,
    pub(super) charge: &'a mut Charge,
    pub(super) budget: &'a mut Budget,
    pub(super) path_capacity: usize,
    pub(super) g: M::Unit,
    pub(super) depth: u32,
    pub(super) prunes_moves: bool,
    /// The results.
    pub(super) bound: Bound<M::Unit>,
    pub(super) generated: u64,
    pub(super) all_valid: bool,
    pub(super) stop: Option<Stop>,
    pub(super) cost: PhantomData<C>,
}

impl<Move, C: Cost, M: Measure<C>> MoveSink<Move, C> for Expansion<'_, Move, C, M> {
    #[inline(always)]
    fn offer(&mut self, step: Move, cost: C, estimate: C) {
        while self.untried.len() == self.untried.capacity() {
            if let Err(stop) = grow(self.untried, self.path_capacity, self.charge, self.budget) {
                self.stop = Some(stop);
                return;
            }
        }
        self.generated += u64::from(estimate.is_bounded());
        self.all_valid &= cost.is_valid() & estimate.is_valid();
        let g = self.g.plus(M::step(cost));
        let (f, follow) = self.bound.assess(g, M::estimate(estimate));
        push_if(self.untried, Branch { step, g, f, depth: self.depth }, follow);
    }

    #[inline(always)]
    fn slack(&self) -> Option<f64> {
        let most = M::as_cost(self.bound.threshold.least(self.bound.incumbent))?;
        most.is_bounded().then(|| most.to_f64() - self.g.to_f64())
    }

    #[inline(always)]
    fn prunes_moves(&self) -> bool {
        self.prunes_moves
    }

    #[inline(always)]
    fn is_stopped(&mut self) -> bool {
        self.stop = self.stop.or(self.budget.poll().err());
        self.stop.is_some()
    }
}
