//! Sees what Landlock denies a program. The kernel tells only the program, and one in C that gets no
//! file dies without a word. So it is run under `ptrace`, and the result of each call is read.

use std::collections::HashMap;
use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use libc::{c_int, c_long, pid_t};
use rustix::fs::Access;

use crate::run::Denied;

const OPTIONS: c_int = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_EXITKILL;

const NETWORK_CALLS: [c_long; 4] =
    [libc::SYS_connect, libc::SYS_bind, libc::SYS_sendto, libc::SYS_sendmsg];

/// The kernel's `ptrace_syscall_info`, which musl lacks.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct CallInfo {
    stop: u8,
    _architecture: u32,
    _pointers: [u64; 2],
    /// On the way in, the call's number. On the way out, its result.
    value: i64,
    arguments: [u64; 6],
}

impl CallInfo {
    const REQUEST: u32 = 0x420e;
    const ON_THE_WAY_IN: u8 = 1;
    const ON_THE_WAY_OUT: u8 = 2;
}

/// Runs the command to its end, and tells of each denial. This process may have no other child.
///
/// # Errors
/// If it cannot be started, or may not be traced.
pub fn watch_denials(command: &mut Command, mut tell: impl FnMut(Denied)) -> io::Result<()> {
    // SAFETY: between fork and exec, it only makes a system call.
    unsafe { command.pre_exec(|| request(libc::PTRACE_TRACEME as _, 0, 0)) }.spawn()?;
    let mut calls: HashMap<pid_t, CallInfo> = HashMap::new();
    while let Some((thread, signal)) = next_stop() {
        let mut passed_on = 0;
        match signal {
            // It has just been started, or has started another.
            libc::SIGTRAP | libc::SIGSTOP => {
                _ = request(libc::PTRACE_SETOPTIONS as _, thread, OPTIONS);
            }
            _ if signal == libc::SIGTRAP | 0x80 => match call_info(thread) {
                call @ CallInfo { stop: CallInfo::ON_THE_WAY_IN, .. } => {
                    calls.insert(thread, call);
                }
                CallInfo { stop: CallInfo::ON_THE_WAY_OUT, value, .. }
                    if value == -i64::from(libc::EACCES) =>
                {
                    let denied = calls.get(&thread).and_then(|call| denial(thread, call));
                    denied.into_iter().for_each(&mut tell);
                }
                _ => (),
            },
            _ => passed_on = signal,
        }
        _ = request(libc::PTRACE_SYSCALL as _, thread, passed_on);
    }
    Ok(())
}

/// What a call that was refused had asked for, unless the file's own permissions refuse that too.
fn denial(thread: pid_t, call: &CallInfo) -> Option<Denied> {
    if NETWORK_CALLS.contains(&(call.value as c_long)) {
        return Some(Denied::Network);
    }
    // A path comes first, or after a descriptor.
    let path = call.arguments[..2].iter().find_map(|&address| path_at(thread, address))?;
    let nearest = path.ancestors().find(|it| it.exists())?;
    rustix::fs::access(nearest, Access::WRITE_OK).is_ok().then_some(Denied::Write(path))
}

fn path_at(thread: pid_t, address: u64) -> Option<PathBuf> {
    let (process, mut bytes) = (Path::new("/proc").join(thread.to_string()), [0; 4096]);
    File::open(process.join("mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let path = OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes());
    Some(fs::read_link(process.join("cwd")).ok()?.join(path))
}

/// The next thread that stops, and its signal. There is none once all have ended.
fn next_stop() -> Option<(pid_t, c_int)> {
    loop {
        let mut status = 0;
        // SAFETY: the pointer is to a live local.
        match unsafe { libc::waitpid(-1, &mut status, libc::__WALL) } {
            ..0 => return None,
            thread if libc::WIFSTOPPED(status) => return Some((thread, libc::WSTOPSIG(status))),
            _ => (),
        }
    }
}

/// For the requests whose last argument is a number, and no pointer.
fn request(what: u32, thread: pid_t, number: c_int) -> io::Result<()> {
    // SAFETY: none of those reads or writes memory.
    let result = unsafe { libc::ptrace(what as _, thread, 0_usize, number as usize) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// All zeros, if the kernel does not say.
fn call_info(thread: pid_t) -> CallInfo {
    let mut info = CallInfo::default();
    // SAFETY: the kernel writes no more than that size, and any bytes are a value of the record.
    unsafe { libc::ptrace(CallInfo::REQUEST as _, thread, size_of_val(&info), &raw mut info) };
    info
}
