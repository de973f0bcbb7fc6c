//! Builds a Rust source with the dependencies of the cargo project that it lies in. The project is only read: a
//! package in the cache names the source as its one binary, whether or not the project does.

use super::cache::{self, Key};
use super::compiler::{self, DoesNotCompile, find_tool};
use super::headers;
use crate::system::files;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;
use toml::{Table, Value};

const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";
const PACKAGE: &str = "harness-program";

pub struct Project {
    package: CargoManifest,
    /// This is the package's own manifest, where it is in no workspace.
    workspace: CargoManifest,
}

#[derive(Clone)]
struct CargoManifest {
    folder: PathBuf,
    table: Table,
}

impl CargoManifest {
    fn at(&self, keys: &[&str]) -> Option<&Value> {
        keys[1..].iter().try_fold(self.table.get(keys[0])?, |value, key| value.get(key))
    }

    /// Gives a dependency as a table, with a path that holds from anywhere.
    fn anchored(&self, dependency: &Value) -> Table {
        let by_version = || Table::from_iter([("version".into(), dependency.clone())]);
        let mut table = dependency.as_table().cloned().unwrap_or_else(by_version);
        if let Some(Value::String(path)) = table.get_mut("path") {
            *path = self.folder.join(&*path).display().to_string();
        }
        table
    }
}

/// Gives the folder of the cargo project that a source lies in.
pub fn project_folder(source: &Path) -> Option<PathBuf> {
    absolute(source).ok()?.ancestors().find(|folder| folder.join(MANIFEST).is_file()).map(PathBuf::from)
}

impl Project {
    pub fn around(source: &Path) -> Result<Option<Project>> {
        let Some(folder) = project_folder(source) else { return Ok(None) };
        let read = |folder: &Path| -> Result<CargoManifest> {
            let path = folder.join(MANIFEST);
            let table = files::read_text(&path)?.parse().with_context(|| path.display().to_string())?;
            Ok(CargoManifest { folder: folder.into(), table })
        };
        let package = read(&folder)?;
        let workspace = folder.ancestors().flat_map(read).find(|manifest| manifest.table.contains_key("workspace"));
        Ok(Some(Project { workspace: workspace.unwrap_or(package.clone()), package }))
    }

    /// `flags` go to `rustc`, for the source alone. `key` stands for the compiler.
    pub fn compile(&self, source: &Path, key: Key, flags: &[OsString]) -> Result<PathBuf> {
        let source = absolute(source)?;
        let lock = self.workspace.folder.join(LOCK);
        let manifest = self.manifest_for(&source)?;
        let key = key.bytes(format!("{manifest} {flags:?}").as_bytes()).environment(&["RUSTFLAGS"])?.source(&source)?;
        let built = cache::entry(key, &|folder| {
            let shop = cache::workshop(Key::new("cargo").bytes(self.package.folder.as_os_str().as_encoded_bytes()))?;
            files::write_atomically(&shop.folder.join(MANIFEST), manifest.as_bytes())?;
            if lock.is_file() {
                files::write_atomically(&shop.folder.join(LOCK), &files::read(&lock)?)?;
            }
            let cargo = |verb: &str| -> Result<Command> {
                let mut cargo = Command::new(find_tool("cargo")?);
                // From the project, so that its toolchain and its settings for cargo hold.
                cargo.current_dir(&self.package.folder).env("CARGO_TARGET_DIR", shop.folder.join("target"));
                cargo
                    .args([verb, "--release", "--quiet", "--package", PACKAGE, "--manifest-path"])
                    .arg(shop.folder.join(MANIFEST));
                Ok(cargo)
            };
            // cargo goes by times, and would keep a binary whose source was replaced by an older file.
            compiler::compile(&mut cargo("clean")?).map_err(blame)?;
            compiler::compile(cargo("rustc")?.args(["--bin", PACKAGE, "--"]).args(flags)).map_err(blame)?;
            let binary = shop.folder.join("target/release").join(PACKAGE);
            std::fs::copy(&binary, folder.join("program")).context("cargo has built nothing for this machine")?;
            Ok([headers::read_by_compiler(&binary.with_extension("d"))?, vec![lock.clone()]].concat())
        })?;
        Ok(built.join("program"))
    }

    fn manifest_for(&self, source: &Path) -> Result<String> {
        let editions =
            [self.package.at(&["package", "edition"]), self.workspace.at(&["workspace", "package", "edition"])];
        let edition = editions.into_iter().flatten().find_map(Value::as_str).unwrap_or("2021");
        let mut dependencies = Table::new();
        for (name, dependency) in self.package.at(&["dependencies"]).and_then(Value::as_table).into_iter().flatten() {
            dependencies.insert(name.clone(), self.resolved(name, dependency).into());
        }
        let has_library = self.package.table.contains_key("lib") || self.package.folder.join("src/lib.rs").is_file();
        if has_library && let Some(name) = self.package.at(&["package", "name"]).and_then(Value::as_str) {
            let path = self.package.folder.display().to_string();
            dependencies.insert(name.into(), Table::from_iter([("path".into(), path.into())]).into());
        }
        let mut patches = self.workspace.at(&["patch"]).and_then(Value::as_table).cloned().unwrap_or_default();
        for (_, patch) in patches.iter_mut().filter_map(|(_, registry)| registry.as_table_mut()).flatten() {
            *patch = self.workspace.anchored(patch).into();
        }
        let manifest = serde_json::json!({
            "package": {"name": PACKAGE, "version": "0.0.0", "edition": edition},
            "bin": [{"name": PACKAGE, "path": source.display().to_string()}],
            "dependencies": dependencies,
            "patch": patches,
            "workspace": {},
        });
        Ok(toml::to_string(&manifest)?)
    }

    /// Gives a dependency with what it inherits from the workspace.
    fn resolved(&self, name: &str, dependency: &Value) -> Table {
        let mut own = self.package.anchored(dependency);
        own.remove("optional");
        let inherited = own.remove("workspace").and(self.workspace.at(&["workspace", "dependencies", name]));
        for (key, value) in inherited.map(|inherited| self.workspace.anchored(inherited)).unwrap_or_default() {
            match (own.get_mut(&key), value) {
                (Some(Value::Array(features)), Value::Array(more)) => features.extend(more),
                (_, value) => _ = own.insert(key, value),
            }
        }
        own
    }
}

/// A dependency that cannot be had, or built, is not the source's fault.
fn blame(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(DoesNotCompile(said)) if !said.contains(&format!("could not compile `{PACKAGE}`")) => {
            anyhow!("cargo cannot build the project's dependencies:\n{}", said.trim_end())
        }
        _ => error,
    }
}
