//! The table, as Markdown.

use crate::race::{Effort, Race};

/// Expansions that differ by more than this factor are not the same work.
const SAME_WORK: f64 = 1.1;

/// One line of the table.
pub(crate) struct Line {
    workload: String,
    peer: &'static str,
    figures: Figures,
    /// The least ratio that the project accepts.
    floor: Option<f64>,
    is_per_expansion: bool,
    note: String,
}

enum Figures {
    Race(Race),
    Alone(Effort),
    PeerMissing,
}

impl Line {
    /// `race` is `None` if the peer is not installed.
    pub(crate) fn new(
        workload: impl Into<String>,
        peer: &'static str,
        race: impl Into<Option<Race>>,
        floor: impl Into<Option<f64>>,
    ) -> Self {
        Self {
            workload: workload.into(),
            peer,
            figures: race.into().map_or(Figures::PeerMissing, Figures::Race),
            floor: floor.into(),
            is_per_expansion: false,
            note: String::new(),
        }
    }

    /// Our time, without a peer or a ratio.
    pub(crate) fn alone(workload: impl Into<String>, ours: Effort) -> Self {
        Self { figures: Figures::Alone(ours), ..Self::new(workload, "", None, None) }
    }

    /// Makes the ratio that of the times for one expansion.
    pub(crate) fn per_expansion(self) -> Self {
        Self { is_per_expansion: true, ..self }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn print(&self, row: u32) {
        let Self { workload, peer, note, .. } = self;
        let figures = match self.figures {
            Figures::Race(race) => {
                format!("{} | {} | {}", effort(race.ours), effort(race.peer), self.ratio(race))
            }
            Figures::Alone(ours) => format!("{} | | |", effort(ours)),
            Figures::PeerMissing => "| | the peer is missing | |".into(),
        };
        let floor = self.floor.map(|floor| format!("{floor}x")).unwrap_or_default();
        println!("| {row} | {workload} | {peer} | {figures} | {floor} | {note} |");
    }

    fn ratio(&self, Race { ours, peer }: Race) -> String {
        let whole = peer.time.as_secs_f64() / ours.time.as_secs_f64();
        let work = peer.expanded as f64 / ours.expanded as f64;
        let is_counted = ours.expanded > 0 && peer.expanded > 0;
        let (judged, text) = if self.is_per_expansion {
            (whole / work, format!("{} an expansion", factor(whole / work)))
        } else if is_counted && work.max(1.0 / work) > SAME_WORK {
            (whole, format!("{}; {} an expansion", factor(whole), factor(whole / work)))
        } else {
            (whole, factor(whole))
        };
        if self.floor.is_some_and(|floor| judged < floor) { text + " (too slow)" } else { text }
    }
}

pub(crate) fn print_head() {
    println!(
        "| # | Workload | Peer | Our time | Expanded | Peer's time | Expanded | Ratio | Floor | Note |"
    );
    println!("{}|", "|---".repeat(10));
}

fn effort(Effort { time, expanded }: Effort) -> String {
    let count = match expanded {
        0 => String::new(),
        1..1000 => expanded.to_string(),
        1000..1_000_000 => format!("{:.1}k", expanded as f64 / 1e3),
        _ => format!("{:.2}M", expanded as f64 / 1e6),
    };
    format!("{time:.1?} | {count}")
}

fn factor(ratio: f64) -> String {
    let digits = if ratio < 2.0 { 2 } else { usize::from(ratio < 100.0) };
    format!("{ratio:.digits$}x")
}
