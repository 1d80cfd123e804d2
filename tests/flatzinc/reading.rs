//! The grammar, the errors, and variables without bounds.

use statewalk::flatzinc::FlatZinc;
use statewalk::text::Source;

use crate::{output, solution_set};

fn first(text: &str) -> String {
    output(text, |_| {})
}

#[test]
fn every_form_of_the_grammar_is_read() {
    let text = r#"% A comment; with a semicolon.
        predicate odd(array [int] of var int: xs, var 1..3: y, set of {1, 2}: s);
        bool: yes = true;  int: sixteen = 0x10;  set of int: few = {0o10, -1, 3};
        array [1..2] of int: signs = [1, -1];
        array [1..2] of set of int: sets = [1..2, {}];
        var -1..20: x :: a(1.5e-3, "b\"; c", [d(e), 1..2]) :: output_var;
        var 0..9: _y :: output_var = x;
        var bool: p :: output_var = yes;
        array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [x, 7, _y, sixteen];
        array [1..0] of var bool: none :: output_array([1..0]) = [];
        constraint set_in ( x , few ) ;
        constraint set_in_reif(x, 4..infinity, p) :: domain;
        constraint int_lin_le(signs, [x, sixteen], 0);
        solve :: restart_geometric(1.5, 100) :: seq_search([]) satisfy;"#;
    let expected = "x = 8;\n_y = 8;\np = true;\ngrid = array2d(0..1, 1..2, [8, 7, 8, 16]);\n\
                    none = array1d(1..0, []);\n----------\n";
    assert_eq!(first(text), expected);
    assert_eq!(first(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), expected);
}

#[test]
fn each_refusal_names_its_line_and_cause() {
    let nested = format!("solve :: {}", "a([".repeat(100_000));
    let refusals = [
        ("var float: f;", "floats are not supported"),
        ("var 0.5..1.5: f;", "floats are not supported"),
        ("constraint float_eq(x, x);", "floats, which are not supported"),
        ("var set of 1..3: s;", "set variables are not supported"),
        ("constraint gecode_sort([x]);", "`gecode_sort` is not a constraint"),
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("constraint int_le(x);", "needs an integer variable as argument 2"),
        ("constraint int_le(x, x, x);", "takes 2 arguments, not 3"),
        ("constraint int_le(x x);", "expected `,` or `)`, and found `x`"),
        ("constraint bool_clause([x], []);", "needs an array of booleans as argument 1"),
        ("constraint int_lin_eq([1, 2], [x], 0);", "arrays of one length, not of 2 and 1"),
        ("constraint int_lin_eq([1000000000000000000, 7], [x, z], 5);", "could overflow"),
        ("constraint statewalk_table([x, x], [1, 2, 3]);", "a value for each"),
        ("constraint statewalk_regular([x], 1, 2, [1, 9], 1, {1});", "a row of transitions"),
        ("constraint statewalk_connected([true], [1], [2]);", "a node that is not there"),
        ("var bool: x;", "`x` is declared twice"),
        ("var 0..9000000000000000000: big;", "within ±2^60"),
        ("int: n = 99999999999999999999;", "not a 64-bit integer"),
        ("array [1..3] of var int: a = [x];", "`a` needs 3 elements"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", "does not fit 1"),
        ("var bool: b :: name(\"open);", "never closed"),
        ("include \"globals.mzn\";", "expected a declaration"),
        ("var 1..3: é;", "`é` has no place"),
        ("solve satisfy; solve satisfy;", "nothing after"),
        (&nested, "nested too deeply"),
    ];
    for (line, cause) in refusals {
        let head = "var -9..9: x; var -1000000000000000000..1000000000000000000: z;";
        let text = format!("{head}\n\n{line}\nconstraint int_ne(x, z);\nsolve satisfy;");
        let error = FlatZinc::parse(&Source::new("model.fzn", text)).expect_err(cause);
        assert!(error.line() == Some(3) && error.cause().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let text =
        "var 1..3: x :: a(\"é\");\nconstraint int_lin_le([-2], [x], 0x3);\nsolve minimize x;";
    for (end, _) in text.char_indices() {
        assert!(FlatZinc::parse(&Source::new("model.fzn", &text[..end])).is_err(), "{end}");
    }
}

#[test]
fn an_empty_domain_is_no_error() {
    for declaration in ["var 3..1: x", "var {}: x", "var 1..3: x = 4"] {
        let text = format!("{declaration}; solve maximize x;");
        assert_eq!(first(&text), "=====UNSATISFIABLE=====\n");
    }
}

#[test]
fn bounds_beyond_32_bits_follow_from_the_constraints() {
    let text = "var 3000000..3000001: x; var int: y; var int: z :: output_var;
        constraint int_lin_eq([5, -1], [y, z], 0); constraint int_times(x, x, y); solve maximize z;";
    assert_eq!(first(text), "z = 45000030000005;\n----------\n==========\n");

    let text = "var int: x :: output_var; constraint int_lt(7000000000, x); solve minimize x;";
    assert!(first(text).starts_with("x = 7000000001;\n----------\n% Variables without bounds"));
}

#[test]
fn an_open_end_lies_beyond_the_numbers_that_its_variable_meets() {
    for constraint in [
        "int_lin_eq([1, -1], [x, y], 5000000000000)",
        "statewalk_table([x, y], [5000000000000, 0])",
        "set_in_reif(x, -5000000000000..5000000000000, false)",
    ] {
        let text = format!("var int: x; var int: y; constraint {constraint}; solve satisfy;");
        assert_eq!(first(&text), "----------\n", "{constraint}");
    }
}

#[test]
fn a_claim_about_unbounded_variables_names_the_range() {
    let text = "var int: x :: output_var; var int: y; constraint int_abs(x, y);
        constraint int_le(y, 1); solve satisfy;";
    let listed = output(text, |flags| flags.all_solutions = true);
    assert!(listed.contains("% Variables without bounds were searched from -2147483646 to"));
    assert_eq!(solution_set(&listed), ["x = -1;", "x = 0;", "x = 1;"]);

    let endless = first("var int: x :: output_var; solve maximize x;");
    assert!(endless.starts_with("x = 2147483646;") && !endless.contains("====="), "{endless}");
}
