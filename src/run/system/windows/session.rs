//! The harness's own process: Ctrl-C, and its second self. And what Windows has in place of signals.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;

use windows_sys::Win32::System::Threading::DETACHED_PROCESS;

use windows_sys::Win32::Foundation::*;

const EXCEPTIONS: [(NTSTATUS, &str); 9] = [
    (STATUS_ACCESS_VIOLATION, "STATUS_ACCESS_VIOLATION"),
    (STATUS_BREAKPOINT, "STATUS_BREAKPOINT"),
    (STATUS_DLL_NOT_FOUND, "STATUS_DLL_NOT_FOUND"),
    (STATUS_ENTRYPOINT_NOT_FOUND, "STATUS_ENTRYPOINT_NOT_FOUND"),
    (STATUS_HEAP_CORRUPTION, "STATUS_HEAP_CORRUPTION"),
    (STATUS_ILLEGAL_INSTRUCTION, "STATUS_ILLEGAL_INSTRUCTION"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "STATUS_INTEGER_DIVIDE_BY_ZERO"),
    // Its own name would mislead: `abort` ends a program with it too.
    (STATUS_STACK_BUFFER_OVERRUN, "FAST_FAIL"),
    (STATUS_STACK_OVERFLOW, "STATUS_STACK_OVERFLOW"),
];

/// Calls `handle` on a thread of its own, at the first Ctrl-C or Ctrl-Break.
pub fn on_interrupt(handle: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut handle = Some(handle);
    ctrlc::set_handler(move || _ = handle.take().map(|handle| handle())).map_err(io::Error::other)
}

/// Whether an exit code is the status of an error, and not a number that a program chose, as -1.
pub(super) fn is_exception(code: NTSTATUS) -> bool {
    code as u32 >> 28 == 0xC || code == STATUS_BREAKPOINT
}

/// The name of an exception, such as `STATUS_ACCESS_VIOLATION`.
pub fn signal_name(code: NTSTATUS) -> String {
    let known = EXCEPTIONS.iter().find(|(known, _)| *known == code);
    known.map_or_else(|| format!("{code:#010X}"), |(_, name)| name.to_string())
}

/// A command that starts this executable again, out of reach of what is done to the console.
pub fn second_self() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.creation_flags(DETACHED_PROCESS);
    Ok(command)
}
