//! The last step of a command that has found a failure: the search for its line, and the saving of patches.

use crate::build::keep_file;
use crate::exec::Pool;
use crate::load::seconds;
use crate::search::explain::{Explain, Explanation};
use crate::search::repair::USUAL_TIME;
use crate::system::{files, interrupt};
use crate::view::explanation::Explained;
use crate::view::patch;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A patch is named by so many hex digits of its content, so that it replaces no other.
const HASH_LENGTH: usize = 6;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct RepairArgs {
    /// The time for finding a small edit that mends a failure, in about seconds; 0 turns it off [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = time_to_repair, env = "HARNESS_REPAIR", hide_env_values = true)]
    repair: Option<Duration>,
}

impl RepairArgs {
    pub fn time(self) -> Duration {
        self.repair.unwrap_or(USUAL_TIME)
    }

    pub fn is_given(self) -> bool {
        self.repair.is_some()
    }
}

/// An empty variable is as good as none.
fn time_to_repair(text: &str) -> Result<Duration, String> {
    if text.is_empty() { Ok(USUAL_TIME) } else { seconds_or_none(text) }
}

pub fn seconds_or_none(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) {
        Ok(Duration::ZERO)
    } else {
        seconds(text).map_err(|_| "expected a number of seconds, or 0".into())
    }
}

/// Ctrl-C skips it, and the failure keeps its exit code. Patches go beside the `saved` case, or else into the cache.
pub fn explain(job: Explain, saved: Option<&Path>, pool: &mut Pool) -> Option<Explained> {
    let explanation = interrupt::skippable(|| job.run(pool))?;
    let repaired = explanation.repairs.iter().flat_map(|repairs| repairs.sources());
    let save = |repaired: &String| {
        let saving = save_patch(&explanation, repaired, saved);
        saving.inspect_err(|error| pool.events().warn(&format!("the patch is not saved: {error:#}"))).ok()
    };
    Some(Explained { patches: repaired.map(save).collect(), explanation })
}

fn save_patch(explanation: &Explanation, repaired: &str, case: Option<&Path>) -> anyhow::Result<PathBuf> {
    let (file, source) = (&explanation.file, explanation.repairs.as_ref().map_or("", |repairs| &repairs.source));
    let Some(patch) = patch::unified(file, &files::read(Path::new(file))?, source, repaired) else {
        anyhow::bail!("{file} has changed since it was built, or is not in UTF-8 with usual line ends");
    };
    let Some(case) = case else { return keep_file("repair.patch", &patch) };
    let path = case.with_file_name(format!("repair-{}.patch", &files::sha256(&patch)[..HASH_LENGTH]));
    files::write_atomically(&path, &patch)?;
    Ok(path)
}
