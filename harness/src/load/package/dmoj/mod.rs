//! A DMOJ problem folder.

mod cases;
mod judging;
mod patterns;

use super::root::Root;
use super::unpack::unpacked_whole;
use super::yaml::{self, Settings};
use crate::build::is_header;
use crate::load::spec::ProblemSpec;
use crate::task::MIB;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::path::PathBuf;

pub const FILE_NAME: &str = "init.yml";
/// An export may call harness through a grader of this name, which has its settings in a folder of the same name.
pub const OWN_JUDGE: &str = "harness_judge";
/// The first few only change what a site shows or how long it waits.
const KEYS: &str = "output_prefix_length wall_time_factor short_circuit hints archive test_cases pretest_test_cases in out \
    points generator generator_args checker interactive unbuffered signature_grader custom_judge is_interactive \
    output_limit_length binary_data symlinks";
const USUAL_OUTPUT_BYTES: f64 = 24.0 * MIB as f64;

/// Tests are looked for in the folder, and then in its archive.
struct Files {
    root: Root,
    archive: Option<Root>,
}

pub(super) fn load(root: Root, mut spec: ProblemSpec) -> Result<ProblemSpec> {
    let settings = &yaml::read(&root, FILE_NAME)?;
    ensure_it_is_plain(settings)?;
    spec.suite.gaps = yaml::unknown_keys(settings, KEYS, FILE_NAME);
    let [seconds, mebibytes] = limits_in(&root.text(FILE_NAME)?).map_or([None; 2], |limits| limits.map(Some));
    spec.set_time_limit(seconds)?;
    spec.set_memory_limit(mebibytes)?;
    spec.limits.output = yaml::number(settings, "output_limit_length")?.unwrap_or(USUAL_OUTPUT_BYTES) as u64;
    let unpack = |name: String| Root::new(unpacked_whole(&root.path(&name)?).with_context(|| name.clone())?);
    let archive = yaml::text(yaml::get(settings, "archive")).map(unpack).transpose()?;
    let files = &Files { root, archive };
    let own_subtasks = judging::add_to(&mut spec, files, settings)?;
    cases::add_to(&mut spec, files, settings, &own_subtasks)?;
    Ok(spec)
}

/// The settings may be a single case's.
fn ensure_it_is_plain(settings: &Settings) -> Result<()> {
    if let Some(key) = settings.keys().find(|key| key.ends_with('+')) {
        bail!("its `{key}` is Python code, which harness does not run");
    }
    ensure!(
        yaml::map(yaml::get(settings, "symlinks"))?.is_empty(),
        "it gives solutions `symlinks`, which harness cannot"
    );
    ensure!(yaml::get(settings, "binary_data") != true, "it has `binary_data`, and harness reads tests as text");
    Ok(())
}

/// DMOJ keeps the limits on its site. A set that harness wrote has them in its first comment.
fn limits_in(text: &str) -> Option<[f64; 2]> {
    let (_, rest) = text.lines().next()?.strip_prefix('#')?.split_once(": set ")?;
    let [seconds, "s", "and", mebibytes, "MiB", ..] = Vec::from_iter(rest.split(' '))[..] else { return None };
    Some([seconds.parse().ok()?, mebibytes.parse().ok()?])
}

impl Files {
    fn holder_of(&self, name: &str) -> Result<&Root> {
        let holder = if self.root.find(name)?.is_some() { None } else { self.archive.as_ref() };
        Ok(holder.unwrap_or(&self.root))
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        self.holder_of(name)?.path(name)
    }

    /// Gives the one source among the files of a program. The others are its headers.
    fn source_among(&self, names: &Value, what: &str) -> Result<String> {
        let sources = Vec::from_iter(yaml::one_or_more(names).into_iter().filter(|name| !is_header(name.as_ref())));
        let [only] =
            <[String; 1]>::try_from(sources).ok().with_context(|| format!("its {what} must have one source"))?;
        Ok(only)
    }
}
