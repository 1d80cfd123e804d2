//! Signals that the command must leave alone, and a terminal that goes away.
#![cfg(target_os = "linux")]

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use statewalk::cli::Cli;

use crate::runner::PROGRAM;

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let script = "trap '' INT; exec \"$0\" queens solve 20 --all";
    let child = Command::new("sh").args(["-c", script, PROGRAM]).stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap();
    // A first solution shows that the search has begun.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_ne!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 1 << (libc::SIGINT - 1), 0);
}

#[test]
fn a_host_program_keeps_its_own_handler() {
    let heard = std::sync::Arc::default();
    signal_hook::flag::register(libc::SIGINT, std::sync::Arc::clone(&heard)).unwrap();
    Cli::with_built_ins().run_with(["queens", "count", "1"]);
    signal_hook::low_level::raise(libc::SIGINT).unwrap();
    assert!(heard.load(std::sync::atomic::Ordering::SeqCst));
}

/// The two ends of a new pseudo-terminal, which controls no process and so sends no SIGHUP.
fn terminal() -> (File, File) {
    let open = |path: &str| {
        File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path).unwrap()
    };
    let (master, mut name) = (open("/dev/ptmx"), [0_u8; 64]);
    // SAFETY: the descriptor is open, and the length is that of the buffer.
    let codes = unsafe {
        let fd = master.as_raw_fd();
        [libc::unlockpt(fd), libc::ptsname_r(fd, name.as_mut_ptr().cast(), name.len())]
    };
    assert_eq!(codes, [0, 0]);
    (master, open(CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap()))
}

#[test]
fn a_game_ends_when_its_terminal_closes() {
    let (mut master, slave) = terminal();
    let mut game = Command::new(PROGRAM);
    game.args(["mines", "play"]).env("TERM", "xterm").stderr(Stdio::null());
    let mut game = game.stdin(slave.try_clone().unwrap()).stdout(slave).spawn().unwrap();
    let mut screen = Vec::new();
    // Each frame ends by clearing the rest of the screen.
    while !screen.ends_with(b"\x1b[J") {
        let mut byte = [0];
        master.read_exact(&mut byte).unwrap();
        screen.extend(byte);
    }
    std::thread::sleep(Duration::from_millis(20));
    drop(master);
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        game.try_wait().unwrap().is_some()
    });
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(has_ended);
}
