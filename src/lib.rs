//! x
#![allow(missing_docs)]
pub mod board;
pub mod cases;
pub mod faults;
pub mod implementations;
pub mod oracle;
pub mod protocol;
pub mod search;
pub mod text;
pub use board::{Board, Direction};
pub use oracle::solve;
pub mod internals {
    pub use crate::{board, cases, faults};
}
