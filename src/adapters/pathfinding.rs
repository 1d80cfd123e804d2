//! The `pathfinding` crate's searches as engines, to set beside ours.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::iter;
use std::ops::Add;

use pathfinding::NodeRefs;
use pathfinding::num_traits::{Bounded, Zero};
use pathfinding::prelude::{astar, bfs, dijkstra, fringe, idastar};

use crate::problem::{Cost, CostExt, Error, SearchProblem, Solution};
use crate::search::{Engine, EngineInfo, Guarantee, Interrupt, Monitor, SearchResult};

/// Within one expansion, the limits are checked after this many successors.
const POLL_STRIDE: usize = 256;

/// A search of the [`pathfinding`] crate, run as an engine on any problem: counted, stopped by
/// [`Limits`](crate::Limits), and with float costs too.
///
/// Its memory is estimated from the number of states that it holds. Its time includes the
/// counting, and passing each state's successors through a reused buffer.
///
/// ```
/// use statewalk::adapters::Pathfinding;
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Pathfinding::Bfs.solve(&problem).solution().unwrap().cost(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pathfinding {
    /// `pathfinding::prelude::bfs`
    Bfs,
    /// `pathfinding::prelude::dijkstra`
    Dijkstra,
    /// `pathfinding::prelude::astar`
    AStar,
    /// `pathfinding::prelude::idastar`
    IdaStar,
    /// `pathfinding::prelude::fringe`
    Fringe,
}

impl Pathfinding {
    fn uses_heuristic(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dijkstra)
    }

    /// What the peer keeps for each state besides the state, by its data structures.
    fn overhead<C>(self) -> usize {
        const WORD: usize = size_of::<usize>();
        // A stored hash, a parent, and a slot in a table that is doubled when it is nearly full.
        const MAP: usize = 5 * WORD;
        let cost = size_of::<C>().next_multiple_of(WORD);
        match self {
            Self::Bfs => MAP,
            Self::Dijkstra | Self::AStar => MAP + cost + WORD,
            Self::Fringe => MAP + cost + 2 * WORD,
            Self::IdaStar => MAP + 2 * cost,
        }
    }
}

impl EngineInfo for Pathfinding {
    fn name(&self) -> String {
        match self {
            Self::Bfs => "pathfinding-bfs",
            Self::Dijkstra => "pathfinding-dijkstra",
            Self::AStar => "pathfinding-a-star",
            Self::IdaStar => "pathfinding-ida-star",
            Self::Fringe => "pathfinding-fringe",
        }
        .into()
    }

    fn guarantee(&self) -> Guarantee {
        if *self == Self::Bfs { Guarantee::FewestSteps } else { Guarantee::LeastCost }
    }
}

/// The buffers of a [`Pathfinding`] engine: none, as the peer allocates its own for each search.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PathfindingWorkspace;

impl<P: SearchProblem> Engine<P> for Pathfinding {
    type Workspace = PathfindingWorkspace;

    fn search(
        &self,
        problem: &P,
        _: &mut PathfindingWorkspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let is_open = |start: &_| !self.uses_heuristic() || !is_dead_end(problem, start);
        let starts: Vec<_> = problem.starts().into_iter().filter(is_open).map(Node::new).collect();
        let Some(first) = starts.first() else { return Ok(None) };
        let bridge = Bridge::new(problem, monitor, &starts, *self);
        let (steps, estimate) = (|node: &_| bridge.steps(node), |node: &_| bridge.estimate(node));
        let is_end = |node: &_| bridge.is_end(node);
        let path = match self {
            Self::Bfs => {
                let successors = |node: &_| steps(node).map(|(to, _)| to);
                bfs(starts.iter().collect::<NodeRefs<_>>(), successors, is_end)
            }
            Self::Dijkstra => dijkstra(first, steps, is_end).map(|(path, _)| path),
            Self::AStar => astar(first, steps, estimate, is_end).map(|(path, _)| path),
            Self::IdaStar => idastar(first, steps, estimate, is_end).map(|(path, _)| path),
            Self::Fringe => fringe(first, steps, estimate, is_end).map(|(path, _)| path),
        };
        if let Some(interrupt) = bridge.interrupt.take() {
            return Err(interrupt);
        }
        let Some(path) = path else { return Ok(None) };
        let skipped = usize::from(path.get(1).is_some_and(|second| starts.contains(second)));
        Ok(Some(Solution::through(problem, path[skipped..].iter().map(|node| node.0.clone()))?))
    }
}

fn is_dead_end<P: SearchProblem>(problem: &P, state: &P::State) -> bool {
    problem.heuristic(state) >= P::Cost::MAX
}

/// Answers the peer's questions, and watches the limits as it does.
///
/// The peer cannot be stopped, so after an interrupt every state is a goal. Its weighted searches
/// take one start, so the first start leads to the others for free.
struct Bridge<'b, 'm, P: SearchProblem> {
    problem: &'b P,
    /// All the starts, if the first must lead to the others; else none.
    linked: &'b [Node<P::State>],
    work: RefCell<Work<'b, 'm, P>>,
    interrupt: Cell<Option<Interrupt>>,
    is_over: Cell<bool>,
    /// The peer queues dead ends like other states. Until one is seen, no estimate is repeated.
    has_dead_ends: Cell<bool>,
    node_bytes: usize,
    nodes_before: usize,
}

type Step<P> = (Node<<P as SearchProblem>::State>, Total<<P as SearchProblem>::Cost>);

struct Work<'b, 'm, P: SearchProblem> {
    monitor: &'b mut Monitor<'m, P>,
    /// The peer's successors cannot borrow their state, so they wait here.
    steps: Vec<Step<P>>,
    nodes_charged: usize,
}

impl<'b, 'm, P: SearchProblem> Bridge<'b, 'm, P> {
    fn new(
        problem: &'b P,
        monitor: &'b mut Monitor<'m, P>,
        starts: &'b [Node<P::State>],
        peer: Pathfinding,
    ) -> Self {
        let needs_links = starts.len() > 1 && peer != Pathfinding::Bfs;
        Self {
            problem,
            linked: if needs_links { starts } else { &[] },
            work: RefCell::new(Work { monitor, steps: Vec::new(), nodes_charged: 0 }),
            interrupt: Cell::new(None),
            is_over: Cell::new(false),
            has_dead_ends: Cell::new(false),
            node_bytes: size_of::<P::State>().next_multiple_of(8) + peer.overhead::<P::Cost>(),
            nodes_before: LIVE_NODES.get(),
        }
    }

    #[inline]
    fn steps(&self, from: &Node<P::State>) -> impl Iterator<Item = Step<P>> + use<'_, 'b, 'm, P> {
        let mut work = self.work.borrow_mut();
        if let Err(interrupt) = self.expand(from, &mut work) {
            self.end(interrupt);
            // Breadth-first search looks for goals only among successors.
            work.steps = vec![(from.clone(), Total::zero())];
        }
        work.steps.reverse();
        iter::from_fn(move || {
            if (work.steps.len() + 1).is_multiple_of(POLL_STRIDE)
                && let Err(stop) = work.monitor.poll()
            {
                self.end(stop.into());
                work.steps.truncate(1);
            }
            work.steps.pop()
        })
    }

    /// Charges for the states that have come to life, as if each were as large as `sample`.
    #[inline]
    fn charge(&self, sample: &P::State, work: &mut Work<P>) -> Result<(), Interrupt> {
        let nodes = LIVE_NODES.get().saturating_sub(self.nodes_before);
        if nodes > work.nodes_charged {
            let added = nodes - work.nodes_charged;
            work.monitor.reserve(added * self.node_bytes)?;
            for _ in 0..added {
                work.monitor.budget.reserve_owned(self.problem.heap_bytes(sample))?;
            }
            work.nodes_charged = nodes;
        }
        Ok(())
    }

    /// Checks the limits in the midst of a wide expansion, and charges for the buffer to double.
    #[cold]
    fn check_limits(&self, sample: &P::State, work: &mut Work<P>) -> Result<(), Interrupt> {
        work.monitor.poll()?;
        if work.steps.len() == work.steps.capacity() {
            work.monitor.reserve(2 * size_of_val(&work.steps[..]))?;
        }
        self.charge(sample, work)
    }

    #[inline]
    fn expand(&self, from: &Node<P::State>, work: &mut Work<P>) -> Result<(), Interrupt> {
        if self.has_dead_ends.get() && is_dead_end(self.problem, &from.0) {
            return Ok(());
        }
        self.charge(&from.0, work)?;
        work.monitor.expand(&from.0)?;

        for (action, to) in self.problem.successors(&from.0) {
            if !work.steps.is_empty() && work.steps.len().is_multiple_of(POLL_STRIDE) {
                self.check_limits(&to, work)?;
            }
            let cost = self.problem.cost(&from.0, &action, &to);
            if !cost.is_valid() {
                return Err(Error::InvalidCost.into());
            }
            work.steps.push((Node::new(to), Total(cost)));
        }
        let Work { monitor, steps, .. } = work;
        monitor.generated(steps.len() as u64);
        if self.linked.first() == Some(from) {
            steps.extend(self.linked[1..].iter().map(|start| (start.clone(), Total::zero())));
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, node: &Node<P::State>) -> Total<P::Cost> {
        if self.linked.first() == Some(node) {
            return Total::zero();
        }
        let estimate = self.problem.heuristic(&node.0);
        if !estimate.is_valid() {
            self.end(Error::InvalidCost.into());
            return Total::zero();
        }
        if !estimate.is_bounded() {
            self.has_dead_ends.set(true);
        }
        Total(estimate.least(P::Cost::MAX))
    }

    #[inline]
    fn is_end(&self, node: &Node<P::State>) -> bool {
        self.is_over.get()
            || (self.problem.is_goal(&node.0)
                && !(self.has_dead_ends.get() && is_dead_end(self.problem, &node.0)))
    }

    #[cold]
    fn end(&self, interrupt: Interrupt) {
        if !self.is_over.replace(true) {
            self.interrupt.set(Some(interrupt));
        }
    }
}

thread_local! {
    /// Kept here because a reference in each node would make the peer's tables larger.
    static LIVE_NODES: Cell<usize> = const { Cell::new(0) };
}

/// A state in the peer's hands, counted while it lives.
#[derive(PartialEq, Eq, Hash)]
struct Node<S>(S);

impl<S> Node<S> {
    #[inline]
    fn new(state: S) -> Self {
        LIVE_NODES.set(LIVE_NODES.get() + 1);
        Self(state)
    }
}

impl<S: Clone> Clone for Node<S> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<S> Drop for Node<S> {
    #[inline]
    fn drop(&mut self) {
        LIVE_NODES.set(LIVE_NODES.get() - 1);
    }
}

/// A valid cost, with the total order and the sum that the peer asks for.
#[derive(Clone, Copy, PartialEq)]
struct Total<C>(C);

impl<C: Cost> Eq for Total<C> {}

impl<C: Cost> Ord for Total<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Total<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Add for Total<C> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }
}

impl<C: Cost> Zero for Total<C> {
    fn zero() -> Self {
        Self(C::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.0 == C::ZERO
    }
}

impl<C: Cost> Bounded for Total<C> {
    fn min_value() -> Self {
        Self(C::ZERO)
    }

    fn max_value() -> Self {
        Self(C::MAX)
    }
}
