//! Whether a program has ever printed anything, and what it did instead.

use crate::task::Run;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Default)]
pub struct PrintTracker {
    has_printed: AtomicBool,
    silent_runs: AtomicU64,
    written_file: OnceLock<String>,
}

/// Every run that ended well so far printed nothing but blanks.
pub struct Silence {
    pub runs: u64,
    pub written_file: Option<String>,
}

impl PrintTracker {
    pub fn note(&self, run: &Run) {
        if self.has_printed.load(Relaxed) || !run.finished() {
            return;
        }
        if !run.output.trim_ascii().is_empty() {
            return self.has_printed.store(true, Relaxed);
        }
        self.silent_runs.fetch_add(1, Relaxed);
        if let Some(name) = &run.written_file {
            self.written_file.get_or_init(|| name.clone());
        }
    }

    pub fn silence(&self) -> Option<Silence> {
        let runs = self.silent_runs.load(Relaxed);
        (runs > 0 && !self.has_printed.load(Relaxed))
            .then(|| Silence { runs, written_file: self.written_file.get().cloned() })
    }
}
