//! What stands in for `linux` where the kernel confines nothing, and so denies nothing.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use crate::run::Denied;

pub struct Ruleset;

impl Ruleset {
    pub fn new(_writable: &[PathBuf]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn is_enforced() -> bool {
        false
    }

    pub fn bind<T>(&self, start: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        start()
    }
}

pub fn watch_denials(_command: &mut Command, _tell: impl FnMut(Denied)) -> io::Result<()> {
    Ok(())
}
