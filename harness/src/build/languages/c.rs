//! C, which GCC or Clang builds.

use super::Language;
use crate::build::gcc::{self, Dialect};
use crate::build::grammar::{Grammar, Integers, ShimPlacement, Switch};
use crate::build::headers;
use crate::task::Tracing;

const DIALECT: Dialect = Dialect {
    name: "c",
    probe: ("probe.c", "int main(void) { return 0; }\n"),
    checks: &[],
    newer_standards: &[],
    older_standards: &[("-std=gnu17", "C17"), ("-std=gnu89", "C89")],
    telling_standard: None,
    has_precompiled_header: false,
    spare_headers: &[],
};

pub(super) const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c::LANGUAGE.into(),
    truth: ["0", "1"],
    real_type: Some("double"),
    wide_suffix: "LL",
    integers: Integers::AsInC,
    zero: "{0}",
    has_macros: true,
    narrows_silently: true,
    statics_are_constant: true,
    shim_placement: ShimPlacement::AfterIncludes,
    reporter: include_str!("../grammar/reach.h"),
    mark: ["{ harness_reach(LINE); ", " }"],
    switch: Switch::new(include_str!("../grammar/mutant.h"), "harness_mutant"),
    ..Grammar::USUAL
};

pub fn language() -> Language {
    Language {
        build: |recipe| gcc::build(recipe, &DIALECT),
        static_build: Some(|recipe, linking| gcc::static_build(recipe, &DIALECT, linking)),
        needed_beside: |recipe| gcc::own_headers(recipe, &DIALECT),
        grammar: Some(&GRAMMAR),
        ..of_the_family(Language::new("c", "c", "gcc", "-O2"))
    }
}

/// Adds what C and C++ can both do, whatever the dialect.
pub(super) fn of_the_family(language: Language) -> Language {
    Language {
        tracings: &[
            Tracing::Counts,
            Tracing::WithLines,
            Tracing::Choices,
            Tracing::Checks,
            Tracing::SelfChecks,
            Tracing::Filled,
            Tracing::Zeroed,
            Tracing::Draft,
            Tracing::Debug,
        ],
        takes_headers: true,
        named_files: headers::named_in,
        ..language
    }
}
