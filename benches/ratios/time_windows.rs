//! Row 20: tours with time windows, beside `rpid`. Both sides run the same model and dominance.

use std::cmp::Ordering;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rpid::prelude::{Bound, CabsParameters, Dominance, Dp, Search, SearchParameters};
use rpid::solvers::{create_astar, create_cabs};
use statewalk::prelude::*;
use statewalk::text::Source;

use crate::data;
use crate::race::{Found, cost, race, total};
use crate::table::Line;
use crate::tours::{Stop, Tours, with_dominance};

const PUBLISHED: [&str; 8] =
    ["n20w200", "n40w60", "n40w100", "n40w120", "n60w80", "n60w100", "n80w60", "n80w80"];

fn instances() -> Vec<Tours> {
    let instance = |(name, seed)| match data::read(&format!("tsptw/{name}.001.txt")) {
        Some(text) => Tours::parse(&Source::new(name, text)).unwrap(),
        None => seeded(seed),
    };
    PUBLISHED.into_iter().zip(0..).map(instance).collect()
}

/// Forty cities in a square, with windows around the times of one random tour.
fn seeded(seed: u64) -> Tours {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut below = |bound: u32| random.next_u32() % bound;
    let places: Vec<_> = (0..=40).map(|_| [below(50), below(50)].map(f64::from)).collect();
    let distance = |a: &[f64; 2], b: &[f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]).ceil() as u32;
    let travel: Vec<Vec<_>> =
        places.iter().map(|a| places.iter().map(|b| distance(a, b)).collect()).collect();
    let (mut windows, mut time) = (vec![[0, 10_000]], 0);
    for city in 1..places.len() {
        time += travel[city - 1][city];
        windows.push([time.saturating_sub(30 + below(60)), time + 30 + below(60)]);
    }
    Tours::new(travel, windows)
}

/// The same problem, under `rpid`'s traits.
#[derive(Clone, Copy)]
struct Peer<'t>(&'t Tours);

impl Dp for Peer<'_> {
    type State = Stop;
    type CostType = i32;
    type Label = usize;

    fn get_target(&self) -> Stop {
        self.0.starts().into_iter().next().unwrap()
    }
    fn get_successors(&self, from: &Stop) -> impl IntoIterator<Item = (Stop, i32, usize)> {
        let steps = self.0.successors(from).into_iter();
        steps.map(|(city, to)| (to, self.0.cost(from, &city, &to) as i32, city))
    }
    fn get_base_cost(&self, stop: &Stop) -> Option<i32> {
        self.0.is_goal(stop).then_some(0)
    }
}

impl Dominance for Peer<'_> {
    type State = Stop;
    type Key = (u128, usize);

    fn get_key(&self, stop: &Stop) -> Self::Key {
        (stop.unvisited, stop.city)
    }
    fn compare(&self, a: &Stop, b: &Stop) -> Option<Ordering> {
        Some(b.time.cmp(&a.time))
    }
}

impl Bound for Peer<'_> {
    type State = Stop;
    type CostType = i32;

    fn get_dual_bound(&self, stop: &Stop) -> Option<i32> {
        Some(self.0.heuristic(stop) as i32)
    }
}

fn quiet() -> SearchParameters<i32> {
    SearchParameters { quiet: true, ..SearchParameters::default() }
}

fn peer_cost(mut solver: Box<dyn Search<CostType = i32, Label = usize> + '_>) -> Found<u32> {
    let solution = solver.search();
    (solution.cost.expect("every instance has a solution") as u32, solution.expanded as u64)
}

pub(crate) fn tours() -> Vec<Line> {
    let instances = instances();
    let line = |engine, name, ours: fn(&Tours) -> Found<u32>, peer: fn(&Tours) -> Found<u32>| {
        let race = race(|| total(instances.iter().map(ours)), || total(instances.iter().map(peer)));
        Line::new(
            format!("{engine} with dominance, eight tours with time windows"),
            name,
            race,
            1.5,
        )
    };
    vec![
        line(
            "A*",
            "rpid `create_astar`",
            |tours| cost(&AStar::default().solve(&with_dominance(tours))),
            |tours| peer_cost(create_astar(Peer(tours), quiet())),
        ),
        line(
            "Complete beam search",
            "rpid `create_cabs`",
            |tours| cost(&CompleteBeam::default().solve(&with_dominance(tours))),
            |tours| peer_cost(create_cabs(Peer(tours), quiet(), CabsParameters::default())),
        ),
    ]
}
