//! The clause store, with two watched literals for each clause.

use std::cmp::Reverse;

use super::literals::{Lit, Literals};

/// Where a clause begins in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseRef(u32);

/// Before a clause's literals stand its length, its glue, and the conflict that last used it.
const HEADER: usize = 3;
/// The glue of a clause that is part of the model, and is never deleted.
pub(super) const GIVEN: u32 = 0;
/// Clauses of at most this glue are the last to be deleted.
const TIGHT_GLUE: u32 = 3;
const IS_BINARY: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub(super) blocker: Lit,
    tagged: u32,
}

impl Watch {
    #[inline]
    pub(super) fn clause(self) -> ClauseRef {
        ClauseRef(self.tagged & !IS_BINARY)
    }

    /// Whether the blocker is the only other literal.
    #[inline]
    pub(super) fn is_binary(self) -> bool {
        self.tagged & IS_BINARY != 0
    }
}

#[derive(Default)]
pub(super) struct Clauses {
    arena: Vec<Lit>,
    /// By [`Lit::index`], the clauses to look at when that literal becomes false.
    pub(super) watches: Vec<Vec<Watch>>,
    count: usize,
    pub(super) learnt: usize,
}

impl Clauses {
    #[inline]
    pub(super) fn literals(&self, clause: ClauseRef) -> &[Lit] {
        let at = clause.0 as usize;
        &self.arena[at + HEADER..][..self.arena[at].index()]
    }

    #[inline]
    pub(super) fn literals_mut(&mut self, clause: ClauseRef) -> &mut [Lit] {
        let (at, length) = (clause.0 as usize, self.arena[clause.0 as usize].index());
        &mut self.arena[at + HEADER..][..length]
    }

    #[inline]
    pub(super) fn touch(&mut self, clause: ClauseRef, now: u32) {
        self.arena[clause.0 as usize + 2].0 = now;
    }

    /// Adds a clause of two or more literals, and watches the first two. Its `glue`, also known as
    /// LBD, is the number of levels that it spanned when it was learnt.
    #[inline]
    pub(super) fn add(&mut self, literals: &[Lit], glue: u32, now: u32) -> ClauseRef {
        let at = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, glue, now].map(Lit));
        self.arena.extend_from_slice(literals);
        let tagged = if literals.len() == 2 { at | IS_BINARY } else { at };
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], tagged });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], tagged });
        self.count += 1;
        self.learnt += usize::from(glue != GIVEN);
        ClauseRef(at)
    }

    /// Whether the arena is near the end of what a [`ClauseRef`] can name.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.arena.len() > IS_BINARY as usize / 2
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        // Lists of watches grow by doubling, and move between literals.
        self.arena.capacity() * size_of::<Lit>() + 4 * self.count * size_of::<Watch>()
    }

    /// At a fixpoint of level zero, keeps the `kept` most useful learnt clauses, and simplifies all.
    /// Returns whether each atom is still in use.
    #[inline]
    pub(super) fn reduce(&mut self, kept: usize, literals: &Literals) -> Vec<bool> {
        let old = std::mem::take(&mut self.arena);
        let starts = std::iter::successors(Some(0), |&at| Some(at + HEADER + old.get(at)?.index()));
        let body = |at: usize| &old[at + HEADER..][..old[at].index()];
        let mut open: Vec<usize> = starts
            .take_while(|&at| at < old.len())
            .filter(|&at| body(at).iter().all(|&lit| literals.truth(lit) != Some(true)))
            .collect();
        let is_learnt = |at: usize| old[at + 1].0 != GIVEN;
        open.sort_unstable_by_key(|&at| {
            (is_learnt(at), old[at + 1].0 > TIGHT_GLUE, Reverse(old[at + 2]), at)
        });
        open.truncate(open.partition_point(|&at| !is_learnt(at)) + kept);

        self.watches.iter_mut().for_each(Vec::clear);
        self.arena.reserve(open.iter().map(|&at| HEADER + old[at].index()).sum());
        (self.count, self.learnt) = (0, 0);
        let (mut is_used, mut left) = (vec![false; literals.atoms()], Vec::<Lit>::new());
        for at in open {
            left.clear();
            left.extend(body(at).iter().filter(|&&lit| literals.truth(lit).is_none()));
            for lit in &left {
                is_used[lit.atom()] = true;
            }
            self.add(&left, old[at + 1].0, old[at + 2].0);
        }
        is_used
    }
}
