//! The standard flags, the status lines and the search annotations.

use std::fmt::Write;

use statewalk::Limits;
use statewalk::csp::Method;

use crate::{output, solution_set};

const THREE: &str =
    "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min)";

/// The output on one line, with `|` after a solution and `!` for a complete search.
fn brief(output: &str) -> String {
    output.replace("----------", "|").replace("==========", "!").replace(['\n', ' ', ';'], "")
}

/// `count` different values from one fewer, which propagation alone does not refute.
fn pigeons(count: usize) -> String {
    let mut text = String::new();
    for pigeon in 0..count {
        writeln!(text, "var 2..{count}: p{pigeon};").unwrap();
        for other in 0..pigeon {
            writeln!(text, "constraint int_ne(p{pigeon}, p{other});").unwrap();
        }
    }
    text + "solve satisfy;"
}

#[test]
fn flags_say_how_many_solutions_are_printed() {
    let any = format!("{THREE} satisfy;");
    assert_eq!(brief(&output(&any, |_| {})), "x=1|");
    assert_eq!(brief(&output(&any, |flags| flags.all_solutions = true)), "x=1|x=2|x=3|!");
    assert_eq!(brief(&output(&any, |flags| flags.most_solutions = Some(2))), "x=1|x=2|");
    assert_eq!(brief(&output(&any, |flags| flags.most_solutions = Some(9))), "x=1|x=2|x=3|!");

    let best = format!("{THREE} maximize x;");
    assert_eq!(brief(&output(&best, |_| {})), "x=3|!");
    assert_eq!(brief(&output(&best, |flags| flags.most_solutions = Some(1))), "x=1|");
    let improving = brief(&output(&best, |flags| flags.intermediate = true));
    assert!(improving.starts_with("x=1|") && improving.ends_with("x=3|!"), "{improving}");
}

#[test]
fn a_limit_proves_nothing() {
    assert_eq!(output(&pigeons(5), |_| {}), "=====UNSATISFIABLE=====\n");
    let hurried = output(&pigeons(9), |flags| flags.limits = Limits::default().nodes(5));
    assert_eq!(hurried, "=====UNKNOWN=====\n");
}

#[test]
fn statistics_name_the_engine_that_answered() {
    for (method, name) in [(Method::Backtracking, "backtracking"), (Method::Learning, "learning")] {
        let printed = output(&pigeons(6), |flags| {
            flags.statistics = true;
            flags.method = Some(method);
        });
        assert!(printed.contains(&format!("%%%mzn-stat: engine=\"{name}\"\n")), "{printed}");
        assert!(printed.contains("failures=") && !printed.contains("failures=0"), "{printed}");
        assert_eq!(printed.contains("nogoods=0\n"), method == Method::Backtracking, "{printed}");
        assert!(printed.ends_with("%%%mzn-stat-end\n"));
    }
}

#[test]
fn solutions_that_print_alike_are_one() {
    let mut text = "var 1..3: x :: output_var;".to_owned();
    for helper in 0..40 {
        write!(text, "var bool: b{helper}; constraint int_le_imp(x, 2, b{helper});").unwrap();
    }
    for method in [Method::Automatic, Method::Backtracking, Method::Learning] {
        let listed = output(&format!("{text} solve satisfy;"), |flags| {
            flags.all_solutions = true;
            flags.method = Some(method);
        });
        assert_eq!(solution_set(&listed), ["x = 1;", "x = 2;", "x = 3;"]);

        let silent = output("var 1..3: x; solve satisfy;", |flags| {
            flags.all_solutions = true;
            flags.method = Some(method);
        });
        assert_eq!(brief(&silent), "|!");
    }
}

#[test]
fn annotations_decide_the_first_solution() {
    let first = |search: &str| {
        brief(&output(
            &format!(
                "var 1..5: x :: output_var; var {{2, 5}}: y :: output_var;
                 constraint int_lin_ne([1, 1], [x, y], 3); constraint int_ne(x, y);
                 solve :: {search} satisfy;"
            ),
            |_| {},
        ))
    };
    let both =
        |choice, order| first(&format!("int_search([x, 4, y], {choice}, {order}, complete)"));
    assert_eq!(both("input_order", "indomain_min"), "x=1y=5|");
    assert_eq!(both("input_order", "indomain_max"), "x=5y=2|");
    assert_eq!(both("input_order", "indomain_median"), "x=3y=2|");
    assert_eq!(both("input_order", "indomain_reverse_split"), "x=5y=2|");
    assert_eq!(both("first_fail", "indomain_min"), "x=3y=2|");
    assert_eq!(both("max_regret", "indomain_min"), "x=3y=2|");
    assert_eq!(both("anti_first_fail", "indomain_min"), "x=1y=5|");
    assert_eq!(both("smallest", "indomain_min"), "x=1y=5|");
    let in_turn = "seq_search([int_search([y], input_order, indomain_max, complete),
                               int_search([x], input_order, indomain_max, complete)])";
    assert_eq!(first(in_turn), "x=4y=5|");
}

#[test]
fn the_seed_decides_random_choices() {
    let text = "var 1..50: x :: output_var;
        solve :: int_search([x], input_order, indomain_random, complete) satisfy;";
    let with = |seed| output(text, |flags| flags.seed = seed);
    assert_eq!(with(7), with(7));
    assert!((0..5).any(|seed| with(seed) != with(7)));
}
