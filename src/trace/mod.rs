//! Follows a program's own boards, and finds the line at which they go wrong.
//!
//! 1. `record` runs a copy of the program that logs its steps and its arrays.
//! 2. `locate` finds the board among those, and holds each move against the oracle.
//! 3. `detect` runs what looks wrong again, statement by statement. What that confirms is a finding.
//! 4. `rank` scores the statements that may be to blame for it.
//!
//! Nothing here knows a language, or goes by what a board is called.

pub mod record;

pub mod locate;

mod rank;

mod detect;

pub mod engine;
mod finding;
mod one_move;
mod reconcile;
mod search;
#[cfg(test)]
mod tests;
mod wrong_move;

pub use detect::{incident, of_cause};
pub use finding::{Finding, FindingBoards, Lack, Seen, Trace, Unfollowed};
pub use locate::Grid;
pub use rank::Role;
pub use reconcile::reconcile;
pub use wrong_move::{Call, Spread, Symptom, WrongMove};

use crate::problem::Task;
use crate::run::LaunchResult;
use crate::verify::judged::Counterexample;
use record::Recorder;

/// Follows a solution. One without a `failure` is never blamed.
pub fn follow(
    recorder: &Recorder,
    task: Task,
    failure: Option<&Counterexample>,
    jobs: usize,
) -> LaunchResult<Trace> {
    match (task, failure) {
        (Task::Largest { moves }, None) => search::follow_passed(recorder, moves),
        (Task::Largest { moves }, Some(found)) => search::follow(recorder, moves, found),
        (Task::OneMove(format), None) => one_move::follow_passed(recorder, format),
        (Task::OneMove(format), Some(found)) => one_move::follow(recorder, format, found, jobs),
    }
}
