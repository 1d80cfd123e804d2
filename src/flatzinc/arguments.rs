//! The values of expressions, and reading them as the arguments of a constraint.

use std::rc::Rc;

use super::lexer::Mistake;
use super::program::{Id, Program};
use super::set::Set;
use crate::csp::Var;

#[derive(Clone)]
pub(super) enum Value<'a> {
    /// An integer, or a boolean as 0 or 1.
    Number(i64),
    Variable(Id),
    Set(Set),
    /// An array of numbers alone. Constraints that name it share it.
    Numbers(Rc<[i64]>),
    Array(Rc<[Self]>),
    Annotation(Rc<Annotation<'a>>),
    /// A float or a string, in an annotation.
    Ignored,
}

pub(super) struct Annotation<'a> {
    pub(super) name: &'a str,
    pub(super) arguments: Vec<Value<'a>>,
}

impl Value<'_> {
    pub(super) fn array(elements: Vec<Self>) -> Self {
        match elements.iter().map(Self::number).collect() {
            Some(numbers) => Self::Numbers(numbers),
            None => Self::Array(elements.into()),
        }
    }

    /// How many elements it has, if it is an array.
    pub(super) fn length(&self) -> Option<u64> {
        match self {
            Self::Numbers(numbers) => Some(numbers.len() as u64),
            Self::Array(elements) => Some(elements.len() as u64),
            _ => None,
        }
    }

    pub(super) fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(super) fn set(&self) -> Option<&Set> {
        if let Self::Set(set) = self { Some(set) } else { None }
    }
}

/// Hands out a constraint's arguments in order, each checked for its type.
pub(super) struct Arguments<'p, 'a> {
    name: &'a str,
    values: &'p [Value<'a>],
    taken: usize,
    pub(super) at: usize,
    pub(super) program: &'p mut Program,
}

type Reader<'a, T> = fn(&mut Program, &Value<'a>, usize) -> Option<T>;

impl<'p, 'a> Arguments<'p, 'a> {
    pub(super) fn new(
        name: &'a str,
        values: &'p [Value<'a>],
        at: usize,
        program: &'p mut Program,
    ) -> Self {
        Self { name, values, taken: 0, at, program }
    }

    pub(super) fn count(&self) -> usize {
        self.values.len()
    }

    pub(super) fn mistake(&self, complaint: &str) -> Mistake {
        Mistake::new(self.at, format!("`{:.60}` {complaint}", self.name))
    }

    /// Refuses arguments that are left over.
    pub(super) fn finish(&self) -> Result<(), Mistake> {
        if self.taken == self.count() {
            return Ok(());
        }
        Err(self.mistake(&format!("takes {} arguments, not {}", self.taken, self.count())))
    }

    pub(super) fn number(&mut self) -> Result<i64, Mistake> {
        self.next("an integer within ±2^60", |_, value, _| value.number().filter(is_small))
    }

    pub(super) fn numbers(&mut self) -> Result<Rc<[i64]>, Mistake> {
        self.next("an array of integers within ±2^60", |_, value, _| match value {
            Value::Numbers(numbers) if numbers.iter().all(is_small) => Some(Rc::clone(numbers)),
            _ => None,
        })
    }

    pub(super) fn set(&mut self) -> Result<Set, Mistake> {
        self.next("a constant set", |_, value, _| value.set().cloned())
    }

    pub(super) fn variable(&mut self) -> Result<Id, Mistake> {
        self.next("an integer variable", variable)
    }

    pub(super) fn variables(&mut self) -> Result<Vec<Id>, Mistake> {
        self.array("an array of integer variables", variable)
    }

    pub(super) fn boolean(&mut self) -> Result<Id, Mistake> {
        self.next("a boolean", boolean)
    }

    pub(super) fn booleans(&mut self) -> Result<Vec<Id>, Mistake> {
        self.array("an array of booleans", boolean)
    }

    /// An array of numbers, paired with the array of variables that `read` takes next.
    pub(super) fn weighted(
        &mut self,
        read: fn(&mut Self) -> Result<Vec<Id>, Mistake>,
    ) -> Result<Vec<(i64, Id)>, Mistake> {
        let (numbers, variables) = (self.numbers()?, read(self)?);
        self.same_length(numbers.len(), variables.len())?;
        Ok(numbers.iter().copied().zip(variables).collect())
    }

    pub(super) fn same_length(&self, one: usize, other: usize) -> Result<(), Mistake> {
        if one == other {
            return Ok(());
        }
        Err(self.mistake(&format!("needs arrays of one length, not of {one} and {other}")))
    }

    fn array<T>(&mut self, kind: &str, read: Reader<'a, T>) -> Result<Vec<T>, Mistake> {
        self.next(kind, |program, value, at| match value {
            Value::Numbers(numbers) => {
                numbers.iter().map(|&number| read(program, &Value::Number(number), at)).collect()
            }
            Value::Array(values) => values.iter().map(|value| read(program, value, at)).collect(),
            _ => None,
        })
    }

    fn next<T>(
        &mut self,
        kind: &str,
        read: impl FnOnce(&mut Program, &Value<'a>, usize) -> Option<T>,
    ) -> Result<T, Mistake> {
        let read = self.values.get(self.taken).and_then(|value| read(self.program, value, self.at));
        self.taken += 1;
        read.ok_or_else(|| self.mistake(&format!("needs {kind} as argument {}", self.taken)))
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "filters pass references")]
fn is_small(number: &i64) -> bool {
    number.abs() <= Var::LIMIT
}

fn variable(program: &mut Program, value: &Value, at: usize) -> Option<Id> {
    match *value {
        Value::Variable(id) => Some(id),
        Value::Number(number) => Some(program.constant(number, at)),
        _ => None,
    }
}

fn boolean(program: &mut Program, value: &Value, at: usize) -> Option<Id> {
    variable(program, value, at).filter(|&id| {
        let domain = program.domain(id);
        domain.is_empty() || matches!(domain.bounds(), (0..=1, 0..=1))
    })
}
