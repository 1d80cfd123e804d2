//! Row 23: puzzles of real size, written in MiniZinc, beside Gecode and Pumpkin.
//!
//! MiniZinc flattens each puzzle with each solver's own library, which is not timed. Reading the
//! FlatZinc is. Each solver runs once, since the runs are long. statewalk and Pumpkin search
//! freely. Gecode follows the model's annotation, with and without restarts, and keeps its better
//! time. Gecode also checks every solution, and all must agree on counts and optima.

mod instances;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use instances::Instance;
use serde_json::json;
use statewalk::Limits;
use statewalk::flatzinc::{Flags, FlatZinc, LIBRARY};
use statewalk::text::Source;
use tempfile::TempDir;

use crate::race::{Effort, Race, timed};
use crate::table::Line;

/// A run that does not finish counts as this long.
const LIMIT: Duration = Duration::from_secs(10);
/// No run counts as shorter, so that starting a peer's process does not count against it.
const FLOOR: Duration = Duration::from_millis(50);
const PUMPKIN: &str = "pumpkin-solver@0.5.0";
const PEERS: [(&str, f64); 2] = [("Gecode", 2.5), ("Pumpkin", 1.0)];

pub(crate) fn beside_gecode_and_pumpkin() -> Vec<Line> {
    let instances = instances::all();
    let workload = format!("{} constraint puzzles, geometric mean", instances.len());
    let is_missing = |program| Command::new(program).arg("--help").output().is_err();
    if is_missing("minizinc") || is_missing("fzn-gecode") {
        return PEERS.map(|(peer, must)| Line::new(&workload, peer, None, must)).into();
    }
    let (track, pumpkin) = (Track::new(), install_pumpkin());
    let rows: Vec<_> = instances.iter().map(|it| track.race(it, pumpkin.as_deref())).collect();
    let solved = |column: usize| rows.iter().filter(|row| row[column].is_some()).count();
    let mean = |column: usize| {
        let logarithms = rows.iter().map(|row| row[column].unwrap_or(LIMIT).as_secs_f64().ln());
        let seconds = (logarithms.sum::<f64>() / rows.len() as f64).exp();
        Effort { time: Duration::from_secs_f64(seconds), expanded: 0 }
    };
    let line = |(column, (peer, must))| {
        let race = Race { ours: mean(0), peer: mean(column) };
        Line::new(&workload, peer, (peer == "Gecode" || pumpkin.is_some()).then_some(race), must)
            .note(format!("we solve {} within {LIMIT:?}, and it {}", solved(0), solved(column)))
    };
    (1..).zip(PEERS).map(line).collect()
}

/// Builds Pumpkin, which needs the network the first time.
fn install_pumpkin() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pumpkin");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--locked", PUMPKIN, "--root"]).arg(&root).env("NO_CHECKERS", "true");
    cargo.output().ok()?.status.success().then(|| root.join("bin/pumpkin-solver"))
}

fn source_folder(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

fn output_of(command: &mut Command) -> String {
    let ran = command.output().unwrap();
    assert!(ran.status.success(), "{command:?}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

/// A run that finished in time.
struct Finish {
    time: Duration,
    /// The number of solutions or the objective's line, whichever was asked for.
    claim: String,
}

/// A folder that holds our library and the files of the puzzle in hand.
struct Track(TempDir);

impl Track {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("library")).unwrap();
        for (name, text) in LIBRARY {
            fs::write(folder.path().join("library").join(name), text).unwrap();
        }
        Self(folder)
    }

    /// The times of statewalk, Gecode and Pumpkin.
    fn race(&self, instance: &Instance, pumpkin: Option<&Path>) -> [Option<Duration>; 3] {
        let gecode = |flags| self.peer(instance, "gecode", "fzn-gecode".as_ref(), flags);
        let restarts = ["-restart", "luby", "-restart-scale", "100"];
        let restarted = (!instance.wants_all).then(|| gecode(&restarts)).flatten();
        let finishes = [
            self.ours(instance),
            gecode(&[]).into_iter().chain(restarted).min_by_key(|finish| finish.time),
            pumpkin.and_then(|program| self.peer(instance, "pumpkin", program, &["-f"])),
        ];
        let claims: Vec<_> = finishes.iter().flatten().map(|finish| &finish.claim).collect();
        assert!(claims.iter().all(|&claim| claim == claims[0]), "{}: {claims:?}", instance.model);
        let times = finishes.map(|finish| Some(finish?.time));
        let [ours, gecode, pumpkin] =
            times.map(|it| it.map_or("-".into(), |it| format!("{it:.2?}")));
        let Instance { model, seed, .. } = instance;
        eprintln!("{model:>12} {seed}: ours {ours:>9}, Gecode {gecode:>9}, Pumpkin {pumpkin:>9}");
        times
    }

    fn ours(&self, instance: &Instance) -> Option<Finish> {
        let file = self.flatten(instance, &self.0.path().join("library"), "");
        let mut flags = Flags::default();
        (flags.all_solutions, flags.free_search) = (instance.wants_all, true);
        flags.limits = Limits::default().time(LIMIT);
        self.judge(instance, || {
            let mut out = Vec::new();
            FlatZinc::parse(&Source::open(file).unwrap()).unwrap().run(&flags, &mut out).unwrap();
            String::from_utf8(out).unwrap()
        })
    }

    fn peer(
        &self,
        instance: &Instance,
        name: &str,
        program: &Path,
        flags: &[&str],
    ) -> Option<Finish> {
        let file = self.flatten(instance, &source_folder("peers/minizinc").join(name), "");
        if name == "pumpkin" {
            // It refuses this heuristic, even when its search is free.
            let text = fs::read_to_string(&file).unwrap();
            fs::write(&file, text.replace("dom_w_deg", "first_fail")).unwrap();
        }
        let mut command = Command::new(program);
        command.args(flags).args(instance.wants_all.then_some("-a"));
        command.args(["-t", &LIMIT.as_millis().to_string()]).arg(file);
        self.judge(instance, || output_of(&mut command))
    }

    fn flatten(&self, instance: &Instance, library: &Path, more_data: &str) -> PathBuf {
        let [solver, data, flat] =
            ["solver.msc", "puzzle.dzn", "puzzle.fzn"].map(|name| self.0.path().join(name));
        let configuration = json!({
            "id": "bench", "name": "bench", "version": "1",
            "executable": "fzn-gecode", "mznlib": library,
        });
        fs::write(&solver, configuration.to_string()).unwrap();
        fs::write(&data, format!("{}\n{more_data}", instance.data)).unwrap();
        let mut minizinc = Command::new("minizinc");
        minizinc.args(["-c", "--no-output-ozn", "--solver"]).arg(solver);
        minizinc.arg(source_folder("ratios/puzzles").join(instance.model).with_extension("mzn"));
        output_of(minizinc.arg(data).arg("--fzn").arg(&flat));
        flat
    }

    /// Times `solve`, and checks what it prints.
    fn judge(&self, instance: &Instance, solve: impl FnOnce() -> String) -> Option<Finish> {
        let (output, time) = timed(solve);
        assert!(!output.contains("UNSATISFIABLE"), "{} has a solution", instance.model);
        let last = |name| output.lines().rfind(|line| line.starts_with(name));
        let pinned =
            self.flatten(instance, &source_folder("peers/minizinc/gecode"), last("answer")?);
        let checked = output_of(Command::new("fzn-gecode").arg(pinned));
        assert!(checked.contains("----------"), "a solution breaks {}", instance.model);

        let count = instance.wants_all.then(|| output.matches("----------").count().to_string());
        let claim = count.or_else(|| last("objective").map(str::to_owned));
        let is_finished = time < LIMIT && (claim.is_none() || output.contains("=========="));
        is_finished.then(|| Finish { time: time.max(FLOOR), claim: claim.unwrap_or_default() })
    }
}
