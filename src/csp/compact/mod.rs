//! The fast path for small models: at most 128 open variables, each spanning at most 32 values.
//!
//! Each domain is one lane of a few vectors. `tables` compiles all-different constraints and
//! binary tables into rows of masks over those lanes, `kernel` applies them with the widest
//! instructions that `simd` finds at run time, and the [`LaneWalker`] here copies the lanes for
//! each decision, which at this size beats a trail. Other constraints run as they always do, on a
//! copy. The fixpoints are exactly those of the general loop in `propagation`.

mod block;
mod kernel;
mod simd;
mod tables;
#[cfg(test)]
mod tests;

use std::ops::Deref;
use std::sync::Arc;

use block::Block;
use kernel::{Job, Position};
use simd::Kernel;
pub(super) use tables::Tables;
use tables::{Frames, Set};

use super::branching::{Brancher, Branching, Strategy, ValueOrder};
use super::network::Network;
use super::propagation::propagate;
use super::state::{Domains, Literal, Memory, Store};
use crate::support::bits::set_bits;

/// Tables, and the kernel that reads them.
#[derive(Debug)]
pub(super) struct Compiled {
    tables: Tables,
    kernel: Kernel,
}

impl Compiled {
    #[inline]
    pub(super) fn new(tables: Tables) -> Option<Arc<Self>> {
        Some(Arc::new(Self { kernel: Kernel::fastest(&tables)?, tables }))
    }
}

impl Deref for Compiled {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

/// A position in the tree of a small model, with a frame of lanes for each decision above it.
pub(super) struct LaneWalker<'m> {
    network: &'m Network,
    tables: Arc<Compiled>,
    frames: Frames,
    /// Where the current frame begins.
    top: usize,
    here: Position,
    above: Vec<Position>,
    /// The state of the propagators that are not compiled, for each frame above.
    states: Vec<u64>,
    /// Where code that knows nothing of lanes reads them. Stale until `export` fills it.
    store: Store,
    pub(super) brancher: Brancher<'m>,
    /// Whether the kernel's own choice of variable, with its least value, is the strategy's.
    is_simple: bool,
    /// The runs of the kernel and of other propagators, and the variables that the others read.
    pub(super) runs: u64,
    pub(super) work: u64,
}

impl<'m> LaneWalker<'m> {
    /// Stands on `domains`. Call [`begin`](Self::begin) before anything else.
    #[inline]
    pub(super) fn new(
        network: &'m Network,
        tables: Arc<Compiled>,
        strategy: &'m Strategy,
        domains: Domains,
    ) -> Self {
        Self {
            network,
            frames: tables.first_frame(&domains),
            top: 0,
            here: Position { open: tables.variables, choice: 0 },
            tables,
            above: Vec::new(),
            states: Vec::new(),
            store: Store::new(domains, Memory::Changes),
            brancher: Brancher::new(strategy, Set::BITS as usize),
            is_simple: strategy.values == ValueOrder::Ascending
                && strategy.custom.is_none()
                && strategy.phases.is_empty(),
            runs: 0,
            work: 0,
        }
    }

    /// Propagates the first frame. Unless it is `fresh`, it is known to be a fixpoint.
    #[inline]
    pub(super) fn begin(&mut self, fresh: bool) -> bool {
        self.settle(0, (0, u32::MAX), if fresh { self.tables.variables } else { 0 })
    }

    #[inline]
    pub(super) fn is_goal(&self) -> bool {
        self.here.open == 0
    }

    #[inline]
    pub(super) fn state(&self) -> Domains {
        let mut domains = self.store.domains.clone();
        self.tables.export(&self.frames[self.top..], self.here.open, &mut domains);
        domains
    }

    #[inline]
    pub(super) fn into_state(mut self) -> Domains {
        self.export();
        self.store.domains
    }

    #[inline]
    fn export(&mut self) {
        self.tables.export(&self.frames[self.top..], self.here.open, &mut self.store.domains);
    }

    #[inline(always)]
    pub(super) fn decide(&mut self) -> Option<Literal> {
        if self.is_goal() {
            return None;
        }
        let lane = match self.brancher.strategy.branching {
            Branching::InputOrder => self.here.open.trailing_zeros() as usize,
            Branching::FirstFail if !self.brancher.weights.is_kept() => self.here.choice,
            Branching::FailureWeighted => self.here.choice,
            _ => return self.decide_on_domains(None),
        };
        if !self.is_simple || self.brancher.has_saved_values() {
            return self.decide_on_domains(Some(lane));
        }
        let least = Block::lane(&self.frames[self.top..], lane).trailing_zeros();
        let var = self.store.var(self.tables.var_of(lane));
        Some(Literal::Equal(var, self.tables.bases[lane] + i64::from(least)))
    }

    /// `lane` is the variable to take if no phase has one.
    #[inline]
    fn decide_on_domains(&mut self, lane: Option<usize>) -> Option<Literal> {
        self.export();
        let (strategy, weights) = (self.brancher.strategy, self.brancher.weights.all());
        strategy.ask(&self.store).or_else(|| {
            let (var, order) = match lane {
                Some(lane) => strategy
                    .pick_in_phases(&self.store, weights)
                    .unwrap_or((self.store.var(self.tables.var_of(lane)), strategy.values)),
                None => strategy.pick(&self.store, weights)?,
            };
            Some(self.brancher.first_value(var, order, &self.store))
        })
    }

    /// Makes a new frame in which `guess`, which splits a domain, holds.
    #[inline(always)]
    pub(super) fn apply(&mut self, guess: Literal) -> bool {
        let from = self.top;
        self.top += self.tables.stride;
        if self.top == self.frames.len() {
            self.deepen();
        }
        self.above.push(self.here);
        if self.tables.has_state {
            self.states.extend(&self.store.words[self.network.pause_words..]);
        }
        let (var, value) = guess.parts();
        let lane = self.tables.lane_of(var.index());
        let bit = 1_u32 << (value - self.tables.bases[lane]);
        let kept = match guess {
            Literal::Equal(..) => bit,
            Literal::NotEqual(..) => !bit,
            Literal::AtMost(..) => bit | (bit - 1),
            Literal::AtLeast(..) => !(bit - 1),
        };
        self.settle(from, (lane, kept), 0)
    }

    #[cold]
    #[inline]
    fn deepen(&mut self) {
        self.frames.resize(self.top * 8, Block::ZERO);
    }

    /// Narrows the current frame by any fact.
    #[inline]
    pub(super) fn impose(&mut self, fact: Literal) -> bool {
        self.export();
        self.store.impose(fact).is_ok() && {
            let changed = self.import();
            changed == 0 || self.settle(self.top, (0, u32::MAX), changed)
        }
    }

    #[inline(always)]
    pub(super) fn undo(&mut self) {
        if let Some(position) = self.above.pop() {
            self.here = position;
            self.top -= self.tables.stride;
            if self.tables.has_state {
                self.restore_state();
            }
        }
    }

    #[cold]
    #[inline]
    fn restore_state(&mut self) {
        let state = &mut self.store.domains.words[self.network.pause_words..];
        let from = self.states.len() - state.len();
        state.copy_from_slice(&self.states[from..]);
        self.states.truncate(from);
    }

    /// Fills the current frame with the fixpoint of the one at `from`, with one lane narrowed.
    #[inline(always)]
    fn settle(&mut self, from: usize, narrowing: (usize, u32), changed: Set) -> bool {
        match self.run_kernel(from, narrowing, changed) {
            Some(changed) if !self.tables.others.is_empty() => self.run_others(changed),
            outcome => outcome.is_some(),
        }
    }

    #[inline(always)]
    fn run_kernel(&mut self, from: usize, narrowing: (usize, u32), changed: Set) -> Option<Set> {
        let Self { tables, frames, top, here, brancher, runs, .. } = self;
        *runs += 1;
        let mut job = Job {
            frames,
            from,
            to: *top,
            narrowing,
            changed,
            here,
            weights: &mut brancher.weights,
        };
        tables.kernel.run(tables, &mut job).then_some(job.changed)
    }

    /// Takes turns between the kernel and the constraints that are not compiled into it.
    #[inline]
    fn run_others(&mut self, mut changed: Set) -> bool {
        loop {
            self.export();
            for &(number, lanes) in self.tables.others.iter().filter(|other| other.1 & changed != 0)
            {
                let constraint = &self.network.constraints[number];
                let scope = self.network.scope(constraint);
                (self.runs, self.work) = (self.runs + 1, self.work + scope.len() as u64);
                if propagate(constraint, scope, &mut self.store).is_err() {
                    self.brancher.weights.blame(set_bits(lanes));
                    self.store.changed.clear();
                    return false;
                }
            }
            let narrowed = self.import();
            if narrowed == 0 {
                return true;
            }
            let Some(more) = self.run_kernel(self.top, (0, u32::MAX), narrowed) else {
                return false;
            };
            changed = more;
        }
    }

    /// Copies what has changed in the store to the current frame.
    #[inline]
    fn import(&mut self) -> Set {
        let mut changed = 0;
        while let Some((var, _)) = self.store.changed.pop() {
            let lane = self.tables.lane_of(var);
            *Block::lane_mut(&mut self.frames[self.top..], lane) = self.store.words[var] as u32;
            changed |= 1 << lane;
        }
        changed
    }
}
