//! Tasks do not overlap: overload checking and detectable precedences, as Vilím names them.
//!
//! A task that cannot end before another's latest start must follow it, and so starts no sooner than
//! all such tasks can end. Latest starts are treated the same way, with time running backward.

use smallvec::SmallVec;

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Event, Literal, Reason, Store, Var};

/// The scope is the pairs of a start and a duration. Only a duration's least value is read.
pub(in crate::csp) struct Disjunctive;

/// A task that takes some time, seen with time running one way or the other.
#[derive(Clone, Copy)]
struct Task {
    vars: [Var; 2],
    is_mirrored: bool,
    earliest: i64,
    latest: i64,
    duration: i64,
}

type Tasks = SmallVec<[Task; 16]>;

impl Task {
    /// The tasks by earliest start.
    #[inline]
    fn all(scope: &[Var], domains: &Domains, is_mirrored: bool) -> Tasks {
        let task = |&vars: &[Var; 2]| {
            let ((least, most), duration) = (domains.bounds(vars[0]), domains.min(vars[1]));
            let (earliest, latest) =
                if is_mirrored { (-most - duration, -least - duration) } else { (least, most) };
            (duration > 0).then_some(Self { vars, is_mirrored, earliest, latest, duration })
        };
        let mut tasks: Tasks = scope.as_chunks().0.iter().filter_map(task).collect();
        tasks.sort_unstable_by_key(|task| task.earliest);
        tasks
    }

    #[inline]
    fn starts_from(&self, time: i64) -> Literal {
        if self.is_mirrored {
            Literal::AtMost(self.vars[0], (-time).saturating_sub(self.duration))
        } else {
            Literal::AtLeast(self.vars[0], time)
        }
    }

    #[inline]
    fn blame(&self, (earliest, latest): (i64, i64), reason: &mut Reason<'_>) {
        reason.add(self.starts_from(earliest));
        reason.add(!self.starts_from(latest + 1));
        reason.at_least(self.vars[1], self.duration);
    }

    #[inline]
    fn earliest_end(&self) -> i64 {
        self.earliest + self.duration
    }

    #[inline]
    fn latest_end(&self) -> i64 {
        self.latest + self.duration
    }
}

/// When the last unbroken stretch of work begins and ends, if `tasks` run as early as they can.
fn stretch<'t>(tasks: impl Iterator<Item = &'t Task>) -> (i64, i64) {
    tasks.fold((i64::MIN + 1, i64::MIN + 1), |(begin, end), task| {
        if task.earliest >= end {
            (task.earliest, task.earliest_end())
        } else {
            (begin, end.saturating_add(task.duration))
        }
    })
}

#[inline]
fn predecessors(tasks: &[Task], of: usize) -> impl Iterator<Item = &Task> + Clone {
    let end = tasks[of].earliest_end();
    tasks[..of].iter().chain(&tasks[of + 1..]).filter(move |task| task.latest < end)
}

#[inline]
fn due_by(tasks: &[Task], time: i64) -> impl Iterator<Item = &Task> + Clone {
    tasks.iter().filter(move |task| task.latest_end() <= time)
}

/// A time by which more is due than can be done.
#[inline]
fn overload(tasks: &[Task]) -> Option<i64> {
    tasks.iter().map(Task::latest_end).find(|&time| stretch(due_by(tasks, time)).1 > time)
}

impl Propagator for Disjunctive {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        for is_mirrored in [false, true] {
            let tasks = Task::all(scope, store, is_mirrored);
            if !is_mirrored && overload(&tasks).is_some() {
                return Err(Conflict);
            }
            for (at, task) in tasks.iter().enumerate() {
                let (_, ready) = stretch(predecessors(&tasks, at));
                if ready > task.earliest {
                    store.impose(task.starts_from(ready))?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn wakes_on(&self, position: usize) -> Event {
        if position.is_multiple_of(2) { Event::Bounds } else { Event::Min }
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Late
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let sides = [false, true].map(|is_mirrored| Task::all(scope, domains, is_mirrored));
        for tasks in &sides {
            for (at, task) in tasks.iter().enumerate() {
                let (begin, ready) = stretch(predecessors(tasks, at));
                if ready > task.latest {
                    let before = predecessors(tasks, at).filter(|it| it.earliest >= begin);
                    let last_start = before.clone().map(|it| it.latest).fold(i64::MIN, i64::max);
                    let begin_at_least =
                        begin - ready.saturating_sub(task.latest + 1).min(Var::LIMIT);
                    task.blame((last_start + 1 - task.duration, task.latest), reason);
                    before.for_each(|it| it.blame((begin_at_least, last_start), reason));
                    return true;
                }
            }
        }
        let Some(time) = overload(&sides[0]) else { return false };
        let (begin, end) = stretch(due_by(&sides[0], time));
        for task in due_by(&sides[0], time).filter(|task| task.earliest >= begin) {
            task.blame((begin, end - 1 - task.duration), reason);
        }
        true
    }
}
