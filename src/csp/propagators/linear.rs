//! A weighted sum lies between two numbers.

use smallvec::SmallVec;

use crate::csp::ranges::Run;
use crate::csp::{Conflict, Store, Var};

/// From this many two-valued terms, keeping their totals beats adding them up each time.
const LONG: usize = 32;

pub(in crate::csp) struct Term {
    pub(in crate::csp) coefficient: i64,
    pub(in crate::csp) var: Var,
    pub(in crate::csp) bounds: Run,
}

impl Term {
    fn is_two_valued(&self) -> bool {
        self.bounds.1 - self.bounds.0 <= 1
    }
}

/// The least and greatest products of `coefficient` and a value within `bounds`.
fn scaled(coefficient: i64, bounds: Run) -> Run {
    let (a, b) = (coefficient * bounds.0, coefficient * bounds.1);
    (a.min(b), a.max(b))
}

pub(in crate::csp) struct Linear {
    /// Empty if all are one.
    coefficients: Box<[i64]>,
    total: Run,
    running: Option<Box<Running>>,
}

/// The bounds of the sum of the first terms, which have two values each. They live in two words
/// of the state, so backtracking restores them.
struct Running {
    /// The bounds of each of those terms before it is fixed.
    unfixed: Vec<Run>,
    widest: i64,
    at: usize,
}

impl Linear {
    /// The scope and the rule, or `None` if the sum could pass [`Var::LIMIT`] by much.
    pub(in crate::csp) fn new(
        mut terms: SmallVec<[Term; 8]>,
        total: Run,
    ) -> Option<(SmallVec<[Var; 8]>, Self)> {
        const REACH: i64 = 2 * Var::LIMIT;
        let reach = terms.iter().try_fold(0_i64, |reach, term| {
            let largest = term.bounds.0.abs().max(term.bounds.1.abs()).max(1);
            reach.checked_add(term.coefficient.checked_abs()?.checked_mul(largest)?)
        });
        reach.filter(|&reach| reach <= REACH)?;

        let two_valued = terms.iter().filter(|term| term.is_two_valued()).count();
        let running = (two_valued >= LONG).then(|| {
            terms.sort_by_key(|term| !term.is_two_valued());
            let unfixed: Vec<Run> = terms[..two_valued]
                .iter()
                .map(|term| scaled(term.coefficient, term.bounds))
                .collect();
            let widest = unfixed.iter().fold(0, |widest, run| widest.max(run.1 - run.0));
            Box::new(Running { unfixed, widest, at: 0 })
        });
        let weighted = terms.iter().any(|term| term.coefficient != 1);
        let coefficients = terms.iter().filter(|_| weighted).map(|term| term.coefficient).collect();
        let total = (total.0.clamp(-REACH - 1, REACH + 1), total.1.clamp(-REACH - 1, REACH + 1));
        Some((terms.iter().map(|term| term.var).collect(), Self { coefficients, total, running }))
    }

    pub(in crate::csp) fn keeps_totals(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn claim_words(&mut self, words: &mut Vec<u64>) {
        if let Some(running) = &mut self.running {
            running.at = words.len();
            let sum =
                running.unfixed.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
            words.extend([sum.0 as u64, sum.1 as u64]);
        }
    }

    fn coefficient(&self, position: usize) -> i64 {
        self.coefficients.get(position).copied().unwrap_or(1)
    }

    fn term(&self, scope: &[Var], position: usize, store: &Store) -> Run {
        let var = scope[position];
        scaled(self.coefficient(position), (store.min(var), store.max(var)))
    }

    pub(super) fn fixed(&self, scope: &[Var], position: usize, store: &mut Store) {
        let Some(Running { unfixed, at, .. }) = self.running.as_deref() else { return };
        if let Some(&(low, high)) = unfixed.get(position) {
            let value = self.term(scope, position, store).0;
            store.write(*at, store.words[*at].wrapping_add_signed(value - low));
            store.write(at + 1, store.words[at + 1].wrapping_add_signed(value - high));
        }
    }

    pub(super) fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let (mut low, mut high, mut untracked, mut widest_tracked) = (0, 0, 0, 0);
        if let Some(running) = &self.running {
            (low, high) = (store.words[running.at] as i64, store.words[running.at + 1] as i64);
            (untracked, widest_tracked) = (running.unfixed.len(), running.widest.min(high - low));
        }
        let mut widest = widest_tracked;
        for position in untracked..scope.len() {
            let term = self.term(scope, position, store);
            (low, high, widest) = (low + term.0, high + term.1, widest.max(term.1 - term.0));
        }

        // How far one term may rise above its least, and fall below its greatest.
        let (rise, fall) = (self.total.1 - low, high - self.total.0);
        let slack = rise.min(fall);
        if slack < 0 || self.total.0 > self.total.1 {
            return Err(Conflict);
        }
        if widest <= slack {
            return Ok(());
        }
        let first = if widest_tracked > slack { 0 } else { untracked };
        for (position, &var) in scope.iter().enumerate().skip(first) {
            let coefficient = self.coefficient(position);
            let (least, most) = (store.min(var), store.max(var));
            if coefficient.abs() * (most - least) > slack {
                let (up, down) = if coefficient > 0 { (rise, fall) } else { (fall, rise) };
                let step = coefficient.abs();
                store.between(var, most - down / step, least + up / step)?;
            }
        }
        Ok(())
    }
}
