//! The checker of problems, cursors and engines.

mod dominance;
mod engine;
mod heap;
mod heuristics;
mod keys;
mod maximizing;
mod move_pruning;
mod problem;
mod tree_cursor;
mod undirected;

use std::fmt::Debug;

use statewalk::SearchProblem;
use statewalk::check::{self, Checker, Fault, Finding};

/// Asserts that `problem` passes, however little of it is explored, and that `name` was checked.
#[track_caller]
fn assert_sound(problem: &impl SearchProblem<State: Debug>, name: &str) {
    for states in (0..40).chain([70, 150, 400]) {
        Checker::default().states(states).run(problem).assert_ok();
    }
    let verdict = Checker::default().states(1500).run(problem);
    verdict.assert_ok();
    assert!(verdict.coverage.checked.contains(&name), "{verdict}");
}

/// The one finding of `problem`, which must be of this kind.
#[track_caller]
fn only_finding(problem: &impl SearchProblem<State: Debug>, fault: Fault) -> Finding {
    let verdict = check::problem(problem);
    let faults: Vec<_> = verdict.findings.iter().map(|finding| finding.fault).collect();
    assert_eq!(faults, [fault], "{verdict}");
    verdict.findings[0].clone()
}
