//! Counting, solving and explaining Minesweeper positions, against brute force.
#![cfg(all(feature = "big-counts", feature = "generators"))]

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::components::Counter;
use statewalk::prelude::*;
use statewalk::puzzles::mines::{
    Cell, Deal, Field, Game, Layouts, Motive, Player, Position, Proof, Size, Square,
};

/// Every field that fits, found by trying each set of hidden cells.
fn fitting(position: &Position) -> Vec<Field> {
    let size = position.size();
    let showing = |square| size.cells().filter(move |&cell| position[cell] == square);
    let hidden: Vec<Cell> = showing(Square::Hidden).collect();
    let fields = (0..1u32 << hidden.len()).map(|set| {
        let chosen =
            (0..).zip(&hidden).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &cell)| cell);
        chosen.chain(showing(Square::Flag)).collect::<Vec<_>>()
    });
    let agrees = |field: &Field, cell| match position[cell] {
        Square::Clue(mines) => field.number(cell) == Some(mines),
        _ => true,
    };
    fields
        .filter(|mines| position.mines().is_none_or(|total| total == mines.len()))
        .map(|mines| Field::new(size, mines))
        .filter(|field| size.cells().all(|cell| agrees(field, cell)))
        .collect()
}

/// A field with at most nine cells left hidden, and now and then a wrong clue or no total.
fn position() -> impl Strategy<Value = Position> {
    (1..6usize, 1..5usize, any::<[u32; 4]>(), 0..60usize, 0..5).prop_map(
        |(width, height, bits, slip, total)| {
            let size = Size::new(width, height).unwrap();
            let among = |bits: u32| {
                (0..)
                    .zip(size.cells())
                    .filter(move |(at, _)| bits >> at & 1 == 1)
                    .map(|(_, cell)| cell)
            };
            let field = Field::new(size, among(bits[0] & bits[1]));
            let mut position =
                Position::hidden(size).with_mines((total > 0).then(|| field.mines().count()));
            for (at, cell) in size.cells().enumerate() {
                position[cell] = field
                    .number(cell)
                    .map_or(Square::Flag, |n| Square::Clue(n + u8::from(at == slip)));
            }
            among(bits[2] | bits[3]).take(9).for_each(|cell| position[cell] = Square::Hidden);
            position
        },
    )
}

/// The fields that perfect play wins after opening `cell`, with `closed` still to be opened.
fn wins(fields: &[&Field], cell: Cell, closed: &[Cell]) -> usize {
    let rest: Vec<Cell> = closed.iter().copied().filter(|&other| other != cell).collect();
    let after = |number| {
        let left: Vec<&Field> =
            fields.iter().copied().filter(|f| f.number(cell) == Some(number)).collect();
        if left.len() <= 1 {
            return left.len();
        }
        match rest.iter().find(|&&next| left.iter().all(|field| field.number(next).is_some())) {
            Some(&safe) => wins(&left, safe, &rest),
            None => rest.iter().map(|&next| wins(&left, next, &rest)).max().unwrap(),
        }
    };
    (0..=8).map(after).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn counts_chances_and_deductions_match_brute_force(position in position()) {
        let (fields, mut counter) = (fitting(&position), Counter::default());
        prop_assert_eq!(position.count(&mut counter)?.to_u64(), Some(fields.len() as u64));
        prop_assert_eq!(position.clash(&mut counter)?.is_some(), fields.is_empty());
        let (chances, deductions) = (position.chances(&mut counter)?, position.deductions(&mut counter)?);
        prop_assert_eq!([chances.is_none(), deductions.is_none()], [fields.is_empty(); 2]);
        let (Some(chances), Some(deductions)) = (chances, deductions) else { return Ok(()) };

        for cell in position.size().cells() {
            let mines = fields.iter().filter(|field| field.number(cell).is_none()).count();
            prop_assert_eq!(chances.of(cell).is_none(), matches!(position[cell], Square::Clue(_)));
            prop_assert!((chances.of(cell).unwrap_or(0.0) - mines as f64 / fields.len() as f64).abs() < 1e-12);
            let deduced: Vec<bool> = deductions.iter().filter(|d| d.cell == cell).map(|d| d.is_mine).collect();
            let is_certain = position[cell] == Square::Hidden && mines % fields.len() == 0;
            prop_assert_eq!(deduced, Vec::from_iter(is_certain.then_some(mines > 0)));
        }
    }

    #[test]
    fn engines_list_exactly_the_fitting_layouts(position in position()) {
        let written = |field: &Field| field.to_string().replace(|c: char| c.is_ascii_digit(), ".");
        let mut expected: Vec<String> = fitting(&position).iter().map(written).collect();
        expected.sort();
        let layouts = Layouts::new(&position, &Limits::default());
        let depth_first: Vec<_> = Solver::new(Backtracking::default()).solutions(layouts.model()).goals().collect();
        let breadth_first: Vec<_> = Solver::new(Bfs::default()).solutions(layouts.model()).goals().collect();
        for goals in [depth_first, breadth_first] {
            let mut found: Vec<String> = goals.into_iter().map(|goal| layouts.write(&goal.unwrap())).collect();
            found.sort();
            prop_assert_eq!(&found, &expected);
        }
    }

    #[test]
    fn small_endgames_are_played_perfectly(position in position()) {
        let fields = fitting(&position);
        let guess = Player::default().advise(&position)?.and_then(|advice| advice.guess);
        let Some(guess) = guess.filter(|_| fields.len() <= 16 && position.mines().is_some()) else { return Ok(()) };
        let closed: Vec<Cell> = position.size().cells().filter(|&cell| position[cell] == Square::Hidden).collect();
        let fields: Vec<&Field> = fields.iter().collect();
        let most = closed.iter().map(|&cell| wins(&fields, cell, &closed)).max().unwrap();
        prop_assert_eq!(wins(&fields, guess.cell, &closed), most);
        if let Motive::Endgame(claimed) = guess.motive {
            prop_assert!((claimed - most as f64 / fields.len() as f64).abs() < 1e-12);
        }
    }
}

#[test]
fn each_deduction_has_the_simplest_proof() {
    let proofs = |text: &str| {
        let found = text.parse::<Position>().unwrap().deductions(&mut Counter::default());
        found.unwrap().unwrap().into_iter().map(|deduction| deduction.proof).collect::<Vec<_>>()
    };
    assert_eq!(proofs("3x1x1\n1??"), [Proof::Clue(Cell::new(0, 0)), Proof::Total]);
    assert_eq!(proofs("???\n11?")[0], Proof::Clues(vec![Cell::new(0, 1), Cell::new(1, 1)]));
    // Each outer clue puts one mine beside the middle one, which leaves none for the cell below it.
    let three = Proof::Clues([0, 1, 2].map(|step| Cell::new(2 * step, 0)).to_vec());
    assert!(proofs("2?2?2\nF???F").contains(&three));
}

#[test]
fn a_clash_names_only_the_clues_at_fault() {
    let clash = |text: &str| {
        text.parse::<Position>().unwrap().clash(&mut Counter::default()).unwrap().unwrap()
    };
    let nearby = clash("?????\n03??1");
    assert_eq!((nearby.clues, nearby.total), (vec![Cell::new(0, 1), Cell::new(1, 1)], false));
    let total = clash("6x1x1\n?1??1?");
    assert_eq!((total.clues, total.total), (vec![Cell::new(1, 0), Cell::new(4, 0)], true));
}

/// A random field with every `stride`-th cell opened if it is safe.
fn scattered(width: usize, mines: usize, stride: usize) -> Position {
    let size = Size::new(width, width).unwrap();
    let field = Deal::new(size, mines).unwrap().field(5);
    let mut game = Game::new(field.clone());
    size.cells()
        .step_by(stride)
        .filter(|&cell| field.number(cell).is_some())
        .for_each(|cell| game.open(cell));
    game.position().clone()
}

#[test]
fn a_large_position_is_solved_on_a_short_path() {
    let position = scattered(100, 2000, 73);
    let layouts = Layouts::new(&position, &Limits::default());
    let mut solver = Solver::new(Backtracking::default()).limits(Limits::default().nodes(20));
    let solution = solver.solve(layouts.model()).into_solution().unwrap();

    let size = position.size();
    let field =
        Field::new(size, size.cells().filter(|&c| layouts.is_mine(solution.goal(), c).unwrap()));
    assert_eq!(field.mines().count(), 2000);
    assert!(size.cells().all(|cell| match position[cell] {
        Square::Clue(mines) => field.number(cell) == Some(mines),
        _ => true,
    }));

    let chances = position.chances(&mut Counter::default()).unwrap().unwrap();
    let expected_mines: f64 = size.cells().filter_map(|cell| chances.of(cell)).sum();
    assert!((expected_mines - 2000.0).abs() < 1e-6);
}

#[test]
fn settling_cells_in_blocks_neither_loses_nor_repeats_a_layout() {
    let mut position = Position::hidden(Size::new(1100, 1).unwrap()).with_mines(Some(4));
    for x in [1, 400, 700, 1098] {
        position[Cell::new(x, 0)] = Square::Clue(1);
    }
    let layouts = Layouts::new(&position, &Limits::default());
    let mut solver = Solver::new(Backtracking::default());
    let found: Vec<String> = solver
        .solutions(layouts.model())
        .goals()
        .map(|goal| layouts.write(&goal.unwrap()))
        .collect();
    assert_eq!((found.len(), BTreeSet::from_iter(&found).len()), (16, 16));
}

#[test]
fn a_total_that_no_layout_meets_is_refuted_without_search() {
    let row = "?1?".repeat(40);
    let position = row.parse::<Position>().unwrap().with_mines(Some(41));
    let layouts = Layouts::new(&position, &Limits::default());
    let report = Solver::new(Backtracking::default())
        .limits(Limits::default().nodes(1))
        .solve(layouts.model());
    assert_eq!(report.outcome, Outcome::Unsolvable);
}

#[test]
fn the_model_passes_the_checker() {
    for position in ["4x3x3\n1???\n??2?\n????".parse().unwrap(), scattered(40, 300, 97)] {
        let layouts = Layouts::new(&position, &Limits::default());
        let states = if position.size().area() < 100 { 2000 } else { 20 };
        statewalk::check::Checker::default().states(states).run(layouts.model()).assert_ok();
    }
}
