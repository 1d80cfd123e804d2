//! A memory limit for searches that were given none.

use std::fs;
use std::path::Path;

/// For systems that do not say what they have.
const FALLBACK: u64 = 2 << 30;

/// Half of what the machine and the process's control group have free, so that a hopeless search
/// stops with a report and is not killed.
pub(crate) fn affordable_memory() -> usize {
    let free = [machine_free(), group_free()].into_iter().flatten().min();
    usize::try_from(free.map_or(FALLBACK, |free| free / 2)).unwrap_or(usize::MAX / 4)
}

fn machine_free() -> Option<u64> {
    Some(figure(Path::new("/proc/meminfo"), "MemAvailable:")? * 1024)
}

/// The least room that the process's control group, or any above it, has left.
fn group_free() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let room = memberships.lines().filter_map(|membership| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let (mount, limit, anonymous) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max", "anon "),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room = Path::new(group.trim_start_matches('/')).ancestors().filter_map(|group| {
            let folder = Path::new(mount).join(group);
            let used = figure(&folder.join("memory.stat"), anonymous).unwrap_or(0);
            Some(figure(&folder.join(limit), "")?.saturating_sub(used))
        });
        room.min()
    });
    room.min()
}

/// The number after `label` on the first line of a file that begins with it.
fn figure(file: &Path, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
