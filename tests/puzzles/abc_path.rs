//! ABC Path: solutions against brute force, explanations, hints, the generator and the file forms.
#![cfg(feature = "generators")]

use std::collections::BTreeSet;

use statewalk::check;
use statewalk::puzzles::abc_path::{AbcPath, Cell, Difficulty, Grid, Hint, MoveKind};
use statewalk::text::Source;

const FILE: &str = include_str!("../samples/abc-path-v1.txt");
const ROWS: &str = "YGBJNUT\nS     R\nD     W\nF     V\nO A   K\nM     I\nHEXCQPL\n";
const SOLUTION: &str = "YXRSTEDWQUFBCVPGAKLOHIJNM";

fn puzzle(text: &str) -> AbcPath {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Generated puzzles, and the same with two letters swapped, which have any number of solutions.
fn assorted() -> impl Iterator<Item = AbcPath> {
    (0..46).flat_map(|seed| {
        let sound = AbcPath::generate(seed, (seed % 8 == 0).then_some(Difficulty::Hard));
        let [a, b] = [0, 1].map(|next| char::from(b'B' + seed as u8 % 23 + next));
        let swap = |letter| {
            if letter == a {
                b
            } else if letter == b {
                a
            } else {
                letter
            }
        };
        let text = sound.to_string();
        [puzzle(&text.split_once('\n').unwrap().1.chars().map(swap).collect::<String>()), sound]
    })
}

/// Extends `path` in every way, reading the clues as the rules state them.
fn brute_force(puzzle: &AbcPath, path: &mut Vec<Cell>, found: &mut BTreeSet<String>) {
    if path.len() == 25 {
        let grid = path
            .iter()
            .zip('A'..)
            .try_fold(Grid::default(), |grid, (&cell, letter)| grid.with(cell, letter));
        found.insert(grid.unwrap().to_string());
        return;
    }
    let letter = char::from(b'A' + path.len() as u8);
    for cell in Cell::all() {
        if path.contains(&cell) || path.last().is_some_and(|last| !last.touches(cell)) {
            continue;
        }
        let (x, y) = (cell.column(), cell.row());
        let mut facing = vec![(x, y), (x, 0), (x, 6), (0, y), (6, y)];
        facing.extend([(0, 0), (6, 6)].iter().filter(|_| x == y));
        facing.extend([(0, 6), (6, 0)].iter().filter(|_| x + y == 6));
        if facing.into_iter().any(|(x, y)| puzzle.clue(x, y) == Some(letter)) {
            path.push(cell);
            brute_force(puzzle, path, found);
            path.pop();
        }
    }
}

#[test]
fn solutions_and_candidates_agree_with_brute_force() {
    let mut counts = BTreeSet::new();
    for puzzle in assorted() {
        let (solutions, mut wanted) = (puzzle.solutions(), BTreeSet::new());
        brute_force(&puzzle, &mut Vec::new(), &mut wanted);
        assert_eq!(solutions.iter().map(Grid::to_string).collect::<BTreeSet<_>>(), wanted);
        assert_eq!(puzzle.difficulty().is_some(), wanted.len() == 1);
        for grid in &solutions {
            let candidates = puzzle.candidates().unwrap();
            assert!(Cell::all().all(|cell| candidates.at(cell).contains(grid.get(cell).unwrap())));
        }
        counts.insert(solutions.len().min(2));
    }
    assert_eq!(counts.len(), 3, "the puzzles include unsolvable and ambiguous ones");
}

#[test]
fn no_move_contradicts_a_solution_outside_a_failed_guess() {
    let mut failed_guesses = 0;
    for puzzle in assorted() {
        // For each level, the solutions that agree with the guesses so far.
        let mut levels = vec![puzzle.solutions()];
        let mut told = 0;
        for step in puzzle.moves() {
            let alive = levels.last().unwrap().clone();
            let with =
                |letter, cell| alive.iter().filter(|grid| grid.get(cell) == Some(letter)).count();
            match step.kind {
                MoveKind::OutOfReach { letter, cells, neighbour } => {
                    assert_eq!((letter as u8).abs_diff(neighbour as u8), 1);
                    assert!(cells.into_iter().all(|cell| with(letter, cell) == 0));
                }
                MoveKind::Taken { cell, owner: letter, .. }
                | MoveKind::OneCellLeft { letter, cell }
                | MoveKind::OneLetterLeft { letter, cell } => {
                    assert_eq!(with(letter, cell), alive.len());
                }
                MoveKind::Guess { letter, cell, is_there } => {
                    let agrees = |grid: &Grid| (grid.get(cell) == Some(letter)) == is_there;
                    levels.push(alive.into_iter().filter(agrees).collect());
                }
                MoveKind::GuessFailed { .. } => {
                    failed_guesses += 1;
                    assert!(levels.pop().unwrap().is_empty());
                }
                MoveKind::GuessSucceeded { .. } => assert!(!levels.pop().unwrap().is_empty()),
                MoveKind::Solved(grid) => {
                    told += 1;
                    assert_eq!(alive, [grid]);
                }
                _ => assert!(alive.is_empty(), "a contradiction where a solution lies"),
            }
        }
        assert_eq!((levels.len(), told), (1, levels[0].len()));
    }
    assert!(failed_guesses > 0);
}

#[test]
fn following_hints_fills_the_grid() {
    for grade in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let puzzle = AbcPath::generate(1, Some(grade));
        let (mut grid, mut guessed) = (puzzle.givens(), false);
        for _ in 1..25 {
            let hint = puzzle.hint(&grid);
            guessed |= matches!(hint, Hint::Try { .. });
            let (Hint::Place { letter, cell, .. } | Hint::Try { letter, cell }) = hint else {
                panic!("{hint}");
            };
            grid = grid.with(cell, letter).unwrap();
        }
        assert_eq!((puzzle.hint(&grid), vec![grid]), (Hint::Done, puzzle.solutions()));
        assert_eq!(guessed, grade == Difficulty::Hard);
    }
}

#[test]
fn an_attempt_may_repeat_border_letters_inside() {
    let attempt = Source::new("attempt", ROWS.replace("M     I", "M B   I"));
    assert!(AbcPath::parse_all(&attempt).is_err());
    let (read, entries) = AbcPath::parse_attempts(&attempt).unwrap().remove(0);
    assert_eq!(read, puzzle(ROWS));
    assert_eq!(read.hint(&entries).to_string(), "B at (2,5) is a mistake.");
}

#[test]
fn a_seed_always_gives_the_same_puzzle() {
    assert_eq!(
        AbcPath::generate(1, None),
        puzzle("LIKMSUD\nO     J\nY     P\nQ     V\nC     F\nE   A B\nWHGRNTX")
    );
}

#[test]
fn the_version_1_file_is_read_and_written_exactly() {
    let read = puzzle(FILE);
    assert_eq!(read.to_string(), FILE);
    assert_eq!(read.solutions()[0].to_string(), SOLUTION);
    let table = read.solutions()[0].table();
    assert!(table.contains("| X = 1 | X = 2 | X = 3 | X = 4 | X = 5 |\n"));
    assert!(table.contains("|   Y   |   X   |   R   |   S   |   T   |\n"));
    assorted().for_each(|any| assert_eq!(puzzle(&any.to_string()), any));
}

/// The same rows as people type and save them.
fn forms(rows: &str) -> Vec<String> {
    let each =
        |change: &dyn Fn(&str) -> String| rows.lines().map(change).collect::<Vec<_>>().join("\n");
    let apart = |gap: &str, blank: &str| {
        each(&|row| {
            row.chars()
                .map(|cell| cell.to_string().replace(' ', blank))
                .collect::<Vec<_>>()
                .join(gap)
        })
    };
    let ruled = each(&|row| format!("{}|{}|{}", &row[..1], &row[1..6], &row[6..]));
    let mut forms = vec![
        each(&|row| format!("   {}", row.trim_end())),
        each(&|row| format!("\t{row}  # a comment\n")),
        rows.to_lowercase().replace('\n', "\r"),
        ruled.replacen('\n', "\n-+-----+-\n", 1),
        puzzle(rows).board(&Grid::default()),
    ];
    for gap in ["", " ", "  ", "\t", ",", ", ", ";", " | "] {
        forms.extend([" ", ".", "-", "_"].map(|blank| apart(gap, blank)));
    }
    forms.extend(["\t", ",", ";"].map(|gap| apart(gap, "")));
    let titles = ["Puzzle of the day", "easy", "Tuesday", "No. 12", "2024-01-05", "PUZZLE", "7"];
    forms.extend(titles.map(|title| format!("{title}\n{rows}")));
    forms
}

#[test]
fn every_form_reads_alike() {
    let several_given = "YGBJNUT\n   RS  \nD     W\nF     V\nO A   K\nM I    \nHEXCQPL";
    assert_eq!(puzzle(several_given).solutions()[0].to_string(), SOLUTION);
    for rows in [ROWS, several_given] {
        let forms = forms(rows);
        for form in &forms {
            assert_eq!(puzzle(form), puzzle(rows), "{form}");
        }
        let all = AbcPath::parse_all(&Source::new("all", forms.join("\n"))).unwrap();
        assert_eq!(all, vec![puzzle(rows); forms.len()]);
    }
}

#[test]
fn bad_files_get_the_place_and_the_cause() {
    for (text, message) in [
        (
            FILE.replace("D     W", "D     R"),
            "line 4, column 7: the letter R appears twice: here and at line 3, column 7",
        ),
        (FILE.replace("D     W", "D     Z"), "line 4, column 7: `Z` is not a letter"),
        (FILE.replace("D     W", "D      W"), "line 4, column 8: `W` is in none of the 7 columns"),
        (FILE.replace("D     W", "D......W"), "line 4, column 8: `W` is one too many"),
        (FILE.replace("O A", "O  "), "line 2, column 1: the letter A is neither"),
        (FILE.replace("1:", "2:"), "line 1, column 32: only version 1"),
        (
            FILE.replace("M     I\n", ""),
            "line 2, column 1: the puzzle that starts here has 6 of its 7",
        ),
        (
            FILE.replace("M     I\n", "") + FILE,
            "line 2, column 1: the puzzle that starts here has 6",
        ),
        (format!("{FILE}S     R\n{FILE}"), "line 9, column 1: the puzzle that starts here has 1"),
        (
            FILE.replace("     ", " ").replace("   ", " "),
            "line 3, column 1: it is unclear where the blanks are",
        ),
        (AbcPath::TEMPLATE.into(), "line 2, column 1: this `?` of the template"),
        (String::new(), "there is no ABC Path puzzle"),
    ] {
        let error = AbcPath::parse_all(&Source::new("file", text)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn it_passes_the_problem_check() {
    check::problem(&AbcPath::generate(2, Some(Difficulty::Hard)).model()).assert_ok();
}
