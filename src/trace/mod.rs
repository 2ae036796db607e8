//! Follows a program's own boards, and finds the line at which they go wrong.
//!
//! A copy of the program logs its arrays. A survey of one run finds a checkpoint: a place and a
//! variable where the board is at rest between moves. The boards seen there make a tree, in
//! which each is held against the oracle. What looks wrong is run again and watched statement by
//! statement, as a scene, and only what that confirms becomes a [`Finding`].
//!
//! Nothing here knows a language, or goes by what a board is called.

mod finding;
mod grid;
mod outline;
mod symptom;
mod watch;

pub use finding::{
    Call, Finding, FindingBoards, Gap, Incident, Line, Role, Seen, Spread, Trace, WrongMove,
};
pub use grid::Grid;
pub use outline::{Function, Outline, Site, SiteId, SiteKind};
pub use symptom::Symptom;
pub use watch::{LOG_BYTES, Watch};

#[cfg(feature = "_programs")]
mod follow;
#[cfg(feature = "_programs")]
pub use follow::{Failure, Logged, LoggingCopy, follow, one_move};
#[cfg(all(feature = "_programs", feature = "_internals"))]
pub use follow::{Layout, Log};
