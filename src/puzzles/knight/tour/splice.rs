//! Growing a tour by one block at a time.

use std::iter;

use rustc_hash::FxHashMap;

use super::plan::{self, Block};
use super::{Tour, TourReport, TourSearch};
use crate::puzzles::knight::{BoardError, Square};
use crate::{Backtracking, Budget, Error, Interrupt, Limits, Outcome, Solution, Solver, Stop};

/// A search with alternatives is dropped after this many expansions, since most are much easier.
const PATIENCE: u64 = 1_000;

#[inline]
pub(super) fn build(tour: &Tour, limits: &Limits) -> TourReport {
    let budget = Budget::new(limits);
    let mut builder =
        Builder { tour, budget, next: Vec::new(), detours: FxHashMap::default(), blocks: 0 };
    let outcome = match builder.run() {
        Ok(Some(squares)) => {
            let leaps = squares.len() - 1;
            Outcome::Solved(Solution::new(squares, vec![(); leaps], leaps as u32))
        }
        Ok(None) => Outcome::Unsolvable,
        Err(interrupt) => interrupt.into(),
    };
    TourReport { outcome, stats: builder.budget.stats(), blocks: builder.blocks }
}

/// A block's size, and the ends of a path through it in its own coordinates.
type Shape = ((u32, u32), Square, Square);

struct Builder<'t> {
    tour: &'t Tour,
    budget: Budget,
    /// The square that follows each one that the tour holds so far.
    next: Vec<Option<Square>>,
    detours: FxHashMap<Shape, Option<Vec<Square>>>,
    blocks: usize,
}

impl Builder<'_> {
    #[inline]
    fn run(&mut self) -> Result<Option<Vec<Square>>, Interrupt> {
        let count = self.tour.width as usize * self.tour.height as usize;
        self.budget.reserve(count * size_of::<(Option<Square>, Square)>())?;
        self.next = vec![None; count];

        let (first, mut others) = plan::blocks(self.tour);
        if !self.begin(&first)? {
            // Only a search of the whole board proves anything.
            return if others.next().is_none() { Ok(None) } else { Err(Stop::GaveUp.into()) };
        }
        for block in others {
            self.budget.poll()?;
            self.splice(&block)?;
        }
        let squares = iter::successors(Some(self.tour.start), |&square| self.after(square));
        let mut path = Vec::with_capacity(count);
        path.extend(squares.take(count));
        Ok(Some(path))
    }

    /// Tours the first block. A closed tour serves every start, so it is used wherever one exists.
    #[inline]
    fn begin(&mut self, block: &Block) -> Result<bool, Interrupt> {
        let closes = self.tour.obstacle_to_closing().is_none();
        let path = if closes {
            let search = block.board().and_then(|board| TourSearch::closed(&board));
            self.path(search, u64::MAX)?
        } else {
            self.open_path(block)?
        };
        let Some(path) = path else { return Ok(false) };
        let closing = path.first().filter(|_| closes);
        self.link(path.iter().chain(closing).map(|&local| block.global(local)));
        Ok(true)
    }

    /// A search that goes wrong early takes ages to recover, so short searches toward one end
    /// after another come before the one that tries everything.
    #[inline]
    fn open_path(&mut self, block: &Block) -> Result<Option<Vec<Square>>, Interrupt> {
        let start = self.tour.start;
        let ends = block
            .squares()
            .filter(|end| (end.is_light() == start.is_light()) == self.tour.is_odd());
        let short = iter::once(None).chain(ends.map(Some)).map(|end| (end, PATIENCE));
        for (end, patience) in short.chain([(None, u64::MAX)]) {
            let (start, end) = (block.local(start), end.map(|end| block.local(end)));
            let search = block.board().and_then(|board| TourSearch::between(&board, start, end));
            if let Some(path) = self.path(search, patience)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Replaces a leap of the tour by a detour through all of `block`.
    #[inline]
    fn splice(&mut self, block: &Block) -> Result<(), Interrupt> {
        let board = &self.tour.board;
        for entry in block.squares() {
            for from in board.leaps(entry) {
                let Some(to) = self.after(from) else { continue };
                for exit in board.leaps(to).filter(|&exit| block.contains(exit)) {
                    if let Some(detour) = self.detour(block, entry, exit)? {
                        let inside = detour.into_iter().map(|local| block.global(local));
                        self.link(iter::once(from).chain(inside).chain([to]));
                        return Ok(());
                    }
                }
            }
        }
        Err(Stop::GaveUp.into())
    }

    /// A path through all of `block`, in its own coordinates. Each shape is searched once.
    #[inline]
    fn detour(
        &mut self,
        block: &Block,
        entry: Square,
        exit: Square,
    ) -> Result<Option<Vec<Square>>, Interrupt> {
        let shape @ (_, entry, exit) = (block.size(), block.local(entry), block.local(exit));
        if let Some(known) = self.detours.get(&shape) {
            return Ok(known.clone());
        }
        let search = block.board().and_then(|board| TourSearch::between(&board, entry, Some(exit)));
        let path = self.path(search, PATIENCE)?;
        self.detours.insert(shape, path.clone());
        Ok(path)
    }

    fn link(&mut self, path: impl Iterator<Item = Square>) {
        path.reduce(|from, to| {
            let index = self.index(from);
            self.next[index] = Some(to);
            to
        });
        self.blocks += 1;
    }

    fn after(&self, square: Square) -> Option<Square> {
        self.next[self.index(square)]
    }

    fn index(&self, square: Square) -> usize {
        (square.rank() * self.tour.width + square.file()) as usize
    }

    /// The first tour that backtracking finds within `patience` expansions.
    #[inline]
    fn path(
        &mut self,
        search: Result<TourSearch, BoardError>,
        patience: u64,
    ) -> Result<Option<Vec<Square>>, Interrupt> {
        let search = search.map_err(|error| Error::Invalid(error.to_string()))?;
        let left = self.budget.remaining();
        let is_impatient = patience < left.max_nodes().unwrap_or(u64::MAX);
        let limits = if is_impatient { left.nodes(patience) } else { left };
        let report = Solver::new(Backtracking::default()).limits(limits).solve(&search);
        self.budget.absorb(report.stats);
        match report.outcome {
            Outcome::Solved(solution) => Ok(Some(search.squares(solution.goal()).collect())),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped(Stop::Nodes) if is_impatient => Ok(None),
            Outcome::Stopped(stop) => Err(stop.into()),
            Outcome::Failed(error) => Err(error.into()),
        }
    }
}
