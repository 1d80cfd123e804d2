//! Where the blank can go.

use super::{Board, Word};

/// The way that the blank moves; the tile that it meets slides the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
    /// To the row below.
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub(super) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(super) fn of_arrival(arrival: u8) -> Self {
        Self::ALL[usize::from(arrival % 4)]
    }

    /// The cell next to `cell` in this direction, on a board of this width and height.
    pub(super) fn step(self, cell: usize, [width, height]: [usize; 2]) -> Option<usize> {
        let (row, column) = (cell / width, cell % width);
        match self {
            Self::Up => (row > 0).then(|| cell - width),
            Self::Left => (column > 0).then(|| cell - 1),
            Self::Right => (column + 1 < width).then_some(cell + 1),
            Self::Down => (row + 1 < height).then_some(cell + width),
        }
    }
}

/// At least four for each cell; a power of two spares the bounds check.
pub(super) const ARRIVALS: usize = 128;

/// One move of the blank, prepared so that making it takes a shift, a product and a xor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide<W> {
    /// A one in the fields of both cells: times the tile, it lifts the tile and puts it down.
    both_cells: W,
    /// The bit at which the tile's field begins.
    offset: u8,
    /// The cell that the blank leaves and the tile enters.
    pub(super) from: u8,
    /// The cell that the blank enters.
    pub(super) to: u8,
    pub(super) direction: Direction,
}

impl<W: Word> Slide<W> {
    /// The slides that are open while the blank is on `from`.
    pub(super) fn all_from(from: usize, size: [usize; 2]) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(move |direction| {
            let to = direction.step(from, size)?;
            Some(Self {
                both_cells: W::lone(from, 1) ^ W::lone(to, 1),
                offset: (to * W::BITS) as u8,
                from: from as u8,
                to: to as u8,
                direction,
            })
        })
    }

    /// Numbers it by where it leaves the blank and which way it went.
    #[inline(always)]
    pub(super) fn arrival(&self) -> u8 {
        self.to * 4 + self.direction as u8
    }

    /// The tile that moves, and the board afterwards.
    #[inline(always)]
    pub(super) fn make(&self, Board(word): Board<W>) -> (usize, Board<W>) {
        let tile = word.bits(self.offset.into(), W::BITS);
        (tile, Board(word ^ (self.both_cells * W::from(tile as u8))))
    }
}

/// The slides that are open in each position.
#[derive(Clone, Debug)]
pub(super) struct Slides<W> {
    by_blank: Vec<Box<[Slide<W>]>>,
    by_arrival: Vec<Box<[Slide<W>]>>,
}

impl<W: Word> Slides<W> {
    /// The slides on boards of the same shape as `board`.
    pub(super) fn new(board: Board<W>) -> Self {
        let (size, cells) = ([board.width(), board.height()], board.cells());
        let onward = |arrival: usize| {
            let back = Direction::of_arrival(arrival as u8).opposite();
            Slide::all_from(arrival / 4, size).filter(|slide| slide.direction != back).collect()
        };
        Self {
            by_blank: (0..cells).map(|cell| Slide::all_from(cell, size).collect()).collect(),
            by_arrival: (0..4 * cells).map(onward).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn from(&self, blank: usize) -> &[Slide<W>] {
        &self.by_blank[blank]
    }

    /// Those that may follow an [arrival](Slide::arrival): all but the one that takes it back.
    #[inline(always)]
    pub(super) fn after(&self, arrival: u8) -> &[Slide<W>] {
        &self.by_arrival[usize::from(arrival)]
    }

    /// Each move from `board`, with the board that it leads to.
    #[inline(always)]
    pub(super) fn made_on(&self, board: Board<W>) -> impl Iterator<Item = (Direction, Board<W>)> {
        self.from(board.blank()).iter().map(move |slide| (slide.direction, slide.make(board).1))
    }
}
