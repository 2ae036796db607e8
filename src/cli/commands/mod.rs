//! One module for each command.

pub mod cross_check;
pub mod generate;
pub mod solve;
pub mod verify;
pub mod verify_engine;
