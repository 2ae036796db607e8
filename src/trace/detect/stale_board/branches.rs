//! What close-ups of some siblings show of how their parent's board is kept for each.

use crate::source::{Outline, SiteId};
use crate::trace::locate::{Birth, Change, Link, NodeId, Position, Positions, Replay, SearchTree};

/// A board that is amiss, and how it and its siblings were made.
pub struct Branches<'a> {
    pub outline: &'a Outline,
    pub link: Link,
    pub tree: &'a SearchTree,
    pub eldest: NodeId,
    pub node: NodeId,
    /// The making of the eldest, of the one just before `node`, and of `node`.
    pub first: &'a Replay,
    pub before: &'a Replay,
    pub later: &'a Replay,
}

impl<'a> Branches<'a> {
    fn due(&self) -> Position {
        self.tree.parent(self.node).position
    }

    /// The index of the step at which the search is back at the parent.
    fn back(&self, replay: &Replay) -> usize {
        replay.back_at(self.tree.parent(self.node).depth, self.link)
    }

    fn is_left_behind(&self, position: Position) -> bool {
        self.tree.left_behind(self.node).any(|other| self.tree.nodes[other].position == position)
    }

    /// The variables that once held the parent, and that the search finds on its return with
    /// another board, which is `node` or one right move from it.
    pub fn spoiled(&self, positions: &mut Positions) -> Vec<&'a Change> {
        let (back, made) = (self.back(self.later), self.tree.nodes[self.node].position);
        let mut found: Vec<&Change> = Vec::new();
        for change in self.later.changes.iter().filter(|it| it.at <= back || !it.is_new) {
            found.retain(|earlier| earlier.holder != change.holder);
            found.push(change);
        }
        let held_the_parent = |change: &Change| {
            let mut earlier = self.first.changes.iter();
            earlier.any(|it| it.holder == change.holder && it.position == self.due())
        };
        found.retain(|change| {
            change.position != self.due()
                && held_the_parent(change)
                && (change.position == made || positions.leads(change.position, made))
        });
        found
    }

    /// Whether the parent was put back, or handed to the move. Then it is the move that is wrong.
    pub fn starts_afresh(&self) -> bool {
        let made = self.later.making(self.tree.nodes[self.node].position);
        let maker = made.map(|made| &self.later.changes[made].holder);
        let before = &self.later.changes[..made.unwrap_or(self.later.changes.len())];
        before.iter().filter(|change| change.position == self.due()).any(|change| {
            let is_passed = !self.outline.is_statement(self.later.steps[change.at].site)
                && change.old.is_none();
            let is_for_the_move = maker.is_some_and(|maker| maker.depth == change.holder.depth);
            Some(&change.holder) == maker || change.is_new && (!is_passed || is_for_the_move)
        })
    }

    /// Whether the variable in which the eldest was moved in place held a leftover, and never the
    /// parent, when its turn came again.
    pub fn is_restored_in_part(&self) -> bool {
        let held = |replay: &Replay, like: &Change| -> Vec<Position> {
            let alike = replay.changes.iter().filter(|change| change.holder == like.holder);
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
                    && !later.contains(&self.due())
                    && later.contains(&self.tree.nodes[self.node].position)
                    && later.iter().any(|&position| self.is_left_behind(position))
            })
    }

    /// Where a spoiled backup that outlives its call was first seen, and where it was saved. Such a
    /// one holds an older board by then, and is only read on the way to `node`.
    fn backup(&self, spoiled: &[&Change]) -> Option<(&'a Change, &'a Change)> {
        let back = self.back(self.later);
        self.first.copies(self.due()).find_map(|save| {
            let is_it = |it: &&Change| it.holder == save.holder;
            let oldest = self.first.changes.iter().find(is_it)?;
            let is_written =
                self.later.changes.iter().filter(is_it).any(|it| it.at > back && it.is_new);
            let is_shared = !oldest.grid.is_part_of(&save.grid);
            (spoiled.iter().any(is_it) && is_shared && !is_written).then_some((oldest, save))
        })
    }

    /// What saves and restores the board, or the statements between which that is lacking.
    pub fn sites(&self, spoiled: &[&Change]) -> impl Iterator<Item = SiteId> {
        let (outline, back) = (self.outline, self.back(self.later));
        let writes = || self.later.changes.iter().filter(|it| it.at > back && it.old.is_some());
        let copies = |replay: &'a Replay| replay.copies(self.due());
        let of_previous =
            if copies(self.before).next().is_some() { self.before } else { self.first };
        let mut last_copies = copies(of_previous).rev();
        let saved = match self.backup(spoiled) {
            Some((declaration, save)) => [Some(save), Some(declaration), last_copies.next()],
            None if spoiled.is_empty() => [writes().next(), last_copies.next(), None],
            None => [last_copies.next(), last_copies.next(), None],
        };
        let outermost = |replay: &Replay, at: usize| {
            replay.calls(at.saturating_sub(1), outline).iter().find_map(|&(_, caller)| caller)
        };
        let chain = if let Link::Chained(start) = self.link { Some(start) } else { None };
        let descent = outermost(self.before, self.before.steps.len());
        let after_descent = self.later.steps.get(back + 1).map(|step| step.site);
        let after_descent = after_descent.filter(|&it| outline.is_statement(it) && chain.is_none());
        let next_move = writes().next().and_then(|it| outermost(self.later, it.at).or(it.by));
        let saved = saved.map(|change| change?.by).into_iter();
        saved.chain([chain, descent, after_descent, next_move]).flatten()
    }
}
