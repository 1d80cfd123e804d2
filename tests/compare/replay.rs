//! What a replay embeds in its page. The scripts that play it are tested in `tests/pages`.
#![cfg(feature = "html")]

use serde_json::{Value, json};
use statewalk::compare::{Cell, Narration, Picture, Remark, Replay};
use statewalk::csp::{Deduction, Domains, Model, Strength};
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
fn searches_are_stored_as_in_the_sample_of_version_1() {
    let problem = walk((0, 0), (2, 2));
    let board = Picture::board(3, 3, |&at| at).walls(|x, y| (x, y) == (1, 0)).targets([(2, 2)]);
    let mut replay = Replay::new(&problem, name).picture(board);
    let _ = replay.record(&Bfs::default());
    let _ = replay.record(&Backtracking::default());
    let sample: Value = serde_json::from_str(include_str!("../samples/replay-1.json")).unwrap();
    for unchanged in ["labels", "runs"] {
        assert_eq!(data(&replay)[unchanged], sample[unchanged]);
    }
}

/// Three lamps that must all be at different levels, which takes three levels or more.
fn lamps(levels: i64) -> (Model, Picture<'static, Domains>) {
    let mut builder = Model::builder();
    let lamps = builder.ints(3, 1..=levels);
    builder.all_different(&lamps, Strength::Value);
    let model = builder.build().unwrap();
    let cells = |state: &Domains| {
        let cell = |lamp| match state.value(lamp) {
            Some(level) => Cell::Filled(level.to_string()),
            None => Cell::Candidates(state.values(lamp).map(|it| it.to_string()).collect()),
        };
        state.vars().map(cell).collect()
    };
    let narration = Narration::new(model.clone(), cells, |step, _| match *step {
        Deduction::Removed { var, cause: Some(cause), .. } => {
            let taken = Remark::new(format!("Lamp {} has that level.", cause.index()));
            Some(taken.about([(var.index(), 0), (99, 0)]).because([(cause.index(), 0)]))
        }
        Deduction::OneLeft { var, .. } => Some(Remark::new("One left.").about([(var.index(), 0)])),
        Deduction::Guess(guess) => Some(Remark::new("Try.").about([(guess.var().index(), 0)])),
        _ => None,
    });
    (model, Picture::cells(3, 1, cells).narrated(narration))
}

/// Each frame of the deductions as its kind and its grid, with `?` before candidates.
fn frames(data: &Value) -> Vec<String> {
    let mut grid = vec![String::new(); 3];
    let frame = |frame: &Value| {
        for change in frame["changes"].as_array().unwrap().chunks(2) {
            let [cell, contents] = [0, 1].map(|at| change[at].as_u64().unwrap() as usize);
            let contents = &data["picture"]["contents"][contents];
            let mark = if contents[0] == "candidates" { "?" } else { "" };
            grid[cell] = format!("{mark}{}", contents[1].as_str().unwrap());
        }
        format!("{} {}", frame["kind"].as_str().unwrap(), grid.join(" "))
    };
    data["deductions"]["frames"].as_array().unwrap().iter().map(frame).collect()
}

fn deductions(levels: i64, steps: usize) -> Value {
    let (model, picture) = lamps(levels);
    let mut replay = Replay::new(&model, |_| "lamps".into()).picture(picture).steps(steps);
    replay.record_deductions();
    data(&replay)
}

#[test]
fn deductions_match_the_sample_of_their_version() {
    let sample: Value = serde_json::from_str(include_str!("../samples/replay-2.json")).unwrap();
    assert_eq!(deductions(3, 100), sample);
    let told = [
        "start ?123 ?123 ?123",
        "guess 1 ?123 ?123",
        "deduction 1 ?23 ?23",
        "guess 1 2 ?23",
        "deduction 1 2 ?23",
        "deduction 1 2 3",
        "result 1 2 3",
    ];
    assert_eq!(frames(&sample), told);
}

#[test]
fn a_guess_that_is_refuted_at_once_has_its_dead_end_and_its_backtrack() {
    let data = deductions(2, 100);
    let told: Vec<_> =
        frames(&data).into_iter().filter(|it| !it.starts_with("deduction")).collect();
    let expected = [
        "start ?12 ?12 ?12",
        "guess 1 ?12 ?12",
        "dead-end 1 2 2",
        "backtrack ?12 ?12 ?12",
        "guess 2 ?12 ?12",
        "dead-end 2 1 1",
        "backtrack ?12 ?12 ?12",
        "result ?12 ?12 ?12",
    ];
    assert_eq!(told, expected);
    assert_eq!(data["deductions"]["status"], "unsolvable");
}

#[test]
fn deductions_that_are_cut_keep_their_result() {
    let data = deductions(3, 1);
    assert_eq!(frames(&data), ["start ?123 ?123 ?123", "guess 1 ?123 ?123", "result 1 2 3"]);
    assert_eq!(data["deductions"]["cut"], true);
}

#[test]
fn walls_are_shaded_by_their_density_and_a_thin_one_is_never_lost() {
    let problem = walk((0, 0), (0, 1));
    let digits = |side: usize, is_wall: fn(usize, usize) -> bool| {
        let board = Picture::board(side, side, |&at| at).targets([(side - 1, 199)]);
        let limits = Limits::default().memory(128 << 10);
        let mut replay = Replay::new(&problem, name).picture(board.walls(is_wall)).limits(limits);
        let _ = replay.record(&Bfs::default());
        let picture = &data(&replay)["picture"];
        assert_eq!(
            (&picture["scale"], picture["targets"].as_array().unwrap().len()),
            (&json!(4), 1)
        );
        picture["walls"].as_str().unwrap().to_owned()
    };
    assert_eq!(digits(200, |x, y| x % 2 == 0 || y % 2 == 0), "7".repeat(2500));
    assert_eq!(digits(200, |x, y| (x, y) == (7, 3)), "01");
    assert_eq!(digits(200, |x, y| (x, y) != (1, 1) && x < 8 && y < 4), "89");
}

#[test]
fn a_solution_too_long_for_the_tree_is_outlined_on_the_board() {
    let line = statewalk::from_fn(0, |&x: &usize| [x + 1], |&x| x == 2999);
    let board = Picture::board(3000, 1, |&x: &usize| (x, 0));
    let mut replay = Replay::new(&line, usize::to_string).picture(board).steps(1);
    let _ = replay.record(&Bfs::default());
    let run = &data(&replay)["runs"][0];
    let outline = run["outline"].as_array().unwrap();
    assert_eq!(
        (&run["path"], &outline[0], outline.last()),
        (&json!([]), &json!(0), Some(&json!(999)))
    );
}

#[test]
fn a_picture_may_be_set_after_the_search() {
    let problem = statewalk::from_fn(0, |&lit: &usize| [lit + 1], |&lit| lit == 2);
    let pictures: [fn() -> Picture<'static, usize>; 2] = [
        || Picture::cells(3, 1, |&lit: &usize| vec![Cell::Filled("*".into()); lit]),
        || Picture::board(3, 1, |&at: &usize| (at, 0)),
    ];
    for picture in pictures {
        let mut early = Replay::new(&problem, usize::to_string).picture(picture());
        let mut late = Replay::new(&problem, usize::to_string);
        let _ = (early.record(&Bfs::default()), late.record(&Bfs::default()));
        assert_eq!(data(&late.picture(picture())), data(&early));
    }
}

#[test]
fn a_grid_is_drawn_within_the_searchs_limits() {
    let (token, drawn) = (statewalk::CancelToken::default(), std::cell::Cell::new(0));
    let lamps = Picture::cells(1, 1, |_: &u32| {
        drawn.set(drawn.get() + 1);
        if drawn.get() == 20 {
            token.cancel();
        }
        Vec::new()
    });
    let long = statewalk::from_fn(0, |&n: &u32| [n + 1], |&n| n == 1000);
    let limits = Limits::default().cancel_on(&token);
    let mut replay = Replay::new(&long, u32::to_string).picture(lamps).limits(limits);
    let _ = (replay.record(&Bfs::default()), replay.to_html());
    assert!(drawn.get() <= 22, "{} grids were drawn", drawn.get());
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
