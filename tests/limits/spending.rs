//! A `Budget` on its own, against a plain model.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statewalk::{Budget, CancelToken, Limits, Stop};

use crate::allocator::alone;

/// What a job has left, and the least memory that it ever had left.
#[derive(Clone, Copy)]
struct Model {
    nodes: u64,
    bytes: usize,
    fewest_bytes: usize,
}

impl Model {
    fn expand(&mut self, budget: &mut Budget) {
        assert_eq!(budget.expand(), if self.nodes > 0 { Ok(()) } else { Err(Stop::Nodes) });
        self.nodes = self.nodes.saturating_sub(1);
    }

    fn reserve(&mut self, bytes: usize, budget: &mut Budget) {
        let left = self.bytes.checked_sub(bytes);
        assert_eq!(budget.reserve(bytes), left.map(drop).ok_or(Stop::Memory));
        self.bytes = left.unwrap_or(self.bytes);
        self.fewest_bytes = self.fewest_bytes.min(self.bytes);
    }
}

#[test]
fn a_budget_and_its_children_spend_one_limit() {
    const NODES: u64 = 40;
    const BYTES: usize = 100;
    let _alone = alone();
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let deeds = prop::collection::vec((0..4_u8, 0..60_usize), 0..30);
    proptest!(config, |(deeds in deeds, is_polled: bool)| {
        let limits = Limits::default().nodes(NODES).memory(BYTES);
        let limits = if is_polled { limits.cancel_on(&CancelToken::default()) } else { limits };
        let mut budget = Budget::new(&limits);
        let mut model = Model { nodes: NODES, bytes: BYTES, fewest_bytes: BYTES };
        for (deed, amount) in deeds {
            match deed {
                0 => (0..amount % 8).for_each(|_| model.expand(&mut budget)),
                1 => model.reserve(amount, &mut budget),
                2 => {
                    budget.release(amount.min(BYTES - model.bytes));
                    model.bytes = BYTES.min(model.bytes + amount);
                }
                _ => {
                    let (mut child, bytes) = (budget.child(), model.bytes);
                    (0..amount % 8).for_each(|_| model.expand(&mut child));
                    model.reserve(amount, &mut child);
                    budget.absorb(child.stats());
                    model.bytes = bytes;
                }
            }
            let (left, stats) = (budget.remaining(), budget.stats());
            prop_assert_eq!((left.max_nodes(), left.max_memory()), (Some(model.nodes), Some(model.bytes)));
            prop_assert_eq!((stats.expanded, stats.peak_bytes), (NODES - model.nodes, BYTES - model.fewest_bytes));
        }
    });
}

#[test]
fn the_clock_and_the_token_reach_ticks_and_children() {
    let _alone = alone();
    let token = CancelToken::default();
    let mut budget = Budget::new(&Limits::default().cancel_on(&token));
    assert_eq!(budget.tick(1), Ok(()));
    token.cancel();
    assert_eq!((0..40_000).try_for_each(|_| budget.tick(1)), Err(Stop::Cancelled));
    assert_eq!(budget.child().expand(), Err(Stop::Cancelled));

    let budget = Budget::new(&Limits::default().time(Duration::from_millis(1)));
    std::thread::sleep(Duration::from_millis(2));
    assert_eq!((budget.poll(), budget.child().poll()), (Err(Stop::Time), Err(Stop::Time)));
}
