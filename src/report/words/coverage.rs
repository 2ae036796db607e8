//! What a pass has checked, a line for each thing.

use super::describe::Describe;
use crate::board::Direction;
use crate::cases::engine::{Claim, Content};
use crate::protocol::ReplyPart;
use crate::text::{Text, list, text};
use crate::verify::{Limits, engine, solution};

pub fn of_solution(coverage: &solution::Coverage, limits: Option<Limits>) -> Vec<Text> {
    let solution::Coverage { moves, forced_classes, sides, largest_answer, .. } = coverage;
    let (count, least, most) =
        (sides.len(), sides.first().unwrap_or(&0), sides.last().unwrap_or(&0));
    let mut lines = vec![text!(
        "{moves} moves; {count} sizes from N={least} to N={most}; answers up to {largest_answer}",
        "이동 {moves}번, N={least}부터 N={most}까지 {count}가지 크기, 정답 최대 {largest_answer}"
    )];
    if *forced_classes > 0 {
        lines.push(text!(
            "for {forced_classes} of the 512 classes of move sequences, a board on which it alone wins",
            "이동 순서 512가지 중 {forced_classes}가지는 그 순서로만 풀리는 보드로 확인"
        ));
    }
    if let Some(Limits { time, megabytes }) = limits {
        let (slowest, side) = coverage.slowest;
        let (seconds, allowed) = (slowest.as_secs_f64(), time.as_secs_f64());
        let peak = coverage.peak_memory.div_ceil(1 << 20);
        lines.push(text!(
            "slowest case {seconds:.3} s of {allowed} s (N={side}); peak memory {peak} MB of {megabytes} MB",
            "가장 느린 케이스 {seconds:.3}초/{allowed}초(N={side}), 최대 메모리 {peak} MB/{megabytes} MB"
        ));
    }
    lines
}

pub fn of_engine(coverage: &engine::Coverage) -> Vec<Text> {
    let parts = Text::list(coverage.compared.iter().map(ReplyPart::describe), ", ");
    let compared = text!("compared:", "비교한 항목:").join(" ", &parts);
    coverage.claims.iter().map(Claim::describe).chain([compared]).collect()
}

impl Describe for Claim {
    fn describe(&self) -> Text {
        let Self { sizes, content, directions, count, needed } = self;
        let sizes = list(sizes.iter().map(|(rows, cols)| format!("{rows}x{cols}")), ", ");
        let axis = match directions {
            [Direction::Left, _] => text!("left and right", "좌우"),
            [Direction::Up, _] => text!("up and down", "상하"),
            _ => Text::default(),
        };
        let claim = Text::verbatim(sizes).join(": ", &cases(*content, *count)).join(", ", &axis);
        if count == needed {
            return claim;
        }
        claim.with_aside(&text!(
            "only the first {count} of {needed}",
            "{needed}개 중 처음 {count}개만"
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
        Content::RandomBoards => text!("{count} random boards", "무작위 보드 {count}개"),
        Content::RandomGames => text!(
            "{count} random games, checked at every step",
            "무작위 게임 {count}판(매 수마다 확인)"
        ),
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
        }
    }
}
