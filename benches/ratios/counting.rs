//! Row 18: counting every path of a graph without cycles.

use statewalk::prelude::*;

use crate::peer::Expansions;
use crate::race::race;
use crate::table::Line;

/// With four edges from each node, the 4^30 paths still fit the peer's `usize`.
const LAYERS: u32 = 30;
const WIDTH: u32 = 40_000;

/// A layer, and a place in it.
type Node = (u32, u32);

/// Four scattered nodes of the next layer.
fn onward((layer, place): Node) -> impl Iterator<Item = Node> {
    let edges = if layer < LAYERS { 0..4 } else { 0..0 };
    edges.map(move |edge| {
        let number = u64::from((layer * WIDTH + place) * 4 + edge);
        let hash = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (layer + 1, (hash >> 32) as u32 % WIDTH)
    })
}

fn is_goal((layer, place): Node) -> bool {
    layer == LAYERS && place % 3 == 0
}

pub(crate) fn every_path() -> Vec<Line> {
    let (onward, is_goal) = (|&node: &Node| onward(node), |&node: &Node| is_goal(node));
    let ours = || {
        let paths = Query::new(&statewalk::from_fn((0, 0), onward, is_goal)).count_paths();
        (paths.count.to_u64(), paths.stats.expanded)
    };
    let peer = || {
        let expansions = Expansions::default();
        let count = pathfinding::prelude::count_paths((0, 0), expansions.counting(onward), is_goal);
        expansions.of(Some(count as u64))
    };
    let workload = "Counting every path of a layered graph";
    vec![Line::new(workload, "pathfinding `count_paths`", race(ours, peer), 1.2)]
}
