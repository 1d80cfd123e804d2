//! Where the user chose the branching, searches and explanations stay those of the first release.
//!
//! A failure here is a break of compatibility: mend the code, and leave the numbers as they are.

use std::fmt::Debug;

use statewalk::csp::{Branching, Domains, Model, Strength, Table, ValueOrder};
use statewalk::prelude::*;

/// FNV-1a over the item's `Debug` text.
fn digest(item: impl Debug) -> u32 {
    let fold = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{item:?}").bytes().fold(0x811c_9dc5, fold)
}

/// A Latin square under every kind of constraint that was released. Its values lie `gap` apart, so
/// that 1 runs in vector lanes, 9 on the trail, and 20 on wide domains.
fn square(gap: i64) -> Model {
    let mut builder = Model::builder();
    let cells: Vec<_> = (0..36).map(|_| builder.one_of((0..6).map(|at| at * gap))).collect();
    let triples = (0..216)
        .map(|n| [n % 6, n / 6 % 6, n / 36])
        .filter(|row| (row[0] + row[1] * row[2]) % 4 != 1);
    let table = Table::new(triples.map(|row| row.map(|value| value * gap)));
    for at in 0..6 {
        let (row, column) =
            (&cells[6 * at..][..6], [0, 6, 12, 18, 24, 30].map(|row| cells[row + at]));
        builder.all_different(row, Strength::Places);
        builder
            .all_different(&column, if at % 2 == 0 { Strength::Domain } else { Strength::Value });
        builder.linear(
            [(2, row[at]), (-1, column[(at + 2) % 6]), (1, row[(at + 1) % 6])],
            3 * gap..=5 * gap,
        );
        builder.table(&row[2..5], &table);
        builder.relation(column[1], column[2], |a, b| (a - b).abs() != gap);
    }
    let [index, zeros] = [builder.int(0..4), builder.int(1..3)];
    builder.element(&cells[7..11], index, cells[35]);
    builder.count(&[0, 7, 14, 21, 28].map(|at| cells[at]), 0, zeros);
    builder.equal_offset(cells[3], cells[20], gap);
    builder.build().unwrap()
}

fn first_states(model: &Model) -> u32 {
    let mut states = Vec::new();
    let record = |state: &Domains| states.push(digest(state));
    let _ = Solver::new(Backtracking::default())
        .limits(Limits::default().nodes(250))
        .observer(record)
        .count(model);
    assert!(states.len() > 100);
    digest(states)
}

#[test]
fn trees_and_explanations() {
    let digests = [1, 9, 20].map(|gap| {
        let model = square(gap);
        [
            first_states(&model.clone().branching(Branching::FirstFail)),
            first_states(&model.clone().branching(Branching::FailureWeighted)),
            first_states(
                &model
                    .clone()
                    .branching(Branching::FailureWeighted)
                    .value_order(ValueOrder::Random(1)),
            ),
            digest(model.explain(1, &Limits::default().nodes(20)).steps),
        ]
    });
    assert_eq!(
        format!("{digests:08x?}"),
        "[[8af1c9b0, 20587ece, 8909ec17, d76665c2], [3329e3d3, 86237dc2, 53d14b0c, 5bafcfcb], [0b846d4e, 8596721e, bcb64666, c6728973]]"
    );
}
