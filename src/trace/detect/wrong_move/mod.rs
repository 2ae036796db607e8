//! Finds a wrong move in a search, makes it small, and confirms it.

pub mod alone;
mod compass;
mod moment;
mod seen_moves;
mod single_line;
mod way;
mod wrong_boards;

use std::collections::BTreeSet;

use crate::board::{Board, Direction, Symmetry};
use crate::differential::shrinking::{Shape, try_shrink_while};
use crate::problem;
use crate::run::LaunchResult;
use crate::trace::locate::{Attempt, Ends, Followed, Link, MoveWrites, Replay, Tracer, boards};
use crate::trace::rank::{Blame, Control};
use crate::trace::record::SHORT_TRAIL;
use crate::trace::{Finding, Role, Seen, Spread, WrongMove};
use compass::Compass;
use seen_moves::SeenMove;
use way::Way;
use wrong_boards::WrongBoards;

/// The runs that are spent on a smaller board, and those of them that try a line by itself.
const SHRINKING_RUNS: usize = 9;
const LINES_TRIED: usize = 3;

/// The wrong boards that get a close look.
const MOST_LOOKED_AT: usize = 3;

struct Hunt<'t, 'a> {
    tracer: &'t mut Tracer<'a>,
    wrong_boards: WrongBoards,
    compass: Compass,
}

/// The wrong move in `runs`, if a close look confirms one. They are left as they were.
pub fn find(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    is_stale: bool,
) -> LaunchResult<Option<Finding>> {
    let given = runs.len();
    let wrong_boards = WrongBoards::new(std::mem::take(runs), &tracer.checkpoint, is_stale);
    let mut hunt = Hunt { tracer, wrong_boards, compass: Compass::default() };
    let finding = hunt.conclude();
    runs.extend(hunt.wrong_boards.runs.into_iter().take(given));
    finding
}

/// A wrong move that was watched as it was made.
struct Watched {
    edge: SeenMove,
    way: Option<Way>,
    replay: Replay,
    seen: MoveWrites,
}

impl Watched {
    fn direction(&self) -> Option<Direction> {
        self.way?.if_upright()
    }
}

impl Hunt<'_, '_> {
    fn conclude(&mut self) -> LaunchResult<Option<Finding>> {
        if self.wrong_boards.all.is_empty() {
            return Ok(None);
        }
        let full = [self.run(&boards::lively())?, self.run(&boards::lively_and_wider())?];
        let plain = full.map(|run| self.wrong_boards.plain_moves(run));
        self.shrink(&plain)?;
        self.compass = Compass::learn(self.tracer, &self.wrong_boards, full, &plain)?;
        let Some(watched) = self.clearest()? else { return Ok(None) };

        let direction = watched.direction();
        let spread = direction.map(|it| self.spread(watched.edge, it, full, &plain)).transpose()?;
        let Watched { edge, replay, seen, .. } = &watched;
        let control = Control::new(self.tracer, &self.wrong_boards.runs);
        let blame = Blame {
            outline: self.tracer.outline,
            spectrum: self.wrong_boards.spectrum(),
            is_outside: &|site| control.is_of_search(site),
        };
        let mut suspects = blame.suspects(replay, seen);
        if direction.is_none() || seen.is_in_own_frame {
            // Which cell is wrong is then a guess, and so is its writer.
            suspects.iter_mut().for_each(|suspect| suspect.role = Role::Implicated);
        }
        let [before, got] = self.wrong_boards.grids(*edge).map(Clone::clone);
        let turns = self.wrong_boards.turns || self.compass.knows_of_turns();
        let wrong = WrongMove::new(before, direction, got).map(|wrong| WrongMove {
            may_lie_turned: turns && !self.tracer.checkpoint.is_upright,
            call: blame.call(replay, seen),
            spread: spread.flatten(),
            ..wrong
        });
        Ok(wrong.map(|wrong| Finding::new(Seen::WrongMove(wrong), suspects)))
    }

    /// A board that is not put back makes small wrong boards too, but none in a first branch.
    fn clearest(&mut self) -> LaunchResult<Option<Watched>> {
        let edges: Vec<SeenMove> = self.wrong_boards.in_order().iter().map(|it| it.edge).collect();
        let (smallest, others) = edges.split_at(edges.len().min(MOST_LOOKED_AT));
        let eldest = others.iter().filter(|&&it| self.wrong_boards.is_eldest(it));
        let eldest: Vec<SeenMove> = eldest.take(MOST_LOOKED_AT).copied().collect();
        match self.clearest_of(smallest)? {
            None => self.clearest_of(&eldest),
            watched => Ok(watched),
        }
    }

    /// The first whose direction is known, or else the first that a close look confirms.
    fn clearest_of(&mut self, edges: &[SeenMove]) -> LaunchResult<Option<Watched>> {
        let mut first = None;
        for &edge in edges {
            let Some(watched) = self.watch(edge)? else { continue };
            let watched = self.upright(&watched)?.unwrap_or(watched);
            if watched.direction().is_some() || self.compass.is_lost() {
                return Ok(Some(watched));
            }
            first.get_or_insert(watched);
        }
        Ok(first)
    }

    /// Where the board was turned for a move: the same, made by the one that does not turn it.
    fn upright(&mut self, watched: &Watched) -> LaunchResult<Option<Watched>> {
        let [before, got] = self.wrong_boards.grids(watched.edge).map(Clone::clone);
        let (turned, got) = match watched.way {
            Some(Way { turn, .. }) => (before.image(turn), got),
            None => {
                (watched.seen.attempt.before.clone(), watched.seen.made(&watched.replay).clone())
            }
        };
        let board = turned.to_board().filter(|board| problem::allows(board) && turned != before);
        let Some(board) = board else { return Ok(None) };
        let run = self.run(&board)?;
        let mut edges = self.wrong_boards.first_moves(run).into_iter();
        let edge = edges.find(|&edge| *self.wrong_boards.grids(edge)[1] == got);
        Ok(edge.map(|edge| self.watch(edge)).transpose()?.flatten())
    }

    /// Runs the program again, and watches it make the wrong board.
    fn watch(&mut self, edge: SeenMove) -> LaunchResult<Option<Watched>> {
        let replays = self.wrong_boards.watch(self.tracer, edge.run, &[edge])?.remove(0);
        let way =
            self.compass.read(&self.wrong_boards.moments(edge, &replays, self.tracer.outline));
        let [before, got] = self.wrong_boards.grids(edge);
        let known = way.map(|it| Attempt::images(&before.image(it.turn), it.direction, got));
        let guess =
            self.wrong_boards.all.iter().find(|it| it.edge == edge && !self.wrong_boards.turns);
        let guesses = known.unwrap_or_else(|| Vec::from_iter(guess.map(|it| it.attempt.clone())));

        let nodes = &self.wrong_boards.runs[edge.run].tree.nodes;
        let (source, node) = (&nodes[edge.source], &nodes[edge.node]);
        let ends = Ends { from: source.position, depth: source.depth, to: node.position };
        let link = self.tracer.checkpoint.link;
        // In a queue, an image of the source may be the board that was moved.
        let is_of_it = |replay: &Replay| {
            (link != Link::Loose || replay.changes.iter().any(|it| it.grid == *before))
                && !self.wrong_boards.begins_elsewhere(edge, replay)
        };
        Ok(replays.into_iter().filter(is_of_it).find_map(|replay| {
            let seen = MoveWrites::new(&replay, ends, &guesses, link)?;
            Some(Watched { edge, way, replay, seen })
        }))
    }

    /// The index of the run on this board, which is made unless it has been.
    fn run(&mut self, board: &Board) -> LaunchResult<usize> {
        let known = self.wrong_boards.runs.iter().position(|run| run.board == *board);
        if known.is_none() {
            self.wrong_boards.add(self.tracer.follow(
                board,
                self.tracer.recorder.pace / 4,
                SHORT_TRAIL,
            )?);
        }
        Ok(known.unwrap_or(self.wrong_boards.runs.len() - 1))
    }

    /// Whether the program's first move on this board is wrong.
    fn fails(&mut self, board: &Board) -> LaunchResult<bool> {
        self.run(board).map(|run| !self.wrong_boards.first_moves(run).is_empty())
    }

    fn smallest(&self) -> Option<Attempt> {
        self.wrong_boards.in_order().into_iter().next().map(|suspect| suspect.attempt)
    }

    /// Tries the lines that came out wrong by themselves, and shrinks the first that fails so. If
    /// none does, it shrinks the whole board.
    fn shrink(&mut self, plain: &[Vec<(SeenMove, Way)>]) -> LaunchResult<()> {
        let limit = self.wrong_boards.runs.len() + SHRINKING_RUNS;
        let mut attempts = self.wrong_boards.plain_attempts(plain);
        if attempts.is_empty() {
            let guesses = self.wrong_boards.all.iter().map(|it| it.attempt.clone());
            attempts.extend(guesses.filter(|it| self.wrong_boards.is_plain(it)));
        }
        for line in single_line::likeliest(attempts.iter()).into_iter().take(LINES_TRIED) {
            if self.fails(&line.on_a_board(&line.tiles))? {
                return self
                    .shrink_by(line.tiles.clone(), Shape::Free, limit, |it| line.on_a_board(it));
            }
        }
        match self.smallest().and_then(|attempt| attempt.before.to_board()) {
            Some(board) => self.shrink_by(board, Shape::Square, limit, Board::clone),
            None => Ok(()),
        }
    }

    /// Shrinks `start` while the `input` that is made of it fails, until there are `limit` runs.
    fn shrink_by(
        &mut self,
        start: Board,
        shape: Shape,
        limit: usize,
        input: impl Fn(&Board) -> Board,
    ) -> LaunchResult<()> {
        let fails = |smaller: &Board| match input(smaller) {
            _ if self.wrong_boards.runs.len() >= limit => Ok(None),
            // A board of one cell has no move to get wrong.
            board if board.cols() > 1 && problem::allows(&board) => self.fails(&board).map(Some),
            _ => Ok(Some(false)),
        };
        try_shrink_while(start, shape, fails).map(drop)
    }

    /// The directions that are seen to fail, once a wrong move has been tried in the rest. There
    /// are none to tell apart in a program that leaves its board turned.
    fn spread(
        &mut self,
        edge: SeenMove,
        own: Direction,
        full: [usize; 2],
        plain: &[Vec<(SeenMove, Way)>],
    ) -> LaunchResult<Option<Spread>> {
        if self.compass.knows_of_turns() {
            return Ok(None);
        }
        let mut failing = BTreeSet::from_iter(self.compass.wrong.iter().copied().chain([own]));
        let (before, mut is_all) = (self.wrong_boards.grids(edge)[0].clone(), true);
        for turn in Symmetry::turns() {
            if failing.contains(&turn.direction(own)) {
                continue;
            }
            let board = before.image(turn).to_board().filter(problem::allows);
            let Some(run) = board.map(|board| self.run(&board)).transpose()? else { continue };
            let edges = self.wrong_boards.first_moves(run);
            for (&edge, replays) in
                edges.iter().zip(self.wrong_boards.watch(self.tracer, run, &edges)?)
            {
                let way = self.compass.read(&self.wrong_boards.moments(
                    edge,
                    &replays,
                    self.tracer.outline,
                ));
                failing.extend(way.and_then(Way::if_upright));
                is_all &= way.is_some();
            }
        }
        // A wrong move whose way is not plain may be of any direction.
        for (run, plain) in full.into_iter().zip(plain) {
            let is_plain = |edge: &SeenMove| plain.iter().any(|(other, _)| other == edge);
            is_all &= self.wrong_boards.first_moves(run).iter().all(is_plain);
        }
        Ok(Some(Spread { failing: failing.into_iter().collect(), is_all }))
    }
}
