//! Greedy cuts: searches that move rightly, but skip a move that looks poor where it stands.
//!
//! They are too many and too alike to be named as causes. They serve to choose cases and to measure
//! them, and no cut does both.

use std::mem::discriminant;

use crate::board::{Board, Direction, Symmetry, random};
use crate::implementations::board_after;
use crate::search::fast::Solver;

/// What makes a move look poor. `most` is the most merges that such a move makes.
#[derive(Clone, Copy, Debug)]
enum Greed {
    /// Another move makes at least `many`.
    FewBesideMany { most: usize, many: usize },
    /// Another makes at least so many more.
    Behind(usize),
    /// Another makes more than so many times as many.
    Outdone(usize),
    /// At least this share of the cells holds a tile.
    Crowded { percent: usize, most: usize },
    /// The board is as crowded, and another move makes more merges.
    CrowdedAndBehind { percent: usize },
    /// The board holds at least so many tiles.
    ManyTiles { tiles: usize, most: usize },
    /// Another scores more than so many times as much.
    Outscored(u64),
    /// Another leaves a larger tile.
    SmallerTop,
}

#[derive(Clone, Copy, Debug)]
pub struct Cut {
    greed: Greed,
    /// It applies only after so many moves, or only to this direction.
    depth: Option<usize>,
    direction: Option<Direction>,
}

/// The two halves of the family.
pub struct Halves {
    pub for_choosing: Vec<Cut>,
    pub for_measuring: Vec<Cut>,
}

/// What a search sees when it decides which moves to try.
pub struct Fork {
    depth: usize,
    cells: usize,
    tiles: usize,
    pub branches: [Prong; 4],
}

pub struct Prong {
    pub direction: Direction,
    pub board: Board,
    merges: usize,
    score: u64,
}

impl Fork {
    pub fn new(board: &Board, depth: usize) -> Self {
        let tiles = board.tiles().count();
        // Two tiles of 2^k become one of 2^(k+1), so the sum of k·2^k grows by what that scores.
        let potential = |board: &Board| -> u64 {
            board.tiles().map(|tile| tile * u64::from(Board::exponent(tile))).sum()
        };
        let before = potential(board);
        let branches = Direction::ALL.map(|direction| {
            let board = board_after(board, direction);
            let (merges, score) = (tiles - board.tiles().count(), potential(&board) - before);
            Prong { direction, board, merges, score }
        });
        Self { depth, cells: board.cells().len(), tiles, branches }
    }
}

impl Cut {
    pub fn skips(&self, fork: &Fork, branch: &Prong) -> bool {
        if self.depth.is_some_and(|depth| depth != fork.depth)
            || self.direction.is_some_and(|direction| direction != branch.direction)
        {
            return false;
        }
        let another = |outdoes: &dyn Fn(&Prong) -> bool| fork.branches.iter().any(outdoes);
        let is_crowded = |percent| 100 * fork.tiles >= percent * fork.cells;
        let merges = branch.merges;
        match self.greed {
            Greed::FewBesideMany { most, many } => {
                merges <= most && another(&|it| it.merges >= many)
            }
            Greed::Behind(gap) => another(&|it| it.merges >= merges + gap),
            Greed::Outdone(times) => another(&|it| it.merges > times * merges),
            Greed::Crowded { percent, most } => merges <= most && is_crowded(percent),
            Greed::CrowdedAndBehind { percent } => {
                is_crowded(percent) && another(&|it| it.merges > merges)
            }
            Greed::ManyTiles { tiles, most } => merges <= most && fork.tiles >= tiles,
            Greed::Outscored(times) => another(&|it| it.score > times * branch.score),
            Greed::SmallerTop => another(&|it| it.board.largest() > branch.board.largest()),
        }
    }

    /// The cut that does on a board's image what this one does on the board.
    pub fn image(self, symmetry: Symmetry) -> Self {
        Self { direction: self.direction.map(|it| symmetry.direction(it)), ..self }
    }

    /// Whether the two differ in no more than their thresholds and their direction.
    pub fn is_akin(&self, other: &Self) -> bool {
        self.depth == other.depth && discriminant(&self.greed) == discriminant(&other.greed)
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
    let on_large_boards = [
        FewBesideMany { most: 2, many: 16 },
        FewBesideMany { most: 4, many: 24 },
        ManyTiles { tiles: 100, most: 1 },
        ManyTiles { tiles: 300, most: 3 },
        Behind(20),
    ];

    let mut cuts = Vec::new();
    for depth in (0..moves).map(Some).chain([None]) {
        for direction in Direction::ALL.map(Some).into_iter().chain([None]) {
            // Large boards are dear to run, so too few are cases to serve every depth and direction.
            let large = on_large_boards.iter().filter(|_| depth.is_none() || direction.is_none());
            cuts.extend(greeds.iter().chain(large).map(|&greed| Cut { greed, depth, direction }));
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
    paths.follow(board, 0, Vec::from_iter(0..cuts.len()));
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
    fn follow(&mut self, board: &Board, depth: usize, open: Vec<usize>) {
        if board.largest() >= self.tile {
            return open.into_iter().for_each(|nth| self.has_won[nth] = true);
        }
        let fork = Fork::new(board, depth);
        for branch in &fork.branches {
            let goes_on = |&nth: &usize| !self.has_won[nth] && !self.cuts[nth].skips(&fork, branch);
            let open: Vec<usize> = open.iter().copied().filter(goes_on).collect();
            let left = self.moves - depth - 1;
            if !open.is_empty() && Solver::default().reaches(&branch.board, left, self.tile) {
                self.follow(&branch.board, depth + 1, open);
            }
        }
    }
}
