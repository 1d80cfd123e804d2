//! Filling a table backward from the goals: Dijkstra's algorithm with a bucket for each distance.
//!
//! ```text
//! for each distance
//!     if the abstraction has examples, for each slab of the table: expand its entries at that distance
//!     while states wait at that distance: expand some of them
//! ```
//!
//! Each "expand" is a round, which the crew of a sweep shares. With examples the table itself serves
//! as the buckets, and a state waits only if a free step finds it behind the scan.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::Abstraction;
use super::database::{DEAD_END, empty_table};
use super::relaxation::{FARTHEST, Found, Relaxation, Table, Way};
use crate::problem::{Error, SearchProblem};
use crate::queries::layers::{CAPACITY, Crew, Pieces};
use crate::search::{Budget, Interrupt};
use crate::store::Halt;
use crate::support::bits::set_bits;
use crate::support::threads::lock;

/// The table is cleared in pieces of this size, with a look at the clock between them.
const PIECE: usize = 1 << 16;
/// Progress is reported after at least this many states.
const REPORT_EVERY: u64 = 1 << 16;

/// What the threads of a round share.
pub(super) struct Round<'f, P: SearchProblem, A> {
    problem: &'f P,
    abstraction: &'f A,
    table: Table,
    /// What to expand: these states, or else a bit for each entry from `first` on.
    states: Vec<P::State>,
    slab: Vec<u64>,
    first: usize,
    /// What each thread has found.
    found: Mutex<Vec<Found<P::State>>>,
}

/// The distance to a goal from each number of `abstraction`.
pub(super) fn distances<'f, P: SearchProblem, A: Abstraction<P::State>>(
    (problem, abstraction): (&'f P, &'f A),
    crew: &Crew<Round<'f, P, A>>,
    report: &mut dyn FnMut(u64),
    budget: &mut Budget,
) -> Result<Vec<u8>, Interrupt> {
    let backward = problem.reversed().ok_or(Error::MissingCapability("reversed"))?;
    let table = Table::new(cleared(abstraction.size(), budget)?);
    let (states, slab, first, found) = Default::default();
    let round = Round { problem, abstraction, table, states, slab, first, found };
    let waiting = (0..=FARTHEST).map(|_| Vec::new()).collect();
    let mut flood = Flood { backward, crew, round, waiting, report, reported: 0 };
    let result = flood.start(budget).and_then(|()| flood.run(budget));
    unless_failed(&flood.backward, result)?;
    // The vector is converted in place.
    Ok(flood.round.table.entries.into_iter().map(AtomicU8::into_inner).collect())
}

/// The reversed problem's own error comes before any other. The forward one may not know of it.
fn unless_failed(
    backward: &impl SearchProblem,
    result: Result<(), Interrupt>,
) -> Result<(), Interrupt> {
    backward.failure().map_or(result, |failure| Err(failure.into()))
}

fn cleared(size: usize, budget: &mut Budget) -> Result<Vec<AtomicU8>, Interrupt> {
    budget.reserve(size)?;
    let mut entries = empty_table(size)?;
    while entries.len() < size {
        budget.poll()?;
        entries.resize_with(size.min(entries.len() + PIECE), || AtomicU8::new(DEAD_END));
    }
    Ok(entries)
}

struct Flood<'a, 'f, P: SearchProblem, A, B> {
    backward: B,
    crew: &'a Crew<Round<'f, P, A>>,
    round: Round<'f, P, A>,
    /// By distance, the states that no scan of the table will find.
    waiting: Vec<Vec<P::State>>,
    report: &'a mut dyn FnMut(u64),
    reported: u64,
}

impl<P, A, B> Flood<'_, '_, P, A, B>
where
    P: SearchProblem,
    A: Abstraction<P::State>,
    B: SearchProblem<State = P::State>,
{
    fn start(&mut self, budget: &mut Budget) -> Result<(), Interrupt> {
        let Round { abstraction, table, .. } = &mut self.round;
        for goal in self.backward.starts() {
            budget.poll()?;
            let index = abstraction.index(&goal);
            if mem::take(table.entries.get_mut(index).ok_or(Halt::AbstractionOutOfRange)?.get_mut())
                != 0
            {
                table.has_examples = abstraction.example(index).is_some();
                budget.reserve_owned(self.backward.heap_bytes(&goal))?;
                budget.push(&mut self.waiting[0], goal)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, budget: &mut Budget) -> Result<(), Interrupt> {
        let size = self.round.table.entries.len();
        let per_round = budget.thresholds().round_pieces * budget.thresholds().sweep_piece;
        while self.round.table.distance <= self.round.table.horizon.load(Relaxed) {
            let Table { distance, has_examples, .. } = self.round.table;
            if has_examples && distance > 0 {
                for first in (0..size).step_by(64 * per_round) {
                    let count = self.round.scan(first, size.min(first + 64 * per_round), budget)?;
                    self.play(self.round.slab.len(), count, budget)?;
                }
            }
            self.round.table.scanned = size;
            while let bucket = &mut self.waiting[usize::from(distance)]
                && !bucket.is_empty()
            {
                let count = bucket.len().min(per_round);
                budget.make_room(&mut self.round.states, count)?;
                self.round.states.extend(bucket.drain(bucket.len() - count..));
                self.play(count, count as u64, budget)?;
            }
            budget.discard(&mut self.waiting[usize::from(distance)]);
            self.round.table.distance += 1;
        }
        (self.report)(budget.expanded());
        Ok(())
    }

    /// Plays the round, whose `count` states are in this many `places`.
    fn play(&mut self, places: usize, count: u64, budget: &mut Budget) -> Result<(), Interrupt> {
        let pieces =
            Pieces::new(if count == 0 { 0 } else { places }, budget.thresholds().sweep_piece);
        if self.crew.shares(count, budget) {
            // The reversed problem's type is not known to be `Sync`, so each thread has its own.
            self.crew.run(&self.round, count, budget, &|round, _, budget| {
                let backward = round.problem.reversed();
                let backward = backward.ok_or(Error::MissingCapability("reversed"))?;
                unless_failed(&backward, round.expand(&backward, &pieces, true, budget))
            })?;
        } else {
            self.round.expand(&self.backward, &pieces, false, budget)?;
        }
        for state in self.round.states.drain(..) {
            budget.release_owned(self.backward.heap_bytes(&state));
        }
        for (distance, state) in lock(&self.round.found).drain(..).flatten() {
            budget.reserve_owned(self.backward.heap_bytes(&state))?;
            budget.push(&mut self.waiting[usize::from(distance)], state)?;
        }
        if budget.expanded() - self.reported >= REPORT_EVERY {
            self.reported = budget.expanded();
            (self.report)(self.reported);
        }
        Ok(())
    }
}

impl<P: SearchProblem, A: Abstraction<P::State>> Round<'_, P, A> {
    /// Makes the slab of the entries from `first` to `end`, and counts those to expand.
    fn scan(&mut self, first: usize, end: usize, budget: &mut Budget) -> Result<u64, Interrupt> {
        budget.poll()?;
        let (chunks, distance) =
            (self.table.entries[first..end].chunks_mut(64), self.table.distance);
        self.slab.clear();
        budget.make_room(&mut self.slab, chunks.len())?;
        self.slab.extend(chunks.map(|chunk| places_of(distance, chunk)));
        (self.first, self.table.scanned) = (first, end);
        Ok(self.slab.iter().filter(|&&it| it != 0).map(|it| u64::from(it.count_ones())).sum())
    }

    /// One thread's share of the round.
    #[inline(never)]
    fn expand(
        &self,
        backward: &impl SearchProblem<State = P::State>,
        pieces: &Pieces,
        is_shared: bool,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let (abstraction, table, held) = (self.abstraction, &self.table, budget.held());
        let mut room = [Way::default(); CAPACITY];
        let mut relaxation = Relaxation::new(table, abstraction, &mut room, is_shared);
        while let Some(piece) = pieces.take() {
            if self.states.is_empty() {
                for word in piece {
                    for bit in set_bits(self.slab[word]) {
                        let state = abstraction.example(self.first + 64 * word + bit);
                        relaxation.expand(backward, &state.ok_or(Halt::NoExample)?, budget)?;
                    }
                }
            } else {
                for state in &self.states[piece] {
                    if !table.is_stale(|| abstraction.index(state)) {
                        relaxation.expand(backward, state, budget)?;
                    }
                }
            }
        }
        let found = relaxation.finish(backward, budget)?;
        // The calling thread pays for them from here on.
        budget.release(budget.held() - held);
        lock(&self.found).push(found);
        Ok(())
    }
}

/// A bit for each of up to 64 `entries` that is `distance`. Being exclusive, they can be read many
/// at once.
#[inline]
fn places_of(distance: u8, entries: &mut [AtomicU8]) -> u64 {
    /// Times this, the lowest bits of eight bytes meet in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut matches = [0; 64];
    let compare = |(is_match, entry): (&mut u8, &mut AtomicU8)| {
        *is_match = u8::from(*entry.get_mut() == distance);
    };
    match entries.first_chunk_mut::<64>() {
        // A known length lets the compiler compare many at once.
        Some(chunk) => matches.iter_mut().zip(chunk).for_each(compare),
        None => matches.iter_mut().zip(entries).for_each(compare),
    }
    let words = matches.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    words.rfold(0, |found, word| found << 8 | word.wrapping_mul(GATHER) >> 56)
}
