//! Choosing a registry's back end.

use super::borrowed::Borrowed;
use super::cells::Cells;
use super::dense::Dense;
use super::hashed::{Hashed, HashedTable};
use super::interface::Registry;
use super::keyed::{Keyed, KeyedTable};
use crate::problem::{DenseIndex, SearchProblem, StateKey};
use crate::search::{Budget, Stop};
#[cfg(feature = "parallel")]
use crate::store::node::Id;

/// Which states a registry takes for the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Identity {
    /// Those with equal keys, if the problem has a key. States of a tree are never compared.
    Key,
    /// Equal states, whatever their keys. All can be looked up, even in a tree.
    State,
}

/// Whether a search of `problem` can meet no duplicates. A key may merge the branches of a tree.
#[inline(always)]
pub(crate) fn is_tree(problem: &impl SearchProblem) -> bool {
    problem.is_tree() && problem.state_key().is_none()
}

/// A registry of whichever back end. [`with_registry`] takes it out.
pub(crate) enum Backend<'a, P: SearchProblem, I, K, G> {
    Keyed(Keyed<'a, P, K, G>),
    Dense(Dense<'a, P, I, G>),
    Hashed(Hashed<'a, P, G>),
}

#[cfg(feature = "parallel")]
impl<P: SearchProblem, I: DenseIndex<P::State>, K: StateKey<P::State>, G: Copy>
    Backend<'_, P, I, K, G>
{
    pub(crate) fn parent(&self, id: Id) -> Option<Id> {
        match self {
            Self::Keyed(registry) => registry.node(id).parent(),
            Self::Dense(registry) => registry.node(id).parent(),
            Self::Hashed(registry) => registry.node(id).parent(),
        }
    }

    pub(crate) fn is_state(&self, id: Id, state: &P::State) -> bool {
        match self {
            Self::Keyed(registry) => registry.is_state(id, state),
            Self::Dense(registry) => registry.is_state(id, state),
            Self::Hashed(registry) => registry.is_state(id, state),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Choice {
    Keyed,
    Dense {
        is_large: bool,
    },
    #[default]
    Hashed,
}

/// The buffers of every back end, which a workspace keeps from one search to the next.
#[derive(Debug)]
pub(crate) struct Tables<S, G> {
    choice: Choice,
    keyed: KeyedTable<G>,
    dense: Cells<G>,
    hashed: HashedTable<S, G>,
}

impl<S, G> Default for Tables<S, G> {
    fn default() -> Self {
        let (choice, keyed, dense, hashed) = Default::default();
        Self { choice, keyed, dense, hashed }
    }
}

impl<S, G> Tables<S, G> {
    /// An empty registry, on the best back end that `problem` allows.
    #[inline]
    pub(crate) fn open<'a, P: SearchProblem<State = S>>(
        &'a mut self,
        problem: &'a P,
        identity: Identity,
        budget: &mut Budget,
    ) -> Result<
        Backend<
            'a,
            P,
            impl DenseIndex<S> + use<'a, P, S, G>,
            impl StateKey<S> + use<'a, P, S, G>,
            G,
        >,
        Stop,
    > {
        // The other half is left for the open list.
        self.open_within(problem, identity, budget.spare() / 2, budget)
    }

    /// [`open`](Self::open), with dense arrays only if they take at most `dense_bytes`.
    #[inline]
    pub(crate) fn open_within<'a, P: SearchProblem<State = S>>(
        &'a mut self,
        problem: &'a P,
        identity: Identity,
        dense_bytes: usize,
        budget: &mut Budget,
    ) -> Result<
        Backend<
            'a,
            P,
            impl DenseIndex<S> + use<'a, P, S, G>,
            impl StateKey<S> + use<'a, P, S, G>,
            G,
        >,
        Stop,
    > {
        let index = problem.dense_index();
        self.choice = if identity == Identity::Key && problem.state_key().is_some() {
            self.keyed.reset(budget)?;
            Choice::Keyed
        } else if let Some(index) = &index
            && let Some(bytes) = self.reset_dense(index.size(), dense_bytes, budget)
        {
            Choice::Dense { is_large: bytes > budget.thresholds().cached_dense_bytes }
        } else {
            self.hashed.reset(identity == Identity::Key && problem.is_tree(), budget)?;
            Choice::Hashed
        };
        Ok(self.view(problem, index))
    }

    /// The registry as the last search of `problem` left it.
    #[inline]
    pub(crate) fn reopen<'a, P: SearchProblem<State = S>>(
        &'a mut self,
        problem: &'a P,
    ) -> Backend<'a, P, impl DenseIndex<S> + use<'a, P, S, G>, impl StateKey<S> + use<'a, P, S, G>, G>
    {
        self.view(problem, problem.dense_index())
    }

    /// Whether the probes of this registry serve `other` too.
    #[cfg(feature = "parallel")]
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.choice == other.choice
    }

    #[inline]
    fn view<'a, P: SearchProblem<State = S>, I: DenseIndex<S>>(
        &'a mut self,
        problem: &'a P,
        index: Option<I>,
    ) -> Backend<'a, P, I, impl StateKey<S> + use<'a, P, I, S, G>, G> {
        match (self.choice, problem.state_key(), index) {
            (Choice::Keyed, Some(key), _) => {
                Backend::Keyed(Keyed { problem, key, table: &mut self.keyed })
            }
            (Choice::Dense { is_large }, _, Some(index)) => {
                Backend::Dense(Dense::new(problem, index, &mut self.dense, is_large))
            }
            _ => Backend::Hashed(Hashed { problem, table: Borrowed::new(&mut self.hashed) }),
        }
    }

    /// Empties the dense arrays and returns their bytes, unless they would be too large.
    #[inline]
    fn reset_dense(&mut self, size: usize, most: usize, budget: &mut Budget) -> Option<usize> {
        let bytes = self.dense.bytes_for(size);
        if bytes <= most.min(budget.thresholds().most_dense_bytes)
            && self.dense.reset(size)
            && budget.reserve(bytes).is_ok()
        {
            return Some(bytes);
        }
        self.dense = Cells::default();
        None
    }
}

/// Runs `body` on the registry in a [`Backend`], with the loop compiled for that back end.
///
/// The second form also picks from a pair of buffers: the first is for handles that are ids, and
/// the second for handles that hold states.
macro_rules! with_registry {
    ($backend:expr, |$registry:ident| $body:expr) => {
        $crate::store::with_registry!($backend, &mut ((), ()), |$registry, _none| $body)
    };
    ($backend:expr, $pair:expr, |$registry:ident, $buffer:ident| $body:expr) => {{
        let (for_ids, for_states) = $pair;
        match $backend {
            $crate::store::Backend::Keyed(it) => {
                let $buffer = for_states;
                $crate::store::if_possible(it, |#[allow(unused_mut)] mut $registry| $body)
            }
            $crate::store::Backend::Dense(it) => {
                let $buffer = for_states;
                $crate::store::if_possible(it, |#[allow(unused_mut)] mut $registry| $body)
            }
            $crate::store::Backend::Hashed(it) => {
                let $buffer = for_ids;
                $crate::store::if_possible(it, |#[allow(unused_mut)] mut $registry| $body)
            }
        }
    }};
}

pub(crate) use with_registry;

/// Calls `body`, which is never compiled for a back end that the problem's type rules out.
#[inline(always)]
pub(crate) fn if_possible<S: Clone, G: Copy, R: Registry<S, G>, T>(
    registry: R,
    body: impl FnOnce(R) -> T,
) -> T {
    if R::IS_POSSIBLE { body(registry) } else { unreachable!("this registry's type has no values") }
}
