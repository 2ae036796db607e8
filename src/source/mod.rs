//! A user's files as they were saved: their text, their syntax, places in them, and edits to them.

mod dialect;
mod edit;
pub mod encoding;
mod error;
mod file;
pub mod grammar;
pub mod looks;
pub mod names;
mod outline;
pub mod page;
mod quoted;
pub mod statements;
pub mod syntax;

pub use dialect::Dialect;
pub use edit::{Edit, NodeEdit, Variation, edited};
pub use error::{Action, FileError, SourceError};
pub use file::{FILE_BYTES, SourceFile, Span, line_at, read_up_to, words};
pub use outline::{Outline, Site, SiteId, SiteKind};
pub use quoted::{Literal, Quoted};
