//! What a heuristic and each capability gain: the figures of docs/tutorial.md.
//!
//! ```text
//! cargo run --release --example capabilities
//! ```

use std::borrow::Borrow;

use statewalk::prelude::*;
use statewalk::{Cursor, DenseIndex, Stats};

/// Sort a stack of `N` pancakes, sized from 0 and listed from the top, by flipping the top few.
struct Pancakes<const N: usize> {
    start: [u8; N],
    goal: [u8; N],
    /// Where each size lies in the goal, then the plate.
    places: [u8; 64],
}

impl<const N: usize> Pancakes<N> {
    fn new(start: [u8; N], goal: [u8; N]) -> Self {
        let mut places = [N as u8; 64];
        for (place, size) in (0..).zip(goal) {
            places[usize::from(size)] = place;
        }
        Self { start, goal, places }
    }

    /// The stack that a seed shuffles, to be sorted.
    fn shuffled(mut seed: u64) -> Self {
        let sorted = std::array::from_fn(|size| size as u8);
        let mut start = sorted;
        for last in 1..N {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            start.swap(last, (seed >> 33) as usize % (last + 1));
        }
        Self::new(start, sorted)
    }

    /// One unless `size` and what lies at `depth` of `stack` are neighbours in the goal.
    fn gap(&self, size: u8, stack: &[u8; N], depth: usize) -> u32 {
        let below = stack.get(depth).map_or(N, |&below| below.into());
        u32::from(self.places[usize::from(size)].abs_diff(self.places[below]) != 1)
    }
}

impl<const N: usize> SearchProblem for Pancakes<N> {
    type State = [u8; N];
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u8; N]> {
        [self.start]
    }

    fn successors(&self, stack: &[u8; N]) -> impl IntoIterator<Item = (usize, [u8; N])> {
        (2..=N).map(move |count| {
            let mut next = *stack;
            next[..count].reverse();
            (count, next)
        })
    }

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        *stack == self.goal
    }

    /// A flip closes at most one gap.
    fn heuristic(&self, stack: &[u8; N]) -> u32 {
        (0..N).map(|depth| self.gap(stack[depth], stack, depth + 1)).sum()
    }

    /// A stack's rank among the `N!` orders, while that is a number worth allocating.
    fn dense_index(&self) -> Option<impl DenseIndex<[u8; N]>> {
        let rank = |stack: &[u8; N]| {
            let smaller_below =
                |depth| stack[depth..].iter().filter(|&&size| size < stack[depth]).count();
            (0..N).fold(0, |rank, depth| rank * (N - depth) + smaller_below(depth))
        };
        (N <= 12).then(|| ((1..=N).product(), rank))
    }

    fn cursor(&self, stack: [u8; N]) -> impl Cursor<[u8; N], usize, u32> {
        Spatula { problem: self, gaps: self.heuristic(&stack), stack }
    }

    /// A flip undoes itself, so the way back is the same puzzle with its ends swapped.
    fn reversed(&self) -> Option<impl SearchProblem<State = [u8; N], Cost = u32>> {
        Some(Self::new(self.goal, self.start))
    }
}

/// Flips in place, and knows the gaps after a flip without making it.
struct Spatula<'p, const N: usize> {
    problem: &'p Pancakes<N>,
    stack: [u8; N],
    gaps: u32,
}

impl<const N: usize> Cursor<[u8; N], usize, u32> for Spatula<'_, N> {
    /// How many to flip, and the gaps on the other side of that flip.
    type Move = (usize, u32);

    fn state(&self) -> impl Borrow<[u8; N]> {
        &self.stack
    }

    fn is_goal(&self) -> bool {
        self.gaps == 0
    }

    fn moves(&mut self, last: Option<&Self::Move>, mut offer: impl FnMut(Self::Move, u32, u32)) {
        let Self { problem, stack, gaps } = &*self;
        for count in (2..=N).filter(|&count| last.is_none_or(|last| last.0 != count)) {
            let gaps = gaps + problem.gap(stack[0], stack, count)
                - problem.gap(stack[count - 1], stack, count);
            offer((count, gaps), 1, gaps);
        }
    }

    fn action(&self, &(count, _): &Self::Move) -> usize {
        count
    }

    fn apply(&mut self, (count, gaps): &mut Self::Move) -> bool {
        self.stack[..*count].reverse();
        std::mem::swap(&mut self.gaps, gaps);
        true
    }

    fn undo(&mut self, flip: &mut Self::Move) {
        self.apply(flip);
    }
}

/// Cross a square of hills from corner to corner. The land is flat around the start, so the first
/// steps tell an engine nothing of the dearest.
struct Hills {
    side: u32,
    tells_index: bool,
    tells_step: bool,
}

impl SearchProblem for Hills {
    type State = (u32, u32);
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (u32, u32)> {
        [(0, 0)]
    }

    fn successors(&self, &(x, y): &(u32, u32)) -> impl IntoIterator<Item = ((), (u32, u32))> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&(x, y)| x < self.side && y < self.side).map(|to| ((), to))
    }

    fn is_goal(&self, &at: &(u32, u32)) -> bool {
        at == (self.side - 1, self.side - 1)
    }

    fn cost(&self, _: &(u32, u32), (): &(), &(x, y): &(u32, u32)) -> u32 {
        1 + x * y % 251
    }

    fn dense_index(&self) -> Option<impl DenseIndex<(u32, u32)>> {
        let side = self.side as usize;
        self.tells_index
            .then_some((side * side, move |&(x, y): &(u32, u32)| y as usize * side + x as usize))
    }

    fn max_step_cost(&self) -> Option<u32> {
        self.tells_step.then_some(251)
    }
}

/// Toss a coin until it has shown heads this many times running. A state is every toss so far.
struct Tosses(u32);

impl SearchProblem for Tosses {
    /// One bit for each toss, after a leading one.
    type State = u64;
    type Action = bool;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }

    fn successors(&self, &tosses: &u64) -> impl IntoIterator<Item = (bool, u64)> {
        [(false, 2 * tosses), (true, 2 * tosses + 1)]
    }

    fn is_goal(&self, tosses: &u64) -> bool {
        tosses.trailing_ones().min(tosses.ilog2()) == self.0
    }

    fn is_tree(&self) -> bool {
        true
    }
}

/// A wrapper that forwards the definition alone, and so loses every capability.
struct Plain<P>(P);

impl<P: SearchProblem> SearchProblem for Plain<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    fn successors(&self, state: &P::State) -> impl IntoIterator<Item = (P::Action, P::State)> {
        self.0.successors(state)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn cost(&self, from: &P::State, action: &P::Action, to: &P::State) -> P::Cost {
        self.0.cost(from, action, to)
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }
}

/// The cost found, and the work of the median of five searches.
fn measure<P: SearchProblem<Cost = u32>>(engine: impl Engine<P>, problem: &P) -> (u32, Stats) {
    let mut runs = [(); 5].map(|()| engine.solve(problem));
    runs.sort_by_key(|report| report.stats.elapsed);
    (runs[2].solution().expect("a solution").cost(), runs[2].stats)
}

fn row(label: &str, (cost, without): (u32, Stats), (same_cost, with): (u32, Stats)) {
    assert_eq!(cost, same_cost, "{label} changed the answer");
    let cell = |stats: Stats| {
        let (time, megabytes) = (stats.elapsed, stats.peak_bytes as f64 / 1e6);
        format!("{:>9} expanded {megabytes:>7.2} MB {time:>8.1?}", stats.expanded)
    };
    let gain = without.elapsed.div_duration_f64(with.elapsed);
    println!("{label:<28}{}  ->{} {gain:>8.1}x", cell(without), cell(with));
}

fn main() {
    let (low, high) = (Pancakes::<9>::shuffled(1), Pancakes::<30>::shuffled(1));
    let hills = |tells_index, tells_step| Hills { side: 1000, tells_index, tells_step };
    let (bfs, dijkstra, ida_star) = (Bfs::default(), Dijkstra::default(), IdaStar::default());

    let blind = measure(bfs, &Plain(&low));
    row("heuristic, 9 pancakes", blind, measure(AStar::default(), &Plain(&low)));
    row("reversed, 9 pancakes", blind, measure(BidirectionalBfs::default(), &low));
    row("dense_index, 9 pancakes", blind, measure(bfs, &low));
    row("cursor, 30 pancakes", measure(ida_star, &Plain(&high)), measure(ida_star, &high));

    let indexed = measure(dijkstra, &hills(true, false));
    row("dense_index, hills", measure(dijkstra, &hills(false, false)), indexed);
    row("max_step_cost, hills", indexed, measure(dijkstra, &hills(true, true)));
    row("is_tree, 21 tosses", measure(bfs, &Plain(Tosses(21))), measure(bfs, &Tosses(21)));
}

#[test]
fn the_capabilities_agree_with_the_definitions() {
    use statewalk::check;

    check::problem(&Pancakes::<6>::shuffled(1)).assert_ok();
    check::problem(&Hills { side: 30, tells_index: true, tells_step: true }).assert_ok();
    check::problem(&Tosses(4)).assert_ok();
}
