//! The game, the player and the generators.
#![cfg(feature = "generators")]

use statewalk::components::Counter;
use statewalk::puzzles::mines::{
    Autoplay, BoardError, Cell, Deal, Field, Game, Motive, Player, Position, Rule, Size, Status,
};
use statewalk::{Limits, Stop};

const CORNER: Cell = Cell::new(0, 0);

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

#[test]
fn flags_stop_openings_and_a_wrong_one_makes_a_chord_lose() {
    let mut game = Game::new(Field::new(size(5, 2), [Cell::new(4, 0)]));
    game.toggle_flag(Cell::new(1, 1));
    game.open(Cell::new(1, 1));
    game.open(Cell::new(9, 9));
    game.open(CORNER);
    assert_eq!(game.position().to_string(), "0001?\n0F01?");

    game.chord(Cell::new(3, 0));
    assert_eq!(game.status(), Status::Playing);
    game.toggle_flag(Cell::new(4, 1));
    game.chord(Cell::new(3, 0));
    assert_eq!(game.status(), Status::Lost(Cell::new(4, 0)));
    game.toggle_flag(Cell::new(1, 1));
    assert_eq!(game.position().to_string(), "0001?\n0F01F");
}

#[test]
fn a_seed_gives_the_same_field_for_ever() {
    assert_eq!(Deal::new(size(6, 3), 4).unwrap().field(1).to_string(), "00113x\n111x3x\nx11121");
}

#[test]
fn each_rule_keeps_its_promise_and_refuses_what_it_cannot() {
    let (board, middle) = (size(4, 4), Cell::new(1, 1));
    for (rule, room, shown) in [(Rule::Classic, 15, 8), (Rule::Opening, 7, 0)] {
        assert_eq!(
            Deal::starting(board, room, middle, rule).unwrap().field(3).number(middle),
            Some(shown)
        );
        let mines = room + 1;
        assert_eq!(
            Deal::starting(board, mines, middle, rule),
            Err(BoardError::TooManyMines { mines, room })
        );
    }
    assert!(matches!(
        Deal::starting(board, 1, Cell::new(4, 0), Rule::Classic),
        Err(BoardError::OffBoard(..))
    ));
}

#[test]
fn every_cell_is_as_likely_to_hold_a_mine() {
    let (deal, mut hits) = (Deal::new(size(5, 1), 2).unwrap(), [0; 5]);
    for seed in 0..5000 {
        deal.field(seed).mines().for_each(|mine| hits[mine.x] += 1);
    }
    assert!(hits.iter().all(|hits| (1860..2140).contains(hits)), "{hits:?}");
}

#[test]
fn fields_without_guesses_are_cleared_by_safe_moves_alone() {
    for (board, mines, seeds) in [(size(9, 9), 10, 20), (size(9, 9), 28, 5), (Size::EXPERT, 99, 3)]
    {
        let start = Cell::new(4, 4);
        let deal = Deal::starting(board, mines, start, Rule::Opening).unwrap();
        for seed in 0..seeds {
            let mut game =
                Game::new(deal.field_without_guesses(seed, &mut Counter::default()).unwrap());
            assert_eq!(
                (game.field().mines().count(), game.field().number(start)),
                (mines, Some(0))
            );
            game.open(start);
            while game.status() != Status::Won {
                let advice = Player::default().advise(game.position()).unwrap().unwrap();
                assert!(
                    !advice.safe.is_empty(),
                    "seed {seed} needs a guess in\n{}",
                    game.position()
                );
                game.follow(&advice);
            }
        }
    }
}

#[test]
fn the_generator_gives_up_where_every_field_needs_a_guess() {
    let deal = Deal::starting(size(3, 2), 1, CORNER, Rule::Opening).unwrap();
    assert_eq!(deal.field_without_guesses(1, &mut Counter::default()), Err(Stop::GaveUp));
}

fn guess(text: &str) -> (Cell, Motive) {
    let advice = Player::default().advise(&text.parse::<Position>().unwrap());
    let guess = advice.unwrap().unwrap().guess.unwrap();
    (guess.cell, guess.motive)
}

#[test]
fn a_fifty_fifty_is_taken_before_safer_cells() {
    let open_ground = "????????????\n".repeat(8);
    let (cell, motive) =
        guess(&format!("12x11x25\n??F?????????\n36F?????????\nFFF?????????\n{open_ground}"));
    assert!(cell.y == 0 && cell.x < 2, "{cell}");
    assert_eq!(motive, Motive::Region(0.5));
}

#[test]
fn a_blank_board_is_opened_in_a_corner() {
    let (cell, motive) = guess(&format!("16x16x40\n{}", "????????????????\n".repeat(16)));
    assert!(cell == CORNER && matches!(motive, Motive::Lookahead { .. }));
}

#[test]
fn a_series_scores_the_same_on_any_number_of_threads() {
    let series =
        Autoplay::new(Deal::starting(size(9, 9), 10, CORNER, Rule::Classic).unwrap()).seed(2);
    let score = series.run(200, |game| assert_ne!(game.status(), Status::Playing));
    assert_eq!(series.threads(3).run(200, |_| {}), score);
    let (low, high) = score.interval();
    assert!(
        score.games == 200 && 0.8 < low && low < score.rate() && score.rate() < high && high < 1.0
    );
}

#[test]
fn a_series_stops_at_a_limit_with_the_games_so_far() {
    let series = Autoplay::new(Deal::starting(size(9, 9), 10, CORNER, Rule::Classic).unwrap());
    let series = series.limits(Limits::default().nodes(20_000));
    let score = series.run(1_000_000, |_| {});
    assert!(score.stop == Some(Stop::Nodes) && score.games > 0);
    assert_eq!(series.threads(3).run(1_000_000, |_| {}), score);
}
