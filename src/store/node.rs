//! What a search knows of one state.

use std::iter;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::problem::{Error, SearchProblem, Solution, SolutionOf};
use crate::search::{Budget, Stop};

/// A state's number in its registry. It is below [`NO_ID`].
pub(crate) type Id = u32;

pub(crate) const NO_ID: Id = (1 << 30) - 1;
/// Set in every link, which leaves zero to mark a vacant cell.
const PRESENT: NonZeroU32 = NonZeroU32::new(1 << 30).unwrap();
const CLOSED: u32 = 1 << 31;
const SHORT_PATH: usize = 32;

/// The best known path to a state: its cost `g` and its last step. Breadth-first search needs no
/// cost, and has `()` for `G`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchNode<G> {
    pub(crate) g: G,
    /// The parent's id or `NO_ID`, under the flags `PRESENT` and `CLOSED`.
    pub(super) link: NonZeroU32,
}

impl<G> SearchNode<G> {
    /// An open node without a parent.
    #[inline(always)]
    pub(crate) fn root(g: G) -> Self {
        Self::child_of(NO_ID, g)
    }

    /// An open node.
    #[inline(always)]
    pub(crate) fn child_of(parent: Id, g: G) -> Self {
        Self { g, link: PRESENT | parent }
    }

    #[inline(always)]
    pub(crate) fn parent(&self) -> Option<Id> {
        Some(self.parent_or_no_id()).filter(|&id| id != NO_ID)
    }

    #[inline(always)]
    pub(super) fn parent_or_no_id(&self) -> Id {
        self.link.get() & NO_ID
    }

    /// Whether the state has left the open list since it was reached at this cost.
    #[inline(always)]
    pub(crate) fn is_closed(&self) -> bool {
        self.link.get() & CLOSED != 0
    }

    #[inline(always)]
    pub(crate) fn closed(self) -> Self {
        Self { link: self.link | CLOSED, ..self }
    }
}

/// `end` and each node before it, back to a root.
#[inline]
pub(crate) fn ancestry(end: Id, parent: impl Fn(Id) -> Option<Id>) -> SmallVec<[Id; SHORT_PATH]> {
    let mut ids = SmallVec::new();
    iter::successors(Some(end), |&id| parent(id)).for_each(|id| ids.push(id));
    ids
}

/// Checks that the path through an [`ancestry`] fits the memory limit, if it is long.
#[inline]
pub(crate) fn afford_path<P: SearchProblem>(
    problem: &P,
    ancestry: &[Id],
    budget: &mut Budget,
) -> Result<(), Stop> {
    if ancestry.len() <= SHORT_PATH {
        return Ok(());
    }
    let owned = problem.starts().into_iter().next().map_or(0, |start| problem.heap_bytes(&start));
    budget.afford(
        ancestry.len() * (size_of::<(P::State, P::Action, Id)>() + Budget::allocated(owned)),
    )
}

/// The path through an [`ancestry`]. Nodes keep only their parents, so it is walked again through
/// real successors, which `is_state` recognises, to learn its states, actions and cost.
#[inline]
pub(crate) fn retrace<P: SearchProblem>(
    problem: &P,
    ancestry: &[Id],
    is_state: impl Fn(Id, &P::State) -> bool,
) -> Result<SolutionOf<P>, Error> {
    let mut ids = ancestry.iter().rev().copied();
    let start = ids
        .next()
        .and_then(|root| problem.starts().into_iter().find(|start| is_state(root, start)));
    let start = start.ok_or_else(|| Error::Invalid("the starts differ between calls".into()))?;
    Solution::replay(problem, start, ids, |&id, state| is_state(id, state))
}
