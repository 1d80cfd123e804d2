//! What each seeded generator gave in the first release, and so must give in every later one.
//!
//! A failure here is a break of compatibility: mend the code, and leave the numbers as they are.

use std::fmt::Debug;

use statewalk::csp::{Branching, Model, ValueOrder};
use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;
use statewalk::puzzles::sudoku::Sudoku;

/// FNV-1a over the items' `Debug` text, which for strings and numbers never changes.
fn digest(items: impl IntoIterator<Item: Debug>) -> u32 {
    let bytes = items.into_iter().flat_map(|item| format!("{item:?};").into_bytes());
    bytes.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The first three solutions under each of four seeds.
fn drawn(model: &Model) -> u32 {
    let vars: Vec<_> = model.vars().collect();
    digest([0, 1, 7, u64::MAX].map(|seed| {
        let model = model.clone().value_order(ValueOrder::Random(seed));
        let mut solver = Solver::new(Backtracking::default());
        let mut solutions = solver.solutions(&model);
        solutions.goals().take(3).map(|goal| goal.unwrap().values_of(&vars)).collect::<Vec<_>>()
    }))
}

#[test]
fn random_value_orders() {
    let sudoku = Sudoku::new([None; 81]).unwrap().model();
    let queens = Queens::new(10).unwrap().model().branching(Branching::InputOrder);
    // Too many variables for the vector kernel, and some too wide for a word.
    let mut builder = Model::builder();
    let wide = builder.ints(2, -1_000_000..1_000_000);
    builder.less(wide[0], wide[1]);
    for pair in builder.ints(140, 0..4).windows(2) {
        builder.not_equal(pair[0], pair[1]);
    }
    let large = builder.build().unwrap();
    assert_eq!([&sudoku, &queens, &large].map(drawn), [0x6ae0_3e79, 0x97fc_4aef, 0xc7e6_9227]);
}

#[cfg(feature = "generators")]
mod generators {
    use std::sync::Mutex;

    use statewalk::components::Counter;
    use statewalk::puzzles::abc_path::{AbcPath, Difficulty};
    use statewalk::puzzles::mines::{Autoplay, Cell, Deal, Rule, Size};

    use super::digest;

    const SEEDS: [u64; 4] = [0, 1, 7, u64::MAX];

    fn deal(side: usize, mines: usize, rule: Rule) -> Deal {
        Deal::starting(Size::new(side, side).unwrap(), mines, Cell::new(3, 2), rule).unwrap()
    }

    #[test]
    fn abc_paths() {
        let grades =
            [None, Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)];
        let made = |grade| digest(SEEDS.map(|seed| AbcPath::generate(seed, grade).to_string()));
        assert_eq!(grades.map(made), [0xb127_8099, 0x4cbd_ec8d, 0x4c9a_81e1, 0x3ecd_da93]);
    }

    #[test]
    fn minefields() {
        let anywhere = Deal::new(Size::EXPERT, 99).unwrap();
        let deals = [anywhere, deal(9, 10, Rule::Classic), deal(16, 40, Rule::Opening)];
        let made = |deal: Deal| digest(SEEDS.map(|seed| deal.field(seed).to_string()));
        assert_eq!(deals.map(made), [0x90a4_dcd4, 0x2889_09d7, 0xf7fc_3591]);
    }

    #[test]
    fn minefields_without_guesses() {
        let made = |deal: Deal| {
            let field = |seed| deal.field_without_guesses(seed, &mut Counter::default()).unwrap();
            digest(SEEDS.map(|seed| field(seed).to_string()))
        };
        assert_eq!(
            [deal(9, 24, Rule::Opening), deal(16, 50, Rule::Classic)].map(made),
            [0x496d_833d, 0xf0fd_6106]
        );
    }

    #[test]
    fn the_fields_of_autoplay() {
        let dealt = |seed| {
            let fields = Mutex::new(Vec::new());
            let autoplay = Autoplay::new(deal(8, 6, Rule::Opening)).seed(seed);
            autoplay.run(5, |game| fields.lock().unwrap().push(game.field().to_string()));
            fields.into_inner().unwrap()
        };
        assert_eq!(digest(SEEDS.map(dealt)), 0x667f_4b9c);
    }
}
