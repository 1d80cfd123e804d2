//! Turning the steps of [`Model::explain`] into frames: a sentence and a grid for each.
//!
//! An explanation lists what changes, and no states. So each step is applied here to a copy of the
//! domains, which the narration then draws.

use std::collections::VecDeque;

use serde::Serialize;

use super::artist::Easel;
use super::cell::Place;
use super::narration::{Narration, Remark};
use crate::compare::Status;
use crate::csp::{Conflict, Decision, Deduction, Domains, Explanation, Model, Store};
use crate::problem::SearchProblem;
use crate::search::Budget;

/// What a frame takes beside its numbers and its sentence, here and in the copies of the page.
const FRAME_BYTES: usize = 500;
/// However few frames are wanted, the search may go on for this long to find the result.
const FEWEST_GUESSES: usize = 1000;

#[derive(Serialize)]
pub(super) struct Deductions {
    status: String,
    /// Whether frames are missing before the last.
    cut: bool,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    kind: Kind,
    label: u32,
    about: Vec<u32>,
    because: Vec<u32>,
    changes: Box<[u32]>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Start,
    Deduction,
    Guess,
    DeadEnd,
    Backtrack,
    Result,
}

impl Deductions {
    /// Up to `most` frames on a grid `width` cells wide, and one each for the start and the result.
    #[inline]
    pub(super) fn record(
        narration: &Narration,
        width: usize,
        most: usize,
        easel: &mut Easel,
        budget: &Budget,
    ) -> Self {
        // Each guess takes a frame, so a longer search would only fill memory with its steps.
        let (left, guesses) = (budget.remaining(), most.max(FEWEST_GUESSES) as u64);
        let nodes = left.max_nodes().map_or(guesses, |nodes| nodes.min(guesses));
        let Explanation { steps, solutions, interrupt, .. } =
            narration.model.explain(1, &left.nodes(nodes));
        let mut narrator = Narrator::new(narration, width, easel);
        narrator.emit(Kind::Start, &Remark::new("The puzzle as it is given."));

        let mut steps = steps.iter().map(|step| &step.deduction);
        let mut cut = false;
        let solving = steps.by_ref().take_while(|step| !matches!(step, Deduction::Solution(_)));
        for deduction in solving {
            cut = narrator.frames.len() > most
                || !narrator.easel.can_afford(0)
                || budget.poll().is_err();
            if cut {
                break;
            }
            narrator.play(deduction);
        }
        narrator.flush();

        let (status, mut result) = match (solutions.first(), interrupt) {
            (Some(_), _) if cut => (Status::Solved, Remark::new("This is the solution.")),
            // The step after a solution is the success of the latest guess.
            (Some(_), _) => (Status::Solved, narrator.success(steps.next())),
            (None, Some(why)) => {
                (Status::from(&why), Remark::new(format!("The search ends early: {why}.")))
            }
            (None, None) => {
                (Status::Unsolvable, Remark::new("Every way is a dead end: there is no solution."))
            }
        };
        if cut {
            result.sentence.insert_str(0, "The recording is cut here. ");
        }
        let last = solutions.first().unwrap_or(narrator.now.domains()).clone();
        narrator.draw(Kind::Result, &result, &last);
        Self { status: status.to_string(), cut, frames: narrator.frames }
    }
}

struct Narrator<'n, 'e> {
    narration: &'n Narration<'n>,
    width: usize,
    easel: &'n mut Easel<'e>,
    frames: Vec<Frame>,
    /// The model, narrowed by the steps so far.
    now: Model,
    /// For each guess in force, the model before it and the cells that it is about.
    guesses: Vec<(Model, Vec<Place>)>,
    /// The grid of the latest frame.
    shown: Vec<u32>,
    /// The deduction that later steps may still join.
    open: Option<Remark>,
    /// The variables that it has left with one value. Each gets a frame after it.
    singles: VecDeque<Remark>,
}

impl<'n, 'e> Narrator<'n, 'e> {
    #[inline]
    fn new(narration: &'n Narration<'n>, width: usize, easel: &'n mut Easel<'e>) -> Self {
        let (frames, guesses, shown, open, singles) = Default::default();
        let now = narration.model.clone();
        Self { narration, width, easel, frames, now, guesses, shown, open, singles }
    }

    fn remark(&self, deduction: &Deduction) -> Option<Remark> {
        (self.narration.remark)(deduction, self.now.domains())
    }

    #[inline]
    fn play(&mut self, deduction: &Deduction) {
        let remark = self.remark(deduction);
        let or_else = |remark: Option<Remark>, stock| remark.unwrap_or_else(|| Remark::new(stock));
        match deduction {
            Deduction::OneLeft { .. } => self.singles.extend(remark),
            Deduction::Guess(_) => {
                self.flush();
                let remark = or_else(remark, "Deduction has run out, so this is a guess.");
                self.easel.charge(self.now.heap_bytes(self.now.domains()));
                self.guesses.push((self.now.clone(), remark.about.clone()));
                self.apply(deduction);
                self.emit(Kind::Guess, &remark);
            }
            Deduction::Conflict { .. } => {
                self.flush();
                self.emit(Kind::DeadEnd, &or_else(remark, "A rule can no longer hold."));
            }
            Deduction::GuessFailed(_) => {
                self.flush();
                let Some((before, cells)) = self.guesses.pop() else { return };
                self.now = before;
                let remark = or_else(remark, "That guess leads to no solution.");
                self.emit(Kind::Backtrack, &remark.about(cells));
            }
            _ => {
                match (remark, self.open.take()) {
                    (None, open) => self.open = open,
                    (Some(new), Some(open)) if new.sentence == open.sentence => {
                        self.open = Some(open.about(new.about).because(new.because));
                    }
                    (new, open) => {
                        self.open = open;
                        self.flush();
                        self.open = new;
                    }
                }
                self.apply(deduction);
            }
        }
    }

    #[inline]
    fn apply(&mut self, deduction: &Deduction) {
        self.now = self.now.narrowed(|store| narrow(store, deduction));
    }

    /// What to say of the solution, given the success of the guess that led to it.
    fn success(&self, succeeded: Option<&Deduction>) -> Remark {
        let (Some(deduction), Some((_, cells))) = (succeeded, self.guesses.last()) else {
            return Remark::new("Solved without a guess.");
        };
        let stock = || Remark::new("The last guess leads to a solution.");
        self.remark(deduction).unwrap_or_else(stock).about(cells.iter().copied())
    }

    /// Gives the open deduction its frame, and then each of its singles.
    fn flush(&mut self) {
        while let Some(remark) = self.open.take().or_else(|| self.singles.pop_front()) {
            self.emit(Kind::Deduction, &remark);
        }
    }

    fn emit(&mut self, kind: Kind, remark: &Remark) {
        self.draw(kind, remark, &self.now.domains().clone());
    }

    fn draw(&mut self, kind: Kind, remark: &Remark, state: &Domains) {
        let mut grid = self.easel.grid((self.narration.contents)(state));
        // A single's cell keeps its old look until the frame that tells of it.
        for cell in self.singles.iter().flat_map(|single| self.cells(&single.about)) {
            grid[cell as usize] = self.shown[cell as usize];
        }
        let (about, because) = (self.cells(&remark.about), self.cells(&remark.because));
        self.easel.charge(FRAME_BYTES);
        self.easel.charge_numbers(about.len() + because.len());
        let label = self.easel.text(remark.sentence.clone());
        let changes = self.easel.changes(&self.shown, &grid);
        self.frames.push(Frame { kind, label, about, because, changes });
        self.shown = grid;
    }

    /// The numbers of those places that are on the grid, each once.
    fn cells(&self, places: &[Place]) -> Vec<u32> {
        let height = self.easel.cells / self.width;
        let inside = places.iter().filter(|&&(x, y)| x < self.width && y < height);
        let mut cells: Vec<_> = inside.map(|&(x, y)| (y * self.width + x) as u32).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

fn narrow(store: &mut Store, deduction: &Deduction) -> Result<(), Conflict> {
    match *deduction {
        Deduction::Removed { var, ref values, .. } => values.iter().try_for_each(|run| {
            if *run.start() <= store.min(var) {
                store.at_least(var, run.end() + 1)
            } else if *run.end() >= store.max(var) {
                store.at_most(var, run.start() - 1)
            } else {
                run.clone().try_for_each(|value| store.remove(var, value))
            }
        }),
        Deduction::Placed { var, value, .. } | Deduction::Guess(Decision::Equal(var, value)) => {
            store.assign(var, value)
        }
        Deduction::Guess(Decision::NotEqual(var, value)) => store.remove(var, value),
        Deduction::Guess(Decision::AtMost(var, value)) => store.at_most(var, value),
        Deduction::Guess(Decision::Above(var, value)) => store.at_least(var, value + 1),
        _ => Ok(()),
    }
}
