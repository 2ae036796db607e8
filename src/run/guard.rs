//! A second process, which ends the harness's children if the harness itself is killed.
//!
//! SIGKILL cannot be caught, but it closes pipes. The guard reads a pipe on which the harness names
//! its children and its scratch folders, and deals with those that are left when the pipe ends.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use super::{registry, system};

/// The argument with which the command's own executable is started as a guard.
pub const ARGUMENT: &str = "__guard";

/// What the guard is told of.
#[derive(Clone, Copy)]
pub(super) enum Charge<'a> {
    /// By the id of its tree.
    Child(u32),
    Folder(&'a Path),
}

pub(super) struct Guard(Child);

impl Guard {
    pub fn start() -> io::Result<Self> {
        let mut command = system::second_self()?;
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Puts a charge in its care, or takes back one that is there.
    pub fn toggle(&mut self, charge: Charge) {
        let record = match charge {
            Charge::Child(id) => Some(id.to_string()),
            Charge::Folder(path) => path.to_str().map(str::to_owned),
        };
        if let (Some(pipe), Some(record)) = (&mut self.0.stdin, record) {
            // A guard that has died is no reason to stop.
            _ = pipe.write_all((record + "\0").as_bytes());
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // This closes the pipe first.
        _ = self.0.wait();
    }
}

/// All that a guard does.
pub fn serve() {
    let mut charges = HashSet::new();
    for record in io::stdin().lock().split(0).map_while(Result::ok) {
        if !charges.remove(&record) {
            charges.insert(record);
        }
    }
    let charges = charges.iter().filter_map(|record| str::from_utf8(record).ok());
    charges.clone().filter_map(|id| id.parse().ok()).for_each(system::kill_abandoned);
    let folders = charges.map(Path::new).filter(|path| registry::is_scratch(path));
    folders.for_each(registry::remove_folder);
}
