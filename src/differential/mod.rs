//! Differential testing: any number of implementations of one move, held against each other.
//!
//! Nobody needs to know the right answer. Where two implementations differ, one is wrong, and
//! [`shrink`] makes the board small enough to see which.
//!
//! | To check that | Use |
//! |---|---|
//! | they agree on a move, or along a sequence | [`Differential::slide`], [`Differential::sequence`] |
//! | each obeys the laws, which need no second one | [`Differential::laws`] |
//! | a search over them agrees with the fast solver | [`Differential::search`] |
//! | they agree on every short line, and pass each check on random boards | [`Differential::sweep`] |
//!
//! ```
//! use oracle2048::differential::{self, Differential};
//! use oracle2048::{Board, Direction, Outcome};
//!
//! fn lazy(board: &Board, _: Direction) -> Outcome {
//!     Outcome::new(board.clone(), 0, false)
//! }
//!
//! let four = Differential::built_in().with("lazy", lazy);
//! let board = "4 0 8 / 0 16 16".parse()?;
//! let found = differential::shrink(&board, |board| four.slide(board, Direction::Left));
//! assert_eq!(found.unwrap_err().board().to_string(), "0 2");
//! # Ok::<(), oracle2048::ParseError>(())
//! ```

mod agreement;
mod discrepancy;
#[cfg(feature = "arbitrary")]
pub(crate) mod fuzz;
mod implementation;
mod laws;
pub(crate) mod shrinking;
mod sweep;

pub use agreement::Differential;
pub use discrepancy::Discrepancy;
#[cfg(feature = "arbitrary")]
pub use fuzz::{FuzzSearch, FuzzSequence};
pub use implementation::Implementation;
pub use laws::Law;
pub use shrinking::shrink;
pub use sweep::Sweep;
#[cfg(feature = "cli")]
pub(crate) use sweep::SweepKind;
