//! What a file says, with the many builtins reduced to a few kinds of constraint.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::set::Set;
use crate::csp::{Branching, ConstraintId, ModelBuilder, Strength, ValueOrder, Var};

/// A variable of the file. A number that stands for a variable becomes one with a single value.
pub(super) type Id = usize;

#[derive(Default)]
pub(super) struct Program {
    pub(super) variables: Vec<Variable>,
    constants: FxHashMap<i64, Id>,
    /// Each with the byte at which it stands.
    pub(super) constraints: Vec<(Constraint, usize)>,
    pub(super) outputs: Vec<Output<Id>>,
    pub(super) phases: Vec<Phase<Id>>,
    pub(super) restarts: Option<u64>,
    pub(super) objective: Option<(Direction, Id)>,
}

#[derive(Clone)]
pub(super) struct Variable {
    /// Equal variables form a tree, whose root is its own parent and holds the domain of all.
    parent: Id,
    tree_size: usize,
    pub(super) domain: Set,
    pub(super) at: usize,
}

/// Which way an objective is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `solve minimize`.
    Minimize,
    /// `solve maximize`.
    Maximize,
}

/// A variable or an array that each solution prints.
#[derive(Clone, Debug)]
pub(super) struct Output<V> {
    pub(super) name: String,
    pub(super) is_boolean: bool,
    /// The first and last index of each dimension. A single variable has none.
    pub(super) dimensions: Vec<(i64, i64)>,
    pub(super) variables: Vec<V>,
}

/// One `int_search` or `bool_search`.
#[derive(Clone, Debug)]
pub(super) struct Phase<V> {
    pub(super) variables: Vec<V>,
    pub(super) branching: Branching,
    pub(super) values: ValueOrder,
}

/// A boolean variable has this value.
pub(super) type Fact = (Id, bool);

/// When a constraint must hold.
#[derive(Clone, Copy)]
pub(super) enum Reification<L> {
    Always,
    If(L),
    Iff(L),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}

/// The sum of `coefficient * variable` over the terms stands in `relation` to `total`.
pub(super) struct Linear {
    pub(super) terms: Vec<(i64, Id)>,
    pub(super) relation: Relation,
    pub(super) total: i64,
    pub(super) reification: Reification<Fact>,
    /// Whether it is annotated `domain`.
    pub(super) wants_domain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Times,
    Divide,
    Remainder,
    Power,
}

pub(super) enum Constraint {
    Linear(Linear),
    Clause(Vec<Fact>, Reification<Fact>),
    Conjunction(Vec<Fact>, Reification<Fact>),
    /// An odd number of them is true.
    Parity(Vec<Id>),
    Member(Id, Set, Reification<Fact>),
    Abs {
        operand: Id,
        result: Id,
    },
    Arithmetic {
        operator: Operator,
        left: Id,
        right: Id,
        result: Id,
    },
    Minimum {
        operands: Vec<Id>,
        result: Id,
    },
    Maximum {
        operands: Vec<Id>,
        result: Id,
    },
    Lookup {
        index: Id,
        values: Rc<[i64]>,
        result: Id,
    },
    Element {
        index: Id,
        items: Vec<Id>,
        result: Id,
    },
    AllDifferent(Vec<Id>, Option<Strength>),
    Table {
        scope: Vec<Id>,
        rows: Rc<[i64]>,
    },
    /// A constraint that the model has as it stands, on these arrays of variables.
    Global(Vec<Vec<Id>>, Box<Post>),
}

type Post = dyn Fn(&mut ModelBuilder, &[Vec<Var>]) -> ConstraintId;

impl Program {
    /// Stands in for a program with an empty domain, which a model cannot have.
    pub(super) fn contradiction() -> Self {
        let empty_clause = Constraint::Clause(Vec::new(), Reification::Always);
        Self { constraints: vec![(empty_clause, 0)], ..Self::default() }
    }

    pub(super) fn declare(&mut self, domain: Set, at: usize) -> Id {
        let id = self.variables.len();
        self.variables.push(Variable { parent: id, tree_size: 1, domain, at });
        id
    }

    pub(super) fn constant(&mut self, value: i64, at: usize) -> Id {
        if let Some(&id) = self.constants.get(&value) {
            return id;
        }
        let id = self.declare(Set::Range(value, value), at);
        self.constants.insert(value, id);
        id
    }

    /// The variable that stands for `id` and for all that were merged with it.
    pub(super) fn root(&self, mut id: Id) -> Id {
        while self.variables[id].parent != id {
            id = self.variables[id].parent;
        }
        id
    }

    pub(super) fn domain(&self, id: Id) -> &Set {
        &self.variables[self.root(id)].domain
    }

    /// Keeps only the values in `allowed`, and tells whether any went.
    pub(super) fn restrict(&mut self, id: Id, allowed: &Set) -> bool {
        let root = self.root(id);
        let domain = &mut self.variables[root].domain;
        let narrowed = domain.intersection(allowed);
        let has_shrunk = narrowed.len() < domain.len();
        *domain = narrowed;
        has_shrunk
    }

    /// Makes one variable of two.
    pub(super) fn merge(&mut self, a: Id, b: Id) {
        let (mut root, mut child) = (self.root(a), self.root(b));
        // Hanging the smaller tree under the larger keeps every path short.
        if self.variables[root].tree_size < self.variables[child].tree_size {
            (root, child) = (child, root);
        }
        if root != child {
            let Variable { domain, tree_size, .. } = self.variables[child].clone();
            self.restrict(root, &domain);
            self.variables[root].tree_size += tree_size;
            self.variables[child].parent = root;
        }
    }

    pub(super) fn has_empty_domain(&self) -> bool {
        self.variables.iter().any(|variable| variable.domain.is_empty())
    }
}
