//! A game that adds its own tiles, with all that it takes to work it.

use std::cell::Cell;

use itertools::Itertools;

use super::host::{Act, Host, View};
use super::read::{Lens, board_of};
use crate::board::{Board, Direction, Size};
use crate::run::LaunchResult;
use crate::verify::engine::play::motion::follows;

#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// From nothing, to where the game waits.
    pub launch: Vec<Act>,
    /// From there, through its menus.
    pub opening: Vec<Act>,
    /// Left, right, up and down.
    pub moves: [Vec<Act>; 4],
    /// What asks an object for its score and its state.
    pub queries: Vec<Act>,
}

pub struct Seat {
    pub host: Box<dyn Host>,
    pub controls: Controls,
    /// They show the same board. Where they differ, the first is believed.
    pub lenses: Vec<Lens>,
    /// Those through which a board is written. There are none if that cannot be done.
    pub writers: Vec<Lens>,
    /// The other places that a view is to hold.
    pub watched: Vec<String>,
    pub credit: Cell<Credit>,
}

/// Which of a game's lenses are believed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Credit {
    /// Any that shows what is due. The first has been enough so far.
    FirstSoFar,
    Any,
    /// The first alone. An experiment that sets them apart must not be right by one or the other.
    First,
}

impl Controls {
    /// What begins a game, whose views then hold what `watch` asks for.
    pub fn beginning(&self, watch: Act) -> Vec<Act> {
        [&self.launch[..], &self.opening, &[watch], &self.queries].concat()
    }

    /// The keys of its moves, if they are made with keys.
    pub fn keys(&self) -> Option<[String; 4]> {
        let pressed = self.moves.iter().flatten().map(Act::parts).filter(|it| it.0 == "press");
        pressed.map(|(_, words)| words.concat()).collect_array()
    }
}

impl Seat {
    pub fn new(host: Box<dyn Host>, controls: Controls, lenses: Vec<Lens>) -> Self {
        let (writers, watched) = <_>::default();
        Self { host, controls, lenses, writers, watched, credit: Cell::new(Credit::FirstSoFar) }
    }

    pub fn size(&self) -> Size {
        self.lenses[0].size()
    }

    pub fn launch(&mut self) -> LaunchResult<View> {
        let places = self.lenses.iter().filter_map(Lens::place);
        let watch = Act::watch(places.chain(self.watched.iter().map(String::as_str)));
        self.host.run(&self.controls.beginning(watch))
    }

    pub fn act(&mut self, acts: &[Act]) -> LaunchResult<View> {
        self.host.run(&[acts, &self.controls.queries].concat())
    }

    /// Makes a move, on `loaded` if that is given.
    pub fn press(&mut self, loaded: Option<&Board>, way: Direction) -> LaunchResult<View> {
        let mut acts = loaded.map(|board| self.put(board)).unwrap_or_default();
        acts.extend_from_slice(&self.controls.moves[way as usize]);
        self.act(&acts)
    }

    pub fn put(&self, board: &Board) -> Vec<Act> {
        self.writers.iter().filter_map(|lens| lens.put(board)).collect()
    }

    /// A lens may be stale, or misread a wide number. So one that shows what is `due` is believed.
    pub fn cells(&self, view: &View, due: impl Fn(&Board) -> bool) -> Option<Vec<i64>> {
        let mut all = self.lenses.iter().filter_map(|lens| lens.cells(view));
        let is_due = |cells: &Vec<i64>| board_of(cells, self.size()).is_some_and(|it| due(&it));
        let first = all.next()?;
        if is_due(&first) || self.credit.get() == Credit::First {
            return Some(first);
        }
        all.find(is_due).inspect(|_| self.credit.set(Credit::Any)).or(Some(first))
    }

    pub fn board(&self, view: &View) -> Option<Board> {
        board_of(&self.first_cells(view)?, self.size())
    }

    /// A copy of the board may be empty until the first move.
    pub fn first_cells(&self, view: &View) -> Option<Vec<i64>> {
        self.cells(view, |board| board.total() > 0)
    }
}

/// Whether a key that slides one board to another has rightly led to a third.
pub fn is_right(before: &Board, slid: &Board, after: &Board) -> bool {
    follows(slid, after) && (slid == before) == (after == slid)
}
