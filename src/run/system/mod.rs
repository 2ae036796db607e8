//! All that depends on the operating system, and all the `unsafe` code of the crate.
//!
//! `unix` and `windows` give the same items. `docs/systems.md` says where they differ for a user.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(windows, feature = "_internals"))]
pub mod pe;
#[cfg(not(target_os = "linux"))]
mod unenforced;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

use super::limits::Limits;

#[cfg(unix)]
use unix as this;
#[cfg(windows)]
use windows as this;

#[cfg(target_os = "linux")]
pub use linux::{denials::watch_denials, insight::Insight, ruleset::Ruleset};
pub use this::files::{
    FileStamp, SCRIPT_EXTENSIONS, cache_folder, create_executable, create_private_folder,
    file_stamp, is_executable, link, temporary_folder,
};
pub use this::pipe::{Pipe, never_block, text_of};
pub use this::session::{on_interrupt, second_self, signal_name};
#[cfg(feature = "cli")]
pub use this::shell::{display_language, quote, split};
pub use this::terminal::Keyboard;
pub use this::tools::{enlarge_stack, is_placeholder, path_for_tools, stack_of, usual_folders};
pub use this::tree::{ProcessTree, is_bad_executable, kill_abandoned, kill_orphans};
#[cfg(not(target_os = "linux"))]
pub use unenforced::{Insight, Ruleset, watch_denials};

/// Judges allow deep recursion. This is half the least memory limit, so that endless recursion is
/// a crash and not a memory verdict.
const STACK_BYTES: u32 = 256 << 20;

/// The system ends a program this long after its time is up, if the harness has not.
const GRACE: Duration = Duration::from_secs(2);

/// The kinds of system. A judge's is Linux.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum System {
    #[default]
    Linux,
    MacOs,
    Windows,
}

impl System {
    pub const HERE: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::MacOs,
        _ => Self::Linux,
    };
}

/// What is known of a program when it is started.
#[derive(Clone, Copy, Default)]
pub struct Launch<'a> {
    /// The harness holds it to these. The system stands behind that, with looser ones.
    pub limits: Option<Limits>,
    /// It starts no other, which allows a quicker start. A small peak of memory may go unseen.
    #[cfg_attr(windows, expect(dead_code, reason = "there is one way to start a program"))]
    pub is_childless: bool,
    /// Its standard input is a terminal, which is to be its own.
    #[cfg_attr(windows, expect(dead_code, reason = "a console game is given pipes"))]
    pub has_terminal: bool,
    /// What confines it.
    pub rules: Option<&'a Ruleset>,
}

/// The system's account of a program that has ended.
pub struct Reaped {
    pub exit: Exit,
    pub cpu: Duration,
    /// The most memory that it had, or 0 if that is not known.
    pub peak: u64,
    /// Whether that may be the harness's own, and so is only an upper bound.
    pub is_peak_a_bound: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// A signal, or on Windows an exception.
    Signal(i32),
    /// The system itself enforced the limit.
    OutOfCpuTime,
}
