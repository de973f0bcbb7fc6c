//! C++, which GCC or Clang builds.

use super::{Language, c};
use crate::build::gcc::{self, Dialect};
use crate::build::grammar::Grammar;
use generators::Runtime;

const DIALECT: Dialect = Dialect {
    name: "c++",
    probe: ("probe.cpp", include_str!("probe.cpp")),
    // This also checks bitsets and iterators, but makes some searches linear. So no program on trial gets it.
    checks: &["-D_GLIBCXX_DEBUG"],
    newer_standards: &["-std=gnu++2d", "-std=gnu++2c", "-std=gnu++2b"],
    older_standards: &[
        ("-std=gnu++2a", "C++20"),
        ("-std=gnu++17", "C++17"),
        ("-std=gnu++14", "C++14"),
        ("-std=gnu++11", "C++11"),
        ("-std=gnu++98", "C++98"),
    ],
    telling_standard: Some("-std=gnu++11"),
    has_precompiled_header: true,
    spare_headers: &[("bits/stdc++.h", include_str!("stdc++.h"))],
};

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    truth: ["false", "true"],
    math_prefix: Some(""),
    zero: "{}",
    statics_are_constant: false,
    ..c::GRAMMAR
};

pub fn language() -> Language {
    Language {
        build: |recipe| gcc::build(recipe, &DIALECT),
        static_build: Some(|recipe, linking| gcc::static_build(recipe, &DIALECT, linking)),
        needed_beside: |recipe| gcc::own_headers(recipe, &DIALECT),
        runtime: Runtime::Cpp,
        grammar: Some(&GRAMMAR),
        ..c::of_the_family(Language::new("cpp", "cpp cc cxx c++ C", "g++", "-O2 -std=gnu++2a"))
    }
}
