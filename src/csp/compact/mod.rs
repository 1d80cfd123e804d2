//! The fast path for small models: at most 128 variables, each spanning at most 32 values.
//!
//! Each domain is one lane of a few vectors. `tables` compiles all-different constraints and
//! binary tables into rows of masks over those lanes, `kernel` applies them with the widest
//! instructions that `simd` finds at run time, and the [`LaneWalker`] here copies the lanes for
//! each decision, which at this size beats a trail. Other constraints run as they always do, on a
//! copy. The fixpoints are exactly those of the general loop in `network`.

mod kernel;
mod simd;
mod tables;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

use kernel::{Job, Position};
use simd::Block;
pub(super) use tables::Tables;

use super::branching::Failures;
use super::store::Memory;
use super::{Branching, Decision, Domains, Model, Store, ValueOrder};

/// The first frame is inline: many small puzzles need no other, and aligned memory is slow to get.
type Frames = SmallVec<[Block; 4]>;

/// A set of variables.
type Set = u128;

#[inline(always)]
fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// A position in the tree of a small model, with a frame of lanes for each decision above it.
pub(super) struct LaneWalker<'m> {
    model: &'m Model,
    tables: &'m Tables,
    frames: Frames,
    /// Where the current frame begins.
    top: usize,
    here: Position,
    above: Vec<Position>,
    /// Where code that knows nothing of lanes reads them. Stale until `export` fills it.
    store: Store,
    failures: Failures,
}

impl<'m> LaneWalker<'m> {
    /// Stands on `domains`. Call [`begin`](Self::begin) before anything else.
    pub(super) fn new(model: &'m Model, tables: &'m Tables, domains: Domains) -> Self {
        Self {
            model,
            tables,
            frames: tables.first_frame(&domains),
            top: 0,
            here: Position { open: tables.variables, choice: 0 },
            above: Vec::new(),
            failures: Failures::new(model.strategy.branching, Set::BITS as usize),
            store: Store::new(domains, Memory::Changes),
        }
    }

    /// Propagates the first frame. Unless it is `fresh`, it is known to be a fixpoint.
    pub(super) fn begin(&mut self, fresh: bool) -> bool {
        self.settle(0, (0, u32::MAX), if fresh { self.tables.variables } else { 0 })
    }

    #[inline]
    pub(super) fn is_goal(&self) -> bool {
        self.here.open == 0
    }

    pub(super) fn state(&self) -> Domains {
        let mut domains = self.store.domains.clone();
        export(&self.frames[self.top..], self.here.open, &mut domains);
        domains
    }

    pub(super) fn into_state(mut self) -> Domains {
        export(&self.frames[self.top..], self.here.open, &mut self.store.domains);
        self.store.domains
    }

    #[inline]
    pub(super) fn decide(&mut self) -> Option<Decision> {
        if self.is_goal() {
            return None;
        }
        let strategy = &self.model.strategy;
        let index = match strategy.branching {
            Branching::InputOrder => self.here.open.trailing_zeros() as usize,
            Branching::FirstFail | Branching::FailureWeighted => self.here.choice,
        };
        let (var, frame) = (self.store.var(index), &self.frames[self.top..]);
        if strategy.values == ValueOrder::Ascending && strategy.custom.is_none() {
            let least = Block::lane(frame, index).trailing_zeros();
            return Some(Decision::Equal(var, self.tables.bases[index] + i64::from(least)));
        }
        export(frame, self.here.open, &mut self.store.domains);
        strategy.ask(&self.store).or_else(|| Some(strategy.values.decide(var, &self.store)))
    }

    /// Makes a new frame in which `decision`, which splits a domain, holds.
    #[inline]
    pub(super) fn apply(&mut self, decision: Decision) -> bool {
        let from = self.top;
        self.top += self.tables.stride;
        if self.top == self.frames.len() {
            self.deepen();
        }
        self.above.push(self.here);
        let (Decision::Equal(var, value)
        | Decision::NotEqual(var, value)
        | Decision::AtMost(var, value)
        | Decision::Above(var, value)) = decision;
        let bit = 1_u32 << (value - self.tables.bases[var.index()]);
        let is_order = matches!(decision, Decision::AtMost(..) | Decision::Above(..));
        let is_denial = matches!(decision, Decision::NotEqual(..) | Decision::Above(..));
        let named = if is_order { bit | (bit - 1) } else { bit };
        self.settle(from, (var.index(), if is_denial { !named } else { named }), 0)
    }

    #[cold]
    fn deepen(&mut self) {
        self.frames.resize(self.top * 8, Block::ZERO);
    }

    /// Narrows the current frame by any decision.
    pub(super) fn impose(&mut self, decision: Decision) -> bool {
        export(&self.frames[self.top..], self.here.open, &mut self.store.domains);
        decision.impose(&mut self.store).is_ok() && {
            let changed = self.import();
            self.settle(self.top, (0, u32::MAX), changed)
        }
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        if let Some(position) = self.above.pop() {
            self.here = position;
            self.top -= self.tables.stride;
        }
    }

    /// Fills the current frame with the fixpoint of the one at `from`, with one lane narrowed.
    #[inline]
    fn settle(&mut self, from: usize, narrowing: (usize, u32), changed: Set) -> bool {
        match self.run_kernel(from, narrowing, changed) {
            Some(changed) if !self.tables.others.is_empty() => self.run_others(changed),
            outcome => outcome.is_some(),
        }
    }

    #[inline]
    fn run_kernel(&mut self, from: usize, narrowing: (usize, u32), changed: Set) -> Option<Set> {
        let Self { tables, frames, top, here, failures, .. } = self;
        let mut job = Job { frames, from, to: *top, narrowing, changed, here, failures };
        tables.kernel.run(tables, &mut job).then_some(job.changed)
    }

    /// Takes turns between the kernel and the constraints that are not compiled into it.
    fn run_others(&mut self, mut changed: Set) -> bool {
        let network = &self.model.network;
        loop {
            export(&self.frames[self.top..], self.here.open, &mut self.store.domains);
            for &(id, scope) in self.tables.others.iter().filter(|other| other.1 & changed != 0) {
                let constraint = &network.constraints[id];
                if constraint.rule.propagate(network.scope(constraint), &mut self.store).is_err() {
                    self.failures.blame(members(scope));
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
    fn import(&mut self) -> Set {
        let mut changed = 0;
        while let Some(var) = self.store.changed.pop() {
            *Block::lane_mut(&mut self.frames[self.top..], var) = self.store.words[var] as u32;
            changed |= 1 << var;
        }
        changed
    }
}

fn export(frame: &[Block], open: Set, domains: &mut Domains) {
    for (word, &lane) in domains.words.iter_mut().zip(Block::lanes(frame)) {
        *word = lane.into();
    }
    domains.settled = domains.len().min(open.trailing_zeros() as usize);
}
