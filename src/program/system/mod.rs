//! All that depends on the operating system, and all the `unsafe` code of the crate.

mod unix;

pub use unix::{
    Exit, ExitNotice, FileStamp, Interrupts, Pid, Pipe, Usage, adopt_orphans, create_executable,
    file_stamp, has_ended, inherited_memory, is_bad_executable, is_executable, isolate,
    isolate_childless, kill, kill_with_descendants, limit_cpu, never_block, own_children,
    own_peak_memory, parse_pid, pid_of, reap, sample, second_self, signal_name, wait_for,
};
