//! The verb `treasure`.

use super::{drawing, options};
use crate::cli::{Arg, Call, Failure, Instance, Verb};
use crate::puzzles::knight::{Diagram, Treasure};

#[inline]
pub(super) fn verb() -> Verb {
    Verb::new("treasure", "Finds the fewest leaps that visit a set of squares", run)
        .arg(Arg::positional("squares", "The start, then up to 64 treasures").optional().many())
        .arg(Arg::option("diagram", "FILE", "A board drawn with N, x, # and * or . instead"))
        .args(options::all())
        .example("a8 e6 c4 b3")
        .example("--diagram hunt.txt")
        .searching()
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    let hunt = if call.has("squares") { listed(call)? } else { drawn(call)? };
    let name = format!("{} over {} squares", hunt.start(), hunt.treasures().len());
    let instance = Instance::path(hunt, |_, state| state.square().to_string());
    call.solve(instance.named(name).draw(|hunt, solution| {
        let path: Vec<_> = solution.states().iter().map(|state| state.square()).collect();
        drawing::route(hunt.board(), &path, hunt.treasures())
    }))
}

#[inline]
fn listed(call: &Call) -> Result<Treasure, Failure> {
    if call.has("diagram") {
        return Err("give either the squares or --diagram, not both".into());
    }
    let board = options::board(call)?;
    let squares = options::squares(call, "squares", &board)?;
    let (&start, treasures) = squares.split_first().ok_or("name the square to start on")?;
    Ok(Treasure::new(&board, start, treasures.iter().copied())?)
}

#[inline]
fn drawn(call: &Call) -> Result<Treasure, Failure> {
    if !call.has("diagram") {
        return Err("name the start and the treasures, or give --diagram FILE".into());
    }
    if call.has("board") {
        return Err("a diagram has a size of its own; leave out --board".into());
    }
    let source = call.source("diagram")?;
    let Diagram { board, knight, treasures, .. } = Diagram::parse(&source)?;
    let hunt = Treasure::new(&options::furnish(call, board)?, knight, treasures);
    Ok(hunt.map_err(|error| source.error(error.to_string()))?)
}
