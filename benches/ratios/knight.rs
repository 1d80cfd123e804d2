//! Rows 1 and 2: breadth-first search for a knight.

use std::array;

use pathfinding::prelude::bfs;
use statewalk::DenseIndex;
use statewalk::prelude::*;
use statewalk::puzzles::knight::{Board, Route, Square};

use crate::memory::peak_bytes;
use crate::plain::Plain;
use crate::race::race;
use crate::table::Line;

const PEER: &str = "pathfinding `bfs`";

fn steps<S, A>(report: &statewalk::Report<S, A, u32>) -> usize {
    report.solution().expect("an open board has a route").actions().len()
}

fn peer_steps(board: &Board, from: Square, to: Square) -> usize {
    let path = bfs(&from, |&square| board.leaps(square), |&square| square == to);
    path.expect("an open board has a route").len() - 1
}

pub(crate) fn across_a_large_board() -> Vec<Line> {
    const SQUARES: f64 = 1e6;
    let (board, from, to) =
        (Board::new(1000, 1000).unwrap(), Square::new(0, 0), Square::new(999, 999));
    let route = Route::new(&board, from, to).unwrap();
    let peer = || peer_steps(&board, from, to);
    let line = |name: &str, ours: &dyn Fn() -> usize, must| {
        let (our_bytes, peer_bytes) = (peak_bytes(ours) as f64, peak_bytes(peer) as f64);
        Line::new(format!("BFS, knight across 1000x1000, {name}"), PEER, race(ours, peer), must)
            .note(format!(
                "{:.1} bytes a state; peer {:.0}",
                our_bytes / SQUARES,
                peer_bytes / SQUARES
            ))
    };
    vec![
        line("plain", &|| steps(&Bfs::default().solve(&Plain(&route))), 3.0),
        line("tuned", &|| steps(&Bfs::default().solve(&route)), 10.0),
    ]
}

/// A knight's route written for 8x8 alone: a square is a byte, and its leaps come from a table.
struct Chessboard<'t> {
    leaps: &'t [Vec<u8>; 64],
    from: u8,
    to: u8,
}

impl Chessboard<'_> {
    fn leaps(&self, square: u8) -> impl Iterator<Item = u8> {
        self.leaps[usize::from(square % 64)].iter().copied()
    }
}

impl SearchProblem for Chessboard<'_> {
    type State = u8;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [self.from]
    }

    fn successors(&self, &square: &u8) -> impl IntoIterator<Item = ((), u8)> {
        self.leaps(square).map(|to| ((), to))
    }

    fn is_goal(&self, &square: &u8) -> bool {
        square == self.to
    }

    fn dense_index(&self) -> Option<impl DenseIndex<u8>> {
        Some((64, |&square: &u8| usize::from(square)))
    }
}

pub(crate) fn all_pairs() -> Vec<Line> {
    let (board, square) = (Board::default(), |number: u32| Square::new(number % 8, number / 8));
    let number = |square: Square| (square.rank() * 8 + square.file()) as u8;
    let leaps = &array::from_fn(|from| board.leaps(square(from as u32)).map(number).collect());
    let mut lines = race_all_pairs(
        "a problem for 8x8 alone",
        |from, to| Chessboard { leaps, from: from as u8, to: to as u8 },
        |route| bfs(&route.from, |&at| route.leaps(at), |&at| at == route.to).unwrap().len() - 1,
    );
    lines.extend(race_all_pairs(
        "the plug-in for any board",
        |from, to| Route::new(&board, square(from), square(to)).unwrap(),
        |route| peer_steps(route.board(), route.start(), route.goal()),
    ));
    lines
}

fn race_all_pairs<P: SearchProblem<Cost = u32>>(
    name: &str,
    route: impl Fn(u32, u32) -> P,
    peer_steps: impl Fn(&P) -> usize,
) -> Vec<Line> {
    let routes = || (0..64 * 64).map(|pair| route(pair / 64, pair % 64));
    let peer = || routes().map(|route| peer_steps(&route)).sum::<usize>();
    let plain = || {
        let mut solver = Solver::new(Bfs::default());
        routes().map(|route| steps(&solver.solve(&Plain(&route)))).sum()
    };
    let tuned = || {
        let mut solver = Solver::new(Bfs::default());
        routes().map(|route| steps(&solver.solve(&route))).sum()
    };
    let workload = |form| format!("BFS, knight, all pairs on 8x8, {name}, {form}");
    vec![
        Line::new(workload("plain"), PEER, race(plain, peer), 2.5),
        Line::new(workload("tuned"), PEER, race(tuned, peer), 4.0),
    ]
}
