//! A route whose turns take time. The cost of a step depends on the step before it, so the state
//! holds the heading as well as the place. Costs are seconds, as floats.

use statewalk::DenseIndex;
use statewalk::prelude::*;

/// The van starts at the top left, facing east. `#` is a building.
#[rustfmt::skip]
const TOWN: [&str; 5] = [
    ".........",
    "#..#####.",
    "##..####.",
    "###..###.",
    "####.....",
];

/// East, south, west and north: each is a right turn from the one before.
const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const SECONDS_PER_BLOCK: f64 = 7.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Van {
    x: usize,
    y: usize,
    heading: usize,
}

#[derive(Clone, Copy, Debug)]
enum Turn {
    Straight = 0,
    Right = 1,
    Left = 3,
}

struct Delivery {
    goal: (usize, usize),
    right_turn: f64,
    left_turn: f64,
}

impl SearchProblem for Delivery {
    type State = Van;
    type Action = Turn;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Van> {
        [Van { x: 0, y: 0, heading: 0 }]
    }

    fn successors(&self, van: &Van) -> impl IntoIterator<Item = (Turn, Van)> {
        [Turn::Straight, Turn::Right, Turn::Left].into_iter().filter_map(move |turn| {
            let heading = (van.heading + turn as usize) % 4;
            let (dx, dy) = HEADINGS[heading];
            let (x, y) = (van.x.checked_add_signed(dx)?, van.y.checked_add_signed(dy)?);
            (*TOWN.get(y)?.as_bytes().get(x)? == b'.').then_some((turn, Van { x, y, heading }))
        })
    }

    fn is_goal(&self, van: &Van) -> bool {
        (van.x, van.y) == self.goal
    }

    fn cost(&self, _: &Van, turn: &Turn, _: &Van) -> f64 {
        match turn {
            Turn::Straight => SECONDS_PER_BLOCK,
            Turn::Right => SECONDS_PER_BLOCK + self.right_turn,
            Turn::Left => SECONDS_PER_BLOCK + self.left_turn,
        }
    }

    fn heuristic(&self, van: &Van) -> f64 {
        SECONDS_PER_BLOCK * (van.x.abs_diff(self.goal.0) + van.y.abs_diff(self.goal.1)) as f64
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Van>> {
        let (width, height) = (TOWN[0].len(), TOWN.len());
        Some((width * height * 4, move |van: &Van| (van.y * width + van.x) * 4 + van.heading))
    }
}

fn main() {
    let delivery = Delivery { goal: (6, 4), right_turn: 2.5, left_turn: 20.1 };
    statewalk::check::problem(&delivery).assert_ok();

    for route in Query::new(&delivery).by_cost().take(2) {
        let route = route.expect("the query has no limits");
        println!("{:5.1} s: {:?}", route.cost(), route.actions());
    }

    let shortest = Bfs::default().solve(&delivery).into_solution().expect("a route");
    let quickest = AStar::default().solve(&delivery).into_solution().expect("a route");
    assert_eq!((shortest.actions().len(), quickest.actions().len()), (10, 14));
    assert!(quickest.cost() < shortest.cost());
    println!("The shortest route takes {:.1} s.", shortest.cost());
}

#[test]
fn the_quickest_route_is_not_the_shortest() {
    main();
}
