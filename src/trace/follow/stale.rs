//! A branch that begins from what another has left behind.

use std::io;

use super::checkpoint::Link;
use super::positions::Position;
use super::scene::{Change, Scene};
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, NodeId, ROOT, Tree};
use crate::trace::{Finding, Seen, SiteId};

/// A wrong move can look like a leftover by chance, but not this often.
const FEWEST: usize = 3;

pub struct Stale {
    pub finding: Finding,
    /// Whether it is restored in part, so that no later board can be judged.
    pub is_partial: bool,
}

pub fn find(tracer: &mut Tracer, runs: &[Followed]) -> io::Result<Option<Stale>> {
    let count = |of: fn(&Tree) -> usize| runs.iter().map(|run| of(&run.tree)).sum::<usize>();
    let leftovers = count(|tree| tree.leftovers().count());
    let is_whole = leftovers >= FEWEST && leftovers > count(|tree| tree.wrong().count());
    for run in runs.iter().filter(|_| tracer.checkpoint.link != Link::Loose).collect::<Vec<_>>() {
        let tree = &run.tree;
        let first = if is_whole { tree.leftovers().next() } else { tree.wrong().next() };
        let Some(node) = first else { continue };
        let parent = tree.nodes[node].parent;
        let Some(eldest) = tree.children(parent).next().filter(|&eldest| eldest != node) else {
            continue;
        };
        let scenes = tracer.look(&run.board, &[tree.lead_up(eldest), tree.lead_up(node)])?;
        let due = &tree.nodes[parent];
        let left_behind = match tree.nodes[node].birth {
            Birth::Leftover(other) => Some((*tree.nodes[other].grid).clone()),
            _ if is_unrestored(tree, (eldest, node), &scenes) => None,
            _ => continue,
        };
        let sites = sites(tracer, tree, node, &scenes);
        let lines = sites.into_iter().map(|site| tracer.outline.sites[site].line);
        let seen = Seen::StaleBoard { due: (*due.grid).clone(), left_behind };
        return Ok(Some(Stale { finding: Finding::at(seen, lines), is_partial: !is_whole }));
    }
    Ok(None)
}

/// Whether a variable in which the eldest child was moved in place never got the parent back.
fn is_unrestored(tree: &Tree, (eldest, node): (NodeId, NodeId), scenes: &[Scene]) -> bool {
    let due = tree.parent(node).position;
    let holds = |scene: &Scene, like: &Change, position: Position| {
        let is_like = |it: &&Change| {
            (&it.holder.name, &it.holder.path) == (&like.holder.name, &like.holder.path)
        };
        scene.changes.iter().filter(is_like).any(|change| change.position == position)
    };
    let was_left_behind = |like: &Change| {
        tree.left_behind(node).any(|other| holds(&scenes[1], like, tree.nodes[other].position))
    };
    let eldest = &tree.nodes[eldest];
    let mut made = scenes[0].changes.iter().filter(|change| change.position == eldest.position);
    [Birth::Right, Birth::Input].contains(&eldest.birth)
        && made.any(|change| {
            holds(&scenes[0], change, due)
                && holds(&scenes[1], change, tree.nodes[node].position)
                && !holds(&scenes[1], change, due)
                && was_left_behind(change)
        })
}

/// What restores the board, what saves it, and the calls between which one of those is lacking.
fn sites(tracer: &mut Tracer, tree: &Tree, node: NodeId, scenes: &[Scene]) -> Vec<SiteId> {
    let (outline, parent) = (tracer.outline, tree.parent(node));
    let is_nested = tracer.checkpoint.link == Link::Nested && tree.nodes[node].parent != ROOT;
    let back = scenes[1].steps.iter().position(|step| !is_nested || step.depth <= parent.depth);
    let since_back = || scenes[1].changes.iter().filter(|it| it.at > back.unwrap_or(0));
    let earlier: Vec<Position> = tree.left_behind(node).map(|id| tree.nodes[id].position).collect();

    let is_copy = |change: &&Change| {
        let is_known = change.position == parent.position || earlier.contains(&change.position);
        let is_binding = change.old.is_none() && !outline.is_statement(scenes[0].steps[0].site);
        is_known && !is_binding && change.position != tree.nodes[node].position
    };
    let restore = since_back().find(is_copy).and_then(|change| change.by);
    let saves = scenes[0].changes.iter().filter(|change| {
        change.position == parent.position && outline.is_statement(scenes[0].steps[change.at].site)
    });
    let save = saves.filter_map(|change| change.by).next_back();
    let first_write = since_back().find(|change| change.old.is_some());
    let first_call = first_write.and_then(|change| {
        let calls = scenes[1].calls(change.at - 1, outline);
        calls.first().map(|&(_, caller)| caller)
    });
    let last = scenes[0].steps.len().saturating_sub(1);
    let descent = scenes[0]
        .steps
        .get(last)
        .and_then(|_| scenes[0].calls(last, outline).first().map(|it| it.1));
    let chain = match tracer.checkpoint.link {
        Link::Chained(start) => Some(start),
        _ => None,
    };
    let first_write = first_write.and_then(|change| change.by);
    let is_partial = tree.nodes[node].birth == Birth::Wrong;
    let partial = first_write.filter(|_| is_partial);
    [partial, restore, save, chain, descent, first_call, first_write]
        .into_iter()
        .flatten()
        .collect()
}
