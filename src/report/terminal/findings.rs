//! A finding on the page: what was seen, the boards with the wrong cells marked, and the lines.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::DRAWN_SIDE;
use super::page::Page;
use crate::board::draw::{Columns, Panel};
use crate::report::panels::moving;
use crate::report::words::findings;
use crate::text::{Text, list, text};
use crate::trace::{Grid, Seen, Trace, WrongMove};

const WRONG: Style = AnsiColor::Red.on_default().bold();

/// How the boards of a finding are set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawing {
    Square,
    /// With a slash after each row, where the screen has no room for more.
    OnOneLine,
}

/// The first finding is drawn. The others get their words and their likeliest line.
pub fn all(page: &mut Page, trace: &Trace, drawing: Drawing) {
    for (nth, finding) in trace.findings.iter().enumerate() {
        let account = findings::account(&finding.seen);
        if nth == 0 {
            let aside = findings::moves_are_right(trace, &finding.seen);
            page.lead(
                &findings::title(&finding.seen),
                &aside.unwrap_or_default().join(" ", &account),
            );
            boards(page, &finding.seen, drawing);
            finding.suspects.first().inspect(|_| page.paragraph(&findings::of_lines(finding)));
        } else {
            page.lead(&findings::title(&finding.seen), &account);
        }
        let shown = finding.shown().iter().take(if nth == 0 { usize::MAX } else { 1 });
        page.source(shown.map(|suspect| &suspect.span));
    }
}

pub fn boards(page: &mut Page, seen: &Seen, drawing: Drawing) {
    let (yours, due) = (text!("yours", "내 결과"), text!("expected", "정답"));
    let titled: Vec<(Text, &Grid)> = match seen {
        Seen::WrongMove(WrongMove { before, got, due: Some((direction, expected)), .. }) => {
            vec![(moving(*direction), before), (yours, got), (due, expected)]
        }
        Seen::WrongMove(WrongMove { before, got, .. }) => {
            vec![(text!("before", "이동 전"), before), (yours, got)]
        }
        Seen::InputMisread { input, got } => vec![(yours, got), (text!("given", "입력"), input)],
        Seen::StaleBoard { due: right, began_from: Some(left), .. } => {
            vec![(text!("began from", "시작한 보드"), left), (due, right)]
        }
        Seen::MoveNotTried { before, direction, expected, .. } => {
            vec![(text!("reached", "도달한 보드"), before), (moving(*direction), expected)]
        }
        _ => return,
    };
    let boards = seen.boards();
    let wrong: Vec<usize> = match (boards.got, boards.expected) {
        (Some(got), Some(expected)) => got.differences(expected).collect(),
        _ => Vec::new(),
    };
    let grids: Vec<&Grid> = titled.iter().map(|&(_, grid)| grid).collect();
    let changed = boards.before.zip(boards.got).filter(|_| boards.expected.is_none());
    let focus = changed.map_or(wrong.clone(), |(before, got)| got.differences(before).collect());
    let (rows, cols) = window(&grids, &focus, matches!(seen, Seen::WrongMove(_)));
    let cells = |grid: &Grid, row: usize| -> Vec<(i64, bool)> {
        let is_marked = boards.got.is_some_and(|got| std::ptr::eq(got, grid));
        let places = cols.iter().map(|col| row * grid.cols + col);
        places.map(|at| (grid.cells[at], is_marked && wrong.contains(&at))).collect()
    };
    let titles = titled.iter().map(|(title, _)| title.get(page.screen.locale).to_owned());

    // Each cell takes a few columns, and the titles about a dozen.
    let fits_a_line = rows.len() * cols.len() * 4 + 12 <= page.screen.width;
    if drawing == Drawing::Square || rows.len() < titled.len() || !fits_a_line {
        let digits = grids.iter().flat_map(|grid| &grid.cells).map(|it| it.to_string().len()).max();
        let row = |grid, row| {
            cells(grid, row).into_iter().map(|it| padded(it, digits.unwrap_or(1))).collect()
        };
        let panel = |(title, grid)| {
            [title].into_iter().chain(rows.iter().map(|&it| row(grid, it))).collect()
        };
        let panels: Vec<Panel> = titles.zip(grids.iter().copied()).map(panel).collect();
        page.indented(&page.screen.in_rows(&panels));
    } else {
        let line = |grid| {
            list(rows.iter().map(|&row| list(cells(grid, row).into_iter().map(label), " ")), " / ")
        };
        let columns = Columns { gap: "  ", least_width: 0, measure: display_width };
        page.indented(
            &columns.side_by_side(&[titles.collect(), grids.iter().copied().map(line).collect()]),
        );
    }
    if grids[0].rows().max(grids[0].cols) > DRAWN_SIDE {
        let span = |lines: &[usize]| format!("{}-{}", lines[0] + 1, lines[lines.len() - 1] + 1);
        page.paragraph(&text!(
            "Drawn: rows {}, columns {}.",
            "{}행, {}열만 그렸습니다.",
            span(&rows),
            span(&cols)
        ));
    }
}

/// The rows and the columns to draw: those around the first wrong cell. If `is_sparing`, a board
/// whose tiles all lie in one row is drawn as that row.
fn window(grids: &[&Grid], wrong: &[usize], is_sparing: bool) -> (Vec<usize>, Vec<usize>) {
    let (rows, cols) = grids[0].size();
    let is_used = |at: &usize| grids.iter().any(|grid| grid.cells[*at] != 0);
    let used: Vec<usize> = (0..rows * cols).filter(is_used).collect();
    let focus = wrong.first().or(used.first()).copied().unwrap_or(0);
    let around = |line: fn(usize, usize) -> usize, side: usize| -> Vec<usize> {
        if is_sparing
            && used.iter().all(|&at| line(at, cols) == line(focus, cols))
            && used.len() > 1
        {
            return vec![line(focus, cols)];
        }
        super::tiles::around(line(focus, cols), side.min(DRAWN_SIDE), side).collect()
    };
    (around(|at, cols| at / cols, rows), around(|at, cols| at % cols, cols))
}

/// A cell, which is marked if it is wrong even where there is no colour.
fn label((value, is_wrong): (i64, bool)) -> String {
    let label = if value == 0 { ".".to_owned() } else { value.to_string() };
    if is_wrong { format!("{WRONG}{label}!{WRONG:#}") } else { label }
}

/// The label in a column of `digits`, with room for its mark.
fn padded(cell @ (value, is_wrong): (i64, bool), digits: usize) -> String {
    let margin = " ".repeat(digits - value.to_string().len());
    format!("{margin}{}{}", label(cell), if is_wrong { "" } else { " " })
}
