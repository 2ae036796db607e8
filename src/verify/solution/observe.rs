//! Where no fault fits: what the failures have in common, stated as seen and no further.

use super::session::{Session, Trial};
use crate::text::{Note, text};
use crate::verify::{Diagnosis, Verdict};

/// Fewer boards than this make no pattern.
const FEWEST: usize = 3;

pub fn patterns(session: &Session) -> Diagnosis {
    Diagnosis::observed([answers(session), sizes(session), tiles(session)].into_iter().flatten())
}

pub fn sizes_alone(session: &Session) -> Diagnosis {
    Diagnosis::observed(sizes(session))
}

pub fn flakiness() -> Diagnosis {
    let message = text!(
        "The same board gives different results. Look for an uninitialised variable or an index \
         out of range (`--sanitize` helps in C and C++), chance, or a time close to the limit.",
        "같은 보드에서 결과가 달라집니다. 초기화하지 않은 변수나 범위를 벗어난 인덱스(C, C++는 `--sanitize`), \
         난수, 제한에 가까운 실행 시간을 확인하세요."
    );
    Diagnosis::observed([Note { id: "varies", message }])
}

fn answers(session: &Session) -> Option<Note> {
    let wrong =
        session.trials().iter().filter(|trial| session.verdict(trial) == Verdict::WrongAnswer);
    let answers: Vec<_> =
        wrong.map(|trial| (session.place.number(&trial.run.output), trial.expected)).collect();
    let count = Some(answers.len()).filter(|&count| count >= FEWEST)?;
    let all = |holds: fn(u64, u64) -> bool| {
        answers.iter().all(|&(got, expected)| got.is_some_and(|got| holds(got, expected)))
    };
    let (id, message) = if answers.iter().all(|(got, _)| !got.is_some_and(u64::is_power_of_two)) {
        let message = text!(
            "None of its {count} wrong answers is a tile.",
            "오답 {count}개 모두 타일 값이 아닙니다."
        );
        ("never-a-tile", message)
    } else if all(|got, expected| got < expected) {
        (
            "always-too-low",
            text!(
                "All {count} wrong answers are too low.",
                "오답 {count}개가 모두 정답보다 작습니다."
            ),
        )
    } else if all(|got, expected| got > expected) {
        (
            "always-too-high",
            text!(
                "All {count} wrong answers are too high.",
                "오답 {count}개가 모두 정답보다 큽니다."
            ),
        )
    } else {
        return None;
    };
    Some(Note { id, message })
}

fn sizes(session: &Session) -> Option<Note> {
    let (least, most, outside) = spread(session, |trial| trial.board.rows() as u64)?;
    // Most faults need some room to show, so N ≥ 4 says nothing.
    let (id, bound) = match (least, most) {
        (5.., _) => ("only-large-boards", format!("N ≥ {least}")),
        (_, ..=2) => ("only-small-boards", format!("N ≤ {most}")),
        _ => return None,
    };
    let message = text!(
        "It failed only for {bound}, and passed {outside} boards of other sizes.",
        "{bound}에서만 틀렸고, 다른 크기의 보드 {outside}개는 맞았습니다."
    );
    Some(Note { id, message })
}

fn tiles(session: &Session) -> Option<Note> {
    let (least, _, outside) =
        spread(session, |trial| trial.expected).filter(|found| found.0 > 256)?;
    let message = text!(
        "It failed only where the answer is {least} or more, and passed {outside} other boards.",
        "정답이 {least} 이상일 때만 틀렸고, 그 밖의 보드 {outside}개는 맞았습니다."
    );
    Some(Note { id: "only-large-tiles", message })
}

/// The least and the greatest `measure` of the failures, and how many boards passed outside them.
fn spread(session: &Session, measure: fn(&Trial) -> u64) -> Option<(u64, u64, usize)> {
    let (passed, failed): (Vec<_>, Vec<_>) =
        session.trials().iter().partition(|trial| session.verdict(trial) == Verdict::Passed);
    let failed = failed.into_iter().map(measure);
    let (least, most) = (failed.clone().min()?, failed.max()?);
    let outside =
        passed.into_iter().filter(|trial| !(least..=most).contains(&measure(trial))).count();
    (outside >= FEWEST).then_some((least, most, outside))
}
