//! Time limits and cancellation hold inside a list that has no end, and when calls turn slow.
//! The tests count the calls that come too late, and never the time.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use statewalk::{CancelToken, Limits, Stop};

use crate::allocator::alone;
use crate::jobs::every_job;
use crate::label::{Label, Owning};
use crate::script::{Capability, Script, children};

const BRIEF: Duration = Duration::from_millis(2);

fn time_ends_endless_lists<S: Label>() {
    for (place, script) in [
        Script::<S>::new(|_| (0..).map(|it| it % 100)),
        Script::new(|_| 1..),
        Script::new(|_| 1..10_000_000),
        Script::new(children).starting(|| Box::new(0..)),
        Script::new(children).starting(|| Box::new(std::iter::repeat(0))),
    ]
    .iter()
    .enumerate()
    {
        for (name, run) in every_job() {
            let (interrupt, _) = run(script, Limits::default().time(BRIEF));
            assert_eq!(interrupt, Some(Stop::Time.into()), "{name} on script {place}");
        }
    }
}

#[test]
fn time_ends_endless_successors_and_starts() {
    let _alone = alone();
    time_ends_endless_lists::<usize>();
    time_ends_endless_lists::<Owning>();
}

/// Counts calls, and runs `event` within the one of this number.
fn counter(number: usize, event: impl Fn()) -> (Arc<AtomicUsize>, impl Fn()) {
    let calls = Arc::new(AtomicUsize::new(0));
    (Arc::clone(&calls), move || {
        if calls.fetch_add(1, Relaxed) == number {
            event();
        }
    })
}

#[test]
fn cancelling_within_one_expansion_ends_it_soon() {
    let _alone = alone();
    for (name, run) in every_job() {
        let token = CancelToken::default();
        let limits = Limits::default().cancel_on(&token);
        let (listed, count) = counter(1000, move || token.cancel());
        let count = Arc::new(count);
        let script = Script::<usize>::new(move |_| {
            let count = Arc::clone(&count);
            (1..).inspect(move |_| count())
        });
        assert_eq!(run(&script, limits).0, Some(Stop::Cancelled.into()), "{name}");
        assert!(listed.load(Relaxed) <= 1000 + 2 * 64, "{name}: {listed:?}");
    }
}

/// However cheap the calls before, and so however seldom the clock is read.
#[test]
fn few_expansions_follow_a_cancellation() {
    let _alone = alone();
    for (name, run) in every_job() {
        let token = CancelToken::default();
        let limits = Limits::default().cancel_on(&token);
        let (calls, count) = counter(3000, move || token.cancel());
        let script = Script::<usize>::new(move |node| (count(), children(node)).1);
        let (interrupt, _) = run(&script.with(Capability::Tree), limits);
        assert_eq!(interrupt, Some(Stop::Cancelled.into()), "{name}");
        // The other thread may go on for any time between the count and the cancellation.
        assert!(name.ends_with("on 2") || calls.load(Relaxed) <= 3001 + 16, "{name}: {calls:?}");
    }
}

#[test]
fn few_expansions_follow_the_one_that_uses_up_the_time() {
    const TIME: Duration = Duration::from_millis(15);
    let _alone = alone();
    for (name, run) in every_job().into_iter().filter(|(name, _)| !name.ends_with("on 2")) {
        let (calls, count) = counter(1000, || std::thread::sleep(TIME));
        let script = Script::<usize>::new(move |node| (count(), children(node)).1);
        assert_eq!(run(&script, Limits::default().time(TIME)).0, Some(Stop::Time.into()), "{name}");
        assert!(calls.load(Relaxed) <= 1001 + 16, "{name}: {calls:?}");
    }
}
