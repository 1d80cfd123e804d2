//! Numbers the ways in which a few tiles can stand among others that all look alike.
//!
//! A *layout* is the set of cells that the tiles cover, with the region of the other cells that the
//! blank can roam without moving one of them. An *order* says which tile is which, reading row by
//! row. A placement's number is its layout's above its order's.
//!
//! A slide leads to another layout whatever the order is, and takes the sliding tile to another
//! place in the order whatever the layout is. So two small tables give the next number.

use std::{fmt, iter};

use super::Direction;

/// A set of cells, one bit each.
pub(super) type Cells = u32;

pub(super) struct Placements {
    side: usize,
    tiles: usize,
    order_bits: u32,
    /// The layout, by the rank of the covered cells and by the blank's cell.
    layouts: Vec<u32>,
    /// By layout, blank and direction: the next layout, above the number of the shift in the order.
    slides: Vec<u32>,
    /// The same for each layout, without the slides that move no tile of the pattern.
    exits: Vec<Box<[u32]>>,
    /// By shift and order: the next order, xor the shift's number.
    shifts: Vec<u16>,
}

impl Placements {
    /// The placements of this many tiles on a board of this side. `charge` hears of the
    /// bytes that each piece of work takes, and may end it.
    pub(super) fn new<E>(
        side: usize,
        tiles: usize,
        mut charge: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let cells = side * side;
        let order_bits = factorial(tiles).max(tiles * tiles).next_power_of_two().ilog2();
        let (layouts, slides, exits) = (Vec::new(), Vec::new(), Vec::new());
        let shifts = shifts(tiles, order_bits);
        let mut all = Self { side, tiles, order_bits, layouts, slides, exits, shifts };
        let mut regions = Vec::new();
        for covered in sets(cells, tiles) {
            charge(size_of::<u32>() * cells)?;
            let first = all.layouts.len();
            all.layouts.resize(first + cells, 0);
            let mut left = !covered & ((1 << cells) - 1);
            while left != 0 {
                let region = region(side, covered, left.trailing_zeros() as usize);
                members(region).for_each(|cell| all.layouts[first + cell] = regions.len() as u32);
                regions.push((covered, region));
                left &= !region;
            }
        }
        all.slides.reserve_exact(regions.len() * all.stride());
        for (covered, region) in regions {
            charge(size_of::<u32>() * (all.stride() + 4 * tiles))?;
            all.add_slides(covered, region);
        }
        Ok(all)
    }

    fn add_slides(&mut self, covered: Cells, region: Cells) {
        let (first, mut exits) = (self.slides.len(), Vec::with_capacity(4 * self.tiles));
        self.slides.resize(first + self.stride(), 0);
        for (before, tile) in members(covered).enumerate() {
            for direction in Direction::ALL {
                let target = direction.step(tile, self.side).filter(|it| region >> it & 1 == 1);
                let Some(blank) = target else { continue };
                let next = covered ^ 1 << tile ^ 1 << blank;
                let after = (next & ((1 << blank) - 1)).count_ones() as usize;
                let shift = (before * self.tiles + after) as u32;
                let exit = self.layout(next, tile) << self.order_bits | shift;
                self.slides[first + slide_number(blank, direction.opposite())] = exit;
                exits.push(exit);
            }
        }
        self.exits.push(exits.into());
    }

    fn layout(&self, covered: Cells, blank: usize) -> u32 {
        // The combinatorial number system ranks sets in the order in which `sets` lists them.
        let rank: u32 = members(covered).zip(1..).map(|(cell, nth)| CHOOSE[cell][nth]).sum();
        self.layouts[rank as usize * self.side * self.side + blank]
    }

    fn stride(&self) -> usize {
        4 * self.side * self.side
    }

    /// One more than the largest number.
    pub(super) fn size(&self) -> usize {
        self.exits.len() << self.order_bits
    }

    /// How many of the numbers are placements.
    pub(super) fn count(&self) -> u64 {
        (self.exits.len() * factorial(self.tiles)) as u64
    }

    /// The number of the placement with the tiles on `cells`, in that order.
    pub(super) fn number(&self, cells: &[u8], blank: usize) -> u32 {
        let covered = cells.iter().fold(0, |set, cell| set | 1 << cell);
        self.layout(covered, blank) << self.order_bits | order(cells)
    }

    /// The placements that one slide of a tile of the pattern leads to.
    #[inline(always)]
    pub(super) fn neighbours(&self, number: u32) -> impl Iterator<Item = u32> {
        let stepper = self.stepper();
        let exits = self.exits[(number >> self.order_bits) as usize].iter();
        exits.map(move |&exit| stepper.take(exit, number))
    }

    #[inline(always)]
    pub(super) fn stepper(&self) -> Stepper<'_> {
        let Self { slides, shifts, order_bits, .. } = self;
        let (order_bits, orders) = (*order_bits, 1 << order_bits);
        Stepper {
            slides,
            shifts,
            stride: self.stride(),
            order_bits,
            orders,
            order_mask: orders - 1,
        }
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placements({} tiles on {1}x{1})", self.tiles, self.side)
    }
}

/// What it takes to follow a slide, flat so that a cursor can keep it at hand.
#[derive(Clone, Copy)]
pub(super) struct Stepper<'p> {
    slides: &'p [u32],
    shifts: &'p [u16],
    stride: usize,
    order_bits: u32,
    orders: u32,
    order_mask: u32,
}

impl Stepper<'_> {
    /// The number after the slide with this [`slide_number`], which moves a tile of the pattern.
    #[inline(always)]
    pub(super) fn after(&self, number: u32, slide: usize) -> u32 {
        self.take(self.slides[(number >> self.order_bits) as usize * self.stride + slide], number)
    }

    #[inline(always)]
    fn take(&self, exit: u32, number: u32) -> u32 {
        let (shift, order) = (exit & self.order_mask, number & self.order_mask);
        exit ^ u32::from(self.shifts[(shift * self.orders + order) as usize])
    }
}

pub(super) fn slide_number(blank: usize, direction: Direction) -> usize {
    4 * blank + direction as usize
}

/// The table of what it does to each order when the tile in one place moves to another.
fn shifts(tiles: usize, order_bits: u32) -> Vec<u16> {
    let mut shifts = vec![0; (tiles * tiles) << order_bits];
    for mut code in 0..factorial(tiles) {
        let mut places: Vec<u8> = (0..tiles as u8).collect();
        for tile in 1..tiles {
            places.swap(tile, code % (tile + 1));
            code /= tile + 1;
        }
        let (old, mut shifted) = (order(&places) as usize, places.clone());
        for shift in 0..tiles * tiles {
            let (before, after) = ((shift / tiles) as u8, (shift % tiles) as u8);
            for (new, &place) in shifted.iter_mut().zip(&places) {
                let without = place - u8::from(place > before);
                *new = if place == before { after } else { without + u8::from(without >= after) };
            }
            shifts[shift << order_bits | old] = order(&shifted) as u16 ^ shift as u16;
        }
    }
    shifts
}

/// Ranks the order of different numbers by their Lehmer code.
fn order(cells: &[u8]) -> u32 {
    cells.iter().enumerate().fold(0, |rank, (nth, cell)| {
        let lower_after = cells[nth + 1..].iter().filter(|&it| it < cell).count();
        rank * (cells.len() - nth) as u32 + lower_after as u32
    })
}

/// The cells that the blank reaches from `blank` without entering `covered`.
pub(super) fn region(side: usize, covered: Cells, blank: usize) -> Cells {
    let first_column: Cells = (0..side).map(|row| 1 << (row * side)).sum();
    let free = !covered & ((1 << (side * side)) - 1);
    let mut region = 1 << blank;
    loop {
        let sideways = (region << 1) & !first_column | (region & !first_column) >> 1;
        let grown = (region | sideways | region << side | region >> side) & free;
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// Every set of `size` among so many cells, in rising order, by Gosper's method.
fn sets(cells: usize, size: usize) -> impl Iterator<Item = Cells> {
    iter::successors(Some((1 << size) - 1), move |&set: &Cells| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2)).filter(|it| it >> cells == 0)
    })
}

pub(super) fn members(mut set: Cells) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

fn factorial(number: usize) -> usize {
    (1..=number).product()
}

/// Pascal's triangle.
const CHOOSE: [[u32; 8]; 25] = {
    let mut choose = [[1, 0, 0, 0, 0, 0, 0, 0]; 25];
    let mut place = 8;
    while place < 25 * 8 {
        let (n, k) = (place / 8, place % 8);
        if k > 0 {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
        place += 1;
    }
    choose
};
