//! The rules that narrow domains: the open [`Propagator`] trait, and one file for each built-in.
//!
//! Every rule has `propagate`, which runs after any change in its scope. Two also hear of each
//! variable that becomes fixed, which spares them a pass over a long scope.

mod all_different;
mod count;
mod element;
mod linear;
mod matching;
mod table;

use std::fmt;

pub(super) use all_different::AllDifferent;
pub use all_different::Strength;
pub(super) use linear::{Linear, Term};
pub(super) use table::Supports;
pub use table::Table;

use super::{Conflict, Store, Var};

/// A constraint of your own. A function with the signature of `propagate` is one, and so is a
/// closure that spells out its types: `|scope: &[Var], store: &mut Store| ..`.
///
/// ```
/// use statewalk::csp::{Conflict, Model, Propagator, Store, Var};
///
/// /// The first variable is the square of the second.
/// struct Square;
///
/// impl Propagator for Square {
///     fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
///         match store.value(scope[1]) {
///             Some(root) => store.assign(scope[0], root * root),
///             None => Ok(()),
///         }
///     }
/// }
///
/// let mut builder = Model::builder();
/// let (square, root) = (builder.int(50..=70), builder.int(0..=9));
/// builder.post(&[square, root], Square);
/// assert_eq!(builder.build()?.solve().unwrap().value(root), Some(8));
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
pub trait Propagator: Send + Sync {
    /// Removes values of `scope` that no solution of this constraint uses, and touches no other
    /// variable.
    ///
    /// It may remove as few as it likes, and runs again after its own changes.
    ///
    /// # Errors
    /// [`Conflict`] if the constraint cannot hold. It must notice that once all of `scope` is fixed.
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict>;
}

impl<F: Fn(&[Var], &mut Store) -> Result<(), Conflict> + Send + Sync> Propagator for F {
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        self(scope, store)
    }
}

pub(super) enum Rule {
    /// `scope[0] == scope[1] + offset`.
    Equal {
        offset: i64,
    },
    AllDifferent(AllDifferent),
    Linear(Linear),
    /// `scope[0]` of the others equal `value`.
    Count {
        value: i64,
    },
    /// `scope[2..][scope[0]] == scope[1]`.
    Element,
    Table(Table),
    Custom(Box<dyn Propagator>),
}

impl Rule {
    pub(super) fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        match self {
            Self::Equal { offset } => {
                store.keep_shared(scope[0], scope[1], *offset)?;
                store.keep_shared(scope[1], scope[0], -offset)
            }
            Self::AllDifferent(rule) => rule.propagate(scope, store),
            Self::Linear(rule) => rule.propagate(scope, store),
            Self::Count { value } => count::propagate(&scope[1..], *value, scope[0], store),
            Self::Element => element::propagate(&scope[2..], scope[0], scope[1], store),
            Self::Table(table) => table.propagate(scope, store),
            Self::Custom(propagator) => propagator.propagate(scope, store),
        }
    }

    /// Whether [`propagate`](Self::propagate) does anything.
    #[inline]
    pub(super) fn follows_changes(&self) -> bool {
        !matches!(self, Self::AllDifferent(rule) if rule.strength == Strength::Value)
    }

    /// Whether [`fixed`](Self::fixed) does anything.
    #[inline]
    pub(super) fn follows_fixes(&self) -> bool {
        match self {
            Self::AllDifferent(_) => true,
            Self::Linear(rule) => rule.keeps_totals(),
            _ => false,
        }
    }

    /// Hears, once and before the next `propagate`, that `scope[position]` is fixed.
    pub(super) fn fixed(
        &self,
        scope: &[Var],
        position: usize,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        match self {
            Self::AllDifferent(rule) => return rule.fixed(scope, position, store),
            Self::Linear(rule) => rule.fixed(scope, position, store),
            _ => {}
        }
        Ok(())
    }

    /// Adds to the first state the words that this rule keeps in every state.
    pub(super) fn claim_words(&mut self, words: &mut Vec<u64>) {
        if let Self::Linear(rule) = self {
            rule.claim_words(words);
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal { .. } => "equal",
            Self::AllDifferent(_) => "all-different",
            Self::Linear(_) => "linear",
            Self::Count { .. } => "count",
            Self::Element => "element",
            Self::Table(_) => "table",
            Self::Custom(_) => "propagator",
        })
    }
}
