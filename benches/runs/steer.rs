//! What steering adds to the run of a right program. A run of one case less than the default has none.

use std::fs;

use oracle2048::internals::cases::SearchSuite;

use crate::wrong::making;
use crate::{FOLDER, ORACLE, REFERENCE, time};

pub fn cost() {
    println!(
        "| Program | Unsteered | Steered | Ratio | Ratio of first runs |\n|---|---|---|---|---|"
    );
    let names =
        ["solution.c", "solution.cpp", "solution.rs", "Main.java", "solution.js", "solution.py"];
    for (name, moves) in names.map(|it| (it, 5)).into_iter().chain([("solution.cpp", 10)]) {
        making(moves, name);
        let cases = SearchSuite::new(moves, 0).default_count();
        row(
            &format!("{name}, {moves} moves"),
            &["verify", name, "--moves", &moves.to_string()],
            cases,
        );
    }
    let adapter = format!("{REFERENCE}/engines/play_adapter.py");
    row("play_adapter.py", &["verify-engine", "--play", &adapter], 40_000);
}

/// The two take turns, and each keeps its best time: with its builds cached, and with none.
fn row(name: &str, command: &[&str], cases: usize) {
    let run = |cases: usize| {
        _ = fs::remove_dir_all(format!("{FOLDER}/oracle2048"));
        [(); 2].map(|()| time(&[&[ORACLE], command, &["--cases", &cases.to_string()]].concat(), 0))
    };
    let rounds = [(); 3].map(|()| [run(cases - 1), run(cases)]);
    let best =
        |side: usize, nth: usize| rounds.iter().map(|it| it[side][nth]).fold(f64::MAX, f64::min);
    let (plain, steered) = (best(0, 1), best(1, 1));
    println!(
        "| {name} | {plain:.2} s | {steered:.2} s | {:.2}× | {:.2}× |",
        steered / plain,
        best(1, 0) / best(0, 0)
    );
}
