//! Reads from a search's own boards which moves it has tried, and which it has skipped for no sound reason.
//!
//! The sound reasons: a move changes nothing, or leads to a board that is searched from elsewhere, or to
//! tiles that do not add up to a better one than is known.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::itinerary::{Itinerary, Stay};
use crate::board::{Board, Direction};
use crate::faults::look::{Fork, Look, Pace};
use crate::search::bound;
use crate::search::fast::Solver;
use crate::trace::locate::{Followed, Link, NodeId, Position, Positions, ROOT};
use crate::trace::record::Thinning;

/// What all its runs have shown of a search.
#[derive(Default)]
pub struct Habits {
    pub tried: IndexSet<Look, FxBuildHasher>,
    /// Each with an input, and the moves up to one that looked so.
    pub skipped: IndexMap<Look, (Board, Vec<Direction>), FxBuildHasher>,
    /// The most moves after which a board has come by. The last ones are often not passed on.
    horizon: usize,
}

impl Habits {
    /// A search that skipped a great deal would have failed the fixed cases, so its boards have been misread.
    pub fn are_suspect(&self) -> bool {
        !self.skipped.is_empty() && 5 * self.skipped.len() < self.tried.len()
    }

    /// A run that is not understood in every part tells nothing.
    pub fn note(
        &mut self,
        run: &Followed,
        (link, moves): (Link, usize),
        thinning: Option<Thinning>,
        positions: &mut Positions,
    ) {
        let Some(itinerary) = Itinerary::of(run, moves, thinning, positions) else { return };
        self.horizon = itinerary.stays.iter().map(|it| it.fork.depth).fold(self.horizon, Ord::max);
        let review = Review::of(&itinerary, self.horizon);
        let is_understood = match itinerary.is_whole {
            // It has passed, so it must have been seen to find the answer.
            true => {
                thinning.is_some()
                    || review.known[itinerary.end] == Solver::default().any(&run.board, moves).tile
            }
            // Only a recursion is done with one branch before it begins the next.
            false => link == Link::Nested,
        };
        if !is_understood {
            return;
        }
        for (nth, stay) in itinerary.stays.iter().enumerate() {
            for (direction, look, is_tried) in review.choices(stay, positions) {
                if is_tried {
                    self.tried.insert(look);
                } else {
                    let line = || [itinerary.line_to(nth), vec![direction]].concat();
                    self.skipped.entry(look).or_insert_with(|| (run.board.clone(), line()));
                }
            }
        }
    }
}

/// What it takes to judge each choice of a run.
struct Review<'a> {
    itinerary: &'a Itinerary,
    horizon: usize,
    /// The fewest moves with which each position was come to, and with which it was left.
    reached: FxHashMap<Position, usize>,
    left: FxHashMap<Position, usize>,
    /// From when on each pace has held.
    paces: Vec<(NodeId, Pace)>,
    /// The largest tile that the search may know of, at each time.
    known: Vec<u64>,
}

impl<'a> Review<'a> {
    fn of(
        itinerary @ &Itinerary { moves, ref stays, end, .. }: &'a Itinerary,
        horizon: usize,
    ) -> Self {
        let fewest = |stays: &mut dyn Iterator<Item = &Stay>| {
            let mut fewest = FxHashMap::default();
            for Stay { position, fork, .. } in stays {
                let least = fewest.entry(*position).or_insert(fork.depth);
                *least = fork.depth.min(*least);
            }
            fewest
        };
        let (mut paces, mut known) = (vec![(ROOT, Pace::none(moves))], vec![0; end + 1]);
        for &Stay { ref fork, first, last, is_thinned, .. } in stays {
            let mut pace = paces[paces.len() - 1].1.clone();
            pace.raise(fork.depth, fork.board.largest());
            if !is_thinned && pace != paces[paces.len() - 1].1 {
                paces.push((first + 1, pace));
            }
            // A board may be made and its tile noted, though it never comes by.
            let ahead = if horizon < moves || fork.depth + 1 < moves { 1 } else { 0 };
            let tile = Solver::default().any(&fork.board, ahead.min(moves - fork.depth)).tile;
            known[last] = known[last].max(tile);
        }
        (1..=end).for_each(|time| known[time] = known[time].max(known[time - 1]));
        let left = fewest(&mut stays.iter().filter(|it| it.branches.is_some()));
        Self { itinerary, horizon, reached: fewest(&mut stays.iter()), left, paces, known }
    }

    /// Each move from a board that was tried, or skipped for no sound reason, and which of the two.
    fn choices(&self, stay: &Stay, positions: &mut Positions) -> Vec<(Direction, Look, bool)> {
        let (stays, horizon) = (&self.itinerary.stays, self.horizon);
        if stay.fork.depth >= horizon || stay.branches.is_none() && !self.is_given_up(stay) {
            return Vec::new();
        }
        let (mut choices, last_pace) = (Vec::new(), self.pace_at(stay.last + 1));
        for (nth, (look, next)) in stay.fork.branches(last_pace).into_iter().enumerate() {
            let direction = Direction::ALL[nth];
            let (position, child) = match stay.branches {
                Some(branches) => (branches[nth].0, branches[nth].1.map(|it| &stays[it])),
                None => (positions.of(&(&next.board).into()), None),
            };
            // Where two moves make one position, it is not known which of them was tried.
            if stay.branches.iter().flatten().filter(|it| it.0 == position).count() > 1 {
                continue;
            }
            if let Some(child) = child {
                let is_tried = child.branches.is_some() || next.depth == horizon;
                let pace = self.pace_at(child.first);
                let look = if pace == last_pace { look } else { stay.fork.branches(pace)[nth].0 };
                choices.extend(
                    (is_tried || self.is_given_up(child)).then_some((direction, look, is_tried)),
                );
            } else if self.is_closed(stay)
                && !stay.fork.could_have_come_sooner(direction)
                && self.reached.get(&position).is_none_or(|&it| it > next.depth)
                && self.has_hope(&next, stay.last)
            {
                choices.push((direction, look, false));
            }
        }
        choices
    }

    /// Of a board from which no move was made: whether there is no sound reason for that.
    fn is_given_up(&self, stay @ Stay { fork, position, last, .. }: &Stay) -> bool {
        let is_of_use = |direction| {
            let next = fork.after(direction);
            next.board != fork.board
                && !fork.could_have_come_sooner(direction)
                && self.has_hope(&next, *last)
        };
        self.is_closed(stay)
            && self.left.get(position).is_none_or(|&it| it > fork.depth)
            && self.has_hope(fork, *last)
            && Direction::ALL.into_iter().any(is_of_use)
    }

    /// Whether the search was seen to do all that it would with it.
    fn is_closed(&self, stay: &Stay) -> bool {
        !stay.is_thinned && (self.itinerary.is_whole || stay.last < self.itinerary.end)
    }

    fn has_hope(&self, Fork { board, depth, .. }: &Fork, time: NodeId) -> bool {
        let [known, top] = [self.known[time], board.largest()].map(Board::exponent);
        let count =
            |exponent| board.tiles().filter(|&it| it == Board::tile(exponent)).count() as u32;
        top > known || bound::need(known + 1, self.itinerary.moves - depth, top, count).is_some()
    }

    fn pace_at(&self, time: NodeId) -> &Pace {
        &self.paces[self.paces.partition_point(|it| it.0 <= time) - 1].1
    }
}
