//! An engine that is bound, beside the same engine behind its adapter; and what its faulty line costs.

use std::fs;

use super::{ORACLE, REFERENCE, bare, time};

const CASES: f64 = 40_000.0;

/// The engine's game is made by its adapter. With this change it makes its own board.
const ASKING: &str = "rows: list[list[int]], new_tiles: int) -> None:\n";
const UNASKED: &str =
    "rows=None, new_tiles=2):\n        rows = rows or [[0] * 4 for _ in range(4)]\n";

pub fn beside_adapters() {
    println!(
        "| Engine | Binding | In starts | Bound | Adapter | Ratio |\n|---|---|---|---|---|---|"
    );
    for name in ["engine.py", "adapter.py", "play_adapter.py"] {
        fs::copy(format!("{REFERENCE}/engines/{name}"), name).unwrap();
    }
    fs::write("game.py", fs::read_to_string("engine.py").unwrap().replace(ASKING, UNASKED))
        .unwrap();
    let rows: [(_, &[&str]); 2] =
        [("engine.py", &["adapter.py"]), ("game.py", &["play_adapter.py", "--play"])];
    let python = bare::python();
    for (engine, adapter) in rows {
        let verify = |path: &str, flags: &[&str], cases: f64| {
            time(
                &[&[ORACLE, "verify-engine", path, "--cases", &cases.to_string()], flags].concat(),
                0,
            )
        };
        let mut best = [f64::MAX; 5];
        for _ in 0..3 {
            let times = [
                time(&[&python, engine], 0),
                verify(engine, &[], 1.0),
                verify(engine, &[], CASES),
                verify(adapter[0], &adapter[1..], 1.0),
                verify(adapter[0], &adapter[1..], CASES),
            ];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
        }
        let [start, binding, bound, asking, adapted] = best;
        let [bound, adapted] = [bound - binding, adapted - asking].map(|seconds| CASES / seconds);
        println!(
            "| {engine} | {binding:.2} s | {:.0} | {bound:.0}/s | {adapted:.0}/s | {:.2}× |",
            binding / start,
            bound / adapted
        );
    }
}

/// What the faulty line adds to a report, where `2 2` makes `6`.
pub fn line() {
    println!(
        "| Engine | Start | --no-trace | Default | The line | In starts |\n|---|---|---|---|---|---|"
    );
    fs::create_dir("slipped").unwrap();
    let read = |name: &str| fs::read_to_string(format!("{REFERENCE}/engines/{name}")).unwrap();
    let python = read("engine.py").replace("+= tiles.pop(0)", "+= 2 * tiles.pop(0)");
    let files = [
        ("game.py", python.replace(ASKING, UNASKED)),
        ("engine.py", python),
        ("adapter.py", read("adapter.py")),
    ];
    files.iter().for_each(|(name, text)| fs::write(format!("slipped/{name}"), text).unwrap());
    for (name, _) in files {
        let path = &format!("slipped/{name}");
        let verify = [ORACLE, "verify-engine", path, "--cases", "2000", "--no-mend", "--no-trace"];
        let mut best = [f64::MAX; 3];
        for _ in 0..3 {
            let start = time(&[&bare::python(), "-B", "slipped/engine.py"], 0);
            let times = [start, time(&verify, 1), time(&verify[..6], 1)];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
        }
        let [start, plain, traced] = best;
        let line = traced - plain;
        println!(
            "| {name} | {start:.3} s | {plain:.2} s | {traced:.2} s | {line:.2} s | {:.0} |",
            line / start
        );
    }
}
