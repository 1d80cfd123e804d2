//! The command `abc-path`.

use std::rc::Rc;

use crate::cli::{Arg, Call, Failure, Instance, Instances, Json, Puzzle, Reply, Status, Verb};
use crate::compare::{self, Narration, Picture, Remark};
use crate::csp::{Deduction, Domains, Model};
use crate::puzzles::abc_path::{AbcPath, Candidates, Cell, Difficulty, Grid, Hint, MoveKind};
use crate::text::{ParseError, Source};
use crate::{Budget, Interrupt, Limits};

const MOST_GENERATED: u64 = 1_000_000;

pub(super) struct Command;

impl Puzzle for Command {
    fn name(&self) -> &'static str {
        "abc-path"
    }

    fn about(&self) -> &'static str {
        "Lay the letters A to Y as a king's path, guided by the border"
    }

    fn arguments(&self) -> Vec<Arg> {
        vec![
            Arg::files(),
            Arg::flag("explain", "Lists each deduction and guess").only_for(&["solve"]),
            Arg::flag("table", "Draws each solution as a ruled table").only_for(&["solve"]),
        ]
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let (explain, table) = (call.has("explain"), call.has("table"));
        let puzzles = read(call, AbcPath::parse_all)?;
        Ok(Instances::lazy(puzzles, move |(name, puzzle)| {
            Ok(instance(puzzle, explain, table).named(name))
        }))
    }

    #[inline]
    fn verbs(&self) -> Vec<Verb> {
        let grades = Arg::option("difficulty", "GRADE", "The reasoning needed [default: any]");
        vec![
            Verb::new(
                "candidates",
                "Lists the letters that deduction leaves in each cell",
                candidates,
            )
            .arg(Arg::files())
            .example("puzzle.txt"),
            Verb::new("hint", "Gives the next step in a partly filled grid, and its reasons", hint)
                .arg(Arg::files())
                .example("attempt.txt"),
            Verb::new("generate", "Makes puzzles with one solution", generate)
                .arg(
                    Arg::option("seed", "N", "The first puzzle's seed; the next has N+1")
                        .default("1"),
                )
                .arg(Arg::option("count", "N", "How many, up to a million").default("1"))
                .arg(grades.choices(&["easy", "medium", "hard"]))
                .limited()
                .example("--seed 7 --count 10 --difficulty hard"),
            Verb::new("template", "Prints a blank file to fill in", |call| {
                call.reply(Reply::new().text(AbcPath::TEMPLATE).field("layout", AbcPath::TEMPLATE))
            })
            .example("> puzzle.txt"),
        ]
    }
}

/// Every puzzle of every file, named by its file and, if that has several, its number.
fn read<T>(
    call: &Call,
    parse: fn(&Source) -> Result<Vec<T>, ParseError>,
) -> Result<Vec<(String, T)>, Failure> {
    let mut named = Vec::new();
    for source in call.sources("file")? {
        let puzzles = parse(&source)?;
        let is_alone = puzzles.len() == 1;
        let name = |number: usize| {
            if is_alone { source.name().into() } else { format!("{} #{number}", source.name()) }
        };
        named.extend((1..).map(name).zip(puzzles));
    }
    Ok(named)
}

#[inline]
fn instance(puzzle: AbcPath, explain: bool, table: bool) -> Instance<Model> {
    let puzzle = Rc::new(puzzle);
    let [drawn, pictured, unsolved] = std::array::from_fn(|_| Rc::clone(&puzzle));
    let instance =
        Instance::constraint(puzzle.model(), |_, state| Grid::from_state(state).to_string())
            .tell_if_unique()
            .if_unsolvable(move |limits, reply| clash(&unsolved, limits, reply))
            .draw(move |_, solution| {
                let grid = Grid::from_state(solution.goal());
                if table { grid.table() } else { drawn.board(&grid) }
            })
            .picture(move |model| {
                let puzzle = Rc::clone(&pictured);
                let cells = move |state: &Domains| cells(&puzzle, state);
                Picture::cells(7, 7, cells.clone()).narrated(Narration::new(
                    model.clone(),
                    cells,
                    remark,
                ))
            });
    if !explain {
        return instance;
    }
    instance.details(move |_, _, reply| {
        let mut moves = Vec::new();
        for step in puzzle.moves() {
            reply.text(&step);
            let text = step.kind.to_string();
            moves.push(Json::object([("depth", step.depth.into()), ("text", text.into())]));
        }
        reply.field("moves", moves);
        Ok(())
    })
}

#[inline]
fn clash(puzzle: &AbcPath, limits: &Limits, reply: &mut Reply) -> Result<(), Interrupt> {
    let letters = puzzle.clashing_clues(limits)?.unwrap_or_default();
    let letters: Vec<_> = letters.iter().map(char::to_string).collect();
    reply.text(format_args!("these clues clash: {}", letters.join(", "))).field("clash", letters);
    Ok(())
}

fn cells(puzzle: &AbcPath, state: &Domains) -> Vec<compare::Cell> {
    let (grid, candidates) = (Grid::from_state(state), Candidates::from_state(state));
    let slot = |at: usize| match (puzzle.clue(at % 7, at / 7), Cell::new(at % 7, at / 7)) {
        (None, Some(cell)) => match grid.get(cell) {
            Some(letter) => compare::Cell::Filled(letter.into()),
            None => compare::Cell::Candidates(candidates.at(cell).into()),
        },
        (clue, _) => compare::Cell::Given(clue.into_iter().collect()),
    };
    (0..49).map(slot).collect()
}

/// The sentence that `--explain` prints for a step, and the cells that it speaks of.
#[inline]
fn remark(deduction: &Deduction, state: &Domains) -> Option<Remark> {
    let kind = MoveKind::of(deduction, state)?;
    let candidates = Candidates::from_state(state);
    let places =
        |letter| Cell::all().filter(|&cell| candidates.at(cell).contains(letter)).collect();
    let (about, because): (Vec<Cell>, Vec<Cell>) = match kind {
        MoveKind::OutOfReach { ref cells, neighbour, .. } => (cells.clone(), places(neighbour)),
        MoveKind::ChainBroken { letter, next } => (places(letter), places(next)),
        MoveKind::Taken { letter, cell, .. } => (places(letter), vec![cell]),
        MoveKind::OneCellLeft { cell, .. }
        | MoveKind::OneLetterLeft { cell, .. }
        | MoveKind::Guess { cell, .. } => (vec![cell], Vec::new()),
        _ => Default::default(),
    };
    let slots = |cells: Vec<Cell>| cells.into_iter().map(|cell| (cell.column(), cell.row()));
    Some(Remark::new(kind.to_string()).about(slots(about)).because(slots(because)))
}

/// Prints one reply for each puzzle, under its name if there are several.
fn answer_each<T>(
    call: &Call,
    puzzles: &[(String, T)],
    answer: impl Fn(&T, &mut Reply),
) -> Result<(), Failure> {
    puzzles.iter().try_for_each(|(name, puzzle)| {
        let mut reply = Reply::new();
        reply.field("instance", name.as_str());
        if puzzles.len() > 1 {
            reply.text(name.replace(char::is_control, " "));
        }
        answer(puzzle, &mut reply);
        call.reply(&reply)
    })
}

#[inline]
fn candidates(call: &Call) -> Result<(), Failure> {
    answer_each(call, &read(call, AbcPath::parse_all)?, |puzzle, reply| {
        let candidates = puzzle.candidates();
        let letters = |cell| candidates.as_ref().map_or("", |known| known.at(cell));
        reply.field("candidates", Cell::all().map(letters).collect::<Json>());
        match &candidates {
            Some(candidates) => reply.text(candidates),
            None => {
                reply.status(Status::Unsolvable).text("unsolvable: the clues contradict each other")
            }
        };
    })
}

#[inline]
fn hint(call: &Call) -> Result<(), Failure> {
    answer_each(call, &read(call, AbcPath::parse_attempts)?, |(puzzle, entries), reply| {
        let hint = puzzle.hint(entries);
        let (kind, subject) = match hint {
            Hint::Place { letter, cell, .. } => ("place", Some((letter, cell))),
            Hint::Try { letter, cell } => ("try", Some((letter, cell))),
            Hint::Mistake { letter, cell } => ("mistake", Some((letter, cell))),
            Hint::Done => ("done", None),
            Hint::Unsolvable => ("unsolvable", None),
        };
        reply.text(&hint).field("hint", kind).field("text", hint.to_string());
        if let Some((letter, cell)) = subject {
            reply.field("letter", letter.to_string()).field("cell", [cell.column(), cell.row()]);
        }
        if hint == Hint::Unsolvable {
            reply.status(Status::Unsolvable);
        }
    })
}

#[inline]
fn generate(call: &Call) -> Result<(), Failure> {
    let first: u64 = call.number("seed")?.unwrap_or(1);
    let count: u64 = call.number("count")?.unwrap_or(1);
    if !(1..=MOST_GENERATED).contains(&count) {
        return Err(Failure::new(format!("--count must be from 1 to {MOST_GENERATED}")));
    }
    let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    let wanted = call.value("difficulty");
    let wanted =
        wanted.and_then(|name| grades.into_iter().find(|grade| grade.to_string() == name.text()));
    let budget = Budget::new(&call.limits());
    for seed in (0..count).map(|offset| first.wrapping_add(offset)) {
        budget.poll()?;
        let puzzle = AbcPath::generate(seed, wanted);
        let mut reply = Reply::new();
        reply.text(format_args!("{}{puzzle}", if seed == first { "" } else { "\n" }));
        reply.field("layout", puzzle.to_string()).field("seed", seed);
        call.reply(reply.field("difficulty", puzzle.difficulty().map(|grade| grade.to_string())))?;
    }
    Ok(())
}
