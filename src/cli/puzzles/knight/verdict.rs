//! The status that ends the output of the knight's own verbs.

use crate::cli::{Reply, Status};
use crate::{Interrupt, Stats};

pub(super) struct Verdict {
    status: Status,
    reason: Option<String>,
}

impl Verdict {
    pub(super) const SOLVED: Self = Self { status: Status::Solved, reason: None };

    pub(super) fn unsolvable(reason: &str) -> Self {
        Self { status: Status::Unsolvable, reason: Some(reason.to_owned()) }
    }

    pub(super) fn interrupted(interrupt: &Interrupt) -> Self {
        Self { status: interrupt.into(), reason: Some(interrupt.to_string()) }
    }

    /// Adds the common fields, and a last line that says what was found and by what.
    pub(super) fn conclude(self, reply: &mut Reply, found: &str, engine: &str, stats: Stats) {
        let remarks = [self.reason.as_deref().unwrap_or_default(), found];
        let remarks: Vec<_> = remarks.into_iter().filter(|remark| !remark.is_empty()).collect();
        let work = match stats.expanded {
            0 => String::new(),
            expanded => format!(" ({engine}: {expanded} expanded, {:.1?})", stats.elapsed),
        };
        reply.text(format_args!("{}: {}{work}", self.status, remarks.join("; ")));
        reply.status(self.status);
        if let Some(reason) = self.reason {
            reply.field("reason", reason);
        }
        reply.field("engine", engine).field("stats", stats);
    }
}
