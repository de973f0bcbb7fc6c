//! The layouts of judges: where each test goes, and what else a package holds.

mod cms;
mod dmoj;
mod kattis;

use crate::load::manifest::TestEntry;
use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{Problem, Program};
use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// NAME.in and NAME.out, as oj reads them
    Plain,
    /// A DMOJ problem folder with init.yml
    Dmoj,
    /// A Kattis problem package, legacy version
    Kattis,
    /// A CMS italy_yaml task
    Cms,
}

/// A file of a package that is not a test.
pub struct Extra {
    pub path: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
}

fn plain(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Extra {
    Extra { path: path.into(), bytes: bytes.into(), executable: false }
}

fn executable(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Extra {
    Extra { executable: true, ..plain(path, bytes) }
}

impl Format {
    pub fn name(self) -> &'static str {
        ["plain", "dmoj", "kattis", "cms"][self as usize]
    }

    /// The paths of the input and the answer of the test at `index` in the set.
    pub fn paths(self, problem: &Problem, index: usize, name: &str, subtask: usize) -> (String, String) {
        match self {
            Format::Plain | Format::Dmoj => (format!("{name}.in"), format!("{name}.out")),
            Format::Kattis => {
                ["in", "ans"].map(|ending| format!("{}/{name}.{ending}", kattis::group_folder(problem, subtask))).into()
            }
            Format::Cms => (format!("input/input{index}.txt"), format!("output/output{index}.txt")),
        }
    }

    pub fn extras(
        self,
        problem: &Problem,
        toolchain: &crate::build::Toolchain,
        tests: &[TestEntry],
    ) -> Result<Vec<Extra>> {
        match self {
            Format::Plain => problem
                .checker_program()
                .map_or(Ok(Vec::new()), |checker| sources(toolchain, checker, "checker/").or(Ok(Vec::new()))),
            Format::Dmoj => dmoj::extras(problem, toolchain, tests),
            Format::Kattis => kattis::extras(problem, toolchain),
            Format::Cms => cms::extras(problem, toolchain, tests),
        }
    }
}

/// Any text as a YAML scalar: a JSON string is one.
fn yaml_text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A program's source, first, and the headers beside it that it includes, under a folder of the package.
fn sources(toolchain: &crate::build::Toolchain, program: &Program, folder: &str) -> Result<Vec<Extra>> {
    let source = toolchain
        .source_of(program)
        .with_context(|| format!("{program} must be a source file to go into a package"))?;
    let mut names = vec![source.file_name().unwrap_or_default().to_string_lossy().into_owned()];
    let mut extras = Vec::new();
    while let Some(name) = names.get(extras.len()) {
        let text = files::read_text(&source.with_file_name(name))?;
        let path = format!("{folder}{name}");
        for line in text.lines().filter(|line| line.trim_start().starts_with('#') && line.contains("include")) {
            let Some(header) = line.split('"').nth(1).filter(|header| source.with_file_name(header).is_file()) else {
                continue;
            };
            anyhow::ensure!(
                !header.contains('/'),
                "{program} includes `{header}`; a package can only carry headers that lie beside it"
            );
            names.extend((!names.iter().any(|known| known == header)).then(|| header.to_string()));
        }
        extras.push(plain(path, text));
    }
    Ok(extras)
}

/// A testlib-style checker in C for a built-in comparison that a judge lacks.
fn comparison_source(comparison: Comparison) -> String {
    let tolerance = if let Comparison::Floats(tolerance) = comparison { tolerance } else { -1.0 };
    let settings = [
        ("EXACT", u8::from(comparison == Comparison::Exact).to_string()),
        ("BY_LINES", u8::from(comparison != Comparison::Tokens).to_string()),
        ("IGNORE_CASE", u8::from(comparison == Comparison::IgnoreCase).to_string()),
        ("TOLERANCE", format!("({tolerance:e})")),
    ];
    settings.map(|(name, value)| format!("#define {name} {value}\n")).concat() + include_str!("compare.c")
}
