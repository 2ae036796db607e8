//! A solution's counterexample: the input, both answers, and the winning moves.

use super::DRAWN_SIDE;
use super::page::Page;
use super::tiles;
use crate::problem;
use crate::report::Report;
use crate::report::words::{Describe, verdicts};
use crate::text::{Text, excerpt, text};
use crate::verify::solution::Counterexample;
use crate::verify::{Run, Verdict};

pub fn only_noise() -> Text {
    text!(
        "The logic passed: every answer is right. But a judge rejects other text around it, so \
         remove the debug or timing output.",
        "로직은 통과했습니다. 답은 모두 맞지만 다른 출력이 섞이면 오답 처리되므로, 디버그·시간 출력을 지우세요."
    )
}

pub fn counterexample(page: &mut Page, found: &Counterexample, report: &Report) {
    // A finding has said more than the raw account or the winning moves would.
    let is_brief = !report.findings().is_empty();
    page.heading(&text!("Input", "입력"));
    page.block(&(problem::input(&found.board) + if is_brief { "" } else { "\n" }));
    result(
        page,
        text!("Expected {}, got", "정답 {}, 실행 결과", found.best.tile),
        &found.run,
        is_brief,
    );
    if let Some(run) = &found.other_run {
        result(page, text!("In another run, got", "다시 실행한 결과"), run, is_brief);
    }
    if report.verdict == Verdict::WrongAnswer && !is_brief {
        page.block("\n");
        page.block(&tiles::sequence(page.screen, &found.replay, &found.best.moves, DRAWN_SIDE));
    }
    if let Some(slowness) = found.slowness {
        page.paragraph(&verdicts::slowness(slowness, report.could_use_pypy));
    }
}

pub fn result(page: &mut Page, lead: Text, run: &Run, is_brief: bool) {
    let Run { output, error, complaint, .. } = run;
    match error {
        Some(error) => {
            let verdict = error.verdict().describe();
            page.paragraph(&lead.join(" ", &verdict).join(": ", &error.kind.describe()));
            if !is_brief {
                page.quote(&error.message);
            }
        }
        None if output.is_blank() => page.paragraph(&lead.join(" ", &text!("nothing", "없음"))),
        None if output.is_noisy() => {
            page.paragraph(&lead.join("", &Text::verbatim(":")));
            page.quote(&output.to_string());
        }
        None => page.paragraph(&lead.join(" ", &Text::verbatim(excerpt(&output.to_string(), 40)))),
    }
    if !is_brief {
        page.quote(complaint);
    }
}
