//! Amphipods, from day 23 of Advent of Code 2021.
//!
//! Four kinds of creature must be sorted into four rooms off one hall. Each leaves a room for the
//! hall, and leaves the hall only for its own room, once no other kind is in it. A step costs kind
//! `k` 10^k, so a move costs from 1 to over 10,000.

use statewalk::SearchProblem;

const HALL: usize = 11;
const DEPTH: usize = 4;
pub(crate) const CELLS: usize = HALL + 4 * DEPTH;
/// The hall's cells that are not in front of a door.
const STOPS: [usize; 7] = [0, 1, 3, 5, 7, 9, 10];
const EMPTY: u8 = 4;

/// The kind in each cell: the hall, and then each room from its door inward.
pub(crate) type Burrow = Vec<u8>;

pub(crate) struct Amphipods(pub(crate) Burrow);

impl Amphipods {
    /// From the rooms' letters, such as `"BDDA CCBD BBAC DACA"`.
    pub(crate) fn new(rooms: &str) -> Self {
        let kinds = rooms.bytes().filter(u8::is_ascii_uppercase).map(|letter| letter - b'A');
        Self([EMPTY; HALL].into_iter().chain(kinds).collect())
    }
}

fn room(burrow: &[u8], kind: usize) -> &[u8] {
    &burrow[HALL + DEPTH * kind..][..DEPTH]
}

/// Each move's cost, and where it leads.
pub(crate) fn moves(burrow: &Burrow) -> Vec<(u32, Burrow)> {
    let mut moves = Vec::new();
    for kind in 0..4 {
        let (cells, door) = (room(burrow, kind), 2 + 2 * kind);
        let free = cells.iter().take_while(|&&cell| cell == EMPTY).count();
        let is_open = cells[free..].iter().all(|&cell| usize::from(cell) == kind);
        for stop in STOPS {
            let mut way = if stop < door { stop + 1..door } else { door..stop };
            let depth = match usize::from(burrow[stop]) {
                waiting if is_open && waiting == kind => free - 1,
                _ if !is_open && burrow[stop] == EMPTY => free,
                _ => continue,
            };
            if way.all(|cell| burrow[cell] == EMPTY) {
                let (mut next, inside) = (burrow.clone(), HALL + DEPTH * kind + depth);
                let walker = burrow[stop].min(burrow[inside]);
                next.swap(stop, inside);
                let steps = stop.abs_diff(door) + depth + 1;
                moves.push((steps as u32 * 10_u32.pow(walker.into()), next));
            }
        }
    }
    moves
}

impl SearchProblem for Amphipods {
    type State = Burrow;
    type Action = u32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Burrow> {
        [self.0.clone()]
    }
    fn successors(&self, burrow: &Burrow) -> impl IntoIterator<Item = (u32, Burrow)> {
        moves(burrow)
    }
    fn is_goal(&self, burrow: &Burrow) -> bool {
        (0..4).all(|kind| room(burrow, kind) == [kind as u8; DEPTH])
    }
    fn cost(&self, _: &Burrow, &cost: &u32, _: &Burrow) -> u32 {
        cost
    }
}
