//! Builds the mutants: many in one program where a running program can choose, and the others one by one.

use super::matrix::KillMatrix;
use super::subject::Subject;
use super::test_case::Variant;
use crate::build::{DoesNotCompile, SEED_MARK};
use crate::exec::{Pool, Runner, Timer};
use crate::search::mutants::{Mutant, Switched, switched};
use crate::task::Program;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};

/// More would make a function too long for the JVM, and slow to optimize.
const MOST_IN_ONE: usize = 100;
/// A shared build is tried again without the mutants that the compiler complains of, but not for ever.
const MOST_ATTEMPTS: usize = 12;

#[derive(Default)]
pub struct Builds {
    /// The keys are the mutants' places.
    pub ready: BTreeMap<usize, Variant>,
    /// These are the shared builds, with no mutant chosen.
    pub controls: Vec<Variant>,
    pub not_compiling: usize,
}

struct Builder<'a> {
    subject: &'a Subject,
    matrix: &'a KillMatrix,
    timer: &'a Timer,
}

enum Built {
    Ready(Variant),
    /// It may still work in a build of its own.
    Unshared,
    DoesNotCompile,
    NoTime,
}

impl Builds {
    pub fn of(subject: &Subject, pool: &mut Pool, matrix: &KillMatrix, timer: &Timer) -> Result<Builds> {
        let builder = Builder { subject, matrix, timer };
        let (sharing, alone): (Vec<usize>, Vec<usize>) =
            (0..subject.mutants.len()).partition(|&place| subject.mutants[place].can_share_a_build());
        let group_size = sharing.len().div_ceil(sharing.len().div_ceil(MOST_IN_ONE).max(1)).max(1);
        let mut jobs: Vec<Vec<usize>> = sharing.chunks(group_size).map(Vec::from).collect();
        jobs.extend(alone.into_iter().map(|place| vec![place]));
        pool.events().phase("compiling mutants", Some(subject.mutants.len() as u64));
        let mut builds = Builds::default();
        while !jobs.is_empty() {
            let results = pool.map(&std::mem::take(&mut jobs), |job, runner| builder.build(job, runner))?;
            for (place, built) in results.into_iter().flatten() {
                match built {
                    Built::Ready(variant) => drop(builds.ready.insert(place, variant)),
                    Built::Unshared => jobs.push(vec![place]),
                    Built::DoesNotCompile => builds.not_compiling += 1,
                    Built::NoTime => {}
                }
            }
        }
        let firsts = builds.ready.values().filter(|variant| variant.number == Some(1));
        builds.controls = firsts.map(|first| Variant { number: Some(0), ..first.clone() }).collect();
        if builds.controls.is_empty() && (!builds.ready.is_empty() || builds.not_compiling > 0) {
            builder.ensure_a_copy_works(&mut pool.solo())?;
        }
        Ok(builds)
    }
}

impl Builder<'_> {
    fn build(&self, job: &[usize], runner: &mut Runner) -> Result<Vec<(usize, Built)>> {
        let results = match job {
            _ if self.timer.is_up() => job.iter().map(|&place| (place, Built::NoTime)).collect(),
            &[place] => vec![(place, self.alone(&self.subject.mutants[place], runner)?)],
            _ => self.together(job, runner)?,
        };
        results.iter().filter(|(_, built)| !matches!(built, Built::Unshared)).for_each(|_| runner.events().step());
        Ok(results)
    }

    fn alone(&self, mutant: &Mutant, runner: &mut Runner) -> Result<Built> {
        let program = self.subject.copy(mutant.source(&self.subject.syntax), Vec::new())?;
        Ok(match complaint(&program, runner)? {
            None => Built::Ready(Variant::whole(&program)),
            Some(_) => Built::DoesNotCompile,
        })
    }

    fn together(&self, job: &[usize], runner: &mut Runner) -> Result<Vec<(usize, Built)>> {
        let (mut ready, mut groups) = (BTreeMap::new(), vec![job.to_vec()]);
        for _ in 0..MOST_ATTEMPTS {
            let Some(group) = groups.pop().filter(|_| !self.timer.is_up()) else { break };
            let mutants: Vec<&Mutant> = group.iter().map(|&place| &self.subject.mutants[place]).collect();
            let Switched { text, lines } = switched(&self.subject.syntax, &mutants);
            // Where a generator gets its seed, this gets the mutant's number, so one server runs them all.
            let program = self.subject.copy(text, vec![SEED_MARK.into()])?;
            let numbered = |number| Variant { program: program.clone(), number: Some(number) };
            let Some(said) = complaint(&program, runner)? else {
                if self.passes_the_set(&numbered(0), runner)? {
                    ready.extend(group.into_iter().zip((1..).map(numbered)));
                }
                continue;
            };
            let blamed = lines_with_errors(&said, &self.subject.extension());
            let blameless = group.iter().zip(lines).filter(|(_, own)| blamed.range(own.clone()).next().is_none());
            let rest: Vec<usize> = blameless.map(|(&place, _)| place).collect();
            let part_size = if rest.len() < group.len() { rest.len() } else { rest.len().div_ceil(2) };
            groups.extend(rest.chunks(part_size.max(1)).filter(|part| part.len() > 1).map(Vec::from));
        }
        Ok(job.iter().map(|&place| (place, ready.remove(&place).map_or(Built::Unshared, Built::Ready))).collect())
    }

    fn passes_the_set(&self, unchanged: &Variant, runner: &mut Runner) -> Result<bool> {
        for entry in &self.matrix.entries {
            if !entry.test_case.passes_as_a_control(unchanged, runner)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// If it did not, every mutant would seem killed, or seem not to compile.
    fn ensure_a_copy_works(&self, runner: &mut Runner) -> Result<()> {
        let copy = self.subject.copy(self.subject.syntax.text.clone(), Vec::new())?;
        let said = complaint(&copy, runner)?;
        let needs = self.subject.syntax.grammar.dependencies;
        ensure!(
            said.is_none() && self.passes_the_set(&Variant::whole(&copy), runner)?,
            "a copy of {} does not work away from the {needs} around it; give one that stands alone as --solution{}",
            self.subject.name,
            said.unwrap_or_default()
        );
        Ok(())
    }
}

/// Says what the compiler says, if it refuses the program.
pub fn complaint(program: &Program, runner: &mut Runner) -> Result<Option<String>> {
    let Err(error) = runner.build(program) else { return Ok(None) };
    error.downcast_ref::<DoesNotCompile>().map(|said| Some(said.to_string())).ok_or(error)
}

/// Compilers write a place as `a.cpp:12:5`, on the line of the word `error` or on one after it.
fn lines_with_errors(said: &str, extension: &str) -> BTreeSet<usize> {
    let (mut lines, mut is_in_an_error, sign) = (BTreeSet::new(), false, format!(".{extension}:"));
    for line in said.lines() {
        if line.contains("error") || line.contains("warning") || line.contains("note:") {
            is_in_an_error = line.contains("error");
        }
        if is_in_an_error || line.contains("required from here") {
            lines.extend(line.split_once(&sign).and_then(|(_, place)| place.split(':').next()?.parse::<usize>().ok()));
        }
    }
    lines
}
