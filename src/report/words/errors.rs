//! Why a command could not do its job, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::describe::Describe;
use crate::build::{BuildError, Language, Tool};
use crate::cases::engine::ScopeError;
use crate::oracle::OracleError;
use crate::pipeline::PipelineError;
use crate::report::errors::{CommandError, ValueError};
use crate::run::{Denial, Denied, LaunchError};
use crate::source::{Action, FileError, SourceError};
use crate::text::{Text, escape, escape_path, list, text};
use crate::verify::{Unplayable, VerifyError};

impl Describe for CommandError {
    fn describe(&self) -> Text {
        match self {
            Self::File(error) => error.describe(),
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
            Self::NotInFormat(path, error) => about(path, error.describe()),
            Self::Unaffordable { path, line, moves } => about(
                path,
                text!(
                    "line {line}: at {moves} moves, the oracle would take too long over this board. \
                     Try fewer tiles or fewer moves, or let `oracle2048 solve` take its time",
                    "{line}행: 이동 {moves}번으로는 이 보드의 정답을 구하는 데 너무 오래 걸립니다. \
                     타일이나 이동 횟수를 줄이거나, `oracle2048 solve`로 따로 구하세요"
                ),
            ),
            Self::NoBoards(path) => about(
                path,
                text!("there is no board in this folder", "이 폴더에는 보드가 없습니다"),
            ),
            Self::WouldOverwrite(path) => text!(
                "{} is there and differs, so it was kept. Choose another --out",
                "{} 파일이 이미 있고 내용이 달라 그대로 두었습니다. 다른 --out을 지정하세요",
                escape_path(path)
            ),
            Self::NotAScript(path, error) => about(path, error.describe()),
            Self::NotAGame(path) => about(
                path,
                text!(
                    "--game takes saved games alone, which begin with `start`",
                    "--game에는 `start`로 시작하는 저장된 게임만 줄 수 있습니다"
                ),
            ),
            Self::LargeLog(path) => about(
                path,
                text!(
                    "a log may have at most 16 MiB. Split it where a game begins",
                    "기록은 16 MiB까지만 받습니다. 게임이 시작되는 곳에서 나누세요"
                ),
            ),
            Self::NoSources(folder) => text!(
                "{} holds no source file ({})",
                "{} 폴더에 소스 파일({})이 없습니다",
                escape_path(folder),
                Language::extensions()
            ),
            Self::NoCandidates(folder) => text!(
                "nothing in {} looks like a candidate. Name the file to verify it all the same",
                "{} 폴더에 검증할 만한 파일이 없습니다. 그래도 검증하려면 파일을 직접 지정하세요",
                escape_path(folder)
            ),
            Self::Candidate(name, error) => of_candidate(name.as_ref(), error),
            Self::Scope(error) => {
                let check = match error {
                    ScopeError::WinTile => text!("check --win-tile", "--win-tile을 확인하세요"),
                    _ => text!("check --size and --max-tile", "--size와 --max-tile을 확인하세요"),
                };
                check.join(": ", &error.describe())
            }
            Self::NoCasesOrInputs => text!(
                "--cases 0 checks nothing, unless --inputs gives boards",
                "--inputs로 보드를 주지 않으면 --cases 0은 아무것도 검증하지 않습니다"
            ),
            Self::OnlyOneGame => text!(
                "--save-adapter takes one game at a time",
                "--save-adapter는 한 번에 게임 하나만 받습니다"
            ),
            Self::OnlyOneMove(problem) => text!(
                "--problem {problem} asks for one move. Leave --moves out",
                "--problem {problem} 문제는 한 번만 이동합니다. --moves를 빼세요"
            ),
            Self::Oracle(error) => error.describe(),
            Self::Stdout(error) => {
                let failed = text!("cannot write to standard output", "표준 출력에 쓸 수 없습니다");
                failed.join(": ", &error.describe())
            }
            Self::Launch(error) => error.describe(),
        }
    }
}

/// Where an error names no file of its own, and is not of the machine, it names its candidate.
fn of_candidate(name: &Path, error: &PipelineError) -> Text {
    use BuildError::{Launch, ToolBroken, ToolIsPlaceholder, ToolMissing};
    use LaunchError::Confined;
    use PipelineError::*;
    match error {
        Build(Launch(Confined(denial))) | Verify(VerifyError::Launch(Confined(denial))) => {
            about(name, denial.describe())
        }
        Build(error @ (ToolMissing(_) | ToolIsPlaceholder(_) | ToolBroken { .. })) => {
            about(name, error.describe())
        }
        Build(error) => error.describe(),
        Verify(error) => error.describe(),
        Bind(error) => about(name, error.describe()),
        IsAGame => about(
            name,
            text!(
                "this is a game, and not a solution for a judge. Verify it with `oracle2048 verify-engine`",
                "채점용 풀이가 아니라 게임입니다. `oracle2048 verify-engine`으로 검증하세요"
            ),
        ),
        NotALog(error) => about(name, error.describe()),
        NoMovesInLog => {
            about(name, text!("this log holds no move to check", "기록에 검증할 이동이 없습니다"))
        }
    }
}

impl Describe for VerifyError {
    fn describe(&self) -> Text {
        match self {
            Self::Launch(error) => error.describe(),
            Self::Oracle(error) => error.describe(),
            Self::Unplayable(reason) => reason.describe(),
            Self::Gym(reason) => reason.describe(),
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

impl Describe for BuildError {
    fn describe(&self) -> Text {
        match self {
            Self::Source(SourceError::Unreadable(error)) => error.describe(),
            Self::Source(SourceError::TooLarge(path)) => about(
                path,
                text!("a source file may have at most 1 MiB", "소스 파일은 1 MiB까지만 받습니다"),
            ),
            Self::NotAFile(path) => {
                text!("{} is not a regular file", "{}: 일반 파일이 아닙니다", escape_path(path))
            }
            Self::NotAProgram(path) => text!(
                "{} is neither a source file ({}) nor executable. For another language, \
                 use `-- COMMAND`",
                "{}: 소스 파일({})도 실행 파일도 아닙니다. 다른 언어는 `-- 명령`으로 실행하세요",
                escape_path(path),
                Language::extensions()
            ),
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
            Self::ToolIsPlaceholder(tool) => {
                let missing = text!(
                    "{} needs `{}`, and the one here is only a shortcut to the Microsoft Store.",
                    "{}에 필요한 `{}`이(가) 설치되어 있지 않고, Microsoft Store 바로 가기만 있습니다.",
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
                broken.join(" ", &advice).join("\n", &quoted(said))
            }
            Self::Launch(error) => error.describe(),
        }
    }
}

impl Describe for LaunchError {
    fn describe(&self) -> Text {
        match self {
            Self::Scratch(error) | Self::Unstartable(error) => error.describe(),
            Self::Confined(denial) => denial.describe(),
            Self::System(error) => error.describe(),
        }
    }
}

impl Describe for Denial {
    fn describe(&self) -> Text {
        let kept_from = match &self.denied {
            Denied::Write(path) => text!(
                "it was kept from writing {}, and then failed.",
                "{}에 쓰는 것이 차단된 뒤 실패했습니다.",
                escape_path(path)
            ),
            Denied::Read(path) => text!(
                "it failed for want of {}, which is not among the copies that it works on.",
                "작업용 사본에 없는 {}을(를) 찾다가 실패했습니다.",
                escape_path(path)
            ),
            Denied::Network => text!(
                "it was kept from the network, and then failed.",
                "네트워크 접근이 차단된 뒤 실패했습니다."
            ),
            Denied::Unknown => text!(
                "it failed, and may have needed to write outside its scratch folder, or the network.",
                "임시 폴더 밖에 쓰거나 네트워크를 쓰는 것이 차단되어 실패했을 수 있습니다."
            ),
        };
        let advice = text!(
            "That is no verdict: programs are confined, to keep your files safe. --unconfined lifts that",
            "판정은 내리지 않았습니다. 파일을 보호하려고 프로그램을 격리해서 실행합니다. --unconfined를 주면 격리하지 않습니다"
        );
        kept_from.join(" ", &advice).join("\n", &quoted(&self.said))
    }
}

fn quoted(said: &str) -> Text {
    Text::verbatim(list(said.lines().map(|line| format!("  | {}", escape(line))), "\n"))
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
                "cannot make a scratch folder (set TMPDIR, or TMP on Windows) in {en}",
                "{ko}에 임시 폴더를 만들 수 없습니다(TMPDIR, Windows에서는 TMP를 지정하세요)"
            ),
            Action::Start => text!("cannot start {en}", "{ko}을(를) 실행할 수 없습니다"),
        };
        failed.join(": ", &self.error.describe())
    }
}

/// The system's own words stand where there are none here.
impl Describe for io::Error {
    fn describe(&self) -> Text {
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
            Self::Odds => text!(
                "expected a chance from 0 to 1, such as 0.1, or `any`",
                "0.1처럼 0부터 1까지의 확률이거나 `any`여야 합니다"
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
            Self::WinTile => "승리 타일은 8부터 2^40까지의 2의 거듭제곱입니다",
            Self::FourOdds => "4의 확률은 0부터 1까지입니다",
        };
        Text { en: self.to_string(), ko: ko.to_owned() }
    }
}

impl Describe for Unplayable {
    fn describe(&self) -> Text {
        match self {
            Self::Size(rows, cols) => text!(
                "{self}: it replied `?`. Give its size with --size",
                "엔진이 {rows}x{cols} reset에 `?`로 답했습니다. --size로 크기를 알려 주세요"
            ),
            Self::Keys => text!(
                "{self}: it replied `?`, which only `load` allows",
                "엔진이 key에 `?`로 답했습니다. `?`는 load에만 쓸 수 있습니다"
            ),
            Self::Loads => text!(
                "{self}, without which --inputs cannot be run",
                "엔진이 `load`를 지원하지 않아 --inputs를 실행할 수 없습니다"
            ),
            Self::Actions => text!(
                "{self}: no order of the four directions fits most steps. A --play adapter says which \
                 is which",
                "각 행동이 어느 방향인지 알 수 없습니다. 어떤 순서도 맞지 않으니 --play 어댑터로 알려 주세요"
            ),
        }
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
