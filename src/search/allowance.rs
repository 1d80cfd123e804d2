//! Lending what is left of the limits to other searches, and keeping accounts across a pause.

use super::{Limits, Meter, Monitor, Stats};
use crate::problem::SearchProblem;

/// What a paused search has spent and still holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) stats: Stats,
    held: usize,
}

/// A share of the nodes and memory that a search has left, on its clock.
#[derive(Debug)]
pub(crate) struct Allowance {
    meter: Meter,
    nodes: u64,
}

impl Allowance {
    /// Lets `token` end the borrowers, beside the user's own token.
    #[cfg(feature = "parallel")]
    pub(crate) fn recalled_by(mut self, token: &super::CancelToken) -> Self {
        self.meter.recall = Some(token.clone());
        self
    }

    pub(crate) fn monitor<'m, P: SearchProblem>(&self) -> Monitor<'m, P> {
        Monitor::metered(self.meter.clone(), self.nodes)
    }
}

impl<P: SearchProblem> Monitor<'_, P> {
    /// One of `ways` equal shares.
    pub(crate) fn allowance(&self, ways: usize) -> Allowance {
        let nodes = (self.max_nodes - self.expanded()) / ways as u64;
        Allowance { meter: self.meter.share(ways), nodes }
    }

    /// Counts the work of searches that ran side by side on allowances and have freed their memory.
    pub(crate) fn absorb(&mut self, shares: &[Stats]) {
        self.granted = self.expanded() + shares.iter().map(|share| share.expanded).sum::<u64>();
        self.fuel = 0;
        self.generated += shares.iter().map(|share| share.generated).sum::<u64>();
        self.reopened += shares.iter().map(|share| share.reopened).sum::<u64>();
        let borrowed: usize = shares.iter().map(|share| share.peak_bytes).sum();
        self.meter.peak = self.meter.peak.max(self.meter.held + borrowed);
    }

    /// Runs a search of another problem within what is left of the limits.
    pub(crate) fn nested<Q: SearchProblem, R>(
        &mut self,
        search: impl FnOnce(&mut Monitor<Q>) -> R,
    ) -> R {
        let mut inner = self.allowance(1).monitor();
        let result = search(&mut inner);
        self.absorb(&[inner.stats()]);
        result
    }

    pub(crate) fn ledger(&self) -> Ledger {
        Ledger { stats: self.stats(), held: self.meter.held }
    }

    /// Goes on from where [`ledger`](Self::ledger) left off.
    pub(crate) fn resume(limits: &Limits, Ledger { stats, held }: Ledger) -> Self {
        let mut monitor = Self::new(limits);
        monitor.absorb(&[stats]);
        monitor.max_nodes = monitor.max_nodes.max(stats.expanded);
        (monitor.meter.held, monitor.meter.earlier) = (held, stats.elapsed);
        monitor
    }
}
