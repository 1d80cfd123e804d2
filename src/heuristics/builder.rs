//! Filling a table by searching backward from the goals, one distance after another.

use std::{fmt, mem};

use super::database::{DEAD_END, empty_table};
use super::{Abstraction, PatternDatabase};
use crate::problem::{Cost, CostExt, Error, SearchProblem};
use crate::search::{Interrupt, Limits, Monitor, Stop};

const FARTHEST: u8 = DEAD_END - 1;
/// The table is filled and swept in pieces of this size, with a look at the clock between them.
const PIECE: usize = 1 << 16;
/// Progress is reported after about this many states.
const REPORT_EVERY: u64 = 1 << 16;

/// Builds [`PatternDatabase`]s; the [module's example](super) shows how.
#[derive(Default)]
#[must_use]
pub struct Builder<'a> {
    limits: Limits,
    progress: Option<Box<dyn FnMut(u64) + 'a>>,
}

impl<'a> Builder<'a> {
    /// A builder without limits that reports nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits, which apply to each build afresh. A node is one abstract state.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `report` now and then, and at the end of a build, with the number of abstract states
    /// that it has expanded.
    pub fn progress(self, report: impl FnMut(u64) + 'a) -> Self {
        Self { progress: Some(Box::new(report)), ..self }
    }

    /// The distance to a goal of `problem` from each number of `abstraction`.
    ///
    /// It walks [`problem.reversed()`](SearchProblem::reversed) from its starts, so the database
    /// serves every problem with the same steps and goals.
    ///
    /// # Errors
    /// If a limit stops it, the problem cannot be reversed, a cost is negative or NaN, or a number
    /// is not below the abstraction's size.
    pub fn build<P, A>(
        &mut self,
        problem: &P,
        abstraction: A,
    ) -> Result<PatternDatabase<A>, Interrupt>
    where
        P: SearchProblem,
        A: Abstraction<P::State>,
    {
        let backward = problem.reversed().ok_or(Error::MissingCapability("reversed"))?;
        let mut flood = Flood::new(&backward, &abstraction, &self.limits)?;
        flood.run(self.progress.as_deref_mut().unwrap_or(&mut |_| ()))?;
        let distances = flood.table;
        Ok(PatternDatabase { abstraction, distances })
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Dijkstra's algorithm with a bucket for each distance.
struct Flood<'f, P: SearchProblem, A> {
    problem: &'f P,
    abstraction: &'f A,
    monitor: Monitor<'f, P>,
    table: Vec<u8>,
    /// By distance, the states to expand that no sweep of the table will find.
    waiting: Vec<Vec<P::State>>,
    /// Whether the abstraction has examples, so that the table itself can serve as the buckets.
    sweeps: bool,
    /// No entry is greater.
    horizon: u8,
}

impl<'f, P: SearchProblem, A: Abstraction<P::State>> Flood<'f, P, A> {
    fn new(problem: &'f P, abstraction: &'f A, limits: &'f Limits) -> Result<Self, Fault> {
        let (mut monitor, size) = (Monitor::new(limits), abstraction.size());
        monitor.reserve(size)?;
        let mut table = empty_table(size)?;
        while table.len() < size {
            monitor.poll()?;
            table.resize(size.min(table.len() + PIECE), DEAD_END);
        }
        let mut waiting: Vec<_> = (0..=FARTHEST).map(|_| Vec::new()).collect();
        let mut sweeps = false;
        for goal in problem.starts() {
            monitor.poll()?;
            let index = abstraction.index(&goal);
            if mem::take(table.get_mut(index).ok_or(Fault::OutOfRange)?) != 0 {
                sweeps = abstraction.example(index).is_some();
                wait(problem, goal, &mut waiting[0], &mut monitor)?;
            }
        }
        Ok(Self { problem, abstraction, monitor, table, waiting, sweeps, horizon: 0 })
    }

    fn run(&mut self, report: &mut dyn FnMut(u64)) -> Result<(), Fault> {
        let (mut distance, mut expanded, mut reported) = (0, 0, 0);
        let mut advance = |states: u64| {
            expanded += states;
            if expanded - reported >= REPORT_EVERY {
                reported = expanded;
                report(expanded);
            }
        };
        while distance <= self.horizon {
            if self.sweeps && distance > 0 {
                for first in (0..self.table.len()).step_by(PIECE) {
                    self.monitor.poll()?;
                    advance(self.sweep(first, distance)?);
                }
            }
            while let Some(state) = self.waiting[usize::from(distance)].pop() {
                self.monitor.budget.release_owned(self.problem.heap_bytes(&state));
                // A cheaper way may have been found since it was put there.
                if self.table[self.abstraction.index(&state)] == distance {
                    self.expand(&state, distance)?;
                    advance(1);
                }
            }
            self.monitor.budget.discard(&mut self.waiting[usize::from(distance)]);
            distance += 1;
        }
        report(expanded);
        Ok(())
    }

    /// Expands the entries at `distance` in the piece that begins at `first`, and counts them.
    #[inline(never)]
    fn sweep(&mut self, first: usize, distance: u8) -> Result<u64, Fault> {
        let mut expanded = 0;
        for start in (first..self.table.len().min(first + PIECE)).step_by(64) {
            let mut found = places_of(distance, &self.table[start..]);
            while found != 0 {
                let state = self.abstraction.example(start + found.trailing_zeros() as usize);
                self.expand(&state.ok_or(Fault::NoExample)?, distance)?;
                found &= found - 1;
                expanded += 1;
            }
        }
        Ok(expanded)
    }

    #[inline(always)]
    fn expand(&mut self, state: &P::State, distance: u8) -> Result<(), Fault> {
        self.monitor.expand(state)?;
        let Self { problem, abstraction, sweeps, horizon, .. } = self;
        let (table, mut farthest) = (&mut self.table[..], *horizon);
        for (action, next) in problem.successors(state) {
            let cost = problem.cost(state, &action, &next);
            if !cost.is_valid() {
                return Err(Fault::InvalidCost);
            }
            // The walk is backward, so the real step leads from `next` to `state`.
            let cost = if abstraction.counts(&next, state) { cost.to_f64() as u8 } else { 0 };
            let reached = distance.saturating_add(cost).min(FARTHEST);
            farthest = farthest.max(reached);
            let entry = table.get_mut(abstraction.index(&next)).ok_or(Fault::OutOfRange)?;
            let known = mem::replace(entry, reached.min(*entry));
            // Whether it improved is hard to predict, so it is asked last.
            if (!*sweeps || reached == distance) && reached < known {
                wait(*problem, next, &mut self.waiting[usize::from(reached)], &mut self.monitor)?;
            }
        }
        *horizon = farthest;
        Ok(())
    }
}

fn wait<P: SearchProblem>(
    problem: &P,
    state: P::State,
    bucket: &mut Vec<P::State>,
    monitor: &mut Monitor<P>,
) -> Result<(), Stop> {
    monitor.budget.reserve_owned(problem.heap_bytes(&state))?;
    monitor.budget.push(bucket, state)
}

/// A bit for each of the first 64 `entries` that is `distance`.
#[inline]
fn places_of(distance: u8, entries: &[u8]) -> u64 {
    /// Times this, the lowest bits of eight bytes meet in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut matches = [0; 64];
    let compare = |(is_match, &entry): (&mut u8, &u8)| *is_match = u8::from(entry == distance);
    match entries.first_chunk::<64>() {
        // A known length lets the compiler compare many at once.
        Some(chunk) => matches.iter_mut().zip(chunk).for_each(compare),
        None => matches.iter_mut().zip(entries).for_each(compare),
    }
    let words = matches.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    words.rfold(0, |found, word| found << 8 | word.wrapping_mul(GATHER) >> 56)
}

/// An [`Interrupt`] that is cheap to pass up from the inner loop.
#[derive(Clone, Copy)]
enum Fault {
    Stopped(Stop),
    InvalidCost,
    OutOfRange,
    NoExample,
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Fault> for Interrupt {
    fn from(fault: Fault) -> Self {
        let invalid = |text: &str| Error::Invalid(format!("an abstraction {text}")).into();
        match fault {
            Fault::Stopped(stop) => stop.into(),
            Fault::InvalidCost => Error::InvalidCost.into(),
            Fault::OutOfRange => invalid("gave a number that is not below its size"),
            Fault::NoExample => invalid("has examples for some of its numbers, but not for all"),
        }
    }
}
