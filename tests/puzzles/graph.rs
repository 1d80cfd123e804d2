//! The graph plug-in: graphs of kinds that trip up search libraries, on every engine.
#![cfg(all(feature = "petgraph", feature = "big-counts"))]

use std::fmt::Write;

use serde_json::Value;
use statewalk::check::{self, Fault};
use statewalk::prelude::*;
use statewalk::puzzles::graph::{Journey, Reader};
use statewalk::text::Source;
use statewalk::{Guarantee, Stop};

fn engines() -> Vec<AnyEngine<Journey>> {
    vec![
        AnyEngine::new(AStar::default()),
        AnyEngine::new(AnytimeAStar::default()),
        AnyEngine::new(Backtracking::default()),
        AnyEngine::new(Beam::default()),
        AnyEngine::new(Bfs::default()),
        AnyEngine::new(BidirectionalAStar::default()),
        AnyEngine::new(BidirectionalBfs::default()),
        AnyEngine::new(BranchAndBound::default()),
        AnyEngine::new(Dijkstra::default()),
        AnyEngine::new(Greedy::default()),
        AnyEngine::new(IdaStar::default()),
        AnyEngine::new(Iddfs::default()),
        AnyEngine::new(WeightedAStar::default()),
    ]
}

fn journey_of(case: &Value) -> Journey {
    let (mut edges, mut estimates) = (String::new(), String::new());
    for edge in case["edges"].as_array().unwrap() {
        writeln!(edges, "{} {} {}", edge[0], edge[1], edge[2]).unwrap();
    }
    let reader = Reader::default().undirected(case["directed"] == false);
    let network = reader.read(&Source::new("edges", edges)).unwrap();
    let [from, to] = ["from", "to"].map(|end| case[end].as_str().unwrap());
    let journey = network.journey(from, to).unwrap();
    let Some(values) = case["h"].as_object() else { return journey };
    for (node, value) in values {
        writeln!(estimates, "{node} {value}").unwrap();
    }
    journey.with_estimates(&Source::new("estimates", estimates)).unwrap()
}

fn cases() -> impl Iterator<Item = (Value, Journey)> {
    include_str!("../samples/graphs.jsonl").lines().map(|line| {
        let case = serde_json::from_str(line).unwrap();
        let journey = journey_of(&case);
        (case, journey)
    })
}

#[test]
fn every_engine_keeps_its_guarantee() {
    for (case, journey) in cases() {
        for engine in engines() {
            let context = format!("{} on {}: {}", engine.name(), case["name"], case["kind"]);
            let outcome = engine.solve(&journey).outcome;
            let Some(least) = case["cost"].as_f64() else {
                let is_complete = engine.name() != "beam";
                let wanted =
                    if is_complete { Outcome::Unsolvable } else { Outcome::Stopped(Stop::GaveUp) };
                assert_eq!(outcome, wanted, "{context}");
                continue;
            };
            let Outcome::Solved(solution) = outcome else { panic!("{context}: {outcome:?}") };
            solution.verify(&journey).unwrap();
            let cost = journey.true_cost(solution.cost());
            match engine.guarantee() {
                Guarantee::LeastCost => assert_eq!(Some(cost), Some(least), "{context}"),
                Guarantee::WithinFactor(factor) => assert!(cost <= factor * least, "{context}"),
                Guarantee::FewestSteps => {
                    assert_eq!(case["steps"], solution.actions().len(), "{context}");
                }
                _ => {}
            }
        }
    }
}

#[test]
fn cheapest_paths_are_counted() {
    for (case, journey) in cases() {
        let count = Query::new(&journey).count_cheapest().count;
        assert_eq!(count.to_string(), case["optimal_paths"].to_string(), "{}", case["name"]);
    }
}

#[test]
fn journeys_pass_the_checker() {
    for (_, journey) in cases() {
        check::problem(&journey).allow(Fault::Inconsistent).assert_ok();
    }
}

#[test]
fn costs_add_exactly_beyond_what_a_float_holds() {
    let text = "a b 9007199254740993\nb z 9007199254740993\na z 18014398509481987";
    let network = Reader::default().read(&Source::new("edges", text)).unwrap();
    let report = Dijkstra::default().solve(&network.journey("a", "z").unwrap());
    assert_eq!(report.solution().unwrap().cost(), 18_014_398_509_481_986);
}
