//! The engine protocol: one request a line, one reply a line.

use std::fmt::Write;

use super::{Input, Mode, Reply, ReplyError, ReplyPart, Request, Step};
use crate::board::{Board, Direction};
use crate::text::list;

/// The reply to a request that an engine does not support.
pub const UNSUPPORTED: &str = "?";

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
        Request::Key(board, direction) => {
            write_board("load", board, lines);
            write_input(&Input::Key(*direction), lines);
        }
    }
}

/// Appends one line for an engine that plays by itself.
pub fn write_input(input: &Input, lines: &mut String) {
    match input {
        Input::Reset { rows, cols } => _ = writeln!(lines, "reset {rows} {cols}"),
        Input::Key(direction) => _ = writeln!(lines, "key {direction}"),
        Input::Load(board) => write_board("load", board, lines),
    }
}

fn write_board(word: &str, board: &Board, lines: &mut String) {
    _ = write!(lines, "{word} {} {}", board.rows(), board.cols());
    // The engine waits while this runs, and `write!` takes several times as long.
    let mut digits = itoa::Buffer::new();
    board.cells().iter().for_each(|&cell| lines.extend([" ", digits.format(cell)]));
    lines.push('\n');
}

/// What may follow the cells of a reply, in order.
fn fields(mode: Mode) -> &'static [ReplyPart] {
    use ReplyPart::{Legal, Moved, Over, Score, Won};
    match mode {
        Mode::Moves => &[Score, Moved, Legal, Over],
        Mode::Games => &[Score, Legal, Over],
        Mode::Play => &[Score, Legal, Over, Won],
    }
}

/// A reply as a line.
pub fn line_of(reply: &Reply, mode: Mode) -> String {
    let flag = |flag: bool| u8::from(flag).to_string();
    let moves =
        |moves: &[Direction]| if moves.is_empty() { "none".into() } else { list(moves, ",") };
    let word = |part: &ReplyPart| match part {
        ReplyPart::Board => Some(list(&reply.cells, " ")),
        ReplyPart::Score => reply.score.map(|score| score.to_string()),
        ReplyPart::Moved => reply.moved.map(flag),
        ReplyPart::Legal => reply.get_legal().map(moves),
        ReplyPart::Over => reply.over.map(flag),
        ReplyPart::Won => reply.won.map(flag),
    };
    let words = [ReplyPart::Board].iter().chain(fields(mode)).map(word);
    list(words.map(|word| word.unwrap_or("-".into())), " ").trim_end_matches(" -").to_owned() + "\n"
}

/// Reads `count` cells, and the fields that follow them. A dash stands for one that is not reported.
///
/// # Errors
/// With what was expected, and what stood in its place.
pub fn read(line: &str, count: usize, mode: Mode) -> Result<Reply, ReplyError> {
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
    let mut reply = Reply::new([0; 0]);
    reply.cells.reserve_exact(count);
    for word in words.by_ref().take(count) {
        match number(word) {
            Some(cell) => reply.cells.push(cell),
            None if word == "-" || flag(word).is_some() || directions(word).is_some() => break,
            None => return Err(ReplyError::BadField { word: word.into(), part: ReplyPart::Board }),
        }
    }
    if reply.cells.len() < count {
        return Err(ReplyError::TooFewCells { found: reply.cells.len(), due: count });
    }
    for (&part, word) in fields(mode).iter().zip(words.by_ref()).filter(|&(_, word)| word != "-") {
        match part {
            ReplyPart::Board => (),
            ReplyPart::Score => reply.score = Some(field(word, part, number)?),
            ReplyPart::Moved => reply.moved = Some(field(word, part, flag)?),
            ReplyPart::Legal => reply = reply.legal(field(word, part, directions)?),
            ReplyPart::Over => reply.over = Some(field(word, part, flag)?),
            ReplyPart::Won => reply.won = Some(field(word, part, flag)?),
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
    let is = |digit, name| word == digit || word.eq_ignore_ascii_case(name);
    (is("1", "true") || is("0", "false")).then(|| is("1", "true"))
}

fn directions(word: &str) -> Option<Vec<Direction>> {
    if word.eq_ignore_ascii_case("none") {
        Some(Vec::new())
    } else {
        word.split(',').map(|name| name.parse().ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Game, Play};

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
        assert_eq!(read("4 0\r", 2, Mode::Moves), Ok(cells()));
        assert_eq!(read(" 4\t0 4.0 ", 2, Mode::Moves), Ok(cells().score(4)));
        assert_eq!(read("4 0 - 1", 2, Mode::Moves), Ok(cells().moved(true)));
        assert_eq!(read("4 0 - - 0", 2, Mode::Games), Ok(cells().over(false)));
        assert_eq!(read("4 0 4 none 1", 2, Mode::Games), Ok(cells().score(4).legal([]).over(true)));
        let legal = [Direction::Left, Direction::Up];
        assert_eq!(read("4 0 - up,left", 2, Mode::Games), Ok(cells().legal(legal)));
    }

    #[test]
    fn flags_are_digits_or_words_in_any_case() {
        let reply = Reply::new([4, 0]).over(false).won(true);
        assert_eq!(read("4 0 - - False TRUE", 2, Mode::Play), Ok(reply.clone()));
        assert_eq!(line_of(&reply, Mode::Play), "4 0 - - 0 1\n");
        assert_eq!(line_of(&Reply::new([4, 0]).score(4), Mode::Play), "4 0 4\n");
    }

    #[test]
    fn a_malformed_reply_names_its_fault() {
        let error = |line| read(line, 2, Mode::Moves).unwrap_err();
        let bad = |word: &str, part| ReplyError::BadField { word: word.to_owned(), part };
        assert_eq!(error("4"), ReplyError::TooFewCells { found: 1, due: 2 });
        assert_eq!(error("[4, 0]"), bad("[4,", ReplyPart::Board));
        assert_eq!(error("4 0 4.5"), bad("4.5", ReplyPart::Score));
        assert_eq!(error("4 0 4 yes"), bad("yes", ReplyPart::Moved));
        assert_eq!(error("4 - 1"), ReplyError::TooFewCells { found: 1, due: 2 });
        assert_eq!(error("4 0 4 1 - 0 \x1b"), ReplyError::ExtraWord("\x1b".to_owned()));
    }
}
