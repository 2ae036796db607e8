//! The scratch files of one run at a time.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::error::LaunchResult;
use super::limits::OUTPUT_LIMIT;
use super::program::{MAX_PARENTS, NamedFiles, Program, WorkingFolder};
use super::warm::Server;
use crate::source::Action;

/// The most that is read back from an output file, unless all is wanted.
const ANSWER_BYTES: usize = 1 << 16;

pub struct Slot {
    /// Standard input is a file, so that `fstat`, `mmap` and `/dev/stdin` work as on a judge.
    pub stdin: PathBuf,
    /// For a program that must not print to a pipe.
    pub stdout: PathBuf,
    /// The working directory. It lies deep enough for `../input.txt` to stay in the slot.
    pub folder: PathBuf,
    /// The warm runtime that works on these files, once one is up.
    pub server: Option<Server>,
}

impl Slot {
    pub fn new(program: &Program, number: usize) -> LaunchResult<Self> {
        let root = program.scratch.path().join(format!("run{number}"));
        let folder = (0..=MAX_PARENTS).fold(root.clone(), |folder, _| folder.join("_"));
        fs::create_dir_all(&folder).map_err(Action::MakeFolder.within(&folder))?;
        if let WorkingFolder::Slot { scripts } = &program.folder {
            for (name, script) in scripts {
                let copy = folder.join(name);
                _ = copy.parent().map(fs::create_dir_all);
                fs::copy(script, &copy).map_err(Action::Write.within(&copy))?;
            }
        }
        let stdin = root.join("stdin");
        File::create(&stdin).map_err(Action::Write.within(&stdin))?;
        // The judge runs programs where `dev/stdin` is found, and many rely on that.
        for devices in [folder.join("dev"), folder.with_file_name("dev")] {
            _ = fs::create_dir(&devices)
                .and_then(|()| fs::hard_link(&stdin, devices.join("stdin")));
        }
        Ok(Self { stdin, stdout: root.join("stdout"), folder, server: None })
    }

    /// Sets standard input, and removes the named files that the last run had.
    pub fn reset(&self, input: &[u8], files: &NamedFiles) -> LaunchResult<()> {
        files.inputs.iter().for_each(|name| _ = fs::remove_file(self.folder.join(name)));
        files.outputs.iter().for_each(|name| _ = fs::remove_file(self.make_way_for(name)));
        overwrite(&self.stdin, input)
    }

    /// Puts a file of the harness's own in the working directory.
    pub fn give(&self, name: &str, text: &str) -> LaunchResult<()> {
        overwrite(&self.folder.join(name), text.as_bytes())
    }

    /// Puts the input in each named input file, which a warm JVM on Windows may still have open.
    pub fn supply(&self, input: &[u8], files: &NamedFiles) -> LaunchResult<()> {
        files.inputs.iter().try_for_each(|name| match fs::write(self.make_way_for(name), input) {
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {
                Err(Action::Write.within(&self.folder)(error))
            }
            _ => Ok(()),
        })
    }

    /// A name that cannot be a file here is one that the program cannot open either.
    fn make_way_for(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        _ = path.parent().map(fs::create_dir_all);
        path
    }

    /// The name and the text of the first named output file that has any.
    pub fn written<'a>(&self, files: &'a NamedFiles, keeps_all: bool) -> Option<(&'a str, String)> {
        let most = if keeps_all { OUTPUT_LIMIT } else { ANSWER_BYTES };
        files.outputs.iter().find_map(|name| {
            let mut text = String::new();
            File::open(self.folder.join(name))
                .ok()?
                .take(most as u64)
                .read_to_string(&mut text)
                .ok()?;
            (!text.is_empty()).then_some((&**name, text))
        })
    }
}

/// Truncating a file to nothing makes ext4 flush it when it is closed, which takes longer than a small
/// program runs.
fn overwrite(path: &Path, bytes: &[u8]) -> LaunchResult<()> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    let write =
        |mut file: File| file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64));
    file.and_then(write).map_err(Action::Write.within(path))
}
