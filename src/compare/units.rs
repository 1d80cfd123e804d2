//! Figures as people like to read them.

use std::time::Duration;

/// `1,234,567`
pub(crate) fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `12.3 ms`
pub(crate) fn time(time: Duration) -> String {
    scaled(time.as_nanos() as f64, 1000.0, &["ns", "µs", "ms", "s"])
}

/// `950–990 µs`, `950 µs–1.20 ms`
pub(super) fn time_range(ends: [Duration; 2]) -> String {
    let [low, high] = ends.map(time);
    match low.split_once(' ').zip(high.split_once(' ')) {
        Some(((number, unit), (_, same))) if unit == same => format!("{number}–{high}"),
        _ => format!("{low}–{high}"),
    }
}

/// `0.0%`, `12.5%`, `691%`
pub(super) fn percent(fraction: f64) -> String {
    let decimals = usize::from(fraction < 0.9995);
    format!("{:.decimals$}%", 100.0 * fraction)
}

/// A positive number to three significant digits, or all of its whole part: `0.0123`, `1,234`.
pub(super) fn significant(number: f64) -> String {
    if number >= 99.95 {
        return count(number.round() as u64);
    }
    let decimals = (2.0 - (number * 1.0005).log10().floor()).min(12.0) as usize;
    format!("{number:.decimals$}")
}

/// `12.3 M`
pub(super) fn large(number: f64) -> String {
    scaled(number, 1000.0, &["", "k", "M", "G", "T"]).trim_end().to_owned()
}

/// Unlike `as_secs_f64`, this prints as the nine decimals that were measured.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

/// `1.50 MiB`
pub(crate) fn bytes(bytes: usize) -> String {
    scaled(bytes as f64, 1024.0, &["B", "KiB", "MiB", "GiB", "TiB"])
}

/// Three significant digits in the largest unit that fits.
fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= step;
        unit += 1;
    }
    let decimals =
        if unit == 0 { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    format!("{value:.decimals$} {}", units[unit])
}

/// Escapes control characters, so that a name from a file cannot drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}
