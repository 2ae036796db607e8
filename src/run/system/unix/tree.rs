//! A program and all that it starts, as a process group.
//!
//! On Linux, a descendant that leaves the group is adopted by the harness, and ended as an orphan.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Once;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::pipe::Pipe;
use super::processes::{self, children};
use crate::run::Usage;
use crate::run::system::{Exit, GRACE, Launch, Reaped, STACK_BYTES};

/// How often an end is looked for, where the system gives no notice of it.
const POLL: Duration = Duration::from_millis(1);

pub struct ProcessTree {
    root: Pid,
    /// Becomes readable when the root ends.
    exit_notice: Option<OwnedFd>,
    /// The harness's memory, of which the root's peak includes some after a `fork`, or else all.
    inherited: u64,
    was_forked: bool,
}

impl ProcessTree {
    /// Starts the command with a large stack and no core dump. The child is only for its pipes.
    pub fn spawn(command: &mut Command, launch: Launch) -> io::Result<(Self, Child)> {
        static ADOPT: Once = Once::new();
        ADOPT.call_once(adopt_orphans);
        let cpu = launch.limits.map(|it| soft_limit(Resource::Cpu, (it.time + GRACE).as_secs()));
        let was_forked = !launch.is_childless;
        let start = if was_forked { spawn_forked } else { spawn_childless };
        if launch.has_terminal {
            // A session is a group too, and keeps the program from the harness's own terminal.
            let take = || {
                Ok(process::setsid()
                    .and_then(|_| process::ioctl_tiocsctty(rustix::stdio::stdin()))?)
            };
            // SAFETY: between fork and exec, `take` only makes system calls.
            unsafe { command.pre_exec(take) };
        } else {
            command.process_group(0);
        }
        let (child, inherited) = start(command, cpu)?;
        let root = Pid::from_child(&child);
        let exit_notice = cfg_select! {
            target_os = "linux" => process::pidfd_open(root, process::PidfdFlags::empty()).ok(),
            _ => None,
        };
        Ok((Self { root, exit_notice, inherited, was_forked }, child))
    }

    pub fn id(&self) -> u32 {
        self.root.as_raw_pid() as u32
    }

    /// Whether the root has ended. It is not reaped, so its number stays its own.
    pub fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let waited = process::waitid(WaitId::Pid(self.root), options);
        !matches!(waited, Ok(None) | Err(rustix::io::Errno::INTR))
    }

    /// Sleeps until one of `pipes` is readable or the root ends, and no longer than `timeout`.
    pub fn wait(&self, pipes: &[Option<&Pipe>], timeout: Duration) {
        let timeout = if self.exit_notice.is_some() { timeout } else { timeout.min(POLL) };
        let sources = pipes.iter().flatten().map(|pipe| pipe.0.as_fd());
        let sources = sources.chain(self.exit_notice.as_ref().map(AsFd::as_fd));
        let mut sources: Vec<_> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        _ = rustix::event::poll(&mut sources, Timespec::try_from(timeout).ok().as_ref());
    }

    /// The CPU time of them all so far, and their memory now.
    pub fn sample(&self) -> Usage {
        let (mut all, mut waiting) = (Usage::default(), vec![self.root]);
        while let Some(pid) = waiting.pop() {
            let Usage { cpu, memory } = processes::usage(pid);
            all = Usage { cpu: all.cpu + cpu, memory: all.memory + memory };
            waiting.extend(children(pid));
        }
        all
    }

    pub fn kill(&self) {
        // Elsewhere, one that has left the group can be found only while its parent lives.
        if cfg!(target_os = "linux") { kill(self.root) } else { kill_with_descendants(self.root) }
    }

    /// Waits for a tree that has been killed.
    pub fn reap(&self) -> io::Result<Reaped> {
        let (status, used) = reap(self.root)?;
        let exit = match status.signal() {
            Some(libc::SIGXCPU) => Exit::OutOfCpuTime,
            Some(signal) => Exit::Signal(signal),
            None => Exit::Code(status.code().unwrap_or(-1)),
        };
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        let peak = used.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
        let is_own = peak > self.inherited;
        Ok(Reaped {
            exit,
            cpu: time(used.ru_utime) + time(used.ru_stime),
            peak: if is_own || self.was_forked { peak } else { 0 },
            is_peak_a_bound: !is_own,
        })
    }
}

/// Gives the child, and the memory that it has inherited.
fn spawn_forked(command: &mut Command, cpu: Option<Rlimit>) -> io::Result<(Child, u64)> {
    let prepare = move || {
        adopt_orphans();
        set_limits();
        cpu.inspect(|&cpu| _ = process::setrlimit(Resource::Cpu, cpu));
        Ok(())
    };
    let inherited = processes::inherited_by_fork();
    // SAFETY: between fork and exec, `prepare` only makes system calls. It takes no lock and
    // allocates nothing.
    Ok((unsafe { command.pre_exec(prepare) }.spawn()?, inherited))
}

/// With no orphans to adopt there is no code to run before `exec`, and so no need of a `fork`,
/// which takes a fifth of a short run. The child inherits its limits, but for that of CPU time.
fn spawn_childless(command: &mut Command, _cpu: Option<Rlimit>) -> io::Result<(Child, u64)> {
    static SET: Once = Once::new();
    SET.call_once(set_limits);
    let child = command.spawn()?;
    #[cfg(target_os = "linux")]
    _cpu.inspect(|&cpu| _ = process::prlimit(Some(Pid::from_child(&child)), Resource::Cpu, cpu));
    Ok((child, processes::inherited_without_fork()))
}

/// Makes this process the parent of its descendants' orphans, so that none gets away.
fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

fn set_limits() {
    for (resource, wanted) in [(Resource::Stack, STACK_BYTES.into()), (Resource::Core, 0)] {
        _ = process::setrlimit(resource, soft_limit(resource, wanted));
    }
}

pub(super) fn soft_limit(resource: Resource, wanted: u64) -> Rlimit {
    let maximum = process::getrlimit(resource).maximum;
    Rlimit { current: Some(maximum.map_or(wanted, |maximum| maximum.min(wanted))), maximum }
}

/// Whether a program failed to start because of its file, and not for want of resources.
pub fn is_bad_executable(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ENOEXEC | libc::EACCES))
}

fn kill(pid: Pid) {
    _ = process::kill_process_group(pid, Signal::KILL);
    _ = process::kill_process(pid, Signal::KILL);
}

/// Waits for a child, and gives what it and the children that it waited for have used.
fn reap(pid: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: `rusage` is made of integers, for which all zeros is a value.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut used) } < 0 {
        if let error = io::Error::last_os_error()
            && error.kind() != io::ErrorKind::Interrupted
        {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), used))
}

/// Kills each child that `is_known` does not know: the orphan of a program that has ended.
pub fn kill_orphans(is_known: impl Fn(u32) -> bool) {
    let is_orphan = |pid: &Pid| !is_known(pid.as_raw_pid() as u32);
    while let Some(orphan) = children(process::getpid()).into_iter().find(is_orphan) {
        kill(orphan);
        if reap(orphan).is_err() {
            break;
        }
    }
}

/// Kills the tree that had this id in a harness that has itself been killed.
pub fn kill_abandoned(id: u32) {
    let root = i32::try_from(id).ok().filter(|&id| id > 1).and_then(Pid::from_raw);
    root.into_iter().for_each(kill_with_descendants);
}

/// Each is stopped first, so that it starts no more.
fn kill_with_descendants(pid: Pid) {
    // The system hangs up on a stopped process whose parent is just dying, so these are noted first.
    let (mut waiting, mut killed) = (children(pid), Vec::new());
    _ = process::kill_process(pid, Signal::STOP);
    // It may adopt more while the others are dealt with.
    while let Some(child) =
        waiting.pop().or_else(|| children(pid).into_iter().find(|child| !killed.contains(child)))
    {
        kill_with_descendants(child);
        killed.push(child);
    }
    kill(pid);
}
