//! Tasks that run at one time never demand more than a capacity: the timetable method.
//!
//! A task surely runs from its latest start to its earliest end. These compulsory parts add up to a
//! profile, and each task is pushed off the stretches where it would not fit on top.

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Reason, Run, Store, Var};

/// The scope is the capacity, and then a start, a duration and a demand for each task. Only the least
/// duration and demand are read.
pub(in crate::csp) struct Cumulative;

struct Task {
    vars: [Var; 3],
    earliest: i64,
    latest: i64,
    duration: i64,
    demand: i64,
}

/// From `begin` up to but not including `end`, the compulsory parts demand `height`.
struct Stretch {
    begin: i64,
    end: i64,
    height: i128,
}

impl Task {
    #[inline]
    fn all(scope: &[Var], domains: &Domains) -> Vec<Self> {
        let task = |&vars: &[Var; 3]| {
            let (earliest, latest) = domains.bounds(vars[0]);
            let (duration, demand) = (domains.min(vars[1]), domains.min(vars[2]));
            (duration > 0 && demand > 0).then_some(Self {
                vars,
                earliest,
                latest,
                duration,
                demand,
            })
        };
        scope[1..].as_chunks().0.iter().filter_map(task).collect()
    }

    #[inline]
    fn is_part_of(&self, stretch: &Stretch) -> bool {
        self.latest <= stretch.begin && stretch.end <= self.earliest + self.duration
    }

    #[inline]
    fn is_barred_from(&self, stretch: &Stretch, capacity: i64) -> bool {
        stretch.height + i128::from(self.demand) > capacity.into() && !self.is_part_of(stretch)
    }

    /// Adds that it starts by `started` and still runs at `running`.
    #[inline]
    fn blame(&self, (started, running): Run, reason: &mut Reason<'_>) {
        reason.at_most(self.vars[0], started);
        reason.at_least(self.vars[0], running + 1 - self.duration);
        reason.at_least(self.vars[1], self.duration);
        reason.at_least(self.vars[2], self.demand);
    }
}

#[inline]
fn profile(tasks: &[Task]) -> Vec<Stretch> {
    let compulsory = tasks.iter().filter(|task| task.latest < task.earliest + task.duration);
    let mut steps: Vec<Run> = compulsory
        .flat_map(|it| [(it.latest, it.demand), (it.earliest + it.duration, -it.demand)])
        .collect();
    steps.sort_unstable();
    let mut height = 0;
    let stretches = steps.windows(2).filter_map(|pair| {
        height += i128::from(pair[0].1);
        let (begin, end) = (pair[0].0, pair[1].0);
        (begin < end && height > 0).then_some(Stretch { begin, end, height })
    });
    stretches.collect()
}

/// Names tasks of `stretch` that run all through `first..=last`, until they pass the capacity.
#[inline]
fn blame_stretch(
    tasks: &[Task],
    stretch: &Stretch,
    (first, last): Run,
    (capacity, mut demand): (Var, i64),
    reason: &mut Reason<'_>,
) {
    let most = reason.domains.max(capacity);
    let mut parts: Vec<&Task> = tasks.iter().filter(|task| task.is_part_of(stretch)).collect();
    parts.sort_unstable_by_key(|task| (!reason.is_subject(task.vars[0]), -task.demand));
    for task in parts {
        if demand <= most {
            demand += task.demand;
            task.blame((first, last), reason);
        }
    }
    reason.at_most(capacity, demand - 1);
}

impl Propagator for Cumulative {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let tasks = Task::all(scope, store);
        let profile = profile(&tasks);
        let heights =
            profile.iter().map(|it| it.height).chain(tasks.iter().map(|it| it.demand.into()));
        store
            .at_least(scope[0], i64::try_from(heights.fold(0, i128::max)).map_err(|_| Conflict)?)?;
        let capacity = store.max(scope[0]);
        for task in tasks.iter().filter(|task| task.earliest < task.latest) {
            let (start, is_barred) =
                (task.vars[0], |it: &&Stretch| task.is_barred_from(it, capacity));
            let overlaps =
                |it: &Stretch, start: i64| start < it.end && it.begin < start + task.duration;
            for stretch in profile.iter().filter(is_barred) {
                if overlaps(stretch, store.min(start)) {
                    store.at_least(start, stretch.end)?;
                }
            }
            for stretch in profile.iter().rev().filter(is_barred) {
                if overlaps(stretch, store.max(start)) {
                    store.at_most(start, stretch.begin - task.duration)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        match position {
            0 => Event::Max,
            _ if position % 3 == 1 => Event::Bounds,
            _ => Event::Min,
        }
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Late
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let (tasks, capacity) = (Task::all(scope, domains), domains.max(scope[0]));
        if let Some(task) = tasks.iter().find(|task| task.demand > capacity) {
            reason.at_most(scope[0], capacity);
            reason.at_least(task.vars[1], 1);
            reason.at_least(task.vars[2], capacity + 1);
            return true;
        }
        let profile = profile(&tasks);
        if let Some(stretch) = profile.iter().find(|stretch| stretch.height > capacity.into()) {
            let middle = stretch.begin.midpoint(stretch.end - 1);
            blame_stretch(&tasks, stretch, (middle, middle), (scope[0], 0), reason);
            return true;
        }
        // A task that overlaps a full stretch wherever it starts.
        for task in &tasks {
            let last = task.earliest + task.duration - 1;
            let is_met = |it: &&Stretch| task.latest < it.end && it.begin <= last;
            if let Some(stretch) =
                profile.iter().filter(is_met).find(|it| task.is_barred_from(it, capacity))
            {
                let started = task.latest.max(stretch.begin);
                let running = last.min(started);
                task.blame((started, running), reason);
                blame_stretch(&tasks, stretch, (running, started), (scope[0], task.demand), reason);
                return true;
            }
        }
        false
    }
}
