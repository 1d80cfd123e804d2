//! The options that every search takes: limits, threads and Ctrl-C.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use humantime::parse_duration;

use crate::compare::affordable_memory;
use crate::{CancelToken, Limits};

pub(super) const MAX_THREADS: usize = 1024;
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
    #[inline]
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
                .value_parser(clap::value_parser!(u64).range(1..=MAX_THREADS as u64)),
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
        // This fails, and changes nothing, if the process already handles or ignores the signal.
        let _ = ctrlc::try_set_handler(move || {
            shared.cancel();
            // Wrappers such as `timeout` deliver one interrupt twice in the same instant.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(100) {
                std::process::exit(INTERRUPTED);
            }
        });
        token
    })
}

/// Any float with one unit, which is seconds if left out, or a sum such as `1h30m`.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    // To `humantime` a capital `M` is a month.
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let read = || {
        let Ok(number) = number.trim().parse::<f64>() else { return parse_duration(&text).ok() };
        let unit = parse_duration(&format!("1{}", if unit.is_empty() { "s" } else { unit }));
        Duration::try_from_secs_f64(number * unit.ok()?.as_secs_f64()).ok()
    };
    read().ok_or("give a number of seconds, such as 0.5, or 200ms, 5m or 1h30m")
}

fn nodes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().replace('_', "");
    let (digits, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let read = || digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power.parse().ok()?)?);
    read().ok_or("give a whole number, such as 5000, 1_000_000 or 1e6")
}

/// Every prefix is a power of 1024, and a size too large to count is no limit.
fn size(text: &str) -> Result<usize, &'static str> {
    // `parse_size` takes neither `+5M` nor `.5G`.
    let text = text.trim().trim_start_matches('+');
    let text = if text.starts_with('.') { format!("0{text}") } else { text.to_owned() };
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
        Err(_) => Err("give a size such as 500K, 64M or 1.5G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_time_keeps_its_meaning() {
        for (milliseconds, spellings) in [
            (0, "0,0s,0.0ms"),
            (500, "0.5,.5,+0.5, 0.5 ,5e-1,5E-1s,500ms,500 ms,.5s,500000us"),
            (2000, "2,2.,2s,2.s,2e3ms,2sec"),
            (90_000, "1.5m,1.5 m,0.025h,1.5M,1m30s,1min 30s"),
            (86_400_000, "24h,1d"),
        ] {
            for text in spellings.split(',') {
                assert_eq!(seconds(text), Ok(Duration::from_millis(milliseconds)), "{text}");
            }
        }
        for text in ["", "s", "-1", "-1s", "nan", "inf", "1e99", "5x", "1,5", "1 2"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_spelling_of_a_size_keeps_its_meaning() {
        for (bytes, spellings) in [
            (0, "0,0G"),
            (1000, "1000,1000B,1000 b,1000."),
            (1536, "1.5K,1.5k,1.5KB,1.5KiB, 1.5 kib ,+1.5K"),
            (64 << 20, "64M,64m,64MB,64MiB,64.M,064M"),
            (1 << 29, ".5G,0.5GB,+.5GiB,0.00048828125T,0.00048828125TB,0.00048828125TiB"),
            (usize::MAX, "99999999999T,99999999999999999999999"),
        ] {
            for text in spellings.split(',') {
                assert_eq!(size(text), Ok(bytes), "{text}");
            }
        }
        for text in ["", "M", "-1M", "4X", "nan", "inf", "1,5G", "1.2.3"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
