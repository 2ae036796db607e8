//! The body of an engine's report: what a pass has checked, or the counterexample.

use super::page::Page;
use super::tiles::in_rows;
use crate::protocol::wire;
use crate::text::text;
use crate::verify::engine::Report;

pub fn describe(page: &mut Page, report: &Report) {
    report.claims.iter().for_each(|claim| page.item(claim));
    let Some(found) = &report.counterexample else { return };

    let mut lines = String::new();
    wire::write(&found.request, &mut lines);
    page.heading(&text!("Request", "요청"));
    page.block(&format!("{lines}\n{}", in_rows(&found.panels(), page.console.width)));
    if let Err(mishap) = &found.got {
        page.block("\n");
        page.paragraph(&text!("But", "그러나").join(" ", &mishap.how));
        page.quote(&mishap.last_words);
    }
}
