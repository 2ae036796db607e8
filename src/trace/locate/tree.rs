//! The boards of one run, each held against the board that it was to be made from.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::checkpoint::{Checkpoint, Link, Sighting};
use super::mirror;
use super::positions::{Position, Positions};
use crate::trace::Grid;
use crate::trace::record::Log;

/// An index into [`SearchTree::nodes`].
pub type NodeId = usize;

/// The input, before the program has seen it.
pub const ROOT: NodeId = 0;

pub struct SearchTree {
    /// In the order in which they came by.
    pub nodes: Vec<SearchNode>,
}

pub struct SearchNode {
    pub step: u64,
    /// The calls under way.
    pub depth: usize,
    pub grid: Rc<Grid>,
    pub position: Position,
    /// What it was to be made from. A wrong board in a queue has only the root for that.
    pub parent: NodeId,
    /// The moves from the input.
    pub moves: usize,
    pub birth: Birth,
}

/// How a board came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Birth {
    /// It is the input.
    Input,
    /// One move makes it of its parent.
    Right,
    /// It is its parent again, though no move would leave that as it is.
    Unmoved,
    /// It is a board of an earlier branch, or one move from it.
    Leftover,
    /// None of those, but one move makes it of some earlier board.
    Stray,
    Wrong,
    /// Its parent is no board, so nothing can be said.
    Unknown,
}

impl Birth {
    /// Whether the board is just what was due.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Input | Self::Right)
    }
}

struct Growth<'a> {
    checkpoint: &'a Checkpoint,
    positions: &'a mut Positions,
    nodes: Vec<SearchNode>,
    /// For each position that one move could make, the board with the fewest moves that makes it.
    makers: FxHashMap<Position, NodeId>,
    /// For each position, the last board that is it or could make it.
    latest: FxHashMap<Position, NodeId>,
    /// Each wrong board with its parent. It is no leftover when it comes by again.
    wrong: FxHashSet<(Position, Position)>,
}

impl SearchTree {
    pub fn grow(
        input: &Grid,
        sightings: &[Sighting],
        log: &Log,
        checkpoint: &Checkpoint,
        positions: &mut Positions,
    ) -> Self {
        let (grid, position) = (Rc::new(input.clone()), positions.of(input));
        let (nodes, makers, latest, wrong) = <_>::default();
        let mut growth = Growth { checkpoint, positions, nodes, makers, latest, wrong };
        let (parent, birth) = (ROOT, Birth::Input);
        growth.add(SearchNode { step: 0, depth: 0, grid, position, parent, moves: 0, birth });
        for sighting in sightings {
            let node = growth.judge(sighting, log);
            growth.add(node);
        }
        if checkpoint.is_upright {
            mirror::reject_images(&mut growth.nodes);
        }
        Self { nodes: growth.nodes }
    }

    pub fn born(&self, is_wanted: impl Fn(Birth) -> bool) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(move |&id| is_wanted(self.nodes[id].birth))
    }

    pub fn wrong(&self) -> impl Iterator<Item = NodeId> {
        self.born(|birth| birth == Birth::Wrong)
    }

    pub fn leftovers(&self) -> impl Iterator<Item = NodeId> {
        self.born(|birth| birth == Birth::Leftover)
    }

    /// The first boards that differ from the input and from each other. In a queue, its moves are
    /// among them.
    pub fn first_four(&self) -> impl Iterator<Item = NodeId> {
        self.distinct().skip(1).take(4)
    }

    /// The first board that shows each grid.
    pub fn distinct(&self) -> impl Iterator<Item = NodeId> {
        (ROOT..self.nodes.len()).unique_by(|&id| &self.nodes[id].grid)
    }

    /// How many boards were held against the oracle.
    pub fn checked(&self) -> usize {
        self.born(|birth| ![Birth::Input, Birth::Unknown].contains(&birth)).count()
    }

    pub fn parent(&self, id: NodeId) -> &SearchNode {
        &self.nodes[self.nodes[id].parent]
    }

    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        (parent + 1..self.nodes.len()).filter(move |&id| self.nodes[id].parent == parent)
    }

    /// Whether every move on the way to this board was right.
    pub fn is_rightly_reached(&self, id: NodeId) -> bool {
        way_back(&self.nodes, id).map(|id| self.nodes[id].birth).all(Birth::is_right)
    }

    /// The children of this board's parent that came before it.
    pub fn elder_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(self.nodes[id].parent).take_while(move |&other| other < id)
    }

    /// The steps from the board before this one up to this one.
    pub fn lead_up(&self, id: NodeId) -> Range<u64> {
        self.nodes[id.saturating_sub(1)].step.max(1)..self.nodes[id].step + 1
    }

    /// The steps from this board up to the next, or to the end of the run.
    pub fn sequel(&self, id: NodeId) -> Range<u64> {
        self.nodes[id].step.max(1)..self.nodes.get(id + 1).map_or(u64::MAX, |next| next.step + 1)
    }

    /// The stretches of the run in which the search is at this board.
    pub fn stays(&self, id: NodeId, checkpoint: &Checkpoint) -> Vec<Range<u64>> {
        let (node, later) = (&self.nodes[id], id + 1..self.nodes.len());
        let mut stretches = vec![self.sequel(id)];
        if checkpoint.link == Link::Nested {
            let below =
                later.take_while(|&other| id == ROOT || self.nodes[other].depth > node.depth);
            stretches.extend(self.children(id).skip(1).map(|child| self.lead_up(child)));
            stretches.extend(below.last().map(|last| self.sequel(last)));
        } else if checkpoint.sees_input {
            let again = later.take_while(|&other| self.nodes[other].position == node.position);
            stretches.extend(again.map(|other| self.sequel(other)));
        }
        // A search tries four moves, so it comes back to a board no more often.
        stretches.truncate(6);
        stretches
    }

    /// The most moves that led to any board.
    pub fn deepest(&self) -> usize {
        self.nodes.iter().map(|node| node.moves).max().unwrap_or(0)
    }

    /// The boards that earlier branches may have left behind for this one, the latest first.
    pub fn left_behind(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        left_behind(&self.nodes[..id], self.nodes[id].parent)
    }
}

/// A board and those that led to it, down to the root.
fn way_back(nodes: &[SearchNode], id: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(id), |&id| (id != ROOT).then(|| nodes[id].parent))
}

/// The last of `nodes` and the boards that led to it, as far back as `parent`.
fn left_behind(nodes: &[SearchNode], parent: NodeId) -> impl Iterator<Item = NodeId> {
    // No search is deeper, though one that has lost its way may be.
    way_back(nodes, nodes.len() - 1).take_while(move |&id| id > parent).take(32)
}

impl Growth<'_> {
    fn add(&mut self, node: SearchNode) {
        let id = self.nodes.len();
        // An empty board explains no other: each is the work of a fault.
        if node.grid.largest() > 0 {
            self.latest.insert(node.position, id);
            for &next in self.positions.successors(node.position) {
                self.latest.insert(next, id);
                let maker = self.makers.entry(next).or_insert(id);
                if self.nodes.get(*maker).is_some_and(|maker| node.moves < maker.moves) {
                    *maker = id;
                }
            }
        }
        self.nodes.push(node);
    }

    fn judge(&mut self, Sighting { step, depth, grid }: &Sighting, log: &Log) -> SearchNode {
        let (position, last) = (self.positions.of(grid), self.nodes.len() - 1);
        let maker = self.makers.get(&position).copied();
        let is_input = position == self.nodes[ROOT].position;
        let parent = match self.checkpoint.link {
            Link::Nested => {
                let mut around = way_back(&self.nodes, last);
                around.find(|&id| id == ROOT || self.nodes[id].depth < *depth).unwrap_or(ROOT)
            }
            Link::Chained(start) => {
                let since = log.within(&(self.nodes[last].step..*step));
                if since.iter().any(|step| step.site == start) { ROOT } else { last }
            }
            Link::Loose => maker.filter(|_| !is_input).unwrap_or(ROOT),
        };
        let birth = self.birth(parent, position);
        if birth == Birth::Wrong {
            self.wrong.insert((self.nodes[parent].position, position));
        }
        let moves = self.nodes[parent].moves + usize::from(birth != Birth::Input);
        SearchNode {
            step: *step,
            depth: *depth,
            grid: grid.clone(),
            position,
            parent,
            moves,
            birth,
        }
    }

    fn birth(&mut self, parent: NodeId, position: Position) -> Birth {
        let Self { checkpoint, positions, nodes, makers, latest, wrong } = self;
        let (from, is_loose) = (nodes[parent].position, checkpoint.link == Link::Loose);
        // Where the input comes by, each branch or sequence is to begin with it.
        let is_start = parent == ROOT && checkpoint.sees_input;
        let may_have_moved = !is_start || is_loose || nodes.len() == 1;
        if is_start && position == from {
            return Birth::Input;
        } else if may_have_moved && positions.leads(from, position) {
            return Birth::Right;
        } else if position == from {
            return Birth::Unmoved;
        } else if positions.successors(from).is_empty() {
            return Birth::Unknown;
        } else if wrong.contains(&(from, position)) {
            return Birth::Wrong;
        }
        let is_leftover = match checkpoint.link {
            Link::Loose => false,
            // Any call below the parent may have moved its board, if that is handed down.
            Link::Nested if checkpoint.sees_input => {
                latest.get(&position).is_some_and(|&other| other > parent)
            }
            _ => left_behind(nodes, parent).any(|other| {
                nodes[other].position == position
                    || positions.leads(nodes[other].position, position)
            }),
        };
        match (is_leftover, makers.contains_key(&position)) {
            (true, _) => Birth::Leftover,
            (false, true) => Birth::Stray,
            (false, false) => Birth::Wrong,
        }
    }
}
