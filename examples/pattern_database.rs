//! Gives a puzzle of your own a heuristic, from additive pattern databases.
//!
//! The puzzle is to sort a stack of pancakes, where a move turns over the top few. A database sees
//! where five of them are, and takes the others to be alike. A move counts for the pancake that it
//! lifts from the spatula to the top, and only for that one, so the databases add up.
//!
//! `cargo run --release --example pattern_database`

use std::array;
use std::ops::Range;

use statewalk::Interrupt;
use statewalk::heuristics::{Abstraction, Builder, PatternDatabase};
use statewalk::prelude::*;

const HEIGHT: usize = 10;

/// The size of each pancake, from the top down.
type Stack = [u8; HEIGHT];

struct Pancakes {
    start: Stack,
    goal: Stack,
    databases: Vec<PatternDatabase<Watched>>,
}

impl SearchProblem for Pancakes {
    type State = Stack;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Stack> {
        [self.start]
    }

    fn successors(&self, &stack: &Stack) -> impl IntoIterator<Item = (usize, Stack)> {
        (2..=HEIGHT).map(move |count| {
            let mut next = stack;
            next[..count].reverse();
            (count, next)
        })
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        *stack == self.goal
    }

    fn heuristic(&self, stack: &Stack) -> u32 {
        self.databases.iter().map(|database| database.estimate::<_, u32>(stack)).sum()
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Stack, Cost = u32>> {
        Some(Self { start: self.goal, goal: self.start, databases: Vec::new() })
    }
}

/// Tells apart only the pancakes of these sizes.
struct Watched(Range<u8>);

impl Abstraction<Stack> for Watched {
    fn identity(&self) -> String {
        format!("{HEIGHT} pancakes, sizes {:?}", self.0)
    }

    fn size(&self) -> usize {
        HEIGHT.pow(self.0.len() as u32)
    }

    /// Their places, as the digits of one number.
    fn index(&self, stack: &Stack) -> usize {
        let watched = stack.iter().enumerate().filter(|(_, size)| self.0.contains(size));
        watched.map(|(place, size)| place * HEIGHT.pow((size - self.0.start).into())).sum()
    }

    fn counts(&self, _: &Stack, to: &Stack) -> bool {
        self.0.contains(&to[0])
    }
}

fn main() -> Result<(), Interrupt> {
    let (start, goal) = ([3, 7, 0, 9, 5, 1, 8, 4, 2, 6], array::from_fn(|size| size as u8));
    let mut pancakes = Pancakes { start, goal, databases: Vec::new() };
    let tell = |title: &str, pancakes: &Pancakes| {
        let report = AStar::default().solve(pancakes);
        let flips = report.solution().map(|solution| solution.actions().to_vec());
        println!("{title}: {:?}, {} expanded", flips.unwrap_or_default(), report.stats.expanded);
    };

    tell("no heuristic", &pancakes);
    for sizes in [0..5, 5..10] {
        let database = Builder::new().build(&pancakes, Watched(sizes))?;
        pancakes.databases.push(database);
        tell("one more database", &pancakes);
    }
    Ok(())
}
