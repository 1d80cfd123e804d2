//! Rows 15 and 16: states that own heap memory, and successors that come in a `Vec`.

use statewalk::keys;
use statewalk::prelude::*;
use statewalk::text::Source;

use crate::amphipods::{self, Amphipods, Burrow};
use crate::hanoi::{self, Hanoi};
use crate::memory::peak_bytes;
use crate::race::{Found, cost, race, steps, total};
use crate::sokoban::{Level, Position};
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

/// The lines for a problem as it is and with a key, which have these floors.
fn lines<T: PartialEq + std::fmt::Debug>(
    workload: &str,
    peer_name: &'static str,
    [plain, keyed, peer]: [&dyn Fn() -> Found<T>; 3],
    floors: [f64; 2],
) -> [Line; 2] {
    let megabytes = |search: &dyn Fn() -> Found<T>| peak_bytes(search) as f64 / 1e6;
    let peer_memory = megabytes(peer);
    [(plain, "plain", floors[0]), (keyed, "with a key", floors[1])].map(|(ours, form, floor)| {
        Line::new(format!("{workload}, {form}"), peer_name, race(ours, peer), floor)
            .note(format!("{:.0} MB; peer {peer_memory:.0}", megabytes(ours)))
    })
}

/// The player and up to seven boxes.
pub(crate) fn sokoban_key(position: &Position) -> u64 {
    keys::pack(position.boxes.iter().copied().chain([position.player]), 8)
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
    const FLOORS: [f64; 2] = [1.3, 1.8];
    let (engine, discs) = (Bfs::default(), Hanoi(10));
    let peer = || {
        let moves = |pegs: &_| without_actions(hanoi::moves(pegs));
        peer::bfs(&discs.tower(0), moves, |pegs| discs.is_goal(pegs))
    };
    let plain = || steps(&engine.solve(&discs));
    let keyed = || steps(&engine.solve(&(&discs).with_key(hanoi::pack)));
    let hanoi = lines("BFS, four-peg Hanoi, 10 discs", PEER, [&plain, &keyed, &peer], FLOORS);

    let (name, level) = sokoban_level();
    let peer = || {
        let steps = |position: &_| without_actions(level.steps(position));
        peer::bfs(&level.start, steps, |position| level.is_goal(position))
    };
    let plain = || steps(&engine.solve(&level));
    let keyed = || steps(&engine.solve(&(&level).with_key(sokoban_key)));
    let workload = format!("BFS, Sokoban by moves, {name}");
    hanoi.into_iter().chain(lines(&workload, PEER, [&plain, &keyed, &peer], FLOORS)).collect()
}

pub(crate) fn dijkstra() -> Vec<Line> {
    const PEER: &str = "pathfinding `dijkstra`";
    let (engine, burrows) = (Dijkstra::default(), BURROWS.map(Amphipods::new));
    let peer = || {
        let moves = |from: &_| amphipods::moves(from).into_iter().map(|(cost, to)| (to, cost));
        total(burrows.iter().map(|it| peer::dijkstra(&it.0, moves, |burrow| it.is_goal(burrow))))
    };
    let plain = || total(burrows.iter().map(|it| cost(&engine.solve(it))));
    let key = |burrow: &Burrow| <[u8; amphipods::CELLS]>::try_from(&burrow[..]).unwrap();
    let keyed = || total(burrows.iter().map(|it| cost(&engine.solve(&it.with_key(key)))));
    assert_eq!(keyed().0[0], 44_169, "the published answer");
    lines("Dijkstra, three amphipod burrows", PEER, [&plain, &keyed, &peer], [1.1, 1.5]).into()
}
