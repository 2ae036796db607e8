//! Linux and macOS: process groups, resource limits and signals.

pub mod files;
#[cfg(target_os = "macos")]
mod macos;
pub mod pipe;
#[cfg(target_os = "linux")]
mod procfs;
pub mod session;
#[cfg(feature = "cli")]
pub mod shell;
pub mod terminal;
pub mod tools;
pub mod tree;

#[cfg(target_os = "macos")]
use macos as processes;
#[cfg(target_os = "linux")]
use procfs as processes;
