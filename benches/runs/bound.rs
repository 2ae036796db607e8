//! An engine that is bound, beside the same engine behind its adapter.

use super::{ORACLE, REFERENCE, bare, time};

const CASES: f64 = 40_000.0;

pub fn beside_adapters() {
    println!(
        "| Engine | Binding | In starts | Bound | Adapter | Ratio |\n|---|---|---|---|---|---|"
    );
    let rows: [(_, &[&str], &[&str]); 4] = [
        ("engine.py", &["--entry", "move"], &["adapter.py"]),
        ("engine.py", &[], &["play_adapter.py", "--play"]),
        ("engine.cjs", &["--entry", "move"], &["adapter.cjs"]),
        ("engine.cjs", &[], &["play_adapter.cjs", "--play"]),
    ];
    for (name, entry, adapter) in rows {
        let [engine, program] = [name, adapter[0]].map(|it| format!("{REFERENCE}/engines/{it}"));
        let tool = if name.ends_with("py") { bare::python() } else { "node".into() };
        let verify = |path: &str, flags: &[&str], cases: f64| {
            time(
                &[&[ORACLE, "verify-engine", path, "--cases", &cases.to_string()], flags].concat(),
                0,
            )
        };
        let mut best = [f64::MAX; 5];
        for _ in 0..3 {
            let times = [
                time(&[&tool, &engine], 0),
                verify(&engine, entry, 1.0),
                verify(&engine, entry, CASES),
                verify(&program, &adapter[1..], 1.0),
                verify(&program, &adapter[1..], CASES),
            ];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
        }
        let [start, binding, bound, asking, adapted] = best;
        let [bound, adapted] = [bound - binding, adapted - asking].map(|seconds| CASES / seconds);
        println!(
            "| {} | {binding:.2} s | {:.0} | {bound:.0}/s | {adapted:.0}/s | {:.2}× |",
            adapter[0],
            binding / start,
            bound / adapted
        );
    }
}
