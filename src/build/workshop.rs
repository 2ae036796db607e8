//! A scratch folder in which code of the harness's own is built and run among a user's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{fs, io};

use super::error::BuildError;
use super::language::Language;
use super::options::Options;
use super::switches::Overlay;
use super::toolchain::Toolchain;
use crate::run::confinement::Mirror;
use crate::run::environment::Environment;
use crate::run::system::Ruleset;
use crate::run::{Finished, LaunchResult, Program, WorkingFolder, run_tool};
use crate::source::Action;

pub struct Workshop {
    /// It starts the language's tool, with the user's flags.
    pub program: Rc<Program>,
    toolchain: Toolchain,
    /// That of a compiler, which keeps its user's home.
    for_tools: Environment,
    overlay: Option<Arc<Overlay>>,
}

impl Workshop {
    /// `around` is a source or a folder of the user's, which is brought in with what lies near it.
    pub fn new(
        language: &Language,
        around: Option<&Path>,
        options: &Options,
    ) -> Result<Self, BuildError> {
        let toolchain = Toolchain::locate(language, options)?;
        let mut program = Program::command(&[toolchain.tool.clone().into()], options)?;
        program.command.extend(options.flags.iter().flatten().map(OsString::from));
        program.environment = Environment::of_source(true);
        program.environment.add_libraries_of(&toolchain.tool);
        program.environment.set_temporary_folder(program.scratch.path());
        // SDL opens no window, and makes no sound.
        for (part, driver) in
            [("VIDEODRIVER", "dummy"), ("AUDIODRIVER", "dummy"), ("RENDER_DRIVER", "software")]
        {
            program.environment.set(&format!("SDL_{part}"), driver);
        }
        let mut for_tools = program.environment.clone();
        for_tools.set("RUSTUP_AUTO_INSTALL", "0");
        if !options.is_unconfined {
            let scratch = program.scratch.path();
            let (mirror, rules) = (Mirror::new(scratch)?, Ruleset::new(&[scratch.to_owned()])?);
            mirror.bring(around, Language::is_source)?;
            mirror.move_home(&mut program.environment, toolchain.user_base.as_deref());
            if let Some(overlay) = &options.overlay {
                overlay.lay(&mirror, scratch)?;
                Overlay::point(&mut program.environment, scratch);
                Overlay::point(&mut for_tools, scratch);
            }
            program.folder = WorkingFolder::Mirrored(mirror.working_folder()?);
            (program.mirror, program.rules) = (Some(mirror), Some(rules));
        }
        Ok(Self {
            program: Rc::new(program),
            toolchain,
            for_tools,
            overlay: options.overlay.clone(),
        })
    }

    /// The program, with more arguments. No one else may hold it.
    pub fn into_program(self, arguments: impl IntoIterator<Item = OsString>) -> Program {
        let mut program = Rc::into_inner(self.program).expect("it has not been shared");
        program.command.extend(arguments);
        program
    }

    /// Another tool of the same installation, such as the JVM beside a compiler.
    pub fn sibling(&self, name: &str) -> PathBuf {
        let jvm = self.toolchain.java.clone().filter(|_| name == "java");
        jvm.or_else(|| self.toolchain.sibling(name)).unwrap_or_else(|| name.into())
    }

    /// Where a program finds a file of the user's.
    pub fn place(&self, path: &Path) -> PathBuf {
        let copy = self.program.mirror.as_ref().and_then(|mirror| mirror.find(path));
        copy.or_else(|| dunce::canonicalize(path).ok()).unwrap_or_else(|| path.to_owned())
    }

    /// A copy of a folder of the user's that may be changed, though the program is unconfined.
    pub fn copy_of(&self, folder: &Path) -> LaunchResult<PathBuf> {
        if self.program.mirror.is_some() {
            return Ok(self.place(folder));
        }
        let mirror = Mirror::new(self.program.scratch.path())?;
        mirror.bring(Some(folder), Language::is_source)?;
        Ok(mirror.of(folder))
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.program.scratch.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, text: &str) -> LaunchResult<PathBuf> {
        let path = self.path(name);
        let mut within = path.ancestors().take_while(|it| *it != self.program.scratch.path());
        let written = match within.any(Path::is_symlink) {
            true => Err(io::Error::other("it is a link to a file of yours, and no copy")),
            false => path.parent().map_or(Ok(()), fs::create_dir_all),
        };
        written.and_then(|()| fs::write(&path, text)).map_err(Action::Write.within(&path))?;
        Ok(path)
    }

    /// Writes files by their names, and gives the path of the first.
    pub fn write_all(&self, files: &[(&str, &str)]) -> LaunchResult<PathBuf> {
        files.iter().try_for_each(|(name, text)| self.write(name, text).map(drop))?;
        Ok(self.path(files[0].0))
    }

    /// Runs a compiler in a folder of scratch. It may write there, and in its `caches`.
    pub fn run_tool(
        &self,
        words: &[OsString],
        folder: &Path,
        caches: &[PathBuf],
    ) -> LaunchResult<Finished> {
        let writable = [caches, &[self.path("")]].concat();
        let rules = self.program.rules.as_ref().map(|_| Ruleset::new(&writable)).transpose()?;
        let finished = run_tool(self.for_tools.command(words).current_dir(folder), rules.as_ref())?;
        self.overlay.iter().for_each(|it| it.hear(&finished));
        Ok(finished)
    }
}
