//! The commands `knight` and `graph`, run as a user would.

use serde_json::{Value, json};

use crate::runner::run_on;

fn field(command: &str, input: &str, name: &str) -> Value {
    let (_, output, errors) = run_on(&format!("{command} --json"), input);
    serde_json::from_str::<Value>(&output).expect(&errors)[name].take()
}

#[test]
fn each_verb_gives_its_answer() {
    for (command, name, wanted) in [
        ("knight color D3", "light", json!(true)),
        ("knight solve a1 c2", "path", json!(["a1", "c2"])),
        ("knight count b2 a1", "count", json!("10")),
        ("knight solve a1 h8 --leaper 1,1", "cost", json!(7)),
        ("knight treasure a8 e6,c4 b3 a2 b2 b1", "cost", json!(11)),
        ("knight tour a1 --board 12x12 --closed", "blocks", json!(4)),
        ("knight count-tours --board 3x4", "count", json!("16")),
        ("knight count-tours --board 9x9 --closed", "count", json!("0")),
        ("knight count-tours --board 8x8 --max-nodes 9", "at_least", json!("0")),
        ("knight distances a1 --board 3x2", "distances", json!([[null, null, 1], [0, null, null]])),
    ] {
        assert_eq!(field(command, "", name), wanted, "{command}");
    }
    let path = field("knight treasure --diagram -", "..x\nN..", "path");
    assert_eq!(path, json!(["a1", "c2"]));
    let edges = "a,b,0.1\nb,c,0.7\nc,d,9007199254740993";
    assert_eq!(field("graph solve --from c --to a --undirected", edges, "cost"), json!(0.8));
    let cost = field("graph solve --from a --to b", "a b 9007199254740993", "cost");
    assert_eq!(cost, json!(9_007_199_254_740_993_u64));
}

#[test]
fn boards_are_drawn() {
    let (_, route, _) = run_on("knight solve a1 c2 --board 3x3 --blocked b3", "");
    assert!(route.starts_with("3  . # .\n2  . . 1\n1  0 . .\n   a b c\n\na1 -> c2\n"), "{route}");
    let (_, cropped, _) = run_on("knight solve j100 k102 --board infinite", "");
    assert!(
        cropped.contains("102  . . . 1 . .\n") && cropped.contains("h i j k l m\n"),
        "{cropped}"
    );
    let (_, svg, _) = run_on("knight tour a1 --board 6x5 --closed --svg -", "");
    let line = svg.lines().find(|line| line.contains("stroke=")).unwrap();
    assert!(line.starts_with(r#"<path d="m 0,4 "#) && line.contains(r#"z" "#), "{line}");
    assert_eq!(line.matches(',').count(), 30);
}

#[test]
fn hopeless_requests_end_at_once_with_the_reason() {
    for (command, reason) in [
        ("knight solve a1 a2 --board infinite --leaper 1,3 --engine bfs", "no series"),
        ("knight count z900 a1 --board infinite --blocked b3,c2", "a1 is walled in"),
        ("knight tour a1 --board 999x999 --closed", "even number"),
        ("knight tour b1 --board 4x900", "outer lines"),
    ] {
        let (code, output, _) = run_on(command, "");
        assert!(code == 1 && output.contains(reason), "{command}: {output}");
    }
}

#[test]
fn bad_arguments_are_named() {
    for (command, message) in [
        ("knight solve a1 i9", "i9 is off the 8x8 board"),
        ("knight solve a1 b3 --blocked b3", "b3 is blocked"),
        ("knight solve a1 b3 --leaper 1", "--leaper: `1` is not two numbers"),
        ("knight solve a1 b3 --board 8x99999999999", "--board: `8x99999999999`"),
        ("knight tour a1 --board infinite", "at most 4194304 squares"),
        ("knight count-tours --board 12x12", "at most 128 squares"),
        ("knight treasure", "--diagram"),
    ] {
        let (code, _, errors) = run_on(command, "");
        assert!(code == 2 && errors.contains(message), "{command}: {errors}");
    }
}
