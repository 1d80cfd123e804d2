//! When, where and how records were made.

use std::fmt;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use super::{machine, units};
use crate::Limits;

/// When, where and how a run was made. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Origin {
    /// What [`Comparison::label`](super::Comparison::label) called the run.
    pub label: Option<String>,
    /// When the run began, in UTC: `2026-03-01T09:30:00Z`.
    pub started: String,
    /// The machine's name.
    pub host: Option<String>,
    /// The model of its processor.
    pub processor: Option<String>,
    /// The version of this crate.
    pub version: String,
    /// Whether it was built with debug assertions, so that its times mean little.
    pub is_debug: bool,
    /// The time limit of each search.
    pub max_time: Option<Duration>,
    /// The node limit of each search.
    pub max_nodes: Option<u64>,
    /// The memory limit of each search, in bytes.
    pub max_memory: Option<usize>,
}

impl Origin {
    pub(super) fn now(label: Option<String>, limits: &Limits) -> Self {
        static PROCESSOR: LazyLock<Option<String>> = LazyLock::new(machine::processor);
        Self {
            label,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            host: machine::host_name(),
            processor: PROCESSOR.clone(),
            version: env!("CARGO_PKG_VERSION").into(),
            is_debug: cfg!(debug_assertions),
            max_time: limits.max_time(),
            max_nodes: limits.max_nodes(),
            max_memory: limits.max_memory(),
        }
    }

    pub(super) fn build(&self) -> String {
        format!("statewalk {}{}", self.version, if self.is_debug { " (debug build)" } else { "" })
    }

    /// Memory is left out, as its default changes from run to run.
    pub(super) fn limits(&self) -> String {
        let time = self.max_time.map(units::time);
        let nodes = self.max_nodes.map(|nodes| format!("{} nodes", units::count(nodes)));
        let limits: Vec<_> = time.into_iter().chain(nodes).collect();
        if limits.is_empty() { "no limit".into() } else { limits.join(" or ") }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label.iter().try_for_each(|label| write!(f, "{label}: "))?;
        write!(f, "{}", self.started)?;
        self.host.iter().try_for_each(|host| write!(f, " on {host}"))?;
        self.processor.iter().try_for_each(|processor| write!(f, " ({processor})"))?;
        write!(f, ", {}; each search had {}", self.build(), self.limits())?;
        self.max_memory.iter().try_for_each(|&bytes| write!(f, " and {}", units::bytes(bytes)))
    }
}
