//! What the operating system says of this machine.

use sysinfo::{CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// For systems that do not say what they have.
const ASSUMED_FREE: u64 = 4 << 30;

/// Half of what the machine and the process's control group have free, so that a hopeless search
/// stops with a report and is not killed.
pub(crate) fn affordable_memory() -> usize {
    usize::try_from(free_memory().unwrap_or(ASSUMED_FREE) / 2).unwrap_or(usize::MAX / 4)
}

fn free_memory() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    // The group's `free_memory` counts the file cache as used, though the kernel gives it back.
    let group = system.process(pid).and_then(sysinfo::Process::cgroup_limits);
    let room = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory()).filter(|&free| free > 0).map(|free| free.min(room))
}

pub(super) fn host_name() -> Option<String> {
    System::host_name().ok()
}

pub(super) fn processor() -> Option<String> {
    let mut system = System::new().ok()?;
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().trim().to_owned()).filter(|brand| !brand.is_empty())
}
