//! Verdicts, and the ways in which a build or a run ends without an answer.

use super::describe::{Describe, Identify};
use crate::protocol::{ReplyError, ReplyPart};
use crate::text::{Text, excerpt, text};
use crate::verify::{RunErrorKind, Verdict};

impl Identify for Verdict {
    fn id(&self) -> &'static str {
        self.into()
    }
}

impl Describe for Verdict {
    fn describe(&self) -> Text {
        match self {
            Self::Passed => text!("passed", "통과"),
            Self::WrongAnswer => text!("wrong answer", "틀렸습니다"),
            Self::ExtraOutput => text!("extra output", "불필요한 출력"),
            Self::NoOutput => text!("no output", "출력 없음"),
            Self::RuntimeError => text!("runtime error", "런타임 에러"),
            Self::TimeLimit => text!("time limit exceeded", "시간 초과"),
            Self::MemoryLimit => text!("memory limit exceeded", "메모리 초과"),
            Self::OutputLimit => text!("output limit exceeded", "출력 초과"),
            Self::CompileError => text!("compile error", "컴파일 에러"),
            Self::Flaky => text!("flaky", "실행마다 결과가 다름"),
        }
    }
}

impl Describe for RunErrorKind {
    fn describe(&self) -> Text {
        match self {
            Self::Panic => text!("it panicked", "패닉이 발생했습니다"),
            Self::Exception => text!("it raised an exception", "예외가 발생했습니다"),
            Self::ExitCode(code) => text!("it exited with code {code}", "종료 코드 {code}"),
            Self::Signal(name) => text!("it was killed by {name}", "{name}(으)로 종료"),
            Self::CpuLimit(time) => text!(
                "it used more than {} s of CPU time",
                "CPU 시간 {}초 초과",
                time.as_secs_f64()
            ),
            Self::WallLimit(time) => text!(
                "it was still waiting after ten times its {} s",
                "제한 {}초의 열 배가 지나도 끝나지 않음",
                time.as_secs_f64()
            ),
            Self::MemoryLimit { megabytes } => {
                text!("it needs more than {megabytes} MB", "메모리 {megabytes} MB 초과")
            }
            Self::OutputLimit { megabytes } => {
                text!("it printed more than {megabytes} MB", "출력 {megabytes} MB 초과")
            }
            Self::MalformedReply(error) => {
                let malformed = text!("the reply is malformed", "응답 형식이 잘못되었습니다");
                let advice = match error {
                    ReplyError::BadField { word, .. } if word == "?" => text!(
                        "An adapter for `--play` replies so: give that flag",
                        "`--play`용 어댑터의 응답입니다. 그 옵션을 주세요"
                    ),
                    ReplyError::BadField { part: ReplyPart::Board, .. } => on_other_text(),
                    _ => Text::default(),
                };
                malformed.join(": ", &error.describe()).join(". ", &advice)
            }
            Self::NotFlushed => text!(
                "it replied only when its input had ended. Under --play each reply is waited for: \
                 read one line at a time, and flush after each reply",
                "입력이 끝난 뒤에야 응답했습니다. --play는 응답마다 기다리므로, 한 줄씩 읽고 응답마다 flush하세요"
            ),
            Self::ReturnedNothing(method) => text!(
                "`{method}` returned nothing, where an observation is due. Look for a missing `return`",
                "`{method}`이(가) 관측 대신 아무것도 반환하지 않았습니다. `return`이 빠지지 않았는지 보세요"
            ),
            Self::MissingReply => text!("it exited without replying", "응답하지 않고 종료했습니다"),
            Self::ExtraReply => text!(
                "it printed more lines than there were requests",
                "요청보다 많은 줄을 출력했습니다"
            )
            .join(". ", &on_other_text()),
        }
    }
}

fn on_other_text() -> Text {
    text!(
        "Anything but replies belongs on standard error",
        "응답이 아닌 출력은 표준 에러로 보내세요"
    )
}

pub fn does_not_start() -> Text {
    text!("It fails as it starts, before any request", "요청을 받기 전, 시작하는 중에 실패합니다")
}

impl Describe for ReplyError {
    fn describe(&self) -> Text {
        match self {
            Self::TooFewCells { found, due } => {
                text!(
                    "it has {found} numbers, and {due} cells are due",
                    "칸은 {due}개여야 하는데 숫자가 {found}개뿐입니다"
                )
            }
            Self::BadField { word, part } => {
                let (word, field) = (excerpt(word, 20), field_name(*part));
                text!(
                    "`{word}` stands where {field} is due",
                    "{field} 자리에 `{word}`이(가) 있습니다"
                )
            }
            Self::ExtraWord(word) => text!(
                "`{}` follows its last field",
                "마지막 항목 뒤에 `{}`이(가) 더 있습니다",
                excerpt(word, 20)
            ),
        }
    }
}

/// Its name in the protocol, with examples of what may stand there.
fn field_name(part: ReplyPart) -> &'static str {
    match part {
        ReplyPart::Board => "CELL",
        ReplyPart::Score => "SCORE",
        ReplyPart::Moved => "MOVED (0, 1)",
        ReplyPart::Legal => "LEGAL (left,up; none)",
        ReplyPart::Over => "OVER (0, 1)",
        ReplyPart::Won => "WON (0, 1)",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_reply_is_named_and_escaped() {
        let few = ReplyError::TooFewCells { found: 1, due: 2 };
        assert_eq!(few.describe().en, "it has 1 numbers, and 2 cells are due");
        let bad = ReplyError::BadField { word: "[4,".into(), part: ReplyPart::Board };
        assert_eq!(bad.describe().en, "`[4,` stands where CELL is due");
        let extra = ReplyError::ExtraWord("\x1b".into());
        assert_eq!(extra.describe().en, "`\\u{1b}` follows its last field");
    }
}
