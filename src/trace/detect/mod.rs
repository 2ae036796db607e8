//! A module for each finding. Those of a search that show in the tile that it printed are told
//! apart here.

pub mod bad_value;
mod extra_move;
pub mod hang;
pub mod incident;
pub mod input_misread;
pub mod lost_answer;
mod move_not_tried;
pub mod of_cause;
pub mod shared_rows;
pub mod stale_board;
pub mod stale_state;
pub mod unfinished;
pub mod uninitialised;
pub mod wrong_move;

use super::Finding;
use super::locate::{Birth, Followed, NodeId, ROOT, SearchNode, SearchTree, Tracer};
use crate::run::LaunchResult;

/// A run that came to its end, among the others of its program.
#[derive(Clone, Copy)]
pub struct Ended<'a> {
    pub run: &'a Followed,
    pub all: &'a [Followed],
    pub printed: Option<u64>,
}

/// Why a run whose moves are all right did not print the `right` tile.
pub fn fault(tracer: &mut Tracer, ended: Ended, right: u64) -> LaunchResult<Option<Finding>> {
    let (best, made) = best(&ended.run.tree, tracer.allowed);
    // The copy may finish in its own time, where the program was stopped.
    if ended.printed == Some(right) {
        Ok(None)
    } else if let Some(tile) = ended.printed.filter(|&tile| tile > right)
        && let Some(finding) = extra_move::find(tracer, ended, tile)?
    {
        Ok(Some(finding))
    } else if made == right {
        lost_answer::find(tracer, ended, best).map(Some)
    } else if ended.printed.is_none_or(|tile| tile < right) {
        move_not_tried::on_a_winning_path(tracer, ended.run, ended.all, right, ended.printed)
    } else {
        Ok(None)
    }
}

/// A fault that wrong moves cannot account for: the run is held against its own boards, and only
/// one that right moves have led to can show it.
pub fn second_fault(tracer: &mut Tracer, ended: Ended) -> LaunchResult<Option<Finding>> {
    let (tree, allowed) = (&ended.run.tree, tracer.allowed);
    let (best, made) = best(tree, allowed);
    // A wrong move may lose a tile before it is looked for, but not after the last move.
    let mut last_boards = rightly_reached(tree).filter(|(_, node)| node.moves == allowed);
    match ended.printed {
        Some(tile) if tile > made => extra_move::find(tracer, ended, tile),
        Some(tile) if tile == made => {
            move_not_tried::at_a_dead_end(tracer, ended.run, ended.all, tile)
        }
        _ if last_boards.any(|(_, node)| node.grid.largest() == made) => {
            lost_answer::find(tracer, ended, best).map(Some)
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
