//! What a user waits for, beside the plain way to do the same: `cargo bench --bench runs [PART]`.
//!
//! The parts are `warm`, `counterexample`, `report`, `mend`, `sanitize`, `steer`, `pipe`, `bound`, `line`,
//! `debug`, `scale` and `oj`. They need the toolchains of the model solutions, and the last needs `oj` on the path.

mod bare;
mod bound;
mod debug;
mod steer;
mod wrong;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use oracle2048::internals::cases::{Scope, all_series, in_turn};
use oracle2048::internals::program::{Options, Program, Runner};
use oracle2048::internals::protocol::{Mode, wire};

const ORACLE: &str = env!("CARGO_BIN_EXE_oracle2048");
const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/runs");
const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/reference");

fn main() {
    _ = fs::remove_dir_all(FOLDER);
    fs::create_dir_all(FOLDER).unwrap();
    std::env::set_current_dir(FOLDER).unwrap();
    time(&[ORACLE, "generate", "--out", "all"], 0);

    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 12] = [
        ("warm", warm),
        ("counterexample", wrong::counterexample),
        ("report", wrong::report),
        ("mend", wrong::mend),
        ("sanitize", sanitize),
        ("steer", steer::cost),
        ("pipe", pipe),
        ("bound", bound::beside_adapters),
        ("line", bound::line),
        ("debug", debug::engine_check),
        ("scale", scale),
        ("oj", oj),
    ];
    for (_, part) in
        parts.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        part();
        println!();
    }
}

/// The seconds that a command takes to exit with `code`.
fn time(words: &[&str], code: i32) -> f64 {
    timed(Command::new(words[0]).args(&words[1..]), code)
}

fn timed(command: &mut Command, code: i32) -> f64 {
    let start = Instant::now();
    let status = command
        .env("XDG_CACHE_HOME", FOLDER)
        .env_remove("PYTHONUNBUFFERED")
        .stdout(Stdio::null())
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(code), "{command:?}");
    start.elapsed().as_secs_f64()
}

/// The seconds that `verify` takes to pass a model solution whose build is cached.
fn verify(name: &str, flags: &[&str]) -> f64 {
    let path = format!("{REFERENCE}/solutions/{name}");
    time(&[ORACLE, "verify", "--cases", "2", &path], 0);
    time(&[&[ORACLE, "verify", &path], flags].concat(), 0)
}

fn warm() {
    fs::create_dir("small").unwrap();
    for input in bare::inputs("all") {
        if fs::read_to_string(&input).unwrap().lines().count() <= 1 + 4 {
            for file in [input.with_extension("out"), input] {
                fs::copy(&file, format!("small/{}", file.file_name().unwrap().display())).unwrap();
            }
        }
    }
    println!(
        "| Solution | Cases | Bare loop | One job | Ratio | Two jobs | Two against one |\n|---|---|---|---|---|---|---|"
    );
    let rows = [
        ("Main.java", "all"),
        ("solution.py", "all"),
        ("solution.py", "small"),
        ("solution.js", "all"),
        ("solution.cpp", "all"),
    ];
    for (name, folder) in rows {
        let cases: &[&str] =
            if folder == "all" { &[] } else { &["--inputs", folder, "--cases", "0"] };
        let command = bare::command(name);
        // A run of a second is noisy, so the three take turns and each keeps its best time.
        let mut best = [f64::MAX; 3];
        for _ in 0..if name == "solution.cpp" { 5 } else { 1 } {
            let with_jobs = |jobs| verify(name, &[cases, &["--jobs", jobs]].concat());
            let times = [bare::run_all(&command, folder), with_jobs("1"), with_jobs("2")];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
        }
        let ([bare, one, two], count) = (best, bare::inputs(folder).len());
        println!(
            "| {name} | {count} | {bare:.2} s | {one:.2} s | {:.2}× | {two:.2} s | {:.2}× |",
            bare / one,
            one / two
        );
    }
}

/// What the sanitizers, and confinement, add to a default run whose builds are cached.
fn sanitize() {
    println!(
        "| Solution | Default | --no-sanitize | Ratio | And --unconfined | Ratio |\n|---|---|---|---|---|---|"
    );
    for name in ["solution.c", "solution.cpp"] {
        let sides: [&[&str]; 3] = [&[], &["--no-sanitize"], &["--no-sanitize", "--unconfined"]];
        let mut best = [f64::MAX; 3];
        for _ in 0..5 {
            best = std::array::from_fn(|nth| best[nth].min(verify(name, sides[nth])));
        }
        let [default, plain, bare] = best;
        println!(
            "| {name} | {default:.2} s | {plain:.2} s | {:.2}× | {bare:.2} s | {:.2}× |",
            default / plain,
            plain / bare
        );
    }
}

fn pipe() {
    let mut requests = String::new();
    for request in in_turn(all_series(&Scope::default(), Mode::Moves, None, 0)) {
        wire::write(&request, &mut requests);
    }
    fs::write("requests", &requests).unwrap();
    let adapter = format!("{REFERENCE}/engines/adapter.py");
    let alone = || {
        timed(
            Command::new(bare::python())
                .args(["-B", &adapter])
                .stdin(fs::File::open("requests").unwrap()),
            0,
        )
    };
    // The gap is no larger than the noise of one run, so the two take many turns.
    let rounds = [(); 10].map(|()| [alone(), time(&[ORACLE, "verify-engine", &adapter], 0)]);
    let mean = |side: usize| rounds.iter().map(|it| it[side]).sum::<f64>() / rounds.len() as f64;
    let (alone, verified) = (mean(0), mean(1));
    let count = requests.lines().count();
    println!(
        "{count} requests: {alone:.2} s from a file, {verified:.2} s verified: {:.0}% of its speed",
        100.0 * alone / verified
    );
}

fn scale() {
    println!("| Cases | Time | Peak memory of the harness |\n|---|---|---|");
    let default = bare::inputs("all").len();
    for cases in [default, 10 * default] {
        let words = [
            ORACLE,
            "verify",
            "--jobs",
            "1",
            "--cases",
            &cases.to_string(),
            "--",
            &bare::command("solution.cpp")[0],
        ];
        let options =
            Options { time: Some(std::time::Duration::from_secs(600)), ..Options::default() };
        let program = Program::command(&words.map(Into::into), &options).unwrap();
        let (start, finished) = (Instant::now(), Runner::new(&program).run(b"", false).unwrap());
        assert!(finished.stdout.contains("passed"), "{finished:?}");
        println!(
            "| {cases} | {:.2?} | {:.1} MB |",
            start.elapsed(),
            finished.usage.memory as f64 / 1e6
        );
    }
}

fn oj() {
    println!("| Solution | oj | verify | Ratio |\n|---|---|---|---|");
    // oj has no flag for its update check. It skips the check while its cache says that it has just made one.
    fs::create_dir_all("online-judge-tools").unwrap();
    let fresh = r#"{"time": 9999999999, "version": "0.0.0"}"#;
    fs::write(
        "online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {fresh}, "online-judge-api-client": {fresh}}}"#),
    )
    .unwrap();
    for name in ["Main.java", "solution.py", "solution.cpp"] {
        let command = shlex::try_join(bare::command(name).iter().map(String::as_str)).unwrap();
        let theirs = time(&["oj", "test", "--directory", "all", "--command", &command], 0);
        let ours = verify(name, &["--jobs", "1"]);
        println!("| {name} | {theirs:.1} s | {ours:.1} s | {:.1}× |", theirs / ours);
    }
}
