//! Reports as JSON. Fields may be added, but none is ever renamed or removed.

use serde_json::{Value, json};

use super::{Finding, Outcome, Solved};
use crate::board::Direction;
use crate::cli::console::Console;
use crate::protocol::{Reply, wire};
use crate::text::{Note, escape};
use crate::verify::{Mishap, engine};

impl Outcome {
    pub fn json(&self, console: &Console) -> String {
        let (verdict, cases_run, diagnosis) = self.summary();
        let notes = |notes: &[Note]| -> Value {
            notes
                .iter()
                .map(|note| json!({"id": note.id, "message": console.say(&note.message)}))
                .collect()
        };
        let account = |mishap: &Mishap| {
            format!("{}\n{}", console.say(&mishap.how), mishap.last_words).trim_end().to_owned()
        };
        let (counterexample, detail, usage) = match &self.finding {
            Finding::CompileError(words) => (None, Some(words.clone()), None),
            Finding::Solution(solved) => {
                let found = solved.report.counterexample.as_ref();
                let runs = found
                    .into_iter()
                    .flat_map(|found| [&found.run].into_iter().chain(&found.other_run));
                (
                    of_solution(solved),
                    runs.filter_map(|run| run.mishap.as_ref()).map(account).next(),
                    usage(solved),
                )
            }
            Finding::Engine(report) => {
                let found = report.counterexample.as_ref();
                (
                    found.map(of_engine),
                    found.and_then(|found| found.got.as_ref().err()).map(account),
                    None,
                )
            }
        };
        let evidence = diagnosis.and_then(|diagnosis| diagnosis.evidence);
        line(&json!({
            "candidate": self.name,
            "verdict": verdict.names().0,
            "cases_run": cases_run,
            "seed": self.seed,
            "counterexample": counterexample,
            "causes": notes(self.causes()),
            "warnings": notes(&self.warnings),
            "evidence": evidence.map(|evidence| json!({"boards": evidence.boards, "wrong": evidence.wrong})),
            "observations": notes(diagnosis.map_or(&[], |diagnosis| &diagnosis.observations)),
            "detail": detail,
            "usage": usage,
        }))
    }
}

/// One line. What JSON allows as it is, but a terminal might obey, is escaped too.
pub fn line(value: &Value) -> String {
    let safe = |c: char| match escape(c.encode_utf8(&mut [0; 4])) {
        same if same.starts_with(c) => same,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    value.to_string().chars().map(safe).collect::<String>() + "\n"
}

pub fn moves(moves: &[Direction]) -> Value {
    moves.iter().map(|direction| direction.name()).collect()
}

/// The board, and whatever else is reported.
pub fn reply(Reply { cells, score, moved, legal, over }: &Reply, cols: usize) -> Value {
    let fields = [
        ("board", Some(cells.chunks(cols).collect())),
        ("score", score.map(Value::from)),
        ("moved", moved.map(Value::from)),
        ("legal", legal.as_deref().map(moves)),
        ("over", over.map(Value::from)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect::<Value>()
}

fn of_solution(solved: &Solved) -> Option<Value> {
    let found = solved.report.counterexample.as_ref()?;
    Some(json!({
        "board": found.board.to_rows(),
        "expected": found.best.tile,
        "got": found.run.output.trim_ascii(),
        "moves": moves(&found.best.moves),
    }))
}

fn usage(solved: &Solved) -> Option<Value> {
    let coverage = solved.report.coverage.as_ref()?;
    Some(
        json!({"slowest_ms": coverage.slowest.0.as_millis(), "peak_memory_kb": coverage.peak_memory >> 10}),
    )
}

fn of_engine(found: &engine::Counterexample) -> Value {
    let (before, expected, got) =
        (&found.turn.before, &found.turn.expected, found.got.as_ref().ok());
    let mut requests = String::new();
    wire::write(&found.request, &mut requests);
    json!({
        "board": before.to_rows(),
        "direction": found.turn.direction.map(Direction::name),
        "expected": reply(&got.map_or(expected.clone(), |got| expected.limited_to(got)), before.cols()),
        "got": got.map(|got| reply(got, before.cols())),
        "requests": requests.lines().collect::<Vec<_>>(),
    })
}
