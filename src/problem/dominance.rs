//! States that make others useless.

use std::hash::Hash;

/// A dominance relation on states `S` with path costs `C`.
///
/// A pair of closures, for [`group`](Self::group) and [`dominates`](Self::dominates), is one:
///
/// ```
/// use statewalk::Dominance;
///
/// // A state is a place and the fuel that is left. More fuel is never worse.
/// let rule = (|state: &(u8, u32)| state.0, |a: &(u8, u32), b: &(u8, u32)| a.1 >= b.1);
/// assert!(Dominance::<_, u32>::dominates(&rule, &(7, 30), &(7, 20)));
/// ```
pub trait Dominance<S, C> {
    /// What two states must share to be compared.
    type Group: Eq + Hash;

    /// The group of `state`. A search compares each new state with all that stand undominated in
    /// its group, so small groups are fast.
    fn group(&self, state: &S) -> Self::Group;

    /// Whether `a`, reached at no more cost, makes `b` useless: for every way from `b` to a goal,
    /// there is one from `a` of no more cost and no more steps.
    fn dominates(&self, a: &S, b: &S) -> bool;

    /// What "reached at no more cost" compares, for a path to `state` of this `cost`.
    #[doc(hidden)]
    #[inline(always)]
    fn spent(&self, state: &S, cost: C) -> C {
        let _ = state;
        cost
    }
}

impl<S, C, K, G, D> Dominance<S, C> for (G, D)
where
    K: Eq + Hash,
    G: Fn(&S) -> K,
    D: Fn(&S, &S) -> bool,
{
    type Group = K;

    #[inline(always)]
    fn group(&self, state: &S) -> K {
        (self.0)(state)
    }

    #[inline(always)]
    fn dominates(&self, a: &S, b: &S) -> bool {
        (self.1)(a, b)
    }
}
