//! Every run after the first failure. Each board is run once and remembered, so that shrinking
//! gathers evidence for the diagnosis, and diagnosing finds boards to shrink.

use rustc_hash::FxHashMap;

use super::afford::Affordable;
use super::run::{Halt, Run, Solution, Start};
use crate::board::Board;
use crate::oracle;
use crate::problem::AnswerPosition;
use crate::verify::{RunError, Verdict};

/// A board, its right answer, and what the solution did.
#[derive(Clone)]
pub struct Trial {
    pub board: Board,
    pub expected: u64,
    pub run: Run,
}

impl Trial {
    pub fn new(solution: Solution, board: Board, moves: usize, start: Start) -> Result<Self, Halt> {
        Ok(Self { expected: oracle::answer(&board, moves)?, run: solution(&board, start)?, board })
    }

    /// The verdict on the logic, if the answer stands at `position`.
    pub fn verdict(&self, position: AnswerPosition) -> Verdict {
        match &self.run.error {
            Some(error) => error.verdict(),
            None if self.run.output.is_blank() => Verdict::NoOutput,
            None if self.run.output.number(position) == Some(self.expected) => Verdict::Passed,
            None => Verdict::WrongAnswer,
        }
    }

    pub fn has_timed_out(&self) -> bool {
        self.verdict(AnswerPosition::Last) == Verdict::TimeLimit
    }

    /// Whether it was stopped for its time or its memory, which no two runs use alike.
    fn has_met_a_limit(&self) -> bool {
        let verdict = self.run.error.as_ref().map(RunError::verdict);
        matches!(verdict, Some(Verdict::TimeLimit | Verdict::MemoryLimit))
    }
}

pub struct Session<'a> {
    solution: Solution<'a>,
    pub moves: usize,
    pub position: AnswerPosition,
    trials: Vec<Trial>,
    index: FxHashMap<Board, usize>,
    pub affordable: Affordable,
}

impl<'a> Session<'a> {
    pub fn new(solution: Solution<'a>, moves: usize) -> Self {
        let (trials, index, affordable) = <_>::default();
        Self { solution, moves, position: AnswerPosition::Last, trials, index, affordable }
    }

    /// In the order in which they were run.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn verdict(&self, trial: &Trial) -> Verdict {
        trial.verdict(self.position)
    }

    /// Whether the two fail in the same way.
    pub fn fail_alike(&self, a: &Trial, b: &Trial) -> bool {
        match (&a.run.error, &b.run.error) {
            (Some(a), Some(b)) => a.kind == b.kind,
            _ => self.verdict(a) == self.verdict(b),
        }
    }

    pub fn remember(&mut self, trial: Trial) {
        self.index.entry(trial.board.clone()).or_insert_with(|| {
            self.trials.push(trial);
            self.trials.len() - 1
        });
    }

    /// What the solution does with this board, or `None` if it cannot afford that.
    pub fn try_board(&mut self, board: &Board) -> Result<Option<Trial>, Halt> {
        if board.rows() <= self.affordable.largest() && !self.index.contains_key(board) {
            match Trial::new(self.solution, board.clone(), self.moves, Start::Warm)? {
                trial if trial.has_timed_out() => self.affordable.lower(trial, true),
                trial => self.remember(trial),
            }
        }
        Ok(self.index.get(board).map(|&nth| self.trials[nth].clone()))
    }

    pub fn run_fresh(&self, board: &Board) -> Result<Trial, Halt> {
        Trial::new(self.solution, board.clone(), self.moves, Start::Fresh)
    }

    /// Runs a trial again in fresh processes. Gives a fresh run that agrees with it if there was
    /// one, and the first that did not. Near a limit, runs end on either side of it, so that is no
    /// disagreement.
    pub fn repeat(&self, mut trial: Trial, times: usize) -> Result<(Trial, Option<Run>), Halt> {
        for _ in 0..times {
            let again = self.run_fresh(&trial.board)?;
            if self.is_repeated(&trial, &again) {
                trial = again;
            } else if trial.run.start == Start::Warm {
                return Err(Halt::WarmDiffers);
            } else {
                let varies = !trial.has_met_a_limit() && !again.has_met_a_limit();
                return Ok((trial, varies.then_some(again.run)));
            }
        }
        Ok((trial, None))
    }

    /// Whether two runs on one board have the same verdict, and the same answer if they give one.
    fn is_repeated(&self, first: &Trial, again: &Trial) -> bool {
        self.verdict(first) == self.verdict(again)
            && (first.run.error.is_some()
                || first.run.output.agrees_with(&again.run.output, self.position))
    }
}
