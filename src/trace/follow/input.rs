//! A first board that is not the input.

use std::io;

use super::tracer::{Followed, Tracer};
use super::tree::{Birth, ROOT};
use crate::trace::{Finding, Grid, Seen, SiteKind};

/// Looks at how a run began, if its first board was neither the input nor one move from it.
pub fn find(tracer: &mut Tracer, run: &Followed) -> io::Result<Option<Finding>> {
    let Some(first) = run.tree.nodes.get(ROOT + 1).filter(|first| first.birth == Birth::Wrong)
    else {
        return Ok(None);
    };
    let (input, outline) = (&run.tree.nodes[ROOT], tracer.outline);
    let scene = tracer.look(&run.board, &[1..first.step + 1])?.remove(0);
    if scene.shows(input.position) || scene.steps.first().is_none_or(|step| step.number > 1) {
        return Ok(None);
    }
    // What was read is what came nearest to the input.
    let distance = |grid: &Grid| grid.differences(&input.grid).count();
    let written = scene.changes.iter().filter(|change| change.grid.largest() > 0);
    let read = match tracer.checkpoint.sees_input {
        true => written.clone().find(|change| change.position == first.position),
        false => written.clone().min_by_key(|change| distance(&change.grid)),
    };
    let Some(read) = read else { return Ok(None) };
    let writes =
        written.filter(|change| change.holder == read.holder).filter_map(|change| change.by);
    let writer = writes.chain(read.by).next();
    let loops = writer.into_iter().flat_map(|site| outline.around(site));
    let sites =
        writer.into_iter().chain(loops.filter(|&site| outline.kind(site) == SiteKind::Loop));
    let seen = Seen::InputMisread { input: (*input.grid).clone(), got: read.grid.clone() };
    Ok(Some(Finding::at(seen, sites.map(|site| outline.sites[site].line))))
}
