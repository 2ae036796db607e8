//! Files of protocol lines: requests that were saved, and the log of a game.

use super::{Game, Input, Mode, Play, Reply, ReplyError, Request, wire};
use crate::board::{Board, BoardError, Direction, Size};
use crate::implementations::board_after;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    pub line: usize,
    pub reason: ScriptReason,
}

/// The words in it are not yet escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptReason {
    /// The line does not have this form.
    NotLike(&'static str),
    NotABoard(BoardError),
    /// It needs a line that begins with this word before it.
    Lacks(&'static str),
    /// Nothing moves, or the new tile is no 2 or 4 in an empty cell.
    NotAPlay,
    NotAReply(ReplyError),
}

/// One line of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub line: usize,
    pub input: Input,
    pub reply: Reply,
}

/// Each line that is neither blank nor a comment: its number, its first word, and the rest.
fn lines(text: &str) -> impl Iterator<Item = (usize, String, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(|(number, line)| {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (number, word.to_ascii_lowercase(), rest)
    })
}

/// The entries of a log of games on boards of this size.
pub fn log(text: &str, (rows, cols): Size) -> impl Iterator<Item = Result<LogEntry, ScriptError>> {
    lines(text).map(move |(line, word, rest)| {
        let error = |reason| ScriptError { line, reason };
        let input = match word.parse() {
            Ok(direction) => Input::Key(direction),
            Err(_) if word == "reset" => Input::Reset { rows, cols },
            Err(_) => return Err(error(ScriptReason::NotLike("reset|left|right|up|down CELL..."))),
        };
        let reply = wire::read(rest, rows * cols, Mode::Play);
        Ok(LogEntry { line, input, reply: reply.map_err(ScriptReason::NotAReply).map_err(error)? })
    })
}

/// Whether a text holds requests, and not bare boards.
pub fn holds_requests(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, word, rest)| {
        let is_request = ["start", "load", "reset"].contains(&&*word);
        (is_request || word.parse::<Direction>().is_ok()) && !rest.is_empty()
    })
}

/// Reads what [`wire::write`] writes.
///
/// # Errors
/// With the first line that is no request, or that breaks the rules of a game.
pub fn requests(text: &str) -> Result<Vec<Request>, ScriptError> {
    let mut reader = Reader::default();
    for (line, word, rest) in lines(text) {
        reader.add(&word, rest).map_err(|reason| ScriptError { line, reason })?;
    }
    reader.press_loaded();
    Ok(reader.requests)
}

#[derive(Default)]
struct Reader {
    requests: Vec<Request>,
    /// What a `key` or a `play` would move.
    loaded: Option<Board>,
    played: Option<Board>,
}

impl Reader {
    /// A board that failed to load is saved with no key. It is loaded again only if it has one.
    fn press_loaded(&mut self) {
        self.requests.extend(self.loaded.take().map(|board| Request::Key(board, Direction::Left)));
    }

    fn add(&mut self, word: &str, rest: &str) -> Result<(), ScriptReason> {
        match word {
            // Every run holds resets.
            "reset" => (),
            "load" => {
                self.press_loaded();
                self.loaded = Some(board(rest)?);
            }
            "key" => {
                let direction =
                    rest.trim().parse().or(Err(ScriptReason::NotLike("key DIRECTION")))?;
                let board = self.loaded.take().ok_or(ScriptReason::Lacks("load"))?;
                self.requests.push(Request::Key(board, direction));
            }
            "start" => {
                let start = self.played.insert(board(rest)?).clone();
                self.requests.push(Request::Game(Game { start, plays: Vec::new() }));
            }
            "play" => match (self.requests.last_mut(), &mut self.played) {
                (Some(Request::Game(game)), Some(board)) => game.plays.push(play(rest, board)?),
                _ => return Err(ScriptReason::Lacks("start")),
            },
            _ => {
                let direction = word.parse().or(Err(ScriptReason::NotLike(MOVE)))?;
                self.requests.push(Request::Move(board(rest)?, direction));
            }
        }
        Ok(())
    }
}

const MOVE: &str = "left|right|up|down|start|load ROWS COLS CELL...";

fn numbers(text: &str) -> Option<Vec<u64>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn board(text: &str) -> Result<Board, ScriptReason> {
    let numbers = numbers(text).unwrap_or_default();
    let [rows, cols, ref cells @ ..] = numbers[..] else { return Err(ScriptReason::NotLike(MOVE)) };
    let side = |side: u64| side.try_into().unwrap_or(0);
    Board::new(side(rows), side(cols), cells).map_err(ScriptReason::NotABoard)
}

/// Reads a play, and makes it.
fn play(text: &str, board: &mut Board) -> Result<Play, ScriptReason> {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
    let (Ok(direction), Some(&[row, col, tile])) = (word.parse(), numbers(rest).as_deref()) else {
        return Err(ScriptReason::NotLike("play DIRECTION ROW COL TILE"));
    };
    let slid = board_after(board, direction);
    let is_inside = row < slid.rows() as u64 && col < slid.cols() as u64;
    let at = is_inside.then(|| row as usize * slid.cols() + col as usize);
    let at = at.filter(|&at| slid != *board && slid.cells()[at] == 0 && [2, 4].contains(&tile));
    let at = at.ok_or(ScriptReason::NotAPlay)?;
    *board = slid.with(at, tile);
    Ok(Play { direction, at, tile })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_read_back_as_they_were_written() {
        let text = "up 1 2 2 0\nstart 1 2 2 2\nplay left 0 1 4\nload 2 1 0 8\nkey down\n";
        let mut written = String::new();
        requests(text).unwrap().iter().for_each(|request| wire::write(request, &mut written));
        assert_eq!(written, text);
    }

    #[test]
    fn a_line_that_breaks_the_rules_is_refused_by_its_number() {
        let error = |text| requests(text).map_err(|error| (error.line, error.reason)).unwrap_err();
        assert_eq!(error("\nkey left"), (2, ScriptReason::Lacks("load")));
        assert_eq!(error("left 1 2 2"), (1, ScriptReason::NotABoard(BoardError::Shape)));
        for play in ["left 0 0 2", "left 0 2 2", "up 0 1 2", "left 0 1 8"] {
            let text = format!("start 1 2 2 2\nplay {play}");
            assert_eq!(requests(&text).unwrap_err().reason, ScriptReason::NotAPlay, "{play}");
        }
    }
}
