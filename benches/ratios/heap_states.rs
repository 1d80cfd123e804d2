//! Rows 15 and 16: states that own heap memory, and successors that come in a `Vec`.

use statewalk::prelude::*;
use statewalk::text::Source;

use crate::amphipods::{self, Amphipods};
use crate::hanoi::{self, Hanoi};
use crate::memory::peak_bytes;
use crate::race::{Found, cost, race, total};
use crate::sokoban::Level;
use crate::table::Line;
use crate::{data, peer};

/// Stands in for Microban 99 when the public sets are not at hand.
const LEVEL: &str = "\
############
#    #     #
# $  # ##  #
#  $    .. #
### ## #.. #
#  $   #   #
#   $  # ###
# @      #
##########";

/// The first is the example of the puzzle's own text.
const BURROWS: [&str; 3] = ["BDDA CCBD BBAC DACA", "CDDB ACBA BBAD DACC", "ADDC DCBD CBAB AACB"];

fn without_actions<A, S>(moves: Vec<(A, S)>) -> impl Iterator<Item = S> {
    moves.into_iter().map(|(_, next)| next)
}

/// A search, the name of its form, and its floor.
type Form<'f, T> = (&'f dyn Fn() -> Found<T>, &'f str, f64);

fn lines<T: PartialEq + std::fmt::Debug>(
    workload: &str,
    (peer_name, peer): (&'static str, &dyn Fn() -> Found<T>),
    forms: &[Form<T>],
) -> Vec<Line> {
    let megabytes = |search: &dyn Fn() -> Found<T>| peak_bytes(search) as f64 / 1e6;
    let peer_memory = megabytes(peer);
    let line = |&(ours, form, floor): &Form<T>| {
        Line::new(format!("{workload}, {form}"), peer_name, race(ours, peer), floor)
            .note(format!("{:.0} MB; peer {peer_memory:.0}", megabytes(ours)))
    };
    forms.iter().map(line).collect()
}

/// A level's name and the level.
pub(crate) fn sokoban_level() -> (&'static str, Level) {
    let levels = |text| Level::parse_all(&Source::new("levels", text)).unwrap();
    match data::read("microban1.xsb") {
        Some(text) => ("Microban 99", levels(text).swap_remove(98)),
        None => ("four boxes", levels(LEVEL.into()).swap_remove(0)),
    }
}

pub(crate) fn bfs() -> Vec<Line> {
    const PEER: &str = "pathfinding `bfs`";
    let (engine, discs) = (Bfs::default(), Hanoi(10));
    let peer = || {
        let moves = |pegs: &_| without_actions(hanoi::moves(pegs));
        peer::bfs(&discs.tower(0), moves, |pegs| discs.is_goal(pegs))
    };
    let plain = || cost(&engine.solve(&discs));
    let mut all = lines("BFS, four-peg Hanoi, 10 discs", (PEER, &peer), &[(&plain, "plain", 1.3)]);

    let (name, level) = sokoban_level();
    let peer = || {
        let steps = |position: &_| without_actions(level.steps(position));
        peer::bfs(&level.start, steps, |position| level.is_goal(position))
    };
    let plain = || cost(&engine.solve(&level));
    let workload = format!("BFS, Sokoban by moves, {name}");
    all.extend(lines(&workload, (PEER, &peer), &[(&plain, "plain", 1.3)]));
    all
}

pub(crate) fn dijkstra() -> Vec<Line> {
    let (engine, burrows) = (Dijkstra::default(), BURROWS.map(Amphipods::new));
    let peer = || {
        let moves = |from: &_| amphipods::moves(from).into_iter().map(|(cost, to)| (to, cost));
        total(burrows.iter().map(|it| peer::dijkstra(&it.0, moves, |burrow| it.is_goal(burrow))))
    };
    let plain = || total(burrows.iter().map(|it| cost(&engine.solve(it))));
    assert_eq!(plain().0[0], 44_169, "the published answer");
    let peer = ("pathfinding `dijkstra`", &peer as _);
    lines("Dijkstra, three amphipod burrows", peer, &[(&plain, "plain", 1.1)])
}
