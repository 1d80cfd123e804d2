//! The travelling salesman problem with time windows.

use std::iter;

use statewalk::prelude::*;
use statewalk::text::{ParseError, Source, Span};

/// City 0 is the depot, where a tour begins and ends. Waiting for a window to open costs nothing.
pub(crate) struct Tours {
    travel: Vec<Vec<u32>>,
    /// When each city opens and closes.
    windows: Vec<[u32; 2]>,
    /// The least time from one city to another, by way of any others.
    quickest: Vec<Vec<u32>>,
    cheapest_way_in: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stop {
    /// A set of cities. The depot is in it until the tour is over.
    pub(crate) unvisited: u128,
    pub(crate) city: usize,
    pub(crate) time: u32,
}

fn cities(mut set: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let city = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(city)
    })
}

impl Tours {
    /// Reads the number of cities, the matrix of travel times, and each city's window.
    pub(crate) fn parse(source: &Source) -> Result<Self, ParseError> {
        let fields = source.lines().flat_map(Span::fields);
        let numbers: Vec<u32> =
            fields.map(|field| field.number::<u16>().map(u32::from)).collect::<Result<_, _>>()?;
        let size = numbers.first().map_or(0, |&size| size as usize);
        if !(2..=128).contains(&size) || numbers.len() != 1 + size * (size + 2) {
            return Err(source.error("expected N from 2 to 128, N x N times, and N windows"));
        }
        let (travel, windows) = numbers[1..].split_at(size * size);
        Ok(Self::new(travel.chunks(size).map(Vec::from).collect(), windows.as_chunks().0.into()))
    }

    pub(crate) fn new(travel: Vec<Vec<u32>>, windows: Vec<[u32; 2]>) -> Self {
        let (all, mut quickest) = (0..travel.len(), travel.clone());
        for via in all.clone() {
            for (from, to) in all.clone().flat_map(|from| all.clone().map(move |to| (from, to))) {
                quickest[from][to] =
                    quickest[from][to].min(quickest[from][via] + quickest[via][to]);
            }
        }
        let way_in = |to| all.clone().filter(|&from| from != to).map(|from| travel[from][to]).min();
        let cheapest_way_in = all.clone().filter_map(way_in).collect();
        Self { travel, windows, quickest, cheapest_way_in }
    }

    /// The stop at `city`, unless it would be too late for that city or for one still to come.
    fn visit(&self, from: &Stop, city: usize) -> Option<Stop> {
        let [opens, closes] = self.windows[city];
        let time = opens.max(from.time + self.travel[from.city][city]);
        let (unvisited, onward) = (from.unvisited & !(1 << city), &self.quickest[city]);
        let is_in_time = time <= closes
            && cities(unvisited).all(|later| time + onward[later] <= self.windows[later][1]);
        is_in_time.then_some(Stop { unvisited, city, time })
    }
}

impl SearchProblem for Tours {
    type State = Stop;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Stop> {
        let unvisited = u128::MAX >> (128 - self.travel.len());
        [Stop { unvisited, city: 0, time: self.windows[0][0] }]
    }
    fn successors(&self, stop: &Stop) -> impl IntoIterator<Item = (usize, Stop)> {
        let choices = if stop.unvisited == 1 { 1 } else { stop.unvisited & !1 };
        cities(choices).filter_map(|city| Some((city, self.visit(stop, city)?)))
    }
    fn is_goal(&self, stop: &Stop) -> bool {
        stop.unvisited == 0
    }
    fn cost(&self, from: &Stop, &city: &usize, _: &Stop) -> u32 {
        self.travel[from.city][city]
    }
    fn heuristic(&self, stop: &Stop) -> u32 {
        cities(stop.unvisited).map(|city| self.cheapest_way_in[city]).sum()
    }
}

/// Of two tours that have seen the same cities and stand in the same one, the earlier is as good.
pub(crate) fn with_dominance(
    tours: &Tours,
) -> impl SearchProblem<State = Stop, Action = usize, Cost = u32> {
    tours.with_dominance(|stop| (stop.unvisited, stop.city), |a, b| a.time <= b.time)
}
