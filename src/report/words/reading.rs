//! Why some text is not a board, or not a request. A board's English is that of its own errors,
//! which the library prints too.

use super::describe::Describe;
use crate::board::{BoardError, MAX_SIDE, ParseError, Reason};
use crate::problem::{FormatError, Found, InputError, MAX_INPUT_TILE, MAX_N, Wanted};
use crate::protocol::script::{self, ScriptError};
use crate::protocol::{ReplyError, ReplyPart};
use crate::text::{Text, text};

impl Describe for ParseError {
    fn describe(&self) -> Text {
        let Self { line, column, reason } = self;
        let place = text!("line {line}, column {column}", "{line}행 {column}열");
        at(place, Text { en: reason.to_string(), ko: in_korean(reason) })
    }
}

/// A reason at its place. One that quotes a byte which could not be decoded has a deeper cause.
fn at(place: Text, reason: Text) -> Text {
    let undecoded = text!(
        "the file is not UTF-8, and a byte here is no character. It may be a non-breaking space: \
         type a plain one, or save the file as UTF-8",
        "파일이 UTF-8이 아니어서 여기 있는 바이트를 읽을 수 없습니다. 줄 바꿈 없는 공백일 수 있으니, 보통 \
         공백으로 고치거나 UTF-8로 저장하세요"
    );
    let is_undecoded = reason.en.contains(char::REPLACEMENT_CHARACTER);
    place.join(": ", if is_undecoded { &undecoded } else { &reason })
}

fn in_korean(reason: &Reason) -> String {
    let size = format!("보드의 행과 열은 1개부터 {MAX_SIDE}개까지입니다");
    match reason {
        Reason::NotABoard(BoardError::Size) => size,
        Reason::NotABoard(BoardError::Shape) => "칸의 수가 행과 열에 맞지 않습니다".into(),
        Reason::NotABoard(BoardError::NotATile(value)) => {
            format!("{value}은(는) 타일이 아닙니다. 빈칸은 0, 타일은 2, 4, 8, …로 쓰세요")
        }
        Reason::NotABoard(BoardError::Total) => "타일의 합은 2^53보다 작아야 합니다".into(),
        Reason::Empty => "보드가 없습니다. 숫자로 된 행이 있어야 합니다".into(),
        Reason::NotANumber(word) => {
            format!("0이나 2 같은 타일이 올 자리에 `{word}`이(가) 있습니다")
        }
        Reason::MissingCell => "이 칸 앞에 칸이 하나 빠졌습니다. 0을 쓰세요".into(),
        Reason::NeverOpened => "열린 적이 없는 괄호입니다".into(),
        Reason::NeverClosed => "닫히지 않은 괄호입니다".into(),
        Reason::SecondBoard => "여기서 두 번째 보드가 시작됩니다. 보드는 하나만 주세요".into(),
        Reason::SideBySide => "보드 여러 개가 나란히 있습니다. 보드는 하나만 주세요".into(),
        Reason::NOutOfRange(n) => format!("N이 {n}이지만, {size}"),
        Reason::ExtraRow { n } => format!("N은 {n}인데 이것은 {}번째 행입니다", n + 1),
        Reason::TooFewRows { n, found } => format!("N은 {n}인데 행이 {found}개뿐입니다"),
        Reason::UnlikeN { n, found } => format!("N대로 칸이 {n}개여야 하는데 {found}개입니다"),
        Reason::UnlikeFirstRow { cols, found } => {
            format!("첫 행처럼 칸이 {cols}개여야 하는데 {found}개입니다")
        }
    }
}

impl Describe for InputError {
    fn describe(&self) -> Text {
        let ko = match self {
            Self::NotSquare => "보드는 정사각형이어야 합니다".into(),
            Self::LargeBoard => format!("N은 {MAX_N} 이하여야 합니다"),
            Self::LargeTile => format!("타일은 {MAX_INPUT_TILE} 이하여야 합니다"),
            Self::Empty => "타일이 하나는 있어야 합니다".into(),
        };
        Text { en: self.to_string(), ko }
    }
}

impl Describe for FormatError {
    fn describe(&self) -> Text {
        let Text { en, ko } = match self.wanted {
            Wanted::Count => text!("the number of cases", "케이스의 수"),
            Wanted::Side((least, most)) => {
                text!("N, from {least} to {most}", "N({least}부터 {most}까지)")
            }
            Wanted::Direction(words) => text!("a direction ({})", "방향({})", sorted(words)),
            Wanted::Row(cells) => text!("a row of length {cells}", "{cells}칸짜리 행"),
            Wanted::Tile(most) => text!(
                "0 or a power of two from 2 to {most}",
                "0, 또는 2부터 {most}까지의 2의 거듭제곱"
            ),
            Wanted::EndOfLine => text!("the end of the line", "줄의 끝"),
            Wanted::EndAfter(count) => text!(
                "the end, as the number of cases is {count}",
                "입력의 끝(케이스의 수가 {count})"
            ),
        };
        let found = match &self.found {
            Found::Text(words) => text!("found `{words}`", "`{words}`이(가) 있습니다"),
            Found::EndOfLine => text!("the line ends", "줄이 끝납니다"),
            Found::EndOfInput => text!("the input ends", "입력이 끝납니다"),
        };
        let reason = text!("expected {en}, but", "{ko} 대신").join(" ", &found);
        at(text!("line {}", "{}행", self.line), reason)
    }
}

fn sorted(mut words: [&str; 4]) -> String {
    words.sort_unstable();
    words.join(", ")
}

impl Describe for ScriptError {
    fn describe(&self) -> Text {
        let reason = match &self.reason {
            script::ScriptReason::NotLike(form) => {
                text!("expected `{form}`", "`{form}` 형식이어야 합니다")
            }
            script::ScriptReason::NotABoard(error) => {
                Text { en: error.to_string(), ko: in_korean(&Reason::NotABoard(error.clone())) }
            }
            script::ScriptReason::Lacks(word) => {
                text!("a `{word}` line must come before it", "앞에 `{word}` 줄이 있어야 합니다")
            }
            script::ScriptReason::NotAPlay => text!(
                "a play must move something, and put a 2 or a 4 in an empty cell",
                "play는 타일을 움직이고, 빈칸에 2나 4를 놓아야 합니다"
            ),
            script::ScriptReason::NotAReply(error) => {
                let advice =
                    text!("--size gives the size of the board", "보드 크기는 --size로 지정합니다");
                let is_of_size =
                    !matches!(error, ReplyError::BadField { part: ReplyPart::Board, .. });
                error.describe().with_aside(&if is_of_size { advice } else { Text::default() })
            }
        };
        at(text!("line {}", "{}행", self.line), reason)
    }
}
