//! Global constraints over sequences, graphs and tasks.

use crate::csp::builder::ModelBuilder;
use crate::csp::error::ModelError;
use crate::csp::network::ConstraintId;
use crate::csp::propagators::{
    Automaton, Circuit, Connected, Count, Cumulative, Disjunctive, Inverse, Lex, Regular, Rule,
    Strength,
};
use crate::csp::state::{Literal, Var, is_within_limit};

impl ModelBuilder {
    /// `f[i] == j` exactly if `g[j] == i`, where the positions of `f` are numbered from `f_first` and
    /// those of `g` from `g_first`. Lists of different lengths have no solution.
    #[doc(alias = "channel")]
    #[inline]
    pub fn inverse(&mut self, f: &[Var], f_first: i64, g: &[Var], g_first: i64) -> ConstraintId {
        if !is_within_limit(f_first) || !is_within_limit(g_first) {
            return self.reject(ModelError::Overflow);
        }
        if f.len() != g.len() {
            return self.clause([]);
        }
        self.add(&[f, g].concat(), Rule::other(Inverse { firsts: [f_first, g_first] }))
    }

    /// For each of `counts`, that many of `vars` take that value. They may take other values too.
    #[doc(alias = "gcc")]
    #[inline]
    pub fn global_cardinality(&mut self, vars: &[Var], counts: &[(i64, Var)]) -> ConstraintId {
        for &(value, total) in counts {
            self.attach(&[&[total], vars].concat(), Rule::other(Count { value }));
        }
        // The totals of distinct values share the variables between them.
        let mut distinct = counts.to_vec();
        distinct.sort_unstable();
        distinct.dedup_by_key(|count| count.0);
        distinct.retain(|count| {
            self.bounds(count.1).0 >= -(1 << 32) && self.bounds(count.1).1 <= 1 << 32
        });
        let is_covered = |&&var: &&Var| {
            let (least, most) = self.bounds(var);
            let listed = distinct.partition_point(|it| it.0 <= most)
                - distinct.partition_point(|it| it.0 < least);
            listed as i64 > most - least
        };
        let covered = vars.iter().filter(is_covered).count();
        self.linear(distinct.iter().map(|count| (1, count.1)), covered as i64..=vars.len() as i64)
    }

    /// `xs` comes before `ys`, as slices compare.
    #[inline]
    pub fn lex_less(&mut self, xs: &[Var], ys: &[Var]) -> ConstraintId {
        self.lex(xs, ys, xs.len() >= ys.len())
    }

    /// `xs` comes before `ys` or equals it, as slices compare.
    #[inline]
    pub fn lex_less_or_equal(&mut self, xs: &[Var], ys: &[Var]) -> ConstraintId {
        self.lex(xs, ys, xs.len() > ys.len())
    }

    #[inline]
    fn lex(&mut self, xs: &[Var], ys: &[Var], is_strict: bool) -> ConstraintId {
        let pairs = xs.iter().zip(ys).filter(|(x, y)| x != y);
        self.add(
            &pairs.flat_map(|(&x, &y)| [x, y]).collect::<Vec<_>>(),
            Rule::other(Lex { is_strict }),
        )
    }

    /// The values of `vars`, in order, are a word that `automaton` accepts.
    #[inline]
    pub fn regular(&mut self, vars: &[Var], automaton: &Automaton) -> ConstraintId {
        self.add(vars, Rule::other(Regular(automaton.clone())))
    }

    /// One loop goes through every node, where `next[i]` is the node after node `first + i`.
    ///
    /// ```
    /// use statewalk::csp::Model;
    /// use statewalk::prelude::*;
    ///
    /// let mut builder = Model::builder();
    /// let next = builder.ints(5, 0..5);
    /// builder.circuit(&next, 0);
    /// assert_eq!(Solver::new(Backtracking::default()).count(&builder.build()?).count, 24);
    /// # Ok::<(), statewalk::csp::ModelError>(())
    /// ```
    #[doc(alias = "Hamiltonian")]
    #[inline]
    pub fn circuit(&mut self, next: &[Var], first: i64) -> ConstraintId {
        if next.len() > 1 && is_within_limit(first) {
            for (&var, node) in next.iter().zip(first..) {
                self.attach_clause([Literal::NotEqual(var, node)]);
            }
        }
        self.subcircuit(next, first)
    }

    /// Like [`circuit`](Self::circuit), but a node that names itself is left out. All may be.
    #[inline]
    pub fn subcircuit(&mut self, next: &[Var], first: i64) -> ConstraintId {
        if !is_within_limit(first) {
            return self.reject(ModelError::Overflow);
        }
        for checks_reach in [false, true] {
            self.attach(next, Rule::other(Circuit { first, checks_reach }));
        }
        self.all_different(next, Strength::Places)
    }

    /// The nodes whose boolean in `chosen` is true form one region, or there are none. Each of the
    /// `edges` joins two positions of `chosen`, both ways; any other is a [`ModelError::Mismatch`].
    #[inline]
    pub fn connected(&mut self, chosen: &[Var], edges: &[(usize, usize)]) -> ConstraintId {
        if edges.iter().any(|&(a, b)| a.max(b) >= chosen.len()) {
            return self.reject(ModelError::Mismatch);
        }
        self.add(chosen, Rule::other(Connected::new(chosen.len(), edges)))
    }

    /// No two tasks run at once. No duration is negative, and a task of length zero may lie anywhere.
    /// Lists of different lengths are a [`ModelError::Mismatch`].
    #[doc(alias = "no_overlap", alias = "unary")]
    #[inline]
    pub fn disjunctive(&mut self, starts: &[Var], durations: &[Var]) -> ConstraintId {
        if starts.len() != durations.len() {
            return self.reject(ModelError::Mismatch);
        }
        self.attach_not_negative(durations);
        let scope: Vec<Var> = starts.iter().zip(durations).flat_map(|(&s, &d)| [s, d]).collect();
        self.add(&scope, Rule::other(Disjunctive))
    }

    /// At no time do the running tasks demand more than `capacity`. Neither it nor any duration or
    /// demand is negative. Lists of different lengths are a [`ModelError::Mismatch`].
    #[inline]
    pub fn cumulative(
        &mut self,
        starts: &[Var],
        durations: &[Var],
        demands: &[Var],
        capacity: Var,
    ) -> ConstraintId {
        if starts.len() != durations.len() || starts.len() != demands.len() {
            return self.reject(ModelError::Mismatch);
        }
        self.attach_not_negative(durations);
        self.attach_not_negative(demands);
        let tasks = (0..starts.len()).flat_map(|at| [starts[at], durations[at], demands[at]]);
        self.add(&[capacity].into_iter().chain(tasks).collect::<Vec<_>>(), Rule::other(Cumulative))
    }

    #[inline]
    fn attach_not_negative(&mut self, vars: &[Var]) {
        for &var in vars {
            if self.bounds(var).0 < 0 {
                self.attach_clause([Literal::AtLeast(var, 0)]);
            }
        }
    }
}
