//! A first board that is not the input.

use std::io;

use super::scene::Change;
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, ROOT};
use crate::trace::{Finding, Grid, Seen};

/// Looks at how a run began, if its first board was neither the input nor one move from it.
pub fn find(tracer: &mut Tracer, run: &Followed) -> io::Result<Option<Finding>> {
    let (input, outline) = (&run.tree.nodes[ROOT], tracer.outline);
    let Some(first) = run.tree.nodes.get(ROOT + 1).filter(|first| first.birth == Birth::Wrong)
    else {
        return Ok(None);
    };
    let scene = tracer.look_at(&run.board, 1..first.step + 1)?;
    if scene.shows(input.position) || scene.steps.first().is_none_or(|step| step.number > 1) {
        return Ok(None);
    }
    let mut written = scene.changes.iter().filter(|change| change.grid.largest() > 0);
    let has_a_tile = |it: &&Change| input.grid.cells.contains(&(it.grid.largest() as i64));
    let distance = |it: &&Change| it.grid.differences(&input.grid).count();
    let Some(begun) = written.clone().filter(has_a_tile).min_by_key(distance) else {
        return Ok(None);
    };
    // What came nearest to the input is what was read, if the search went on from that.
    let is_used =
        begun.position == first.position || tracer.positions.leads(begun.position, first.position);
    let at_checkpoint = written.clone().find(|change| change.position == first.position);
    let Some(read) = Some(begun).filter(|_| is_used).or(at_checkpoint) else { return Ok(None) };
    // Rows without their gaps are the input too.
    if tiles(&read.grid) == tiles(&input.grid) {
        return Ok(None);
    }
    let writer = written.find(|change| change.holder == begun.holder).and_then(|change| change.by);
    let lines = writer.into_iter().flat_map(|site| outline.lines_with_loops(site));
    let seen = Seen::InputMisread { input: (*input.grid).clone(), got: read.grid.clone() };
    Ok(Some(Finding::at(seen, lines)))
}

fn tiles(grid: &Grid) -> Vec<i64> {
    let mut tiles: Vec<i64> = grid.cells.iter().copied().filter(|&cell| cell != 0).collect();
    tiles.sort_unstable();
    tiles
}
