//! Solves each Sokoban level of an `.xsb` file in the fewest pushes:
//! `cargo run --release --example sokoban -- levels.xsb [SECONDS]`.
//!
//! A position owns a `Vec`. With a key, the search stores a few bytes in its place.

mod level;

use std::error::Error;
use std::time::Duration;

use statewalk::prelude::*;
use statewalk::text::Source;

use level::{Level, Position};

const SAMPLE: &str = "\
#######
#.    #
# $$# #
#.  @ #
#######";

fn solve(level: &Level, limits: Limits) -> String {
    let problem = level
        .with_key(|it: &Position| [&[it.player], &it.boxes[..]].concat())
        .with_heap_bytes(|it| it.boxes.capacity());
    match Solver::new(AStar::default()).limits(limits).solve(&problem).outcome {
        Outcome::Solved(path) => {
            format!("{} pushes: {}", path.cost(), String::from_iter(path.actions()))
        }
        Outcome::Unsolvable => "unsolvable".into(),
        Outcome::Stopped(limit) => format!("stopped: {limit}"),
        Outcome::Failed(error) => format!("failed: {error}"),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().map_or(Ok(Source::new("sample", SAMPLE)), Source::open)?;
    let seconds = arguments.next().map_or(Ok(10.0), |text| text.parse())?;
    let limits = Limits::default().time(Duration::try_from_secs_f64(seconds)?).memory(1 << 30);
    for (level, number) in Level::parse_all(&source)?.iter().zip(1..) {
        println!("Level {number}: {}", solve(level, limits.clone()));
    }
    Ok(())
}

#[test]
fn levels_are_solved_refuted_or_refused() {
    let read = |text: &str| Level::parse_all(&Source::new("test", text));
    let levels = read(&format!("; 1\n{SAMPLE}\nTitle: cornered\n#####\n#$@.#\n#####")).unwrap();
    statewalk::check::problem(&(&levels[0]).with_heap_bytes(|it| it.boxes.capacity())).assert_ok();
    assert!(solve(&levels[0], Limits::default()).starts_with("5 pushes"));
    assert_eq!(solve(&levels[1], Limits::default()), "unsolvable");
    for (text, cause) in [
        ("#####\n#@$.#\n## ##", "gap"),
        ("#####\n#@$ #\n#####", "goal"),
        ("#####\n# $.#\n#####", "player"),
        ("no board", "no level"),
    ] {
        assert!(read(text).err().unwrap().to_string().contains(cause), "{text}");
    }
}
