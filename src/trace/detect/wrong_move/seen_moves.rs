//! The single moves in some runs: their boards, their ways, and a close look at each.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::moment::{self, Moment};
use super::way::Way;
use super::wrong_boards::{MOST_COMPARED, WrongBoards, is_full};
use crate::board::Direction;
use crate::run::LaunchResult;
use crate::source::Outline;
use crate::trace::Grid;
use crate::trace::locate::{Attempt, Birth, Link, Made, NodeId, ROOT, Replay, Tracer};

/// A move in one of the runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SeenMove {
    pub run: usize,
    pub node: NodeId,
    /// The board that it seems to be made from.
    pub source: NodeId,
}

impl WrongBoards {
    /// The boards before and after a move, just as they came by.
    pub fn grids(&self, SeenMove { run, node, source }: SeenMove) -> [&Grid; 2] {
        [source, node].map(|id| &*self.runs[run].tree.nodes[id].grid)
    }

    pub fn is_right(&self, edge: SeenMove) -> bool {
        self.runs[edge.run].tree.nodes[edge.node].birth == Birth::Right
    }

    /// Whether it is a move of the input.
    pub fn is_first(&self, SeenMove { run, source, .. }: SeenMove) -> bool {
        let nodes = &self.runs[run].tree.nodes;
        nodes[source].grid == nodes[ROOT].grid
    }

    /// Whether it is the first branch of its source, for which no board has to be put back.
    pub fn is_eldest(&self, SeenMove { run, node, source }: SeenMove) -> bool {
        self.runs[run].tree.nodes[node].parent == source && node == source + 1
    }

    /// The wrong moves of a run's input.
    pub fn first_moves(&self, run: usize) -> Vec<SeenMove> {
        let edges = self.all.iter().map(|suspect| suspect.edge);
        edges.filter(|&edge| edge.run == run && self.is_first(edge)).collect()
    }

    /// The moves of a run, right or wrong, whose way is plain from their boards. The earliest come
    /// first, and none comes twice.
    pub fn plain_moves(&self, run: usize) -> Vec<(SeenMove, Way)> {
        let (tree, mut seen) = (&self.runs[run].tree, FxHashSet::default());
        let made = Made::new(tree, self.turns, self.link);
        let right = tree.born(|birth| birth == Birth::Right);
        let right = right.map(|node| SeenMove { run, node, source: tree.nodes[node].parent });
        let wrong = self.all.iter().map(|suspect| suspect.edge).filter(|edge| edge.run == run);
        let mut edges: Vec<SeenMove> = right.chain(wrong).collect();
        // In a queue, only the first four boards have a parent that is no guess.
        if self.link == Link::Loose {
            edges = tree.first_four().map(|node| SeenMove { run, node, source: ROOT }).collect();
        }
        edges.retain(|&edge| is_full(self.grids(edge)[0]) && seen.insert(self.grids(edge)));
        edges.sort_by_key(|edge| (tree.nodes[edge.source].moves, edge.node));
        let with_its_way = |edge: SeenMove| {
            let [before, got] = self.grids(edge);
            let is_some_move = before.successors().any(|it| it == *got);
            let is_lacking = |&way: &Direction| {
                before.after(way).is_some_and(|it| it != *before && !made.accounts_for(before, &it))
            };
            let way = match Vec::from_iter(Direction::ALL.into_iter().filter(is_lacking))[..] {
                [only] if !is_some_move && !self.turns => Way::upright(only),
                _ => Way::of(before, got)?,
            };
            Some((edge, way))
        };
        edges.into_iter().take(MOST_COMPARED).filter_map(with_its_way).collect()
    }

    /// The wrong ones among those, each in the frame in which it slides.
    pub fn plain_attempts(&self, moves: &[Vec<(SeenMove, Way)>]) -> Vec<Attempt> {
        let moves = moves.iter().flatten().copied();
        let attempt = |(edge, Way { turn, direction }): (SeenMove, Way)| {
            let [before, got] = self.grids(edge);
            Attempt::images(&before.image(turn), direction, got).into_iter().next()
        };
        moves.filter(|&(edge, _)| !self.is_right(edge)).filter_map(attempt).collect()
    }

    /// Runs a board again, and gives the replays in which each of these moves may have been made.
    pub fn watch(
        &self,
        tracer: &mut Tracer,
        run: usize,
        edges: &[SeenMove],
    ) -> LaunchResult<Vec<Vec<Replay>>> {
        let stretches: Vec<_> = edges.iter().map(|&edge| self.stretches(edge)).collect();
        let mut replays = tracer.look(&self.runs[run].board, &stretches.concat())?.into_iter();
        Ok(stretches.iter().map(|own| replays.by_ref().take(own.len()).collect()).collect())
    }

    /// The moments at which the first of its replays that has any shows a move's board being made.
    pub fn moments(&self, edge: SeenMove, replays: &[Replay], outline: &Outline) -> Vec<Moment> {
        let (depth, [_, got]) =
            (self.runs[edge.run].tree.nodes[edge.source].depth, self.grids(edge));
        let mut all = replays.iter().map(|replay| {
            moment::all(replay, got, replay.back_at(depth, self.link), !self.is_queued, outline)
        });
        all.find(|moments| !moments.is_empty()).unwrap_or_default()
    }

    /// The stretches of its run in which a board may have been made. For one that has waited in a
    /// queue, those are the steps after its source came by.
    fn stretches(&self, edge @ SeenMove { run, node, source }: SeenMove) -> Vec<Range<u64>> {
        let tree = &self.runs[run].tree;
        let is_source = |id: &NodeId| tree.nodes[*id].grid == tree.nodes[source].grid;
        let first = source.max(ROOT + 1);
        let last = (first..node).take_while(is_source).last().unwrap_or(first);
        let queued = self.is_queued.then(|| tree.sequel(first).start..tree.sequel(last).end);
        // The input is always at hand, and so is the last board to be taken from a queue.
        let is_telling = match self.is_first(edge) {
            true => self.link != Link::Loose || tree.first_four().any(|id| id == node),
            false => !self.is_queued,
        };
        queued.into_iter().chain(is_telling.then(|| tree.lead_up(node))).collect()
    }
}
