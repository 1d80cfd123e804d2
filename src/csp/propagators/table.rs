//! Variables take the values of one row of a table.

use std::sync::Arc;

use crate::csp::builder::is_within_limit;
use crate::csp::{Conflict, Store, Var};

/// The combinations of values that a [`table`](crate::csp::ModelBuilder::table) constraint
/// allows. Clones share the rows.
///
/// ```
/// use statewalk::csp::{Model, Table};
///
/// let beats = Table::new([[0, 2], [1, 0], [2, 1]]);
/// let mut builder = Model::builder();
/// let (winner, loser) = (builder.int(0..3), builder.constant(0));
/// builder.table(&[winner, loser], &beats);
/// assert_eq!(builder.build()?.solve().unwrap().value(winner), Some(1));
/// # Ok::<(), statewalk::csp::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(Arc<Rows>);

#[derive(Debug)]
struct Rows {
    cells: Vec<i64>,
    count: usize,
    /// The length of every row, or `None` if they differ.
    arity: Option<usize>,
    /// For two columns of at most 64 values: from the first to the second, and back.
    supports: Option<[Supports; 2]>,
}

/// Maps a set of values in one column to the values beside them in the other.
#[derive(Debug)]
pub(in crate::csp) struct Supports {
    /// The value that bit zero stands for, in the column looked up.
    pub(in crate::csp) start: i64,
    /// The answer for each group of four bits, so that a look-up has no branch on the values.
    pub(in crate::csp) nibbles: Vec<[u64; 16]>,
}

impl Supports {
    fn both_ways(pairs: &[[i64; 2]]) -> Option<[Self; 2]> {
        let span = |column: usize| {
            let values = || pairs.iter().map(|pair| pair[column]);
            let (least, most) = (values().min()?, values().max()?);
            (is_within_limit(least) && most < least + 64).then_some((least, most))
        };
        let spans = [span(0)?, span(1)?];
        Some([0, 1].map(|from| {
            let (start, last) = spans[from];
            let mut nibbles = vec![[0; 16]; (last - start) as usize / 4 + 1];
            for pair in pairs {
                let bit = (pair[from] - start) as usize;
                nibbles[bit / 4][1 << (bit % 4)] |= 1 << (pair[1 - from] - spans[1 - from].0);
            }
            for answers in &mut nibbles {
                for set in 1..16_usize {
                    answers[set] = answers[set & (set - 1)] | answers[1 << set.trailing_zeros()];
                }
            }
            Self { start, nibbles }
        }))
    }

    #[inline(always)]
    pub(in crate::csp) fn beside(&self, mut values: u64) -> u64 {
        self.nibbles.iter().fold(0, |union, answers| {
            let answer = answers[values as usize & 15];
            values >>= 4;
            union | answer
        })
    }
}

impl Table {
    /// A table of these rows, which all have one value for each variable that it will constrain.
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Self {
        let (mut cells, mut count, mut arity) = (Vec::new(), 0, None);
        for row in rows {
            let row = row.as_ref();
            arity = (count == 0 || arity == Some(row.len())).then_some(row.len());
            cells.extend_from_slice(row);
            count += 1;
        }
        let supports =
            if arity == Some(2) { Supports::both_ways(cells.as_chunks().0) } else { None };
        Self(Arc::new(Rows { cells, count, arity, supports }))
    }

    #[inline]
    pub(in crate::csp) fn fits(&self, arity: usize) -> bool {
        self.0.count == 0 || self.0.arity == Some(arity)
    }

    #[inline]
    pub(in crate::csp) fn supports(&self) -> Option<&[Supports; 2]> {
        self.0.supports.as_ref()
    }

    pub(super) fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        if let Some(supports) = self.supports() {
            for (from, to) in [(0, 1), (1, 0)] {
                let beside = supports[from].beside(store.window(scope[from], supports[from].start));
                store.keep_window(scope[to], supports[to].start, beside)?;
            }
            return Ok(());
        }
        let live: Vec<&[i64]> = (0..self.0.count)
            .map(|row| &self.0.cells[row * scope.len()..][..scope.len()])
            .filter(|row| scope.iter().zip(*row).all(|(&var, &value)| store.contains(var, value)))
            .collect();
        if live.is_empty() {
            return Err(Conflict);
        }
        for (column, &var) in scope.iter().enumerate() {
            let mut used: Vec<i64> = live.iter().map(|row| row[column]).collect();
            used.sort_unstable();
            used.dedup();
            store.keep_runs(var, used.into_iter().map(|value| (value, value)))?;
        }
        Ok(())
    }
}
