//! What a search may spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Thresholds;

/// Bounds on one search. The default has none.
///
/// ```
/// use std::time::Duration;
/// use statewalk::Limits;
///
/// let limits = Limits::default().time(Duration::from_secs(2)).nodes(1_000_000).memory(64 << 20);
/// assert_eq!(limits.max_nodes(), Some(1_000_000));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: Option<usize>,
    cancel: Option<CancelToken>,
    pub(super) thresholds: &'static Thresholds,
}

impl Default for Limits {
    #[inline]
    fn default() -> Self {
        let thresholds = &Thresholds::DEFAULT;
        Self { time: None, nodes: None, memory: None, cancel: None, thresholds }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut limits = f.debug_struct("Limits");
        limits.field("time", &self.time).field("nodes", &self.nodes);
        limits.field("memory", &self.memory).field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

impl Limits {
    /// Stops the search after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops the search before it expands more states than this.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops the search before its tables and states take more bytes than this.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops the search once `token` is cancelled, from any thread.
    pub fn cancel_on(self, token: &CancelToken) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }

    /// For this crate's tests: see [`Thresholds`].
    #[doc(hidden)]
    pub fn thresholds(self, thresholds: &'static Thresholds) -> Self {
        Self { thresholds, ..self }
    }

    /// The limit set by [`time`](Self::time).
    #[inline]
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit set by [`nodes`](Self::nodes).
    #[inline]
    pub fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit set by [`memory`](Self::memory).
    #[inline]
    pub fn max_memory(&self) -> Option<usize> {
        self.memory
    }

    /// Whether the token given to [`cancel_on`](Self::cancel_on) has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    /// Whether something can end the search between two of the engine's own steps.
    pub(super) fn needs_polling(&self) -> bool {
        self.time.is_some() || self.cancel.is_some()
    }
}

/// A switch that stops every search whose [`Limits`] hold it. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Stops those searches, and any that start later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
