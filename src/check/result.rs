//! What a check of a closure gives back.

use std::fmt;

use crate::board::{Board, Direction};
use crate::cases::engine::ScopeError;
use crate::oracle::OracleError;
use crate::protocol::Reply;
use crate::report::for_tests;
use crate::verify::judged::Trial;
use crate::verify::{Diagnosis, Unplayable, Verdict, Verification, VerifyError, engine};

/// A candidate passed. It prints as exactly what was checked.
#[derive(Clone)]
pub struct Pass(Box<Verification>);

/// A candidate failed, or could not be checked: [`kind`](Self::kind) says which.
///
/// It prints as the shrunk counterexample, expected beside got, and the likely cause. `Debug`
/// prints the same, so `unwrap` and `?` show it in a test.
#[derive(Clone)]
pub struct Failure {
    report: Result<Box<Verification>, Unchecked>,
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

/// Why there is no report.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Unchecked {
    #[error("no case was asked for")]
    NoCases,
    #[error(transparent)]
    Scope(#[from] ScopeError),
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}

/// `Ok` for a pass of one case or more, and `Err` for anything else.
pub(super) fn conclude(verified: Result<Verification, VerifyError>) -> Result<Pass, Failure> {
    let report = match verified {
        Ok(verified) => Box::new(verified),
        Err(VerifyError::Oracle(error)) => return Err(Failure::unchecked(error)),
        Err(VerifyError::Unplayable(error)) => return Err(Failure::unchecked(error)),
        #[cfg(feature = "_programs")]
        Err(error) => unreachable!("only a process can fail so: {error:?}"),
    };
    match report.verdict {
        Verdict::Passed if report.cases_run == 0 => Err(Failure::unchecked(Unchecked::NoCases)),
        Verdict::Passed => Ok(Pass(report)),
        _ => {
            let causes = Diagnosis::merged(&report.faults())
                .causes
                .iter()
                .map(|cause| cause.kind.id())
                .collect();
            Err(Failure { report: Ok(report), causes })
        }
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
        match self.report {
            Ok(_) => FailureKind::Candidate,
            Err(Unchecked::Oracle(OracleError::Disagreement(_))) => FailureKind::Oracle,
            Err(_) => FailureKind::Settings,
        }
    }

    /// The shrunk board, or in a game the board before the failing step. There is none where the
    /// check itself could not run, or where only the count of new tiles is wrong. Of several
    /// failures, this is the first that is printed.
    pub fn board(&self) -> Option<&Board> {
        let of_engine = || self.of_engine().map(|found| &found.turn.before);
        self.of_solution().map(Trial::board).or_else(of_engine)
    }

    /// The move that an engine got wrong.
    pub fn direction(&self) -> Option<Direction> {
        self.of_engine()?.turn.direction
    }

    /// The right answer for [`board`](Self::board). An engine's has only what that engine reports.
    /// In a game it is the state after the step, with the new tile and the total score. Where
    /// an engine's own new tile may fall anywhere, it is left out.
    pub fn expected(&self) -> Option<Answer> {
        let of_engine = || self.of_engine().map(|found| Answer::Reply(found.expected()));
        self.of_solution().map(|found| Answer::Tile(found.tile)).or_else(of_engine)
    }

    /// The candidate's answer for [`board`](Self::board). An engine's has only what was checked.
    /// There is none where it panicked.
    pub fn got(&self) -> Option<Answer> {
        match self.of_solution() {
            Some(found) => found.number().map(Answer::Tile),
            None => self.of_engine()?.checked_reply().map(Answer::Reply),
        }
    }

    /// The ids of the known faults that predict what the candidate did, such as `merges-again`. An
    /// engine that fails in several ways has those of each.
    pub fn causes(&self) -> &[&'static str] {
        &self.causes
    }

    fn of_solution(&self) -> Option<&Trial> {
        Some(&self.report.as_ref().ok()?.counterexample()?.trial)
    }

    fn of_engine(&self) -> Option<&engine::WrongTurn> {
        self.report.as_ref().ok()?.wrong_turn()
    }

    pub(super) fn unchecked(reason: impl Into<Unchecked>) -> Self {
        Self { report: Err(reason.into()), causes: Vec::new() }
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&for_tests::pass(&self.0))
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claims: Vec<String> =
            for_tests::claims(&self.0).into_iter().map(|claim| claim.en).collect();
        f.debug_struct("Pass").field("cases", &self.cases()).field("claims", &claims).finish()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.as_deref().map_or_else(for_tests::unchecked, for_tests::failure))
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

    #[test]
    fn a_disagreement_is_the_oracles_fault_and_not_the_candidates() {
        let error = OracleError::Disagreement("board: 2".into()).into();
        let failure = conclude(Err(error)).unwrap_err();
        assert_eq!(
            (failure.kind(), failure.board(), failure.got()),
            (FailureKind::Oracle, None, None)
        );
    }
}
