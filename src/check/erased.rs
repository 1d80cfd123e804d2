//! A problem behind trait objects. Only these forwarding methods are compiled for each type of
//! problem; the checks depend on the types of its states and costs alone.

use std::borrow::Borrow;
use std::cell::RefCell;

use crate::problem::{Cost, Cursor, DenseIndex, Dominance, Encode, Error, SearchProblem, StateKey};
use crate::search::{Budget, Stop};
use crate::support::hash::fingerprint;

/// No list of starts or successors is read past this length, for it may have no end.
const LONGEST_LIST: usize = 100_000;

/// Which list of states to read.
pub(super) enum List<'s, S> {
    Starts,
    Successors(&'s S),
    /// The successors, whose actions are kept and numbered for `may_follow`.
    Expansion(&'s S),
}

/// The starts of a problem, or the successors of a state, each with the cost of getting there.
pub(super) struct Listing<S, C> {
    pub(super) items: Vec<(S, C)>,
    /// False if there were too many to read.
    pub(super) is_whole: bool,
    /// The number of the first action of a [`List::Expansion`].
    pub(super) first_action: usize,
}

/// What a problem says of itself as a whole.
#[derive(Clone, Copy)]
pub(super) struct Declared<C> {
    pub(super) max_step_cost: Option<C>,
    pub(super) is_tree: bool,
    pub(super) is_undirected: bool,
    pub(super) is_maximizing: bool,
    pub(super) action_size: usize,
}

/// The methods of [`SearchProblem`] that are checked in both directions.
pub(super) trait DynProblem<S, C> {
    fn list(&self, list: List<S>, budget: &Budget) -> Result<Listing<S, C>, Stop>;
    fn is_goal(&self, state: &S) -> bool;
    fn heuristic(&self, state: &S) -> C;
    fn heap_bytes(&self, state: &S) -> usize;
    fn dense_index(&self) -> Option<&dyn DenseIndex<S>>;
    fn declared(&self) -> Declared<C>;
    fn failure(&self) -> Option<Error>;
}

/// The methods that no engine asks of a reversed problem.
pub(super) trait DynCapabilities<S, C> {
    fn heuristic_within(&self, state: &S, bound: C) -> C;
    fn has_key(&self) -> bool;
    /// The encoded key.
    fn key(&self, state: &S) -> Vec<u8>;
    /// What the key's inverse gives for the key of `state`.
    fn key_inverse(&self, state: &S) -> Option<S>;
    fn has_dominance(&self) -> bool;
    fn group_hash(&self, state: &S) -> u64;
    /// False for states of different groups.
    fn dominates(&self, a: &S, b: &S) -> bool;
    fn spent(&self, state: &S, g: C) -> C;
    /// Takes the numbers of two kept actions.
    fn may_follow(&self, last: usize, next: usize) -> bool;
    /// A cursor on `start`, unless the problem has the default one.
    fn own_cursor(&self, start: &S) -> Option<Box<dyn DynCursor<S, C> + '_>>;
}

/// A move that a cursor offers. `step` is its place on the cursor's stack of moves.
#[derive(Clone, Copy)]
pub(super) struct Offer<C> {
    pub(super) step: usize,
    pub(super) cost: C,
    pub(super) estimate: C,
}

/// A [`Cursor`] that keeps its moves on a stack.
pub(super) trait DynCursor<S, C> {
    fn state(&self) -> S;
    fn is_goal(&self) -> bool;
    /// Pushes the moves from here, but for those to dead ends.
    fn moves(&mut self, last: Option<usize>) -> Vec<Offer<C>>;
    fn pop_moves(&mut self, count: usize);
    fn apply(&mut self, step: usize) -> bool;
    fn undo(&mut self, step: usize);
    /// What the problem charges for the move just applied, if it allows that step.
    fn legal_cost(&self, from: &S, step: usize, to: &S) -> Option<C>;
}

pub(super) struct Erased<'p, P: SearchProblem> {
    problem: &'p P,
    dense_index: Option<Box<dyn DenseIndex<P::State> + 'p>>,
    actions: RefCell<Vec<P::Action>>,
}

impl<'p, P: SearchProblem> Erased<'p, P> {
    pub(super) fn new(problem: &'p P) -> Self {
        let dense_index = problem.dense_index().map(|index| Box::new(index) as _);
        Self { problem, dense_index, actions: RefCell::default() }
    }
}

impl<P: SearchProblem> DynProblem<P::State, P::Cost> for Erased<'_, P> {
    fn list(
        &self,
        list: List<P::State>,
        budget: &Budget,
    ) -> Result<Listing<P::State, P::Cost>, Stop> {
        let (problem, mut actions) = (self.problem, self.actions.borrow_mut());
        let (first_action, keeps_actions) = (actions.len(), matches!(list, List::Expansion(_)));
        let (List::Successors(from) | List::Expansion(from)) = list else {
            let mut starts = problem.starts().into_iter();
            return read(&mut || Some((starts.next()?, P::Cost::ZERO)), 0, self, budget);
        };
        let mut steps = problem.successors(from).into_iter();
        let next = &mut || {
            let (action, to) = steps.next()?;
            let cost = problem.cost(from, &action, &to);
            if keeps_actions {
                actions.push(action);
            }
            Some((to, cost))
        };
        read(next, first_action, self, budget)
    }
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }
    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.problem.heuristic(state)
    }
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
    fn dense_index(&self) -> Option<&dyn DenseIndex<P::State>> {
        self.dense_index.as_deref().map(|index| index as _)
    }
    fn declared(&self) -> Declared<P::Cost> {
        Declared {
            max_step_cost: self.problem.max_step_cost(),
            is_tree: self.problem.is_tree(),
            is_undirected: self.problem.is_undirected(),
            is_maximizing: self.problem.is_maximizing(),
            action_size: size_of::<P::Action>(),
        }
    }
    fn failure(&self) -> Option<Error> {
        self.problem.failure()
    }
}

fn read<S, C>(
    next: &mut dyn FnMut() -> Option<(S, C)>,
    first_action: usize,
    problem: &dyn DynProblem<S, C>,
    budget: &Budget,
) -> Result<Listing<S, C>, Stop> {
    let (mut items, mut bytes) = (Vec::new(), 0_usize);
    budget.poll()?;
    while let Some(item) = next() {
        budget.poll()?;
        if items.len() == LONGEST_LIST {
            return Ok(Listing { items, is_whole: false, first_action });
        }
        bytes = bytes.saturating_add(size_of::<(S, C)>() + problem.heap_bytes(&item.0));
        // Leave room for a second reading of the list, and for storing its states.
        if bytes > budget.spare() / 4 {
            return Err(Stop::Memory);
        }
        items.push(item);
    }
    Ok(Listing { items, is_whole: true, first_action })
}

impl<P: SearchProblem> DynCapabilities<P::State, P::Cost> for Erased<'_, P> {
    fn heuristic_within(&self, state: &P::State, bound: P::Cost) -> P::Cost {
        self.problem.heuristic_within(state, bound)
    }
    fn has_key(&self) -> bool {
        self.problem.state_key().is_some()
    }
    fn key(&self, state: &P::State) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some(key) = self.problem.state_key() {
            key.key(state).encode(&mut bytes);
        }
        bytes
    }
    fn key_inverse(&self, state: &P::State) -> Option<P::State> {
        let key = self.problem.state_key()?;
        key.state_of(&key.key(state))
    }
    fn has_dominance(&self) -> bool {
        self.problem.dominance().is_some()
    }
    fn group_hash(&self, state: &P::State) -> u64 {
        let Some(rule) = self.problem.dominance() else { return 0 };
        fingerprint(&rule.group(state))
    }
    fn dominates(&self, a: &P::State, b: &P::State) -> bool {
        let Some(rule) = self.problem.dominance() else { return false };
        rule.group(a) == rule.group(b) && rule.dominates(a, b)
    }
    fn spent(&self, state: &P::State, g: P::Cost) -> P::Cost {
        let Some(rule) = self.problem.dominance() else { return g };
        rule.spent(state, g)
    }
    fn may_follow(&self, last: usize, next: usize) -> bool {
        let actions = RefCell::borrow(&self.actions);
        self.problem.may_follow(&actions[last], &actions[next])
    }
    fn own_cursor(&self, start: &P::State) -> Option<Box<dyn DynCursor<P::State, P::Cost> + '_>> {
        erase_cursor(self.problem, self.problem.cursor(start.clone()))
    }
}

struct ErasedCursor<'p, P, K, M> {
    problem: &'p P,
    cursor: K,
    moves: Vec<M>,
}

fn erase_cursor<'p, P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost> + 'p>(
    problem: &'p P,
    cursor: K,
) -> Option<Box<dyn DynCursor<P::State, P::Cost> + 'p>> {
    // The condition is a constant, so nothing is compiled for the default cursor.
    if K::IS_DEFAULT {
        None
    } else {
        Some(Box::new(ErasedCursor { problem, cursor, moves: Vec::new() }))
    }
}

impl<P: SearchProblem, K: Cursor<P::State, P::Action, P::Cost>> DynCursor<P::State, P::Cost>
    for ErasedCursor<'_, P, K, K::Move>
{
    fn state(&self) -> P::State {
        Borrow::<P::State>::borrow(&self.cursor.state()).clone()
    }
    fn is_goal(&self) -> bool {
        self.cursor.is_goal()
    }
    fn moves(&mut self, last: Option<usize>) -> Vec<Offer<P::Cost>> {
        let (first, mut moves, mut offers) = (self.moves.len(), Vec::new(), Vec::new());
        self.cursor.moves(last.map(|last| &self.moves[last]), |step, cost, estimate| {
            if estimate < P::Cost::MAX {
                offers.push(Offer { step: first + moves.len(), cost, estimate });
                moves.push(step);
            }
        });
        self.moves.append(&mut moves);
        offers
    }
    fn pop_moves(&mut self, count: usize) {
        self.moves.truncate(self.moves.len() - count);
    }
    fn apply(&mut self, step: usize) -> bool {
        self.cursor.apply(&mut self.moves[step])
    }
    fn undo(&mut self, step: usize) {
        self.cursor.undo(&mut self.moves[step]);
    }
    fn legal_cost(&self, from: &P::State, step: usize, to: &P::State) -> Option<P::Cost> {
        let action = self.cursor.action(&self.moves[step]);
        self.problem.allows(from, &action, to).then(|| self.problem.cost(from, &action, to))
    }
}
