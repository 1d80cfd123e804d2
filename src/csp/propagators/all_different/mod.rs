//! No two variables, each plus its offset, are equal.
//!
//! At every strength, a fixed variable's value leaves the others at once. `bounds` adds Hall
//! intervals, and `matching` domain consistency, which `word` reaches sooner for few values.

mod bounds;
mod matching;
mod word;

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Run, Store, Var};
use crate::support::bits::set_bits;

/// How hard an all-different constraint looks for values to remove. All have the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "consistency", alias = "propagation level")]
pub enum Strength {
    /// A fixed variable's value leaves the others. Best when values outnumber variables.
    #[default]
    #[doc(alias = "forward checking", alias = "naked single")]
    Value,
    /// That, and when there are only as many values as variables, a value with one place left (a
    /// hidden single) goes there. Best for permutations, such as the rows of a Sudoku.
    #[doc(alias = "hidden single")]
    Places,
    /// Every value that no solution of this constraint uses is removed. The dearest.
    #[doc(alias = "GAC", alias = "arc consistency")]
    Domain,
    /// As `Value`, and when some variables fill a range (a Hall interval), the bounds of the others
    /// move out of it. Best when the variables also stand in sums.
    Bounds,
}

#[derive(Clone)]
pub(in crate::csp) struct AllDifferent {
    /// Empty if all are zero.
    offsets: Box<[i64]>,
    pub(in crate::csp) strength: Strength,
    /// The least and greatest sums that were declared.
    span: Run,
    /// Which of the store's memos is its own.
    memo: u32,
}

impl AllDifferent {
    pub(in crate::csp) fn new(
        offsets: Vec<i64>,
        strength: Strength,
        bounds: impl Iterator<Item = Run>,
        memo: u32,
    ) -> Self {
        let rule = Self { offsets: offsets.into(), strength, span: (0, 0), memo };
        let sums =
            bounds.enumerate().map(|(at, run)| (run.0 + rule.offset(at), run.1 + rule.offset(at)));
        let span = sums.reduce(|all, run| (all.0.min(run.0), all.1.max(run.1))).unwrap_or((0, 0));
        Self { span, ..rule }
    }

    #[inline]
    pub(in crate::csp) fn offset(&self, position: usize) -> i64 {
        self.offsets.get(position).copied().unwrap_or(0)
    }

    /// Every sum that an open variable may take, with its position, in rising order. `None` if some
    /// variable has so many values that no value can be needed.
    #[inline]
    pub(in crate::csp) fn places(
        &self,
        scope: &[Var],
        domains: &Domains,
    ) -> Option<Vec<(i64, usize)>> {
        if scope.iter().any(|&var| domains.size(var) > scope.len() as u64) {
            return None;
        }
        let sums = |at| domains.values(scope[at]).map(move |value| (value + self.offset(at), at));
        let mut places: Vec<_> = (0..scope.len()).flat_map(sums).collect();
        places.sort_unstable();
        Some(places)
    }

    /// Places each hidden single. The sums are read 64 at a time, unless they are spread thinly.
    #[inline]
    fn place(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (least, most) = self.span;
        if most - least >= 64 * scope.len().max(1) as i64 {
            return self.place_sparse(scope, store);
        }
        let sums =
            |store: &Store, at: usize, start: i64| store.bits(scope[at], start - self.offset(at));
        let mut lone = smallvec::SmallVec::<[u64; 8]>::new();
        let mut values = 0;
        for start in (least..=most).step_by(64) {
            let words = (0..scope.len()).map(|at| sums(store, at, start));
            let (once, twice) =
                words.fold((0, 0), |(once, twice), word| (once | word, twice | once & word));
            values += once.count_ones() as usize;
            lone.push(once & !twice);
        }
        if !must_use_all(values, scope.len())? {
            return Ok(());
        }
        let mut singles = smallvec::SmallVec::<[(i64, usize); 16]>::new();
        for (&lone, start) in lone.iter().zip((least..).step_by(64)) {
            for at in (0..scope.len()).filter(|&at| !store.is_fixed(scope[at])) {
                singles.extend(
                    set_bits(sums(store, at, start) & lone).map(|bit| (start + bit as i64, at)),
                );
            }
        }
        // Their order shows in explanations and in failure weights.
        if lone.len() == 1 {
            singles.dedup_by_key(|single| single.1);
        } else {
            singles.sort_unstable();
        }
        singles.into_iter().try_for_each(|(sum, at)| store.assign(scope[at], sum - self.offset(at)))
    }

    #[inline]
    fn place_sparse(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let Some(places) = self.places(scope, store) else { return Ok(()) };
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

    /// Looks for two fixed variables with one sum.
    #[inline]
    fn explain_twins(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let fixed = |at: usize| Some((domains.value(scope[at])? + self.offset(at), at));
        let mut sums: smallvec::SmallVec<[_; 64]> = (0..scope.len()).filter_map(fixed).collect();
        sums.sort_unstable();
        let Some(twins) = sums.windows(2).find(|pair| pair[0].0 == pair[1].0) else { return false };
        for &(sum, at) in twins {
            reason.add(Literal::Equal(scope[at], sum - self.offset(at)));
        }
        true
    }
}

/// Whether every value is needed to give each variable its own.
#[inline]
fn must_use_all(values: usize, variables: usize) -> Result<bool, Conflict> {
    if values < variables { Err(Conflict) } else { Ok(values == variables) }
}

impl Propagator for AllDifferent {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let narrow = match self.strength {
            Strength::Value => return Ok(()),
            Strength::Places => return self.place(scope, store),
            Strength::Bounds => bounds::propagate,
            Strength::Domain if self.span.1 - self.span.0 < 64 && scope.len() <= 64 => {
                word::propagate
            }
            Strength::Domain => matching::propagate,
        };
        let at = self.memo as usize;
        if store.memos.len() <= at {
            store.memos.resize(at + 1, Vec::new());
        }
        let (mut memo, mut scratch) =
            (std::mem::take(&mut store.memos[at]), std::mem::take(&mut store.scratch));
        let result = narrow(self, scope, store, &mut memo, &mut scratch);
        (store.memos[at], store.scratch) = (memo, scratch);
        result
    }

    #[inline]
    fn wakes_on(&self, _: usize) -> Event {
        match self.strength {
            Strength::Value => Event::Never,
            Strength::Bounds => Event::Bounds,
            Strength::Places | Strength::Domain => Event::Domain,
        }
    }

    #[inline]
    fn priority(&self) -> Priority {
        if self.strength == Strength::Places { Priority::Normal } else { Priority::Late }
    }

    #[inline]
    fn is_idempotent(&self) -> bool {
        self.strength == Strength::Domain
    }

    #[inline]
    fn follows_fixes(&self) -> bool {
        true
    }

    #[inline]
    fn fixed(&self, scope: &[Var], position: usize, store: &mut Store) -> Result<(), Conflict> {
        let taken = store.min(scope[position]) + self.offset(position);
        for (at, &other) in scope.iter().enumerate() {
            if at != position {
                store.remove(other, taken - self.offset(at))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        self.explain_twins(scope, domains, reason)
            || self.strength == Strength::Bounds && bounds::explain(self, scope, domains, reason)
            || matching::explain(self, scope, domains, reason)
    }
}
