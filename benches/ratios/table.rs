//! The table, as Markdown.

use crate::race::Race;

/// One measured ratio, with the least that the project accepts.
pub(crate) struct Line {
    workload: String,
    peer: &'static str,
    /// `None` if the peer is not installed.
    race: Option<Race>,
    must: f64,
    note: String,
}

impl Line {
    pub(crate) fn new(
        workload: impl Into<String>,
        peer: &'static str,
        race: impl Into<Option<Race>>,
        must: f64,
    ) -> Self {
        Self { workload: workload.into(), peer, race: race.into(), must, note: String::new() }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn print(&self, row: u32) {
        let Self { workload, peer, race, must, note } = self;
        let figures = race.map_or("| the peer is missing | ".into(), |Race { ours, peer }| {
            let ratio = peer.as_secs_f64() / ours.as_secs_f64();
            let verdict = if ratio < *must { " (too slow)" } else { "" };
            let digits = if ratio < 2.0 { 2 } else { usize::from(ratio < 100.0) };
            format!("{ours:.1?} | {peer:.1?} | {ratio:.digits$}x{verdict}")
        });
        println!("| {row} | {workload} | {peer} | {figures} | {must}x | {note} |");
    }
}

pub(crate) fn print_head() {
    println!("| # | Workload | Peer | Our time | Peer's time | Ratio | Floor | Note |");
    println!("|---|---|---|---|---|---|---|---|");
}
