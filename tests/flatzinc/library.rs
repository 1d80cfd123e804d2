//! MiniZinc itself as the client. Each global constraint must reach our propagator, and have the
//! solutions that Gecode finds for MiniZinc's own decomposition of it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::cases::Case;
use crate::solution_set;

/// Declared in every model, where seeded holes are cut in `x`.
const VARIABLES: &str = "array[0..3] of var 0..3: x; array[1..2] of var 0..2: y; var bool: b;";

/// A constraint, and a name that its FlatZinc must hold.
const CONSTRAINTS: &[(&str, &str)] = &[
    ("all_different(x)", "fzn_all_different_int"),
    ("all_different(x) :: bounds /\\ all_different(y) :: domain", "fzn_all_different_int"),
    ("circuit(x)", "statewalk_circuit"),
    ("subcircuit(x)", "statewalk_subcircuit"),
    ("inverse(x, array1d(0..3, [y[1], x[1], y[2], x[3]]))", "statewalk_inverse"),
    (
        "let { array[1..4] of var 0..3: g } in inverse(array1d(0..3, [v + 1 | v in x]), g)",
        "statewalk_inverse",
    ),
    ("table([x[0], x[1], y[1]], [| 0, 1, 2 | 3, 3, 0 | 1, 2, 1 | 2, 9, 1 |])", "statewalk_table"),
    ("table([b, x[0] > 1], [| true, false | false, true |])", "statewalk_table"),
    ("regular(x, 2, 3, [| 1, 2, 0 | 2, 0, 1 |], 1, {2})", "statewalk_regular"),
    ("regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 2, 1]), 1, {1})", "statewalk_regular"),
    ("global_cardinality(x, [1, 3], y)", "fzn_global_cardinality"),
    ("global_cardinality(x, [2, 2], y)", "fzn_global_cardinality"),
    ("global_cardinality_closed(x, [0, 2], y)", "fzn_global_cardinality"),
    ("global_cardinality(x, [1, 2], [1, 0], [2, 1])", "fzn_global_cardinality"),
    ("global_cardinality_closed(x, [1, 2, 3], [1, 0, 0], [2, 1, 9])", "fzn_global_cardinality"),
    ("lex_less([x[0], x[1], x[2]], [x[3], y[1], y[2]])", "fzn_lex_less_int"),
    ("lex_less(y, x) \\/ b", "int_"),
    ("lex_lesseq(x, y)", "fzn_lex_lesseq_int"),
    ("lex_lesseq([x[0] > 1, b, y[2] = 0], [y[1] = 1, x[1] < 2, x[3] = 1])", "fzn_lex_lesseq_bool"),
    ("disjunctive([x[0], x[1], x[2]], [y[1], 2, y[2]])", "fzn_disjunctive"),
    ("disjunctive_strict([x[0], x[1], x[2]], [y[1], 2, y[2]])", "fzn_disjunctive"),
    ("cumulative([x[0], x[1], x[2]], [y[1], 2, 2], [2, y[2], 1], x[3])", "fzn_cumulative"),
    (
        "connected([1, 2, 3], [2, 3, 1], [x[0] > 0, x[1] > 0, x[2] > 0], [b, y[1] > 0, y[2] > 0])",
        "statewalk_connected",
    ),
    ("x[0] + x[1] <= 2 \\/ x[2] = x[3] \\/ y[1] != y[2] + 1", "_imp"),
    ("b <-> max(x) - min(y) = x[y[1]] div (x[1] - 2)", "array_int_maximum"),
    ("let { var set of 0..3: s = {x[0], x[1]} } in card(s) = y[1] /\\ x[2] in s", "bool"),
];

struct MiniZinc(TempDir);

impl MiniZinc {
    /// Installs the solver for a user whose home is a new folder, with a space in its name.
    fn new() -> Self {
        let this = Self(TempDir::with_prefix("a home").unwrap());
        this.call(env!("CARGO_BIN_EXE_statewalk"), "minizinc install");
        this
    }

    fn call(&self, program: &str, arguments: &str) -> String {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0).env("HOME", self.0.path());
        let ran = command.output().unwrap();
        assert!(ran.status.success(), "{arguments}: {}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    }

    fn run(&self, model: &str, arguments: &str) -> String {
        fs::write(self.0.path().join("model.mzn"), format!("include \"globals.mzn\"; {model}"))
            .unwrap();
        self.call("minizinc", &format!("{arguments} model.mzn"))
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn global_constraints_agree_with_gecode() {
    let minizinc = MiniZinc::new();
    let mut solvable = 0;
    for (seed, (constraint, name)) in (0..).zip(CONSTRAINTS) {
        let mut random = Case::new(seed);
        let holes = (0..4).map(|at| format!("constraint x[{at}] != {};", random.draw(0, 15)));
        let model = format!("{VARIABLES} constraint {constraint}; {}", holes.collect::<String>());
        let flat = minizinc.run(&model, "--solver statewalk -c --output-fzn-to-stdout");
        assert!(
            flat.lines().any(|line| line.starts_with("constraint") && line.contains(name)),
            "{flat}"
        );
        let theirs = solution_set(&minizinc.run(&model, "--solver gecode -G std -a"));
        solvable += usize::from(!theirs.is_empty());
        for engine in ["backtracking", "learning"] {
            let ours = minizinc.run(&model, &format!("--solver statewalk -a --engine {engine}"));
            assert_eq!(solution_set(&ours), theirs, "{engine}: {model}");
        }
    }
    assert!(solvable + 2 >= CONSTRAINTS.len(), "only {solvable} have a solution");
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_standard_flags_reach_the_solver() {
    let minizinc = MiniZinc::new();
    let model = "array[1..5] of var 1..9: x; constraint all_different(x); solve maximize sum(x);";
    let flags =
        "--solver statewalk -f -i -s -p 2 -r 7 --solver-time-limit 60000 --output-objective";
    let printed = minizinc.run(model, flags);
    assert!(printed.contains("_objective = 35;\n----------\n==========\n"), "{printed}");
    assert!(printed.contains("%%%mzn-stat: objectiveBound=35"), "{printed}");
    let two = minizinc.run("var 1..9: x;", "--solver statewalk -n 2");
    assert_eq!(two, "x = 1;\n----------\nx = 2;\n----------\n");
}
