//! Knows every process and scratch folder, so that none outlives its run, or the harness.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};

use super::guard::{Charge, Guard};
use super::system::{self, Exit, Interrupts, Pid, Usage};
use crate::report::errors::{Action, ProgramError};

const SCRATCH_PREFIX: &str = "oracle2048-";

#[derive(Default)]
struct Registry {
    children: Vec<Pid>,
    folders: Vec<PathBuf>,
    /// Whether a guard is still to be started, once there is something to guard.
    wants_guard: bool,
    guard: Option<Guard>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    fn tell_guard(&mut self, charge: Charge) {
        if std::mem::take(&mut self.wants_guard) {
            self.guard = Guard::start().ok();
        }
        self.guard.iter_mut().for_each(|guard| guard.toggle(charge));
    }

    /// Any child that was not started here is the orphan of a program that has ended.
    fn kill_orphans(&self) {
        let guard = self.guard.as_ref().map(Guard::pid);
        let is_orphan = |pid: &Pid| !self.children.contains(pid) && Some(*pid) != guard;
        while let Some(orphan) = system::own_children().into_iter().find(is_orphan) {
            system::kill(orphan);
            if system::reap(orphan).is_err() {
                break;
            }
        }
    }
}

/// From now on, a signal that would end the harness ends its children first, removes its scratch
/// folders, calls `before_exit` and exits with 130. After SIGKILL a guard does the first two, so
/// the executable must be one that [serves](super::guard::serve) as that.
///
/// # Errors
/// If the system refuses the handlers.
pub fn clean_up_on_signals(before_exit: impl FnOnce() + Send + 'static) -> io::Result<Guarded> {
    let mut interrupts = Interrupts::catch()?;
    registry().wants_guard = true;
    std::thread::Builder::new().spawn(move || {
        interrupts.wait();
        // The lock is kept to the end, so no thread starts a process, or blames one for dying.
        let mut registry = registry();
        registry.children.drain(..).for_each(system::kill);
        registry.guard = None;
        registry.kill_orphans();
        for folder in &registry.folders {
            // Another thread may still be writing an input there.
            _ = (0..10).any(|_| std::fs::remove_dir_all(folder).is_ok());
        }
        before_exit();
        std::process::exit(130);
    })?;
    Ok(Guarded)
}

/// Ends the guard when it is dropped.
pub struct Guarded;

impl Drop for Guarded {
    fn drop(&mut self) {
        registry().guard = None;
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    static ADOPT: Once = Once::new();
    ADOPT.call_once(system::adopt_orphans);
    let mut registry = registry();
    let child = command.spawn().map_err(|error| {
        let path = command.get_program().as_ref();
        match system::is_bad_executable(&error) {
            true => io::Error::other(ProgramError::Unstartable(Action::Start.on(path)(error))),
            false => Action::Start.within(path)(error),
        }
    })?;
    registry.children.push(system::pid_of(&child));
    registry.tell_guard(Charge::Child(system::pid_of(&child)));
    Ok(child)
}

/// Writes an executable. A child that another thread started meanwhile would hold it open until its
/// exec, and so keep it from running.
pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _no_spawning = registry();
    system::create_executable(path)?.write_all(bytes)
}

/// Kills a child, if it still runs, and every descendant of it.
pub fn end(pid: Pid) -> io::Result<(Exit, Usage)> {
    let mut registry = registry();
    system::kill(pid);
    // Once it is reaped, its number may be another's.
    registry.tell_guard(Charge::Child(pid));
    let reaped = system::reap(pid);
    registry.children.retain(|&child| child != pid);
    registry.kill_orphans();
    reaped
}

pub fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
}

/// A temporary folder that is removed when it is dropped, or on a signal.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let (mut registry, parent) = (registry(), std::path::absolute(std::env::temp_dir())?);
        let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(&parent);
        let folder = folder.map_err(Action::MakeScratchFolder.within(&parent))?.keep();
        registry.folders.push(folder.clone());
        registry.tell_guard(Charge::Folder(&folder));
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut registry = registry();
        _ = std::fs::remove_dir_all(&self.0);
        registry.folders.retain(|folder| *folder != self.0);
        registry.tell_guard(Charge::Folder(&self.0));
    }
}
