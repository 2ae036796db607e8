//! Windows: job objects, and the ways in which tools are installed there.

pub mod files;
mod job;
pub mod pipe;
pub mod session;
#[cfg(feature = "cli")]
pub mod shell;
pub mod terminal;
pub mod tools;
pub mod tree;

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};

/// The result of a call that gives zero when it fails.
fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The result of a call that gives a new handle, or null when it fails.
///
/// # Safety
/// Nothing else may own the handle.
unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller's promise.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}
