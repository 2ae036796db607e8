//! What `verify` and `verify-engine` share: each candidate in turn goes through the pipeline, and is reported.

use std::path::PathBuf;

use super::args::CandidateArgs;
use super::console::Console;
use super::sources::Sources;
use super::status::Status;
use super::{unused_flags, watch};
use crate::mend::Revision;
use crate::pipeline::{Ailment, Pipeline, PipelineError, Report, Target};
use crate::report::errors::CommandError;
use crate::report::words::commands::{passed_over, summary};
use crate::report::{Notice, Remarks, json, terminal};
use crate::run::system;
use crate::source::looks::CandidateKind;
use crate::text::{escape, list};
use crate::verify::{Listener, Verdict};

pub struct Verified {
    pub report: Report,
    pub remarks: Remarks,
    /// What went wrong after the verdict, which costs nothing of the report.
    pub error: Option<CommandError>,
}

pub struct Verifier<'a> {
    pub args: &'a CandidateArgs,
    pub kind: CandidateKind,
    pub notices: Vec<Notice>,
    pub console: &'a Console,
    /// What the command does with each. It hands its report on before it looks for an edit.
    pub verify:
        &'a mut dyn FnMut(Target, Listener, &mut Audience) -> Result<Verified, PipelineError>,
}

/// Whoever is waiting for one candidate's report.
pub struct Audience<'a> {
    args: &'a CandidateArgs,
    console: &'a Console,
    is_one_of_many: bool,
    /// How printing the page has gone, if that has been done.
    shown: Option<Result<(), CommandError>>,
}

impl Audience<'_> {
    /// Shows the page, and then looks for the edit. One line among many has no room for that, and the next
    /// save is not to wait for it.
    pub fn mend(
        &mut self,
        (pipeline, target): (&Pipeline, Target),
        verified: Verified,
        ailment: Option<Ailment>,
    ) -> Verified {
        let Self { args, console, .. } = *self;
        let is_wanted = !args.no_mend && !args.watch && (args.json || !self.is_one_of_many);
        let Some(ailment) = ailment.filter(|_| is_wanted) else { return verified };
        let page =
            terminal::page(&verified.report, &verified.remarks, console.screen, &this_command());
        if args.json {
            console.keep(page);
        } else {
            self.shown = Some(console.print_early(&page));
        }
        if console.is_unread() {
            return verified;
        }
        let on_trial = |revisions: &[Revision]| {
            console.keep_edit(terminal::unproved(revisions, console.screen));
        };
        Verified { report: pipeline.mend(target, verified.report, ailment, &on_trial), ..verified }
    }

    /// Gives the status of the verdict, and that of what went wrong after it.
    fn print(
        self,
        Verified { report, remarks, error }: Verified,
    ) -> Result<(Status, Status), CommandError> {
        let (console, screen) = (self.console, self.console.screen);
        console.print(&match self.shown.transpose()? {
            _ if self.args.json => json::report(&report, &remarks, screen.locale),
            _ if self.is_one_of_many => terminal::line(&report, screen),
            Some(()) => terminal::sequel(&report, screen),
            None => terminal::page(&report, &remarks, screen, &this_command()),
        })?;
        let verdict = if report.verification.verdict == Verdict::Passed {
            Status::Passed
        } else {
            Status::Failed
        };
        Ok((verdict, error.map_or(Status::Passed, |error| console.error(&error))))
    }
}

impl<'a> Verifier<'a> {
    /// Verifies what the arguments name. `is_cold` says whether `--no-warm` is among them.
    pub fn run(mut self, is_cold: bool) -> Result<Status, CommandError> {
        let (CandidateArgs { paths, command, .. }, kind, console) =
            (self.args, self.kind, self.console);
        let found = Sources::find(paths, kind);
        if !found.passed_over.is_empty() {
            console.tell(&passed_over(&found.passed_over));
        }
        let unread: Vec<Status> = found.errors.iter().map(|error| console.error(error)).collect();
        if found.candidates.is_empty() && command.is_empty() {
            return Ok(Status::Refused);
        }
        self.notices.extend(unused_flags::of_sources(self.args, is_cold, &found.candidates));
        if !command.is_empty() {
            return self.run_alone(Target::Command(command));
        }
        self.notices.iter().for_each(|notice| console.warn(notice));
        if self.args.watch {
            return watch::run(console, kind, paths, |paths| self.verify_files(paths, Vec::new()));
        }
        self.verify_files(&found.candidates, unread)
    }

    /// Verifies one candidate that is not looked for among paths.
    pub fn run_alone(mut self, target: Target) -> Result<Status, CommandError> {
        self.notices.iter().for_each(|notice| self.console.warn(notice));
        let (verified, audience) = self.verify_one(target, false)?;
        let (verdict, trouble) = audience.print(verified)?;
        Ok(verdict.max(trouble))
    }

    /// One broken file does not stop the rest. `statuses` are of what could not be read.
    fn verify_files(
        &mut self,
        paths: &[PathBuf],
        mut statuses: Vec<Status>,
    ) -> Result<Status, CommandError> {
        let mut worst = Status::Passed;
        for path in paths {
            let (verdict, trouble) = match self.verify_one(Target::File(path), paths.len() > 1) {
                Ok((verified, audience)) => audience.print(verified)?,
                Err(error) => (self.console.error(&error), Status::Passed),
            };
            statuses.push(verdict);
            worst = worst.max(trouble);
        }
        if paths.len() > 1 && !self.args.json {
            let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
            let (passed, failed) = (count(Status::Passed), count(Status::Failed));
            self.console.print("\n")?;
            self.console.say(&summary(passed, failed, statuses.len() - passed - failed))?;
        }
        Ok(statuses.into_iter().fold(worst, Ord::max))
    }

    fn verify_one(
        &mut self,
        target: Target,
        is_one_of_many: bool,
    ) -> Result<(Verified, Audience<'a>), CommandError> {
        let mut audience =
            Audience { args: self.args, console: self.console, is_one_of_many, shown: None };
        let verified = self
            .console
            .follow(&target.name(), |progress| (self.verify)(target, progress, &mut audience));
        let mut verified =
            verified.map_err(|it| CommandError::Candidate(target.name(), it.into()))?;
        verified.remarks.notices.splice(..0, self.notices.clone());
        Ok((verified, audience))
    }
}

/// The command line that is running. But for an engine's own chance, it fails the same way again.
fn this_command() -> String {
    let mut is_the_candidates = false;
    let words = std::env::args_os().skip(1).filter(|word| {
        is_the_candidates |= word == "--";
        is_the_candidates || word != "--watch"
    });
    let quoted = words.map(|word| system::quote(&escape(&word.to_string_lossy())));
    format!("oracle2048 {}", list(quoted, " "))
}
