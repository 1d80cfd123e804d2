//! The command `knight`. The common verbs work on a route; `treasure`, `tours` and `squares` hold
//! its own verbs, `options` reads the board, and `drawing` draws it.

mod drawing;
mod options;
mod squares;
mod tours;
mod treasure;
mod verdict;

use crate::Query;
use crate::cli::{Arg, Call, Failure, Instance, Instances, Puzzle, Verb};
use crate::puzzles::knight::{Board, Route};

/// Any engine soon runs out of squares on a board of at most this many.
const SMALL_BOARD: u64 = 1 << 24;
/// How many squares around a target are searched for a wall that shuts it in.
const LARGEST_POCKET: u64 = 200_000;

pub(super) struct Knight;

impl Puzzle for Knight {
    fn name(&self) -> &'static str {
        "knight"
    }

    fn about(&self) -> &'static str {
        "A knight's shortest routes, treasure hunts and tours"
    }

    fn arguments(&self) -> Vec<Arg> {
        let from = Arg::positional("from", "The square to start on, such as g2");
        [from, Arg::positional("to", "The square to reach")]
            .into_iter()
            .chain(options::all())
            .collect()
    }

    fn example(&self) -> &'static str {
        "g2 a8 --blocked f4,e3"
    }

    #[inline]
    fn verbs(&self) -> Vec<Verb> {
        vec![
            squares::color(),
            treasure::verb(),
            tours::tour(),
            tours::count(),
            squares::distances(),
        ]
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let board = options::board(call)?;
        let (from, to) =
            (options::square(call, "from", &board)?, options::square(call, "to", &board)?);
        let route = Route::new(&board, from, to)?;
        let obstacle = obstacle(call, &route)?;
        let instance = Instance::path(route, |_, square| square.to_string())
            .named(format!("{from} to {to}"))
            .draw(|route, path| drawing::route(route.board(), path.states(), &[]))
            .picture(|route| drawing::picture(route.board(), |&square| square, &[route.goal()]));
        Ok(match obstacle {
            Some(reason) => instance.unsolvable(reason).into(),
            None => instance.into(),
        })
    }
}

/// Why there is no route, on a board so large that an engine might never find that out.
#[inline]
fn obstacle(call: &Call, route: &Route) -> Result<Option<String>, Failure> {
    let (board, from, to) = (route.board(), route.start(), route.goal());
    if square_count(board).is_some_and(|count| count <= SMALL_BOARD) {
        return Ok(None);
    }
    if board.estimate(from, to).is_none() {
        return Ok(Some(format!("no series of these leaps joins {from} and {to}")));
    }
    if board.blocked().next().is_none() {
        return Ok(None);
    }
    let limits = call.limits();
    let nodes = limits.max_nodes().map_or(LARGEST_POCKET, |nodes| nodes.min(LARGEST_POCKET));
    let pocket = Query::new(&Route::new(board, to, from)?).limits(limits.nodes(nodes)).reachable();
    let is_walled_in = pocket.interrupt.is_none() && !pocket.states.contains(&from);
    Ok(is_walled_in.then(|| format!("{to} is walled in")))
}

fn square_count(board: &Board) -> Option<u64> {
    board.size().map(|(width, height)| u64::from(width) * u64::from(height))
}
