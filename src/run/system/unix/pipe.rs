//! Pipes to and from a child, on which the harness never blocks.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

/// One of a child's outputs.
pub struct Pipe(pub(super) File);

impl Pipe {
    pub fn new(output: impl Into<OwnedFd>) -> io::Result<Self> {
        let file = File::from(output.into());
        never_block(&file)?;
        Ok(Self(file))
    }

    pub fn reader(&mut self) -> impl io::Read {
        &self.0
    }
}

pub fn never_block(pipe: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// What a program has written, as text. Programs are run in a locale of UTF-8.
pub fn text_of(output: &[u8]) -> String {
    String::from_utf8_lossy(output).into_owned()
}
