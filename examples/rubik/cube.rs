//! The Rubik's cube, with its corners as two numbers that tables turn.

use std::{array, fmt};

use statewalk::keys::{permutations, rank_permutation, unrank_permutation};

pub(crate) const ORDERS: usize = permutations(8, 8).unwrap();
/// The last corner's twist follows from the others'.
pub(crate) const TWISTS: usize = 3_usize.pow(7);

/// Opposite faces are three apart.
const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
/// The places that a clockwise quarter turn takes each piece through. Corners are numbered URF, UFL,
/// ULB, UBR, DFR, DLF, DBL, DRB, and edges UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR.
const CORNER_CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [4, 0, 3, 7], [0, 4, 5, 1], [5, 4, 7, 6], [1, 5, 6, 2], [2, 6, 7, 3]];
const EDGE_CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [8, 0, 11, 4], [9, 1, 8, 5], [5, 4, 7, 6], [10, 2, 9, 6], [11, 3, 10, 7]];

/// One, two or three quarter turns of a face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn(pub(crate) usize);

impl Turn {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..18).map(Self)
    }

    /// A face is never turned twice running, and opposite faces, which commute, in one order only.
    pub(crate) fn may_precede(self, next: Self) -> bool {
        self.face() != next.face() && self.face() != next.face() + 3
    }

    fn face(self) -> usize {
        self.0 / 3
    }

    /// Moves `pieces` along a cycle. `land` changes each as it comes to the cycle's nth place.
    fn carry(self, pieces: &mut [u8], cycle: [usize; 4], land: impl Fn(u8, u8) -> u8) {
        for _ in 0..=self.0 % 3 {
            let lifted = cycle.map(|place| pieces[place]);
            for (nth, place) in cycle.into_iter().enumerate() {
                pieces[place] = land(lifted[(nth + 3) % 4], nth as u8);
            }
        }
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", FACES[self.face()], ["", "2", "'"][self.0 % 3])
    }
}

/// The rank of the corners' order, and their twists in base three.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Corners {
    pub(crate) order: u16,
    pub(crate) twists: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cube {
    pub(crate) corners: Corners,
    /// By place: twice the edge's number, plus one if it is flipped.
    edges: [u8; 12],
}

impl Cube {
    pub(crate) fn solved() -> Self {
        Self { corners: Corners::default(), edges: array::from_fn(|edge| 2 * edge as u8) }
    }
}

/// What each turn does to each order and each set of twists.
pub(crate) struct Turns {
    orders: Vec<[u16; 18]>,
    twists: Vec<[u16; 18]>,
}

impl Turns {
    pub(crate) fn new() -> Self {
        let table = |size, after: fn(usize, Turn) -> usize| {
            (0..size).map(|it| array::from_fn(|turn| after(it, Turn(turn)) as u16)).collect()
        };
        Self { orders: table(ORDERS, order_after), twists: table(TWISTS, twists_after) }
    }

    #[inline]
    pub(crate) fn of_corners(&self, Corners { order, twists }: Corners, turn: Turn) -> Corners {
        let order = self.orders[usize::from(order)][turn.0];
        Corners { order, twists: self.twists[usize::from(twists)][turn.0] }
    }

    #[inline]
    pub(crate) fn of_cube(&self, Cube { corners, mut edges }: Cube, turn: Turn) -> Cube {
        let flip = u8::from(matches!(FACES[turn.face()], 'F' | 'B'));
        turn.carry(&mut edges, EDGE_CYCLES[turn.face()], |edge, _| edge ^ flip);
        Cube { corners: self.of_corners(corners, turn), edges }
    }
}

fn order_after(rank: usize, turn: Turn) -> usize {
    let mut corners = [0; 8];
    unrank_permutation(rank, 8, &mut corners);
    turn.carry(&mut corners, CORNER_CYCLES[turn.face()], |corner, _| corner);
    rank_permutation(corners, 8)
}

fn twists_after(number: usize, turn: Turn) -> usize {
    let mut twists: [u8; 8] =
        array::from_fn(|place| (number / 3_usize.pow(place as u32) % 3) as u8);
    twists[7] = 2 * twists.iter().sum::<u8>() % 3;
    let is_flat = matches!(FACES[turn.face()], 'U' | 'D');
    let land = |twist, nth| if is_flat { twist } else { (twist + 1 + nth % 2) % 3 };
    turn.carry(&mut twists, CORNER_CYCLES[turn.face()], land);
    twists[..7].iter().rfold(0, |number, &twist| 3 * number + usize::from(twist))
}
