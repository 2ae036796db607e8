//! An engine's defects: which part is wrong, and which law that breaks.

use super::describe::{Describe, Identify};
use crate::board::Direction;
use crate::protocol::{ReplyPart, TurnKind};
use crate::text::{Text, text};
use crate::verify::engine::{Breach, Defect, ReplyLaw};

/// Names what is wrong, in the `nth` defect of `count`.
pub fn heading(defect: &Defect, nth: usize, count: usize) -> Text {
    let is_of_new_tile =
        |law: ReplyLaw| (ReplyLaw::NewTileMissing..=ReplyLaw::WrongNewTile).contains(&law);
    let wrong = |Text { en, ko }| text!("Wrong in {en}", "틀린 곳: {ko}");
    let what = match &defect.example {
        None => wrong(text!("the odds of its new tiles", "새 타일의 확률")),
        Some(_) if defect.is_a_stop() => wrong(text!("the end of the game", "게임의 끝")),
        Some(found) => match (found.wrong_part(), found.turn.kind) {
            (None, _) => text!("No reply to this request", "응답을 받지 못한 요청"),
            (Some(part), TurnKind::Reset | TurnKind::Load) => {
                wrong(part.describe()).with_aside(&text!("in a new game", "새 게임"))
            }
            _ if found.law().is_some_and(is_of_new_tile) => wrong(text!("the new tile", "새 타일")),
            (Some(part), _) => wrong(part.describe()),
        },
    };
    let number = (count > 1).then(|| text!("{} of {count}.", "{}/{count}.", nth + 1));
    let behind = text!("as it will be once the first is mended", "첫 번째 문제를 고친 뒤의 모습");
    let behind = if defect.is_behind_adapter { behind } else { Text::default() };
    number.unwrap_or_default().join(" ", &what).with_aside(&behind)
}

impl Identify for ReplyPart {
    fn id(&self) -> &'static str {
        ["board", "score", "moved", "legal", "over", "won"][*self as usize]
    }
}

impl Identify for ReplyLaw {
    fn id(&self) -> &'static str {
        self.into()
    }
}

impl Describe for ReplyLaw {
    fn describe(&self) -> Text {
        let (en, ko) = match self {
            Self::WrongCellCount => {
                ("The reply has the wrong number of cells", "응답의 칸 수가 틀립니다")
            }
            Self::NotATile => {
                ("A cell holds a number that is no tile", "타일이 될 수 없는 값이 칸에 있습니다")
            }
            Self::TileLeavesLine => {
                ("A tile leaves its row or column", "타일이 자기 행이나 열을 벗어납니다")
            }
            Self::TileLost => (
                "A tile is lost: a line adds up to less than before",
                "타일이 사라져 줄의 합이 줄어듭니다",
            ),
            Self::TileGained => (
                "A tile appears or grows: a line adds up to more than before",
                "타일이 생기거나 커져 줄의 합이 늘어납니다",
            ),
            Self::GapLeft => (
                "A gap is left: a tile stops short of the wall, or of the next tile",
                "빈칸이 남습니다. 타일이 벽이나 앞 타일까지 가지 않습니다",
            ),
            Self::PairUnmerged => {
                ("Equal tiles meet and do not merge", "같은 타일이 만나도 합쳐지지 않습니다")
            }
            Self::TooManyMerges => {
                ("Tiles merge that should not", "합쳐지면 안 되는 타일이 합쳐집니다")
            }
            Self::TilesOutOfOrder => {
                ("The tiles of a line end up in the wrong order", "한 줄의 타일 순서가 틀립니다")
            }
            Self::NewTileMissing => {
                ("Tiles move, and no new one is seen", "타일이 움직였는데 새 타일이 없습니다")
            }
            Self::NewTileUnearned => (
                "Nothing moves, and a new tile comes all the same",
                "아무것도 움직이지 않았는데 새 타일이 생깁니다",
            ),
            Self::SeveralNewTiles => {
                ("More than one new tile appears", "새 타일이 둘 이상 생깁니다")
            }
            Self::WrongNewTile => {
                ("The new tile is not the 2 or 4 that is due", "새 타일이 와야 할 2나 4가 아닙니다")
            }
            Self::WrongStart => (
                "A new game does not hold just two tiles, each a 2 or a 4",
                "새 게임의 타일이 2 또는 4짜리 두 개가 아닙니다",
            ),
            Self::NotAsLoaded => {
                ("The board is not the one that was given", "보드가 주어진 것과 다릅니다")
            }
            Self::ScoreTooLow => (
                "The score is too low: each merge adds the tile that it makes",
                "점수가 낮습니다. 합칠 때마다 새로 생긴 타일의 값을 더해야 합니다",
            ),
            Self::ScoreTooHigh => (
                "The score is too high: it starts at 0, and only merges add to it",
                "점수가 높습니다. 0에서 시작해 합칠 때만 올라야 합니다",
            ),
            Self::MovedWhenIdle => (
                "It says that it moved, and nothing did",
                "아무것도 움직이지 않았는데 이동했다고 합니다",
            ),
            Self::IdleWhenMoved => (
                "It says that nothing moved, and something did",
                "움직였는데 이동하지 않았다고 합니다",
            ),
            Self::LegalMoveMissing => (
                "A move that would change the board is not listed as legal",
                "보드를 바꾸는 이동이 가능한 이동에서 빠집니다",
            ),
            Self::IdleMoveListed => (
                "A move that would change nothing is listed as legal",
                "보드를 바꾸지 못하는 이동이 가능한 이동에 들어 있습니다",
            ),
            Self::OverTooSoon => (
                "It says that the game is over, and a move is left",
                "움직일 수 있는데 게임이 끝났다고 합니다",
            ),
            Self::StopsTooSoon => (
                "The game stops too early: a move is left, and its key does nothing",
                "게임이 너무 일찍 멈춥니다. 움직일 수 있는데도 키에 반응하지 않습니다",
            ),
            Self::NotOver => (
                "No move is left, and it says that the game goes on",
                "움직일 수 없는데 게임이 끝나지 않았다고 합니다",
            ),
            Self::WonTooSoon => (
                "It says that the game is won, and the winning tile has not been made",
                "승리 타일을 만들지 않았는데 이겼다고 합니다",
            ),
            Self::NotWon => (
                "The winning tile has been made, and it says that the game is not won",
                "승리 타일을 만들었는데 이기지 않았다고 합니다",
            ),
        };
        Text { en: en.into(), ko: ko.into() }
    }
}

impl Describe for Breach {
    fn describe(&self) -> Text {
        let Self { law, count, directions, line, largest } = self;
        let moving = match Text::list(directions.iter().map(Direction::describe), ", ") {
            _ if directions.is_empty() => Text::default(),
            _ if directions.len() == 4 => text!("in every direction", "모든 방향"),
            Text { en, ko } => text!("moving {en}", "{ko} 방향"),
        };
        let horizontal = directions.iter().filter(|way| way.is_horizontal()).count();
        let line =
            line.filter(|_| *count >= 3).map(|index| index + 1).map(|number| match horizontal {
                0 => text!("always in column {number}", "언제나 {number}번째 열"),
                _ if horizontal == directions.len() => {
                    text!("always in row {number}", "언제나 {number}번째 행")
                }
                _ => text!("always in row or column {number}", "언제나 {number}번째 행 또는 열"),
            });
        let values = match *largest {
            _ if *count < 3 => Text::default(),
            (least, _) if least > 8 => {
                text!(
                    "always with a tile of {least} or more",
                    "언제나 {least} 이상의 타일이 있을 때"
                )
            }
            _ if directions.is_empty() => Text::default(),
            (_, most) if *count >= 10 && most <= 4 => {
                text!("never with a tile above {most}", "언제나 {most} 이하의 타일만 있을 때")
            }
            _ => text!("with small tiles too", "작은 타일에서도"),
        };
        let often = match count {
            1 => text!("Seen once", "1번 관찰"),
            _ => text!("Seen {count} times", "{count}번 관찰"),
        };
        let seen = often.join(": ", &Text::list([moving, line.unwrap_or_default(), values], "; "));
        law.describe().join(". ", &seen).join("", &Text::verbatim("."))
    }
}
