//! How often a report quotes the line of a planted slip: `cargo bench --bench slips`. It needs gcc,
//! g++, a JDK, python3 and node.

#[path = "../tests/common/slips.rs"]
mod slips;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;
use slips::{FLAGS, Quoted, Slip};

fn main() {
    let mut by_finding: BTreeMap<String, Vec<Quoted>> = BTreeMap::new();
    for slip in slips::corpus() {
        let finding = &report(&slip)["findings"][0];
        let quoted = Quoted::by(finding, slip.line);
        if quoted != slip.quoted {
            eprintln!("{}:{} is now {quoted:?}, not {:?}", slip.name, slip.line, slip.quoted);
        }
        by_finding.entry(finding["id"].as_str().unwrap_or("none").into()).or_default().push(quoted);
    }

    println!("| Finding | Slips | The first line | Any line | Within two |\n|---|---|---|---|---|");
    let all = ("all".into(), by_finding.values().flatten().copied().collect());
    for (id, results) in by_finding.into_iter().chain([all]) {
        let shares = [Quoted::First, Quoted::Among, Quoted::Near].map(|least| {
            let count = results.iter().filter(|&&quoted| quoted <= least).count();
            format!("{count} ({:.0}%)", 100.0 * count as f64 / results.len() as f64)
        });
        println!("| {id} | {} | {} |", results.len(), shares.join(" | "));
    }
}

fn report(slip: &Slip) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(slip.name);
    std::fs::write(&path, &slip.source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_oracle2048"));
    command.args(["verify", "--json"]).args(FLAGS).arg(path).env("XDG_CACHE_HOME", folder.path());
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}
