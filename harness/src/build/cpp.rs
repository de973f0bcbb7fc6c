//! Builds C++ in the newest standard that the compiler has.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::compiler::{self, DoesNotCompile};
use super::native;
use super::recipe::Recipe;
use super::toolchain::{Dialect, Language};
use anyhow::Result;
use std::process::Command;

/// Those after the one in the default flags, the newest first. A draft's name stays valid once it has a year.
const NEWER_STANDARDS: [&str; 3] = ["-std=gnu++2d", "-std=gnu++2c", "-std=gnu++2b"];

pub fn build(recipe: Recipe) -> Result<Executable> {
    let with_its_flags = || native::build(recipe, Dialect::Cpp);
    let newest = if recipe.language.has_own_flags { None } else { newest_standard(&recipe.language.compiler)? };
    let Some(standard) = newest else { return with_its_flags() };
    let mut language: Language = recipe.language.clone();
    language.flags.push(standard.into());
    match native::build(Recipe { language: &language, ..recipe }, Dialect::Cpp) {
        // Each standard takes more names, such as `expected` and `print`, from programs that use the namespace std.
        Err(error) if error.is::<DoesNotCompile>() => {
            let caveat = Some(format!("does not compile with {standard}, so it is built as C++20"));
            with_its_flags().map(|executable| Executable { caveat, ..executable }).map_err(|_| error)
        }
        built => built,
    }
}

fn newest_standard(compiler: &str) -> Result<Option<&'static str>> {
    let folder =
        cache::entry(Key::new("standards").tool(compiler)?.bytes(NEWER_STANDARDS.concat().as_bytes()), |folder| {
            let probe = folder.join("probe.cpp");
            // An older library may not compile under a newer compiler's draft.
            std::fs::write(&probe, "#include <utility>\n")?;
            for standard in NEWER_STANDARDS {
                if compiler::succeeds(compiler::compile(
                    Command::new(compiler).args([standard, "-fsyntax-only"]).arg(&probe),
                ))? {
                    std::fs::write(folder.join(standard), "")?;
                }
            }
            Ok(Vec::new())
        })?;
    Ok(NEWER_STANDARDS.into_iter().find(|standard| folder.join(standard).exists()))
}
