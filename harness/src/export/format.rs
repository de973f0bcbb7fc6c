//! The judges' layouts: where each test goes, and what else a package holds.

use super::package::{Package, PackageFile};
use super::{cms, dmoj, kattis, limits, statement};
use crate::load::manifest::{FIRST_LAYOUT, Manifest, TestEntry};
use crate::search::make_tests::Made;
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use crate::task::{MIB, Problem, Program};
use anyhow::Result;
use generators::Seed;

/// In this layout, all of every judge's own files were written anew.
const JUDGES_LAYOUT: u32 = 3;
/// Lists each later layout of a format, with the start of each path that it writes differently. So `--check` can tell
/// what to expect of an older package.
const LATER_LAYOUTS: &[(Format, u32, &[&str])] = &[
    (Format::Dmoj, 4, &["init.yml"]),
    (Format::Kattis, 4, &["submissions/", "data/testdata.yaml"]),
    (Format::Cms, 4, &["task.yaml"]),
    (Format::Plain, 5, &["statement/"]),
    (Format::Dmoj, 5, &["statement/"]),
    (Format::Kattis, 5, &[""]),
    (Format::Cms, 5, &["statement/", "task.yaml"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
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

pub struct LaidOut {
    pub manifest: Manifest,
    /// The set holds these files beside its tests.
    pub others: Vec<PackageFile>,
    /// Tests' files have these further paths, each given with the first.
    pub copies: Vec<(String, String)>,
}

impl Format {
    pub fn lay_out<K>(self, package: Package, seed: Seed, made: &[Made<K>]) -> Result<LaidOut> {
        let problem = package.problem;
        let mut manifest = Manifest {
            version: FORMAT_VERSION,
            problem: problem.key.clone(),
            seed: seed.0,
            format: self.to_string(),
            // A set of nothing but tests is the same in every release.
            layout: if self == Format::Plain && problem.suite.publication.documents.is_empty() {
                FIRST_LAYOUT
            } else {
                self.layout()
            },
            draws: problem.draws_version(),
            built_from: (self == Format::Cms).then(|| cms::built_from(package)).transpose()?,
            time_limit: problem.limits.time.as_secs_f64(),
            memory_limit: problem.limits.memory / MIB,
            subtasks: problem.suite.subtasks.iter().map(Into::into).collect(),
            tests: Vec::new(),
            files: Default::default(),
        };
        for (index, test) in made.iter().enumerate() {
            let [input, answer] = self.paths(problem, index, &test.name, test.subtask);
            manifest.files.insert(input.clone(), test.input_hash.clone());
            manifest.files.insert(answer.clone(), test.answer_hash.clone());
            manifest.tests.push(TestEntry {
                name: test.name.clone(),
                subtask: test.subtask,
                origin: test.origin.clone(),
                input,
                answer,
                points: test.own.points,
            });
        }
        let mut others = self.other_files(package, &manifest.tests)?;
        if self != Format::Kattis {
            others.extend(statement::files(problem)?);
        }
        manifest.files.extend(others.iter().map(|file| (file.path.clone(), files::sha256(&file.bytes))));
        let copies = if self == Format::Kattis { kattis::copies(problem, &manifest.tests)? } else { Vec::new() };
        for (copy, original) in &copies {
            manifest.files.insert(copy.clone(), manifest.files[original].clone());
        }
        Ok(LaidOut { manifest, others, copies })
    }

    fn layout(self) -> u32 {
        let later = LATER_LAYOUTS.iter().filter(|(format, ..)| *format == self);
        later.map(|&(_, layout, _)| layout).fold(JUDGES_LAYOUT, u32::max)
    }

    /// Says whether one of the judge's own files may be written differently today than in another layout.
    pub(super) fn has_changed_since(self, layout: u32, path: &str) -> bool {
        let mut later = LATER_LAYOUTS.iter().filter(|&&(format, later, _)| format == self && later > layout);
        let earliest_alike = if self == Format::Plain { FIRST_LAYOUT } else { JUDGES_LAYOUT };
        let is_all_different = !(earliest_alike..=self.layout()).contains(&layout);
        is_all_different || later.any(|(.., starts)| starts.iter().any(|start| path.starts_with(start)))
    }

    /// Gives the paths of the input and the answer of the test at `index` in the set.
    fn paths(self, problem: &Problem, index: usize, name: &str, subtask: usize) -> [String; 2] {
        match self {
            Format::Plain | Format::Dmoj => [format!("{name}.in"), format!("{name}.out")],
            Format::Kattis => {
                ["in", "ans"].map(|ending| format!("{}/{name}.{ending}", kattis::group_folder(problem, subtask)))
            }
            Format::Cms => [format!("input/input{index}.txt"), format!("output/output{index}.txt")],
        }
    }

    /// Says whether the package says which solutions are right and which are wrong.
    pub fn has_solutions(self) -> bool {
        self == Format::Kattis
    }

    /// This is worth asking before the tests are made.
    pub fn ensure_it_fits(self, package: Package) -> Result<()> {
        if self == Format::Plain { Ok(()) } else { limits::ensure_it_fits(self, package) }
    }

    fn other_files(self, package: Package, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
        match self {
            Format::Plain => {
                let copy = |program: &Program| {
                    package.sources(program, &format!("{}/", program.role)).unwrap_or_else(|error| {
                        package.events.warn(&format!("the set has no copy of its {}: {error}", program.role));
                        Vec::new()
                    })
                };
                Ok(package.problem.judges().flat_map(copy).collect())
            }
            Format::Dmoj => dmoj::files(package, tests),
            Format::Kattis => kattis::files(package, tests),
            Format::Cms => cms::files(package, tests),
        }
    }
}
