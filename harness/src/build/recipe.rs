//! What a language's file is asked to build.

use super::toolchain::Language;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Path,
    /// Has the compiler and its flags.
    pub language: &'a Language,
    pub instrumentation: Instrumentation,
    pub additions: &'a Additions,
}

/// From `-D` and `-I`. Each language takes those that mean something to it.
#[derive(Default)]
pub struct Additions {
    /// `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub includes: Vec<PathBuf>,
}

/// A language that has no such build ignores this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instrumentation {
    None,
    Sanitizers,
}
