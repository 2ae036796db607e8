//! The user's flags, for a tool that does not run in the user's working directory.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::run::system;
use crate::text::regex;

pub struct Anchored {
    /// With each relative path made absolute.
    pub words: Vec<OsString>,
    /// Whether any names a file or a folder, which may change between builds.
    pub names_files: bool,
}

/// `place` gives the path at which the tool is to find a file of the user's.
pub fn anchored(flags: &[String], place: impl Fn(&Path) -> PathBuf) -> Anchored {
    const TAKES_A_PATH: &str =
        "-[ILB]|-iquote|-isystem|-idirafter|-include|-imacros|-cp|-classpath|-sourcepath|@";
    let parts = regex!(format!(r"(?s)^(?:({TAKES_A_PATH})|-[-\w]+=)?(.*)$"));
    let mut all = Anchored { words: Vec::new(), names_files: false };
    let mut is_due = false;
    for flag in flags {
        let found = parts.captures(flag).expect("anything matches");
        let (takes_a_path, rest) = (found.get(1).is_some(), &found[2]);
        // Of other words, `2021` is no path even where a folder has that name.
        let may_be_path = is_due || takes_a_path || rest.contains(['.', '/', MAIN_SEPARATOR]);
        let path = Some(Path::new(rest)).filter(|path| may_be_path && path.exists());
        let path = path.and_then(|path| std::path::absolute(path).ok());
        let path = path.map(|path| system::path_for_tools(&place(&path)));
        let mut word = OsString::from(&flag[..flag.len() - rest.len()]);
        word.push(path.as_deref().map_or(rest.as_ref(), Path::as_os_str));
        all.words.push(word);
        all.names_files |= path.is_some();
        is_due = takes_a_path && rest.is_empty();
    }
    all
}
