//! Stating a linear constraint in the cheapest form that the model has for it.

use super::program::{Id, Linear, Relation};
use super::translator::{Condition, Translator};
use crate::csp::{Literal, Table, Var};

/// A sum annotated `domain` becomes a table, if at most this many tuples must be tried.
const MOST_TUPLES: u64 = 1024;

/// A [`Linear`] in which every variable is open and stands once.
struct Sum {
    terms: Vec<(i64, Id)>,
    total: i64,
}

impl Translator<'_> {
    #[inline]
    pub(super) fn linear(&mut self, linear: &Linear) {
        let [holds, fails] = self.conditions(linear.reification);
        let (is_equation, (holds, fails)) = match linear.relation {
            Relation::AtMost => (false, (holds, fails)),
            Relation::Equal => (true, (holds, fails)),
            Relation::NotEqual => (true, (fails, holds)),
        };
        let Some(sum) = self.simplified(linear) else {
            self.has_overflowed = true;
            return;
        };
        if let Some(truth) = self.evident_truth(&sum, is_equation) {
            self.clause_if(if truth { fails } else { holds }, []);
        } else if let Some(literal) = self.as_literal(&sum, is_equation) {
            if let (Condition::When(truth), Condition::When(_)) = (holds, fails) {
                self.builder.equivalent(truth, literal);
            } else {
                self.clause_if(holds, [literal]);
                self.clause_if(fails, [!literal]);
            }
        } else if is_equation {
            self.equation(&sum, holds, fails, linear.wants_domain);
        } else {
            self.inequality(&sum, holds, fails);
        }
    }

    /// `None` if a number grows too large for a model.
    #[inline]
    fn simplified(&self, linear: &Linear) -> Option<Sum> {
        let (mut open, mut total) = (Vec::with_capacity(linear.terms.len()), linear.total);
        for &(coefficient, id) in &linear.terms {
            match self.program.domain(id).value() {
                Some(value) => total = total.checked_sub(coefficient.checked_mul(value)?)?,
                None => open.push((coefficient, self.program.root(id))),
            }
        }
        open.sort_by_key(|term| term.1);
        let mut terms = Vec::with_capacity(open.len());
        for same in open.chunk_by(|a, b| a.1 == b.1) {
            let coefficient = same.iter().try_fold(0_i64, |sum, term| sum.checked_add(term.0))?;
            terms.extend((coefficient != 0).then_some((coefficient, same[0].1)));
        }
        let mut numbers = terms.iter().map(|term| term.0).chain([total]);
        numbers.all(|it| it.unsigned_abs() <= Var::LIMIT as u64).then_some(Sum { terms, total })
    }

    /// The least and the greatest value of the sum.
    #[inline]
    fn reach(&self, sum: &Sum) -> Option<(i128, i128)> {
        sum.terms.iter().try_fold((0_i128, 0_i128), |(least, most), &(coefficient, id)| {
            let (min, max) = self.program.domain(id).bounds();
            let [a, b] = [min, max].map(|end| i128::from(coefficient) * i128::from(end));
            Some((least.checked_add(a.min(b))?, most.checked_add(a.max(b))?))
        })
    }

    /// Whether the comparison is true, if the domains alone settle it.
    #[inline]
    fn evident_truth(&self, sum: &Sum, is_equation: bool) -> Option<bool> {
        let ((least, most), total) = (self.reach(sum)?, i128::from(sum.total));
        match sum.terms[..] {
            _ if total < least || is_equation && total > most => Some(false),
            _ if most <= total && (!is_equation || least == most) => Some(true),
            [(coefficient, _)] if is_equation && sum.total % coefficient != 0 => Some(false),
            _ => None,
        }
    }

    #[inline]
    fn as_literal(&mut self, sum: &Sum, is_equation: bool) -> Option<Literal> {
        let [(coefficient, id)] = sum.terms[..] else { return None };
        let (var, floor) = (self.var(id), sum.total.div_euclid(coefficient.abs()));
        Some(match (is_equation, coefficient > 0) {
            (true, _) => Literal::Equal(var, sum.total / coefficient),
            (false, true) => Literal::AtMost(var, floor),
            (false, false) => Literal::AtLeast(var, -floor),
        })
    }

    #[inline]
    fn terms(&mut self, sum: &Sum) -> Vec<(i64, Var)> {
        sum.terms.iter().map(|&(coefficient, id)| (coefficient, self.var(id))).collect()
    }

    #[inline]
    fn equation(&mut self, sum: &Sum, holds: Condition, fails: Condition, wants_domain: bool) {
        use Condition::{Always, Never, When};
        let (terms, total) = (self.terms(sum), sum.total);
        let difference = match terms[..] {
            [(1, x), (-1, y)] | [(-1, y), (1, x)] => Some((x, y)),
            _ => None,
        };
        let same = difference.filter(|_| total == 0);
        let table = (wants_domain && difference.is_none()).then(|| self.as_table(sum)).flatten();
        let model = &mut self.builder;
        match (holds, fails) {
            (Never, Never) => return,
            (Always, _) => match (difference, table) {
                (Some((x, y)), _) => model.equal_offset(x, y, total),
                (_, Some(table)) => {
                    model.table(&terms.iter().map(|term| term.1).collect::<Vec<_>>(), &table)
                }
                _ => model.linear(terms, total..=total),
            },
            (_, Always) => match difference {
                Some((x, y)) => model.not_equal_offset(x, y, total),
                None => model.linear_not_equal(terms, total),
            },
            (When(truth), When(_)) => match same {
                Some((x, y)) => model.equal_iff(truth, x, y),
                None => model.linear_iff(truth, terms, total..=total),
            },
            (When(truth), Never) => match same {
                Some((x, y)) => model.equal_if(truth, x, y),
                None => model.linear_if(truth, terms, total..=total),
            },
            (Never, When(falsity)) => model.linear_not_equal_if(falsity, terms, total),
        };
    }

    #[inline]
    fn inequality(&mut self, sum: &Sum, holds: Condition, fails: Condition) {
        use Condition::{Always, Never, When};
        if matches!(fails, Never)
            && let Some(clause) = self.as_clause(sum)
        {
            return self.clause_if(holds, clause);
        }
        let (terms, total) = (self.terms(sum), sum.total);
        match (holds, fails) {
            (Never, Never) => return,
            (Always, _) => self.builder.linear(terms, ..=total),
            (_, Always) => self.builder.linear(terms, total + 1..),
            (When(truth), When(_)) => self.builder.linear_iff(truth, terms, ..=total),
            (When(truth), Never) => self.builder.linear_if(truth, terms, ..=total),
            (Never, When(falsity)) => self.builder.linear_if(falsity, terms, total + 1..),
        };
    }

    /// An inequality that fails only when every term is at its greatest is a clause.
    #[inline]
    fn as_clause(&mut self, sum: &Sum) -> Option<Vec<Literal>> {
        let excess = self.reach(sum)?.1.checked_sub(sum.total.into())?;
        if sum.terms.iter().any(|term| i128::from(term.0).abs() < excess) {
            return None;
        }
        let literal = |&(coefficient, id): &(i64, Id)| {
            let (var, (min, max)) = (self.var(id), self.program.domain(id).bounds());
            if coefficient > 0 {
                Literal::AtMost(var, max - 1)
            } else {
                Literal::AtLeast(var, min + 1)
            }
        };
        Some(sum.terms.iter().map(literal).collect())
    }

    /// The solutions of an equation in two or three variables.
    #[inline]
    fn as_table(&self, sum: &Sum) -> Option<Table> {
        let domain = |position: usize| self.program.domain(sum.terms[position].1);
        let count = Some(sum.terms.len()).filter(|&count| count <= 3)?;
        // The largest domain is not tried: the other values determine its value.
        let solved = (0..count).max_by_key(|&position| domain(position).len())?;
        let mut rows = vec![[0; 3]];
        for position in (0..count).filter(|&position| position != solved) {
            if domain(position).len().saturating_mul(rows.len() as u64) > MOST_TUPLES {
                return None;
            }
            let extended = |mut row: [i64; 3]| {
                domain(position).values().map(move |value| {
                    row[position] = value;
                    row
                })
            };
            rows = rows.into_iter().flat_map(extended).collect();
        }
        let divisor = i128::from(sum.terms[solved].0);
        let completed = |mut row: [i64; 3]| {
            let products =
                sum.terms.iter().zip(row).map(|(term, x)| i128::from(term.0) * i128::from(x));
            let rest = i128::from(sum.total) - products.sum::<i128>();
            row[solved] = i64::try_from(rest.checked_div(divisor)?).ok()?;
            (rest % divisor == 0 && domain(solved).contains(row[solved]))
                .then(|| row[..count].to_vec())
        };
        Some(Table::new(rows.into_iter().filter_map(completed)))
    }
}
