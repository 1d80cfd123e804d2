//! The `statewalk` command.

fn main() -> std::process::ExitCode {
    statewalk::cli::Cli::with_built_ins().run()
}
