//! The terminal, or the pipe in its place: language, width, colour and progress.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::live::Live;
use super::status::Status;
use crate::report::Notice;
use crate::report::errors::CommandError;
use crate::report::terminal::Screen;
use crate::report::words::Describe;
use crate::report::words::commands::{self, Activity};
use crate::run::system;
use crate::text::{Locale, Text, escape, list};
use crate::verify::Listener;

pub struct Console {
    pub screen: Screen,
    is_unread: AtomicBool,
    live: Mutex<Option<Live>>,
}

impl Console {
    pub fn new(chosen: Option<Locale>) -> Self {
        let locale = chosen.unwrap_or_else(users_locale);
        let measured =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let width = variable("COLUMNS").and_then(|columns| columns.parse().ok()).or(measured);
        let screen = Screen { locale, width: width.unwrap_or(80).clamp(20, 160) };
        Self { screen, is_unread: AtomicBool::new(false), live: Mutex::new(None) }
    }

    /// Prints to standard output, without colour where that is not wanted. A reader that has left
    /// is no error, so the exit code still gives the verdict.
    pub fn print(&self, text: &str) -> Result<(), CommandError> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(CommandError::Stdout(error))
            }
            result => {
                self.is_unread.store(result.is_err(), Relaxed);
                Ok(())
            }
        }
    }

    /// Prints a whole report while the work goes on.
    pub fn print_early(&self, page: &str) -> Result<(), CommandError> {
        match &mut *self.live() {
            Some(live) => live.finish_report(String::new(), || self.print(page)),
            None => self.print(page),
        }
    }

    /// Keeps a whole report, to be told if the work that goes on is interrupted.
    pub fn keep(&self, page: String) {
        if let Some(live) = &mut *self.live() {
            live.finish_report(page, || ());
        }
    }

    /// The same for an edit that is on trial.
    pub fn keep_edit(&self, edit: String) {
        self.live().iter_mut().for_each(|live| live.edit.clone_from(&edit));
    }

    /// Whether the reader of standard output has left.
    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Relaxed)
    }

    /// Prints a paragraph that fits the screen.
    pub fn say(&self, text: &Text) -> Result<(), CommandError> {
        self.print(&self.screen.wrap("", text))
    }

    /// Prints to standard error, where nothing more can be done about a failure.
    pub fn tell(&self, text: &Text) {
        _ = writeln!(
            io::stderr(),
            "{}",
            list(text.get(self.screen.locale).lines().map(escape), "\n")
        );
    }

    pub fn remark(&self, activity: Activity) {
        _ = writeln!(io::stderr(), "\n{}\n", self.label(activity));
    }

    pub fn warn(&self, notice: &Notice) {
        self.tell(&commands::warning(&notice.describe()));
    }

    pub fn error(&self, error: &CommandError) -> Status {
        self.tell(&commands::error(&error.describe()));
        Status::of(error)
    }

    /// A bar on standard error if that is a terminal. It is erased when it is dropped.
    pub fn progress(&self, activity: Activity, length: usize) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("it is a constant");
        let bar = ProgressBar::new(length as u64).with_style(style);
        bar.with_finish(ProgressFinish::AndClear).with_message(self.label(activity))
    }

    /// Shows the progress of a verification for as long as it runs.
    pub fn follow<T>(&self, candidate: &str, verify: impl FnOnce(Listener) -> T) -> T {
        *self.live() = Some(Live::new(self.screen, candidate));
        let result = verify(&|progress| {
            if let Some(live) = &mut *self.live() {
                live.show(progress);
            }
        });
        *self.live() = None;
        result
    }

    /// Erases the progress that an interruption would leave behind, and tells what is known. That
    /// goes to standard error, since standard output holds only whole reports.
    pub fn interrupt(&self) {
        let so_far = self.live().take().map(|live| live.so_far()).unwrap_or_default();
        if io::stderr().is_terminal() {
            _ = console::Term::stderr().clear_line();
        }
        _ = write!(anstream::stderr(), "{so_far}");
    }

    fn live(&self) -> MutexGuard<'_, Option<Live>> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn label(&self, activity: Activity) -> String {
        activity.describe().get(self.screen.locale).to_owned()
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The first of the two languages in `LANGUAGE`, or else the locale's, or else the system's.
fn users_locale() -> Locale {
    let preferred = variable("LANGUAGE").unwrap_or_default();
    let name = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    let name = name.or_else(system::display_language).unwrap_or_default();
    let known = |name: &str| match name.split(['_', '.', '-', '@']).next() {
        Some("ko") => Some(Locale::Ko),
        Some("en") => Some(Locale::En),
        _ => None,
    };
    preferred.split(':').chain([&*name]).find_map(known).unwrap_or(Locale::En)
}
