//! A layered graph for each component, whose paths are the component's solutions.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::plan::{Plan, Step, Touch};
use super::refill;
use crate::search::Budget;
use crate::search::Stop;

const VACANT: u32 = u32::MAX;

/// A node stands for all the partial solutions that have given the same number of true variables to
/// each half-decided constraint. Each component runs from one source node to one sink.
#[derive(Debug, Default)]
pub(super) struct Diagram {
    pub(super) edges: Vec<Edge>,
    /// One for each step of the plan.
    pub(super) layers: Vec<Layer>,
    pub(super) nodes: usize,
    packing: Packing,
    /// The packed slots of each node in the last layer, and in the one being built.
    keys: Vec<u64>,
    next_keys: Vec<u64>,
    /// An open-addressed index of `next_keys`.
    index: Vec<u32>,
    /// The most bytes that the three buffers above have been charged for.
    scratch: usize,
}

/// Making `trues` members of a step's group true leads from one node to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) trues: u32,
}

/// The edges of one step, and the nodes that they lead to.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) edges: Range<usize>,
    pub(super) nodes: Range<usize>,
}

/// How slots lie in the words of a key.
#[derive(Clone, Copy, Debug, Default)]
struct Packing {
    /// A power of two, so that no slot straddles two words.
    bits: usize,
    words: usize,
}

impl Packing {
    fn of(plan: &Plan) -> Self {
        let most = plan.touches.iter().map(|touch| touch.need).max().unwrap_or(1);
        let bits = (most.ilog2() as usize + 1).next_power_of_two();
        Self { bits, words: (plan.slots as usize * bits).div_ceil(64) }
    }

    /// How many more true variables the touched constraint wants.
    fn wanted(self, key: &[u64], touch: &Touch) -> u32 {
        let at = touch.slot as usize * self.bits;
        touch.need - (key[at / 64] >> (at % 64) & ((1 << self.bits) - 1)) as u32
    }

    /// Gives the constraint `trues` variables, and empties its slot if it is finished.
    fn give(self, key: &mut [u64], touch: &Touch, trues: u32) {
        let at = touch.slot as usize * self.bits;
        key[at / 64] += u64::from(trues) << (at % 64);
        if touch.later == 0 {
            key[at / 64] -= u64::from(touch.need) << (at % 64);
        }
    }
}

impl Diagram {
    /// Gives the constraint at which some component ran out of solutions, if one did.
    #[inline]
    pub(super) fn build(
        &mut self,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        self.edges.clear();
        self.layers.clear();
        (self.nodes, self.scratch, self.packing) = (0, 0, Packing::of(plan));
        for component in &plan.components {
            self.nodes += 1;
            refill(&mut self.keys, self.packing.words, 0);
            for step in &plan.steps[component.clone()] {
                let touches = &plan.touches[step.touches.clone()];
                self.add_layer(step, touches, budget)?;
                if self.keys.is_empty() {
                    return Ok(Some(touches[0].constraint as usize));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn add_layer(
        &mut self,
        step: &Step,
        touches: &[Touch],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (packing, words) = (self.packing, self.packing.words);
        let sources = self.keys.len() / words;
        let choices = touches.iter().fold(step.size, |most, touch| most.min(touch.need)) + 1;
        self.prepare(sources * choices as usize, budget)?;

        let first_edge = self.edges.len();
        let mut targets = 0;
        for (from, key) in (self.nodes - sources..).zip(self.keys.chunks_exact(words)) {
            let (mut least, mut end) = (0, choices);
            for touch in touches {
                let wanted = packing.wanted(key, touch);
                least = least.max(wanted.saturating_sub(touch.later));
                end = end.min(wanted + 1);
            }
            let edges = (least..end).len();
            budget.expand()?;
            budget.counts.generated += edges as u64;
            budget.tick(4 + 8 * edges)?;
            budget.reserve(edges * size_of::<Edge>())?;
            for trues in least..end {
                self.next_keys.extend(key.iter().copied());
                let (known, next) = self.next_keys.split_at_mut(targets * words);
                for touch in touches {
                    packing.give(next, touch, trues);
                }
                let place = find(&mut self.index, known, next);
                if *place == VACANT {
                    *place = targets as u32;
                    targets += 1;
                }
                self.edges.push(Edge { from: from as u32, to: self.nodes as u32 + *place, trues });
                self.next_keys.truncate(targets * words);
            }
        }
        let nodes = self.nodes..self.nodes + targets;
        self.nodes = nodes.end;
        self.layers.push(Layer { edges: first_edge..self.edges.len(), nodes });
        std::mem::swap(&mut self.keys, &mut self.next_keys);
        Ok(())
    }

    /// Makes room for a layer of at most this many edges.
    fn prepare(&mut self, edges: usize, budget: &mut Budget) -> Result<(), Stop> {
        if self.nodes + edges >= VACANT as usize {
            return Err(Stop::Memory);
        }
        let places = (edges + edges / 2).next_power_of_two();
        let bytes = 2 * edges * self.packing.words * size_of::<u64>() + places * size_of::<u32>();
        budget.reserve(bytes.saturating_sub(self.scratch))?;
        self.scratch = self.scratch.max(bytes);
        self.edges.try_reserve(edges).map_err(|_| Stop::Memory)?;
        self.next_keys.clear();
        self.index.clear();
        budget.fill(&mut self.index, places, &VACANT)
    }
}

/// The place in `index` that names `key` among the `known` keys, or the vacant one where it belongs.
fn find<'i>(index: &'i mut [u32], known: &[u64], key: &[u64]) -> &'i mut u32 {
    let mask = index.len() - 1;
    let hash = key.iter().fold(0, |hash, word| FxBuildHasher.hash_one(hash ^ word));
    let mut at = hash as usize & mask;
    while index[at] != VACANT
        && !known[index[at] as usize * key.len()..].iter().zip(key).all(|(a, b)| a == b)
    {
        at = (at + 1) & mask;
    }
    &mut index[at]
}
