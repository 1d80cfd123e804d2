//! What every constraint implements, built in or not.

use super::state::{Conflict, Domains, Event, Reason, Store, Var};

/// When a woken [`Propagator`] runs. The cheap ones reach their fixpoint before a dear one starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[doc(alias = "cost")]
pub enum Priority {
    /// For a few operations on a few variables.
    Early,
    /// For one pass over the scope.
    #[default]
    Normal,
    /// For more than that.
    Late,
}

/// A constraint of your own. A function with the signature of `propagate` is one, and so is a
/// closure that spells out its types: `|scope: &[Var], store: &mut Store| ..`.
///
/// Only `propagate` is required. The other methods never change the solutions, and make the search
/// faster. [`check::propagator`](crate::check::propagator) tests them all.
///
/// ```
/// use statewalk::csp::{Conflict, Event, Model, Propagator, Store, Var};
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
///
///     fn wakes_on(&self, position: usize) -> Event {
///         if position == 1 { Event::Fixed } else { Event::Never }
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

    /// The change to `scope[position]` after which `propagate` must run. It may also run at other
    /// times, and always does at the start.
    fn wakes_on(&self, position: usize) -> Event {
        let _ = position;
        Event::Domain
    }

    /// How soon it runs once it is woken.
    fn priority(&self) -> Priority {
        Priority::Normal
    }

    /// Whether a second run straight after the first never removes more, given that no variable
    /// stands in the scope twice. Its own changes then need not wake it.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Words that it reads with [`Store::state`] and writes with [`Store::set_state`], and that
    /// backtracking restores.
    fn initial_state(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Whether to call [`fixed`](Self::fixed).
    fn follows_fixes(&self) -> bool {
        false
    }

    /// Hears, once and before the next `propagate`, that `scope[position]` is fixed. With a running
    /// total in its state, a long constraint needs no pass over its scope.
    ///
    /// # Errors
    /// [`Conflict`] if the constraint cannot hold.
    fn fixed(&self, scope: &[Var], position: usize, store: &mut Store) -> Result<(), Conflict> {
        let _ = (scope, position, store);
        Ok(())
    }

    /// Says why the constraint has no solution within `domains`: adds facts about `scope` that hold there
    /// and are enough to leave it none, and returns `true`. Other variables' domains are out of date.
    ///
    /// Learning asks this about a conflict, and also about a removal, for which it passes the domains
    /// of that moment with only the removed values left to the variable. After `false`, the reason
    /// is every domain of the scope, which is always right and teaches little.
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let _ = (scope, domains, reason);
        false
    }
}

impl<F: Fn(&[Var], &mut Store) -> Result<(), Conflict> + Send + Sync> Propagator for F {
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        self(scope, store)
    }
}
