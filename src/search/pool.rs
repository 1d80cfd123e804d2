//! The nodes and the memory that the threads of one search share.
#![cfg_attr(not(feature = "parallel"), expect(dead_code))]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::Stop;

/// A thread draws at most one part in this many of its share of what is left. So draws shrink near
/// a limit, and little is stranded in one thread when another runs out.
const SMALLEST_PARTS: usize = 1024;
/// Nodes are drawn in parts this much smaller still, and so singly for the last tens of thousands.
/// A thread that is paused near the limit then holds none that another needs.
const FINER_FOR_NODES: u64 = 32;
/// The most memory that a thread draws ahead of its need.
const MOST_SURPLUS: usize = 64 << 10;

/// What is left of a search's limits. Each thread's [`Budget`](super::Budget) draws on it in small
/// amounts, so that one thread may spend nearly all.
#[derive(Debug)]
pub(crate) struct Pool {
    /// `None` without a node limit.
    nodes: Option<AtomicU64>,
    bytes: AtomicUsize,
    parts: usize,
    is_halted: AtomicBool,
}

impl Pool {
    pub(super) fn new(nodes: Option<u64>, bytes: usize, threads: usize) -> Self {
        Self {
            nodes: nodes.map(AtomicU64::new),
            bytes: AtomicUsize::new(bytes),
            parts: threads * SMALLEST_PARTS,
            is_halted: AtomicBool::new(false),
        }
    }

    /// Stops every thread at its next poll, with [`Stop::Cancelled`].
    pub(crate) fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.is_halted.load(Relaxed)
    }

    /// Takes between one node and `wanted`.
    pub(super) fn draw_nodes(&self, wanted: u64) -> Result<u64, Stop> {
        let Some(nodes) = &self.nodes else { return Ok(wanted) };
        let draw = |left: u64| (left / (self.parts as u64 * FINER_FOR_NODES)).clamp(1, wanted);
        let left = nodes.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(draw(left)));
        left.map(draw).map_err(|_| Stop::Nodes)
    }

    /// Takes at least `needed` bytes.
    pub(super) fn draw_bytes(&self, needed: usize) -> Result<usize, Stop> {
        let draw = |left: usize| needed.max(self.surplus(left));
        let left = self.bytes.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(draw(left)));
        left.map(draw).map_err(|_| Stop::Memory)
    }

    /// Takes back most of a thread's `unused` bytes if they are many, and says how many it took.
    pub(super) fn return_surplus(&self, unused: usize) -> usize {
        let kept = self.surplus(self.bytes_left());
        if unused <= 2 * kept {
            return 0;
        }
        self.bytes.fetch_add(unused - kept, Relaxed);
        unused - kept
    }

    pub(super) fn refund(&self, unspent_nodes: u64, bytes: usize) {
        if let Some(nodes) = &self.nodes {
            nodes.fetch_add(unspent_nodes, Relaxed);
        }
        self.bytes.fetch_add(bytes, Relaxed);
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    fn surplus(&self, left: usize) -> usize {
        (left / self.parts).min(MOST_SURPLUS)
    }
}
