//! Cells and `MovingAI` scenarios as text.

use crate::puzzles::grid::{Cell, Map, MapError, Route};
use crate::text::{ParseError, Source, Span, is_separator};

/// The cell of `map` with these coordinates, which may be a wall.
fn cell_at(map: &Map, x: Span<'_>, y: Span<'_>) -> Result<Cell, ParseError> {
    match map.check_end(Cell::new(x.number()?, y.number()?)) {
        Ok(cell) | Err(MapError::Blocked(cell)) => Ok(cell),
        Err(error) => Err(x.error(error.to_string())),
    }
}

impl Cell {
    /// Reads `X,Y` as a cell of `map` at which a route may begin or end.
    ///
    /// # Errors
    /// Unless it is two whole numbers that name a cell of the map other than a wall.
    pub fn parse(text: Span<'_>, map: &Map) -> Result<Self, ParseError> {
        let inner = text.trim();
        let is_bracketed = inner.text().starts_with('(') && inner.text().ends_with(')');
        let inner = if is_bracketed { inner.slice(1..inner.text().len() - 1) } else { inner };
        match inner.fields().take(3).collect::<Vec<_>>()[..] {
            [x, y] => map.check_end(cell_at(map, x, y)?).map_err(|it| x.error(it.to_string())),
            _ => Err(text.error(format!("{text} is not a cell such as 3,0"))),
        }
    }
}

/// One line of a `MovingAI` scenario file: a route, and the length that the file gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The route to find. It is unsolvable if an end is a wall.
    pub route: Route,
    /// Its least length with eight directions, rounded, as the file has it.
    pub length: f64,
}

impl Scenario {
    /// Reads the scenarios for `map`, one a line: a bucket, the map's name, width and height, the
    /// start's X and Y, the goal's X and Y, and the length. Old files have no version line, and
    /// no width and height.
    ///
    /// ```
    /// use statewalk::puzzles::grid::{Cell, Map, Scenario};
    /// use statewalk::text::Source;
    ///
    /// let map = Map::parse(&Source::new("maze.map", "..#\n#..\n"))?;
    /// let text = Source::new("maze.map.scen", "version 1\n0 maze.map 3 2 0 0 2 1 3\n");
    /// assert_eq!(Scenario::parse_all(&text, &map)?[0].route.goal(), Cell::new(2, 1));
    /// # Ok::<(), statewalk::text::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If there are none, or one is malformed, is for a map of another size, or has an end that is
    /// outside the map.
    #[inline]
    pub fn parse_all(source: &Source, map: &Map) -> Result<Vec<Self>, ParseError> {
        let is_heading = |line: &Span<'_>| {
            let first = line.fields().next().map_or("", Span::text);
            let numbers = line.fields().filter(|field| field.text().parse::<f64>().is_ok());
            let is_title = numbers.count() <= 2 && !line.text().contains(".map");
            is_title || first.starts_with(char::is_alphabetic) && numbers_at_end(*line) < 5
        };
        let is_version = |line: &Span<'_>| line.fields().next().is_some_and(|it| it.is("version"));
        let lines = source.lines().skip_while(is_heading).filter(|line| !is_version(line));
        let has_version = source.lines().any(|line| is_version(&line));
        let scenarios: Vec<_> =
            lines.map(|line| Self::parse(line, map, has_version)).collect::<Result<_, _>>()?;
        if scenarios.is_empty() {
            return Err(source.error("there are no scenarios in it"));
        }
        Ok(scenarios)
    }

    #[inline]
    fn parse(line: Span<'_>, map: &Map, has_version: bool) -> Result<Self, ParseError> {
        let mut fields: Vec<_> = line.fields().collect();
        let length = take_length(line, &mut fields);
        // The name may hold spaces, so the numbers are counted from the end.
        let ([x, y, to_x, to_y], length) = match (&fields[..], length) {
            (&[_, .., name, x, y, to_x, to_y], Some(length))
                if !has_version && name.number::<f64>().is_err() =>
            {
                ([x, y, to_x, to_y], length)
            }
            (&[_, _, .., width, height, x, y, to_x, to_y], Some(length)) => {
                check_size(map, width, height)?;
                ([x, y, to_x, to_y], length)
            }
            _ => {
                return Err(line.error(
                    "a scenario has nine fields: bucket, map, width, height, start X and Y, \
                     goal X and Y, and length; without a version line it may lack the size",
                ));
            }
        };
        let route = Route::on_any_terrain(map, cell_at(map, x, y)?, cell_at(map, to_x, to_y)?);
        Ok(Self { route, length: read_length(length)? })
    }
}

fn check_size(map: &Map, width: Span<'_>, height: Span<'_>) -> Result<(), ParseError> {
    let (columns, rows): (usize, usize) = (width.number()?, height.number()?);
    if (columns, rows) == (map.width(), map.height()) {
        return Ok(());
    }
    let found = format!("the map is {}x{}", map.width(), map.height());
    Err(width.error(format!("this scenario is for a map of {columns}x{rows}, but {found}")))
}

fn read_length(field: Span<'_>) -> Result<f64, ParseError> {
    let number = field.text().replace(',', ".").parse().ok();
    number.filter(|number| (0.0..f64::INFINITY).contains(number)).ok_or_else(|| {
        field.error(format!("{field} is not a length, which is a finite number of 0 or more"))
    })
}

fn numbers_at_end(line: Span<'_>) -> usize {
    line.fields()
        .fold(0, |run, field| if field.text().parse::<f64>().is_ok() { run + 1 } else { 0 })
}

/// Takes the last field, or the last two if a spreadsheet wrote them with a decimal comma.
fn take_length<'a>(line: Span<'a>, fields: &mut Vec<Span<'a>>) -> Option<Span<'a>> {
    let last = fields.pop()?;
    let text = line.text().trim_end_matches(|it| is_separator(it) || it == '"');
    let start = text.rfind(['\t', ' ', ';', '"']).map_or(0, |before| before + 1);
    let cell = line.slice(start..text.len());
    if cell.fields().count() == 2 {
        fields.pop();
        return Some(cell);
    }
    Some(last)
}
