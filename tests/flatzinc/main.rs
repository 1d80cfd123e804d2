//! The FlatZinc reader and solver. The ignored tests need MiniZinc; `.ci/minizinc` runs them.
#![cfg(feature = "flatzinc")]

mod builtins;
mod cases;
#[cfg(feature = "cli")]
mod library;
mod reading;
mod solving;

use statewalk::flatzinc::{Flags, FlatZinc};
use statewalk::text::Source;

/// What the solver prints for a file, under the flags that `set` chooses.
fn output(text: &str, set: impl FnOnce(&mut Flags)) -> String {
    let instance = FlatZinc::parse(&Source::new("model.fzn", text));
    let (mut flags, mut out) = (Flags::default(), Vec::new());
    set(&mut flags);
    instance.unwrap_or_else(|error| panic!("{error}\n{text}")).run(&flags, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The solutions of a complete search, sorted. Each has its lines sorted and joined.
fn solution_set(output: &str) -> Vec<String> {
    let mut parts: Vec<_> = output.split("----------\n").collect();
    let status = parts.pop().unwrap().lines().last().unwrap_or_default();
    assert_eq!(
        status,
        if parts.is_empty() { "=====UNSATISFIABLE=====" } else { "==========" },
        "{output}"
    );
    let tidy = |solution: &str| {
        let mut lines: Vec<_> = solution.lines().collect();
        lines.sort_unstable();
        lines.concat()
    };
    let mut solutions: Vec<_> = parts.into_iter().map(tidy).collect();
    solutions.sort();
    solutions
}
