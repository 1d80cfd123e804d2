//! Seeded random models, of every built-in constraint.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use statewalk::csp::{
    Automaton, Conflict, Literal, Model, ModelBuilder, Store, Strength, Table, Var,
};

/// The kinds of constraint. The last is a user's, which gives no reasons.
pub(crate) const KINDS: usize = 24;

pub(crate) struct Generator {
    random: Pcg32,
    builder: ModelBuilder,
    vars: Vec<Var>,
    /// Most values lie below this.
    size: i64,
}

impl Generator {
    pub(crate) fn new(seed: u64) -> Self {
        let mut generator = Self {
            random: Pcg32::new(seed, 1),
            builder: Model::builder(),
            vars: Vec::new(),
            size: 0,
        };
        generator.size = 4 + generator.below(3);
        for _ in 0..6 + generator.below(3) {
            // Some have a far value too, so that each layout of a domain is used.
            let far = [None, None, None, None, Some(40), Some(-100), Some(5000)]
                [generator.below(7) as usize];
            let (size, gap) =
                (if generator.below(6) == 0 { 2 } else { generator.size }, generator.below(12));
            generator
                .vars
                .push(generator.builder.one_of((0..size).filter(|&it| it != gap).chain(far)));
        }
        generator
    }

    pub(crate) fn finish(self) -> Model {
        self.builder.build().unwrap()
    }

    pub(crate) fn below(&mut self, bound: i64) -> i64 {
        i64::from(self.random.next_u32()) % bound
    }

    /// Seldom one twice.
    fn some(&mut self, count: usize) -> Vec<Var> {
        for at in 0..count {
            let other = at + self.below((self.vars.len() - at) as i64) as usize;
            self.vars.swap(at, other);
        }
        let mut some = self.vars[..count].to_vec();
        if self.below(12) == 0 {
            some[0] = some[count - 1];
        }
        some
    }

    pub(crate) fn literal(&mut self) -> Literal {
        let kind = [Literal::Equal, Literal::NotEqual, Literal::AtMost, Literal::AtLeast]
            [self.below(4) as usize];
        kind(self.some(1)[0], self.below(self.size))
    }

    fn constants(&mut self, count: usize, most: i64) -> Vec<Var> {
        let values: Vec<i64> = (0..count).map(|_| 1 + self.below(most)).collect();
        values.into_iter().map(|value| self.builder.constant(value)).collect()
    }

    pub(crate) fn post(&mut self, kind: usize) {
        let (x, size, value) = (self.some(6), self.size, self.below(self.size));
        let literals = [(); 3].map(|()| self.literal());
        let terms: Vec<_> = x[..4].iter().map(|&var| (self.below(7) - 3, var)).collect();
        let strength = [Strength::Value, Strength::Places, Strength::Bounds, Strength::Domain]
            [self.below(4) as usize];
        let rows: Vec<[i64; 3]> =
            (0..size * size * 2).map(|_| [(); 3].map(|()| self.below(size))).collect();
        let lengths = if matches!(kind, 21 | 22) { self.constants(4, 2) } else { Vec::new() };
        let m = &mut self.builder;
        match kind {
            0 => m.all_different(&x[..size as usize], strength),
            1 => m.all_different_offsets(x[..4].iter().copied().zip(0..), strength),
            2 => m.linear(terms, value..=value + 1),
            3 => m.linear_iff(literals[0], terms, ..value),
            4 => m.linear_iff(literals[0], terms, value..=value),
            5 => m.equal_iff(literals[0], x[0], x[1]),
            6 => m.clause(literals),
            7 => m.abs(x[0], x[1]),
            8 if value % 2 == 0 => m.maximum(&x[1..4], x[0]),
            8 => m.minimum(&x[1..4], x[0]),
            9 => m.times(x[0], x[1], x[2]),
            10 if value % 2 == 0 => m.divide(x[0], x[1], x[2]),
            10 => m.remainder(x[0], x[1], x[2]),
            11 => m.count(&x[1..], value, x[0]),
            12 => m.element(&x[2..], x[0], x[1]),
            13 => m.table(&x[..3], &Table::new(&rows)),
            14 => m.table(
                &x[..2],
                &Table::new(
                    rows[..rows.len() / 2].iter().map(|row| &row[..2]).chain([&[-100, 1][..]]),
                ),
            ),
            15 => {
                let steps = rows[..3 * size as usize]
                    .iter()
                    .map(|row| (row[0] as usize % 3, row[1], row[2] as usize % 3));
                m.regular(&x[..5], &Automaton::new(0, [0, 1], steps))
            }
            16 => m.inverse(&x[..3], 0, &x[3..], 0),
            17 => m.lex_less(&x[..3], &x[3..]),
            18 => m.circuit(&x[..size as usize], 0),
            19 => m.subcircuit(&x[..size as usize], 0),
            20 => m.connected(&x, &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (1, 4)]),
            21 => m.disjunctive(&x[..3], &[lengths[0], lengths[1], x[3]]),
            22 => {
                m.cumulative(&x[..4], &lengths, &[lengths[3], lengths[0], lengths[1], x[4]], x[5])
            }
            _ => m.post(&x[..3], has_even_sum),
        };
    }
}

fn has_even_sum(scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
    let Some(known) = store.values_of(&scope[1..]) else { return Ok(()) };
    store.retain(scope[0], |value| (value + known.iter().sum::<i64>()) % 2 == 0)
}

/// A model with a handful of constraints, and its generator's next literals.
pub(crate) fn model(seed: u64) -> (Model, [Literal; 6]) {
    let mut generator = Generator::new(seed);
    for _ in 0..4 + generator.below(4) {
        let kind = generator.below(KINDS as i64);
        generator.post(kind as usize);
    }
    let literals = [(); 6].map(|()| generator.literal());
    (generator.finish(), literals)
}

/// `0..usual`, or as many as the environment variable `STATEWALK_MODELS` asks for.
pub(crate) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("STATEWALK_MODELS").map_or(usual, |count| count.parse().unwrap())
}
