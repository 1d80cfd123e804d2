//! The annotations of the `solve` item. They are hints, so one that is unknown or malformed is
//! passed over, and a rare heuristic gives way to the nearest that the engines have.

use super::arguments::{Annotation, Value};
use super::program::{Phase, Program};
use crate::csp::{Branching, ValueOrder};

pub(super) fn read(annotations: &[Annotation], program: &mut Program) {
    for annotation in annotations {
        add(annotation, program);
    }
}

fn add(annotation: &Annotation, program: &mut Program) {
    match (annotation.name, &annotation.arguments[..]) {
        ("seq_search", [Value::Array(parts)]) => {
            for part in parts.iter() {
                if let Value::Annotation(part) = part {
                    add(part, program);
                }
            }
        }
        ("int_search" | "bool_search", [Value::Array(variables), choice, order, ..]) => {
            let variables = variables.iter().filter_map(|value| match value {
                Value::Variable(id) => Some(*id),
                _ => None,
            });
            let (branching, values) = (branching(name(choice)), value_order(name(order)));
            program.phases.push(Phase { variables: variables.collect(), branching, values });
        }
        (
            "restart_luby" | "restart_geometric" | "restart_linear" | "restart_constant",
            &[.., Value::Number(scale @ 1..)],
        ) => program.restarts = Some(scale as u64),
        _ => {}
    }
}

fn name<'a>(value: &Value<'a>) -> &'a str {
    if let Value::Annotation(annotation) = value { annotation.name } else { "" }
}

fn branching(name: &str) -> Branching {
    match name {
        "input_order" => Branching::InputOrder,
        "first_fail" | "most_constrained" => Branching::FirstFail,
        "anti_first_fail" => Branching::LargestDomain,
        "smallest" => Branching::SmallestValue,
        "largest" => Branching::LargestValue,
        "max_regret" => Branching::LargestRegret,
        _ => Branching::FailureWeighted,
    }
}

/// The seed of a random order is set when the search starts.
fn value_order(name: &str) -> ValueOrder {
    match name {
        "indomain_max" | "outdomain_min" => ValueOrder::Descending,
        "indomain_median" | "indomain_middle" => ValueOrder::Median,
        "indomain_split" | "indomain_interval" => ValueOrder::LowerHalf,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        "indomain_random" | "indomain_split_random" | "outdomain_random" => ValueOrder::Random(0),
        _ => ValueOrder::Ascending,
    }
}
