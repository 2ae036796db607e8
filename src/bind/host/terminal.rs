//! A compiled console game, at a pseudo-terminal. It needs no driver: its screen is read, and its
//! board is found in its memory.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::divining::divine;
use super::emulator::{COLUMNS, Emulator, ROWS};
use super::memory::{self, Memory};
use super::vigil::{Awaited, Vigil};
use super::{Act, Host, View, rule_out_denial};
use crate::board::{Board, random};
use crate::run::{Ending, Lapse, LaunchResult, Program, Runner, Terminal};
use crate::verify::lapses::error_of_lapse;

/// The place of the board in its memory.
pub const MEMORY: &str = "memory";

/// A game that spins may still be at work on a key, as when it first fills its tables. It is given
/// so long before it is blamed, and half as long after each time that this was in vain.
const GRACE: Duration = Duration::from_secs(3);

/// A game may begin to spin only once so many keys have led through its menus.
const MENU_KEYS: usize = 4;

/// After so many keys, a tile has lain in every cell.
const BLIND_KEYS: usize = 60;

const GLANCE: Duration = Duration::from_micros(100);

pub struct AtTerminal {
    /// It is dropped before the folder in which it runs.
    terminal: Option<Terminal>,
    program: Rc<Program>,
    command: Vec<OsString>,
    folder: PathBuf,
    /// Whether a line that is typed would be shown, as it is unless a stand-in takes it for one key.
    echoes: bool,
    pub is_a_window: bool,
    /// Whether it is told when a key is let go, as it would be on Windows.
    pub hears_releases: bool,
    emulator: Emulator,
    screen: Vec<String>,
    memory: Memory,
    /// Whether it has been seen to spin as it waits.
    polls: bool,
    grace: Duration,
    /// Those that it has had since its start.
    keys: usize,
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
            hears_releases: false,
            terminal,
            emulator,
            screen,
            memory,
            polls,
            grace: GRACE,
            keys: 0,
            seed,
        }
    }

    fn act(&mut self, act: &Act, view: &mut View) -> LaunchResult<()> {
        match (act.parts(), &mut self.terminal) {
            (("forget", _), _) => (self.terminal, self.emulator, self.screen) = <_>::default(),
            (("run", _), _) => {
                (self.seed, self.keys) = (self.seed + 1, 0);
                let (size, seed) = ((ROWS.get(), COLUMNS.get()), self.seed.to_string());
                let runner = Runner::new(&self.program);
                self.terminal = Some(Terminal::open(
                    &runner,
                    (&self.command, &self.folder),
                    size,
                    &[("ORACLE2048_SEED", &seed)],
                )?);
                self.settle(view, Awaited::Start)?;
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
                // These are in the words of kitty's protocol.
                match (arrow, typed.chars().next()) {
                    _ if !self.hears_releases => (),
                    (Some((_, letter)), _) => typed += &format!("\x1b[1;1:3{letter}"),
                    (_, Some(letter)) => typed += &format!("\x1b[{};1:3u", u32::from(letter)),
                    _ => (),
                }
                let wants_lines = terminal.keyboard.wants_lines();
                typed.extend((wants_lines || typed.is_empty()).then_some('\n'));
                terminal.keyboard.press(typed.as_bytes());
                view.printed += if wants_lines && self.echoes { "\r\n" } else { "" };
                let may_begin = !self.polls && terminal.insight.is_some() && self.keys < MENU_KEYS;
                self.keys += 1;
                self.settle(view, if may_begin { Awaited::Start } else { Awaited::Key })?;
            }
            (("wait", _), Some(terminal)) if self.polls || terminal.insight.is_none() => {
                let before = self.screen.clone();
                self.settle(view, Awaited::Overdue(self.grace))?;
                self.grace = if self.screen == before { self.grace / 2 } else { GRACE };
            }
            (("put", words), Some(Terminal { insight: Some(insight), .. })) => {
                self.memory.write(insight, words.iter().filter_map(|word| word.parse().ok()));
            }
            _ => (),
        }
        Ok(())
    }

    /// Lets it run until it waits for a key. `view.printed` may begin with an echo, not yet shown.
    fn settle(&mut self, view: &mut View, awaited: Awaited) -> LaunchResult<()> {
        let Some(mut terminal) = self.terminal.take() else { return Ok(()) };
        let (limits, mut vigil) = (self.program.limits, Vigil::new(awaited));
        let mut echo = std::mem::take(&mut view.printed);
        let (has_ended, stopped) = loop {
            let (has_ended, is_fed) = (terminal.has_ended(), !terminal.keyboard.has_unread());
            let is_asleep = is_fed
                && terminal.insight.as_ref().is_some_and(|it| it.is_waiting() && it.is_waiting());
            let has_news =
                terminal.listen(if is_asleep || has_ended { Duration::ZERO } else { GLANCE });
            vigil.has_printed |= has_news;
            if !has_news && (is_asleep || has_ended) {
                break (has_ended, None);
            } else if vigil.is_young() {
                continue;
            }

            // It takes its time, or it spins.
            if self.show(std::mem::take(&mut echo) + &terminal.take(), view) {
                vigil.note_change();
            }
            if is_fed && vigil.is_still(&terminal, self.polls) {
                self.polls = true;
                break (false, None);
            }
            let stopped = vigil.passed_limit(&terminal, limits, view.printed.len());
            if stopped.is_some() || vigil.is_idle(&terminal) {
                break (stopped.is_some(), stopped);
            }
        };
        self.show(echo + &terminal.take(), view);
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

    /// Gives whether the screen has changed.
    fn show(&mut self, printed: String, view: &mut View) -> bool {
        view.printed += &printed;
        let earlier = std::mem::replace(&mut self.screen, self.emulator.go_on(&printed));
        earlier != self.screen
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
        (self.terminal, self.seed, self.grace) = (None, seed % 1_000_000 * 1000, GRACE);
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn is_a_window(&self) -> bool {
        self.is_a_window
    }

    fn shows_its_memory(&self) -> bool {
        true
    }

    fn seek(&mut self, board: &Board) {
        if let Some(insight) = self.terminal.as_ref().and_then(|it| it.insight.as_ref()) {
            self.memory.note(insight, board);
        }
    }

    fn sought(&mut self) -> Option<&'static str> {
        (!self.memory.is_found() && self.memory.conclude()).then_some(MEMORY)
    }

    fn divine(&mut self, beginning: &[Act], moves: &[Vec<Act>; 4]) -> LaunchResult<bool> {
        let (mut rng, mut steps) = (random::stream(0, 0), Vec::new());
        self.run(beginning)?;
        for key in std::iter::repeat_with(|| rng.usize(..4)).take(BLIND_KEYS) {
            self.run(&moves[key])?;
            let Some(Terminal { insight: Some(insight), .. }) = &self.terminal else { break };
            steps.push((key, memory::copy(insight)));
        }
        self.memory = Memory::with(divine(&steps));
        Ok(self.memory.is_found())
    }
}
