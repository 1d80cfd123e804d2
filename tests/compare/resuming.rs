//! Going on from a file, when the problem or the file has changed meanwhile.
#![cfg(feature = "compare")]

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use statewalk::compare::{Case, Comparison, Error, Results};
use statewalk::prelude::*;

/// Counts from `start` up to `goal`, but not beyond 200, at `price` for each step.
#[derive(Clone, Copy, Hash)]
struct Climb {
    start: u32,
    goal: u32,
    price: u32,
}

const CLIMB: Climb = Climb { start: 0, goal: 10, price: 1 };

fn resume(path: &Path, climb: Climb, declares_input: bool) -> Result<Results, Error> {
    let steps = |&n: &u32| (n < 200).then_some((n + 1, climb.price));
    let problem = statewalk::from_weighted_fn(climb.start, steps, |&n| n == climb.goal);
    let case = Case::with_engines("climb", &problem, [AnyEngine::new(Dijkstra::default())]);
    Comparison::default().resume(path).run([if declares_input { case.input(climb) } else { case }])
}

#[test]
fn a_case_whose_input_changed_runs_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for goal in [10, 20, 10] {
        let results = resume(file.path(), Climb { goal, ..CLIMB }, true).unwrap();
        assert_eq!(results.records()[0].steps, Some(goal as usize));
    }
    let both = Results::read([&file]).unwrap();
    assert_eq!(
        (both.records().len(), both.duplicates().len(), both.disagreements().len()),
        (2, 0, 0)
    );
}

#[test]
fn a_case_without_an_input_never_takes_another_problems_result() {
    let unsolvable = Climb { goal: 300, ..CLIMB };
    for (before, after) in [
        (CLIMB, Climb { goal: 150, ..CLIMB }),
        (CLIMB, Climb { goal: 5, ..CLIMB }),
        (CLIMB, Climb { start: 1, ..CLIMB }),
        (CLIMB, Climb { price: 2, ..CLIMB }),
        (unsolvable, CLIMB),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let first = resume(file.path(), before, false).unwrap();
        assert_eq!(resume(file.path(), before, false).unwrap().records(), first.records());
        assert!(matches!(resume(file.path(), after, false), Err(Error::Changed { .. })));
    }
}

#[test]
fn a_record_gets_its_own_line_after_another_shard_dies_in_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let die = |_: &u32| {
        let mut shared = File::options().append(true).open(file.path()).unwrap();
        shared.write_all(br#"{"format":1,"instance":"oth"#).unwrap();
        [1]
    };
    let problem = statewalk::from_fn(0, die, |&n| n == 1);
    let case = Case::with_engines("ours", &problem, [AnyEngine::new(Bfs::default())]).input(0);
    Comparison::default().repeats(1).append_to(file.path()).run([case]).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.lines().nth(1).unwrap().starts_with(r#"{"format":1,"instance":"ours""#), "{text}");

    fs::write(&file, text + "\0\0\0").unwrap();
    resume(file.path(), CLIMB, true).unwrap();
    let results = Results::read([&file]).unwrap();
    assert_eq!((results.records().len(), results.warnings().len()), (2, 1), "{results}");
}
