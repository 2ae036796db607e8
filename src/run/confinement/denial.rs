//! Tells a failure that confinement has caused from one of the program's own.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::run::system::{self, Ruleset};
use crate::run::{Denial, Denied, LaunchResult, Runner};
use crate::text::regex;

/// The argument with which the command's own executable is started to watch a program's calls.
pub const OBSERVER: &str = "__observe";

/// The CPU time of a run that is watched.
const WATCHED_TIME: Duration = Duration::from_secs(2);

impl Runner<'_> {
    /// What it was denied, if it has failed on `input` with these last words, and was denied anything.
    pub fn denial(&self, input: &str, said: &str) -> LaunchResult<Option<Denial>> {
        let Some(mirror) = self.program.mirror.as_ref().filter(|_| self.program.rules.is_some())
        else {
            return Ok(None);
        };
        let denied = match mirror.left_out(said) {
            Some(path) => Some(Denied::Read(path)),
            None if Ruleset::is_enforced() => {
                let told = is_told_of_denial(said).then_some(Denied::Unknown);
                self.last_denied(input)?.or(told)
            }
            None => None,
        };
        Ok(denied.map(|denied| Denial { denied, said: said.to_owned() }))
    }

    fn last_denied(&self, input: &str) -> LaunchResult<Option<Denied>> {
        let observer = [system::second_self()?.get_program().to_owned(), OBSERVER.into()];
        let seen = self.run_under(&observer, input.as_bytes(), WATCHED_TIME)?.stdout;
        let seen = self.program.in_users_terms(&seen);
        Ok(seen.lines().last().map(|line| match line {
            "" => Denied::Network,
            path => Denied::Write(path.into()),
        }))
    }
}

/// Whether a tool's or a program's last words are those of one that the kernel has refused.
pub fn is_told_of_denial(said: &str) -> bool {
    let refusal = regex!(r"(?i:permission denied|cross-device link)|EACCES|AccessDeniedException");
    refusal.is_match(said) && Ruleset::is_enforced()
}

/// All that an observer does: it runs a command, and prints a line for each denial. That is the
/// path, or nothing for the network.
pub fn serve_as_observer(words: &[OsString]) {
    let Some((program, arguments)) = words.split_first() else { return };
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    // Where it may not be traced, there are only its own words to go by.
    _ = system::watch_denials(&mut command, |denied| match denied {
        Denied::Write(path) => println!("{}", path.display()),
        _ => println!(),
    });
}
