//! Reading and writing a map.

use std::fmt;
use std::sync::Arc;

use super::heading::Heading;
use super::legend::{Legend, MARKS};
use super::rows::{Layout, rows_on, untrimmed};
use crate::puzzles::columns::Columns;
use crate::puzzles::grid::{Cell, Map, Neighbours, Terrain};
use crate::text::{Lines, ParseError, Source, Span, is_separator};

/// Leaves room for comments between the rows of the highest map.
const MOST_LINES: usize = 4 * Map::MAX_SIDE;

/// Reads a `MovingAI` map or a plain maze, and tells which by itself.
///
/// ```
/// use statewalk::puzzles::grid::{Cell, Reader, Terrain};
/// use statewalk::text::Source;
///
/// let maze = Reader::default().walls("%").read(&Source::new("maze.txt", "%%%%\n%S %\n%%E%"))?;
/// assert_eq!((maze.start, maze.goal), (Some(Cell::new(1, 1)), Some(Cell::new(2, 2))));
/// assert_eq!(maze.map.terrain(Cell::new(2, 1)), Some(Terrain::Ground));
/// # Ok::<(), statewalk::text::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    legend: Legend,
}

/// A map with all else that its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Maze {
    /// The terrain, with eight directions.
    pub map: Map,
    /// The one cell that is marked `S`, or else `A`. A `MovingAI` map has no marks.
    pub start: Option<Cell>,
    /// The one cell that is marked `E`, or else `G`, or else `B`.
    pub goal: Option<Cell>,
    /// With [`Reader::digit_costs`], the cost of each cell for a
    /// [`WeightedRoute`](crate::puzzles::grid::WeightedRoute).
    pub costs: Option<Arc<[u8]>>,
}

impl Reader {
    /// Makes these symbols walls, in either letter case, and all others open. Separators between
    /// them are ignored.
    pub fn walls(mut self, symbols: &str) -> Self {
        let has_others = !symbols.chars().all(is_separator);
        self.legend.walls =
            symbols.chars().filter(|&it| !(has_others && is_separator(it))).collect();
        self
    }

    /// Whether a digit is the cost of entering its cell. Any other open cell then costs 1.
    pub fn digit_costs(mut self, has_digit_costs: bool) -> Self {
        self.legend.has_digit_costs = has_digit_costs;
        self
    }

    /// The one map in `source`.
    ///
    /// # Errors
    /// At an unknown symbol, a row of another width, or a size that the rows do not bear out or
    /// that is too large.
    #[inline]
    pub fn read(&self, source: &Source) -> Result<Maze, ParseError> {
        self.read_lines(source, source.lines().keep_hashes(), false).or_else(|error| {
            // Where a header's size bears it out, `#` is no wall but opens comments.
            self.read_lines(source, source.lines(), true).map_err(|_| error)
        })
    }

    #[inline]
    fn read_lines(
        &self,
        source: &Source,
        lines: Lines<'_>,
        needs_size: bool,
    ) -> Result<Maze, ParseError> {
        let no_map = || source.error("there is no map in it");
        // A program's array may open and close on lines of its own.
        let is_bracket = |line: &Span<'_>| ["[", "]", "{", "}", "};"].contains(&line.text());
        let lines = lines.filter(|line| !is_bracket(line)).flat_map(rows_on);
        let lines: Vec<_> = lines.take(MOST_LINES + 1).collect();
        if lines.is_empty() {
            return Err(no_map());
        } else if let Some(line) = lines.get(MOST_LINES) {
            return Err(line.error(format!("a map has at most {} rows", Map::MAX_SIDE)));
        }
        let (heading, mut rows) = Heading::read(&lines, &self.legend)?;
        if let (Some((width, _)), Some((height, place))) = (heading.width, heading.height) {
            Map::check_size(width, height).map_err(|error| place.error(error.to_string()))?;
        } else if needs_size {
            return Err(no_map());
        }
        if rows.is_empty() {
            return Err(no_map());
        }
        let legend = Legend { has_header: heading.is_movingai, ..self.legend.clone() };
        let layout = Layout::of(source, &rows, &legend);
        if let Layout::Spaces { indent, width, stride } = layout {
            refuse_stray_lines(&rows, &legend, width)?;
            rows = untrimmed(source, &rows, indent + (width - 1) * stride + 1);
        }

        if layout == Layout::Numbers && numbers_columns(rows[0]) && !legend.has_digit_costs {
            return Err(rows[0].error("this line seems to number the columns; remove it"));
        }

        let mut cells =
            Cells { legend: &legend, terrain: Vec::new(), costs: Vec::new(), marks: Vec::new() };
        let (mut width, mut columns) = (heading.width.map(|(width, _)| width), Columns::default());
        for (&row, height) in rows.iter().zip(1..) {
            let before = cells.terrain.len();
            layout
                .read_row(row.intact()?, &mut columns, |symbol, place| cells.add(symbol, place))?;
            let found = cells.terrain.len() - before;
            Map::check_size(found, height).map_err(|error| row.error(error.to_string()))?;
            let wanted = *width.get_or_insert(found);
            if found != wanted {
                let judge =
                    if heading.width.is_some() { "the header gives" } else { "the first row has" };
                return Err(
                    row.error(format!("this row has a width of {found}, but {judge} {wanted}"))
                );
            }
        }
        let (width, height) = (cells.terrain.len() / rows.len(), rows.len());
        if let Some((promised, place)) = heading.height.filter(|it| it.0 != height) {
            let cause =
                format!("the header gives a height of {promised}, but the map's is {height}");
            return Err(place.error(cause));
        } else if !heading.is_movingai {
            heading.check_sides(width, height)?;
        }
        Ok(cells.into_maze(width))
    }
}

/// Where short rows are filled out, a line of coordinates or a stray `#` must not pass for one.
#[inline]
fn refuse_stray_lines(rows: &[Span<'_>], legend: &Legend, width: usize) -> Result<(), ParseError> {
    let is_number =
        |(symbol, _): (char, Span<'_>)| symbol.is_ascii_digit() && !legend.is_wall(symbol);
    let is_numbers = |row: &&Span<'_>| !legend.has_digit_costs && row.symbols().all(is_number);
    let length = |row: &Span<'_>| row.text().chars().count();
    let full = rows.iter().filter(|row| length(row) >= width).count();
    let is_stub = |row: &&Span<'_>| full >= 3 && full + 1 == rows.len() && 2 * length(row) < width;
    let outer = [&rows[0], &rows[rows.len() - 1]];
    match rows.iter().find(is_numbers).or(outer.into_iter().find(is_stub)) {
        Some(row) => Err(row.error(format!("{row} is no row of the maze, and not its size"))),
        None => Ok(()),
    }
}

/// Whether a row is `0,1,2,3,...`, the header that pandas writes.
fn numbers_columns(row: Span<'_>) -> bool {
    row.fields().count() > 3 && row.fields().zip(0..).all(|(it, column)| it.number() == Ok(column))
}

/// The cells that have been read.
struct Cells<'l> {
    legend: &'l Legend,
    terrain: Vec<Terrain>,
    costs: Vec<u8>,
    /// Each letter that marks an end, with the index of its cell, or `None` if it has several.
    marks: Vec<(char, Option<usize>)>,
}

impl Cells<'_> {
    #[inline]
    fn add(&mut self, symbol: char, place: Span<'_>) -> Result<(), ParseError> {
        let terrain =
            self.legend.terrain(symbol).ok_or_else(|| self.legend.unknown(symbol, place))?;
        let letter = symbol.to_ascii_uppercase();
        if terrain == Terrain::Ground
            && !self.legend.has_header
            && MARKS.as_flattened().contains(&letter)
        {
            match self.marks.iter_mut().find(|mark| mark.0 == letter) {
                Some((_, index)) => *index = None,
                None => self.marks.push((letter, Some(self.terrain.len()))),
            }
        }
        if self.legend.has_digit_costs {
            self.costs.push(symbol.to_digit(10).map_or(1, |digit| digit as u8));
        }
        self.terrain.push(terrain);
        Ok(())
    }

    #[inline]
    fn into_maze(self, width: usize) -> Maze {
        let [start, goal] = [0, 1].map(|end| {
            let (_, index) =
                MARKS.iter().find_map(|pair| self.marks.iter().find(|it| it.0 == pair[end]))?;
            index.map(|index| Cell::new((index % width) as u16, (index / width) as u16))
        });
        let costs = self.legend.has_digit_costs.then(|| self.costs.into());
        Maze {
            map: Map::of_terrain(width, self.terrain.into(), Neighbours::Eight),
            start,
            goal,
            costs,
        }
    }
}

impl Map {
    /// Reads a `MovingAI` map, or a plain maze, as the default [`Reader`] does.
    ///
    /// ```
    /// use statewalk::puzzles::grid::Map;
    /// use statewalk::text::Source;
    ///
    /// let map = Map::parse(&Source::new("maze.txt", "..#\n#..\n"))?;
    /// assert_eq!(map.to_string(), "type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n");
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// At an unknown symbol, a row of another width, or a size that the rows do not bear out or
    /// that is too large.
    #[inline]
    pub fn parse(source: &Source) -> Result<Self, ParseError> {
        Ok(Reader::default().read(source)?.map)
    }
}

/// Writes a `MovingAI` map.
impl fmt::Display for Map {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "type octile\nheight {}\nwidth {}\nmap", self.height(), self.width())?;
        self.cells().try_for_each(|cell| {
            f.write_str(match self.terrain(cell) {
                Some(Terrain::Ground) => ".",
                Some(Terrain::Water) => "W",
                _ => "@",
            })?;
            if usize::from(cell.x()) + 1 == self.width() { writeln!(f) } else { Ok(()) }
        })
    }
}
