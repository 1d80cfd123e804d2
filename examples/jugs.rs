//! A template puzzle with the whole command line. Copy it, and change the rules.
//!
//! Two jugs hold known amounts. By filling, emptying and pouring, measure out another amount.
//!
//! ```text
//! cargo run --example jugs -- solve 3 5 4
//! cargo run --example jugs -- compare 31 50 4 --html report.html
//! ```

use std::process::ExitCode;

use statewalk::SearchProblem;
use statewalk::cli::{Arg, Call, Cli, Failure, Instance, Instances, Puzzle};

/// The rules.
struct Jugs {
    sizes: [u32; 2],
    wanted: u32,
}

impl SearchProblem for Jugs {
    /// The litres in each jug.
    type State = [u32; 2];
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u32; 2]> {
        [[0, 0]]
    }

    fn successors(&self, &[a, b]: &[u32; 2]) -> impl IntoIterator<Item = (&'static str, [u32; 2])> {
        let [size_a, size_b] = self.sizes;
        let (into_b, into_a) = (a.min(size_b - b), b.min(size_a - a));
        let moves = [
            ("fill A", [size_a, b]),
            ("fill B", [a, size_b]),
            ("empty A", [0, b]),
            ("empty B", [a, 0]),
            ("pour A into B", [a - into_b, b + into_b]),
            ("pour B into A", [a + into_a, b - into_a]),
        ];
        moves.into_iter().filter(move |&(_, next)| next != [a, b])
    }

    fn is_goal(&self, jugs: &[u32; 2]) -> bool {
        jugs.contains(&self.wanted)
    }
}

/// The command.
struct JugsPuzzle;

impl Puzzle for JugsPuzzle {
    fn name(&self) -> &'static str {
        "jugs"
    }

    fn about(&self) -> &'static str {
        "Measures out an amount of water with two jugs"
    }

    fn arguments(&self) -> Vec<Arg> {
        vec![
            Arg::positional("a", "The litres that jug A holds"),
            Arg::positional("b", "The litres that jug B holds"),
            Arg::positional("wanted", "The litres to measure out; each amount is an instance")
                .many(),
        ]
    }

    fn example(&self) -> &'static str {
        "3 5 4"
    }

    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let sizes = [call.required("a")?.whole().number()?, call.required("b")?.whole().number()?];
        let amounts = call.required("wanted")?;
        let instances = amounts.whole().fields().map(|amount| {
            let jugs = Jugs { sizes, wanted: amount.number()? };
            let instance = Instance::path(jugs, |_, [a, b]| format!("{a}/{b}"));
            Ok(instance.named(format!("{} litres", amount.text())))
        });
        instances.collect()
    }
}

fn main() -> ExitCode {
    Cli::new().puzzle(JugsPuzzle).run()
}

#[test]
fn the_rules_are_sound() {
    use statewalk::prelude::*;

    let jugs = Jugs { sizes: [3, 5], wanted: 4 };
    statewalk::check::problem(&jugs).assert_ok();
    assert_eq!(Bfs::default().solve(&jugs).solution().unwrap().cost(), 6);
}
