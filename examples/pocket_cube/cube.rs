//! The 2x2x2 cube. The corner at the back, left and bottom stays put, so three faces turn.

use std::array;

use statewalk::SearchProblem;

/// The colour of each sticker. A colour is the number of its home face.
pub(crate) type Cube = [u8; 24];

/// Where each sticker comes from.
pub(crate) type Permutation = [u8; 24];

/// A sticker's place: ±2 along the axis that it faces, and ±1 along the other two.
pub(crate) type Place = [i8; 3];

/// The axes point right, up and to the front. A turn is a quarter clockwise, a half, or one back.
pub(crate) const TURNS: [&str; 9] = ["R", "R2", "R'", "U", "U2", "U'", "F", "F2", "F'"];

pub(crate) fn solved() -> Cube {
    array::from_fn(|sticker| sticker as u8 / 4)
}

/// Face `2 * axis` looks against that axis, and the next face along it.
fn place(sticker: usize) -> Place {
    let sign = |bit: usize| if sticker >> bit & 1 == 1 { 1 } else { -1 };
    let mut place = [2 * sign(2), sign(1), sign(0)];
    place.rotate_right(sticker / 8);
    place
}

/// The permutation that a motion in space makes.
pub(crate) fn permutation(motion: impl Fn(Place) -> Place) -> Permutation {
    array::from_fn(|to| (0..24).position(|from| motion(place(from)) == place(to)).unwrap() as u8)
}

pub(crate) fn permute(cube: &Cube, permutation: &Permutation) -> Cube {
    permutation.map(|from| cube[usize::from(from)])
}

#[derive(Clone)]
pub(crate) struct PocketCube {
    turns: [Permutation; 9],
    pub(crate) start: Cube,
    goal: Cube,
}

impl PocketCube {
    /// The task of undoing these turns, each an index into [`TURNS`].
    pub(crate) fn scrambled(scramble: impl IntoIterator<Item = usize>) -> Self {
        let turns: [_; 9] = array::from_fn(|turn| {
            let (axis, quarters) = (turn / 3, turn % 3 + 1);
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            permutation(|mut place| {
                for _ in 0..if place[axis] > 0 { quarters } else { 0 } {
                    (place[a], place[b]) = (place[b], -place[a]);
                }
                place
            })
        });
        let start = scramble.into_iter().fold(solved(), |cube, turn| permute(&cube, &turns[turn]));
        Self { turns, start, goal: solved() }
    }

    pub(crate) fn turned(&self, cube: Cube) -> impl Iterator<Item = Cube> {
        self.turns.iter().map(move |turn| permute(&cube, turn))
    }
}

impl SearchProblem for PocketCube {
    type State = Cube;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cube> {
        [self.start]
    }
    fn successors(&self, &cube: &Cube) -> impl IntoIterator<Item = (usize, Cube)> {
        self.turned(cube).enumerate()
    }
    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == self.goal
    }
    fn reversed(&self) -> Option<impl SearchProblem<State = Cube, Cost = u32>> {
        Some(Self { start: self.goal, goal: self.start, turns: self.turns })
    }
}
