//! Sliding tiles on boards that are not square, against distances found by brute force.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use statewalk::DenseIndex;
use statewalk::check::Checker;
use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Board, Goal, GuidedTiles, Tiles, Word};

/// The distance to the goal of the `most` boards that are nearest to it.
fn distances(width: usize, height: usize, most: usize) -> BTreeMap<Vec<u8>, u32> {
    let goal: Vec<u8> = (1..(width * height) as u8).chain([0]).collect();
    let (mut distances, mut queue) = (BTreeMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((tiles, distance)) = queue.pop_front().filter(|_| distances.len() < most) {
        if distances.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        for cell in 0..tiles.len() {
            if (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
            {
                let mut next = tiles.clone();
                next.swap(blank, cell);
                queue.push_back((next, distance + 1));
            }
        }
        distances.insert(tiles, distance);
    }
    distances
}

fn finds_true_distances<W: Word>(width: usize, height: usize) {
    for (nth, (tiles, distance)) in distances(width, height, 1000).iter().step_by(97).enumerate() {
        let board = Board::<W>::with_width(tiles, width).unwrap();
        assert_eq!((board.width(), board.height()), (width, height));
        assert!(board.tiles().eq(tiles.iter().copied()));
        let plain = Tiles::new(board, Goal::BlankLast);
        let guided = GuidedTiles::linear_conflict(plain.clone());
        let solutions = [IdaStar::default().solve(&plain), IdaStar::default().solve(&guided)];
        assert_eq!(solutions.map(|it| it.solution().map(Solution::cost)), [Some(*distance); 2]);
        if nth == 0 {
            Checker::default().states(200).run(&plain).assert_ok();
            Checker::default().states(200).run(&guided).assert_ok();
        }
    }
}

#[test]
fn every_shape_is_solved_in_the_fewest_slides() {
    for (width, height) in (2..=12).flat_map(|width| (2..=25 / width).map(move |it| (width, it))) {
        if width * height < 16 {
            finds_true_distances::<u64>(width, height);
        } else {
            finds_true_distances::<u128>(width, height);
        }
    }
}

#[test]
fn the_dense_index_numbers_exactly_the_reachable_boards() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2)] {
        let board = |tiles: &Vec<u8>| Board::<u64>::with_width(tiles, width).unwrap();
        let swapped = |tiles: &Vec<u8>| {
            board(&tiles.iter().map(|&it| if it == 1 || it == 2 { 3 - it } else { it }).collect())
        };
        let all: Vec<_> = distances(width, height, usize::MAX).into_keys().collect();
        assert!(all.iter().all(|tiles| !swapped(tiles).can_reach(Goal::BlankLast)));

        let puzzle = Tiles::new(board(&all[0]), Goal::BlankLast);
        let index = puzzle.dense_index().unwrap();
        let numbers: BTreeSet<_> = all.iter().map(|tiles| index.index(&board(tiles))).collect();
        assert!(index.size() == all.len() && numbers.into_iter().eq(0..all.len()));

        // Searched from both ends, an unsolvable board meets both halves.
        let puzzle = Tiles::new(swapped(&all[0]), Goal::BlankLast).ignoring_parity();
        let index = puzzle.dense_index().unwrap();
        let both = all.iter().flat_map(|tiles| [board(tiles), swapped(tiles)]);
        let numbers: BTreeSet<_> = both.map(|board| index.index(&board)).collect();
        assert!(numbers.into_iter().eq(0..index.size()));
    }
    let tiles: Vec<u8> = (1..12).chain([0]).collect();
    let puzzle = Tiles::<u64>::new(Board::with_width(&tiles, 4).unwrap(), Goal::BlankLast);
    assert_eq!(puzzle.dense_index().unwrap().size(), 239_500_800);
}
