//! What the report holds. Its script is tested in `tests/pages`.
#![cfg(feature = "html")]

use statewalk::Limits;
use statewalk::compare::{self, Case, Comparison, Results};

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
    let page = report("bfs, dijkstra, iddfs", &[5, 10, 1_000_001], "to ");
    assert_eq!(page.matches("<svg").count(), 3 + 1 + 1);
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
        report("bidirectional-bfs, bidirectional-a-star", &[5], "to ").contains("failed\n</text>")
    );
    assert!(Results::default().to_html("Report").contains("No results."));
}

#[test]
fn names_stay_text() {
    for goals in [&[5][..], &[5, 10]] {
        let page = report("bfs, dijkstra", goals, "<img src=\"x\">");
        assert!(!page.contains("<img") && page.contains("&#60;img") && page.contains("&lt;img"));
    }
}
