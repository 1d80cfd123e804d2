//! No two variables, each plus its offset, are equal.

use super::matching;
use crate::csp::ranges::Run;
use crate::csp::{Conflict, Store, Var};

/// How hard an all-different constraint looks for values to remove. Each level includes the one
/// before, and all have the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// A fixed variable's value leaves the others. Best when values outnumber variables.
    #[default]
    Value,
    /// When there are only as many values as variables, a value with one place left goes there.
    /// Best for permutations, such as the rows of a Sudoku.
    Places,
    /// Every value that no solution of this constraint uses is removed. The dearest by far.
    Domain,
}

pub(in crate::csp) struct AllDifferent {
    /// Empty if all are zero.
    offsets: Box<[i64]>,
    pub(in crate::csp) strength: Strength,
    /// The least sum, if all lie within 64 of it.
    window: Option<i64>,
}

impl AllDifferent {
    pub(in crate::csp) fn new(
        offsets: Vec<i64>,
        strength: Strength,
        bounds: impl Iterator<Item = Run>,
    ) -> Self {
        let rule = Self { offsets: offsets.into(), strength, window: None };
        let (least, most) = bounds.enumerate().fold((i64::MAX, i64::MIN), |all, (at, run)| {
            (all.0.min(run.0 + rule.offset(at)), all.1.max(run.1 + rule.offset(at)))
        });
        Self { window: (most.abs_diff(least) < 64).then_some(least), ..rule }
    }

    #[inline]
    pub(in crate::csp) fn offset(&self, position: usize) -> i64 {
        self.offsets.get(position).copied().unwrap_or(0)
    }

    pub(super) fn fixed(
        &self,
        scope: &[Var],
        position: usize,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let taken = store.min(scope[position]) + self.offset(position);
        (0..scope.len())
            .filter(|&other| other != position)
            .try_for_each(|other| store.remove(scope[other], taken - self.offset(other)))
    }

    pub(super) fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        match (self.strength, self.window) {
            (Strength::Value, _) => Ok(()),
            (Strength::Places, Some(start)) => self.place_within(start, scope, store),
            (Strength::Places, None) => self.place(scope, store),
            (Strength::Domain, _) => matching::propagate(scope, |at| self.offset(at), store),
        }
    }

    /// Places each value that has one place left, when all values fit in the word from `start`.
    fn place_within(&self, start: i64, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let sums = |store: &Store, at: usize| store.window(scope[at], start - self.offset(at));
        let (once, twice) = (0..scope.len())
            .map(|at| sums(store, at))
            .fold((0, 0), |(once, twice), word| (once | word, twice | once & word));
        if !must_use_all(once.count_ones() as usize, scope.len())? {
            return Ok(());
        }
        for (at, &var) in scope.iter().enumerate() {
            let only_here = sums(store, at) & !twice;
            if only_here != 0 {
                store
                    .assign(var, start + i64::from(only_here.trailing_zeros()) - self.offset(at))?;
            }
        }
        Ok(())
    }

    fn place(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        if scope.iter().any(|&var| store.size(var) > scope.len() as u64) {
            return Ok(());
        }
        let mut places: Vec<(i64, usize)> = (0..scope.len())
            .flat_map(|at| store.values(scope[at]).map(move |value| (value + self.offset(at), at)))
            .collect();
        places.sort_unstable();
        let by_value = || places.chunk_by(|a, b| a.0 == b.0);
        if must_use_all(by_value().count(), scope.len())? {
            for group in by_value() {
                if let [(sum, at)] = *group {
                    store.assign(scope[at], sum - self.offset(at))?;
                }
            }
        }
        Ok(())
    }
}

/// Whether every value is needed to give each variable its own.
fn must_use_all(values: usize, variables: usize) -> Result<bool, Conflict> {
    if values < variables { Err(Conflict) } else { Ok(values == variables) }
}
