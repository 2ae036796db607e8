//! `verify`: a program as a solution.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::cli::args::VerifyArgs;
use crate::cli::candidates::{Candidate, Verifier};
use crate::cli::console::Console;
use crate::cli::error::{CommandError, Status};
use crate::cli::{files, tracing};
use crate::problem::{self, AnswerPosition, Output};
use crate::program::{Origin, Runner};
use crate::report::Report;
use crate::verify::solution::{self, Counterexample, Plan, Run, Start};
use crate::verify::{Listener, Progress, Verdict};

pub fn run(args: &VerifyArgs, console: &Console) -> Result<Status, CommandError> {
    let (suite, cases) = args.cases.suite();
    let mut inputs = Vec::new();
    for path in &args.inputs {
        inputs.extend(files::read_cases(path)?);
    }
    if cases + inputs.len() == 0 {
        return Err(CommandError::NoCasesOrInputs);
    }
    // Under --watch, each file's last counterexample goes first.
    let mut last_failed: HashMap<String, Board> = HashMap::new();

    let verify = &mut |candidate: &Candidate, progress: Listener| {
        let (name, runner) = (candidate.name, &candidate.runner);
        let own: Vec<Board> = last_failed.get(name).into_iter().chain(&inputs).cloned().collect();
        let plan =
            Plan { suite: &suite, own: &own, cases, jobs: args.cases.jobs.count(), progress };
        let run =
            |board: &Board, start| run_once(runner, board, start == Start::Warm && !args.no_warm);
        let mut verified = solution::verify(&run, &plan)?;
        let has_failed = verified.coverage.is_none();
        let has_probes = candidate.origin.as_ref().is_some_and(Origin::has_probes);
        let mut trace = None;
        if args.trace || has_failed && has_probes && !args.no_trace {
            progress(Progress::Tracing);
            trace = Some(tracing::trace(candidate, &verified, suite.moves()));
        }
        trace.iter().for_each(|trace| solution::reconcile(&mut verified.diagnosis, trace));
        let source = candidate
            .origin
            .as_ref()
            .filter(|_| trace.is_some())
            .map(Origin::text)
            .unwrap_or_default();

        let warnings = match verified.verdict {
            Verdict::TimeLimit => runner.untried_file_warnings(),
            _ => runner.file_warnings(problem::input(&problem::example()).as_bytes(), agree)?,
        };
        let mut saved = None;
        if let Some(found) = &verified.counterexample {
            last_failed
                .extend(args.candidates.watch.then(|| (name.to_owned(), found.board.clone())));
            saved = args.save.as_ref().map(|folder| save(folder, found)).transpose()?;
        }
        Ok(Report { warnings, saved, trace, source, ..verified.into() })
    };
    let (options, seed) = (args.candidates.options(), args.cases.seed.value);
    Verifier { args: &args.candidates, options, seed, console, verify }.run()
}

fn run_once(runner: &Runner, board: &Board, may_be_warm: bool) -> io::Result<Run> {
    let finished = runner.run(problem::input(board).as_bytes(), may_be_warm)?;
    Ok(Run {
        error: runner.error(&finished),
        start: if finished.was_warm { Start::Warm } else { Start::Fresh },
        cpu: finished.cpu,
        memory: finished.memory,
        output: Output::Printed(finished.stdout),
    })
}

/// Whether two runs have printed the same answer, wherever it may stand.
fn agree(one: String, other: String) -> bool {
    let (one, other) = (Output::Printed(one), Output::Printed(other));
    AnswerPosition::BOTH.into_iter().any(|position| one.agrees_with(&other, position))
}

/// Saves under the first name that is free, or that holds this very case.
fn save(folder: &Path, found: &Counterexample) -> Result<PathBuf, CommandError> {
    let write = |nth: u64| {
        files::write_case(folder, &format!("counterexample-{nth}"), &found.board, found.best.tile)
    };
    (1..).find_map(|nth| write(nth).map(Result::ok).transpose()).expect("the names never run out")
}
