//! Finding the best of many variables without a scan.

use super::orders::{Branching, ValueOrder};
use super::strategy::Strategy;
use crate::csp::state::{Domains, Var};

const FIXED: u128 = u128::MAX;

/// A tournament tree. A leaf's key is its phase, its score and its place, and each parent holds the
/// lesser key of its children.
pub(super) struct Ranking {
    /// The orders of each phase, and last those of the other variables.
    phases: Vec<(Branching, ValueOrder)>,
    /// The variable and the phase of each leaf, and the leaf of each variable.
    leaves: Vec<(Var, u32)>,
    leaf_of: Vec<u32>,
    keys: Vec<u128>,
    /// Words whose variables' keys may be out of date.
    pub(super) stale: Vec<u32>,
}

impl Ranking {
    #[inline]
    pub(super) fn new(strategy: &Strategy, domains: &Domains, weights: &[f32]) -> Self {
        let (mut leaves, mut leaf_of) = (Vec::new(), vec![u32::MAX; domains.len()]);
        let listed = strategy
            .phases
            .iter()
            .zip(0..)
            .flat_map(|(it, at)| it.vars.iter().map(move |&var| (var, at)));
        for (var, phase) in
            listed.chain(domains.vars().map(|var| (var, strategy.phases.len() as u32)))
        {
            if leaf_of[var.index()] == u32::MAX {
                leaf_of[var.index()] = leaves.len() as u32;
                leaves.push((var, phase));
            }
        }
        let orders = strategy.phases.iter().map(|phase| (phase.branching, phase.values));
        let phases = orders.chain([(strategy.branching, strategy.values)]).collect();
        let count = leaves.len();
        let mut ranking =
            Self { phases, leaves, leaf_of, keys: vec![FIXED; 2 * count], stale: Vec::new() };
        for node in (1..2 * count).rev() {
            ranking.keys[node] = match node.checked_sub(count) {
                Some(leaf) => ranking.key(leaf, domains, weights),
                None => ranking.keys[2 * node].min(ranking.keys[2 * node + 1]),
            };
        }
        ranking
    }

    #[inline]
    fn key(&self, leaf: usize, domains: &Domains, weights: &[f32]) -> u128 {
        let (var, phase) = self.leaves[leaf];
        if domains.is_fixed(var) {
            return FIXED;
        }
        let score = self.phases[phase as usize].0.score(var, domains, weights);
        u128::from(phase) << 96 | u128::from(score) << 32 | leaf as u128
    }

    #[inline]
    pub(super) fn best(&mut self, domains: &Domains, weights: &[f32]) -> Option<(Var, ValueOrder)> {
        while let Some(word) = self.stale.pop() {
            let Some(&leaf) = self.leaf_of.get(word as usize) else { continue };
            let (mut node, mut key) =
                (self.leaves.len() + leaf as usize, self.key(leaf as usize, domains, weights));
            while node > 0 && std::mem::replace(&mut self.keys[node], key) != key {
                (node, key) = (node / 2, key.min(self.keys[node ^ 1]));
            }
        }
        let &(var, phase) = self.leaves.get(self.keys[1] as u32 as usize)?;
        Some((var, self.phases[phase as usize].1))
    }
}
