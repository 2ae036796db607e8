//! What `/proc` tells of live processes. Where there is none, they have no children and use nothing.

use std::time::Duration;

use procfs::process::Process;
use procfs::{page_size, ticks_per_second};
use rustix::process::Pid;

use crate::run::Usage;

/// The children of a process, whichever of its threads started or adopted them.
pub fn children(pid: Pid) -> Vec<Pid> {
    let threads = Process::new(pid.as_raw_pid()).and_then(|process| process.tasks());
    let ids = threads.into_iter().flatten().flatten().flat_map(|it| it.children()).flatten();
    ids.filter_map(|id| Pid::from_raw(id as i32)).collect()
}

/// Its memory now, and its CPU time with that of the children that it has waited for.
pub fn usage(pid: Pid) -> Usage {
    let Ok(stat) = Process::new(pid.as_raw_pid()).and_then(|it| it.stat()) else {
        return Usage::default();
    };
    let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / ticks_per_second()),
        memory: stat.rss * page_size(),
    }
}

/// The memory that a child started now has from this process until it execs. Linux counts that in
/// the child's peak.
pub fn inherited_by_fork() -> u64 {
    Process::myself().and_then(|it| it.statm()).map_or(0, |it| it.resident * page_size())
}

/// The most memory that this process has had. A child that was started without a `fork` has had
/// all of that too, as Linux counts.
pub fn inherited_without_fork() -> u64 {
    Process::myself().and_then(|it| it.status()).map_or(0, |it| it.vmhwm.unwrap_or(0) * 1024)
}
