//! A position as a constraint problem.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::clues::Clues;
use super::{Cell, Position, Square};
use crate::Limits;
use crate::components::{Counter, System};
use crate::csp::{Conflict, Decision, Domains, Model, Store, Var};

/// With more hidden cells than this, a step for each would put solutions too deep for engines that
/// search level by level.
const MOST_SINGLE_STEPS: usize = 24;
const BLOCKS: usize = 8;

/// The nodes that counting may take once, and then for each step of the search. Past them the clues
/// propagate alone.
const FIRST_EFFORT: u64 = 5_000_000;
const STEP_EFFORT: u64 = 100_000;

/// The layouts of mines that fit a position, as the solutions of a [`Model`].
///
/// The model has a boolean for each hidden cell and a sum for each clue and for the total. Sums alone
/// let a search wander for ever among cells that have nothing to do with its mistake, so one more
/// propagator asks a [`Counter`] whether any layout is left. On all but a small board a decision can
/// settle an eighth of the cells, which keeps the path to the first solution short.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::mines::{Layouts, Position};
///
/// let position: Position = "3x2x2\n???\n121".parse()?;
/// let layouts = Layouts::new(&position, &Limits::default());
/// let report = Backtracking::default().solve(layouts.model());
/// assert_eq!(layouts.write(report.solution().unwrap().goal()), "x.x\n...");
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layouts {
    position: Position,
    model: Model,
    /// The variable of each hidden cell, row by row.
    vars: Vec<Option<Var>>,
}

impl Layouts {
    /// The model of `position`. Give the `limits` that its searches will have: the counting inside a
    /// step of the search obeys their time, memory and cancel token.
    #[expect(clippy::missing_panics_doc, reason = "sums of booleans always make a model")]
    #[inline]
    pub fn new(position: &Position, limits: &Limits) -> Self {
        let (size, clues) = (position.size(), Clues::of(position));
        let touches_clue =
            |&cell: &Cell| size.neighbours(cell).any(|c| matches!(position[c], Square::Clue(_)));
        let (mut cells, others): (Vec<Cell>, Vec<Cell>) =
            clues.cells.iter().copied().partition(touches_clue);
        let frontier = cells.len();
        cells.extend(others);

        let mut builder = Model::builder();
        // The search goes in the order of the variables: a block's own, then those of its cells.
        let has_blocks = cells.len() > MOST_SINGLE_STEPS;
        let block_len = cells.len().div_ceil(BLOCKS);
        let (mut blocks, mut mines) = (Vec::new(), Vec::new());
        for place in 0..cells.len() {
            blocks.extend((has_blocks && place % block_len == 0).then(|| builder.bool()));
            mines.push(builder.bool());
        }
        let mut vars = vec![None; size.area()];
        cells.iter().zip(&mines).for_each(|(&cell, &var)| vars[size.index(cell)] = Some(var));

        for &clue in &clues.sources {
            let Square::Clue(number) = position[clue] else { continue };
            let left = i64::from(number) - position.around(clue, Square::Flag).count() as i64;
            let around: Vec<Var> =
                size.neighbours(clue).filter_map(|c| vars[size.index(c)]).collect();
            builder.sum(&around, left..=left);
        }
        if let Some(total) = clues.system.total() {
            let total = total.min(mines.len() + 1) as i64;
            builder.sum(&mines, total..=total);
        }

        let guide = Arc::new(Guide {
            variables: cells.iter().map(|&cell| clues.variable(cell)).collect(),
            system: clues.system,
            frontier,
            limits: limits.clone(),
            first_count: OnceLock::new(),
        });
        let shared = Arc::clone(&guide);
        builder.post(&mines, move |mines: &[Var], store: &mut Store| shared.check(mines, store));
        for (number, &block) in blocks.iter().enumerate() {
            let places = number * block_len..mines.len().min((number + 1) * block_len);
            let (scope, guide) = ([&[block], &mines[places.clone()]].concat(), Arc::clone(&guide));
            builder.post(&scope, move |scope: &[Var], store: &mut Store| {
                guide.link(scope[0], &scope[1..], places.clone(), store)
            });
        }
        let model = builder.build().expect("the variables are its own").branch_with(move |state| {
            let var = state.open().next()?;
            let place = mines.binary_search(&var);
            Some(Decision::Equal(var, place.map_or(1, |place| guide.suggestion(place))))
        });
        Self { position: position.clone(), model, vars }
    }

    /// The problem to give to an engine.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The position that the layouts fit.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether `cell` holds a mine in a state of the model, if that is settled.
    ///
    /// # Panics
    /// If the cell is not on the board, or the state is another model's.
    pub fn is_mine(&self, state: &Domains, cell: Cell) -> Option<bool> {
        match self.vars[self.position.size().index(cell)] {
            Some(var) => state.value(var).map(|value| value == 1),
            None => Some(self.position[cell] == Square::Flag),
        }
    }

    /// A state as rows of `x` for a mine, `.` for a safe or revealed cell and `?` for an open one.
    ///
    /// # Panics
    /// If the state is another model's.
    #[inline]
    pub fn write(&self, state: &Domains) -> String {
        let symbol =
            |cell| self.is_mine(state, cell).map_or('?', |mine| if mine { 'x' } else { '.' });
        std::fmt::from_fn(|out| self.position.size().draw(out, symbol)).to_string()
    }
}

/// What counting tells the search. Hidden cells go by their place in the model, frontier first.
struct Guide {
    system: System,
    /// The system's variable at each place.
    variables: Vec<usize>,
    frontier: usize,
    limits: Limits,
    /// Made during the first search, so that it runs on that search's clock.
    first_count: OnceLock<Verdict>,
}

enum Verdict {
    Fits(Vec<bool>),
    Impossible,
    TooHard,
}

impl Guide {
    #[inline]
    fn count(&self, system: &System, effort: u64) -> Verdict {
        match Counter::new(self.limits.clone().nodes(effort)).solution(system) {
            Ok(Some(layout)) => Verdict::Fits(layout),
            Ok(None) => Verdict::Impossible,
            Err(_) => Verdict::TooHard,
        }
    }

    #[inline]
    fn verdict(&self) -> &Verdict {
        self.first_count.get_or_init(|| self.count(&self.system, FIRST_EFFORT))
    }

    /// The value to try first: that of a layout which fits, if one is known.
    #[inline]
    fn suggestion(&self, place: usize) -> i64 {
        matches!(self.verdict(), Verdict::Fits(layout) if layout[self.variables[place]]).into()
    }

    #[inline]
    fn agrees(&self, var: Var, place: usize, state: &Domains) -> bool {
        state.contains(var, self.suggestion(place))
    }

    /// Fails if no layout extends the state.
    #[inline]
    fn check(&self, mines: &[Var], state: &Domains) -> Result<(), Conflict> {
        match self.verdict() {
            Verdict::Impossible => return Err(Conflict),
            Verdict::TooHard => return Ok(()),
            Verdict::Fits(_) => {}
        }
        // Off the frontier, the sum for the total misses nothing.
        if mines[..self.frontier].iter().all(|&var| state.is_fixed(var))
            || mines.iter().enumerate().all(|(place, &var)| self.agrees(var, place, state))
        {
            return Ok(());
        }
        let mut system = self.system.clone();
        for (&var, &variable) in mines.iter().zip(&self.variables) {
            state.value(var).into_iter().for_each(|value| system.fix(variable, value == 1));
        }
        match self.count(&system, STEP_EFFORT) {
            Verdict::Impossible => Err(Conflict),
            _ => Ok(()),
        }
    }

    /// Makes `block` true exactly when all of `mines` have their suggested values.
    #[inline]
    fn link(
        &self,
        block: Var,
        mines: &[Var],
        places: Range<usize>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let mut members = mines.iter().copied().zip(places);
        if store.value(block) == Some(1) {
            members.try_for_each(|(var, place)| store.assign(var, self.suggestion(place)))
        } else if !members.all(|(var, place)| self.agrees(var, place, store)) {
            store.assign(block, 0)
        } else if mines.iter().all(|&var| store.is_fixed(var)) {
            store.assign(block, 1)
        } else {
            Ok(())
        }
    }
}
