//! The layers of any problem, in state registries.
//!
//! The states are split by their hashes into one shard for each thread.
//!
//! ```text
//! until the layer is used up, for each shard
//!     expand some of its states, and send each successor to its shard; wait for the others
//!     keep what was sent and is new; wait for the others
//! ```
//!
//! In an undirected problem a step from depth d leads to depth d - 1, d or d + 1. So a shard has two
//! registries of two layers each, and drops the older one at every second depth.

use std::mem;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::crew::{Crew, Seat};
use super::store::{Store, VISIT_WORK, Visit};
use crate::engines::for_each_successor;
use crate::problem::SearchProblem;
use crate::search::{Budget, Interrupt, Stop};
use crate::store::{
    Backend, Entry, Halt, Identity, Mail, Probe, Registry, SearchNode, Tables, if_possible,
    is_tree, owner_of,
};
use crate::support::threads::lock;

pub(super) struct Hashed<'p, P: SearchProblem> {
    crew: Crew<Shards<'p, P>>,
    shards: Shards<'p, P>,
}

/// What the threads share. No lock is contended for long: the barriers keep them apart.
pub(super) struct Shards<'p, P: SearchProblem> {
    problem: &'p P,
    all: Vec<Mutex<Shard<P::State>>>,
    mail: Mail<P::State, ()>,
    /// The depth of the layer that is being made.
    depth: usize,
    /// The states of the layer before it that wait to be expanded.
    left: AtomicU64,
}

struct Shard<S> {
    young: Generation<S>,
    old: Generation<S>,
    current: Vec<S>,
    next: Vec<S>,
    /// All the memory of the shard. Whichever thread works on it charges its own budget for that.
    bytes: usize,
}

struct Generation<S> {
    tables: Tables<S, ()>,
    bytes: usize,
}

impl<S> Generation<S> {
    fn new(problem: &impl SearchProblem<State = S>, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut tables, mut bytes) = (Tables::default(), 0);
        // Dense cells could not forget, and would be needed once for each shard.
        metered(&mut bytes, budget, |budget| {
            tables.open_within(problem, Identity::Key, 0, budget).map(drop)
        })?;
        Ok(Self { tables, bytes })
    }
}

/// Runs `job`, and adds to `bytes` what it reserves less what it releases.
#[inline(always)]
fn metered<T>(bytes: &mut usize, budget: &mut Budget, job: impl FnOnce(&mut Budget) -> T) -> T {
    let before = budget.held();
    let result = job(budget);
    *bytes = (*bytes + budget.held()).saturating_sub(before);
    result
}

impl<'p, P: SearchProblem> Hashed<'p, P> {
    pub(super) fn new(
        problem: &'p P,
        crew: &Crew<Shards<'p, P>>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (crew, mut all) = (crew.at_most(Mail::<P::State, ()>::MOST_SHARDS), Vec::new());
        for _ in 0..crew.threads() {
            let (young, old) =
                (Generation::new(problem, budget)?, Generation::new(problem, budget)?);
            let bytes = young.bytes + old.bytes;
            all.push(Mutex::new(Shard { young, old, current: vec![], next: vec![], bytes }));
        }
        let mail = Mail::new(all.len(), 1);
        Ok(Self { crew, shards: Shards { problem, all, mail, depth: 0, left: AtomicU64::new(0) } })
    }

    fn bytes(&self) -> usize {
        self.shards.all.iter().map(|shard| lock(shard).bytes).sum()
    }

    fn latest_count(&self) -> u64 {
        self.shards.all.iter().map(|shard| lock(shard).next.len() as u64).sum()
    }
}

impl<P: SearchProblem> Store<P::State> for Hashed<'_, P> {
    fn advance(&mut self, budget: &mut Budget) -> Result<u64, Interrupt> {
        let expansions = self.latest_count();
        self.shards.left.store(expansions, Relaxed);
        budget.release(self.bytes());
        self.crew.run(&self.shards, expansions, budget, &|shards, seat, budget| {
            shards.make_layer(seat, budget)
        })?;
        budget.reserve(self.bytes())?;
        self.shards.depth += 1;
        Ok(self.latest_count())
    }

    fn scan(
        &mut self,
        _: usize,
        budget: &mut Budget,
        visit: Visit<P::State>,
    ) -> Result<(), Interrupt> {
        for shard in &self.shards.all {
            for state in &lock(shard).next {
                if visit(state.clone(), budget)? == ControlFlow::Break(()) {
                    return Ok(());
                }
                budget.tick(VISIT_WORK)?;
            }
        }
        Ok(())
    }
}

/// One step of a round, for the shard with this number.
type Step<'s, S> = &'s dyn Fn(usize, &mut Shard<S>, &mut Budget) -> Result<(), Halt>;

impl<P: SearchProblem> Shards<'_, P> {
    /// One thread's part. A thread that is alone takes every shard.
    fn make_layer(&self, seat: Seat, budget: &mut Budget) -> Result<(), Interrupt> {
        let mine: Vec<_> = (seat.me..self.all.len()).step_by(seat.count).collect();
        let bytes = || mine.iter().map(|&me| lock(&self.all[me]).bytes).sum();
        let each = |budget: &mut Budget, step: Step<P::State>| {
            for &me in &mine {
                let shard = &mut *lock(&self.all[me]);
                let mut bytes = shard.bytes;
                metered(&mut bytes, budget, |budget| step(me, shard, budget))?;
                shard.bytes = bytes;
            }
            Ok::<_, Halt>(seat.wait()?)
        };
        budget.reserve(bytes())?;
        each(budget, &|_, shard, budget| self.begin(shard, budget))?;
        let mut is_last = false;
        while !is_last {
            each(budget, &|me, shard, budget| self.send(me, shard, budget))?;
            is_last = self.left.load(Relaxed) == 0;
            each(budget, &|me, shard, budget| self.receive(me, shard, budget))?;
        }
        budget.release(bytes());
        Ok(())
    }

    fn forgets(&self) -> bool {
        self.problem.is_undirected() && !is_tree(self.problem)
    }

    fn begin(&self, shard: &mut Shard<P::State>, budget: &mut Budget) -> Result<(), Halt> {
        mem::swap(&mut shard.current, &mut shard.next);
        if self.forgets() && self.depth.is_multiple_of(2) {
            let new = Generation::new(self.problem, budget)?;
            budget.release(shard.old.bytes);
            shard.old = mem::replace(&mut shard.young, new);
        }
        Ok(())
    }

    fn send(
        &self,
        me: usize,
        shard: &mut Shard<P::State>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Shard { young, current, .. } = shard;
        match young.tables.reopen(self.problem) {
            Backend::Keyed(it) => if_possible(it, |it| self.send_by(&it, me, current, budget)),
            Backend::Hashed(it) => self.send_by(&it, me, current, budget),
            // Only an index of size zero fits into no bytes.
            Backend::Dense(_) => self
                .problem
                .starts()
                .into_iter()
                .next()
                .map_or(Ok(()), |_| Err(Halt::IndexOutOfRange)),
        }
    }

    fn send_by(
        &self,
        registry: &impl Registry<P::State, ()>,
        me: usize,
        current: &mut Vec<P::State>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (problem, shards) = (self.problem, self.all.len());
        let outboxes = &mut self.mail.write(me, 0, budget).batches;
        let (mut key, mut sent) = (Vec::new(), 0);
        let mut post = |state: P::State, budget: &mut Budget| {
            key.clear();
            sent += 1;
            let probe = registry.probe(&state, &mut key);
            let owner = owner_of(if is_tree(problem) { sent } else { probe.hash }, shards);
            outboxes[owner].push_probed(problem, (probe, state, SearchNode::root(())), budget)
        };
        if self.depth == 0 && me == 0 {
            for start in problem.starts() {
                post(start, budget)?;
                budget.tick(VISIT_WORK)?;
            }
        }
        let enough = budget.counts.generated + budget.thresholds().turn_successors as u64;
        let (before, room) = (current.len(), budget.spare() / 8 / shards);
        let full = budget.held().saturating_add(room);
        while let Some(state) = current.pop() {
            budget.expand()?;
            for_each_successor(problem, &state, budget, |(_, next, _), budget| {
                Ok(post(next, budget)?)
            })?;
            budget.release_owned(problem.heap_bytes(&state));
            if budget.counts.generated >= enough || budget.held() > full {
                break;
            }
        }
        self.left.fetch_sub((before - current.len()) as u64, Relaxed);
        Ok(())
    }

    fn receive(
        &self,
        me: usize,
        shard: &mut Shard<P::State>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Shard { young: Generation { tables, bytes }, old, next, .. } = shard;
        match (tables.reopen(self.problem), old.tables.reopen(self.problem)) {
            (Backend::Keyed(young), Backend::Keyed(old)) => {
                if_possible(young, |young| self.receive_by((young, bytes), &old, me, next, budget))
            }
            (Backend::Hashed(young), Backend::Hashed(old)) => {
                self.receive_by((young, bytes), &old, me, next, budget)
            }
            _ => Ok(()),
        }
    }

    /// Registers the new states in the mail, and adds them to the `next` layer.
    fn receive_by<R: Registry<P::State, ()>>(
        &self,
        (mut young, young_bytes): (R, &mut usize),
        old: &R,
        me: usize,
        next: &mut Vec<P::State>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let mut keep = |state: P::State, budget: &mut Budget| {
            budget.reserve_owned(self.problem.heap_bytes(&state))?;
            budget.push(next, state)
        };
        let old = self.forgets().then_some(old);
        let prefetch = |young: &R, probe: Probe<'_>| {
            young.prefetch(probe);
            old.inspect(|old| old.prefetch(probe));
        };
        for post in self.mail.read(0) {
            post.batches[me].fetch();
            post.batches[me].lend::<R, _>(
                &mut young,
                prefetch,
                |young, (probe, state, node)| {
                    budget.tick(VISIT_WORK)?;
                    if is_tree(self.problem) {
                        return Ok(keep(state.into_owned(), budget)?);
                    }
                    let entry @ Entry::Vacant(_) = young.look_up(probe, &state)? else {
                        return Ok(());
                    };
                    if let Some(old) = old
                        && let Entry::Known(..) = old.look_up(probe, &state)?
                    {
                        return Ok(());
                    }
                    let handle = metered(young_bytes, budget, |budget| {
                        let handle = young.intern(entry, probe, state, node, budget);
                        handle.inspect(|handle| young.release(handle, budget))
                    })?;
                    Ok(keep(young.take_state(handle), budget)?)
                },
            )?;
        }
        Ok(())
    }
}
