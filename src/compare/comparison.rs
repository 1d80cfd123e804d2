//! Running every engine on every case.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::case::Entrant;
use super::journal::Journal;
use super::record::Place;
use super::{Case, Error, Record, Results, Status, affordable_memory};
use crate::{Limits, Stats};

/// Each search gets this long unless the limits say otherwise, so that a comparison always ends.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
/// Unless told how often, a search is repeated this often while its runs fit in the budget.
const QUICK_REPEATS: usize = 5;
const REPEAT_BUDGET: Duration = Duration::from_millis(100);

/// How to run a comparison: its limits, its repeats, and where its results are kept.
///
/// ```
/// use statewalk::compare::{self, Case, Comparison};
///
/// let steps = |&n: &u32| [(n + 1) % 128, n * 2 % 128];
/// let reach = |goal| statewalk::from_fn(1, steps, move |&n| n == goal);
/// let (near, far) = (reach(10), reach(100));
/// let engines = compare::engines("bfs, a-star, beam:50")?;
/// let results = Comparison::default().repeats(3).run([
///     Case::with_engines("near", &near, engines.clone()),
///     Case::with_engines("far", &far, engines),
/// ])?;
/// assert!(results.summaries().iter().all(|summary| summary.finished == 2));
/// # Ok::<(), compare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Comparison {
    limits: Limits,
    repeats: Option<usize>,
    suite: String,
    shard: Option<(usize, usize)>,
    file: Option<PathBuf>,
    resumes: bool,
}

impl Comparison {
    /// Sets the limits of each search. Without a time limit it gets five seconds, and without a
    /// memory limit half of what is free. Cancelling ends the comparison with what it has.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Times each search that finishes this many times, and at least once. The default is up to
    /// five times, while the runs fit in a tenth of a second.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats: Some(repeats), ..self }
    }

    /// Names this list of cases, so that its records stay apart from others in the same files.
    pub fn suite(self, name: impl Into<String>) -> Self {
        Self { suite: name.into(), ..self }
    }

    /// Runs only every `count`th case, beginning with case `index`, counted from 1.
    /// [`Results::read`] merges the shards' files.
    pub fn shard(self, index: usize, count: usize) -> Self {
        Self { shard: Some((index, count)), ..self }
    }

    /// Appends each record to this file, as a line of JSON, the moment that it is made.
    pub fn append_to(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), resumes: false, ..self }
    }

    /// Like [`append_to`](Self::append_to), but takes the records of this suite that the file
    /// already holds as they are, and runs only the rest.
    pub fn resume(self, path: impl Into<PathBuf>) -> Self {
        Self { resumes: true, ..self.append_to(path) }
    }

    /// Runs each case's engines on it. Every solution is replayed against its problem; a wrong
    /// one, like a panic, makes a failed record.
    ///
    /// # Errors
    /// If there is no such shard, or the file cannot be read or written.
    pub fn run<'p>(&self, cases: impl IntoIterator<Item = Case<'p>>) -> Result<Results, Error> {
        let cases: Vec<_> = cases.into_iter().collect();
        let mut run = self.begin(cases.len())?;
        let mut records = Vec::new();
        for case in &cases {
            records.extend(run.next(case, &|_, _| ())?.into_iter().map(|(record, _)| record));
        }
        Ok(records.into_iter().collect())
    }

    pub(crate) fn begin(&self, cases: usize) -> Result<Run<'_>, Error> {
        if let Some((index, count)) = self.shard.filter(|(i, count)| !(1..=*count).contains(i)) {
            return Err(Error::Shard { index, count });
        }
        let (journal, kept) = self.file.as_deref().map(Journal::open).transpose()?.unzip();
        let kept = kept.filter(|_| self.resumes).unwrap_or_default();
        let (own, foreign): (Vec<_>, Vec<_>) =
            kept.into_iter().partition(|record| record.place.suite == self.suite);
        let key = |record: &Record| (record.instance.clone(), record.contender());
        let limits = self.limits.clone();
        let (time, memory) = (limits.max_time(), limits.max_memory());
        Ok(Run {
            comparison: self,
            limits: limits
                .time(time.unwrap_or(DEFAULT_TIMEOUT))
                .memory(memory.unwrap_or_else(affordable_memory)),
            journal,
            finished: own.into_iter().rev().map(|record| (key(&record), record)).collect(),
            foreign: foreign.len(),
            names: HashMap::new(),
            place: Place { suite: self.suite.clone(), case: 0, cases, engines: 0 },
        })
    }
}

/// A comparison under way, which takes its cases one at a time.
pub(crate) struct Run<'c> {
    comparison: &'c Comparison,
    limits: Limits,
    journal: Option<Journal>,
    /// Records of an earlier run, by instance and contender.
    finished: HashMap<(String, String), Record>,
    /// How many records of other suites the resumed file holds.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) foreign: usize,
    /// How often each name has been used with each variant.
    names: HashMap<(String, Option<String>), usize>,
    place: Place,
}

impl Run<'_> {
    /// The records of the next case, each with its solution's states if they were written.
    /// `announce` hears of each search before it runs, with its engine's index.
    pub(crate) fn next(
        &mut self,
        case: &Case,
        announce: &dyn Fn(&Record, usize),
    ) -> Result<Vec<(Record, Vec<String>)>, Error> {
        let instance = self.unique_name(case);
        let (shard, shards) = self.comparison.shard.unwrap_or((1, 1));
        let is_ours = self.place.case % shards == shard - 1;
        self.place.case += 1;
        self.place.engines = case.entrants.len();

        let mut rows = Vec::new();
        for (index, entrant) in case.entrants.iter().enumerate().filter(|_| is_ours) {
            let mut record = self.blank(&instance, case, entrant);
            if let Some(kept) = self.finished.remove(&(instance.clone(), record.contender())) {
                rows.push((kept, Vec::new()));
            } else if !self.limits.is_cancelled() {
                announce(&record, index);
                let states = self.measure(entrant, &mut record);
                if case.ignores_paths {
                    (record.cost, record.steps) = (None, None);
                }
                // A cancelled search says nothing about its engine, so a resumed run repeats it.
                let was_cut = record.status == Status::Stopped && self.limits.is_cancelled();
                if let Some(journal) = self.journal.as_ref().filter(|_| !was_cut) {
                    journal.append(&record)?;
                }
                rows.push((record, states));
            }
        }
        Ok(rows)
    }

    fn unique_name(&mut self, case: &Case) -> String {
        let mut name = case.name.clone();
        loop {
            let uses = self.names.entry((name.clone(), case.variant.clone())).or_default();
            *uses += 1;
            if *uses == 1 {
                return name;
            }
            name = format!("{name} #{uses}");
        }
    }

    fn blank(&self, instance: &str, case: &Case, entrant: &Entrant) -> Record {
        Record {
            instance: instance.to_owned(),
            engine: entrant.name.clone(),
            variant: case.variant.clone(),
            guarantee: entrant.guarantee,
            status: Status::Stopped,
            reason: None,
            cost: None,
            steps: None,
            stats: Stats::default(),
            fastest: Duration::ZERO,
            slowest: Duration::ZERO,
            runs: 0,
            place: self.place.clone(),
        }
    }

    fn measure(&self, entrant: &Entrant, record: &mut Record) -> Vec<String> {
        let first = entrant.attempt(&self.limits, true);
        let mut times = vec![first.stats.elapsed];
        while first.status.is_finished() && self.wants_another(&times) {
            let again = entrant.attempt(&self.limits, false);
            if again.status != first.status {
                break;
            }
            times.push(again.stats.elapsed);
        }
        times.sort_unstable();
        let runs = times.len();
        (record.status, record.reason) = (first.status, first.reason);
        record.stats =
            Stats { elapsed: (times[(runs - 1) / 2] + times[runs / 2]) / 2, ..first.stats };
        (record.fastest, record.slowest, record.runs) = (times[0], times[runs - 1], runs);
        (record.cost, record.steps) = first.found.as_ref().map(|f| (f.cost, f.steps)).unzip();
        first.found.map(|found| found.states).unwrap_or_default()
    }

    fn wants_another(&self, times: &[Duration]) -> bool {
        match self.comparison.repeats {
            Some(repeats) => times.len() < repeats,
            None => {
                times.len() < QUICK_REPEATS
                    && times.iter().sum::<Duration>() + times[0] < REPEAT_BUDGET
            }
        }
    }
}
