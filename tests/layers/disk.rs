//! Sweeps on disk, and their file. The command's tests kill them.

use std::fs;
use std::path::Path;

use statewalk::prelude::*;
use statewalk::{Error, Interrupt, LayerFolder, Layers, Stop, from_fn};
use tempfile::tempdir;

use crate::graphs::{Graph, limits, sweep};

const FILE: &str = "statewalk.layers";

#[test]
fn every_kind_of_record_gives_the_layers_and_a_shortest_path() {
    for round in 0..24 {
        let graph = Graph::random(round, 80);
        let restless = Graph { is_restless: true, ..graph.clone() };
        let path = tempdir().unwrap();
        let folder = LayerFolder::new(path.path(), "graph").resume();
        macro_rules! check {
            ($graph:expr, $problem:expr) => {{
                $graph.assert_shortest(&sweep(&$problem, round).shortest_path_on_disk(&folder));
                graph.assert_layers(&sweep(&$problem, round).layers_on_disk(&folder));
            }};
        }
        let node = |key: &String| (key.trim().parse().unwrap(), false);
        match round / 4 % 3 {
            0 => check!(graph, graph.indexed()),
            1 => check!(
                restless,
                (&restless).with_key_and_inverse(|it| it.0 as u16, |&n| (n.into(), false))
            ),
            _ => check!(
                restless,
                (&restless).with_key_and_inverse(|it| format!("{:1$}", it.0, it.0 % 40), node)
            ),
        }
    }
}

/// A grid of this many cells each way.
fn square(side: u16) -> impl SearchProblem<State = (u16, u16), Cost = u32> {
    let steps = move |&(x, y): &(u16, u16)| {
        let next = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        next.into_iter().filter(move |&(x, y)| x < side && y < side)
    };
    from_fn((0, 0), steps, |_| false).with_key_and_inverse(|&it| it, |&it| it).assume_undirected()
}

fn resume(side: u16, folder: &Path, nodes: u64) -> Layers<(u16, u16)> {
    let (problem, folder) = (square(side), LayerFolder::new(folder, "a square").resume());
    Query::new(&problem).limits(Limits::default().nodes(nodes)).sweep().layers_on_disk(&folder)
}

#[track_caller]
fn refusal<S>(layers: Layers<S>) -> String {
    match layers.interrupt {
        Some(Interrupt::Failed(Error::Storage(text))) if layers.counts.is_empty() => text,
        other => panic!("{other:?} after {:?}", layers.counts),
    }
}

#[test]
fn a_sweep_goes_on_from_its_last_whole_layer() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    for whole in [&[1, 2, 3][..], &[1, 2, 3, 4], &[1, 2, 3, 4, 3], &[1, 2, 3, 4, 3, 2]] {
        let layers = resume(4, folder.path(), 4);
        assert_eq!((&layers.counts[..], layers.interrupt), (whole, Some(Stop::Nodes.into())));
        // What a kill in the middle of a layer leaves.
        let path = folder.path().join(FILE);
        fs::write(&path, [fs::read(&path).unwrap(), vec![7; 100]].concat()).unwrap();
    }
    for expanded in [3, 0] {
        let layers = resume(4, folder.path(), 4);
        assert_eq!((layers.states(), layers.stats.expanded), (16, expanded));
        assert_eq!((layers.farthest, layers.interrupt), (vec![(3, 3)], None));
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_sample_of_version_1_is_what_is_written_and_resumes() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/square-v1.layers");
    let folder = tempdir().unwrap();
    assert_eq!(resume(4, folder.path(), 6).counts, [1, 2, 3, 4]);
    assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), fs::read(sample).unwrap());
    fs::write(folder.path().join(FILE), fs::read(sample).unwrap()).unwrap();
    let layers = resume(4, folder.path(), 10);
    assert_eq!((layers.counts, layers.interrupt), (vec![1, 2, 3, 4, 3, 2, 1], None));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join(FILE);
    assert_eq!(resume(4, folder.path(), 6).counts, [1, 2, 3, 4]);
    let good = fs::read(&path).unwrap();
    assert!(refusal(resume(3, folder.path(), 99)).contains("differ at depth 3"));
    let problem = square(4);
    let open = |folder| refusal(Query::new(&problem).sweep().layers_on_disk(&folder));
    assert!(open(LayerFolder::new(folder.path(), "a square")).contains("already"));
    assert!(open(LayerFolder::new(folder.path(), "a ring").resume()).contains("another problem"));
    assert!(open(LayerFolder::new(&path, "a square")).contains("cannot be written"));
    assert_eq!(fs::read(&path).unwrap(), good);

    for place in 0..good.len() {
        let mut flipped = good.clone();
        flipped[place] ^= 0x10;
        let cause = [(16, "not a file of layers"), (20, "format"), (usize::MAX, "damaged")];
        let cause = cause.into_iter().find(|&(end, _)| place < end).unwrap().1;
        // The shortest beginnings are also those of a new file.
        for bad in [&flipped[..]].into_iter().chain((place > 24).then(|| &good[..place])) {
            fs::write(&path, bad).unwrap();
            assert!(refusal(resume(4, folder.path(), 99)).contains(cause), "{place}");
            assert_eq!(fs::read(&path).unwrap(), bad);
        }
    }
}

#[test]
fn two_sweeps_cannot_share_a_folder() {
    let (problem, folder, mut refusals) = (square(1), tempdir().unwrap(), Vec::new());
    let sweep = Query::new(&problem).sweep();
    let sweep = sweep.on_layer(|_| refusals.push(refusal(resume(1, folder.path(), 9))));
    assert_eq!(sweep.layers_on_disk(&LayerFolder::new(folder.path(), "a square")).counts, [1]);
    assert!(refusals[0].contains("another sweep"));
}

#[test]
fn a_sweep_holds_to_a_limit_that_one_layer_would_break() {
    let wide =
        from_fn(0, |&n: &u32| (n == 0).then_some(1..60_000).into_iter().flatten(), |_| false);
    let folder = tempdir().unwrap();
    let folder = LayerFolder::new(folder.path(), "wide");
    let limits = limits(false).memory(100_000);
    let without_inverse = Query::new(&wide).sweep().layers_on_disk(&folder);
    assert!(matches!(without_inverse.interrupt, Some(Interrupt::Failed(Error::Invalid(_)))));
    let wide = wide.with_key_and_inverse(|&n| n, |&n| n);
    let layers = Query::new(&wide).limits(limits).sweep().layers_on_disk(&folder);
    assert_eq!((layers.counts, layers.interrupt), (vec![1, 59_999], None));
    assert!(layers.stats.peak_bytes <= 100_000);
}
