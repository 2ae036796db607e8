//! What a solution's pass has checked, and what is known of one that is slow or noisy.

use std::collections::BTreeSet;

use crate::run::Limits;
use crate::text::{Text, counted, text};
use crate::verify::judged::{Assurance, JudgedCoverage, Slowness};

pub fn coverage(coverage: &JudgedCoverage, limits: Option<Limits>) -> Vec<Text> {
    let JudgedCoverage { boards, longest, sides, largest_tile, assurance, .. } = coverage;
    let (mut lines, mut slowest_case) = (Vec::new(), Text::default());
    if let Some(Assurance::Sequences { moves, forced_classes }) = *assurance {
        let Text { en, ko } = sizes(sides);
        lines.push(Text {
            en: format!("{}; {en}; answers up to {largest_tile}", counted(moves, "move")),
            ko: format!("이동 {moves}번, {ko}, 정답 최대 {largest_tile}"),
        });
        lines.extend((forced_classes > 0).then(|| text!(
            "for {forced_classes} of the 512 classes of move sequences, a board on which it alone wins",
            "이동 순서 512가지 중 {forced_classes}가지는 그 순서로만 풀리는 보드로 확인"
        )));
        slowest_case = text!(" (N={})", "(N={})", coverage.slowest.1);
    } else {
        let count = Text { en: counted(*boards, "board"), ko: format!("보드 {boards}개") };
        let each = (*longest > 1)
            .then(|| text!("up to {longest} in one input", "입력 하나에 최대 {longest}개"));
        let tiles = text!("tiles up to {largest_tile}", "타일 최대 {largest_tile}");
        lines.push(Text::list(
            [count.with_aside(&each.unwrap_or_default()), sizes(sides), tiles],
            "; ",
        ));
        lines.extend(assurance.map(|_| text!(
            "every pattern of gaps and equal tiles in a line of four, in each direction and position",
            "네 칸짜리 줄에서 빈칸과 같은 타일이 놓이는 모든 패턴(모든 방향, 모든 위치)"
        )));
    }
    lines.extend(limits.map(|limits| usage(coverage, slowest_case, limits)));
    lines
}

fn sizes(sides: &BTreeSet<usize>) -> Text {
    let (least, most) = (sides.first().unwrap_or(&0), sides.last().unwrap_or(&0));
    match sides.len() {
        1 => Text::verbatim(format!("{most}x{most}")),
        count => text!(
            "{count} sizes from N={least} to N={most}",
            "N={least}부터 N={most}까지 {count}가지 크기"
        ),
    }
}

/// `case` says which the slowest was.
fn usage(coverage: &JudgedCoverage, case: Text, Limits { time, megabytes }: Limits) -> Text {
    let (seconds, allowed) = (coverage.slowest.0.as_secs_f64(), time.as_secs_f64());
    let peak = coverage.peak_memory.div_ceil(1 << 20);
    let time = text!(
        "slowest case {seconds:.3} s of {allowed} s",
        "가장 느린 케이스 {seconds:.3}초/{allowed}초"
    );
    let memory = text!(
        "; peak memory {peak} MB of {megabytes} MB",
        ", 최대 메모리 {peak} MB/{megabytes} MB"
    );
    Text::list([time, case, memory], "")
}

/// That a solution is slow, and what is known of its logic all the same.
pub fn slowness(Slowness { side, passed, is_interpreted }: Slowness) -> Text {
    let slow =
        text!("It exceeds its time limit at N={side}.", "N={side}에서 시간 제한을 넘습니다.");
    let logic = passed.map(|(count, largest)| {
        text!(
            "Its logic passed where it had time: all {count} answers were right, up to N={largest}.",
            "시간 안에 끝난 케이스에서는 로직이 맞습니다. N={largest}까지 {count}개 모두 정답입니다."
        )
    });
    let pypy = (is_interpreted && side > 1).then(|| {
        text!(
            "PyPy may be fast enough: try `--pypy`, and submit as PyPy3.",
            "PyPy로는 통과할 수 있습니다. `--pypy`로 확인하고 PyPy3로 제출해 보세요."
        )
    });
    Text::list([Some(slow), logic, pypy].into_iter().flatten(), " ")
}

pub fn only_noise() -> Text {
    text!(
        "The logic passed: every answer is right. But a judge rejects other text around it, so \
         remove the debug or timing output.",
        "로직은 통과했습니다. 답은 모두 맞지만 다른 출력이 섞이면 오답 처리되므로, 디버그·시간 출력을 지우세요."
    )
}
