//! A finding on the page: what was seen, the boards with the wrong cells marked, and the lines.

use anstyle::{AnsiColor, Style};

use super::page::Page;
use crate::board::Direction;
use crate::board::draw::Panel;
use crate::report::words::{Describe, findings};
use crate::text::{Text, text};
use crate::trace::{Finding, Grid, Seen, WrongMove};

const WRONG: Style = AnsiColor::Red.on_default().bold();

/// Of a larger board, only so many rows and columns are drawn.
const DRAWN_SIDE: usize = 5;

/// The first finding is drawn. The others get their words and their likeliest line.
pub fn all(page: &mut Page, all: &[Finding], source: &str) {
    for (nth, finding) in all.iter().enumerate() {
        page.lead(&findings::title(&finding.seen), &findings::account(&finding.seen));
        if nth == 0 {
            boards(page, &finding.seen);
        }
        if nth == 0 && !finding.lines.is_empty() {
            page.paragraph(&findings::of_lines(finding));
        }
        let lines = finding.lines.iter().take(if nth == 0 { usize::MAX } else { 1 });
        page.source(source, &lines.map(|line| line.number).collect::<Vec<_>>());
    }
}

fn boards(page: &mut Page, seen: &Seen) {
    let (yours, due) = (text!("yours", "내 결과"), text!("expected", "정답"));
    let moving = |direction: &Direction| {
        let Text { en, ko } = direction.describe();
        text!("move {en}", "{ko} 이동")
    };
    let titled: Vec<(Text, &Grid)> = match seen {
        Seen::WrongMove(WrongMove { before, direction, expected, got, .. }) => {
            vec![(moving(direction), before), (yours, got), (due, expected)]
        }
        Seen::InputMisread { input, got } => vec![(yours, got), (text!("given", "입력"), input)],
        Seen::StaleBoard { due: right, left_behind: Some(left) } => {
            vec![(text!("began from", "시작한 보드"), left), (due, right)]
        }
        Seen::MoveNotTried { before, direction, expected, .. } => {
            vec![(text!("reached", "도달한 보드"), before), (moving(direction), expected)]
        }
        _ => return,
    };
    let boards = seen.boards();
    let wrong: Vec<usize> = match (boards.got, boards.expected) {
        (Some(got), Some(expected)) => got.differences(expected).collect(),
        _ => Vec::new(),
    };
    let grids: Vec<&Grid> = titled.iter().map(|&(_, grid)| grid).collect();
    let (rows, cols) = window(&grids, &wrong, matches!(seen, Seen::WrongMove(_)));
    let digits = grids.iter().flat_map(|grid| &grid.cells).map(|cell| cell.to_string().len()).max();

    let panel = |(title, grid): &(Text, &Grid)| -> Panel {
        let is_marked = boards.got.is_some_and(|got| std::ptr::eq(got, *grid));
        let row = |row: &usize| {
            let cells = cols.iter().map(|col| row * grid.side + col);
            cells
                .map(|at| {
                    cell(grid.cells[at], digits.unwrap_or(1), is_marked && wrong.contains(&at))
                })
                .collect()
        };
        [title.get(page.screen.locale).to_owned()].into_iter().chain(rows.iter().map(row)).collect()
    };
    let drawn = page.screen.in_rows(&titled.iter().map(panel).collect::<Vec<_>>());
    page.indented(&drawn);
}

/// The rows and the columns to draw: those around the first wrong cell. If `is_sparing`, a board
/// whose tiles all lie in one row is drawn as that row.
fn window(grids: &[&Grid], wrong: &[usize], is_sparing: bool) -> (Vec<usize>, Vec<usize>) {
    let side = grids[0].side;
    let is_used = |at: &usize| grids.iter().any(|grid| grid.cells[*at] != 0);
    let used: Vec<usize> = (0..side * side).filter(is_used).collect();
    let focus = wrong.first().or(used.first()).copied().unwrap_or(0);
    let around = |line: fn(usize, usize) -> usize| -> Vec<usize> {
        if is_sparing
            && used.iter().all(|&at| line(at, side) == line(focus, side))
            && used.len() > 1
        {
            return vec![line(focus, side)];
        }
        super::tiles::around(line(focus, side), side.min(DRAWN_SIDE), side).collect()
    };
    (around(|at, side| at / side), around(|at, side| at % side))
}

/// A wrong cell is marked even where there is no colour.
fn cell(value: i64, digits: usize, is_wrong: bool) -> String {
    let label = if value == 0 { ".".to_owned() } else { value.to_string() };
    if is_wrong {
        format!("{WRONG}{label:>digits$}!{WRONG:#}")
    } else {
        format!("{label:>digits$} ")
    }
}
