//! Routes, treasure hunts and diagrams, against searches that use no heuristic.

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::puzzles::knight::{Board, BoardError, Diagram, Leaper, Route, Square, Treasure};
use statewalk::text::Source;

fn at(name: &str) -> Square {
    name.parse().unwrap()
}

fn cost<P: SearchProblem>(engine: impl Engine<P>, problem: &P) -> Option<P::Cost> {
    match Solver::new(engine).limits(Limits::default().nodes(300_000)).solve(problem).outcome {
        Outcome::Solved(solution) => {
            solution.verify(problem).map(|()| Some(solution.cost())).unwrap()
        }
        Outcome::Unsolvable => None,
        Outcome::Stopped(why) => panic!("{why}"),
        Outcome::Failed(error) => panic!("{error}"),
    }
}

fn diagram(text: &str) -> Result<String, String> {
    let diagram = Diagram::parse(&Source::new("hunt.txt", text));
    diagram.map(|diagram| diagram.to_string()).map_err(|error| error.to_string())
}

#[test]
fn far_squares_are_reached_without_a_detour() {
    for (short, long) in [(1, 2), (2, 3), (1, 4), (0, 1)] {
        let leaper = Leaper::new(short, long).unwrap();
        let board = Board::infinite().with_leaper(leaper);
        let route = Route::new(&board, Square::new(0, 0), Square::new(3001, 1700)).unwrap();
        assert_eq!(cost(AStar::default(), &route).map(u64::from), leaper.distance(3001, 1700));
    }
}

#[test]
fn a_far_target_that_must_be_entered_from_behind_costs_no_flood() {
    let board = Board::infinite().with_blocked(["b4999", "c5000", "c5002"].map(at)).unwrap();
    let route = Route::new(&board, at("a1"), at("a5001")).unwrap();
    assert_eq!(cost(AStar::default(), &route), Some(2502));
}

#[test]
fn hopeless_routes_on_endless_boards_are_proved_so() {
    let camel = Board::infinite().with_leaper(Leaper::new(1, 3).unwrap());
    assert_eq!(cost(AStar::default(), &Route::new(&camel, at("a1"), at("a2")).unwrap()), None);
    let strip = Board::new(2, Board::MAX_SIDE).unwrap();
    assert_eq!(cost(AStar::default(), &Route::new(&strip, at("a1"), at("b5")).unwrap()), None);

    let walled = Board::infinite().with_blocked(Board::infinite().leaps(at("m20"))).unwrap();
    let route = Route::new(&walled, at("a1"), at("m20")).unwrap();
    assert_eq!(cost(BidirectionalAStar::default(), &route), None);
    let hunt = Treasure::new(&walled, at("a1"), [at("c2"), at("m20")]).unwrap();
    assert_eq!(cost(AStar::default(), &hunt), None);
}

#[test]
fn more_treasures_than_the_table_holds_are_still_collected_in_the_fewest_leaps() {
    // Each leap collects at most one, and a tour of the 4x5 board collects one with each.
    let board = Board::new(4, 5).unwrap();
    let hunt = Treasure::new(&board, at("a1"), board.squares()).unwrap();
    assert_eq!(cost(AStar::default(), &hunt), Some(19));

    let large = Board::new(9, 9).unwrap();
    assert_eq!(Treasure::new(&large, at("a1"), large.squares()).err(), Some(BoardError::Treasures));
}

#[test]
fn routes_and_hunts_pass_the_checker() {
    let board = Board::new(7, 6).unwrap().with_blocked([at("c2"), at("e5")]).unwrap();
    statewalk::check::problem(&Route::new(&board, at("a1"), at("g6")).unwrap()).assert_ok();
    let hunt = Treasure::new(&board, at("a1"), ["g6", "b2", "d4"].map(at)).unwrap();
    statewalk::check::problem(&hunt).assert_ok();
}

#[test]
fn diagrams_read_alike_however_they_are_drawn() {
    for text in [
        "#N.\n..x",
        "My hunt\r\n\r\n  # n *\r\n  * * X\r\n",
        "  a b c\n2 # N * 2\n1 * * x 1\n  a b c",
        " abc\n2#N.\n1..x",
        "  +-----+\n2 |# N .|\n1 |. . x|\n  +-----+\n   A B C",
        ",a,b,c\n2,#,N,.\n1,.,.,x\n,,,",
        "1 x . .\n2 . N #\n  c b a",
    ] {
        assert_eq!(diagram(text).as_deref(), Ok("#N.\n..x\n"), "{text}");
    }
}

#[test]
fn a_faulty_diagram_is_refused_at_the_fault() {
    for (text, message) in [
        ("N.o\n..x", "line 1, column 3: `o`"),
        ("N..\n..x?", "line 2, column 4: `?`"),
        ("N..\n.x", "line 2, column 1: this row has 2 squares"),
        ("N..\n.xN", "line 2, column 3: this is a second knight"),
        ("3 N..\n1 ..x", "line 1, column 1: by the rows that are drawn this is rank 2"),
        ("N..\n..x\na b", "line 3, column 1: these labels"),
        ("N - -\n- - x", "line 1, column 3: `-`"),
        ("N,,\n,,x", "line 2, column 1: this row's cells are in other columns"),
        ("...\n..x", "no knight"),
        ("", "no diagram"),
    ] {
        let error = diagram(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn informed_engines_agree_with_blind_ones(
        rows in (1..8_usize).prop_flat_map(|width| {
            let symbol = prop::sample::select(".........#x".chars().collect::<Vec<_>>());
            prop::collection::vec(prop::collection::vec(symbol, width), 2..7)
        }),
        long in 1..4_u32,
    ) {
        let mut text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        text.replace_range(..1, "N");
        let Diagram { board, knight, treasures, .. } = Diagram::parse(&Source::new("", &text))?;
        prop_assert_eq!(diagram(&text), Ok(text));

        let board = board.with_leaper(Leaper::new(1, long)?);
        for &treasure in &treasures {
            let route = Route::new(&board, knight, treasure)?;
            let fewest = cost(Bfs::default(), &route);
            prop_assert_eq!(cost(AStar::default(), &route), fewest);
            prop_assert_eq!(cost(BidirectionalAStar::default(), &route), fewest);
        }
        let hunt = Treasure::new(&board, knight, treasures)?;
        prop_assert_eq!(cost(AStar::default(), &hunt), cost(Bfs::default(), &hunt));
    }
}
