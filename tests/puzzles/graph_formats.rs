//! Edge lists, DIMACS files and estimates, as people really write them.
#![cfg(feature = "petgraph")]

use std::error::Error;

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::puzzles::graph::{Journey, Reader, Separator};
use statewalk::text::Source;

fn journey(reader: Reader, text: &str, from: &str, to: &str) -> Result<Journey, Box<dyn Error>> {
    Ok(reader.read(&Source::new("f", text))?.journey(from, to)?)
}

fn cost(text: &str, from: &str, to: &str) -> Option<f64> {
    let journey = journey(Reader::default(), text, from, to);
    let journey = journey.unwrap_or_else(|error| panic!("{text:?}: {error}"));
    Dijkstra::default().solve(&journey).solution().map(|path| journey.true_cost(path.cost()))
}

fn error(text: &str) -> String {
    journey(Reader::default(), text, "A", "C").expect_err(text).to_string()
}

#[test]
fn every_layout_gives_the_same_graph() {
    for text in [
        "A B 1.5\nB C 2\nA C 9",
        "# roads\n\n  A\tB\t1.5  # short\n  B\t\tC\t2\n  A C\t9\n",
        "from,to,cost\nA,B,1.5\nB,C,2\n,,\nA,C,9",
        "A, B, 1.5\nB, C, 2\nA, C, 9",
        "A,\tB,\t1.5\nB,\tC,\t2",
        "SOURCE;TARGET;WEIGHT\r\nA;B;1,5\r\nB;C;2;\r\n",
        "sep=;\nA;B;1.5\nB;C;2",
        "A B 1,5\nB C 2,0",
        "A\tB\t1,5\nB\tC\t2",
        "\"A\",\"B\",\"1,5\"\n\"B\",\"C\",\"2\"",
        "start end km\nA B 15e-1\nB C +2.00",
        "Roads of the north\n\ntown,next town,miles\nA,B,1.5\nB,C,2",
        "Road network\nfrom to cost\nA B 1.5\nB C 2",
        "Roads,,\nExported on 2024-01-05\nA,B,1.5\nB,C,2",
        ",source,target,weight\n0,A,B,1.5\n1,B,C,2",
        "Target,Source,Type,Id,Weight\nB,A,Directed,7,1.5\nC,B,Directed,8,2",
        "Roads, rails, rivers\ncost,to,from\n1.5,B,A\n2,C,B",
        ",A,B,1.5\n,B,C,2",
        "A B 1.5\nB,C,2\nA;C;9\nC A 1",
        "A,B,2.5\nB,C\nA,C,9",
        "km,from,to\n1.5,A,B\n2,B,C",
        "v,u,key,length\nB,A,0,1.5\nC,B,0,2",
        "origem,destino,km,tipo\nA,B,1.5,bus\nB,C,2,car",
        "dst src w\nB A 1.5\nC B 2",
        "edge_id,FromNodeId,road,ToNodeId,km,created_at\n7,A,M1,B,1.5,2020\n8,B,M2,C,2,2021",
        "# target, source, miles\nB,A,1.5\nC,B,2",
        "A,B,1.5,road,1289241911\nB,C,2,rail,1289241941",
        "% asym posweighted\n% 2 3 3\nA B  1.5 7\nB C 2 8",
        "A B {'weight': 1.5, 'name': 'a, b: 3'}\nB C {'weight': np.float64(2.0)}",
        "A B {'Weight': 1.5}\nB C {'Weight': 2}",
        "# weight source target\n1.5 A B\n2 B C",
        "airline,source_airport,destination_airport,distance\nAA,A,B,1.5\nBA,B,C,2",
        "src_ip,dst_ip,cost,from_date,to_date\nA,B,1.5,2020,2021\nB,C,2,2020,2021",
        "3 2\nA B 1.5\nB C 2",
        "Tiny road map\n3\n2\nA B 1.5\nB C 2",
        "A,\"B\nand more\",1.5\n\"B\nand more\",C,2",
        "A #b 1.5\n#b C 2\n#made by me\n#A C 1",
        "A source 1\nsource target 0.5\ntarget C 2",
    ] {
        assert_eq!(cost(text, "A", "C"), Some(3.5), "{text:?}");
    }
}

#[test]
fn edges_without_costs_count_one() {
    for text in
        ["A B\nB C", "from,to\nA,B\nB,C", "source target\nA\tB\nB\tC", "My road map\nA B\nB C"]
    {
        assert_eq!(cost(text, "A", "C"), Some(2.0), "{text:?}");
        assert_eq!(cost(text, "C", "A"), None);
    }
}

#[test]
fn ids_time_stamps_and_words_are_no_costs() {
    for text in [
        "source,target,timestamp\nA,B,17\nB,C,18",
        "from,to,time\nA,B,1700000977\nB,C,1700001954",
        "Source,Target,Type,Id\nA,B,Directed,5\nB,C,Directed,6",
        "user item timestamp\nA B 17\nB C 18",
        "A B friend\nB C colleague",
        "A,B,old friend\nB,C,foe",
        "% asym unweighted\nA B 4 17\nB C 5 18",
        "A B {}\nB C {'colour': 'red'}",
    ] {
        assert_eq!(cost(text, "A", "C"), Some(2.0), "{text:?}");
    }
}

#[test]
fn a_file_that_declares_its_edges_undirected_is_obeyed() {
    for text in [
        "Source,Target,Type\n2,1,Undirected\n2,3,Directed\n1,3,undirected\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% by me\n3 3 2\n2 1\n3 1",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.0e+00\n3 1 1",
        "source,target,directed\n2,1,False\n3,1,False",
        "% sym unweighted\n2 1 \n3 1 ",
        "% sym\n2 1\n3 1",
        "# Undirected graph: web.txt\n# FromNodeId\tToNodeId\n2\t1\n3\t1",
    ] {
        assert_eq!(
            (cost(text, "1", "2"), cost(text, "3", "2")),
            (Some(1.0), Some(2.0)),
            "{text:?}"
        );
    }
}

#[test]
fn a_line_that_could_be_an_edge_is_one_unless_it_fits_another_role() {
    assert_eq!(cost("4 3\n1 2\n2 4\n3 1", "4", "3"), None);
    assert_eq!(cost("4 3\n1 2\n2 4", "4", "3"), Some(1.0));
    assert_eq!(cost("9 1\n1 2 5", "1", "9"), None);
    assert_eq!(cost("from,,to\n1,,7", "1", "7"), Some(1.0));
    assert_eq!(cost("% sym unweighted\n\t1\t2\n\t3\t1\n\t#a\t3", "#a", "2"), Some(3.0));
    assert_eq!(cost("start end\nend far", "start", "far"), Some(2.0));
    assert_eq!(cost("from,to\n#a,#b\n#b,#c", "#a", "#c"), Some(2.0));
}

#[test]
fn a_chosen_column_is_the_cost() {
    let cost = |text, column| {
        let network = Reader::default().read_with_cost(&Source::new("f", text), column)?;
        let journey = network.journey("1", "2").unwrap();
        Ok::<_, statewalk::text::ParseError>(
            Dijkstra::default().solve(&journey).solution().unwrap().cost(),
        )
    };
    assert_eq!(cost("from,to,cost,Minutes\n1,2,5,7", Some("minutes")), Ok(7));
    assert_eq!(cost("x y km minutes\n1 2 5 7", Some("minutes")), Ok(7));
    assert_eq!(cost("1 2 5 7", Some("4")), Ok(7));
    assert_eq!(cost("1 2 {'weight': 5, 'toll': 7}", Some("toll")), Ok(7));
    for text in ["1 2 -5 7", "p sp 2 1\nc-----\na 1 2 -5", "from,to,cost\n1,2,far"] {
        assert_eq!(cost(text, None), Ok(1));
    }
    let error = cost("from,to,km\n1,2,5", Some("miles")).unwrap_err();
    assert!(error.cause().contains("no column `miles` for the cost, only `from`, `to`, `km`"));
}

#[test]
fn a_damaged_name_is_refused() {
    let read = |bytes: &[u8]| Reader::default().read(&Source::decode("f", bytes.to_vec()).unwrap());
    assert!(read(b"# K\xf6ln\na b 1").is_ok());
    assert!(read(b"a K\xf6ln 3").unwrap_err().to_string().contains("column 4: this is not UTF-8"));
}

#[test]
fn names_are_kept_as_written() {
    assert_eq!(
        cost("São Paulo,Lisbon,7\nLisbon,\"Bath, UK\",2", "São Paulo", "Bath, UK"),
        Some(9.0)
    );
    assert_eq!(
        cost("Hall,Gate #3,2\nGate #3,\"the \"\"end\"\"\",1", "Hall", "the \"end\""),
        Some(3.0)
    );
    assert_eq!(cost("Bath, UK\tNew York\t4", "Bath, UK", "New York"), Some(4.0));
    assert_eq!(cost("0,0 0,1 4\n0,1 1,1 1", "0,0", "1,1"), Some(5.0));
    assert_eq!(cost("a A 1\nA 007 2\n7 a 1", "7", "007"), Some(4.0));
    assert_eq!(cost("c p 1\np a 2\na b 3", "c", "b"), Some(6.0));
    assert_eq!(error("a C 1"), "the graph has no node `A`, but it has `a`");
}

#[test]
fn whatever_is_taken_for_granted_is_noted() {
    let network = Reader::default().read(&Source::new("f", "A B x\nB C 2\nC D")).unwrap();
    let [heading, no_cost] = network.notes() else { panic!("{:?}", network.notes()) };
    assert!(heading.contains("line 1") && no_cost.contains("line 3"));
    for (text, wanted) in [
        ("from,to,km,year\nA,B,1,1990", "`km` is the cost; not used: `year`"),
        ("from,to\nA,B,7", "column 3 is the cost"),
        (",from,to\n0,A,B", "each edge costs 1; not used: column 1"),
        ("A B {'weight': 3}\nB C {}", "edges without a cost count 1; the first is line 2"),
        ("# An undirected graph\nA B", "line 1 mentions `undirected`"),
        ("9 2\n1 2\n2 3", "line 1, `9 2`, is taken as an edge"),
        ("3 2 1\n1 2 5\n2 3 5", "line 1, `3 2 1`, is taken as an edge"),
    ] {
        let network = Reader::default().read(&Source::new("f", text)).unwrap();
        let notes = network.notes();
        assert!(matches!(notes, [note] if note.starts_with(wanted)), "{text:?}: {notes:?}");
    }
}

#[test]
fn faults_are_refused_at_their_place() {
    for (text, message) in [
        ("A B 2\nB C -1", "line 2, column 5: the cost `-1` is negative"),
        ("A B NaN\nB C 1", "line 1, column 5: the cost `NaN` is not finite"),
        ("A,B,inf", "line 1, column 5: the cost `inf` is not finite"),
        ("A B 1x\nB C 1", "line 1, column 5: the cost `1x` is not a number"),
        ("A B 1\nB C x", "line 2, column 5: the cost `x` is not a number"),
        ("from,to,cost\nA,B,far\nB,C,1", "line 2, column 5: the cost `far`"),
        ("x,y,km\nA,B,far\nB,C,1", "line 2, column 5: the cost `far`"),
        ("A,B,n/a\nB,C,1", "line 1, column 5: the cost `n/a`"),
        ("A,B,1\nB,C,#DIV/0!", "line 2, column 5: the cost `#DIV/0!`"),
        ("A B 1e21", "is too large"),
        ("A B 1e-30", "is too small"),
        ("A B 1 2\nB C 1", "line 1, column 7: `A B 1 2` has too many columns"),
        ("A,B,1,5\nB,C,2", "line 1, column 7: `A,B,1,5` has too many columns"),
        ("A B 1\nB", "line 2, column 1: `B` lacks a node"),
        ("A,B,1\n,C,2", "line 2, column 1: `,C,2` lacks a node"),
        ("A,,1\nA,C,2", "line 1, column 1: `A,,1` lacks a node"),
        ("A,B,1\n\"B,C,2", "line 2, column 1: this quote is not closed"),
        ("A\tC\t1,500", "may mark thousands"),
        ("A;B;1,5\nB;C;1.500", "line 2, column 5: beside `1,5`"),
        ("A\tB\t1\nA\tD\t1\nB C\t2", "line 3, column 1: `B C\\t2` reads as an edge in two ways"),
        ("from,to,km,minutes\nA,C,1,2", "line 1, column 9: which of these columns"),
        ("dst_ip,src_ip,cost\nC,A,1", "which columns are the ends"),
        ("hash,from_address,to_address,cost\nf3,A,C,1", "which columns are the ends"),
        ("Nothing but some words", "line 1, column 1: there is no edge"),
        ("", "f: there is no edge"),
        ("from,to\nA,B,1,2", "has more columns than the header"),
        ("A B 1700000977\nB C 1700001954", "may hold costs or time stamps; settle it with --cost"),
        ("New York Boston 5\nSan Diego Boston 7", "column 4 may be the cost"),
        ("A B C\nB D\nC D\nD A", "line 1, column 1: `A B C` names nodes"),
        ("A B C\nB C D\nC D A", "adjacency list"),
        ("A -> B\nB -> C", "line 1, column 3: `->` is no node"),
        ("3 5\n1 2 4\n2 3 4", "line 1, column 1: `3 5` is unlike the edges below it"),
        ("3 2\n1 2 4\n2 3 4\n1 3", "line 1, column 1: `3 2` is unlike the edges below it"),
        (
            "from,to,type\nA,B,directed\nB,C,undirect",
            "line 3, column 5: `undirect` is no direction",
        ),
        ("% bip unweighted\n1 1", "bipartite"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1", "2 entries are promised"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 2 1", "not square"),
        ("%%MatrixMarket matrix array real general\n1 1\n1", "only `coordinate`"),
        ("// roads\ndigraph G {\nA -> C\n}", "this is DOT"),
        ("<?xml version=\"1.0\"?>\n<graphml>", "this is GraphML"),
        ("Creator \"me\"\ngraph\n[\n", "this is GML"),
        ("*Vertices 2\n1 A", "this is Pajek"),
        ("p sp 2 2\na 1 2 1", "line 1, column 8: 2 arcs are promised, but the file holds 1"),
        ("p sp 2 1\na 1 3 1", "line 2, column 5: `3` is not one of the nodes 1 to 2"),
        ("p sp 2 1\na 1 2", "line 2, column 1: `a 1 2` is not an arc"),
        ("p max 2 1\na 1 2 1", "only `p sp"),
    ] {
        let error = error(text);
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_named_separator_settles_the_reading() {
    let reader = Reader::default().separator(Separator::Tab);
    assert!(journey(reader, "A\tB\t1\nA\tD\t1\nB C\t2", "B C", "2").is_ok());
}

#[test]
fn dimacs_declares_nodes_without_allocating_them() {
    let text = "Northern roads\nc made in 2006\nP SP 4000000000 2\nc arcs\na 1 2 4\nA\t02\t3\t5\n";
    assert_eq!(cost(text, "1", "3"), Some(9.0));
    assert_eq!(cost(text, "1", "4000000000"), None);
    assert!(journey(Reader::default(), text, "1", "4000000001").is_err());
}

#[test]
fn estimates_take_the_same_forms() {
    let estimates = |text: &str| {
        let journey = journey(Reader::default(), "A,Big B,1.5\nBig B,C,2", "A", "C").unwrap();
        let journey = journey.with_estimates(&Source::new("h", text)).map_err(|e| e.to_string())?;
        Ok::<_, String>([0, 1, 2].map(|node| journey.heuristic(&node)))
    };
    for text in [
        "A 3.25\n\"Big B\" 2",
        "node,h\nA,3.2\nBig B,2\nC,0",
        "My guesses\nA;3,2\nBig B\t2",
        "Puzzle 12\nA 3.2\nBig B,2",
    ] {
        assert_eq!(estimates(text), Ok([32, 20, 0]), "{text:?}");
    }
    assert_eq!(estimates("C inf"), Ok([0, 0, u128::MAX]));
    for (text, message) in [
        ("A -1", "line 1, column 3: the estimate `-1` is negative"),
        ("A x\nC 0", "line 1, column 3: the estimate `x`"),
        ("D 1", "line 1, column 1: the graph has no node `D`"),
        ("Big C,1\nA 2", "line 1, column 1: the graph has no node `Big C`"),
        ("A 1\nA 2", "line 2, column 1: `A` already has"),
    ] {
        assert!(estimates(text).unwrap_err().contains(message), "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn quoted_names_and_printed_floats_round_trip(
        letters in prop::collection::vec(prop::sample::select(&[' ', ',', ';', '"', '#', 'é', '1'][..]), 0..6),
        separator in prop::sample::select(&[" ", "\t", ",", ";"][..]),
        (mantissa, exponent) in (1.0..10.0_f64, -2..15),
    ) {
        let name = format!("<{}>", String::from_iter(letters));
        let value = mantissa * 10_f64.powi(exponent);
        let quoted = format!("\"{}\"", name.replace('"', "\"\""));
        let text = format!("A{separator}{quoted}{separator}{value}\n{quoted}{separator}C{separator}0e0");
        prop_assert_eq!(cost(&text, "A", &name), Some(value));
        prop_assert_eq!(cost(&text, &name, "C"), Some(0.0));
    }
}
