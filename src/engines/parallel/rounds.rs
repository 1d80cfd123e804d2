//! Hash-distributed search in rounds (HDA* with barriers).
//!
//! Each thread owns the states whose hashes pick it: their registry and their queue.
//!
//! ```text
//! repeat, on every thread
//!     publish the least priority and the best goal; wait for the others
//!     if no thread has a priority below the best goal, end
//!     take turns, until some thread has had nothing left to expand in this round:
//!         expand some of the best states, and post each successor to its owner
//!         take in what was posted `LAG` turns ago
//!     take in the rest
//! ```
//!
//! Invariant: nothing is in transit while priorities are published. So when the search ends, no
//! thread holds or is being sent a cheaper node.

use std::borrow::Cow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{mem, thread};

use super::engine::SharedProblem;
use super::shard::{Shard, Status};
use crate::engines::successors::for_each_successor;
use crate::problem::{Cost, Dominance, SearchProblem, SolutionOf};
use crate::search::workers::{self, Worker};
use crate::search::{Budget, Interrupt, Stop};
use crate::store::{
    Batch, Halt, Id, Identity, Mail, NO_ID, Registry, SearchNode, Tables, afford_path, ancestry,
    is_tree, owner_of, retrace,
};
use crate::support::hash::fingerprint;
use crate::support::threads::{Padded, lock};

/// A thread may be this many turns ahead of the slowest, so it seldom has to wait.
const LAG: usize = 2;
/// Its post may then be read by a thread that is as far behind, and reads as far back.
const KEPT_TURNS: usize = 2 * LAG + 2;

/// What the threads share. No lock is ever contended for long: the barriers keep them apart.
pub(super) struct Exchange<'p, P: SearchProblem, G, U> {
    problem: &'p P,
    shards: usize,
    mail: Mail<P::State, G>,
    statuses: Vec<Mutex<Status<U>>>,
    /// The merged status of the last round.
    latest: Mutex<Status<U>>,
}

/// How a search in rounds ended.
pub(super) struct Ending<P: SearchProblem, U> {
    pub(super) best: Option<SolutionOf<P>>,
    /// The least priority of the last round.
    pub(super) least: Option<U>,
    pub(super) result: Result<(), Interrupt>,
}

/// Gives each thread its tables, and has `work` [run](Seat::run) a shard on them.
pub(super) fn search<P: SharedProblem, G: Copy + Send + Sync, U: Cost + Send>(
    problem: &P,
    threads: usize,
    budget: &mut Budget,
    work: impl Fn(&mut Tables<P::State, G>, Seat<P, G, U>, &mut Budget) -> Result<(), Interrupt> + Sync,
) -> Result<Ending<P, U>, Interrupt> {
    let shards = threads.min(Mail::<P::State, G>::MOST_SHARDS);
    let mut tables: Vec<Padded<Tables<_, _>>> = (0..shards).map(|_| Padded::default()).collect();
    let dense_bytes = (budget.spare() / 2).min(budget.thresholds().most_dense_bytes) / shards;
    for Padded(table) in &mut tables {
        table.open_within(problem, Identity::Key, dense_bytes, budget)?;
    }
    if !tables.iter().all(|table| table.0.is_like(&tables[0].0)) {
        return Err(Stop::Memory.into());
    }
    let exchange = &Exchange {
        problem,
        shards,
        mail: Mail::new(shards, KEPT_TURNS),
        statuses: (0..shards).map(|_| Mutex::new(Status::NOTHING)).collect(),
        latest: Mutex::new(Status::NOTHING),
    };
    let still_held = AtomicUsize::new(0);
    let result =
        workers::run(budget, tables.iter_mut().enumerate(), |(me, tables), budget, worker| {
            let seat = Seat { exchange, worker, me, sent: 0, own: Batch::default() };
            let result = work(&mut tables.0, seat, budget);
            still_held.fetch_add(budget.held(), Ordering::Relaxed);
            result
        });
    let Status { least, goal } = *lock(&exchange.latest);
    let registries: Vec<_> = tables.iter_mut().map(|table| table.0.reopen(problem)).collect();
    let local = |id: Id| (&registries[id as usize % shards], id / shards as Id);
    let best = goal.map(|(_, goal)| {
        let ids = ancestry(goal, |id| local(id).0.parent(local(id).1));
        budget.reserve(still_held.into_inner())?;
        afford_path(problem, &ids, budget)?;
        Ok::<_, Interrupt>(retrace(problem, &ids, |id, state| {
            local(id).0.is_state(local(id).1, state)
        })?)
    });
    drop(registries);
    if mem::needs_drop::<P::State>() {
        // Freeing the states is a good part of such a search. A thread that fails to start drops
        // its table here.
        thread::scope(|scope| {
            for table in tables {
                drop(thread::Builder::new().spawn_scoped(scope, move || drop(table)));
            }
        });
    }
    Ok(Ending { best: best.transpose()?, least, result })
}

/// One thread's place at an [`Exchange`].
pub(super) struct Seat<'a, P: SearchProblem, G, U> {
    exchange: &'a Exchange<'a, P, G, U>,
    worker: &'a Worker<'a>,
    me: usize,
    sent: u64,
    /// The successors that this thread owns itself. They need not wait, nor be cloned.
    own: Batch<P::State, G>,
}

impl<P: SearchProblem, G: Copy, U: Cost> Seat<'_, P, G, U> {
    /// This thread's number, and how many threads there are.
    pub(super) fn place(&self) -> (usize, usize) {
        (self.me, self.exchange.shards)
    }

    /// The loop.
    pub(super) fn run<S: Shard<P, G, U>>(
        mut self,
        shard: &mut S,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Exchange { statuses, latest, .. } = self.exchange;
        self.take_starts(shard, budget)?;
        loop {
            let Status { least, goal } = shard.status();
            let goal = goal.map(|(cost, id)| self.global(id).map(|id| (cost, id))).transpose()?;
            *lock(&statuses[self.me]) = Status { least, goal };
            self.worker.wait()?;
            let all =
                statuses.iter().map(|status| *lock(status)).fold(Status::NOTHING, Status::merge);
            if self.me == 0 {
                *lock(latest) = all;
            }
            if all.is_final() {
                return Ok(());
            }
            let quota = shard.begin_round(&all, budget);
            self.run_round(shard, quota, budget)?;
        }
    }

    /// Expands at most `quota` states. All threads read the same posts in the same turn, so they agree
    /// on which is the last.
    fn run_round<S: Shard<P, G, U>>(
        &mut self,
        shard: &mut S,
        mut quota: usize,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (mut turns, mut is_last) = (0, false);
        while !is_last {
            self.send(shard, turns, &mut quota, budget)?;
            self.worker.arrive();
            turns += 1;
            self.receive_own(shard, budget)?;
            if turns > LAG {
                self.worker.wait_for_all_but(LAG)?;
                is_last = self.receive(shard, turns - 1 - LAG, budget)?;
            }
        }
        self.worker.wait_for_all_but(0)?;
        (turns - LAG..turns).try_for_each(|turn| self.receive(shard, turn, budget).map(drop))
    }

    fn take_starts<S: Shard<P, G, U>>(
        &mut self,
        shard: &mut S,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        for start in self.exchange.problem.starts() {
            let key = &mut Vec::new();
            let probe = shard.registry().probe(&start, key);
            if self.owner(&start, probe.hash, S::USES_DOMINANCE) == self.me {
                shard.receive((probe, Cow::Owned(start), SearchNode::root(S::ROOT)), budget)?;
            }
            budget.tick(16)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn send<S: Shard<P, G, U>>(
        &mut self,
        shard: &mut S,
        turn: usize,
        quota: &mut usize,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Exchange { problem, ref mail, .. } = *self.exchange;
        let mut post = mail.write(self.me, turn, budget);
        let outboxes = &mut post.batches[..];
        mem::swap(&mut outboxes[self.me], &mut self.own);
        // States that own memory are cheap to make only while the allocator's free lists stay short.
        let divisor = if mem::needs_drop::<P::State>() { 16 } else { 1 };
        let last = budget.counts.generated + (budget.thresholds().turn_successors / divisor) as u64;
        let mut key = Vec::new();
        while *quota > 0 && budget.counts.generated <= last {
            let Some((handle, g)) = shard.pop(budget)? else {
                *quota = 0;
                break;
            };
            *quota -= 1;
            let registry = shard.registry();
            let parent = self.global(registry.id(&handle))?;
            budget.expand()?;
            for_each_successor(
                problem,
                registry.state(&handle),
                budget,
                #[inline(always)]
                |(_, next, cost), budget| {
                    key.clear();
                    let probe = registry.probe(&next, &mut key);
                    let outbox = &mut outboxes[self.owner(&next, probe.hash, S::USES_DOMINANCE)];
                    let node = SearchNode::child_of(parent, S::extend(g, cost));
                    Ok(outbox.push_probed(problem, (probe, next, node), budget)?)
                },
            )?;
        }
        mem::swap(&mut outboxes[self.me], &mut self.own);
        post.is_last = *quota == 0;
        Ok(())
    }

    #[inline(never)]
    fn receive_own<S: Shard<P, G, U>>(
        &mut self,
        shard: &mut S,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.own.prefetch_for(shard.registry());
        self.own.drain::<S::Registry>(
            budget,
            #[inline(always)]
            |successor, budget| shard.receive(successor, budget),
        )
    }

    /// Takes in the posts of one turn, and says whether any was its sender's last.
    #[inline(never)]
    fn receive<S: Shard<P, G, U>>(
        &self,
        shard: &mut S,
        turn: usize,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let mut is_last = false;
        for post in self.exchange.mail.read(turn) {
            is_last |= post.is_last;
            post.batches[self.me].fetch();
            post.batches[self.me].lend::<S::Registry, _>(
                shard,
                |shard, probe| shard.registry().prefetch(probe),
                #[inline(always)]
                |shard, successor| {
                    shard.receive(successor, budget)?;
                    Ok(budget.tick(256)?)
                },
            )?;
        }
        Ok(is_last)
    }

    /// The thread that owns `state`.
    #[inline(always)]
    fn owner(&mut self, state: &P::State, hash: u64, uses_dominance: bool) -> usize {
        let problem = self.exchange.problem;
        self.sent += 1;
        let hash = match problem.dominance().filter(|_| uses_dominance) {
            Some(rule) => fingerprint(&rule.group(state)),
            None if is_tree(problem) => self.sent,
            None => hash,
        };
        owner_of(hash, self.exchange.shards)
    }

    /// The number among all threads of this one's state `id`.
    #[inline(always)]
    fn global(&self, id: Id) -> Result<Id, Stop> {
        let global = u64::from(id) * self.exchange.shards as u64 + self.me as u64;
        if global < NO_ID.into() { Ok(global as Id) } else { Err(Stop::Memory) }
    }
}
