//! The command `flatzinc`.

use std::collections::HashSet;

use crate::cli::{Call, Failure, Instance, Instances, Puzzle};
use crate::csp::Model;
use crate::flatzinc::{Direction, FlatZinc};

pub(super) struct Command;

impl Puzzle for Command {
    fn name(&self) -> &'static str {
        "flatzinc"
    }

    fn about(&self) -> &'static str {
        "Solve a constraint model that MiniZinc has flattened"
    }

    fn example(&self) -> &'static str {
        "model.fzn"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let mut instances = Vec::new();
        for source in call.sources("file")? {
            let (name, file) = (source.name(), FlatZinc::parse(&source)?);
            if let Some(bound) = file.assumed_bound() {
                call.note(format_args!("{name}: variables without bounds range over ±{bound}"));
            }
            if file.objective().is_some() && (call.verb() != "solve" || call.has("all")) {
                call.note(format_args!("{name}: only a plain `solve` heeds the objective"));
            }
            instances.push(instance(file).named(name));
        }
        Ok(instances.into_iter().collect())
    }
}

#[inline]
fn instance(file: FlatZinc) -> Instance<Model> {
    let (model, shown, objective) = (file.model(0), file.output_vars(), file.objective());
    let is_shown: HashSet<_> = shown.iter().collect();
    let hides_some = model.domains().open().any(|var| !is_shown.contains(&var));
    let mut instance =
        Instance::constraint(model, move |_, state| file.write(state).trim_end().into());
    if hides_some && !shown.is_empty() {
        instance = instance.distinct_on(&shown);
    }
    match objective {
        None => instance,
        Some((Direction::Minimize, objective)) => instance.minimize(objective),
        Some((Direction::Maximize, objective)) => instance.maximize(objective),
    }
}
