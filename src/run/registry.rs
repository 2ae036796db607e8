//! Knows every process and scratch folder, so that none outlives its run, or the harness.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::error::{LaunchError, LaunchResult};
use super::guard::{Charge, Guard};
use super::system::{self, Launch, ProcessTree, Reaped};
use crate::source::Action;

const SCRATCH_PREFIX: &str = "oracle2048-";

#[derive(Default)]
struct Registry {
    children: Vec<Arc<ProcessTree>>,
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
        let guard = self.guard.as_ref().map(Guard::id);
        system::kill_orphans(|id| {
            Some(id) == guard || self.children.iter().any(|child| child.id() == id)
        });
    }
}

/// From now on, a signal that would end the harness ends its children first, removes its scratch
/// folders, calls `before_exit` and exits with 130. After SIGKILL a guard does the first two, so
/// the executable must be one that [serves](super::guard::serve) as that.
pub fn clean_up_on_signals(before_exit: impl FnOnce() + Send + 'static) -> LaunchResult<Guarded> {
    registry().wants_guard = true;
    system::on_interrupt(move || {
        // The lock is kept to the end, so no thread starts a process, or blames one for dying.
        let mut registry = registry();
        registry.children.drain(..).for_each(|child| child.kill());
        registry.guard = None;
        registry.kill_orphans();
        registry.folders.iter().for_each(|folder| remove_folder(folder));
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

/// The child is only for its pipes.
pub fn spawn(command: &mut Command, launch: Launch) -> LaunchResult<(Arc<ProcessTree>, Child)> {
    let mut registry = registry();
    let started = match launch.rules {
        Some(rules) => rules.bind(|| ProcessTree::spawn(command, launch)),
        None => ProcessTree::spawn(command, launch),
    };
    let (tree, child) = started.map_err(|error| {
        let path = command.get_program().as_ref();
        match system::is_bad_executable(&error) {
            true => LaunchError::Unstartable(Action::Start.on(path)(error)),
            false => Action::Start.within(path)(error),
        }
    })?;
    let tree = Arc::new(tree);
    registry.children.push(Arc::clone(&tree));
    registry.tell_guard(Charge::Child(tree.id()));
    Ok((tree, child))
}

/// Writes an executable. A child that another thread started meanwhile would hold it open until its
/// exec, and so keep it from running.
pub fn write_executable(path: &Path, bytes: &[u8]) -> LaunchResult<()> {
    let _no_spawning = registry();
    Ok(system::create_executable(path)?.write_all(bytes)?)
}

/// Kills a child, if it still runs, and every descendant of it.
pub fn end(tree: &ProcessTree) -> LaunchResult<Reaped> {
    let mut registry = registry();
    tree.kill();
    // Once it is reaped, its number may be another's.
    registry.tell_guard(Charge::Child(tree.id()));
    let reaped = tree.reap();
    registry.children.retain(|child| child.id() != tree.id());
    registry.kill_orphans();
    Ok(reaped?)
}

pub fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
}

/// Another thread may still be writing an input there, and on Windows a program that is dying, or a
/// virus scanner, may hold a file for a moment.
pub fn remove_folder(folder: &Path) {
    for milliseconds in [1, 2, 5, 10, 20, 50, 100, 200, 500] {
        if std::fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        std::thread::sleep(Duration::from_millis(milliseconds));
    }
}

/// A temporary folder that is removed when it is dropped, or on a signal.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> LaunchResult<Self> {
        let (mut registry, parent) = (registry(), system::temporary_folder()?);
        let made = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .disable_cleanup(true)
            .make_in(&parent, system::create_private_folder);
        let folder = made.map_err(Action::MakeScratchFolder.within(&parent))?.path().to_owned();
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
        remove_folder(&self.0);
        registry.folders.retain(|folder| *folder != self.0);
        registry.tell_guard(Charge::Folder(&self.0));
    }
}
