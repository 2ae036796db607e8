//! Finds a wrong move, makes it small, and confirms it.

use std::collections::BTreeSet;
use std::io;

use super::blame::Blame;
use super::checkpoint::Link;
use super::compass::Compass;
use super::control::Control;
use super::edges::SeenMove;
use super::likeness::Attempt;
use super::scene::Scene;
use super::suspects::Suspects;
use super::tracer::{Followed, SHORT_TRAIL, Tracer};
use super::way::Way;
use super::witness::{Ends, Witnessed};
use super::{boards, lone};
use crate::board::{Board, Direction, Symmetry};
use crate::differential::shrinking::{Shape, shrink_while};
use crate::problem;
use crate::trace::{Finding, Role, Seen, Spread, WrongMove};

/// The runs that are spent on a smaller board, and those of them that try a line by itself.
const SHRINKING_RUNS: usize = 9;
const LINES_TRIED: usize = 3;

/// The wrong boards that get a close look.
const MOST_LOOKED_AT: usize = 3;

struct Hunt<'t, 'a> {
    tracer: &'t mut Tracer<'a>,
    suspects: Suspects,
    compass: Compass,
}

/// The wrong move in `runs`, if a close look confirms one. They are left as they were.
pub fn find(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    is_stale: bool,
) -> io::Result<Option<Finding>> {
    let given = runs.len();
    let suspects = Suspects::new(std::mem::take(runs), &tracer.checkpoint, is_stale);
    let mut hunt = Hunt { tracer, suspects, compass: Compass::default() };
    let finding = hunt.conclude();
    runs.extend(hunt.suspects.runs.into_iter().take(given));
    finding
}

/// A wrong move that was watched as it was made.
struct Watched {
    edge: SeenMove,
    way: Option<Way>,
    scene: Scene,
    seen: Witnessed,
}

impl Watched {
    fn direction(&self) -> Option<Direction> {
        self.way?.if_upright()
    }
}

impl Hunt<'_, '_> {
    fn conclude(&mut self) -> io::Result<Option<Finding>> {
        if self.suspects.all.is_empty() {
            return Ok(None);
        }
        let full = [self.run(&boards::lively())?, self.run(&boards::lively_and_wider())?];
        self.shrink(full)?;
        self.compass = Compass::learn(self.tracer, &self.suspects, full)?;
        let Some(watched) = self.clearest()? else { return Ok(None) };

        let direction = watched.direction();
        let spread = direction.map(|it| self.spread(watched.edge, it, full)).transpose()?;
        let Watched { edge, scene, seen, .. } = &watched;
        let control = Control::new(self.tracer, &self.suspects.runs);
        let blame = Blame {
            outline: self.tracer.outline,
            spectrum: self.suspects.spectrum(),
            is_outside: &|site| control.is_of_search(site),
        };
        let mut lines = blame.lines(scene, seen);
        if direction.is_none() || seen.is_in_own_frame {
            // Which cell is wrong is then a guess, and so is its writer.
            lines.iter_mut().for_each(|line| line.role = Role::Suspect);
        }
        let [before, got] = self.suspects.grids(*edge).map(Clone::clone);
        let turns = self.suspects.turns || self.compass.knows_of_turns();
        let wrong = WrongMove::new(before, direction, got).map(|wrong| WrongMove {
            may_lie_turned: turns && !self.tracer.checkpoint.is_upright,
            call: blame.call(scene, seen),
            spread: spread.flatten(),
            ..wrong
        });
        Ok(wrong.map(|wrong| Finding::new(Seen::WrongMove(wrong), lines)))
    }

    /// Of the smallest wrong moves, the first whose direction is known, or else the first.
    fn clearest(&mut self) -> io::Result<Option<Watched>> {
        let mut first = None;
        for suspect in self.suspects.in_order().iter().take(MOST_LOOKED_AT) {
            let Some(watched) = self.watch(suspect.edge)? else { continue };
            let watched = self.upright(&watched)?.unwrap_or(watched);
            if watched.direction().is_some() || self.compass.is_lost() {
                return Ok(Some(watched));
            }
            first.get_or_insert(watched);
        }
        Ok(first)
    }

    /// Where the board was turned for a move: the same, made by the one that does not turn it.
    fn upright(&mut self, watched: &Watched) -> io::Result<Option<Watched>> {
        let [before, got] = self.suspects.grids(watched.edge).map(Clone::clone);
        let (turned, got) = match watched.way {
            Some(Way { turn, .. }) => (before.image(turn), got),
            None => {
                (watched.seen.attempt.before.clone(), watched.seen.made(&watched.scene).clone())
            }
        };
        let board = turned.to_board().filter(|board| problem::allows(board) && turned != before);
        let Some(board) = board else { return Ok(None) };
        let run = self.run(&board)?;
        let mut edges = self.suspects.first_moves(run).into_iter();
        let edge = edges.find(|&edge| *self.suspects.grids(edge)[1] == got);
        Ok(edge.map(|edge| self.watch(edge)).transpose()?.flatten())
    }

    /// Runs the program again, and watches it make the wrong board.
    fn watch(&mut self, edge: SeenMove) -> io::Result<Option<Watched>> {
        let scenes = self.suspects.watch(self.tracer, edge.run, &[edge])?.remove(0);
        let way = self.compass.read(&self.suspects.moments(edge, &scenes, self.tracer.outline));
        let [before, got] = self.suspects.grids(edge);
        let known = way.map(|it| Attempt::images(&before.image(it.turn), it.direction, got));
        let guess = self.suspects.all.iter().find(|it| it.edge == edge && !self.suspects.turns);
        let guesses = known.unwrap_or_else(|| Vec::from_iter(guess.map(|it| it.attempt.clone())));

        let nodes = &self.suspects.runs[edge.run].tree.nodes;
        let (source, node) = (&nodes[edge.source], &nodes[edge.node]);
        let ends = Ends { from: source.position, depth: source.depth, to: node.position };
        let link = self.tracer.checkpoint.link;
        // In a queue, an image of the source may be the board that was moved.
        let is_of_it = |scene: &Scene| {
            link != Link::Loose || scene.changes.iter().any(|it| it.grid == *before)
        };
        Ok(scenes.into_iter().filter(is_of_it).find_map(|scene| {
            let seen = Witnessed::new(&scene, ends, &guesses, link)?;
            Some(Watched { edge, way, scene, seen })
        }))
    }

    /// The index of the run on this board, which is made unless it has been.
    fn run(&mut self, board: &Board) -> io::Result<usize> {
        let known = self.suspects.runs.iter().position(|run| run.board == *board);
        if known.is_none() {
            self.suspects.add(self.tracer.follow(board, self.tracer.copy.pace / 4, SHORT_TRAIL)?);
        }
        Ok(known.unwrap_or(self.suspects.runs.len() - 1))
    }

    /// Whether the program's first move on this board is wrong.
    fn fails(&mut self, board: &Board) -> io::Result<bool> {
        self.run(board).map(|run| !self.suspects.first_moves(run).is_empty())
    }

    fn smallest(&self) -> Option<Attempt> {
        self.suspects.in_order().into_iter().next().map(|suspect| suspect.attempt)
    }

    /// Tries the lines that came out wrong by themselves, and shrinks the first that fails so. If
    /// none does, it shrinks the whole board.
    fn shrink(&mut self, full: [usize; 2]) -> io::Result<()> {
        let limit = self.suspects.runs.len() + SHRINKING_RUNS;
        let mut attempts = self.suspects.plain_attempts(full);
        if attempts.is_empty() {
            let guesses = self.suspects.all.iter().map(|it| it.attempt.clone());
            attempts.extend(guesses.filter(|it| self.suspects.is_plain(it)));
        }
        for line in lone::likeliest(attempts.iter()).into_iter().take(LINES_TRIED) {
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
    ) -> io::Result<()> {
        let mut error = None;
        shrink_while(start, shape, |smaller| match input(smaller) {
            _ if self.suspects.runs.len() >= limit => None,
            // A board of one cell has no move to get wrong.
            board if board.cols() > 1 && problem::allows(&board) => {
                self.fails(&board).map_err(|it| error = Some(it)).ok()
            }
            _ => Some(false),
        });
        error.map_or(Ok(()), Err)
    }

    /// The directions that are seen to fail, once a wrong move has been tried in the rest. There
    /// are none to tell apart in a program that leaves its board turned.
    fn spread(
        &mut self,
        edge: SeenMove,
        own: Direction,
        full: [usize; 2],
    ) -> io::Result<Option<Spread>> {
        if self.compass.knows_of_turns() {
            return Ok(None);
        }
        let mut failing = BTreeSet::from_iter(self.compass.wrong.iter().copied().chain([own]));
        let (before, mut is_all) = (self.suspects.grids(edge)[0].clone(), true);
        for turn in Symmetry::turns() {
            if failing.contains(&turn.direction(own)) {
                continue;
            }
            let board = before.image(turn).to_board().filter(problem::allows);
            let Some(run) = board.map(|board| self.run(&board)).transpose()? else { continue };
            let edges = self.suspects.first_moves(run);
            for (&edge, scenes) in
                edges.iter().zip(self.suspects.watch(self.tracer, run, &edges)?)
            {
                let way =
                    self.compass.read(&self.suspects.moments(edge, &scenes, self.tracer.outline));
                failing.extend(way.and_then(Way::if_upright));
                is_all &= way.is_some();
            }
        }
        // A wrong move whose way is not plain may be of any direction.
        for run in full {
            let plain = self.suspects.plain_moves(run);
            let is_plain = |edge: &SeenMove| plain.iter().any(|(other, _)| other == edge);
            is_all &= self.suspects.first_moves(run).iter().all(is_plain);
        }
        Ok(Some(Spread { failing: failing.into_iter().collect(), is_all }))
    }
}
