//! Reads an output without blocking, and keeps its two ends in bounded memory.

use std::fs::File;
use std::io::{self, Read};

use super::limits::OUTPUT_LIMIT;
use super::system::{self, Pipe};

pub enum Outlet {
    Pipe(Pipe),
    /// It may still be growing.
    File(File),
}

pub struct Capture {
    /// `None` once the writer has closed it.
    output: Option<Outlet>,
    /// About this many bytes are kept from the start, and as many from the end.
    pub keep: usize,
    bytes: Vec<u8>,
    /// The bytes read since the last `take`, kept or not.
    pub total: usize,
}

impl Capture {
    pub fn new(output: Option<Outlet>, keep: usize) -> Self {
        Self { output, keep, bytes: Vec::new(), total: 0 }
    }

    pub fn pipe(&self) -> Option<&Pipe> {
        if let Some(Outlet::Pipe(pipe)) = &self.output { Some(pipe) } else { None }
    }

    /// Reads what is waiting, but only so much that a flood cannot keep the limits from being seen.
    /// Gives the number of bytes.
    pub fn read(&mut self) -> usize {
        const AT_ONCE: u64 = 1 << 20;
        let before = self.bytes.len();
        let is_closed = match &mut self.output {
            Some(Outlet::Pipe(pipe)) => {
                pipe.reader().take(AT_ONCE).read_to_end(&mut self.bytes).map_or_else(
                    |error| error.kind() != io::ErrorKind::WouldBlock,
                    |count| count < AT_ONCE as usize,
                )
            }
            // Nothing holds its writer back, so all that it may print can be there at once.
            Some(Outlet::File(file)) => {
                file.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut self.bytes).is_err()
            }
            None => return 0,
        };
        self.output.take_if(|_| is_closed);
        let count = self.bytes.len() - before;
        self.total += count;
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
