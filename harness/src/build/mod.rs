//! From a program as the user named it to an artifact that can start: the cache, and a file for each language.

mod artifact;
mod cache;
mod cargo;
mod checks;
mod choices;
mod command;
mod compiler;
mod folder;
mod gcc;
mod grader;
mod grammar;
mod headers;
mod included;
mod java_copy;
mod languages;
mod native;
mod precompiled;
mod recipe;
mod rewritten;
mod seed;
mod servers;
mod snapshot;
mod standards;
mod templates;
mod toolchain;
mod tracers;

#[cfg(test)]
pub use artifact::Executable;
pub use artifact::{Artifact, Price, SourceText};
pub use cache::{keep_file, keep_files, keep_folder};
pub use cargo::project_folder as cargo_project_folder;
pub use command::{SolutionDoesNotCompile, build, needed_beside};
pub use compiler::DoesNotCompile;
pub use folder::defines_main;
pub use grader::is_header;
pub use grammar::{Grammar, Integers, MOST_PARSED_BYTES, ShimPlacement, lines_reached};
pub use native::static_build;
pub use precompiled::precompile_postponed;
pub use seed::with_seed;
pub use toolchain::Toolchain;
pub use tracers::{Spot, spots};
