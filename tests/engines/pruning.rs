//! Keys, dominance and move pruning really save work. `brute_force` shows that they lose nothing.

use statewalk::prelude::*;

use crate::graph::{Graph, Relation};
use crate::lineup::{every_engine, title};
use crate::network::Network;

const SIDE: usize = 6;

/// A square lattice, from one corner to the other. Node `2 n + 1` is a copy of node `2 n`.
fn twin_lattices() -> Graph<u64> {
    let mut edges = Vec::new();
    for node in 0..2 * SIDE * SIDE {
        let (x, y) = (node / 2 % SIDE, node / 2 / SIDE);
        edges.extend((x + 1 < SIDE).then_some((node, node + 2, 1)));
        edges.extend((y + 1 < SIDE).then_some((node, node + 2 * SIDE, 1)));
    }
    let goals = vec![2 * SIDE * SIDE - 2, 2 * SIDE * SIDE - 1];
    Graph::new(Network { starts: vec![0, 1], goals, ..Network::new(&edges) })
}

#[test]
fn a_key_merges_mirror_images() {
    let (plain, mut keyed) = (twin_lattices(), twin_lattices());
    keyed.nodes_per_key = Some(2);
    let merges = ["bfs", "dijkstra", "a-star", "beam", "complete-beam"];
    for engine in every_engine(2).iter().filter(|it| merges.contains(&it.name().as_str())) {
        let [plain, keyed] = [&plain, &keyed].map(|graph| engine.solve(graph).stats.expanded);
        assert!(keyed <= plain * 6 / 10, "{}: {keyed} against {plain}", title(engine));
    }
}

#[test]
fn dominance_prunes_and_is_counted() {
    // The goal is two steps from node 1 and from node 2, which is dearer to reach.
    let edges = [(0, 1, 1), (0, 2, 2), (1, 3, 5), (2, 3, 5), (3, 4, 5)];
    let mut graph = Graph::<u64>::new(Network::new(&edges));
    graph.dominance = Some(Relation { groups: vec![0; 5], dominated: vec![0, 1 << 2, 0, 0, 0] });
    for engine in every_engine(2) {
        let name = engine.name();
        let prunes = ["dijkstra", "greedy", "focal", "beam", "branch-and-bound"]
            .iter()
            .any(|it| name.contains(it))
            || name.contains("a-star") && !name.contains("ida") && !name.contains("bidi");
        assert_eq!(engine.solve(&graph).stats.pruned > 0, prunes, "{}", title(&engine));
    }
}

/// Node 1 is reached for 10, and then its mirror image 0 for 2. Node 2, reached for 3, dominates
/// node 1 at that first cost only.
#[test]
fn dominance_spares_a_state_whose_mirror_image_was_reached_more_cheaply() {
    let edges = [(4, 1, 10), (4, 6, 1), (6, 0, 1), (6, 2, 2), (0, 8, 5), (1, 8, 5), (2, 8, 5)];
    let mut graph = Graph::<u64>::new(Network { starts: vec![4], ..Network::new(&edges) });
    let mut dominated = vec![0; 9];
    dominated[2] = 0b11;
    graph.dominance = Some(Relation { groups: vec![0, 1, 1, 0, 0, 0, 0, 0, 0], dominated });
    graph.nodes_per_key = Some(2);
    assert_eq!(Dijkstra::default().solve(&graph).solution().unwrap().cost(), 7);
}

#[test]
fn move_pruning_leaves_one_order_of_commuting_moves() {
    let (plain, mut pruned) = (twin_lattices(), twin_lattices());
    pruned.ranks = Some(plain.network.edges.iter().map(|(from, to, _)| to - from).collect());
    let [plain, pruned] = [plain, pruned].map(|graph| IdaStar::textbook().solve(&graph));
    assert_eq!(pruned.solution().unwrap().cost(), 10);
    assert!(pruned.stats.expanded * 3 < plain.stats.expanded, "{:?}", pruned.stats);
}

#[test]
fn a_heuristic_is_told_what_is_left_of_the_threshold() {
    let told = std::cell::RefCell::new(Vec::new());
    let line = statewalk::from_weighted_fn(0, |&n: &u32| [(n + 1, 2)], |&n| n == 3)
        .with_heuristic_within(|&n, bound| {
            told.borrow_mut().extend((n > 0).then_some(bound));
            6 - 2 * n
        });
    assert_eq!(IdaStar::default().solve(&line).solution().unwrap().cost(), 6);
    assert_eq!(told.take(), [4, 2, 0]);
}
