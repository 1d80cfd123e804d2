//! Boards as text, as SVG and as a replay's picture.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::ops::Range;

use crate::compare::Picture;
use crate::puzzles::knight::{Board, Square};

/// The most files or ranks that a route's drawing shows.
const LONGEST_SIDE: u32 = 32;
/// The squares shown around a route on a larger board.
const MARGIN: u32 = 2;

/// Some files and ranks of a board, with labels of up to `widest` characters. A square without a
/// label is `.`, or `#` if it is blocked.
pub(super) fn grid(
    board: &Board,
    (files, ranks): (Range<u32>, Range<u32>),
    widest: usize,
    label: impl Fn(Square) -> Option<String>,
) -> impl fmt::Display {
    let width = widest.max(Square::new(files.end - 1, 0).file_name().len());
    let margin = ranks.end.to_string().len();
    fmt::from_fn(move |out| {
        for rank in ranks.clone().rev() {
            write!(out, "{:>margin$} ", rank + 1)?;
            for square in files.clone().map(|file| Square::new(file, rank)) {
                let blank = if board.is_blocked(square) { "#" } else { "." };
                write!(out, " {:>width$}", label(square).as_deref().unwrap_or(blank))?;
            }
            writeln!(out)?;
        }
        write!(out, "{:margin$} ", "")?;
        for file in files.clone() {
            write!(out, " {:>width$}", Square::new(file, 0).file_name())?;
        }
        writeln!(out)
    })
}

/// A path as a list and, if it fits a screen, on the board: each square bears the number of the
/// leap that first lands on it, behind an `x` if it is a treasure.
#[inline]
pub(super) fn route(board: &Board, path: &[Square], treasures: &[Square]) -> String {
    let list = path.iter().map(Square::to_string).collect::<Vec<_>>().join(" -> ");
    let (width, height) = board.size().unwrap_or((Board::MAX_SIDE, Board::MAX_SIDE));
    let files = window(width, &path.iter().map(|square| square.file()));
    let ranks = window(height, &path.iter().map(|square| square.rank()));
    let Some(window) = files.zip(ranks) else { return list };

    let label = |(leap, &square): (usize, &Square)| {
        (square, format!("{}{leap}", if treasures.contains(&square) { "x" } else { "" }))
    };
    let labels: HashMap<_, _> = path.iter().enumerate().rev().map(label).collect();
    let widest = labels.values().map(String::len).max().unwrap_or(1);
    format!("{}\n{list}", grid(board, window, widest, |square| labels.get(&square).cloned()))
}

/// The stretch of a side to show: all of it, or what lies around `visited`.
fn window(side: u32, visited: &(impl Iterator<Item = u32> + Clone)) -> Option<Range<u32>> {
    if side <= LONGEST_SIDE {
        return Some(0..side);
    }
    let (low, high) = (visited.clone().min()?, visited.clone().max()?);
    let around = low.saturating_sub(MARGIN)..side.max(high + 1).min(high + 1 + MARGIN);
    (around.len() <= LONGEST_SIDE as usize).then_some(around)
}

/// A tour as one line over a chequered board, from a green dot to a red one.
pub(super) fn tour_svg((width, height): (u32, u32), path: &[Square], is_closed: bool) -> String {
    let place = |square: &Square| (i64::from(square.file()), i64::from(height - 1 - square.rank()));
    let scale = (800 / width.max(height)).clamp(6, 60);
    let (pixels_wide, pixels_high) = (width * scale, height * scale);
    let mut line = String::new();
    path.iter().map(place).fold((0, 0), |(from_x, from_y), (x, y)| {
        let _ = write!(line, " {},{}", x - from_x, y - from_y);
        (x, y)
    });
    let dot = |square: Option<&Square>, colour: &str| {
        let (x, y) = square.map(place).unwrap_or_default();
        format!(r#"<circle cx="{x}" cy="{y}" r=".25" fill="{colour}"/>"#)
    };
    let (first, last) = (dot(path.first(), "#1a7f37"), dot(path.last(), "#cf222e"));
    let (closing, shift) = (if is_closed { "z" } else { "" }, 1 - height % 2);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_wide}" height="{pixels_high}" viewBox="0 0 {width} {height}">
<title>A knight's tour of the {width}x{height} board</title>
<pattern id="squares" y="{shift}" width="2" height="2" patternUnits="userSpaceOnUse">
<path d="M0 0h2v2H0z" fill="#f4ead5"/><path d="M0 0h1v2h1V1H0z" fill="#d3b98e"/>
</pattern>
<rect width="{width}" height="{height}" fill="url(#squares)"/>
<g transform="translate(.5 .5)">
<path d="m{line}{closing}" fill="none" stroke="#24292f" stroke-width=".07" stroke-linejoin="round"/>
{last}{first}
</g>
</svg>
"##
    )
}

/// The board of a replay, on which each state stands at `square_of` it.
pub(super) fn picture<'p, S: 'p>(
    board: &'p Board,
    square_of: fn(&S) -> Square,
    targets: &[Square],
) -> Picture<'p, S> {
    let place = |square: Square| (square.file() as usize, square.rank() as usize);
    let endless = (usize::MAX, usize::MAX);
    let (width, height) = board.size().map_or(endless, |(x, y)| (x as usize, y as usize));
    let picture = Picture::board(width, height, move |state| place(square_of(state)))
        .targets(targets.iter().copied().map(place))
        .chess();
    if board.blocked().next().is_none() {
        return picture;
    }
    picture.walls(|file, rank| board.is_blocked(Square::new(file as u32, rank as u32)))
}
