//! Additive pattern databases as a heuristic.

use std::sync::Arc;
use std::{array, fmt};

use super::incremental::{Incremental, Notes};
use super::pattern::{Group, Pattern};
use super::placements::Stepper;
use super::slides::Slide;
use super::{Board, Direction, Goal, Word};
use crate::heuristics::PatternDatabase;

/// Additive pattern databases for one size and one goal. Clones share the tables.
///
/// The tiles are split into groups: 4-4 on 3x3, 6-6-3 on 4x4 and 5-5-5-5-4 on 5x5. A table holds the
/// fewest slides of a group's own tiles that bring it home, from wherever they and the blank are.
/// The estimate is the sum over the groups, or the sum for their reflections if that is greater.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::puzzles::tiles::{Board, Databases, Goal, GuidedTiles, Tiles};
///
/// let databases = Databases::builder(3, Goal::BlankLast).build()?;
/// let board: Board = Board::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let puzzle = GuidedTiles::databases(Tiles::new(board, Goal::BlankLast), &databases).unwrap();
/// assert_eq!(IdaStar::default().solve(&puzzle).solution().unwrap().cost(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Databases {
    side: usize,
    goal: Goal,
    views: Arc<[Vec<Lookup>; 2]>,
}

/// The distances of one pattern.
pub(super) struct Table {
    database: PatternDatabase<Pattern>,
    /// Each distance modulo 4, four to a byte. A slide changes a distance by exactly one, so this
    /// tells which way, and it stays in the processor's cache where the whole bytes would not.
    residues: Vec<u8>,
}

impl Table {
    pub(super) fn new(database: PatternDatabase<Pattern>) -> Self {
        let pack = |&[a, b, c, d]: &[u8; 4]| a & 3 | (b & 3) << 2 | (c & 3) << 4 | d << 6;
        Self { residues: database.distances().as_chunks().0.iter().map(pack).collect(), database }
    }

    fn pattern(&self) -> &Pattern {
        self.database.abstraction()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.pattern().name())
    }
}

/// A group with its table. A view's word holds the placement numbers of its groups side by side.
#[derive(Debug)]
struct Lookup {
    tiles: Vec<u8>,
    table: Arc<Table>,
    /// Each cell as the table sees it, and the way a tile slides when the blank goes each way.
    cells: Vec<u8>,
    ways: [Direction; 4],
    offset: u32,
    width: u32,
}

impl Lookup {
    #[inline]
    fn new(
        Group { tiles, symmetry, .. }: Group,
        side: usize,
        table: Arc<Table>,
        offset: u32,
    ) -> Self {
        let cells = (0..side * side).map(|cell| symmetry.cell(cell) as u8).collect();
        let ways = Direction::ALL.map(|way| symmetry.direction(way.opposite()));
        let width = table.database.distances().len().next_power_of_two().ilog2();
        Self { tiles, table, cells, ways, offset, width }
    }

    /// The group's placement number, given the cell of each tile.
    fn number(&self, places: &[u8; 32]) -> u32 {
        let seen = |tile: u8| self.cells[usize::from(places[usize::from(tile)])];
        let mut cells = [0; 8];
        cells.iter_mut().zip(&self.tiles).for_each(|(cell, &tile)| *cell = seen(tile));
        self.table.pattern().placements.number(&cells[..self.tiles.len()], seen(0).into())
    }

    fn reader(&self, nth: usize) -> Reader<'_> {
        Reader {
            stepper: self.table.pattern().placements.stepper(),
            residues: &self.table.residues,
            nth: nth as u8,
            ways: self.ways,
            offset: self.offset,
            mask: (1 << self.width) - 1,
        }
    }
}

impl Databases {
    /// The memory that its tables hold.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        let mut tables: Vec<_> = self.views.iter().flatten().map(|lookup| &lookup.table).collect();
        tables.sort_unstable_by_key(|table| Arc::as_ptr(table));
        tables.dedup_by_key(|table| Arc::as_ptr(table));
        tables.iter().map(|table| table.database.distances().len() + table.residues.len()).sum()
    }

    /// `tables` must have one for the shape of each group.
    #[inline]
    pub(super) fn new(side: usize, goal: Goal, tables: &[Arc<Table>]) -> Self {
        let views = Group::both_views(side, goal).map(|groups| {
            let mut offset = 0;
            let look_up = |group: Group| {
                let table = tables.iter().find(|table| table.pattern().shape == group.shape);
                let table = Arc::clone(table.expect("each shape has a table"));
                let lookup = Lookup::new(group, side, table, offset);
                offset += lookup.width;
                assert!(
                    offset <= if side < 5 { u64::BITS } else { u128::BITS },
                    "a view is a word"
                );
                lookup
            };
            groups.into_iter().map(look_up).collect()
        });
        Self { side, goal, views: Arc::new(views) }
    }

    /// The number of rows of its boards.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The goal that it estimates the way to.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub(super) fn notes<W: Word>(&self, Board(word): Board<W>) -> Notes<W> {
        let mut places = [0; 32];
        for cell in 0..self.side * self.side {
            places[usize::from(word.field(cell))] = cell as u8;
        }
        let mut notes = Notes { views: [W::from(0_u8); 2], bounds: [0; 2] };
        for (way, lookups) in self.views.iter().enumerate() {
            for lookup in lookups {
                let number = lookup.number(&places);
                notes.views[way] = notes.views[way] ^ W::from(number) << lookup.offset as usize;
                notes.bounds[way] += lookup.table.database.distances()[number as usize];
            }
        }
        notes
    }

    #[inline]
    pub(super) fn readers(&self) -> Readers<'_> {
        Readers(Box::new(array::from_fn(|tile| {
            self.views.each_ref().map(|lookups| {
                let own = lookups.iter().find_map(|lookup| {
                    Some(lookup.reader(lookup.tiles.iter().position(|&it| it == tile as u8)?))
                });
                own.unwrap_or_else(|| lookups[0].reader(0))
            })
        })))
    }
}

/// A [`Lookup`] with no pointer left to follow.
struct Reader<'d> {
    stepper: Stepper<'d>,
    residues: &'d [u8],
    /// Which of its group the tile is.
    nth: u8,
    ways: [Direction; 4],
    offset: u32,
    mask: u32,
}

impl Reader<'_> {
    /// The distance modulo 4 in the lowest two bits, with others above it.
    #[inline(always)]
    fn residue(&self, number: u32) -> u8 {
        self.residues[number as usize / 4] >> (number % 4 * 2)
    }
}

/// By tile, the reader of its group in each view.
pub(super) struct Readers<'d>(Box<[[Reader<'d>; 2]; 32]>);

impl<W: Word> Incremental<W> for Readers<'_> {
    #[inline(always)]
    fn after(&self, mut notes: Notes<W>, slide: &Slide<W>, tile: usize) -> Notes<W> {
        // The other groups see only the blank move, within its region, which keeps their numbers.
        for (way, reader) in self.0[tile].iter().enumerate() {
            let old = notes.views[way].bits_from(reader.offset) & reader.mask;
            let new = reader.stepper.after(old, reader.nth, reader.ways[slide.direction as usize]);
            notes.views[way] = notes.views[way] ^ W::from(old ^ new) << reader.offset as usize;
            // One if the distance has risen by one, and three if it has fallen.
            let change = reader.residue(new).wrapping_sub(reader.residue(old)) % 4;
            notes.bounds[way] = notes.bounds[way] + 2 - change;
        }
        notes
    }
}
