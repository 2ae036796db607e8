//! A board in the making, and the line of play that is to win on it.

use fastrand::Rng;
use itertools::Itertools;

use crate::board::{Board, Direction, random};
use crate::cases::search::plant;
use crate::faults::cut::Cut;
use crate::faults::look::Feature;
use crate::problem::MAX_INPUT_TILE;

/// A chain from 2 up has no more links.
const MOST_LINKS: usize = MAX_INPUT_TILE.ilog2() as usize;

/// Its chain is planted anew after each change, so that a change seldom spoils the line.
#[derive(Clone)]
pub struct Sketch {
    pub line: Vec<Direction>,
    fillers: Board,
    /// The exponent of the largest filler.
    top: u8,
    /// The cell in which the chain begins, and a bit for each move that merges a link of it.
    start: usize,
    links: u32,
}

impl Sketch {
    /// That of a board which needs no chain.
    pub fn of(board: Board, line: Vec<Direction>) -> Self {
        let top = Board::exponent(board.largest());
        Self { line, fillers: board, top, start: 0, links: 0 }
    }

    /// A full board, and a line with a move where the cut applies.
    pub fn random(rng: &mut Rng, cut: &Cut, side: usize, moves: usize) -> Self {
        let mut choose = |feature, count: usize| {
            let allowed = (0..count).filter(|&it| cut.allows(feature, it as i16)).collect_vec();
            allowed.get(random::below(rng, allowed.len().max(1))).copied().unwrap_or(0)
        };
        let (depth, skipped) = (choose(Feature::Depth, moves), choose(Feature::Direction, 4));
        let mut line = vec![Direction::ALL[skipped]; moves];
        (depth + 1..moves).for_each(|nth| line[nth] = beside(rng, line[nth - 1]));
        (0..depth).rev().for_each(|nth| line[nth] = beside(rng, line[nth + 1]));

        // A chain makes each move needed, but its last link is the largest tile from the start.
        let of_the_top = [Feature::Outgrown, Feature::Lag, Feature::Slack, Feature::Top];
        let has_chain = !of_the_top.iter().any(|&it| cut.goes_by(it)) && rng.u8(..4) > 0;
        let mut links = if has_chain { (1_u32 << moves) - 1 } else { 0 };
        links &= !(u32::from(!cut.allows(Feature::Merges, 1)) << depth);
        while links.count_ones() as usize > MOST_LINKS {
            links &= !(1 << random::below(rng, moves - 1));
        }
        let top = if has_chain { rng.u8(4..=7) } else { rng.u8(3..=6) };
        let fillers = random::scatter(rng, (side, side), 1.0, 1..=top);
        Self { line, fillers, top, start: random::below(rng, side * side), links }
    }

    pub fn board(&self) -> Board {
        if self.links == 0 {
            return self.fillers.clone();
        }
        let first = (MAX_INPUT_TILE >> (self.links.count_ones() - 1)).max(2);
        let link =
            |(nth, &direction)| (direction, (self.links >> nth & 1 == 1).then_some(direction));
        let moves = (0_usize..).zip(&self.line).map(link);
        plant::with_links(&self.fillers.with(self.start, first), self.start, moves)
    }

    pub fn changed(&self, rng: &mut Rng) -> Self {
        let (mut next, nth) = (self.clone(), random::below(rng, self.line.len()));
        match rng.u8(..30) {
            0 => next.line[nth] = random::direction(rng),
            1 => next.line[nth..].iter_mut().take(2).for_each(|it| *it = random::direction(rng)),
            2 if self.links != 0 => next.start = random::below(rng, self.fillers.cells().len()),
            3 if self.links != 0 => next.links ^= 1 << nth,
            _ => {
                next.change_a_filler(rng);
                while rng.u8(..3) == 0 {
                    next.change_a_filler(rng);
                }
            }
        }
        next
    }

    fn change_a_filler(&mut self, rng: &mut Rng) {
        let (cells, side) = (self.fillers.cells(), self.fillers.rows());
        let (at, count) = (random::below(rng, cells.len()), cells.len());
        let beside = (at + [1, side, count - 1, count - side][random::below(rng, 4)]) % count;
        let swap = |other| self.fillers.with(at, cells[other]).with(other, cells[at]);
        self.fillers = match rng.u8(..8) {
            0 => self.fillers.with(at, 0),
            1 => swap(random::below(rng, count)),
            2 => swap(beside),
            3 | 4 => self.fillers.with(at, cells[beside]),
            _ => self.fillers.with(at, 1 << rng.u8(1..=self.top)),
        };
    }
}

/// A move to come before or after this one. Two along one axis are seldom both needed.
fn beside(rng: &mut Rng, other: Direction) -> Direction {
    let next = random::direction(rng);
    let is_across = next.is_horizontal() != other.is_horizontal();
    if is_across || rng.u8(..6) == 0 { next } else { beside(rng, other) }
}
