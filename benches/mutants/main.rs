//! How well the cases generalise: `cargo bench --bench mutants`. It needs gcc, g++ and python3.
//!
//! The model solutions are mutated mechanically. No mutant has a part in choosing the cases.

mod mutate;

use std::time::Duration;

use oracle2048::Board;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::SearchSuite;
use oracle2048::internals::oracle;
use oracle2048::internals::problem;
use oracle2048::internals::program::{Language, Options, Runner, SourceFile, from_source};
use oracle2048::internals::verify::try_in_order;

const SOLUTIONS: [&str; 4] = ["solution.c", "solution.cpp", "solution.py", "solution.rs"];

/// One mutant in this many is tried, to keep the run to some minutes.
const STRIDE: usize = 2;

/// The boards of the uniform generator. The two that follow it have half as many.
const BOARDS: usize = 800;

/// The first two are measured on every mutant. The rest only look for what both of those missed.
const GENERATORS: [&str; 4] =
    ["default run", "uniform random", "merge-rich random", "fresh boards"];

/// For each generator that was tried, the cases that it took to catch a mutant.
type Catches = Vec<Option<usize>>;

fn main() {
    let generators = generators();
    let mut mutants = Vec::new();
    for name in SOLUTIONS {
        let source = std::fs::read_to_string(format!("reference/solutions/{name}")).unwrap();
        mutants.extend(
            mutate::mutants(&source)
                .into_iter()
                .step_by(STRIDE)
                .map(|(change, text)| (name, change, text)),
        );
    }

    eprintln!("Of {} mutants, these escape the first 32 cases:", mutants.len());

    let mut results: Vec<Catches> = Vec::new();
    let jobs = std::thread::available_parallelism().map_or(1, usize::from);
    let work =
        |nth: usize| Ok::<_, ()>((nth, catches(mutants[nth].0, &mutants[nth].2, &generators)));
    let record = |(nth, catches): (usize, Option<Catches>)| {
        if let Some(late) =
            catches.as_ref().filter(|catches| catches[0].is_none_or(|cases| cases > 32))
        {
            eprintln!("{} {}: {late:?}", mutants[nth].0, mutants[nth].1);
        }
        results.extend(catches);
        Ok(())
    };
    try_in_order(0..mutants.len(), jobs, work, record).unwrap();

    let caught = results.iter().filter(|catches| catches.iter().any(Option::is_some)).count();
    println!("{} mutants build, and some generator catches {caught}.\n", results.len());
    println!(
        "| Cases | Within 1 | Within 8 | Within 32 | Within 100 | At all |\n|---|---|---|---|---|---|"
    );
    for (nth, name) in GENERATORS[..2].iter().enumerate() {
        let cells = [1, 8, 32, 100, usize::MAX].map(|limit| {
            let count = results
                .iter()
                .filter(|catches| catches[nth].is_some_and(|cases| cases <= limit))
                .count();
            format!("{count} ({:.1}%)", 100.0 * count as f64 / caught as f64)
        });
        println!("| {name}, {} boards | {} |", generators[nth].len(), cells.join(" | "));
    }
}

/// The input and the answer of each case of each generator.
fn generators() -> [Vec<(String, String)>; 4] {
    let (suite, other_seed) = (SearchSuite::new(5, 0), SearchSuite::new(5, 1));
    let drawn = |seed, count, draw: fn(&mut fastrand::Rng, (usize, usize)) -> Board| {
        let boards = (0..).map(|nth| {
            let rng = &mut random::stream(seed, nth);
            let side = random::within(rng, 1..=problem::MAX_N);
            draw(rng, (side, side))
        });
        boards.filter(problem::allows).take(count).collect()
    };
    let boards: [Vec<Board>; 4] = [
        (0..suite.default_count()).map(|nth| suite.case(nth)).collect(),
        // Each of the eleven values, the empty cell among them, is as likely as any other.
        drawn(10, BOARDS, |rng, size| random::scatter(rng, size, 10.0 / 11.0, 1..=10)),
        drawn(11, BOARDS / 2, |rng, size| random::merge_rich(rng, size, 10)),
        (0..BOARDS / 2).map(|nth| other_seed.case(suite.default_count() + nth)).collect(),
    ];
    let case =
        |board: &Board| (problem::input(board), oracle::answer(board, 5).unwrap().to_string());
    boards.map(|boards| boards.iter().map(case).collect())
}

/// `None` for a mutant that does not build.
fn catches(name: &str, source: &str, generators: &[Vec<(String, String)>]) -> Option<Catches> {
    let options = Options { time: Some(Duration::from_secs(1)), ..Options::default() };
    let language = Language::of(name.as_ref(), false).unwrap();
    let program =
        from_source(&SourceFile::new(name, source), language, &options).unwrap().program.ok()?;
    let runner = Runner::new(&program);
    let fails = |(input, answer): &(String, String)| {
        let finished = runner.run(input.as_bytes(), true).unwrap();
        !finished.has_ended_well() || finished.stdout.trim() != answer
    };
    let mut catches = Catches::new();
    for cases in generators {
        if catches.len() < 2 || catches.iter().all(Option::is_none) {
            catches.push(cases.iter().position(fails).map(|nth| nth + 1));
        }
    }
    Some(catches)
}
