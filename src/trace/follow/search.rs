//! Faults of a search that show in the tile that it printed: a move too many, or a lost answer.

use std::io;

use super::control::Control;
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, NodeId, ROOT, SearchNode, SearchTree};
use super::{record, untried};
use crate::trace::{Finding, Seen};

/// A run that came to its end, among the others of its program.
#[derive(Clone, Copy)]
pub struct Ended<'a> {
    pub run: &'a Followed,
    pub all: &'a [Followed],
    pub printed: Option<u64>,
}

/// Why a run whose moves are all right did not print the `right` tile.
pub fn fault(tracer: &mut Tracer, ended: Ended, right: u64) -> io::Result<Option<Finding>> {
    let (best, made) = best(&ended.run.tree, tracer.allowed);
    // The copy may finish in its own time, where the program was stopped.
    if ended.printed == Some(right) {
        Ok(None)
    } else if let Some(tile) = ended.printed.filter(|&tile| tile > right)
        && let Some(finding) = extra_move(tracer, ended, tile)?
    {
        Ok(Some(finding))
    } else if made == right {
        lost_answer(tracer, ended, best).map(Some)
    } else if ended.printed.is_none_or(|tile| tile < right) {
        untried::on_a_winning_path(tracer, ended.run, ended.all, right, ended.printed)
    } else {
        Ok(None)
    }
}

/// A fault that wrong moves cannot account for: the run is held against its own boards, and only
/// one that right moves have led to can show it.
pub fn second_fault(tracer: &mut Tracer, ended: Ended) -> io::Result<Option<Finding>> {
    let (tree, allowed) = (&ended.run.tree, tracer.allowed);
    let (best, made) = best(tree, allowed);
    // A wrong move may lose a tile before it is looked for, but not after the last move.
    let mut last_boards = rightly_reached(tree).filter(|(_, node)| node.moves == allowed);
    match ended.printed {
        Some(tile) if tile > made => extra_move(tracer, ended, tile),
        Some(tile) if tile == made => untried::at_a_dead_end(tracer, ended.run, ended.all, tile),
        _ if last_boards.any(|(_, node)| node.grid.largest() == made) => {
            lost_answer(tracer, ended, best).map(Some)
        }
        _ => Ok(None),
    }
}

fn rightly_reached(tree: &SearchTree) -> impl Iterator<Item = (NodeId, &SearchNode)> {
    tree.nodes.iter().enumerate().filter(|&(id, _)| tree.is_rightly_reached(id))
}

/// The first board with the largest tile that was made in time, and that tile.
fn best(tree: &SearchTree, allowed: usize) -> (NodeId, u64) {
    // The input is the program's own where it came by.
    let first =
        ROOT + usize::from(tree.nodes.get(ROOT + 1).is_some_and(|it| it.birth == Birth::Input));
    let in_time = (first..tree.nodes.len()).filter(|&id| tree.nodes[id].moves <= allowed);
    let tiles = in_time.rev().map(|id| (id, tree.nodes[id].grid.largest()));
    tiles.max_by_key(|&(_, tile)| tile).unwrap_or((ROOT, 0))
}

fn lost_answer(
    tracer: &mut Tracer,
    Ended { run, printed, .. }: Ended,
    best: NodeId,
) -> io::Result<Finding> {
    let around = run.tree.lead_up(best).start..run.tree.sequel(best).end;
    let scene = tracer.look_at(&run.board, around)?;
    Ok(record::finding(tracer.outline, &scene, run.tree.nodes[best].grid.largest(), printed))
}

/// The finding for a printed `tile`, if it was made too late.
fn extra_move(tracer: &mut Tracer, ended: Ended, tile: u64) -> io::Result<Option<Finding>> {
    let (run, allowed) = (ended.run, tracer.allowed);
    let holders = || run.tree.nodes.iter().enumerate().filter(|(_, it)| it.grid.largest() == tile);
    let is_sound =
        |made| holders().any(|(id, it)| it.moves == made && run.tree.is_rightly_reached(id));
    let made = match holders().map(|(_, node)| node.moves).min() {
        None if is_made_unseen(tracer, run, tile)? => allowed + 1,
        Some(made) if made > allowed && is_sound(made) => made,
        _ => return Ok(None),
    };
    let lines = Control::new(tracer, ended.all).of_depth();
    Ok(Some(Finding::at(Seen::ExtraMove { made, allowed, tile }, lines)))
}

/// Whether one more move made `tile` of a last board, out of the checkpoint's sight.
fn is_made_unseen(tracer: &mut Tracer, run: &Followed, tile: u64) -> io::Result<bool> {
    let allowed = tracer.allowed;
    for (id, node) in rightly_reached(&run.tree).filter(|(_, node)| node.moves == allowed) {
        let mut next = tracer.positions.successors(node.position).to_vec();
        next.retain(|&position| tracer.positions.grid(position).largest() == tile);
        if !next.is_empty() {
            let scenes = tracer.look(&run.board, &run.tree.stays(id, &tracer.checkpoint))?;
            return Ok(scenes
                .iter()
                .any(|scene| next.iter().any(|&position| scene.shows(position))));
        }
    }
    Ok(false)
}
