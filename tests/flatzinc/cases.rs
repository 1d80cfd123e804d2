//! Seeded FlatZinc files of a few builtins, with their solutions by the specification.

use std::fmt::Write;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Whether a builtin holds for these arguments. A scalar is an array of one.
type Meaning = fn(&[Vec<i64>]) -> bool;

/// A name, a letter for each argument, and the meaning. `i` is an integer variable, `b` a boolean
/// one, `n` a number, `t` a truth value and `s` a set; a capital is an array. A name that ends in
/// `?` also comes with `_reif` and `_imp`.
pub(crate) const BUILTINS: &[(&str, &str, Meaning)] = &[
    ("int_eq?", "ii", |a| a[0] == a[1]),
    ("int_ne?", "ii", |a| a[0] != a[1]),
    ("int_le?", "ii", |a| a[0] <= a[1]),
    ("int_lt?", "ii", |a| a[0] < a[1]),
    ("int_lin_eq?", "NIn", |a| dot(a) == a[2][0]),
    ("int_lin_ne?", "NIn", |a| dot(a) != a[2][0]),
    ("int_lin_le?", "NIn", |a| dot(a) <= a[2][0]),
    ("int_plus", "iii", |a| a[0][0] + a[1][0] == a[2][0]),
    ("int_times", "iii", |a| a[0][0] * a[1][0] == a[2][0]),
    ("int_div", "iii", |a| a[0][0].checked_div(a[1][0]) == Some(a[2][0])),
    ("int_mod", "iii", |a| a[0][0].checked_rem(a[1][0]) == Some(a[2][0])),
    ("int_pow", "iii", |a| power(a[0][0], a[1][0]) == Some(a[2][0].into())),
    ("int_abs", "ii", |a| a[0][0].abs() == a[1][0]),
    ("int_min", "iii", |a| a[0][0].min(a[1][0]) == a[2][0]),
    ("int_max", "iii", |a| a[0][0].max(a[1][0]) == a[2][0]),
    ("array_int_minimum", "iI", |a| a[1].iter().min() == a[0].first()),
    ("array_int_maximum", "iI", |a| a[1].iter().max() == a[0].first()),
    ("array_int_element", "iNi", element),
    ("array_var_int_element", "iIi", element),
    ("array_bool_element", "iTb", element),
    ("array_var_bool_element", "iBb", element),
    ("set_in?", "is", |a| a[1].contains(&a[0][0])),
    ("bool2int", "bi", |a| a[0] == a[1]),
    ("bool_eq?", "bb", |a| a[0] == a[1]),
    ("bool_le?", "bb", |a| a[0] <= a[1]),
    ("bool_lt?", "bb", |a| a[0] < a[1]),
    ("bool_not", "bb", |a| a[0] != a[1]),
    ("bool_xor", "bb", |a| a[0] != a[1]),
    ("bool_xor", "bbb", |a| a[0][0] ^ a[1][0] == a[2][0]),
    ("bool_and", "bbb", |a| a[0][0] & a[1][0] == a[2][0]),
    ("bool_or", "bbb", |a| a[0][0] | a[1][0] == a[2][0]),
    ("bool_clause?", "BB", |a| a[0].contains(&1) || a[1].contains(&0)),
    ("bool_lin_eq", "NBi", |a| dot(a) == a[2][0]),
    ("bool_lin_le", "NBn", |a| dot(a) <= a[2][0]),
    ("array_bool_and", "Bb", |a| a[0].contains(&0) == (a[1][0] == 0)),
    ("array_bool_or", "Bb", |a| a[0].contains(&1) == (a[1][0] == 1)),
    ("array_bool_and_imp", "Bb", |a| !a[0].contains(&0) || a[1][0] == 0),
    ("array_bool_or_imp", "Bb", |a| a[0].contains(&1) || a[1][0] == 0),
    ("array_bool_xor", "B", |a| a[0].iter().sum::<i64>() % 2 == 1),
];

fn dot(arguments: &[Vec<i64>]) -> i64 {
    arguments[0].iter().zip(&arguments[1]).map(|(a, x)| a * x).sum()
}

fn element(arguments: &[Vec<i64>]) -> bool {
    (1..)
        .zip(&arguments[1])
        .any(|(index, &item)| index == arguments[0][0] && item == arguments[2][0])
}

fn power(base: i64, exponent: i64) -> Option<i128> {
    let plain = i128::from(base).saturating_pow(exponent.unsigned_abs() as u32);
    if exponent < 0 { 1_i128.checked_div(plain) } else { Some(plain) }
}

/// Three integers, and then three booleans.
const NAMES: [&str; 6] = ["i0", "i1", "i2", "p0", "p1", "p2"];

#[derive(Clone, Copy)]
enum Operand {
    Number(i64),
    Variable(usize),
}

struct Call {
    meaning: Meaning,
    suffix: &'static str,
    arguments: Vec<Vec<Operand>>,
}

impl Call {
    fn holds(&self, values: &[i64]) -> bool {
        let value = |&operand: &Operand| match operand {
            Operand::Number(number) => number,
            Operand::Variable(index) => values[index],
        };
        let arguments: Vec<Vec<_>> =
            self.arguments.iter().map(|it| it.iter().map(value).collect()).collect();
        let (holds, is_claimed) = ((self.meaning)(&arguments), arguments.last() == Some(&vec![1]));
        match self.suffix {
            "_reif" => holds == is_claimed,
            "_imp" => holds || !is_claimed,
            _ => holds,
        }
    }
}

pub(crate) struct Case {
    random: Pcg64,
    text: String,
    domains: Vec<Vec<i64>>,
    calls: Vec<Call>,
}

impl Case {
    /// A file without constraints. Now and then a domain is too wide for one word.
    pub(crate) fn new(seed: u64) -> Self {
        let random = Pcg64::seed_from_u64(seed);
        let mut case = Self { random, text: String::new(), domains: Vec::new(), calls: Vec::new() };
        for name in &NAMES[..3] {
            let (mut domain, mut written) = case.set(1);
            if case.draw(0, 5) == 0 {
                domain.push(70);
                written = format!("{{{}}}", joined(&domain));
            }
            writeln!(case.text, "var {written}: {name} :: output_var;").unwrap();
            case.domains.push(domain);
        }
        for name in &NAMES[3..] {
            writeln!(case.text, "var bool: {name} :: output_var;").unwrap();
            case.domains.push(vec![0, 1]);
        }
        case
    }

    pub(crate) fn draw(&mut self, least: i64, most: i64) -> i64 {
        least + (self.random.next_u64() % (most - least + 1) as u64) as i64
    }

    /// A range or a list, and how it is written.
    fn set(&mut self, fewest: i64) -> (Vec<i64>, String) {
        let min = self.draw(-4, 1);
        let max = min + self.draw(fewest, 6) - 1;
        if self.draw(0, 1) == 0 {
            return ((min..=max).collect(), format!("{min}..{max}"));
        }
        let values: Vec<_> = (min..=max).filter(|&it| it == min || self.draw(0, 2) > 0).collect();
        let written = format!("{{{}}}", joined(&values));
        (values, written)
    }

    fn operand(&mut self, kind: char) -> (Operand, String) {
        let is_boolean = matches!(kind, 'b' | 't');
        if matches!(kind, 'i' | 'b') && self.draw(0, 4) > 0 {
            let index = self.draw(0, 2) as usize + if is_boolean { 3 } else { 0 };
            return (Operand::Variable(index), NAMES[index].into());
        }
        // Units are the commonest coefficients, and have forms of their own.
        let reach = self.draw(1, 3);
        let number = if is_boolean { self.draw(0, 1) } else { self.draw(-reach, reach) };
        (
            Operand::Number(number),
            if is_boolean { (number == 1).to_string() } else { number.to_string() },
        )
    }

    /// Adds a call of one of `BUILTINS`, whose arrays have at least `shortest` elements.
    pub(crate) fn constrain(&mut self, builtin: usize, shortest: i64) {
        let (name, kinds, meaning) = BUILTINS[builtin];
        let suffix =
            if name.ends_with('?') { ["", "_reif", "_imp"][self.draw(0, 2) as usize] } else { "" };
        let length = self.draw(shortest, 3);
        let mut argument = |kind: char| match kind {
            's' => {
                let (values, written) = self.set(0);
                (values.into_iter().map(Operand::Number).collect(), written)
            }
            'A'..='Z' => {
                let elements = (0..length).map(|_| self.operand(kind.to_ascii_lowercase()));
                let (operands, written): (Vec<_>, Vec<_>) = elements.unzip();
                (operands, format!("[{}]", written.join(",")))
            }
            _ => {
                let (operand, written) = self.operand(kind);
                (vec![operand], written)
            }
        };
        let kinds = kinds.chars().chain((!suffix.is_empty()).then_some('b'));
        let (arguments, written): (Vec<_>, Vec<_>) = kinds.map(&mut argument).unzip();
        let name = name.trim_end_matches('?').to_owned() + suffix;
        let strength = ["", " :: domain"][self.draw(0, 1) as usize];
        writeln!(self.text, "constraint {name}({}){strength};", written.join(", ")).unwrap();
        self.calls.push(Call { meaning, suffix, arguments });
    }

    pub(crate) fn repeats_a_variable(&self) -> bool {
        // Once in its declaration, and twice in constraints.
        NAMES.iter().any(|name| self.text.matches(name).count() > 2)
    }

    pub(crate) fn text(&self) -> String {
        self.text.clone() + "solve satisfy;\n"
    }

    /// By brute force, in the form of `solution_set`.
    pub(crate) fn solutions(&self) -> Vec<String> {
        let tuples = self.domains.iter().fold(vec![vec![]], |tuples: Vec<Vec<i64>>, domain| {
            tuples
                .iter()
                .flat_map(|head| domain.iter().map(|&it| [head, &[it][..]].concat()))
                .collect()
        });
        let line = |(name, &value): (&&str, &i64)| {
            let value =
                if name.starts_with('p') { (value == 1).to_string() } else { value.to_string() };
            format!("{name} = {value};")
        };
        let solutions =
            tuples.iter().filter(|tuple| self.calls.iter().all(|call| call.holds(tuple)));
        let mut solutions: Vec<String> =
            solutions.map(|tuple| NAMES.iter().zip(tuple).map(line).collect()).collect();
        solutions.sort();
        solutions
    }
}

fn joined(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}
