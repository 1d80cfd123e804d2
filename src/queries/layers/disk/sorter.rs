//! Records in any order, as sorted runs in scratch files.

use std::path::{Path, PathBuf};

use super::record::Record;
use super::run::{Run, Volume, Writer};
use crate::search::{Budget, Interrupt, Stop};

/// Where a sweep may sort, and in how much memory.
pub(super) struct Scratch {
    folder: PathBuf,
    pub(super) block_bytes: usize,
    /// For all threads together.
    pub(super) bytes: usize,
}

impl Scratch {
    /// A reader holds a block, and a writer holds a block that has grown by doubling and its copy.
    /// The least that can work is two of each.
    pub(super) const FEWEST_BLOCKS: usize = 8;

    /// Plans to use most of the memory that `budget` has, up to what a larger buffer hardly repays.
    pub(super) fn new(folder: &Path, budget: &Budget) -> Result<Self, Stop> {
        let (block_bytes, thresholds) = (budget.thresholds().block_bytes, budget.thresholds());
        let bytes = (budget.spare() / 4 * 3).min(thresholds.sort_bytes);
        if bytes < Self::FEWEST_BLOCKS * block_bytes {
            return Err(Stop::Memory);
        }
        Ok(Self { folder: folder.to_owned(), block_bytes, bytes })
    }

    pub(super) fn writer<R: Record>(&self) -> Result<Writer<R>, Interrupt> {
        Ok(Writer::new(Run { volume: Volume::scratch(&self.folder)?, place: 0 }, self.block_bytes))
    }
}

/// One thread's buffer.
pub(super) struct Sorter<'s, R> {
    scratch: &'s Scratch,
    records: Vec<R>,
    /// The records that are paid for.
    slots: usize,
    /// The most bytes for the buffer itself, and as many for what its records own.
    room: usize,
    owned: usize,
    /// What it has reserved, beside `owned`.
    charged: usize,
    writer: Writer<R>,
    runs: Vec<Run>,
}

impl<'s, R: Record> Sorter<'s, R> {
    /// A sorter for one of this many `threads`.
    pub(super) fn new(
        scratch: &'s Scratch,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<Self, Interrupt> {
        let charged = Scratch::FEWEST_BLOCKS / 2 * scratch.block_bytes;
        budget.reserve(charged)?;
        let room = (scratch.bytes / threads - charged) / if R::MAY_SPILL { 2 } else { 1 };
        let writer = scratch.writer()?;
        Ok(Self {
            scratch,
            records: vec![],
            slots: 0,
            room,
            owned: 0,
            charged,
            writer,
            runs: vec![],
        })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, record: R, budget: &mut Budget) -> Result<(), Interrupt> {
        if self.records.len() == self.slots || R::MAY_SPILL && self.owned > self.room {
            self.make_room(budget)?;
        }
        if R::MAY_SPILL {
            budget.reserve_owned(record.heap_bytes())?;
            self.owned += Budget::allocated(record.heap_bytes());
        }
        self.records.push(record);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, budget: &mut Budget) -> Result<(), Interrupt> {
        let most = (self.room / size_of::<R>()).max(1);
        if self.slots == most || self.owned > self.room {
            return self.spill(budget);
        }
        // All at once: untouched pages cost nothing, but those of outgrown buffers stay in use.
        self.records.try_reserve_exact(most - self.records.len()).map_err(|_| Stop::Memory)?;
        let extra = self.slots.max(self.scratch.block_bytes / size_of::<R>());
        let extra = extra.clamp(1, most - self.slots);
        budget.reserve(extra * size_of::<R>())?;
        self.charged += extra * size_of::<R>();
        self.slots += extra;
        Ok(())
    }

    fn spill(&mut self, budget: &mut Budget) -> Result<(), Interrupt> {
        budget.poll()?;
        self.records.sort_unstable();
        self.records.dedup();
        self.records.drain(..).try_for_each(|record| self.writer.push(&record))?;
        self.runs.push(self.writer.finish()?);
        budget.release(std::mem::take(&mut self.owned));
        Ok(())
    }

    /// All that was pushed.
    pub(super) fn finish(mut self, budget: &mut Budget) -> Result<Vec<Run>, Interrupt> {
        self.spill(budget)?;
        budget.release(self.charged);
        Ok(self.runs)
    }
}
