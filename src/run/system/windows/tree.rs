//! A program and all that it starts, in a job of their own.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, ERROR_NOT_ENOUGH_QUOTA, HANDLE,
    NTSTATUS, RtlNtStatusToDosError, STATUS_QUOTA_EXCEEDED, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

use super::job::JobObject;
use super::pipe::{self, Pipe};
use super::session::is_exception;
use super::{check, own};
use crate::run::Usage;
use crate::run::system::{Exit, Launch, Reaped};

use windows_sys::Win32::System::Threading::*;

/// The exit code of what the harness ends.
const KILLED: u32 = 1;

/// A process that has been told to end does so once its pending I/O is cancelled.
const TIME_TO_DIE: Duration = Duration::from_secs(10);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `Child` gives no handle for `ResumeThread`, and finding the thread means listing every one
    /// on the machine. This call is in every Windows since XP, though not in its documentation.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct ProcessTree {
    job: JobObject,
    root: Handle,
    id: u32,
}

impl ProcessTree {
    /// Starts the command out of reach of Ctrl-C. The child is only for its pipes.
    pub fn spawn(command: &mut Command, launch: Launch) -> io::Result<(Self, Child)> {
        // The child inherits these, and so shows no dialog for a lost DLL or a crash.
        // SAFETY: it only sets flags.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = JobObject::new(launch.limits)?;
        // It must be in the job before it can start another.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        // An app from the Store may be refused. It is then watched and ended alone.
        _ = job.assign(&child);
        let root = child.as_handle().try_clone_to_owned().map(Handle);
        let root = root.and_then(Handle::resume).inspect_err(|_| _ = child.kill())?;
        Ok((Self { job, root, id: child.id() }, child))
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whether the root has ended.
    pub fn has_ended(&self) -> bool {
        self.root.ends_within(Duration::ZERO)
    }

    /// Sleeps until one of `pipes` is readable or the root ends, and no longer than `timeout`.
    pub fn wait(&self, pipes: &[Option<&Pipe>], timeout: Duration) {
        pipe::wait_for(pipes, self.root.0.as_handle(), timeout);
    }

    /// The CPU time of them all so far, and their memory now.
    pub fn sample(&self) -> Usage {
        let others: usize = self.descendants().map(|it| it.memory().WorkingSetSize).sum();
        Usage { cpu: self.job.cpu(), memory: (self.root.memory().WorkingSetSize + others) as u64 }
    }

    /// Returns when they have ended, so that their files can be removed.
    pub fn kill(&self) {
        let descendants: Vec<Handle> = self.descendants().collect();
        self.job.terminate(KILLED);
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.root.0.as_raw_handle(), KILLED) };
        for process in descendants.iter().chain([&self.root]) {
            process.ends_within(TIME_TO_DIE);
        }
    }

    /// The account of a tree that has been killed.
    pub fn reap(&self) -> io::Result<Reaped> {
        let mut code = 0;
        // SAFETY: the handle is open, and the pointer is to a live local.
        check(unsafe { GetExitCodeProcess(self.root.0.as_raw_handle(), &mut code) })?;
        let exit = match code as i32 {
            code if [STATUS_QUOTA_EXCEEDED, ERROR_NOT_ENOUGH_QUOTA as i32].contains(&code) => {
                Exit::OutOfCpuTime
            }
            code if is_exception(code) => Exit::Signal(code),
            code => Exit::Code(code),
        };
        let peak = self.root.memory().PeakWorkingSetSize as u64;
        Ok(Reaped { exit, cpu: self.job.cpu(), peak, is_peak_a_bound: false })
    }

    fn descendants(&self) -> impl Iterator<Item = Handle> {
        self.job.members().filter(|&id| id != self.id).filter_map(|id| Handle::open(id).ok())
    }
}

struct Handle(OwnedHandle);

impl Handle {
    fn open(id: u32) -> io::Result<Self> {
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the new handle is no one else's.
        unsafe { own(OpenProcess(rights, 0, id)) }.map(Self)
    }

    fn resume(self) -> io::Result<Self> {
        // SAFETY: the handle is open.
        match unsafe { RtlNtStatusToDosError(NtResumeProcess(self.0.as_raw_handle())) } {
            0 => Ok(self),
            code => Err(io::Error::from_raw_os_error(code as i32)),
        }
    }

    fn ends_within(&self, time: Duration) -> bool {
        // SAFETY: the handle is open.
        unsafe {
            WaitForSingleObject(self.0.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT
        }
    }

    /// All zeros, if the system does not say.
    fn memory(&self) -> PROCESS_MEMORY_COUNTERS {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the record is a live local of that size.
        unsafe { GetProcessMemoryInfo(self.0.as_raw_handle(), &mut counters, size) };
        counters
    }
}

/// Whether a program failed to start because of its file, and not for want of resources.
pub fn is_bad_executable(error: &io::Error) -> bool {
    let code = error.raw_os_error().unwrap_or_default() as u32;
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
        || [ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH].contains(&code)
}

/// A job leaves no orphan.
pub fn kill_orphans(_is_known: impl Fn(u32) -> bool) {}

/// A job ends with the harness.
pub fn kill_abandoned(_id: u32) {}
