//! Each judge's problem as data: its limits, how its input is written, and how an answer is read.

mod answers;
mod baekjoon;
mod case;
mod format;
mod output;
mod reading;
mod table;

pub use answers::Answers;
pub use baekjoon::{InputError, MAX_INPUT_TILE, MAX_N, SHALLOW, allows, example, input, validate};
pub use case::Case;
pub use format::{Format, Move};
pub use output::{AnswerPosition, Output};
pub use reading::{FormatError, Found, Wanted};
pub use table::{Judge, PROBLEMS, Problem, Task};
