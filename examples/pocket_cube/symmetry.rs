//! The key that a position shares with its five images under a swap of the axes.

use statewalk::keys;

use super::cube::{Cube, permutation, permute};

const AXES: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

pub(crate) fn symmetric_key() -> impl Fn(&Cube) -> u128 {
    let symmetries = AXES.map(|axes| {
        let stickers = permutation(|place| axes.map(|axis| place[axis]));
        // The face that moves to each face's place takes that face's colour.
        let mut colours = [0; 6];
        for face in 0..6 {
            colours[usize::from(stickers[4 * face] / 4)] = face;
        }
        (stickers, colours)
    });
    move |cube| {
        let images = symmetries.iter().map(|(stickers, colours)| {
            keys::pack::<u128>(permute(cube, stickers).map(|old| colours[usize::from(old)]), 3)
        });
        images.min().expect("there are six")
    }
}
