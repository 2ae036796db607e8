//! `verify`: a program as a solution.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::board::{Board, problem};
use crate::cli::args::Verify;
use crate::cli::candidates::{Examiner, mishap};
use crate::cli::console::Console;
use crate::cli::report::{Finding, Solved};
use crate::cli::{Error, Status, files};
use crate::oracle;
use crate::program::Runner;
use crate::text::{Note, excerpt, text};
use crate::verify::solution::reading::Place;
use crate::verify::solution::{self, Counterexample, Plan, Run, Start};
use crate::verify::{Listener, Verdict};

pub fn run(args: &Verify, console: &Console) -> Result<Status, Error> {
    let (suite, cases) = args.cases.suite();
    let inputs = args
        .inputs
        .iter()
        .map(|path| files::read_cases(path))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    if cases + inputs.len() == 0 {
        return Err(Error::Usage("--cases 0 checks nothing, unless --inputs gives boards".into()));
    }
    // Under --watch, each file's last counterexample goes first.
    let mut last_failed: HashMap<String, Board> = HashMap::new();

    let check = &mut |name: &str, runner: &Runner, progress: Listener, warnings: &mut Vec<Note>| {
        let own: Vec<Board> = last_failed.get(name).into_iter().chain(&inputs).cloned().collect();
        let plan =
            Plan { suite: &suite, own: &own, cases, jobs: args.cases.jobs.count(), progress };
        let run =
            |board: &Board, start| run_once(runner, board, start == Start::Warm && !args.no_warm);
        let report = solution::verify(&run, &plan)?;
        if report.verdict != Verdict::TimeLimit {
            warn_of_files(runner, warnings)?;
        }
        let (mut boards, mut saved) = (Vec::new(), None);
        if let Some(found) = &report.counterexample {
            last_failed
                .extend(args.candidates.watch.then(|| (name.to_owned(), found.board.clone())));
            boards = oracle::replay(&found.board, &found.best)?;
            saved = args.save.as_ref().map(|folder| save(folder, found));
        }
        let (moves, limits) = (suite.moves(), runner.program.limits);
        let forced = suite.forced_classes(cases);
        Ok(Finding::Solution(Box::new(Solved {
            report,
            boards,
            saved: saved.transpose()?,
            moves,
            limits,
            forced,
        })))
    };
    Examiner {
        args: &args.candidates,
        options: args.candidates.options(),
        seed: args.cases.seed.value,
        console,
        check,
    }
    .run()
}

fn run_once(runner: &Runner, board: &Board, may_be_warm: bool) -> std::io::Result<Run> {
    let finished = runner.run(problem::input(board).as_bytes(), may_be_warm)?;
    Ok(Run {
        mishap: mishap(runner, &finished),
        start: if finished.was_warm { Start::Warm } else { Start::Fresh },
        cpu: finished.cpu,
        memory: finished.memory,
        output: finished.stdout,
    })
}

/// A file that is named only for local runs, as under `#ifndef ONLINE_JUDGE`, draws no warning:
/// the program must answer differently without it.
fn warn_of_files(runner: &Runner, warnings: &mut Vec<Note>) -> Result<(), Error> {
    let known = warnings.len();
    if let Some(name) = runner.program.input_file().map(|name| excerpt(name, 60)) {
        let sample = b"3\n2 2 2\n4 4 4\n8 8 8\n";
        let (with, without) = (runner.run(sample, false)?, runner.run_without_files(sample)?);
        let has_same_answer =
            |place: Place| place.word(&with.stdout) == place.word(&without.stdout);
        let message = text!(
            "It reads the file {name}, which was supplied here. A judge has none: read standard input.",
            "{name} 파일을 읽습니다. 여기서는 만들어 주었지만 채점기에는 없습니다. 표준 입력을 읽으세요."
        );
        if with.ending != without.ending || !Place::BOTH.into_iter().any(has_same_answer) {
            warnings.push(Note { id: "input-file", message });
        }
    }
    warnings.extend(runner.output_file.get().map(|name| excerpt(name, 60)).map(|name| Note {
        id: "output-file",
        message: text!(
            "It writes its answer to the file {name}. A judge reads standard output.",
            "답을 {name} 파일에 씁니다. 채점기는 표준 출력만 읽습니다."
        ),
    }));
    if warnings.len() == known {
        warnings.retain(|warning| warning.id != "absolute-path");
    }
    Ok(())
}

/// Saves under the first name that is free, or that holds this very case.
fn save(folder: &Path, found: &Counterexample) -> Result<PathBuf, Error> {
    let write = |nth: u64| {
        files::write_case(folder, &format!("counterexample-{nth}"), &found.board, found.best.tile)
    };
    (1..).find_map(|nth| write(nth).map(Result::ok).transpose()).expect("the names never run out")
}
