//! Deciding which records of an earlier run can stand for searches of this one.

use std::collections::HashMap;

use super::entrant::Entrant;
use super::{Case, Record, Status};
use crate::Limits;

/// A proof of unsolvability this small is made again to check it.
const CHEAP_PROOF: u64 = 10_000;

/// The records of one suite and label that a file already holds.
#[derive(Default)]
pub(super) struct Earlier {
    by_instance: HashMap<String, Vec<Record>>,
    /// The instance's name for each case number.
    names: HashMap<usize, String>,
}

impl Earlier {
    #[inline]
    pub(super) fn new(records: Vec<Record>) -> Self {
        let mut earlier = Self::default();
        for record in records {
            earlier.names.entry(record.place.case).or_insert_with(|| record.instance.clone());
            earlier.by_instance.entry(record.instance.clone()).or_default().push(record);
        }
        earlier
    }

    pub(super) fn name_of(&self, case: usize) -> Option<&String> {
        self.names.get(&case)
    }

    /// Takes the record of the search that `wanted` describes.
    pub(super) fn take(&mut self, wanted: &Record) -> Option<Record> {
        let records = self.by_instance.get_mut(&wanted.instance)?;
        // A record without an origin is from before threads were recorded.
        let index = records.iter().position(|it| {
            (&it.engine, &it.variant, &it.input) == (&wanted.engine, &wanted.variant, &wanted.input)
                && it.objective == wanted.objective
                && (it.threads == wanted.threads || it.origin.is_none())
        })?;
        Some(Record { parameters: wanted.parameters.clone(), ..records.remove(index) })
    }

    /// Whether a record shows that a case which declares no input was another problem before.
    pub(super) fn contradicts(&self, instance: &str, case: &Case, limits: &Limits) -> bool {
        let Some(is_solved_by) = &case.is_solved_by else { return false };
        let is_solvable = |record: &Record| {
            let solves = |entrant: &Entrant| {
                entrant.attempt(&limits.clone().nodes(CHEAP_PROOF), false).0.status
                    == Status::Solved
            };
            case.entrants.iter().find(|entrant| entrant.name == record.engine).is_some_and(solves)
        };
        let records = self.by_instance.get(instance).into_iter().flatten();
        let mut records = records.filter(|it| it.variant == case.variant && it.input.is_none());
        records.any(|record| match (&record.fingerprint, record.status) {
            (Some(fingerprint), _) => !is_solved_by(fingerprint),
            (None, Status::Unsolvable) => {
                record.stats.expanded <= CHEAP_PROOF && is_solvable(record)
            }
            (None, _) => false,
        })
    }
}
