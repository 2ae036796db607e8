//! The boards that a run of a search has come to, as a tree of the moves between them.

use itertools::Itertools;

use crate::board::Direction;
use crate::faults::look::Fork;
use crate::trace::locate::{Birth, Followed, NodeId, Position, Positions, ROOT};
use crate::trace::record::{End, Thinning};

/// A board at which the search has been. One that plays each sequence from the start comes by many times.
pub struct Stay {
    pub fork: Fork,
    pub position: Position,
    /// An index into the stays, and the move from there.
    pub parent: Option<(usize, Direction)>,
    /// When it came, and when the last board below it did.
    pub first: NodeId,
    pub last: NodeId,
    /// Whether some call was made to return from it at once. A search may make a call for each move.
    pub is_thinned: bool,
    /// Where each move leads, and the stay there. They are known once it has been left by any.
    pub branches: Option<[(Position, Option<usize>); 4]>,
}

pub struct Itinerary {
    pub moves: usize,
    /// A parent comes before its children.
    pub stays: Vec<Stay>,
    /// The time of the last board.
    pub end: NodeId,
    pub is_whole: bool,
}

impl Itinerary {
    /// There is none if some board is not what a move makes of the one before.
    pub fn of(
        run: &Followed,
        moves: usize,
        thinning: Option<Thinning>,
        positions: &mut Positions,
    ) -> Option<Self> {
        let (nodes, fork) = (&run.tree.nodes, Fork::first(run.board.clone()));
        let is_thinned = |time: NodeId| {
            thinning.is_some_and(|it| it.gives_up(nodes[time].step, nodes[time].depth))
        };
        let stay = |fork, parent, time: NodeId| {
            let position = nodes[time].position;
            Stay {
                fork,
                position,
                parent,
                first: time,
                last: time,
                is_thinned: false,
                branches: None,
            }
        };
        let (mut stays, mut stay_of) = (vec![stay(fork, None, ROOT)], vec![0]);
        for (time, node) in nodes.iter().enumerate().skip(1) {
            let from = match node.birth {
                Birth::Input => None,
                Birth::Right => Some(stay_of[node.parent]),
                _ => return None,
            };
            let Some(from) = from else {
                stay_of.push(0);
                continue;
            };
            let (count, Stay { fork, branches, .. }) = (stays.len(), &mut stays[from]);
            let branches = branches.get_or_insert_with(|| {
                Direction::ALL.map(|it| (positions.of(&(&fork.after(it).board).into()), None))
            });
            let nth = branches.iter().position(|it| it.0 == node.position)?;
            let own = *branches[nth].1.get_or_insert(count);
            if own == count {
                let next = fork.after(Direction::ALL[nth]);
                stays.push(stay(next, Some((from, Direction::ALL[nth])), time));
            }
            stays[own].last = time;
            stays[own].is_thinned |= is_thinned(time);
            stay_of.push(own);
        }
        for nth in (0..stays.len()).rev() {
            if let Stay { parent: Some((parent, _)), last, .. } = stays[nth] {
                stays[parent].last = stays[parent].last.max(last);
            }
        }
        if stays.iter().any(|it| it.fork.depth > moves) {
            return None;
        }
        let is_whole = matches!(run.end, End::Printed(_));
        Some(Self { moves, stays, end: nodes.len() - 1, is_whole })
    }

    pub fn line_to(&self, stay: usize) -> Vec<Direction> {
        let back = std::iter::successors(self.stays[stay].parent, |it| self.stays[it.0].parent);
        back.map(|it| it.1).collect_vec().into_iter().rev().collect()
    }
}
