//! The engine protocol: one request a line, one reply a line.

use std::fmt::Write;

use super::{Reply, ReplyError, ReplyPart, Request, Step};
use crate::board::{Board, Direction};

/// Appends the lines of a request.
pub fn write(request: &Request, lines: &mut String) {
    match request {
        Request::Move(board, direction) => write_board(direction.name(), board, lines),
        Request::Game(game) => game.steps().for_each(|step| match step {
            Step::Start(board) => write_board("start", &board, lines),
            Step::Play { direction, row, col, tile } => {
                _ = writeln!(lines, "play {direction} {row} {col} {tile}");
            }
        }),
    }
}

fn write_board(word: &str, board: &Board, lines: &mut String) {
    _ = write!(lines, "{word} {} {}", board.rows(), board.cols());
    // The engine waits while this runs, and `write!` takes several times as long.
    let mut digits = itoa::Buffer::new();
    board.cells().iter().for_each(|&cell| lines.extend([" ", digits.format(cell)]));
    lines.push('\n');
}

/// Reads `CELL... [SCORE [MOVED]]`, or in a game `CELL... [SCORE [LEGAL [OVER]]]`. A dash stands
/// for anything that is not reported.
///
/// # Errors
/// With what was expected, and what stood in its place.
pub fn read(line: &str, request: &Request) -> Result<Reply, ReplyError> {
    let count = request.board().cells().len();
    let mut words = line.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let cells = words.by_ref().take(count).map(|word| field(word, ReplyPart::Board, number));
    let mut reply = Reply::new(cells.collect::<Result<Vec<_>, _>>()?);
    if reply.cells.len() < count {
        return Err(ReplyError::TooFewCells { found: reply.cells.len(), due: count });
    }
    let mut next = || words.next().filter(|&word| word != "-");
    reply.score = next().map(|word| field(word, ReplyPart::Score, number)).transpose()?;
    match request {
        Request::Move(..) => {
            reply.moved = next().map(|word| field(word, ReplyPart::Moved, flag)).transpose()?;
        }
        Request::Game(_) => {
            if let Some(word) = next() {
                reply = reply.legal(field(word, ReplyPart::Legal, directions)?);
            }
            reply.over = next().map(|word| field(word, ReplyPart::Over, flag)).transpose()?;
        }
    }
    match words.next() {
        Some(word) => Err(ReplyError::ExtraWord(word.to_owned())),
        None => Ok(reply),
    }
}

fn field<T>(word: &str, part: ReplyPart, parse: fn(&str) -> Option<T>) -> Result<T, ReplyError> {
    parse(word).ok_or_else(|| ReplyError::BadField { word: word.to_owned(), part })
}

/// A whole number. Rewards are often floats, so `4.0` is one too.
fn number(word: &str) -> Option<i64> {
    let whole = || word.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
    word.parse().ok().or_else(|| whole()?.0.parse().ok())
}

fn flag(word: &str) -> Option<bool> {
    ["0", "1"].contains(&word).then_some(word == "1")
}

fn directions(word: &str) -> Option<Vec<Direction>> {
    if word == "none" {
        Some(Vec::new())
    } else {
        word.split(',').map(|name| name.parse().ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Game, Play};

    fn one_move() -> Request {
        Request::Move("2 2".parse().unwrap(), Direction::Left)
    }

    fn game() -> Request {
        let plays = vec![Play { direction: Direction::Left, at: 1, tile: 2 }];
        Request::Game(Game { start: "2 2".parse().unwrap(), plays })
    }

    #[test]
    fn requests_are_spelled_as_documented() {
        let mut lines = String::new();
        write(&Request::Move("2 2 4 / 0 8 0".parse().unwrap(), Direction::Left), &mut lines);
        write(&game(), &mut lines);
        assert_eq!(lines, "left 2 3 2 2 4 0 8 0\nstart 1 2 2 2\nplay left 0 1 2\n");
    }

    #[test]
    fn fields_after_the_cells_are_optional() {
        let cells = || Reply::new([4, 0]);
        assert_eq!(read("4 0\r", &one_move()), Ok(cells()));
        assert_eq!(read(" 4\t0 4.0 ", &one_move()), Ok(cells().score(4)));
        assert_eq!(read("4 0 - 1", &one_move()), Ok(cells().moved(true)));
        assert_eq!(read("4 0 - - 0", &game()), Ok(cells().over(false)));
        assert_eq!(read("4 0 4 none 1", &game()), Ok(cells().score(4).legal([]).over(true)));
        let legal = [Direction::Left, Direction::Up];
        assert_eq!(read("4 0 - up,left", &game()), Ok(cells().legal(legal)));
    }

    #[test]
    fn a_malformed_reply_names_its_fault() {
        let error = |line| read(line, &one_move()).unwrap_err();
        let bad = |word: &str, part| ReplyError::BadField { word: word.to_owned(), part };
        assert_eq!(error("4"), ReplyError::TooFewCells { found: 1, due: 2 });
        assert_eq!(error("[4, 0]"), bad("[4,", ReplyPart::Board));
        assert_eq!(error("4 0 4.5"), bad("4.5", ReplyPart::Score));
        assert_eq!(error("4 0 4 True"), bad("True", ReplyPart::Moved));
        assert_eq!(error("4 0 4 1 \x1b"), ReplyError::ExtraWord("\x1b".to_owned()));
    }
}
