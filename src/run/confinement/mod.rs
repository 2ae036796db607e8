//! Keeps a program that is built from source from changing anything of its user's.
//!
//! Everywhere, it works in a [`Mirror`] of the user's files, home included. On Linux, the kernel
//! also denies it the network, and writes anywhere else. `docs/confinement.md` says what holds where.

mod denial;
mod mirror;
mod project;

pub use denial::{OBSERVER, is_told_of_denial, serve_as_observer};
pub use mirror::Mirror;
