//! Calls functions on a board with two unequal tiles, and sees which of them move it.

use itertools::Itertools;

use super::arguments::{Invocation, RESULT};
use super::holders::{BoardHolder, OUT};
use crate::bind::host::{Act, Host, View};
use crate::bind::read::{Held, Lens};
use crate::board::{Board, Direction, Size, lines};
use crate::implementations::board_after;
use crate::run::LaunchResult;
use crate::verify::Verdict;

/// A holder in a host, and the place in it where a board is written.
pub struct Bench<'a> {
    pub host: &'a mut dyn Host,
    pub imports: &'a [Act],
    pub holder: &'a BoardHolder,
    pub board: &'a Held,
    pub is_ready: bool,
    /// Whether the last calls ended at a limit.
    pub has_hung: bool,
}

#[derive(Clone)]
pub struct Movement {
    pub way: Direction,
    /// The place in which the moved board was found.
    pub target: String,
    pub adds_tile: bool,
    /// Whether the tiles went all the way.
    pub is_whole: bool,
}

impl Bench<'_> {
    /// What each call does to a board. One that hangs is the last.
    pub fn call(&mut self, board: &Board, calls: &[&Invocation]) -> LaunchResult<Vec<View>> {
        let roots = [&*self.board.place, RESULT, OUT].map(|place| format!("{place}.*"));
        let writing = [&self.holder.making[..], self.board.put(board).as_slice()].concat();
        let requests: Vec<_> = calls.iter().map(|it| [&writing[..], &it.acts].concat()).collect();
        let mut views = Vec::new();
        self.has_hung = false;
        while views.len() < requests.len() && !self.has_hung {
            let imports = if self.is_ready { &[] } else { self.imports };
            let setup = if self.is_ready && self.holder.sort.is_none() {
                &[][..]
            } else {
                &self.holder.setup
            };
            self.host.run(&[imports, setup, &[Act::watch(&roots)]].concat())?;
            views.extend(self.host.run_all(&requests[views.len()..])?);
            let last = views.last().and_then(|it: &View| it.death.as_ref());
            self.has_hung = last.is_some_and(|it| it.verdict() != Verdict::RuntimeError);
            self.is_ready = !views.last().is_some_and(|it| it.has_ended);
        }
        Ok(views)
    }

    pub fn movements(&mut self, calls: &[&Invocation]) -> LaunchResult<Vec<Option<Movement>>> {
        let probe = probe(self.board.size);
        let views = self.call(&probe, calls)?;
        let movement = |view: &View| {
            let boards = self.boards_in(view).into_iter();
            boards
                .filter_map(|(place, cells)| movement(&probe, place, &cells))
                .min_by_key(|it| !it.is_whole)
        };
        let mut movements =
            (0..calls.len()).map(|nth| views.get(nth).and_then(movement)).collect_vec();
        // One tile in the middle of a small board goes as far by a quarter turn of a larger one.
        let may_be_a_turn = probe.tiles().count() == 1 && probe.rows() > 1;
        for (call, seen) in calls.iter().zip(&mut movements).filter(|_| may_be_a_turn) {
            let line = seen.as_ref().map(|it| self.line_after(call, it, &[8])).transpose()?;
            seen.take_if(|_| line.is_some_and(|(cells, _)| cells.first() != Some(&8)));
        }
        Ok(movements)
    }

    /// What was returned comes first.
    pub fn boards_in(&self, view: &View) -> Vec<(String, Vec<i64>)> {
        let places = view.values.keys().filter(|_| view.error().is_none());
        let (own, others): (Vec<_>, Vec<_>) = places.partition(|it| **it == self.board.place);
        let read =
            |place: &String| Some((place.clone(), Lens::from(self.board.at(place)).cells(view)?));
        others.into_iter().chain(own).filter_map(read).collect()
    }

    /// The line that comes of these tiles, laid from the wall that a call moves them to; and whether
    /// a new tile has come in another line.
    pub fn line_after(
        &mut self,
        call: &Invocation,
        seen: &Movement,
        tiles: &[u64],
    ) -> LaunchResult<(Vec<i64>, bool)> {
        let ((rows, cols), way) = (self.board.size, seen.way);
        let tiles = &tiles[..tiles.len().min(way.lines(rows, cols).1)];
        let views = self.call(&lines::lay((rows, cols), way, [(0, tiles)]), &[call])?;
        let cells =
            views.first().and_then(|view| Lens::from(self.board.at(&seen.target)).cells(view));
        let Some(mut cells) = cells else { return Ok(<_>::default()) };
        let line = way.line(rows, cols, 0).map(|at| std::mem::take(&mut cells[at])).collect();
        Ok((line, matches!(cells.into_iter().filter(|&it| it != 0).exactly_one(), Ok(1 | 2))))
    }
}

/// Its numbers are tiles whether they are taken for values or for exponents.
fn probe(size @ (rows, cols): Size) -> Board {
    let first = Board::empty(size).with(cols * usize::from(rows > 1) + 1, 8);
    match rows {
        1 => first.with(cols - 1, 4 * u64::from(cols > 3)),
        _ if rows.min(cols) > 3 => first.with(2 * cols + 2, 16),
        _ => first,
    }
}

fn movement(probe: &Board, target: String, cells: &[i64]) -> Option<Movement> {
    let count =
        cells.iter().filter(|&&cell| cell != 0).count().checked_sub(probe.tiles().count())?;
    let ((rows, cols), before) = (probe.size(), probe.signed_cells());
    let fit = |way: Direction| {
        let slid = board_after(probe, way).signed_cells();
        let is_whole =
            slid != before && slid.iter().zip(cells).all(|(&due, &got)| due == 0 || due == got);
        // Each tile that can move has come nearer to the wall, in its own line.
        let is_nearer = (0..way.lines(rows, cols).0).all(|index| {
            let line: Vec<usize> = way.line(rows, cols, index).collect();
            let mut tiles = (1..line.len()).filter(|&step| before[line[step]] != 0);
            tiles.all(|step| line[..step].iter().any(|&at| cells[at] == before[line[step]]))
        });
        let is_a_step = slid != before && is_nearer && count == 0 && rows > 1;
        (is_whole || is_a_step).then(|| Movement {
            way,
            target: target.clone(),
            adds_tile: count > 0,
            is_whole,
        })
    };
    Direction::ALL.into_iter().filter_map(fit).min_by_key(|it| !it.is_whole).filter(|_| count <= 2)
}
