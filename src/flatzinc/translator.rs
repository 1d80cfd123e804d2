//! A model under construction, and the variables that stand for the program's.

use rustc_hash::FxHashMap;

use super::program::{Fact, Id, Program, Reification};
use super::set::Set;
use crate::csp::{Literal, Model, ModelBuilder, Table, Var};

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Never,
    Always,
    When(Literal),
}

pub(super) struct Translator<'p> {
    pub(super) program: &'p Program,
    pub(super) builder: ModelBuilder,
    /// By root. One with a single value is made only if a constraint needs it.
    vars: Vec<Option<Var>>,
    /// By the address of their numbers, and their width, or zero for an array that is looked up.
    pub(super) tables: FxHashMap<(*const i64, usize), Table>,
    pub(super) has_overflowed: bool,
}

impl<'p> Translator<'p> {
    /// Makes the variables in the order of the file. No domain may be empty.
    pub(super) fn new(program: &'p Program) -> Self {
        let (builder, vars) = (Model::builder(), vec![None; program.variables.len()]);
        let tables = FxHashMap::default();
        let mut translator = Self { program, builder, vars, tables, has_overflowed: false };
        for id in (0..program.variables.len()).filter(|&id| program.domain(id).len() > 1) {
            translator.var(id);
        }
        translator
    }

    /// The model, unless some constraint's numbers are too large for one.
    #[inline]
    pub(super) fn finish(self) -> Option<Model> {
        self.builder.build().ok().filter(|_| !self.has_overflowed)
    }

    pub(super) fn var(&mut self, id: Id) -> Var {
        let root = self.program.root(id);
        *self.vars[root].get_or_insert_with(|| match self.program.domain(root) {
            &Set::Range(min, max) => self.builder.int(min..=max),
            Set::List(values) => self.builder.one_of(values.iter().copied()),
        })
    }

    pub(super) fn vars(&mut self, ids: &[Id]) -> Vec<Var> {
        ids.iter().map(|&id| self.var(id)).collect()
    }

    pub(super) fn literal(&mut self, (id, value): Fact) -> Literal {
        let var = self.var(id);
        if value { var.into() } else { !var }
    }

    /// Whether `fact` is true, if that is known already.
    pub(super) fn truth(&self, (id, value): Fact) -> Option<bool> {
        self.program.domain(id).value().map(|known| known == i64::from(value))
    }

    /// When a reified constraint must hold, and when it must fail.
    pub(super) fn conditions(&mut self, when: Reification<Fact>) -> [Condition; 2] {
        let mut condition = |fact| match self.truth(fact) {
            Some(true) => Condition::Always,
            Some(false) => Condition::Never,
            None => Condition::When(self.literal(fact)),
        };
        match when {
            Reification::Always => [Condition::Always, Condition::Never],
            Reification::If(fact) => [condition(fact), Condition::Never],
            Reification::Iff((id, value)) => [condition((id, value)), condition((id, !value))],
        }
    }

    /// Posts a clause that binds only under `condition`.
    pub(super) fn clause_if(
        &mut self,
        condition: Condition,
        literals: impl IntoIterator<Item = Literal>,
    ) {
        let excuse = match condition {
            Condition::Never => return,
            Condition::Always => None,
            Condition::When(literal) => Some(!literal),
        };
        self.builder.clause(literals.into_iter().chain(excuse));
    }
}
