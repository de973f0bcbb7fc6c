//! Builds Go, with the packages of the module that the source is in.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::compiler::{self, find_tool};
use super::recipe::Recipe;
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

const RUNTIME_START: Duration = Duration::from_millis(3);
/// For `go list`: a line for each file that is not of the standard library, and for its module's.
const OWN_FILES: &str =
    "{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{with .Module}}{{.GoMod}}{{end}}{{end}}";

pub fn build(Recipe { source, language, .. }: Recipe) -> Result<Executable> {
    let key = Key::new("go").tool(&language.compiler)?.words(&language.flags).environment(&["GOFLAGS", "GOPATH"])?;
    let folder = cache::entry(key.source(source)?, |folder| {
        let source = std::path::absolute(source)?;
        let go = |verb: &str| -> Result<Command> {
            let mut go = Command::new(find_tool(&language.compiler)?);
            go.arg(verb).current_dir(source.with_file_name(""));
            Ok(go)
        };
        compiler::compile(go("build")?.args(&language.flags).arg("-o").args([&folder.join("program"), &source]))?;
        let listed = compiler::compile(go("list")?.args(["-deps", "-f", OWN_FILES]).arg(&source))?;
        Ok(String::from_utf8_lossy(&listed).lines().filter(|line| !line.is_empty()).map(PathBuf::from).collect())
    })?;
    Ok(Executable {
        command: vec![folder.join("program").into()],
        folder: Some(folder),
        run_cost: RUNTIME_START,
        ..Executable::default()
    })
}
