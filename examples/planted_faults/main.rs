//! Plants faults in a copy of this repository, one at a time, and shows what catches each.
//!
//! `cargo run --example planted_faults` takes under a minute a fault, and needs cargo-fuzz. Any
//! arguments, such as `walker` or `422`, keep to the faults that have one in their name.

mod faults;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use faults::Fault;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What the copy needs to be built and tested.
const COPIED: &str = "Cargo.toml Cargo.lock README.md benches docs reference snapshots src tests \
    fuzz/Cargo.toml fuzz/Cargo.lock fuzz/fuzz_targets fuzz/src";

#[derive(Clone, Copy)]
enum Check {
    /// A name for people, and a filter on the names of the tests.
    Tests(&'static str, &'static str),
    /// A target, which starts from an empty corpus.
    Fuzz(&'static str),
}

const EXPERIMENTS: [(&[Fault], &[Check]); 2] = [
    (
        &faults::IN_MOVES,
        &[
            Check::Tests("known answers", "known_answers::each_implementation_makes"),
            Check::Tests("snapshots", "snapshots::"),
            Check::Tests("proptest", "properties::they_agree_on_a_move"),
            Check::Fuzz("move"),
        ],
    ),
    (
        &faults::IN_THE_SOLVER,
        &[Check::Tests("proptest", "solver::it_agrees_in_a_deep"), Check::Fuzz("deep_search")],
    ),
];

/// The seconds that a fuzzer has to find a fault, and those in which it must find none without one.
const FUZZ_SECONDS: (u32, u32) = (300, 3);

fn main() -> Result<ExitCode> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted =
        |fault: &&Fault| wanted.is_empty() || wanted.iter().any(|word| fault.name.contains(word));
    let all = || EXPERIMENTS.iter().flat_map(|(faults, _)| *faults);
    all().try_for_each(|fault| planted(fault).map(drop))?;
    if let Some(word) = wanted.iter().find(|&word| all().all(|fault| !fault.name.contains(word))) {
        return Err(format!("no fault has `{word}` in its name").into());
    }

    let (copy, mut missed) = (Checkout::new()?, 0);
    for (faults, checks) in EXPERIMENTS {
        if !faults.iter().any(|fault| is_wanted(&fault)) {
            continue;
        }
        println!("no fault");
        for &check in checks {
            if let Some(how) = copy.run(check, FUZZ_SECONDS.1)? {
                return Err(format!("{} fails with no fault planted: {how}", check.name()).into());
            }
            println!("  {:18}passes", check.name());
        }
        for fault in faults.iter().filter(is_wanted) {
            println!("{}", fault.name);
            let file = Path::new("src").join(fault.file);
            fs::write(copy.0.join(&file), planted(fault)?)?;
            for &check in checks {
                let caught = copy.run(check, FUZZ_SECONDS.0)?;
                missed += usize::from(caught.is_none());
                println!("  {:18}{}", check.name(), caught.unwrap_or("MISSED IT".to_owned()));
            }
            copy.refresh(&file)?;
        }
    }
    Ok(if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The text of the fault's file, with the fault in it.
fn planted(Fault { name, file, edits }: &Fault) -> Result<String> {
    let mut text = fs::read_to_string(Path::new(ROOT).join("src").join(file))?;
    for (old, new) in *edits {
        if text.matches(old).count() != 1 {
            return Err(format!("{name}: src/{file} must hold `{old}` just once").into());
        }
        text = text.replace(old, new);
    }
    Ok(text)
}

impl Check {
    fn name(self) -> String {
        match self {
            Self::Tests(name, _) => name.to_owned(),
            Self::Fuzz(target) => format!("fuzz {target}"),
        }
    }
}

/// The folder of the copy. It lies among the build products, and keeps its own between runs.
struct Checkout(PathBuf);

impl Checkout {
    fn new() -> Result<Self> {
        let copy = Self(std::env::current_exe()?.with_file_name("planted_faults.copy"));
        for path in COPIED.split_whitespace() {
            _ = fs::remove_dir_all(copy.0.join(path));
            copy.refresh(path.as_ref())?;
        }
        Ok(copy)
    }

    /// Makes a file, or all that is in a folder, what it is in the repository.
    fn refresh(&self, path: &Path) -> Result<()> {
        let (original, copy) = (Path::new(ROOT).join(path), self.0.join(path));
        if original.is_dir() {
            return original
                .read_dir()?
                .try_for_each(|entry| self.refresh(&path.join(entry?.file_name())));
        }
        fs::create_dir_all(copy.parent().expect("it lies in the copy"))?;
        // Writing, unlike copying on some systems, gives it a new time, so cargo builds it anew.
        Ok(fs::write(copy, fs::read(original)?)?)
    }

    /// Gives how the check failed, if it did.
    fn run(&self, check: Check, seconds: u32) -> Result<Option<String>> {
        match check {
            Check::Tests(_, filter) => self.test(filter),
            Check::Fuzz(target) => self.fuzz(target, seconds),
        }
    }

    fn test(&self, filter: &str) -> Result<Option<String>> {
        let output = self.cargo(&format!(
            "test --profile mutants --no-default-features --test library {filter}"
        ))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let failed = printed.lines().filter(|line| line.ends_with("... FAILED")).count();
        match (failed, printed.contains("... ok")) {
            (0, true) => Ok(None),
            (0, false) => Err(did_not_run(&output)),
            _ => Ok(Some(format!("catches it, in {failed} of its tests"))),
        }
    }

    fn fuzz(&self, target: &str, seconds: u32) -> Result<Option<String>> {
        _ = fs::remove_dir_all(self.0.join("fuzz/corpus"));
        let flags = format!("-seed=1 -max_total_time={seconds} -print_final_stats=1");
        // Building takes far longer than finding the fault, and one unit would build on one core.
        let output =
            self.cargo(&format!("fuzz run -s none --codegen-units 64 {target} -- {flags}"))?;
        let printed = String::from_utf8_lossy(&output.stderr);
        let after = |mark: &str| printed.split_once(mark)?.1.trim_start().lines().next();
        match (after("stat::number_of_executed_units:"), after(".txt:")) {
            (Some(_), None) if output.status.success() => Ok(None),
            (Some(runs), Some(line)) => {
                let line = line.trim_end_matches(" | Say why.");
                let line = if line.len() > 60 { "a large board" } else { line };
                Ok(Some(format!("catches it, in {runs} runs: {line}")))
            }
            _ => Err(did_not_run(&output)),
        }
    }

    fn cargo(&self, arguments: &str) -> Result<Output> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        cargo.env("CARGO_INCREMENTAL", "1");
        Ok(cargo.env("INSTA_UPDATE", "no").env_remove("INSTA_SNAPSHOT_REFERENCES_FILE").output()?)
    }
}

/// A check that could not be built or started has caught nothing.
fn did_not_run(output: &Output) -> Box<dyn Error> {
    eprintln!("{}", String::from_utf8_lossy(&output.stderr));
    "a check did not run. If `cargo fuzz` is missing: cargo install --locked cargo-fuzz".into()
}
