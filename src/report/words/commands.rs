//! What the commands say beside their reports.

use std::path::{Path, PathBuf};

use super::describe::{Describe, Identify};
use crate::differential::{Differential, Sweep, SweepKind};
use crate::text::{Text, escape, escape_path, list, text};
use crate::verify::Stage;

/// What the user is waiting for.
#[derive(Clone, Copy)]
pub enum Activity {
    Building,
    Verifying,
    Searching,
    Generating,
    CrossChecking,
    Watching,
}

impl Describe for Activity {
    fn describe(&self) -> Text {
        match self {
            Self::Building => text!("building", "빌드 중"),
            Self::Verifying => text!("verifying", "검증 중"),
            Self::Searching => text!("searching", "탐색 중"),
            Self::Generating => text!("generating", "생성 중"),
            Self::CrossChecking => text!("cross-checking", "교차 검증 중"),
            Self::Watching => {
                text!("Waiting for a save. Ctrl-C ends.", "저장을 기다립니다. Ctrl-C로 끝냅니다.")
            }
        }
    }
}

impl Describe for Stage {
    fn describe(&self) -> Text {
        match self {
            Self::Steering => text!("steering further cases", "추가 케이스 고르는 중"),
            Self::Sanitizing => text!("running under the sanitizers", "새니타이저로 확인 중"),
            Self::Confirming => text!("confirming", "다시 확인 중"),
            Self::Shrinking => text!("shrinking", "반례 줄이는 중"),
            Self::Diagnosing => text!("finding the cause", "원인 찾는 중"),
            Self::Tracing => text!("tracing", "추적 중"),
            Self::Mending => {
                text!("looking for an edit; Ctrl-C ends", "고칠 방법을 찾는 중, Ctrl-C로 끝냅니다")
            }
        }
    }
}

pub fn runs(count: usize) -> Text {
    text!("(runs: {count})", "(실행 {count}번)")
}

pub fn interrupted_failure() -> Text {
    text!(
        "Interrupted. A whole run may find a smaller board, and say more of the cause.",
        "중단했습니다. 끝까지 실행하면 더 작은 반례와 자세한 원인을 찾을 수도 있습니다."
    )
}

pub fn interrupted_pass(candidate: &str, passed: usize, total: usize) -> Text {
    let name = escape(candidate);
    text!(
        "Interrupted, with no verdict. {name} answered the first {passed} of {total} cases rightly.",
        "판정 전에 중단했습니다. {name}: 케이스 {total}개 중 처음 {passed}개의 답은 맞았습니다."
    )
}

pub fn error(words: &Text) -> Text {
    text!("error", "오류").join(": ", words)
}

pub fn warning(words: &Text) -> Text {
    text!("warning", "경고").join(": ", words)
}

pub fn passed_over(paths: &[PathBuf]) -> Text {
    const NAMED: usize = 10;
    let rest = (paths.len() > NAMED).then(|| "…".to_owned());
    let names = list(paths.iter().take(NAMED).map(|path| escape_path(path)).chain(rest), ", ");
    text!(
        "Passed over what does not look like a candidate ({}). Name a file to verify it: {names}",
        "검증 대상으로 보이지 않는 파일 {}개는 건너뜁니다. 검증하려면 직접 지정하세요: {names}",
        paths.len()
    )
}

/// The last line of a run over several candidates.
pub fn summary(passed: usize, failed: usize, unchecked: usize) -> Text {
    let mut summary = text!("{passed} passed, {failed} failed", "통과 {passed}개, 실패 {failed}개");
    if unchecked > 0 {
        summary =
            summary.join(", ", &text!("{unchecked} not checked", "검증하지 못함 {unchecked}개"));
    }
    if failed > 0 {
        let advice = text!(
            "Verify one file alone to see why.",
            "파일을 하나만 검증하면 자세히 볼 수 있습니다."
        );
        summary = summary.join(". ", &advice);
    }
    summary
}

pub fn generated(count: usize, folder: &Path) -> Text {
    let folder = escape_path(folder);
    let are = if count == 1 { "case is" } else { "cases are" };
    Text {
        en: format!("{count} {are} in {folder}"),
        ko: format!("{folder}에 케이스 {count}개를 만들었습니다"),
    }
}

pub fn adapter_saved(file: &Path, is_finished: bool) -> Text {
    let file = escape_path(file);
    match is_finished {
        true => {
            text!("{} says how the game was bound", "게임을 연결한 방법을 {}에 적었습니다", file)
        }
        false => text!(
            "{} is an adapter for you to finish",
            "완성할 어댑터의 초안을 {}에 적었습니다",
            file
        ),
    }
}

/// The line above the sweeps that the implementations have passed.
pub fn agreement(differential: &Differential) -> Text {
    let names: Vec<&str> = differential.implementations().iter().map(|each| each.name()).collect();
    let (others, last) = names.split_at(names.len() - 1);
    Text {
        en: format!("{} and {} agree on:", list(others, ", "), last[0]),
        ko: format!("{}의 결과가 모두 같습니다:", list(names.iter(), ", ")),
    }
}

impl Identify for Sweep {
    fn id(&self) -> &'static str {
        match self.0 {
            SweepKind::LinesOfFour => "lines_of_four",
            SweepKind::LinesUpToTen => "lines_up_to_ten",
            SweepKind::RandomBoards { .. } => "random_boards",
            SweepKind::Searches { .. } => "searches",
        }
    }
}

impl Describe for Sweep {
    fn describe(&self) -> Text {
        match self.0 {
            SweepKind::LinesOfFour => text!(
                "lines: every one of four cells up to 131072, in all four directions",
                "줄: 131072 이하 타일로 된 네 칸짜리 전부, 네 방향"
            ),
            SweepKind::LinesUpToTen => text!(
                "lines: every one of up to ten cells over 0, 2, 4 and 8, in all four directions",
                "줄: 0·2·4·8로 된 열 칸 이하 전부, 네 방향"
            ),
            SweepKind::RandomBoards { .. } => text!(
                "random boards up to 64x64, in all four directions, obeying the laws",
                "무작위 보드(64x64까지, 네 방향, 법칙 포함)"
            ),
            SweepKind::Searches { .. } => {
                text!(
                    "searches of five moves, with the fast solver",
                    "다섯 수 탐색(고속 솔버 포함)"
                )
            }
        }
    }
}
