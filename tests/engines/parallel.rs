//! Several threads give what one gives.

use proptest::prelude::*;
use statewalk::Stop;
use statewalk::prelude::*;

use crate::seeded;

/// A ragged tree with goals at any depth, or with `knots` a graph, as its states start to collide.
#[derive(Debug)]
struct Thicket {
    seed: u64,
    depth: u32,
    goal_rarity: u64,
    knots: Option<u64>,
}

fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits ^ bits >> 29
}

impl SearchProblem for Thicket {
    type State = (u32, u64);
    type Action = u64;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = (u32, u64)> {
        [(0, self.seed), (0, !self.seed)]
    }

    fn successors(&self, &(depth, id): &(u32, u64)) -> impl IntoIterator<Item = (u64, (u32, u64))> {
        let children = if depth < self.depth { 2 + mix(id) % 3 } else { 0 };
        let child = move |branch| mix(mix(id) + branch) % self.knots.unwrap_or(u64::MAX);
        (0..children).map(move |branch| (branch, (depth + 1, child(branch))))
    }

    fn is_goal(&self, &(depth, id): &(u32, u64)) -> bool {
        mix(id + u64::from(depth)).is_multiple_of(self.goal_rarity)
    }

    fn is_tree(&self) -> bool {
        self.knots.is_none()
    }
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn backtracking_counts_the_same(seed in 0..u64::MAX / 2, goal_rarity in 2..20_000_u64, threads in 2..5_usize) {
        let tree = Thicket { seed, depth: 8, goal_rarity, knots: None };
        let (one, many) = (Backtracking::default(), Backtracking::default().threads(threads));
        let (alone, shared) = (Solver::new(one).count(&tree), Solver::new(many).count(&tree));
        prop_assert_eq!((shared.count, shared.stats.expanded), (alone.count, alone.stats.expanded));
        let checked = many.solve(&tree).solution().map(|solution| solution.verify(&tree));
        prop_assert_eq!(checked, (alone.count > 0).then_some(Ok(())));
    }

    #[test]
    fn ida_star_finds_the_same_cost(seed in 0..u64::MAX / 2, knots in prop::option::of(Just(1 << 19))) {
        let thicket = Thicket { seed, depth: 11, goal_rarity: 300_000, knots };
        let shared = IdaStar::default().threads(3).solve(&thicket).into_solution();
        prop_assert!(shared.iter().all(|solution| solution.verify(&thicket).is_ok()));
        let alone = IdaStar::default().solve(&thicket).into_solution();
        prop_assert_eq!(shared.map(|path| path.cost()), alone.map(|path| path.cost()));
    }
}

#[test]
fn limits_stop_every_thread() {
    let endless = Thicket { seed: 1, depth: 60, goal_rarity: u64::MAX, knots: None };
    let nodes = Limits::default().nodes(150_000);
    let report = Solver::new(IdaStar::default().threads(2)).limits(nodes).solve(&endless);
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Nodes));
    assert!(report.stats.expanded <= 150_000);

    let brief = Limits::default().time(std::time::Duration::from_millis(20));
    let tally = Solver::new(Backtracking::default().threads(2)).limits(brief).count(&endless);
    assert_eq!(tally.interrupt, Some(Stop::Time.into()));
}
