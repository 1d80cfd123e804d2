//! The first error of a successor function ends every job, and comes back.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use statewalk::prelude::*;
use statewalk::{Cause, Error};

use crate::allocator::alone;
use crate::jobs::every_job;
use crate::lineup::Testable;
use crate::script::children;

/// A binary tree without a goal, whose successors fail from the call of this `number` on.
fn failing(root: usize, number: usize) -> impl Testable<State = usize, Cost = u32> {
    let calls = Arc::new(AtomicUsize::new(0));
    let successors = move |&node: &usize| {
        if calls.fetch_add(1, Relaxed) < number { Ok(children(node)) } else { Err("no disk") }
    };
    statewalk::try_from_fn(root, successors, |_| false)
}

/// Subtrees 1 and 2 never meet.
fn both_ways(forward: usize, backward: usize) -> impl Testable {
    failing(1, forward).with_reversed(failing(2, backward))
}

fn failure() -> Error {
    Error::Successors(Cause::new("no disk"))
}

#[test]
fn an_error_is_never_taken_for_an_answer() {
    let _alone = alone();
    for (name, run) in every_job() {
        for number in [0, 1, 20] {
            let problem = both_ways(number, usize::MAX);
            let (interrupt, stats) = run(&problem, Limits::default());
            assert_eq!(interrupt, Some(failure().into()), "{name}");
            assert!(stats.expanded < 100, "{name}: {stats:?}");
            let (interrupt, stats) = run(&problem, Limits::default());
            assert_eq!((interrupt, stats.expanded), (Some(failure().into()), 0), "{name}, again");
        }
    }
}

#[test]
fn an_error_of_the_backward_half_comes_back_too() {
    let _alone = alone();
    for (name, run) in every_job().into_iter().filter(|(name, _)| name.starts_with("bidi")) {
        assert_eq!(
            run(&both_ways(usize::MAX, 5), Limits::default()).0,
            Some(failure().into()),
            "{name}"
        );
    }
}
