//! Whether states with one key behave alike: the key must be a bisimulation.
//!
//! Each state is compared with the first that had its key, one step deep. The states that those
//! steps reach are compared in their turn.

use std::hash::Hash;

use super::Fault;
use super::erased::{DynCapabilities, List};
use super::graph::CostToGo;
use super::space::{Halt, Space};
use crate::problem::{Cost, CostExt};
use crate::search::Budget;
use crate::support::hash::StateMap;

/// A step of a state: the key that it leads to, its cost, and the successor.
type KeyedStep<S, C> = (Vec<u8>, C, S);

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    pub(super) fn check_key(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        cost_to_go: &CostToGo<C>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        for id in 0..self.states.len() {
            if let Some(message) = self.key_instability(problem, id, budget)? {
                self.note_along(Fault::Unstable, &self.graph.path_to(id), message);
                return Ok(());
            }
        }
        let (mut representatives, mut has_inverse) = (StateMap::default(), None);
        let mut wrong_inverse = None;
        for id in 0..self.states.len() {
            budget.poll()?;
            let first = *representatives.entry(problem.key(&self.states[id])).or_insert(id);
            if first == id {
                if wrong_inverse.is_none() {
                    let message = self.wrong_key_inverse(problem, id, &mut has_inverse, budget)?;
                    wrong_inverse = message.map(|message| (id, message));
                }
                continue;
            }
            let difference = if self.graph.is_maximizing {
                self.difference_in_value([first, id], cost_to_go)
            } else {
                let other = S::clone(&self.states[first]);
                self.difference_in_steps(problem, id, &other, budget)?
            };
            if let Some(difference) = difference {
                self.note(Fault::KeyCollision, id, &|space| {
                    let (first, second) = (space.name(first), space.name(id));
                    format!("{first} and {second} have one key, but {difference}")
                });
                // No inverse can be right for such a key.
                return Ok(());
            }
        }
        if let Some((id, message)) = wrong_inverse {
            self.note_along(Fault::WrongInverse, &self.graph.path_to(id), message);
        }
        Ok(())
    }

    /// Whether the key of state `id` changes between calls, or that of a successor from the key of
    /// the equal state that was stored.
    fn key_instability(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        id: usize,
        budget: &Budget,
    ) -> Result<Option<String>, Halt> {
        budget.poll()?;
        let state = &*self.states[id];
        if problem.key(state) != problem.key(&state.clone()) {
            return Ok(Some(format!("the key of {} differs between calls", self.name(id))));
        }
        if !self.graph.nodes[id].is_expanded {
            return Ok(None);
        }
        let listing = self.problem.list(List::Successors(state), budget)?;
        self.check_failure(Some(id))?;
        let mut pairs = listing.items.iter().zip(&self.graph.nodes[id].steps);
        let changed =
            pairs.find(|((next, _), (to, _))| problem.key(next) != problem.key(&self.states[*to]));
        Ok(changed.map(|((next, _), &(to, _))| {
            let (stored, next) = (self.name(to), (self.label)(next));
            format!("{stored} and {next} are equal, but have different keys")
        }))
    }

    /// The inverse may give any state of the key, reachable or not, so long as it behaves alike.
    fn wrong_key_inverse(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        id: usize,
        has_inverse: &mut Option<bool>,
        budget: &Budget,
    ) -> Result<Option<String>, Halt> {
        let inverse = problem.key_inverse(&self.states[id]);
        let complaint = match inverse {
            _ if *has_inverse.get_or_insert(inverse.is_some()) != inverse.is_some() => {
                Some("a state for only some keys".into())
            }
            Some(state) if state != *self.states[id] => {
                let name = (self.label)(&state);
                if problem.key(&state) == problem.key(&self.states[id]) {
                    let difference = self.difference_in_steps(problem, id, &state, budget)?;
                    difference.map(|difference| format!("{name}, but {difference}"))
                } else {
                    Some(format!("{name}, which has another key"))
                }
            }
            _ => None,
        };
        Ok(complaint.map(|it| format!("at the key of {}, the inverse gives {it}", self.name(id))))
    }

    /// How state `id` and `other`, which has its key, differ as goals or in their steps.
    fn difference_in_steps(
        &mut self,
        problem: &dyn DynCapabilities<S, C>,
        id: usize,
        other: &S,
        budget: &Budget,
    ) -> Result<Option<String>, Halt> {
        if self.problem.is_goal(other) != self.graph.nodes[id].is_goal {
            return Ok(Some("only one is a goal".into()));
        }
        let own = self.keyed_steps(problem, &self.states[id], budget)?;
        let others = self.keyed_steps(problem, other, budget)?;
        self.check_failure(Some(id))?;
        let (Some(own), Some(others)) = (own, others) else { return Ok(None) };
        let state = &*self.states[id];
        for ((from, steps), (rival, rivals)) in
            [((other, &others), (state, &own)), ((state, &own), (other, &others))]
        {
            for (key, cost, to) in steps {
                let answer = match rivals.binary_search_by(|step| step.0.cmp(key)) {
                    Err(_) => "has no step to that key".into(),
                    Ok(place) if self.graph.is_cheaper(*cost, rivals[place].1) => {
                        format!("pays {:?} to reach that key", rivals[place].1)
                    }
                    Ok(_) => continue,
                };
                // No search follows a step to a dead end.
                if self.problem.heuristic(to).is_bounded() {
                    let [from, to, rival] = [from, to, rival].map(self.label);
                    return Ok(Some(format!(
                        "{from} steps to {to} for {cost:?}, and {rival} {answer}"
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The cheapest step from `state` to each other key, sorted by key, if its list has an end.
    fn keyed_steps(
        &self,
        problem: &dyn DynCapabilities<S, C>,
        state: &S,
        budget: &Budget,
    ) -> Result<Option<Vec<KeyedStep<S, C>>>, Halt> {
        let listing = self.problem.list(List::Successors(state), budget)?;
        let (own, mut steps) = (problem.key(state), Vec::<KeyedStep<S, C>>::new());
        for (to, cost) in listing.items.into_iter().filter(|_| listing.is_whole) {
            budget.poll()?;
            let key = problem.key(&to);
            match steps.binary_search_by(|step| step.0.cmp(&key)) {
                Ok(place) if cost < steps[place].1 => steps[place] = (key, cost, to),
                Err(place) if key != own => steps.insert(place, (key, cost, to)),
                _ => {}
            }
        }
        Ok(listing.is_whole.then_some(steps))
    }

    /// The keys and costs of a maximising problem include its bound, which may differ between
    /// states that are alike. So only a difference in the reward to come proves anything.
    fn difference_in_value(&self, [a, b]: [usize; 2], to_go: &CostToGo<C>) -> Option<String> {
        let (better, _) = [(a, b), (b, a)]
            .into_iter()
            .find(|&(x, y)| self.graph.is_cheaper(to_go.upper.cost[x], to_go.lower[y]))?;
        Some(format!("more reward lies ahead of {}", self.name(better)))
    }
}
