//! What was concluded of a Gym environment, and what could not be.

use super::describe::{Describe, Identify};
use crate::text::{Text, escape, text};
use crate::verify::GymError;
use crate::verify::engine::play::gym::{
    Conventions, Encoding, Endings, Orientation, Reading, Reward, Rewards,
};

pub fn conclusions(conventions: &Conventions) -> Vec<Text> {
    let Conventions { reading, actions, orientation, reward, rewards, endings } = conventions;
    let actions = (0..)
        .zip(actions)
        .map(|(nth, way)| Text::verbatim(format!("{nth}")).join(" ", &way.describe()));
    let lines = [
        (text!("observation", "관측"), reading.describe()),
        (text!("actions", "행동"), Text::list(actions, ", ")),
        (text!("orientation", "보드 방향"), orientation.describe()),
        (text!("reward", "보상"), reward.describe().with_aside(&rewards.describe())),
        (text!("conventions", "관례"), endings.describe()),
    ];
    lines.into_iter().map(|(label, words)| label.join(": ", &words)).collect()
}

impl Describe for Reading {
    fn describe(&self) -> Text {
        let Self { rows, cols, encoding, max_tile, .. } = self;
        let limit = max_tile.map(|tile| text!("up to {tile}", "{tile}까지")).unwrap_or_default();
        Text::list([Text::verbatim(format!("{rows}x{cols}")), encoding.describe(), limit], ", ")
    }
}

impl Describe for Encoding {
    fn describe(&self) -> Text {
        match self {
            Self::Values => text!("tile values", "타일 값"),
            Self::ScaledValues => text!("tile values, scaled", "배율을 곱한 타일 값"),
            Self::Exponents => text!("exponents", "지수"),
            Self::ScaledExponents => text!("exponents, scaled", "배율을 곱한 지수"),
            Self::Logarithms => {
                text!("the logarithm of each tile plus 1", "타일에 1을 더한 값의 로그")
            }
            Self::OneHotFirst => text!("one-hot, planes first", "원-핫(채널이 앞)"),
            Self::OneHotLast => text!("one-hot, planes last", "원-핫(채널이 뒤)"),
        }
    }
}

impl Identify for Orientation {
    fn id(&self) -> &'static str {
        ["unknown", "as-named", "transposed", "turned", "misnamed"][*self as usize]
    }
}

impl Describe for Orientation {
    fn describe(&self) -> Text {
        match self {
            Self::Unknown => text!(
                "cannot tell, since it does not name its actions. It is read row by row; a turned \
                 board would only rename them",
                "행동에 이름이 없어 알 수 없습니다. 한 행씩 읽었으며, 보드가 돌아가 있어도 행동의 이름만 달라집니다"
            ),
            Self::AsNamed => {
                text!("row by row, as its names for the actions say", "행동의 이름과 일치(한 행씩)")
            }
            Self::Transposed => {
                text!("transposed, by its names for the actions", "행동의 이름으로 보면 전치됨")
            }
            Self::Turned => text!(
                "turned or mirrored, by its names for the actions",
                "행동의 이름으로 보면 회전되거나 뒤집힘"
            ),
            Self::Misnamed => text!(
                "cannot tell: its names for the actions fit no way to turn the board. Check them",
                "알 수 없습니다. 보드를 어떻게 돌려도 행동의 이름과 맞지 않으니 확인하세요"
            ),
        }
    }
}

impl Identify for Reward {
    fn id(&self) -> &'static str {
        ["move-score", "total-score", "unclear", "other"][*self as usize]
    }
}

impl Describe for Reward {
    fn describe(&self) -> Text {
        match self {
            Self::MoveScore => text!("the score of the move", "그 이동의 점수"),
            Self::TotalScore => text!("the score so far", "지금까지의 총점"),
            Self::Unclear => text!(
                "cannot tell: it may be meant for the score, but was not seen to be so on nearly \
                 every move. It is not checked",
                "알 수 없습니다. 점수일 수도 있지만 그렇지 않은 이동이 많아 확인하지 않았습니다"
            ),
            Self::Other => {
                text!("not the score, so it is not checked", "점수가 아니어서 확인하지 않음")
            }
        }
    }
}

impl Describe for Rewards {
    fn describe(&self) -> Text {
        let Self { moves, strays, bonuses, .. } = *self;
        let stray =
            text!("but not on {strays} of {moves} moves", "이동 {moves}번 중 {strays}번은 다름");
        let bonus = text!("with a bonus for a new largest tile", "최대 타일을 새로 만들면 보너스");
        let seen = [(strays, stray), (bonuses, bonus)].into_iter().filter(|&(count, _)| count > 0);
        Text::list(seen.map(|(_, words)| words), "; ")
    }
}

impl Describe for Endings {
    fn describe(&self) -> Text {
        let Self { illegal_actions: all, ended, raised, early, at_tile, truncated, unseen } = *self;
        let illegal = match (ended, raised) {
            _ if all == 0 => text!("no illegal action was tried", "불가능한 행동은 시도하지 않음"),
            (0, 0) => {
                text!("it plays on after an illegal action", "불가능한 행동 뒤에도 계속 진행")
            }
            _ if ended == all => {
                text!("an illegal action ends the episode", "불가능한 행동은 에피소드를 끝냄")
            }
            _ if raised == all => {
                text!("an illegal action raises an exception", "불가능한 행동은 예외를 일으킴")
            }
            _ => text!(
                "{} of {all} illegal actions were the last of their episode",
                "불가능한 행동 {all}번 중 {}번은 에피소드의 마지막이었음",
                ended + raised
            ),
        };
        let goal = at_tile.filter(|_| early > 1);
        let goal = goal.map(|tile| text!("each with a tile of {tile}", "모두 {tile} 타일에서"));
        let by_choice = text!(
            "episodes that it ended with a move left: {early}",
            "움직일 수 있는데 끝낸 에피소드 {early}개"
        );
        let counted = [
            (early, by_choice.with_aside(&goal.unwrap_or_default())),
            (
                truncated,
                text!("episodes truncated: {truncated}", "중간에 잘린 에피소드 {truncated}개"),
            ),
            (
                unseen,
                text!("last boards not shown: {unseen}", "보여 주지 않은 마지막 보드 {unseen}개"),
            ),
        ];
        let seen = counted.into_iter().filter(|&(count, _)| count > 0).map(|(_, words)| words);
        Text::list([illegal].into_iter().chain(seen), "; ")
    }
}

impl Describe for GymError {
    fn describe(&self) -> Text {
        match self {
            Self::NoFile(path) => text!("there is no file {}", "{} 파일이 없습니다", escape(path)),
            Self::NoModule(name) => text!(
                "Python finds no module {}. If it is in a virtual environment, activate that, or name \
                 its Python with --compiler",
                "Python이 {} 모듈을 찾지 못했습니다. 가상 환경을 활성화하거나 --compiler로 그 Python을 지정하세요",
                escape(name)
            ),
            Self::NoEnvironment(name) => text!(
                "{} is no environment with `reset` and `step`. Write FILE.py:NAME or MODULE:NAME, where \
                 NAME is a class, a function that makes one, or an id that the module registers",
                "{}은(는) `reset`과 `step`이 있는 환경이 아닙니다. FILE.py:NAME 또는 MODULE:NAME으로 쓰세요. \
                 NAME은 클래스, 환경을 만드는 함수, 또는 그 모듈이 등록하는 id입니다",
                escape(name)
            ),
            Self::Actions(count) => text!(
                "the environment has {count} actions, and not four. A --play adapter says which is which",
                "환경의 행동이 4개가 아니라 {count}개입니다. --play 어댑터로 방향을 알려 주세요"
            ),
            Self::ActionSpace(space) => text!(
                "the environment's actions ({}) are not four directions. A --play adapter says which \
                 is which",
                "환경의 행동({})이 네 방향이 아닙니다. --play 어댑터로 방향을 알려 주세요",
                escape(space)
            ),
            Self::Arguments(names) => text!(
                "the environment cannot be made without values for: {}. Write a function that makes \
                 it, and name that as FILE.py:NAME",
                "환경을 만들려면 다음 인자의 값이 필요합니다: {}. 환경을 만드는 함수를 쓰고 FILE.py:NAME으로 지정하세요",
                escape(names)
            ),
            Self::Results => text!(
                "`step` returns neither Gymnasium's five results nor Gym's four. A --play adapter \
                 gives the tiles themselves",
                "`step`의 반환값이 Gymnasium의 다섯 개도 Gym의 네 개도 아닙니다. --play 어댑터로 타일을 알려 주세요"
            ),
            Self::SomeCopy(error) => text!(
                "a copy of the vector environment raised {}, and it cannot be told on which board. \
                 Name a single environment, or one with one copy",
                "벡터 환경의 한 복사본에서 {} 예외가 났지만 어느 보드인지 알 수 없습니다. 단일 환경이나 복사본이 \
                 하나인 환경을 지정하세요",
                escape(error)
            ),
            Self::Size(cells) => text!(
                "cannot tell the rows and columns of a flat observation of {cells} cells. State them \
                 with --size",
                "{cells}칸짜리 1차원 관측의 행과 열을 알 수 없습니다. --size로 알려 주세요"
            ),
            Self::Observation(shapes) => text!(
                "cannot tell how the observation (arrays: [{}]) holds the tiles: no known encoding gives \
                 boards that begin with a few tiles and keep their total. A --play adapter gives the \
                 tiles themselves",
                "관측(배열: [{}])에서 타일을 읽는 방법을 알 수 없습니다. 타일 몇 개로 시작해 합이 보존되는 인코딩이 없으니 \
                 --play 어댑터로 타일을 알려 주세요",
                escape(shapes)
            ),
        }
    }
}
