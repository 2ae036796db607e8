//! An engine's move as panels: the board before it, the right reply, and the engine's.

use super::words::Describe;
use crate::board::draw::{self, Panel};
use crate::board::{Board, Direction};
use crate::protocol::Reply;
use crate::text::{Locale, Text, text};
use crate::verify::engine::Counterexample;

pub fn of_counterexample(found: &Counterexample, locale: Locale) -> Vec<Panel> {
    let board = &found.turn.before;
    let mut panels = vec![
        before(board, found.turn.direction, locale),
        reply(&text!("expected", "정답"), &found.expected(), board.cols(), locale),
    ];
    if let Some(got) = found.checked_reply() {
        panels.push(reply(&text!("got", "실행 결과"), &got, board.cols(), locale));
    }
    panels
}

/// The board before a move, or at the start of a game.
pub fn before(board: &Board, direction: Option<Direction>, locale: Locale) -> Panel {
    let title = match direction.as_ref().map(Direction::describe) {
        Some(Text { en, ko }) => text!("move {en}", "{ko} 이동"),
        None => text!("start", "시작"),
    };
    draw::panel(title.get(locale), board.cols(), board.cells())
}

/// The cells, over whatever else is reported.
pub fn reply(title: &Text, reply: &Reply, cols: usize, locale: Locale) -> Panel {
    let score = |score| text!("score {score}", "점수 {score}");
    let moved = |moved| {
        if moved { text!("moved", "이동함") } else { text!("not moved", "이동 없음") }
    };
    let over =
        |over| if over { text!("over", "게임 끝") } else { text!("not over", "진행 중") };
    let legal = |moves: &[Direction]| {
        let moves = match moves {
            [] => text!("none", "없음"),
            _ => Text::list(moves.iter().map(Direction::describe), " "),
        };
        text!("legal:", "가능:").join(" ", &moves)
    };
    let notes = [
        reply.score.map(score),
        reply.moved.map(moved),
        reply.get_legal().map(legal),
        reply.over.map(over),
    ];

    let mut panel = draw::panel(title.get(locale), cols, &reply.cells);
    panel.extend(notes.iter().flatten().map(|note| note.get(locale).to_owned()));
    panel
}
