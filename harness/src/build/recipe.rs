//! What a language's file is asked to build.

use super::toolchain::Language;
use crate::task::{Additions, Tracing};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Path,
    /// Further sources of the same language, for one whose compiler does not find them by itself.
    pub companions: &'a [PathBuf],
    /// Has the compiler and its flags.
    pub language: &'a Language,
    pub instrumentation: Instrumentation,
    pub additions: &'a Additions,
}

/// A language that has no sanitizers ignores them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instrumentation {
    None,
    Sanitizers,
    /// The sanitizers, in a build that is not on trial.
    Checks,
    Traces(Tracing),
    Choices,
}
