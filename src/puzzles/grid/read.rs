//! Maps and scenarios as text.

use std::fmt;

use super::{Cell, Map, Neighbours, Route, Terrain};
use crate::text::{Lines, ParseError, Source, Span, is_separator};

/// The most lines above a header that are passed over, whatever they hold.
const MOST_HEADINGS: usize = 20;

fn terrain_of(symbol: char) -> Option<Terrain> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Terrain::Ground),
        '@' | 'O' | 'T' | '#' => Some(Terrain::Wall),
        'W' => Some(Terrain::Water),
        _ => None,
    }
}

/// The size that a header promises, with the places of its numbers.
#[derive(Default)]
struct Header<'a> {
    width: Option<(usize, Span<'a>)>,
    height: Option<(usize, Span<'a>)>,
}

impl<'a> Header<'a> {
    /// Reads all that stands above the first row: a title, comments, and the header if any.
    fn read(lines: &mut Lines<'a>) -> Result<Self, ParseError> {
        let mut header = Self::default();
        let above = lines.clone().take(MOST_HEADINGS).position(opens_header);
        lines.take(above.unwrap_or(0)).for_each(drop);
        while let Some(line) = lines.peek() {
            let fields: Vec<_> = line.fields().take(4).collect();
            let value = match fields[..] {
                [_, value] => Some(value),
                [_, value, comment, ..] if comment.text().starts_with('#') => Some(value),
                _ => None,
            };
            let key = fields[0];
            match value {
                Some(value) if key.is("width") => header.width = Some((value.number()?, value)),
                Some(value) if key.is("height") => header.height = Some((value.number()?, value)),
                _ if key.is("type") || key.is("map") || is_comment(line) => {}
                _ if is_words(line) => {}
                _ => break,
            }
            lines.next();
        }
        Ok(header)
    }
}

fn opens_header(line: Span<'_>) -> bool {
    let [key, value] = line.fields().take(2).collect::<Vec<_>>()[..] else { return false };
    key.is("type") || (key.is("width") || key.is("height")) && value.number::<f64>().is_ok()
}

/// Whether it is a title or a remark. Some letters are terrain, so a word needs two that are not.
fn is_words(line: Span<'_>) -> bool {
    let strangers = line.symbols().filter(|&(symbol, _)| terrain_of(symbol).is_none());
    strangers.take(2).count() == 2 && line.is_title(|symbol| ".#@TW".contains(symbol))
}

/// A `#` is a wall as well, so it opens a comment only before words.
fn is_comment(line: Span<'_>) -> bool {
    let words = line.text().trim_matches(['#', ' ', '\t']);
    line.trim().text().starts_with('#') && is_words(Source::new("", words).whole())
}

/// Adds one row to `terrain`.
fn read_row(line: Span<'_>, terrain: &mut Vec<Terrain>) -> Result<(), ParseError> {
    for (symbol, place) in line.symbols().take(Map::MAX_SIDE + 1) {
        terrain.push(terrain_of(symbol).ok_or_else(|| {
            place.error(format!(
                "{place} is no terrain: `.`, `G` and `S` are open, `#`, `@`, `O` and `T` are \
                 blocked, and `W` is water"
            ))
        })?);
    }
    Ok(())
}

impl Map {
    /// Reads a `MovingAI` map, or a plain maze of `#` and `.` without a header.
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
    pub fn parse(source: &Source) -> Result<Self, ParseError> {
        Self::read(source, source.lines().keep_hashes()).or_else(|error| {
            // Where a header's size bears it out, `#` is no wall but opens comments.
            let header = Header::read(&mut source.lines());
            let has_size = header.is_ok_and(|it| it.width.is_some() && it.height.is_some());
            has_size.then(|| Self::read(source, source.lines()).ok()).flatten().ok_or(error)
        })
    }

    fn read(source: &Source, mut lines: Lines<'_>) -> Result<Self, ParseError> {
        let header = Header::read(&mut lines)?;
        if let (Some((width, _)), Some((height, place))) = (header.width, header.height) {
            Self::check_size(width, height).map_err(|error| place.error(error.to_string()))?;
        }
        let (mut terrain, mut height) = (Vec::new(), 0);
        let mut width = header.width.map(|(width, _)| width);
        for line in lines.filter(|&line| !is_comment(line)) {
            let before = terrain.len();
            read_row(line, &mut terrain)?;
            let found = terrain.len() - before;
            height += 1;
            Self::check_size(found, height).map_err(|error| line.error(error.to_string()))?;
            let wanted = *width.get_or_insert(found);
            if found != wanted {
                return Err(wrong_width(line, found, wanted, header.width.is_some()));
            }
        }
        match (header.height, width) {
            (Some((promised, place)), _) if promised != height => Err(place.error(format!(
                "the header gives a height of {promised}, but the map's is {height}"
            ))),
            (_, Some(width)) if height > 0 => {
                Ok(Self::of_terrain(width, terrain.into(), Neighbours::Eight))
            }
            _ => Err(source.error("there is no map in it")),
        }
    }
}

fn wrong_width(row: Span<'_>, found: usize, wanted: usize, by_header: bool) -> ParseError {
    let judge = if by_header { "the header gives" } else { "the first row has" };
    let has_gaps = row.text().contains(' ') && !row.text().contains('.');
    let hint =
        if has_gaps { "; spaces only set cells apart, so write open cells as `.`" } else { "" };
    row.error(format!("this row has a width of {found}, but {judge} {wanted}{hint}"))
}

/// Writes a `MovingAI` map.
impl fmt::Display for Map {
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

/// The open cell of `map` with these coordinates.
fn end_at(map: &Map, x: Span<'_>, y: Span<'_>) -> Result<Cell, ParseError> {
    map.check_end(Cell::new(x.number()?, y.number()?)).map_err(|error| x.error(error.to_string()))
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
            [x, y] => end_at(map, x, y),
            _ => Err(text.error(format!("{text} is not a cell such as 3,0"))),
        }
    }
}

/// One line of a `MovingAI` scenario file: a route, and the length that the file gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The route to find.
    pub route: Route,
    /// Its least length with eight directions, rounded, as the file has it.
    pub length: f64,
}

impl Scenario {
    /// Reads the scenarios for `map`, one a line: a bucket, the map's name, width and height, the
    /// start's X and Y, the goal's X and Y, and the length.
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
    /// outside the map or a wall.
    pub fn parse_all(source: &Source, map: &Map) -> Result<Vec<Self>, ParseError> {
        let is_heading = |line: &Span<'_>| {
            let first = line.fields().next().map_or("", Span::text);
            let numbers = line.fields().filter(|field| field.text().parse::<f64>().is_ok());
            let is_title = numbers.count() <= 2 && !line.text().contains(".map");
            is_title || first.starts_with(char::is_alphabetic) && numbers_at_end(*line) < 6
        };
        let is_version = |line: &Span<'_>| line.fields().next().is_some_and(|it| it.is("version"));
        let lines = source.lines().skip_while(is_heading).filter(|line| !is_version(line));
        let scenarios: Vec<_> =
            lines.map(|line| Self::parse(line, map)).collect::<Result<_, _>>()?;
        if scenarios.is_empty() {
            return Err(source.error("there are no scenarios in it"));
        }
        Ok(scenarios)
    }

    fn parse(line: Span<'_>, map: &Map) -> Result<Self, ParseError> {
        let mut fields: Vec<_> = line.fields().collect();
        let length = take_length(line, &mut fields);
        // The name may hold spaces, so the numbers are counted from the end.
        let (&[_, _, .., width, height, x, y, to_x, to_y], Some(length)) = (&fields[..], length)
        else {
            return Err(line.error(
                "a scenario has nine fields: bucket, map, width, height, start X and Y, \
                 goal X and Y, and length",
            ));
        };
        let size: [usize; 2] = [width.number()?, height.number()?];
        if size != [map.width(), map.height()] {
            return Err(width.error(format!(
                "this scenario is for a map of {}x{}, but the map is {}x{}",
                size[0],
                size[1],
                map.width(),
                map.height()
            )));
        }
        let route = Route::new(map, end_at(map, x, y)?, end_at(map, to_x, to_y)?)
            .map_err(|error| line.error(error.to_string()))?;
        Ok(Self { route, length: read_length(length)? })
    }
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
