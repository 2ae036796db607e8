//! Causes, and what was seen where no cause fits.

use super::describe::{Describe, Identify};
use super::faults::explanation;
use crate::board::Direction;
use crate::faults::{Detail, Side};
use crate::text::{Text, counted, excerpt, list, text};
use crate::verify::engine::ReplyLaw;
use crate::verify::{Cause, Diagnosis, Evidence, Observation};

/// A heading and its paragraphs, or nothing when nothing is known.
pub fn section(diagnosis: &Diagnosis) -> Option<(Text, Vec<Text>)> {
    let Diagnosis { causes, evidence, observations } = diagnosis;
    let heading = match causes.len() {
        0 if observations.is_empty() => return None,
        0 if diagnosis.is_of_the_input() => text!("Cause", "원인"),
        0 => text!("No known fault fits. What was seen", "알려진 실수와는 다릅니다. 관찰된 점"),
        1 => text!("Likely cause", "유력한 원인"),
        _ => text!("Causes that cannot be told apart", "서로 구별되지 않는 원인"),
    };
    let evidence = evidence.as_ref().map(Evidence::describe).unwrap_or_default();
    let paragraphs =
        causes.iter().map(Cause::describe).chain(observations.iter().map(Observation::describe));
    Some((heading.with_aside(&evidence), paragraphs.collect()))
}

/// The same for one defect of an engine, whose own heading has named the part that is wrong.
pub fn of_engine(diagnosis: &Diagnosis) -> Option<(Text, Vec<Text>)> {
    let (heading, paragraphs) = section(diagnosis)?;
    let seen = text!("What goes wrong", "무엇이 잘못되었나");
    Some((if diagnosis.causes.is_empty() { seen } else { heading }, paragraphs))
}

/// The same for each fault of a one-move solution. The counterexample shows the first.
pub fn of_one_move(faults: &[Diagnosis]) -> Vec<(Text, Vec<Text>)> {
    let mut sections: Vec<_> = faults.iter().filter_map(of_engine).collect();
    for (heading, _) in sections.iter_mut().skip(1) {
        *heading = text!("On other boards", "다른 보드에서는");
    }
    sections
}

impl Describe for Evidence {
    fn describe(&self) -> Text {
        let Self { boards, wrong } = self;
        let all = counted(*boards, "board");
        text!(
            "matches on {boards} of {all}, {wrong} of them wrong",
            "보드 {boards}개 중 {boards}개에서 예측과 일치, 그중 오답 {wrong}개"
        )
    }
}

impl Identify for Cause {
    fn id(&self) -> &'static str {
        self.kind.id()
    }
}

impl Describe for Cause {
    fn describe(&self) -> Text {
        if self.is_starting_maximum() {
            return text!(
                "It prints the starting maximum: no merge ever reaches the answer.",
                "처음 보드의 최댓값을 그대로 출력합니다. 합쳐진 타일이 답에 반영되지 않습니다."
            );
        }
        let detail = self.detail.as_ref().map(Detail::describe).unwrap_or_default();
        explanation(self.kind).with_aside(&detail)
    }
}

impl Describe for Detail {
    fn describe(&self) -> Text {
        match self {
            Self::Moving(directions) => Text {
                en: format!(
                    "moving {}",
                    list(directions, if directions.len() > 2 { ", " } else { " and " })
                ),
                ko: format!("{} 방향", list(directions.iter().map(|way| way.describe().ko), "·")),
            },
            Self::MoveCount { made, allowed } => {
                text!("it makes {made}, not {allowed}", "{allowed}번이 아니라 {made}번")
            }
            Self::Ceiling(tile) => text!("nothing above {tile}", "{tile} 초과"),
            Self::Capacity(n) => text!("beyond N={n}", "N={n} 초과"),
            Self::WhenMoving => text!("when moving", "이동할 때"),
            Self::InLegalMoves => text!("in the legal moves", "가능한 이동을 구할 때"),
            Self::Saturates(tile) => text!("it saturates at {tile}", "{tile}에서 더 커지지 않음"),
            Self::Vanishes(tile) => {
                text!("tiles above {tile} vanish", "{tile}보다 큰 타일이 사라짐")
            }
            Self::Wraps(tile) => text!("it wraps above {tile}", "{tile}보다 크면 음수가 됨"),
            Self::DoesNotMerge(tile) => {
                text!("tiles of {tile} do not merge", "{tile}끼리 합쳐지지 않음")
            }
            Self::Misread { words, made } => redirections(*words, made),
            Self::Label { due, got } if got.is_empty() => {
                text!("`{due}` is missing", "`{due}`이(가) 없음")
            }
            Self::Label { due, got } => {
                text!("`{}`, where `{due}` is due", "`{due}` 대신 `{}`", excerpt(got, 40))
            }
            Self::OnTheWayIn => text!("on the way in", "들어갈 때"),
            Self::OnTheWayOut => text!("on the way out", "나올 때"),
            Self::BothWays => text!("both ways", "양쪽 모두"),
            Self::OneKeyLate => text!("it comes one key late", "키 하나만큼 늦음"),
            Self::Never => text!("it never comes", "끝내 알리지 않음"),
            Self::OnFullBoards => text!("on full boards", "보드가 가득 찼을 때"),
            Self::OverlooksRows => text!("it overlooks pairs in a row", "가로로 이웃한 짝을 놓침"),
            Self::OverlooksColumns => {
                text!("it overlooks pairs in a column", "세로로 이웃한 짝을 놓침")
            }
            Self::Overlooks { row, column } => {
                let row = row.map(|it| match it {
                    Side::First => text!("the top row", "맨 윗줄"),
                    Side::Last => text!("the bottom row", "맨 아랫줄"),
                });
                let column = column.map(|it| match it {
                    Side::First => text!("the left column", "맨 왼쪽 열"),
                    Side::Last => text!("the right column", "맨 오른쪽 열"),
                });
                Text::list(row.into_iter().chain(column), ", ")
            }
            Self::Goal(tile) => text!("it plays to {tile}", "목표가 {tile}임"),
            Self::Tiles(count) => text!("it has {count}", "{count}개임"),
            Self::Kept(part) => part.describe(),
        }
    }
}

/// Each direction that goes another way, with the word for it where that is not its name.
fn redirections(words: [&str; 4], made: &[Direction; 4]) -> Text {
    let wrong = Direction::ALL.into_iter().filter(|&asked| made[asked as usize] != asked);
    let told = wrong.map(|asked| {
        let (word, made) = (words[asked as usize], made[asked as usize]);
        let ko = format!("{} 대신 {}", asked.describe().ko, made.describe().ko);
        match word == asked.name() {
            true => Text { en: format!("{asked} goes {made}"), ko },
            false => Text {
                en: format!("{word} means {asked} and goes {made}"),
                ko: format!("{word}: {ko}"),
            },
        }
    });
    Text::list(told, ", ")
}

impl Identify for Observation {
    fn id(&self) -> &'static str {
        match self {
            Self::Varies => "varies",
            Self::Constant { .. } => "always-the-same",
            Self::ReadsTestCount => "reads-test-count",
            Self::OtherProblem(_) => "other-problem",
            Self::NoAnswer { .. } => "missing-answer",
            Self::CellCount(_) => ReplyLaw::WrongCellCount.id(),
            Self::NeedsBoards(_) => "only-many-boards",
            Self::AmongOtherNumbers => "among-other-numbers",
            Self::NeverATile { .. } => "never-a-tile",
            Self::AlwaysTooLow { .. } => "always-too-low",
            Self::AlwaysTooHigh { .. } => "always-too-high",
            Self::OnlyLargeBoards { .. } => "only-large-boards",
            Self::OnlySmallBoards { .. } => "only-small-boards",
            Self::OnlyLargeAnswers { .. } | Self::NeedsTile { .. } => "only-large-tiles",
            Self::NeedsScore { .. } => "only-large-scores",
            Self::OtherSize { .. } => "other-size",
            Self::Breaks(breach) => breach.law.id(),
            Self::DependsOnEarlierRequests => "depends-on-earlier-requests",
            Self::OnlyAfterRestart => "only-after-restart",
        }
    }
}

impl Describe for Observation {
    fn describe(&self) -> Text {
        let only_for = |bound: String, passed| {
            text!(
                "It failed only for {bound}, and passed {passed} boards of other sizes.",
                "{bound}에서만 틀렸고, 다른 크기의 보드 {passed}개는 맞았습니다."
            )
        };
        match self {
            Self::Varies => text!(
                "The same board gives different results. Look for an uninitialised variable or an \
                 index out of range (`--sanitize` helps in C and C++), or chance.",
                "같은 보드에서 결과가 달라집니다. 초기화하지 않은 변수나 범위를 벗어난 인덱스(C, C++는 `--sanitize`), \
                 난수를 확인하세요."
            ),
            Self::Constant { answer, boards } => text!(
                "It printed {answer} for all {boards} boards.",
                "보드 {boards}개 모두에서 {answer}을(를) 출력했습니다."
            ),
            Self::ReadsTestCount => text!(
                "It reads a number of tests first: with a line of 1 before the board, it answers \
                 rightly. This problem's input has no such line, and its output is the answer alone.",
                "테스트 케이스 개수를 먼저 읽습니다. 보드 앞에 1을 한 줄 넣으면 정답이 나옵니다. \
                 이 문제의 입력에는 그 줄이 없고, 출력은 답 하나뿐입니다."
            ),
            Self::OtherProblem(name) => text!(
                "It is a solution of another problem, whose input it answers rightly. Verify it \
                 with `--problem {name}`.",
                "다른 문제의 풀이입니다. 그 문제의 입력에는 정답을 냅니다. `--problem {name}` 옵션으로 검증하세요."
            ),
            Self::NoAnswer { nth, label } => text!(
                "No answer was found for board {}. It must begin with `{label}`, on a line of its own.",
                "{}번째 보드의 답을 찾지 못했습니다. 답은 케이스 번호 줄(`{label}`)로 시작해야 합니다.",
                nth + 1
            ),
            Self::CellCount(cells) => text!(
                "Its answer does not read as a board (cells due: {cells}). Print each cell once, as a \
                 whole number and 0 if it is empty, with spaces between them and nothing else.",
                "답을 {cells}칸짜리 보드로 읽을 수 없습니다. 칸마다 정수를 하나씩(빈칸은 0) 공백으로 구분해 \
                 출력하고, 다른 것은 출력하지 마세요."
            ),
            Self::NeedsBoards(count) => text!(
                "It answers each of these {count} boards rightly alone, and no shorter input was found \
                 to fail. Look for an array or a buffer that fills up.",
                "보드 {count}개를 하나씩 주면 모두 맞고, 이보다 짧은 반례는 찾지 못했습니다. 크기가 모자란 배열이나 \
                 버퍼를 확인하세요."
            ),
            Self::AmongOtherNumbers => text!(
                "It prints several numbers, and neither the first nor the last is always the answer. \
                 Print the answer alone.",
                "숫자를 여러 개 출력하는데, 처음 것도 마지막 것도 늘 정답인 것은 아닙니다. 답만 출력하세요."
            ),
            Self::NeverATile { wrong } => text!(
                "None of its {wrong} wrong answers is a tile.",
                "오답 {wrong}개 모두 타일 값이 아닙니다."
            ),
            Self::AlwaysTooLow { wrong } => text!(
                "All {wrong} wrong answers are too low.",
                "오답 {wrong}개가 모두 정답보다 작습니다."
            ),
            Self::AlwaysTooHigh { wrong } => text!(
                "All {wrong} wrong answers are too high.",
                "오답 {wrong}개가 모두 정답보다 큽니다."
            ),
            Self::OnlyLargeBoards { least, passed } => only_for(format!("N ≥ {least}"), passed),
            Self::OnlySmallBoards { most, passed } => only_for(format!("N ≤ {most}"), passed),
            Self::OnlyLargeAnswers { least, passed } => text!(
                "It failed only where the answer is {least} or more, and passed {passed} other boards.",
                "정답이 {least} 이상일 때만 틀렸고, 그 밖의 보드 {passed}개는 맞았습니다."
            ),
            Self::NeedsTile { tile, is_held: true } => text!(
                "It takes a tile of {tile}, though the engine can make that tile and hold it.",
                "{tile} 타일이 있어야 나타납니다. 엔진은 그 타일을 만들고 담을 수 있습니다."
            ),
            Self::NeedsScore { passed, failed } => text!(
                "It depends on the score, and not on the tiles: from a score of 0, moves that score \
                 {passed} pass, and those that score {failed} fail, however small their tiles. Look \
                 for an assertion on the score, or a type too narrow for it.",
                "타일이 아니라 점수에 달려 있습니다. 0점에서 {passed}점을 얻는 이동은 통과하고, {failed}점을 얻는 \
                 이동은 타일이 작아도 실패합니다. 점수에 대한 assert나 좁은 자료형을 확인하세요."
            ),
            Self::OtherSize { asked: (rows, cols), works: (side, _) } => {
                let seen = text!(
                    "It gives no {rows}x{cols} board at all, and answers for {side}x{side}",
                    "{rows}x{cols} 보드는 전혀 내놓지 못하고 {side}x{side}에는 답합니다"
                );
                let reason = match rows == cols {
                    true => text!(
                        "its size is fixed, or has a limit",
                        "크기가 고정되어 있거나 한계가 있습니다"
                    ),
                    false => text!(
                        "its size is fixed, or must be square",
                        "크기가 고정되어 있거나 정사각형만 됩니다"
                    ),
                };
                let advice = text!(
                    "Make it follow the request, or state a size with `--size {side}x{side}` or `sizes`.",
                    "요청의 크기를 따르게 하거나 `--size {side}x{side}` 또는 `sizes`로 알려 주세요."
                );
                seen.join(": ", &reason).join(". ", &advice)
            }
            Self::Breaks(breach) => breach.describe(),
            Self::NeedsTile { tile, is_held: false } => text!(
                "It takes a tile of {tile}. If the engine cannot hold that, state its largest tile \
                 with `--max-tile` or `max_tile`.",
                "{tile} 타일이 있어야 나타납니다. 엔진이 담을 수 없는 값이라면 `--max-tile` 또는 `max_tile`로 \
                 최대 타일을 알려 주세요."
            ),
            Self::OnlyAfterRestart => text!(
                "This was seen only after the game's own restart, and never in a first game. Look \
                 for what a restart keeps, or does again, such as adding a key listener.",
                "첫 게임에서는 보이지 않고 다시 시작한 뒤에만 나타납니다. 다시 시작할 때 남는 것이나, \
                 키 리스너 등록처럼 한 번 더 하는 일을 확인하세요."
            ),
            Self::DependsOnEarlierRequests => text!(
                "Asked this alone, the engine is right. It failed after earlier requests, so look \
                 for state that outlives one, or a loop that ends before the input does.",
                "이 요청만 따로 보내면 맞습니다. 앞선 요청들 뒤에서만 틀리므로, 요청 사이에 남는 상태나 \
                 입력이 끝나기 전에 끝나는 반복문을 확인하세요."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_fault_is_in_the_catalogue_once_and_is_explained_in_both_languages() {
        let kinds: Vec<_> = crate::faults::catalogue::catalogue().map(|it| it.kind).collect();
        assert_eq!(kinds, <crate::faults::FaultKind as strum::VariantArray>::VARIANTS);
        assert!(kinds.into_iter().map(explanation).all(|it| it.en.is_ascii() && !it.ko.is_ascii()));
    }

    #[test]
    fn observations_keep_their_released_ids() {
        use Observation::*;
        let released = [
            (Varies, "varies"),
            (NeverATile { wrong: 3 }, "never-a-tile"),
            (AlwaysTooLow { wrong: 3 }, "always-too-low"),
            (AlwaysTooHigh { wrong: 3 }, "always-too-high"),
            (OnlyLargeBoards { least: 5, passed: 3 }, "only-large-boards"),
            (OnlySmallBoards { most: 2, passed: 3 }, "only-small-boards"),
            (OnlyLargeAnswers { least: 512, passed: 3 }, "only-large-tiles"),
            (NeedsTile { tile: 128, is_held: false }, "only-large-tiles"),
            (DependsOnEarlierRequests, "depends-on-earlier-requests"),
        ];
        released.iter().for_each(|(observation, id)| assert_eq!(observation.id(), *id));
    }
}
