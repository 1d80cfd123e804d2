//! Breadth-first search from both ends.
//!
//! ```text
//! while both halves have a layer left
//!     expand the smaller layer, and end at the first new state that the other half has reached
//! ```
//!
//! Invariant: the halves hold all states within a and b steps of their ends, and share none. So
//! every solution has more than a + b steps, and the first meeting has just one more.

use super::half::{BidirectionalWorkspace, join, reversal, states_to};
use crate::combinators::ProblemExt;
use crate::engines::breadth_first::{BfsQueue, BfsQueues, BreadthFirst};
use crate::engines::successors::valid;
use crate::problem::{CostExt, Error, SearchProblem};
use crate::search::{
    Budget, Engine, EngineInfo, Guarantee, Interrupt, Monitor, SearchResult, Stop, Visit,
};
use crate::store::{Identity, Registry, Tables, with_registry};

/// Breadth-first search from both ends: a path of the fewest steps.
///
/// It needs [`SearchProblem::reversed`], and fails with [`Error::MissingCapability`] without it.
///
/// ```
/// use statewalk::prelude::*;
///
/// let one_way = statewalk::from_fn(1, |&n: &u32| [n + 1], |&n| n == 9);
/// let lacking = Outcome::Failed(statewalk::Error::MissingCapability("reversed"));
/// assert_eq!(BidirectionalBfs::default().solve(&one_way).outcome, lacking);
///
/// let both_ways = one_way.with_reversed(statewalk::from_fn(9, |&n: &u32| n.checked_sub(1), |&n| n == 1));
/// assert_eq!(BidirectionalBfs::default().solve(&both_ways).solution().unwrap().cost(), 8);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalBfs;

impl EngineInfo for BidirectionalBfs {
    fn name(&self) -> String {
        "bidirectional-bfs".into()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::FewestSteps
    }
}

impl<P: SearchProblem> Engine<P> for BidirectionalBfs {
    type Workspace = BidirectionalWorkspace<P::State, u32>;

    fn search(
        &self,
        problem: &P,
        workspace: &mut Self::Workspace,
        monitor: &mut Monitor<'_, P>,
    ) -> SearchResult<P> {
        let (reversed, [forward, backward]) = (reversal(problem)?, &mut workspace.by_steps);
        let mut halves = [
            open(problem, Visit::Forward, forward, &mut monitor.budget)?,
            open(&reversed, Visit::Backward, backward, &mut monitor.budget)?,
        ];
        loop {
            // A half that has not started has the least width of all.
            let turn = usize::from(halves[1].width() < halves[0].width());
            let [this, other] = halves.get_disjoint_mut([turn, 1 - turn]).expect("they differ");
            if this.width() == Some(0) {
                return Ok(None);
            }
            if let Some(mut meeting) = this.grow(&**other, monitor)? {
                meeting.rotate_left(turn);
                return Ok(Some(join(problem, meeting)?));
            }
        }
    }
}

/// The states from one half's end to a meeting, and from the other's.
type Meeting<S> = [Vec<S>; 2];

/// One half, whatever its problem and its registry.
trait Half<P: SearchProblem> {
    /// The size of its newest layer, once it has started.
    fn width(&self) -> Option<usize>;

    /// Whether it may have reached `state`; [`states_to`](Self::states_to) makes sure.
    fn may_hold(&self, state: &P::State) -> bool;

    fn states_to(&self, state: &P::State) -> Result<Option<Vec<P::State>>, Error>;

    /// Adds a layer, or as much of one as it takes to meet `other`.
    fn grow(
        &mut self,
        other: &dyn Half<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<Meeting<P::State>>, Interrupt>;
}

struct Layers<'a, Q: SearchProblem, R: Registry<Q::State, ()>> {
    problem: &'a Q,
    visit: Visit,
    registry: R,
    queue: &'a mut BfsQueue<Q::State, R::Handle>,
    has_started: bool,
}

fn open<'a, P: SearchProblem, Q: SearchProblem<State = P::State>>(
    problem: &'a Q,
    visit: Visit,
    (tables, queues): &'a mut (Tables<Q::State, ()>, BfsQueues<Q::State>),
    budget: &mut Budget,
) -> Result<Box<dyn Half<P> + 'a>, Stop> {
    let backend = tables.open_within(problem, Identity::State, budget.spare() / 4, budget)?;
    Ok(with_registry!(backend, queues, |registry, queue| {
        Box::new(Layers { problem, visit, registry, queue, has_started: false }) as Box<dyn Half<P>>
    }))
}

impl<P, Q, R> Half<P> for Layers<'_, Q, R>
where
    P: SearchProblem,
    Q: SearchProblem<State = P::State>,
    R: Registry<P::State, ()>,
{
    fn width(&self) -> Option<usize> {
        self.has_started.then_some(self.queue.next.len())
    }

    fn may_hold(&self, state: &P::State) -> bool {
        self.registry.find(state, &mut Vec::new()).is_some()
    }

    fn states_to(&self, state: &P::State) -> Result<Option<Vec<P::State>>, Error> {
        let found = self.registry.find(state, &mut Vec::new());
        found.map_or(Ok(None), |(id, _)| states_to(self.problem, &self.registry, (id, state)))
    }

    fn grow(
        &mut self,
        other: &dyn Half<P>,
        monitor: &mut Monitor<P>,
    ) -> Result<Option<Meeting<P::State>>, Interrupt> {
        let toward_other = self.problem.with_goal(|state| other.may_hold(state));
        if std::mem::replace(&mut self.has_started, true) {
            self.queue.advance();
            self.drop_dead_ends(&mut monitor.budget)?;
        } else {
            BreadthFirst {
                problem: &toward_other,
                registry: &mut self.registry,
                queue: self.queue,
            }
            .start(&mut monitor.budget)?;
        }
        loop {
            while let Some(place) = self.queue.goals.pop_front() {
                let state = self.registry.state(&self.queue.next[place]);
                if let Some(theirs) = other.states_to(state)? {
                    return Ok(Half::<P>::states_to(self, state)?.map(|ours| [ours, theirs]));
                }
            }
            if self.queue.current.is_empty() {
                return Ok(None);
            }
            BreadthFirst {
                problem: &toward_other,
                registry: &mut self.registry,
                queue: self.queue,
            }
            .expand_layer(self.visit, monitor)?;
        }
    }
}

impl<Q: SearchProblem, R: Registry<Q::State, ()>> Layers<'_, Q, R> {
    fn drop_dead_ends(&mut self, budget: &mut Budget) -> Result<(), Interrupt> {
        let mut result = Ok(());
        self.queue.current.retain(|handle| {
            let estimate =
                result.and_then(|()| valid(self.problem.heuristic(self.registry.state(handle))));
            result = estimate.and_then(|_| Ok(budget.tick(512)?));
            let is_dead = estimate.is_ok_and(|estimate| !estimate.is_bounded());
            if is_dead {
                self.registry.release(handle, budget);
            }
            !is_dead
        });
        Ok(result?)
    }
}
