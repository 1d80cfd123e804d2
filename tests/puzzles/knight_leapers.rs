//! Squares, boards and leapers' distances, against brute force.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use statewalk::puzzles::knight::{Board, BoardError, Leaper, Square};

fn flood(board: &Board, start: Square) -> HashMap<Square, u32> {
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((square, distance)) = queue.pop_front() {
        for next in board.leaps(square) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn squares(width: u32, height: u32) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |rank| (0..width).map(move |file| Square::new(file, rank)))
}

#[test]
fn distances_are_exact_far_from_the_edges() {
    let small = (1..=7).flat_map(|long| (0..=long).map(move |short| (short, long)));
    for (short, long) in small.chain([(9, 10), (1, 12), (7, 11)]) {
        let leaper = Leaper::new(short, long).unwrap();
        let (margin, reach) = (2 * long, 50);
        let side = 2 * margin + reach;
        let board = Board::new(side, side).unwrap().with_leaper(leaper);
        let distances = flood(&board, Square::new(margin, margin));
        for gap in squares(reach, reach) {
            let target = Square::new(margin + gap.file(), margin + gap.rank());
            let walked = distances.get(&target).map(|&leaps| u64::from(leaps));
            assert_eq!(leaper.distance(gap.file(), gap.rank()), walked, "({short},{long}) {gap}");
        }
    }
}

#[test]
fn the_longest_gaps_do_not_overflow() {
    let leaper = Leaper::new(Leaper::MAX_LEAP - 1, Leaper::MAX_LEAP).unwrap();
    assert!(leaper.distance(u32::MAX, u32::MAX) >= Some(429_518));
    assert_eq!(Leaper::new(0, 1).unwrap().distance(u32::MAX, 1), Some(1 << 32));
}

#[test]
fn impossible_things_are_refused() {
    for name in ["", "a", "7", "a0", "a-1", "a1b", "é1", "a+1", "zzzzzzzz1", "a99999999999"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
    assert_eq!(Board::new(0, 8).unwrap_err(), BoardError::Side);
    assert_eq!(Leaper::new(0, 0), Err(BoardError::Leap));
    for far in [Square::new(Board::MAX_SIDE, 0), Square::new(0, u32::MAX)] {
        assert_eq!(Board::infinite().free(far), Err(BoardError::OffBoard(far)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn names_round_trip(file in 0..Board::MAX_SIDE, rank in 0..Board::MAX_SIDE) {
        let square = Square::new(file, rank);
        prop_assert_eq!(square.to_string().to_uppercase().parse(), Ok(square));
    }

    #[test]
    fn leaps_follow_the_rule_and_estimates_never_overshoot(
        (width, height, a, b) in (1..10_u32, 1..10_u32, 0..5_u32, 1..5_u32),
        picks in prop::collection::vec((0..90_u32, 0..90_u32), 1..12),
    ) {
        let picks: Vec<_> = picks.iter().map(|(x, y)| Square::new(x % width, y % height)).collect();
        let start = picks[0];
        let blocked: Vec<_> = picks.into_iter().filter(|&square| square != start).collect();
        let board = Board::new(width, height)?.with_leaper(Leaper::new(a, b)?);
        let board = board.with_blocked(blocked.iter().copied())?;

        let mut leaps: Vec<_> = board.leaps(start).collect();
        leaps.sort();
        let by_rule = squares(width, height).filter(|to| {
            let gap = (to.file().abs_diff(start.file()), to.rank().abs_diff(start.rank()));
            (gap == (a, b) || gap == (b, a)) && !blocked.contains(to)
        });
        prop_assert_eq!(leaps, by_rule.collect::<Vec<_>>());

        for (square, distance) in flood(&board, start) {
            prop_assert!(board.estimate(square, start).is_some_and(|leaps| leaps <= distance));
        }
    }
}
