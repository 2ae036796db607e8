//! What was checked of an engine, a line for each thing.

use super::describe::Describe;
use crate::board::Direction;
use crate::cases::engine::{Claim, Content};
use crate::protocol::{Mode, ReplyPart};
use crate::text::{Text, counted, list, text};
use crate::verify::engine::play::NewTiles;
use crate::verify::engine::{EngineCoverage, Tally};

pub fn of_engine(coverage: &EngineCoverage) -> Vec<Text> {
    let EngineCoverage { mode, claims, own, tally, new_tiles, .. } = coverage;
    let parts = |label: Text, parts: Vec<ReplyPart>| {
        (!parts.is_empty())
            .then(|| label.join(": ", &Text::list(parts.iter().map(ReplyPart::describe), ", ")))
    };
    let untested =
        text!("reported, but no case put it to the test", "보고되었지만 확인할 기회가 없던 항목");
    let mut lines = Vec::from_iter((*own > 0).then(|| Text {
        en: counted(*own, "case") + " of your own",
        ko: format!("직접 준 케이스 {own}개"),
    }));
    lines.extend(claims.iter().map(Claim::describe));
    lines.extend(met(*mode, tally));
    lines.extend(new_tiles.as_ref().map(NewTiles::describe));
    lines.extend(parts(text!("compared", "비교한 항목"), tally.compared().collect()));
    lines.extend(parts(untested, tally.unchecked().collect()));
    lines
}

fn met(mode: Mode, tally: &Tally) -> Vec<Text> {
    let Tally { moves, idle, idle_on_full_boards, resets, loads, endings, wins, largest, .. } =
        tally;
    let outcomes = text!(
        "games ended: {endings}; wins: {wins}; largest tile made: {largest}",
        "끝난 게임 {endings}판, 승리 {wins}번, 만든 최대 타일 {largest}"
    );
    match mode {
        Mode::Moves => vec![text!(
            "idle moves: {idle}; boards with no move left: {endings}",
            "보드가 그대로인 이동 {idle}번, 더 움직일 수 없는 보드 {endings}개"
        )],
        Mode::Games => {
            let keys = text!(
                "moves: {moves}; idle keys: 0 (`--play` presses those, and plays to a win)",
                "이동 {moves}번, 헛도는 키 0번(헛도는 키와 승리는 `--play`가 확인)"
            );
            vec![keys, outcomes]
        }
        Mode::Play => {
            let starts = text!(
                "new games: {resets}; boards loaded: {loads}",
                "새 게임 {resets}판, 불러온 보드 {loads}개"
            );
            let keys = text!(
                "keys: {moves}; idle keys: {idle}, of which {idle_on_full_boards} on full boards",
                "키 {moves}번, 그중 헛도는 키 {idle}번(가득 찬 보드에서 {idle_on_full_boards}번)"
            );
            vec![starts, keys, outcomes]
        }
    }
}

impl Describe for NewTiles {
    fn describe(&self) -> Text {
        let count = self.count;
        let tested = match self.four_odds {
            _ if !self.is_judged() => {
                return text!(
                    "new tiles: their odds were not tested",
                    "새 타일: 확률은 검정하지 않음"
                );
            }
            Some(_) => text!("the odds of a 4 and of each cell", "4의 확률과 칸별 확률"),
            None => text!("the odds of each cell", "칸별 확률"),
        };
        let Text { en, ko } = tested;
        let strength = match self.has_enough() {
            true => text!(
                "a false alarm in under one run in a million",
                "잘못된 경보는 백만 번에 한 번 미만"
            ),
            false => text!("too few to show a small bias", "작은 치우침을 찾기에는 부족함"),
        };
        text!("new tiles: {count} tested for {en}", "새 타일 {count}개로 {ko} 검정")
            .with_aside(&strength)
    }
}

impl Describe for Claim {
    fn describe(&self) -> Text {
        let Self { sizes, content, directions, count, needed } = self;
        let sizes = list(sizes.iter().map(|(rows, cols)| format!("{rows}x{cols}")), ", ");
        let axis = match directions {
            [way] => way.describe(),
            [Direction::Left, _] => text!("left and right", "좌우"),
            [Direction::Up, _] => text!("up and down", "상하"),
            _ => Text::default(),
        };
        let claim = Text::verbatim(sizes).join(": ", &cases(*content, *count)).join(", ", &axis);
        if count == needed || matches!(content, Content::RandomBoards | Content::RandomGames) {
            return claim;
        }
        claim.with_aside(&text!(
            "only a sample: {count} of {needed}",
            "{needed}개 중 표본 {count}개만"
        ))
    }
}

fn cases(content: Content, count: usize) -> Text {
    match content {
        Content::EachTile(tile) => text!(
            "each tile up to {tile}, alone and made by a merge",
            "{tile}까지의 모든 타일(단독, 합치기)"
        ),
        Content::TwoTiles => {
            text!("every placing of up to two small tiles", "작은 타일 두 개 이하의 모든 배치")
        }
        Content::LoneLines(length) => text!(
            "every line of {length} small cells alone, in every position",
            "작은 칸 {length}개로 된 모든 줄(단독, 모든 위치)"
        ),
        Content::EveryLine(tile) => text!(
            "every line of tiles up to {tile}, in every position",
            "{tile} 이하 타일로 된 모든 줄(모든 위치)"
        ),
        Content::LineEnds(length) => text!(
            "every pattern of gaps, 2s and 4s in the {length} cells at either end of a line, in \
             every position",
            "줄 양 끝 {length}칸에 놓인 빈칸·2·4의 모든 패턴(모든 위치)"
        ),
        Content::NeighbouringLines(length) => text!(
            "every two neighbouring lines of {length} cells over 0, 2 and 4",
            "0·2·4로 된 {length}칸짜리 이웃한 두 줄의 모든 쌍"
        ),
        Content::FullBoards => text!(
            "a board with no move left, and with one pair or one gap in it",
            "더 움직일 수 없는 보드와, 거기에 짝이나 빈칸이 하나 있는 보드"
        ),
        Content::Wins => {
            text!("the winning tile, made in each cell", "모든 칸에서 만드는 승리 타일")
        }
        Content::LastPairs => text!(
            "a full board with one pair left, in each place",
            "짝이 하나만 남은 가득 찬 보드(모든 위치)"
        ),
        Content::RandomBoards => {
            Text { en: counted(count, "random board"), ko: format!("무작위 보드 {count}개") }
        }
        Content::RandomGames => Text {
            en: counted(count, "random game") + ", checked at every step",
            ko: format!("무작위 게임 {count}판(매 수마다 확인)"),
        },
    }
}

impl Describe for ReplyPart {
    fn describe(&self) -> Text {
        match self {
            Self::Board => text!("the board", "보드"),
            Self::Score => text!("the score", "점수"),
            Self::Moved => text!("whether it moved", "이동 여부"),
            Self::Legal => text!("the legal moves", "가능한 이동"),
            Self::Over => text!("game over", "게임 종료"),
            Self::Won => text!("the win", "승리 여부"),
        }
    }
}
