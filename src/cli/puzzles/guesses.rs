//! The sentences in which replays tell of guesses.

use crate::compare::Remark;
use crate::csp::{Decision, Deduction};

/// The remark on a guess or on its end. `claim` says what a decision supposes, and in which cell.
pub(super) fn remark(
    deduction: &Deduction,
    claim: impl Fn(Decision) -> (String, (usize, usize)),
) -> Option<Remark> {
    let (guess, outcome) = match *deduction {
        Deduction::Guess(guess) => {
            let (claim, cell) = claim(guess);
            return Some(Remark::new(format!("Suppose that {claim}.")).about([cell]));
        }
        Deduction::GuessFailed(guess) => (guess, "no"),
        Deduction::GuessSucceeded(guess) => (guess, "a"),
        _ => return None,
    };
    Some(Remark::new(format!("The guess that {} leads to {outcome} solution.", claim(guess).0)))
}
