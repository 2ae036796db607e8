//! What `/proc` tells of live processes. Where there is none, they have no children and use nothing.

use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use crate::program::system::Usage;

/// The children of a process, whichever of its threads started or adopted them.
pub fn children(pid: Pid) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    let lists: String = lists.collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// Its memory now, and its CPU time with that of the children that it has waited for.
pub fn usage(pid: Pid) -> Usage {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
    // The fields follow the name, which is in parentheses and may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or("").split_whitespace().collect();
    let field =
        |nth: usize| fields.get(nth).and_then(|field| field.parse::<u64>().ok()).unwrap_or(0);
    let ticks: u64 = (11..=14).map(field).sum();
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: field(21) * page_size() as u64,
    }
}

/// The memory that a child started now has from this process until it execs. Linux counts that in
/// the child's peak.
pub fn inherited_by_fork() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let resident = statm.split(' ').nth(1).and_then(|pages| pages.parse::<u64>().ok());
    resident.unwrap_or(0) * page_size() as u64
}

/// The most memory that this process has had. A child that was started without a `fork` has had
/// all of that too, as Linux counts.
pub fn inherited_without_fork() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
    peak.and_then(|kilobytes| kilobytes.parse::<u64>().ok()).unwrap_or(0) * 1024
}
