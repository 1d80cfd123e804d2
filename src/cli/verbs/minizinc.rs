//! The command `minizinc`, which makes this program a solver for MiniZinc. It has no instances,
//! and so none of the common verbs.

use std::io::{self, BufWriter, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use serde_json::json;

use crate::cli::grammar::Menu;
use crate::cli::settings::MAX_THREADS;
use crate::cli::{Arg, Call, Failure, Reply, Verb};
use crate::csp::Method;
use crate::flatzinc::{Flags, FlatZinc, LIBRARY};

/// The folder of the library, beside the configuration.
const LIBRARY_FOLDER: &str = "statewalk-library";

#[inline]
pub(in crate::cli) fn menu() -> Menu {
    let folder = "Where to write [default: MiniZinc's folder for the user's solvers]";
    let engine =
        Arg::option("engine", "NAME", "The engine [default: as -f and the annotations say]");
    let verbs = vec![
        Verb::new("install", "Writes statewalk.msc and its library, for MiniZinc to find", install)
            .arg(Arg::positional("dir", folder).optional())
            .example(""),
        Verb::new("run", "Solves FlatZinc with the standard flags; MiniZinc calls this", run)
            .args([
                Arg::file(),
                Arg::flag("all-solutions", "Prints every solution, or every better one").short('a'),
                Arg::option("num-solutions", "N", "Stops after this many solutions").short('n'),
                Arg::flag("intermediate", "Prints every better solution").short('i'),
                Arg::flag("free-search", "Lets the search depart from the annotations").short('f'),
                Arg::flag("statistics", "Prints statistics").short('s'),
                Arg::option("time-limit", "MS", "Stops after this many milliseconds").short('t'),
                Arg::option("random-seed", "N", "Seeds the random choices").short('r'),
                Arg::option("parallel", "N", "Searches on this many threads").short('p'),
                engine.choices(&["auto", "backtracking", "learning"]),
            ])
            .limited()
            .example("-f -t 10000 model.fzn"),
    ];
    Menu { name: "minizinc", about: "Serve MiniZinc as a solver", verbs }
}

#[inline]
fn install(call: &Call) -> Result<(), Failure> {
    let folder = match call.path("dir") {
        Some(folder) => path::absolute(folder)?,
        None => user_folder()?,
    };
    let program = env::current_exe()?;
    let program = program.to_str().ok_or("MiniZinc needs this program's path to be Unicode")?;
    let library = folder.join(LIBRARY_FOLDER);
    fs::create_dir_all(&library)
        .map_err(|error| format!("{}: cannot be made: {error}", library.display()))?;
    for (name, text) in LIBRARY {
        call.write_file(&library.join(name), text)?;
    }
    let configuration = json!({
        "id": "rs.statewalk",
        "name": "statewalk",
        "description": "Constraint propagation with backtracking and clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": [program, "minizinc", "run"],
        "mznlib": LIBRARY_FOLDER,
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "extraFlags": [
            ["--engine", "The engine", "opt:auto:backtracking:learning", "auto"],
            ["--max-memory", "The most memory to search with, such as 2G", "string", ""],
        ],
    });
    // Written last, so that MiniZinc never finds a solver whose library is incomplete.
    let path = folder.join("statewalk.msc");
    call.write_file(&path, format!("{configuration:#}\n"))?;
    let path = path.display().to_string();
    let solver = if call.has("dir") { &path } else { "statewalk" };
    let advice = format!("Wrote {path}\nSolve with: minizinc --solver {solver} MODEL.mzn");
    call.reply(Reply::new().text(advice).field("configuration", path.as_str()))
}

fn user_folder() -> Result<PathBuf, Failure> {
    let (variable, folder) =
        if cfg!(windows) { ("APPDATA", "MiniZinc") } else { ("HOME", ".minizinc") };
    let home = env::var_os(variable).filter(|home| !home.is_empty());
    let home = home.ok_or_else(|| format!("{variable} is not set, so name a folder"))?;
    Ok(Path::new(&home).join(folder).join("solvers"))
}

#[inline]
fn run(call: &Call) -> Result<(), Failure> {
    if call.wants_json() {
        return Err(
            "this verb prints MiniZinc's format; `flatzinc solve --json` prints JSON".into()
        );
    }
    let instance = FlatZinc::parse(&call.source("file")?)?;
    match instance.run(&flags(call)?, &mut BufWriter::new(io::stdout().lock())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

fn flags(call: &Call) -> Result<Flags, Failure> {
    // By convention `-n 0` asks for all solutions, and `-t 0` sets no limit.
    let most: Option<u64> = call.number("num-solutions")?;
    let milliseconds = call.number("time-limit")?.filter(|&milliseconds| milliseconds > 0);
    let limits = match milliseconds {
        Some(milliseconds) => call.limits().time(Duration::from_millis(milliseconds)),
        None => call.limits(),
    };
    Ok(Flags {
        all_solutions: call.has("all-solutions") || most == Some(0),
        most_solutions: most.filter(|&most| most > 0),
        intermediate: call.has("intermediate"),
        free_search: call.has("free-search"),
        statistics: call.has("statistics"),
        // MiniZinc's seeds may be signed or not.
        seed: call.number::<i128>("random-seed")?.unwrap_or(0) as u64,
        threads: call.number("parallel")?.unwrap_or(call.threads()).min(MAX_THREADS),
        limits,
        method: call.value("engine").map(|name| match name.text() {
            "backtracking" => Method::Backtracking,
            "learning" => Method::Learning,
            _ => Method::Automatic,
        }),
    })
}
