//! The states that a check has met, and what it has found wrong with them.

use std::hash::Hash;
use std::rc::Rc;

use super::erased::DynProblem;
use super::graph::Graph;
use super::{Fault, Verdict};
use crate::problem::Cost;
use crate::search::Stop;
use crate::support::hash::StateMap;

/// Why a check ends early.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Stopped(Stop),
    /// The problem has reported a failure, which is now a finding.
    Failed,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A state's id is its place in `states`, and in the nodes of `graph`.
pub(super) struct Space<'p, S, C> {
    pub(super) problem: &'p dyn DynProblem<S, C>,
    pub(super) label: &'p dyn Fn(&S) -> String,
    pub(super) states: Vec<Rc<S>>,
    pub(super) ids: StateMap<Rc<S>, usize>,
    pub(super) graph: Graph<C>,
    pub(super) verdict: Verdict,
    /// The first state to have each dense index.
    pub(super) index_owners: StateMap<usize, usize>,
    /// Whether the dense index has an inverse, going by the first state.
    pub(super) has_index_inverse: Option<bool>,
}

impl<'p, S: Clone + Eq + Hash, C: Cost> Space<'p, S, C> {
    pub(super) fn new(problem: &'p dyn DynProblem<S, C>, label: &'p dyn Fn(&S) -> String) -> Self {
        Self {
            problem,
            label,
            states: Vec::new(),
            ids: StateMap::default(),
            graph: Graph::new(problem.declared().is_maximizing),
            verdict: Verdict::default(),
            index_owners: StateMap::default(),
            has_index_inverse: None,
        }
    }

    pub(super) fn id(&self, state: &S) -> Option<usize> {
        self.ids.get(state).copied()
    }

    pub(super) fn name(&self, id: usize) -> String {
        (self.label)(&self.states[id])
    }

    /// Records a fault that shows at state `id`, unless one of its kind is known.
    pub(super) fn note(&mut self, fault: Fault, id: usize, message: &dyn Fn(&Self) -> String) {
        if self.verdict.finding(fault).is_none() {
            let path = self.graph.path_to(id);
            self.note_along(fault, &path, message(self));
        }
    }

    pub(super) fn note_along(&mut self, fault: Fault, path: &[usize], message: String) {
        let path = path.iter().map(|&id| self.name(id)).collect();
        self.verdict.note(fault, || (message, path));
    }

    /// Ends the check if the problem has failed. `at` is the state that it was last asked about.
    pub(super) fn check_failure(&mut self, at: Option<usize>) -> Result<(), Halt> {
        self.check_failure_of(self.problem, at)
    }

    pub(super) fn check_failure_of(
        &mut self,
        problem: &dyn DynProblem<S, C>,
        at: Option<usize>,
    ) -> Result<(), Halt> {
        let Some(error) = problem.failure() else { return Ok(()) };
        match at {
            Some(id) => {
                self.note(Fault::Failure, id, &|space| format!("at {}, {error}", space.name(id)));
            }
            None => self.note_along(Fault::Failure, &[], error.to_string()),
        }
        Err(Halt::Failed)
    }

    /// Whether states can be told apart and asked about twice, as checks of capabilities need.
    pub(super) fn is_reliable(&self) -> bool {
        let basic = [Fault::HashMismatch, Fault::Unstable, Fault::InvalidCost];
        basic.into_iter().all(|fault| self.verdict.finding(fault).is_none())
    }
}
