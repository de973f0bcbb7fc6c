//! What is kept of a program's standard error: its end, and the start of any report of a crash.

use crate::system::order::SharedSort;
use crate::task::OPENINGS;
use memchr::memmem;
use std::io::Read;

/// This much is kept of the end, and of each report. A screenful of frames fits.
const KEPT_BYTES: usize = 4096;
/// With this limit a flood cannot keep the watcher from its clock.
const MOST_BYTES_AT_ONCE: u64 = 1 << 20;
const GAP: &[u8] = "\n…\n".as_bytes();

#[derive(Default)]
pub struct ErrorLog {
    /// Nothing is dropped until there is more than this.
    room: usize,
    reports: Vec<u8>,
    end: Vec<u8>,
    pub total_bytes: u64,
}

impl ErrorLog {
    pub fn keeping(room: usize) -> ErrorLog {
        ErrorLog { room, ..ErrorLog::default() }
    }

    /// Reads what is waiting, and says how much there was.
    pub fn read_from(&mut self, pipe: impl Read) -> usize {
        let before = self.end.len();
        let _ = pipe.take(MOST_BYTES_AT_ONCE).read_to_end(&mut self.end);
        let read = self.end.len() - before;
        self.total_bytes += read as u64;
        self.trim();
        read
    }

    fn trim(&mut self) {
        if self.end.len() <= self.room {
            return;
        }
        if std::mem::take(&mut self.room) > 0 {
            self.reports = [&self.end[..self.end.len() - KEPT_BYTES], GAP].concat();
            self.end.drain(..self.end.len() - KEPT_BYTES);
        }
        let Some(dropped) = self.end.len().checked_sub(KEPT_BYTES) else { return };
        let first_place = |opening: &&str| Some((memmem::find(&self.end, opening.as_bytes())?, opening.len()));
        let mut places: Vec<_> = OPENINGS.iter().filter_map(first_place).filter(|&(at, _)| at < dropped).collect();
        places.order();
        for (at, length) in places {
            if memmem::find(&self.reports, &self.end[at..at + length]).is_none() {
                self.reports.extend_from_slice(&self.end[at..at + KEPT_BYTES]);
                self.reports.extend_from_slice(GAP);
            }
        }
        self.end.drain(..dropped);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        if self.reports.is_empty() {
            return self.end;
        }
        // The rest of a line that was cut would read as a line of the report.
        let whole_lines = memchr::memchr(b'\n', &self.end).map_or(0, |at| at + 1);
        [&self.reports[..], &self.end[whole_lines..]].concat()
    }
}
