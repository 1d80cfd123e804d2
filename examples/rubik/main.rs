//! Solves the Rubik's cube in the fewest turns, with a pattern database of its corners.
//!
//! The table has an entry for each of the 88,179,840 ways that the corners can stand. IDA* is guided
//! by it, and move pruning keeps it from trying a sequence that has an equal in another order.
//!
//! `cargo run --release --example rubik`

mod cube;

use std::time::{Duration, Instant};

use cube::{Corners, Cube, ORDERS, TWISTS, Turn, Turns};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::Interrupt;
use statewalk::heuristics::{Abstraction, Builder, PatternDatabase};
use statewalk::prelude::*;

/// The table knows nothing of the edges, so scrambles of one length differ greatly in effort.
const PATIENCE: Duration = Duration::from_secs(30);

/// The corners alone, as a puzzle and as its own abstraction.
#[derive(Clone, Copy)]
struct CornerPuzzle<'t>(&'t Turns);

impl SearchProblem for CornerPuzzle<'_> {
    type State = Corners;
    type Action = Turn;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Corners> {
        [Corners::default()]
    }
    fn successors(&self, &corners: &Corners) -> impl IntoIterator<Item = (Turn, Corners)> {
        Turn::all().map(move |turn| (turn, self.0.of_corners(corners, turn)))
    }
    fn is_goal(&self, &corners: &Corners) -> bool {
        corners == Corners::default()
    }
    /// It starts at its goal, and every turn can be taken back.
    fn reversed(&self) -> Option<impl SearchProblem<State = Corners, Cost = u32>> {
        Some(self)
    }
}

impl Abstraction<Corners> for CornerPuzzle<'_> {
    fn identity(&self) -> String {
        "the Rubik's cube's corners, by order and twists".into()
    }
    fn size(&self) -> usize {
        ORDERS * TWISTS
    }
    fn index(&self, corners: &Corners) -> usize {
        usize::from(corners.order) * TWISTS + usize::from(corners.twists)
    }
    fn example(&self, index: usize) -> Option<Corners> {
        Some(Corners { order: (index / TWISTS) as u16, twists: (index % TWISTS) as u16 })
    }
}

struct Rubik<'t> {
    turns: &'t Turns,
    start: Cube,
}

impl SearchProblem for Rubik<'_> {
    type State = Cube;
    type Action = Turn;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cube> {
        [self.start]
    }
    fn successors(&self, &cube: &Cube) -> impl IntoIterator<Item = (Turn, Cube)> {
        Turn::all().map(move |turn| (turn, self.turns.of_cube(cube, turn)))
    }
    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == Cube::solved()
    }
    fn may_follow(&self, last: &Turn, next: &Turn) -> bool {
        last.may_precede(*next)
    }
}

fn scramble(length: usize, random: &mut Pcg32) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    while turns.len() < length {
        let turn = Turn(random.next_u32() as usize % 18);
        if turns.last().is_none_or(|last| last.may_precede(turn)) {
            turns.push(turn);
        }
    }
    turns
}

fn corner_table(turns: &Turns) -> Result<PatternDatabase<CornerPuzzle<'_>>, Interrupt> {
    let (corners, started) = (CornerPuzzle(turns), Instant::now());
    let table = Builder::new().build_on_threads(&corners, corners, 0)?;
    println!("{} entries in {:.1?}", table.distances().len(), started.elapsed());
    let mut counts = [0; 256];
    table.distances().iter().for_each(|&distance| counts[usize::from(distance)] += 1);
    for (distance, count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        println!("{distance:3} turns {count:9}");
    }
    Ok(table)
}

fn main() -> Result<(), Interrupt> {
    let (turns, mut random) = (&Turns::new(), Pcg32::new(1, 1));
    let table = corner_table(turns)?;
    for _ in 0..5 {
        let scramble = scramble(12, &mut random);
        let start = scramble.iter().fold(Cube::solved(), |cube, &turn| turns.of_cube(cube, turn));
        let rubik = Rubik { turns, start }.with_heuristic(|cube| table.estimate(&cube.corners));
        // The default form may take up a transposition table, which turns move pruning off.
        let report =
            Solver::new(IdaStar::textbook()).limits(Limits::default().time(PATIENCE)).solve(&rubik);
        let (expanded, time) = (report.stats.expanded, report.stats.elapsed);
        println!("{scramble:?}: {}, {expanded} expanded, {time:.1?}", report.outcome);
        if let Some(solution) = report.solution() {
            println!("  is undone by {:?}", solution.actions());
        }
    }
    Ok(())
}

#[test]
fn the_first_layers_are_the_published_ones() {
    let turns = &Turns::new();
    let rubik = Rubik { turns, start: Cube::solved() };
    assert_eq!(Query::new(&rubik).max_cost(4).layers().counts, [1, 18, 243, 3240, 43_239]);
    let corners = CornerPuzzle(turns);
    assert_eq!(Query::new(&corners).max_cost(4).layers().counts, [1, 18, 243, 2874, 28_000]);
}
