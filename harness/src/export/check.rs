//! Compares a folder with the set that would be written there.

use super::format::{Format, LaidOut, hash_the_links};
use super::package::{FileKind, PackageFile};
use crate::load::manifest::{self, Manifest};
use crate::load::{archive, test_names, yaml};
use crate::system::files;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;

/// Every layout has filled these keys of the judges' YAML files from the problem in the same way.
const USERS_SETTINGS: [&str; 7] =
    ["name", "title", "infile", "outfile", "user_io", "validator_flags", "output_limit_length"];

pub struct Compared {
    /// There is a line for each way in which the folder is not the set.
    pub differences: Vec<String>,
    /// Today's release would write these files in another way, or not at all, or would add them.
    pub renewed: Vec<String>,
}

/// `own` is the folder's manifest.
pub fn compare(folder: &Path, own: Option<&Manifest>, format: Format, laid_out: LaidOut) -> Result<Compared> {
    let LaidOut { manifest: mut expected, others } = laid_out;
    let mut renewed = BTreeSet::new();
    if let Some(own) = own.filter(|own| own.format == expected.format) {
        expected.draws = expected.draws.min(own.draws);
        if own.built_from.is_none() || own.built_from == expected.built_from {
            defer_on_binaries(own, &mut expected, &others);
        }
        hash_the_links(&mut expected, &others);
        let of_today = expected.files.clone();
        let was_built_from = expected.built_from.clone();
        defer_on_layout(folder, own, format, &mut expected, &others);
        let paths = of_today.keys().chain(expected.files.keys());
        renewed.extend(paths.filter(|path| of_today.get(*path) != expected.files.get(*path)).cloned());
        let binaries = others.iter().filter(|file| file.kind == FileKind::OurBinary).map(|file| file.path.clone());
        if was_built_from != expected.built_from {
            renewed.extend(binaries);
        }
    }
    let itself = (manifest::FILE_NAME.to_string(), files::sha256(&expected.to_bytes()?));
    let compare = |(name, hash): (&String, &String)| match files::sha256_of(&folder.join(name)) {
        None => Some(format!("missing: {name}")),
        Some(present) => (present != *hash).then(|| format!("differs: {name}")),
    };
    let mut lines: Vec<String> = expected.files.iter().chain([(&itself.0, &itself.1)]).filter_map(compare).collect();
    let is_extra = |name: &String| test_names::is_input(name) && !expected.files.contains_key(name);
    lines.extend(archive::open(folder)?.files.into_keys().filter(is_extra).map(|name| format!("extra: {name}")));
    Ok(Compared { differences: lines, renewed: renewed.into_iter().collect() })
}

fn defer_on_binaries(own: &Manifest, expected: &mut Manifest, others: &[PackageFile]) {
    for binary in others.iter().filter(|file| matches!(file.kind, FileKind::OurBinary | FileKind::Recording)) {
        if let Some(hash) = own.files.get(&binary.path) {
            expected.files.insert(binary.path.clone(), hash.clone());
        }
    }
}

/// What another release of harness wrote in its own way is held to the folder's own manifest, unless it shows that
/// the problem has changed since.
fn defer_on_layout(folder: &Path, own: &Manifest, format: Format, expected: &mut Manifest, others: &[PackageFile]) {
    let is_a_test = |path: &str| own.tests.iter().any(|test| test.input == path || test.answer == path);
    // The first release gave a plain set no copy of its checker.
    let has_only_tests = format == Format::Plain && own.files.keys().all(|path| is_a_test(path));
    let is_older = |path: &str| has_only_tests || format.has_changed_since(own.layout, path);
    let shows_a_change = |file: &PackageFile| match (own.files.get(&file.path), file.kind) {
        (None, _) => false,
        (Some(hash), FileKind::Copy) => *hash != files::sha256(&file.bytes),
        (Some(_), _) => is_yaml(&file.path) && has_other_settings(&folder.join(&file.path), &file.bytes),
    };
    if own.layout != expected.layout && own.built_from.is_none() {
        expected.built_from = None;
    }
    if own.layout != expected.layout {
        put_tests_where_they_are(own, expected);
    }
    expected.layout = own.layout;
    for file in others.iter().filter(|file| is_older(&file.path)) {
        expected.files.remove(&file.path);
    }
    let older = own.files.iter().filter(|(path, _)| is_older(path) && !is_a_test(path));
    expected.files.extend(older.map(|(path, hash)| (path.clone(), hash.clone())));
    for file in others.iter().filter(|file| is_older(&file.path) && shows_a_change(file)) {
        expected.files.insert(file.path.clone(), files::sha256(&file.bytes));
    }
}

/// Another layout may have a test of the same name in another folder.
fn put_tests_where_they_are(own: &Manifest, expected: &mut Manifest) {
    for (test, then) in expected.tests.iter_mut().zip(&own.tests).filter(|(test, then)| test.name == then.name) {
        for (path, then) in [(&mut test.input, &then.input), (&mut test.answer, &then.answer)] {
            let hash = expected.files.remove(&std::mem::replace(path, then.clone()));
            expected.files.extend(hash.map(|hash| (then.clone(), hash)));
        }
    }
}

fn is_yaml(path: &str) -> bool {
    path.ends_with(".yaml") || path.ends_with(".yml")
}

fn has_other_settings(older: &Path, of_today: &[u8]) -> bool {
    let read = |bytes: &[u8]| yaml::parse(&String::from_utf8_lossy(bytes)).unwrap_or_default();
    let (older, of_today) = (read(&files::read(older).unwrap_or_default()), read(of_today));
    USERS_SETTINGS.into_iter().any(|key| older.get(key).zip(of_today.get(key)).is_some_and(|(then, now)| then != now))
}
