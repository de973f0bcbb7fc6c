//! Builds Kotlin into one jar, which runs as Java does.

use super::Language;
use super::java::{MainClass, on_the_jvm};
use crate::build::artifact::Executable;
use crate::build::cache::{self, Key};
use crate::build::compiler::{self, find_tool};
use crate::build::recipe::Recipe;
use anyhow::Result;
use generators::Runtime;
use std::process::Command;

const JAR: &str = "program.jar";

pub fn language() -> Language {
    Language { build, runtime: Runtime::Jvm, ..Language::new("kotlin", "kt", "kotlinc", "-nowarn") }
}

fn build(Recipe { source, companions, language, additions, .. }: Recipe) -> Result<Executable> {
    let key = Key::new("kotlin").tool(&language.compiler)?.words(&language.flags).source(source)?;
    let folder = cache::entry(key.sources(companions)?, &|folder| {
        let source = std::path::absolute(source)?;
        let mut kotlinc = Command::new(find_tool(&language.compiler)?);
        kotlinc.args(&language.flags).arg(&source).args(companions);
        compiler::compile(kotlinc.args(["-include-runtime", "-d"]).arg(folder.join(JAR)))?;
        Ok(vec![source])
    })?;
    on_the_jvm(find_tool("java")?, MainClass::InJar(folder.join(JAR)), folder, additions)
}
