//! The helpers for keys, and keys of every type.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::Hash;

use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::Key;
use statewalk::keys::{Symmetries, pack, unpack};
use statewalk::prelude::*;

use crate::seeded;

/// A search whose states are their own keys tells apart exactly those that differ.
fn are_told_apart<K: Key + Clone + Debug + Ord + Hash>(keys: &[K]) {
    let fan =
        statewalk::from_fn(keys[0].clone(), |_: &K| keys.to_vec(), |_| true).with_key(K::clone);
    let distinct = keys.iter().collect::<BTreeSet<_>>().len();
    assert_eq!(Solver::new(Bfs::default()).count(&fan).count, distinct as u64);
}

type Rows = Vec<Vec<u8>>;

fn mirrored(rows: &Rows) -> Rows {
    rows.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

fn turned(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn keys_that_differ_only_in_where_their_parts_end_are_told_apart(
        keys in vec((vec(vec(0..2_u8, 0..2), 0..3), vec(0..2_u16, 0..2), any::<[bool; 1]>()), 1..40),
    ) {
        are_told_apart(&keys);
    }

    #[test]
    fn packed_values_come_back(bits in 1..64_u32, values in vec(any::<u64>(), 0..128)) {
        let values: Vec<_> = values.iter().take(128 / bits as usize).map(|it| it >> (64 - bits)).collect();
        let wide: u128 = pack(values.iter().copied(), bits);
        prop_assert_eq!(&unpack(wide, bits).take(values.len()).collect::<Vec<_>>(), &values);
        let few = &values[..values.len().min(64 / bits as usize)];
        let narrow: u64 = pack(few.iter().copied(), bits);
        prop_assert_eq!(unpack(narrow, bits).take(few.len()).collect::<Vec<_>>(), few);
    }

    #[test]
    fn the_least_image_is_the_least_of_those_made_by_hand(
        (width, height) in (1..5_usize, 1..5_usize),
        cells in vec(0..3_u8, 16),
    ) {
        let cells = &cells[..width * height];
        let board: Rows = cells.chunks(width).map(<[u8]>::to_vec).collect();
        let mut turns: Vec<_> = std::iter::successors(Some(board.clone()), |it| Some(turned(it))).take(4).collect();
        let upside_down = mirrored(&turns[2]);
        turns.retain(|rows| rows.len() == height);
        for (symmetries, images) in [
            (Symmetries::left_right(width, height), vec![board.clone(), mirrored(&board)]),
            (Symmetries::top_bottom(width, height), vec![board.clone(), upside_down]),
            (Symmetries::rotations(width, height), turns.clone()),
            (Symmetries::all(width, height), turns.iter().flat_map(|it| [it.clone(), mirrored(it)]).collect()),
        ] {
            let least = symmetries.least(cells, Iterator::collect::<Vec<_>>);
            prop_assert_eq!(Some(least), images.iter().map(|rows| rows.concat()).min());
        }
    }
}

#[test]
fn what_does_not_fit_is_never_cut_short() {
    let misfits: [fn() -> u128; 5] = [
        || pack([4], 2),
        || pack([-1], 8),
        || pack::<u8>([0, 0, 0], 3).into(),
        || pack::<u64>([0; 65], 1).into(),
        || pack([1; 3], 43),
    ];
    for (place, misfit) in misfits.into_iter().enumerate() {
        assert!(std::panic::catch_unwind(misfit).is_err(), "{place}");
    }
}
