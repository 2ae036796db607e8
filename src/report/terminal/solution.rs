//! A solution's counterexample: the input, and what was due beside what came.

use super::findings::{self, Drawing};
use super::page::Page;
use super::{DRAWN_SIDE, tiles};
use crate::report::words::{Describe, judged};
use crate::text::{Text, excerpt, text};
use crate::trace::{Seen, WrongMove};
use crate::verify::Verdict;
use crate::verify::judged::{Counterexample, Run, WinningPlay};

/// Of a longer input, only the start is shown.
const INPUT_LINES: usize = 64;

/// A finding says more than the raw account or the winning moves would, and so takes their place.
pub fn counterexample(
    page: &mut Page,
    found: &Counterexample,
    first: Option<&Seen>,
    drawing: Drawing,
) {
    let (trial, is_steady, is_brief) = (&found.trial, found.other_run.is_none(), first.is_some());
    page.heading(&text!("Input", "입력"));
    input(page, &trial.case.input());
    if let Some(WinningPlay { best, boards }) = &found.winning {
        page.block(if is_brief { "" } else { "\n" });
        results(page, text!("Expected {}, got", "정답 {}, 실행 결과", best.tile), found, is_brief);
        if found.verdict() == Verdict::WrongAnswer && !is_brief {
            page.block("\n");
            page.block(&tiles::sequence(page.screen, boards, &best.moves, DRAWN_SIDE));
        }
        found.slowness.into_iter().for_each(|it| page.paragraph(&judged::slowness(it)));
    } else if !(is_steady && matches!(first, Some(Seen::WrongMove(_)))) {
        page.block("\n");
        one_move(page, found, is_brief, drawing);
    }
}

fn one_move(page: &mut Page, found: &Counterexample, is_brief: bool, drawing: Drawing) {
    let (trial, wrong) =
        (&found.trial, found.trial.wrong_board().filter(|_| found.other_run.is_none()));
    if let Some(wrong) = wrong.and_then(|(asked, got)| WrongMove::of(asked, got)) {
        let (nth, count) = (trial.focus() + 1, trial.due.len());
        if count > 1 {
            page.paragraph(&text!("Board {nth} of {count}:", "보드 {count}개 중 {nth}번째:"));
        }
        findings::boards(page, &Seen::WrongMove(wrong), drawing);
        return page.quote(&trial.run.complaint);
    }
    // Where no board tells what is wrong, the outputs do.
    if trial.run.error.is_none() {
        page.paragraph(&text!("Expected:", "정답:"));
        page.quote(&trial.expected());
    }
    results(page, text!("Got", "실행 결과"), found, is_brief);
}

fn input(page: &mut Page, input: &str) {
    let count = input.lines().count();
    if count <= INPUT_LINES {
        return page.block(input);
    }
    page.block(&input.split_inclusive('\n').take(INPUT_LINES / 8).collect::<String>());
    page.paragraph(&text!(
        "… and so on, {count} lines in all. `--save DIR` writes them to a file.",
        "… 모두 {count}줄입니다. `--save DIR`로 파일에 저장할 수 있습니다."
    ));
}

fn results(page: &mut Page, lead: Text, found: &Counterexample, is_brief: bool) {
    let leads = [lead, text!("In another run, got", "다시 실행한 결과")];
    leads.into_iter().zip(found.runs()).for_each(|(lead, run)| result(page, lead, run, is_brief));
}

fn result(page: &mut Page, lead: Text, run: &Run, is_brief: bool) {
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
