//! The wrong boards of some runs, each with the move that it seems to be.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::seen_moves::SeenMove;
use crate::board::Direction;
use crate::differential::shrinking::weight;
use crate::trace::Grid;
use crate::trace::locate::{
    Attempt, Birth, Checkpoint, Followed, Link, Made, NodeId, Replay, SearchTree, Turning,
};
use crate::trace::rank::Spectrum;

/// The wrong boards of one run that are compared with the moves.
pub const MOST_COMPARED: usize = 200;

/// A queue keeps no order by which to tell a parent, so each of a few wrong boards is compared with
/// these many of the first.
const MOST_QUEUED: usize = 16;
const MOST_PARENTS: usize = 100;

/// With so many tiles, one move cannot be taken for another.
const FULL: usize = 7;

#[derive(Clone)]
pub struct WrongBoard {
    pub edge: SeenMove,
    /// A guess, which guides the shrinking and is never shown.
    pub attempt: Attempt,
}

pub struct WrongBoards {
    pub runs: Vec<Followed>,
    pub all: Vec<WrongBoard>,
    /// Whether the board lies turned at the checkpoint.
    pub turns: bool,
    /// The directions that go wrong on full boards.
    pub wrong_ways: BTreeSet<Direction>,
    pub link: Link,
    /// Whether boards come by only after they have waited in a queue.
    pub is_queued: bool,
    /// Whether branches begin from what others left behind.
    is_stale: bool,
}

impl WrongBoards {
    pub fn new(runs: Vec<Followed>, checkpoint: &Checkpoint, is_stale: bool) -> Self {
        let turns = !checkpoint.is_upright && runs.iter().any(|run| lies_turned(&run.tree));
        let link = checkpoint.link;
        let is_queued = link == Link::Loose && checkpoint.sees_input;
        let (all, wrong_ways) = <_>::default();
        let mut boards =
            Self { runs: Vec::new(), all, turns, wrong_ways, link, is_queued, is_stale };
        runs.into_iter().for_each(|run| boards.add(run));
        let count = |way| boards.full().filter(|it| it.attempt.direction == way).count();
        let is_common = |&way: &Direction| count(way) * 20 > boards.full().count();
        let wrong_ways = Direction::ALL.into_iter().filter(is_common).collect();
        Self { wrong_ways, ..boards }
    }

    /// Those whose boards are so full that their direction cannot be mistaken.
    pub fn full(&self) -> impl Iterator<Item = &WrongBoard> {
        self.all.iter().filter(|WrongBoard { attempt, .. }| {
            is_full(&attempt.before) && (attempt.is_certain || self.turns)
        })
    }

    /// Whether it is plain which move this was meant to be.
    pub fn is_plain(&self, attempt: &Attempt) -> bool {
        self.turns || attempt.is_certain && self.may_be_wrong(attempt.direction)
    }

    fn may_be_wrong(&self, direction: Direction) -> bool {
        self.turns || self.wrong_ways.is_empty() || self.wrong_ways.contains(&direction)
    }

    /// Those whose direction is plain first, and of those the smallest.
    pub fn in_order(&self) -> Vec<WrongBoard> {
        let mut boards = self.all.clone();
        boards.sort_by_cached_key(|WrongBoard { edge, attempt }| {
            let moves = self.runs[edge.run].tree.nodes[edge.source].moves;
            (!self.is_plain(attempt), attempt.before.to_board().as_ref().map(weight), moves)
        });
        boards
    }

    pub fn add(&mut self, run: Followed) {
        let (tree, mut seen) = (&run.tree, FxHashSet::default());
        // In a queue, a close look finds the move that first made any image of a board.
        let is_new = |&id: &NodeId| {
            let image = (self.link != Link::Loose).then_some(&tree.nodes[id].grid);
            seen.insert((tree.parent(id).position, tree.nodes[id].position, image))
        };
        let mut wrong: Vec<NodeId> = tree.born(|it| self.is_wrong(it)).filter(is_new).collect();
        // The first move of a run is the one that shrinking asks about.
        wrong.sort_by_key(|&id| tree.nodes[id].moves > 1);
        wrong.truncate(if self.link == Link::Loose { MOST_QUEUED } else { MOST_COMPARED });

        let made = Made::new(tree, self.turns, self.link);
        let turning = if self.turns { Turning::Freely } else { Turning::Never };
        for node in wrong {
            let boards = self.sources(tree, node).into_iter().filter_map(|source| {
                let (before, got) = (&tree.nodes[source].grid, &tree.nodes[node].grid);
                let is_unlikely = |way, result: &Grid| {
                    made.accounts_for(before, result) || !self.may_be_wrong(way)
                };
                // An empty board says nothing, and in a queue every new one begins as one.
                let attempt = Attempt::nearest(before, got, turning, is_unlikely)
                    .filter(|_| before.largest() > 0 && (got.largest() > 0 || !self.is_queued))?;
                Some(WrongBoard { edge: SeenMove { run: self.runs.len(), node, source }, attempt })
            });
            self.all.extend(boards.min_by_key(|suspect| suspect.attempt.distance));
        }
        self.runs.push(run);
    }

    /// Once a move is known to be wrong, a board that some other would explain is so by chance.
    fn is_wrong(&self, birth: Birth) -> bool {
        let is_by_chance = matches!(birth, Birth::Leftover | Birth::Stray) && !self.is_stale;
        birth == Birth::Wrong || is_by_chance && !self.all.is_empty()
    }

    /// The boards that a wrong one may have been made from.
    fn sources(&self, tree: &SearchTree, node: NodeId) -> Vec<NodeId> {
        let parent = [tree.nodes[node].parent].into_iter();
        match self.link {
            Link::Loose => tree.distinct().take_while(|&id| id < node).take(MOST_PARENTS).collect(),
            _ if self.is_stale => parent.chain(tree.left_behind(node)).collect(),
            _ => parent.collect(),
        }
    }

    /// Whether some other branch's board is put back on the way, so that the move may be of that one.
    pub fn begins_elsewhere(&self, edge: SeenMove, replay: &Replay) -> bool {
        let (own, nodes) = (self.grids(edge), &self.runs[edge.run].tree.nodes[..edge.node]);
        let is_anothers =
            |grid: &Grid| !own.contains(&grid) && nodes.iter().any(|it| *it.grid == *grid);
        let mut written = replay.changes.iter().filter(|it| it.by.is_some());
        self.is_stale && !self.is_eldest(edge) && written.any(|it| is_anothers(&it.grid))
    }

    /// The statements of each different move in the runs.
    pub fn spectrum(&self) -> Spectrum {
        let mut spectrum = Spectrum::default();
        for (nth, Followed { log, tree, .. }) in self.runs.iter().enumerate() {
            let own = self.all.iter().filter(|suspect| suspect.edge.run == nth);
            let sources: FxHashSet<_> = own.map(|it| tree.nodes[it.edge.source].position).collect();
            let mut seen = FxHashSet::default();
            for (id, node) in tree.nodes.iter().enumerate().skip(1) {
                let (stretch, is_wrong) = match node.birth {
                    _ if self.is_queued => (tree.sequel(id), sources.contains(&node.position)),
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

pub fn is_full(grid: &Grid) -> bool {
    grid.cells.iter().filter(|&&cell| cell != 0).count() >= FULL
}

fn lies_turned(tree: &SearchTree) -> bool {
    let is_turned = |&id: &NodeId| {
        let (parent, grid) = (&tree.parent(id).grid, &*tree.nodes[id].grid);
        parent.successors().all(|it| it != *grid)
    };
    let right = || tree.born(|birth| birth == Birth::Right).take(MOST_COMPARED);
    right().filter(is_turned).count() * 5 > right().count()
}
