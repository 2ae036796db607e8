//! The terminal, or the pipe in its place: language, width, colour and progress.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::Lang;
use super::{Error, Status};
use crate::text::{Text, escape, list, text};
use crate::verify::Progress;

pub struct Console {
    lang: Lang,
    pub width: usize,
    is_unread: AtomicBool,
}

impl Console {
    pub fn new(lang: Option<Lang>) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale =
            ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let is_korean = locale == "ko" || locale.starts_with("ko_") || locale.starts_with("ko.");
        let measured =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let width = variable("COLUMNS").and_then(|columns| columns.parse().ok()).or(measured);
        Self {
            lang: lang.unwrap_or(if is_korean { Lang::Ko } else { Lang::En }),
            width: width.unwrap_or(80).clamp(20, 160),
            is_unread: AtomicBool::new(false),
        }
    }

    /// The text in the user's language.
    pub fn say<'a>(&self, text: &'a Text) -> &'a str {
        match self.lang {
            Lang::En => &text.en,
            Lang::Ko => &text.ko,
        }
    }

    /// A paragraph as lines that fit: the first after `lead`, the rest indented as far.
    pub fn wrap(&self, lead: &str, text: &Text) -> String {
        let indent = " ".repeat(textwrap::core::display_width(lead));
        let options = textwrap::Options::new(self.width.min(100))
            .initial_indent(lead)
            .subsequent_indent(&indent);
        textwrap::fill(self.say(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
            + "\n"
    }

    /// Prints to standard output, without colour where that is not wanted. A reader that has left
    /// is no error, so the exit code still gives the verdict.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(io::Error::other(format!("cannot write to standard output: {error}")).into())
            }
            result => {
                self.is_unread.store(result.is_err(), Relaxed);
                Ok(())
            }
        }
    }

    /// Whether the reader of standard output has left.
    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Relaxed)
    }

    /// Prints to standard error, where nothing more can be done about a failure.
    pub fn remark(&self, text: &Text) {
        _ = writeln!(io::stderr(), "{}", self.say(text));
    }

    pub fn error(&self, error: &Error) -> Status {
        self.remark(&Text::verbatim(format!(
            "error: {}",
            list(error.to_string().lines().map(escape), "\n")
        )));
        error.status()
    }

    /// A bar on standard error if that is a terminal. It is erased when it is dropped.
    pub fn progress(&self, doing: &Text) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("it is a constant");
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.with_message(self.say(doing).to_owned())
    }

    /// Shows a verification's progress on `bar`.
    pub fn show(&self, bar: &ProgressBar, progress: Progress) {
        match progress {
            Progress::Cases { done, total } => bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(done as u64);
            }),
            Progress::Shrinking => {
                bar.set_message(self.say(&text!("shrinking", "반례 줄이는 중")).to_owned());
            }
        }
    }
}

/// Erases a progress bar that an interruption would leave behind.
pub fn erase_progress() {
    if io::stderr().is_terminal() {
        _ = io::stderr().write_all(b"\r\x1b[2K");
    }
}
