//! A move that makes the mirror image of the opposite one, as when a line is read from one end and
//! written from the other. Boards are compared up to symmetry, so it would pass for right.

use rustc_hash::{FxHashMap, FxHashSet};

use super::positions::Positions;
use super::tree::{Birth, SearchNode, SearchTree};
use crate::trace::Grid;

/// Whether three moves of some board are made just as they lie, and an image of one of them comes
/// in place of the fourth. A program that turns its board does neither.
pub fn is_in_place_of_a_move(tree: &SearchTree, positions: &mut Positions) -> bool {
    let mut children: FxHashMap<&Grid, FxHashSet<&Grid>> = <_>::default();
    for id in tree.born(|birth| birth == Birth::Right) {
        children.entry(&tree.parent(id).grid).or_default().insert(&tree.nodes[id].grid);
    }
    children.into_iter().any(|(parent, made)| {
        let (kept, lacking): (Vec<Grid>, _) = parent.successors().partition(|it| made.contains(it));
        let [lacking] = &lacking[..] else { return false };
        let lacking = positions.of(lacking);
        made.len() > kept.len() && made.iter().all(|it| positions.of(it) != lacking)
    })
}

/// Calls each board wrong that is right only when it is turned or mirrored.
pub fn reject_images(nodes: &mut [SearchNode]) {
    let (mut moved, mut due) = (FxHashSet::default(), FxHashSet::default());
    for SearchNode { grid, birth, .. } in nodes {
        if *birth == Birth::Right && !due.contains(&**grid) {
            *birth = Birth::Wrong;
        }
        if moved.insert(grid.clone()) {
            due.extend(grid.successors());
        }
    }
}
