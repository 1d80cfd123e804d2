//! Row 10: ABC Path beside Gecode. Both sides count every solution.

use statewalk::csp::{Model, Strength, Table};
use statewalk::puzzles::abc_path::{AbcPath, Cell};

use crate::constraints::{PEER, beside_gecode, count_each};
use crate::table::Line;

pub(crate) fn thousand_puzzles() -> Vec<Line> {
    let puzzles: Vec<_> = (0..1000).map(|seed| AbcPath::generate(seed, None)).collect();
    let lines = |model: Model| {
        let mask = |letter| model.domains().values(letter).map(|cell| 1 << cell).sum();
        model.vars().map(mask).collect()
    };
    let clues: Vec<Vec<u32>> = puzzles.iter().map(AbcPath::model).map(lines).collect();

    // The peer too makes its table of king's moves once.
    let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| [a, b]));
    let touching = pairs.filter(|[a, b]| a.touches(*b));
    let touching = Table::new(touching.map(|pair| pair.map(|cell| cell.index() as i64)));
    let build = |lines: &Vec<u32>| {
        let mut builder = Model::builder();
        let letters = builder.ints(25, 0..25);
        for neighbours in letters.windows(2) {
            builder.table(neighbours, &touching);
        }
        builder.all_different(&letters, Strength::Places);
        builder.build().unwrap().narrowed(|store| {
            let mut clues = letters.iter().zip(lines);
            clues.try_for_each(|(&letter, &line)| store.retain_bits(letter, 0, line.into()))
        })
    };

    let afresh = beside_gecode("abc-path", &clues, || count_each(clues.iter().map(build)));
    let shared =
        beside_gecode("abc-path-cloned", &clues, || count_each(puzzles.iter().map(AbcPath::model)));
    vec![
        Line::new("1,000 ABC Paths, each model built from nothing", PEER, afresh, 3.0),
        Line::new("1,000 ABC Paths, each model narrowed from shared rules", PEER, shared, 3.0)
            .note("as `AbcPath::model` does; the peer clones a space"),
    ]
}
