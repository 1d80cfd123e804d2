//! The successors that the threads of a search send to each other.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::batch::Batch;
use crate::search::Budget;
use crate::support::threads::Padded;

/// What each of some *shards* has posted in its latest turns. A shard owns the states whose hashes
/// pick it. The callers keep a post's writer and its readers apart, so no lock is waited for.
pub(crate) struct Mail<S, G> {
    shards: usize,
    /// By turn, in a ring, and then by sender.
    posts: Vec<Padded<RwLock<Post<S, G>>>>,
}

/// What one shard sends in one turn.
pub(crate) struct Post<S, G> {
    /// By receiver.
    pub(crate) batches: Vec<Batch<S, G>>,
    /// Whether the sender has nothing left to expand.
    #[cfg(feature = "parallel")]
    pub(crate) is_last: bool,
}

impl<S: Clone, G: Copy> Mail<S, G> {
    /// Each pair of shards has a batch, so many more would spend their time on those.
    pub(crate) const MOST_SHARDS: usize = 128;

    /// Mail that keeps a post for this many `turns`.
    pub(crate) fn new(shards: usize, turns: usize) -> Self {
        let post = || Post {
            batches: Vec::new(),
            #[cfg(feature = "parallel")]
            is_last: false,
        };
        Self { shards, posts: (0..shards * turns).map(|_| Padded(post().into())).collect() }
    }

    /// An empty post. So the thread that made a state also frees it, which spares the allocator a lock.
    pub(crate) fn write(
        &self,
        sender: usize,
        turn: usize,
        budget: &mut Budget,
    ) -> RwLockWriteGuard<'_, Post<S, G>> {
        // A worker's panic is passed on once all have ended.
        let mut post = self.of(turn)[sender].0.write().unwrap_or_else(PoisonError::into_inner);
        post.batches.iter_mut().for_each(|batch| batch.clear(budget));
        post.batches.resize_with(self.shards, Batch::default);
        post
    }

    /// Every shard's post, once all have been written.
    pub(crate) fn read(
        &self,
        turn: usize,
    ) -> impl Iterator<Item = RwLockReadGuard<'_, Post<S, G>>> {
        self.of(turn).iter().map(|post| post.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn of(&self, turn: usize) -> &[Padded<RwLock<Post<S, G>>>] {
        &self.posts[turn * self.shards % self.posts.len()..][..self.shards]
    }
}

/// Which of `shards` a state with this `hash` is sent to.
#[inline(always)]
pub(crate) fn owner_of(hash: u64, shards: usize) -> usize {
    // Mixed again, or an owner's states would crowd one part of its index.
    let mixed = ((hash >> 32) as u32 ^ hash as u32).wrapping_mul(0x85EB_CA6B);
    ((u64::from(mixed) * shards as u64) >> 32) as usize
}
