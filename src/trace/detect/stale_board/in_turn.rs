//! A search with no recursion that makes its moves one after another, on one copy. Each of its
//! boards is one right move from an earlier one, so it shows only in how they follow each other.

use crate::board::Direction;
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId};
use crate::trace::locate::{
    Birth, Change, Followed, Link, Positions, ROOT, Replay, SearchNode, SearchTree, Tracer,
};
use crate::trace::{Finding, Seen};

/// A board of a queue comes by when it is made, taken and moved. A sequence's does far more often.
const MOST_VISITS: usize = 4;

/// No game that is meant as one is played for so many moves.
const ENDLESS: usize = 256;

pub fn find(tracer: &mut Tracer, run: &Followed) -> LaunchResult<Option<Finding>> {
    if tracer.checkpoint.link == Link::Nested {
        Ok(None)
    } else if let Some(pair) = pair(&run.tree, &mut tracer.positions) {
        in_a_queue(tracer, run, pair)
    } else if tracer.checkpoint.link == Link::Loose {
        in_sequences(tracer, run)
    } else {
        Ok(None)
    }
}

/// Sequences that never begin again: the whole run is one game.
fn in_sequences(tracer: &mut Tracer, run: &Followed) -> LaunchResult<Option<Finding>> {
    let (tree, outline) = (&run.tree, tracer.outline);
    let goes_on = |[from, to]: &[SearchNode; 2]| {
        from.position == to.position || tracer.positions.leads(from.position, to.position)
    };
    let is_one_game = tree.nodes.len() > ENDLESS && tree.nodes.array_windows().all(goes_on);
    if !is_one_game || tree.deepest() <= tracer.allowed {
        return Ok(None);
    }
    // The first sequence ends with the board of the last move that is allowed.
    let moved = |nth| tree.born(|birth| birth == Birth::Right).nth(nth).map(|id| &tree.nodes[id]);
    let Some((first, left)) = moved(0).zip(moved(tracer.allowed.saturating_sub(1))) else {
        return Ok(None);
    };
    let replay = tracer.look_at(&run.board, 1..first.step + 1)?;
    let made = replay.making(first.position).map(|nth| &replay.changes[nth]);
    Ok(made.map(|made| finding(&replay, outline, (&tree.nodes[ROOT], left), &[made])))
}

/// Sees whether `next` was made of `elder` before another board was taken from the queue.
fn in_a_queue(
    tracer: &mut Tracer,
    run: &Followed,
    (elder, next): (&SearchNode, &SearchNode),
) -> LaunchResult<Option<Finding>> {
    let (input, outline) = (&run.tree.nodes[ROOT], tracer.outline);
    let replay = tracer.look_at(&run.board, 1..next.step + 1)?;
    let made = [elder, next].map(|node| replay.making(node.position).map(|it| &replay.changes[it]));
    let [Some(one), Some(other)] = made else { return Ok(None) };
    let queue =
        looped_statement(&replay, one, outline).and_then(|it| outline.loops_around(it).last());
    let is_one_round =
        queue.zip(replay.steps.get(one.at..other.at)).is_some_and(|(queue, steps)| {
            steps.iter().all(|step| step.site != outline.start_of_round(queue))
        });
    // A wrong move may make the same board by chance, but it is given the input.
    let between = || replay.changes.iter().filter(|it| (one.at..other.at).contains(&it.at));
    let is_whole = |it: &&Change| [input.position, elder.position].contains(&it.position);
    let start = between().filter(|it| it.is_at_entry).rfind(is_whole).or_else(|| {
        let in_place = between().filter(|it| it.holder == other.holder);
        in_place.rev().find(|it| is_whole(it) || it.grid.largest() == 0)
    });
    let is_seen = is_one_round && start.is_some_and(|it| it.position == elder.position);
    Ok(is_seen.then(|| finding(&replay, outline, (input, elder), &[one, other])))
}

/// The finding for a branch that was `due` to begin from one board, and began from what was `left`.
/// Its lines are the last copy, and what `made` these boards of it.
fn finding(
    replay: &Replay,
    outline: &Outline,
    (due, left): (&SearchNode, &SearchNode),
    made: &[&Change],
) -> Finding {
    let copy = replay.copies(due.position).rfind(|copy| copy.at < made[0].at);
    let moves = made.iter().filter_map(|change| looped_statement(replay, change, outline));
    let sites = copy.and_then(|it| it.by).into_iter().chain(moves);
    let (due, began_from) = ((*due.grid).clone(), Some((*left.grid).clone()));
    let seen = Seen::StaleBoard { due, began_from, is_miscopied: false };
    Finding::at(seen, outline, sites)
}

/// Two of the first four boards, of which one is a first move and the other goes on from it in a
/// new direction, while some first move is never made.
fn pair<'t>(
    tree: &'t SearchTree,
    positions: &mut Positions,
) -> Option<(&'t SearchNode, &'t SearchNode)> {
    let input = &tree.nodes[ROOT];
    let mut boards: Vec<&SearchNode> =
        tree.nodes.iter().filter(|it| it.position != input.position).collect();
    boards.dedup_by_key(|node| node.position);
    let visits = |position| boards.iter().filter(|it| it.position == position).count();
    let firsts = positions.successors(input.position).to_vec();
    let nth = boards.iter().take(4).position(|it| !firsts.contains(&it.position))?;
    let next = boards[nth];
    let elder = *boards[..nth].iter().rfind(|it| positions.leads(it.position, next.position))?;
    let is_repeated = |direction| {
        let follows = |from: &SearchNode, to: &SearchNode| {
            from.grid.after(direction).as_ref() == Some(&to.grid)
        };
        follows(input, elder) && follows(elder, next)
    };
    let is_telling = firsts.iter().any(|&first| visits(first) == 0)
        && visits(elder.position) <= MOST_VISITS
        && !Direction::ALL.into_iter().any(is_repeated);
    is_telling.then_some((elder, next))
}

/// Of the statements that were under way at a change, the outermost that lies in a loop.
fn looped_statement(replay: &Replay, change: &Change, outline: &Outline) -> Option<SiteId> {
    let calls = replay.calls(change.at.saturating_sub(1), outline).into_iter();
    let mut statements = calls.filter_map(|(_, caller)| caller).chain(change.by);
    statements.find(|&site| outline.loops_around(site).next().is_some())
}
