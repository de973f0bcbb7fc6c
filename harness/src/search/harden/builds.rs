//! Builds the mutants, and makes sure that a copy with no mistake in it passes the set.

use super::matrix::KillMatrix;
use super::subject::Subject;
use crate::exec::{Pool, Runner, Timer};
use crate::search::copies::{Copies, Variant, complaint};
use crate::search::mutants::{Change, Mutant};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// More would make a function too long for the JVM, and slow to optimize.
const MOST_IN_ONE: usize = 100;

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
    copies: Copies<'a>,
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
        let builder = Builder { subject, copies: subject.copies(pool), matrix, timer };
        // A hunt runs each mutant thousands of times, and a script's switch would compile it anew for each.
        let shares =
            |place: &usize| subject.mutants[*place].change.can_share_a_build() && !subject.syntax.grammar.is_script;
        let (sharing, alone): (Vec<usize>, Vec<usize>) = (0..subject.mutants.len()).partition(shares);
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
        let program = self.copies.with(&mutant.change);
        Ok(match complaint(&program, runner)? {
            None => Built::Ready(Variant::whole(&program)),
            Some(_) => Built::DoesNotCompile,
        })
    }

    fn together(&self, job: &[usize], runner: &mut Runner) -> Result<Vec<(usize, Built)>> {
        let changes: Vec<&Change> = job.iter().map(|&place| &self.subject.mutants[place].change).collect();
        let mut ready = BTreeMap::new();
        for build in self.copies.together(&changes, runner, self.timer)? {
            if self.passes_the_set(&build.control(), runner)? {
                ready.extend(build.variants().map(|(member, variant)| (job[member], variant)));
            }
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
        let copy = self.copies.template.with_text(&self.subject.syntax.text);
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
