//! Lazy clause generation, after Ohrimenko, Stuckey and Codish.
//!
//! The domains stay in a [`Store`](super::Store), and the propagators are those of backtracking.
//! `graph` listens to them and notes what caused each change. At a conflict, `analysis` follows the
//! causes back, asks `reasons` for those that it needs, and learns a clause over `literals`, which are
//! made on demand. `clauses` keeps it, and `activity` steers the search toward its atoms. `state` joins
//! these, and the loop here drives it.

mod activity;
mod analysis;
mod audit;
mod clauses;
mod graph;
mod literals;
mod loading;
mod reasons;
mod state;

pub(crate) use audit::audit;
use state::State;

use super::model::Model;
use super::propagation::Halt;
use super::searcher::{Incumbent, Luby, Progress, Searcher};
use super::state::{Domains, Literal, Var};
use crate::search::{Budget, Monitor, Stop, Visit};
use crate::support::random::Dice;

/// The store of learnt clauses begins with room for this many, and gains some at each deletion.
const FIRST_ROOM: usize = 3000;
const ROOM_GAINED: usize = 300;
/// Up to this many values, the least is tried outright where backtracking would halve the domain.
const MOST_UNHALVED: u64 = 1 << 16;
/// The work that a decision or a conflict counts as, besides its propagation.
const WORK_PER_STEP: u64 = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) seed: u64,
    /// The conflicts between restarts are this times the Luby sequence.
    pub(super) restart_unit: u64,
    pub(super) max_clauses: usize,
}

impl Default for Settings {
    #[inline]
    fn default() -> Self {
        Self { seed: 0, restart_unit: 100, max_clauses: 100_000 }
    }
}

pub(super) struct Learner<'m> {
    state: State<'m>,
    /// The assumptions, one for each of the first levels. After the user's come the decisions that led
    /// to earlier solutions. Each says whether its opposite is done with, as in backtracking.
    cube: Vec<(Literal, bool)>,
    /// Solutions that agree on these count as one. `None` means every variable.
    distinct: Option<&'m [Var]>,
    /// Whether it stands on a solution that it has reported, and whether none is left under the user's
    /// assumptions.
    is_at_solution: bool,
    is_exhausted: bool,
    restarts: Luby,
    room: usize,
    max_clauses: usize,
    /// The bytes that it holds of the budget during a turn, when other threads may draw on that too.
    charged: usize,
    dice: Option<Dice>,
    steps: u64,
}

impl<'m> Learner<'m> {
    /// Propagates the model, and gives `None` if that refutes it.
    #[inline]
    pub(super) fn new(
        model: &'m Model,
        settings: Settings,
        distinct: Option<&'m [Var]>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(root) = model.fixpoint(budget)? else { return Ok(None) };
        Ok(Some(Self {
            state: State::new(&model.rules.network, &model.strategy, root, budget.spare()),
            cube: Vec::new(),
            distinct,
            is_at_solution: false,
            is_exhausted: false,
            restarts: Luby::new(settings.restart_unit),
            room: FIRST_ROOM.min(settings.max_clauses),
            max_clauses: settings.max_clauses,
            charged: 0,
            dice: (settings.seed != 0).then(|| Dice::new(settings.seed)),
            steps: 0,
        }))
    }

    /// Begins a new search, among the solutions where `assumptions` hold. The clauses stay.
    #[inline]
    pub(super) fn assume(&mut self, assumptions: &[Literal]) {
        self.state.backjump(0);
        self.cube = assumptions.iter().map(|&literal| (literal, true)).collect();
        (self.is_at_solution, self.is_exhausted) = (false, false);
    }

    /// The loop of conflict-driven clause learning.
    #[inline]
    fn search(
        &mut self,
        end: u64,
        best: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        while !self.state.is_refuted && !self.is_exhausted {
            match self.state.propagate() {
                Err(Halt::Failed(_)) => self.learn(monitor)?,
                Err(Halt::Paused) => {
                    monitor.budget().expand()?;
                    if !self.fits(monitor)? {
                        self.state.backjump(0);
                    }
                }
                Ok(()) if self.work() >= end => return Ok(Progress::Paused),
                Ok(()) if self.tidy(monitor)? => {}
                Ok(()) if let Some(&(assumed, _)) = self.cube.get(self.state.levels.len()) => {
                    self.try_assuming(assumed);
                }
                Ok(()) if self.state.store.is_solution() => {
                    self.is_at_solution = true;
                    return Ok(Progress::Solution);
                }
                Ok(()) => {
                    monitor.expand_with(Visit::Depth(self.state.levels.len()), || {
                        &self.state.store.domains
                    })?;
                    monitor.generated(1);
                    self.branch(best);
                }
            }
        }
        Ok(Progress::Exhausted)
    }

    #[inline]
    fn learn(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<(), Stop> {
        self.state.learn(monitor.budget())?;
        self.restarts.count_failure();
        self.steps += 1;
        let counts = &mut monitor.budget.counts;
        counts.failures += 1;
        counts.conflicts += 1;
        counts.learnt_clauses += u64::from(!self.state.is_refuted);
        monitor.budget.tick(1000)
    }

    /// Charges its memory, and returns whether that fits. It fails if deleting clauses cannot help.
    #[inline]
    fn fits(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<bool, Stop> {
        let bytes = self.state.bytes();
        monitor.release(std::mem::take(&mut self.charged));
        match monitor.reserve(bytes) {
            Ok(()) => self.charged = bytes,
            Err(stop) if self.state.graph.clauses.learnt < 2 => return Err(stop),
            Err(_) => return Ok(false),
        }
        Ok(true)
    }

    /// Restarts or deletes clauses if either is due, and returns whether it did.
    #[inline]
    fn tidy(&mut self, monitor: &mut Monitor<'_, Model>) -> Result<bool, Stop> {
        let fits = self.fits(monitor)?;
        let (state, clauses) = (&self.state, &self.state.graph.clauses);
        let learnt = clauses.learnt;
        // Only lack of memory hastens a restart. Ever longer runs between them keep the search complete.
        let is_full = !fits || clauses.is_full() && learnt > 1;
        let is_crowded = is_full || learnt > self.room;
        if is_crowded && state.levels.is_empty() {
            self.state.reduce(learnt / 2);
            self.room = self.max_clauses.min(self.room + ROOM_GAINED);
        } else if is_full || self.restarts.is_due() {
            self.state.backjump(if is_crowded { 0 } else { self.cube.len() });
            self.restarts.restart();
            monitor.budget.counts.restarts += 1;
            monitor.restart();
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[inline]
    fn try_assuming(&mut self, assumed: Literal) {
        let lit = self.state.graph.lit(assumed, &self.state.store);
        if self.state.graph.literals.truth(lit) == Some(false) {
            self.cube.truncate(self.state.levels.len() + 1);
            self.turn_to_next_cube();
        } else {
            self.state.decide(lit);
        }
    }

    /// Decides on the most active open atom, or else as the model's branching does. It takes the side
    /// of any `best` solution, except for the objective and for bounds, where no conflict has named them.
    #[inline]
    fn branch(&mut self, best: Option<Incumbent<'_>>) {
        let State { activity, graph, store, brancher, .. } = &mut self.state;
        let active =
            std::iter::from_fn(|| activity.pop()).find(|&lit| graph.literals.truth(lit).is_none());
        let Some(guess) =
            active.map(|lit| graph.literals.meaning(lit)).or_else(|| brancher.decide(store))
        else {
            return;
        };
        let (var, is_fresh) = (guess.var(), active.is_none());
        let is_halving = is_fresh
            && matches!(guess, Literal::AtMost(..) | Literal::AtLeast(..))
            && store.size(var) > 2;
        let guess = match (best, guess) {
            (Some(Incumbent { bound: Literal::AtMost(objective, _), .. }), _)
                if is_fresh && var == objective =>
            {
                Literal::AtMost(var, store.min(var))
            }
            (Some(Incumbent { bound: Literal::AtLeast(objective, _), .. }), _)
                if is_fresh && var == objective =>
            {
                Literal::AtLeast(var, store.max(var))
            }
            (_, Literal::AtMost(..)) if is_halving && store.size(var) <= MOST_UNHALVED => {
                Literal::AtMost(var, store.min(var))
            }
            _ if is_halving => guess,
            (Some(best), _) if !best.solution.holds(guess) => !guess,
            (None, _) if is_fresh && self.dice.as_mut().is_some_and(|dice| dice.one_in(2)) => {
                !guess
            }
            _ => guess,
        };
        let lit = graph.lit(guess, store);
        self.steps += 1;
        self.state.decide(lit);
    }

    /// Adds to the cube what tells the present solution from all others, and turns to those.
    #[inline]
    fn leave_solution(&mut self) {
        let State { levels, graph, store, .. } = &self.state;
        let known = self.cube.len();
        if let Some(vars) = self.distinct {
            self.cube.extend(vars.iter().map(|&var| (Literal::Equal(var, store.min(var)), false)));
            self.state.backjump(known);
        } else {
            self.cube.extend(
                levels[known..].iter().map(|it| (graph.literals.meaning(it.decision), false)),
            );
        }
        self.turn_to_next_cube();
    }

    #[inline]
    fn turn_to_next_cube(&mut self) {
        while self.cube.pop_if(|&mut (_, is_second)| is_second).is_some() {}
        match self.cube.pop() {
            Some((literal, _)) => {
                self.state.backjump(self.cube.len());
                self.cube.push((!literal, true));
            }
            None => self.is_exhausted = true,
        }
    }

    #[inline]
    fn work(&self) -> u64 {
        self.state.work() + WORK_PER_STEP * self.steps
    }

    #[inline]
    fn run(
        &mut self,
        work: u64,
        best: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        let runs = self.state.queue.runs;
        let progress = self.search(self.work().saturating_add(work), best, monitor);
        monitor.release(std::mem::take(&mut self.charged));
        monitor.budget.counts.propagations += self.state.queue.runs - runs;
        progress
    }
}

impl Searcher for Learner<'_> {
    #[inline]
    fn name(&self) -> &'static str {
        "learning"
    }

    #[inline]
    fn advance(
        &mut self,
        work: u64,
        incumbent: Option<Incumbent<'_>>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        let is_at_solution = std::mem::take(&mut self.is_at_solution);
        match incumbent {
            Some(Incumbent { bound, .. }) if !self.state.graph.root.holds(bound) => {
                let lit = self.state.graph.lit(bound, &self.state.store);
                self.state.know(lit);
            }
            None if is_at_solution => self.leave_solution(),
            _ => {}
        }
        self.run(work, incumbent, monitor)
    }

    #[inline]
    fn probe(
        &mut self,
        work: u64,
        target: Incumbent<'_>,
        monitor: &mut Monitor<'_, Model>,
    ) -> Result<Progress, Stop> {
        self.assume(&[target.bound]);
        let progress = self.run(work, Some(target), monitor);
        self.cube.clear();
        self.is_exhausted = false;
        if progress != Ok(Progress::Solution) {
            self.state.backjump(0);
        }
        progress
    }

    #[inline]
    fn solution(&self) -> Domains {
        self.state.store.domains.clone()
    }

    #[inline]
    fn root(&self) -> Option<&Domains> {
        Some(&self.state.graph.root)
    }
}
