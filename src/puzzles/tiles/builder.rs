//! Builds the tables of [`Databases`], or finds them in a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::databases::Table;
use super::pattern::{Group, Pattern, Shape};
use super::placements::Placements;
use super::{Databases, Goal};
use crate::heuristics::{Abstraction, Builder, LoadError, PatternDatabase};
use crate::{Budget, Interrupt, Limits, Stop};

/// Why there are no [`Databases`].
#[derive(Debug)]
#[non_exhaustive]
pub enum DatabasesError {
    /// Boards cannot have this many rows.
    Side(usize),
    /// A limit stopped the build.
    Interrupted(Interrupt),
    /// This file in the folder was refused. It is left as it is.
    Refused(PathBuf, LoadError),
    /// This file or folder cannot be written.
    Unwritable(PathBuf, io::Error),
}

impl fmt::Display for DatabasesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => write!(f, "boards are 3x3, 4x4 or 5x5, not {side}x{side}"),
            Self::Interrupted(interrupt) => fmt::Display::fmt(interrupt, f),
            Self::Refused(path, cause) => {
                write!(f, "{}: {cause}; remove it to have it built again", path.display())
            }
            Self::Unwritable(path, cause) => {
                write!(f, "{}: cannot be written: {cause}", path.display())
            }
        }
    }
}

impl std::error::Error for DatabasesError {}

impl From<Interrupt> for DatabasesError {
    fn from(interrupt: Interrupt) -> Self {
        Self::Interrupted(interrupt)
    }
}

/// The settings for making [`Databases`], from [`Databases::builder`].
#[must_use]
pub struct DatabasesBuilder<'a> {
    side: usize,
    goal: Goal,
    limits: Limits,
    folder: Option<PathBuf>,
    threads: usize,
    progress: Box<dyn FnMut(u64, u64) + 'a>,
}

impl Databases {
    /// Prepares to build or load the databases for square boards of `side` rows.
    pub fn builder<'a>(side: usize, goal: Goal) -> DatabasesBuilder<'a> {
        let (limits, progress) = (Limits::default(), Box::new(|_, _| ()));
        DatabasesBuilder { side, goal, limits, folder: None, threads: 1, progress }
    }
}

impl<'a> DatabasesBuilder<'a> {
    /// Limits the time and the memory of the whole build, and lets it be cancelled. A limit on
    /// nodes is for searches, and is ignored.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Loads the tables that are in `folder`, and saves the others there once they are built. Both
    /// goals use the same files.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Builds each table on this many threads; zero means one for each core.
    #[cfg(feature = "parallel")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `report(done, total)` now and then, with counts of table entries.
    pub fn progress(self, report: impl FnMut(u64, u64) + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Builds or loads each table.
    ///
    /// # Errors
    /// If the side is not 3, 4 or 5, a limit is reached, or a file is refused or cannot be written.
    #[inline]
    pub fn build(mut self) -> Result<Databases, DatabasesError> {
        if !(3..=5).contains(&self.side) {
            return Err(DatabasesError::Side(self.side));
        }
        if let Some(folder) = &self.folder {
            fs::create_dir_all(folder)
                .map_err(|it| DatabasesError::Unwritable(folder.clone(), it))?;
        }
        let mut budget = Budget::new(&self.limits);
        let patterns = patterns(self.side, self.goal, &mut budget).map_err(Interrupt::from)?;
        let total = patterns.iter().map(|pattern| pattern.placements.count()).sum();
        let (mut tables, mut done) = (Vec::new(), 0);
        for pattern in patterns {
            let count = pattern.placements.count();
            let limits = budget.remaining().nodes(u64::MAX);
            // A table takes a quarter more for its residues.
            budget.reserve(pattern.size() / 4 * 5).and(budget.poll()).map_err(Interrupt::from)?;
            let report = |expanded| (self.progress)(done + expanded, total);
            let builder = Builder::new().limits(limits).progress(report);
            let database = load_or_build(pattern, self.folder.as_deref(), builder, self.threads)?;
            tables.push(Arc::new(Table::new(database)));
            done += count;
            (self.progress)(done, total);
        }
        Ok(Databases::new(self.side, self.goal, &tables))
    }
}

impl fmt::Debug for DatabasesBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("DatabasesBuilder");
        builder.field("side", &self.side).field("goal", &self.goal).finish_non_exhaustive()
    }
}

/// One pattern for each different shape. Those with equally many tiles share their placements.
#[inline]
fn patterns(side: usize, goal: Goal, budget: &mut Budget) -> Result<Vec<Pattern>, Stop> {
    let groups = Group::both_views(side, goal).concat();
    let mut shapes: Vec<Shape> = groups.iter().map(|group| group.shape).collect();
    shapes.sort_by_key(|&shape| (shape.tiles(), shape));
    shapes.dedup();
    let mut patterns = Vec::new();
    for alike in shapes.chunk_by(|one, other| one.tiles() == other.tiles()) {
        let charge = |bytes| budget.reserve(bytes).and(budget.poll());
        let placements = Arc::new(Placements::new(side, alike[0].tiles(), charge)?);
        patterns.extend(alike.iter().map(|&it| Pattern::new(Arc::clone(&placements), side, it)));
    }
    Ok(patterns)
}

#[inline]
fn load_or_build(
    pattern: Pattern,
    folder: Option<&Path>,
    mut builder: Builder<'_>,
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))] threads: usize,
) -> Result<PatternDatabase<Pattern>, DatabasesError> {
    let path = folder.map(|folder| folder.join(pattern.name() + ".pdb"));
    if let Some(path) = path.as_ref().filter(|path| path.exists()) {
        let table = PatternDatabase::load(path, pattern);
        return table.map_err(|error| DatabasesError::Refused(path.clone(), error));
    }
    #[cfg(feature = "parallel")]
    let table = builder.build_on_threads(&pattern.clone(), pattern, threads)?;
    #[cfg(not(feature = "parallel"))]
    let table = builder.build(&pattern.clone(), pattern)?;
    if let Some(path) = path {
        table.save(&path).map_err(|error| DatabasesError::Unwritable(path, error))?;
    }
    Ok(table)
}
