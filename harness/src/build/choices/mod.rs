//! What lets a copy of a generator be fed its random choices. The sources lie beside this file.

use super::{cache, compiler};
use crate::system::files;
use crate::system::platform::platform;
use anyhow::{Context, Result};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

const NATIVE: &str = include_str!("choices.c");
const RANDOM_HEADER: &str = include_str!("random.hpp");
const PYTHON: &str = include_str!("choices.py");
const JAVA: &str = include_str!("HarnessChoices.java");

/// The Python copy imports these.
pub const PYTHON_MODULES: [&str; 2] = ["random", "__future__"];
pub const JAVA_CLASS: &str = "HarnessChoices";
/// Inlining or unrolling would make several places of one call.
const NATIVE_FLAGS: [&str; 2] = ["-O0", "-fno-omit-frame-pointer"];
/// A static program has no other way to put a function in front of the library's.
const WRAP: &str = "-Wl,--wrap=rand,--wrap=random";
/// All else that testlib's `rnd` draws goes through these: each one's signature, its traced body, and its new name.
const TESTLIB_DRAWS: [[&str; 3]; 3] = [
    ["int next(int n)", "{ return int(harness_choose(n - 1, own_next(n))); }", "int own_next(int n)"],
    [
        "long long next(long long n)",
        "{ return harness_choose(n - 1, own_next(n)); }",
        "long long own_next(long long n)",
    ],
    [
        "double next()",
        "{ return harness_choose((1ULL << 53) - 1, own_next() * (1ULL << 53)) / double(1ULL << 53); }",
        "double own_next()",
    ],
];
const DECLARATION: &str = "extern \"C\" unsigned long long harness_choose(unsigned long long, unsigned long long);\n";
const JAVA_SOURCES: [(&str, &str); 4] = [
    ("new Random(", "new HarnessChoices("),
    ("new java.util.Random(", "new HarnessChoices("),
    ("Math.random()", "HarnessChoices.SHARED.nextDouble()"),
    ("ThreadLocalRandom.current().", "HarnessChoices.SHARED."),
];

/// `headers` are those of the user's own that the source includes.
pub fn native_flags(headers: &[(String, PathBuf)]) -> Result<Vec<String>> {
    let testlib = headers.iter().find(|(name, _)| name.ends_with("testlib.h"));
    let testlib = testlib.map(|(_, path)| traced_testlib(&files::read_text(path)?)).transpose()?.unwrap_or_default();
    let shims = [("choices.c", NATIVE), ("random", RANDOM_HEADER), ("traced_testlib.h", &testlib)];
    let object = compiler::c_object(&shims, &["-O1", "-fno-omit-frame-pointer", "-fPIE"])?;
    let path = |name: &str| object.with_file_name(name).display().to_string();
    // A header beside the source cannot be shadowed. Coming first, the traced one leaves the other empty by its guard.
    let own = [object.display().to_string(), format!("-I{}", path("")), "-include".into(), path("traced_testlib.h")];
    let wrap = platform().abilities().has_elf.then_some(WRAP);
    Ok(NATIVE_FLAGS.into_iter().chain(wrap).map(String::from).chain(own).collect())
}

fn traced_testlib(text: &str) -> Result<String> {
    let mut traced = format!("{DECLARATION}{text}");
    for [signature, body, renamed] in TESTLIB_DRAWS {
        let is_defined_at = |&at: &usize| traced[at + signature.len()..].trim_start().starts_with('{');
        let at = traced.match_indices(signature).map(|(at, _)| at).find(is_defined_at);
        let end = at.with_context(|| format!("testlib.h has no `{signature}`"))? + signature.len();
        traced.insert_str(end, &format!(" {body} {renamed}"));
    }
    Ok(traced)
}

pub fn python_copy(source: &Path, uses_numpy: bool) -> Result<PathBuf> {
    // As numbers, so that nothing in the path can be read as code.
    let path = std::path::absolute(source)?;
    let call = format!("\nrun(os.fsdecode(bytes({:?})), {})\n", path.as_os_str().as_bytes(), u8::from(uses_numpy));
    cache::keep_file("traced_generator.py", [PYTHON, &call].concat().as_bytes())
}

/// The copy starts at `JAVA_CLASS`.
pub fn java_copy(source: &str, main_class: &str) -> String {
    let traced = JAVA_SOURCES.iter().fold(source.to_string(), |text, (real, traced)| text.replace(real, traced));
    format!("{traced}\n{}", JAVA.replace("HarnessGenerator", main_class))
}
