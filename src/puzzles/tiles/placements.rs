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
use crate::keys::{rank_combination, unrank_permutation};
use crate::support::bits::set_bits;

/// A set of cells, one bit each.
pub(super) type Cells = u32;

pub(super) struct Placements {
    side: usize,
    tiles: usize,
    order_bits: u32,
    /// The layout, by the rank of the covered cells and by the blank's cell.
    layouts: Vec<u32>,
    /// By layout, the sliding tile's place in the order, and the way that it slides: the next layout, above the number of the shift in the order.
    slides: Vec<u32>,
    /// The same for each layout, without the slides that move no tile of the pattern.
    exits: Vec<Box<[u32]>>,
    /// By shift and order: the next order, xor the shift's number.
    shifts: Vec<u16>,
    /// By order: the place of each tile in it.
    places: Vec<[u8; 8]>,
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
        let places = orders(tiles);
        let shifts = shifts(&places, tiles, order_bits);
        let mut all = Self { side, tiles, order_bits, layouts, slides, exits, shifts, places };
        let mut regions = Vec::new();
        for covered in sets(cells, tiles) {
            charge(size_of::<u32>() * cells)?;
            let first = all.layouts.len();
            all.layouts.resize(first + cells, 0);
            let mut left = !covered & ((1 << cells) - 1);
            while left != 0 {
                let region = region(side, covered, left.trailing_zeros() as usize);
                set_bits(region).for_each(|cell| all.layouts[first + cell] = regions.len() as u32);
                regions.push((covered, region));
                left &= !region;
            }
        }
        all.slides.reserve_exact(regions.len() * all.stride());
        for (covered, region) in regions {
            charge(size_of::<u32>() * 2 * all.stride())?;
            all.add_slides(covered, region);
        }
        Ok(all)
    }

    fn add_slides(&mut self, covered: Cells, region: Cells) {
        let (first, mut exits) = (self.slides.len(), Vec::with_capacity(4 * self.tiles));
        self.slides.resize(first + self.stride(), 0);
        for (before, tile) in set_bits(covered).enumerate() {
            for direction in Direction::ALL {
                let target =
                    direction.step(tile, [self.side; 2]).filter(|it| region >> it & 1 == 1);
                let Some(blank) = target else { continue };
                let next = covered ^ 1 << tile ^ 1 << blank;
                let after = (next & ((1 << blank) - 1)).count_ones() as usize;
                let shift = (before * self.tiles + after) as u32;
                let exit = self.layout(next, tile) << self.order_bits | shift;
                self.slides[first + 4 * before + direction as usize] = exit;
                exits.push(exit);
            }
        }
        self.exits.push(exits.into());
    }

    fn layout(&self, covered: Cells, blank: usize) -> u32 {
        // Sets are ranked in the order in which `sets` lists them.
        self.layouts[rank_combination(covered.into()) * self.side * self.side + blank]
    }

    fn stride(&self) -> usize {
        4 * self.tiles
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
        let Self { slides, shifts, places, order_bits, .. } = self;
        let (order_bits, orders) = (*order_bits, 1 << order_bits);
        Stepper {
            slides,
            shifts,
            places,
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
    places: &'p [[u8; 8]],
    stride: usize,
    order_bits: u32,
    orders: u32,
    order_mask: u32,
}

impl Stepper<'_> {
    /// The number after the pattern's `nth` tile has slid in `direction`.
    #[inline(always)]
    pub(super) fn after(&self, number: u32, nth: u8, direction: Direction) -> u32 {
        let place = self.places[(number & self.order_mask) as usize][usize::from(nth % 8)];
        let row = (number >> self.order_bits) as usize * self.stride;
        self.take(self.slides[row + 4 * usize::from(place) + direction as usize], number)
    }

    #[inline(always)]
    fn take(&self, exit: u32, number: u32) -> u32 {
        let (shift, order) = (exit & self.order_mask, number & self.order_mask);
        exit ^ u32::from(self.shifts[(shift * self.orders + order) as usize])
    }
}

/// Every order of this many tiles, by its rank, as the place of each tile.
fn orders(tiles: usize) -> Vec<[u8; 8]> {
    let order = |rank| {
        let mut places = [0, 1, 2, 3, 4, 5, 6, 7];
        unrank_permutation(rank, tiles, &mut places[..tiles]);
        places
    };
    (0..factorial(tiles)).map(order).collect()
}

/// The table of what it does to each order when the tile in one place moves to another.
#[inline]
fn shifts(orders: &[[u8; 8]], tiles: usize, order_bits: u32) -> Vec<u16> {
    let mut shifts = vec![0; (tiles * tiles) << order_bits];
    for shift in 0..tiles * tiles {
        let (before, after) = ((shift / tiles) as u8, (shift % tiles) as u8);
        for (old, places) in orders.iter().enumerate() {
            let shifted = places.map(|place| {
                let without = place - u8::from(place > before);
                if place == before { after } else { without + u8::from(without >= after) }
            });
            shifts[shift << order_bits | old] = order(&shifted[..tiles]) as u16 ^ shift as u16;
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

fn factorial(number: usize) -> usize {
    (1..=number).product()
}
