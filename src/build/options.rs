//! What the user has chosen in place of a language's defaults.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use super::switches::Overlay;
use crate::problem::Judge;
use crate::run::Limits;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compiler: Option<OsString>,
    pub flags: Option<Vec<String>>,
    pub pypy: bool,
    pub sanitize: bool,
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    /// Whether the source is part of a project, and meets no judge. It is then built and run among
    /// its project's files, as it is, and never cached.
    pub is_project: bool,
    /// Whether it works on the user's own files, and may write anywhere.
    pub is_unconfined: bool,
    pub judge: Judge,
    /// The files with switches or edits, for a copy of a project that is to have them.
    pub overlay: Option<Arc<Overlay>>,
}

impl Options {
    pub(super) fn limits(&self, seconds: u64, megabytes: u64) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(seconds)),
            megabytes: self.megabytes.unwrap_or(megabytes),
        }
    }
}
