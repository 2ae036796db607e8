//! A model of a whole solution: how it reads, moves, searches and records its answer.

use rustc_hash::FxHashSet;

use super::detail::Detail;
use super::graph::{Graph, ROOT, Vertex};
use super::recursion::Recursion;
use super::rule::{self, Rule};
use crate::board::{Board, Direction, Symmetry};
use crate::problem;
use crate::search::fast::Solver;

/// A solution, correct until its parts are replaced.
#[derive(Clone)]
pub struct SolutionModel {
    pub(super) moves: usize,
    /// The rows and columns that its arrays hold.
    pub(super) capacity: usize,
    /// The largest answer that it can give.
    pub(super) ceiling: u64,
    rule: Rule,
    search: SearchModel,
    record: Record,
    /// The order in which it tries the directions.
    order: [Direction; 4],
    /// The one direction that it has, if it turns its board for each move and leaves it so.
    wall: Option<Direction>,
    detail: Option<Detail>,
}

#[derive(Clone, Copy)]
enum SearchModel {
    Complete,
    /// Drops each branch for which the function holds.
    Prunes(fn(&Branch) -> bool),
    /// Carries state from one branch to the next.
    Recurses(fn(&mut Recursion) -> Option<()>),
}

/// Finds the largest exponent in the rows of a board, or thinks that it does.
pub(super) type FindLargest = fn(&[&[u8]]) -> u8;

/// Where the answer is taken from.
#[derive(Clone, Copy)]
pub(super) enum Record {
    EveryBoard,
    /// Each board after the last move.
    LastBoards(FindLargest),
    /// Each tile that a merge makes, and the starting board if `start`.
    Merges {
        start: bool,
    },
}

/// A move that a search has just made, as a cut sees it.
pub(super) struct Branch {
    /// The moves before this one.
    pub depth: usize,
    pub direction: Direction,
    pub previous: Option<Direction>,
    pub order: [Direction; 4],
    pub moved: bool,
    /// Whether the largest tile grew.
    pub grew: bool,
    /// How many moves in a row, this one included, have merged nothing. It stops counting at 3.
    pub quiet: u8,
}

impl SolutionModel {
    pub(super) fn correct(moves: usize) -> Self {
        Self {
            moves,
            capacity: problem::MAX_N,
            ceiling: u64::MAX,
            rule: Rule::CORRECT,
            search: SearchModel::Complete,
            record: Record::EveryBoard,
            order: Direction::ALL,
            wall: None,
            detail: None,
        }
    }

    pub(super) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut model = self.clone();
        change(&mut model);
        model
    }

    pub(super) fn moving_by(&self, rule: Rule) -> Self {
        self.with(|model| (model.rule, model.detail) = (rule, rule.detail()))
    }

    pub(super) fn pruning(&self, cut: fn(&Branch) -> bool) -> Self {
        self.with(|model| model.search = SearchModel::Prunes(cut))
    }

    pub(super) fn recursing(&self, recurse: fn(&mut Recursion) -> Option<()>) -> Self {
        self.with(|model| model.search = SearchModel::Recurses(recurse))
    }

    pub(super) fn recording(&self, record: Record) -> Self {
        self.with(|model| model.record = record)
    }

    pub(super) fn ordered(&self, order: [Direction; 4]) -> Self {
        self.with(|model| model.order = order)
    }

    pub(super) fn turning_toward(&self, wall: Direction) -> Self {
        self.with(|model| model.wall = Some(wall))
    }

    pub(super) fn described(&self, detail: Detail) -> Self {
        self.with(|model| model.detail = Some(detail))
    }

    /// Each model with the directions tried in all 24 orders.
    pub(super) fn in_every_order(models: &[Self]) -> Vec<Self> {
        models.iter().flat_map(|model| rule::orders().map(|order| model.ordered(order))).collect()
    }

    pub(super) fn detail(&self) -> Option<Detail> {
        self.detail.clone()
    }

    /// What this solution prints, or `None` where that is too costly to work out.
    pub fn answer(&self, board: &Board) -> Option<u64> {
        Predictor::new(board).answer(self)
    }

    /// The search level by level. With no state between branches, equal ones need one visit.
    fn by_levels(&self, graph: &mut Graph) -> Option<u8> {
        let mut best = match self.record {
            Record::EveryBoard | Record::Merges { start: true } => graph.top(ROOT),
            _ => 0,
        };
        let mut level: FxHashSet<(Vertex, Option<Direction>, u8)> =
            <_>::from_iter([(ROOT, None, 0)]);
        for depth in 0..self.moves {
            for (node, previous, quiet) in std::mem::take(&mut level) {
                for direction in self.order {
                    let edge = graph.step(node, direction)?;
                    let branch = Branch {
                        depth,
                        direction,
                        previous,
                        order: self.order,
                        moved: edge.to != node,
                        grew: graph.top(edge.to) > graph.top(node),
                        quiet: if edge.made == 0 { 3.min(quiet + 1) } else { 0 },
                    };
                    level.insert(match self.search {
                        SearchModel::Prunes(cut) if cut(&branch) => continue,
                        SearchModel::Prunes(_) => (edge.to, Some(direction), branch.quiet),
                        _ => (edge.to, self.wall.map(|_| direction), 0),
                    });
                    best = best.max(match self.record {
                        Record::EveryBoard => graph.top(edge.to),
                        Record::Merges { .. } => edge.made,
                        Record::LastBoards(_) => 0,
                    });
                }
            }
        }
        if let Record::LastBoards(find) = self.record {
            for (node, last, _) in level {
                let cells = self.as_held(graph.cells(node), graph.side, last);
                best = best.max(find(&cells.chunks(graph.side).collect::<Vec<_>>()));
            }
        }
        Some(best)
    }

    /// The cells as they lie in this solution's array after its `last` move.
    fn as_held(&self, cells: &[u8], side: usize, last: Option<Direction>) -> Vec<u8> {
        let turn = self
            .wall
            .zip(last)
            .and_then(|(wall, last)| Symmetry::turns().find(|turn| turn.direction(last) == wall));
        let source = |at| turn.unwrap_or_default().source(at / side, at % side, (side, side));
        (0..cells.len()).map(source).map(|(row, col)| cells[row * side + col]).collect()
    }
}

/// Runs many models on one square board. Those that move rightly share their positions.
pub struct Predictor<'a> {
    board: &'a Board,
    shared: Graph,
}

impl<'a> Predictor<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, shared: Graph::new(Rule::CORRECT, board.cols(), board.to_exponents()) }
    }

    /// What `model` prints, or `None` where that is too costly to work out.
    pub fn answer(&mut self, model: &SolutionModel) -> Option<u64> {
        let side = self.board.cols();
        let mut own;
        let graph = if model.rule.is_correct() {
            &mut self.shared
        } else {
            own = Graph::new(model.rule, side, self.board.to_exponents());
            &mut own
        };
        let tile = match (model.search, model.record) {
            (SearchModel::Complete, Record::EveryBoard) if model.rule.is_correct() => {
                let held = side.min(model.capacity);
                let seen = Board::from_fn(held, held, |row, col| self.board.at(row, col));
                Solver::default().any(&seen, model.moves).tile
            }
            (SearchModel::Recurses(recurse), _) => {
                Board::tile(Recursion::run(recurse, graph, model.moves, model.order)?)
            }
            _ => Board::tile(model.by_levels(graph)?),
        };
        Some(tile.min(model.ceiling))
    }
}
