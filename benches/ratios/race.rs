//! Timing two solvers side by side.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use statewalk::{Cost, Report};

const ROUNDS: u32 = 5;
/// Quick races get more rounds, until they have taken this long.
const SHORT: Duration = Duration::from_millis(1500);
/// A race that has taken this long ends after fewer rounds.
const LONG: Duration = Duration::from_secs(6);
const ROUNDS_IF_LONG: u32 = 3;

/// An answer, and the states expanded to find it: zero for work that is no search.
pub(crate) type Found<T> = (T, u64);

/// What one run took.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    pub(crate) time: Duration,
    pub(crate) expanded: u64,
}

/// The quickest run of each side.
#[derive(Clone, Copy)]
pub(crate) struct Race {
    pub(crate) ours: Effort,
    pub(crate) peer: Effort,
}

/// Runs the two in turn, and checks in every round that they give the same answer.
pub(crate) fn race<T: PartialEq + Debug>(
    mut ours: impl FnMut() -> Found<T>,
    mut peer: impl FnMut() -> Found<T>,
) -> Race {
    race_self_timed(|| timed(&mut ours), || timed(&mut peer))
}

/// Like [`race`], for sides that time themselves, as a peer in another process must.
pub(crate) fn race_self_timed<T: PartialEq + Debug>(
    mut ours: impl FnMut() -> (Found<T>, Duration),
    mut peer: impl FnMut() -> (Found<T>, Duration),
) -> Race {
    let (started, mut rounds) = (Instant::now(), Vec::new());
    loop {
        let [ours, peer] = [ours(), peer()].map(split);
        assert_eq!(ours.0, peer.0, "the two sides disagree");
        rounds.push([ours.1, peer.1]);
        let (spent, played) = (started.elapsed(), rounds.len() as u32);
        if spent > SHORT && played >= if spent > LONG { ROUNDS_IF_LONG } else { ROUNDS } {
            let best = |side: usize| rounds.iter().map(|round| round[side]).min().unwrap();
            return Race { ours: best(0), peer: best(1) };
        }
    }
}

/// The quickest of a few runs, for a job without a fair peer.
pub(crate) fn alone<T>(mut job: impl FnMut() -> Found<T>) -> Effort {
    (0..ROUNDS).map(|_| split(timed(&mut job)).1).min().unwrap()
}

fn split<T>(((answer, expanded), time): (Found<T>, Duration)) -> (T, Effort) {
    (answer, Effort { time, expanded })
}

pub(crate) fn timed<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (black_box(job()), started.elapsed())
}

/// The cost of a search's solution.
pub(crate) fn cost<S, A, C: Cost>(report: &Report<S, A, C>) -> Found<C> {
    (report.solution().expect("every instance has a solution").cost(), report.stats.expanded)
}

/// The number of steps in a search's solution.
pub(crate) fn steps<S, A, C: Cost>(report: &Report<S, A, C>) -> Found<u32> {
    let solution = report.solution().expect("every instance has a solution");
    (solution.actions().len() as u32, report.stats.expanded)
}

/// Several searches as one.
pub(crate) fn total<T>(searches: impl IntoIterator<Item = Found<T>>) -> Found<Vec<T>> {
    let mut sum = 0;
    let answers = searches.into_iter().map(|(answer, expanded)| {
        sum += expanded;
        answer
    });
    (answers.collect(), sum)
}
