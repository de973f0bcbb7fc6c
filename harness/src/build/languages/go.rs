//! Builds Go, with the packages of the module that the source is in.

use super::Language;
use crate::build::artifact::Executable;
use crate::build::cache::{self, Key};
use crate::build::compiler::{self, find_tool};
use crate::build::recipe::Recipe;
use crate::system::files;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const RUNTIME_START: Duration = Duration::from_millis(3);
const STAND_IN: &str = "program.go";
/// This makes `go list` print a line for each file that is not of the standard library, and for its module's.
const OWN_FILES: &str =
    "{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{with .Module}}{{.GoMod}}{{end}}{{end}}";

pub fn language() -> Language {
    Language { build, ..Language::new("go", "go", "go", "") }
}

fn build(Recipe { source, companions, language, .. }: Recipe) -> Result<Executable> {
    let key = Key::new("go").tool(&language.compiler)?.words(&language.flags).environment(&["GOFLAGS", "GOPATH"])?;
    let folder = cache::entry(key.source(source)?.sources(companions)?, &|folder| {
        let source = std::path::absolute(source)?;
        let (sources, overlay) = if !companions.is_empty() {
            (in_one_folder(&source, companions)?, None)
        } else if has_a_plain_name(&source) {
            (vec![source.clone()], None)
        } else {
            (vec![source.with_file_name(STAND_IN)], Some(overlay_for(&source, folder)?))
        };
        let go = |verb: &str| -> Result<Command> {
            let mut go = Command::new(find_tool(&language.compiler)?);
            go.arg(verb).args(&overlay).current_dir(sources[0].with_file_name(""));
            Ok(go)
        };
        compiler::compile(go("build")?.args(&language.flags).arg("-o").arg(folder.join("program")).args(&sources))?;
        let listed = compiler::compile(go("list")?.args(["-deps", "-f", OWN_FILES]).args(&sources))?;
        let listed = String::from_utf8_lossy(&listed);
        Ok(listed.lines().filter(|line| !line.is_empty()).map(PathBuf::from).chain([source]).collect())
    })?;
    Ok(Executable::binary(folder.join("program"), RUNTIME_START))
}

/// Go takes `a_test.go` for a test, passes over `_a.go` and `.a.go`, and refuses other signs at the start.
fn has_a_plain_name(source: &Path) -> bool {
    let name = files::file_name(source);
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.ends_with(".go") && !name.ends_with("_test.go")
}

/// Gives the flag that makes Go see the source as `STAND_IN`, in its own folder and so in its module.
fn overlay_for(source: &Path, folder: &Path) -> Result<String> {
    let copy = folder.join(STAND_IN);
    let overlay = folder.join("overlay.json");
    // Errors and panics name the source itself.
    let own_name = source.display().to_string().replace(char::is_control, "?");
    std::fs::write(&copy, format!("//line {own_name}:1:1\n{}", files::read_text(source)?))?;
    let stand_in = source.with_file_name(STAND_IN).display().to_string();
    std::fs::write(&overlay, serde_json::json!({"Replace": {stand_in: copy.display().to_string()}}).to_string())?;
    Ok(format!("-overlay={}", overlay.display()))
}

/// Go builds only files that lie together.
fn in_one_folder(source: &Path, companions: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let all = [source].into_iter().chain(companions.iter().map(PathBuf::as_path)).zip(1..);
    let copy = |(path, number): (&Path, u32)| Ok((format!("part{number}.go").into(), files::read(path)?));
    let contents = all.map(copy).collect::<Result<Vec<_>>>()?;
    let folder = cache::keep_files(&contents)?;
    Ok(contents.iter().map(|(name, _)| folder.join(name)).collect())
}
