//! Heap memory that `heap_bytes` omits.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use statewalk::check::{self, Fault, Verdict};
use statewalk::prelude::*;

/// Checks a ring of states that each hold `load`, and claim to own `bytes`.
fn check_load<T: Clone + Eq + Hash + Debug>(load: T, bytes: usize) -> Verdict {
    let next = |(n, load): &(u8, T)| [((n + 1) % 50, load.clone())];
    check::problem(&statewalk::from_fn((0, load), next, |_| false).with_heap_bytes(|_| bytes))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Opaque<T>(T);

/// Hashes a temporary copy of what it shares.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Folded(Rc<str>);

impl Hash for Folded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_lowercase().hash(hasher);
    }
}

#[test]
fn owned_memory_is_found_however_small() {
    let verdict = check_load(vec![1_u8, 2, 3], 0);
    let message = &verdict.finding(Fault::HeapBytes).unwrap().message;
    assert!(
        message.starts_with("(0, [1, 2, 3]) owns at least 3 bytes of heap memory"),
        "{message}"
    );
    verdict.allow(Fault::HeapBytes).assert_ok();

    for verdict in [
        check_load(Opaque(String::from("a")), 0),
        check_load(Opaque(vec![vec![1_u8], vec![2]]), 0),
        check_load(Box::new([0_u16; 4]), 0),
        check_load(vec![1_u32, 2, 3], 3),
        check_load(vec![(1_u8, true)], 0),
        check_load(Some(BTreeSet::from([4_i32])), 0),
    ] {
        assert!(verdict.finding(Fault::HeapBytes).is_some(), "{verdict}");
    }
}

#[test]
fn declared_shared_borrowed_and_inline_memory_passes() {
    let (bytes, pairs) = (vec![7_u8; 500], vec![(1_u8, 2_u8); 500]);
    assert!(check_load(bytes.clone(), 500).coverage.checked.contains(&"heap_bytes"));
    for verdict in [
        check_load(bytes.clone(), 500),
        check_load(pairs.clone(), 1000),
        check_load(Vec::<(u8, u8)>::new(), 0),
        check_load(Rc::new(bytes.clone()), 0),
        check_load(Rc::new(pairs.clone()), 0),
        check_load((&bytes[..], Rc::<str>::from("shared"), [0_u8; 40]), 0),
        check_load((&pairs, Rc::new(0)), 0),
        check_load(Folded("Shared".into()), 0),
    ] {
        verdict.assert_ok();
    }
}

#[test]
fn what_cannot_be_proved_is_a_remark() {
    let verdict = check_load(Opaque(vec![(1_u8, 2_u8)]), 0);
    assert!(verdict.is_ok() && verdict.to_string().contains("may own heap memory"), "{verdict}");
    assert!(!check_load(Opaque(vec![(1_u8, 2_u8)]), 2).to_string().contains("may own"));
}
