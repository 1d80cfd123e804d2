//! Ranks, against listing every permutation and combination in order.

use statewalk::keys::{
    combinations, is_odd_permutation, permutations, rank_combination, rank_permutation,
    unrank_combination, unrank_permutation,
};

/// Every row of `k` different items below `n`, in lexicographic order.
fn rows(n: usize, k: usize) -> Vec<Vec<u8>> {
    let longer = |row: Vec<u8>| {
        let unused = (0..n).map(|item| item as u8).filter(|item| !row.contains(item));
        unused.map(|item| [&row[..], &[item]].concat()).collect::<Vec<_>>()
    };
    (0..k).fold(vec![vec![]], |rows, _| rows.into_iter().flat_map(longer).collect())
}

#[test]
fn permutations_are_ranked_in_lexicographic_order() {
    for (n, k) in [(0, 0), (1, 1), (5, 0), (6, 6), (7, 4), (16, 3), (17, 3), (130, 2), (256, 1)] {
        let rows = rows(n, k);
        assert_eq!(permutations(n, k), Some(rows.len()));
        for (rank, row) in rows.into_iter().enumerate() {
            let mut found = vec![0; k];
            unrank_permutation(rank, n, &mut found);
            assert_eq!((rank_permutation(row.iter().copied(), n), &found), (rank, &row));
        }
    }
    assert_eq!((permutations(3, 4), permutations(21, 21)), (Some(0), None));
}

#[test]
fn long_permutations_keep_their_rank_and_know_their_parity() {
    for n in [2, 12, 16, 17, 20] {
        let Some(count) = permutations(n, n) else { continue };
        for rank in (0..count).rev().step_by(count / 199 + 1) {
            let mut row = vec![0; n];
            unrank_permutation(rank, n, &mut row);
            assert_eq!(rank_permutation(row.iter().copied(), n), rank);
            let higher_before = |place| row[..place].iter().filter(|&&it| it > row[place]).count();
            assert_eq!(is_odd_permutation(&row), (0..n).map(higher_before).sum::<usize>() % 2 == 1);
        }
    }
}

#[test]
fn combinations_are_ranked_in_rising_order() {
    for k in 0..=11 {
        let sets: Vec<u64> = (0..1 << 10).filter(|set: &u64| set.count_ones() == k).collect();
        assert_eq!(combinations(10, k as usize), Some(sets.len()));
        for (rank, set) in sets.into_iter().enumerate() {
            assert_eq!((rank_combination(set), unrank_combination(rank, k as usize)), (rank, set));
        }
    }
    for set in [u64::MAX, u64::MAX << 1, 1 << 63, 0b111 << 61] {
        assert_eq!(unrank_combination(rank_combination(set), set.count_ones() as usize), set);
    }
    assert_eq!(combinations(65, 1), None);
}

#[test]
#[should_panic(expected = "not below the number of permutations")]
fn a_rank_that_is_too_high_is_refused() {
    unrank_permutation(6, 3, &mut [0; 3]);
}
