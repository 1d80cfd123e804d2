//! The arguments that several verbs share.

use std::hash::{BuildHasher, RandomState};

use crate::cli::{Arg, Call, Failure};
use crate::components::Counter;
use crate::puzzles::mines::{Cell, Position, Rule, Size, Square, Symbols};
use crate::text::Span;
use crate::{Budget, Stop};

pub(super) fn position_arguments() -> Vec<Arg> {
    vec![
        Arg::files(),
        Arg::option("mines", "N", "The number of mines on the board, flags included"),
        Arg::option("hidden", "SYMBOLS", "What stands for a hidden cell, beside `?` and `H`"),
        Arg::option("flag", "SYMBOLS", "What stands for a known mine, beside `F`"),
        Arg::option("zero", "SYMBOLS", "What stands for a revealed zero, beside `0`"),
    ]
}

/// Each position in the input, with its name.
#[inline]
pub(super) fn positions(call: &Call) -> Result<Vec<(String, Position)>, Failure> {
    let (symbols, mines) = (symbols(call)?, call.number("mines")?);
    let mut named = Vec::new();
    for source in call.sources("file")? {
        let positions = symbols.read(&source)?;
        let is_alone = positions.len() == 1;
        for (number, position) in (1..).zip(positions) {
            let file = source.name();
            let name =
                if is_alone { file.to_owned() } else { format!("{file}, position {number}") };
            if let (Some(given), Some(header)) = (mines, position.mines())
                && given != header
            {
                return Err(format!(
                    "{name}: its header says {header} mines, but --mines says {given}"
                )
                .into());
            }
            let mines = mines.or(position.mines());
            named.push((name, position.with_mines(mines)));
        }
    }
    Ok(named)
}

fn symbols(call: &Call) -> Result<Symbols, Failure> {
    let mut symbols = Symbols::default();
    let mut taken = String::new();
    for (name, square) in
        [("hidden", Square::Hidden), ("flag", Square::Flag), ("zero", Square::Clue(0))]
    {
        let Some(value) = call.value(name) else { continue };
        let text = value.text().to_ascii_lowercase();
        if let Some(twice) = text.chars().find(|&symbol| taken.contains(symbol)) {
            return Err(value.error(format!("`{twice}` already has another meaning")).into());
        }
        // Between symbols a separator only separates; alone it is the symbol.
        let listed =
            text.chars().filter(|&symbol| text.len() == 1 || !crate::text::is_separator(symbol));
        for symbol in listed {
            taken.push(symbol);
            symbols = symbols.with(symbol, square);
        }
    }
    Ok(symbols)
}

pub(super) fn board_arguments(usual_size: &'static str) -> [Arg; 3] {
    [
        Arg::option("size", "SIZE", "WIDTHxHEIGHT, or beginner, intermediate or expert")
            .default(usual_size),
        Arg::option("mines", "N", "The number of mines [default: the usual one for the size]"),
        Arg::option("seed", "N", "The same seed gives the same fields [default: a random one]"),
    ]
}

/// The board and its number of mines.
pub(super) fn board(call: &Call) -> Result<(Size, usize), Failure> {
    const LEVELS: [(&str, [u64; 2], usize); 3] =
        [("beginner", [9, 9], 10), ("intermediate", [16, 16], 40), ("expert", [30, 16], 99)];

    let value = call.required("size")?;
    let text = value.whole().trim();
    let named = LEVELS.iter().find(|(name, ..)| text.is(name));
    let sides = named.map_or_else(|| text.dimensions(), |&(_, sides, _)| Ok(sides))?;
    let [width, height] = sides.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    let size = Size::new(width, height).map_err(|cause| text.error(cause.to_string()))?;
    let level = LEVELS.iter().find(|level| level.1 == sides);
    let usual = level.map_or(size.area() / 6, |&(.., mines)| mines);
    Ok((size, call.number("mines")?.unwrap_or(usual)))
}

pub(super) fn seed(call: &Call) -> Result<u64, Failure> {
    // Short enough to be typed again.
    Ok(call.number("seed")?.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000))
}

pub(super) fn rule_argument(usual: &'static str) -> Arg {
    let help = "Whether the first click is only safe (classic), or a zero (opening)";
    Arg::option("rule", "RULE", help).choices(&["classic", "opening"]).default(usual)
}

pub(super) fn rule(call: &Call) -> Result<Rule, Failure> {
    Ok(if call.required("rule")?.whole().is("classic") { Rule::Classic } else { Rule::Opening })
}

pub(super) fn start(call: &Call) -> Result<Option<Cell>, Failure> {
    call.value("start").map(|value| cell(value.whole())).transpose()
}

pub(super) fn cell(text: Span) -> Result<Cell, Failure> {
    match text.fields().collect::<Vec<_>>()[..] {
        [x, y] => Ok(Cell::new(x.number()?, y.number()?)),
        _ => Err(text.error(format!("{text} is not a cell such as 3,0")).into()),
    }
}

/// A counter with what the limits leave beside a board of this size.
pub(super) fn counter(call: &Call, size: Size) -> Result<Counter, Stop> {
    let mut budget = Budget::new(&call.limits());
    budget.reserve(size.working_bytes())?;
    Ok(Counter::new(budget.remaining()))
}
