//! The failure that is shown of a solution.

use super::afford::Slowness;
use super::run::Run;
use super::trial::Trial;
use crate::board::Board;
use crate::oracle::{self, OracleError};
use crate::problem::{Case, Move};
use crate::search::Best;
use crate::verify::{Diagnosis, Observation, Verdict};

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub trial: Trial,
    /// For a flaky solution, a run on the same input that went another way.
    pub other_run: Option<Run>,
    /// What is known of each of its faults. The first is the one that the trial shows.
    pub faults: Vec<Diagnosis>,
    /// Of a search: how the answer is made.
    pub winning: Option<WinningPlay>,
    /// Of a search: where it has exceeded its time limit, on this board or on another.
    pub slowness: Option<Slowness>,
    /// Of one move: others that were asked alone, and whether each fails in the same way.
    pub others: Vec<(Move, bool)>,
}

#[derive(Clone, Debug)]
pub struct WinningPlay {
    pub best: Best,
    /// The board before each move, and after the last.
    pub boards: Vec<Board>,
}

impl Counterexample {
    /// Before anyone is shown it, the oracle confirms its answer as far as that can be afforded.
    pub fn of(trial: Trial) -> Result<Self, OracleError> {
        let mut winning = None;
        if let Case::Largest { board, moves } = &trial.case {
            let best = oracle::confirm(board, *moves)?;
            winning = Some(WinningPlay { boards: oracle::replay(board, &best)?, best });
        }
        let (other_run, faults, slowness, others) = <_>::default();
        Ok(Self { trial, other_run, faults, winning, slowness, others })
    }

    /// The same with its faults. Of one that varies, nothing else is known.
    pub(super) fn explained(
        (trial, other_run): (Trial, Option<Run>),
        faults: Vec<Diagnosis>,
    ) -> Result<Self, OracleError> {
        let varies = other_run.as_ref().map(|_| vec![Diagnosis::observed([Observation::Varies])]);
        Ok(Self { other_run, faults: varies.unwrap_or(faults), ..Self::of(trial)? })
    }

    pub fn verdict(&self) -> Verdict {
        if self.other_run.is_some() { Verdict::Flaky } else { self.trial.verdict() }
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        [&self.trial.run].into_iter().chain(&self.other_run)
    }
}
