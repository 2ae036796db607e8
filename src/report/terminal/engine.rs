//! An engine's counterexample: the request, and expected beside got.

use super::page::Page;
use crate::protocol::wire;
use crate::report::panels;
use crate::report::words::Describe;
use crate::text::text;
use crate::verify::engine::Counterexample;

pub fn counterexample(page: &mut Page, found: &Counterexample) {
    let mut lines = String::new();
    wire::write(&found.request, &mut lines);
    page.heading(&text!("Request", "요청"));
    page.block(&(lines + "\n"));
    page.block(&page.screen.in_rows(&panels::of_counterexample(found, page.screen.locale)));
    if let Err(error) = &found.got {
        page.block("\n");
        page.paragraph(&text!("But", "그러나").join(" ", &error.kind.describe()));
        page.quote(&error.message);
    }
}
