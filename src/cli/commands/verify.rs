//! `verify`: a program as a solution.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::cli::args::VerifyArgs;
use crate::cli::candidates::{Candidate, Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::inputs::Inputs;
use crate::cli::looks::Role;
use crate::cli::status::Status;
use crate::cli::{files, first_runs, tracing};
use crate::problem::{self, Output};
use crate::program::{Origin, Runner};
use crate::report::Report;
use crate::report::errors::CommandError;
use crate::verify::solution::{self, Counterexample, Plan, Run, SolutionVerification, Start};
use crate::verify::{Diagnosis, Listener, Observation, Progress, Stage, Verdict};

pub fn run(args: &VerifyArgs, console: &Console) -> Result<Status, CommandError> {
    let (suite, cases) = args.cases.suite();
    let Inputs { boards: inputs, notices } = Inputs::read(&args.inputs, suite.moves())?;
    if cases + inputs.len() == 0 {
        return Err(CommandError::NoCasesOrInputs);
    }
    // Under --watch, each file's last counterexample goes first.
    let mut last_failed: HashMap<String, Board> = HashMap::new();

    let verify = &mut |candidate: &Candidate, progress: Listener| {
        let (name, runner) = (candidate.name, &candidate.runner);
        let own: Vec<Board> = last_failed.get(name).into_iter().chain(&inputs).cloned().collect();
        let jobs = args.cases.jobs.count();
        let is_interpreted = candidate.origin.is_some_and(|origin| origin.language.is_cpython());
        let plan = Plan { suite: &suite, own: &own, cases, jobs, is_interpreted, progress };
        first_runs::supply_files_if_needed(runner, suite.moves())?;
        if args.no_warm {
            runner.keep_cold();
        }
        let run = |board: &Board, start| run_once(runner, board, start == Start::Warm);
        let verified = solution::verify(&run, &plan)?;
        let mut report = explain(candidate, verified, args, &plan)?;

        let found = report.solution_counterexample();
        let board = found.filter(|_| args.candidates.watch).map(|found| found.board.clone());
        last_failed.extend(board.map(|board| (name.to_owned(), board)));
        let saved = args.save.as_ref().zip(found).map(|(folder, found)| save(folder, found));
        let error = saved.transpose().map(|path| report.saved.extend(path)).err();
        Ok(Verified { report, error })
    };
    let (options, seed) = (args.candidates.options(), args.cases.seed.value);
    let role = Role::Solution { no_warm: args.no_warm };
    Verifier { args: &args.candidates, role, notices, options, seed, console, verify }.run()
}

/// Adds what the program itself can show to what its answers have.
fn explain(
    candidate: &Candidate,
    mut verified: SolutionVerification,
    args: &VerifyArgs,
    plan: &Plan,
) -> Result<Report, CommandError> {
    let (runner, origin, moves) = (&candidate.runner, candidate.origin, plan.suite.moves());
    let (has_failed, is_slow) =
        (verified.coverage.is_none(), verified.verdict == Verdict::TimeLimit);
    let fails_at_once = has_failed && verified.cases_run == 1;
    let has_probes = origin.is_some_and(Origin::has_probes);

    if has_failed {
        (plan.progress)(Progress::SolutionFails(verified.clone().into()));
    }
    let mut trace = None;
    if fails_at_once && !is_slow && first_runs::reads_test_count(runner, moves)? {
        verified.diagnosis = Diagnosis::observed([Observation::ReadsTestCount]);
    } else if args.trace || has_failed && has_probes && !args.no_trace {
        (plan.progress)(Progress::Begins(Stage::Tracing));
        trace = Some(tracing::trace(candidate, &verified, plan));
    }
    trace.iter().for_each(|trace| solution::reconcile(&mut verified.diagnosis, trace));
    let source = origin.filter(|_| trace.is_some()).map(Origin::text).unwrap_or_default();

    let mut warnings = runner.file_warnings();
    if warnings.is_empty() && fails_at_once && is_slow {
        warnings = runner.untried_file_warnings();
    }
    let could_use_pypy = plan.is_interpreted;
    Ok(Report { warnings, trace, source, could_use_pypy, ..verified.into() })
}

fn run_once(runner: &Runner, board: &Board, may_be_warm: bool) -> io::Result<Run> {
    let finished = runner.run(problem::input(board).as_bytes(), may_be_warm)?;
    Ok(Run {
        error: runner.error(&finished),
        complaint: runner.complaint(&finished),
        start: if finished.was_warm { Start::Warm } else { Start::Fresh },
        cpu: finished.cpu,
        memory: finished.memory,
        output: Output::Printed(finished.stdout),
    })
}

fn save(folder: &Path, found: &Counterexample) -> Result<PathBuf, CommandError> {
    files::save_case(folder, &problem::input(&found.board), &format!("{}\n", found.best.tile))
}
