//! The facts that a conflict rests on.

use super::bits::{is_single, runs_of};
use super::domains::Domains;
use super::literal::Literal;
use super::ranges::Run;
use super::var::Var;
use crate::support::bits::set_bits;

/// A literal that was supposed, in order to explain why it is false.
#[derive(Clone, Copy, Debug)]
pub(in crate::csp) struct Subject {
    pub(in crate::csp) supposed: Literal,
    /// The bounds of its variable without it.
    pub(in crate::csp) bounds: Run,
}

/// Facts that together leave a constraint no solution. [`explain`](crate::csp::Propagator::explain)
/// collects them, and the fewer and weaker they are, the more the search learns.
#[derive(Debug)]
#[doc(alias = "explanation", alias = "nogood")]
pub struct Reason<'a> {
    /// Where the facts hold.
    pub(in crate::csp) domains: &'a Domains,
    /// What holds without any guess, and so needs no mention.
    pub(in crate::csp) root: &'a Domains,
    /// For each variable, whether its bounds mean more to the model than its single values do.
    pub(in crate::csp) is_ordered: &'a [bool],
    pub(in crate::csp) memos: &'a [Vec<u32>],
    /// What this implies is left out of `literals`.
    pub(in crate::csp) subject: Option<Subject>,
    pub(in crate::csp) literals: &'a mut Vec<Literal>,
}

impl Reason<'_> {
    /// Adds `literal`.
    ///
    /// # Panics
    /// If it does not hold in the domains that are being explained.
    #[inline]
    pub fn add(&mut self, literal: Literal) {
        assert!(self.domains.holds(literal), "a reason names {literal:?}, which does not hold");
        if self.is_subject(literal.var()) {
            literal.excluded().into_iter().for_each(|run| self.lacks(literal.var(), run));
        } else if !self.root.holds(literal) {
            self.literals.push(literal);
        }
    }

    /// Adds that `var` has no values but its present ones.
    #[inline]
    pub fn add_domain(&mut self, var: Var) {
        let domains = self.domains;
        self.within(var, domains.runs(var));
    }

    /// The variable whose narrowing is being explained. Facts about it often cost nothing.
    #[inline]
    pub(in crate::csp) fn subject(&self) -> Option<Var> {
        self.subject.map(|subject| subject.supposed.var())
    }

    #[inline]
    pub(in crate::csp) fn is_subject(&self, var: Var) -> bool {
        self.subject() == Some(var)
    }

    #[inline]
    pub(in crate::csp) fn at_least(&mut self, var: Var, least: i64) {
        self.add(Literal::AtLeast(var, least));
    }

    #[inline]
    pub(in crate::csp) fn at_most(&mut self, var: Var, most: i64) {
        self.add(Literal::AtMost(var, most));
    }

    /// Adds that `var` has no values outside `runs`, which rise.
    pub(in crate::csp) fn within(&mut self, var: Var, runs: impl IntoIterator<Item = Run>) {
        let (known, mut gap) = (self.literals.len(), i64::MIN);
        for (first, last) in runs {
            self.lacks(var, (gap, first - 1));
            gap = last + 1;
        }
        self.lacks(var, (gap, i64::MAX));
        self.shorten(var, known);
    }

    /// Adds that `var` lacks the value `first + i` for each bit `i` of the words of `absent`.
    #[inline]
    pub(in crate::csp) fn lacks_bits(&mut self, var: Var, first: i64, absent: &[u64]) {
        let known = self.literals.len();
        for (&word, first) in absent.iter().zip((first..).step_by(64)) {
            let word = word & self.root.bits(var, first);
            if self.is_subject(var) || self.is_ordered[var.index()] && !is_single(word) {
                runs_of(word).for_each(|(low, high)| self.lacks(var, (first + low, first + high)));
            } else {
                debug_assert_eq!(word & self.domains.bits(var, first), 0);
                let absences = set_bits(word).map(|bit| Literal::NotEqual(var, first + bit as i64));
                self.literals.extend(absences);
            }
        }
        self.shorten(var, known);
    }

    /// Adds that `x` and `y + offset` have no value in common.
    #[inline]
    pub(in crate::csp) fn apart(&mut self, x: Var, y: Var, offset: i64) {
        let domains = self.domains;
        let (mut sides, mut offset) = ([x, y], offset);
        // Start from the subject, or else from the smaller domain.
        let rank = |var| (!self.is_subject(var), domains.size(var));
        if rank(y) < rank(x) {
            (sides, offset) = ([y, x], -offset);
        }
        let [x, y] = sides;
        let ((least, most), other) = (domains.bounds(x), domains.bounds(y));
        let by_bounds = self.is_ordered[y.index()] && least != most;
        if by_bounds && most < other.0 + offset {
            self.at_most(x, most);
            self.at_least(y, most + 1 - offset);
        } else if by_bounds && least > other.1 + offset {
            self.at_least(x, least);
            self.at_most(y, least - 1 - offset);
        } else {
            self.add_domain(x);
            domains.runs(x).for_each(|(low, high)| self.lacks(y, (low - offset, high - offset)));
        }
    }

    /// Replaces several facts about a fixed variable, from position `known` on, by its value.
    #[inline]
    pub(in crate::csp) fn shorten(&mut self, var: Var, known: usize) {
        if self.literals.len() > known + 1
            && !self.is_subject(var)
            && let Some(value) = self.domains.value(var)
        {
            self.literals.truncate(known);
            self.literals.push(Literal::Equal(var, value));
        }
    }

    /// Adds that `var` lacks the values of `run`.
    #[inline]
    pub(in crate::csp) fn lacks(&mut self, var: Var, run: Run) {
        match self.subject {
            Some(Subject { supposed, bounds }) if supposed.var() == var => {
                // Only the values that the supposition allows need a fact.
                for (low, high) in (!supposed).excluded() {
                    self.spell_out(var, (run.0.max(low), run.1.min(high)), bounds);
                }
            }
            _ => self.spell_out(var, run, self.domains.bounds(var)),
        }
    }

    /// Writes as literals that `var`, with these `bounds`, lacks the values of `low..=high`.
    #[inline]
    fn spell_out(&mut self, var: Var, (low, high): Run, (least, most): Run) {
        let outer = self.root.bounds(var);
        let (mut low, mut high) = (low.max(outer.0), high.min(outer.1));
        if low > high {
            return;
        }
        if self.is_ordered[var.index()] && (low < high || low == outer.0 || high == outer.1) {
            if low < least {
                low = least.min(high + 1);
                self.literals.push(Literal::AtLeast(var, low));
            }
            if high > most {
                high = most.max(low - 1);
                self.literals.push(Literal::AtMost(var, high));
            }
        }
        while let Some(value) = self.root.next_value(var, low).filter(|&value| value <= high) {
            self.literals.push(Literal::NotEqual(var, value));
            low = value + 1;
        }
    }
}
