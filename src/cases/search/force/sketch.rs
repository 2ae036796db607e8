//! A board in the making, and the line of play that is to win on it.

use std::collections::VecDeque;

use fastrand::Rng;
use itertools::Itertools;

use crate::board::{Board, Direction, random};
use crate::cases::search::plant;
use crate::faults::cut::Cut;
use crate::faults::look::Feature;
use crate::problem::{MAX_INPUT_TILE, MAX_N};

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
        let doublings = (moves - depth - 1).max(random::within(rng, 1..=4));
        let is_late = cut.goes_by(Feature::Slack) || cut.goes_by(Feature::Lag);
        if let Some(ladders) =
            Self::ladders(rng, moves, doublings).filter(|_| is_late && rng.bool())
        {
            return ladders;
        }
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

    /// A line whose largest tile comes late: it first makes one tile of each of many short chains, and
    /// then doubles that with each of its last moves. There is none if no input holds so much.
    fn ladders(rng: &mut Rng, moves: usize, doublings: usize) -> Option<Self> {
        let rungs = moves.checked_sub(doublings).filter(|it| (1..=MOST_LINKS).contains(it))?;
        let upward = doublings.min(4);
        let (rows, in_a_row) = (1 << upward, 1_usize.checked_shl((doublings - upward) as u32)?);
        let side = Some(rows.max(in_a_row * (rungs + 1))).filter(|&it| it <= MAX_N)?;
        let mut cells = vec![0; side * side];
        for row in cells.chunks_mut(side).take(rows) {
            let ladders = row_of_ladders(rng, rungs, in_a_row);
            row[..ladders.cols()].copy_from_slice(ladders.cells());
        }
        let direction = |nth| if nth + upward < moves { Direction::Left } else { Direction::Up };
        Some(Self::of(Board::unchecked(side, cells), (0..moves).map(direction).collect()))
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

/// None of them merges into the next before it has become one tile.
fn row_of_ladders(rng: &mut Rng, rungs: usize, count: usize) -> Board {
    loop {
        let row = Board::unchecked(
            count * (rungs + 1),
            (0..count).flat_map(|_| ladder(rng, rungs)).collect(),
        );
        let nearly = plant::play(&row, &vec![Direction::Left; rungs - 1]);
        if nearly.tiles().all(|tile| tile == row.largest()) {
            return row;
        }
    }
}

/// 2, 2, 4, 8 and so on, with each tile at one end of those before it.
fn ladder(rng: &mut Rng, rungs: usize) -> VecDeque<u64> {
    let mut ladder = VecDeque::from([2]);
    for tile in (1..=rungs).map(|exponent| 1 << exponent) {
        if rng.bool() { ladder.push_front(tile) } else { ladder.push_back(tile) }
    }
    ladder
}
