//! `--watch`: makes a call again at each save.
//!
//! Each round is a process of its own, so that it starts from nothing and ends as it would at Ctrl-C: with its programs
//! killed and its finding saved.

mod files;

pub use files::Subject;

use super::exit::Status;
use super::print::{print_bytes_to_errors, print_to_errors};
use crate::system::{interrupt, tree};
use crate::view::text::visible;
use crate::view::{FAINT, HEADING};
use anyhow::{Context, Result, ensure};
use files::Stamps;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use rustix::process::Signal;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// An editor may rename, write and format a file for one save. It is taken to be done after so long a pause.
const SETTLING: Duration = Duration::from_millis(100);
const CLEAR_THE_SCREEN: &[u8] = b"\x1b[H\x1b[2J";
const LOOK_EVERY: Duration = Duration::from_millis(30);

#[derive(clap::Args, Clone, Debug)]
pub struct WatchArgs {
    /// Run again each time that a program, the statement or a test is saved
    #[arg(long)]
    pub watch: bool,
}

/// Ends only at Ctrl-C, or if files cannot be watched.
pub fn run(subject: &Subject) -> Result<Status> {
    ensure!(!subject.reads_standard_input(), "standard input can be read only once, so --watch needs a file");
    interrupt::catch();
    let mut folders = Folders::new()?;
    let mut stamps = folders.stamps_of(subject)?;
    loop {
        let mut round = Round::start(&subject.words)?;
        let saved = loop {
            interrupt::check()?;
            if round.has_just_ended()? {
                print_to_errors(&format!("\n{FAINT}waiting for a save; Ctrl-C ends this{FAINT:#}\n"));
            }
            if folders.stirred.recv_timeout(LOOK_EVERY).is_ok() {
                let now = folders.settled_stamps_of(subject)?;
                if let Some(saved) = std::mem::replace(&mut stamps, now).first_change_in(&stamps) {
                    break saved;
                }
            }
        };
        // Its verdict would be that of the old file, and be read as the new one's.
        round.end(Signal::USR1);
        if std::io::stdout().is_terminal() && std::io::stderr().is_terminal() {
            print_bytes_to_errors(CLEAR_THE_SCREEN);
        }
        print_to_errors(&format!(
            "\n{HEADING}── {} has changed ──{HEADING:#}\n",
            visible(&saved.display().to_string())
        ));
    }
}

/// Folders are watched and not files, since an editor that saves by renaming leaves another file under the name.
struct Folders {
    watcher: RecommendedWatcher,
    stirred: Receiver<()>,
    watched: Vec<PathBuf>,
}

impl Folders {
    fn new() -> Result<Folders> {
        let (sender, stirred) = channel();
        let hear = move |event: notify::Result<notify::Event>| {
            // An error may mean that events were lost.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        };
        Ok(Folders {
            watcher: notify::recommended_watcher(hear).context("cannot watch files")?,
            stirred,
            watched: Vec::new(),
        })
    }

    /// Any later change to one of those files stirs it.
    fn stamps_of(&mut self, subject: &Subject) -> Result<Stamps> {
        let paths = subject.files();
        // A folder may have been removed and made again.
        self.watched.drain(..).for_each(|folder| _ = self.watcher.unwatch(&folder));
        for folder in files::folders_of(&paths) {
            let watching = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            if folder.exists() {
                watching.with_context(|| format!("cannot watch {}", folder.display()))?;
            }
            self.watched.push(folder);
        }
        Ok(Stamps::of(paths))
    }

    fn settled_stamps_of(&mut self, subject: &Subject) -> Result<Stamps> {
        let mut earlier = self.stamps_of(subject)?;
        loop {
            std::thread::sleep(SETTLING);
            interrupt::check()?;
            self.stirred.try_iter().for_each(drop);
            let stamps = self.stamps_of(subject)?;
            if earlier.first_change_in(&stamps).is_none() {
                return Ok(stamps);
            }
            earlier = stamps;
        }
    }
}

struct Round {
    /// This is `None` once it has ended.
    child: Option<Child>,
}

impl Round {
    fn start(words: &[String]) -> Result<Round> {
        let child = Command::new(std::env::current_exe()?).args(&words[1..]).stdin(Stdio::null()).spawn();
        Ok(Round { child: Some(child.context("cannot start harness again")?) })
    }

    fn end(&mut self, signal: Signal) {
        if let Some(mut child) = self.child.take() {
            tree::signal(child.id(), signal);
            let _ = child.wait();
        }
    }

    fn has_just_ended(&mut self) -> Result<bool> {
        let status = self.child.as_mut().map(Child::try_wait).transpose()?.flatten();
        Ok(self.child.take_if(|_| status.is_some()).is_some() && !interrupt::happened())
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        self.end(Signal::TERM);
    }
}
