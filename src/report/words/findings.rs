//! What a program was seen to do.

use super::describe::{Describe, Identify};
use super::{mending, missteps};
use crate::board::Direction;
use crate::build::Unprobed;
use crate::text::{Text, counted, excerpt, list, text};
use crate::trace::{
    Call, Finding, Lack, Role, Seen, Spread, Symptom, Trace, Unfollowed, WrongMove,
};
use crate::verify::Verdict;

impl Identify for Finding {
    fn id(&self) -> &'static str {
        match self.seen {
            Seen::Misstep(ref it) => missteps::id(it),
            Seen::InputMisread { .. } => "input-misread",
            Seen::WrongMove(_) => "wrong-move",
            Seen::StaleBoard { .. } => "stale-board",
            Seen::MoveNotTried { .. } => "move-not-tried",
            Seen::ExtraMove { .. } => "extra-move",
            Seen::AnswerNotRecorded { .. } | Seen::BoardNotPrinted => "answer-not-recorded",
            Seen::StaleState(_) => "stale-state",
            Seen::Unfinished(_) => "unfinished",
            Seen::OfCause | Seen::Editable => "faulty-line",
            Seen::Crash(_) => "crash",
            Seen::Hang { .. } => "hang",
            Seen::UndefinedBehaviour(_) | Seen::Warned(_) | Seen::Uninitialised => {
                "undefined-behaviour"
            }
        }
    }
}

/// All of a finding but its boards and its quoted lines.
impl Describe for Finding {
    fn describe(&self) -> Text {
        if let (Seen::Misstep(_), Some(first)) = (&self.seen, self.suspects.first()) {
            let line = text!("Line {}", "{}번째 줄", first.span.line)
                .join(": ", &missteps::label(first.role));
            return title(&self.seen).join(" ", &line.join("", &Text::verbatim(".")));
        }
        let told = title(&self.seen).join(" ", &account(&self.seen));
        let edited = self.suspects.first().and_then(|it| mending::of_a_line(it.role, it.span.line));
        // What a runtime has said has no full stop.
        let stop = if told.en.ends_with('.') { " " } else { ". " };
        told.join(stop, &Text::list(of_its_origin(self).into_iter().chain(edited), " "))
    }
}

pub fn title(seen: &Seen) -> Text {
    match seen {
        Seen::Misstep(it) => missteps::title(it),
        Seen::InputMisread { .. } => text!("The input is misread.", "입력을 잘못 읽습니다."),
        Seen::WrongMove(_) => text!("Your move is wrong.", "이동이 틀렸습니다."),
        Seen::StaleBoard { .. } => text!("The board is not restored.", "보드가 복원되지 않습니다."),
        Seen::MoveNotTried { .. } => {
            text!("A winning move is never tried.", "정답으로 가는 이동을 시도하지 않습니다.")
        }
        Seen::ExtraMove { .. } => text!("It makes too many moves.", "너무 많이 이동합니다."),
        Seen::StaleState(_) => {
            text!("State is left over.", "초기화가 빠졌습니다.")
        }
        Seen::AnswerNotRecorded { .. } | Seen::BoardNotPrinted => {
            text!("The answer is lost.", "답이 기록되지 않습니다.")
        }
        Seen::Unfinished(_) => text!("A part is missing.", "빠진 부분이 있습니다."),
        Seen::OfCause => {
            text!("The likely cause has a line.", "유력한 원인에 해당하는 줄이 있습니다.")
        }
        Seen::Editable => {
            text!("Edits have found a faulty line.", "코드를 고쳐 보면서 틀린 줄을 찾았습니다.")
        }
        Seen::Crash(_) => text!("It crashes.", "실행 중 오류가 납니다."),
        Seen::Hang { .. } => text!("It is stuck in a loop.", "반복문에서 빠져나오지 못합니다."),
        Seen::UndefinedBehaviour(_) | Seen::Uninitialised => {
            text!("Its behaviour is undefined.", "정의되지 않은 동작이 있습니다.")
        }
        Seen::Warned(_) => text!(
            "The compiler warns of what may be the cause.",
            "원인일 수 있는 컴파일러 경고가 있습니다."
        ),
    }
}

pub fn account(seen: &Seen) -> Text {
    match seen {
        Seen::Misstep(_) | Seen::OfCause | Seen::Editable => Text::default(),
        Seen::Unfinished(lacks) => Text::list(lacks.iter().map(Lack::describe), " "),
        Seen::InputMisread { .. } => {
            text!(
                "The first board is not the one that was given.",
                "첫 보드가 주어진 보드와 다릅니다."
            )
        }
        Seen::WrongMove(wrong) => of_wrong_move(wrong),
        Seen::StaleBoard { is_miscopied: true, .. } => text!(
            "A branch began from a copy that differs from the board.",
            "원래 보드와 다른 사본에서 분기가 시작됩니다."
        ),
        Seen::StaleBoard { began_from: Some(_), .. } => text!(
            "A branch began from what an earlier one had left behind.",
            "앞선 분기가 남긴 보드에서 다음 분기가 시작됩니다."
        ),
        Seen::StaleBoard { .. } => text!(
            "A branch began before its board was wholly put back.",
            "보드가 완전히 되돌려지지 않은 채 다음 분기가 시작됩니다."
        ),
        Seen::MoveNotTried { direction, tile, is_ever_seen: false, .. } => {
            let Text { en, ko } = direction.describe();
            text!(
                "No board was seen to come of a move {en}: that is left out, or its board is \
                 dropped. Here it leads to {tile} in time.",
                "{ko} 이동으로 만든 보드가 한 번도 보이지 않았습니다. 그 이동이 빠졌거나 결과가 버려집니다. \
                 여기서는 {tile}을(를) 만들 수 있는 이동입니다."
            )
        }
        Seen::MoveNotTried { direction, made: 0, tile, .. } => {
            let Text { en, ko } = direction.describe();
            text!(
                "From the input, moving {en} leads to {tile} in time, and it never went that way.",
                "입력 보드에서 {ko} 방향으로 가면 {tile}을(를) 만들 수 있지만, 그쪽으로 가지 않았습니다."
            )
        }
        Seen::MoveNotTried { direction, made, tile, .. } => {
            let Text { en, ko } = direction.describe();
            let moves = counted(*made, "move");
            Text {
                en: format!(
                    "It reached a board after {moves} from which moving {en} leads to {tile} \
                     in time, and never went that way."
                ),
                ko: format!(
                    "{made}번 이동한 보드에서 {ko} 방향으로 가면 {tile}을(를) 만들 수 있지만, 그쪽으로 가지 않았습니다."
                ),
            }
        }
        Seen::ExtraMove { made, allowed, tile } => text!(
            "It took {made} to make the {tile} that it printed, and {allowed} are allowed.",
            "출력한 {tile}은(는) {made}번 이동해서 만들었지만, {allowed}번까지만 허용됩니다."
        ),
        Seen::AnswerNotRecorded { tile, .. } => text!(
            "It had {tile} on a board, and did not print it.",
            "보드에 {tile}이(가) 있었지만 출력하지 않았습니다."
        ),
        Seen::BoardNotPrinted => text!(
            "A variable ended with the right board, and another was printed.",
            "변수에는 정답 보드가 들어 있었지만 다른 보드를 출력했습니다."
        ),
        Seen::StaleState(names) => text!(
            "When the last board was answered, something of an earlier case was still in {}.",
            "마지막 보드를 처리할 때 {}에 앞 케이스의 값이 남아 있었습니다.",
            list(names.iter().map(|name| format!("`{}`", excerpt(name, 30))), ", ")
        ),
        Seen::Crash(said) | Seen::UndefinedBehaviour(said) | Seen::Warned(said) => {
            Text::verbatim(excerpt(said, 150))
        }
        Seen::Hang { rounds } => text!(
            "When it was stopped, it had gone round at least {rounds} times without leaving.",
            "중단될 때까지 {rounds}번 넘게 돌고 있었습니다."
        ),
        Seen::Uninitialised => text!(
            "The result depends on what a variable holds before it is given a value.",
            "초기화하지 않은 변수의 값에 따라 결과가 달라집니다."
        ),
    }
}

fn of_wrong_move(wrong @ WrongMove { due, call, spread, .. }: &WrongMove) -> Text {
    let deed = match due.as_ref().map(|(direction, _)| direction.describe()) {
        Some(Text { en, ko }) => text!("moved {en} wrongly.", "{ko} 이동 결과가 다릅니다."),
        None if wrong.may_lie_turned => text!(
            "made a board that no move makes, however it is turned.",
            "어떻게 돌려 보아도 어떤 이동으로도 나올 수 없는 보드가 되었습니다."
        ),
        None => text!(
            "made a board that no move makes.",
            "어떤 이동으로도 나올 수 없는 보드가 되었습니다."
        ),
    };
    let doer = call.as_ref().map_or(text!("It", ""), Call::describe);
    let more = [wrong.symptom().map(|it| it.describe()), spread.as_ref().map(Spread::describe)];
    let Text { en, ko } =
        Text::list([doer, deed].into_iter().chain(more.into_iter().flatten()), " ");
    Text { en, ko: ko.trim_start().to_owned() }
}

impl Describe for Lack {
    fn describe(&self) -> Text {
        match self {
            Self::Move => text!(
                "No move is made: it ends with no board but the one that it has read.",
                "이동이 일어나지 않습니다. 읽은 보드가 한 번도 바뀌지 않은 채 끝납니다."
            ),
            Self::Search => text!(
                "There is no search: it ends after a few moves, and every sequence of directions must be tried.",
                "탐색이 없습니다. 몇 번 이동하고 끝나지만, 모든 방향의 순서를 시도해야 합니다."
            ),
            Self::WriteBack => text!(
                "A move is made, and never written back or passed on: each call of the search begins from the input.",
                "이동한 보드를 다시 저장하거나 넘겨주지 않습니다. 탐색의 모든 호출이 입력 보드에서 시작됩니다."
            ),
            Self::Output => {
                text!("No statement prints the answer.", "답을 출력하는 문장이 없습니다.")
            }
        }
    }
}

impl Describe for Symptom {
    fn describe(&self) -> Text {
        match self {
            Self::Loss => text!("A tile is lost, or has shrunk.", "타일이 사라지거나 작아집니다."),
            Self::Gain => text!("The tiles add up to more than before.", "타일의 합이 늘어납니다."),
            Self::NoSlide => text!("Its tiles do not slide.", "타일이 밀리지 않습니다."),
            Self::Gap => text!("A gap is left.", "빈칸이 남습니다."),
        }
    }
}

impl Describe for Spread {
    fn describe(&self) -> Text {
        let Text { en, ko } = Text::list(self.failing.iter().map(Direction::describe), ", ");
        match self.failing.len() {
            1 if self.is_all => {
                text!(
                    "No other direction was seen to fail.",
                    "다른 방향에서는 발견되지 않았습니다."
                )
            }
            1 => Text::default(),
            4 => text!("All four directions fail.", "네 방향 모두 틀립니다."),
            _ => text!("Seen moving {en}.", "{ko} 방향에서 발견되었습니다."),
        }
    }
}

impl Describe for Call {
    fn describe(&self) -> Text {
        let argument = |(name, value): &(String, String)| excerpt(&format!("{name} = {value}"), 24);
        let arguments = list(self.arguments.iter().take(3).map(argument), ", ");
        let (function, line) = (excerpt(&self.function, 30), self.line);
        match arguments.is_empty() {
            true => text!(
                "{function}(), called on line {line},",
                "{line}번째 줄에서 호출한 {function}():"
            ),
            false => text!(
                "{function}(), called on line {line} with {arguments},",
                "{line}번째 줄에서 호출한 {function}({arguments}):"
            ),
        }
    }
}

/// What is known of a line at which a wrong value began, far from where it shows.
fn of_its_origin(finding: &Finding) -> Option<Text> {
    finding.shown().iter().map(|it| (it.role, it.span.line)).find_map(|(role, line)| match role {
        Role::SharesRows => Some(text!(
            "The rows of the board from line {line} are one list, so a write changes all.",
            "{line}번째 줄의 보드는 모든 행이 같은 리스트여서, 한 행에 쓰면 모두 바뀝니다."
        )),
        Role::ReturnsNothing => Some(text!(
            "The function that ends on line {line} returned nothing, and its result was used.",
            "{line}번째 줄에서 끝나는 함수가 아무것도 반환하지 않았는데, 그 결과를 사용했습니다."
        )),
        Role::NeverReturns => Some(text!(
            "Its recursion goes deeper and deeper: it does not end at line {line}.",
            "재귀 호출이 끝없이 깊어집니다. {line}번째 줄에서 멈추지 않습니다."
        )),
        Role::LeavesShort => Some(text!(
            "The board that it died on has a row that is too short, since line {line}.",
            "오류가 난 보드에는 {line}번째 줄에서부터 길이가 모자란 행이 있습니다."
        )),
        _ => None,
    })
}

/// What introduces the quoted lines.
pub fn of_lines(finding @ Finding { seen, .. }: &Finding) -> Text {
    if let Some(origin) = of_its_origin(finding) {
        return origin;
    }
    let numbers = |role| {
        list(finding.shown().iter().filter(|it| it.role == role).map(|it| it.span.line), ", ")
    };
    let (wrote, suspects) = (numbers(Role::Wrote), numbers(Role::Implicated));
    match seen {
        Seen::WrongMove(_) if wrote.is_empty() => {
            text!("These lines go most with the wrong moves:", "틀린 이동과 관련이 큰 줄:")
        }
        Seen::WrongMove(_) if suspects.is_empty() => {
            text!(
                "The wrong cell was written on line {wrote}:",
                "틀린 칸은 {wrote}번째 줄에서 쓰였습니다:"
            )
        }
        Seen::WrongMove(_) => text!(
            "The wrong cell was written on line {wrote}. Look at {suspects} too:",
            "틀린 칸은 {wrote}번째 줄에서 쓰였습니다. {suspects}번째 줄도 보세요:"
        ),
        Seen::Misstep(_) | Seen::Editable => Text::default(),
        Seen::Unfinished(_) => text!("Begin here:", "여기부터 보세요:"),
        Seen::OfCause => {
            text!("These fit it, the likeliest first:", "원인과 맞는 줄(가능성이 큰 것부터):")
        }
        Seen::InputMisread { .. } => text!("It is read here:", "읽는 곳:"),
        Seen::StaleBoard { .. } => {
            text!("It is copied here, or ought to be:", "복사·복원하는 곳, 또는 그래야 할 곳:")
        }
        Seen::MoveNotTried { .. } => {
            text!("These lines decide what is tried:", "시도할 이동을 정하는 곳:")
        }
        Seen::ExtraMove { .. } => text!("These lines decide the depth:", "깊이를 정하는 곳:"),
        Seen::AnswerNotRecorded { .. } => {
            text!("These lines carry the answer:", "답을 갱신하고 전달하는 곳:")
        }
        Seen::BoardNotPrinted => text!("It is printed here:", "출력하는 곳:"),
        Seen::StaleState(_) => text!(
            "Where it is set or read, and the loop over the cases:",
            "값을 넣거나 읽는 곳과 케이스 반복문:"
        ),
        Seen::Hang { .. } => text!("The loop, and what it repeats:", "반복문과 반복되는 줄:"),
        Seen::Warned(_) => text!("It warns of this line:", "경고가 난 줄:"),
        Seen::Uninitialised => text!("It is declared here:", "선언한 곳:"),
        Seen::Crash(_) | Seen::UndefinedBehaviour(_) => {
            text!("Your own lines, the innermost first:", "해당 줄(안쪽 호출부터):")
        }
    }
}

/// What the moves that were checked add to the first finding, if they were all right.
pub fn moves_are_right(trace: &Trace, first: &Seen) -> Option<Text> {
    let count = trace.moves.filter(|_| trace.moves_are_right && first.is_of_search())?;
    match first {
        Seen::AnswerNotRecorded { is_printed_oddly: true, .. } => None,
        Seen::MoveNotTried { is_ever_seen: false, .. } => Some(text!(
            "The moves that were seen are right ({count} checked).",
            "확인한 이동 {count}번은 모두 맞습니다."
        )),
        _ => Some(text!(
            "Your moves are right ({count} checked): the fault is in the search.",
            "이동은 모두 맞고({count}번 확인), 문제는 탐색에 있습니다."
        )),
    }
}

/// Where nothing was found: why the boards were not followed, or that every move was right.
pub fn note(trace: &Trace, verdict: Verdict) -> Option<Text> {
    match (&trace.unfollowed, trace.moves) {
        _ if !trace.findings.is_empty() => None,
        (Some(reason), _) => Some(reason.describe()),
        (None, Some(count)) if trace.moves_are_right => Some(match verdict {
            Verdict::Passed | Verdict::ExtraOutput => text!(
                "Its own boards were followed, and all {count} moves were right.",
                "프로그램의 보드를 추적했습니다. 이동 {count}번이 모두 맞았습니다."
            ),
            _ => {
                let moves = counted(count, "move");
                text!(
                    "Its own boards were followed, and no fault was found in {moves}.",
                    "프로그램의 보드를 추적했지만, 이동 {count}번에서는 문제를 찾지 못했습니다."
                )
            }
        }),
        _ => None,
    }
}

impl Identify for Unfollowed {
    fn id(&self) -> &'static str {
        match self {
            Self::Unprobed(Unprobed::NoProbes) => "no-probes",
            Self::Unprobed(Unprobed::TooLarge) | Self::Unprobed(Unprobed::DoesNotBuild) => {
                "copy-does-not-build"
            }
            Self::Failed(_) => "tracing-failed",
            Self::CopyDiffers => "copy-differs",
            Self::NoBoard => "no-board",
            Self::NotRepeated => "not-repeated",
            Self::OnlyCounted => "only-counted",
            Self::NoOwnCode => "no-own-code",
            Self::NoLineMatters => "no-line-matters",
        }
    }
}

/// Why an engine's report has no faulty line.
pub fn no_line(reason: &Unfollowed) -> Text {
    let Text { en, ko } = match reason {
        Unfollowed::Unprobed(Unprobed::NoProbes) => text!(
            "that takes Python, JavaScript, TypeScript, Java, C, C++ or Rust source",
            "Python, JavaScript, TypeScript, Java, C, C++, Rust 소스만 가능합니다"
        ),
        Unfollowed::Unprobed(_) => {
            text!("a copy to experiment on does not build", "실험용 사본이 빌드되지 않습니다")
        }
        _ => why(reason),
    };
    text!("No faulty line was found: {en}.", "틀린 줄을 찾지 못했습니다: {ko}.")
}

impl Describe for Unfollowed {
    fn describe(&self) -> Text {
        let Text { en, ko } = why(self);
        text!("Its boards were not followed: {en}.", "보드를 추적하지 못했습니다: {ko}.")
    }
}

fn why(reason: &Unfollowed) -> Text {
    match reason {
        Unfollowed::NotRepeated => text!(
            "a copy does not fail in this way each time",
            "사본에서는 이 오류가 매번 재현되지 않습니다"
        ),
        Unfollowed::OnlyCounted => text!(
            "no one move is wrong, but only the odds",
            "한 번의 이동이 아니라 확률이 틀렸습니다"
        ),
        Unfollowed::NoOwnCode => text!(
            "the move runs no source that was found",
            "이 이동에서 실행되는 소스를 찾지 못했습니다"
        ),
        Unfollowed::NoLineMatters => text!(
            "no change to one line points to the fault",
            "어느 줄을 바꿔 보아도 원인이 드러나지 않습니다"
        ),
        Unfollowed::Unprobed(Unprobed::NoProbes) => text!(
            "that takes Python, Java, C, C++, Rust or JavaScript source",
            "Python, Java, C, C++, Rust, JavaScript 소스만 가능합니다"
        ),
        Unfollowed::Unprobed(Unprobed::TooLarge) => text!(
            "the source is too long, or nests too deeply, for a copy that logs them",
            "소스가 너무 길거나 중첩이 깊어 추적용 사본을 만들 수 없습니다"
        ),
        Unfollowed::Failed(error) => error.describe(),
        Unfollowed::Unprobed(Unprobed::DoesNotBuild) => {
            text!("a copy that logs them does not build", "추적용 사본이 빌드되지 않습니다")
        }
        Unfollowed::CopyDiffers => {
            text!("a copy that logs them answers otherwise", "추적용 사본의 결과가 원본과 다릅니다")
        }
        Unfollowed::NoBoard => {
            text!("no array moves as a board does", "보드처럼 움직이는 배열을 찾지 못했습니다")
        }
    }
}
