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
    // What was read is in the first array to hold a tile, once it has stopped filling.
    let mut written = scene.changes.iter().filter(|change| change.grid.largest() > 0);
    let is_tile_of_input =
        |change: &&Change| input.grid.cells.contains(&(change.grid.largest() as i64));
    let Some(begun) = written
        .clone()
        .filter(is_tile_of_input)
        .min_by_key(|it| (it.grid.differences(&input.grid).count(), it.at))
    else {
        return Ok(None);
    };
    let read = match tracer.positions.of(&begun.grid) == first.position
        || tracer.positions.leads(begun.position, first.position)
    {
        true => begun,
        false => match written.clone().find(|change| change.position == first.position) {
            Some(read) => read,
            None => return Ok(None),
        },
    };
    // Rows without their gaps are the input too.
    if tiles(&read.grid) == tiles(&input.grid) {
        return Ok(None);
    }
    let writer = written.find(|change| change.holder == begun.holder).and_then(|change| change.by);
    let sites =
        writer.into_iter().flat_map(|site| [site].into_iter().chain(outline.loops_around(site)));
    let seen = Seen::InputMisread { input: (*input.grid).clone(), got: read.grid.clone() };
    Ok(Some(Finding::at(seen, sites.map(|site| outline.sites[site].line))))
}

fn tiles(grid: &Grid) -> Vec<i64> {
    let mut tiles: Vec<i64> = grid.cells.iter().copied().filter(|&cell| cell != 0).collect();
    tiles.sort_unstable();
    tiles
}
