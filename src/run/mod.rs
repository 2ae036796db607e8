//! Runs other people's programs: bytes in, bytes out. Nothing here knows of 2048, or of a compiler.
//!
//! The limits and the confinement guard against mistakes. They are no defence against malice.

pub mod batch;
mod capture;
pub mod confinement;
mod conversation;
mod dialogue;
pub mod environment;
mod error;
pub mod error_text;
mod finished;
pub mod guard;
pub mod incidents;
mod limits;
mod process;
mod program;
pub mod registry;
mod runner;
mod slot;
pub mod system;
mod terminal;
pub mod warm;

pub use conversation::Conversation;
pub use dialogue::{Dialogue, Lapse};
pub use error::{Denial, Denied, LaunchError, LaunchResult};
pub use finished::{Ending, Finished};
pub use limits::{Limits, OUTPUT_LIMIT, Usage};
pub use process::run_tool;
pub use program::{MAX_PARENTS, NamedFiles, Program, WarmRuntime, WorkingFolder};
pub use runner::Runner;
pub use terminal::Terminal;
