//! The records of a comparison, arranged by engine and instance for plotting.

use super::pen::Pen;
use crate::compare::record::grouped;
use crate::compare::{Record, Results};

/// All the engines of a comparison.
pub(super) struct Lineup<'r> {
    pub(super) results: &'r Results,
    pub(super) engines: Vec<Engine<'r>>,
    pub(super) instances: Vec<&'r str>,
}

pub(super) struct Engine<'r> {
    pub(super) name: String,
    pub(super) pen: Pen,
    pub(super) records: Vec<&'r Record>,
}

impl<'r> Lineup<'r> {
    pub(super) fn new(results: &'r Results) -> Self {
        let engine = |(index, records): (usize, Vec<&'r Record>)| Engine {
            name: records[0].contender(),
            pen: Pen(index),
            records,
        };
        let engines = grouped(results.records(), Record::contender).into_iter().enumerate();
        let instances = grouped(results.records(), |record| &record.instance);
        let instances = instances.iter().map(|records| records[0].instance.as_str()).collect();
        Self { results, engines: engines.map(engine).collect(), instances }
    }
}
