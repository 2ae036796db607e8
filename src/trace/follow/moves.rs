//! Finds a wrong move, confirms it, and makes it small.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blame::Blame;
use super::checkpoint::Link;
use super::control::Control;
use super::likeness::{Attempt, Made};
use super::spectrum::Spectrum;
use super::tracer::{Followed, SHORT_TRAIL, Tracer};
use super::tree::{Birth, NodeId, ROOT, Tree};
use crate::board::{Board, Direction, Symmetry};
use crate::differential::shrinking::{Shape, shrink_while, weight};
use crate::problem;
use crate::trace::{Finding, Grid, Seen};

/// The runs that are spent on a smaller board.
const SHRINKING_RUNS: usize = 8;

/// The wrong boards of one run that are compared with the moves, and those that get a close look.
const MOST_COMPARED: usize = 200;
const MOST_LOOKED_AT: usize = 3;

/// A queue keeps no order by which to tell a parent, so these many of its first boards are tried.
const MOST_PARENTS: usize = 100;

/// With so many tiles, one move cannot be taken for another.
const FULL: usize = 7;

/// A wrong board in one of the runs, and the board that it seems to be made from.
#[derive(Clone)]
struct Suspect {
    run: usize,
    node: NodeId,
    source: NodeId,
    attempt: Attempt,
}

struct Inquiry<'t, 'a> {
    tracer: &'t mut Tracer<'a>,
    runs: Vec<Followed>,
    suspects: Vec<Suspect>,
    /// Whether the board lies turned at the checkpoint.
    turns: bool,
    /// Whether branches begin from what others left behind.
    is_stale: bool,
    /// The directions that go wrong on boards so full that they cannot be mistaken.
    wrong_ways: BTreeSet<Direction>,
}

/// The wrong move in `runs`, if a close look confirms one. The runs are given back.
pub fn find(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    is_stale: bool,
) -> io::Result<Option<Finding>> {
    let turns = runs.iter().any(|run| lies_turned(&run.tree));
    let given = runs.len();
    let (suspects, wrong_ways) = <_>::default();
    let mut inquiry = Inquiry { tracer, runs: Vec::new(), suspects, turns, is_stale, wrong_ways };
    runs.drain(..).for_each(|run| inquiry.add(run));
    inquiry.wrong_ways = inquiry.unmistakable();
    let finding = inquiry.conclude();
    runs.extend(inquiry.runs.into_iter().take(given));
    finding
}

fn lies_turned(tree: &Tree) -> bool {
    let is_turned = |&id: &NodeId| {
        let (parent, grid) = (&tree.parent(id).grid, &*tree.nodes[id].grid);
        Direction::ALL.iter().all(|&direction| parent.after(direction).as_ref() != Some(grid))
    };
    let right = || tree.born(|birth| birth == Birth::Right).take(MOST_COMPARED);
    right().filter(is_turned).count() * 5 > right().count()
}

impl Inquiry<'_, '_> {
    fn conclude(&mut self) -> io::Result<Option<Finding>> {
        if self.suspects.is_empty() {
            return Ok(None);
        }
        self.shrink()?;
        let directions = self.directions()?;
        let (spectrum, control) = (self.spectrum(), Control::new(self.tracer, &self.runs[..2]));
        let blame = Blame {
            outline: self.tracer.outline,
            link: self.tracer.checkpoint.link,
            spectrum,
            control,
        };
        let mut suspects = self.suspects.clone();
        suspects.sort_by_key(|suspect| self.order(suspect));
        for Suspect { run, node, source, attempt } in suspects.into_iter().take(MOST_LOOKED_AT) {
            let Followed { board, tree, .. } = &self.runs[run];
            let stretches = [Some(tree.lead_up(node)), self.queued_in(tree, node, source)];
            let stretches: Vec<_> = stretches.into_iter().flatten().rev().collect();
            let ends = (&tree.nodes[source], &tree.nodes[node]);
            let scenes = self.tracer.look(board, &stretches)?;
            if let Some((mut wrong, lines)) =
                scenes.iter().find_map(|it| blame.wrong_move(it, ends, &attempt))
            {
                wrong.is_certain &= self.is_plain(&attempt);
                wrong.directions = if wrong.is_certain { directions } else { Vec::new() };
                return Ok(Some(Finding::new(Seen::WrongMove(wrong), lines)));
            }
        }
        Ok(None)
    }

    fn unmistakable(&self) -> BTreeSet<Direction> {
        let is_full = |attempt: &&Attempt| {
            let tiles = attempt.before.cells.iter().filter(|&&cell| cell != 0).count();
            tiles >= FULL && attempt.is_certain
        };
        let full = || self.suspects.iter().map(|suspect| &suspect.attempt).filter(is_full);
        let count = |direction| full().filter(|attempt| attempt.direction == direction).count();
        Direction::ALL.into_iter().filter(|&it| count(it) * 20 > full().count()).collect()
    }

    /// Whether it is plain which move this was meant to be.
    fn is_plain(&self, attempt: &Attempt) -> bool {
        let is_known = self.turns
            || self.wrong_ways.is_empty()
            || self.wrong_ways.contains(&attempt.direction);
        attempt.is_certain && is_known
    }

    /// Small boards first, and of those the ones whose direction is plain.
    fn order(&self, Suspect { run, source, attempt, .. }: &Suspect) -> impl Ord + use<> {
        let weight = attempt.before.to_board().as_ref().map(weight);
        (!self.is_plain(attempt), weight, self.runs[*run].tree.nodes[*source].moves)
    }

    fn add(&mut self, run: Followed) {
        let tree = &run.tree;
        let made = Made::new(tree, self.turns);
        let mut seen = FxHashSet::default();
        let is_new =
            |&id: &NodeId| seen.insert((tree.parent(id).position, tree.nodes[id].position));
        let mut wrong: Vec<NodeId> =
            tree.born(|birth| self.is_wrong(birth)).filter(is_new).collect();
        // The first move of a run is the one that shrinking asks about.
        wrong.sort_by_key(|&id| tree.nodes[id].moves > 1);
        let most = if self.tracer.checkpoint.link == Link::Loose { 16 } else { MOST_COMPARED };
        for node in wrong.into_iter().take(most) {
            let attempts = self.sources(tree, node).into_iter().filter_map(|source| {
                let from = &tree.nodes[source];
                let is_made = |grid: &Grid| made.accounts_for(&from.grid, grid);
                let attempt =
                    Attempt::nearest(&from.grid, &tree.nodes[node].grid, self.turns, is_made)?;
                Some(Suspect { run: self.runs.len(), node, source, attempt })
            });
            self.suspects.extend(attempts.min_by_key(|suspect| suspect.attempt.distance));
        }
        self.runs.push(run);
    }

    /// Where boards are restored, one that an earlier branch would explain is so only by chance.
    fn is_wrong(&self, birth: Birth) -> bool {
        let is_by_chance = matches!(birth, Birth::Leftover(_) | Birth::Stray) && !self.is_stale;
        birth == Birth::Wrong || is_by_chance && !self.suspects.is_empty()
    }

    /// The boards that a wrong one may have been made from.
    fn sources(&self, tree: &Tree, node: NodeId) -> Vec<NodeId> {
        let parent = [tree.nodes[node].parent].into_iter();
        match self.tracer.checkpoint.link {
            Link::Loose => {
                let mut seen = FxHashSet::default();
                let earlier = (ROOT..node).filter(|&id| seen.insert(tree.nodes[id].position));
                earlier.take(MOST_PARENTS).collect()
            }
            _ if self.is_stale => parent.chain(tree.left_behind(node)).collect(),
            _ => parent.collect(),
        }
    }

    /// Whether boards come by only after they have waited in a queue.
    fn is_queued(&self) -> bool {
        self.tracer.checkpoint.link == Link::Loose && self.tracer.checkpoint.sees_input
    }

    /// The steps in which such a board was made: those after its source came by.
    fn queued_in(&self, tree: &Tree, node: NodeId, source: NodeId) -> Option<Range<u64>> {
        let is_source = |id: &NodeId| tree.nodes[*id].position == tree.nodes[source].position;
        let first = source.max(ROOT + 1);
        let last = (first..node).take_while(is_source).last().unwrap_or(first);
        self.is_queued().then(|| tree.sequel(first).start..tree.sequel(last).end)
    }

    /// Whether the program's first move on this board is wrong.
    fn fails(&mut self, board: &Board) -> io::Result<bool> {
        let known = self.runs.iter().position(|run| run.board == *board);
        if known.is_none() {
            let run = self.tracer.follow(board, self.tracer.copy.pace / 4, SHORT_TRAIL)?;
            self.add(run);
        }
        let (run, start) = (known.unwrap_or(self.runs.len() - 1), Grid::from(board));
        let start = self.tracer.positions.of(&start);
        let mut suspects = self.suspects.iter().filter(|suspect| suspect.run == run);
        Ok(suspects.any(|suspect| self.runs[run].tree.nodes[suspect.source].position == start))
    }

    fn smallest(&self) -> Option<&Attempt> {
        Some(&self.suspects.iter().min_by_key(|suspect| self.order(suspect))?.attempt)
    }

    fn shrink(&mut self) -> io::Result<()> {
        let limit = self.runs.len() + SHRINKING_RUNS;
        let sure = self.suspects.iter().filter(|suspect| self.is_plain(&suspect.attempt));
        let mut lines: Vec<Board> =
            sure.flat_map(|suspect| lines_alone(&suspect.attempt)).collect();
        lines.sort_by_key(|board| (board.tiles().count(), weight(board)));
        lines.dedup();
        for board in lines.iter().take(2) {
            if self.fails(board)? {
                break;
            }
        }
        let Some(board) = self.smallest().and_then(|it| it.before.to_board()) else {
            return Ok(());
        };
        let mut error = None;
        shrink_while(board, Shape::Square, |board| match problem::allows(board) {
            // A board of one cell has no move to get wrong.
            true if board.cols() > 1 && self.runs.len() < limit => {
                self.fails(board).map_err(|each| error = Some(each)).ok()
            }
            _ => (self.runs.len() < limit).then_some(false),
        });
        error.map_or(Ok(()), Err)
    }

    /// The directions in which wrong moves are seen, once the smallest has been tried in the rest.
    fn directions(&mut self) -> io::Result<Vec<Direction>> {
        let Some(smallest) = self.smallest().filter(|_| !self.turns).cloned() else {
            return Ok(Vec::new());
        };
        let mut directions = self.wrong_ways.clone();
        directions.insert(smallest.direction);
        for direction in Direction::ALL {
            let symmetry = Symmetry::all().find(|it| it.direction(smallest.direction) == direction);
            let image = |grid: &Grid| grid.image(symmetry.unwrap_or_default());
            let board = image(&smallest.before).to_board().filter(problem::allows);
            if let Some(board) = board.filter(|_| !directions.contains(&direction)) {
                self.fails(&board)?;
                let is_alike = |Suspect { attempt, .. }: &Suspect| {
                    (&attempt.before, &attempt.got)
                        == (&image(&smallest.before), &image(&smallest.got))
                        && attempt.direction == direction
                        && attempt.is_certain
                };
                directions.extend(self.suspects.iter().any(is_alike).then_some(direction));
            }
        }
        Ok(directions.into_iter().collect())
    }

    fn spectrum(&self) -> Spectrum {
        let mut spectrum = Spectrum::default();
        for (nth, Followed { log, tree, .. }) in self.runs.iter().enumerate() {
            let own = || self.suspects.iter().filter(move |suspect| suspect.run == nth);
            let mut seen = FxHashSet::default();
            for (id, node) in tree.nodes.iter().enumerate().skip(1) {
                let (stretch, is_wrong) = match node.birth {
                    _ if self.is_queued() => {
                        let is_source =
                            |it: &Suspect| tree.nodes[it.source].position == node.position;
                        (tree.sequel(id), own().any(is_source))
                    }
                    Birth::Right => (tree.lead_up(id), false),
                    birth if self.is_wrong(birth) => (tree.lead_up(id), true),
                    _ => continue,
                };
                let key = (tree.parent(id).position, node.position, stretch.end - stretch.start);
                if let Some(steps) = log.trail(&stretch).filter(|_| seen.insert(key)) {
                    spectrum.add(steps, is_wrong);
                }
            }
        }
        spectrum
    }
}

/// For each line that came out wrong, the board with that line alone, in the lowest tiles.
fn lines_alone(attempt: &Attempt) -> Vec<Board> {
    let Attempt { before, direction, .. } = attempt;
    let alone = |nth| {
        let mut grid = Grid { side: before.side, cells: vec![0; before.cells.len()] };
        let least = before.tiles(*direction, nth).into_iter().min()?;
        before.line(*direction, nth).for_each(|at| grid.cells[at] = before.cells[at] / (least / 2));
        grid.to_board().filter(problem::allows)
    };
    attempt.wrong_lines().into_iter().filter_map(alone).collect()
}
