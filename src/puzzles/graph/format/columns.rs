//! Deciding which column of an edge list holds what.

use super::cells::{Cell, Cells};
use super::header::{Header, key, names_no_cost};
use super::layout::leading_empties;
use crate::text::{ParseError, Span};

/// What the user or the file says of the cost.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CostChoice<'c> {
    /// The reader finds it.
    Open,
    /// It is in the column with this name, or with this number from 1.
    Column(&'c str),
    /// Every edge costs 1.
    Steps,
}

/// Which cells of a line hold what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    pub(super) cost: Option<usize>,
    /// The column that gives each edge's direction.
    direction: Option<(usize, Directions)>,
    /// A column of words that no header explains. If they are nodes, the file is no edge list.
    pub(super) words: Option<usize>,
    /// How many a line may have.
    pub(super) count: usize,
}

/// The words for an edge that leads one way, and for one that leads both ways.
type Directions = [&'static [&'static str]; 2];

const GEPHI: Directions = [&["directed"], &["undirected", "mutual"]];
const YES: &[&str] = &["true", "yes", "1"];
const NO: &[&str] = &["false", "no", "0"];

impl Columns {
    /// `from to [cost]`.
    pub(super) const PLAIN: Self =
        Self { ends: [0, 1], cost: Some(2), direction: None, words: None, count: 3 };

    /// Whether a line with these cells says that its edge leads both ways.
    #[inline]
    pub(super) fn is_two_way(&self, cells: &[Cell<'_>]) -> Result<bool, ParseError> {
        let Some((column, words)) = self.direction else { return Ok(false) };
        let Some(cell) = cells.get(column).filter(|cell| !cell.is_empty()) else {
            return Ok(false);
        };
        let word = cell.span.trim();
        match words.map(|words| words.iter().any(|known| word.is(known))) {
            [false, false] => Err(word
                .error(format!("{word} is no direction: `{}` or `{}`", words[0][0], words[1][0]))),
            [_, is_two_way] => Ok(is_two_way),
        }
    }
}

/// The top of a table: its header, if it has one, and its first rows.
pub(super) struct Table<'t, 'a> {
    pub(super) header: Option<&'t Header<'a>>,
    pub(super) rows: &'t [Cells<'a>],
    /// Where to place a complaint about the whole table.
    pub(super) top: Span<'a>,
}

impl<'a> Table<'_, 'a> {
    /// The use of each column. `notes` hears of every column that is dropped, and of a cost that
    /// goes by another name.
    pub(super) fn columns(
        &self,
        choice: CostChoice<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Columns, ParseError> {
        let (first, count) = self.extent(choice);
        let named = match choice {
            CostChoice::Open => self.header.and_then(Header::cost),
            CostChoice::Column(name) => Some(self.find(name, count)?),
            CostChoice::Steps => None,
        };
        let ends = self.ends(first..count, named)?;
        if self.header.is_some_and(|it| it.ends.is_none()) && count > first + 3 {
            notes.push(format!(
                "edges lead from {} to {}",
                self.label(ends[0]),
                self.label(ends[1])
            ));
        }
        let is_used = |column| self.name(column).is_some() || self.values(column).next().is_some();
        let mut others: Vec<_> =
            (first..count).filter(|at| !ends.contains(at) && is_used(*at)).collect();
        let direction = others.iter().find_map(|&column| Some((column, self.direction(column)?)));
        others.retain(|&column| Some(column) != direction.map(|it| it.0));

        let cost = match (choice, named) {
            (CostChoice::Open, None) if others.is_empty() && direction.is_none() => {
                Some(first + 2).filter(|third| !ends.contains(third))
            }
            (CostChoice::Open, None) => self.only_cost(&others, first + 2)?,
            _ => named,
        };
        others.retain(|&column| Some(column) != cost);
        let is_unexplained = self.header.is_none() && choice == CostChoice::Open && cost.is_none();
        let words = others.first().copied().filter(|_| is_unexplained);

        let filled_cost = cost.filter(|&cost| is_used(cost));
        let is_guessed = named.is_none() && self.header.is_some() && filled_cost.is_some();
        // A column without a name may stand before the header's first, as pandas writes its index.
        let unused: Vec<_> = (0..first).filter(|&at| is_used(at)).chain(others).collect();
        if is_guessed || !unused.is_empty() {
            notes.push(self.note(filled_cost, &unused));
        }
        Ok(Columns { ends, cost, direction, words, count })
    }

    /// The first column that holds anything, and how many there are.
    fn extent(&self, choice: CostChoice<'_>) -> (usize, usize) {
        let widths = self.rows.iter().map(Cells::len);
        let (first, width) = match (self.header, choice) {
            (Some(header), _) => (Some(leading_empties(&header.cells)), Some(header.cells.len())),
            // More than three columns count only if all rows have them, or the cost is chosen.
            (None, CostChoice::Open) => (None, widths.min()),
            (None, _) => (None, widths.max()),
        };
        let first = first.or(self.rows.iter().map(|row| leading_empties(row)).min()).unwrap_or(0);
        (first, width.unwrap_or(0).max(first + 3))
    }

    fn name(&self, column: usize) -> Option<Cell<'a>> {
        self.header?.cells.get(column).copied().filter(|cell| !cell.is_empty())
    }

    fn values(&self, column: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.rows.iter().filter_map(move |row| row.get(column).copied()).filter(|it| !it.is_empty())
    }

    fn label(&self, column: usize) -> String {
        self.name(column).map_or_else(|| format!("column {}", column + 1), |it| it.span.to_string())
    }

    fn labels(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const MOST: usize = 12;
        let mut labels: Vec<_> =
            columns.into_iter().take(MOST + 1).map(|it| self.label(it)).collect();
        if let Some(last) = labels.get_mut(MOST) {
            *last = "...".into();
        }
        labels.join(", ")
    }

    fn note(&self, cost: Option<usize>, ignored: &[usize]) -> String {
        let cost =
            cost.map_or("each edge costs 1".into(), |it| format!("{} is the cost", self.label(it)));
        match self.labels(ignored.iter().copied()) {
            ignored if ignored.is_empty() => cost,
            ignored => format!("{cost}; not used: {ignored}"),
        }
    }

    fn find(&self, name: &str, count: usize) -> Result<usize, ParseError> {
        let numbered =
            || name.parse().ok().filter(|it| (1..=count).contains(it)).map(|it: usize| it - 1);
        self.header.and_then(|header| header.find(name)).or_else(numbered).ok_or_else(|| {
            let (name, columns) = (name.escape_debug(), self.labels(0..count));
            self.top.error(format!("there is no column `{name}` for the cost, only {columns}"))
        })
    }

    /// The columns that the header names as the ends, or else the first two that are not the cost.
    fn ends(
        &self,
        columns: std::ops::Range<usize>,
        cost: Option<usize>,
    ) -> Result<[usize; 2], ParseError> {
        let is_doubtful = |header: &Header<'_>| {
            columns.len() > 3 && self.name(columns.start).is_some_and(names_no_cost)
                || header
                    .hints_at_ends()
                    .is_some_and(|it| it != [0, 1].map(|at| columns.start + at))
        };
        match self.header.map(|header| header.ends) {
            Some(Some(ends)) if cost.is_some_and(|cost| ends.contains(&cost)) => {
                return Err(self.top.error("the column of the cost holds an end of the edge"));
            }
            Some(Some(ends)) => return Ok(ends),
            Some(None) if self.header.is_some_and(is_doubtful) => {
                let cause = "which columns are the ends of an edge? Name them `from` and `to`";
                return Err(self.top.error(cause));
            }
            _ => {}
        }
        let mut free = columns.filter(|&column| Some(column) != cost);
        Ok([(); 2].map(|()| free.next().expect("there are three columns or more")))
    }

    /// The words by which this column gives directions, if it does.
    fn direction(&self, column: usize) -> Option<Directions> {
        let is_direction = |cell: Cell<'_>| ["directed", "undirected"].contains(&&*key(cell));
        match self.name(column).map(key).as_deref() {
            _ if self.values(column).any(is_direction) => Some(GEPHI),
            // Gephi leaves it empty for the default. Other files keep other things there.
            Some("type") if self.values(column).next().is_none() => Some(GEPHI),
            Some("directed") => Some([YES, NO]),
            Some("undirected" | "bidirectional") => Some([NO, YES]),
            _ => None,
        }
    }

    /// The one of `columns` that can be a cost, if any. Without a header it must be the `third`.
    fn only_cost(&self, columns: &[usize], third: usize) -> Result<Option<usize>, ParseError> {
        let may_be_cost = |&column: &usize| match self.name(column) {
            Some(name) if names_no_cost(name) => false,
            Some(name) if key(name).contains("time") && self.holds_time_stamps(column) => false,
            None if column > third && self.holds_time_stamps(column) => false,
            None if column == third && self.values(column).count() < self.rows.len().max(2) => true,
            _ => self.values(column).any(Cell::resembles_cost),
        };
        let refuse = |column: usize, cause: String| {
            let cell = self.name(column).or(self.values(column).next());
            Err(cell.map_or(self.top, |cell| cell.span).error(cause).settled_by("--cost"))
        };
        match columns.iter().copied().filter(may_be_cost).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [cost] if self.holds_time_stamps(cost) => {
                refuse(cost, format!("{} may hold costs or time stamps", self.label(cost)))
            }
            [cost] if self.header.is_some_and(|it| it.ends.is_some()) || cost == third => {
                Ok(Some(cost))
            }
            [cost] => refuse(
                cost,
                format!(
                    "{} may be the cost, or a name before it may lack quotes",
                    self.label(cost)
                ),
            ),
            ref several @ [first, ..] => {
                let labels = self.labels(several.iter().copied());
                refuse(first, format!("which of these columns is the cost: {labels}"))
            }
        }
    }

    /// Whether all its numbers are seconds or milliseconds since 1970 that fall between 1989 and
    /// 2033, and not round ones.
    fn holds_time_stamps(&self, column: usize) -> bool {
        let numbers =
            self.values(column).map(|cell| cell.span.trim().text().parse().unwrap_or(0.0));
        let is_stamp = |it: f64| (6e8..2e9).contains(&it) || (6e11..2e12).contains(&it);
        numbers.clone().all(is_stamp)
            && numbers.into_iter().any(|it| (10.0..9990.0).contains(&(it % 10_000.0)))
    }
}
