//! What a few runs on fixed boards show of how a solution takes its input.

use std::io;

use crate::board::Board;
use crate::oracle;
use crate::problem::{self, AnswerPosition, Output};
use crate::program::{Finished, Runner};
use crate::report::errors::CommandError;
use crate::verify::Verdict;

/// Two small boards with different answers for any number of moves.
fn boards() -> [Board; 2] {
    [Board::from_fn(2, 2, |row, _| 32 << row), problem::example()]
}

fn run(runner: &Runner, before: &str, board: &Board) -> io::Result<Finished> {
    runner.run((before.to_owned() + &problem::input(board)).as_bytes(), false)
}

fn is_right(finished: &Finished, board: &Board, moves: usize) -> Result<bool, CommandError> {
    let (right, output) = (oracle::answer(board, moves)?, Output::Printed(finished.stdout.clone()));
    let holds_it = AnswerPosition::BOTH.iter().any(|&at| output.number(at) == Some(right));
    Ok(finished.has_ended_well() && holds_it)
}

/// A solution is run as a judge would, without the files that it names. It gets them only if it
/// cannot do without.
pub fn supply_files_if_needed(runner: &Runner, moves: usize) -> Result<(), CommandError> {
    let [board, other] = &boards();
    if !runner.names_input_files() {
        return Ok(());
    }
    let without = run(runner, "", board)?;
    if is_right(&without, board, moves)? {
        return Ok(());
    }
    runner.supply_files(true);
    let with = run(runner, "", board)?;
    if !is_right(&with, board, moves)? {
        // It is wrong either way, so what matters is whether it heeds standard input.
        runner.supply_files(false);
        // Two crashes can look alike, and then only the source can tell.
        let has_crashed =
            runner.error(&with).is_some_and(|it| it.verdict() == Verdict::RuntimeError);
        let heeds_them = !with.is_like(&without) || has_crashed && runner.ignores_stdin();
        let needs_them = heeds_them && run(runner, "", other)?.is_like(&without);
        runner.supply_files(needs_them);
    }
    Ok(())
}

/// Whether it fails as it is, and is right once a number of tests stands before the board.
pub fn reads_test_count(runner: &Runner, moves: usize) -> Result<bool, CommandError> {
    let mut fails_as_it_is = false;
    for board in &boards() {
        let is_right_after = |before| is_right(&run(runner, before, board)?, board, moves);
        if !is_right_after("1\n")? {
            return Ok(false);
        }
        fails_as_it_is |= !is_right_after("")?;
    }
    Ok(fails_as_it_is)
}
