//! States that differ only in their high bits do not collide, which would make a search quadratic.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use statewalk::prelude::*;

use crate::allocator::alone;

thread_local! {
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
}

/// Two words that count how often they are compared.
#[derive(Clone, Copy, Debug, Eq)]
struct Words(u64, u64);

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        (self.0, self.1) == (other.0, other.1)
    }
}

impl Hash for Words {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, self.1).hash(hasher);
    }
}

#[test]
fn a_look_up_compares_about_one_state_wherever_the_bits_lie() {
    let _alone = alone();
    for shift in [0, 16, 32, 48, 54, 58] {
        let steps = |&Words(x, y): &Words| {
            let next = |word: u64| (((word >> shift) + 1) % 64) << shift;
            [Words(next(x), y), Words(x, next(y))]
        };
        COMPARISONS.set(0);
        let stats = Bfs::default().solve(&statewalk::from_fn(Words(0, 0), steps, |_| false)).stats;
        assert_eq!(stats.expanded, 64 * 64);
        // Half of the successors are known, and each of those takes one comparison.
        assert!(COMPARISONS.get() < stats.generated * 6 / 10, "{shift}: {}", COMPARISONS.get());
    }
}
