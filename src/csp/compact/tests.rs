//! Every kernel that this processor can run gives the tree of the general loop.

use std::sync::Arc;

use super::simd::Kernel;
use crate::csp::{Domains, Model, Strength};
use crate::{Backtracking, Limits, Solver};

/// A Latin square with a table along its first row and shifted values down its diagonal.
fn square(side: usize) -> Model {
    let mut builder = Model::builder();
    let cells = builder.ints(side * side, 1..=side as i64);
    for at in 0..side {
        let column: Vec<_> = cells.iter().copied().skip(at).step_by(side).collect();
        builder.all_different(&cells[at * side..][..side], Strength::Places);
        builder.all_different(&column, Strength::Places);
    }
    for pair in cells[..side].windows(2) {
        builder.relation(pair[0], pair[1], |a, b| (a - b).abs() > 1);
    }
    let diagonal = cells.iter().copied().step_by(side + 1);
    builder.all_different_offsets(diagonal.zip(0..), Strength::Value);
    builder.build().unwrap()
}

fn first_states(mut model: Model, kernel: Option<Kernel>) -> Vec<String> {
    let compact = &mut Arc::get_mut(&mut model.rules).unwrap().compact;
    let mut tables = compact.take().expect("the model is small");
    if let Some(kernel) = kernel {
        Arc::get_mut(&mut tables).unwrap().kernel = kernel;
        *compact = Some(tables);
    }
    let mut states = Vec::new();
    let record = |state: &Domains| states.push(format!("{state:?}"));
    let _ = Solver::new(Backtracking::default())
        .limits(Limits::default().nodes(150))
        .observer(record)
        .count(&model);
    states
}

fn compare<const B: usize>(side: usize) {
    let wanted = first_states(square(side), None);
    assert!(wanted.len() > 3);
    for kernel in Kernel::available::<B>() {
        assert_eq!(first_states(square(side), Some(kernel)), wanted);
    }
}

#[test]
fn kernels_agree_with_the_general_loop() {
    compare::<1>(4);
    compare::<2>(5);
    compare::<6>(9);
    compare::<8>(11);
}
