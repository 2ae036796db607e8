//! A tile that was made with more moves than are allowed.

use super::{Ended, rightly_reached};
use crate::run::LaunchResult;
use crate::trace::locate::{Followed, Tracer};
use crate::trace::rank::Control;
use crate::trace::{Finding, Seen};

/// The finding for a printed `tile`, if it was made too late.
pub fn find(tracer: &mut Tracer, ended: Ended, tile: u64) -> LaunchResult<Option<Finding>> {
    let (run, allowed) = (ended.run, tracer.allowed);
    let holders = || run.tree.nodes.iter().enumerate().filter(|(_, it)| it.grid.largest() == tile);
    let is_sound =
        |made| holders().any(|(id, it)| it.moves == made && run.tree.is_rightly_reached(id));
    let made = match holders().map(|(_, node)| node.moves).min() {
        None if is_made_unseen(tracer, run, tile)? => allowed + 1,
        Some(made) if made > allowed && is_sound(made) => made,
        _ => return Ok(None),
    };
    let sites = Control::new(tracer, ended.all).of_depth();
    Ok(Some(Finding::at(Seen::ExtraMove { made, allowed, tile }, tracer.outline, sites)))
}

/// Whether one more move made `tile` of a last board, out of the checkpoint's sight.
fn is_made_unseen(tracer: &mut Tracer, run: &Followed, tile: u64) -> LaunchResult<bool> {
    let allowed = tracer.allowed;
    for (id, node) in rightly_reached(&run.tree).filter(|(_, node)| node.moves == allowed) {
        let mut next = tracer.positions.successors(node.position).to_vec();
        next.retain(|&position| tracer.positions.grid(position).largest() == tile);
        if !next.is_empty() {
            let replays = tracer.look(&run.board, &run.tree.stays(id, &tracer.checkpoint))?;
            return Ok(replays
                .iter()
                .any(|replay| next.iter().any(|&position| replay.shows(position))));
        }
    }
    Ok(false)
}
