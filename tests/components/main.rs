//! Counting by components, against brute force and on systems too large for it.
#![cfg(feature = "big-counts")]

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::components::{Counter, System};
use statewalk::{CancelToken, Limits, Stop};

/// A system small enough to try every assignment. A constraint is a count and a mask of variables.
#[derive(Clone, Debug)]
struct Small {
    variables: usize,
    constraints: Vec<(usize, u32)>,
    total: Option<usize>,
}

impl Small {
    /// The system, followed by `padding` variables that are all false.
    fn system(&self, padding: usize) -> System {
        let mut system = System::new(self.variables + padding);
        for &(count, mask) in &self.constraints {
            system.exactly(count, (0..self.variables).filter(|bit| mask >> bit & 1 == 1));
        }
        if padding > 0 {
            system.exactly(0, self.variables..self.variables + padding);
        }
        system.set_total(self.total);
        system
    }

    fn solutions(&self) -> Vec<u32> {
        let fits = |&trues: &u32| {
            let has = |count, mask: u32| (trues & mask).count_ones() as usize == count;
            self.constraints.iter().all(|&(count, mask)| has(count, mask))
                && self.total.is_none_or(|total| has(total, u32::MAX))
        };
        (0..1 << self.variables).filter(fits).collect()
    }
}

/// Constraints that one assignment meets, but for an occasional slip.
fn small() -> impl Strategy<Value = Small> {
    let slip = || prop_oneof![9 => Just(0usize), 1 => Just(1)];
    let constraints = vec((any::<u32>(), any::<u32>(), slip()), 0..7);
    (0..12usize, any::<u32>(), constraints, proptest::option::of(slip())).prop_map(
        |(variables, planted, constraints, total)| {
            let all = (1 << variables) - 1;
            let count = |mask: u32, slip| (planted & mask).count_ones() as usize + slip;
            let constraints = constraints
                .iter()
                .map(|&(a, b, slip)| (count(a & b & all, slip), a & b & all))
                .collect();
            Small { variables, constraints, total: total.map(|slip| count(all, slip)) }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// Padding makes the system large enough to be counted in floats with a wide exponent.
    #[test]
    fn answers_match_brute_force(small in small(), padding in prop_oneof![Just(0), Just(1100)]) {
        let (system, solutions) = (small.system(padding), small.solutions());
        let mut counter = Counter::default();
        prop_assert_eq!(counter.count(&system)?.to_u64(), Some(solutions.len() as u64));

        let (odds, solution) = (counter.odds(&system)?, counter.solution(&system)?);
        prop_assert_eq!([odds.is_none(), solution.is_none()], [solutions.is_empty(); 2]);
        if let (Some(odds), Some(solution)) = (odds, solution) {
            let trues = solution.iter().rfold(0, |word, &value| word << 1 | u32::from(value));
            prop_assert!(solutions.contains(&trues));
            prop_assert!((odds.count() - solutions.len() as f64).abs() < 1e-9);
            for bit in 0..small.variables {
                let with = solutions.iter().filter(|&trues| trues >> bit & 1 == 1).count();
                prop_assert!((odds.probabilities()[bit] - with as f64 / solutions.len() as f64).abs() < 1e-12);
                prop_assert_eq!(odds.certain(bit), (with % solutions.len() == 0).then_some(with > 0));
            }
        }
    }

    #[test]
    fn conflicts_clash_and_name_nothing_needless(small in small()) {
        let conflict = Counter::default().conflict(&small.system(0))?;
        prop_assert_eq!(conflict.is_some(), small.solutions().is_empty());
        if let Some(conflict) = conflict {
            let without = |dropped: Option<usize>| Small {
                constraints: conflict.constraints.iter().filter(|&&c| Some(c) != dropped).map(|&c| small.constraints[c]).collect(),
                total: small.total.filter(|_| conflict.total),
                ..small.clone()
            };
            prop_assert!(without(None).solutions().is_empty());
            for &constraint in &conflict.constraints {
                prop_assert!(!without(Some(constraint)).solutions().is_empty());
            }
            prop_assert_eq!(conflict.total, !Small { total: None, ..small }.solutions().is_empty());
        }
    }
}

/// Each component has one solution with one true variable, and 81 with two.
fn lopsided(components: usize, total: usize) -> System {
    let mut system = System::new(19 * components);
    for first in (0..19 * components).step_by(19) {
        system.exactly(1, first..first + 10);
        system.exactly(1, first + 9..first + 19);
    }
    system.set_total(Some(total));
    system
}

#[test]
fn a_total_can_pick_the_rarest_case_of_every_component() {
    let mut counter = Counter::default();
    let rarest = counter.odds(&lopsided(300, 300)).unwrap().unwrap();
    assert_eq!((rarest.certain(0), rarest.certain(9)), (Some(false), Some(true)));
    assert!(rarest.ln_count().abs() < 1e-9);

    let commonest = counter.odds(&lopsided(300, 600)).unwrap().unwrap();
    assert!((commonest.ln_count() - 300.0 * 81f64.ln()).abs() < 1e-9);
    assert!((commonest.probabilities()[0] - 1.0 / 9.0).abs() < 1e-12);
    assert_eq!(counter.count(&lopsided(300, 301)).unwrap().to_u64(), Some(300 * 81));
}

#[test]
fn a_long_chain_takes_few_nodes_and_no_stack() {
    let mut system = System::new(30_000);
    (0..29_998).for_each(|first| system.exactly(1, first..first + 3));
    let mut counter = Counter::new(Limits::default().nodes(100_000));
    assert_eq!(counter.count(&system).unwrap().to_u64(), Some(3));
}

#[test]
fn a_hundred_constraints_can_be_half_decided_at_once() {
    let mut system = System::new(101);
    (1..=100).for_each(|leaf| system.exactly(1, [leaf, 0, leaf]));
    assert_eq!(Counter::default().count(&system).unwrap().to_u64(), Some(2));
}

#[test]
fn truncating_takes_back_a_supposition() {
    let mut system = lopsided(1, 2);
    system.fix(9, true);
    assert_eq!(Counter::default().odds(&system), Ok(None));
    system.truncate(2);
    assert_eq!(system, lopsided(1, 2));
}

#[test]
fn a_hopeless_system_stops_at_each_limit() {
    const SIDE: usize = 40;
    let mut system = System::new(SIDE * SIDE);
    for line in 0..SIDE {
        system.exactly(SIDE / 2, (0..SIDE).map(|x| line * SIDE + x));
        system.exactly(SIDE / 2, (0..SIDE).map(|y| y * SIDE + line));
    }
    let token = CancelToken::default();
    token.cancel();
    for (limits, stop) in [
        (Limits::default().nodes(1000), Stop::Nodes),
        (Limits::default().memory(1 << 20), Stop::Memory),
        (Limits::default().time(std::time::Duration::from_millis(20)), Stop::Time),
        (Limits::default().cancel_on(&token), Stop::Cancelled),
    ] {
        let mut counter = Counter::new(limits.clone());
        assert_eq!(counter.odds(&system), Err(stop));
        assert!(counter.stats().expanded <= limits.max_nodes().unwrap_or(u64::MAX));
        assert!(counter.stats().peak_bytes <= limits.max_memory().unwrap_or(usize::MAX));
    }
}

#[test]
fn one_solution_of_a_mesh_too_dense_to_count_is_found_by_search() {
    use rand_pcg::{Pcg32, rand_core::Rng};

    // Minesweeper with a quarter mines, and nearly half of the safe cells shown.
    const SIDE: usize = 60;
    let mut random = Pcg32::new(1, 1);
    let mines: Vec<bool> = (0..SIDE * SIDE).map(|_| random.next_u32().is_multiple_of(4)).collect();
    let shown: Vec<usize> =
        (0..mines.len()).filter(|&cell| !mines[cell] && random.next_u32() % 100 < 45).collect();
    let around = |cell: usize| {
        let near = |at: usize| at.saturating_sub(1)..SIDE.min(at + 2);
        near(cell / SIDE)
            .flat_map(move |row| near(cell % SIDE).map(move |column| row * SIDE + column))
    };
    let clue = |layout: &[bool], cell| around(cell).filter(|&other| layout[other]).count();
    let total = |layout: &[bool]| layout.iter().filter(|&&is_mine| is_mine).count();
    let mut system = System::new(mines.len());
    for &cell in &shown {
        system.fix(cell, false);
        system.exactly(clue(&mines, cell), around(cell));
    }
    system.set_total(Some(total(&mines)));

    let mut counter = Counter::default();
    let found = counter.solution(&system).unwrap().unwrap();
    assert!(counter.stats().propagations > 0, "the mesh was counted after all");
    assert!(shown.iter().all(|&cell| !found[cell] && clue(&found, cell) == clue(&mines, cell)));
    assert_eq!(total(&found), total(&mines));
}
