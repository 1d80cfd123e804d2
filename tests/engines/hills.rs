//! Focal search, RBFS, BAE* and beams on threads, on spaces too large for brute force over paths.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{Cost, DenseIndex, Stop, Thresholds};

use crate::seeded;

type Point = (u8, u8);

/// A square of seeded one-way costs, with walls. Its heuristic is the Manhattan distance, which
/// is dropped at one point in `holes`, so that it is inconsistent.
#[derive(Clone, Copy, Debug)]
struct Hills<C> {
    side: u8,
    seed: u64,
    ends: [Point; 2],
    /// The cheapest step, in units, and the unit.
    least_step: u64,
    unit: C,
    holes: Option<u64>,
    is_dense: bool,
    is_backward: bool,
}

impl<C: Cost> Hills<C> {
    fn noise(&self, (x, y): Point, salt: u64) -> u64 {
        let mixed = (self.seed ^ u64::from(x) << 8 ^ u64::from(y) ^ salt << 16)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40
    }

    fn units(&self, count: u64) -> C {
        C::from_f64(count as f64 * self.unit.to_f64())
    }

    fn least_cost(&self) -> Option<f64> {
        Dijkstra::default().solve(self).solution().map(|it| it.cost().to_f64())
    }

    fn is_solved_by(&self, engine: impl Engine<Self>, factor: f64, limits: Limits) {
        let name = engine.name();
        match (Solver::new(engine).limits(limits).solve(self).outcome, self.least_cost()) {
            (Outcome::Unsolvable, None) => {}
            (Outcome::Solved(solution), Some(least)) => {
                assert_eq!(solution.verify(self), Ok(()));
                assert!(
                    solution.cost().to_f64() <= least * factor * (1.0 + 1e-9),
                    "{name}: {self:?}"
                );
            }
            (outcome, _) => panic!("{name}: {outcome} on {self:?}"),
        }
    }
}

impl<C: Cost> SearchProblem for Hills<C> {
    type State = Point;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Point> {
        [self.ends[usize::from(self.is_backward)]]
    }

    fn successors(&self, &(x, y): &Point) -> impl IntoIterator<Item = ((), Point)> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let is_free = |&at: &Point| {
            at.0.max(at.1) < self.side
                && (self.ends.contains(&at) || !self.noise(at, 0).is_multiple_of(5))
        };
        around.into_iter().filter(is_free).map(|next| ((), next))
    }

    fn is_goal(&self, &point: &Point) -> bool {
        point == self.ends[usize::from(!self.is_backward)]
    }

    fn cost(&self, &from: &Point, (): &(), &to: &Point) -> C {
        let (from, to) = if self.is_backward { (to, from) } else { (from, to) };
        self.units(self.least_step + self.noise(from, self.noise(to, 1)) % 3)
    }

    fn heuristic(&self, &point: &Point) -> C {
        let goal = self.ends[usize::from(!self.is_backward)];
        let salt = 2 + u64::from(self.is_backward);
        let is_hole = self.holes.is_some_and(|holes| self.noise(point, salt).is_multiple_of(holes));
        let steps = u64::from(point.0.abs_diff(goal.0) + point.1.abs_diff(goal.1));
        self.units(if is_hole { 0 } else { steps * self.least_step })
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Point>> {
        self.is_dense.then_some((1 << 12, |&(x, y): &Point| usize::from(x) << 6 | usize::from(y)))
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Point, Cost = C>> {
        Some(Self { is_backward: !self.is_backward, ..*self })
    }
}

fn hills<C: Cost>(side: u8, unit: C) -> impl Strategy<Value = Hills<C>> {
    let settings = (any::<u64>(), 0..4_u64, prop::option::of(2..9_u64), any::<bool>());
    (settings, 0..side, 0..side).prop_map(move |((seed, least_step, holes, is_dense), a, b)| {
        let ends = [(0, a), (side - 1, b)];
        Hills { side, seed, ends, least_step, unit, holes, is_dense, is_backward: false }
    })
}

/// Batches from the first expansion, a table that is full almost at once, and threads for any beam.
static EAGER: Thresholds = Thresholds {
    expansions_per_depth: 0.01,
    cached_slots: 0,
    sample_every: 1,
    transposition_bytes: 1,
    beam_width_per_thread: 1,
    turn_successors: 3,
    ..Thresholds::DEFAULT
};

fn both_limits() -> [Limits; 2] {
    let ample = Limits::default().nodes(300_000);
    [ample.clone().thresholds(&EAGER), ample]
}

fn best_first_engines_agree<C: Cost>(hills: &Hills<C>) {
    for limits in both_limits() {
        hills.is_solved_by(BaeStar::default(), 1.0, limits.clone());
        hills.is_solved_by(BidirectionalAStar::default(), 1.0, limits.clone());
        for weight in [1.0, 1.1] {
            hills.is_solved_by(Focal::new(weight), weight, limits.clone());
        }
    }
}

fn bound_holds(engine: impl Engine<Hills<u32>>, hills: &Hills<u32>, nodes: u64) {
    let report = Solver::new(engine).limits(Limits::default().nodes(nodes)).solve(hills);
    if report.outcome == Outcome::Stopped(Stop::Nodes) {
        assert!(f64::from(report.lower_bound.unwrap()) <= hills.least_cost().unwrap_or(f64::MAX));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn best_first_engines_keep_their_guarantees(
        whole in hills(24, 1_u32),
        huge in hills(20, 1_u64 << 55),
        real in hills(20, 0.1_f64),
    ) {
        best_first_engines_agree(&whole);
        best_first_engines_agree(&huge);
        best_first_engines_agree(&real);
    }

    #[test]
    fn rbfs_finds_the_least_cost_among_free_cycles(whole in hills(6, 1_u32), real in hills(4, 0.1_f64)) {
        let [eager, ample] = both_limits();
        whole.is_solved_by(Rbfs::default(), 1.0, ample.clone());
        real.is_solved_by(Rbfs::default(), 1.0, ample);
        // With a full table it still ends on free cycles, but can prove nothing unsolvable.
        if real.least_cost().is_some() {
            real.is_solved_by(Rbfs::default(), 1.0, eager);
        }
    }

    #[test]
    fn a_stopped_search_proves_a_true_bound(hills in hills(24, 1_u32), nodes in 1..300_u64) {
        bound_holds(BaeStar::default(), &hills, nodes);
        bound_holds(Focal::new(1.1), &hills, nodes);
        bound_holds(Rbfs::default(), &hills, nodes);
    }

    #[cfg(feature = "parallel")]
    #[test]
    fn beams_on_threads_prove_the_least_cost(hills in hills(7, 1_u32), threads in 2..4_usize) {
        let limits = Limits::default().thresholds(&EAGER);
        hills.is_solved_by(CompleteBeam::default().threads(threads), 1.0, limits);
    }
}

#[test]
fn bae_star_expands_far_fewer_boards_than_a_star() {
    use statewalk::puzzles::tiles::{Board, Goal, Tiles};

    let board = Board::<u64>::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
    let tiles = Tiles::new(board, Goal::BlankLast);
    let (bae, a_star) = (BaeStar::default().solve(&tiles), AStar::default().solve(&tiles));
    assert_eq!(bae.solution().unwrap().cost(), 31);
    assert!(3 * bae.stats.expanded < 2 * a_star.stats.expanded, "{:?}", [bae.stats, a_star.stats]);
}

#[test]
fn rbfs_ends_where_two_moves_lead_to_one_state() {
    let doubled = statewalk::from_fn(0, |&n: &u32| [(n + 1) % 60; 2], |_| false);
    let report =
        Solver::new(Rbfs::default()).limits(Limits::default().nodes(100_000)).solve(&doubled);
    assert_eq!(report.outcome, Outcome::Unsolvable);
}

#[test]
fn rbfs_goes_deeper_than_a_thread_could_recurse() {
    let corridor = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == 300_000);
    let report = Rbfs::default().solve(&corridor);
    assert_eq!((report.solution().unwrap().cost(), report.stats.expanded), (300_000, 300_000));
}
