//! What contestants are shown of the samples. An interactor's input is its secret, so there they see a dialogue.

use super::Version;
use crate::assess::Submission;
use crate::exec::Pool;
use crate::export::package::{FileKind, Package, PackageFile};
use crate::export::statement::untouched;
use crate::load::manifest::TestEntry;
use crate::search::score::problem_of;
use crate::task::{Assessment, Dialogue, SAMPLES, Speaker, TestSet};
use anyhow::{Context, Result, bail};

const INTERACTION: &str = ".interaction";

/// Has a right solution play each sample that the problem has no dialogue for.
pub fn dialogues(package: Package, pool: &mut Pool, set: &TestSet) -> Result<Vec<(usize, Dialogue)>> {
    let problem = package.problem;
    let has_one = |name: &str| {
        problem.suite.publication.shown_samples.iter().any(|(own, _)| *own == format!("{name}{INTERACTION}"))
    };
    let mut dialogues = Vec::new();
    for (place, test) in set.tests.iter().enumerate() {
        if !problem.is_interactive() || test.subtask != SAMPLES || has_one(&test.name) {
            continue;
        }
        let right =
            problem.reference().into_iter().chain(problem.suite.right_solutions()).find(|it| pool.can_build(it));
        let right =
            right.context("a sample of an interactive problem is shown as a dialogue; give a --solution to play it")?;
        let (problem, answer) =
            (&problem_of(problem, set, test), test.answer.as_ref().map(|it| it.load()).transpose()?);
        let (input, limits) = (test.input.load()?, problem.trusted_limits());
        let assessment =
            Submission::new(problem, right).assess_against(&mut pool.fresh(), &input, answer.as_deref(), limits)?;
        if let Assessment::Failed(failure) = &assessment {
            bail!(
                "{right} gets {} on the sample {}, so there is no dialogue to show",
                failure.verdict().code(),
                test.name
            );
        }
        dialogues.extend(assessment.run().dialogue.clone().map(|dialogue| (place, *dialogue)));
    }
    Ok(dialogues)
}

pub fn shown(package: Package, version: Version, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let base_of = |test: &TestEntry| test.input.trim_end_matches(".in").to_string();
    let mut files = Vec::new();
    for (name, content) in &package.problem.suite.publication.shown_samples {
        let own = tests
            .iter()
            .find_map(|test| Some((test, name.strip_prefix(&test.origin).filter(|rest| rest.starts_with('.'))?)));
        if version == Version::Later || name.ends_with(INTERACTION) {
            files
                .push(untouched(own.map_or(format!("data/{name}"), |(test, ending)| base_of(test) + ending), content)?);
        }
    }
    for (place, dialogue) in package.dialogues {
        files.push(PackageFile::new(FileKind::Recording, base_of(&tests[*place]) + INTERACTION, interaction(dialogue)));
    }
    // Without these, the later version offers the test's own files for download.
    let mut downloads = Vec::new();
    for file in files.iter().filter(|_| version == Version::Later) {
        let Some(base) = file.path.strip_suffix(INTERACTION) else { continue };
        for (ending, mark) in [(".in.download", b'<'), (".ans.download", b'>')] {
            let lines = file.bytes.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(&[mark]));
            let download =
                PackageFile::new(FileKind::Recording, format!("{base}{ending}"), Vec::from_iter(lines).concat());
            downloads.extend(files.iter().all(|known| known.path != download.path).then_some(download));
        }
    }
    files.extend(downloads);
    Ok(files)
}

fn interaction(dialogue: &Dialogue) -> Vec<u8> {
    let marked = |(speaker, line): (Speaker, &[u8])| [speaker.mark().as_bytes(), line, b"\n"].concat();
    dialogue.lines().flat_map(marked).collect()
}
