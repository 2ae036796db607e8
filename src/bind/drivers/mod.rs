//! What each language needs in order to host a game. A driver only calls and dumps.

mod c;
mod glue;
mod java;
mod javascript;
mod python;
mod rust;

pub use python::lack as python_lack;

use std::path::Path;
use std::time::Duration;

use super::binding::{BindError, Entry, Miss};
use super::host::{Act, Host};
use super::project::{Project, has_extension, name_of};
use crate::build::{Language, Options, Workshop};
use crate::source::SourceFile;

/// The CPU time of one move, unless the user has chosen another.
const MOVE_TIME: Duration = Duration::from_secs(2);

/// A host, and what begins a game in it or loads its functions.
pub type Hosted = Result<(Box<dyn Host>, Vec<Act>), Miss>;

/// A program that a player could start.
#[derive(Clone, Debug)]
pub struct Playable {
    /// Where it begins, for want of a handler that takes the keys.
    pub entry: Entry,
    /// What its language needs to know beside the file.
    pub words: Vec<String>,
}

impl Playable {
    fn at(name: &str, file: &SourceFile, line: usize) -> Self {
        let entry = Entry { name: name.into(), file: name_of(&file.path), line };
        Self { entry, words: Vec::new() }
    }
}

pub trait Toolbox {
    /// The likeliest first.
    fn programs(&self) -> Vec<Playable>;

    fn host_program(&mut self, program: &Playable) -> Result<Hosted, BindError>;

    fn host_functions(&mut self) -> Result<Hosted, BindError>;

    /// The words of the command that installs a package which a game has failed to import.
    fn installs(&self, _package: &str) -> Option<Vec<String>> {
        None
    }

    /// Fills in where an entry is, if its driver cannot tell.
    fn locate(&self, _entry: &mut Entry) {}

    /// The forms in which to offer a board to a parameter of no known sort.
    fn forms(&self) -> &'static [&'static str] {
        &[]
    }
}

pub type Opened<'a> = Result<Box<dyn Toolbox + 'a>, BindError>;

pub struct Tongue {
    pub extensions: &'static str,
    pub open: for<'a> fn(&'a Project, &'a Options) -> Opened<'a>,
    pub is_compiled: bool,
}

pub static TONGUES: [Tongue; 5] = [
    Tongue { extensions: java::EXTENSIONS, open: java::open, is_compiled: true },
    Tongue { extensions: c::EXTENSIONS, open: c::open, is_compiled: true },
    Tongue { extensions: rust::EXTENSIONS, open: rust::open, is_compiled: true },
    Tongue { extensions: javascript::EXTENSIONS, open: javascript::open, is_compiled: false },
    Tongue { extensions: python::EXTENSIONS, open: python::open, is_compiled: false },
];

/// The extensions of the sources that a program may be made of, if this file is one of them.
pub fn extensions_like(file: &Path) -> Option<&'static str> {
    TONGUES.iter().map(|it| it.extensions).find(|it| has_extension(file, it))
}

fn workshop(
    language: &Language,
    project: &Project,
    options: &Options,
) -> Result<Workshop, BindError> {
    let options = Options { time: options.time.or(Some(MOVE_TIME)), ..options.clone() };
    let around = project.named.as_ref().filter(|it| it.path.components().count() == 1);
    let around = around.map_or(project.root.clone(), |file| project.root.join(&file.path));
    Ok(Workshop::new(language, Some(&around), &options)?)
}
