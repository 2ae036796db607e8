//! The user's own cases, from `--inputs`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files;
use crate::board::{self, Posted};
use crate::oracle;
use crate::problem::{self, Case, Task};
use crate::report::Notice;
use crate::report::errors::CommandError;
use crate::search::fast::Solver;

#[derive(Default)]
pub struct Inputs {
    pub cases: Vec<Case>,
    /// The answers that came with them, and that are wrong.
    pub notices: Vec<Notice>,
}

impl Inputs {
    pub fn read(paths: &[PathBuf], task: Task) -> Result<Self, CommandError> {
        let mut inputs = Self::default();
        for file in paths.iter().map(|path| files_of(path)).flatten_ok() {
            match task {
                Task::Largest { moves } => inputs.add_boards(&file?, moves)?,
                // A file with more boards than an input may have makes several.
                Task::OneMove(format) => {
                    let moves = files::read_moves(&file?, format)?;
                    inputs.cases.extend(moves.chunks(format.most_boards).map(|it| format.case(it)));
                }
            }
        }
        Ok(inputs)
    }

    fn add_boards(&mut self, file: &Path, moves: usize) -> Result<(), CommandError> {
        let path = || file.to_owned();
        let posted = board::read_list(&files::read_text(file)?);
        for Posted { board, line, answer } in
            posted.map_err(|it| CommandError::NotABoard(path(), it))?
        {
            problem::validate(&board).map_err(|error| CommandError::NotAnInput {
                path: path(),
                line,
                error,
            })?;
            if !Solver::affords(&board, moves) {
                return Err(CommandError::Unaffordable { path: path(), line, moves });
            }
            if let Some((given, line)) = answer
                && let right = oracle::answer(&board, moves)?
                && given != right
            {
                self.notices.push(Notice::DisputedAnswer {
                    path: path(),
                    line,
                    given,
                    right,
                    moves,
                });
            }
            self.cases.push(Case::Largest { board, moves });
        }
        Ok(())
    }
}

/// A file itself, or the `.in` files of a folder, or if it has none all that are not answers.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>, CommandError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let has = |path: &PathBuf, wanted: &str| {
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    };
    let mut files = files::entries(path)?;
    let has_inputs = files.iter().any(|file| has(file, "in"));
    files.retain(|file| {
        file.is_file()
            && if has_inputs { has(file, "in") } else { !has(file, "out") && !has(file, "ans") }
    });
    if files.is_empty() { Err(CommandError::NoBoards(path.to_owned())) } else { Ok(files) }
}
