//! What a few runs on fixed inputs show of how a solution takes its input.

use std::time::Duration;

use itertools::Itertools;

use super::candidate::Candidate;
use crate::board::{Board, Direction};
use crate::cases::one_move::unmerging;
use crate::problem::{self, AnswerPosition, Case, Move, Output, PROBLEMS, Problem, Task};
use crate::run::{Finished, Runner};
use crate::source::looks;
use crate::verify::judged::{Counterexample, Run, Trial};
use crate::verify::{Observation, RunErrorKind, Verdict, VerifyError};

/// A solution of another problem fails within so many cases. It may pass a few by chance.
const AT_ONCE: usize = 12;

/// The time for an input of another problem, on which a solution may never end.
const BRIEFLY: Duration = Duration::from_secs(1);

/// Two easy cases with different answers.
fn easy_cases(task: Task) -> [Case; 2] {
    match task {
        Task::Largest { moves } => {
            let boards = [Board::from_fn(2, 2, |row, _| 32 << row), problem::example()];
            boards.map(|board| Case::Largest { board, moves })
        }
        // Whatever a solution does with an unknown direction, it is not both of these.
        Task::OneMove(format) => [Direction::Left, Direction::Down]
            .map(|direction| format.case([Move { board: unmerging(0), direction }])),
    }
}

fn is_answered(case: &Case, finished: &Finished) -> Result<bool, VerifyError> {
    let run = Run::unmeasured(Output::Printed(finished.stdout.clone()), None);
    let trial = Trial::new(case.clone(), run, AnswerPosition::Last)?;
    Ok(finished.has_ended_well() && AnswerPosition::BOTH.iter().any(|&at| trial.is_right_at(at)))
}

/// A solution is run as a judge would, without the files that it names. It gets them only if it
/// cannot do without.
pub fn supply_files_if_needed(runner: &Runner, task: Task) -> Result<(), VerifyError> {
    let (files, [case, other]) = (&runner.program.files, &easy_cases(task));
    if files.inputs.is_empty() {
        return Ok(());
    }
    let run = |case: &Case| runner.run(case.input().as_bytes(), false);
    let without = run(case)?;
    if is_answered(case, &without)? {
        return Ok(());
    }
    runner.supply_files(true);
    let with = run(case)?;
    if !is_answered(case, &with)? {
        // It is wrong either way, so what matters is whether it heeds standard input.
        runner.supply_files(false);
        // Two crashes can look alike, and then only the source can tell.
        let heeds_them = !with.is_like(&without) || with.ending.is_death() && files.ignores_stdin;
        runner.supply_files(heeds_them && run(other)?.is_like(&without));
    }
    Ok(())
}

/// What a solution is written for, if it has failed at once because that is another input.
pub fn misfit(
    candidate: &Candidate,
    (problem, task): (&Problem, Task),
    cases_run: usize,
    found: &Counterexample,
) -> Result<Option<Observation>, VerifyError> {
    let run = &found.trial.run;
    let is_search = task.format().is_none();
    let may_count_tests = is_search && cases_run == 1 && found.verdict() != Verdict::TimeLimit;
    if may_count_tests && reads_test_count(&candidate.runner, task)? {
        return Ok(Some(Observation::ReadsTestCount));
    }
    let may_be_another = match run.error.as_ref().map(|error| &error.kind) {
        // One that waits for something would do so on any input.
        Some(RunErrorKind::WallLimit(_)) => false,
        // Each run may take as long again, so the source must give some ground for it.
        Some(RunErrorKind::CpuLimit(_)) => {
            candidate.origin.is_some_and(|it| !looks::like_a_solution(problem, "", &it.file.text))
        }
        Some(_) => true,
        // One number is an answer of a search, however wrong.
        None => !is_search || run.output.is_noisy() || run.output.is_blank(),
    };
    if may_be_another && cases_run <= AT_ONCE {
        other_problem(&candidate.runner, task)
    } else {
        Ok(None)
    }
}

/// Whether it fails as it is, and is right once a number of tests stands before the board.
fn reads_test_count(runner: &Runner, task: Task) -> Result<bool, VerifyError> {
    let mut fails_as_it_is = false;
    for case in &easy_cases(task) {
        let is_right_after = |before: &str| {
            is_answered(case, &runner.run((before.to_owned() + &case.input()).as_bytes(), false)?)
        };
        if !is_right_after("1\n")? {
            return Ok(false);
        }
        fails_as_it_is |= !is_right_after("")?;
    }
    Ok(fails_as_it_is)
}

/// The problem that it answers, if it does not answer its `own`.
fn other_problem(runner: &Runner, own: Task) -> Result<Option<Observation>, VerifyError> {
    // This one has files whether it needs them or not, and the report hears nothing of it.
    let runner = runner.for_copy(runner.program);
    runner.supply_files(true);
    let answers = |task| -> Result<bool, VerifyError> {
        let is_right =
            |case: &Case| is_answered(case, &runner.run_briefly(case.input().as_bytes(), BRIEFLY)?);
        let [one, other] = &easy_cases(task);
        Ok(is_right(one)? && is_right(other)?)
    };
    // The problems of the largest tile look alike from here, and a cause tells them apart.
    let others = PROBLEMS.iter().filter(|it| it.task.format() != own.format());
    for other in others.unique_by(|it| it.task.format()) {
        if answers(other.task)? {
            return Ok((!answers(own)?).then_some(Observation::OtherProblem(other.name)));
        }
    }
    Ok(None)
}
