//! The options that every search takes: limits, threads and Ctrl-C.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::ArgMatches;

use crate::compare::affordable_memory;
use crate::{CancelToken, Limits};

const MAX_THREADS: u64 = 1024;
/// The exit code of a process that Ctrl-C ends.
const INTERRUPTED: i32 = 130;

#[derive(Debug)]
pub(super) struct Settings {
    limits: Limits,
    /// What tables have left of the memory limit.
    memory: Cell<usize>,
    pub(super) threads: usize,
}

impl Settings {
    pub(super) fn parsers() -> [clap::Arg; 4] {
        let option = |name, placeholder, help| {
            let parser = clap::Arg::new(name).long(name).value_name(placeholder).help(help);
            parser.allow_negative_numbers(true).help_heading("Limits")
        };
        [
            option("timeout", "SECONDS", "Stops each search after this long").value_parser(seconds),
            option("max-nodes", "N", "Stops each search after this many expansions")
                .value_parser(nodes),
            option("max-memory", "SIZE", "Such as 64M or 2G [default: half of what is free]")
                .value_parser(size),
            option("threads", "N", "Threads for the work that can use several [default: 1]")
                .value_parser(clap::value_parser!(u64).range(1..=MAX_THREADS)),
        ]
    }

    pub(super) fn new(matches: &ArgMatches) -> Self {
        fn get<T: Copy + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
            matches.try_get_one(name).ok().flatten().copied()
        }
        let memory = get(matches, "max-memory").unwrap_or_else(affordable_memory);
        let mut limits = Limits::default();
        if let Some(time) = get(matches, "timeout") {
            limits = limits.time(time);
        }
        if let Some(nodes) = get(matches, "max-nodes") {
            limits = limits.nodes(nodes);
        }
        let threads = get(matches, "threads").unwrap_or(1_u64) as usize;
        Self { limits, memory: Cell::new(memory), threads }
    }

    pub(super) fn limits(&self) -> Limits {
        self.limits.clone().memory(self.memory.get()).cancel_on(ctrl_c())
    }

    pub(super) fn reserve(&self, bytes: usize) {
        self.memory.update(|left| left.saturating_sub(bytes));
    }
}

/// The token that Ctrl-C cancels. The handler is installed on first use, so that Ctrl-C still
/// ends a program that is waiting for its input.
fn ctrl_c() -> &'static CancelToken {
    static TOKEN: OnceLock<CancelToken> = OnceLock::new();
    TOKEN.get_or_init(|| {
        let token = CancelToken::default();
        let (shared, mut first) = (token.clone(), None);
        // A host program that has its own handler keeps it.
        let _ = ctrlc::set_handler(move || {
            shared.cancel();
            // Wrappers such as `timeout` deliver one interrupt twice in the same instant.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(100) {
                std::process::exit(INTERRUPTED);
            }
        });
        token
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const UNITS: [(&str, f64); 5] =
        [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let read = |(unit, seconds): (&str, f64)| {
        let number: f64 = text.trim().strip_suffix(unit)?.trim().parse().ok()?;
        Duration::try_from_secs_f64(number * seconds).ok()
    };
    UNITS
        .into_iter()
        .find_map(read)
        .ok_or("give a number of seconds, such as 0.5, or 200ms, 5m or 1h")
}

fn nodes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().replace('_', "");
    let (digits, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let read = || digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power.parse().ok()?)?);
    read().ok_or("give a whole number, such as 5000, 1_000_000 or 1e6")
}

fn size(text: &str) -> Result<usize, &'static str> {
    const ADVICE: &str = "give a size such as 500K, 64M or 1.5G";
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(ADVICE),
    };
    let number = number.trim().parse().ok().filter(|&number: &f64| number >= 0.0).ok_or(ADVICE)?;
    Ok((number * 1024_f64.powi(power)) as usize)
}
