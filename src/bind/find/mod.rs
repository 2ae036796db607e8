//! Finds what makes a move: the keys of a whole program, or else some functions.

mod arguments;
mod board;
mod call_graph;
mod functions;
mod holders;
mod orientation;
mod probe;
mod program;
mod queries;

pub use arguments::RESULT;
pub use board::Discovery;
pub use functions::{Callable, Library};
pub use program::Newcomer;
