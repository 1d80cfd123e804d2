//! Stating each kind of constraint in the model.

use super::program::{Constraint, Fact, Id, Operator, Reification};
use super::set::Set;
use super::translator::{Condition, Translator};
use crate::csp::{Conflict, Literal, Store, Strength, Table, Var};

/// Up to this size, membership of a set is stated value by value, which prunes more than bounds.
const SMALL_DOMAIN: u64 = 64;

impl Translator<'_> {
    #[inline]
    pub(super) fn post(&mut self, constraint: &Constraint) {
        match constraint {
            Constraint::Linear(linear) => self.linear(linear),
            Constraint::Clause(facts, when) => {
                let [holds, fails] = self.conditions(*when);
                self.disjunction(facts.iter().copied(), holds, fails);
            }
            Constraint::Conjunction(facts, when) => {
                let [holds, fails] = self.conditions(*when);
                self.disjunction(facts.iter().map(|&(id, value)| (id, !value)), fails, holds);
            }
            Constraint::Parity(ids) => self.parity(ids),
            Constraint::Member(id, set, when) => self.member(*id, set, *when),
            &Constraint::Abs { operand, result } => {
                let (operand, result) = (self.var(operand), self.var(result));
                self.builder.abs(operand, result);
            }
            &Constraint::Arithmetic { operator, left, right, result } => {
                let [x, y, z] = [left, right, result].map(|id| self.var(id));
                match operator {
                    Operator::Times => self.builder.times(x, y, z),
                    Operator::Divide => self.builder.divide(x, y, z),
                    Operator::Remainder => self.builder.remainder(x, y, z),
                    Operator::Power => self.builder.post(&[x, y, z], power),
                };
            }
            Constraint::Minimum { operands, result } => {
                let (operands, result) = (self.vars(operands), self.var(*result));
                self.builder.minimum(&operands, result);
            }
            Constraint::Maximum { operands, result } => {
                let (operands, result) = (self.vars(operands), self.var(*result));
                self.builder.maximum(&operands, result);
            }
            Constraint::Lookup { index, values, result } => {
                let vars = [self.var(*index), self.var(*result)];
                let rows = values.iter().zip(1..).map(|(&value, at)| [at, value]);
                let table = self.tables.entry((values.as_ptr(), 0));
                self.builder.table(&vars, table.or_insert_with(|| Table::new(rows)));
            }
            Constraint::Element { index, items, result } => {
                let (items, index, result) =
                    (self.vars(items), self.var(*index), self.var(*result));
                self.builder.element_from(&items, 1, index, result);
            }
            Constraint::AllDifferent(ids, strength) => {
                let (vars, strength) =
                    (self.vars(ids), strength.unwrap_or_else(|| self.strength(ids)));
                self.builder.all_different(&vars, strength);
            }
            Constraint::Table { scope, rows } => {
                let vars = self.vars(scope);
                let table = self.tables.entry((rows.as_ptr(), vars.len()));
                let table = table.or_insert_with(|| Table::new(rows.chunks(vars.len())));
                self.builder.table(&vars, table);
            }
            Constraint::Global(arrays, post) => {
                let arrays: Vec<_> = arrays.iter().map(|ids| self.vars(ids)).collect();
                post(&mut self.builder, &arrays);
            }
        }
    }

    /// Some of `facts` is true where `holds` says so, and none is where `fails` does.
    #[inline]
    fn disjunction(
        &mut self,
        facts: impl Iterator<Item = Fact> + Clone,
        holds: Condition,
        fails: Condition,
    ) {
        let is_true = facts.clone().any(|fact| self.truth(fact) == Some(true));
        let open: Vec<_> = facts.filter(|&fact| self.truth(fact).is_none()).collect();
        let literals: Vec<_> = open.into_iter().map(|fact| self.literal(fact)).collect();
        if is_true {
            return self.clause_if(fails, []);
        }
        for &literal in &literals {
            self.clause_if(fails, [!literal]);
        }
        self.clause_if(holds, literals);
    }

    /// A chain of booleans, each of which tells whether an odd number is true so far.
    #[inline]
    fn parity(&mut self, ids: &[Id]) {
        let odd = self.vars(ids).into_iter().reduce(|so_far, var| {
            let next = self.builder.bool();
            self.builder.equal_iff(!next, so_far, var);
            next
        });
        self.builder.clause(odd.map(Literal::from));
    }

    #[inline]
    fn member(&mut self, id: Id, set: &Set, when: Reification<Fact>) {
        use Literal::{AtLeast, AtMost, Equal, NotEqual};
        let domain = self.program.domain(id);
        let set = set.intersection(domain);
        let [holds, fails] = self.conditions(when);
        if set.is_empty() || set.len() == domain.len() {
            return self.clause_if(if set.is_empty() { holds } else { fails }, []);
        }
        let (var, (min, max)) = (self.var(id), set.bounds());
        self.clause_if(holds, [AtLeast(var, min)]);
        self.clause_if(holds, [AtMost(var, max)]);
        if matches!(set, Set::List(_)) {
            self.clause_if(holds, set.values().map(|value| Equal(var, value)));
        }
        if domain.len() <= SMALL_DOMAIN {
            let others = domain.values().filter(|&value| !set.contains(value));
            for value in others.clone().filter(|value| (min..max).contains(value)) {
                self.clause_if(holds, [NotEqual(var, value)]);
            }
            self.clause_if(fails, others.map(|value| Equal(var, value)));
        }
        if domain.len() <= SMALL_DOMAIN || matches!(set, Set::List(_)) {
            for value in set.values() {
                self.clause_if(fails, [NotEqual(var, value)]);
            }
        } else {
            self.clause_if(fails, [AtMost(var, min - 1), AtLeast(var, max + 1)]);
        }
    }

    /// In a permutation every value needs a place, which is worth looking for.
    #[inline]
    fn strength(&self, ids: &[Id]) -> Strength {
        let bounds = ids.iter().map(|&id| self.program.domain(id).bounds());
        match bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((min, max)) if max - min < ids.len() as i64 => Strength::Places,
            _ => Strength::Value,
        }
    }
}

/// `z` is `x` to the power of `y`, where a negative `y` means `1 div x^-y`.
#[inline]
fn power(scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
    let (Some(x), Some(y)) = (store.value(scope[0]), store.value(scope[1])) else { return Ok(()) };
    let z = match (x, y) {
        (_, 0) | (1, _) => Some(1),
        (0, _) => (y > 0).then_some(0),
        (-1, _) => Some(if y % 2 == 0 { 1 } else { -1 }),
        (_, ..0) => Some(0),
        _ => u32::try_from(y).ok().and_then(|y| x.checked_pow(y)),
    };
    store.assign(scope[2], z.ok_or(Conflict)?)
}
