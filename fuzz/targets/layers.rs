//! Files of layers on disk, resumed by the problem of the seed.
#![no_main]

use std::fs;

use statewalk::prelude::*;
use statewalk::{LayerFolder, from_fn};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let steps = |&(x, y): &(u16, u16)| {
        let next = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        next.into_iter().filter(|&(x, y)| x < 4 && y < 4)
    };
    let square = from_fn((0, 0), steps, |_| false).with_key_and_inverse(|&it| it, |&it| it);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("statewalk.layers");
    fs::write(&path, bytes).expect("the temporary folder has room");

    let resumed = LayerFolder::new(folder.path(), "a square").resume();
    let layers = Query::new(&square).sweep().layers_on_disk(&resumed);
    match layers.interrupt {
        None => assert_eq!(layers.counts, [1, 2, 3, 4, 3, 2, 1]),
        Some(_) => assert_eq!(fs::read(path).expect("it is never deleted"), bytes),
    }
});
