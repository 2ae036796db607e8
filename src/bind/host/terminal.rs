//! A compiled console game, at a pseudo-terminal. It needs no driver: its screen is read, and its
//! board is found in its memory.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::emulator::{COLUMNS, Emulator, ROWS};
use super::memory::Memory;
use super::{Act, Host, View, rule_out_denial};
use crate::board::Board;
use crate::run::{Ending, Lapse, LaunchResult, Program, Runner, Terminal};
use crate::verify::lapses::error_of_lapse;

/// The place of the board in its memory.
const MEMORY: &str = "memory";

/// No game prints so much for one key, unless it has choked on it.
const MOST_PRINTED: usize = 1 << 19;

const GLANCE: Duration = Duration::from_micros(100);

/// A game that looks for keys in a loop never sleeps. It is at rest when its screen has not changed
/// for so long; as is any game, on a system that does not tell whether it sleeps.
const STILL: Duration = Duration::from_millis(4);
const STILL_UNSEEN: Duration = Duration::from_millis(15);
const STILL_FOR_LONG: Duration = Duration::from_millis(300);

pub struct AtTerminal {
    program: Rc<Program>,
    command: Vec<OsString>,
    folder: PathBuf,
    /// Whether a line that is typed would be shown, as it is unless a stand-in takes it for one key.
    echoes: bool,
    pub is_a_window: bool,
    terminal: Option<Terminal>,
    emulator: Emulator,
    screen: Vec<String>,
    memory: Memory,
    /// Whether it has been seen to spin as it waits.
    polls: bool,
    seed: u64,
}

impl AtTerminal {
    pub fn new(program: Rc<Program>, executable: PathBuf, folder: PathBuf, echoes: bool) -> Self {
        let (terminal, emulator, screen, memory, polls, seed) = <_>::default();
        Self {
            program,
            command: vec![executable.into()],
            folder,
            echoes,
            is_a_window: false,
            terminal,
            emulator,
            screen,
            memory,
            polls,
            seed,
        }
    }

    fn act(&mut self, act: &Act, view: &mut View) -> LaunchResult<()> {
        match (act.parts(), &mut self.terminal) {
            (("forget", _), _) => (self.terminal, self.emulator, self.screen) = <_>::default(),
            (("run", _), _) => {
                self.seed += 1;
                let (size, seed) = ((ROWS.get(), COLUMNS.get()), self.seed.to_string());
                let runner = Runner::new(&self.program);
                self.terminal = Some(Terminal::open(
                    &runner,
                    (&self.command, &self.folder),
                    size,
                    &[("ORACLE2048_SEED", &seed)],
                )?);
                self.settle(view, true)?;
            }
            (("press", words), Some(terminal)) => {
                let key = words.concat();
                let arrow =
                    ["Up", "Down", "Right", "Left"].into_iter().zip('A'..).find(|it| it.0 == key);
                let mut typed = match (arrow, &*key) {
                    (Some((_, letter)), _) => format!("{}{letter}", self.emulator.arrow_prefix()),
                    (_, "Enter") => String::new(),
                    (_, "Space") => " ".into(),
                    _ => key,
                };
                let wants_lines = terminal.keyboard.wants_lines();
                typed.extend((wants_lines || typed.is_empty()).then_some('\n'));
                terminal.keyboard.press(typed.as_bytes());
                view.printed += if wants_lines && self.echoes { "\r\n" } else { "" };
                self.settle(view, false)?;
            }
            (("wait", _), Some(terminal)) if self.polls || terminal.insight.is_none() => {
                self.settle(view, true)?;
            }
            (("put", words), Some(Terminal { insight: Some(insight), .. })) => {
                self.memory.write(insight, words.iter().filter_map(|word| word.parse().ok()));
            }
            _ => (),
        }
        Ok(())
    }

    /// Lets it run until it waits for a key. `view.printed` may begin with an echo, not yet shown.
    fn settle(&mut self, view: &mut View, is_patient: bool) -> LaunchResult<()> {
        let Some(mut terminal) = self.terminal.take() else { return Ok(()) };
        let (limits, began) = (self.program.limits, Instant::now());
        let (mut changed, mut first_usage, mut stopped, mut has_printed) =
            (began, None, None, false);
        let mut unshown = std::mem::take(&mut view.printed);
        let has_ended = loop {
            let has_ended = terminal.has_ended();
            let is_fed = !terminal.keyboard.has_unread();
            let is_asleep = is_fed
                && terminal.insight.as_ref().is_some_and(|it| it.is_waiting() && it.is_waiting());
            let has_news =
                terminal.listen(if is_asleep || has_ended { Duration::ZERO } else { GLANCE });
            has_printed |= has_news;
            if !has_news && (is_asleep || has_ended) {
                break has_ended;
            } else if began.elapsed() < STILL / 2 {
                continue;
            }

            // It takes its time, or it spins.
            unshown += &terminal.take();
            if let screen = self.emulator.go_on(&unshown)
                && screen != self.screen
            {
                (self.screen, changed) = (screen, Instant::now());
            }
            view.printed += &std::mem::take(&mut unshown);
            let still = match &terminal.insight {
                None if has_printed && !is_patient => Some(STILL_UNSEEN),
                None => Some(STILL_FOR_LONG),
                Some(_) if self.polls => {
                    Some(if is_patient || changed == began { 5 * STILL } else { STILL })
                }
                Some(_) => (is_patient && has_printed).then_some(STILL_FOR_LONG),
            };
            if is_fed
                && (has_printed || !is_patient)
                && still.is_some_and(|still| changed.elapsed() > still)
                || is_fed && self.polls && began.elapsed() > 2 * STILL_FOR_LONG
            {
                self.polls = true;
                break false;
            }
            let usage = terminal.usage();
            let spent = usage.cpu.saturating_sub(first_usage.get_or_insert(usage).cpu);
            stopped = (usage.memory >> 20 > limits.megabytes).then_some(Ending::MemoryLimit);
            stopped =
                stopped.or((view.printed.len() > MOST_PRINTED).then_some(Ending::OutputLimit));
            stopped = stopped.or((spent > limits.time).then_some(Ending::CpuLimit));
            stopped = stopped.or((began.elapsed() > 5 * limits.time).then_some(Ending::WallLimit));
            if stopped.is_some()
                || terminal.insight.is_none()
                    && changed.elapsed() > 4 * STILL_FOR_LONG
                    && spent.is_zero()
            {
                break stopped.is_some();
            }
        };
        unshown += &terminal.take();
        self.screen = self.emulator.go_on(&unshown);
        view.printed += &unshown;
        if !has_ended {
            self.terminal = Some(terminal);
            return Ok(());
        }
        // `void main` ends with any code.
        let finished = Some(terminal.end(stopped, limits)?)
            .filter(|it| !matches!(it.ending, Ending::Exited(code) if code != 101));
        view.death =
            finished.map(|it| error_of_lapse(&Runner::new(&self.program), Lapse::Ended(it)));
        Ok(())
    }
}

impl Host for AtTerminal {
    fn run_all(&mut self, requests: &[Vec<Act>]) -> LaunchResult<Vec<View>> {
        let mut views = Vec::new();
        for acts in requests {
            let mut view = View::default();
            self.emulator.turn_page();
            for act in acts {
                let earlier = std::mem::take(&mut view.printed);
                self.act(act, &mut view)?;
                view.printed.insert_str(0, &earlier);
            }
            let insight = self.terminal.as_ref().and_then(|it| it.insight.as_ref());
            view.values.extend(
                insight.and_then(|it| self.memory.read(it)).map(|it| (MEMORY.into(), it.into())),
            );
            (view.screen, view.has_ended) = (self.screen.clone(), self.terminal.is_none());
            rule_out_denial(&self.program, &view)?;
            views.push(view);
        }
        Ok(views)
    }

    fn start_over(&mut self, seed: u64) {
        (self.terminal, self.seed) = (None, seed % 1_000_000 * 1000);
    }

    fn is_a_window(&self) -> bool {
        self.is_a_window
    }

    fn seek(&mut self, board: &Board) {
        if let Some(insight) = self.terminal.as_ref().and_then(|it| it.insight.as_ref()) {
            self.memory.note(insight, board);
        }
    }

    fn sought(&mut self) -> Option<&'static str> {
        self.memory.conclude().then_some(MEMORY)
    }
}
