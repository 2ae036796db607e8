//! An engine's counterexample as a Rust test to paste.

use crate::protocol::{Reply, Request, Step};
use crate::text::list;
use crate::verify::engine::WrongTurn;

/// A test that fails as long as the fault is there. It calls the closure `engine`. There is none
/// where chance has a part.
pub fn of(found: &WrongTurn) -> Option<String> {
    let mut lines = Vec::new();
    let name = match found.request.as_ref()? {
        Request::Key(..) => return None,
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
            if let Ok(got) = &found.got {
                let expected = Reply { moved: got.moved, won: got.won, ..found.expected() };
                lines.push(format!("assert_eq!(Reply::from(last), {});", rust_reply(&expected)));
            }
            "plays_this_game_rightly".to_owned()
        }
    };
    Some(format!("#[test]\nfn {name}() {{\n    {}\n}}", list(lines, "\n    ")))
}

fn rust_reply(Reply { cells, score, moved, legal, over, won }: &Reply) -> String {
    let moves = |moves: &Vec<_>| list(moves.iter().map(|way| format!("Direction::{way:?}")), ", ");
    let calls = [
        score.map(|score| format!(".score({score})")),
        moved.map(|moved| format!(".moved({moved})")),
        legal.as_ref().map(|legal| format!(".legal([{}])", moves(legal))),
        over.map(|over| format!(".over({over})")),
        won.map(|won| format!(".won({won})")),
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
