//! Searches of one problem, and the page that plays them.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::picture::Picture;
use super::scene::Scene;
use super::tree::{Builder, MOST_CHILDREN, Tree};
use crate::compare::Status;
use crate::compare::html::{Data, Page};
use crate::problem::{Cost, SearchProblem, SolutionOf};
use crate::search::{Engine, Guarantee, Limits, ReportOf, Solver};

/// The version of the JSON in a page. `page/data.js` describes it.
const FORMAT_VERSION: u32 = 1;
/// The states kept for one engine take about this much memory at most.
const MOST_BYTES: usize = 64 << 20;
/// They fill in this many cells at most, which bounds the time that writing the page takes.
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
}

type Label<'p, S> = Box<dyn Fn(&S) -> String + 'p>;
type Price<'p, T> = Box<dyn Fn(&T) -> Option<f64> + 'p>;

struct Run<S> {
    /// The engine and how its search ended, as a JSON object.
    summary: Value,
    tree: Tree<S>,
}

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
        }
    }

    /// Sets the page's heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets how states are drawn.
    pub fn picture(self, picture: Picture<'p, P::State>) -> Self {
        Self { picture, ..self }
    }

    /// Sets the figure to show as a solution's cost, for a problem that counts in other units than
    /// its users do. `None` shows no cost.
    pub fn costs(self, price: impl Fn(&SolutionOf<P>) -> Option<f64> + 'p) -> Self {
        Self { price: Box::new(price), ..self }
    }

    /// Replaces the default limit of ten seconds for each search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Records this many expansions of each search: 5,000 by default, and fewer if their states
    /// would take over 64 MiB or fill in over four million cells. The search runs on to its end,
    /// and the page says that it was cut.
    pub fn steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// Runs `engine`, adds its search to the replay, and returns what it reported. The time in
    /// that report, and the time limit, include the recording.
    pub fn record(&mut self, engine: &impl Engine<P>) -> ReportOf<P> {
        let problem = self.problem;
        let owned =
            problem.starts().into_iter().next().map_or(0, |start| problem.heap_bytes(&start));
        let cells = self.picture.cell_count();
        let affordable = (MOST_BYTES / (size_of::<P::State>() + owned).max(1))
            .min(MOST_CELLS / cells.unwrap_or(1));
        let steps = self.steps.min(affordable);
        let most_nodes = steps.saturating_mul(NODES_PER_STEP).max(FEWEST_NODES).min(affordable);

        let reversed = problem.reversed();
        let by_steps = engine.guarantee() == Guarantee::FewestSteps;
        let children = |backward: bool, from: Option<&P::State>| match &reversed {
            Some(reversed) if backward => children(reversed, from, by_steps),
            _ => children(problem, from, by_steps),
        };
        let builder = Builder::new(&children, cells.is_none(), steps, most_nodes);
        let mut solver = Solver::new(engine).limits(self.limits.clone()).observer(builder);
        let report = solver.solve(problem);

        let path = report.solution().map_or(&[][..], |solution| solution.states());
        let path = if path.len() <= most_nodes { path } else { &[] };
        let tree = solver.into_observer().finish(path);
        let summary =
            summary::<P>(&engine.name(), &report, report.solution().and_then(&self.price));
        self.runs.push(Run { summary, tree });
        report
    }

    /// The whole page: one file that needs no network.
    pub fn to_html(&self) -> String {
        let data = data(&self.picture, &self.label, &self.runs, self.problem.is_tree());
        page(&self.title, &data)
    }
}

fn children<P: SearchProblem>(
    problem: &P,
    from: Option<&P::State>,
    by_steps: bool,
) -> Vec<(P::State, f64)> {
    let Some(from) = from else {
        return problem.starts().into_iter().take(MOST_CHILDREN + 1).map(|to| (to, 0.0)).collect();
    };
    let steps = problem.successors(from).into_iter().take(MOST_CHILDREN + 1);
    let priced = steps.map(|(action, to)| {
        let cost = if by_steps { 1.0 } else { problem.cost(from, &action, &to).to_f64() };
        (to, cost)
    });
    priced.collect()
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

fn data<S>(
    picture: &Picture<S>,
    label: &dyn Fn(&S) -> String,
    runs: &[Run<S>],
    is_tree: bool,
) -> Value {
    let trees: Vec<_> = runs.iter().map(|run| &run.tree).collect();
    let mut scene = Scene::new(picture, label, &trees);
    let runs: Vec<_> = (runs.iter())
        .map(|Run { summary, tree }| {
            let mut run = summary.clone();
            run["wholeFrontier"] = json!(tree.has_whole_frontier);
            run["rounds"] = json!(tree.rounds);
            run["improvements"] = json!(tree.improvements);
            run["path"] = json!(tree.path);
            run["steps"] = json!(tree.steps);
            run["nodes"] = json!(scene.nodes(tree));
            run
        })
        .collect();
    json!({
        "format": "statewalk-replay",
        "version": FORMAT_VERSION,
        "isTree": is_tree,
        "picture": scene.backdrop(),
        "labels": scene.labels(),
        "runs": runs,
    })
}

fn page(title: &str, data: &Value) -> String {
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
            include_str!("page/player.js"),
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
