//! A branch that begins from a faulty copy of its board.

use crate::run::LaunchResult;
use crate::trace::locate::{Birth, Followed, NodeId, ROOT, Tracer};
use crate::trace::{Finding, Seen};

/// Where two different wrong boards are both rightly moved from one that is not the input, the
/// move is right, and that one is a faulty copy.
pub fn find(tracer: &mut Tracer, run: &Followed) -> LaunchResult<Option<Finding>> {
    let (tree, due) = (&run.tree, &run.tree.nodes[ROOT]);
    let mut wrong = tree.children(ROOT).filter(|&id| tree.nodes[id].birth == Birth::Wrong);
    let Some(one) = wrong.next().or(tree.wrong().next()) else { return Ok(None) };
    let (parent, position) = (tree.nodes[one].parent, tree.nodes[one].position);
    let is_other =
        |&id: &NodeId| tree.nodes[id].birth == Birth::Wrong && tree.nodes[id].position != position;
    let Some(other) =
        tree.children(parent).find(is_other).filter(|_| tree.parent(one).position == due.position)
    else {
        return Ok(None);
    };
    let replays = tracer.look(&run.board, &[tree.lead_up(one), tree.lead_up(other)])?;
    let ends = [position, tree.nodes[other].position];
    let copy = replays[0].changes.iter().find(|change| {
        // What is written over a true copy is written by the move.
        let mut earlier = replays[0].changes.iter().take_while(|it| it.at < change.at);
        change.is_new
            && !earlier.any(|it| it.holder == change.holder && it.position == due.position)
            && ends
                .iter()
                .all(|&end| end != change.position && tracer.positions.leads(change.position, end))
            && replays[1].making(change.position).is_some()
    });
    Ok(copy.map(|copy| {
        let sites = copy.by.into_iter().flat_map(|site| tracer.outline.with_loops(site));
        let (due, began_from) = ((*due.grid).clone(), Some(copy.grid.clone()));
        let seen = Seen::StaleBoard { due, began_from, is_miscopied: true };
        Finding::at(seen, tracer.outline, sites)
    }))
}
