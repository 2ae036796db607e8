//! Connects each kind of engine to its verification.

pub mod batches;
pub mod gym;
pub mod keys;
pub mod log;
pub mod saved;
