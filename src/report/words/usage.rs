//! The command line's help and its errors in Korean. The English stands with the flags.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};

use super::describe::Describe;
use crate::report::errors::ValueError;
use crate::text::{Text, escape};

/// By the name of a command or the id of an argument, or by both where it has a meaning of its own.
const HELP: &[(&str, &str)] = &[
    ("oracle2048", "2048 풀이나 엔진이 틀리는 가장 작은 보드를 찾고, 그 이유를 알려 줍니다."),
    ("verify", "백준 12100, 12094와 한 번 이동하는 문제들의 풀이를 검증합니다"),
    (
        "verify-engine",
        "게임이나 엔진을 있는 그대로, 또는 어댑터, Gym 환경, 게임 기록으로 검증합니다",
    ),
    ("solve", "주어진 이동 횟수로 만들 수 있는 가장 큰 타일, 또는 문제의 정답을 출력합니다"),
    ("slide", "한 번 이동한 뒤의 보드를 출력합니다"),
    ("generate", "`verify`의 케이스를 0001.in, 0001.out, ... 파일로 씁니다"),
    ("cross-check", "내장 구현들을 서로 대조합니다"),
    ("completions", "셸에서 명령과 옵션을 자동 완성하는 스크립트를 출력합니다"),
    ("shell", "대상 셸"),
    ("lang", "메시지의 언어 [기본값: 로캘에 따름]"),
    ("inputs", "먼저 실행할 내 보드: 보드가 하나 이상 든 파일, 또는 폴더"),
    ("save", "반례를 이 폴더에 NAME.in, NAME.out으로 저장"),
    ("no_warm", "Python, JavaScript, Java, Kotlin도 케이스마다 새 프로세스로 실행"),
    ("trace", "통과한 프로그램도 보드를 추적"),
    ("no_trace", "보드를 추적하지 않고, 틀린 줄도 찾지 않음"),
    ("no_mend", "고칠 방법을 찾지 않음: 틀린 줄만 보고 답은 보지 않음"),
    ("size", "보드 크기. 여러 번 쓸 수 있음 [기본값: 4x4]"),
    ("max_tile", "엔진이 담을 수 있는 가장 큰 타일 [기본값: 게임에서 알아낸 값, 또는 131072]"),
    ("entry", "게임의 이동 함수. 다른 것이 연결되거나 찾지 못했을 때 지정"),
    ("save_adapter", "게임을 연결한 방법을 이 파일에 저장. 연결하지 못하면 어댑터의 초안을 저장"),
    ("game", "새 타일을 검증기가 놓으면서 게임 단위로 검증"),
    ("play", "새 타일을 스스로 놓는 엔진을 키 입력으로 검증"),
    ("gym", "Python 환경을 어댑터 없이 검증: FILE.py:NAME, MODULE:NAME 또는 id"),
    ("log", "게임 기록을 검증: 각 줄은 `reset` 또는 방향, 그리고 응답"),
    ("win_tile", "승리하는 타일 [기본값: 게임에서 알아낸 값, 또는 2048]"),
    ("four_odds", "새 타일이 4일 확률, 또는 `any` [기본값: 게임에서 알아낸 값, 또는 0.1]"),
    ("verify-engine inputs", "먼저 실행할 내 케이스: 보드나 저장된 요청이 든 파일, 또는 폴더"),
    ("verify-engine cases", "실행할 이동, 게임 또는 요청의 수. 몇 개든 고른 표본 [기본값: 전체]"),
    ("file", "보드 파일 [기본값: 표준 입력]"),
    ("explain", "정답을 만드는 가장 짧은 이동 순서를 그림"),
    ("solve json", "답과 이동 순서를 JSON으로 출력"),
    ("direction", "left, right, up, down 중 하나"),
    ("slide json", "보드, 점수, 이동 여부를 JSON으로 출력"),
    ("out", "저장할 폴더. 내용이 다른 파일은 덮어쓰지 않음"),
    ("cross-check cases", "전수 검사 뒤에 실행할 무작위 보드의 수"),
    ("cross-check json", "검사한 범위를 JSON으로 출력"),
    ("paths", "소스 파일, 실행 파일, 또는 소스가 든 폴더"),
    ("command", "바로 실행할 수 있는 명령"),
    ("json", "검증 대상마다 JSON 객체 하나를 출력"),
    ("watch", "파일을 저장할 때마다 다시 검증"),
    ("time_limit", "한 번 실행의 CPU 시간 [기본값: 언어별, 명령은 5]"),
    ("memory_limit", "한 번 실행의 메모리 [기본값: 언어별, 명령은 1056]"),
    ("sanitize", "C와 C++의 일부가 아닌 모든 케이스를 ASan, UBSan으로 실행"),
    ("no_sanitize", "ASan, UBSan으로는 실행하지 않음"),
    ("unconfined", "격리하지 않음: 내 파일을 그대로 쓰고, 어디에나 쓰고, 네트워크도 사용"),
    ("pypy", "Python을 PyPy로 실행"),
    ("compiler", "사용할 컴파일러 또는 인터프리터"),
    ("flags", "채점기와 비슷한 기본 플래그 대신 줄 플래그"),
    ("cases", "케이스의 수. 기본 케이스를 넘는 만큼은 새 보드"),
    ("moves", "최대 이동 횟수: 백준 12100은 5, 12094는 10 [기본값: 5]"),
    ("problem", "풀이가 푸는 문제 [기본값: boj-12100]"),
    ("seed", "무작위 케이스를 바꾸는 시드"),
    ("jobs", "사용할 최대 코어 수 [기본값: 전부]"),
];

/// Words around the examples, which themselves stay as they are.
const AFTER_HELP: [(&str, &str); 7] = [
    ("Examples:", "예:"),
    ("Example:", "예:"),
    ("An adapter's protocol, one line each:", "어댑터의 프로토콜(각각 한 줄):"),
    ("With --play:", "--play일 때:"),
    ("With --game:", "--game일 때:"),
    ("Exit codes: 0 passed, 1 failed, 2 wrong usage,", "종료 코드: 0 통과, 1 실패, 2 잘못된 사용,"),
    ("3 internal error, 130 interrupted.", "3 내부 오류, 130 중단."),
];

const TEMPLATE: &str = "{about}\n\n사용법: {usage}\n\n{all-args}{after-help}";

pub fn in_korean(mut command: Command) -> Command {
    if let Some(after) = command.get_after_help().map(ToString::to_string) {
        let after = AFTER_HELP.iter().fold(after, |after, (en, ko)| after.replace(en, ko));
        command = command.after_help(after);
    }
    let own =
        |name: &'static str, short, action| Arg::new(name).long(name).short(short).action(action);
    let name = command.get_name().to_owned();
    let mut command = command.mut_args(|arg| arg_in_korean(&name, arg)).mut_subcommands(in_korean);
    if command.get_version().is_some() {
        let version = own("version", 'V', ArgAction::Version).help("버전 출력");
        command = command.disable_version_flag(true).arg(version.help_heading("옵션"));
    }
    let help = own("help", 'h', ArgAction::Help).help("도움말 출력").help_heading("옵션");
    let command =
        command.disable_help_flag(true).arg(help).about(korean(&name).unwrap_or_default());
    command.subcommand_help_heading("명령").help_template(TEMPLATE)
}

fn arg_in_korean(command: &str, arg: Arg) -> Arg {
    let heading = match arg.get_help_heading() {
        Some(_) => "빌드와 실행",
        None if arg.is_positional() => "인자",
        None => "옵션",
    };
    let help = korean(&format!("{command} {}", arg.get_id())).or(korean(arg.get_id().as_str()));
    arg.help(help.unwrap_or_default()).help_heading(heading)
}

fn korean(key: &str) -> Option<&'static str> {
    HELP.iter().find(|(known, _)| *known == key).map(|&(_, words)| words)
}

pub fn error(error: &clap::Error) -> Text {
    let part = |kind| error.get(kind).map(|value| escape(&value.to_string())).unwrap_or_default();
    let (arg, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let cause = std::error::Error::source(error).and_then(|it| it.downcast_ref::<ValueError>());
    let allowed = cause.map_or_else(|| part(ContextKind::ValidValue), |it| it.describe().ko);
    let what = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => format!("{arg}에 값이 필요합니다"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            let refused = Text::verbatim(format!("{arg}에 `{value}`은(는) 쓸 수 없습니다"));
            refused.with_aside(&Text::verbatim(allowed)).ko
        }
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: {arg}"),
        ErrorKind::InvalidSubcommand => {
            format!("알 수 없는 명령입니다: {}", part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 없습니다: {arg}"),
        ErrorKind::MissingSubcommand => "명령이 필요합니다".to_owned(),
        ErrorKind::ArgumentConflict => {
            format!("함께 쓸 수 없습니다: {arg}, {}", part(ContextKind::PriorArg))
        }
        _ => "인자가 잘못되었습니다".to_owned(),
    };
    let similar = part(ContextKind::SuggestedArg) + &part(ContextKind::SuggestedSubcommand);
    let hint = if similar.is_empty() { similar } else { format!("비슷한 이름: {similar}. ") };
    Text {
        en: error.to_string(), ko: format!("{what}\n{hint}사용법은 --help로 볼 수 있습니다.")
    }
}
