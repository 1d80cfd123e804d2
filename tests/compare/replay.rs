//! What a replay embeds in its page. The scripts that play it are tested in `tests/pages`.
#![cfg(feature = "html")]

use serde_json::{Value, json};
use statewalk::compare::{Cell, Picture, Replay};
use statewalk::prelude::*;

type Place = (usize, usize);

fn data<P: SearchProblem>(replay: &Replay<P>) -> Value {
    let page = replay.to_html();
    let (_, json) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap()
}

fn name(&(x, y): &Place) -> String {
    format!("{x},{y}")
}

/// Steps right or down from `start`, round a wall at (1, 0).
fn walk(start: Place, goal: Place) -> impl SearchProblem<State = Place> {
    let steps = move |&(x, y): &Place| {
        let is_open = move |&to: &Place| to != (1, 0) && to.0 <= goal.0 && to.1 <= goal.1;
        [(x + 1, y), (x, y + 1)].into_iter().filter(is_open)
    };
    statewalk::from_fn(start, steps, move |&at| at == goal)
}

#[test]
fn the_data_matches_the_sample_of_its_version() {
    let problem = walk((0, 0), (2, 2));
    let board = Picture::board(3, 3, |&at| at).walls(|x, y| (x, y) == (1, 0)).targets([(2, 2)]);
    let mut replay = Replay::new(&problem, name).picture(board);
    let _ = replay.record(&Bfs::default());
    let _ = replay.record(&Backtracking::default());
    let sample: Value = serde_json::from_str(include_str!("../samples/replay-1.json")).unwrap();
    assert_eq!(data(&replay), sample);
}

#[test]
fn a_long_search_is_cut_but_keeps_its_result() {
    let problem = walk((0, 0), (9, 9));
    let mut replay = Replay::new(&problem, name).steps(7);
    let report = replay.record(&Bfs::default());
    let run = &data(&replay)["runs"][0];
    assert_eq!(run["steps"].as_array().unwrap().len(), 7);
    assert_eq!(run["expanded"], report.stats.expanded);
    assert_eq!(run["path"].as_array().unwrap().len(), 19);
}

#[test]
fn a_cheaper_way_to_a_frontier_state_becomes_its_parent() {
    let steps = |&from: &u8| {
        [(0, 2, 9_u32), (0, 1, 1), (1, 2, 1), (2, 3, 1)]
            .into_iter()
            .filter(move |step| step.0 == from)
            .map(|(_, to, cost)| (to, cost))
    };
    let problem = statewalk::from_weighted_fn(0, steps, |&at| at == 3);
    let mut replay = Replay::new(&problem, u8::to_string);
    let _ = replay.record(&Dijkstra::default());
    let data = data(&replay);
    assert_eq!(data["labels"], json!(["0", "2", "1", "3"]));
    assert_eq!(data["runs"][0]["path"], json!([0, 2, 1, 3]));
}

#[test]
fn an_endless_board_is_cropped_and_a_vast_search_is_scaled_down() {
    let problem = walk((500, 700), (504, 702));
    for (stretch, window) in [(1, json!([497, 11, 1])), (1000, json!([499_997, 1002, 4]))] {
        let board = Picture::board(usize::MAX, usize::MAX, |&(x, y): &Place| (x * stretch, y));
        let mut replay = Replay::new(&problem, name).picture(board);
        let _ = replay.record(&Bfs::default());
        let picture = &data(&replay)["picture"];
        assert_eq!(json!([picture["left"], picture["width"], picture["scale"]]), window);
        assert_eq!(picture["cropped"], true);
    }
}

#[test]
fn cells_are_stored_as_changes_from_the_parent() {
    let problem = statewalk::from_fn(0, |&lit: &usize| [lit + 1], |&lit| lit == 2);
    let lamps = Picture::cells(3, 1, |&lit: &usize| vec![Cell::Filled("*".into()); lit]);
    let mut replay = Replay::new(&problem, usize::to_string).picture(lamps);
    let _ = replay.record(&Bfs::default());
    let nodes = json!([[-1, 0, 0, 0], [0, 1, 0, 1, 0, 1], [1, 2, 0, 2, 1, 1]]);
    assert_eq!(data(&replay)["runs"][0]["nodes"], nodes);
}

#[test]
fn a_state_with_thousands_of_successors_shows_part_of_its_frontier() {
    let problem = statewalk::from_fn(0, |_: &u32| 1..5000, |&n| n == 4999);
    let mut replay = Replay::new(&problem, u32::to_string);
    let _ = replay.record(&Bfs::default());
    let run = &data(&replay)["runs"][0];
    assert_eq!((&run["wholeFrontier"], &run["status"]), (&json!(false), &json!("solved")));
}

#[test]
fn names_stay_text() {
    let name = "</script></title><!--<img src=x>";
    let problem = walk((0, 0), (0, 1));
    let mut replay = Replay::new(&problem, |_| name.into()).title(name);
    let _ = replay.record(&Bfs::default());
    assert!(!replay.to_html().contains("<img"));
    assert_eq!(data(&replay)["labels"], json!([name]));
}

#[test]
fn a_search_that_expands_nothing_still_shows_its_start() {
    let problem = statewalk::from_fn(1, |&lit: &usize| [lit + 1], |&lit| lit == 2);
    let lamps = Picture::cells(3, 1, |&lit: &usize| vec![Cell::Filled("*".into()); lit]);
    let mut replay =
        Replay::new(&problem, usize::to_string).picture(lamps).limits(Limits::default().nodes(0));
    let _ = replay.record(&Bfs::default());
    assert_eq!(data(&replay)["runs"][0]["nodes"], json!([[-1, 0, 0, 0, 0, 1]]));
}

#[test]
fn recording_ends_when_the_search_is_cancelled() {
    let (token, asked) = (statewalk::CancelToken::default(), std::cell::Cell::new(0));
    let steps = |&n: &u32| {
        asked.set(asked.get() + 1);
        if asked.get() == 100 {
            token.cancel();
        }
        [n + 1]
    };
    let endless = statewalk::from_fn(0, steps, |_| false);
    let limits = Limits::default().cancel_on(&token);
    let mut replay = Replay::new(&endless, u32::to_string).limits(limits);
    let report = replay.record(&Dijkstra::default());
    assert_eq!(report.outcome, Outcome::Stopped(statewalk::Stop::Cancelled));
    assert!(asked.get() <= 102, "the successors were listed {} times", asked.get());
    assert_eq!(
        data(&replay)["runs"][0]["steps"].as_array().unwrap().len() as u64,
        report.stats.expanded
    );
}
