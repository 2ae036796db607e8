//! A pseudo-terminal, for a program that will play at nothing else.

use std::fs::File;
use std::io::{self, Write};
use std::process::{ChildStdin, Command};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, Winsize};

use super::pipe::Pipe;

pub struct Keyboard {
    near: File,
    /// The program's own end, through which its settings and its unread input are seen.
    far: File,
}

impl Keyboard {
    /// Also gives what the program prints. Nothing that is typed is echoed there.
    pub fn attach(
        command: &mut Command,
        (rows, cols): (u16, u16),
    ) -> io::Result<(Self, Option<Pipe>)> {
        let near = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&near, FdFlags::CLOEXEC)?;
        pty::grantpt(&near).and_then(|()| pty::unlockpt(&near))?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let far = File::from(rustix::fs::open(pty::ptsname(&near, [])?, flags, Mode::empty())?);
        termios::tcsetwinsize(
            &far,
            Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 },
        )?;
        let mut settings = termios::tcgetattr(&far)?;
        settings.local_modes.remove(LocalModes::ECHO);
        termios::tcsetattr(&far, OptionalActions::Now, &settings)?;
        command.stdin(far.try_clone()?).stdout(far.try_clone()?);
        let screen = Pipe::new(near.try_clone()?)?;
        Ok((Self { near: near.into(), far }, Some(screen)))
    }

    pub fn connect(&mut self, _: Option<ChildStdin>) -> io::Result<()> {
        Ok(())
    }

    pub fn press(&mut self, bytes: &[u8]) {
        // A program that has left so much unread will not read this either.
        _ = self.near.write_all(bytes);
    }

    /// Whether the program gets nothing until Enter is pressed.
    pub fn wants_lines(&self) -> bool {
        termios::tcgetattr(&self.far).is_ok_and(|it| it.local_modes.contains(LocalModes::ICANON))
    }

    pub fn has_unread(&self) -> bool {
        let mut far = [PollFd::new(&self.far, PollFlags::IN)];
        rustix::event::poll(&mut far, Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
    }
}
