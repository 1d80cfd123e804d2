//! The records of a comparison, and the questions that they answer.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use super::baseline::Pairing;
use super::format::Line;
use super::gap::{Gap, Gaps, cost_key};
use super::reader::{self, Contents};
use super::record::grouped;
use super::summary::{self, OPTIMUM};
use super::{Change, Error, Origin, Ratio, Record, Summary, audit};

/// The records of a comparison. `Display` gives its tables for a terminal.
///
/// Collect records to merge results. Of two records for the same engine and instance the first is
/// kept, and the second is named among the [`duplicates`](Self::duplicates). Runs with different
/// [labels](super::Comparison::label) stand side by side.
#[derive(Clone, Debug, Default)]
pub struct Results {
    records: Vec<Record>,
    duplicates: Vec<String>,
    /// A sentence for each damaged line of the files that they were read from.
    damage: Vec<String>,
    pub(super) group_by: Vec<String>,
    pub(super) reference: Option<String>,
    pub(super) baseline: Option<Box<Results>>,
}

impl Results {
    /// Merges files that [`Comparison::append_to`](super::Comparison::append_to) wrote, such as
    /// the shards of one suite. A record that was cut short is left out, with a
    /// [warning](Self::warnings).
    ///
    /// # Errors
    /// If a file cannot be read, or holds anything but results of a format that this version knows.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, Error> {
        let read = |path: &Path| {
            let bytes = fs::read(path).map_err(|cause| Error::File { path: path.into(), cause })?;
            reader::parse(path, &bytes)
        };
        let files: Result<_, _> = paths.into_iter().map(|path| read(path.as_ref())).collect();
        files.map(Self::of_files)
    }

    #[inline]
    pub(crate) fn of_files(mut files: Vec<Contents>) -> Self {
        let damage = files.iter_mut().flat_map(|file| file.damage.drain(..)).collect();
        Self { damage, ..files.into_iter().flat_map(|file| file.records).collect() }
    }

    /// Splits the [summaries](Self::summaries) by these [parameters](super::Case::parameter).
    /// `optimum` is one too: an instance's least cost, where an engine proved it.
    ///
    /// # Errors
    /// If no case has such a parameter.
    pub fn group_by(self, names: impl IntoIterator<Item: Into<String>>) -> Result<Self, Error> {
        let group_by: Vec<String> = names.into_iter().map(Into::into).collect();
        let known = self.parameter_names();
        if let Some(name) = group_by.iter().find(|&it| it != OPTIMUM && !known.contains(&&**it)) {
            let known = [&known[..], &[OPTIMUM]].concat().join(", ");
            return Err(Error::Parameter(format!(
                "no parameter is called `{name}`; there are {known}"
            )));
        }
        Ok(Self { group_by, ..self })
    }

    /// Sets the engine that the summaries' time ratios are taken against, by its name or as a
    /// [contender](Record::contender). The default is the first of those that finished the most.
    ///
    /// # Errors
    /// If there is no such engine among the records.
    pub fn against(self, engine: &str) -> Result<Self, Error> {
        let exact = self.records.iter().find(|record| record.contender() == engine);
        let Some(record) = exact.or_else(|| self.records.iter().find(|it| it.engine == engine))
        else {
            let engines = grouped(&self.records, Record::contender);
            let names: Vec<_> = engines.iter().map(|records| records[0].contender()).collect();
            let names = names.join(", ");
            return Err(Error::Engine(format!("no results are of `{engine}`; there are {names}")));
        };
        Ok(Self { reference: Some(record.contender()), ..self })
    }

    /// Sets an earlier run to hold this one to. The tables then show the
    /// [`changes`](Self::changes), and [`regressions`](Self::regressions) judges them.
    ///
    /// ```
    /// use statewalk::compare::{self, Case, Comparison};
    ///
    /// let run = |price: u32| {
    ///     let problem = statewalk::from_weighted_fn(0, move |&n: &u32| [(n + 1, price)], |&n| n == 5);
    ///     Comparison::default().run([Case::with_engines("five", &problem, compare::engines("a-star")?)])
    /// };
    /// let results = run(2)?.baseline(run(1)?);
    /// assert_eq!(results.changes()[0].cost_changes, 1);
    /// assert!(!results.regressions(0.1).is_empty());
    /// # Ok::<(), compare::Error>(())
    /// ```
    #[must_use]
    pub fn baseline(self, earlier: Self) -> Self {
        Self { baseline: Some(Box::new(earlier)), ..self }
    }

    /// The records, in the order of their cases. If they come from several suites, each instance's
    /// name begins with its suite's.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// One summary for each engine and variant, in each [group](Self::group_by).
    #[inline]
    pub fn summaries(&self) -> Vec<Summary> {
        summary::summarize(&self.records, &self.group_by, &self.reference())
    }

    /// The time of one [contender](Record::contender) over that of another, paired by instance.
    /// It is `None` if there is no instance that both finished.
    pub fn time_ratio(&self, first: &str, second: &str) -> Option<Ratio> {
        let of = |name| self.records.iter().filter(|it| it.contender() == name).collect::<Vec<_>>();
        Ratio::between(&of(first), &of(second))
    }

    /// One change for each engine and variant that shares an instance with the
    /// [baseline](Self::baseline).
    pub fn changes(&self) -> Vec<Change> {
        self.pairing().map(|pairing| pairing.changes()).unwrap_or_default()
    }

    /// A sentence for each way in which this run is worse than its [baseline](Self::baseline).
    /// `margin` is the slowdown to allow: 0.1 for 10%.
    ///
    /// - The whole confidence interval of an engine's time ratio lies beyond the margin.
    /// - It fails on an instance that it finished before, or is stopped there though it ran longer
    ///   than before by the margin.
    /// - An exact engine's cost changed, or any engine's verdict on whether there is a solution.
    /// - The runs have nothing in common, so that nothing was checked.
    pub fn regressions(&self, margin: f64) -> Vec<String> {
        let changes = self.changes();
        if changes.is_empty() {
            return vec!["no engine ran on the same instance in a baseline".into()];
        }
        changes.iter().flat_map(|change| change.regressions(margin)).collect()
    }

    /// A sentence for each engine that broke its promise, as another engine's solution for the same
    /// [objective](super::Case::objective) shows. The usual cause is a heuristic that overestimates.
    pub fn disagreements(&self) -> Vec<String> {
        let instances = grouped(&self.records, cost_key);
        instances.iter().flat_map(|records| audit::disagreements(records)).collect()
    }

    /// A sentence for each part of a suite that has no records: a lost shard, or a run cut short.
    #[inline]
    pub fn missing(&self) -> Vec<String> {
        let has_suites = has_suites(&self.records);
        let runs = grouped(&self.records, |record| (&record.place.suite, record.label()));
        let sentences = |records: &Vec<&Record>| {
            let prefix = records[0].label().map(|label| format!("{label}: ")).unwrap_or_default();
            audit::missing(records, has_suites).into_iter().map(move |it| format!("{prefix}{it}"))
        };
        runs.iter().flat_map(sentences).collect()
    }

    /// A sentence for each record that was left out because it repeats another.
    pub fn duplicates(&self) -> &[String] {
        &self.duplicates
    }

    /// A sentence for each other reason to doubt the tables: damaged lines, two runs taken for one,
    /// runs that were not made alike, and what the baseline lacks.
    pub fn warnings(&self) -> Vec<String> {
        let mut sentences = self.damage.clone();
        if !self.duplicates.is_empty() {
            sentences.push(format!(
                "left out {} of the results, which repeat others; to compare two runs, give each a \
                 label, or make one the baseline",
                self.duplicates.len()
            ));
        }
        let mut origins = self.origins();
        if let Some((baseline, pairing)) = self.baseline.as_ref().zip(self.pairing()) {
            sentences.extend(baseline.warnings().iter().map(|it| format!("baseline: {it}")));
            sentences.extend(pairing.warnings());
            origins.extend(baseline.origins());
        }
        sentences.extend(audit::mismatches(&origins));
        sentences
    }

    /// One line of JSON for each record, which [`read`](Self::read) reads back.
    #[inline]
    pub fn to_json_lines(&self) -> String {
        self.with_gaps().map(|(record, gap)| Line::new(record, gap).to_text()).collect()
    }

    pub(crate) fn with_gaps(&self) -> impl Iterator<Item = (&Record, Option<Gap>)> {
        let gaps = Gaps::new(&self.records);
        self.records.iter().map(move |record| (record, gaps.of(record)))
    }

    /// Each run that the records come from.
    pub(super) fn origins(&self) -> Vec<&Origin> {
        let runs = grouped(&self.records, |record| &record.origin);
        let origins = runs.iter().filter_map(|records| records[0].origin.as_deref());
        // Runs of one second may differ only by a few bytes of free memory.
        let mut seen = HashSet::new();
        origins.filter(|origin| seen.insert(origin.to_string())).collect()
    }

    #[inline]
    pub(super) fn parameter_names(&self) -> Vec<&str> {
        let names = self.records.iter().flat_map(|record| record.parameters.keys());
        names.map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(super) fn reference(&self) -> String {
        self.reference.clone().unwrap_or_else(|| {
            let engines = grouped(&self.records, Record::contender);
            let best =
                engines.iter().min_by_key(|records| Reverse(summary::finished(records).count()));
            best.map(|records| records[0].contender()).unwrap_or_default()
        })
    }

    fn pairing(&self) -> Option<Pairing<'_>> {
        Some(Pairing::new(&self.records, &self.baseline.as_ref()?.records))
    }
}

impl FromIterator<Record> for Results {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut records: Vec<_> = records.into_iter().collect();
        records.sort_by(|a, b| (&a.place.suite, a.place.case).cmp(&(&b.place.suite, b.place.case)));
        tell_apart(&mut records);
        let (mut seen, mut duplicates) = (HashSet::new(), Vec::new());
        records.retain(|record| {
            let (instance, contender) = (&record.instance, record.contender());
            let is_new = seen.insert((instance.clone(), contender.clone()));
            if !is_new {
                duplicates.push(format!("{instance}: {contender} is there more than once"));
            }
            is_new
        });
        Self { records, duplicates, ..Self::default() }
    }
}

fn has_suites(records: &[Record]) -> bool {
    records.array_windows().any(|[a, b]| a.place.suite != b.place.suite)
}

/// Gives different names to records of different suites, labels or inputs.
#[inline]
fn tell_apart(records: &mut [Record]) {
    let has_suites = has_suites(records);
    let has_labels = records.array_windows().any(|[a, b]| a.label() != b.label());
    for record in records.iter_mut() {
        record.shows_label = has_labels;
        let prefix = format!("{}: ", record.place.suite);
        if has_suites && !record.instance.starts_with(&prefix) {
            record.instance.insert_str(0, &prefix);
        }
    }

    let cases = grouped(&*records, |record| (&record.instance, &record.variant));
    let ambiguous = cases.iter().filter(|case| case.iter().any(|it| it.input != case[0].input));
    let ambiguous: HashSet<_> = ambiguous.map(|case| case[0].instance.clone()).collect();
    for record in records.iter_mut().filter(|record| ambiguous.contains(&record.instance)) {
        if let Some(input) = &record.input {
            record.instance = format!("{} [{input}]", record.instance);
        }
    }
}
