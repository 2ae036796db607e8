//! Depth-first searches that go wrong through state that outlives a branch. Each is written as
//! people write it, with `board` and `backup` as their global variables.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, ROOT, Vertex};
use crate::board::Direction;

/// The state of one search. A step gives `None` once the search has grown too large.
pub struct Recursion<'a> {
    graph: &'a mut Graph,
    moves: usize,
    order: [Direction; 4],
    best: u8,
    board: Vertex,
    backup: Vertex,
    visited: FxHashSet<Vertex>,
    entered: FxHashSet<(Vertex, usize, usize)>,
    /// For each board and depth that has been searched, `board` and `backup` after that.
    left_as: FxHashMap<(Vertex, usize), (Vertex, Vertex)>,
    best_at_depth: Vec<u8>,
}

impl Recursion<'_> {
    pub fn run(
        search: fn(&mut Recursion) -> Option<()>,
        graph: &mut Graph,
        moves: usize,
        order: [Direction; 4],
    ) -> Option<u8> {
        let (visited, best_at_depth) = (FxHashSet::default(), vec![0; moves + 1]);
        let mut state = Recursion {
            graph,
            moves,
            order,
            best: 0,
            board: ROOT,
            backup: ROOT,
            visited,
            entered: FxHashSet::default(),
            left_as: FxHashMap::default(),
            best_at_depth,
        };
        search(&mut state).map(|()| state.best)
    }

    fn step(&mut self, node: Vertex, direction: Direction) -> Option<Vertex> {
        Some(self.graph.step(node, direction)?.to)
    }

    /// Records a board, and gives whether to search on from it. Coming back to a board at the same
    /// depth shows a search nothing new, since its cuts only ever tighten.
    fn enter(&mut self, node: Vertex, depth: usize) -> bool {
        self.best = self.best.max(self.graph.top(node));
        depth < self.moves && self.left_as.insert((node, depth), (node, node)).is_none()
    }

    /// As `enter`, for a search that goes on differently in each `state`.
    fn enter_with(&mut self, node: Vertex, depth: usize, state: usize) -> bool {
        self.best = self.best.max(self.graph.top(node));
        depth < self.moves && self.entered.insert((node, depth, state))
    }

    /// A call of a search on the global board, which `body` searches on from. A call like an
    /// earlier one leaves the globals as that one did.
    fn call(&mut self, depth: usize, body: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let key = (self.board, depth);
        if let Some(&globals) = self.left_as.get(&key) {
            (self.board, self.backup) = globals;
        } else if self.enter(self.board, depth) {
            body(self)?;
            self.left_as.insert(key, (self.board, self.backup));
        }
        Some(())
    }

    /// A sound search but for `cut`, which sees each board and its depth before it is searched.
    fn cutting(
        &mut self,
        node: Vertex,
        depth: usize,
        cut: fn(&mut Self, Vertex, usize) -> bool,
    ) -> Option<()> {
        let goes_on = self.enter(node, depth);
        if !cut(self, node, depth) && goes_on {
            for direction in self.order {
                let next = self.step(node, direction)?;
                self.cutting(next, depth + 1, cut)?;
            }
        }
        Some(())
    }

    pub fn skip_every_visited(&mut self) -> Option<()> {
        self.cutting(ROOT, 0, |state, node, _| !state.visited.insert(node))
    }

    pub fn skip_visited_with_moves_left(&mut self) -> Option<()> {
        self.cutting(ROOT, 0, |state, node, depth| {
            depth < state.moves && !state.visited.insert(node)
        })
    }

    pub fn skip_below_best_at_depth(&mut self) -> Option<()> {
        self.cutting(ROOT, 0, |state, node, depth| {
            let top = state.graph.top(node);
            state.best_at_depth[depth] = state.best_at_depth[depth].max(top);
            top < state.best_at_depth[depth]
        })
    }

    pub fn skip_below_best(&mut self) -> Option<()> {
        self.cutting(ROOT, 0, |state, node, _| state.graph.top(node) < state.best)
    }

    /// Saves the board before the loop, or before each move if `in_loop`.
    pub fn share_backup(&mut self, depth: usize, in_loop: bool) -> Option<()> {
        self.call(depth, |state| {
            state.backup = state.board;
            for direction in state.order {
                if in_loop {
                    state.backup = state.board;
                }
                state.board = state.step(state.board, direction)?;
                state.share_backup(depth + 1, in_loop)?;
                state.board = state.backup;
            }
            Some(())
        })
    }

    pub fn never_restore(&mut self, depth: usize) -> Option<()> {
        self.call(depth, |state| {
            for direction in state.order {
                state.board = state.step(state.board, direction)?;
                state.never_restore(depth + 1)?;
            }
            Some(())
        })
    }

    /// Each call has a copy of its own, but makes all four moves on it.
    pub fn copy_once_for_four_moves(&mut self, mut node: Vertex, depth: usize) -> Option<()> {
        if self.enter(node, depth) {
            for direction in self.order {
                node = self.step(node, direction)?;
                self.copy_once_for_four_moves(node, depth + 1)?;
            }
        }
        Some(())
    }

    pub fn return_at_idle_move(&mut self, node: Vertex, depth: usize) -> Option<()> {
        if self.enter(node, depth) {
            for direction in self.order {
                match self.step(node, direction)? {
                    next if next == node => break,
                    next => self.return_at_idle_move(next, depth + 1)?,
                }
            }
        }
        Some(())
    }

    /// Turns the board 0, 1, 2 and 3 times, and leaves it turned after an idle move: for good, or
    /// if `restores`, until the next move that is not idle. A deeper call gets the board as it lies
    /// in its `frame`, or turned back if there is none.
    pub fn stay_turned(
        &mut self,
        (node, depth): (Vertex, usize),
        frame: Option<usize>,
        restores: bool,
    ) -> Option<()> {
        let start = frame.unwrap_or(0);
        let mut turned = start;
        if self.enter_with(node, depth, start) {
            for turns in 0..4 {
                let facing = (turned + turns) % 4;
                let next = self.step(node, self.order[facing])?;
                if next == node {
                    turned = facing;
                } else {
                    self.stay_turned((next, depth + 1), frame.and(Some(facing)), restores)?;
                    turned = if restores { start } else { turned };
                }
            }
        }
        Some(())
    }

    /// Does not repeat a move in which a merged tile has met its equal.
    pub fn shun_repeats(
        &mut self,
        node: Vertex,
        depth: usize,
        shunned: Option<Direction>,
    ) -> Option<()> {
        if self.enter_with(node, depth, shunned.map_or(4, |direction| direction as usize)) {
            for direction in self.order.into_iter().filter(|&each| Some(each) != shunned) {
                let (side, cells) = (self.graph.side, self.graph.cells(node));
                let line = |nth| direction.line(side, side, nth).map(|at| cells[at]);
                let mut tiles = (0..side).map(|nth| line(nth).filter(|&cell| cell != 0).collect());
                let shunned = tiles.any(meets_its_equal).then_some(direction);
                let next = self.step(node, direction)?;
                self.shun_repeats(next, depth + 1, shunned)?;
            }
        }
        Some(())
    }

    /// The answer is that of the last sequence tried.
    pub fn overwrite_answer(&mut self) -> Option<()> {
        let last = (0..self.moves).try_fold(ROOT, |node, _| self.step(node, self.order[3]))?;
        self.best = self.graph.top(last);
        Some(())
    }
}

/// Whether a merge among these tiles makes the one that comes next.
fn meets_its_equal(tiles: Vec<u8>) -> bool {
    let mut rest = &tiles[..];
    while let [first, second, after @ ..] = rest {
        if first == second && after.first() == Some(&(first + 1)) {
            return true;
        }
        rest = if first == second { after } else { &rest[1..] };
    }
    false
}
