//! A problem that is written at run time, so that one compiled search serves every test.

use std::marker::PhantomData;
use std::sync::Arc;

use statewalk::{DenseIndex, Dominance, SearchProblem, StateKey};

use crate::label::Label;

pub(crate) type Numbers = Box<dyn Iterator<Item = usize>>;

/// The backward half of a search uses the numbers from here up, so the two halves never meet.
const FAR: usize = 1 << 40;

/// A space of numbers, in states `S`. Every step costs one.
#[derive(Clone)]
pub(crate) struct Script<S> {
    pub(crate) starts: fn() -> Numbers,
    pub(crate) successors: Arc<dyn Fn(usize) -> Numbers + Send + Sync>,
    pub(crate) is_goal: fn(usize) -> bool,
    pub(crate) capability: Capability,
    offset: usize,
    states: PhantomData<S>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Capability {
    None,
    Key,
    DenseIndex(usize),
    /// One that never prunes, so that every state stays in its front.
    Dominance,
    Tree,
}

impl<S> Script<S> {
    /// From 0, without a goal.
    pub(crate) fn new<I>(successors: impl Fn(usize) -> I + Send + Sync + 'static) -> Self
    where
        I: IntoIterator<Item = usize, IntoIter: 'static>,
    {
        Self {
            starts: || Box::new(0..1),
            successors: Arc::new(move |number| Box::new(successors(number).into_iter())),
            is_goal: |_| false,
            capability: Capability::None,
            offset: 0,
            states: PhantomData,
        }
    }

    pub(crate) fn starting(self, starts: fn() -> Numbers) -> Self {
        Self { starts, ..self }
    }

    pub(crate) fn ending(self, is_goal: fn(usize) -> bool) -> Self {
        Self { is_goal, ..self }
    }

    pub(crate) fn with(self, capability: Capability) -> Self {
        Self { capability, ..self }
    }
}

/// The children of `node` in a binary tree. Its depth of 38 is more than any test gets through.
pub(crate) fn children(node: usize) -> impl Iterator<Item = usize> {
    (2 * node + 1..=2 * node + 2).filter(|&child| child < FAR / 2)
}

impl<S: Label> SearchProblem for Script<S> {
    type State = S;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        (self.starts)().map(|start| S::of(self.offset + start))
    }

    fn successors(&self, state: &S) -> impl IntoIterator<Item = ((), S)> {
        (self.successors)(state.number() - self.offset).map(|next| ((), S::of(self.offset + next)))
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state.number())
    }

    fn dense_index(&self) -> Option<impl DenseIndex<S>> {
        let Capability::DenseIndex(size) = self.capability else { return None };
        Some((size, |state: &S| state.number() % FAR))
    }

    fn state_key(&self) -> Option<impl StateKey<S>> {
        (self.capability == Capability::Key).then_some(|state: &S| S::key(state.number()))
    }

    fn dominance(&self) -> Option<impl Dominance<S, u32>> {
        let rule = (|state: &S| state.number() / 4, |_: &S, _: &S| false);
        (self.capability == Capability::Dominance).then_some(rule)
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = S, Cost = u32>> {
        Some(Self { offset: FAR, ..self.clone() })
    }

    fn is_tree(&self) -> bool {
        self.capability == Capability::Tree
    }

    fn heap_bytes(&self, state: &S) -> usize {
        state.heap_bytes()
    }
}
