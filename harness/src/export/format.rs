//! The judges' layouts: where each test goes, and what else a package holds.

use super::kattis::Version;
use super::package::{FileKind, Package, PackageFile};
use super::{cms, dmoj, kattis, limits, statement};
use crate::exec::Pool;
use crate::load::manifest::{FIRST_LAYOUT, Manifest, TestEntry};
use crate::search::make_tests::{Made, as_set};
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use crate::task::{Content, MIB, Program};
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
    (Format::Kattis2025, 5, &[""]),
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
    /// A Kattis problem package, version 2025-09
    #[value(name = "kattis-2025-09")]
    #[strum(to_string = "kattis-2025-09")]
    Kattis2025,
    /// A CMS italy_yaml task
    Cms,
}

pub struct LaidOut {
    pub manifest: Manifest,
    /// The set holds these files beside its tests.
    pub others: Vec<PackageFile>,
}

impl Format {
    fn lay_out<K>(self, package: Package, seed: Seed, made: &[Made<K>]) -> Result<LaidOut> {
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
            let [input, answer] = self.paths(package, index, &test.name, test.subtask);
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
        match self.kattis_version() {
            Some(version) => {
                let link = |(path, target)| PackageFile::new(FileKind::Link, path, target);
                others.extend(kattis::links(package, version, &manifest.tests)?.into_iter().map(link));
            }
            None => others.extend(statement::files(problem)?),
        }
        manifest.files.extend(others.iter().map(|file| (file.path.clone(), files::sha256(&file.bytes))));
        hash_the_links(&mut manifest, &others);
        Ok(LaidOut { manifest, others })
    }

    /// Lays a set out after it has run what the format needs to know. `content` finds the tests' bytes.
    pub fn judge_and_lay_out<K>(
        self,
        package: Package,
        pool: &mut Pool,
        seed: Seed,
        made: &[Made<K>],
        content: impl Fn(&K) -> Content,
    ) -> Result<LaidOut> {
        let Some(version) = self.kattis_version() else { return self.lay_out(package, seed, made) };
        let set = &as_set(package.problem, made, content);
        let submissions = &kattis::place_solutions(package, version, pool, set)?;
        let dialogues = &kattis::dialogues(package, pool, set)?;
        self.lay_out(Package { submissions, dialogues, ..package }, seed, made)
    }

    fn kattis_version(self) -> Option<Version> {
        match self {
            Format::Kattis => Some(Version::Legacy),
            Format::Kattis2025 => Some(Version::Later),
            Format::Plain | Format::Dmoj | Format::Cms => None,
        }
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
    fn paths(self, package: Package, index: usize, name: &str, subtask: usize) -> [String; 2] {
        match self {
            Format::Plain | Format::Dmoj => [format!("{name}.in"), format!("{name}.out")],
            Format::Kattis | Format::Kattis2025 => {
                ["in", "ans"].map(|ending| format!("{}/{name}.{ending}", kattis::group_folder(package, subtask)))
            }
            Format::Cms => [format!("input/input{index}.txt"), format!("output/output{index}.txt")],
        }
    }

    pub fn is_kattis(self) -> bool {
        self.kattis_version().is_some()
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
            Format::Kattis => kattis::files(package, Version::Legacy, tests),
            Format::Kattis2025 => kattis::files(package, Version::Later, tests),
            Format::Cms => cms::files(package, tests),
        }
    }
}

/// A link reads as its target, and so has that one's hash.
pub(super) fn hash_the_links(manifest: &mut Manifest, others: &[PackageFile]) {
    for file in others {
        let hash = file.link_target().and_then(|target| manifest.files.get(target)).cloned();
        manifest.files.extend(hash.map(|hash| (file.path.clone(), hash)));
    }
}
