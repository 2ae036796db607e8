//! What macOS tells of live processes, in place of `/proc`.

use std::time::Duration;

use mach2::mach_time::{mach_timebase_info, mach_timebase_info_data_t};
use rustix::process::Pid;

use crate::run::Usage;

pub fn children(pid: Pid) -> Vec<Pid> {
    let mut found: [libc::pid_t; 256] = [0; _];
    let bytes = size_of_val(&found) as libc::c_int;
    // SAFETY: it writes no more than `bytes` there.
    unsafe { libc::proc_listchildpids(pid.as_raw_pid(), found.as_mut_ptr().cast(), bytes) };
    found.into_iter().filter_map(Pid::from_raw).collect()
}

/// Its memory now, and its CPU time with that of the children that it has waited for.
pub fn usage(pid: Pid) -> Usage {
    let mut tick = mach_timebase_info_data_t { numer: 1, denom: 1 };
    // SAFETY: the record is made of integers, and is of the version that is asked for. Each call
    // writes only to the local that it is given, and leaves it as it was if it fails.
    let used = unsafe {
        let mut used = std::mem::zeroed::<libc::rusage_info_v2>();
        libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, (&raw mut used).cast());
        mach_timebase_info(&mut tick);
        used
    };
    let own = used.ri_user_time + used.ri_system_time;
    let ticks = own + used.ri_child_user_time + used.ri_child_system_time;
    // A tick is a nanosecond only on Intel's processors.
    let cpu = Duration::from_nanos(ticks) * tick.numer / tick.denom;
    Usage { cpu, memory: used.ri_resident_size }
}

/// A child's peak begins anew when it execs.
pub fn inherited_by_fork() -> u64 {
    0
}

pub use inherited_by_fork as inherited_without_fork;
