//! Variables take the values of one row of a table.

use std::sync::Arc;

use crate::csp::builder::is_within_limit;
use crate::csp::domains::bits;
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
    /// For each value, those beside it.
    rows: [u64; 64],
}

impl Supports {
    fn both_ways(pairs: &[[i64; 2]]) -> Option<[Self; 2]> {
        let start = |column: usize| {
            let values = || pairs.iter().map(|pair| pair[column]);
            let (least, most) = (values().min()?, values().max()?);
            (is_within_limit(least) && most < least + 64).then_some(least)
        };
        let starts = [start(0)?, start(1)?];
        Some([(0, 1), (1, 0)].map(|(from, to)| {
            let mut rows = [0; 64];
            for pair in pairs {
                rows[(pair[from] - starts[from]) as usize] |= 1 << (pair[to] - starts[to]);
            }
            Self { start: starts[from], rows }
        }))
    }

    fn beside(&self, values: u64) -> u64 {
        bits(values).fold(0, |union, bit| union | self.rows[bit])
    }

    #[inline]
    pub(in crate::csp) fn beside_value(&self, value: i64) -> u64 {
        usize::try_from(value - self.start)
            .ok()
            .and_then(|bit| self.rows.get(bit))
            .map_or(0, |&row| row)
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
                store.retain_bits(scope[to], supports[to].start, beside)?;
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
