//! Build products, kept under a hash of all that went into them.
//!
//! An entry is one file that appears by a rename, so concurrent runs see all of it or none. The
//! cache only saves time: an entry that is damaged or cannot be written means another build.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::run::{registry, system};
use crate::text::regex;

/// The least recently used entries are removed beyond this.
const CACHE_BYTES: u64 = 256 << 20;

/// The harness's own folder among the user's caches, if it can be written.
pub fn folder(name: &str) -> Option<PathBuf> {
    let chosen =
        std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = system::path_for_tools(&chosen.or_else(system::cache_folder)?);
    let folder = folder.join("oracle2048").join(name);
    fs::create_dir_all(&folder)
        .and_then(|()| tempfile::tempfile_in(&folder))
        .is_ok()
        .then_some(folder)
}

/// The rule in which the compiler listed the headers that it read, and their stamps; then the name
/// and the bytes of each product.
type Contents = (String, String, Vec<(String, Vec<u8>)>);

/// The file holds a checksum, and then the [`Contents`].
pub struct CacheEntry(PathBuf);

impl CacheEntry {
    pub fn new(key: &str) -> Option<Self> {
        let name: String = Sha256::digest(key).iter().map(|byte| format!("{byte:02x}")).collect();
        Some(Self(folder("builds")?.join(name)))
    }

    /// Copies the products into `out`, if they are there and whole, and no header has changed.
    pub fn restore(&self, out: &Path) -> Option<()> {
        let is_plausible = |file: &fs::Metadata| file.is_file() && file.len() <= CACHE_BYTES;
        let bytes =
            fs::metadata(&self.0).ok().filter(is_plausible).and_then(|_| fs::read(&self.0).ok())?;
        let (checksum, body) = bytes.split_at_checked(32)?;
        let (rule, stamped, products): Contents =
            (checksum == self.checksum(body)).then(|| borsh::from_slice(body).ok())??;
        (stamped == stamps(&rule)).then_some(())?;
        for (name, bytes) in &products {
            let name = Path::new(name);
            let stays_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
            let path = stays_inside.then(|| out.join(name))?;
            fs::create_dir_all(path.parent()?).ok()?;
            registry::write_executable(&path, bytes).ok()?;
        }
        let entry = File::options().write(true).open(&self.0);
        _ = entry.and_then(|file| file.set_modified(SystemTime::now()));
        Some(())
    }

    pub fn store(&self, out: &Path, rule: &str) -> io::Result<()> {
        let mut contents: Contents = (rule.to_owned(), stamps(rule), Vec::new());
        for file in WalkDir::new(out).into_iter().filter_ok(|it| !it.file_type().is_dir()) {
            let path = file?.into_path();
            let name = path.strip_prefix(out).ok().and_then(Path::to_str);
            contents.2.push((name.ok_or(io::ErrorKind::InvalidFilename)?.into(), fs::read(&path)?));
        }
        let body = borsh::to_vec(&contents)?;
        let builds = self.0.parent().expect("an entry lies in the cache");
        let mut file = tempfile::NamedTempFile::new_in(builds)?;
        file.write_all(&[self.checksum(&body), body].concat())?;
        file.persist(&self.0)?;
        prune(builds)
    }

    /// It covers the entry's name, so that one entry cannot stand in for another.
    fn checksum(&self, body: &[u8]) -> Vec<u8> {
        let name = self.0.file_name().unwrap_or_default().as_encoded_bytes();
        Sha256::new().chain_update(name).chain_update(body).finalize().to_vec()
    }
}

/// The headers in a rule for `make`, but for the build's own, which have relative names.
pub fn headers(rule: &str) -> impl Iterator<Item = PathBuf> {
    let names = regex!(r"(?:[^\s\\]|\\.)+").find_iter(rule).skip(1);
    let names = names.map(|name| regex!(r"\\([ #])|\$(\$)").replace_all(name.as_str(), "$1$2"));
    names.map(|name| PathBuf::from(&*name)).filter(|path| path.is_absolute())
}

/// How each header in a rule stands now.
fn stamps(rule: &str) -> String {
    let stamp = |path: PathBuf| path.metadata().ok().map(|file| system::file_stamp(&file));
    format!("{:?}", headers(rule).map(stamp).collect::<Vec<_>>())
}

fn prune(builds: &Path) -> io::Result<()> {
    let describe = |entry: fs::DirEntry| {
        let file = entry.metadata().ok()?;
        Some((file.modified().ok()?, file.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(builds)?.flatten().filter_map(describe).collect();
    entries.sort();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > CACHE_BYTES {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
