//! The Compact-Table algorithm of Demeulenaere and others: a set of bits tells which rows are live.
//!
//! The state holds that set, and then for each column how many of its values are still counted, and
//! for each value the first part of its rows that may still be live.

use std::sync::Arc;

use crate::csp::propagator::Propagator;
use crate::csp::state::{Conflict, Domains, Literal, Reason, Run, Store, Var};

/// In the state of a value that has left its variable.
const GONE: u64 = u64::MAX;
/// In the count of a column that has not run yet.
const UNSEEN: u64 = u64::MAX;

/// Some rows: the number of a word of the set, and bits in it.
type Part = (u32, u64);

#[derive(Debug)]
pub(super) struct Column {
    /// Its distinct values in rising order, and the rows of each.
    values: Vec<(i64, Vec<Part>)>,
}

impl Column {
    pub(super) fn new(cells: impl Iterator<Item = i64>) -> Self {
        let mut cells: Vec<(i64, usize)> = cells.zip(0..).collect();
        cells.sort_unstable();
        let part = |cells: &[(i64, usize)]| {
            ((cells[0].1 / 64) as u32, cells.iter().fold(0, |bits, cell| bits | 1 << (cell.1 % 64)))
        };
        let rows = |cells: &[(i64, usize)]| {
            cells.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(part).collect()
        };
        Self {
            values: cells
                .chunk_by(|a, b| a.0 == b.0)
                .map(|cells| (cells[0].0, rows(cells)))
                .collect(),
        }
    }
}

#[inline]
fn kill(live: &mut [u64], rows: &[Part]) {
    for &(word, bits) in rows {
        live[word as usize] &= !bits;
    }
}

#[inline]
fn first_live(live: &[u64], rows: &[Part]) -> Option<usize> {
    rows.iter().position(|&(word, bits)| live[word as usize] & bits != 0)
}

pub(in crate::csp) struct CompactTable {
    pub(super) rows: usize,
    pub(super) columns: Arc<[Column]>,
}

impl CompactTable {
    #[inline]
    fn all_rows(&self) -> Vec<u64> {
        (0..self.rows)
            .step_by(64)
            .map(|first| u64::MAX >> (64 - (self.rows - first).min(64)))
            .collect()
    }

    /// Each column with its variable, and the word of the state where its part begins.
    #[inline]
    fn columns<'a>(&'a self, scope: &'a [Var]) -> impl Iterator<Item = (&'a Column, Var, usize)> {
        self.columns.iter().zip(scope).scan(self.rows.div_ceil(64), |next, (column, &var)| {
            Some((column, var, std::mem::replace(next, *next + 1 + column.values.len())))
        })
    }

    /// Kills the rows of each value that has gone since the last run.
    #[inline]
    fn update(&self, scope: &[Var], store: &mut Store, live: &mut [u64]) -> Result<(), Conflict> {
        for (column, var, count) in self.columns(scope) {
            if store.state(count) == UNSEEN {
                let listed: Vec<Run> = column.values.iter().map(|it| (it.0, it.0)).collect();
                store.keep_runs(var, &listed)?;
            } else if store.state(count) == store.size(var) {
                continue;
            }
            for ((value, rows), at) in column.values.iter().zip(count + 1..) {
                if store.state(at) != GONE && !store.contains(var, *value) {
                    kill(live, &rows[store.state(at) as usize..]);
                    store.set_state(at, GONE);
                }
            }
            store.set_state(count, store.size(var));
        }
        if live.iter().all(|&word| word == 0) { Err(Conflict) } else { Ok(()) }
    }

    /// Removes each value that has no live row.
    #[inline]
    fn filter(&self, scope: &[Var], store: &mut Store, live: &[u64]) -> Result<(), Conflict> {
        for (column, var, count) in self.columns(scope) {
            if store.state(count) == 1 {
                continue;
            }
            for ((value, rows), at) in column.values.iter().zip(count + 1..) {
                let first = store.state(at);
                if first == GONE {
                    continue;
                }
                if let Some(skipped) = first_live(live, &rows[first as usize..]) {
                    store.set_state(at, first + skipped as u64);
                } else {
                    store.remove(var, *value)?;
                    store.set_state(at, GONE);
                    store.set_state(count, store.state(count) - 1);
                }
            }
        }
        Ok(())
    }
}

impl Propagator for CompactTable {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        let mut live = std::mem::take(&mut store.scratch);
        live.clear();
        live.extend((0..self.rows.div_ceil(64)).map(|word| store.state(word)));
        let result = self.update(scope, store, &mut live).and_then(|()| {
            live.iter().enumerate().for_each(|(word, &bits)| store.set_state(word, bits));
            self.filter(scope, store, &live)
        });
        store.scratch = live;
        result
    }

    #[inline]
    fn is_idempotent(&self) -> bool {
        true
    }

    #[inline]
    fn initial_state(&self) -> Vec<u64> {
        let mut state = self.all_rows();
        for column in self.columns.iter() {
            state.push(UNSEEN);
            state.resize(state.len() + column.values.len(), 0);
        }
        state
    }

    /// Names missing values until they have killed every row, beginning with those that cost nothing.
    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        let mut live = self.all_rows();
        for (column, var, _) in self.columns(scope) {
            let lost = column.values.iter().filter(|it| !reason.root.contains(var, it.0));
            lost.for_each(|(_, rows)| kill(&mut live, rows));
        }
        let mut order: Vec<_> = self.columns(scope).collect();
        order
            .sort_unstable_by_key(|&(_, var, at)| (!reason.is_subject(var), domains.size(var), at));
        for (column, var, _) in order {
            let known = reason.literals.len();
            for (value, rows) in &column.values {
                if !domains.contains(var, *value) && first_live(&live, rows).is_some() {
                    kill(&mut live, rows);
                    reason.add(Literal::NotEqual(var, *value));
                }
            }
            reason.shorten(var, known);
        }
        live.iter().all(|&word| word == 0)
    }
}
