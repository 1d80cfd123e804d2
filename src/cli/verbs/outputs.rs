//! The tables, files and exit code that `compare` and `report` make of their results.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use crate::cli::failure::Exit;
use crate::cli::{Arg, Call, Failure, Status, output};
use crate::compare::{Results, units};
use crate::support::files;

type Render = fn(&Results, &str) -> String;

/// Each option that names a file, and how to make that from the results and a title.
const FILES: [(&str, Render); 4] = [
    ("csv", |results, _| results.to_csv()),
    ("html", Results::to_html),
    ("markdown", |results, _| results.to_markdown()),
    ("latex", |results, _| results.to_latex()),
];

pub(super) fn arguments() -> Vec<Arg> {
    let group = "Splits the summary by these parameters, such as size or optimum";
    vec![
        Arg::option("group-by", "NAMES", group).many(),
        Arg::option("against", "ENGINE", "The engine that time ratios are to"),
        Arg::option("csv", "FILE", "Writes the results as CSV"),
        Arg::option("markdown", "FILE", "Writes the tables as Markdown"),
        Arg::option("latex", "FILE", "Writes the summary as a LaTeX table"),
        Arg::option("html", "FILE", "Writes a page with the tables and plots"),
        Arg::option("svg", "DIR", "Writes each plot into this folder"),
    ]
}

/// A call, seen through the options that are the verb's. A puzzle keeps any option of its own that
/// has the name of one of those.
pub(super) struct Options<'c> {
    pub(super) call: &'c Call,
    pub(super) ours: &'c [Arg],
}

impl Options<'_> {
    pub(super) fn is_ours(&self, name: &str) -> bool {
        self.ours.iter().any(|argument| argument.name() == name)
    }

    pub(super) fn texts(&self, name: &str) -> Vec<String> {
        let values = self.call.paths(name).filter(|_| self.is_ours(name));
        values.map(|value| value.to_string_lossy().trim().to_owned()).collect()
    }

    fn path(&self, name: &str) -> Option<&Path> {
        self.call.path(name).filter(|_| self.is_ours(name))
    }

    /// Refuses, before any long work, an output that cannot or must not be written.
    #[inline]
    pub(super) fn ensure_writable(&self) -> Result<(), Failure> {
        if let Some(folder) = self.path("svg") {
            if folder == "-" {
                return Err("--svg takes a folder".into());
            }
            let unusable = |error| format!("{}: cannot be a folder: {error}", folder.display());
            fs::create_dir_all(folder).map_err(unusable)?;
            output::ensure_writable(&folder.join("cactus.svg"))?;
        }
        let paths: Vec<_> = FILES.iter().filter_map(|(option, _)| self.path(option)).collect();
        paths.iter().try_for_each(|path| output::ensure_writable(path))?;
        ensure_distinct(self.call, &self.with_out(&paths))
    }

    fn with_out<'p>(&'p self, paths: &[&'p Path]) -> Vec<&'p Path> {
        self.path("out").into_iter().chain(paths.iter().copied()).collect()
    }

    /// Writes the files that were asked for, prints the tables, and sets the exit code. One output
    /// that fails does not keep the others from being made.
    #[inline]
    pub(super) fn publish(&self, mut results: Results, title: &str) -> Result<Results, Failure> {
        let call = self.call;
        let complain = |failure: Failure| {
            output::tell(units::printable(&format!("error: {failure}")));
            call.raise(Exit::Refused);
        };
        for record in results.records().iter().filter(|record| record.status == Status::Failed) {
            let reason = record.reason.as_deref().unwrap_or_default();
            complain(format!("{}: {}: {reason}", record.instance, record.contender()).into());
        }
        let lists = self.texts("group-by");
        let names = lists.iter().flat_map(|list| list.split(',')).map(str::trim);
        match results.clone().group_by(names.filter(|name| !name.is_empty())) {
            Ok(grouped) => results = grouped,
            Err(error) => complain(format!("--group-by: {error}").into()),
        }
        match self.texts("against").last().map(|engine| results.clone().against(engine)) {
            Some(Ok(compared)) => results = compared,
            Some(Err(error)) => complain(format!("--against: {error}").into()),
            None => {}
        }
        let disagreements = results.disagreements();
        if !disagreements.is_empty() {
            call.raise(Exit::Negative);
        }

        let (mut printed, mut paths) = (Vec::new(), Vec::new());
        for (option, render) in FILES {
            match self.path(option) {
                Some(path) if path == "-" => printed.push(render(&results, title)),
                Some(path) => {
                    paths.push(path);
                    call.write_file(path, render(&results, title)).unwrap_or_else(complain);
                }
                None => {}
            }
        }
        self.write_plots(&results, &paths).unwrap_or_else(complain);

        if printed.is_empty() && !call.wants_json() {
            printed.push(results.to_string());
        } else {
            for sentence in disagreements {
                output::tell(format_args!("Disagreement: {}", units::printable(&sentence)));
            }
            results.warnings().iter().for_each(|sentence| call.note(units::printable(sentence)));
        }
        call.print(printed.concat())?;
        Ok(results)
    }

    #[inline]
    fn write_plots(&self, results: &Results, written: &[&Path]) -> Result<(), Failure> {
        let Some(folder) = self.path("svg") else { return Ok(()) };
        results.to_svg_files().iter().try_for_each(|(name, svg)| {
            let path = folder.join(name);
            ensure_distinct(self.call, &self.with_out(&[written, &[&path]].concat()))?;
            self.call.write_file(&path, svg)
        })
    }
}

/// Refuses outputs of which one is an input, or two are the same file.
pub(super) fn ensure_distinct(call: &Call, outputs: &[&Path]) -> Result<(), Failure> {
    let inputs = call.inputs.borrow();
    let input = |path: &PathBuf| match path {
        _ if path == "-" => Handle::stdin().ok().map(Identity::Existing),
        _ => Identity::of(path),
    };
    let mut seen = Vec::new();
    for path in outputs.iter().filter(|&&path| path != "-") {
        let Some(identity) = Identity::of(path) else { continue };
        let clash = if inputs.iter().filter_map(input).any(|input| input == identity) {
            "it is an input, which writing would destroy"
        } else if seen.contains(&identity) {
            "two outputs name this file, and one would destroy the other"
        } else {
            seen.push(identity);
            continue;
        };
        return Err(format!("{}: {clash}", path.display()).into());
    }
    Ok(())
}

/// A file, however its path is spelt.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    /// Where it will be made.
    New(PathBuf),
}

impl Identity {
    /// A pipe or a device has none, as it can take any number of outputs.
    fn of(path: &Path) -> Option<Self> {
        if files::is_stream(path) {
            return None;
        }
        match Handle::from_path(path) {
            Ok(handle) => Some(Self::Existing(handle)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
                Self::of(&path.with_file_name("").join(path.read_link().ok()?))
            }
            Err(_) => {
                let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
                Some(Self::New(folder.join(path.file_name()?)))
            }
        }
    }
}
