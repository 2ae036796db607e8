//! Faults in a search whose moves are right: a move too few, a move too many, or a lost answer.

use std::io;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checkpoint::Link;
use super::control::Control;
use super::positions::Position;
use super::record;
use super::scene::Scene;
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, NodeId, ROOT, Tree};
use crate::board::Direction;
use crate::oracle;
use crate::trace::{Finding, Seen};

/// A search tries four moves, so it comes back to a board this often at most.
const MOST_STRETCHES: usize = 6;

/// The answer of a run, as it should be and as it was printed.
#[derive(Clone, Copy)]
pub struct Answers {
    pub right: u64,
    pub printed: Option<u64>,
}

/// Why a complete run printed a wrong answer. If it has `wrong_moves`, only what those cannot
/// account for is found.
pub fn find(
    tracer: &mut Tracer,
    runs: &[Followed],
    Answers { right, printed }: Answers,
    has_wrong_moves: bool,
) -> io::Result<Option<Finding>> {
    let (run, allowed) = (&runs[0], tracer.allowed);
    let nodes =
        || {
            run.tree.nodes.iter().enumerate().skip(usize::from(
                run.tree.nodes.len() > 1 && run.tree.nodes[1].birth == Birth::Input,
            ))
        };
    let in_time = nodes().filter(|(_, node)| node.moves <= allowed);
    let Some((best, best_node)) = in_time.rev().max_by_key(|(_, node)| node.grid.largest()) else {
        return Ok(None);
    };
    let made = best_node.grid.largest();

    if let Some(tile) = printed.filter(|&tile| tile > made && tile > right) {
        let late = nodes().filter(|(_, node)| node.grid.largest() == tile);
        let late = late.min_by_key(|(_, node)| node.moves).map(|(id, node)| (id, node.moves));
        let late = match late {
            Some(late) => Some(late),
            None => made_unseen(tracer, run, allowed, tile)?.map(|(id, _)| (id, allowed + 1)),
        };
        if let Some((_, made)) = late {
            let lines = Control::new(tracer, runs).of_depth();
            return Ok(Some(Finding::at(Seen::ExtraMove { made, allowed, tile }, lines)));
        }
    }
    if made == right && printed != Some(right) {
        // A wrong move may have made a larger tile, or lost this one before it was looked for.
        let is_kept = nodes().any(|(_, node)| node.moves == allowed && node.grid.largest() == made);
        if has_wrong_moves && (printed > Some(made) || !is_kept && run.tree.checked() > 0) {
            return Ok(None);
        }
        let scenes =
            tracer.look(&run.board, &[run.tree.lead_up(best).start..run.tree.sequel(best).end])?;
        return Ok(Some(record::finding(tracer.outline, &scenes[0], right)));
    }
    if made < right && printed.is_none_or(|tile| tile < right) {
        return untried(tracer, runs, right, has_wrong_moves);
    }
    Ok(None)
}

/// A board after `moves` moves from which `tile` was made out of the checkpoint's sight.
fn made_unseen(
    tracer: &mut Tracer,
    run: &Followed,
    moves: usize,
    tile: u64,
) -> io::Result<Option<(NodeId, Scene)>> {
    for (id, node) in run.tree.nodes.iter().enumerate().filter(|(_, node)| node.moves == moves) {
        let mut next = tracer.positions.successors(node.position).to_vec();
        next.retain(|&position| tracer.positions.grid(position).largest() == tile);
        if !next.is_empty() {
            let scenes = tracer.look(&run.board, &stretches(tracer, &run.tree, id))?;
            let shows = |scene: &Scene| next.iter().any(|&position| scene.shows(position));
            return Ok(scenes.into_iter().find(shows).map(|scene| (id, scene)));
        }
    }
    Ok(None)
}

/// The board nearest to a win that the program reached, and did not go on from.
fn untried(
    tracer: &mut Tracer,
    runs: &[Followed],
    tile: u64,
    has_wrong_moves: bool,
) -> io::Result<Option<Finding>> {
    let run = &runs[0];
    let Some((id, needed)) = nearest_to_a_win(tracer, &run.tree, tile) else { return Ok(None) };
    let node = &run.tree.nodes[id];
    let scenes = tracer.look(&run.board, &stretches(tracer, &run.tree, id))?;
    let (mut before, mut made) = ((*node.grid).clone(), node.moves);
    let Some(mut winning) = winning_moves(&before, needed, tile) else { return Ok(None) };

    // The move may have been made, and its board then dropped before it came to the checkpoint.
    let mut dropped = None;
    for (_, next) in &winning {
        let position = tracer.positions.of(next);
        let making =
            scenes.iter().enumerate().find_map(|(nth, it)| Some((nth, it.making(position)?)));
        dropped = dropped.or(making.map(|making| (making, next.clone())));
    }
    if let Some(((nth, _), next)) = &dropped {
        if next.largest() == tile {
            return Ok(Some(record::finding(tracer.outline, &scenes[*nth], tile)));
        }
        (before, made) = (next.clone(), made + 1);
        let Some(further) = winning_moves(&before, needed - 1, tile) else { return Ok(None) };
        winning = further;
    }
    // A wrong move may look like a move that was never made, but not where none was begun.
    let is_changed = |scene: &Scene| {
        scene.changes.iter().any(|it| it.old.is_some() && it.position != node.position)
    };
    let has_gone_on = run.tree.children(id).next().is_some() || scenes.iter().any(is_changed);
    if has_wrong_moves && (has_gone_on || run.tree.nodes[id].moves == 0) {
        return Ok(None);
    }
    let lines = Control::new(tracer, runs).of_skip(id, &scenes, tracer.allowed);
    let (direction, expected) = winning.remove(0);
    Ok(Some(Finding::at(Seen::MoveNotTried { before, direction, expected, made, tile }, lines)))
}

/// The moves from which `tile` is made within `moves` in all, with their boards.
fn winning_moves(
    grid: &crate::trace::Grid,
    moves: usize,
    tile: u64,
) -> Option<Vec<(Direction, crate::trace::Grid)>> {
    let mut winning = Vec::new();
    for direction in Direction::ALL {
        let next = oracle::slide(&grid.to_board()?, direction).ok()?.board;
        if oracle::answer(&next, moves.checked_sub(1)?).ok()? >= tile {
            winning.push((direction, (&next).into()));
        }
    }
    Some(winning).filter(|winning| !winning.is_empty())
}

/// Of the boards that were rightly reached and can still win: the one that needs the fewest moves
/// for it, and how many those are.
fn nearest_to_a_win(tracer: &mut Tracer, tree: &Tree, tile: u64) -> Option<(NodeId, usize)> {
    let mut sound: FxHashSet<NodeId> = FxHashSet::from_iter([ROOT]);
    let mut needs: FxHashMap<Position, Option<usize>> = <_>::default();
    let mut nearest = None;
    for (id, node) in tree.nodes.iter().enumerate() {
        if !sound.contains(&node.parent) || ![Birth::Input, Birth::Right].contains(&node.birth) {
            continue;
        }
        let needed = *needs.entry(node.position).or_insert_with(|| {
            let best = oracle::solve(&node.grid.to_board()?, tracer.allowed).ok()?;
            let moves = (1..=best.moves.len()).filter(|_| best.tile >= tile);
            let board = node.grid.to_board()?;
            moves
                .into_iter()
                .find(|&moves| oracle::answer(&board, moves).is_ok_and(|it| it >= tile))
        });
        if let Some(needed) = needed.filter(|needed| node.moves + needed <= tracer.allowed) {
            sound.insert(id);
            let rank = (needed, node.moves, id == ROOT, id);
            nearest = Some(nearest.map_or(rank, |best| rank.min(best)));
        }
    }
    nearest.map(|(needed, .., id)| (id, needed))
}

/// The stretches of a run in which the search is at this board.
fn stretches(tracer: &Tracer, tree: &Tree, id: NodeId) -> Vec<Range<u64>> {
    let mut stretches = vec![tree.sequel(id)];
    if tracer.checkpoint.link == Link::Nested {
        let is_below =
            |&other: &NodeId| id == ROOT || tree.nodes[other].depth > tree.nodes[id].depth;
        let last = (id + 1..tree.nodes.len()).take_while(is_below).last();
        stretches.extend(tree.children(id).skip(1).map(|child| tree.lead_up(child)));
        stretches.extend(last.map(|last| tree.sequel(last)));
    } else if tracer.checkpoint.sees_input {
        let again = (id + 1..tree.nodes.len())
            .take_while(|&it| tree.nodes[it].position == tree.nodes[id].position);
        stretches.extend(again.map(|again| tree.sequel(again)));
    }
    stretches.truncate(MOST_STRETCHES);
    stretches
}
