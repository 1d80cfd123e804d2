//! Running the members of a portfolio side by side.

use std::sync::{Mutex, PoisonError};

use crate::csp::searcher::{Incumbent, Progress, Searcher};
use crate::search::{Budget, Monitor, Stop, workers};
use crate::support::threads::lock;

/// Advances every searcher on a thread of its own until one has news, which halts the rest. Returns
/// the news by searcher, to be read from the end. It is empty if they were halted from outside: by the
/// caller's limits, or because some thread could not be started.
#[inline]
pub(super) fn race(
    searchers: Vec<&mut (dyn Searcher + Send + '_)>,
    incumbent: Option<Incumbent<'_>>,
    budget: &mut Budget,
) -> Vec<(usize, Result<Progress, Stop>)> {
    let news = Mutex::new(Vec::new());
    // Each thread tells how it ended in the news.
    let _ = workers::run(
        budget,
        searchers.into_iter().enumerate(),
        |(place, searcher), budget, worker| {
            let progress = Monitor::around(budget, |it| searcher.advance(u64::MAX, incumbent, it));
            worker.halt();
            lock(&news).push((place, progress));
            Ok(())
        },
    );
    let mut news = news.into_inner().unwrap_or_else(PoisonError::into_inner);
    news.retain(|it| it.1 != Err(Stop::Cancelled));
    // A solution goes before a proof, and either before a limit.
    news.sort_by_key(|it| (it.1.is_ok(), it.1 == Ok(Progress::Solution)));
    let errors = news.partition_point(|it| it.1.is_err());
    news.drain(..errors.min(news.len().saturating_sub(1)));
    news
}
