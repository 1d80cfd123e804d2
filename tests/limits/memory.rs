//! What a search really allocates stays within its memory limit.

use statewalk::csp::Learning;
use statewalk::prelude::*;
use statewalk::puzzles::queens::Queens;
use statewalk::{Interrupt, Stop};

use crate::allocator::{TOO_LARGE, alone, measure};
use crate::jobs::every_job;
use crate::label::{Label, Owning};
use crate::script::{Capability, Script, children};

const LIMIT: usize = 128 << 10;
/// Buffers that do not grow with the search, such as those of its threads, are not charged.
const UNCHARGED: usize = 8 << 10;

/// Runs every job. Those that keep little, such as IDA*, end at another limit.
fn stays_within_the_limit<S: Label>(script: &Script<S>) {
    let limits = Limits::default().memory(LIMIT).nodes(10_000);
    let mut excesses = Vec::new();
    for (name, run) in every_job() {
        let ((interrupt, _), peak) = measure(|| run(script, limits.clone()));
        assert!(!matches!(interrupt, Some(Interrupt::Failed(_))), "{name}: {interrupt:?}");
        if peak > LIMIT + UNCHARGED {
            excesses.push((name, peak * 100 / LIMIT));
        }
    }
    let (state, capability) = (std::any::type_name::<S>(), script.capability);
    assert_eq!(excesses, [], "per cent of the limit, with {state} and {capability:?}");
}

/// Tries a script with both kinds of state, under each of the capabilities.
macro_rules! within_the_limit {
    ($($test:ident: $script:expr, [$($capability:ident $(($size:expr))?),*];)*) => {$(
        #[test]
        fn $test() {
            let _alone = alone();
            for capability in [$(Capability::$capability $(($size))?),*] {
                stays_within_the_limit::<usize>(&$script.with(capability));
                stays_within_the_limit::<Owning>(&$script.with(capability));
            }
        }
    )*};
}

within_the_limit! {
    in_a_tree: Script::new(children), [None, Key, Dominance, Tree];
    down_a_corridor: Script::new(|node| [node + 1]), [None, Tree];
    with_a_long_solution: Script::new(|node| (node < 700).then_some(node + 1)).ending(|it| it == 700), [Key];
    with_a_dense_index: Script::new(|node| children(node).filter(|&it| it < 3000)), [DenseIndex(3000)];
    with_many_successors: Script::new(|node| 1..if node == 0 { 20_000 } else { 0 }), [None, Key];
    with_successors_that_just_fit: Script::new(|node| 1..if node == 0 { 700 } else { 0 }), [None, Key];
    with_many_goals: Script::new(|node| 1..if node == 0 { 20_000 } else { 0 }).ending(|it| it > 0), [Tree];
    with_endless_starts: Script::new(children).starting(|| Box::new(0..)), [None, Key];
}

#[test]
fn a_dense_index_too_large_to_allocate_is_ignored() {
    let _alone = alone();
    for size in [TOO_LARGE / 4, 1 << 31, usize::MAX] {
        let corridor = Script::<usize>::new(|node| (node < 5).then_some(node + 1));
        let script = corridor.ending(|node| node == 5).with(Capability::DenseIndex(size));
        for (name, run) in every_job() {
            let ((interrupt, _), peak) = measure(|| run(&script, Limits::default()));
            assert!(interrupt.is_none() && peak < LIMIT, "{name}: {interrupt:?}, {peak} bytes");
        }
    }
}

#[test]
fn a_solver_drops_leftovers_that_pass_a_new_limit() {
    let _alone = alone();
    let (tree, corridor) = (Script::new(children), Script::<usize>::new(|node| [node + 1]));
    for engine in crate::lineup::all_engines() {
        let mut solver = Solver::new(&engine).limits(Limits::default().nodes(3000));
        assert_eq!(solver.solve(&tree).outcome, Outcome::Stopped(Stop::Nodes));
        let mut solver = solver.limits(Limits::default().nodes(5).memory(16 << 10));
        assert_eq!(solver.solve(&corridor).outcome, Outcome::Stopped(Stop::Nodes), "{engine:?}");
    }
}

/// The second search takes over the first one's buffers, and has to pay for them.
#[test]
fn leftovers_count_toward_the_next_search() {
    let _alone = alone();
    let tree = Script::<Owning>::new(children);
    for engine in [AnyEngine::new(Bfs::default()), AnyEngine::new(Dijkstra::default())] {
        let ((), peak) = measure(|| {
            let mut solver = Solver::new(&engine);
            for bytes in [LIMIT * 3 / 4, LIMIT] {
                solver = solver.limits(Limits::default().memory(bytes));
                assert_eq!(solver.solve(&tree).outcome, Outcome::Stopped(Stop::Memory));
            }
        });
        assert!(peak <= LIMIT + UNCHARGED, "{engine:?}: {peak}");
    }
}

/// Dear steps make a wide ring of buckets, and the few costs that occur make deep ones.
#[test]
fn a_bucket_queue_is_charged_what_it_takes() {
    let _alone = alone();
    let steps = |&node: &usize| children(node).map(|child| (child, 10_000));
    let tree = statewalk::from_weighted_fn(0, steps, |_| false);
    let (charges, peak) = measure(|| {
        let mut solver = Solver::new(Dijkstra::default()).limits(Limits::default().nodes(4000));
        [(); 2].map(|()| solver.solve(&tree).stats.peak_bytes)
    });
    assert!(charges.iter().all(|charge| charge.abs_diff(peak) < UNCHARGED), "{charges:?}, {peak}");
}

/// All the counts of the strip would take over 1.5 MB.
#[cfg(feature = "big-counts")]
#[test]
fn only_the_latest_big_counts_are_kept() {
    const LENGTH: usize = 2500;
    let _alone = alone();
    let onward = |node: usize| std::iter::repeat_n(node + 1, if node < LENGTH { 16 } else { 0 });
    let strip = Script::<usize>::new(onward).ending(|node| node == LENGTH);
    let query = Query::new(&strip).limits(Limits::default().memory(1 << 20));
    let (counted, peak) = measure(|| query.count_cheapest());
    assert_eq!((counted.interrupt, counted.count.to_string().len()), (None, 3011));
    assert!(peak < 1 << 20, "{peak}");

    let (counted, peak) = measure(|| query.count_paths());
    assert!(peak < (1 << 20) + 2 * UNCHARGED, "{peak}, {:?}", counted.interrupt);
}

/// Clauses that give each column a queen would take 3.6 MB.
#[test]
fn learning_does_without_clauses_that_do_not_fit() {
    const LIMIT: usize = 1 << 20;
    let _alone = alone();
    let model = Queens::new(150).unwrap().model();
    let mut solver =
        Solver::new(Learning::default()).limits(Limits::default().memory(LIMIT).nodes(5));
    let (report, peak) = measure(|| solver.solve(&model));
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Nodes));
    assert!(peak < LIMIT, "{peak}");
}
