//! Verifies a Rust function that solves the whole problem.

use super::panics::caught;
use super::result::{Failure, Pass, conclude};
use crate::board::Board;
use crate::cases::Suite;
use crate::oracle::within_limit;
use crate::problem::{Case, Output, Task};
use crate::verify::judged::{self, JudgedPlan, Run};

/// Verifies a function that gives the largest tile within some number of moves. It gets the same
/// cases, shrinking and causes as a program does from `oracle2048 verify`.
///
/// ```
/// use oracle2048::{Board, SolutionCheck};
///
/// let one_move_short = |board: &Board| oracle2048::solve(board, 4).unwrap().tile;
/// let failure = SolutionCheck::new().verify(one_move_short).unwrap_err();
/// assert_eq!(failure.causes(), ["too-few-moves"]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SolutionCheck {
    moves: usize,
    cases: Option<usize>,
    seed: u64,
}

impl Default for SolutionCheck {
    fn default() -> Self {
        Self { moves: 5, cases: None, seed: 0 }
    }
}

impl SolutionCheck {
    /// Five moves, and the default cases.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most moves that the solution may make, from 0 to 20.
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Runs this many cases. Those beyond the default are fresh boards.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Varies the boards that are not prepared ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `solve` on square boards within the problem's limits, one at a time, on this thread.
    ///
    /// # Errors
    /// If an answer is wrong, `solve` panics, or the settings are out of range.
    pub fn verify(&self, solve: impl Fn(&Board) -> u64 + Sync) -> Result<Pass, Failure> {
        let moves = within_limit(self.moves).map_err(Failure::unchecked)?;
        let suite = &Suite::new(Task::Largest { moves }, self.seed);
        let cases = self.cases.unwrap_or(suite.default_count());
        let run = |case: &Case, _, _| {
            Ok(match caught(|| solve(case.board())) {
                Ok(tile) => Run::unmeasured(Output::Returned(tile), None),
                Err(error) => Run::unmeasured(Output::NOTHING, Some(error)),
            })
        };
        let plan = JudgedPlan {
            suite,
            own: &[],
            cases,
            jobs: 1,
            is_interpreted: false,
            progress: &|_| (),
        };
        conclude(judged::verify(&run, &plan))
    }
}
