//! What a language's file is asked to build.

use super::artifact::Executable;
use super::languages::Language;
use crate::task::{Additions, Tracing};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Path,
    /// These further sources are for a compiler that does not find them by itself.
    pub companions: &'a [PathBuf],
    pub language: &'a Language,
    /// A package may name a standard's flag or an interpreter for the program.
    pub variant: Option<&'a str>,
    /// An instrumented copy is asked for only if the language lists it among its `tracings`.
    pub tracing: Option<Tracing>,
    /// It is a solution, or a copy of one.
    pub is_on_trial: bool,
    /// A language that has no sanitizers ignores this.
    pub is_sanitized: bool,
    /// The source is a changed copy of one that compiles, so no other standard would help it.
    pub is_rewritten: bool,
    pub additions: &'a Additions,
}

impl<'a> Recipe<'a> {
    pub fn plain(source: &'a Path, language: &'a Language, additions: &'a Additions) -> Recipe<'a> {
        Recipe {
            source,
            companions: &[],
            language,
            variant: None,
            tracing: None,
            is_on_trial: false,
            is_sanitized: false,
            is_rewritten: false,
            additions,
        }
    }

    pub fn build(self) -> Result<Executable> {
        (self.language.build)(self)
    }

    pub fn is_checked(self) -> bool {
        matches!(self.tracing, Some(Tracing::Checks | Tracing::SelfChecks))
    }

    pub fn wants_sanitizers(self) -> bool {
        self.is_sanitized || self.is_checked()
    }

    pub fn counts_steps(self) -> bool {
        matches!(self.tracing, Some(Tracing::Counts | Tracing::WithLines))
    }
}
