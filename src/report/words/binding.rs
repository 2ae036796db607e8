//! How a game was bound, the rules of its house, and why another could not be bound.

use super::describe::{Describe, Identify};
use crate::bind::{BindError, Binding, Difference, Entry, EntryKind, Miss, Scoring, Unreached};
use crate::board::Direction;
use crate::run::system;
use crate::text::{Text, counted, escape, excerpt, list, text};

/// The most lines of what a program or its compiler said.
const QUOTED_LINES: usize = 4;

/// What was bound, in one line.
pub fn bound(binding: &Binding) -> Text {
    let Binding { kind, entry: Entry { name, file, line }, size: (rows, cols), keys, .. } = binding;
    let what = match kind {
        EntryKind::Line => text!("a function of one line", "한 줄을 미는 함수"),
        EntryKind::Board => {
            text!("the moves of a {rows}x{cols} board", "{rows}x{cols} 보드의 이동")
        }
        EntryKind::Game => text!("a {rows}x{cols} game", "{rows}x{cols} 게임"),
        EntryKind::Keys => text!("a {rows}x{cols} console game", "{rows}x{cols} 콘솔 게임"),
    };
    let keys = keys.as_ref().map(|keys| match &*keys[0] {
        "Left" => text!("by its arrow keys", "화살표 키로 조작"),
        "SwipeLeft" => text!("by swipes", "끌어서 조작"),
        _ => text!("by its keys {}", "{} 키로 조작", escape(&list(keys, " "))),
    });
    let place = Text::verbatim(escape(&format!("{name} ({file}:{line})")));
    text!("Bound", "연결").join(": ", &Text::list([place, what, keys.unwrap_or_default()], ", "))
}

/// What the verdict does not speak for.
pub fn caveats(binding: &Binding) -> Vec<Text> {
    let Binding { directions, unreached, unconfirmed, .. } = binding;
    let mut lacking: Vec<Text> = unreached.iter().map(Unreached::describe).collect();
    let ways = Direction::ALL
        .into_iter()
        .filter(|way| !directions.contains(way) && binding.kind != EntryKind::Line);
    let Text { en, ko } = Text::list(ways.map(|way| way.describe()), ", ");
    lacking.extend((!en.is_empty()).then(|| text!("moving {en}", "{ko} 이동")));
    let mut lines = Vec::new();
    if !lacking.is_empty() {
        lines.push(text!("Not reached", "확인하지 못한 것").join(": ", &Text::list(lacking, "; ")));
    }
    if *unconfirmed > 0 {
        lines.push(Text {
            en: format!(
                "Left out: {} that did not come again in a fresh process",
                counted(*unconfirmed, "failure")
            ),
            ko: format!("새 프로세스에서 재현되지 않아 뺀 실패 {unconfirmed}건"),
        });
    }
    lines
}

/// Why the program around its functions could not be played, if so. It may take several lines.
pub fn unplayed(binding: &Binding) -> Option<Text> {
    binding.unreached.iter().find_map(|it| {
        let Unreached::Program(file, miss) = it else { return None };
        let file = escape(file);
        Some(
            text!("{file} could not be played", "{file}을(를) 플레이하지 못했습니다")
                .join(": ", &miss.describe()),
        )
    })
}

impl Describe for Binding {
    fn describe(&self) -> Text {
        Text::list([bound(self)].into_iter().chain(caveats(self)).chain(unplayed(self)), ". ")
    }
}

impl Describe for Unreached {
    fn describe(&self) -> Text {
        match self {
            Self::Program(file, _) => {
                text!("what {} does around it", "{}의 나머지 부분", escape(file))
            }
            Self::Part(part) => part.describe(),
            Self::NewGame => text!("a new game", "새 게임"),
            Self::Restart => text!("a restart", "다시 시작"),
        }
    }
}

impl Identify for Unreached {
    fn id(&self) -> &'static str {
        match self {
            Self::Program(..) => "program",
            Self::Part(part) => part.id(),
            Self::NewGame => "new-game",
            Self::Restart => "restart",
        }
    }
}

impl Identify for Difference {
    fn id(&self) -> &'static str {
        self.into()
    }
}

impl Describe for Difference {
    fn describe(&self) -> Text {
        match *self {
            Self::FourOdds { fours, of } => text!(
                "{:.0}% of its new tiles are 4s, where 10% is usual",
                "새 타일의 {:.0}%가 4입니다(보통은 10%)",
                100.0 * fours as f64 / of as f64
            ),
            Self::NewTileValues(tile) => {
                text!("a new tile may be as large as {tile}", "새 타일이 {tile}까지 나옵니다")
            }
            Self::NewTileCells => text!(
                "its new tiles fall in some cells more often than in others",
                "새 타일이 어떤 칸에 더 자주 나옵니다"
            ),
            Self::StartingTiles(fewest, most) if fewest == most => Text {
                en: format!("it begins with {}, where two is usual", counted(most, "tile")),
                ko: format!("타일 {most}개로 시작합니다(보통은 2개)"),
            },
            Self::StartingTiles(fewest, most) => text!(
                "it begins with {fewest} to {most} tiles, where two is usual",
                "타일 {fewest}~{most}개로 시작합니다(보통은 2개)"
            ),
            Self::WinTile(tile) => text!("it is won at {tile}", "{tile}에서 승리합니다"),
            Self::LargestTile(tile) => {
                text!("it can make no tile above {tile}", "{tile}보다 큰 타일은 만들지 못합니다")
            }
            Self::Scoring(Scoring::SumOfTiles) => {
                text!("its score is the sum of its tiles", "점수가 타일의 합입니다")
            }
            Self::Scoring(Scoring::LargestTile) => {
                text!("its score is its largest tile", "점수가 가장 큰 타일의 값입니다")
            }
            Self::Scoring(Scoring::Half) => text!(
                "a merge scores half the tile that it makes",
                "합칠 때 새로 생긴 타일의 절반만큼 점수가 오릅니다"
            ),
            Self::Scoring(Scoring::Other) => {
                text!(
                    "it scores by a steady rule of its own",
                    "자체적인 일정한 규칙으로 점수를 매깁니다"
                )
            }
            Self::UpsideDown => text!(
                "`up` moves toward its last row. That is right only if the first row is drawn at the bottom",
                "`up`이 마지막 행 쪽으로 움직입니다. 첫 행을 맨 아래에 그릴 때만 맞습니다"
            ),
        }
    }
}

impl Describe for BindError {
    fn describe(&self) -> Text {
        match self {
            Self::Build(error) => error.describe(),
            Self::Verify(error) => error.describe(),
            Self::Missing { package, command } => {
                let (package, command) = (
                    escape(package),
                    list(command.iter().map(|it| system::quote(&escape(it))), " "),
                );
                text!(
                    "it needs {package}, which is not installed. This installs it:\n{command}",
                    "{package}이(가) 필요한데 설치되어 있지 않습니다. 다음 명령으로 설치하세요.\n{command}"
                )
            }
            Self::BadAdapter { line, reason } => text!(
                "line {line} of this adapter cannot be read",
                "이 어댑터의 {line}번째 줄을 읽을 수 없습니다"
            )
            .join("", &quoted(reason)),
            Self::Unbound(misses) => {
                let tried = misses.iter().map(|(file, miss)| {
                    Text::verbatim("-")
                        .join(" ", &Text::verbatim(escape(file)).join(": ", &miss.describe()))
                });
                let opening = match misses.is_empty() {
                    true => text!(
                        "there is no source here in Python, JavaScript, TypeScript, Java, C, C++ or Rust.",
                        "Python, JavaScript, TypeScript, Java, C, C++, Rust 소스가 없습니다."
                    ),
                    false => text!(
                        "no move of 2048 was found in it. What was tried:",
                        "2048의 이동을 찾지 못했습니다. 시도한 것:"
                    ),
                };
                let is_broken = |it: &Miss| matches!(it, Miss::DoesNotBuild(_) | Miss::Fails(_));
                let mending = misses.iter().any(|it| is_broken(&it.1)).then(|| {
                    text!(
                        "If it fails like this for you too, mend that first.",
                        "직접 실행해도 같은 오류가 난다면 그것부터 고치세요."
                    )
                });
                let advice = text!(
                    "Name the function that moves with --entry, or let --save-adapter FILE write an adapter for you to finish.",
                    "이동하는 함수를 --entry로 지정하거나, --save-adapter FILE로 어댑터의 초안을 받아 완성하세요."
                );
                Text::list([opening].into_iter().chain(tried).chain(mending).chain([advice]), "\n")
            }
        }
    }
}

impl Describe for Miss {
    fn describe(&self) -> Text {
        match self {
            Self::DoesNotBuild(said) => {
                text!("it does not build", "빌드되지 않습니다").join("", &quoted(said))
            }
            Self::Fails(error) => text!("it was run, but", "실행했지만")
                .join(" ", &error.kind.describe())
                .join("", &quoted(&error.message)),
            Self::NeverWaits => {
                text!("it ends without waiting for a key", "키를 기다리지 않고 끝납니다")
            }
            Self::PlaysItself => text!("it plays by itself", "스스로 게임을 진행합니다"),
            Self::NoKeyMoves => text!(
                "it was played, but no usual key moved anything like a board",
                "플레이해 보았지만 흔히 쓰는 어떤 키로도 보드가 움직이지 않았습니다"
            ),
            Self::BoardNotShown => text!(
                "its keys move a board, but that could not be read as a game began",
                "키로 보드가 움직이지만, 게임을 시작할 때의 보드를 읽지 못했습니다"
            ),
            Self::NoFunctionMoves(count) => Text {
                en: format!(
                    "{} called, and none slid a board or a line",
                    counted(*count, "function")
                ),
                ko: format!("함수 {count}개 중 보드나 줄을 미는 것이 없습니다"),
            },
            Self::OnlyHelper(name) => text!(
                "{} slides tiles, but seems to leave the rest of a move to its caller",
                "{}은(는) 타일을 밀지만, 이동의 나머지는 호출하는 쪽이 하는 것 같습니다",
                escape(name)
            ),
            Self::NoSuchProgram => text!(
                "it is no program that a player could start",
                "실행할 수 있는 프로그램이 아닙니다"
            ),
            Self::NoSuchEntry(name) => {
                text!("it has no function {}", "{} 함수가 없습니다", escape(name))
            }
        }
    }
}

/// Each line on one of its own.
fn quoted(said: &str) -> Text {
    let lines = said.lines().filter(|line| !line.trim().is_empty());
    let is_traceback = said.trim_start().starts_with("File ");
    let skipped = if is_traceback { lines.clone().count().saturating_sub(QUOTED_LINES) } else { 0 };
    let lines = lines
        .skip(skipped)
        .take(QUOTED_LINES)
        .map(|line| format!("\n  | {}", excerpt(line.trim(), 150)));
    Text::verbatim(lines.collect::<String>())
}
