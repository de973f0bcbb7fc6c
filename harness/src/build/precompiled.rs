//! Keeps `bits/stdc++.h` precompiled. That takes as long as three builds without it, so the first few do not wait for
//! it: it is made when the command has done its work.

use super::cache::{self, Key};
use super::compiler;
use anyhow::Result;
use parking_lot::Mutex;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A command that makes more builds than this with the same flags is better off with the header at once.
const MOST_BUILDS_WITHOUT: usize = 4;
const PRODUCT: &str = "bits/stdc++.h.gch";

/// Each build that went without its header has an entry.
static POSTPONED: Mutex<Vec<(PathBuf, Header)>> = Mutex::new(Vec::new());

pub struct Header {
    pub key: Key,
    pub compiler: String,
    pub flags: Vec<String>,
}

impl Header {
    /// Gives a folder in which GCC finds it, unless it is postponed. GCC passes over one that does not fit.
    pub fn folder(self) -> Result<Option<PathBuf>> {
        let folder = cache::folder_of(self.key.clone())?;
        let mut postponed = POSTPONED.lock();
        if !folder.exists() && postponed.iter().filter(|(known, _)| *known == folder).count() < MOST_BUILDS_WITHOUT {
            postponed.push((folder, self));
            return Ok(None);
        }
        drop(postponed);
        self.build()
    }

    fn build(&self) -> Result<Option<PathBuf>> {
        let folder = cache::entry(self.key.clone(), &|folder| {
            fs::create_dir(folder.join("bits"))?;
            fs::write(folder.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
            fs::write(folder.join("all.h"), "#include <bits/stdc++.h>\n")?;
            let mut command = Command::new(&self.compiler);
            command.args(&self.flags).args(["-pthread", "-x", "c++-header"]).arg(folder.join("all.h"));
            compiler::succeeds(compiler::compile(command.arg("-o").arg(folder.join(PRODUCT))))?;
            Ok(Vec::new())
        })?;
        Ok(folder.join(PRODUCT).exists().then_some(folder))
    }
}

/// Makes the headers that builds have gone without. `announce` is called first, if there are any.
pub fn precompile_postponed(announce: impl FnOnce()) {
    let mut postponed = std::mem::take(&mut *POSTPONED.lock());
    postponed.retain(|(folder, _)| !folder.exists());
    if !postponed.is_empty() {
        announce();
    }
    std::thread::scope(|scope| {
        for (_, header) in &postponed {
            // Entries for the same header wait for the first. A failure only costs later builds some time.
            scope.spawn(|| header.build().ok());
        }
    });
}
