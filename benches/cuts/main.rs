//! How many unsound cuts a run of ten moves catches: `cargo bench --bench cuts [greedy|others]`. It needs gcc.
//!
//! Each cut is a program in C. It meets the fixed cases, and if it passes those, the command as a user runs it.

mod programs;

use std::collections::HashMap;
use std::process::Command;

use oracle2048::Board;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::program::{Language, Options, Runner, SourceFile, from_source};
use oracle2048::internals::verify::try_in_order;
use oracle2048::internals::{oracle, problem};
use programs::Planted;

const MOVES: usize = 10;

/// For each cut of the second family that is known to be unsound: its name, and a board that it gets wrong.
const COUNTEREXAMPLES: &str = include_str!("counterexamples.txt");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Caught {
    /// By the nth, counted from 1.
    ByAFixedCase(usize),
    BySteering,
    Never,
}

fn main() {
    let known: HashMap<&str, Board> =
        (COUNTEREXAMPLES.lines().filter_map(|it| it.rsplit_once(" | ")))
            .map(|(name, board)| (name, board.parse().unwrap()))
            .collect();
    let is_unsound = |it: &Planted| {
        let Some(board) = known.get(&*it.name) else { return false };
        assert_eq!(first_failure(it, &[case(board)]), Some(1), "{}", it.name);
        true
    };
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_wanted = |name| wanted.as_ref().is_none_or(|it| it == name);

    println!(
        "| Family | Cuts | Within 32 cases | By the fixed cases | By default |\n|---|---|---|---|---|"
    );
    if is_wanted("greedy") {
        measure("greedy", &programs::greedy());
    }
    if is_wanted("others") {
        measure("others", &Vec::from_iter(programs::others().into_iter().filter(is_unsound)));
    }
}

fn measure(name: &str, family: &[Planted]) {
    let suite = SearchSuite::new(MOVES, 0);
    let cases = Vec::from_iter((0..suite.default_count()).map(|nth| case(&suite.case(nth))));
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut first_failures, fixed) =
        (Vec::new(), |nth| Ok::<_, ()>(first_failure(&family[nth], &cases)));
    try_in_order(0..family.len(), jobs, fixed, |it| {
        first_failures.push(it);
        Ok(())
    })
    .unwrap();
    // A runner reaps every child of this process, so no command is run while there is one.
    let caught = |(planted, first): (_, Option<usize>)| {
        first.map_or_else(|| by_default(planted), Caught::ByAFixedCase)
    };
    let all = Vec::from_iter(family.iter().zip(first_failures).map(caught));

    let share = |holds: fn(&Caught) -> bool| {
        let count = all.iter().filter(|it| holds(it)).count();
        format!("{count} ({:.1}%)", 100.0 * count as f64 / all.len() as f64)
    };
    let early = share(|it| matches!(it, Caught::ByAFixedCase(..=32)));
    let (fixed, at_all) =
        (share(|it| matches!(it, Caught::ByAFixedCase(_))), share(|it| *it != Caught::Never));
    println!("| {name} | {} | {early} | {fixed} | {at_all} |", all.len());
}

/// Its input and its answer.
fn case(board: &Board) -> (String, String) {
    (problem::input(board), oracle::answer(board, MOVES).unwrap().to_string())
}

/// The first case that it answers wrongly, counted from 1.
fn first_failure(planted: &Planted, cases: &[(String, String)]) -> Option<usize> {
    let (file, language) =
        (SourceFile::new("cut.c", &*planted.source), Language::of("cut.c".as_ref(), false));
    let program =
        from_source(&file, language.unwrap(), &Options::default()).unwrap().program.unwrap();
    let runner = Runner::new(&program);
    let is_wrong = |(input, answer): &(String, String)| {
        let finished = runner.run(input.as_bytes(), false).unwrap();
        finished.has_ended_well() && finished.stdout.trim() != answer
    };
    cases.iter().position(is_wrong).map(|nth| nth + 1)
}

fn by_default(planted: &Planted) -> Caught {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.c"), &planted.source).unwrap();
    let mut verify = Command::new(env!("CARGO_BIN_EXE_oracle2048"));
    verify.args(["verify", "--moves", "10", "--json", "--no-trace", "--no-mend", "cut.c"]);
    let output = verify.current_dir(&folder).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    eprintln!("Passes the fixed cases, and gets {}: {}", report["verdict"], planted.name);
    if report["verdict"] == "wrong_answer" { Caught::BySteering } else { Caught::Never }
}
