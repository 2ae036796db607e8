//! Knows every process and scratch folder, so that none outlives its run, Ctrl-C or SIGTERM.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::error::{ProgramError, context};
use super::system::{self, Exit, Interrupts, Pid, Usage};

struct Registry {
    children: Vec<Pid>,
    folders: Vec<PathBuf>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { children: Vec::new(), folders: Vec::new() });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    /// Any child that was not started here is the orphan of a program that has ended.
    fn kill_orphans(&self) {
        let is_orphan = |pid: &Pid| !self.children.contains(pid);
        while let Some(orphan) = system::own_children().into_iter().find(is_orphan) {
            system::kill(orphan);
            if system::reap(orphan).is_err() {
                break;
            }
        }
    }
}

/// From now on, a signal that would end the harness ends its children first, removes its scratch
/// folders, calls `before_exit` and exits with 130.
///
/// # Errors
/// If the system refuses the handlers.
pub fn clean_up_on_signals(before_exit: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut interrupts = Interrupts::catch()?;
    std::thread::Builder::new().spawn(move || {
        interrupts.wait();
        // The lock is kept to the end, so no thread starts a process, or blames one for dying.
        let mut registry = registry();
        registry.children.drain(..).for_each(system::kill);
        registry.kill_orphans();
        for folder in &registry.folders {
            // Another thread may still be writing an input there.
            _ = (0..10).any(|_| std::fs::remove_dir_all(folder).is_ok());
        }
        before_exit();
        std::process::exit(130);
    })?;
    Ok(())
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    static ADOPT: Once = Once::new();
    ADOPT.call_once(system::adopt_orphans);
    let mut registry = registry();
    let child = command.spawn().map_err(|error| {
        let is_bad_executable = system::is_bad_executable(&error);
        let error = context("start", command.get_program().as_ref())(error);
        if is_bad_executable { io::Error::other(ProgramError::Unstartable(error)) } else { error }
    })?;
    registry.children.push(system::pid_of(&child));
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
    let reaped = system::reap(pid);
    registry.children.retain(|&child| child != pid);
    registry.kill_orphans();
    reaped
}

/// A temporary folder that is removed when it is dropped, or on a signal.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let (mut registry, parent) = (registry(), std::path::absolute(std::env::temp_dir())?);
        let folder = tempfile::Builder::new().prefix("oracle2048-").tempdir_in(&parent);
        let folder =
            folder.map_err(context("make a scratch folder (set TMPDIR) in", &parent))?.keep();
        registry.folders.push(folder.clone());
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
    }
}
