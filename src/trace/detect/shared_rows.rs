//! A board whose rows are all one list, as `[[0] * n] * n` makes it.

use crate::source::Outline;
use crate::trace::locate::{Change, Layout, Positions, Replay};
use crate::trace::record::{Log, LogStep, source_name};
use crate::trace::{Finding, Grid, Role, Seen, rank};

/// Looks for one in a close-up of a run on `input`. Its line then leads a finding of a wrong board.
/// If nothing was found, and the input was read into it, that is the finding.
pub fn explain(outline: &Outline, log: &Log, input: Grid, findings: &mut Vec<Finding>) {
    if findings.first().is_some_and(|first| first.seen.boards().got.is_none()) {
        return;
    }
    let positions = &mut Positions::default();
    let replay = Replay::new(&log.steps, Layout::PLAIN, input.size(), outline, positions);

    let Some(write) = replay.changes.iter().find(|it| fills_a_column(it)) else { return };
    let mut own = replay.changes.iter().filter(|it| it.holder == write.holder);
    let made = own.clone().rfind(|it| it.at < write.at && it.grid.largest() == 0);
    let Some(made) = made else { return };
    // A blank board that takes the place of a blank one is no change.
    let sets_it = |step: &&LogStep| {
        let is_in_scope = [0, step.depth].contains(&write.holder.depth);
        is_in_scope
            && outline.sites[step.site].assigns.as_deref() == Some(source_name(&write.holder.name))
    };
    let remade = replay.steps[made.at..write.at].iter().rfind(sets_it).map(|step| step.site);
    let Some(site) = remade.or(made.by) else { return };
    let span = outline.span(site);

    // Rows that are one list do no harm where only one is used at a time.
    let others = || replay.changes.iter().filter(|it| it.holder.name != write.holder.name);
    let mut filled = own.clone().filter(|it| it.grid.largest() > 0);
    let is_handed_on = filled.any(|shared| others().any(|it| it.position == shared.position));
    let last_row = &input.cells[input.cells.len() - input.cols..];
    if let Some(first) = findings.first_mut() {
        if is_handed_on || first.seen.boards().got.is_some_and(has_equal_rows) {
            first.lead_with(span, Role::SharesRows);
        }
    } else if !replay.shows(positions.of(&input))
        && let Some(read) = own.find(|it| it.grid.cells == last_row.repeat(input.rows()))
    {
        let seen = Seen::InputMisread { got: read.grid.clone(), input };
        findings.push(Finding::new(seen, rank::in_order([span.clone()], Role::SharesRows)));
    }
}

/// Whether one step put one tile in every row, and in nothing but one column.
fn fills_a_column(Change { old, grid, .. }: &Change) -> bool {
    old.as_ref().is_some_and(|old| {
        let written: Vec<usize> = old.differences(grid).collect();
        [old, grid].into_iter().all(has_equal_rows)
            && written.len() == grid.rows()
            && grid.cells[written[0]] > 1
    })
}

fn has_equal_rows(grid: &Grid) -> bool {
    grid.cells.chunks(grid.cols).all(|row| grid.cells.starts_with(row))
}
