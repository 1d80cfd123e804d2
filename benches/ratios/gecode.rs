//! Builds and runs `benches/peers/gecode.cpp`, where Gecode is installed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use crate::race::{Race, race_self_timed, timed};

/// The program, or `None` without a C++ compiler and `libgecode-dev`.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/gecode.cpp");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gecode");
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if changed(&program) > changed(&source) {
        return Some(program);
    }
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-O3", "-DNDEBUG", "-o"]).args([&program, &source]);
    compiler.args(["-lgecodesearch", "-lgecodeint", "-lgecodekernel", "-lgecodesupport"]);
    compiler.output().ok()?.status.success().then_some(program)
});

/// Races `ours`, which counts each instance's solutions, against the peer's `model` of them.
pub(crate) fn race(
    model: &str,
    instances: &[Vec<u32>],
    mut ours: impl FnMut() -> Vec<u64>,
) -> Option<Race> {
    let program = PROGRAM.as_ref()?;
    let line =
        |numbers: &Vec<u32>| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    let input = instances.iter().map(line).collect::<Vec<_>>().join("\n");
    // The faster run of two, as the peer reports.
    let warm = || std::cmp::min_by_key(timed(&mut ours), timed(&mut ours), |run| run.1);
    Some(race_self_timed(warm, || run(program, model, &input)))
}

fn run(program: &Path, model: &str, input: &str) -> (Vec<u64>, Duration) {
    let mut command = Command::new(program);
    let mut child =
        command.arg(model).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let mut lines = output.lines();
    let seconds = lines.next().expect("the peer failed").parse().unwrap();
    (lines.map(|count| count.parse().unwrap()).collect(), Duration::from_secs_f64(seconds))
}
