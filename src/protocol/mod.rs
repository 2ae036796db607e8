//! What is asked of an engine and what it replies, in Rust and as lines of text.

mod known_lines;
mod reply;
mod request;
#[cfg(feature = "_programs")]
pub mod script;
mod turn;
#[cfg(feature = "_programs")]
pub mod wire;

pub use reply::{Reply, ReplyError, ReplyPart};
pub use request::{Game, Input, Mode, Play, Request, Step};
pub use turn::{Bounds, Dealing, Past, Turn, TurnKind, is_stuck};
