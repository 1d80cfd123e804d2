//! The most valuable load that a knapsack can carry: maximising, with a bound and dominance.

use statewalk::prelude::*;

const CAPACITY: u32 = 150;

/// Name, weight and value, with the most value for its weight first.
const ITEMS: [(&str, u32, u32); 10] = [
    ("map", 5, 60),
    ("compass", 7, 56),
    ("water", 48, 300),
    ("stove", 33, 190),
    ("jacket", 26, 140),
    ("tent", 61, 320),
    ("rope", 19, 90),
    ("camera", 22, 95),
    ("book", 12, 40),
    ("chair", 40, 70),
];

/// How many items have been decided, and the weight that still fits.
type Load = (usize, u32);

/// Leaves or takes the next item, with the reward for that.
fn choices(&(next, room): &Load) -> impl Iterator<Item = (Load, u32)> + use<> {
    ITEMS.get(next).into_iter().flat_map(move |&(_, weight, value)| {
        let taken = room.checked_sub(weight).map(|room| ((next + 1, room), value));
        [((next + 1, room), 0)].into_iter().chain(taken)
    })
}

/// Dantzig's bound: the value still to gain, if items could be cut.
fn bound(&(next, mut room): &Load) -> u32 {
    let part = |&(_, weight, value): &(_, u32, u32)| {
        let taken = weight.min(room);
        room -= taken;
        value * taken / weight
    };
    ITEMS[next..].iter().map(part).sum()
}

fn main() {
    let knapsack = statewalk::from_weighted_fn((0, CAPACITY), choices, |_| true)
        .maximizing(bound)
        // After the same items, more room with no less value is never worse.
        .with_dominance(|&(next, _)| next, |a, b| a.1 >= b.1);
    statewalk::check::problem(&knapsack).assert_ok();

    let best = AStar::default().solve(&knapsack).into_solution().expect("a load").into_rewards();
    let taken = best.states().windows(2).filter(|step| step[1].1 < step[0].1);
    let names: Vec<_> = taken.map(|step| ITEMS[step[0].0].0).collect();
    println!("value {}: {}", best.cost(), names.join(", "));

    let subsets = (0..1 << ITEMS.len()).map(|set| {
        let items = (0..ITEMS.len()).filter(|item| set >> item & 1 == 1).map(|item| ITEMS[item]);
        items.fold((0, 0), |(weight, value), item| (weight + item.1, value + item.2))
    });
    assert_eq!(subsets.filter(|it| it.0 <= CAPACITY).map(|it| it.1).max(), Some(best.cost()));
}

#[test]
fn no_subset_is_worth_more() {
    main();
}
