//! Where the harness's files go, and what the system knows of a file.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::SECURITY_ATTRIBUTES;
use windows_sys::Win32::Storage::FileSystem::CreateDirectoryW;
use windows_sys::core::w;

use super::check;
use super::tools::path_for_tools;

/// The scripts that run as they are.
pub const SCRIPT_EXTENSIONS: &[&str] = &["bat", "cmd"];

/// By a path in ASCII, since MinGW's linker may open no other. Where the user's name is in Hangul,
/// even the short name of their own folder may not be one.
pub fn temporary_folder() -> io::Result<PathBuf> {
    let own = path_for_tools(&std::path::absolute(std::env::temp_dir())?);
    let shared = std::env::var_os("ProgramData").filter(|_| !own.as_os_str().is_ascii());
    Ok(shared.map_or(own, PathBuf::from))
}

pub fn cache_folder() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Creates a folder that other users of the machine cannot look into, whatever its parent allows.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    // It inherits nothing, and is open to the system, the administrators and its owner.
    let rights = w!("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;OW)");
    let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let size = size_of::<SECURITY_ATTRIBUTES>() as u32;
    let mut attributes = SECURITY_ATTRIBUTES { nLength: size, ..Default::default() };
    // SAFETY: both texts end with a zero, and the descriptor is freed after its one use.
    unsafe {
        check(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rights,
            SDDL_REVISION_1,
            &mut attributes.lpSecurityDescriptor,
            std::ptr::null_mut(),
        ))?;
        let created = check(CreateDirectoryW(name.as_ptr(), &attributes));
        LocalFree(attributes.lpSecurityDescriptor);
        created
    }
}

/// Makes `name` lead to a file or a folder. A symbolic link would take a privilege.
pub fn link(original: &Path, name: &Path) -> io::Result<()> {
    if original.is_dir() {
        junction::create(original, name)
    } else {
        std::fs::hard_link(original, name)
    }
}

/// Creates or empties a file that its owner may run.
pub fn create_executable(path: &Path) -> io::Result<File> {
    File::create(path)
}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe"].iter().chain(SCRIPT_EXTENSIONS).any(|known| extension.eq_ignore_ascii_case(known))
}

/// Changes whenever a file is written, or another is renamed over it.
pub type FileStamp = (u64, u64, u64);

pub fn file_stamp(file: &Metadata) -> FileStamp {
    (file.len(), file.creation_time(), file.last_write_time())
}
