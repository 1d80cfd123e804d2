//! Each builtin has the solutions that the specification gives it, and that Gecode finds.

use std::fs;
use std::process::Command;

use statewalk::csp::Method;

use crate::cases::{BUILTINS, Case};
use crate::{output, solution_set};

fn ours(case: &Case, method: Method) -> Vec<String> {
    solution_set(&output(&case.text(), |flags| {
        flags.all_solutions = true;
        flags.method = Some(method);
    }))
}

#[test]
fn each_builtin_follows_the_specification() {
    for (builtin, (name, ..)) in BUILTINS.iter().enumerate() {
        let mut counts = Vec::new();
        for seed in 0..if name.ends_with('?') { 60 } else { 25 } {
            let mut case = Case::new(seed);
            case.constrain(builtin, 0);
            let expected = case.solutions();
            assert_eq!(ours(&case, Method::Backtracking), expected, "{}", case.text());
            counts.push(expected.len());
        }
        assert!(counts.iter().any(|&count| count > 0), "{name} never held");
    }
}

/// Presolving passes what one constraint shows on to the others.
#[test]
fn builtins_work_together_in_both_engines() {
    let mut solvable = 0;
    for seed in 0..600 {
        let mut case = Case::new(seed);
        for _ in 0..3 {
            let builtin = case.draw(0, BUILTINS.len() as i64 - 1);
            case.constrain(builtin as usize, 1);
        }
        let expected = case.solutions();
        solvable += usize::from(!expected.is_empty());
        for method in [Method::Backtracking, Method::Learning] {
            assert_eq!(ours(&case, method), expected, "{method:?}\n{}", case.text());
        }
    }
    assert!(solvable > 100, "only {solvable} have a solution");
}

#[test]
#[ignore = "needs Gecode"]
fn each_builtin_agrees_with_gecode() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (builtin, &(name, kinds, _)) in BUILTINS.iter().enumerate() {
        // Gecode 6.2 has neither a power of variables nor the plain `bool_xor`.
        if name == "int_pow" || (name, kinds) == ("bool_xor", "bb") {
            continue;
        }
        for seed in 0..20 {
            let mut case = Case::new(seed);
            case.constrain(builtin, 1);
            // Gecode 6.2 accepts `x mod y = y`, and reads `bool_clause_imp` as an equivalence.
            let is_imp = case.text().contains("bool_clause_imp");
            if is_imp || (name == "int_mod" && case.repeats_a_variable()) {
                continue;
            }
            fs::write(&file, case.text()).unwrap();
            let ran = Command::new("fzn-gecode").arg("-a").arg(file.path()).output().unwrap();
            assert!(
                ran.status.success(),
                "{}{}",
                case.text(),
                String::from_utf8_lossy(&ran.stderr)
            );
            let theirs = solution_set(&String::from_utf8(ran.stdout).unwrap());
            assert_eq!(ours(&case, Method::Automatic), theirs, "{}", case.text());
        }
    }
}
