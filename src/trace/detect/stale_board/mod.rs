//! A branch that begins from what another has left behind.

mod branches;
mod in_turn;
mod miscopy;

use crate::run::LaunchResult;
use crate::source::SiteKind;
use crate::trace::locate::{Birth, Followed, Link, NodeId, SearchTree, Tracer};
use crate::trace::{Finding, Seen};
use branches::Branches;

/// A wrong move can look like a leftover by chance, but not this often.
const FEWEST: usize = 3;

/// So many of the first boards that are amiss are searched for one that shows the fault well.
const MOST_WEIGHED: usize = 200;

pub struct Stale {
    pub finding: Finding,
    /// Whether it is restored or copied in part, so that no later board can be judged.
    pub is_partial: bool,
}

pub fn find(tracer: &mut Tracer, runs: &[Followed]) -> LaunchResult<Option<Stale>> {
    // The last run has the most tiles, so the least happens in it by chance.
    let Some(fullest) = runs.last() else { return Ok(None) };
    if let Some(finding) = in_turn::find(tracer, fullest)? {
        return Ok(Some(Stale { finding, is_partial: true }));
    } else if tracer.checkpoint.link == Link::Loose {
        return Ok(None);
    } else if let Some(finding) = miscopy::find(tracer, fullest)? {
        return Ok(Some(Stale { finding, is_partial: true }));
    }
    // What the fullest board that has a suspect refutes, no emptier one can prove.
    let mut suspected = runs.iter().rev().map(|run| (run, suspects(tracer, &run.tree)));
    let Some((run, nodes)) = suspected.find(|(_, nodes)| !nodes.is_empty()) else {
        return Ok(None);
    };
    nodes.into_iter().find_map(|node| confirm(tracer, run, node).transpose()).transpose()
}

/// A leftover, if those are the rule, and a wrong board. All was right until each of them.
fn suspects(tracer: &Tracer, tree: &SearchTree) -> Vec<NodeId> {
    if repeats_a_move(tracer, tree) {
        return Vec::new();
    }
    let is_suspect = |&id: &NodeId| {
        let mut elder = tree.elder_siblings(id).peekable();
        elder.peek().is_some() && elder.all(|it| tree.is_rightly_reached(it))
    };
    // After an idle move, putting the board back changes nothing that could be seen.
    let is_visible = |&id: &NodeId| {
        let mut others = tree.left_behind(id).chain(tree.elder_siblings(id));
        others.all(|it| tree.nodes[it].position != tree.parent(id).position)
    };
    let clearest = |birth: Birth| {
        let all = || tree.born(move |it| it == birth).take(MOST_WEIGHED).filter(is_suspect);
        all().find(is_visible).or_else(|| all().next())
    };
    let leftovers = tree.leftovers().count();
    let unexplained = tree.born(|it| [Birth::Wrong, Birth::Stray].contains(&it)).count();
    let leftover = clearest(Birth::Leftover).filter(|_| leftovers >= FEWEST.max(unexplained + 1));
    leftover.into_iter().chain(clearest(Birth::Wrong)).collect()
}

/// Whether a recursion's board is moved twice in one branch. It then comes by twice with no call
/// below it in between, and the second is no sibling of the first.
fn repeats_a_move(tracer: &Tracer, tree: &SearchTree) -> bool {
    let is_entry = tracer.outline.kind(tracer.checkpoint.place.site) == SiteKind::Entry;
    let deepest = tree.deepest();
    let inner = tree.leftovers().find(|&id| tree.nodes[id].moves < deepest);
    (tracer.checkpoint.link == Link::Nested && !is_entry)
        && inner.is_some_and(|id| tree.nodes[id - 1].depth == tree.nodes[id].depth)
}

/// Watches `node` being made, and the siblings before it.
fn confirm(tracer: &mut Tracer, run: &Followed, node: NodeId) -> LaunchResult<Option<Stale>> {
    let tree = &run.tree;
    let elder: Vec<NodeId> = tree.elder_siblings(node).collect();
    let (eldest, previous) = (elder[0], elder[elder.len() - 1]);
    let replays = tracer.look(&run.board, &[eldest, previous, node].map(|id| tree.lead_up(id)))?;
    let [first, before, later] = &replays[..] else { return Ok(None) };
    let (outline, link) = (tracer.outline, tracer.checkpoint.link);
    let branches = Branches { outline, link, tree, eldest, node, first, before, later };

    let spoiled = branches.spoiled(&mut tracer.positions);
    let is_partial = tree.nodes[node].birth == Birth::Wrong;
    let is_seen = !spoiled.is_empty() || is_partial && branches.is_restored_in_part();
    if !is_seen || branches.starts_afresh() {
        return Ok(None);
    }
    let seen = Seen::StaleBoard {
        due: (*tree.parent(node).grid).clone(),
        began_from: spoiled.first().map(|it| it.grid.clone()),
        is_miscopied: false,
    };
    Ok(Some(Stale { finding: Finding::at(seen, outline, branches.sites(&spoiled)), is_partial }))
}
