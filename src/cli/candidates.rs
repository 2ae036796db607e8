//! From the paths or the command that a user names to one verdict on each program.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::args::Candidates;
use super::console::Console;
use super::report::{Finding, Outcome};
use super::{Error, Status, files, watch};
use crate::program::{self, Built, Ending, Finished, Language, Options, Program, Runner};
use crate::text::{Note, list, text};
use crate::verify::{Mishap, Progress, Verdict};

/// Folders that hold other people's code, or build products.
const PASSED_OVER: [&str; 5] = ["node_modules", "target", "venv", "__pycache__", "__MACOSX"];

/// What `verify` and `verify-engine` each do with a program that has been built.
pub type Check<'a> = &'a mut dyn FnMut(
    &str,
    &Runner,
    &(dyn Fn(Progress) + Sync),
    &mut Vec<Note>,
) -> Result<Finding, Error>;

pub struct Examiner<'a> {
    pub args: &'a Candidates,
    pub options: Options,
    pub seed: u64,
    pub console: &'a Console,
    pub check: Check<'a>,
}

impl Examiner<'_> {
    pub fn run(mut self) -> Result<Status, Error> {
        let args = self.args;
        if args.watch {
            return watch::run(
                self.console,
                || expand(&args.paths),
                |paths| self.examine_files(paths),
            );
        }
        if args.command.is_empty() {
            return self.examine_files(&expand(&args.paths)?);
        }
        let name = list(args.command.iter().map(|word| word.to_string_lossy()), " ");
        let outcome = self.examine(name, |options| ready(&args.command, options))?;
        self.print(&outcome, false)
    }

    /// One broken file does not stop the rest.
    fn examine_files(&mut self, paths: &[PathBuf]) -> Result<Status, Error> {
        let (mut statuses, pypy) = (Vec::new(), self.args.pypy);
        for path in paths {
            let outcome = self.examine(path.to_string_lossy().into_owned(), |options| {
                prepare(path, pypy, options)
            });
            statuses.push(match outcome {
                Ok(outcome) => self.print(&outcome, paths.len() > 1)?,
                Err(error) => self.console.error(&error),
            });
        }
        if paths.len() > 1 && !self.args.json {
            let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
            let (passed, failed) = (count(Status::Passed), count(Status::Failed));
            let mut summary =
                text!("{passed} passed, {failed} failed", "통과 {passed}개, 실패 {failed}개");
            if let unchecked @ 1.. = paths.len() - passed - failed {
                summary = summary
                    .join(", ", &text!("{unchecked} not checked", "검증하지 못함 {unchecked}개"));
            }
            if failed > 0 {
                summary = summary.join(
                    ". ",
                    &text!(
                        "Verify one file alone to see why.",
                        "파일을 하나만 검증하면 자세히 볼 수 있습니다."
                    ),
                );
            }
            self.console.print(&format!("\n{}", self.console.wrap("", &summary)))?;
        }
        Ok(statuses.into_iter().max().unwrap_or(Status::Passed))
    }

    fn examine(
        &mut self,
        name: String,
        prepare: impl FnOnce(&Options) -> Result<Built, Error>,
    ) -> Result<Outcome, Error> {
        let console = self.console;
        let bar = console.progress(&text!("building", "빌드 중"));
        bar.tick();
        let Built { program, mut warnings } = prepare(&self.options)?;
        bar.set_message(console.say(&text!("verifying", "검증 중")).to_owned());
        let finding = match program {
            Ok(program) => (self.check)(
                &name,
                &Runner::new(&program),
                &|progress| console.show(&bar, progress),
                &mut warnings,
            )?,
            Err(complaint) => Finding::CompileError(complaint),
        };
        Ok(Outcome { name, seed: self.seed, finding, warnings })
    }

    fn print(&self, outcome: &Outcome, is_one_of_many: bool) -> Result<Status, Error> {
        self.console.print(&match (self.args.json, is_one_of_many) {
            (true, _) => outcome.json(self.console),
            (false, true) => outcome.line(self.console),
            (false, false) => outcome.page(self.console),
        })?;
        Ok(if outcome.verdict() == Verdict::Passed { Status::Passed } else { Status::Failed })
    }
}

/// The paths, with the sources below each folder in its place.
fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut expanded = Vec::new();
    for path in paths {
        let found = if path.is_dir() { sources(path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(Error::Usage(format!(
                "{} holds no source file ({})",
                files::shown(path),
                extensions()
            )));
        }
        expanded.extend(found);
    }
    Ok(expanded)
}

fn sources(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in files::entries(folder)? {
        if path.is_dir()
            && !path.is_symlink()
            && !PASSED_OVER.iter().any(|name| path.ends_with(name))
        {
            found.extend(sources(&path)?);
        } else if path.is_file() && Language::of(&path, false).is_some() {
            found.push(path);
        }
    }
    Ok(found)
}

fn prepare(path: &Path, pypy: bool, options: &Options) -> Result<Built, Error> {
    let file = path.metadata().map_err(files::cannot("read", path))?;
    let in_this_file = |error: program::Error| match error {
        program::Error::Usage(message) => {
            Error::Usage(format!("{}: {message}", files::shown(path)))
        }
        other => other.into(),
    };
    match Language::of(path, pypy) {
        _ if !file.is_file() => {
            Err(Error::Usage(format!("{} is not a regular file", files::shown(path))))
        }
        Some(language) => program::build(path, &files::read_source(path)?, language, options)
            .map_err(in_this_file),
        None if file.permissions().mode() & 0o111 != 0 => {
            ready(&[std::path::absolute(path)?.into()], options)
        }
        None => Err(Error::Usage(format!(
            "{} is neither a source file ({}) nor executable. For another language, use `-- COMMAND`",
            files::shown(path),
            extensions()
        ))),
    }
}

fn ready(command: &[OsString], options: &Options) -> Result<Built, Error> {
    Ok(Built { program: Ok(Program::command(command, options)?), warnings: Vec::new() })
}

fn extensions() -> String {
    list(Language::extensions().map(|extension| format!(".{extension}")), " ")
}

/// What went wrong with a run, unless it exited with 0.
pub fn mishap(runner: &Runner, finished: &Finished) -> Option<Mishap> {
    let verdict = match finished.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
        Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
        Ending::MemoryLimit => Verdict::MemoryLimit,
        Ending::OutputLimit => Verdict::OutputLimit,
    };
    let how = finished.ending.describe(runner.program.limits);
    Some(Mishap { verdict, how, last_words: runner.last_words(finished) })
}
