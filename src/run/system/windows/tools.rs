//! Compilers, runtimes and what they build: where they are, and what they need to run as on a judge.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

use crate::run::system::{STACK_BYTES, pe};

/// Where installers put tools, below the folder that a variable names. Few add them to the path.
const INSTALLED: [(&str, &[&str]); 7] = [
    ("JAVA_HOME", &["bin"]),
    (
        "LOCALAPPDATA",
        &[
            "Programs/Python/Launcher",
            "Programs/Python/Python3*",
            "Microsoft/WinGet/Packages/BrechtSanders.WinLibs*/mingw64/bin",
        ],
    ),
    (
        "SystemDrive",
        &[
            "msys64/ucrt64/bin",
            "msys64/mingw64/bin",
            "mingw64/bin",
            "w64devkit/bin",
            "TDM-GCC-64/bin",
            "MinGW/bin",
        ],
    ),
    (
        "ProgramFiles",
        &[
            "Python3*",
            "nodejs",
            "Go/bin",
            "Java/jdk*/bin",
            "Eclipse Adoptium/jdk*/bin",
            "Microsoft/jdk*/bin",
            "Zulu/zulu*/bin",
            "Amazon Corretto/jdk*/bin",
            "CodeBlocks/MinGW/bin",
            "JetBrains/CLion*/bin/mingw/bin",
        ],
    ),
    ("ProgramFiles(x86)", &["Embarcadero/Dev-Cpp/TDM-GCC-64/bin"]),
    ("USERPROFILE", &[".jdks/*/bin", "anaconda3", "miniconda3"]),
    ("ProgramData", &["anaconda3", "miniconda3"]),
];

/// Where tools are installed without being put on the path. Of several versions, the newest first.
pub fn usual_folders() -> Vec<PathBuf> {
    let mut all = Vec::new();
    for (variable, patterns) in INSTALLED {
        let Ok(base) = std::env::var(variable) else { continue };
        for pattern in patterns {
            let found = glob::glob(&format!("{}/{pattern}", glob::Pattern::escape(&base)));
            let mut found: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
            found.sort_by_key(|folder| std::cmp::Reverse(numbers_in(folder)));
            all.extend(found);
        }
    }
    all
}

fn numbers_in(path: &Path) -> Vec<u64> {
    let text = path.to_string_lossy();
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Whether a tool that exits with this code only stands in for one that is not installed, as the
/// `python` does that a new Windows has on its path, and that leads to the Store.
pub fn is_placeholder(exit_code: i32) -> bool {
    exit_code == 9009
}

/// A name for this file or folder that any tool can open. MinGW and Java's launcher lose whatever
/// the system's code page lacks, so a name beyond ASCII gives way to its short one, if it has one.
pub fn path_for_tools(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        plain.push(part);
        if !part.as_os_str().is_ascii()
            && let Some(short) = short_path(&plain)
            && let Some(name) = short.file_name()
        {
            plain.set_file_name(name);
        }
    }
    plain
}

fn short_path(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: the first ends with a zero, and the second has the length that is given.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    Some(OsString::from_wide(short.get(..length as usize).filter(|it| !it.is_empty())?).into())
}

/// The bytes of stack that an executable runs with. Its own header decides that.
pub fn stack_of(executable: &Path) -> Option<u64> {
    let start = start_of(&File::open(executable).ok()?);
    Some(u32::from_le_bytes(*start[pe::stack_field(&start)?].first_chunk()?).into())
}

/// Gives a program that has just been built a large stack. Each linker has a flag of its own for
/// that, and all of them set this one field.
pub fn enlarge_stack(executable: &Path) -> io::Result<()> {
    let open = || File::options().read(true).write(true).open(executable);
    // A virus scanner may hold a new executable for a moment.
    let wait = |_: &_| std::thread::sleep(Duration::from_millis(50));
    let file = (0..40).find_map(|_| open().inspect_err(wait).ok()).map_or_else(open, Ok)?;
    let Some(field) = pe::stack_field(&start_of(&file)) else { return Ok(()) };
    file.seek_write(&STACK_BYTES.to_le_bytes(), field.start as u64).map(drop)
}

fn start_of(executable: &File) -> Vec<u8> {
    let mut start = Vec::new();
    _ = executable.take(4096).read_to_end(&mut start);
    start
}
