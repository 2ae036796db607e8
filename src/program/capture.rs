//! Reads a pipe without blocking, and keeps its two ends in bounded memory.

use std::io::{self, Read};

use super::system::{self, Pipe};

pub struct Capture {
    /// `None` once the writer has closed it.
    pipe: Option<Pipe>,
    /// About this many bytes are kept from the start, and as many from the end.
    keep: usize,
    bytes: Vec<u8>,
    /// The bytes read since the last `take`, kept or not.
    pub total: usize,
}

impl Capture {
    pub fn new(pipe: Option<Pipe>, keep: usize) -> Self {
        Self { pipe, keep, bytes: Vec::new(), total: 0 }
    }

    pub fn pipe(&self) -> Option<&Pipe> {
        self.pipe.as_ref()
    }

    /// Reads what is waiting, but only so much that a flood cannot keep the limits from being seen.
    /// Gives the number of bytes.
    pub fn read(&mut self) -> usize {
        const AT_ONCE: u64 = 1 << 20;
        let Some(pipe) = &mut self.pipe else { return 0 };
        let before = self.bytes.len();
        let result = pipe.reader().take(AT_ONCE).read_to_end(&mut self.bytes);
        let count = self.bytes.len() - before;
        self.total += count;
        if result.map_or_else(
            |error| error.kind() != io::ErrorKind::WouldBlock,
            |_| count < AT_ONCE as usize,
        ) {
            self.pipe = None;
        }
        if self.bytes.len() > 2 * self.keep {
            let middle = self.line_end(self.keep)..=self.line_end(self.bytes.len() - self.keep);
            self.bytes.splice(middle, *b"\n...\n");
        }
        count
    }

    /// Where the line at `from` ends, or `from` if that is far. Half a line would be misread.
    fn line_end(&self, from: usize) -> usize {
        from + self.bytes[from..].iter().take(512).position(|&byte| byte == b'\n').unwrap_or(0)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What has been read, whatever its encoding.
    pub fn take(&mut self) -> String {
        self.total = 0;
        system::text_of(&std::mem::take(&mut self.bytes))
    }
}
