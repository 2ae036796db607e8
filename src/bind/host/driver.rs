//! A game within a driver of its own language, which replies with a view in JSON.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use super::emulator::Emulator;
use super::{Act, Host, View, rule_out_denial};
use crate::run::{Conversation, Lapse, LaunchResult, Limits, Program, Runner};
use crate::verify::lapses::error_of_lapse;

/// Games leave things behind, so a process is given no more than this many.
const GAMES_IN_A_PROCESS: usize = 150;

/// Starting may take this many times as long as a move.
const START_UP: u32 = 6;

pub struct Driver {
    /// It is dropped first, since Windows deletes no folder in which a process is running.
    conversation: Conversation,
    program: Rc<Program>,
    command: Vec<OsString>,
    /// Its working folder, unless it finds its own.
    folder: Option<PathBuf>,
    /// Whether it can unload a game, so that the next needs no new process.
    can_forget: bool,
    emulator: Emulator,
    games: usize,
    processes: u64,
    seed: u64,
}

impl Driver {
    /// The driver's last argument will be a seed for its games.
    pub fn new(program: Rc<Program>, command: Vec<OsString>, can_forget: bool) -> Self {
        let (conversation, emulator, games, processes, seed) = <_>::default();
        Self {
            program,
            command,
            folder: None,
            can_forget,
            conversation,
            emulator,
            games,
            processes,
            seed,
        }
    }

    pub fn working_in(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// Gives whether a game begins, for which there may be a new process.
    fn prepare(&mut self, first: Option<&Act>) -> LaunchResult<bool> {
        if first != Some(&Act::forget()) {
            return Ok(false);
        }
        (self.games, self.emulator) = (self.games + 1, Emulator::default());
        if !self.can_forget || self.games > GAMES_IN_A_PROCESS || !self.conversation.is_open() {
            let seed = (self.seed % 1_000_000 + 1000 * self.processes).to_string();
            let command = [&self.command[..], &[seed.into()]].concat();
            self.conversation.open(
                &Runner::new(&self.program),
                &command,
                self.folder.as_deref(),
            )?;
            (self.games, self.processes) = (0, self.processes + 1);
        }
        Ok(true)
    }

    fn exchange(&mut self, lines: &str, limits: Limits) -> LaunchResult<Vec<View>> {
        let (replies, finished) = self.conversation.ask(lines, limits)?;
        let mut views = Vec::new();
        for reply in replies.lines() {
            let mut view: View = serde_json::from_str(reply).map_err(std::io::Error::from)?;
            self.emulator.turn_page();
            view.screen = self.emulator.go_on(&view.printed);
            view.raised = view.raised.map(|said| self.program.in_users_terms(&said));
            views.push(view);
        }
        if !self.conversation.is_open() {
            let runner = Runner::new(&self.program);
            let died = finished.filter(|it| !it.has_ended_well());
            let death = died.map(|it| error_of_lapse(&runner, Lapse::Ended(it)));
            views.push(View { has_ended: true, death, ..View::default() });
        }
        Ok(views)
    }
}

impl Host for Driver {
    fn run_all(&mut self, requests: &[Vec<Act>]) -> LaunchResult<Vec<View>> {
        let mut limits = self.program.limits;
        if self.prepare(requests.first().and_then(|acts| acts.first()))? {
            limits.time *= START_UP;
        }
        let mut views = Vec::with_capacity(requests.len());
        let mut lines = requests.iter().map(|acts| Act::line(acts)).peekable();
        while let Some(mut text) = lines.next() {
            while let Some(line) = lines.next_if(|it| text.len() + it.len() < Conversation::ROOM) {
                text += &line;
            }
            views.extend(self.exchange(&text, limits)?);
            if !self.conversation.is_open() {
                break;
            }
        }
        views.iter().try_for_each(|view| rule_out_denial(&self.program, view))?;
        Ok(views)
    }

    fn rewind(&mut self, seed: u64) {
        let may_stay =
            self.can_forget && self.conversation.is_open() && self.games < GAMES_IN_A_PROCESS;
        let has_stayed =
            may_stay && self.run(&[Act::seed(seed % 1_000_000)]).is_ok_and(|it| !it.has_ended);
        if !has_stayed {
            self.start_over(seed);
        }
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn start_over(&mut self, seed: u64) {
        self.conversation.close();
        (self.seed, self.processes) = (seed, 0);
    }
}
