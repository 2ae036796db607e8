//! Pipes in place of a terminal. A game's stand-ins for the console read lines, and print escapes.

use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};

use super::pipe::{Pipe, never_block};

pub struct Keyboard(Option<ChildStdin>);

impl Keyboard {
    pub fn attach(command: &mut Command, _size: (u16, u16)) -> io::Result<(Self, Option<Pipe>)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok((Self(None), None))
    }

    pub fn connect(&mut self, stdin: Option<ChildStdin>) -> io::Result<()> {
        self.0 = stdin;
        self.0.iter().try_for_each(never_block)
    }

    pub fn press(&mut self, bytes: &[u8]) {
        _ = self.0.as_mut().map(|stdin| stdin.write_all(bytes));
    }

    pub fn wants_lines(&self) -> bool {
        true
    }

    pub fn has_unread(&self) -> bool {
        false
    }
}
