//! An engine's report: each defect with its request, expected beside got, and what was met.

use super::missteps;
use super::page::Page;
use crate::pipeline::Report;
use crate::report::panels;
use crate::report::words::{Describe, coverage, diagnosis, engines, findings, gym, steering};
use crate::text::text;
use crate::trace::{Seen, Trace};
use crate::verify::engine::WrongTurn;

pub fn all(page: &mut Page, Report { verification, trace, steered, .. }: &Report) {
    let (met, defects) = (verification.engine_coverage(), verification.defects());
    let new_tiles = met.and_then(|met| met.new_tiles.as_ref());
    let picture = new_tiles.map(|it| panels::of_new_tiles(it, page.screen.locale));
    let picture = picture.map(|panels| page.screen.in_rows(&panels)).unwrap_or_default();

    for (nth, defect) in defects.iter().enumerate() {
        page.heading(&engines::heading(defect, nth, defects.len()));
        match &defect.example {
            Some(found) => counterexample(page, found),
            None if nth > 0 && defects[nth - 1].example.is_none() => (),
            None => page.block(&picture),
        }
        if let Some((heading, paragraphs)) = diagnosis::of_engine(&defect.diagnosis) {
            page.heading(&heading);
            page.items(paragraphs);
        }
        trace.iter().for_each(|trace| lines(page, trace, nth));
    }
    // An error has cut the run short, and what it met until then is of no interest.
    if let Some(met) = met.filter(|_| verification.run_error().is_none()) {
        if !defects.is_empty() {
            page.heading(&text!("In all", "전체 실행"));
        }
        page.items(coverage::of_engine(met));
        page.items(steered.iter().map(|it| steering::unreached(it, true)));
        if defects.is_empty() && !picture.is_empty() {
            page.block(&format!("\n{picture}"));
        }
    }
    if let Some(conventions) = met.and_then(|met| met.gym.as_ref()) {
        page.heading(&text!("The environment, as it was understood", "환경에 대해 알아낸 것"));
        page.items(gym::conclusions(conventions));
    }
}

/// The faulty line of a defect, or why there is none.
fn lines(page: &mut Page, trace: &Trace, defect: usize) {
    for finding in &trace.findings {
        match &finding.seen {
            Seen::Misstep(it) if it.defect == defect => {
                missteps::one(page, finding, it, &trace.folder);
            }
            _ => (),
        }
    }
    let of_all = trace.unfollowed.iter().filter(|_| defect == 0);
    let own = trace.unexplained.iter().filter(|it| it.0 == defect).map(|it| &it.1);
    for reason in of_all.chain(own) {
        page.block("\n");
        page.paragraph(&findings::no_line(reason));
    }
}

fn counterexample(page: &mut Page, found: &WrongTurn) {
    page.block(&(found.requests() + "\n"));
    page.block(&page.screen.in_rows(&panels::of_counterexample(found, page.screen.locale)));
    if let Err(error) = &found.got {
        page.block("\n");
        page.paragraph(&text!("But", "그러나").join(" ", &error.kind.describe()));
        page.quote(&error.message);
    }
}
