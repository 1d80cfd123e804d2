//! Seeded data for the models in this folder. A puzzle is made from a solution, so it has one.

use std::collections::BTreeSet;
use std::ops::Range;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(super) struct Instance {
    /// The model's file, without `.mzn`.
    pub(super) model: &'static str,
    pub(super) seed: u64,
    /// In MiniZinc's format, where Rust's debug form of a `Vec` is an array and of a set a set.
    pub(super) data: String,
    pub(super) wants_all: bool,
}

type Generator = fn(&mut Random) -> String;

pub(super) fn all() -> Vec<Instance> {
    let seeded: [(_, Generator); 8] = [
        ("colouring", colouring),
        ("hidato", hidato),
        ("jobshop", jobshop),
        ("kakuro", kakuro),
        ("mines", mines),
        ("nonogram", nonogram),
        ("quasigroup", quasigroup),
        ("slitherlink", slitherlink),
    ];
    let seeded = seeded.into_iter().flat_map(|(model, generate)| {
        [1, 2].map(|seed| (model, seed, generate(&mut Random(Pcg64::seed_from_u64(seed)))))
    });
    let knight = neighbours(16, |rows, columns| rows * columns == 2);
    let fixed = [
        ("costas", 0, "side = 10;".into()),
        ("golomb", 0, "marks = 10;".into()),
        ("tour", 0, format!("reach = {knight:?};")),
    ];
    let instance =
        |(model, seed, data)| Instance { model, seed, data, wants_all: model == "costas" };
    seeded.chain(fixed).map(instance).collect()
}

struct Random(Pcg64);

impl Random {
    fn within(&mut self, range: Range<usize>) -> usize {
        range.start + self.0.next_u64() as usize % range.len()
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.within(0..100) < chance
    }

    fn shuffled(&mut self, range: Range<usize>) -> Vec<usize> {
        let mut values: Vec<_> = range.collect();
        values.sort_by_cached_key(|_| self.0.next_u64());
        values
    }
}

/// For each cell of a square, those at a step of so many rows and columns. Cells count from 1.
fn neighbours(side: usize, is_step: fn(usize, usize) -> bool) -> Vec<BTreeSet<usize>> {
    let cells = || 0..side * side;
    let is_near =
        |a: usize, b: usize| is_step((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
    cells().map(|a| cells().filter(|&b| is_near(a, b)).map(|b| b + 1).collect()).collect()
}

fn kings_moves(side: usize) -> Vec<BTreeSet<usize>> {
    neighbours(side, |rows, columns| rows.max(columns) == 1)
}

/// The cells of each row, and then of each column, from 0.
fn lines(side: usize) -> impl Iterator<Item = Vec<usize>> {
    [(side, 1), (1, side)].into_iter().flat_map(move |(across, along)| {
        (0..side).map(move |line| (0..side).map(|at| line * across + at * along).collect())
    })
}

fn colouring(random: &mut Random) -> String {
    const NODES: usize = 150;
    let mut edges = BTreeSet::new();
    while edges.len() < NODES * 44 / 10 {
        let [a, b] = [(); 2].map(|()| random.within(0..NODES));
        if a < b && a % 4 != b % 4 {
            edges.insert([a, b]);
        }
    }
    let names = random.shuffled(1..NODES + 1);
    format!("ends = {:?};", edges.iter().flatten().map(|&node| names[node]).collect::<Vec<_>>())
}

fn hidato(random: &mut Random) -> String {
    const SIDE: usize = 10;
    let reach = kings_moves(SIDE);
    let snake = |at: usize| {
        if (at / SIDE).is_multiple_of(2) { at + 1 } else { at / SIDE * SIDE + SIDE - at % SIDE }
    };
    let mut path: Vec<_> = (0..SIDE * SIDE).map(snake).collect();
    // Joining the head to a cell that it touches, and reversing the part between, keeps a path.
    for _ in 0..200_000 {
        path.reverse();
        let joint = random.within(2..path.len());
        if reach[path[0] - 1].contains(&path[joint]) {
            path[..joint].reverse();
        }
    }
    let clues: Vec<_> =
        path.iter().map(|&cell| if random.percent(25) { cell } else { 0 }).collect();
    let moves = (1..).zip(&reach).flat_map(|(a, near)| near.iter().flat_map(move |&b| [a, b]));
    format!("clues = {clues:?}; moves = {:?};", moves.collect::<Vec<_>>())
}

fn jobshop(random: &mut Random) -> String {
    let machines: Vec<_> = (0..10).flat_map(|_| random.shuffled(1..9)).collect();
    let durations: Vec<_> = machines.iter().map(|_| random.within(1..100)).collect();
    format!("machines = {machines:?}; durations = {durations:?};")
}

fn kakuro(random: &mut Random) -> String {
    const SIDE: usize = 18;
    // Zero is a black cell, which is also what one becomes when no digit fits it.
    let mut digits: Vec<usize> = Vec::new();
    for cell in 0..SIDE * SIDE {
        let left = digits[cell - cell % SIDE..].iter().rev().take_while(|&&digit| digit != 0);
        let above =
            digits.iter().rev().skip(SIDE - 1).step_by(SIDE).take_while(|&&digit| digit != 0);
        let taken: BTreeSet<_> = left.chain(above).copied().collect();
        let free = random.shuffled(1..10).into_iter().find(|digit| !taken.contains(digit));
        digits.push(free.filter(|_| random.percent(80)).unwrap_or(0));
    }
    let name = |cell: usize| digits[..=cell].iter().filter(|&&digit| digit != 0).count();
    let (mut runs, mut clues) = (Vec::new(), Vec::new());
    for line in lines(SIDE) {
        for run in line.split(|&cell| digits[cell] == 0).filter(|run| run.len() > 1) {
            runs.push(run.iter().map(|&cell| name(cell)).collect::<BTreeSet<_>>());
            clues.push(run.iter().map(|&cell| digits[cell]).sum::<usize>());
        }
    }
    format!("runs = {runs:?}; clues = {clues:?};")
}

fn mines(random: &mut Random) -> String {
    let reach = kings_moves(60);
    let is_mine: Vec<_> = reach.iter().map(|_| random.percent(25)).collect();
    let is_shown: Vec<_> = is_mine.iter().map(|&is_mine| !is_mine && random.percent(45)).collect();
    let (mut around, mut clues) = (Vec::new(), Vec::new());
    for (near, _) in reach.iter().zip(&is_shown).filter(|&(_, &is_shown)| is_shown) {
        around.push(near.iter().filter(|&cell| !is_shown[cell - 1]).collect::<BTreeSet<_>>());
        clues.push(near.iter().filter(|&cell| is_mine[cell - 1]).count());
    }
    format!("around = {around:?}; clues = {clues:?};")
}

fn nonogram(random: &mut Random) -> String {
    const SIDE: usize = 26;
    let colours: Vec<_> = (0..SIDE * SIDE).map(|_| 1 + u8::from(random.percent(42))).collect();
    let (mut patterns, mut ends) = (Vec::new(), vec![0]);
    for line in lines(SIDE) {
        let mut pattern = vec![1];
        pattern.extend(line.iter().map(|&cell| colours[cell]).chain([1]));
        pattern.dedup_by(|a, b| (*a, *b) == (1, 1));
        patterns.extend(pattern);
        ends.push(patterns.len());
    }
    format!("side = {SIDE}; patterns = {patterns:?}; ends = {ends:?};")
}

fn quasigroup(random: &mut Random) -> String {
    const SIDE: usize = 33;
    let [rows, columns, symbols] = [0, 0, 1].map(|first| random.shuffled(first..first + SIDE));
    let clue = |cell: usize| {
        if random.percent(36) {
            0
        } else {
            symbols[(rows[cell / SIDE] + columns[cell % SIDE]) % SIDE]
        }
    };
    format!("side = {SIDE}; clues = {:?};", (0..SIDE * SIDE).map(clue).collect::<Vec<_>>())
}

fn slitherlink(random: &mut Random) -> String {
    // With a margin of one cell, which stays outside the loop.
    const SIDE: usize = 14;
    const CORNERS: usize = SIDE - 1;
    let inner = || (1..SIDE - 1).flat_map(|row| (1..SIDE - 1).map(move |column| (row, column)));
    let mut is_inside = [[false; SIDE]; SIDE];
    is_inside[SIDE / 2][SIDE / 2] = true;
    for _ in 0..5000 {
        let [row, column] = [(); 2].map(|()| random.within(1..SIDE - 1));
        let ring = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0), (0, 1)]
            .map(|(down, right)| is_inside[row + down - 1][column + right - 1]);
        // The loop stays single if the cells around are one arc inside and one outside, each
        // with a cell that shares an edge.
        let changes = ring.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let sides = ring[..8].iter().step_by(2).filter(|&&is_inside| is_inside).count();
        let lengthens_loop = if is_inside[row][column] { sides == 3 } else { sides == 1 };
        if changes == 2 && (lengthens_loop || sides == 2 && random.percent(30)) {
            is_inside[row][column] ^= true;
        }
    }
    let (mut cells, mut clues) = (Vec::new(), Vec::new());
    for (row, column) in inner().filter(|_| random.percent(50)) {
        let beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        cells.push((row - 1) * CORNERS + column);
        clues.push(
            beside.iter().filter(|it| is_inside[it.0][it.1] != is_inside[row][column]).count(),
        );
    }
    let reach = neighbours(CORNERS, |rows, columns| rows + columns == 1);
    format!("side = {CORNERS}; reach = {reach:?}; cells = {cells:?}; clues = {clues:?};")
}
