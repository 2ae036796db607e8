//! One case, what a solution printed for it, and what is wrong with that.

use super::run::Run;
use crate::board::Board;
use crate::oracle::{self, OracleError};
use crate::problem::{AnswerPosition, Answers, Case, Move, Output};
use crate::verify::{RunErrorKind, Verdict};

/// Once its boards have been read, this much of an output is kept to be shown.
const KEPT_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub run: Run,
    /// Of a search: the right tile, and where the solution's stands among other text.
    pub tile: u64,
    pub position: AnswerPosition,
    /// Of one move: the right board after each, and what was read from the output.
    pub due: Vec<Board>,
    pub answers: Answers,
}

/// The worst thing about a run. Shrinking keeps to one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Error(RunErrorKind),
    NoOutput,
    WrongLabel,
    /// An answer has too many numbers, or too few.
    CellCount,
    WrongAnswer,
    MissingAnswer,
    /// Every answer is right, among other text.
    Noise,
}

impl Trial {
    pub fn new(case: Case, mut run: Run, position: AnswerPosition) -> Result<Self, OracleError> {
        let due = case.asked().iter().map(Move::answer).collect::<Result<Vec<_>, _>>()?;
        let (tile, answers) = match &case {
            Case::Largest { board, moves } => {
                let is_noisy = run.output.is_noisy();
                (oracle::answer(board, *moves)?, Answers { is_noisy, ..Answers::default() })
            }
            Case::OneMove { format, .. } => {
                let printed = run.output.to_string();
                let kept = &printed[..printed.floor_char_boundary(KEPT_BYTES)];
                run.output = Output::Printed(kept.to_owned());
                (0, format.answers(&printed, &due))
            }
        };
        Ok(Self { case, run, tile, position, due, answers })
    }

    /// The right output.
    pub fn expected(&self) -> String {
        match self.case {
            Case::Largest { .. } => format!("{}\n", self.tile),
            Case::OneMove { format, .. } => format.output(&self.due),
        }
    }

    pub fn board(&self) -> &Board {
        self.case.board()
    }

    /// The tile that a search has printed.
    pub fn number(&self) -> Option<u64> {
        self.run.output.number(self.position)
    }

    pub(super) fn flaw(&self) -> Option<Flaw> {
        self.flaw_at(self.position)
    }

    fn flaw_at(&self, position: AnswerPosition) -> Option<Flaw> {
        let Self { due, answers, run, tile, .. } = self;
        Some(match answers.first_wrong(due) {
            _ if let Some(error) = &run.error => Flaw::Error(error.kind.clone()),
            _ if run.output.is_blank() => Flaw::NoOutput,
            _ if due.is_empty() && run.output.number(position) != Some(*tile) => Flaw::WrongAnswer,
            _ if answers.wrong_label.is_some() => Flaw::WrongLabel,
            // The last answer that is found takes in whatever follows a label that is not.
            Some(nth) if nth + 1 == answers.cells.len() && nth + 1 < due.len() => {
                Flaw::MissingAnswer
            }
            Some(nth) => match answers.cells.get(nth) {
                Some(cells) if cells.len() == due[nth].cells().len() => Flaw::WrongAnswer,
                Some(_) => Flaw::CellCount,
                None => Flaw::MissingAnswer,
            },
            None => return answers.is_noisy.then_some(Flaw::Noise),
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self.flaw() {
            _ if let Some(error) = &self.run.error => error.verdict(),
            None => Verdict::Passed,
            Some(Flaw::NoOutput) => Verdict::NoOutput,
            Some(Flaw::Noise) => Verdict::ExtraOutput,
            Some(_) => Verdict::WrongAnswer,
        }
    }

    /// Whether every answer is right, if only among other text.
    pub(super) fn has_right_logic(&self) -> bool {
        self.is_right_at(self.position)
    }

    pub fn is_right_at(&self, position: AnswerPosition) -> bool {
        matches!(self.flaw_at(position), None | Some(Flaw::Noise))
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.verdict() == Verdict::TimeLimit
    }

    /// Whether it was stopped for its time or its memory, which no two runs use alike.
    pub(super) fn has_met_a_limit(&self) -> bool {
        [Verdict::TimeLimit, Verdict::MemoryLimit].contains(&self.verdict())
    }

    /// Whether it ran until a limit stopped it, which takes a while.
    pub fn is_costly(&self) -> bool {
        self.has_met_a_limit() || self.verdict() == Verdict::OutputLimit
    }

    /// Whether another run of the same case went the same way.
    pub(super) fn is_repeated_by(&self, again: &Self) -> bool {
        match self.case {
            _ if self.run.error.is_some() => self.verdict() == again.verdict(),
            _ if self.flaw() != again.flaw() => false,
            Case::Largest { .. } => self.run.output.agrees_with(&again.run.output, self.position),
            // Other text may hold a time, so where no board is found in it, its numbers do not count.
            Case::OneMove { .. } => self.got() == again.got(),
        }
    }

    /// The index of the move at which it goes wrong, as far as the output tells.
    pub fn focus(&self) -> usize {
        let labelled = self.answers.wrong_label.as_ref().map(|&(nth, _)| nth);
        let is_unanswered = self.flaw() == Some(Flaw::MissingAnswer);
        let unanswered = is_unanswered.then_some(self.answers.cells.len());
        let told = labelled
            .or(unanswered)
            .or(self.answers.first_wrong(&self.due))
            .filter(|_| self.run.error.is_none());
        told.unwrap_or(self.due.len().saturating_sub(1))
    }

    /// What it printed for that move, if that fills its board.
    pub fn got(&self) -> Option<&[i64]> {
        let cells = self.answers.cells.get(self.focus()).filter(|_| self.run.error.is_none())?;
        (cells.len() == self.due[self.focus()].cells().len()).then_some(cells)
    }

    /// That move and those cells, if a wrong board is what is wrong.
    pub fn wrong_board(&self) -> Option<(&Move, &[i64])> {
        let got = self.got().filter(|_| self.flaw() == Some(Flaw::WrongAnswer))?;
        Some((&self.case.asked()[self.focus()], got))
    }
}
