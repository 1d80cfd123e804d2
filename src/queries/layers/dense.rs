//! The layers of a problem whose dense index has an inverse.
//!
//! ```text
//! for each piece of the table, on any thread
//!     close its open numbers
//!     for each of them: open the unseen numbers of its state's successors
//! ```
//!
//! A small layer is also listed, so that a deep and narrow space is not scanned once for each depth.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::{iter, mem};

use super::crew::{Crew, Pieces};
use super::pending::{CAPACITY, Pending, retain};
use super::store::{Store, VISIT_WORK, Visit, partial_inverse};
use super::two_bits::{GROUP, PER_WORD, TwoBits, View};
use super::varint;
use crate::engines::for_each_successor;
use crate::problem::{DenseIndex, SearchProblem};
use crate::search::{Budget, Interrupt};
use crate::store::Halt;
use crate::support::threads::lock;

pub(super) struct Dense<'a, P> {
    problem: &'a P,
    crew: &'a Crew<P>,
    table: Table,
    /// The numbers of every layer, as rising gaps, if all are kept.
    history: Option<Vec<Vec<u8>>>,
}

/// The part of the store that threads share, whatever the problem.
struct Table {
    bits: TwoBits,
    size: usize,
    /// The number of layers that are made.
    layers: usize,
    latest: Tally,
    next: Mutex<Tally>,
}

/// The size of a layer, and its numbers unless they are too many.
struct Tally {
    count: u64,
    /// It never grows past its first capacity.
    list: Vec<usize>,
}

impl Tally {
    fn listed(&self) -> Option<&[usize]> {
        (self.list.len() as u64 == self.count).then_some(&self.list)
    }
}

impl<'a, P: SearchProblem> Dense<'a, P> {
    /// `None` if the index has no inverse, or the table does not fit.
    pub(super) fn new(
        (problem, index): (&'a P, &impl DenseIndex<P::State>),
        crew: &'a Crew<P>,
        keeps_all: bool,
        budget: &mut Budget,
    ) -> Option<Self> {
        let start = index.index(&problem.starts().into_iter().next()?);
        if start >= index.size() || index.state_at(start).is_none() {
            return None;
        }
        let table = Table::new(index.size(), crew.threads(), budget)?;
        Some(Self { problem, crew, table, history: keeps_all.then(Vec::new) })
    }
}

impl<P: SearchProblem> Store<P::State> for Dense<'_, P> {
    fn advance(&mut self, budget: &mut Budget) -> Result<u64, Interrupt> {
        let table = &self.table;
        if table.layers == 0 {
            let (index, mut opener) = (index_of(self.problem), Opener::new(table, false));
            for start in self.problem.starts() {
                opener.open(&mut [index.index(&start)], false)?;
                budget.tick(VISIT_WORK)?;
            }
            opener.finish();
        } else {
            let piece = budget.thresholds().sweep_piece;
            let pieces = match table.latest.listed() {
                Some(list) => Pieces::new(list.len(), piece),
                None => Pieces::new(table.bits.groups(), piece.div_ceil(GROUP)),
            };
            let is_cached = table.size / 4 <= budget.thresholds().cached_two_bit_bytes;
            self.crew.run(self.problem, table.latest.count, budget, &|problem, seat, budget| {
                let expand = if is_cached { expand::<P, true> } else { expand::<P, false> };
                expand(problem, table, &pieces, seat.count > 1, budget)
            })?;
        }
        self.table.finish_layer();
        if let Some(history) = &mut self.history {
            let gaps = self.table.gaps(budget)?;
            budget.push(history, gaps)?;
        }
        Ok(self.table.latest.count)
    }

    fn scan(
        &mut self,
        depth: usize,
        budget: &mut Budget,
        visit: Visit<P::State>,
    ) -> Result<(), Interrupt> {
        let index = index_of(self.problem);
        let numbers = match &self.history {
            Some(history) => from_gaps(&history[depth]),
            None => self.table.latest_numbers(),
        };
        for number in numbers {
            let state = index.state_at(number).ok_or_else(partial_inverse)?;
            if visit(state, budget)? == ControlFlow::Break(()) {
                break;
            }
            budget.tick(VISIT_WORK)?;
        }
        Ok(())
    }

    fn capacity(&self) -> Option<u64> {
        Some(self.table.size as u64)
    }
}

/// Each thread asks for its own, since an index need not be `Sync`.
#[inline(always)]
fn index_of<P: SearchProblem>(problem: &P) -> impl DenseIndex<P::State> {
    problem.dense_index().expect("a problem gives the same answer each time")
}

/// One thread's share of a layer. A table that `IS_CACHED` is read at once. In any other, the
/// successors wait while their bits are fetched.
#[inline(never)]
fn expand<P: SearchProblem, const IS_CACHED: bool>(
    problem: &P,
    table: &Table,
    pieces: &Pieces,
    is_shared: bool,
    budget: &mut Budget,
) -> Result<(), Interrupt> {
    let (index, mut opener) = (index_of(problem), Opener::new(table, is_shared));
    let (next, mut numbers) = (opener.view, Vec::new());
    let mut room = [0; CAPACITY];
    let mut pending = Pending::new(&mut room);
    while table.close_piece(pieces, is_shared, &mut numbers, budget)? {
        for &number in &numbers {
            let Some(state) = index.state_at(number) else { return Err(partial_inverse()) };
            budget.expand()?;
            for_each_successor(
                problem,
                &state,
                budget,
                #[inline(always)]
                |(_, successor, _), _| {
                    let number = index.index(&successor);
                    if !IS_CACHED {
                        next.prefetch(number);
                    }
                    let is_full = pending.push_if(number, !IS_CACHED || next.is_unseen(number));
                    if is_full { opener.open(pending.take(), IS_CACHED) } else { Ok(()) }
                },
            )?;
        }
    }
    opener.open(pending.take(), IS_CACHED)?;
    opener.finish();
    Ok(())
}

impl Table {
    #[inline]
    fn new(size: usize, threads: usize, budget: &mut Budget) -> Option<Self> {
        let (words, thresholds) = (size.div_ceil(PER_WORD), budget.thresholds());
        // So a layer that is scanned has a state for each group, unless the table is vast.
        let most_listed = words.div_ceil(GROUP).min(thresholds.most_listed);
        let piece = PER_WORD * thresholds.sweep_piece.next_multiple_of(GROUP).min(words);
        let bytes =
            TwoBits::bytes(words) + (2 * most_listed + threads * piece) * size_of::<usize>();
        let bits = (bytes <= budget.spare()).then(|| TwoBits::new(words))??;
        budget.reserve(bytes).ok()?;
        let tally = || Tally { count: 0, list: Vec::with_capacity(most_listed) };
        Some(Self { bits, size, layers: 0, latest: tally(), next: Mutex::new(tally()) })
    }

    /// Closes a piece of the latest layer and puts it into `numbers`, unless none is left.
    #[inline]
    fn close_piece(
        &self,
        pieces: &Pieces,
        is_shared: bool,
        numbers: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Result<bool, Interrupt> {
        let Some(piece) = pieces.take() else { return Ok(false) };
        let view = self.bits.at(self.layers - 1, is_shared);
        budget.tick(GROUP)?;
        numbers.clear();
        if let Some(list) = self.latest.listed() {
            numbers.extend(list[piece].iter().inspect(|&&number| view.close(number)));
        } else {
            piece.for_each(|group| view.close_group(group, numbers));
        }
        Ok(true)
    }

    #[inline]
    fn finish_layer(&mut self) {
        let mut next = lock(&self.next);
        mem::swap(&mut self.latest, &mut next);
        next.count = 0;
        next.list.clear();
        if self.latest.listed().is_some() {
            self.latest.list.sort_unstable();
        }
        self.layers += 1;
    }

    /// In rising order.
    #[inline]
    fn latest_numbers(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        let view = self.bits.at(self.layers - 1, false);
        match self.latest.listed() {
            Some(list) => Box::new(list.iter().copied()),
            None => Box::new(view.all_open()),
        }
    }

    #[inline]
    fn gaps(&self, budget: &mut Budget) -> Result<Vec<u8>, Interrupt> {
        let (mut gaps, mut last) = (Vec::new(), 0);
        for number in self.latest_numbers() {
            budget.make_room(&mut gaps, varint::LONGEST)?;
            varint::write((number - mem::replace(&mut last, number)) as u64, &mut gaps);
            budget.tick(1)?;
        }
        budget.release(gaps.capacity() - gaps.len());
        gaps.shrink_to_fit();
        Ok(gaps)
    }
}

#[inline]
fn from_gaps(mut gaps: &[u8]) -> Box<dyn Iterator<Item = usize> + '_> {
    let mut number = 0;
    Box::new(iter::from_fn(move || {
        number += varint::read(&mut gaps)? as usize;
        Some(number)
    }))
}

/// Opens the numbers that one thread reaches, a batch at a time.
struct Opener<'t> {
    table: &'t Table,
    view: View<'t>,
    opened: u64,
    is_listing: bool,
}

impl<'t> Opener<'t> {
    #[inline]
    fn new(table: &'t Table, is_shared: bool) -> Self {
        Self { table, view: table.bits.at(table.layers, is_shared), opened: 0, is_listing: true }
    }

    /// Opens those of `numbers` that are unseen. They are only those already if `are_unseen`.
    #[inline(never)]
    fn open(&mut self, numbers: &mut [usize], are_unseen: bool) -> Result<(), Halt> {
        let (view, size) = (self.view, self.table.size);
        // Reading comes first, because most are seen, and a write that threads share is slow.
        let unseen = if are_unseen { numbers } else { retain(numbers, |it| view.is_unseen(it)) };
        let (mut opened, mut is_in_range) = (0, true);
        let mut open = |number| {
            let is_new = if number < size {
                view.open(number)
            } else {
                is_in_range = false;
                false
            };
            opened += u64::from(is_new);
            is_new
        };
        if self.is_listing {
            let (new, list) = (retain(unseen, open), &mut lock(&self.table.next).list);
            self.is_listing = new.len() <= list.capacity() - list.len();
            list.extend_from_slice(if self.is_listing { new } else { &[] });
        } else {
            for &mut number in unseen {
                open(number);
            }
        }
        self.opened += opened;
        if is_in_range { Ok(()) } else { Err(Halt::IndexOutOfRange) }
    }

    #[inline]
    fn finish(&self) {
        lock(&self.table.next).count += self.opened;
    }
}
