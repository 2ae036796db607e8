//! One verification as it runs: its stage, and under that what has failed so far.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::pipeline::Report;
use crate::report::terminal::{self, Screen};
use crate::report::words::Describe;
use crate::report::words::commands::{self, Activity};
use crate::report::words::mending;
use crate::text::Text;
use crate::verify::{Progress, Stage, Verification};

const COUNTED: &str = "{spinner} {prefix} {wide_bar} {pos}/{len} {elapsed}\n{msg}";
const OPEN_ENDED: &str = "{spinner} {prefix} {elapsed}\n{msg}";

pub struct Live {
    bar: ProgressBar,
    screen: Screen,
    candidate: String,
    /// The cases that have passed, and all of them.
    cases: Option<(usize, usize)>,
    /// The stage after the cases, and its runs.
    stage: Option<(Stage, usize)>,
    /// The report so far.
    failure: Option<String>,
    /// Whether that is whole, and only an edit is still sought.
    is_whole: bool,
    /// The last edit that has been put on trial.
    pub edit: String,
}

impl Live {
    pub fn new(screen: Screen, candidate: &str) -> Self {
        let (bar, (cases, stage, failure, is_whole, edit)) = (ProgressBar::new(0), <_>::default());
        let live = Self {
            bar,
            screen,
            candidate: candidate.to_owned(),
            cases,
            stage,
            failure,
            is_whole,
            edit,
        };
        live.head(OPEN_ENDED, Activity::Building.describe());
        if !live.bar.is_hidden() {
            live.bar.enable_steady_tick(Duration::from_millis(100));
        }
        live
    }

    pub fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Cases { done, passed, total } => {
                self.bar.update(|state| {
                    state.set_len(total as u64);
                    state.set_pos(done as u64);
                });
                let was_counting = self.cases.replace((passed, total)).is_some();
                if self.stage.take().is_some() || !was_counting {
                    self.head(COUNTED, Activity::Verifying.describe());
                }
            }
            Progress::Begins(stage) => self.enter(stage, 0),
            Progress::Ran => {
                if let Some((stage, runs)) = self.stage {
                    self.enter(stage, runs + 1);
                }
            }
            Progress::Fails(so_far) => self.fail(*so_far),
        }
    }

    /// Takes the report so far off the screen, while `print` runs. `unprinted` is what that leaves to be told.
    pub fn finish_report<T>(&mut self, unprinted: String, print: impl FnOnce() -> T) -> T {
        (self.failure, self.is_whole) = (Some(unprinted), true);
        self.bar.set_message("");
        self.bar.suspend(print)
    }

    /// What there is to say if it goes no further.
    pub fn so_far(&self) -> String {
        let say = |text| self.screen.wrap("", &text);
        match (&self.failure, self.cases) {
            (Some(page), _) if self.is_whole => {
                format!("{page}{}\n{}", self.edit, say(mending::interrupted()))
            }
            (Some(page), _) => format!("{page}\n{}", say(commands::interrupted_failure())),
            (None, Some((passed @ 1.., total))) => {
                say(commands::interrupted_pass(&self.candidate, passed, total))
            }
            _ => String::new(),
        }
    }

    fn head(&self, template: &str, label: Text) {
        let style = ProgressStyle::with_template(template).expect("it is a constant");
        self.bar.set_style(style.tick_chars("-\\|/ "));
        self.bar.set_prefix(label.get(self.screen.locale).to_owned());
    }

    fn enter(&mut self, stage: Stage, runs: usize) {
        self.stage = Some((stage, runs));
        let label = stage.describe().join(" ", &commands::runs(runs));
        self.head(OPEN_ENDED, label);
    }

    fn fail(&mut self, so_far: Verification) {
        let report = Report::bare(self.candidate.clone(), 0, so_far);
        let mut page = terminal::unfinished(&report, self.screen);
        if anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never {
            page = anstream::adapter::strip_str(&page).to_string();
        }
        self.bar.set_message(page.trim_end().to_owned());
        self.failure = Some(page);
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
