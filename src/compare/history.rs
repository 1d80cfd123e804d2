//! The costs and bounds of an anytime search, as they change.

use std::time::{Duration, Instant};

use super::Amount;
use crate::{Cost, Observer};

/// Where an anytime search stood at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Milestone {
    /// The time since the search began.
    pub time: Duration,
    /// The cost of the best solution so far.
    pub cost: Option<Amount>,
    /// What the search had proved that any solution costs at least.
    pub lower_bound: Option<Amount>,
}

/// Hears of better solutions and higher bounds, but not of expansions, so that the search keeps
/// its speed and its threads.
pub(super) struct History {
    started: Instant,
    latest: Milestone,
    milestones: Vec<Milestone>,
    solutions: Thinning,
    bounds: Thinning,
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            started: Instant::now(),
            latest: Milestone { time: Duration::ZERO, cost: None, lower_bound: None },
            milestones: Vec::new(),
            solutions: Thinning::default(),
            bounds: Thinning::default(),
        }
    }

    fn mark(&mut self) {
        self.milestones.push(Milestone { time: self.started.elapsed(), ..self.latest });
    }

    /// The milestones up to `end`, in the user's units. There are none unless the search went on
    /// after a first solution.
    pub(super) fn until(
        self,
        end: Milestone,
        is_finished: bool,
        scale: Option<f64>,
    ) -> Vec<Milestone> {
        let with_solution = self.milestones.iter().filter(|it| it.cost.is_some()).count();
        if scale.is_none() || with_solution < 1 + usize::from(is_finished) {
            return Vec::new();
        }
        let last = Milestone { lower_bound: end.lower_bound.or(self.latest.lower_bound), ..end };
        let unscaled = |milestone: Milestone| Milestone {
            // The search's own clock started a moment after this one.
            time: milestone.time.min(end.time),
            cost: milestone.cost.and_then(|cost| cost.unscaled(scale)),
            lower_bound: milestone.lower_bound.and_then(|bound| bound.unscaled(scale)),
        };
        self.milestones.into_iter().chain([last]).map(unscaled).collect()
    }
}

impl<S, C: Cost> Observer<S, C> for History {
    fn improved(&mut self, cost: C) {
        self.latest.cost = Some(Amount::of(cost));
        if self.solutions.keeps_next() {
            self.mark();
        }
    }

    fn bounded(&mut self, bound: C) {
        self.latest.lower_bound = Some(Amount::of(bound));
        if self.bounds.keeps_next() {
            self.mark();
        }
    }

    fn watches_expansions(&self) -> bool {
        false
    }
}

/// Keeps the first 32 events, then about 22 for each doubling of their number. A bound can rise
/// with every expansion, which is too often to read the clock.
#[derive(Default)]
struct Thinning {
    seen: u64,
    next: u64,
}

impl Thinning {
    fn keeps_next(&mut self) -> bool {
        self.seen += 1;
        let is_kept = self.seen > self.next;
        if is_kept {
            self.next = self.seen + self.seen / 32;
        }
        is_kept
    }
}
