//! Reads users' files in bounded memory, and writes cases without ever overwriting.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::error::CommandError;
use crate::board::Board;
use crate::problem;
use crate::text::decode;

/// The most bytes in a board or a source file.
const FILE_BYTES: usize = 1 << 20;

/// Makes an error of the system's into one that says what could not be done to which path.
pub fn cannot(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> CommandError {
    move |error| CommandError::File { verb, path: path.to_owned(), error }
}

/// The bytes, and one more if there are more than the limit.
fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn read_source(path: &Path) -> Result<Vec<u8>, CommandError> {
    let bytes = File::open(path).and_then(read_bounded).map_err(cannot("read", path))?;
    if bytes.len() > FILE_BYTES {
        return Err(CommandError::LargeSource(path.to_owned()));
    }
    Ok(bytes)
}

/// The board in a file. No path, or `-`, means standard input.
pub fn read_board(path: Option<&Path>) -> Result<Board, CommandError> {
    let file = path.filter(|&path| path != Path::new("-"));
    let name = file.unwrap_or(Path::new("standard input"));
    let bytes = file
        .map_or_else(|| read_bounded(io::stdin()), |path| File::open(path).and_then(read_bounded));
    let bytes = bytes.map_err(cannot("read", name))?;
    let text = decode(&bytes);
    if bytes.len() > FILE_BYTES {
        let line = text.split('\n').count();
        let column = text.chars().rev().take_while(|&c| c != '\n').count().max(1);
        return Err(CommandError::LargeInput { path: name.to_owned(), line, column });
    }
    text.parse().map_err(|error| CommandError::NotABoard(name.to_owned(), error))
}

/// The user's own cases: a file, or the `.in` files of a folder, or if it has none all that are
/// not answers.
pub fn read_cases(path: &Path) -> Result<Vec<Board>, CommandError> {
    let has = |path: &PathBuf, wanted: &str| {
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    };
    let mut files = vec![path.to_owned()];
    if path.is_dir() {
        files = entries(path)?;
        let has_inputs = files.iter().any(|file| has(file, "in"));
        files.retain(|file| {
            file.is_file()
                && if has_inputs { has(file, "in") } else { !has(file, "out") && !has(file, "ans") }
        });
    }
    if files.is_empty() {
        return Err(CommandError::NoBoards(path.to_owned()));
    }
    let read = |file: &PathBuf| {
        let board = read_board(Some(file))?;
        problem::validate(&board).map_err(|error| CommandError::NotAnInput(file.clone(), error))?;
        Ok(board)
    };
    files.iter().map(read).collect()
}

/// What a folder holds, in order, without what is hidden.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, CommandError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let visible = entries.map_err(cannot("read", folder))?.into_iter();
    let visible = visible.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// Writes `NAME.in` and `NAME.out`, and gives the first. If either is there and differs, it writes
/// neither and gives that one as `Err`.
pub fn write_case(
    folder: &Path,
    name: &str,
    board: &Board,
    answer: u64,
) -> Result<Result<PathBuf, PathBuf>, CommandError> {
    let path = |extension| folder.join(format!("{name}.{extension}"));
    let files = [(path("in"), problem::input(board)), (path("out"), format!("{answer}\n"))];
    let (present, absent): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, _)| path.symlink_metadata().is_ok());
    for (path, text) in present {
        if !path.is_file()
            || !File::open(&path).and_then(read_bounded).is_ok_and(|bytes| bytes == text.as_bytes())
        {
            return Ok(Err(path));
        }
    }
    fs::create_dir_all(folder).map_err(cannot("make the folder", folder))?;
    for (path, text) in absent {
        let mut file = File::create_new(&path).map_err(cannot("write", &path))?;
        // Half a case would be a different file, and so would block the next try.
        file.write_all(text.as_bytes())
            .inspect_err(|_| _ = fs::remove_file(&path))
            .map_err(cannot("write", &path))?;
    }
    Ok(Ok(path("in")))
}
