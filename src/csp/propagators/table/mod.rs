//! Variables take the values of one row of a table.
//!
//! Two columns of small span are handled by `pairs`, and any other table by `compact`. Both reach
//! domain consistency.

mod compact;
mod pairs;

use std::sync::{Arc, OnceLock};

use compact::Column;
use compact::CompactTable;
pub(in crate::csp) use pairs::{Pairs, Supports};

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
#[doc(alias = "extensional", alias = "TupleSet")]
pub struct Table(Arc<Rows>);

#[derive(Debug)]
struct Rows {
    cells: Vec<i64>,
    count: usize,
    /// The length of every row, or `None` if they differ.
    arity: Option<usize>,
    pairs: Option<Pairs>,
    columns: OnceLock<Arc<[Column]>>,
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
        let pairs = if arity == Some(2) { Pairs::new(cells.as_chunks().0) } else { None };
        Self(Arc::new(Rows { cells, count, arity, pairs, columns: OnceLock::new() }))
    }

    #[inline]
    pub(in crate::csp) fn fits(&self, arity: usize) -> bool {
        self.0.count == 0 || self.0.arity == Some(arity)
    }

    #[inline]
    pub(in crate::csp) fn pairs(&self) -> Option<&Pairs> {
        self.0.pairs.as_ref()
    }

    #[inline]
    pub(in crate::csp) fn compact(&self) -> CompactTable {
        let Rows { cells, count, arity, columns, .. } = &*self.0;
        let arity = arity.unwrap_or(0);
        let column = |at| Column::new(cells.iter().copied().skip(at).step_by(arity));
        let columns = columns.get_or_init(|| (0..arity).map(column).collect());
        CompactTable { rows: *count, columns: Arc::clone(columns) }
    }
}
