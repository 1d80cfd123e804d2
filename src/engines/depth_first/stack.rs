//! The stack of a depth-first search: the moves of its path, and those not yet tried.

use std::cmp::Ordering;
use std::marker::PhantomData;
use std::mem;

use super::measure::Measure;
use crate::engines::bound::Bound;
use crate::problem::{Cost, CostExt, Cursor, MoveSink};
use crate::search::{Budget, Stop};
use crate::store::{Halt, Pusher};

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
    charge: Charge,
}

/// What the stack has been charged for the memory that its moves own, as if it were full.
#[derive(Clone, Copy, Default)]
struct Charge {
    per_move: usize,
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
    #[inline(always)]
    pub(super) fn sort_from(&mut self, first: usize) {
        let branches = &mut self.untried[first..];
        match branches {
            [older, newer] if older.f <= newer.f => mem::swap(older, newer),
            [] | [_] | [_, _] => {}
            _ => {
                branches.reverse();
                branches.sort_by(|a, b| b.f.partial_cmp(&a.f).unwrap_or(Ordering::Equal));
            }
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
struct Expansion<'a, Move, C: Cost, M: Measure<C>> {
    untried: Pusher<'a, Branch<Move, M::Unit>>,
    charge: &'a mut Charge,
    budget: &'a mut Budget,
    path_capacity: usize,
    g: M::Unit,
    depth: u32,
    prunes_moves: bool,
    bound: Bound<M::Unit>,
    /// The moves that lead to no dead end.
    generated: u64,
    halt: Option<Halt>,
    cost: PhantomData<C>,
}

impl<Move, U: Cost> Stack<Move, U> {
    /// Pushes the moves of `cursor`, which stands at cost `g`, that stay within `bound`. Returns
    /// whether one overflowed, if that may matter.
    #[inline(always)]
    pub(super) fn push_moves<S, A, C: Cost, M: Measure<C, Unit = U>>(
        &mut self,
        cursor: &mut impl Cursor<S, A, C, Move = Move>,
        (g, prunes_moves): (U, bool),
        bound: &mut Bound<U>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let before = self.untried.len();
        let mut expansion = Expansion::<_, _, M> {
            untried: Pusher::new(&mut self.untried),
            charge: &mut self.charge,
            budget,
            path_capacity: self.path.capacity(),
            g,
            depth: self.path.len() as u32,
            prunes_moves,
            bound: *bound,
            generated: 0,
            halt: None,
            cost: PhantomData,
        };
        expansion.make_room()?;
        cursor.offer_moves(self.path.last().map(|branch| &branch.step), &mut expansion);
        bound.next_threshold = expansion.bound.next_threshold;
        expansion.budget.counts.generated += expansion.generated;
        let (halt, generated) = (expansion.halt, expansion.generated);
        drop(expansion);
        halt.map_or(Ok(()), Err)?;
        // Once any f within the type has been pruned, a later iteration or an incumbent decides.
        // Until then, a move that was not pushed has overflowed.
        Ok(!bound.next_threshold.is_bounded() && (self.untried.len() - before) as u64 != generated)
    }
}

impl<Move, C: Cost, M: Measure<C>> Expansion<'_, Move, C, M> {
    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Stop> {
        self.untried
            .make_room(|untried| grow(untried, self.path_capacity, self.charge, self.budget))
    }
}

impl<Move, C: Cost, M: Measure<C>> MoveSink<Move, C> for Expansion<'_, Move, C, M> {
    #[inline(always)]
    fn offer(&mut self, step: Move, cost: C, estimate: C) {
        if !self.untried.has_room()
            && let Err(stop) = self.make_room()
        {
            self.halt = Some(stop.into());
        }
        if !(cost.is_valid() & estimate.is_valid()) {
            self.halt = Some(Halt::InvalidCost);
        }
        let g = self.g.plus(M::step(cost));
        let (f, follow) = self.bound.assess(g, M::estimate(estimate));
        self.generated += u64::from(estimate.is_bounded());
        self.untried.push_if(Branch { step, g, f, depth: self.depth }, follow);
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
        self.halt = self.halt.or(self.budget.poll().err().map(Halt::from));
        self.halt.is_some()
    }
}
