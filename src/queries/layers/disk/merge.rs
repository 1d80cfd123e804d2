//! Merging runs, and leaving out what other runs hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::record::Record;
use super::run::{Reader, Run, Writer};
use super::sorter::Scratch;
use crate::search::{Budget, Interrupt};

/// Writes the records that are in one of `runs` and in none of `known` as one run, and counts them.
///
/// If they are too many to read at once, it first merges some through scratch files.
pub(super) fn difference<R: Record>(
    mut runs: Vec<Run>,
    mut known: &[Run],
    writer: &mut Writer<R>,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<(Run, u64), Interrupt> {
    let blocks = scratch.bytes / scratch.block_bytes;
    let fan_in = (blocks - Scratch::FEWEST_BLOCKS / 2) / 2;
    while runs.len() > fan_in {
        let mut writer = scratch.writer::<R>()?;
        let merge = |group| Ok(pass(group, &[], &mut writer, scratch, budget)?.0);
        runs = runs.chunks(fan_in).map(merge).collect::<Result<_, Interrupt>>()?;
    }
    while known.len() > fan_in {
        let group;
        (known, group) = known.split_at(known.len() - fan_in);
        runs = vec![pass(&runs, group, &mut scratch.writer::<R>()?, scratch, budget)?.0];
    }
    pass(&runs, known, writer, scratch, budget)
}

fn pass<R: Record>(
    runs: &[Run],
    known: &[Run],
    writer: &mut Writer<R>,
    scratch: &Scratch,
    budget: &mut Budget,
) -> Result<(Run, u64), Interrupt> {
    let bytes = (runs.len() + known.len() + Scratch::FEWEST_BLOCKS / 2) * scratch.block_bytes;
    budget.reserve(bytes)?;
    let (mut runs, mut known, mut count) = (Merge::<R>::new(runs)?, Merge::<R>::new(known)?, 0);
    let mut record = R::default();
    while let Some(least) = runs.least() {
        record.clone_from(least);
        runs.skip_while(|next| *next == record, budget)?;
        known.skip_while(|old| *old < record, budget)?;
        if known.least() != Some(&record) {
            writer.push(&record)?;
            count += 1;
        }
    }
    budget.release(bytes);
    Ok((writer.finish()?, count))
}

/// Several runs, read as one.
struct Merge<R> {
    readers: Vec<Reader<R>>,
    /// The next record of each reader that has one, with the reader's place.
    heads: BinaryHeap<Reverse<(R, usize)>>,
}

impl<R: Record> Merge<R> {
    fn new(runs: &[Run]) -> Result<Self, Interrupt> {
        let mut readers: Vec<Reader<R>> = runs.iter().map(Reader::new).collect();
        let mut heads = BinaryHeap::new();
        for (place, reader) in readers.iter_mut().enumerate() {
            if reader.advance()? {
                heads.push(Reverse((reader.record.clone(), place)));
            }
        }
        Ok(Self { readers, heads })
    }

    #[inline(always)]
    fn least(&self) -> Option<&R> {
        self.heads.peek().map(|Reverse((record, _))| record)
    }

    #[inline(always)]
    fn skip_while(
        &mut self,
        test: impl Fn(&R) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        while let Some(mut head) = self.heads.peek_mut().filter(|head| test(&head.0.0)) {
            let reader = &mut self.readers[head.0.1];
            if reader.advance()? {
                head.0.0.clone_from(&reader.record);
            } else {
                PeekMut::pop(head);
            }
            budget.tick(4)?;
        }
        Ok(())
    }
}
