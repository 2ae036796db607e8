//! What `/proc` shows within a child: whether it waits, and its memory.

use std::cell::OnceCell;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use procfs::process::{MMPermissions, MMapPath, Process};

pub struct Insight {
    process: Process,
    memory: Option<File>,
    anchors: OnceCell<Vec<u64>>,
}

impl Insight {
    pub fn of(id: u32) -> Option<Self> {
        let memory = File::options().read(true).write(true).open(format!("/proc/{id}/mem")).ok();
        Some(Self { process: Process::new(id as i32).ok()?, memory, anchors: OnceCell::new() })
    }

    /// Whether every thread sleeps, and none has a child to wait for.
    pub fn is_waiting(&self) -> bool {
        let mut threads = self.process.tasks().into_iter().flatten().flatten();
        threads.all(|it| {
            it.stat().is_ok_and(|it| it.state == 'S') && it.children().is_ok_and(|it| it.is_empty())
        })
    }

    /// Its globals, its heap and its stack. Each comes with an address from which what is in it
    /// lies equally far in every run.
    pub fn regions(&self) -> Vec<(u64, Range<u64>)> {
        let (Ok(maps), Ok(stat)) = (self.process.maps(), self.process.stat()) else {
            return Vec::new();
        };
        let range = |path: MMapPath| {
            maps.iter().find(|it| it.pathname == path).map_or(0..0, |it| it.address.0..it.address.1)
        };
        let first =
            maps.iter().position(|it| it.perms.contains(MMPermissions::WRITE)).unwrap_or_default();
        // What is zero at first follows the executable's own data, and has no name.
        let mut own = maps
            .iter()
            .skip(first)
            .take(2)
            .enumerate()
            .filter(|(nth, it)| *nth == 0 || it.pathname == MMapPath::Anonymous);
        let start = own.next().map_or((0, 0), |(_, it)| it.address);
        let end = own
            .next()
            .filter(|(_, it)| it.address.0 == start.1)
            .map_or(start.1, |(_, it)| it.address.1);
        let heap = range(MMapPath::Heap);
        vec![
            (start.0, start.0..end),
            (heap.start, heap),
            (stat.startstack, range(MMapPath::Stack).start..stat.startstack),
        ]
    }

    /// Those addresses alone, as they were when this was first asked.
    pub fn anchors(&self) -> &[u64] {
        self.anchors.get_or_init(|| self.regions().into_iter().map(|(anchor, _)| anchor).collect())
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.memory.as_ref().ok_or(io::ErrorKind::PermissionDenied)?.read_exact_at(bytes, address)
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()> {
        self.memory.as_ref().ok_or(io::ErrorKind::PermissionDenied)?.write_all_at(bytes, address)
    }
}
