//! Why a command could not do its job, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::describe::Describe;
use crate::cases::engine::ScopeError;
use crate::oracle::OracleError;
use crate::report::errors::{Action, CommandError, FileError, ProgramError, Tool, ValueError};
use crate::text::{Text, escape, escape_path, list, text};

impl Describe for CommandError {
    fn describe(&self) -> Text {
        match self {
            Self::File(error) => error.describe(),
            Self::LargeSource(path) => about(
                path,
                text!("a source file may have at most 1 MiB", "소스 파일은 1 MiB까지만 받습니다"),
            ),
            Self::LargeInput { path, line, column } => about(
                path,
                text!(
                    "line {line}, column {column}: the input passes 1 MiB here, which no board needs",
                    "{line}행 {column}열: 입력이 여기서 1 MiB를 넘습니다. 보드에는 그만큼 필요하지 않습니다"
                ),
            ),
            Self::NotABoard(path, error) => about(path, error.describe()),
            Self::NotAnInput { path, line, error } => {
                let unsent = text!(
                    "line {line}: no judge would send this to a solution",
                    "{line}행: 채점기가 보내지 않는 입력입니다"
                );
                about(path, unsent.join(": ", &error.describe()))
            }
            Self::NoBoards(path) => about(
                path,
                text!("there is no board in this folder", "이 폴더에는 보드가 없습니다"),
            ),
            Self::WouldOverwrite(path) => text!(
                "{} is there and differs, so it was kept. Choose another --out",
                "{} 파일이 이미 있고 내용이 달라 그대로 두었습니다. 다른 --out을 지정하세요",
                escape_path(path)
            ),
            Self::NoSources { folder, extensions } => text!(
                "{} holds no source file ({extensions})",
                "{} 폴더에 소스 파일({extensions})이 없습니다",
                escape_path(folder)
            ),
            Self::NoCandidates(folder) => text!(
                "nothing in {} looks like a candidate. Name the file to verify it all the same",
                "{} 폴더에 검증할 만한 파일이 없습니다. 그래도 검증하려면 파일을 직접 지정하세요",
                escape_path(folder)
            ),
            Self::NotAFile(path) => {
                text!("{} is not a regular file", "{}: 일반 파일이 아닙니다", escape_path(path))
            }
            Self::NotAProgram { path, extensions } => text!(
                "{} is neither a source file ({extensions}) nor executable. For another language, \
                 use `-- COMMAND`",
                "{}: 소스 파일({extensions})도 실행 파일도 아닙니다. 다른 언어는 `-- 명령`으로 실행하세요",
                escape_path(path)
            ),
            Self::Toolchain(path, error) => about(path, error.describe()),
            Self::Program(error) => error.describe(),
            Self::Scope(error) => {
                let check =
                    text!("check --size and --max-tile", "--size와 --max-tile을 확인하세요");
                check.join(": ", &error.describe())
            }
            Self::NoCases => {
                text!("--cases 0 checks nothing", "--cases 0은 아무것도 검증하지 않습니다")
            }
            Self::NoCasesOrInputs => text!(
                "--cases 0 checks nothing, unless --inputs gives boards",
                "--inputs로 보드를 주지 않으면 --cases 0은 아무것도 검증하지 않습니다"
            ),
            Self::Oracle(error) => error.describe(),
            Self::Stdout(error) => {
                let failed = text!("cannot write to standard output", "표준 출력에 쓸 수 없습니다");
                failed.join(": ", &error.describe())
            }
            Self::Io(error) => error.describe(),
        }
    }
}

fn about(path: &Path, words: Text) -> Text {
    named(path).join(": ", &words)
}

fn named(path: &Path) -> Text {
    match path.to_str() {
        Some("-") => text!("standard input", "표준 입력"),
        _ => Text::verbatim(escape_path(path)),
    }
}

impl Describe for ProgramError {
    fn describe(&self) -> Text {
        match self {
            Self::NoSuchCommand(name) => text!(
                "cannot run `{}`: no such executable file",
                "`{}`을(를) 실행할 수 없습니다: 그런 실행 파일이 없습니다",
                escape(name)
            ),
            Self::ToolMissing(tool) => {
                let missing = text!(
                    "{} needs `{}`, which was not found.",
                    "{}에 필요한 `{}`을(를) 찾지 못했습니다.",
                    tool.language,
                    escape(&tool.name)
                );
                missing.join(" ", &install(tool))
            }
            Self::ToolBroken { tool, said, has_own_flags } => {
                let broken = text!(
                    "{} needs `{}`, which does not run, even on a program that does nothing.",
                    "{}에 필요한 `{}`이(가) 빈 프로그램에서도 동작하지 않습니다.",
                    tool.language,
                    escape(&tool.name)
                );
                let advice = match has_own_flags {
                    true => text!("Check --flags", "--flags를 확인하세요"),
                    false => install(tool),
                };
                let quoted = said.lines().map(|line| format!("  | {}", escape(line)));
                broken.join(" ", &advice).join("\n", &Text::verbatim(list(quoted, "\n")))
            }
            Self::Unstartable(error) => error.describe(),
            Self::Io(error) => error.describe(),
        }
    }
}

fn install(Tool { install: (package, command), .. }: &Tool) -> Text {
    text!(
        "Install {package} (`{command}`), or name another with --compiler",
        "{package}을(를) 설치하거나(`{command}`) --compiler로 다른 것을 지정하세요"
    )
}

impl Describe for FileError {
    fn describe(&self) -> Text {
        let Text { en, ko } = named(&self.path);
        let failed = match self.action {
            Action::Read => text!("cannot read {en}", "{ko}을(를) 읽을 수 없습니다"),
            Action::Write => text!("cannot write {en}", "{ko}에 쓸 수 없습니다"),
            Action::MakeFolder => {
                text!("cannot make the folder {en}", "{ko} 폴더를 만들 수 없습니다")
            }
            Action::MakeScratchFolder => text!(
                "cannot make a scratch folder (set TMPDIR) in {en}",
                "{ko}에 임시 폴더를 만들 수 없습니다(TMPDIR을 지정하세요)"
            ),
            Action::Start => text!("cannot start {en}", "{ko}을(를) 실행할 수 없습니다"),
        };
        failed.join(": ", &self.error.describe())
    }
}

/// The system's own words stand where there are none here.
impl Describe for io::Error {
    fn describe(&self) -> Text {
        let cause = self.get_ref();
        if let Some(error) = cause.and_then(|cause| cause.downcast_ref::<FileError>()) {
            return error.describe();
        }
        if let Some(error) = cause.and_then(|cause| cause.downcast_ref::<ProgramError>()) {
            return error.describe();
        }
        let en = escape(&self.to_string());
        let ko = match self.kind() {
            ErrorKind::NotFound => "그런 파일이나 폴더가 없습니다",
            ErrorKind::PermissionDenied => "권한이 없습니다",
            ErrorKind::AlreadyExists => "같은 이름의 파일이 이미 있습니다",
            ErrorKind::IsADirectory => "폴더입니다",
            ErrorKind::NotADirectory => "폴더가 아닙니다",
            ErrorKind::ReadOnlyFilesystem => "읽기 전용입니다",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "디스크에 남은 공간이 없습니다",
            _ => &en,
        };
        Text { ko: ko.to_owned(), en }
    }
}

impl Describe for ValueError {
    fn describe(&self) -> Text {
        match self {
            Self::Whole { least, most } => text!(
                "expected a whole number from {least} to {most}",
                "{least}부터 {most}까지의 정수여야 합니다"
            ),
            Self::Seconds => text!(
                "expected seconds from 0.001 to 86400, such as 2.5",
                "2.5처럼 0.001부터 86400까지의 초여야 합니다"
            ),
            Self::Size => text!("expected ROWSxCOLS, such as 4x4", "4x4처럼 행x열이어야 합니다"),
            Self::Direction => {
                text!(
                    "expected left, right, up or down",
                    "left, right, up, down 중 하나여야 합니다"
                )
            }
            Self::OpenQuote => text!("a quote is never closed", "따옴표가 닫히지 않았습니다"),
        }
    }
}

impl Describe for ScopeError {
    fn describe(&self) -> Text {
        let ko = match self {
            Self::Size => "행과 열은 각각 1개부터 64개까지입니다",
            Self::MaxTile => "최대 타일은 4부터 2^40까지의 2의 거듭제곱입니다",
            Self::NoRoomForGame => "게임에는 칸이 둘 이상, 최대 타일이 16 이상이어야 합니다",
        };
        Text { en: self.to_string(), ko: ko.to_owned() }
    }
}

impl Describe for OracleError {
    fn describe(&self) -> Text {
        let ko = match self {
            Self::TooManyMoves { asked, limit } => {
                format!("이동 {asked}번은 너무 많습니다. 최대 {limit}번입니다")
            }
            Self::Disagreement(results) => {
                format!("내장 구현들의 결과가 서로 다릅니다. oracle2048의 버그입니다\n{results}")
            }
        };
        Text { en: self.to_string(), ko }
    }
}
