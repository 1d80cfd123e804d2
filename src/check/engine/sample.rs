//! Small seeded graphs whose answers brute force knows.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, panic};

use crate::problem::{DenseIndex, Dominance, SearchProblem, StateKey};
use crate::support::random::Dice;

/// A search that asks for this many lists of successors is ended by unwinding.
const MOST_CALLS: u64 = 2_000_000;
const DEAREST_STEP: u32 = 9;

/// What unwinds out of an engine that no limit stops.
pub(super) struct Runaway;

/// A small graph on which [`engine`](super::engine) tries an engine. It prints as its definition.
///
/// Samples have cycles, free and parallel steps, dead ends, and any number of starts and goals.
/// Their heuristics are admissible, though some are inconsistent. Some have a key or a dominance
/// rule, which an engine may use or ignore.
#[derive(Debug, Default)]
pub struct Sample {
    /// For each state, the steps that leave it: where to, and at what cost.
    steps: Vec<Vec<(u32, u32)>>,
    starts: Vec<u32>,
    goals: Vec<u32>,
    estimates: Vec<u32>,
    is_dense: bool,
    is_bounded: bool,
    is_tree: bool,
    /// The number of keys, if there is a key: a state's is its remainder.
    keys: Option<u32>,
    /// Each pair of a state and one that it dominates, if there is a rule. All are in one group.
    dominated: Option<Vec<(u32, u32)>>,
    reverse: Option<Box<Sample>>,
    calls: AtomicU64,
}

/// Usually one state below `size`, now and then none or several.
#[inline]
fn ends(size: u32, dice: &mut Dice) -> Vec<u32> {
    let count = if dice.one_in(4) { dice.below(4) } else { 1 };
    let mut ends: Vec<_> = (0..count).map(|_| dice.below(size)).collect();
    ends.sort_unstable();
    ends.dedup();
    ends
}

impl Sample {
    #[inline]
    pub(super) fn random(size: u32, seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let (is_tree, is_unit) = (dice.one_in(6), dice.one_in(4));
        let mut steps = vec![Vec::new(); size as usize];
        for index in 1..if is_tree { size } else { size + dice.below(2 * size) } {
            let (from, to) = if is_tree {
                (dice.below(index), index)
            } else {
                (dice.below(size), dice.below(size))
            };
            let cost = if is_unit { 1 } else { dice.below(DEAREST_STEP + 1) };
            steps[from as usize].push((to, cost));
        }
        let starts = if is_tree { vec![0] } else { ends(size, dice) };
        let plain = Self { steps, starts, goals: ends(size, dice), is_tree, ..Self::default() };
        let reverse = (!dice.one_in(4)).then(|| Box::new(plain.reversal().with_capabilities(dice)));
        Self { reverse, ..plain.with_capabilities(dice) }
    }

    /// A sample of about `size` states with a key, a dominance rule or both.
    #[inline]
    pub(super) fn reducible(size: u32, seed: u64) -> Self {
        let dice = &mut Dice::new(!seed);
        let (has_key, has_dominance) =
            [(true, false), (true, true), (false, true)][seed as usize % 3];
        let sample = if has_key {
            Self::random(size.div_ceil(2), seed).doubled(dice)
        } else {
            Self::random(size, seed)
        };
        Self { dominated: has_dominance.then(|| sample.dominated_pairs(dice)), ..sample }
    }

    /// Two copies of each state, with one key. Each step leads to either copy of its end.
    #[inline]
    fn doubled(&self, dice: &mut Dice) -> Self {
        let size = self.steps.len() as u32;
        let mut either = |state: u32| state + size * dice.below(2);
        let plain = Self {
            steps: (self.steps.iter().chain(&self.steps))
                .map(|steps| steps.iter().map(|&(to, cost)| (either(to), cost)).collect())
                .collect(),
            starts: self.starts.iter().map(|&start| either(start)).collect(),
            goals: self.goals.iter().flat_map(|&goal| [goal, goal + size]).collect(),
            is_tree: self.is_tree,
            keys: Some(size),
            ..Self::default()
        };
        let reverse = Some(Box::new(plain.reversal().with_capabilities(dice)));
        Self { reverse, ..plain.with_capabilities(dice) }
    }

    /// Most of the pairs in which the first state reaches a goal as cheaply as the second, within
    /// any number of steps.
    #[inline]
    fn dominated_pairs(&self, dice: &mut Dice) -> Vec<(u32, u32)> {
        let (size, rounds) = (self.steps.len() as u32, self.bellman_ford(|cost| cost));
        let cost = |round: &[Option<u32>], state: u32| round[state as usize].unwrap_or(u32::MAX);
        let pairs = (0..size).flat_map(|a| (0..size).map(move |b| (a, b)));
        let sound = pairs.filter(|&(a, b)| rounds.iter().all(|it| cost(it, a) <= cost(it, b)));
        sound.filter(|_| !dice.one_in(4)).collect()
    }

    /// One path of `length` steps, which no engine can finish within a tight limit.
    #[inline]
    pub(super) fn chain(length: u32) -> Self {
        let mut steps: Vec<_> = (1..=length).map(|to| vec![(to, 1)]).collect();
        steps.push(Vec::new());
        let plain = Self { steps, starts: vec![0], goals: vec![length], ..Self::default() };
        Self {
            reverse: Some(Box::new(plain.reversal())),
            is_dense: true,
            is_bounded: true,
            ..plain
        }
    }

    fn reversal(&self) -> Self {
        let mut steps = vec![Vec::new(); self.steps.len()];
        for (from, to, cost) in self.edges() {
            steps[to as usize].push((from, cost));
        }
        Self { steps, starts: self.goals.clone(), goals: self.starts.clone(), ..Self::default() }
    }

    /// Adds a heuristic and some capabilities.
    fn with_capabilities(self, dice: &mut Dice) -> Self {
        let style = dice.below(4);
        let estimates = (self.distances(|cost| cost).into_iter())
            .map(|distance| match (style, distance) {
                (0, _) => 0,
                (1, _) => distance.unwrap_or(u32::MAX),
                (2, _) => distance.map_or(u32::MAX, |distance| distance / 2),
                (_, Some(distance)) => dice.below(2) * distance,
                (_, None) => dice.below(DEAREST_STEP),
            })
            .collect();
        Self { estimates, is_dense: dice.one_in(2), is_bounded: dice.one_in(2), ..self }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let lists = (0..).zip(&self.steps);
        lists.flat_map(|(from, steps)| steps.iter().map(move |&(to, cost)| (from, to, cost)))
    }

    /// Each state's distance to a goal within no steps, within one, and so on. `weigh` gives the
    /// weight of a step from its cost.
    fn bellman_ford(&self, weigh: fn(u32) -> u32) -> Vec<Vec<Option<u32>>> {
        let states = 0..self.steps.len() as u32;
        let mut rounds =
            vec![states.map(|state| self.is_goal(&state).then_some(0)).collect::<Vec<_>>()];
        for round in 0..self.steps.len() {
            let mut next = rounds[round].clone();
            for (from, to, cost) in self.edges() {
                let through = rounds[round][to as usize].map(|rest| rest + weigh(cost));
                next[from as usize] = next[from as usize].into_iter().chain(through).min();
            }
            rounds.push(next);
        }
        rounds
    }

    fn distances(&self, weigh: fn(u32) -> u32) -> Vec<Option<u32>> {
        self.bellman_ford(weigh).pop().unwrap_or_default()
    }

    /// The weight of the lightest solution.
    pub(super) fn least(&self, weigh: fn(u32) -> u32) -> Option<u32> {
        let distances = self.distances(weigh);
        self.starts.iter().filter_map(|&start| distances[start as usize]).min()
    }

    pub(super) fn state_count(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn goal_count(&self) -> usize {
        self.goals.len()
    }

    pub(super) fn reset_calls(&self) {
        for side in [Some(self), self.reverse.as_deref()].into_iter().flatten() {
            side.calls.store(0, Ordering::Relaxed);
        }
    }
}

impl SearchProblem for Sample {
    type State = u32;
    /// The step's place in its state's list.
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.starts.iter().copied()
    }

    fn successors(&self, &state: &u32) -> impl IntoIterator<Item = (usize, u32)> {
        if self.calls.fetch_add(1, Ordering::Relaxed) > MOST_CALLS {
            panic::resume_unwind(Box::new(Runaway));
        }
        self.steps[state as usize].iter().map(|&(to, _)| to).enumerate()
    }

    fn is_goal(&self, state: &u32) -> bool {
        self.goals.contains(state)
    }

    fn cost(&self, &from: &u32, &action: &usize, _: &u32) -> u32 {
        self.steps[from as usize][action].1
    }

    fn heuristic(&self, &state: &u32) -> u32 {
        self.estimates.get(state as usize).copied().unwrap_or(0)
    }

    fn dense_index(&self) -> Option<impl DenseIndex<u32>> {
        self.is_dense.then_some((self.steps.len(), |&state: &u32| state as usize))
    }

    fn state_key(&self) -> Option<impl StateKey<u32>> {
        self.keys.map(|keys| move |state: &u32| state % keys)
    }

    fn dominance(&self) -> Option<impl Dominance<u32, u32>> {
        let pairs = self.dominated.as_ref()?;
        Some((|_: &u32| (), |&a: &u32, &b: &u32| pairs.contains(&(a, b))))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = u32, Cost = u32>> {
        self.reverse.as_deref()
    }

    #[inline]
    fn max_step_cost(&self) -> Option<u32> {
        self.is_bounded.then(|| self.edges().map(|(_, _, cost)| cost).max().unwrap_or(0))
    }

    fn is_tree(&self) -> bool {
        self.is_tree
    }

    fn allows(&self, &from: &u32, &action: &usize, &to: &u32) -> bool {
        let step = self.steps.get(from as usize).and_then(|steps| steps.get(action));
        step.is_some_and(|step| step.0 == to)
    }
}

impl fmt::Display for Sample {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<_> = self.edges().collect();
        write!(f, "starts {:?}, goals {:?}, ", self.starts, self.goals)?;
        write!(f, "steps (from, to, cost) {steps:?}, estimates {:?}", self.estimates)?;
        if let Some(keys) = self.keys {
            write!(f, ", the key state % {keys}")?;
        }
        if let Some(pairs) = &self.dominated {
            write!(f, ", dominance (winner, loser) {pairs:?}")?;
        }
        let capabilities = [
            ("dense_index", self.is_dense),
            ("max_step_cost", self.is_bounded),
            ("is_tree", self.is_tree),
            ("reversed", self.reverse.is_some()),
        ];
        capabilities.iter().filter(|(_, has)| *has).try_for_each(|(name, _)| write!(f, ", {name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;
    use crate::check::{self, Fault};

    #[test]
    fn samples_are_sound_problems() {
        for seed in 0..500 {
            let size = 1 + seed as u32 % 10;
            for sample in [Sample::random(size, seed), Sample::reducible(size, seed)] {
                check::problem(&sample).allow(Fault::Inconsistent).assert_ok();
            }
        }
    }
}
