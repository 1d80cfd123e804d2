//! What the report holds. Its script is tested in `tests/pages`.
#![cfg(feature = "html")]

use serde_json::json;
use statewalk::Limits;
use statewalk::compare::{self, Case, Comparison, Results};

use crate::stored::{results, solved};

fn report(engines: &str, goals: &[u32], name: &str) -> String {
    let reach = |&goal: &u32| statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], move |&n| n == goal);
    let problems: Vec<_> = goals.iter().map(reach).collect();
    let cases = problems.iter().zip(goals).map(|(problem, goal)| {
        Case::with_engines(format!("{name}{goal}"), problem, compare::engines(engines).unwrap())
            .variant(name)
    });
    Comparison::default().limits(Limits::default().nodes(200)).run(cases).unwrap().to_html("Report")
}

#[test]
fn it_has_three_bar_charts_a_cactus_and_a_scatter() {
    let page = report("bfs, dijkstra, a-star", &[5, 10, 1_000_001], "to ");
    assert_eq!(page.matches("role=\"img\"").count(), 3 + 1 + 1);
    assert_eq!(page.matches("<tr>").count(), (1 + 3) + (1 + 9));
    assert!(page.contains("over the instances that every engine finished"));
}

#[test]
fn stopped_searches_are_drawn_as_lower_bounds() {
    let page = report("bfs", &[1_000_001], "to ");
    assert!(page.contains("≥ 200") && !page.contains("id=\"scatter\""));
}

#[test]
fn failed_searches_and_no_searches_still_make_a_page() {
    assert!(
        report("bidirectional-bfs, bidirectional-a-star", &[5], "to ").contains(">failed</text>")
    );
    assert!(Results::default().to_html("Report").contains("No results."));
}

#[test]
fn names_stay_text() {
    for goals in [&[5][..], &[5, 10]] {
        let page = report("bfs, dijkstra", goals, "<img src=\"x\">");
        assert!(!page.contains("<img") && page.contains("&#60;img"));
    }
}

#[test]
fn each_plot_that_applies_is_a_file() {
    let names = |results: &Results| -> Vec<_> {
        results.to_svg_files().into_iter().map(|it| it.0).collect()
    };
    let plain = results([solved("a", "bfs", 1.0, json!({}))]);
    assert_eq!(names(&plain), ["time.svg", "expanded.svg", "memory.svg", "cactus.svg"]);

    let sized = |size: u32| {
        let (name, parameters) = (format!("<{size}\u{1b}\u{ffff}>"), json!({ "size": size }));
        let history = json!([[0.1, 30, null], [0.5, 20, 8]]);
        let rough = json!({ "parameters": parameters, "guarantee": "any-solution", "cost": 20, "history": history });
        let exact = json!({ "parameters": parameters });
        [solved(&name, "exact", size.into(), exact), solved(&name, "rough", 0.5, rough)]
    };
    let files = results([4, 8, 16].into_iter().flat_map(sized)).to_svg_files();
    let file = |name: &str| &files.iter().find(|file| file.0 == name).expect(name).1;
    assert!(file("gap.svg").contains(">100%<"));
    assert!(file("growth-time.svg").contains("<title>exact, size 16: 16.0 s</title>"));
    assert!(file("scatter.svg").contains(">time of exact →<"), "the exact engine comes first");
    assert!(file("anytime-3.svg").contains("rough: lower bound 8 after 500 ms"));
    for (_, svg) in &files {
        assert!(
            svg.starts_with("<svg xmlns=")
                && !svg.contains(['\u{1b}', '\u{ffff}'])
                && !svg.contains("<16")
        );
    }
}

#[test]
fn figures_of_any_size_are_drawn() {
    for (seconds, cost) in [(0.0, 0.0), (1e-9, -1e308), (1e19, 1e308), (1.0, 5e-324)] {
        let line = |name: &str, size: f64| {
            let history = json!([[0.0, cost, 0], [seconds, size, -size]]);
            let fields =
                json!({ "cost": cost, "parameters": { "size": size }, "history": history });
            [solved(name, "one", seconds, fields.clone()), solved(name, "two", 1.0, fields)]
        };
        let page =
            results([line("a", cost), line("b", 1e300), line("c", 1.0)].concat()).to_html("");
        assert!(page.contains("growth-time") && !page.contains("NaN,") && !page.contains("\"NaN"));
    }
}
