//! A bar for long work.

use std::time::{Duration, Instant};
use std::{fmt, io};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::output;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const WITH_TOTAL: &str = "{prefix} {bar:30} {percent}% {elapsed} {wide_msg}";

/// A progress bar on standard error, from [`Call::progress`](super::Call::progress). It appears
/// only on a terminal, once the work has taken a moment, and goes when it is dropped. Threads may
/// share it.
pub struct Progress {
    bar: ProgressBar,
    appears: Option<Instant>,
}

impl Progress {
    pub(super) fn new(label: &str, total: u64) -> Self {
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style(WITH_TOTAL))
            .with_prefix(label.to_owned())
            .with_finish(ProgressFinish::AndClear);
        Self { bar, appears: output::is_lively(&io::stderr()).then(|| Instant::now() + PATIENCE) }
    }

    /// Says that `done` of `total` parts are done.
    pub fn set(&self, done: u64, total: u64) {
        if self.bar.length().is_none() {
            self.bar.set_style(style(WITH_TOTAL));
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.reveal();
    }

    /// Says that this many more parts are done.
    pub fn advance(&self, parts: u64) {
        self.bar.inc(parts);
        self.reveal();
    }

    /// Shows a spinner in place of the bar, until a total is [set](Self::set).
    pub(super) fn lose_total(&self) {
        self.bar.set_style(style("{prefix} {spinner} {elapsed} {wide_msg}"));
        self.bar.unset_length();
    }

    pub(super) fn describe(&self, current: String) {
        self.bar.set_message(current);
        self.reveal();
    }

    /// Hides the bar while `print` runs.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn reveal(&self) {
        if self.appears.is_some_and(|moment| self.bar.is_hidden() && Instant::now() >= moment) {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(Duration::from_millis(250));
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("done", &self.bar.position()).finish_non_exhaustive()
    }
}
