//! Saying why each certain cell is certain, by the simplest argument that works.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::clues::Clues;
use super::{Cell, Position, Square};
use crate::Stop;
use crate::components::Counter;

/// A hidden cell on which all layouts agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The cell.
    pub cell: Cell,
    /// Whether it is a mine, or safe.
    pub is_mine: bool,
    /// What proves it, together with the flags and the deductions before it.
    pub proof: Proof,
}

/// The evidence for a [`Deduction`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// One clue has all its mines, or needs every cell that it has left.
    Clue(Cell),
    /// These clues, row by row, allow nothing else.
    Clues(Vec<Cell>),
    /// It takes the number of mines on the board as well as the clues.
    Total,
}

impl Position {
    /// Every safe cell and certain mine, in an order in which each follows from those before it, or
    /// `None` if no layout fits.
    ///
    /// ```
    /// use statewalk::components::Counter;
    /// use statewalk::puzzles::mines::{Cell, Position, Proof};
    ///
    /// let position: Position = "1?".parse()?;
    /// let found = position.deductions(&mut Counter::default())?.unwrap();
    /// assert!(found[0].is_mine && found[0].proof == Proof::Clue(Cell::new(0, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the counter reaches a limit.
    #[inline]
    pub fn deductions(&self, counter: &mut Counter) -> Result<Option<Vec<Deduction>>, Stop> {
        let mut clues = Clues::of(self);
        let with_total = counter.odds(&clues.system)?;
        clues.system.set_total(None);
        let (Some(with_total), Some(by_clues)) = (with_total, counter.odds(&clues.system)?) else {
            return Ok(None);
        };
        let values = vec![None; clues.cells.len()];
        let pending = clues.sources.iter().copied().collect();
        let mut prover = Prover { position: self, clues, values, pending, found: Vec::new() };
        for variable in 0..prover.values.len() {
            if let Some(is_mine) = by_clues.certain(variable) {
                prover.reason_simply(counter)?;
                prover.refute_opposite(variable, is_mine, counter)?;
            }
        }
        for variable in 0..prover.values.len() {
            if let Some(is_mine) = with_total.certain(variable) {
                prover.settle(variable, is_mine, &Proof::Total);
            }
        }
        Ok(Some(prover.found))
    }
}

struct Prover<'p> {
    position: &'p Position,
    /// Its system gains a constraint for each cell that is settled.
    clues: Clues,
    values: Vec<Option<bool>>,
    /// Clues whose cells have changed.
    pending: VecDeque<Cell>,
    found: Vec<Deduction>,
}

/// What is left of a clue.
struct Rest {
    mines: usize,
    open: SmallVec<[usize; 8]>,
}

impl Prover<'_> {
    #[inline]
    fn rest(&self, clue: Cell) -> Option<Rest> {
        let Square::Clue(number) = self.position[clue] else { return None };
        let mines = usize::from(number) - self.position.around(clue, Square::Flag).count();
        let mut rest = Rest { mines, open: SmallVec::new() };
        for variable in self.position.around(clue, Square::Hidden).map(|c| self.clues.variable(c)) {
            match self.values[variable] {
                Some(is_mine) => rest.mines -= usize::from(is_mine),
                None => rest.open.push(variable),
            }
        }
        Some(rest).filter(|rest| !rest.open.is_empty())
    }

    #[inline]
    fn settle(&mut self, variable: usize, is_mine: bool, proof: &Proof) {
        if self.values[variable].replace(is_mine).is_none() {
            let cell = self.clues.cells[variable];
            self.clues.system.fix(variable, is_mine);
            self.found.push(Deduction { cell, is_mine, proof: proof.clone() });
            self.pending.extend(self.position.size().neighbours(cell));
        }
    }

    /// Draws what follows from one clue, and from two where no single clue will do.
    #[inline]
    fn reason_simply(&mut self, counter: &Counter) -> Result<(), Stop> {
        let mut undecided = VecDeque::new();
        loop {
            while let Some(clue) = self.pending.pop_front() {
                counter.poll()?;
                match self.rest(clue) {
                    Some(Rest { mines, open }) if mines == 0 || mines == open.len() => {
                        open.iter()
                            .for_each(|&cell| self.settle(cell, mines > 0, &Proof::Clue(clue)));
                    }
                    Some(_) => undecided.push_back(clue),
                    None => {}
                }
            }
            let Some(clue) = undecided.pop_front() else { return Ok(()) };
            counter.poll()?;
            for step in (-2..=2).flat_map(|down| (-2..=2).map(move |right| (right, down))) {
                if let Some(other) = self.position.size().shifted(clue, step) {
                    self.compare(clue, other);
                    self.compare(other, clue);
                }
            }
        }
    }

    /// If one clue wants as many more mines than another as it has cells of its own, those are mines
    /// and the other's own cells are safe.
    #[inline]
    fn compare(&mut self, larger: Cell, smaller: Cell) {
        let (Some(more), Some(fewer)) = (self.rest(larger), self.rest(smaller)) else { return };
        let own = |of: &Rest, other: &Rest| -> SmallVec<[usize; 8]> {
            of.open.iter().copied().filter(|cell| !other.open.contains(cell)).collect()
        };
        let (mines, safe) = (own(&more, &fewer), own(&fewer, &more));
        if mines.len() < more.open.len() && more.mines == fewer.mines + mines.len() {
            let mut both = vec![larger, smaller];
            both.sort_by_key(|cell| (cell.y, cell.x));
            let proof = Proof::Clues(both);
            mines.iter().for_each(|&cell| self.settle(cell, true, &proof));
            safe.iter().for_each(|&cell| self.settle(cell, false, &proof));
        }
    }

    /// Settles a cell by the clues that its other value would clash with.
    #[inline]
    fn refute_opposite(
        &mut self,
        variable: usize,
        is_mine: bool,
        counter: &mut Counter,
    ) -> Result<(), Stop> {
        if self.values[variable].is_none() {
            let mut system = self.clues.system.clone();
            system.fix(variable, !is_mine);
            let blamed = counter.conflict(&system)?.into_iter().flat_map(|c| c.constraints);
            let clues = blamed.filter_map(|constraint| self.clues.sources.get(constraint).copied());
            self.settle(variable, is_mine, &Proof::Clues(clues.collect()));
        }
        Ok(())
    }
}
