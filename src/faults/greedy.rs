//! Greedy cuts: searches that move rightly, but skip a move that looks poor where it stands.
//!
//! They are too many and too alike to be named as causes. They serve to choose cases and to measure
//! them, and no cut does both.

use std::mem::discriminant;

use super::cut::Cut;
use super::look::{Feature, Fork, Pace};
use crate::board::{Board, Direction, Symmetry, random};
use crate::search::fast::Solver;

/// What makes a move look poor. `most` is the most merges that such a move makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greed {
    /// Another move makes at least `many`.
    FewBesideMany { most: i16, many: i16 },
    /// Another makes at least so many more.
    Behind(i16),
    /// Another makes more than so many times as many.
    Outdone(i16),
    /// At least this share of the cells holds a tile.
    Crowded { percent: i16, most: i16 },
    /// The board is as crowded, and another move makes more merges.
    CrowdedAndBehind { percent: i16 },
    /// The board holds at least so many tiles.
    ManyTiles { tiles: i16, most: i16 },
    /// Another scores more than so many times as much.
    Outscored(i16),
    /// Another leaves a larger tile.
    SmallerTop,
}

#[derive(Clone, Copy, Debug)]
pub struct GreedyCut {
    pub greed: Greed,
    /// It applies only after so many moves, or only to this direction.
    pub depth: Option<usize>,
    pub direction: Option<Direction>,
}

/// The two halves of the family.
pub struct Halves {
    pub for_choosing: Vec<GreedyCut>,
    pub for_measuring: Vec<GreedyCut>,
}

/// Large boards are dear to run, so too few are cases to serve every depth and direction of these.
const ON_LARGE_BOARDS: [Greed; 5] = [
    Greed::FewBesideMany { most: 2, many: 16 },
    Greed::FewBesideMany { most: 4, many: 24 },
    Greed::ManyTiles { tiles: 100, most: 1 },
    Greed::ManyTiles { tiles: 300, most: 3 },
    Greed::Behind(20),
];

impl Greed {
    pub fn needs_a_large_board(self) -> bool {
        ON_LARGE_BOARDS.contains(&self)
    }
}

impl GreedyCut {
    /// The cut that does on a board's image what this one does on the board.
    pub fn image(self, symmetry: Symmetry) -> Self {
        Self { direction: self.direction.map(|it| symmetry.direction(it)), ..self }
    }

    /// Whether the two differ in no more than their thresholds and their direction.
    pub fn is_akin(&self, other: &Self) -> bool {
        self.depth == other.depth && discriminant(&self.greed) == discriminant(&other.greed)
    }

    pub fn cut(&self) -> Cut {
        use Feature::*;
        let (all, few) = (Cut::EVERY_MOVE, |most| Cut::EVERY_MOVE.at_most(Merges, most));
        let cut = match self.greed {
            Greed::FewBesideMany { most, many } => few(most).at_least(MostMerges, many),
            Greed::Behind(gap) => all.at_least(Behind, gap),
            Greed::Outdone(times) => all.at_least(Outdone, times + 1),
            Greed::Crowded { percent, most } => few(most).at_least(Fill, percent),
            Greed::CrowdedAndBehind { percent } => all.at_least(Fill, percent).at_least(Behind, 1),
            Greed::ManyTiles { tiles, most } => few(most).at_least(Tiles, tiles),
            Greed::Outscored(times) => all.at_least(Outscored, times + 1),
            Greed::SmallerTop => all.at_least(Outgrown, 1),
        };
        let cut = self.depth.map_or(cut, |depth| cut.exactly(Depth, depth as i16));
        self.direction.map_or(cut, |direction| cut.exactly(Direction, direction as i16))
    }

    /// Whether it can never cost the answer. A last move that is needed makes the largest tile, and
    /// so does its opposite. One move before that, a tile that is passed up is not outgrown.
    fn is_sound(&self, moves: usize) -> bool {
        let moves_after = self.depth.map(|depth| moves - 1 - depth);
        match self.greed {
            Greed::SmallerTop => moves_after.is_some_and(|after| after <= 1),
            Greed::FewBesideMany { most: 0, .. }
            | Greed::Crowded { most: 0, .. }
            | Greed::ManyTiles { most: 0, .. } => moves_after == Some(0),
            _ => moves_after == Some(0) && self.direction.is_some(),
        }
    }
}

/// Every cut for a search of so many moves, dealt at random into two halves.
pub fn family(moves: usize) -> Halves {
    use Greed::*;
    let mut greeds = vec![SmallerTop];
    for most in 0..=2 {
        greeds.extend([3, 4, 6, 8].map(|many| FewBesideMany { most, many }));
        greeds.extend([50, 75, 90].map(|percent| Crowded { percent, most }));
        greeds.extend([12, 24, 40].map(|tiles| ManyTiles { tiles, most }));
    }
    greeds.extend([1, 2, 3, 5].map(Behind).into_iter().chain([2, 3, 4].map(Outdone)));
    greeds.extend([60, 80].map(|percent| CrowdedAndBehind { percent }));
    greeds.extend([1, 2, 4].map(Outscored));

    let mut cuts = Vec::new();
    for depth in (0..moves).map(Some).chain([None]) {
        for direction in Direction::ALL.map(Some).into_iter().chain([None]) {
            let large = ON_LARGE_BOARDS.iter().filter(|_| depth.is_none() || direction.is_none());
            let greeds = greeds.iter().chain(large);
            cuts.extend(greeds.map(|&greed| GreedyCut { greed, depth, direction }));
        }
    }
    cuts.retain(|cut| !cut.is_sound(moves));
    random::stream(0, 0).shuffle(&mut cuts);
    let for_measuring = cuts.split_off(cuts.len() / 2);
    Halves { for_choosing: cuts, for_measuring }
}

/// The indices of the cuts under which a search of `moves` moves misses this board's answer.
pub fn caught(cuts: &[Cut], board: &Board, moves: usize) -> Vec<usize> {
    let tile = Solver::default().any(board, moves).tile;
    let mut paths = WinningPaths { cuts, moves, tile, has_won: vec![false; cuts.len()] };
    paths.follow(&Fork::first(board.clone()), Vec::from_iter(0..cuts.len()));
    (0..cuts.len()).filter(|&nth| !paths.has_won[nth]).collect()
}

struct WinningPaths<'a> {
    cuts: &'a [Cut],
    moves: usize,
    tile: u64,
    has_won: Vec<bool>,
}

impl WinningPaths<'_> {
    /// `open` are the cuts that let a search come this far.
    fn follow(&mut self, fork: &Fork, open: Vec<usize>) {
        if fork.board.largest() >= self.tile {
            return open.into_iter().for_each(|nth| self.has_won[nth] = true);
        }
        for (look, next) in fork.branches(&Pace::none(self.moves)) {
            let goes_on = |&nth: &usize| !self.has_won[nth] && !self.cuts[nth].skips(&look);
            let open: Vec<usize> = open.iter().copied().filter(goes_on).collect();
            let left = self.moves - next.depth;
            if !open.is_empty() && Solver::default().reaches(&next.board, left, self.tile) {
                self.follow(&next, open);
            }
        }
    }
}
