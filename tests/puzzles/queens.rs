//! N queens against the known counts.

use statewalk::check;
use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;

#[test]
fn counts_are_the_known_ones() {
    let mut solver = Solver::new(Backtracking::default());
    let counts = (1..=9).map(|size| solver.count(&Queens::new(size).unwrap().model()).count);
    assert_eq!(counts.collect::<Vec<_>>(), [1, 0, 0, 2, 10, 4, 40, 92, 352]);
}

#[test]
fn large_boards_are_solved() {
    let mut solver = Solver::new(Backtracking::default()).limits(Limits::default().nodes(10_000));
    for size in (4..=45).chain([64, 65, 106, 108, 122, 180, Queens::MAX_SIZE]) {
        let model = Queens::new(size).unwrap().model();
        let goal = solver.solutions(&model).goals().next().unwrap().unwrap();
        let columns = Queens::columns(&goal).unwrap();
        assert_eq!(columns.len(), size);
        for (a, b) in (0..size).flat_map(|b| (0..b).map(move |a| (a, b))) {
            assert!(![0, b - a].contains(&columns[a].abs_diff(columns[b])));
        }
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    assert!(Queens::new(0).is_err() && Queens::new(Queens::MAX_SIZE + 1).is_err());
}

#[test]
fn it_passes_the_problem_check() {
    check::problem(&Queens::new(7).unwrap().model()).assert_ok();
}
