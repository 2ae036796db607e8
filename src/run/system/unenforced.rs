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

/// Nothing is seen within another process.
pub enum Insight {}

impl Insight {
    pub fn of(_id: u32) -> Option<Self> {
        None
    }

    pub fn is_waiting(&self) -> bool {
        match *self {}
    }

    pub fn regions(&self) -> Vec<(u64, std::ops::Range<u64>)> {
        match *self {}
    }

    pub fn anchors(&self) -> &[u64] {
        match *self {}
    }

    pub fn read(&self, _address: u64, _bytes: &mut [u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn write(&self, _address: u64, _bytes: &[u8]) -> io::Result<()> {
        match *self {}
    }
}

pub fn watch_denials(_command: &mut Command, _tell: impl FnMut(Denied)) -> io::Result<()> {
    Ok(())
}
