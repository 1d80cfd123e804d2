//! A path from a start to a goal.

use super::{Cost, CostExt, Error, SearchProblem};

/// The [`Solution`] type of problem `P`.
pub type SolutionOf<P> =
    Solution<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// A path: its states, start first, the actions between them, and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
}

impl<S, A, C: Cost> Solution<S, A, C> {
    /// Puts a solution together, for an engine of your own.
    ///
    /// # Panics
    /// Unless there is one more state than there are actions.
    pub fn new(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        assert_eq!(states.len(), actions.len() + 1, "a path has one more state than actions");
        Self { states, actions, cost }
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Every state on the path, from the start to the goal.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The action of each step; `actions()[i]` leaves `states()[i]`.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The state that the path ends at.
    pub fn goal(&self) -> &S {
        &self.states[self.actions.len()]
    }

    /// The states and the actions, without copying them.
    pub fn into_parts(self) -> (Vec<S>, Vec<A>) {
        (self.states, self.actions)
    }
}

impl<S: Eq, A, C: Cost> Solution<S, A, C> {
    /// The path through `states` that takes the cheapest step between each two, for an engine
    /// that keeps no actions.
    ///
    /// # Errors
    /// If `states` is empty or not a path, or a cost on it is invalid or overflows.
    pub fn through<P>(problem: &P, states: impl IntoIterator<Item = S>) -> Result<Self, Error>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let mut states = states.into_iter();
        let start = states.next().ok_or_else(|| Error::Invalid("a path has no states".into()))?;
        Self::replay(problem, start, states, |wanted, state| wanted == state)
    }

    /// Walks from `start` through one successor for each of `marks`, which `names` recognises.
    #[inline]
    pub(crate) fn replay<P, M>(
        problem: &P,
        start: S,
        marks: impl Iterator<Item = M>,
        names: impl Fn(&M, &S) -> bool,
    ) -> Result<Self, Error>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let mut path = Self::at(start, marks.size_hint().0);
        for mark in marks {
            let from = path.goal();
            let mut cheapest: Option<(A, S, C)> = None;
            for (action, to) in problem.successors(from) {
                if names(&mark, &to) {
                    let cost = problem.cost(from, &action, &to);
                    if !cost.is_valid() || cheapest.as_ref().is_none_or(|best| cost < best.2) {
                        cheapest = Some((action, to, cost));
                    }
                }
            }
            let (action, to, cost) = cheapest.ok_or_else(|| {
                Error::Invalid("a step of the path is not among its state's successors".into())
            })?;
            path.push(action, to, cost)?;
        }
        Ok(path)
    }

    /// The path of no steps, with room for `steps`.
    #[inline]
    pub(crate) fn at(start: S, steps: usize) -> Self {
        let mut states = Vec::with_capacity(steps + 1);
        states.push(start);
        Self { states, actions: Vec::with_capacity(steps), cost: C::ZERO }
    }

    pub(crate) fn push(&mut self, action: A, to: S, cost: C) -> Result<(), Error> {
        if !cost.is_valid() {
            return Err(Error::InvalidCost);
        }
        self.cost = self.cost.checked_add(cost).ok_or(Error::CostOverflow)?;
        self.states.push(to);
        self.actions.push(action);
        Ok(())
    }

    /// Adds a step at the price that `problem` puts on it.
    pub(crate) fn step<P>(&mut self, problem: &P, action: A, to: S) -> Result<(), Error>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let cost = problem.cost(self.goal(), &action, &to);
        self.push(action, to, cost)
    }

    /// Replays the path against `problem`, trusting nothing that the engine said.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first fault: a wrong start, step, end or cost.
    pub fn verify<P>(&self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
    {
        let fault = |text: String| Err(Error::Invalid(text));
        if !problem.starts().into_iter().any(|start| start == self.states[0]) {
            return fault("the path does not begin at a start".into());
        }
        let mut walked = C::ZERO;
        for (index, (ends, action)) in self.states.windows(2).zip(&self.actions).enumerate() {
            if !problem.allows(&ends[0], action, &ends[1]) {
                return fault(format!("step {} is not a legal move", index + 1));
            }
            walked = walked.plus(problem.cost(&ends[0], action, &ends[1]));
        }
        if !problem.is_goal(self.goal()) {
            return fault("the path does not end at a goal".into());
        }
        if !walked.ties(self.cost) {
            return fault(format!("the path costs {walked:?}, not {:?}", self.cost));
        }
        Ok(())
    }
}
