//! Timing two solvers side by side.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

const FEWEST_ROUNDS: u32 = 5;
/// Quick races get more rounds, until they have taken this long.
const LEAST_TIME: Duration = Duration::from_millis(1500);

/// The best time of each side.
#[derive(Clone, Copy)]
pub(crate) struct Race {
    pub(crate) ours: Duration,
    pub(crate) peer: Duration,
}

/// Runs the two in turn, and checks in every round that they give the same answer.
pub(crate) fn race<T: PartialEq + Debug>(
    mut ours: impl FnMut() -> T,
    mut peer: impl FnMut() -> T,
) -> Race {
    race_self_timed(|| timed(&mut ours), || timed(&mut peer))
}

/// Like [`race`], for sides that time themselves, as a peer in another process must.
pub(crate) fn race_self_timed<T: PartialEq + Debug>(
    mut ours: impl FnMut() -> (T, Duration),
    mut peer: impl FnMut() -> (T, Duration),
) -> Race {
    let (started, mut rounds) = (Instant::now(), 0);
    let mut best = Race { ours: Duration::MAX, peer: Duration::MAX };
    while rounds < FEWEST_ROUNDS || started.elapsed() < LEAST_TIME {
        let ((our_answer, ours), (peer_answer, peer)) = (ours(), peer());
        assert_eq!(our_answer, peer_answer, "the two sides disagree");
        best = Race { ours: best.ours.min(ours), peer: best.peer.min(peer) };
        rounds += 1;
    }
    best
}

pub(crate) fn timed<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (black_box(job()), started.elapsed())
}
