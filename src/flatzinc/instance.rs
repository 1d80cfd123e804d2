//! A FlatZinc file as a model, with its search and its output.

use std::fmt::Write;

use super::lexer::Mistake;
use super::program::{Direction, Output, Phase, Program};
use super::translator::Translator;
use super::{parser, presolve};
use crate::csp::{Domains, Model, ValueOrder, Var};
use crate::text::{ParseError, Source};

/// A FlatZinc file that has been read. The [module's example](super) solves one.
#[derive(Clone, Debug)]
pub struct FlatZinc {
    /// Without the phases, whose random choices wait for a seed.
    model: Model,
    phases: Vec<Phase<Var>>,
    outputs: Vec<Output<Var>>,
    objective: Option<(Direction, Var)>,
    pub(super) restarts: Option<u64>,
    reach: Option<i64>,
}

impl FlatZinc {
    /// Reads a file.
    ///
    /// # Errors
    /// At the first thing that is not FlatZinc, or is not supported: a float, a set variable, an
    /// unknown constraint, or a value or sum beyond [`Var::LIMIT`].
    #[inline]
    pub fn parse(source: &Source) -> Result<Self, ParseError> {
        let read = || {
            let mut program = parser::parse(source.text())?;
            let reach = presolve::run(&mut program)?;
            if program.has_empty_domain() {
                program = Program::contradiction();
            }
            Self::translate(&program, reach)
        };
        read().map_err(|mistake| mistake.placed(source))
    }

    #[inline]
    fn translate(program: &Program, reach: Option<i64>) -> Result<Self, Mistake> {
        let mut translator = posted(program, program.constraints.len());
        let phases = program.phases.iter().map(|&Phase { ref variables, branching, values }| {
            Phase { variables: translator.vars(variables), branching, values }
        });
        let phases = phases.collect();
        let outputs = program.outputs.iter().map(|output| Output {
            name: output.name.clone(),
            is_boolean: output.is_boolean,
            dimensions: output.dimensions.clone(),
            variables: translator.vars(&output.variables),
        });
        let outputs = outputs.collect();
        let objective = program.objective.map(|(direction, id)| (direction, translator.var(id)));
        let model = translator.finish().ok_or_else(|| first_refused(program))?;
        Ok(Self { model, phases, outputs, objective, restarts: program.restarts, reach })
    }

    /// The variables and constraints. It branches as the search annotations say, and `seed`
    /// decides their random choices.
    #[inline]
    pub fn model(&self, seed: u64) -> Model {
        self.phases.iter().fold(self.model.clone(), |model, phase| {
            let is_random = matches!(phase.values, ValueOrder::Random(_));
            let values = if is_random { ValueOrder::Random(seed) } else { phase.values };
            model.branch_first(&phase.variables, phase.branching, values)
        })
    }

    /// Whether the file has a search annotation.
    pub(super) fn has_search(&self) -> bool {
        !self.phases.is_empty()
    }

    /// What to optimise, unless any solution will do.
    pub fn objective(&self) -> Option<(Direction, Var)> {
        self.objective
    }

    /// The variables that a solution prints, in order. Solutions that agree on these are one.
    pub fn output_vars(&self) -> Vec<Var> {
        self.outputs.iter().flat_map(|output| output.variables.iter().copied()).collect()
    }

    /// If no bounds follow for some variable, the magnitude to which the model confines it.
    /// "No solution", "all solutions" and "optimal" then speak of that range only.
    pub fn assumed_bound(&self) -> Option<i64> {
        self.reach
    }

    /// A state of the model in FlatZinc's output format: a line for each output variable or
    /// array. A value that is not yet fixed is `_`.
    ///
    /// # Panics
    /// If `state` belongs to another file's model.
    pub fn write(&self, state: &Domains) -> String {
        let mut text = String::new();
        for Output { name, is_boolean, dimensions, variables } in &self.outputs {
            let _ = write!(text, "{name} = ");
            if !dimensions.is_empty() {
                let _ = write!(text, "array{}d(", dimensions.len());
                for (first, last) in dimensions {
                    let _ = write!(text, "{first}..{last}, ");
                }
                text.push('[');
            }
            for (index, &var) in variables.iter().enumerate() {
                text += if index == 0 { "" } else { ", " };
                let _ = match state.value(var) {
                    Some(value) if *is_boolean => write!(text, "{}", value != 0),
                    Some(value) => write!(text, "{value}"),
                    None => write!(text, "_"),
                };
            }
            text += if dimensions.is_empty() { ";\n" } else { "]);\n" };
        }
        text
    }
}

/// A translator that has posted the first `count` constraints.
#[inline]
fn posted(program: &Program, count: usize) -> Translator<'_> {
    let mut translator = Translator::new(program);
    for (constraint, _) in &program.constraints[..count] {
        translator.post(constraint);
    }
    translator
}

/// The builder counts its own constraints and not the file's, so bisection finds the culprit.
#[inline]
fn first_refused(program: &Program) -> Mistake {
    let counts: Vec<_> = (1..=program.constraints.len()).collect();
    let sound = counts.partition_point(|&count| posted(program, count).finish().is_some());
    let at = program.constraints.get(sound).map_or(0, |constraint| constraint.1);
    Mistake::new(at, "this constraint could overflow; give its variables tighter bounds")
}
