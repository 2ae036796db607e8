//! What experiments have shown of an engine's faulty line.

use super::Describe;
use crate::text::{Text, list, text};
use crate::trace::Role;
use crate::trace::engine::{Aspect, Misstep};

pub fn id(misstep: &Misstep) -> &'static str {
    match misstep.aspect {
        Aspect::Run if misstep.has_run_away => "hang",
        Aspect::Run => "crash",
        Aspect::Tiles if misstep.direction.is_none() => "wrong-start",
        Aspect::Tiles => "wrong-move",
        Aspect::NewTile | Aspect::Moved => "wrong-new-tile",
        Aspect::Score => "wrong-score",
        Aspect::Legal | Aspect::Over | Aspect::Won => "wrong-end",
    }
}

pub fn title(misstep: &Misstep) -> Text {
    match misstep.aspect {
        Aspect::Run if misstep.has_run_away => {
            text!("It is stuck in a loop.", "반복문에서 빠져나오지 못합니다.")
        }
        Aspect::Run => text!("It crashes.", "실행 중 오류가 납니다."),
        Aspect::Tiles if misstep.direction.is_none() => {
            text!("A game begins wrongly.", "게임이 잘못 시작됩니다.")
        }
        Aspect::Tiles => text!("Your move is wrong.", "이동이 틀렸습니다."),
        Aspect::NewTile => text!("The new tile is wrong.", "새 타일이 틀렸습니다."),
        Aspect::Moved => {
            text!("It is wrong about whether it has moved.", "움직였는지를 잘못 판단합니다.")
        }
        Aspect::Score => text!("The score is wrong.", "점수가 틀렸습니다."),
        Aspect::Legal => text!("The legal moves are wrong.", "가능한 이동이 틀렸습니다."),
        Aspect::Over => text!("Game over is wrong.", "게임 종료 판정이 틀렸습니다."),
        Aspect::Won => text!("The win is wrong.", "승리 판정이 틀렸습니다."),
    }
}

/// Only a change that has made every case right makes it more than a guess.
pub fn heading(role: Role) -> Text {
    match role {
        Role::Mends => text!("The faulty line", "틀린 줄"),
        _ => text!("The likeliest line", "가장 의심되는 줄"),
    }
}

/// What was seen of a suspect, and no more.
pub fn label(role: Role) -> Text {
    match role {
        Role::Mended => text!("put right by the edit that mends it", "통과한 수정이 바로잡은 줄"),
        Role::Relieves => {
            text!(
                "an edit here puts many failures right",
                "여기를 고치면 틀리는 케이스가 많이 줄어듭니다"
            )
        }
        Role::Mends => text!(
            "one small change here puts this right in every move that was tried",
            "여기를 조금 고치면 시험한 모든 이동에서 이 오류가 사라집니다"
        ),
        Role::Cures => text!(
            "a small change here puts this one move right",
            "여기를 조금 고치면 이 반례가 맞게 됩니다"
        ),
        Role::Decides => text!(
            "had this test gone the other way, the result would be right",
            "이 조건이 반대였다면 결과가 맞았습니다"
        ),
        Role::Oversteps => text!(
            "had this not run, the result would be right",
            "이 문장이 실행되지 않았다면 결과가 맞았습니다"
        ),
        Role::Stops => text!("it got no further than this", "여기서 더 나아가지 못했습니다"),
        _ => text!(
            "this goes most with the wrong results; something may be missing near it",
            "틀린 결과와 관련이 가장 큰 줄입니다. 근처에 빠진 것이 있을 수 있습니다"
        ),
    }
}

pub fn others() -> Text {
    text!("Look at these too:", "함께 볼 줄:")
}

pub fn of_steps(Misstep { is_the_example, direction, before, .. }: &Misstep) -> Text {
    let Some(Text { en, ko }) = direction.filter(|_| !is_the_example).map(|it| it.describe())
    else {
        return text!("Step by step, as your variables held them:", "단계별로 본 변수의 값:");
    };
    let board = list(before.to_rows().into_iter().map(|row| list(row, " ")), " / ");
    text!(
        "Step by step, where it failed alike moving {en} on {board}:",
        "{board}에서 {ko} 방향으로 움직여 똑같이 틀렸을 때의 변수 값:"
    )
}

pub fn outcome(is_true: bool) -> Text {
    if is_true { text!("true", "참") } else { text!("false", "거짓") }
}

pub fn moment() -> Text {
    text!("goes wrong here", "여기서 틀어짐")
}
