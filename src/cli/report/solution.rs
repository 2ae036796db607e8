//! The body of a solution's report: what a pass has checked, or the counterexample.

use super::page::Page;
use super::{Solved, tiles};
use crate::board::problem;
use crate::cli::files;
use crate::text::{Text, excerpt, text};
use crate::verify::Verdict;
use crate::verify::solution::reading::is_noisy;
use crate::verify::solution::{Counterexample, Coverage, Run};

/// Of a larger board, only so many rows and columns are drawn.
const DRAWN_SIDE: usize = 5;

pub fn describe(page: &mut Page, solved: &Solved) {
    let report = &solved.report;
    if report.verdict == Verdict::ExtraOutput {
        page.paragraph(&text!(
            "The logic passed: every answer is right. But a judge rejects other text around it, so remove the debug or timing output.",
            "로직은 통과했습니다. 답은 모두 맞지만 다른 출력이 섞이면 오답 처리되므로, 디버그·시간 출력을 지우세요."
        ));
    }
    report.coverage.iter().for_each(|coverage| checked(page, solved, coverage));
    report.counterexample.iter().for_each(|found| counterexample(page, solved, found));
    if let Some(path) = solved.saved.as_deref().map(files::shown) {
        page.paragraph(&text!("Saved as {path}", "{path}에 저장했습니다"));
    }
}

fn checked(page: &mut Page, Solved { moves, limits, forced, .. }: &Solved, coverage: &Coverage) {
    let Coverage { sides, largest_answer, slowest: (time, side), peak_memory } = coverage;
    let (count, least, most) =
        (sides.len(), sides.first().unwrap_or(&0), sides.last().unwrap_or(&0));
    page.item(&text!(
        "{moves} moves; {count} sizes from N={least} to N={most}; answers up to {largest_answer}",
        "이동 {moves}번, N={least}부터 N={most}까지 {count}가지 크기, 정답 최대 {largest_answer}"
    ));
    if *forced > 0 {
        page.item(&text!(
            "for {forced} of the 512 classes of move sequences, a board on which it alone wins",
            "이동 순서 512가지 중 {forced}가지는 그 순서로만 풀리는 보드로 확인"
        ));
    }
    let (seconds, allowed) = (time.as_secs_f64(), limits.time.as_secs_f64());
    page.item(&text!(
        "slowest case {seconds:.3} s of {allowed} s (N={side}); peak memory {} MB of {} MB",
        "가장 느린 케이스 {seconds:.3}초/{allowed}초(N={side}), 최대 메모리 {} MB/{} MB",
        peak_memory.div_ceil(1 << 20),
        limits.megabytes
    ));
}

fn counterexample(page: &mut Page, solved: &Solved, found: &Counterexample) {
    page.heading(&text!("Input", "입력"));
    page.block(&problem::input(&found.board));
    page.block("\n");
    let expected = text!("Expected {}", "정답 {}", found.best.tile);
    result(page, expected.join(", ", &text!("got", "실행 결과")), &found.run);
    found
        .other_run
        .iter()
        .for_each(|run| result(page, text!("In another run, got", "다시 실행한 결과"), run));

    if solved.report.verdict == Verdict::WrongAnswer {
        page.block("\n");
        page.block(&tiles::sequence(page.console, &solved.boards, &found.best.moves, DRAWN_SIDE));
    }
}

fn result(page: &mut Page, lead: Text, run: &Run) {
    let output = run.output.trim_ascii();
    match &run.mishap {
        Some(mishap) => {
            page.paragraph(&lead.join(" ", &mishap.verdict.names().1).join(": ", &mishap.how));
            page.quote(&mishap.last_words);
        }
        None if output.is_empty() => page.paragraph(&lead.join(" ", &text!("nothing", "없음"))),
        None if is_noisy(output) => {
            page.paragraph(&lead.join("", &Text::verbatim(":")));
            page.quote(output);
        }
        None => page.paragraph(&lead.join(" ", &Text::verbatim(excerpt(output, 40)))),
    }
}
