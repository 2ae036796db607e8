//! The harness's own process: the signals that it gets, and its second self.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// Calls `handle` on a thread of its own, at the first signal that would end this process.
pub fn on_interrupt(handle: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // Under `nohup`, a hang-up is meant to pass unnoticed.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    let wait = move || signals.forever().next().map(|_| handle());
    std::thread::Builder::new().spawn(wait).map(drop)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a value of `sigaction`, and with no new action the call only writes the
    // current one there.
    unsafe {
        let mut action = std::mem::zeroed::<libc::sigaction>();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The name of a signal, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// A command that starts this executable again, out of reach of what is sent to this process's
/// group, and on Linux to its name.
pub fn second_self() -> io::Result<Command> {
    let is_linux = cfg!(target_os = "linux");
    let mut command =
        Command::new(if is_linux { "/proc/self/exe".into() } else { std::env::current_exe()? });
    command.process_group(0);
    Ok(command)
}
