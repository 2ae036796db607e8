//! What a check of a closure gives back.

use std::fmt;

use crate::board::{Board, Direction};
use crate::oracle::OracleError;
use crate::problem::AnswerPosition;
use crate::protocol::Reply;
use crate::report::{Body, Report, plain};
use crate::verify::{Verdict, VerifyError};

/// A candidate passed. It prints as exactly what was checked.
#[derive(Clone)]
pub struct Pass(Box<Report>);

/// A candidate failed, or could not be checked: [`kind`](Self::kind) says which.
///
/// It prints as the shrunk counterexample, expected beside got, and the likely cause. `Debug`
/// prints the same, so `unwrap` and `?` show it in a test.
#[derive(Clone)]
pub struct Failure {
    kind: FailureKind,
    /// The report, or why there is none.
    report: Result<Box<Report>, String>,
    causes: Vec<&'static str>,
}

/// Whose fault a [`Failure`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// The candidate gave a wrong answer, gave different ones, or panicked.
    Candidate,
    /// The settings are out of range, so nothing was checked.
    Settings,
    /// The oracle disagrees with itself, which is a bug in oracle2048.
    Oracle,
}

/// What was due, or what a candidate gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution's: the largest tile.
    Tile(u64),
    /// An engine's.
    Reply(Reply),
}

#[derive(Debug, thiserror::Error)]
#[error("no case was asked for")]
struct NoCases;

/// `Ok` for a pass of one case or more, and `Err` for anything else.
pub(super) fn conclude(verified: Result<impl Into<Report>, VerifyError>) -> Result<Pass, Failure> {
    let report: Box<Report> = match verified {
        Ok(verified) => Box::new(verified.into()),
        Err(VerifyError::Oracle(error)) => return Err(Failure::of_oracle(error)),
        Err(VerifyError::Harness(_)) => unreachable!("only a process can fail to start"),
    };
    match report.verdict {
        Verdict::Passed if report.cases_run == 0 => Err(Failure::of_settings(NoCases)),
        Verdict::Passed => Ok(Pass(report)),
        _ => Err(Failure {
            kind: FailureKind::Candidate,
            causes: report.diagnosis.causes.iter().map(|cause| cause.id).collect(),
            report: Ok(report),
        }),
    }
}

impl Pass {
    /// The number of cases that were run.
    pub fn cases(&self) -> usize {
        self.0.cases_run
    }
}

impl Failure {
    /// Whether the candidate is at fault, or the settings, or the oracle.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    /// The shrunk board, or in a game the board before the failing step. There is none where the
    /// check itself could not run.
    pub fn board(&self) -> Option<&Board> {
        match self.body()? {
            Body::Solution { counterexample: Some(found), .. } => Some(&found.board),
            Body::Engine { counterexample: Some(found), .. } => Some(&found.turn.before),
            _ => None,
        }
    }

    /// The move that an engine got wrong.
    pub fn direction(&self) -> Option<Direction> {
        match self.body()? {
            Body::Engine { counterexample: Some(found), .. } => found.turn.direction,
            _ => None,
        }
    }

    /// The right answer for [`board`](Self::board). An engine's has only what that engine reports.
    pub fn expected(&self) -> Option<Answer> {
        match self.body()? {
            Body::Solution { counterexample: Some(found), .. } => {
                Some(Answer::Tile(found.best.tile))
            }
            Body::Engine { counterexample: Some(found), .. } => {
                Some(Answer::Reply(found.expected()))
            }
            _ => None,
        }
    }

    /// The candidate's answer for [`board`](Self::board). There is none where it panicked.
    pub fn got(&self) -> Option<Answer> {
        match self.body()? {
            Body::Solution { counterexample: Some(found), .. } => {
                found.run.output.number(AnswerPosition::Last).map(Answer::Tile)
            }
            Body::Engine { counterexample: Some(found), .. } => {
                found.got.clone().ok().map(Answer::Reply)
            }
            _ => None,
        }
    }

    /// The ids of the known faults that predict all that the candidate did, such as `merges-again`.
    pub fn causes(&self) -> &[&'static str] {
        &self.causes
    }

    fn body(&self) -> Option<&Body> {
        self.report.as_ref().ok().map(|report| &report.body)
    }

    pub(super) fn of_settings(error: impl fmt::Display) -> Self {
        Self { kind: FailureKind::Settings, report: Err(error.to_string()), causes: Vec::new() }
    }

    pub(super) fn of_oracle(error: OracleError) -> Self {
        let kind = match error {
            OracleError::TooManyMoves { .. } => FailureKind::Settings,
            OracleError::Disagreement(_) => FailureKind::Oracle,
        };
        Self { kind, ..Self::of_settings(error) }
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain::pass(&self.0))
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.as_deref().map_or_else(plain::unchecked, plain::failure))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl std::error::Error for Failure {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::engine::EngineVerification;

    #[test]
    fn a_disagreement_is_the_oracles_fault_and_not_the_candidates() {
        let error = OracleError::Disagreement("board: 2".into()).into();
        let failure = conclude(Err::<EngineVerification, _>(error)).unwrap_err();
        assert_eq!(
            (failure.kind(), failure.board(), failure.got()),
            (FailureKind::Oracle, None, None)
        );
    }
}
