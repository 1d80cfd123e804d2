//! Sweeps in memory.

use std::rc::Rc;
use std::time::Duration;

use statewalk::prelude::*;
use statewalk::puzzles::tiles::{Board, Goal, Tiles};
use statewalk::{CancelToken, DenseIndex, Error, Interrupt, Stop, from_fn};

use crate::graphs::{Graph, limits, sweep};

#[test]
fn every_store_counts_as_breadth_first_search_does() {
    for round in 0..120 {
        let graph = Graph::random(round, 150);
        graph.assert_layers(&sweep(&graph, round).layers());
        graph.assert_layers(&sweep(&graph.indexed(), round).layers());
        let without_inverse = (&graph).with_dense_index(graph.edges.len(), |state| state.0);
        graph.assert_layers(&sweep(&without_inverse, round).layers());

        // The key merges what the index tells apart.
        let restless = Graph { is_restless: true, ..graph.clone() };
        let keyed = (&restless)
            .with_dense_index_and_inverse(
                300,
                |it| 2 * it.0 + usize::from(it.1),
                |n| (n / 2, n % 2 == 1),
            )
            .with_key(|state| state.0.to_string());
        graph.assert_layers(&sweep(&keyed, round).layers());
    }
}

#[test]
fn searching_back_finds_a_shortest_path() {
    for round in 0..120 {
        let graph = Graph::random(round, 150);
        graph.assert_shortest(&sweep(&graph.indexed(), round).shortest_path());
    }
    let line = from_fn(0, |&n: &usize| [(n + 1) % 50], |&n| n == 20);
    assert!(matches!(Query::new(&line).sweep().shortest_path().outcome, Outcome::Failed(_)));
    let line = line.with_dense_index_and_inverse(50, |&n| n, |n| n);
    let outcome = |query: Query<_>| query.sweep().shortest_path().outcome;
    assert_eq!(outcome(Query::new(&line).max_cost(19)), Outcome::Stopped(Stop::Cost));
    assert!(matches!(outcome(Query::new(&line).max_cost(20)), Outcome::Solved(_)));
    let cramped = Query::new(&line).limits(Limits::default().memory(8));
    assert_eq!(outcome(cramped), Outcome::Stopped(Stop::Memory));
}

#[test]
fn a_limit_leaves_the_whole_layers() {
    for round in 0..60 {
        let graph = Graph::random(round, 150);
        let (counts, indexed) = (graph.counts(), graph.indexed());
        let nodes = counts.iter().sum::<u64>() / 2;
        let limits = limits(round % 2 == 0).nodes(nodes);
        let hashed = Query::new(&graph).limits(limits.clone()).layers();
        for layers in [hashed, Query::new(&indexed).limits(limits).layers()] {
            let whole = (0..counts.len()).filter(|&it| counts[..it].iter().sum::<u64>() <= nodes);
            assert_eq!(layers.counts, counts[..whole.count()]);
            assert_eq!(layers.interrupt, counts.first().map(|_| Stop::Nodes.into()));
            assert_eq!(layers.stats.expanded, nodes);
        }
    }
}

#[test]
fn an_endless_space_stops_at_each_limit() {
    let (none, token) = (Limits::default, CancelToken::default());
    token.cancel();
    let plane = from_fn((0, 0), |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)], |_| false);
    let fan = from_fn(0, |_: &u64| 0.., |_| false);
    for (limits, stop) in [
        (none().time(Duration::from_millis(5)), Stop::Time),
        (none().memory(100_000), Stop::Memory),
        (none().cancel_on(&token), Stop::Cancelled),
    ] {
        let layers = Query::new(&plane).limits(limits.clone()).layers();
        assert!(layers.stats.peak_bytes <= limits.max_memory().unwrap_or(usize::MAX));
        assert_eq!(layers.interrupt, Some(stop.into()));
        assert_eq!(Query::new(&fan).limits(limits).layers().interrupt, Some(stop.into()));
    }
    let bounded = Query::new(&plane).max_cost(3).layers();
    assert_eq!((bounded.counts, bounded.interrupt), (vec![1, 2, 3, 4], None));
}

#[test]
fn an_undirected_space_or_a_tree_needs_room_only_for_its_last_layers() {
    let next = |n: u32| [(n + 1) % 8000, (n + 7999) % 8000].map(|next| vec![next; 9]);
    let ring = from_fn(vec![0; 9], |n: &Vec<u32>| next(n[0]), |_| false).with_heap_bytes(|_| 36);
    let limits = Limits::default().memory(50_000);
    let remembering = Query::new(&ring).limits(limits.clone()).layers();
    assert_eq!(remembering.interrupt, Some(Stop::Memory.into()));
    let limits = limits.memory(100_000);
    let forgetting = Query::new(&ring.assume_undirected()).limits(limits.clone()).layers();
    assert_eq!((forgetting.states(), forgetting.interrupt), (8000, None));

    let comb = from_fn(
        (0, 0),
        |&(x, y): &(u32, u32)| {
            let along = (y == 0 && x < 999).then_some((x + 1, 0));
            along.into_iter().chain((y < 19).then_some((x, y + 1)))
        },
        |_| false,
    );
    assert_eq!(Query::new(&comb.assume_tree()).limits(limits).layers().states(), 20_000);
}

#[test]
fn two_bits_serve_an_index_beyond_32_bits_and_yield_to_a_limit() {
    let Ok(size) = usize::try_from(5_000_000_000_u64) else { return };
    let ring = from_fn(0, |&n: &usize| [(n + 1) % 5], |_| false).with_dense_index_and_inverse(
        size,
        move |&n| size - 1 - n,
        move |number| size - 1 - number,
    );
    let layers = Query::new(&ring).layers();
    assert_eq!(layers.counts, [1; 5]);
    assert!((size / 4..size / 4 + (8 << 20)).contains(&layers.stats.peak_bytes));
    assert_eq!(Query::new(&ring).limits(Limits::default().memory(1 << 20)).layers().counts, [1; 5]);
}

#[test]
fn a_problem_need_not_suit_threads_and_each_layer_is_reported() {
    let step = Rc::new(1);
    let line =
        from_fn(Rc::new(0), |n: &Rc<i32>| (**n < 2).then(|| Rc::new(**n + *step)), |_| false);
    let mut heard = Vec::new();
    let sweep =
        Query::new(&line).sweep().on_layer(|it| heard.push((it.depth, it.states, it.total)));
    assert_eq!(sweep.layers().farthest, [Rc::new(2)]);
    assert_eq!(heard, [(0, 1, 1), (1, 1, 2), (2, 1, 3)]);
}

#[test]
fn false_claims_are_errors() {
    let is_refused = |it| matches!(it, Some(Interrupt::Failed(Error::Invalid(_))));
    let one_way = || from_fn(0, |&n: &usize| [(n + 1) % 9], |_| false);
    assert!(is_refused(Query::new(&one_way().assume_undirected()).layers().interrupt));
    for size in [0, 5] {
        let too_few = one_way().with_dense_index_and_inverse(size, |&n| n, |n| n);
        assert!(is_refused(Query::new(&too_few).layers().interrupt), "{size}");
        let outcome = Query::new(&too_few).sweep().shortest_path().outcome;
        assert!(matches!(outcome, Outcome::Failed(Error::Invalid(_))), "{size}: {outcome}");
    }
}

#[test]
fn tiles_have_the_published_layers() {
    let four_by_two = [
        1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788, 985, 1194,
        1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39, 19, 7, 1,
    ];
    for (tiles, width) in [([1, 2, 3, 4, 5, 6, 7, 0], 4), ([2, 1, 3, 4, 5, 6, 7, 0], 2)] {
        let board: Board = Board::with_width(&tiles, width).unwrap();
        let tiles = Tiles::new(board, Goal::BlankLast).ignoring_parity();
        assert_eq!(Query::new(&tiles).layers().counts, four_by_two);
    }
}

#[test]
fn a_board_is_found_again_from_its_number() {
    for (width, height) in [(2, 2), (3, 2), (2, 5), (3, 3), (4, 3), (3, 4), (7, 2), (5, 3)] {
        for goal in [Goal::BlankFirst, Goal::BlankLast] {
            let cells: Vec<u8> = (0..(width * height) as u8).collect();
            let mut board: Board = Board::with_width(&cells, width).unwrap();
            let tiles = Tiles::new(board, goal);
            let index = tiles.dense_index().unwrap();
            for step in 0..500_usize {
                assert_eq!(index.state_at(index.index(&board)), Some(board));
                let next: Vec<_> = tiles.slides(board).collect();
                board = next[(step * step / 7 + step / 3) % next.len()];
            }
        }
    }
}
