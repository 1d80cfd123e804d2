//! What the symbols of a map mean.

use crate::puzzles::grid::Terrain;
use crate::text::{ParseError, Span};

/// The letters that mark the ends of a plain maze, in the order in which the pairs are tried.
pub(super) const MARKS: [[char; 2]; 3] = [['S', 'E'], ['S', 'G'], ['A', 'B']];

/// The symbols of a map, in either letter case.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    /// If there are any, all else is open.
    pub(super) walls: Vec<char>,
    pub(super) has_digit_costs: bool,
    /// Whether the map has a `MovingAI` header, under which no letter is a mark.
    pub(super) has_header: bool,
}

impl Legend {
    #[inline]
    pub(super) fn terrain(&self, symbol: char) -> Option<Terrain> {
        if !self.walls.is_empty() {
            let is_wall = self.walls.iter().any(|wall| wall.eq_ignore_ascii_case(&symbol));
            return Some(if is_wall { Terrain::Wall } else { Terrain::Ground });
        }
        match symbol.to_ascii_uppercase() {
            '.' | ' ' | 'G' | 'S' => Some(Terrain::Ground),
            'A' | 'B' | 'E' if !self.has_header => Some(Terrain::Ground),
            '0'..='9' if self.has_digit_costs => Some(Terrain::Ground),
            '@' | 'O' | 'T' | '#' => Some(Terrain::Wall),
            'W' => Some(Terrain::Water),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_wall(&self, symbol: char) -> bool {
        self.terrain(symbol) == Some(Terrain::Wall)
    }

    /// Whether `symbols` include one for open cells. A few letters are only marks.
    pub(super) fn shows_open_cells(&self, symbols: impl Iterator<Item = char>) -> bool {
        let is_mark = |symbol: char| MARKS.as_flattened().contains(&symbol.to_ascii_uppercase());
        let mut open = symbols.filter(|&symbol| !self.is_wall(symbol) && !is_mark(symbol));
        open.by_ref().take(2).any(|symbol| !symbol.is_alphabetic()) || open.next().is_some()
    }

    #[cold]
    pub(super) fn unknown(&self, symbol: char, place: Span<'_>) -> ParseError {
        if symbol.is_ascii_digit() {
            let cause = format!("{place} may be a wall, an open cell or a cost");
            return place.error(cause).settled_by("--wall or --digit-costs");
        }
        let open = if self.has_header { "`.`, `G` and `S`" } else { "`.`, spaces and marked ends" };
        let legend =
            format!("{open} are open, `#`, `@`, `O` and `T` are blocked, and `W` is water");
        place.error(format!("{place} is no terrain: {legend}")).settled_by("--wall")
    }
}
