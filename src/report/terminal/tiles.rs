//! Draws a sequence of moves as boards in the game's colours, with the merges marked.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::screen::Screen;
use crate::board::{Board, Direction, origins};
use crate::report::words::Describe;
use crate::text::{Text, text};

/// The game's colours from an empty cell up to 2048 and beyond, in the 256-colour palette that
/// every terminal has: the background, then the text.
const COLOURS: [(u8, u8); 13] = [
    (250, 244),
    (255, 238),
    (230, 238),
    (216, 232),
    (209, 232),
    (203, 231),
    (196, 231),
    (229, 232),
    (228, 232),
    (227, 232),
    (226, 232),
    (220, 232),
    (236, 231),
];

/// `boards` holds the start, and the board after each of `moves`. Of a board with more than
/// `max_side` rows or columns, or more than fit, the part around the winning tile is drawn.
pub fn sequence(screen: Screen, boards: &[Board], moves: &[Direction], max_side: usize) -> String {
    let last = &boards[moves.len()];
    let digits = last.largest().to_string().len();
    let (rows, cols) =
        (last.rows().min(max_side), last.cols().min(max_side).min(screen.width / (digits + 1)));

    // The winning tile is followed back, through the half of it that lay nearer the wall.
    let mut focus = last.cells().iter().position(|&cell| cell == last.largest()).unwrap_or(0);
    let mut frames = Vec::new();
    for (nth, board) in boards.iter().enumerate().rev() {
        let window = (
            around(focus / board.cols(), rows, board.rows()),
            around(focus % board.cols(), cols, board.cols()),
        );
        let (title, origins) = match nth.checked_sub(1) {
            Some(previous) => (
                title(nth, moves[previous]),
                origins::of_tiles(&boards[previous], moves[previous], board),
            ),
            None => (text!("start", "시작"), Vec::new()),
        };
        let is_merged =
            |at| origins.iter().any(|origin| origin.at == at && origin.partner.is_some());
        let row = |row| {
            let cells = window
                .1
                .clone()
                .map(|col| tile(board.at(row, col), digits, is_merged(row * board.cols() + col)));
            cells.collect::<String>()
        };
        frames.push(
            [title.get(screen.locale).to_owned()]
                .into_iter()
                .chain(window.0.clone().map(row))
                .collect(),
        );
        focus =
            origins.iter().find(|origin| origin.at == focus).map_or(focus, |origin| origin.from);
    }
    frames.reverse();

    let mut legend = match moves.len() {
        0 => text!("No move makes a larger tile.", "어떻게 움직여도 더 큰 타일은 나오지 않습니다."),
        _ => text!("* marks a merge.", "*는 합쳐진 타일입니다."),
    };
    if (rows, cols) != (last.rows(), last.cols()) {
        let part = text!(
            "Drawn: the {rows}x{cols} cells around the winning tile.",
            "정답 타일 주변 {rows}x{cols}칸만 그렸습니다."
        );
        legend = legend.join(" ", &part);
    }
    screen.in_rows(&frames) + &screen.wrap("", &legend)
}

fn title(nth: usize, direction: Direction) -> Text {
    let arrow = ['←', '→', '↑', '↓'][direction as usize];
    Text::verbatim(format!("{nth} {arrow}")).join(" ", &direction.describe())
}

/// `count` of `side` lines, with `focus` as near their middle as can be.
pub fn around(focus: usize, count: usize, side: usize) -> Range<usize> {
    let start = focus.saturating_sub(count / 2).min(side - count);
    start..start + count
}

fn tile(value: u64, digits: usize, is_merged: bool) -> String {
    let (background, text) = COLOURS[usize::from(Board::exponent(value)).min(COLOURS.len() - 1)];
    let style = Style::new()
        .bg_color(Some(Ansi256Color(background).into()))
        .fg_color(Some(Ansi256Color(text).into()));
    let (style, mark) = if is_merged { (style.bold(), '*') } else { (style, ' ') };
    let label = if value == 0 { ".".to_owned() } else { value.to_string() };
    format!("{style}{label:>digits$}{mark}{style:#}")
}
