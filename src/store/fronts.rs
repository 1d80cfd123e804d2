//! The states that no other dominates.

use super::index::{HashIndex, Vacancy};
use super::node::Id;
use super::registry::Registry;
use crate::problem::{Cost, CostExt, Dominance, SearchProblem};
use crate::search::{Budget, Stop};
use crate::support::hash::fingerprint;

const END: u32 = u32::MAX;

/// A Pareto front for each group of a [`Dominance`] relation, as linked lists in one arena.
#[derive(Debug)]
pub(crate) struct Fronts<S, C> {
    index: HashIndex,
    /// The first member of each front. It is never `END`, so it tells the front's group.
    heads: Vec<u32>,
    members: Vec<Member<S, C>>,
    /// The first of the evicted members, whose places are used again.
    free: u32,
}

#[derive(Debug)]
struct Member<S, C> {
    state: S,
    spent: C,
    id: Id,
    next: u32,
}

/// Where an undominated state belongs. It holds until the fronts change.
#[derive(Clone, Copy)]
pub(crate) struct Place<C> {
    hash: u64,
    front: Result<Id, Vacancy>,
    spent: C,
}

impl<S, C> Default for Fronts<S, C> {
    fn default() -> Self {
        Self { index: HashIndex::default(), heads: Vec::new(), members: Vec::new(), free: END }
    }
}

impl<S: Clone, C: Cost> Fronts<S, C> {
    pub(crate) fn reset(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.adopt(&mut self.heads);
        budget.adopt(&mut self.members);
        self.free = END;
        self.index.reset(budget)
    }

    /// Forgets every member, and keeps the room.
    pub(crate) fn clear(&mut self, problem: &impl SearchProblem<State = S>, budget: &mut Budget) {
        for member in self.members.drain(..) {
            budget.release_owned(problem.heap_bytes(&member.state));
        }
        self.heads.clear();
        self.free = END;
        self.index.clear();
    }

    /// The place of `state`, reached at cost `g`, or `None` if a member dominates it.
    #[inline]
    pub(crate) fn place(&self, rule: &impl Dominance<S, C>, state: &S, g: C) -> Option<Place<C>> {
        let (group, spent) = (rule.group(state), rule.spent(state, g));
        let hash = fingerprint(&group);
        let head = |front: Id| self.heads[front as usize];
        let front =
            self.index.find(hash, |it| rule.group(&self.members[head(it) as usize].state) == group);
        let mut next = front.map_or(END, head);
        while let Some(member) = self.members.get(next as usize) {
            if !spent.beats(member.spent) && rule.dominates(&member.state, state) {
                return None;
            }
            next = member.next;
        }
        Some(Place { hash, front, spent })
    }

    /// [Inserts](Self::insert) a state of `registry`, and closes the open states that it dominates.
    #[inline]
    pub(crate) fn admit<R: Registry<S, C>>(
        &mut self,
        owners: (&impl SearchProblem<State = S>, &impl Dominance<S, C>),
        place: Place<C>,
        handle: &R::Handle,
        registry: &mut R,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (member, mut pruned) = ((registry.state(handle).clone(), Some(registry.id(handle))), 0);
        let close = |id, state: &S, spent: C| {
            let node = registry.node(id);
            // A state of the same key, in another group, may since have been reached for less.
            if !node.is_closed() && !owners.1.spent(state, node.g).beats(spent) {
                pruned += 1;
                registry.set_node(id, node.closed());
            }
        };
        self.insert(owners, place, member, budget, close)?;
        budget.counts.pruned += pruned;
        Ok(())
    }

    /// Adds `state` at its [`place`](Self::place), and evicts the members that it dominates.
    /// `evicted` hears of each, unless its id is the new member's own.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        (problem, rule): (&impl SearchProblem<State = S>, &impl Dominance<S, C>),
        Place { hash, front, spent }: Place<C>,
        (state, id): (S, Option<Id>),
        budget: &mut Budget,
        mut evicted: impl FnMut(Id, &S, C),
    ) -> Result<(), Stop> {
        let (mut next, mut kept) = (front.map_or(END, |it| self.heads[it as usize]), END);
        while let Some(member) = self.members.get_mut(next as usize) {
            let is_useless = !member.spent.beats(spent) && rule.dominates(&state, &member.state);
            let is_older_self = id == Some(member.id);
            if is_useless && !is_older_self {
                evicted(member.id, &member.state, member.spent);
            }
            let list = if is_useless || is_older_self { &mut self.free } else { &mut kept };
            (next, member.next, *list) = (member.next, *list, next);
        }
        budget.reserve_owned(problem.heap_bytes(&state))?;
        let head = self.allocate(
            problem,
            Member { state, spent, id: id.unwrap_or_default(), next: kept },
            budget,
        )?;
        match front {
            Ok(front) => self.heads[front as usize] = head,
            Err(vacancy) => {
                budget.push(&mut self.heads, head)?;
                self.index.insert_remembered(vacancy, hash, budget)?;
            }
        }
        Ok(())
    }

    fn allocate(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        member: Member<S, C>,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        let place = self.free;
        if let Some(free) = self.members.get_mut(place as usize) {
            budget.release_owned(problem.heap_bytes(&free.state));
            self.free = std::mem::replace(free, member).next;
            return Ok(place);
        }
        let place =
            u32::try_from(self.members.len()).ok().filter(|&it| it != END).ok_or(Stop::Memory)?;
        budget.push(&mut self.members, member)?;
        Ok(place)
    }
}
