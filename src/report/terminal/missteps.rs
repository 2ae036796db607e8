//! An engine's faulty line on the page: as a compiler shows one, and then the steps that led to it.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use textwrap::core::display_width;

use super::page::Page;
use crate::board::draw::Columns;
use crate::report::words::missteps;
use crate::source::Span;
use crate::text::{Text, escape, escape_path, excerpt, list};
use crate::trace::Finding;
use crate::trace::engine::{Holding, Misstep};

/// The most characters of a line that are shown on either side of a span, of the span, and of a value.
const BESIDE: usize = 150;
const VALUE: usize = 48;

pub fn one(page: &mut Page, finding: &Finding, misstep: &Misstep, folder: &Path) {
    let [first, others @ ..] = finding.shown() else { return };
    page.heading(&missteps::heading(first.role));
    page.block(&snippet(page, &first.span, folder, &missteps::label(first.role)));
    if !misstep.steps.is_empty() {
        page.paragraph(&missteps::of_steps(misstep));
        table(page, &misstep.steps);
    }
    if !others.is_empty() {
        page.paragraph(&missteps::others());
    }
    for Span { file, line, .. } in others.iter().map(|it| &it.span) {
        page.place(&folder.join(&file.path), &file.line(*line));
    }
}

fn file_name(span: &Span) -> String {
    escape(&span.file.path.file_name().unwrap_or_default().to_string_lossy())
}

/// A tab counts as one column, as it does for an editor that is told where to go.
fn snippet(page: &Page, span: &Span, folder: &Path, label: &Text) -> String {
    let text = &span.file.text;
    let before = text[..span.range.start].rsplit('\n').next().unwrap_or_default();
    let after = text[span.range.end..].lines().next().unwrap_or_default();
    let [before, marked, after] =
        [before, span.text(), after].map(|it| escape(&it.replace('\t', " ")));
    let (line, path) = (
        [&*before, &marked, &excerpt(&after, BESIDE)].concat(),
        escape_path(&folder.join(&span.file.path)),
    );
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(&line).line_start(span.line).path(&path).annotation(mark);
    let renderer = Renderer::styled().term_width(page.screen.width.max(60));
    let shown = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);
    let gutter = " ".repeat(span.line.to_string().len());
    format!("{shown}\n{}", page.screen.wrap(&format!("{gutter} = "), label))
}

fn table(page: &mut Page, steps: &[Holding]) {
    let place = |it: &Holding| format!("{}:{}", file_name(&it.span), it.span.line);
    let word = |text: Text| text.get(page.screen.locale).to_owned();
    let variables = |it: &Holding| {
        list(
            it.variables.iter().map(|(name, value)| {
                format!("{} = {}", excerpt(name, VALUE), excerpt(value, VALUE))
            }),
            ", ",
        )
    };
    let outcome = |it: &Holding| {
        it.outcome.map_or(String::new(), |it| format!("→ {}", word(missteps::outcome(it))))
    };
    let mark = |it: &Holding| {
        if it.is_wrong { format!("← {}", word(missteps::moment())) } else { String::new() }
    };
    let columns: [&dyn Fn(&Holding) -> String; 4] = [&place, &variables, &outcome, &mark];
    let columns = columns.map(|cell| steps.iter().map(cell).collect::<Vec<_>>());
    let used: Vec<_> =
        columns.into_iter().filter(|it| it.iter().any(|it| !it.is_empty())).collect();
    page.indented(
        &Columns { gap: "  ", least_width: 0, measure: display_width }.side_by_side(&used),
    );
}
