//! A board from which a search could have won, and did not go on.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lost_answer;
use crate::board::Direction;
use crate::oracle;
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId};
use crate::trace::locate::{Followed, NodeId, Position, ROOT, SearchTree, Tracer};
use crate::trace::rank::Control;
use crate::trace::{Finding, Grid, Role, Seen};

/// So many boards without children are solved, in search of one that could have won.
const MOST_DEAD_ENDS: usize = 300;

/// For a run whose moves are right: the board nearest to `tile` that it reached.
pub fn on_a_winning_path(
    tracer: &mut Tracer,
    run: &Followed,
    all: &[Followed],
    tile: u64,
    printed: Option<u64>,
) -> LaunchResult<Option<Finding>> {
    let Some((id, needed)) = nearest_to_a_win(&run.tree, tracer.allowed, tile) else {
        return Ok(None);
    };
    let node = &run.tree.nodes[id];
    let replays = tracer.look(&run.board, &run.tree.stays(id, &tracer.checkpoint))?;
    let mut sites = Control::new(tracer, all).of_skip(node, &replays, tracer.allowed);
    // A search that never gets past one move may be making each of them on the input.
    let repeats =
        |run: &Followed| run.tree.deepest() == 1 && run.tree.checked() > Direction::ALL.len();
    if id != ROOT && all.iter().all(repeats) {
        let copies = replays[0].copies(run.tree.nodes[ROOT].position);
        let copy = copies.min_by_key(|copy| replays[0].steps[copy.at].depth);
        sites.splice(sites.len().min(1)..sites.len().min(1), copy.and_then(|it| it.by));
    }

    // The move may have been made, and its board then dropped before it came to the checkpoint.
    for (_, next) in winning_moves(&node.grid, needed, tile) {
        let position = tracer.positions.of(&next);
        match replays.iter().find(|replay| replay.making(position).is_some()) {
            Some(replay) if next.largest() == tile => {
                let mut lost = lost_answer::finding(tracer.outline, replay, tile, printed);
                // Other boards of that depth do come by, so a cut has kept this one from being seen.
                let is_cut = all.iter().any(|run| run.tree.deepest() > node.moves);
                if let Some(&cut) = sites.first().filter(|_| is_cut) {
                    lost.lead_with(tracer.outline.span(cut), Role::Involved);
                }
                return Ok(Some(lost));
            }
            Some(_) => {
                return Ok(finding(
                    tracer.outline,
                    &next,
                    (node.moves + 1, needed - 1),
                    tile,
                    sites,
                ));
            }
            None => (),
        }
    }
    let mut finding = finding(tracer.outline, &node.grid, (node.moves, needed), tile, sites);
    if let Some(Finding { seen: Seen::MoveNotTried { direction, is_ever_seen, .. }, .. }) =
        &mut finding
    {
        *is_ever_seen = !is_missing(*direction, all);
    }
    Ok(finding)
}

/// Whether there are boards in these runs, and the other three directions account for them all.
fn is_missing(direction: Direction, runs: &[Followed]) -> bool {
    let others = || Direction::ALL.into_iter().filter(|&other| other != direction);
    let is_accounted_for = |Followed { tree, .. }: &Followed| {
        let grids: FxHashSet<&Grid> = tree.nodes.iter().map(|node| &*node.grid).collect();
        let made = grids.iter().flat_map(|grid| others().filter_map(|other| grid.after(other)));
        let made: FxHashSet<Grid> = made.chain([(*tree.nodes[ROOT].grid).clone()]).collect();
        grids.iter().all(|grid| made.contains(grid))
    };
    runs.iter().any(|run| run.tree.checked() > 0) && runs.iter().all(is_accounted_for)
}

/// For a run with wrong moves, where one may look like a move that was never made: a board on which
/// no move was even begun, though it could have beaten the `printed` tile.
pub fn at_a_dead_end(
    tracer: &mut Tracer,
    run: &Followed,
    all: &[Followed],
    printed: u64,
) -> LaunchResult<Option<Finding>> {
    let (tree, allowed) = (&run.tree, tracer.allowed);
    let parents: FxHashSet<NodeId> = tree.nodes.iter().map(|node| node.parent).collect();
    let moved: FxHashSet<Position> = parents.iter().map(|&id| tree.nodes[id].position).collect();
    let is_dead_end = |&id: &NodeId| {
        let node = &tree.nodes[id];
        // A sound cut may count on the tiles' total, which a wrong move can change.
        node.moves < allowed && !moved.contains(&node.position) && tree.is_rightly_reached(id)
    };
    let could_win = |id: NodeId| {
        let node = &tree.nodes[id];
        Some((id, moves_to(&node.grid, 2 * printed, allowed - node.moves)?))
    };
    let mut dead_ends: Vec<NodeId> = (ROOT..tree.nodes.len()).filter(is_dead_end).collect();
    dead_ends.sort_by_key(|&id| std::cmp::Reverse(tree.nodes[id].grid.largest()));
    let Some((id, needed)) = dead_ends.into_iter().take(MOST_DEAD_ENDS).find_map(could_win) else {
        return Ok(None);
    };
    let node = &tree.nodes[id];
    let replay = tracer.look_at(&run.board, tree.sequel(id))?;
    let control = Control::new(tracer, all);
    let own = control.own_steps(node, &replay, true).len();
    let is_begun = replay.changes.iter().any(|change| {
        change.at < own
            && change.is_new
            && change.grid.largest() > 0
            && !change.grid.is_part_of(&node.grid)
    });
    if is_begun && !tracer.checkpoint.sees_every_move(tracer.outline) {
        return Ok(None);
    }
    let sites = control.of_skip(node, &[replay], allowed);
    Ok(finding(tracer.outline, &node.grid, (node.moves, needed), 2 * printed, sites))
}

fn finding(
    outline: &Outline,
    before: &Grid,
    (made, needed): (usize, usize),
    tile: u64,
    sites: Vec<SiteId>,
) -> Option<Finding> {
    let (direction, expected) = winning_moves(before, needed, tile).into_iter().next()?;
    let seen = Seen::MoveNotTried {
        before: before.clone(),
        direction,
        expected,
        made,
        tile,
        is_ever_seen: true,
    };
    Some(Finding::at(seen, outline, sites))
}

/// The first moves by which `tile` is made within `moves`, with their boards.
fn winning_moves(grid: &Grid, moves: usize, tile: u64) -> Vec<(Direction, Grid)> {
    let wins = |direction| {
        let next = oracle::slide(&grid.to_board()?, direction).ok()?.board;
        let best = oracle::answer(&next, moves.checked_sub(1)?).ok()?;
        (best >= tile).then(|| (direction, Grid::from(&next)))
    };
    Direction::ALL.into_iter().filter_map(wins).collect()
}

/// The fewest moves that make `tile`, if `most` are enough.
fn moves_to(grid: &Grid, tile: u64, most: usize) -> Option<usize> {
    let board = grid.to_board()?;
    let suffice = |&moves: &usize| oracle::answer(&board, moves).is_ok_and(|best| best >= tile);
    Some(most).filter(suffice).and((1..=most).find(suffice))
}

/// Of the boards that were rightly reached and can still win: the one that needs the fewest moves
/// for it, and how many those are.
fn nearest_to_a_win(tree: &SearchTree, allowed: usize, tile: u64) -> Option<(NodeId, usize)> {
    let mut winning: FxHashMap<NodeId, usize> = <_>::default();
    let mut needs: FxHashMap<Position, Option<usize>> = <_>::default();
    for (id, node) in tree.nodes.iter().enumerate() {
        let is_on_the_way = id == ROOT || winning.contains_key(&node.parent);
        if is_on_the_way && node.birth.is_right() {
            let needed =
                needs.entry(node.position).or_insert_with(|| moves_to(&node.grid, tile, allowed));
            winning
                .extend(needed.filter(|needed| node.moves + needed <= allowed).map(|it| (id, it)));
        }
    }
    winning.into_iter().min_by_key(|&(id, needed)| (needed, tree.nodes[id].moves, id == ROOT, id))
}
