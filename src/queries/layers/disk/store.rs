//! The store that keeps every layer in a folder.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::codec::{Codec, codec_of};
use super::folder::{LayerFile, LayerFolder};
use super::merge::difference;
use super::record::{Bytes, Record};
use super::run::{Reader, Run, Writer};
use super::sorter::{Scratch, Sorter};
use crate::engines::for_each_successor;
use crate::problem::{DenseIndex, Encode, Error, SearchProblem, StateKey, can_exist};
use crate::queries::layers::Crew;
use crate::queries::layers::store::{Store, VISIT_WORK, Visit, partial_inverse};
use crate::search::{Budget, Interrupt};
use crate::store::{Halt, is_tree};
use crate::support::threads::lock;

/// On resuming, the first layers are made again and compared, until this many states are expanded.
const COMPARED_STATES: u64 = 200;

type Opened<'a, P> = Result<Box<dyn Store<<P as SearchProblem>::State> + 'a>, Interrupt>;

/// The store in `folder`, with any layers that it holds.
pub(in super::super) fn open<'a, P: SearchProblem>(
    problem: &'a P,
    crew: &Crew<P>,
    folder: &LayerFolder,
    budget: &mut Budget,
) -> Opened<'a, P> {
    open_by(codec_of(problem), problem, crew, folder, budget)
}

/// Only the store that the problem's types call for is compiled.
fn open_by<'a, P: SearchProblem, K: StateKey<P::State>, I: DenseIndex<P::State>>(
    codec: Option<Codec<K, I>>,
    problem: &'a P,
    crew: &Crew<P>,
    folder: &LayerFolder,
    budget: &mut Budget,
) -> Opened<'a, P> {
    if const { !can_exist::<Codec<K, I>>() } {
        Err(no_inverse())
    } else if const { matches!(K::Key::SIZE, Some(..=8)) } {
        Disk::<P, u64>::open(codec, problem, crew, folder, budget)
    } else {
        Disk::<P, Bytes>::open(codec, problem, crew, folder, budget)
    }
}

#[cold]
fn no_inverse() -> Interrupt {
    let text = "layers on disk need a key with its inverse, or else a dense index with its inverse";
    Error::Invalid(text.into()).into()
}

struct Disk<'a, P, R> {
    problem: &'a P,
    crew: Crew<P>,
    shelf: Shelf<R>,
    /// The layers that have been reported. Those of an earlier sweep come first.
    reported: usize,
    capacity: Option<u64>,
}

impl<'a, P: SearchProblem, R: Record> Disk<'a, P, R> {
    fn open(
        codec: Option<Codec<impl StateKey<P::State>, impl DenseIndex<P::State>>>,
        problem: &'a P,
        crew: &Crew<P>,
        folder: &LayerFolder,
        budget: &mut Budget,
    ) -> Opened<'a, P> {
        let codec = codec.ok_or_else(no_inverse)?;
        if let Some(start) = problem.starts().into_iter().next() {
            codec.state(&codec.record::<_, R>(&start, &mut Vec::new())).ok_or_else(no_inverse)?;
        }
        let forgets = problem.is_undirected() || is_tree(problem);
        let shelf = Shelf::open(folder, &codec.describe(), forgets, budget)?;
        let Scratch { bytes, block_bytes, .. } = shelf.scratch;
        let crew = crew.at_most(bytes / (Scratch::FEWEST_BLOCKS * block_bytes));
        let capacity = if let Codec::Index(it) = codec { Some(it.size() as u64) } else { None };
        let disk = Self { problem, crew, shelf, reported: 0, capacity };
        // A limit on nodes is for new layers, or a small one would never let the sweep go on.
        let budget = &mut Budget::new(&budget.remaining().nodes(u64::MAX));
        for depth in 0..disk.shelf.compared_layers() {
            disk.shelf.compare(depth, disk.candidates(depth, budget)?, budget)?;
        }
        Ok(Box::new(disk))
    }

    /// Runs of the starts, or of the successors of the layer before `depth`.
    fn candidates(&self, depth: usize, budget: &mut Budget) -> Result<Vec<Run>, Interrupt> {
        let Shelf { scratch, layers, counts, .. } = &self.shelf;
        let Some(last) = depth.checked_sub(1) else {
            let (codec, key) = (codec_of(self.problem).ok_or_else(no_inverse)?, &mut Vec::new());
            let mut sorter = Sorter::<R>::new(scratch, 1, budget)?;
            for start in self.problem.starts() {
                sorter.push(codec.record(&start, key), budget)?;
                budget.tick(VISIT_WORK)?;
            }
            return sorter.finish(budget);
        };
        let (rest, runs) = (Arc::new(Mutex::new(Some(layers[last].clone()))), Mutex::new(vec![]));
        self.crew.run(self.problem, counts[last], budget, &|problem, seat, budget| {
            let mut sorter = Sorter::<R>::new(scratch, seat.count, budget)?;
            expand(problem, Reader::sharing(&layers[last], &rest), &mut sorter, budget)?;
            let own = sorter.finish(budget)?;
            lock(&runs).extend(own);
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&runs)))
    }
}

/// One thread's share of a layer.
fn expand<P: SearchProblem, R: Record>(
    problem: &P,
    mut layer: Reader<R>,
    sorter: &mut Sorter<R>,
    budget: &mut Budget,
) -> Result<(), Interrupt> {
    let (codec, key) = (codec_of(problem).ok_or_else(no_inverse)?, &mut Vec::new());
    // A `Halt` is too small to carry an error of the disk.
    let mut failure = None;
    while layer.advance()? {
        let state = codec.state(&layer.record).ok_or_else(partial_inverse)?;
        budget.expand()?;
        for_each_successor(problem, &state, budget, |(_, next, _), budget| {
            sorter.push(codec.record(&next, key), budget).map_err(|why| {
                failure = Some(why);
                Halt::ProblemFailed
            })
        })
        .map_err(|halt| failure.take().unwrap_or_else(|| halt.into()))?;
    }
    Ok(())
}

impl<P: SearchProblem, R: Record> Store<P::State> for Disk<'_, P, R> {
    fn advance(&mut self, budget: &mut Budget) -> Result<u64, Interrupt> {
        if self.reported == self.shelf.layers.len() {
            self.shelf.append(self.candidates(self.reported, budget)?, budget)?;
        }
        self.reported += 1;
        Ok(self.shelf.counts[self.reported - 1])
    }

    fn scan(
        &mut self,
        depth: usize,
        budget: &mut Budget,
        visit: Visit<P::State>,
    ) -> Result<(), Interrupt> {
        let codec = codec_of(self.problem).ok_or_else(no_inverse)?;
        let mut layer = Reader::<R>::new(&self.shelf.layers[depth]);
        while layer.advance()? {
            let state = codec.state(&layer.record).ok_or_else(partial_inverse)?;
            if visit(state, budget)? == ControlFlow::Break(()) {
                break;
            }
            budget.tick(VISIT_WORK)?;
        }
        Ok(())
    }

    fn capacity(&self) -> Option<u64> {
        self.capacity
    }
}

/// The layers in the file, whatever the problem. An empty one ends a sweep that is complete.
struct Shelf<R> {
    file: LayerFile,
    scratch: Scratch,
    layers: Vec<Run>,
    counts: Vec<u64>,
    /// Whether a successor can only be in one of the last two layers.
    forgets: bool,
    records: PhantomData<R>,
}

impl<R: Record> Shelf<R> {
    /// Reads all that was committed, which checks it.
    fn open(
        folder: &LayerFolder,
        records: &str,
        forgets: bool,
        budget: &mut Budget,
    ) -> Result<Self, Interrupt> {
        let (scratch, file) = (Scratch::new(folder.path(), budget)?, folder.open(records)?);
        let (mut place, mut layers, mut counts) = (file.first, Vec::new(), Vec::new());
        while place < file.committed {
            let (mut reader, mut count) = (Reader::<R>::new(&file.run_at(place)), 0);
            while reader.advance()? {
                budget.tick(1)?;
                count += 1;
            }
            budget.push(&mut layers, file.run_at(place))?;
            budget.push(&mut counts, count)?;
            place = reader.end;
        }
        if place != file.committed {
            return Err(file.volume.damaged());
        }
        Ok(Self { file, scratch, layers, counts, forgets, records: PhantomData })
    }

    /// The layers that may hold a candidate for the one at `depth`.
    fn known(&self, depth: usize) -> &[Run] {
        &self.layers[if self.forgets { depth.saturating_sub(2) } else { 0 }..depth]
    }

    fn append(&mut self, candidates: Vec<Run>, budget: &mut Budget) -> Result<(), Interrupt> {
        self.file.roll_back()?;
        let known = self.known(self.layers.len());
        let end = self.file.run_at(self.file.committed);
        let mut writer = Writer::<R>::new(end, self.scratch.block_bytes);
        let (layer, count) = difference(candidates, known, &mut writer, &self.scratch, budget)
            .inspect_err(|_| drop(self.file.roll_back()))?;
        self.file.commit(writer.end)?;
        budget.push(&mut self.layers, layer)?;
        Ok(budget.push(&mut self.counts, count)?)
    }

    fn compared_layers(&self) -> usize {
        let mut expanded = 0;
        let is_cheap = |&&count: &&u64| {
            expanded += count;
            expanded - count <= COMPARED_STATES
        };
        self.counts.iter().take_while(is_cheap).count()
    }

    /// Fails unless `candidates` make the layer that is stored at `depth`.
    fn compare(
        &self,
        depth: usize,
        candidates: Vec<Run>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let (scratch, writer) = (&self.scratch, &mut self.scratch.writer::<R>()?);
        let (made, count) = difference(candidates, self.known(depth), writer, scratch, budget)?;
        let stored = &self.layers[depth..=depth];
        let (_, unknown) = difference(vec![made], stored, writer, scratch, budget)?;
        if (count, unknown) == (self.counts[depth], 0) {
            return Ok(());
        }
        let text = format!("these layers are of another problem: they differ at depth {depth}");
        Err(self.file.volume.error(&text))
    }
}
