//! From the command to the whole report of a wrong solution.

use std::fs;
use std::process::Command;

use crate::{ORACLE, REFERENCE, bare, time, timed};

/// Writes a model solution that makes this many moves.
pub fn making(moves: usize, name: &str) {
    let source = fs::read_to_string(format!("{REFERENCE}/solutions/{name}")).unwrap();
    let count = regex_lite::Regex::new(r"(?i)(moves[ =:usize]+)5").unwrap();
    fs::write(name, &*count.replace(&source, format!("${{1}}{moves}"))).unwrap();
}

/// Each model solution, with one move too few.
pub fn counterexample() {
    println!("| Solution | First run | Build cached |\n|---|---|---|");
    let names =
        ["c", "cpp", "go", "js", "kt", "py", "rs"].map(|extension| format!("solution.{extension}"));
    for name in names.iter().map(String::as_str).chain(["Main.java"]) {
        making(4, name);
        let [first, cached] = [(); 2].map(|()| time(&[ORACLE, "verify", name, "--no-mend"], 1));
        println!("| {name} | {first:.2} s | {cached:.2} s |");
    }
}

/// The same, in fresh runs of that solution on the first case. Its builds are cached.
pub fn report() {
    println!(
        "| Solution | Moves | A fresh run | The report | In fresh runs |\n|---|---|---|---|---|"
    );
    let rows = [("solution.js", 5), ("solution.py", 5), ("Main.java", 5), ("solution.py", 10)];
    for (name, moves) in rows {
        making(moves - 1, name);
        let (moves, folder) = (&moves.to_string(), &format!("first-{moves}"));
        time(&[ORACLE, "generate", "--moves", moves, "--cases", "1", "--out", folder], 0);
        let command = bare::command_for(name);
        let fresh = || {
            let input = fs::File::open(format!("{folder}/0001.in")).unwrap();
            timed(Command::new(&command[0]).args(&command[1..]).stdin(input), 0)
        };
        let verify = || time(&[ORACLE, "verify", "--moves", moves, name, "--no-mend"], 1);
        let rounds = [(); 3].map(|()| (fresh(), verify()));
        let (run, whole) = rounds.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
        println!("| {name} | {moves} | {run:.3} s | {whole:.2} s | {:.0} |", whole / run);
    }
}

/// What the search for its edit adds, beside a default run of the right solution, which a proof includes.
pub fn mend() {
    println!("| Solution | A right one | The edit | In runs of that |\n|---|---|---|---|");
    for name in ["solution.cpp", "Main.java", "solution.js", "solution.py"] {
        making(5, name);
        let right = [(); 2].map(|()| time(&[ORACLE, "verify", name], 0))[1];
        making(4, name);
        let report = [(); 2].map(|()| time(&[ORACLE, "verify", name, "--no-mend"], 1))[1];
        let edit = time(&[ORACLE, "verify", name], 1) - report;
        println!("| {name} | {right:.1} s | {edit:.1} s | {:.1} |", edit / right);
    }
}
