//! What is read from searches whose cuts are known. Each is played here, as its probes would have logged it.

use std::rc::Rc;

use itertools::Itertools;

use super::skips::Habits;
use crate::board::{Board, Direction, random};
use crate::cases::search::families::Family;
use crate::faults::look::Feature;
use crate::implementations::board_after;
use crate::problem::Output;
use crate::trace::Grid;
use crate::trace::locate::{
    Birth, Followed, Link, NodeId, Positions, ROOT, SearchNode, SearchTree,
};
use crate::trace::record::{End, Log, Thinning};

const MOVES: usize = 6;
const THINNING: Thinning = Thinning { site: 0, spared: 2, odds: 30 };

/// A recursion that leaves out idle moves, and boards on which doubling at each move would not beat its best.
#[derive(Clone, Copy)]
struct Recursion {
    /// Whether it makes a call for each move and slides in there, or slides and then calls.
    slides_in_the_callee: bool,
    /// A further move that it leaves out, after so many.
    cut: Option<(usize, Direction)>,
    thinning: Option<Thinning>,
}

struct Played<'a> {
    search: Recursion,
    positions: &'a mut Positions,
    nodes: Vec<SearchNode>,
    best: u64,
}

impl Played<'_> {
    fn visit(&mut self, board: &Board, moves: usize, parent: NodeId) {
        self.best = self.best.max(board.largest());
        let Recursion { slides_in_the_callee, cut, .. } = self.search;
        let call = (!slides_in_the_callee).then(|| self.call(board, moves, parent));
        for direction in Direction::ALL {
            let Some(call) = call.unwrap_or_else(|| self.call(board, moves, parent)) else {
                continue;
            };
            let (next, has_hope) =
                (board_after(board, direction), board.largest() << (MOVES - moves) > self.best);
            if has_hope && next != *board && cut != Some((moves, direction)) {
                self.visit(&next, moves + 1, call);
            }
        }
    }

    /// Logs the board of a call. Gives nothing if that is made to return at once.
    fn call(&mut self, board: &Board, moves: usize, parent: NodeId) -> Option<NodeId> {
        let (id, grid) = (self.nodes.len(), Rc::new(Grid::from(board)));
        let (step, depth, position) = (41 * id as u64, moves + 1, self.positions.of(&grid));
        let birth = if moves == 0 { Birth::Input } else { Birth::Right };
        self.nodes.push(SearchNode { step, depth, grid, position, parent, moves, birth });
        self.search.thinning.is_none_or(|it| !it.gives_up(step, depth)).then_some(id)
    }
}

fn habits(search: Recursion) -> Habits {
    let (mut habits, positions) = (Habits::default(), &mut Positions::default());
    for nth in 0..4 {
        let board = Family::FewValues.draw(&mut random::stream(0, nth), 5, MOVES);
        let mut played = Played { search, positions, nodes: Vec::new(), best: 0 };
        played.call(&board, 0, ROOT);
        played.visit(&board, 0, ROOT);
        let end = End::Printed(Output::Printed(played.best.to_string()));
        let tree = SearchTree { nodes: played.nodes };
        let run = Followed { board, log: Log::default(), tree, end };
        habits.note(&run, (Link::Nested, MOVES), search.thinning, positions);
    }
    habits
}

fn each_recursion(cut: Option<(usize, Direction)>) -> impl Iterator<Item = Recursion> {
    let styles = [false, true].into_iter().cartesian_product([None, Some(THINNING)]);
    styles.map(move |(slides_in_the_callee, thinning)| Recursion {
        slides_in_the_callee,
        cut,
        thinning,
    })
}

#[test]
fn neither_a_sound_cut_nor_a_thinned_call_is_taken_for_a_skip() {
    for (nth, habits) in each_recursion(None).map(habits).enumerate() {
        assert!(habits.tried.len() > 100, "{nth}");
        assert_eq!(habits.skipped.values().next(), None, "{nth}");
    }
}

#[test]
fn the_moves_of_an_unsound_cut_are_seen_and_no_others() {
    for (nth, habits) in each_recursion(Some((3, Direction::Up))).map(habits).enumerate() {
        let seen = habits.skipped.keys().map(|it| (it[Feature::Depth], it[Feature::Direction]));
        assert_eq!(seen.unique().collect_vec(), [(3, Direction::Up as i16)], "{nth}");
        assert!(habits.are_suspect(), "{nth}");
    }
}
