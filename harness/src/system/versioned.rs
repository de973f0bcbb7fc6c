//! The files that users keep between releases, each of which says its format's version.

use super::files;
use anyhow::{Result, anyhow, ensure};
use std::path::Path;

pub use serde_aux::serde_introspection::serde_introspect as keys_of;

/// This is the version of `problem.toml`, the config file, manifests and corpus records.
pub const FORMAT_VERSION: u32 = 1;

pub fn check_version(version: u64, path: &Path) -> Result<()> {
    let known = FORMAT_VERSION.into();
    ensure!(
        (1..=known).contains(&version),
        "{} has version {version}, and this harness reads version {known}",
        path.display()
    );
    Ok(())
}

/// A newer version is reported as such, and an unknown key gets the closest of `keys` as a suggestion.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path, keys: &[&str]) -> Result<T> {
    let text = files::read_text(path)?;
    let located = |error: &toml::de::Error| format!("{}: {}", path.display(), error.to_string().trim_end());
    let table: toml::Table = toml::from_str(&text).map_err(|error| anyhow!(located(&error)))?;
    if let Some(version) = table.get("version").and_then(toml::Value::as_integer) {
        check_version(version as u64, path)?;
    }
    toml::from_str(&text).map_err(|error| {
        let at_fault = error.span().and_then(|span| text.get(span)).unwrap_or_default();
        let is_unknown_key =
            at_fault.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c)) && !keys.contains(&at_fault);
        match generators::closest(at_fault, keys.iter().copied()) {
            Some(key) if is_unknown_key => anyhow!("{}\ndid you mean `{key}`?", located(&error)),
            _ => anyhow!(located(&error)),
        }
    })
}
