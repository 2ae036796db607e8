//! Counts an engine's new tiles, and tests the odds of a 4 and of each cell.
//!
//! Each tile has a known chance of being counted, whatever came before. If `seen` are counted and
//! their chances add up to `due`, then for any ratio r, `r^seen / e^((r - 1) due)` is a
//! supermartingale that starts at 1. By Ville's inequality it ever passes 1/p with a chance of at
//! most p. That holds however the games are steered, and however long they run.

use crate::board::Board;
use crate::cases::engine::Scope;
use crate::faults::FaultKind;
use crate::protocol::{Reply, Turn, TurnKind};
use crate::verify::Diagnosis;
use crate::verify::engine::Defect;

/// The chance that a right engine fails any of the tests in one run is less than this.
const FALSE_ALARMS: f64 = 1e-6;

/// The ratios of seen to due that are looked for.
const RATIOS: [f64; 11] = [0.01, 0.3, 0.6, 0.8, 0.9, 1.1, 1.2, 1.5, 2.0, 4.0, 16.0];

/// So many new tiles all but surely show 15% fours, or a cell of sixteen that is never chosen.
const ENOUGH: usize = 5000;

#[derive(Clone, Debug, Default)]
pub struct NewTiles {
    pub count: usize,
    pub fours: usize,
    pub four_odds: Option<f64>,
    /// One for each size.
    pub boards: Vec<Landings>,
    /// The moves in games, and those of them that gave a wrong board.
    moves: usize,
    wrong: usize,
    game: Option<GameSoFar>,
}

/// Where new tiles fell on a board, when there was a choice.
#[derive(Clone, Debug)]
pub struct Landings {
    pub cols: usize,
    pub cells: Vec<Count>,
    /// How every game has begun, if all began alike; and the most tiles in one of them.
    only_start: Option<Board>,
    longest: usize,
    has_begun: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub seen: usize,
    pub due: f64,
}

#[derive(Clone, Copy, Debug)]
struct GameSoFar {
    board: usize,
    tiles: usize,
}

impl NewTiles {
    pub(super) fn new(scope: &Scope) -> Self {
        let landings = |&(rows, cols): &(usize, usize)| {
            let cells = vec![Count::default(); rows * cols];
            Landings { cols, cells, only_start: None, longest: 0, has_begun: false }
        };
        let (boards, four_odds) = (scope.sizes.iter().map(landings).collect(), scope.four_odds);
        // A log may begin in the middle of a game.
        let game = Some(GameSoFar { board: 0, tiles: 0 });
        Self { four_odds, boards, game, ..Self::default() }
    }

    /// An adapter may seed its engine alike for each game, and the same draws must not count twice.
    /// So loaded games do not count, nor does what may be an earlier game's draws over again.
    pub(super) fn count(&mut self, turn: &Turn, got: &Reply) {
        if turn.direction.is_none() {
            self.game = (turn.kind == TurnKind::Reset).then(|| self.begin(turn)).flatten();
        }
        let (Some(game), Some((at, tile))) = (&mut self.game, turn.spawn) else { return };
        let board = &mut self.boards[game.board];
        game.tiles += 1;
        let is_repeat = board.only_start.is_some() && game.tiles <= board.longest;
        board.longest = board.longest.max(game.tiles);
        self.moves += 1;
        self.wrong += usize::from(got.cells != turn.expected.cells);
        if got.cells == turn.expected.cells && !is_repeat {
            self.count += 1;
            self.fours += usize::from(tile == 4);
            board.count(&turn.slid(), at);
        }
    }

    fn begin(&mut self, turn: &Turn) -> Option<GameSoFar> {
        let fits = |it: &Landings| (it.cells.len() / it.cols, it.cols) == turn.after.size();
        let index = self.boards.iter().position(fits)?;
        let board = &mut self.boards[index];
        let is_alike = !board.has_begun || board.only_start.as_ref() == Some(&turn.after);
        (board.only_start, board.has_begun) = (is_alike.then(|| turn.after.clone()), true);
        Some(GameSoFar { board: index, tiles: 0 })
    }

    /// Where many boards are wrong, the right ones are no fair sample.
    pub fn is_judged(&self) -> bool {
        self.count > 0 && 10 * self.wrong <= self.moves
    }

    pub fn has_enough(&self) -> bool {
        self.count >= ENOUGH
    }

    /// Whether chance cannot account for a count.
    pub fn is_off(&self, Count { seen, due }: Count) -> bool {
        let counts = 2 + self.boards.iter().map(|board| board.cells.len()).sum::<usize>();
        let bar = ((counts * RATIOS.len()) as f64 / FALSE_ALARMS).ln();
        RATIOS.iter().any(|ratio| seen as f64 * ratio.ln() - (ratio - 1.0) * due > bar)
    }

    pub fn has_wrong_odds(&self) -> bool {
        self.four_odds.is_some_and(|odds| {
            let counts = [(self.fours, odds), (self.count - self.fours, 1.0 - odds)];
            counts
                .iter()
                .any(|&(seen, odds)| self.is_off(Count { seen, due: odds * self.count as f64 }))
        })
    }

    /// The same tiles, held against other odds of a 4.
    pub fn with_odds(&self, four_odds: Option<f64>) -> Self {
        Self { four_odds, ..self.clone() }
    }

    /// Whether the cells that are chosen at all get about their share, as where a range is one short.
    pub fn only_lacks_cells(&self) -> bool {
        let cells = self.boards.iter().flat_map(|board| &board.cells);
        let (never, chosen): (Vec<&Count>, Vec<_>) = cells.partition(|cell| cell.seen == 0);
        let lacks_a_corner = self
            .boards
            .iter()
            .any(|it| [it.cells.first(), it.cells.last()].iter().flatten().any(|it| it.seen == 0));
        lacks_a_corner
            && never.len() < chosen.len()
            && chosen.iter().all(|cell| 2.0 * cell.seen as f64 >= cell.due)
    }

    pub(super) fn defects(&self) -> Vec<Defect> {
        let cells = self.boards.iter().flat_map(|board| &board.cells);
        let least = cells.filter(|&&cell| self.is_off(cell)).map(|cell| cell.seen).min();
        let of_cells = least
            .map(|it| if it == 0 { FaultKind::CellNeverChosen } else { FaultKind::UnevenNewTiles });
        let kinds =
            self.has_wrong_odds().then_some(FaultKind::WrongFourOdds).into_iter().chain(of_cells);
        let defect = |kind| Defect::counted(Diagnosis::naming(kind, None));
        kinds.filter(|_| self.is_judged()).map(defect).collect()
    }
}

impl Landings {
    fn count(&mut self, slid: &Board, at: usize) {
        let choices = slid.cells().len() - slid.tiles().count();
        if choices > 1 {
            self.cells[at].seen += 1;
            let empty = self.cells.iter_mut().zip(slid.cells()).filter(|&(_, &cell)| cell == 0);
            empty.for_each(|(count, _)| count.due += 1.0 / choices as f64);
        }
    }
}
