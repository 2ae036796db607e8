//! What the search for an edit has found.

use crate::text::{Text, counted, text};
use crate::trace::Role;

pub fn heading() -> Text {
    text!("This edit mends it", "이렇게 고치면 통과합니다")
}

pub fn passed(cases: usize) -> Text {
    text!(
        "A copy with it has passed a whole run of {cases} cases. Your code is unchanged.",
        "이렇게 고친 사본이 케이스 {cases}개를 모두 통과했습니다. 원본은 바꾸지 않았습니다."
    )
}

pub fn none(tried: usize) -> Text {
    let edits = counted(tried, "small edit");
    text!(
        "It still fails after each of {edits}.",
        "작은 수정 {tried}가지를 시험했지만 통과하는 것은 없었습니다."
    )
}

pub fn leads() -> Text {
    text!(
        "Edits to these lines put many failures right:",
        "고치면 틀리는 케이스가 많이 줄어드는 줄:"
    )
}

/// For a line that an edit has shown, and nothing for any other.
pub fn of_a_line(role: Role, line: usize) -> Option<Text> {
    match role {
        Role::Mended => Some(text!(
            "The edit that mends it puts line {line} right.",
            "{line}번째 줄을 바로잡은 수정이 검증을 통과했습니다."
        )),
        Role::Relieves => Some(text!(
            "An edit at line {line} puts many failures right.",
            "{line}번째 줄을 고치면 틀리는 케이스가 많이 줄어듭니다."
        )),
        _ => None,
    }
}

pub fn unproved() -> Text {
    text!(
        "This edit has passed a few cases, and its whole run was cut short",
        "이 수정은 몇 개의 케이스만 통과했고, 전체 검증은 마치지 못했습니다"
    )
}

pub fn interrupted() -> Text {
    text!(
        "Interrupted while it looked for an edit. The report is whole.",
        "고칠 방법을 찾다가 중단했습니다. 위의 보고서는 완전합니다."
    )
}
