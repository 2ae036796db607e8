//! The cases for a search for the largest tile, strongest first.

pub mod cover;
pub mod families;
pub mod force;
pub mod plant;
pub mod prepared;
pub mod telling;
pub mod tight;
pub mod tiny;

use crate::board::{Board, random};
use families::Family;

/// The cases for one number of moves and one seed. They never run out: after the default ones
/// come fresh boards.
pub struct SearchSuite {
    moves: usize,
    seed: u64,
    default: Vec<Recipe>,
}

/// A case that is made only when its turn comes.
enum Recipe {
    Ready(Board),
    Drawn(Family, usize),
}

impl Recipe {
    fn side(&self) -> usize {
        match self {
            Self::Ready(board) => board.rows(),
            Self::Drawn(_, side) => *side,
        }
    }
}

impl SearchSuite {
    pub fn new(moves: usize, seed: u64) -> Self {
        let opening = prepared::opening(moves);
        let mut rest: Vec<Recipe> =
            families::plan(moves).map(|(family, side)| Recipe::Drawn(family, side)).collect();
        let coverings = cover::coverings().iter().filter(|_| moves == cover::MOVES);
        let ready = coverings.map(|it| it.board.clone()).chain(prepared::crowded(moves));
        let ready = ready.chain(prepared::forced(moves));
        rest.extend(ready.filter(|board| !opening.contains(board)).map(Recipe::Ready));
        // Small boards are ten times cheaper to run, so they go first, in a mixed order.
        random::stream(0, 0).shuffle(&mut rest);
        rest.sort_by_key(|recipe| recipe.side().div_ceil(4));

        let mut default = Vec::new();
        for (nth, board) in opening.iter().enumerate() {
            // Where no set was prepared, boards made for these moves take every other place.
            if ![5, 10].contains(&moves) {
                let family =
                    [Family::Tight, Family::OneMoveShort, Family::Chain, Family::Tight][nth % 4];
                default.push(Recipe::Drawn(family, 3 + nth % 3));
            }
            default.push(Recipe::Ready(families::affordable(board.clone(), moves)));
        }
        default.extend(rest);
        Self { moves, seed, default }
    }

    /// The number of cases in a default run.
    pub fn default_count(&self) -> usize {
        self.default.len()
    }

    pub fn moves(&self) -> usize {
        self.moves
    }

    /// How many classes of the path cover the first `cases` cases force.
    pub fn forced_classes(&self, cases: usize) -> usize {
        let is_run = |board| {
            self.default
                .iter()
                .take(cases)
                .any(|recipe| matches!(recipe, Recipe::Ready(ready) if ready == board))
        };
        let forcing = cover::coverings()
            .iter()
            .filter(|covering| self.moves == cover::MOVES && covering.rivals == 0);
        forcing.filter(|covering| is_run(&covering.board)).count()
    }

    /// The N of a case, which costs less to learn than its board.
    pub fn side(&self, nth: usize) -> usize {
        match self.default.get(nth) {
            Some(recipe) => recipe.side(),
            None => families::fresh(&mut random::stream(self.seed, nth)).1,
        }
    }

    pub fn case(&self, nth: usize) -> Board {
        let rng = &mut random::stream(self.seed, nth);
        let (family, side) = match self.default.get(nth) {
            Some(Recipe::Ready(board)) => return board.clone(),
            Some(&Recipe::Drawn(family, side)) => (family, side),
            None => families::fresh(rng),
        };
        family.draw(rng, side, self.moves)
    }
}
