//! Rows 1 and 2: breadth-first search for a knight.

use statewalk::prelude::*;
use statewalk::puzzles::knight::{Board, Route, Square};

use crate::memory::peak_bytes;
use crate::peer;
use crate::plain::Plain;
use crate::race::{Found, cost, race, total};
use crate::table::Line;

const PEER: &str = "pathfinding `bfs`";

fn peer_steps(board: &Board, from: Square, to: Square) -> Found<u32> {
    peer::bfs(&from, |&square| board.leaps(square), |&square| square == to)
}

pub(crate) fn across_a_large_board() -> Vec<Line> {
    const SQUARES: f64 = 1e6;
    let (board, from, to) =
        (Board::new(1000, 1000).unwrap(), Square::new(0, 0), Square::new(999, 999));
    let route = Route::new(&board, from, to).unwrap();
    let peer = || peer_steps(&board, from, to);
    let line = |name: &str, ours: &dyn Fn() -> Found<u32>, floor: f64| {
        let [our_bytes, peer_bytes] =
            [peak_bytes(ours), peak_bytes(peer)].map(|bytes| bytes as f64 / SQUARES);
        Line::new(format!("BFS, knight across 1000x1000, {name}"), PEER, race(ours, peer), floor)
            .note(format!("{our_bytes:.1} bytes a state; peer {peer_bytes:.0}"))
    };
    vec![
        line("plain", &|| cost(&Bfs::default().solve(&Plain(&route))), 3.0),
        line("tuned", &|| cost(&Bfs::default().solve(&route)), 10.0),
    ]
}

pub(crate) fn all_pairs() -> Vec<Line> {
    let board = Board::default();
    let squares = || (0..64).map(|number| Square::new(number % 8, number / 8));
    let pairs: Vec<_> = squares().flat_map(|from| squares().map(move |to| (from, to))).collect();
    let routes = || pairs.iter().map(|&(from, to)| Route::new(&board, from, to).unwrap());
    let peer = || total(pairs.iter().map(|&(from, to)| peer_steps(&board, from, to)));
    let plain = || {
        let mut solver = Solver::new(Bfs::default());
        total(routes().map(|route| cost(&solver.solve(&Plain(&route)))))
    };
    let tuned = || {
        let mut solver = Solver::new(Bfs::default());
        total(routes().map(|route| cost(&solver.solve(&route))))
    };
    vec![
        Line::new("BFS, knight, all pairs on 8x8, plain", PEER, race(plain, peer), 2.5),
        Line::new("BFS, knight, all pairs on 8x8, tuned", PEER, race(tuned, peer), 4.0),
    ]
}
