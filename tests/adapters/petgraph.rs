//! petgraph's graphs as problems, against its own Dijkstra, and state spaces as graphs.
#![cfg(feature = "petgraph")]

use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{EdgeFiltered, EdgeRef, NodeFiltered, Reversed};
use proptest::prelude::*;
use statewalk::adapters::petgraph::{GraphProblem, StateSpace};
use statewalk::prelude::*;
use statewalk::{Error, Stop, check};

fn cost<P: SearchProblem>(problem: &P) -> Option<P::Cost> {
    let one_way = Dijkstra::default().solve(problem).into_solution().map(|path| path.cost());
    let both_ways = BidirectionalAStar::default().solve(problem).into_solution();
    assert_eq!(both_ways.map(|path| path.cost()), one_way);
    one_way
}

#[test]
fn views_and_graphs_with_holes_are_problems() {
    let mut graph =
        StableDiGraph::<(), u32>::from_edges([(0, 1, 1), (1, 3, 1), (0, 2, 5), (2, 3, 5)]);
    let [a, b, d] = [0, 1, 3].map(NodeIndex::new);
    assert_eq!(cost(&GraphProblem::new(Reversed(&graph), |&w| w).between(d, a)), Some(2));
    let without_b = NodeFiltered(&graph, |node| node != b);
    assert_eq!(cost(&GraphProblem::new(&without_b, |&w| w).between(a, d)), Some(10));
    graph.remove_node(b);
    assert_eq!(cost(&GraphProblem::new(graph, |&w| w).between(a, d)), Some(10));
}

#[test]
fn a_filter_may_close_one_direction_of_an_undirected_edge() {
    let graph = UnGraph::<(), u32>::from_edges([(1, 0, 1), (1, 2, 1), (0, 2, 9)]);
    let view = EdgeFiltered::from_fn(&graph, |edge| edge.target().index() != 1);
    assert_eq!(cost(&GraphProblem::new(&view, |&w| w).between(0.into(), 2.into())), Some(9));
}

#[test]
fn a_node_filter_is_not_asked_about_removed_nodes() {
    let mut graph = StableUnGraph::<u8, u32>::from_edges([(0, 1, 1), (0, 2, 4)]);
    graph.remove_node(1.into());
    let view = NodeFiltered::from_fn(&graph, |node| graph[node] == 0);
    assert_eq!(cost(&GraphProblem::new(&view, |&w| w).between(2.into(), 0.into())), Some(4));
}

#[test]
fn an_undirected_edge_is_one_step_each_way_however_the_graph_lists_it() {
    let graph = UnGraph::<(), u32>::from_edges([(0, 0, 1), (0, 1, 2)]);
    let mut csr = Csr::<(), u32, petgraph::Undirected>::with_nodes(2);
    csr.add_edge(0, 0, 1);
    csr.add_edge(0, 1, 2);
    let (graph, csr) = (GraphProblem::new(&graph, |&w| w), GraphProblem::new(&csr, |&w| w));
    for (node, steps) in [(0, 2), (1, 1)] {
        assert_eq!(graph.successors(&node.into()).into_iter().count(), steps);
        assert_eq!(csr.successors(&node).into_iter().count(), steps);
    }
}

#[test]
fn a_large_graph_keeps_every_edge_at_its_node() {
    let edges = (0..60_000_u32).map(|n| (n * 7919 % 20_011, n * 31 % 17_000, n));
    let graph = DiGraph::<(), u32>::from_edges(edges);
    let problem = GraphProblem::new(&graph, |&w| w);
    for node in graph.node_indices() {
        let mut listed: Vec<_> =
            graph.edges(node).map(|edge| (*edge.weight(), edge.target())).collect();
        listed.sort_unstable();
        assert!(problem.successors(&node).into_iter().eq(listed));
    }
}

#[test]
fn several_ends_and_a_heuristic() {
    let line = DiGraph::<(), f64>::from_edges((0..9).map(|node| (node, node + 1, 0.5)));
    let problem = GraphProblem::new(&line, |&w| w)
        .starting_at([0, 2].map(NodeIndex::new))
        .ending_at([9, 6].map(NodeIndex::new))
        .with_heuristic(|node| 6_usize.saturating_sub(node.index()) as f64 / 2.0);
    let report = AStar::default().solve(&problem);
    assert_eq!((report.solution().map(Solution::cost), report.stats.expanded), (Some(2.0), 4));
    check::problem(&problem).assert_ok();
}

#[test]
fn an_end_that_is_no_node_fails_every_search() {
    let graph = DiGraph::<(), u32>::from_edges([(0, 1, 1)]);
    for (start, goal) in [(99, 99), (0, 2), (2, 0)] {
        let problem = GraphProblem::new(&graph, |&w| w).between(start.into(), goal.into());
        for report in [
            Bfs::default().solve(&problem),
            IdaStar::default().solve(&problem),
            BidirectionalAStar::default().solve(&problem),
        ] {
            assert!(matches!(report.outcome, Outcome::Failed(Error::Invalid(_))));
        }
    }
}

#[test]
fn negative_and_nan_weights_fail_the_search() {
    for weight in [-1.0, f64::NAN] {
        let graph = DiGraph::<(), f64>::from_edges([(0, 1, weight)]);
        let problem = GraphProblem::new(&graph, |&w| w).between(0.into(), 1.into());
        assert_eq!(
            Dijkstra::default().solve(&problem).outcome,
            Outcome::Failed(Error::InvalidCost)
        );
    }
}

#[test]
fn a_space_is_cut_at_a_limit_and_its_labels_stay_text() {
    let endless = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 3);
    let space = StateSpace::explore(&endless, &Limits::default().nodes(2));
    assert_eq!((space.graph.node_count(), space.graph.edge_count()), (4, 4));
    assert_eq!((space.stop, space.graph[space.goals[0]]), (Some(Stop::Nodes), 3));
    let small = Limits::default().memory(1 << 16);
    assert_eq!(StateSpace::explore(&endless, &small).stop, Some(Stop::Memory));

    let dot = StateSpace::among(&endless, [1, 3, 6]).to_dot(|n| format!("\"]{n}\\"));
    assert!(dot.contains(r#"1 [ label = "\"]3\\" peripheries = 2 ]"#), "{dot}");
    assert_eq!(dot.matches("->").count(), 1);
    let dot = StateSpace::among(&endless, [1]).to_dot(|_| "&lt;b&gt;\0".into());
    assert!(dot.contains(r#""&amp;lt;b&amp;gt;\\u{0}""#), "{dot}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn costs_agree_with_petgraph(edges in prop::collection::vec((0..7_u32, 0..7_u32, 0..5_u32), 1..16)) {
        let (directed, undirected) = (DiGraph::<(), u32>::from_edges(&edges), UnGraph::<(), u32>::from_edges(&edges));
        let start = NodeIndex::new(0);
        let one_way = petgraph::algo::dijkstra(&directed, start, None, |edge| *edge.weight());
        let two_way = petgraph::algo::dijkstra(&undirected, start, None, |edge| *edge.weight());
        for goal in directed.node_indices() {
            let problem = GraphProblem::new(&directed, |&w| w).between(start, goal);
            prop_assert_eq!(cost(&problem), one_way.get(&goal).copied());
            let problem = GraphProblem::new(&undirected, |&w| w).between(start, goal);
            prop_assert_eq!(cost(&problem), two_way.get(&goal).copied());
        }

        let view = EdgeFiltered::from_fn(&undirected, |edge| {
            (edge.source().index() + 2 * edge.target().index()) % 3 != 1
        });
        let filtered = petgraph::algo::dijkstra(&view, start, None, |edge| *edge.weight());
        for goal in directed.node_indices() {
            let problem = GraphProblem::new(&view, |&w| w).between(start, goal);
            prop_assert_eq!(cost(&problem), filtered.get(&goal).copied());
        }

        let problem = GraphProblem::new(&directed, |&w| w).starting_at([start]);
        let space = StateSpace::explore(&problem, &Limits::default());
        let reached = edges.iter().filter(|edge| one_way.contains_key(&NodeIndex::from(edge.0)));
        prop_assert_eq!((space.graph.node_count(), space.graph.edge_count()), (one_way.len(), reached.count()));
    }
}
