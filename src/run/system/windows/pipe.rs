//! Pipes to and from a child, on which the harness never blocks.
//!
//! The harness's ends are opened for overlapped I/O, as `ChildStdout` documents.

use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, BorrowedHandle, OwnedHandle};
use std::process::ChildStdout;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{ERROR_IO_PENDING, GetLastError, HANDLE};
use windows_sys::Win32::Storage::FileSystem::ReadFile;
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{PIPE_NOWAIT, PeekNamedPipe, SetNamedPipeHandleState};
use windows_sys::Win32::System::Threading::{CreateEventW, WaitForMultipleObjects};

use super::{check, own};

/// One of a child's outputs.
pub struct Pipe {
    output: ChildStdout,
    /// Set when a [`Lookout`] has ended.
    event: OwnedHandle,
}

impl Pipe {
    pub fn new(output: impl Into<OwnedHandle>) -> io::Result<Self> {
        // SAFETY: the new handle is no one else's.
        let event = unsafe { own(CreateEventW(null(), 1, 0, null())) }?;
        Ok(Self { output: output.into().into(), event })
    }

    pub fn reader(&mut self) -> impl Read {
        self
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (pipe, mut waiting) = (self.output.as_raw_handle(), 0);
        // SAFETY: the handle is open, and all that the call may write is a live local.
        let peeked =
            unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
        match check(peeked) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(0),
            Err(error) => Err(error),
            Ok(()) if waiting == 0 => Err(io::ErrorKind::WouldBlock.into()),
            Ok(()) => self.output.read(buffer),
        }
    }
}

/// A pending read of no bytes, which ends when there is something to read, and takes none of it.
struct Lookout<'a>(&'a Pipe, *mut OVERLAPPED);

impl<'a> Lookout<'a> {
    /// None, if there is no need to wait.
    fn post(pipe: &'a Pipe) -> Option<Self> {
        let record = OVERLAPPED { hEvent: pipe.event.as_raw_handle(), ..OVERLAPPED::default() };
        let record = Box::into_raw(Box::new(record));
        let (handle, nowhere) = (pipe.output.as_raw_handle(), std::ptr::dangling_mut());
        // SAFETY: the buffer has no length. The record is freed here only if the system does not
        // hold it, and otherwise by `drop`.
        unsafe {
            if ReadFile(handle, nowhere, 0, null_mut(), record) == 0
                && GetLastError() == ERROR_IO_PENDING
            {
                return Some(Self(pipe, record));
            }
            drop(Box::from_raw(record));
        }
        None
    }
}

impl Drop for Lookout<'_> {
    fn drop(&mut self) {
        let (pipe, record) = (self.0.output.as_raw_handle(), self.1);
        // SAFETY: the second call returns only when the system has let go of the record.
        unsafe {
            CancelIoEx(pipe, record);
            GetOverlappedResult(pipe, record, &mut 0, 1);
            drop(Box::from_raw(record));
        }
    }
}

/// Sleeps until one of `pipes` is readable or `process` ends, and no longer than `timeout`.
pub(super) fn wait_for(pipes: &[Option<&Pipe>], process: BorrowedHandle, timeout: Duration) {
    let lookouts: Option<Vec<_>> = pipes.iter().flatten().map(|pipe| Lookout::post(pipe)).collect();
    let Some(lookouts) = lookouts else { return };
    let events = lookouts.iter().map(|lookout| lookout.0.event.as_raw_handle());
    let handles: Vec<HANDLE> = events.chain([process.as_raw_handle()]).collect();
    // SAFETY: there are that many handles, and they are open.
    unsafe {
        WaitForMultipleObjects(
            handles.len() as u32,
            handles.as_ptr(),
            0,
            timeout.as_millis() as u32,
        )
    };
}

pub fn never_block(pipe: &impl AsRawHandle) -> io::Result<()> {
    // SAFETY: the handle is open, and the call only reads the mode.
    check(unsafe { SetNamedPipeHandleState(pipe.as_raw_handle(), &PIPE_NOWAIT, null(), null()) })
}

/// What a program has written, as text. Tools end their lines with CRLF, and many write CP949.
pub fn text_of(output: &[u8]) -> String {
    crate::text::decode(output)
}
