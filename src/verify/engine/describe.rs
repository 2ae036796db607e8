//! An engine's counterexample as plain text: expected beside got.

use super::Counterexample;
use crate::board::draw;
use crate::protocol::{Reply, Request, Step};
use crate::text::list;

impl Counterexample {
    /// The board before the failing turn, the right reply, and the engine's if it gave one.
    pub fn panels(&self) -> Vec<Vec<String>> {
        let (before, expected) = (&self.turn.before, &self.turn.expected);
        let title = self.turn.direction.map_or("start".to_owned(), |way| format!("move {way}"));
        let mut panels = vec![draw::panel(&title, before.cols(), before.cells())];
        match &self.got {
            Ok(got) => panels.extend([
                expected.limited_to(got).panel("expected", before.cols()),
                got.limited_to(expected).panel("got", before.cols()),
            ]),
            Err(_) => panels.push(expected.panel("expected", before.cols())),
        }
        panels
    }

    /// A Rust test that fails as long as the fault is there. It calls the closure `engine`.
    pub fn rust_test(&self) -> String {
        let mut lines = Vec::new();
        let name = match &self.request {
            Request::Move(board, direction) => {
                lines.push("use oracle2048::{Direction, EngineCheck};".to_owned());
                lines.push(format!("let board = \"{board}\".parse().unwrap();"));
                lines.push(format!(
                    "EngineCheck::new().check(&board, Direction::{direction:?}, engine).unwrap();"
                ));
                format!("moves_{direction}_rightly")
            }
            Request::Game(game) => {
                lines.push("use oracle2048::*;".to_owned());
                lines.push("let [.., last] = [".to_owned());
                lines.extend(game.steps().map(|step| format!("    {},", rust_step(step))));
                lines.push("]".to_owned());
                lines.push(".each_ref()".to_owned());
                lines.push(".map(engine);".to_owned());
                if let Ok(got) = &self.got {
                    let expected = Reply { moved: got.moved, ..self.turn.expected.limited_to(got) };
                    lines
                        .push(format!("assert_eq!(Reply::from(last), {});", rust_reply(&expected)));
                }
                "plays_this_game_rightly".to_owned()
            }
        };
        format!("#[test]\nfn {name}() {{\n    {}\n}}", list(lines, "\n    "))
    }
}

fn rust_reply(Reply { cells, score, moved, legal, over }: &Reply) -> String {
    let moves = |moves: &Vec<_>| list(moves.iter().map(|way| format!("Direction::{way:?}")), ", ");
    let calls = [
        score.map(|score| format!(".score({score})")),
        moved.map(|moved| format!(".moved({moved})")),
        legal.as_ref().map(|legal| format!(".legal([{}])", moves(legal))),
        over.map(|over| format!(".over({over})")),
    ];
    format!("Reply::new({cells:?}){}", list(calls.into_iter().flatten(), ""))
}

fn rust_step(step: Step) -> String {
    match step {
        Step::Start(board) => format!("Step::Start(\"{board}\".parse().unwrap())"),
        Step::Play { direction, row, col, tile } => format!(
            "Step::Play {{ direction: Direction::{direction:?}, row: {row}, col: {col}, tile: {tile} }}"
        ),
    }
}
