//! What only Linux has: a kernel that confines a program, with no privilege.

pub mod denials;
pub mod insight;
pub mod ruleset;
