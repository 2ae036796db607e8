//! A candidate meets its cases, and a failure is shrunk and diagnosed. The result is plain data.
//!
//! A Rust function and another process look alike from here, and so get the same checks.

mod diagnosis;
pub mod engine;
mod error;
pub mod judged;
#[cfg(feature = "_programs")]
pub mod lapses;
mod progress;
mod verdict;
mod verification;

pub use diagnosis::{Cause, Diagnosis, Evidence, Observation};
pub use error::{GymError, Unplayable, VerifyError};
pub use progress::{Listener, Progress, Stage};
pub use verdict::{RunError, RunErrorKind, Verdict};
pub use verification::{Body, Verification};
