//! A first board that is not the input.

use itertools::Itertools;

use crate::problem::Move;
use crate::run::LaunchResult;
use crate::source::Outline;
use crate::trace::locate::{Birth, Change, Followed, ROOT, Replay, Tracer};
use crate::trace::{Finding, Grid, Seen};

/// Looks at how a run began, if its first board was neither the input nor one move from it.
pub fn find(tracer: &mut Tracer, run: &Followed) -> LaunchResult<Option<Finding>> {
    let (input, outline) = (&run.tree.nodes[ROOT], tracer.outline);
    let Some(first) = run.tree.nodes.get(ROOT + 1).filter(|first| first.birth == Birth::Wrong)
    else {
        return Ok(None);
    };
    let replay = tracer.look_at(&run.board, 1..first.step + 1)?;
    if replay.shows(input.position) || replay.steps.first().is_none_or(|step| step.number > 1) {
        return Ok(None);
    }
    let mut written = replay.changes.iter().filter(|change| change.grid.largest() > 0);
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
    if is_another_form(&read.grid, &input.grid) {
        return Ok(None);
    }
    let writer = written.find(|change| change.holder == begun.holder).and_then(|change| change.by);
    let sites = writer.into_iter().flat_map(|site| outline.with_loops(site));
    let seen = Seen::InputMisread { input: (*input.grid).clone(), got: read.grid.clone() };
    Ok(Some(Finding::at(seen, outline, sites)))
}

/// Rows without their gaps are the input too, and so are its exponents, whatever they count from.
fn is_another_form(read: &Grid, input: &Grid) -> bool {
    let [read, input] = [read, input]
        .map(|it| it.cells.iter().copied().filter(|&it| it != 0).sorted().collect_vec());
    let mut offsets = read.iter().zip(&input).map(|(read, tile)| read - i64::from(tile.ilog2()));
    read == input || read.len() == input.len() && offsets.all_equal()
}

/// Of one move: no variable holds the input, and what is printed is the right move of what stands in for it: an
/// image of it, or else the board that comes nearest.
pub fn before_one_move(
    outline: &Outline,
    replay: &Replay,
    asked: &Move,
    printed: &[i64],
) -> Option<Finding> {
    let input = Grid::from(&asked.board);
    let distance = |it: &&Change| {
        (
            it.grid != input,
            it.grid.least_image() != input.least_image(),
            it.grid.differences(&input).count(),
        )
    };
    let read = replay.changes.iter().filter(|it| it.grid.largest() > 0).min_by_key(distance)?;
    let is_moved = read.grid.cells != printed && read.grid.after(asked.direction)?.cells == printed;
    let sites = outline.with_loops(read.by.filter(|_| is_moved)?);
    Some(Finding::at(Seen::InputMisread { input, got: read.grid.clone() }, outline, sites))
}
