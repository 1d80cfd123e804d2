//! Searches of one problem, and the page that plays them.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::artist::{Artist, Easel, Palettes};
use super::data::{self, Run};
use super::deductions::Deductions;
use super::narration::Narration;
use super::picture::Picture;
use super::tree::Builder;
use crate::compare::Status;
use crate::compare::html::{Data, Page};
use crate::problem::{Cost, SearchProblem, SolutionOf};
use crate::search::{Budget, Engine, Guarantee, Limits, ReportOf, Solver};

/// The states kept for one engine take about this much memory at most.
const MOST_BYTES: usize = 64 << 20;
/// They fill in this many cells at most, which bounds the time that drawing them takes.
const MOST_CELLS: usize = 4 << 20;
const NODES_PER_STEP: usize = 16;
/// A solution is drawn if it has no more states than the tree may have nodes, or than this.
const FEWEST_NODES: usize = 2000;

/// Records engines on one problem, for a page that plays their searches side by side.
///
/// ```
/// use statewalk::compare::{Picture, Replay};
/// use statewalk::prelude::*;
///
/// let steps = |&(x, y): &(usize, usize)| [((x + 1).min(7), y), (x, (y + 1).min(7))];
/// let problem = statewalk::from_fn((0, 0), steps, |&at| at == (7, 7));
///
/// let mut replay = Replay::new(&problem, |(x, y)| format!("{x},{y}"))
///     .title("Corner to corner")
///     .picture(Picture::board(8, 8, |&at| at));
/// let wide = replay.record(&Bfs::default());
/// let deep = replay.record(&Backtracking::default());
/// assert!(deep.stats.expanded < wide.stats.expanded);
/// assert!(replay.to_html().contains("<title>Corner to corner</title>"));
/// ```
#[must_use]
pub struct Replay<'p, P: SearchProblem> {
    problem: &'p P,
    label: Label<'p, P::State>,
    price: Price<'p, SolutionOf<P>>,
    picture: Picture<'p, P::State>,
    title: String,
    limits: Limits,
    steps: usize,
    runs: Vec<Run<P::State>>,
    deductions: Option<Deductions>,
    palettes: Palettes,
    /// What the recordings take, with the page that they will become.
    held: usize,
}

type Label<'p, S> = Box<dyn Fn(&S) -> String + 'p>;
type Price<'p, T> = Box<dyn Fn(&T) -> Option<f64> + 'p>;

impl<'p, P: SearchProblem> Replay<'p, P> {
    /// A replay that names states by `label` and draws only their search tree.
    pub fn new(problem: &'p P, label: impl Fn(&P::State) -> String + 'p) -> Self {
        Self {
            problem,
            label: Box::new(label),
            price: Box::new(|solution| Some(solution.cost().to_f64())),
            picture: Picture::default(),
            title: "Search replay".into(),
            limits: Limits::default().time(Duration::from_secs(10)),
            steps: 5000,
            runs: Vec::new(),
            deductions: None,
            palettes: Palettes::default(),
            held: 0,
        }
    }

    /// Sets the page's heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets how states are drawn.
    pub fn picture(mut self, picture: Picture<'p, P::State>) -> Self {
        (self.picture, self.deductions) = (picture, None);
        let grid = self.grid();
        let easel = Easel::new(&mut self.palettes, grid, usize::MAX);
        let (subject, label) = (&self.picture.subject, &self.label);
        let mut artist = Artist { subject, label, heap_bytes: &|_| 0, easel };
        self.runs.iter_mut().for_each(|run| run.tree.redraw(&mut artist));
        self
    }

    /// Sets the figure to show as a solution's cost, for a problem that counts in other units than
    /// its users do. `None` shows no cost.
    pub fn costs(self, price: impl Fn(&SolutionOf<P>) -> Option<f64> + 'p) -> Self {
        Self { price: Box::new(price), ..self }
    }

    /// Replaces the default limit of ten seconds for each search.
    ///
    /// A memory limit covers the recordings and the page too. They take at most half of it, and
    /// each search has the rest.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Records this many expansions of each search: 5,000 by default, and fewer if their states
    /// would take over 64 MiB, fill in over four million cells or pass the memory limit. The search
    /// runs on to its end, and the page says that it was cut.
    pub fn steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// Runs `engine`, adds its search to the replay, and returns what it reported. The time in
    /// that report, and the time limit, include the recording.
    pub fn record(&mut self, engine: &impl Engine<P>) -> ReportOf<P> {
        let problem = self.problem;
        let owned =
            problem.starts().into_iter().next().map_or(0, |start| problem.heap_bytes(&start));
        let (grid, steps) = (self.grid(), self.affordable_steps());
        let most_states = MOST_BYTES / (size_of::<P::State>() + owned).max(1);
        let most_nodes = steps.saturating_mul(NODES_PER_STEP).max(FEWEST_NODES).min(most_states);

        let reversed = problem.reversed();
        let by_steps = engine.guarantee() == Guarantee::FewestSteps;
        let children = |backward, from: Option<&P::State>, take: Take<P::State>| match &reversed {
            Some(reversed) if backward => children(reversed, from, by_steps, take),
            _ => children(problem, from, by_steps, take),
        };
        let (allowance, budget) = self.share_memory();
        let artist = Artist {
            subject: &self.picture.subject,
            label: &self.label,
            heap_bytes: &|state| problem.heap_bytes(state),
            easel: Easel::new(&mut self.palettes, grid, allowance),
        };
        let builder = Builder::new(&children, artist, steps.min(most_states), most_nodes);
        let mut solver = Solver::new(engine).limits(budget.remaining()).observer(builder);
        let report = solver.solve(problem);

        let path = report.solution().map_or(&[][..], |solution| solution.states());
        let (tree, bytes) = solver.into_observer().finish(path);
        self.held += bytes;
        let summary =
            summary::<P>(&engine.name(), &report, report.solution().and_then(&self.price));
        self.runs.push(Run { summary, tree });
        report
    }

    /// Adds the deductions of the picture's [`Narration`], up to the first
    /// solution. They have the limits of one search, and as many steps. Without a narration, or
    /// if its grid is too large, this does nothing.
    pub fn record_deductions(&mut self) {
        let (Some(narration), grid @ Some(..=Narration::MAX_CELLS)) =
            (&self.picture.narration, self.grid())
        else {
            return;
        };
        let (steps, (allowance, budget)) = (self.affordable_steps(), self.share_memory());
        let mut easel = Easel::new(&mut self.palettes, grid, allowance);
        self.deductions =
            Some(Deductions::record(narration, self.picture.width, steps, &mut easel, &budget));
        self.held += easel.spent();
    }

    /// The whole page: one file that needs no network.
    pub fn to_html(&self) -> String {
        let backdrop = (&self.picture, self.memory());
        let (deductions, is_tree) = (self.deductions.as_ref(), self.problem.is_tree());
        page(&self.title, &data::gather(backdrop, &self.palettes, &self.runs, deductions, is_tree))
    }

    fn memory(&self) -> usize {
        self.limits.max_memory().unwrap_or(usize::MAX)
    }

    /// The number of cells in the picture's grid, if it has one that can be drawn.
    fn grid(&self) -> Option<usize> {
        self.picture.drawable_cells(self.memory())
    }

    fn affordable_steps(&self) -> usize {
        self.steps.min(MOST_CELLS / self.grid().unwrap_or(1))
    }

    /// The bytes that the next recording may take, and what that leaves for its search. It gets a
    /// third of what is left of the recordings' half, since more engines may follow.
    fn share_memory(&self) -> (usize, Budget) {
        let mut budget = Budget::new(&self.limits);
        let allowance = (budget.spare() / 2).saturating_sub(self.held) / 3;
        let _ = budget.reserve((self.held + allowance).min(budget.spare()));
        (allowance, budget)
    }
}

type Take<'t, S> = &'t mut dyn FnMut(S, f64) -> bool;

fn children<P: SearchProblem>(
    problem: &P,
    from: Option<&P::State>,
    by_steps: bool,
    take: Take<P::State>,
) {
    let Some(from) = from else {
        problem.starts().into_iter().all(|start| take(start, 0.0));
        return;
    };
    problem.successors(from).into_iter().all(|(action, to)| {
        let cost = if by_steps { 1.0 } else { problem.cost(from, &action, &to).to_f64() };
        take(to, cost)
    });
}

fn summary<P: SearchProblem>(engine: &str, report: &ReportOf<P>, cost: Option<f64>) -> Value {
    let (status, reason) = Status::of(&report.outcome);
    json!({
        "engine": engine,
        "status": status.to_string(),
        "reason": reason,
        "cost": cost,
        "expanded": report.stats.expanded,
    })
}

#[inline]
fn page(title: &str, data: &data::Data) -> String {
    let page = Page {
        title,
        style: include_str!("page/replay.css"),
        body: &format!("{}{}", include_str!("page/replay.html"), Data(data)),
        scripts: &[
            include_str!("page/data.js"),
            include_str!("page/paint.js"),
            include_str!("page/board.js"),
            include_str!("page/cells.js"),
            include_str!("page/tree.js"),
            include_str!("page/pane.js"),
            include_str!("page/deductions.js"),
            include_str!("page/player.js"),
            include_str!("page/main.js"),
        ],
    };
    page.to_string()
}

impl<P: SearchProblem> fmt::Debug for Replay<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs: Vec<_> = self.runs.iter().map(|run| &run.summary).collect();
        f.debug_struct("Replay")
            .field("title", &self.title)
            .field("runs", &runs)
            .finish_non_exhaustive()
    }
}
