//! Compares a folder with the set that would be written there.

use super::package::{FileKind, PackageFile};
use crate::load::manifest::{self, Manifest};
use crate::load::{archive, test_names};
use crate::system::files;
use anyhow::Result;
use std::path::Path;

/// A line for each way in which the folder is not the set. `own` is the folder's manifest.
pub fn differences(
    folder: &Path,
    own: Option<&Manifest>,
    mut expected: Manifest,
    others: &[PackageFile],
) -> Result<Vec<String>> {
    if let Some(own) = own.filter(|own| own.format == expected.format) {
        defer_to(own, &mut expected, others);
    }
    let itself = (manifest::FILE_NAME.to_string(), files::sha256(&expected.to_bytes()?));
    let compare = |(name, hash): (&String, &String)| match files::sha256_of(&folder.join(name)) {
        None => Some(format!("missing: {name}")),
        Some(present) => (present != *hash).then(|| format!("differs: {name}")),
    };
    let mut lines: Vec<String> = expected.files.iter().chain([(&itself.0, &itself.1)]).filter_map(compare).collect();
    let is_extra = |name: &String| test_names::is_input(name) && !expected.files.contains_key(name);
    lines.extend(archive::open(folder)?.files.into_keys().filter(is_extra).map(|name| format!("extra: {name}")));
    Ok(lines)
}

/// What another release of harness wrote in its own way is held to the folder's own manifest.
fn defer_to(own: &Manifest, expected: &mut Manifest, others: &[PackageFile]) {
    if own.layout != expected.layout {
        expected.layout = own.layout;
        others.iter().for_each(|file| drop(expected.files.remove(&file.path)));
        let mut own_others = own.files.clone();
        own.tests.iter().flat_map(|test| [&test.input, &test.answer]).for_each(|name| drop(own_others.remove(name)));
        expected.files.extend(own_others);
    }
    for binary in others.iter().filter(|file| file.kind == FileKind::OurBinary) {
        if let Some(hash) = own.files.get(&binary.path) {
            expected.files.insert(binary.path.clone(), hash.clone());
        }
    }
}
