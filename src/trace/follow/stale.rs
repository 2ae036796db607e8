//! A branch that begins from what another has left behind.

use std::io;

use super::checkpoint::Link;
use super::positions::Position;
use super::scene::{Change, Scene};
use super::tracer::{Followed, Tracer};
use super::tree::{Birth, NodeId, ROOT, Tree};
use crate::trace::{Finding, Seen, SiteId, SiteKind};

/// A wrong move can look like a leftover by chance, but not this often.
const FEWEST: usize = 3;

pub struct Stale {
    pub finding: Finding,
    /// Whether it is restored or copied in part, so that no later board can be judged.
    pub is_partial: bool,
}

pub fn find(tracer: &mut Tracer, runs: &[Followed]) -> io::Result<Option<Stale>> {
    if tracer.checkpoint.link == Link::Loose {
        return Ok(None);
    }
    if let Some(miscopied) = runs.last().map(|run| miscopied(tracer, run)).transpose()?.flatten() {
        return Ok(Some(Stale { finding: miscopied, is_partial: true }));
    }
    // The last run has the most tiles, so the least happens in it by chance.
    for Followed { board, tree, .. } in runs.iter().rev() {
        let (leftovers, strays) =
            (tree.leftovers().count(), tree.born(|it| it == Birth::Stray).count());
        let is_whole = leftovers >= FEWEST && leftovers > tree.wrong().count() + strays;
        // After an idle move, putting the board back changes nothing that could be seen.
        let is_visible = |&id: &NodeId| {
            tree.left_behind(id).all(|it| tree.nodes[it].position != tree.parent(id).position)
        };
        let first = if is_whole {
            tree.leftovers().find(is_visible).or(tree.leftovers().next())
        } else {
            tree.wrong().next()
        };
        let Some(node) = first else { continue };
        // Where a move is made twice in one branch, no other branch has come between.
        let (previous, own) = (&tree.nodes[node - 1], &tree.nodes[node]);
        let is_entry = tracer.outline.kind(tracer.checkpoint.place.site) == SiteKind::Entry;
        let is_inner = tracer.checkpoint.link == Link::Nested && own.moves < tree.deepest();
        if is_inner && !is_entry && previous.depth == own.depth {
            return Ok(None);
        }
        let eldest = tree.children(own.parent).next();
        let Some(eldest) = eldest.filter(|&eldest| eldest != node) else { continue };
        let scenes = tracer.look(board, &[tree.lead_up(eldest), tree.lead_up(node)])?;
        let branches =
            Branches { tracer, tree, eldest, node, first: &scenes[0], later: &scenes[1] };
        let has_begun_well = tree.nodes[eldest].birth.is_right();
        let left_behind = match tree.nodes[node].birth {
            _ if !has_begun_well || branches.starts_afresh() => return Ok(None),
            Birth::Leftover(other) => Some((*tree.nodes[other].grid).clone()),
            _ if branches.is_restored_in_part() => None,
            _ => return Ok(None),
        };
        let seen = Seen::StaleBoard {
            due: (*tree.parent(node).grid).clone(),
            began_from: left_behind,
            is_miscopied: false,
        };
        let lines = branches.sites().map(|site| tracer.outline.sites[site].line);
        return Ok(Some(Stale { finding: Finding::at(seen, lines), is_partial: !is_whole }));
    }
    Ok(None)
}

/// Where two different wrong boards are both rightly moved from one that is not the input, the
/// move is right, and that one is a faulty copy.
fn miscopied(tracer: &mut Tracer, run: &Followed) -> io::Result<Option<Finding>> {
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
    let scenes = tracer.look(&run.board, &[tree.lead_up(one), tree.lead_up(other)])?;
    let ends = [position, tree.nodes[other].position];
    let copy = scenes[0].changes.iter().find(|change| {
        change.is_new
            && ends
                .iter()
                .all(|&end| end != change.position && tracer.positions.leads(change.position, end))
            && scenes[1].making(change.position).is_some()
    });
    Ok(copy.map(|copy| {
        let lines = copy.by.into_iter().flat_map(|site| tracer.outline.lines_with_loops(site));
        let (due, began_from) = ((*due.grid).clone(), Some(copy.grid.clone()));
        let seen = Seen::StaleBoard { due, began_from, is_miscopied: true };
        Finding::at(seen, lines)
    }))
}

/// Two children of one board, and how each was made: the eldest, and a later one that is amiss.
struct Branches<'a> {
    tracer: &'a Tracer<'a>,
    tree: &'a Tree,
    eldest: NodeId,
    node: NodeId,
    first: &'a Scene,
    later: &'a Scene,
}

impl Branches<'_> {
    fn due(&self) -> Position {
        self.tree.parent(self.node).position
    }

    fn is_left_behind(&self, position: Position) -> bool {
        self.tree.left_behind(self.node).any(|other| self.tree.nodes[other].position == position)
    }

    /// Whether the parent was put back, or handed to the move. Then it is the move that is wrong.
    fn starts_afresh(&self) -> bool {
        let made = self.later.making(self.tree.nodes[self.node].position);
        let maker = made.map(|made| &self.later.changes[made].holder);
        let before = &self.later.changes[..made.unwrap_or(self.later.changes.len())];
        before.iter().filter(|change| change.position == self.due()).any(|change| {
            let is_passed = !self.tracer.outline.is_statement(self.later.steps[change.at].site)
                && change.old.is_none();
            let is_for_the_move = maker.is_some_and(|maker| maker.depth == change.holder.depth);
            Some(&change.holder) == maker || change.is_new && (!is_passed || is_for_the_move)
        })
    }

    /// Whether the variable in which the eldest was moved in place held a leftover, and never the
    /// parent, when its turn came again.
    fn is_restored_in_part(&self) -> bool {
        let held = |scene: &Scene, like: &Change| -> Vec<Position> {
            let alike = scene.changes.iter().filter(|change| change.holder.is_like(&like.holder));
            alike.map(|change| change.position).collect()
        };
        let eldest = &self.tree.nodes[self.eldest];
        let mut made = self
            .first
            .changes
            .iter()
            .filter(|it| it.position == eldest.position && it.old.is_some());
        // After an idle move, a board that was built anew would seem to have been there before.
        let is_telling = eldest.birth == Birth::Input || eldest.position != self.due();
        is_telling
            && made.any(|change| {
                let later = held(self.later, change);
                held(self.first, change).contains(&self.due())
                    && later.contains(&self.tree.nodes[self.node].position)
                    && later.iter().any(|&position| self.is_left_behind(position))
            })
    }

    /// What restores the board, what saves it, and the statements between which that is lacking.
    fn sites(&self) -> impl Iterator<Item = SiteId> {
        let (outline, node) = (self.tracer.outline, &self.tree.nodes[self.node]);
        let link = self.tracer.checkpoint.link;
        let back = self.later.back_at(self.tree.parent(self.node).depth, link);
        let since = || self.later.changes.iter().filter(|it| it.at > back && it.old.is_some());
        let first_write = since().next();
        let restore = match node.birth {
            Birth::Wrong => first_write,
            _ => {
                since().find(|it| self.is_left_behind(it.position) && it.position != node.position)
            }
        };
        let mut saves = self.first.changes.iter().filter(|change| {
            let is_passed = outline.kind(self.first.steps[change.at].site) == SiteKind::Entry;
            change.position == self.due() && !is_passed && change.by.is_some()
        });
        let outermost = |scene: &Scene, at: usize| {
            scene.calls(at, outline).iter().find_map(|&(_, caller)| caller)
        };
        let descent =
            self.first.steps.len().checked_sub(1).and_then(|at| outermost(self.first, at));
        let next_move =
            first_write.and_then(|it| outermost(self.later, it.at.saturating_sub(1)).or(it.by));
        let after_descent = self.later.steps[back..].iter().map(|step| step.site).nth(1);
        let chain = if let Link::Chained(start) = link { Some(start) } else { None };
        let [restore, save] = [restore, saves.next_back()].map(|change| change?.by);
        let after_descent = after_descent.filter(|&it| outline.is_statement(it) && chain.is_none());
        [restore, save, chain, descent, after_descent, next_move].into_iter().flatten()
    }
}
