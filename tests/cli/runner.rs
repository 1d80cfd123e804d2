//! Runs the `statewalk` command. Arguments are given as one string, split at spaces.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_statewalk");

/// The exit code, the output and the errors.
pub(crate) type Ran = (i32, String, String);

/// The command with no input, for a test that must set it up further.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace()).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn parts(output: Output) -> Ran {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub(crate) fn run(arguments: &str) -> Ran {
    parts(command(arguments).output().unwrap())
}

pub(crate) fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Ran {
    parts(command(arguments).current_dir(folder).output().unwrap())
}

/// Runs it with `input` on standard input.
pub(crate) fn run_on(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    // Unlike a pipe, a file takes input of any length, whether or not the command reads it.
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    parts(command(arguments).stdin(file).output().unwrap())
}

/// The values of JSON Lines.
pub(crate) fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// A temporary folder of input files, to run the command in.
pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        Self(folder)
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        run_in(&self.0, arguments)
    }

    /// One field of each line that the command prints with `--json`.
    pub(crate) fn field(&self, name: &str, arguments: &str) -> Value {
        let (_, output, _) = self.run(&format!("{arguments} --json"));
        lines(&output).into_iter().map(|mut line| line[name].take()).collect()
    }

    /// Asserts that the command exits with 2, and that its error names `cause`.
    pub(crate) fn refuses(&self, arguments: &str, cause: &str) {
        let (code, _, errors) = self.run(arguments);
        assert!(code == 2 && errors.contains(cause), "{arguments}: {code} {errors}");
    }
}
