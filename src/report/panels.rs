//! An engine's move as panels: the board before it, the right reply, and the engine's.
//! The counts of its new tiles are drawn here too.

use super::words::Describe;
use crate::board::draw::{self, Panel};
use crate::board::{Board, Direction};
use crate::protocol::{Reply, TurnKind};
use crate::text::{Locale, Text, text};
use crate::verify::engine::WrongTurn;
use crate::verify::engine::play::NewTiles;

pub fn of_counterexample(found: &WrongTurn, locale: Locale) -> Vec<Panel> {
    let board = &found.turn.before;
    let mut panels = vec![
        match found.turn.kind {
            TurnKind::Reset => draw::panel(
                text!("last game", "이전 게임").get(locale),
                board.cols(),
                board.cells(),
            ),
            _ => before(board, found.turn.direction, locale),
        },
        reply(&text!("expected", "정답"), &found.expected(), board.cols(), locale),
    ];
    let open = match found.open_tiles() {
        0 => None,
        1 => Some(text!("+ one 2 or 4", "+ 2나 4 하나")),
        _ => Some(text!("+ two 2s or 4s", "+ 2나 4 둘")),
    };
    open.iter().for_each(|open| panels[1].insert(1 + board.rows(), open.get(locale).to_owned()));
    if let Some(got) = found.checked_reply() {
        panels.push(reply(&text!("got", "실행 결과"), &got, board.cols(), locale));
    }
    panels
}

/// The board before a move, or at the start of a game.
pub fn before(board: &Board, direction: Option<Direction>, locale: Locale) -> Panel {
    let title = direction.map_or(text!("start", "시작"), moving);
    draw::panel(title.get(locale), board.cols(), board.cells())
}

/// The title of a board that is to be moved.
pub fn moving(direction: Direction) -> Text {
    let Text { en, ko } = direction.describe();
    text!("move {en}", "{ko} 이동")
}

/// The cells, over whatever else is reported.
pub fn reply(title: &Text, reply: &Reply, cols: usize, locale: Locale) -> Panel {
    let score = |score| text!("score {score}", "점수 {score}");
    let moved = |moved| {
        if moved { text!("moved", "이동함") } else { text!("not moved", "이동 없음") }
    };
    let over =
        |over| if over { text!("over", "게임 끝") } else { text!("not over", "진행 중") };
    let won = |won| if won { text!("won", "승리") } else { text!("not won", "승리 전") };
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
        reply.won.map(won),
    ];

    let mut panel = draw::panel(title.get(locale), cols, &reply.cells);
    panel.extend(notes.iter().flatten().map(|note| note.get(locale).to_owned()));
    panel
}

/// The share of 4s as bars, and each cell's tiles against its fair share. `!` marks what is off.
pub fn of_new_tiles(tiles: &NewTiles, locale: Locale) -> Vec<Panel> {
    const BAR: f64 = 20.0;
    if !tiles.is_judged() {
        return Vec::new();
    }
    let mark = |is_off| if is_off { '!' } else { ' ' };
    let seen = tiles.fours as f64 / tiles.count as f64;
    let longest = seen.max(tiles.four_odds.unwrap_or(0.0)).max(0.2);
    let bar = |label: Text, share: f64, is_off| {
        let bar = "#".repeat((share / longest * BAR).round() as usize);
        format!("{} {:5.1}%{} {bar}", label.get(locale), 100.0 * share, mark(is_off))
    };
    let title = text!("4s: {} of {} new tiles", "4의 개수: {}/{}", tiles.fours, tiles.count);
    let mut fours = vec![title.get(locale).to_owned()];
    fours.extend(tiles.four_odds.map(|odds| bar(text!("due ", "기대"), odds, false)));
    fours.push(bar(text!("seen", "관찰"), seen, tiles.has_wrong_odds()));

    let title = text!("tiles by cell, as % of a fair share", "칸별 타일 수(공평한 몫의 %)");
    let boards = tiles.boards.iter().filter(|board| board.cells.iter().any(|cell| cell.due > 0.0));
    let landings = boards.map(|board| {
        let cells = board.cells.iter().map(|&cell| match cell.due > 0.0 {
            true => {
                format!("{:.0}{}", 100.0 * cell.seen as f64 / cell.due, mark(tiles.is_off(cell)))
            }
            false => "- ".to_owned(),
        });
        draw::panel(title.get(locale), board.cols, &cells.collect::<Vec<_>>())
    });
    [fours].into_iter().chain(landings).collect()
}
