//! The grammar of FlatZinc. Names are resolved as they are read.

use std::rc::Rc;
use std::slice;

use rustc_hash::FxHashMap;

use super::arguments::{Annotation, Arguments, Value};
use super::lexer::{Lexer, Mistake, Token};
use super::program::{Direction, Output, Program};
use super::set::Set;
use super::{builtins, phases};

/// Arrays and annotations nest no deeper, so that no file overflows the stack.
const DEEPEST: usize = 100;
const NO_FLOATS: &str = "floats are not supported";
const NO_SET_VARIABLES: &str = "set variables are not supported in FlatZinc; \
    run the model with `minizinc --solver statewalk`, which turns them into booleans";

#[inline]
pub(super) fn parse(text: &str) -> Result<Program, Mistake> {
    let (lexer, names) = (Lexer::new(text)?, FxHashMap::default());
    let mut parser = Parser { lexer, names, program: Program::default() };
    while !parser.lexer.take("solve")? {
        parser.item()?;
    }
    parser.solve()?;
    match parser.lexer.token {
        Token::End => Ok(parser.program),
        _ => Err(parser.lexer.expected("nothing after the `solve` item")),
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    names: FxHashMap<&'a str, Value<'a>>,
    program: Program,
}

/// The type of a declaration, or of each element if it declares an array.
struct Type {
    is_variable: bool,
    is_boolean: bool,
    domain: Set,
}

/// Only annotations may hold words that nothing declares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Expression,
    Annotation,
}

impl<'a> Parser<'a> {
    #[inline]
    fn item(&mut self) -> Result<(), Mistake> {
        if self.lexer.token == Token::End {
            return Err(self.lexer.expected("a `solve` item"));
        } else if self.lexer.take("constraint")? {
            self.constraint()?;
        } else if self.lexer.take("predicate")? {
            // A predicate matters only where a constraint uses it.
            while !matches!(self.lexer.token, Token::Symbol(";") | Token::End) {
                self.lexer.advance()?;
            }
        } else {
            self.declaration()?;
        }
        self.lexer.expect(";")
    }

    #[inline]
    fn constraint(&mut self) -> Result<(), Mistake> {
        let (at, name) = (self.lexer.start, self.lexer.word()?);
        self.lexer.expect("(")?;
        let values = self.list(")", Context::Expression, 0)?;
        let annotations = self.annotations()?;
        let arguments = Arguments::new(name, &values, at, &mut self.program);
        builtins::add(name, arguments, &annotations)
    }

    fn solve(&mut self) -> Result<(), Mistake> {
        let at = self.lexer.start;
        let annotations = self.annotations()?;
        phases::read(&annotations, &mut self.program);
        if !self.lexer.take("satisfy")? {
            let direction = if self.lexer.take("minimize")? {
                Direction::Minimize
            } else if self.lexer.take("maximize")? {
                Direction::Maximize
            } else {
                return Err(self.lexer.expected("`satisfy`, `minimize` or `maximize`"));
            };
            let objective = [self.value(Context::Expression, 0)?];
            let mut objective = Arguments::new("solve", &objective, at, &mut self.program);
            self.program.objective = Some((direction, objective.variable()?));
        }
        self.lexer.expect(";")
    }

    fn declaration(&mut self) -> Result<(), Mistake> {
        let length = if self.lexer.take("array")? { Some(self.length()?) } else { None };
        let element = self.element_type()?;
        self.lexer.expect(":")?;
        let (at, name) = (self.lexer.start, self.lexer.word()?);
        let annotations = self.annotations()?;
        let value = if self.lexer.take("=")? {
            self.value(Context::Expression, 0)?
        } else if element.is_variable && length.is_none() {
            Value::Variable(self.program.declare(element.domain.clone(), at))
        } else {
            return Err(self.lexer.expected("`=`"));
        };
        if value.length() != length {
            let wanted = length.map_or("one value".into(), |length| format!("{length} elements"));
            return Err(Mistake::new(at, format!("`{name:.60}` needs {wanted}")));
        }
        if element.is_variable {
            let mut value = Arguments::new(name, slice::from_ref(&value), at, &mut self.program);
            let variables =
                if length.is_some() { value.variables()? } else { vec![value.variable()?] };
            for &variable in &variables {
                self.program.restrict(variable, &element.domain);
            }
            if let Some(dimensions) = output_shape(&annotations, variables.len(), at)? {
                let (name, is_boolean) = (name.to_owned(), element.is_boolean);
                self.program.outputs.push(Output { name, is_boolean, dimensions, variables });
            }
        }
        match self.names.insert(name, value) {
            Some(_) => Err(Mistake::new(at, format!("`{name}` is declared twice"))),
            None => Ok(()),
        }
    }

    /// Reads `[1..LENGTH] of`.
    fn length(&mut self) -> Result<u64, Mistake> {
        self.lexer.expect("[")?;
        if self.lexer.token != Token::Integer(1) {
            return Err(self.lexer.expected("1, where every array starts"));
        }
        self.lexer.advance()?;
        self.lexer.expect("..")?;
        let length = self.lexer.integer()?.max(0) as u64;
        self.lexer.expect("]")?;
        self.lexer.expect("of")?;
        Ok(length)
    }

    fn element_type(&mut self) -> Result<Type, Mistake> {
        let is_variable = self.lexer.take("var")?;
        let at = self.lexer.start;
        if self.lexer.take("set")? {
            if is_variable {
                return Err(Mistake::new(at, NO_SET_VARIABLES));
            }
            self.lexer.expect("of")?;
        }
        let is_boolean = self.lexer.take("bool")?;
        let domain = match self.lexer.token {
            _ if is_boolean => Set::BOOLEAN,
            Token::Word("int") => self.lexer.advance().map(|()| Set::ALL)?,
            Token::Word("float") | Token::Float => return Err(Mistake::new(at, NO_FLOATS)),
            Token::Integer(_) | Token::Symbol("{") => match self.value(Context::Expression, 0)? {
                Value::Set(domain) => domain,
                _ => return Err(self.lexer.expected("`..`")),
            },
            _ if is_variable => return Err(self.lexer.expected("a type")),
            _ => return Err(self.lexer.expected("a declaration, `constraint` or `solve`")),
        };
        Ok(Type { is_variable, is_boolean, domain })
    }

    fn annotations(&mut self) -> Result<Vec<Annotation<'a>>, Mistake> {
        let mut annotations = Vec::new();
        while self.lexer.take("::")? {
            let name = self.lexer.word()?;
            annotations.push(self.annotation(name, 0)?);
        }
        Ok(annotations)
    }

    /// Reads the arguments, if any, that follow `name`.
    fn annotation(&mut self, name: &'a str, depth: usize) -> Result<Annotation<'a>, Mistake> {
        let has_arguments = self.lexer.take("(")?;
        let arguments =
            if has_arguments { self.list(")", Context::Annotation, depth)? } else { Vec::new() };
        Ok(Annotation { name, arguments })
    }

    /// Reads values between commas, and then `close`.
    fn list(
        &mut self,
        close: &str,
        context: Context,
        depth: usize,
    ) -> Result<Vec<Value<'a>>, Mistake> {
        if depth == DEEPEST {
            return Err(Mistake::new(self.lexer.start, "this is nested too deeply"));
        }
        let mut values = Vec::new();
        while !self.lexer.take(close)? {
            values.push(self.value(context, depth + 1)?);
            if !self.lexer.take(",")? && self.lexer.token != Token::Symbol(close) {
                return Err(self.lexer.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(values)
    }

    fn value(&mut self, context: Context, depth: usize) -> Result<Value<'a>, Mistake> {
        let (at, token) = (self.lexer.start, self.lexer.token);
        if matches!(token, Token::End | Token::Symbol(_))
            && !matches!(token, Token::Symbol("[" | "{"))
        {
            return Err(self.lexer.expected("a value"));
        }
        self.lexer.advance()?;
        Ok(match token {
            Token::Word("false") => Value::Number(0),
            Token::Word("true") => Value::Number(1),
            Token::Word(name) => match self.names.get(name) {
                Some(value) if self.lexer.token != Token::Symbol("(") => value.clone(),
                _ if context == Context::Annotation => {
                    Value::Annotation(Rc::new(self.annotation(name, depth)?))
                }
                _ => return Err(Mistake::new(at, format!("`{name:.60}` is not declared"))),
            },
            Token::Integer(min) if self.lexer.take("..")? => {
                Value::Set(Set::Range(min, self.lexer.integer()?))
            }
            Token::Integer(number) => Value::Number(number),
            Token::Symbol("[") => Value::array(self.list("]", context, depth)?),
            Token::Symbol(_) => {
                let members = self.list("}", Context::Expression, depth)?;
                let members: Option<_> = members.iter().map(Value::number).collect();
                let members = members.ok_or_else(|| Mistake::new(at, "a set holds integers"))?;
                Value::Set(Set::of(members))
            }
            _ if context == Context::Annotation => Value::Ignored,
            Token::Float => return Err(Mistake::new(at, NO_FLOATS)),
            _ => return Err(Mistake::new(at, "a string may stand only in an annotation")),
        })
    }
}

/// The index sets with which a declaration of `length` variables is printed, if it is. A single
/// variable has none.
fn output_shape(
    annotations: &[Annotation],
    length: usize,
    at: usize,
) -> Result<Option<Vec<(i64, i64)>>, Mistake> {
    let is_output = |it: &&Annotation| matches!(it.name, "output_var" | "output_array");
    let Some(output) = annotations.iter().find(is_output) else { return Ok(None) };
    let sets: Option<Vec<&Set>> = match (output.name, &output.arguments[..]) {
        ("output_var", []) => Some(Vec::new()),
        (_, [Value::Array(sets)]) if !sets.is_empty() => sets.iter().map(Value::set).collect(),
        _ => None,
    };
    let size = |sets: &[&Set]| sets.iter().fold(1_u64, |size, set| size.saturating_mul(set.len()));
    match sets {
        Some(sets) if size(&sets) == length as u64 => {
            Ok(Some(sets.iter().map(|set| set.bounds()).collect()))
        }
        _ => Err(Mistake::new(at, format!("`{}` does not fit {length} elements", output.name))),
    }
}
