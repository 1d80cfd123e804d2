//! What a web page would do with the library. A failed assertion traps, which ends Node.js.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use statewalk::Stop;
use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(message: &str);
}

#[wasm_bindgen(start)]
fn run() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    searches();
    a_stepper_pauses();
    a_time_limit_stops_a_search();
    log("Searches, a stepper and a time limit work in WebAssembly.");
}

fn searches() {
    let doubling = statewalk::from_fn(1, |&n: &u64| [n + 1, n * 2], |&n| n == 1000);
    for engine in [AnyEngine::new(Bfs::default()), AnyEngine::new(AStar::default())] {
        assert_eq!(engine.solve(&doubling).solution().unwrap().cost(), 14);
    }
    let queens = Queens::new(8).unwrap().model();
    assert_eq!(Solver::new(Backtracking::default()).count(&queens).count, 92);
}

fn a_stepper_pauses() {
    let line = statewalk::from_fn(0, |&n: &i32| [n - 1, n + 1], |&n| n == 50)
        .with_heuristic(|&n| n.abs_diff(50));
    let mut stepper = Stepper::new(line);
    assert!(stepper.advance(20).is_none());
    assert_eq!(stepper.closest().unwrap().goal(), &20);
    assert!(matches!(stepper.finish(), Outcome::Solved(path) if path.cost() == 50));
}

fn a_time_limit_stops_a_search() {
    let endless = statewalk::from_fn(0, |&n: &u64| [n + 1], |_| false);
    // If the clock stood still, the node limit would end the search.
    let limits = Limits::default().time(Duration::from_millis(20)).nodes(20_000_000);
    let report = Solver::new(Bfs::default()).limits(limits.clone()).solve(&endless);
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Time));
    assert_eq!(*Stepper::new(endless).limits(limits).finish(), Outcome::Stopped(Stop::Time));
}
