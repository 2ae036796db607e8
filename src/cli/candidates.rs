//! What `verify` and `verify-engine` share: each candidate in turn is built, checked and reported.

use std::path::PathBuf;

use super::args::CandidateArgs;
use super::console::Console;
use super::error::{CommandError, Status};
use super::{programs, sources, watch};
use crate::program::{Built, Options, Origin, Runner};
use crate::report::words::commands::{Activity, summary};
use crate::report::{Report, json, terminal};
use crate::text::{escape, list};
use crate::verify::{Listener, Verdict};

/// A program that has been built.
pub struct Candidate<'a> {
    pub name: &'a str,
    pub runner: Runner<'a>,
    pub origin: Option<Origin>,
}

/// What a command does with it.
pub type VerifyProgram<'a> =
    &'a mut dyn FnMut(&Candidate, Listener) -> Result<Report, CommandError>;

pub struct Verifier<'a> {
    pub args: &'a CandidateArgs,
    pub options: Options,
    pub seed: u64,
    pub console: &'a Console,
    pub verify: VerifyProgram<'a>,
}

impl Verifier<'_> {
    pub fn run(mut self) -> Result<Status, CommandError> {
        let CandidateArgs { paths, command, .. } = self.args;
        if self.args.watch {
            return watch::run(
                self.console,
                || sources::expand(paths),
                |paths| self.verify_files(paths),
            );
        }
        if command.is_empty() {
            return self.verify_files(&sources::expand(paths)?);
        }
        let name = list(command.iter().map(|word| word.to_string_lossy()), " ");
        let report = self.verify_one(name, |options| programs::command(command, options))?;
        self.print(&report, false)
    }

    /// One broken file does not stop the rest.
    fn verify_files(&mut self, paths: &[PathBuf]) -> Result<Status, CommandError> {
        let (mut statuses, pypy) = (Vec::new(), self.args.pypy);
        for path in paths {
            let name = path.to_string_lossy().into_owned();
            statuses.push(
                match self.verify_one(name, |options| programs::file(path, pypy, options)) {
                    Ok(report) => self.print(&report, paths.len() > 1)?,
                    Err(error) => self.console.error(&error),
                },
            );
        }
        if paths.len() > 1 && !self.args.json {
            let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
            let (passed, failed) = (count(Status::Passed), count(Status::Failed));
            self.console.print("\n")?;
            self.console.say(&summary(passed, failed, paths.len() - passed - failed))?;
        }
        Ok(statuses.into_iter().max().unwrap_or(Status::Passed))
    }

    fn verify_one(
        &mut self,
        candidate: String,
        build: impl FnOnce(&Options) -> Result<Built, CommandError>,
    ) -> Result<Report, CommandError> {
        let console = self.console;
        let bar = console.progress(Activity::Building, 1);
        bar.tick();
        let Built { program, mut warnings, origin } = build(&self.options)?;
        bar.set_message(console.label(Activity::Verifying));
        let mut report = match program {
            Ok(program) => {
                let show = |progress| console.show(&bar, progress);
                let built = Candidate { name: &candidate, runner: Runner::new(&program), origin };
                let report = (self.verify)(&built, &show)?;
                Report { limits: Some(program.limits), ..report }
            }
            Err(error) => error.into(),
        };
        warnings.append(&mut report.warnings);
        Ok(Report { candidate, seed: self.seed, warnings, ..report })
    }

    fn print(&self, report: &Report, is_one_of_many: bool) -> Result<Status, CommandError> {
        let screen = self.console.screen;
        self.console.print(&match (self.args.json, is_one_of_many) {
            (true, _) => json::report(report, screen.locale),
            (false, true) => terminal::line(report, screen),
            (false, false) => terminal::page(report, screen, &this_command()),
        })?;
        Ok(if report.verdict == Verdict::Passed { Status::Passed } else { Status::Failed })
    }
}

/// The command line that is running, which always gives the same counterexample.
fn this_command() -> String {
    let words = std::env::args_os().skip(1).filter(|word| word != "--watch");
    let quoted = words.map(|word| {
        let word = escape(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(word.clone(), String::from)
    });
    format!("oracle2048 {}", list(quoted, " "))
}
