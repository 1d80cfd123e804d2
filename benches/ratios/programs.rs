//! Builds and runs the peers in `benches/peers` that are programs of their own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use crate::race::{Found, Race, race_self_timed, timed};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const BUILT: &str = env!("CARGO_TARGET_TMPDIR");

/// The program, or `None` without a C++ compiler and `libgecode-dev`.
pub(crate) static GECODE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let (source, program) =
        (Path::new(SOURCES).join("gecode.cpp"), Path::new(BUILT).join("gecode"));
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if changed(&program) > changed(&source) {
        return Some(program);
    }
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-O3", "-DNDEBUG", "-o"]).args([&program, &source]);
    compiler.args(["-lgecodesearch", "-lgecodeint", "-lgecodekernel", "-lgecodesupport"]);
    compiler.output().ok()?.status.success().then_some(program)
});

/// Builds the crate in `folder`, which needs the network the first time.
pub(crate) fn build_crate(folder: &str, program: &str) -> Option<PathBuf> {
    let target = Path::new(BUILT).join(folder);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(Path::new(SOURCES).join(folder));
    cargo.args(["build", "--release", "--target-dir"]).arg(&target);
    cargo.output().ok()?.status.success().then(|| target.join("release").join(program))
}

/// What a program prints, once it has read all of `input`.
pub(crate) fn output(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

/// Races `ours`, which counts each instance's solutions, against a program's `model` of them.
///
/// The program reads one instance from each line. It prints the seconds of the faster of two runs,
/// the nodes that it expanded, and each count.
pub(crate) fn race_counting(
    program: Option<&Path>,
    model: &str,
    instances: &[Vec<u32>],
    mut ours: impl FnMut() -> Found<Vec<u64>>,
) -> Option<Race> {
    let program = program?;
    let line =
        |numbers: &Vec<u32>| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    let input = instances.iter().map(line).collect::<Vec<_>>().join("\n");
    let warm = || std::cmp::min_by_key(timed(&mut ours), timed(&mut ours), |run| run.1);
    let peer = || {
        let output = output(Command::new(program).arg(model), &input);
        let mut lines = output.lines();
        let time = Duration::from_secs_f64(lines.next().expect("the peer failed").parse().unwrap());
        let mut numbers = lines.map(|number| number.parse().unwrap());
        let expanded = numbers.next().expect("the peer failed");
        ((numbers.collect(), expanded), time)
    };
    Some(race_self_timed(warm, peer))
}
