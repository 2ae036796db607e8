//! The plain way: a fresh process for each case, with the inputs and the answers ready in files.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use crate::{FOLDER, REFERENCE, time};

/// The interpreter itself. A version manager's shim would slow the loop down unfairly.
pub fn python() -> String {
    let output = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
}

/// Builds a model solution, and gives the command that runs it.
pub fn command(name: &str) -> Vec<String> {
    command_for(&format!("{REFERENCE}/solutions/{name}"))
}

/// Builds a source, and gives the command that runs it.
pub fn command_for(source: &str) -> Vec<String> {
    match source.rsplit('.').next().unwrap() {
        "java" => {
            time(&["javac", "-d", ".", source], 0);
            ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", ".", "Main"]
                .map(String::from)
                .into()
        }
        "py" => vec![python(), source.into()],
        "js" => vec!["node".into(), source.into()],
        _ => {
            time(&["g++", "-O2", "-std=gnu++17", "-o", "solution", source], 0);
            vec![format!("{FOLDER}/solution")]
        }
    }
}

pub fn inputs(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "in")).collect()
}

/// The seconds that it takes to run every case of a folder, and compare the answers.
pub fn run_all(command: &[String], folder: &str) -> f64 {
    let start = Instant::now();
    for input in inputs(folder) {
        let output = Command::new(&command[0])
            .args(&command[1..])
            .stdin(File::open(&input).unwrap())
            .output();
        assert_eq!(output.unwrap().stdout, fs::read(input.with_extension("out")).unwrap());
    }
    start.elapsed().as_secs_f64()
}
