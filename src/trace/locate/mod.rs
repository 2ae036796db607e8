//! Finds a program's board among its variables, and the moves that it makes.
//!
//! The [`Locator`] finds a checkpoint: a place and a variable where the board is at rest between
//! moves. The boards seen there make a [`SearchTree`], in which each is held against the oracle. A
//! [`Replay`] shows a stretch of a run statement by statement.

pub mod attempt;
pub mod boards;
mod checkpoint;
mod grid;
pub mod layout;
mod locator;
mod mirror;
mod mover;
mod positions;
mod replay;
mod streams;
mod tracer;
mod tree;
mod writes;

pub use attempt::{Attempt, Made, Turning};
pub use checkpoint::{Checkpoint, Link};
pub use grid::Grid;
pub use layout::Layout;
pub use locator::{Ground, Locator};
pub use mover::Mover;
pub use positions::{Position, Positions};
#[cfg(test)]
pub use replay::Holder;
pub use replay::{Change, Replay};
pub use tracer::{Followed, Tracer};
pub use tree::{Birth, NodeId, ROOT, SearchNode, SearchTree};
pub use writes::{Ends, MoveWrites};
