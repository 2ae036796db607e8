//! Builds and runs other people's programs: bytes in, bytes out. Nothing here knows of 2048.
//!
//! Programs run with the user's rights. The limits catch mistakes; they are not a sandbox.

pub mod batch;
mod build;
mod capture;
mod dialogue;
mod environment;
pub mod error_text;
pub mod guard;
mod incidents;
mod language;
mod options;
pub mod probe;
mod process;
pub mod regex;
mod registry;
mod run;
mod runnable;
mod slot;
pub mod source;
pub mod system;
mod toolchain;
mod warm;

pub use build::{Built, Origin, build};
pub use dialogue::Dialogue;
pub use incidents::Incidents;
pub use language::Language;
pub use options::Options;
pub use process::Finished;
pub use registry::clean_up_on_signals;
pub use run::Runner;
pub use runnable::Program;
