//! A process's line in `/proc`.

use crate::system::platform::ResourceUsage;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Holds the fields of a process's or a thread's `stat` file, from its state on.
pub struct Stat(String);

impl Stat {
    pub fn of(process: u32) -> Option<Stat> {
        Stat::in_folder(Path::new(&format!("/proc/{process}")))
    }

    pub fn in_folder(folder: &Path) -> Option<Stat> {
        let text = fs::read(folder.join("stat")).ok()?;
        // The name, in parentheses, may hold anything.
        Some(Stat(String::from_utf8_lossy(text.rsplit(|&byte| byte == b')').next()?).trim_start().into()))
    }

    /// Gives a field by its number in proc(5).
    fn field(&self, number: usize) -> u64 {
        self.0.split(' ').nth(number - 3).and_then(|field| field.parse().ok()).unwrap_or(0)
    }

    pub fn parent(&self) -> u32 {
        self.field(4) as u32
    }

    pub fn start_time(&self) -> u64 {
        self.field(22)
    }

    pub fn usage(&self) -> ResourceUsage {
        let ticks: u64 = (14..=17).map(|number| self.field(number)).sum();
        ResourceUsage {
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            memory: self.field(24) * rustix::param::page_size() as u64,
            page_faults: Some(self.field(10) + self.field(12)),
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.0.starts_with('S')
    }

    pub fn is_runnable(&self) -> bool {
        self.0.starts_with('R')
    }
}
