//! The solver library, which tells MiniZinc what to leave whole.

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_str!($name))),*] };
}

/// The name and the text of each file of statewalk's MiniZinc library. A solver configuration
/// whose `mznlib` is a folder of these makes MiniZinc write FlatZinc that suits statewalk.
pub const LIBRARY: &[(&str, &str)] = files![
    "fzn_all_different_int.mzn",
    "fzn_circuit.mzn",
    "fzn_connected.mzn",
    "fzn_cumulative.mzn",
    "fzn_disjunctive.mzn",
    "fzn_disjunctive_strict.mzn",
    "fzn_global_cardinality.mzn",
    "fzn_global_cardinality_closed.mzn",
    "fzn_global_cardinality_low_up.mzn",
    "fzn_global_cardinality_low_up_closed.mzn",
    "fzn_inverse.mzn",
    "fzn_lex_less_bool.mzn",
    "fzn_lex_less_int.mzn",
    "fzn_lex_lesseq_bool.mzn",
    "fzn_lex_lesseq_int.mzn",
    "fzn_regular.mzn",
    "fzn_regular_set.mzn",
    "fzn_subcircuit.mzn",
    "fzn_table_bool.mzn",
    "fzn_table_int.mzn",
    "redefinitions-2.0.mzn",
    "redefinitions.mzn",
];
