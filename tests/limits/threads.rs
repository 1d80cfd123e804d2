//! The threads of a search share its limits and its fate.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use statewalk::prelude::*;
use statewalk::{Stop, Thresholds};

use crate::allocator::alone;
use crate::lineup::threaded_engines;
use crate::script::{Capability, Script, children};

/// Threads start at once, each with few subtrees.
const EAGER: Thresholds = Thresholds {
    worth_threads: 0,
    subproblems_per_thread: 4,
    beam_width_per_thread: 0,
    ..Thresholds::DEFAULT
};

/// Nearly all the work lies in one subtree, so an even split of the limit would not do.
#[test]
fn a_node_limit_that_one_thread_meets_is_enough_for_several() {
    let _alone = alone();
    let is_kept =
        |&node: &usize| node < 64 || node < 1 << 18 && (node + 1) >> ((node + 1).ilog2() - 6) == 64;
    let lopsided = Script::<usize>::new(move |node| children(node).filter(is_kept));
    let lopsided = lopsided.with(Capability::Tree);
    let nodes = Bfs::default().solve(&lopsided).stats.expanded;
    let iterates = |engine: &AnyEngine<_>| ["ida-star", "complete-beam"].contains(&&*engine.name());
    for engine in threaded_engines(2).iter().filter(|engine| !iterates(engine)) {
        let under = |nodes| {
            let limits = Limits::default().thresholds(&EAGER).nodes(nodes);
            let report = Solver::new(engine).limits(limits).solve(&lopsided);
            (report.outcome, report.stats.expanded)
        };
        assert_eq!(under(nodes), (Outcome::Unsolvable, nodes), "{engine:?}");
        assert_eq!(under(nodes - 1), (Outcome::Stopped(Stop::Nodes), nodes - 1), "{engine:?}");
    }
}

/// Only one call panics, and there is no limit: a thread that searched on would never end.
#[test]
fn a_panic_stops_the_other_threads_and_comes_back() {
    let _alone = alone();
    for engine in threaded_engines(3) {
        let calls = Arc::new(AtomicUsize::new(0));
        let script = Script::<usize>::new(move |node| {
            if calls.fetch_add(1, Relaxed) == 500 {
                panic::resume_unwind(Box::new("out of cheese"));
            }
            children(node)
        });
        let (script, limits) =
            (script.with(Capability::Tree), Limits::default().thresholds(&EAGER));
        let search = AssertUnwindSafe(|| Solver::new(&engine).limits(limits).solve(&script));
        let cause = panic::catch_unwind(search).unwrap_err();
        assert_eq!(cause.downcast_ref(), Some(&"out of cheese"), "{engine:?}");
    }
}

/// Each call outlasts the limit, so no thread may get beyond its first stride, of two expansions.
#[test]
fn a_thousand_threads_obey_one_clock() {
    const TIME: Duration = Duration::from_millis(100);
    const AT_ONCE: Thresholds = Thresholds { subproblems_per_thread: 0, ..EAGER };
    let _alone = alone();
    for engine in threaded_engines(1024) {
        let slow = Script::<usize>::new(|node| (std::thread::sleep(TIME), children(node)).1);
        let slow = slow.starting(|| Box::new(2047..4095)).with(Capability::Tree);
        let limits = Limits::default().thresholds(&AT_ONCE).time(TIME);
        let report = Solver::new(&engine).limits(limits).solve(&slow);
        assert_eq!(report.outcome, Outcome::Stopped(Stop::Time), "{engine:?}");
        assert!(report.stats.expanded <= 2 * 1024, "{engine:?}: {:?}", report.stats);
    }
}
