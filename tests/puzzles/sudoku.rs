//! Sudoku: the rules, and the forms that puzzles come in.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::check::Checker;
use statewalk::csp::ValueOrder;
use statewalk::prelude::*;
use statewalk::puzzles::sudoku::Sudoku;
use statewalk::text::Source;

/// A random full grid that keeps one digit in `keep`.
fn seeded(seed: u64, keep: usize) -> Sudoku {
    let empty = Sudoku::new([None; 81]).unwrap().model();
    let full = Sudoku::from_state(&empty.value_order(ValueOrder::Random(seed)).solve().unwrap());
    let kept = |cell: usize| full.digits()[cell].filter(|_| (cell + cell / 9).is_multiple_of(keep));
    Sudoku::new(std::array::from_fn(kept)).unwrap()
}

fn brute_force(digits: &mut [Option<u8>; 81], found: &mut BTreeSet<String>) {
    let Some(cell) = digits.iter().position(Option::is_none) else {
        found.insert(Sudoku::new(*digits).unwrap().to_string());
        return;
    };
    let block = |cell: usize| (cell / 27, cell % 9 / 3);
    let sees = |other: &usize| {
        other / 9 == cell / 9 || other % 9 == cell % 9 || block(*other) == block(cell)
    };
    let taken: Vec<u8> = (0..81).filter(sees).filter_map(|other| digits[other]).collect();
    for digit in (1..=9).filter(|digit| !taken.contains(digit)) {
        digits[cell] = Some(digit);
        brute_force(digits, found);
    }
    digits[cell] = None;
}

#[test]
fn solutions_agree_with_brute_force() {
    for seed in 0..10 {
        let (puzzle, mut wanted) = (seeded(seed, 2), BTreeSet::new());
        brute_force(&mut puzzle.digits().clone(), &mut wanted);
        let (model, mut solver) = (puzzle.model(), Solver::new(Backtracking::default()));
        let written = |goal| Sudoku::from_state(&goal).to_string();
        let found: BTreeSet<_> = solver.solutions(&model).goals().flatten().map(written).collect();
        assert!(!found.is_empty());
        assert_eq!(found, wanted);
    }
}

#[test]
fn clashing_digits_are_unsolvable() {
    assert_eq!(format!("{:.<81}", "1...1").parse::<Sudoku>().unwrap().model().solve(), None);
}

#[test]
fn every_form_reads_alike() {
    let puzzle = seeded(1, 3);
    let line = puzzle.to_string();
    let cells: Vec<String> = line.chars().map(String::from).collect();
    let block =
        |gap: &str| cells.chunks(9).map(|row| row.join(gap)).collect::<Vec<_>>().join("\r\n");
    let forms = [
        line.clone(),
        line.replace('.', "0") + "  # easy",
        cells.join(",").replace('.', ""),
        format!("Grid 01\n{}", block("").replace('.', "0")),
        block(" ").replace('.', "_"),
        block(";").replace('.', ""),
        block("\t").replace('.', ""),
        puzzle.board(),
        format!("*-----------*\n{}*-----------*", puzzle.board()),
        puzzle.board().replace('|', "│").replace('-', "─").replace('+', "┼"),
    ];
    let all = Sudoku::parse_all(&Source::new("all", forms.join("\n"))).unwrap();
    assert_eq!(all, vec![puzzle; forms.len()]);
}

#[test]
fn bad_files_get_the_place_and_the_cause() {
    let (line, row) = (".".repeat(81), "123456789\n");
    for (text, message) in [
        (line[1..].to_owned(), "line 1, column 1: this line has 80 cells"),
        (format!("{line}\n{line}."), "line 2, column 1: this line has more than 81 cells"),
        (format!("..x{}", &line[3..]), "line 1, column 3: `x` is not a digit"),
        (row.repeat(8), "line 1, column 1: the puzzle that starts here has 8 of its 9 rows"),
        (row.repeat(8) + &line, "line 9, column 1: this line has 81 cells"),
        ("# nothing".into(), "there is no Sudoku"),
    ] {
        let error = Sudoku::parse_all(&Source::new("file", text)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn it_passes_the_problem_check() {
    Checker::default().states(200).run(&seeded(1, 4).model()).assert_ok();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_printed_reads_back(digits in prop::array::uniform(prop::option::of(1..=9_u8))) {
        let puzzle = Sudoku::new(digits).unwrap();
        prop_assert_eq!(&puzzle.to_string().parse::<Sudoku>()?, &puzzle);
        prop_assert_eq!(puzzle.board().parse::<Sudoku>()?, puzzle);
    }
}
