//! Finds what makes a move: the keys of a whole program, or else some functions.

mod arguments;
mod board;
mod call_graph;
mod contender;
mod functions;
mod holders;
mod keys;
mod menus;
mod orientation;
mod probe;
mod program;
mod queries;

pub use arguments::RESULT;
pub use board::Discovery;
pub use functions::Library;
pub use program::Newcomer;

use super::engines::Slides;
use super::study::Hints;

pub enum BoundMoves {
    Game(Box<Discovery>, Hints),
    Slides(Box<Slides>),
}
