//! The positions that a rule reaches from one board, each worked out once. Hundreds of search
//! models walk the same graph, which is what makes trying them all affordable.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::rule::Rule;
use crate::board::Direction;

/// A model that needs more cells or positions than these makes no prediction.
const MAX_CELLS: usize = 2_000_000;
const MAX_POSITIONS: usize = 30_000;

/// A position. The starting board is [`ROOT`].
pub type Vertex = usize;
pub const ROOT: Vertex = 0;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Vertex,
    /// The largest exponent that the move's merges made, or 0.
    pub made: u8,
}

struct Reached {
    cells: Rc<[u8]>,
    top: u8,
    edges: [Option<Edge>; 4],
}

pub struct Graph {
    rule: Rule,
    pub side: usize,
    positions: Vec<Reached>,
    index: FxHashMap<Rc<[u8]>, Vertex>,
}

impl Graph {
    pub fn new(rule: Rule, side: usize, cells: Vec<u8>) -> Self {
        let mut graph = Self { rule, side, positions: Vec::new(), index: <_>::default() };
        graph.node(cells);
        graph
    }

    pub fn cells(&self, node: Vertex) -> &[u8] {
        &self.positions[node].cells
    }

    /// The largest exponent.
    pub fn top(&self, node: Vertex) -> u8 {
        self.positions[node].top
    }

    /// Makes a move, or gives `None` once the graph has grown too large.
    pub fn step(&mut self, node: Vertex, direction: Direction) -> Option<Edge> {
        if let Some(edge) = self.positions[node].edges[direction as usize] {
            return Some(edge);
        }
        if self.positions.len() > MAX_POSITIONS.min(MAX_CELLS / self.side.pow(2)) {
            return None;
        }
        let (cells, made) = self.rule.slide(self.cells(node), self.side, direction);
        let edge = Edge { to: self.node(cells), made };
        Some(*self.positions[node].edges[direction as usize].insert(edge))
    }

    fn node(&mut self, cells: Vec<u8>) -> Vertex {
        *self.index.entry(cells.into()).or_insert_with_key(|cells| {
            let top = cells.iter().copied().max().unwrap_or(0);
            self.positions.push(Reached { cells: cells.clone(), top, edges: [None; 4] });
            self.positions.len() - 1
        })
    }
}
