//! The `tiles` command.

use std::collections::BTreeMap;
use std::path::Path;

use crate::cli::{AnyInstance, Arg, Call, Failure, Instance, Instances, Puzzle, Reply, Verb};
use crate::compare::{Cell, Picture};
use crate::puzzles::tiles::{
    Board, Databases, DatabasesError, Direction, Entry, Goal, GuidedTiles, Tiles, Word,
};
use crate::{Interrupt, Key, SharedProblem, Solution, keys};

const GOALS: &[&str] = &["blank-last", "blank-first"];
const HEURISTICS: &[&str] = &["manhattan", "linear-conflict", "pdb"];
/// The verbs that use a heuristic.
const GUIDED: &[&str] = &["solve", "count", "compare", "trace", "check"];

pub(super) struct SlidingTiles;

impl Puzzle for SlidingTiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn about(&self) -> &'static str {
        "Sliding tiles, up to 25 cells: the fewest slides that put a board in order"
    }

    fn example(&self) -> &'static str {
        "korf100.txt --goal blank-first --heuristic pdb"
    }

    fn arguments(&self) -> Vec<Arg> {
        let heuristic = "How to estimate; several run one after another. The default is \
                         linear-conflict, and pdb is best for hard boards";
        let folder = "Loads the pattern databases from this folder, or builds and saves them \
                      there. Implies --heuristic pdb";
        vec![
            Arg::files(),
            Arg::option("goal", "GOAL", "Where the blank ends").choices(GOALS).default(GOALS[0]),
            Arg::option("heuristic", "NAME", heuristic).choices(HEURISTICS).many().only_for(GUIDED),
            Arg::option("pdb-dir", "DIR", folder).only_for(GUIDED),
        ]
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let is_first = call.required("goal")?.text() == GOALS[1];
        let goal = if is_first { Goal::BlankFirst } else { Goal::BlankLast };
        let (heuristics, boards) = (heuristics(call)?, named_boards(call)?);
        call.normalize("pdb-dir", "");
        let is_default = heuristics == ["linear-conflict"];
        call.normalize("heuristic", if is_default { String::new() } else { heuristics.join(" ") });
        let is_explored = call.verb() == "explore";
        if !is_explored && let Some(hint) = boards.iter().find_map(|&(_, it)| hint(it, goal)) {
            call.note(format_args!("a board cannot reach this goal, but {hint}"));
        }

        let mut databases = BTreeMap::new();
        for (_, board) in boards.iter().filter(|(_, board)| board.can_reach(goal)) {
            if heuristics.contains(&"pdb") && board.width() != board.height() {
                return Err("pattern databases are for square boards; use linear-conflict".into());
            }
            if heuristics.contains(&"pdb") && !databases.contains_key(&board.side()) {
                let built = build(call, board.side(), goal, call.path("pdb-dir"))?;
                databases.insert(board.side(), built);
            }
        }

        let has_variants = heuristics.len() > 1;
        let jobs = boards.into_iter().flat_map(|(name, board)| {
            heuristics.iter().map(move |&heuristic| Job {
                name: name.clone(),
                board,
                goal,
                heuristic,
                has_variants,
                is_explored,
            })
        });
        Ok(Instances::lazy(jobs.collect(), move |job| Ok(job.instance(&databases))))
    }

    #[inline]
    fn verbs(&self) -> Vec<Verb> {
        let about = "Builds the pattern databases for --pdb-dir ahead of time";
        let size = Arg::option("size", "N", "The rows of the boards").choices(&["3", "4", "5"]);
        let verb = Verb::new("build-pdb", about, build_ahead)
            .args([Arg::positional("dir", "The folder to save them in"), size.default("4")]);
        vec![verb.limited().example("databases --size 5")]
    }
}

fn heuristics(call: &Call) -> Result<Vec<&'static str>, Failure> {
    let Some(names) = call.value("heuristic") else {
        return Ok(vec![if call.has("pdb-dir") { "pdb" } else { "linear-conflict" }]);
    };
    let is_named = |known: &&str| names.whole().fields().any(|name| name.is(known));
    let chosen: Vec<_> = HEURISTICS.iter().copied().filter(is_named).collect();
    if call.has("pdb-dir") && !chosen.contains(&"pdb") {
        return Err("--pdb-dir is for --heuristic pdb".into());
    }
    Ok(chosen)
}

/// A board is named by its instance number, or else by its tiles and any shape but a square.
#[inline]
fn named_boards(call: &Call) -> Result<Vec<(String, Board<u128>)>, Failure> {
    let mut boards = Vec::new();
    for source in call.sources("file")? {
        for Entry { number, board, .. } in Entry::parse_all(&source)? {
            let name = match (number, board.width(), board.height()) {
                (Some(number), ..) => format!("instance {number}"),
                (None, width, height) if width != height => format!("{width}x{height}: {board}"),
                (None, ..) => board.to_string(),
            };
            boards.push((name, board));
        }
    }
    Ok(boards)
}

/// What to say of a board that cannot reach `goal` but can reach the other.
fn hint(board: Board<u128>, goal: Goal) -> Option<String> {
    let (_, name) = [Goal::BlankLast, Goal::BlankFirst]
        .into_iter()
        .zip(GOALS)
        .find(|&(other, _)| !board.can_reach(goal) && board.can_reach(other))?;
    Some(format!("it is solvable with --goal {name}"))
}

/// A limit stops the instances that need the databases, but a bad file ends the command.
#[inline]
fn build(
    call: &Call,
    side: usize,
    goal: Goal,
    folder: Option<&Path>,
) -> Result<Result<Databases, Interrupt>, Failure> {
    let bar = call.progress("pattern databases", 1);
    let mut builder = Databases::builder(side, goal).limits(call.limits()).threads(call.threads());
    if let Some(folder) = folder {
        builder = builder.folder(folder);
    }
    match builder.progress(|done, total| bar.set(done, total)).build() {
        Err(DatabasesError::Interrupted(interrupt)) => Ok(Err(interrupt)),
        built => Ok(Ok(built.inspect(|databases| call.reserve(databases.heap_bytes()))?)),
    }
}

#[inline]
fn build_ahead(call: &Call) -> Result<(), Failure> {
    let (side, folder) = (call.required("size")?.whole().number()?, call.required("dir")?);
    build(call, side, Goal::BlankLast, call.path("dir"))??;
    let text = format!("the pattern databases for {side}x{side} are in {}", folder.text());
    call.reply(Reply::new().text(text).field("size", side).field("dir", folder.text()))
}

/// One board under one heuristic.
struct Job {
    name: String,
    board: Board<u128>,
    goal: Goal,
    heuristic: &'static str,
    has_variants: bool,
    is_explored: bool,
}

type BySide = BTreeMap<usize, Result<Databases, Interrupt>>;

impl Job {
    #[inline]
    fn instance(self, databases: &BySide) -> AnyInstance {
        let is_wanted = self.heuristic == "pdb" && self.board.width() == self.board.height();
        let databases = databases.get(&self.board.side()).filter(|_| is_wanted);
        let databases = match databases.map(Result::as_ref).transpose() {
            Err(why) if self.board.can_reach(self.goal) => {
                return AnyInstance::interrupted(self.name, why.clone());
            }
            built => built.unwrap_or_default(),
        };
        match self.board.repack::<u64>() {
            Some(board) if self.heuristic == "manhattan" => {
                self.present(Tiles::new(board, self.goal)).into()
            }
            // A smaller board has a dense index, which packs better than any key.
            Some(board) if board.tiles().len() < 16 => {
                self.present(self.guided(board, databases)).into()
            }
            Some(board) => self.keyed::<_, u64>(self.guided(board, databases), 4),
            None => self.keyed::<_, u128>(self.guided(self.board, databases), 5),
        }
    }

    /// With a key `K` of this many `bits` for each tile, so that it can be explored on disk.
    fn keyed<W: Word, K>(&self, problem: GuidedTiles<W>, bits: u32) -> AnyInstance
    where
        K: Key + TryFrom<u128> + Into<u128> + Copy,
    {
        let (width, cells) = (self.board.width(), self.board.tiles().len());
        let board = move |&key: &K| {
            let tiles: Vec<_> = keys::unpack(key, bits).take(cells).map(|it| it as u8).collect();
            Board::with_width(&tiles, width).expect("a key is that of a board")
        };
        self.present(problem).disk_key(move |board| keys::pack(board.tiles(), bits), board).into()
    }

    fn guided<W: Word>(&self, board: Board<W>, databases: Option<&Databases>) -> GuidedTiles<W> {
        let tiles = Tiles::new(board, self.goal);
        let tiles = if self.is_explored { tiles.ignoring_parity() } else { tiles };
        match databases {
            Some(it) => GuidedTiles::databases(tiles, it).expect("they are for this size and goal"),
            None if self.heuristic == "manhattan" => GuidedTiles::manhattan(tiles),
            None => GuidedTiles::linear_conflict(tiles),
        }
    }

    fn present<W: Word, P>(&self, problem: P) -> Instance<P>
    where
        P: SharedProblem<State = Board<W>, Action = Direction, Cost = u32> + 'static,
    {
        let (width, height) = (self.board.width(), self.board.height());
        let cell = |tile| if tile == 0 { Cell::Empty } else { Cell::Filled(format!("{tile}")) };
        let mut instance = Instance::path(problem, |_, board| board.to_string())
            .named(&self.name)
            .parameter("cells", width * height)
            .parameter("heuristic", self.heuristic)
            .default_engine("ida-star")
            .draw(|_, solution| draw(solution))
            .picture(move |_| {
                Picture::cells(width, height, move |it: &Board<W>| it.tiles().map(cell).collect())
            });
        if self.has_variants {
            instance = instance.variant(self.heuristic);
        }
        if !self.board.can_reach(self.goal) {
            let hint = hint(self.board, self.goal).map(|hint| format!(", but {hint}"));
            let reason = format!("the board has the wrong parity{}", hint.unwrap_or_default());
            instance = instance.unsolvable(reason);
        }
        instance
    }
}

/// The first board beside the last, and the tiles to slide.
fn draw<W: Word>(solution: &Solution<Board<W>, Direction, u32>) -> String {
    let rows = |board: Board<W>| -> Vec<String> {
        let cell = |tile| if tile == 0 { "  .".into() } else { format!("{tile:3}") };
        let cells: Vec<String> = board.tiles().map(cell).collect();
        cells.chunks(board.width()).map(<[String]>::concat).collect()
    };
    let (before, after) = (rows(solution.states()[0]), rows(*solution.goal()));
    let arrow = |row| if row == before.len() / 2 { "->" } else { "  " };
    let mut lines: Vec<_> = (0..before.len())
        .map(|row| format!("{}   {} {}", before[row], arrow(row), after[row]))
        .collect();
    let slid =
        solution.states().array_windows().filter_map(|[from, to]| from.tiles().nth(to.blank()));
    let slid: Vec<_> = slid.map(|tile| tile.to_string()).collect();
    for (nth, tiles) in slid.chunks(30).enumerate() {
        lines.push(format!("{} {}", if nth == 0 { "slide" } else { "     " }, tiles.join(" ")));
    }
    lines.join("\n")
}
