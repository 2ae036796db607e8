//! Reads users' files in bounded memory, and writes cases without ever overwriting.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::problem::{Format, Move};
use crate::report::errors::CommandError;
use crate::source::{Action, FILE_BYTES, read_up_to};
use crate::text::decode;

/// The most bytes in a log: some 300,000 moves.
const LOG_BYTES: usize = 16 << 20;

/// The path `-` means standard input.
fn read_input(path: &Path, limit: usize) -> Result<Vec<u8>, CommandError> {
    let bytes = match path.to_str() {
        Some("-") => read_up_to(limit, io::stdin()),
        _ => File::open(path).and_then(|file| read_up_to(limit, file)),
    };
    Ok(bytes.map_err(Action::Read.on(path))?)
}

/// The text of a file that holds boards.
pub fn read_text(path: &Path) -> Result<String, CommandError> {
    let bytes = read_input(path, FILE_BYTES)?;
    // Two of Latin-1's non-breaking spaces would pass for a Korean letter.
    let is_latin = bytes.iter().all(|byte| matches!(byte, 1..0x80 | 0xa0));
    let lossy = String::from_utf8_lossy(&bytes);
    let text = decode(if is_latin { lossy.as_bytes() } else { &bytes });
    if bytes.len() > FILE_BYTES {
        let line = text.split('\n').count();
        let column = text.chars().rev().take_while(|&c| c != '\n').count().max(1);
        return Err(CommandError::LargeInput { path: path.to_owned(), line, column });
    }
    Ok(text)
}

/// The text of a recorded game, which may be long.
pub fn read_log(path: &Path) -> Result<String, CommandError> {
    let bytes = read_input(path, LOG_BYTES)?;
    if bytes.len() > LOG_BYTES {
        return Err(CommandError::LargeLog(path.to_owned()));
    }
    Ok(decode(&bytes))
}

/// The board in a file, or else on standard input.
pub fn read_board(path: Option<&Path>) -> Result<Board, CommandError> {
    let path = path.unwrap_or(Path::new("-"));
    read_text(path)?.parse().map_err(|error| CommandError::NotABoard(path.to_owned(), error))
}

/// The moves in an input of a one-move problem.
pub fn read_moves(path: &Path, format: &Format) -> Result<Vec<Move>, CommandError> {
    format
        .read(&read_text(path)?)
        .map_err(|error| CommandError::NotInFormat(path.to_owned(), error.into()))
}

/// Whether a system keeps this file for itself. WSL shows the stream that marks a download as one.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with("Zone.Identifier")
        || ["desktop.ini", "thumbs.db"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// What a folder holds, in order, without what is hidden.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, CommandError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let visible = entries.map_err(Action::Read.on(folder))?.into_iter();
    let visible = visible.filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// Writes `NAME.in` and `NAME.out`, and gives the first. If either is there and differs, it writes
/// neither and gives that one as `Err`.
pub fn write_case(
    folder: &Path,
    name: &str,
    input: &str,
    output: &str,
) -> Result<Result<PathBuf, PathBuf>, CommandError> {
    let path = |extension| folder.join(format!("{name}.{extension}"));
    let files = [(path("in"), input), (path("out"), output)];
    let (present, absent): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, _)| path.symlink_metadata().is_ok());
    for (path, text) in present {
        if !path.is_file()
            || !File::open(&path)
                .and_then(|file| read_up_to(text.len(), file))
                .is_ok_and(|bytes| bytes == text.as_bytes())
        {
            return Ok(Err(path));
        }
    }
    fs::create_dir_all(folder).map_err(Action::MakeFolder.on(folder))?;
    for (path, text) in absent {
        write_new(&path, text)?;
    }
    Ok(Ok(path("in")))
}

/// Writes a file that is not there yet.
pub fn write_new(path: &Path, text: &str) -> Result<(), CommandError> {
    let mut file = File::create_new(path).map_err(Action::Write.on(path))?;
    // Half of it would be a different file, and so would block the next try.
    let written = file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path));
    Ok(written.map_err(Action::Write.on(path))?)
}

/// Saves a counterexample under the first name that is free, or that holds this very case.
pub fn save_case(folder: &Path, input: &str, output: &str) -> Result<PathBuf, CommandError> {
    let write = |nth: u64| write_case(folder, &format!("counterexample-{nth}"), input, output);
    (1..).find_map(|nth| write(nth).map(Result::ok).transpose()).expect("the names never run out")
}
