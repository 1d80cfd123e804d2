//! Row 17: the pocket cube from both ends.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::prelude::*;

use crate::cube::{PocketCube, TURNS, solved};
use crate::peer;
use crate::race::{cost, race, total};
use crate::table::Line;

pub(crate) fn pocket_cubes() -> Vec<Line> {
    let mut random = Pcg64::seed_from_u64(17);
    let mut turn = |_| random.next_u32() as usize % TURNS.len();
    let cubes: Vec<_> = (0..100).map(|_| PocketCube::scrambled((0..100).map(&mut turn))).collect();
    let ours = || total(cubes.iter().map(|cube| cost(&BidirectionalBfs::default().solve(cube))));
    let peer = |cube: &PocketCube| {
        peer::bfs_bidirectional([&cube.start, &solved()], |&stickers| cube.turned(stickers))
    };
    let race = race(ours, || total(cubes.iter().map(peer)));
    let peer = "pathfinding `bfs_bidirectional`";
    vec![Line::new("Bidirectional BFS, 100 pocket cubes", peer, race, 1.5)]
}
