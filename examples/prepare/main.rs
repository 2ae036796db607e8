//! Regenerates the prepared cases in `reference/cases/`. The result is the same on every run.
//!
//! `cargo run --release --example prepare` makes them all, and with one of `FILES` makes that.

mod ballast;
mod cover;
mod crowded;
mod forced;
mod opening;

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use oracle2048::Direction;

/// Later ones are chosen from earlier ones.
const FILES: [&str; 6] = ["cover", "crowded-5", "crowded-10", "5", "10", "forced"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (name, text) = match std::env::args().nth(1).as_deref() {
        Some("cover") => ("path-cover.txt", cover::file()),
        Some("crowded-5") => ("crowded-five.txt", crowded::file(5)),
        Some("crowded-10") => ("crowded-ten.txt", crowded::file(10)),
        Some("5") => ("five-moves.txt", opening::file(5)),
        Some("10") => ("ten-moves.txt", opening::file(10)),
        Some("forced") => ("forced-ten.txt", forced::file()),
        Some(_) => return Err(format!("name no file to regenerate, or one of {FILES:?}").into()),
        None => return each_in_turn(),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("reference/cases");
    Ok(std::fs::write(folder.join(name), text)?)
}

/// The library has the files compiled in. So each step is
/// a `cargo run` of its own, which builds the library anew if the step before has changed it.
fn each_in_turn() -> Result<(), Box<dyn std::error::Error>> {
    for file in FILES {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--release", "--example", "prepare", file]);
        if !cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status()?.success() {
            return Err(format!("`prepare {file}` failed").into());
        }
    }
    Ok(())
}

/// `work` of each number below `count`, on all cores.
fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (next, results) = (Mutex::new(0..count), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(nth) = { next.lock().unwrap().next() } {
                    let result = work(nth);
                    results.lock().unwrap().push((nth, result));
                }
            });
        }
    });
    let mut results = results.into_inner().unwrap();
    results.sort_by_key(|&(nth, _)| nth);
    results.into_iter().map(|(_, result)| result).collect()
}

fn words(moves: &[Direction]) -> String {
    moves.iter().map(|direction| format!("{direction:5}")).collect::<Vec<_>>().join(" ")
}
