//! Processes, pipes, signals and files on Unix.
//!
//! Linux is the tested system. Elsewhere there is no `/proc` to sample, so memory is judged only
//! after a run, and a descendant that leaves its process group is not found.
#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Once;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
pub use rustix::process::Pid;
use rustix::process::{self, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// Judges allow deep recursion. This is half the least memory limit, so that endless recursion is
/// a crash and not a memory verdict.
const STACK_BYTES: u64 = 256 << 20;

/// The CPU time and the memory that some processes have used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

/// How a process ended, as the system tells it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    /// The system itself enforced the limit.
    OutOfCpuTime,
}

/// Makes this process the parent of its descendants' orphans, so that none gets away.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Gives the command a process group of its own, a large stack and no core dump. The kernel ends
/// it soon after `cpu`, even if the harness has been killed.
pub fn isolate(command: &mut Command, cpu: Option<Duration>) {
    let prepare = move || {
        adopt_orphans();
        set_limits();
        cpu.inspect(|&cpu| _ = process::setrlimit(Resource::Cpu, cpu_limit(cpu)));
        Ok(())
    };
    // SAFETY: between fork and exec, `prepare` only makes system calls. It takes no lock and
    // allocates nothing.
    unsafe { command.process_group(0).pre_exec(prepare) };
}

/// As [`isolate`], for a program that starts no other, and so has no orphans to adopt. With no code
/// to run before `exec`, it needs no `fork`, which takes a fifth of a short run. It inherits its
/// limits from this process, but for [that of its CPU time](limit_cpu).
pub fn isolate_childless(command: &mut Command) {
    static SET: Once = Once::new();
    SET.call_once(set_limits);
    command.process_group(0);
}

/// Has the kernel end a running process soon after `cpu`, where the system can.
pub fn limit_cpu(pid: Pid, cpu: Duration) {
    #[cfg(target_os = "linux")]
    let _ = process::prlimit(Some(pid), Resource::Cpu, cpu_limit(cpu));
    #[cfg(not(target_os = "linux"))]
    let _ = (pid, cpu);
}

fn set_limits() {
    for (resource, wanted) in [(Resource::Stack, STACK_BYTES), (Resource::Core, 0)] {
        _ = process::setrlimit(resource, soft_limit(resource, wanted));
    }
}

fn cpu_limit(cpu: Duration) -> Rlimit {
    soft_limit(Resource::Cpu, cpu.as_secs() + 2)
}

fn soft_limit(resource: Resource, wanted: u64) -> Rlimit {
    let maximum = process::getrlimit(resource).maximum;
    Rlimit { current: Some(maximum.map_or(wanted, |maximum| maximum.min(wanted))), maximum }
}

/// Whether a program failed to start because of its file, and not for want of resources.
pub fn is_bad_executable(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ENOEXEC | libc::EACCES))
}

/// Kills a process and its group.
pub fn kill(pid: Pid) {
    _ = process::kill_process_group(pid, Signal::KILL);
    _ = process::kill_process(pid, Signal::KILL);
}

/// Kills a process that is no child of this one, with all below it. Each is stopped first, so that
/// it starts no more.
pub fn kill_with_descendants(pid: Pid) {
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

/// A command that starts this executable again, out of reach of what is sent to this process's
/// group, and on Linux to its name.
pub fn second_self() -> io::Result<Command> {
    let is_linux = cfg!(target_os = "linux");
    let mut command =
        Command::new(if is_linux { "/proc/self/exe".into() } else { std::env::current_exe()? });
    command.process_group(0);
    Ok(command)
}

pub fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&number| number > 1)?)
}

/// Whether a child has ended. It is not reaped, so its number stays its own.
pub fn has_ended(pid: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(process::waitid(WaitId::Pid(pid), options), Ok(None) | Err(rustix::io::Errno::INTR))
}

/// Waits for a child, and gives what it and the children that it waited for have used.
pub fn reap(pid: Pid) -> io::Result<(Exit, Usage)> {
    // SAFETY: `rusage` is made of integers, for which all zeros is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        if let error = io::Error::last_os_error()
            && error.kind() != io::ErrorKind::Interrupted
        {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let memory = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    let status = ExitStatus::from_raw(status);
    let exit = match status.signal() {
        Some(libc::SIGXCPU) => Exit::OutOfCpuTime,
        Some(signal) => Exit::Signal(signal),
        None => Exit::Code(status.code().unwrap_or(-1)),
    };
    Ok((exit, Usage { cpu: time(usage.ru_utime) + time(usage.ru_stime), memory }))
}

/// Wakes [`wait_for`] when a process ends, where the system has such a thing.
pub struct ExitNotice(OwnedFd);

impl ExitNotice {
    pub fn of(pid: Pid) -> Option<Self> {
        #[cfg(target_os = "linux")]
        return process::pidfd_open(pid, process::PidfdFlags::empty()).ok().map(Self);
        #[cfg(not(target_os = "linux"))]
        return Some(pid).and(None);
    }
}

pub fn never_block(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// One of a child's outputs. Reading it never blocks.
pub struct Pipe(File);

impl Pipe {
    pub fn new(output: impl Into<OwnedFd>) -> io::Result<Self> {
        let file = File::from(output.into());
        never_block(&file)?;
        Ok(Self(file))
    }

    pub fn reader(&self) -> impl io::Read {
        &self.0
    }
}

/// Sleeps until one of `pipes` is readable, until `exit` says so, or for `timeout`.
pub fn wait_for(pipes: &[Option<&Pipe>], exit: Option<&ExitNotice>, timeout: Duration) {
    let sources = pipes.iter().flatten().map(|pipe| pipe.0.as_fd());
    let sources = sources.chain(exit.map(|exit| exit.0.as_fd()));
    let mut sources: Vec<_> =
        sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
    _ = rustix::event::poll(&mut sources, Timespec::try_from(timeout).ok().as_ref());
}

pub fn pid_of(child: &Child) -> Pid {
    Pid::from_child(child)
}

pub fn own_children() -> Vec<Pid> {
    children(process::getpid())
}

/// The children of a process, whichever of its threads started or adopted them.
fn children(pid: Pid) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(parse_pid).collect()
}

/// What a live process and its descendants have used: their CPU time, and their memory now.
pub fn sample(root: Pid) -> Usage {
    let (mut usage, mut waiting) = (Usage::default(), vec![root]);
    while let Some(pid) = waiting.pop() {
        let stat = std::fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        // The fields follow the name, which is in parentheses and may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or("").split_whitespace().collect();
        let field =
            |nth: usize| fields.get(nth).and_then(|field| field.parse::<u64>().ok()).unwrap_or(0);
        let ticks: u64 = (11..=14).map(field).sum();
        usage.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        usage.memory += field(21) * rustix::param::page_size() as u64;
        waiting.extend(children(pid));
    }
    usage
}

/// The memory that a child started now has from this process until it execs. Linux counts that in
/// the child's peak.
pub fn inherited_memory() -> u64 {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let resident = statm.split(' ').nth(1).and_then(|pages| pages.parse::<u64>().ok());
    resident.unwrap_or(0) * rustix::param::page_size() as u64
}

/// The most memory that this process has had. A child that was started without a `fork` has had
/// all of that too, as Linux counts.
pub fn own_peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
    peak.and_then(|kilobytes| kilobytes.parse::<u64>().ok()).unwrap_or(0) * 1024
}

/// The signals that would end this process, caught.
pub struct Interrupts(Signals);

impl Interrupts {
    pub fn catch() -> io::Result<Self> {
        // Under `nohup`, a hang-up is meant to pass unnoticed.
        let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up)).map(Self)
    }

    pub fn wait(&mut self) {
        self.0.forever().next();
    }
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

/// Creates or empties a file that its owner may run.
pub fn create_executable(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(true).mode(0o700).open(path)
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

/// Changes whenever a file is written, or another is renamed over it.
pub type FileStamp = (u64, u64, i64, i64);

pub fn file_stamp(file: &Metadata) -> FileStamp {
    (file.ino(), file.len(), file.ctime(), file.ctime_nsec())
}
