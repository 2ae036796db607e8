//! A job object: a set of processes that none can leave, with their limits and their account.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use super::{check, own};
use crate::run::Limits;
use crate::run::system::GRACE;

use windows_sys::Win32::System::JobObjects::*;

/// A job's limit counts memory that is committed, touched or not, and a judge counts only what is
/// touched. So this one is far off. It stops a leak that the page file would hide from the harness.
const COMMIT_MARGIN: u64 = 8 << 30;

/// The unit of a job's times.
const TICK_NANOS: u64 = 100;

/// Its processes end when it is closed, as it is when the harness is killed.
pub struct JobObject(OwnedHandle);

/// A `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for more than one.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

impl JobObject {
    pub fn new(limits: Option<Limits>) -> io::Result<Self> {
        let mut all = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut all.BasicLimitInformation;
        // Without the second, a crash waits for someone to close a dialog.
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(Limits { time, megabytes }) = limits {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME | JOB_OBJECT_LIMIT_JOB_MEMORY;
            basic.PerJobUserTimeLimit = ((time + GRACE).as_nanos() as u64 / TICK_NANOS) as i64;
            all.JobMemoryLimit =
                usize::try_from((megabytes << 20) + COMMIT_MARGIN).unwrap_or(usize::MAX);
        }
        // SAFETY: the new handle is no one else's. The record is of the class and the size that are
        // named, and outlives the call.
        unsafe {
            let job = own(CreateJobObjectW(null(), null()))?;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&all) as u32);
            check(SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const all).cast(),
                size,
            ))?;
            Ok(Self(job))
        }
    }

    /// Takes in a process, and all that it starts from now on.
    pub fn assign(&self, process: &impl AsRawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    /// The CPU time of all that are in it, or have been.
    pub fn cpu(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the record of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        Duration::from_nanos((account.TotalUserTime + account.TotalKernelTime) as u64 * TICK_NANOS)
    }

    /// The ids of its live processes.
    pub fn members(&self) -> impl Iterator<Item = u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; _] };
        // SAFETY: that is the record of this class.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut members) };
        members.ids.into_iter().take(members.listed as usize).map(|id| id as u32)
    }

    /// Begins to end every process in it.
    pub fn terminate(&self, exit_code: u32) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), exit_code) };
    }

    /// Fills in as much of the record as the system can.
    ///
    /// # Safety
    /// `T` must be the record of `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, record: &mut T) {
        let (job, record) = (self.0.as_raw_handle(), std::ptr::from_mut(record).cast());
        // SAFETY: the call writes within the size that it is given, and by the caller's promise a `T`.
        unsafe { QueryInformationJobObject(job, class, record, size_of::<T>() as u32, null_mut()) };
    }
}
