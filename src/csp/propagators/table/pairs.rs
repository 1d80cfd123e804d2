//! A table of two columns, as a set of supports for each value.

use std::sync::Arc;

use crate::csp::propagator::{Priority, Propagator};
use crate::csp::state::{Conflict, Domains, Reason, Store, Var, is_within_limit};
use crate::support::bits::set_bits;

/// The most words that the values of a column may span.
const WIDEST: usize = 8;

/// From the first column to the second, and back.
#[derive(Clone, Debug)]
pub(in crate::csp) struct Pairs(pub(in crate::csp) Arc<[Supports; 2]>);

/// Maps a set of values in one column to the values beside them in the other.
#[derive(Debug)]
pub(in crate::csp) struct Supports {
    /// The value that bit zero stands for, in the column looked up.
    pub(in crate::csp) start: i64,
    /// The words in a set of either column's values: 1, 2 or `WIDEST`.
    pub(in crate::csp) width: usize,
    /// For each value, those beside it.
    rows: Vec<u64>,
}

impl Supports {
    /// For a width of one.
    #[inline]
    pub(in crate::csp) fn beside_value(&self, value: i64) -> u64 {
        usize::try_from(value - self.start)
            .ok()
            .and_then(|bit| self.rows.get(bit))
            .map_or(0, |&row| row)
    }

    #[inline]
    fn beside<const WIDTH: usize>(&self, var: Var, domains: &Domains) -> [u64; WIDTH] {
        let mut union = [0; WIDTH];
        let blocks = self.rows.as_chunks::<WIDTH>().0.as_chunks::<64>().0;
        for (block, start) in blocks.iter().zip((self.start..).step_by(64)) {
            for bit in set_bits(domains.bits(var, start)) {
                union.iter_mut().zip(block[bit % 64]).for_each(|(union, word)| *union |= word);
            }
        }
        union
    }
}

impl Pairs {
    #[inline]
    pub(super) fn new(pairs: &[[i64; 2]]) -> Option<Self> {
        let extent = |column: usize| {
            let values = || pairs.iter().map(|pair| pair[column]);
            let (least, most) = (values().min()?, values().max()?);
            is_within_limit(least).then_some((least, most.abs_diff(least)))
        };
        let [first, second] = [extent(0)?, extent(1)?];
        let width =
            [1, 2, WIDEST].into_iter().find(|&it| first.1.max(second.1) < 64 * it as u64)?;
        let starts = [first.0, second.0];
        Some(Self(Arc::new([(0, 1), (1, 0)].map(|(from, to)| {
            let mut rows = vec![0; 64 * width * width];
            for pair in pairs {
                let [row, bit] = [from, to].map(|column| (pair[column] - starts[column]) as usize);
                rows[row * width + bit / 64] |= 1 << (bit % 64);
            }
            Supports { start: starts[from], width, rows }
        }))))
    }

    fn revise<const WIDTH: usize>(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        // Which variable changes first shows in explanations and in failure weights.
        for (from, to) in if WIDTH == 1 { [(0, 1), (1, 0)] } else { [(1, 0), (0, 1)] } {
            let (beside, start) =
                (self.0[from].beside::<WIDTH>(scope[from], store), self.0[to].start);
            if WIDTH == 1 {
                store.retain_bits(scope[to], start, beside[0])?;
            } else {
                let mut windows = beside.iter().zip((start..).step_by(64));
                if windows.all(|(word, start)| word & store.bits(scope[to], start) == 0) {
                    return Err(Conflict);
                }
                store.between(scope[to], start, start + 64 * WIDTH as i64 - 1)?;
                for (kept, start) in beside.into_iter().zip((start..).step_by(64)) {
                    store.remove_bits(scope[to], start, !kept)?;
                }
            }
        }
        Ok(())
    }

    /// One variable has only values whose supports the other lacks.
    fn refute<const WIDTH: usize>(
        &self,
        scope: &[Var],
        domains: &Domains,
        reason: &mut Reason<'_>,
    ) -> bool {
        let rank = |at: usize| (!reason.is_subject(scope[at]), domains.size(scope[at]));
        let (from, to) = if rank(0) <= rank(1) { (0, 1) } else { (1, 0) };
        let (beside, start) =
            (self.0[from].beside::<WIDTH>(scope[from], domains), self.0[to].start);
        let mut windows = beside.iter().zip((start..).step_by(64));
        if windows.any(|(word, start)| word & domains.bits(scope[to], start) != 0) {
            return false;
        }
        reason.add_domain(scope[from]);
        reason.lacks_bits(scope[to], start, &beside);
        true
    }
}

impl Propagator for Pairs {
    #[inline]
    fn propagate(&self, scope: &[Var], store: &mut Store) -> Result<(), Conflict> {
        match self.0[0].width {
            1 => self.revise::<1>(scope, store),
            2 => self.revise::<2>(scope, store),
            _ => self.revise::<WIDEST>(scope, store),
        }
    }

    #[inline]
    fn priority(&self) -> Priority {
        Priority::Early
    }

    #[inline]
    fn is_idempotent(&self) -> bool {
        true
    }

    #[inline]
    fn explain(&self, scope: &[Var], domains: &Domains, reason: &mut Reason<'_>) -> bool {
        match self.0[0].width {
            1 => self.refute::<1>(scope, domains, reason),
            2 => self.refute::<2>(scope, domains, reason),
            _ => self.refute::<WIDEST>(scope, domains, reason),
        }
    }
}
