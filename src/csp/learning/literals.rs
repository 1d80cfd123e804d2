//! Numbers for the literals that clauses mention, made on demand, and which of them hold.

use std::ops::Not;

use crate::csp::state::{Change, Domains, Literal, Var};

/// Twice the number of an atom, plus one for its negation. An atom is `x == v` or `x <= v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lit(pub(super) u32);

impl Lit {
    pub(super) const TRUE: Self = Self(0);

    #[inline]
    pub(super) fn of(atom: usize, is_true: bool) -> Self {
        Self(2 * atom as u32 + u32::from(!is_true))
    }

    #[inline]
    pub(super) fn atom(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// When an atom got its truth value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    /// How many decisions were in force.
    pub(super) level: u32,
    /// The change in the store's history. It means nothing at level zero.
    pub(super) change: u32,
}

/// The atoms of one variable, each list sorted by value.
#[derive(Clone, Default)]
struct Atoms {
    equal: Vec<(i64, u32)>,
    at_most: Vec<(i64, u32)>,
    /// If it has two values, the lesser. One atom then says everything.
    lesser_of_two: Option<i64>,
}

/// A variable with more atoms than this loses those that no clause uses.
const MOST_KEPT_ATOMS: usize = 1024;

pub(super) struct Literals {
    of_var: Vec<Atoms>,
    meanings: Vec<Literal>,
    /// By [`Lit::index`]. It always agrees with the domains.
    truths: Vec<Option<bool>>,
    pub(super) moments: Vec<Moment>,
    /// The literals that became true above level zero, or since the last commit.
    pub(super) trail: Vec<Lit>,
    unused: Vec<u32>,
}

impl Literals {
    #[inline]
    pub(super) fn new(root: &Domains) -> Self {
        let atoms = |var| Atoms {
            lesser_of_two: (root.size(var) == 2).then(|| root.min(var)),
            ..Atoms::default()
        };
        Self {
            of_var: root.vars().map(atoms).collect(),
            meanings: vec![Literal::AtMost(root.var(0), Var::LIMIT)],
            truths: vec![Some(true), Some(false)],
            moments: vec![Moment::default()],
            trail: Vec::new(),
            unused: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn atoms(&self) -> usize {
        self.meanings.len()
    }

    #[inline]
    pub(super) fn is_two_valued(&self, var: usize) -> bool {
        self.of_var[var].lesser_of_two.is_some()
    }

    #[inline]
    pub(super) fn meaning(&self, lit: Lit) -> Literal {
        let atom = self.meanings[lit.atom()];
        if lit.is_positive() { atom } else { !atom }
    }

    #[inline(always)]
    pub(super) fn truth(&self, lit: Lit) -> Option<bool> {
        self.truths[lit.index()]
    }

    #[inline]
    pub(super) fn level(&self, lit: Lit) -> u32 {
        self.moments[lit.atom()].level
    }

    /// The number of `literal`, and whether it is new. A new one has no truth value yet.
    #[inline]
    pub(super) fn intern(&mut self, literal: Literal, root: &Domains) -> (Lit, bool) {
        if let Some(is_true) = root.truth(literal) {
            return (Lit::of(0, is_true), false);
        }
        let (var, value) = literal.parts();
        let atoms = &mut self.of_var[var.index()];
        let is_positive = matches!(literal, Literal::Equal(..) | Literal::AtMost(..));
        let (atom, is_positive) = match (literal, atoms.lesser_of_two) {
            (Literal::Equal(..) | Literal::NotEqual(..), Some(lesser)) => {
                (Literal::AtMost(var, lesser), is_positive == (value == lesser))
            }
            (_, Some(lesser)) => (Literal::AtMost(var, lesser), is_positive),
            _ => (if is_positive { literal } else { !literal }, is_positive),
        };
        let list =
            if matches!(atom, Literal::Equal(..)) { &mut atoms.equal } else { &mut atoms.at_most };
        let value = atom.parts().1;
        match list.binary_search_by_key(&value, |entry| entry.0) {
            Ok(at) => (Lit::of(list[at].1 as usize, is_positive), false),
            Err(at) => {
                let number = self.unused.pop().map_or(self.meanings.len(), |it| it as usize);
                list.insert(at, (value, number as u32));
                if number == self.meanings.len() {
                    self.meanings.push(atom);
                    self.moments.push(Moment::default());
                    self.truths.extend([None; 2]);
                }
                self.meanings[number] = atom;
                self.truths[2 * number..][..2].fill(None);
                (Lit::of(number, is_positive), true)
            }
        }
    }

    #[inline]
    pub(super) fn set(&mut self, lit: Lit, moment: Moment) {
        (self.truths[lit.index()], self.truths[(!lit).index()]) = (Some(true), Some(false));
        self.moments[lit.atom()] = moment;
        self.trail.push(lit);
    }

    /// Gives a truth value to each atom that `change` settles.
    #[inline]
    pub(super) fn follow(&mut self, change: &Change, moment: Moment) {
        let Self { of_var, truths, moments, trail, .. } = self;
        let mut set = |atom: u32, is_true: bool| {
            let lit = Lit::of(atom as usize, is_true);
            if truths[lit.index()].is_none() {
                (truths[lit.index()], truths[(!lit).index()]) = (Some(true), Some(false));
                moments[lit.atom()] = moment;
                trail.push(lit);
            }
        };
        let (atoms, before, after) = (&of_var[change.var as usize], change.before, change.after);
        if !atoms.equal.is_empty() {
            let (low, high) = change.reach();
            if after.0 == after.1 {
                within(&atoms.equal, after.0, after.0).for_each(|(_, atom)| set(atom, true));
            }
            let gone = within(&atoms.equal, low, high).filter(|entry| change.covers(entry.0));
            gone.for_each(|(_, atom)| set(atom, false));
        }
        if after.0 > before.0 {
            within(&atoms.at_most, before.0, after.0 - 1).for_each(|(_, atom)| set(atom, false));
        }
        if after.1 < before.1 {
            within(&atoms.at_most, after.1, before.1 - 1).for_each(|(_, atom)| set(atom, true));
        }
    }

    /// Forgets what holds only above `level`, whose successor began at `first` of the trail. A literal
    /// that was made late stands on the trail later than its level, and stays.
    #[inline]
    pub(super) fn backjump(&mut self, level: u32, first: usize, mut forgotten: impl FnMut(Lit)) {
        let mut kept = first;
        for at in first..self.trail.len() {
            let lit = self.trail[at];
            if self.level(lit) <= level {
                self.trail[kept] = lit;
                kept += 1;
            } else {
                (self.truths[lit.index()], self.truths[(!lit).index()]) = (None, None);
                forgotten(lit);
            }
        }
        self.trail.truncate(kept);
    }

    /// At level zero, frees the numbers of a large domain's atoms that `is_used` refuses.
    pub(super) fn collect_garbage(&mut self, is_used: impl Fn(usize) -> bool) {
        let lists = self.of_var.iter_mut().flat_map(|atoms| [&mut atoms.equal, &mut atoms.at_most]);
        for list in lists.filter(|list| list.len() > MOST_KEPT_ATOMS) {
            for (_, atom) in list.extract_if(.., |entry| !is_used(entry.1 as usize)) {
                // With a truth value, it is never branched on.
                self.truths[2 * atom as usize..][..2].fill(Some(true));
                self.unused.push(atom);
            }
        }
    }
}

#[inline(always)]
fn within(list: &[(i64, u32)], low: i64, high: i64) -> impl Iterator<Item = (i64, u32)> {
    let first = list.partition_point(|entry| entry.0 < low);
    list[first..].iter().copied().take_while(move |entry| entry.0 <= high)
}
