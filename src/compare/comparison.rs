//! Running every engine on every case.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::entrant::Entrant;
use super::journal::Journal;
use super::record::Place;
use super::resume::Earlier;
use super::{Case, Error, Origin, Record, Results, Status, affordable_memory};
use crate::{Limits, Stats};

/// Each search gets this long unless the limits say otherwise, so that a comparison always ends.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
/// Unless told how often, a search is repeated this often while its runs fit in the budget.
const QUICK_REPEATS: usize = 5;
const REPEAT_BUDGET: Duration = Duration::from_millis(100);
/// A first run this short is mostly cold caches and page faults.
const WARM_UP: Duration = Duration::from_millis(5);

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
    /// See [`Self::digest_suite`].
    former_suite: Option<String>,
    label: Option<String>,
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
    /// five times, while the runs fit in a tenth of a second, after one untimed run if it is short.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats: Some(repeats), ..self }
    }

    /// Names this list of cases, so that its records stay apart from others in the same files.
    pub fn suite(self, name: impl Into<String>) -> Self {
        Self { suite: name.into(), ..self }
    }

    /// Names the suite by a digest of all its input, so that a case is known by its number whatever
    /// it is called. A resumed file may know the suite by its `former` name.
    #[cfg(feature = "cli")]
    pub(crate) fn digest_suite(self, name: String, former: String) -> Self {
        Self { former_suite: Some(former), ..self.suite(name) }
    }

    /// Names this run, say by a commit or a machine. Merged with runs of other labels, its engines
    /// get rows of their own.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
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

    /// Like [`append_to`](Self::append_to), but takes the records of this suite and label that the
    /// file already holds, and runs only the rest.
    ///
    /// A case is run again if its [input](Case::input) differs. If it declares none, its stored
    /// solutions are followed through the problem, and one that no longer solves it is an error.
    /// That misses a change that leaves them valid, such as a new short cut.
    pub fn resume(self, path: impl Into<PathBuf>) -> Self {
        Self { resumes: true, ..self.append_to(path) }
    }

    /// Runs each case's engines on it. Every solution is replayed against its problem; a wrong
    /// one, like a panic, makes a failed record.
    ///
    /// # Errors
    /// If there is no such shard, the file cannot be read or written, or it is being resumed and
    /// holds results for another problem of the same name.
    pub fn run<'p>(&self, cases: impl IntoIterator<Item = Case<'p>>) -> Result<Results, Error> {
        let cases: Vec<_> = cases.into_iter().collect();
        let mut run = self.begin(cases.len())?;
        let mut records = Vec::new();
        for case in &cases {
            records.extend(run.next(case, &|_, _| ())?.into_iter().map(|(record, _)| record));
        }
        Ok(records.into_iter().collect())
    }

    #[inline]
    pub(crate) fn begin(&self, cases: usize) -> Result<Run<'_>, Error> {
        if let Some((index, count)) = self.shard.filter(|(i, count)| !(1..=*count).contains(i)) {
            return Err(Error::Shard { index, count });
        }
        let (journal, kept) = self.file.as_deref().map(Journal::open).transpose()?.unzip();
        let kept = kept.filter(|_| self.resumes).unwrap_or_default();
        let is_former = |record: &&Record| Some(&record.place.suite) == self.former_suite.as_ref();
        let suite = kept.iter().find(is_former).map_or(&self.suite, |it| &it.place.suite).clone();
        let is_own = |it: &Record| it.place.suite == suite && it.label() == self.label.as_deref();
        let (own, foreign): (Vec<_>, Vec<_>) = kept.into_iter().partition(is_own);

        let (time, memory) = (self.limits.max_time(), self.limits.max_memory());
        let limits = (self.limits.clone())
            .time(time.unwrap_or(DEFAULT_TIMEOUT))
            .memory(memory.unwrap_or_else(affordable_memory));
        Ok(Run {
            comparison: self,
            origin: Arc::new(Origin::now(self.label.clone(), &limits)),
            limits,
            journal,
            earlier: Earlier::new(own),
            foreign: foreign.len(),
            names: HashMap::new(),
            place: Place { suite, case: 0, cases, engines: 0 },
        })
    }
}

/// A comparison under way, which takes its cases one at a time.
pub(crate) struct Run<'c> {
    comparison: &'c Comparison,
    limits: Limits,
    journal: Option<Journal>,
    origin: Arc<Origin>,
    earlier: Earlier,
    /// How many records of other suites or labels the resumed file holds.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) foreign: usize,
    /// How often each name has been used with each variant.
    names: HashMap<(String, Option<String>), usize>,
    place: Place,
}

impl Run<'_> {
    /// The records of the next case, each with its solution's states if they were written.
    /// `announce` hears of each search before it runs, with its engine's index.
    #[inline]
    pub(crate) fn next(
        &mut self,
        case: &Case,
        announce: &dyn Fn(&Record, usize),
    ) -> Result<Vec<(Record, Vec<String>)>, Error> {
        let (shard, shards) = self.comparison.shard.unwrap_or((1, 1));
        let is_ours = self.place.case % shards == shard - 1;
        self.place.case += 1;
        self.place.engines = case.entrants.len();
        let mut instance = self.unique_name(case);
        if !is_ours {
            return Ok(Vec::new());
        }
        // A name may hold a file's path, which can be spelt in many ways.
        if self.comparison.former_suite.is_some() {
            instance = self.earlier.name_of(self.place.case).cloned().unwrap_or(instance);
        }
        if let Some(journal) = &self.journal
            && self.earlier.contradicts(&instance, case, &self.limits)
        {
            return Err(Error::Changed { path: journal.path.clone(), instance });
        }

        let mut rows = Vec::new();
        for (index, entrant) in case.entrants.iter().enumerate() {
            let mut record = self.blank(&instance, case, entrant);
            if let Some(kept) = self.earlier.take(&record) {
                rows.push((kept, Vec::new()));
            } else if !self.limits.is_cancelled() {
                announce(&record, index);
                let states = self.measure(entrant, &mut record);
                if case.ignores_paths {
                    (record.cost, record.steps, record.lower_bound) = (None, None, None);
                    record.history.clear();
                }
                // Only a file can be resumed, and a declared input needs no other check.
                record.fingerprint.take_if(|_| self.journal.is_none() || case.input.is_some());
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
            threads: entrant.threads,
            variant: case.variant.clone(),
            objective: case.objective.clone(),
            parameters: case.parameters.clone(),
            guarantee: entrant.guarantee,
            status: Status::Stopped,
            reason: None,
            cost: None,
            steps: None,
            lower_bound: None,
            history: Vec::new(),
            stats: Stats::default(),
            fastest: Duration::ZERO,
            slowest: Duration::ZERO,
            runs: 0,
            origin: Some(Arc::clone(&self.origin)),
            place: self.place.clone(),
            times: Vec::new(),
            input: case.input.clone(),
            fingerprint: None,
            shows_label: false,
        }
    }

    /// Fills in `record`, and returns the solution's states.
    fn measure(&self, entrant: &Entrant, record: &mut Record) -> Vec<String> {
        let (first, progress) = entrant.attempt(&self.limits, true);
        let times = self.times(entrant, first.status, first.stats.elapsed);
        let runs = times.len();
        let median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
        (record.status, record.reason) = (first.status, first.reason);
        (record.lower_bound, record.history) = (progress.lower_bound, progress.history);
        record.stats = Stats { elapsed: median, ..first.stats };
        (record.fastest, record.slowest, record.runs) = (times[0], times[runs - 1], runs);
        record.times = times;
        let Some(found) = first.found else { return Vec::new() };
        (record.cost, record.steps) = (Some(found.cost), Some(found.steps));
        record.fingerprint = found.fingerprint;
        found.states
    }

    /// The sorted times of all timed runs, given how the first one went.
    fn times(&self, entrant: &Entrant, status: Status, first: Duration) -> Vec<Duration> {
        let mut times = vec![first];
        let mut is_warm_up = self.comparison.repeats.is_none() && first < WARM_UP;
        while status.is_finished() && self.wants_another(&times) {
            let (again, _) = entrant.attempt(&self.limits, false);
            if again.status != status {
                break;
            }
            if mem::take(&mut is_warm_up) {
                times.clear();
            }
            times.push(again.stats.elapsed);
        }
        times.sort_unstable();
        times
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
