//! The one gate that every new test passes.

use super::Search;
use super::builds::Builds;
use super::cross_check::Agreement;
use super::matrix::{Entry, KillMatrix, Target};
use super::test_case::TestCase;
use crate::assess::refusal;
use crate::exec::Pool;
use crate::search::copies::Variant;
use crate::search::make_tests::objection_of_a_subtask;
use crate::system::files;
use crate::task::{Assessment, Verdict};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;

impl Search<'_> {
    /// It is valid wherever it will count, has its answer from a fresh process, and every right solution passes it.
    /// The entry has no kills yet.
    pub fn admit(&self, input: &[u8], origin: &str, subtask: usize, pool: &mut Pool) -> Result<Option<Entry>> {
        let (problem, runner) = (&Arc::new(self.task.problem.within(Some(subtask))?), &mut pool.fresh());
        let Ok(input) = problem.cleaned(input.into(), &origin) else { return Ok(None) };
        if self.task.breaks_the_statement(&input)
            || objection_of_a_subtask(problem, runner, subtask, &input)?.is_some()
            || refusal(problem, runner, &input)?.is_some()
        {
            return Ok(None);
        }
        let Some(test_case) = TestCase::answered(problem, input, origin.into(), runner)? else { return Ok(None) };
        if !test_case.has_a_sound_answer(runner)? {
            return Ok(None);
        }
        let test_case = TestCase { answer: files::normalized(test_case.answer.to_vec()).into(), ..test_case };
        if let Some(trusted) = problem.trusted()
            && let Assessment::Failed(failure) = test_case.assess(&Variant::whole(trusted), runner, problem.limits)?
        {
            self.cross_checker.report(trusted, &failure, runner)?;
            return Ok(None);
        }
        let agreement = self.cross_checker.check(&test_case, subtask, runner)?;
        let is_unconfirmed = agreement == Agreement::Lacking;
        let flat = self.flat_in(&test_case.input);
        let entry = Entry { test_case, subtask, is_added: true, is_unconfirmed, flat, kills: BTreeMap::new() };
        Ok((agreement != Agreement::Refuted).then_some(entry))
    }
}

/// Notes which of its subtask's survivors a new test kills clearly. A slow one is waited for only if nothing else kills it.
pub fn try_mutants(entry: &mut Entry, builds: &Builds, pool: &mut Pool, matrix: &KillMatrix) -> Result<()> {
    let (test_case, mutants) = (&entry.test_case, &matrix.survivors_of_the_set(entry.subtask));
    let is_fair = pool.map(&builds.controls, |control, runner| test_case.passes_as_a_control(control, runner))?;
    if is_fair.contains(&false) {
        return Ok(());
    }
    let verdicts = pool.map(mutants, |&place, runner| {
        let (target, variant) = (Target::Mutant(place), &builds.ready[&place]);
        let is_needed = matrix.wants_a_killer(&target, entry.subtask, &entry.flat);
        // Which of the set's own tests a mutant met depends on timing, so only the new ones are looked at.
        let is_slow = matrix.added().any(|entry| entry.kills.get(&target) == Some(&Verdict::TimeLimit));
        if !is_needed && is_slow {
            return Ok(None);
        }
        match test_case.kills(variant, &mut runner.unaudited(), test_case.short_limits())? {
            None => Ok(None),
            Some(Verdict::TimeLimit) if !is_needed => Ok(None),
            Some(_) => test_case.kills_clearly(variant, runner, test_case.limits_of_a_mutant()),
        }
    })?;
    let killed = mutants.iter().zip(verdicts).filter_map(|(&place, verdict)| Some((Target::Mutant(place), verdict?)));
    entry.kills.extend(killed);
    Ok(())
}

/// A test that was made for one slip must not displace a rich one that kills the same mutants.
pub fn add_for_its_own_sake(mut entry: Entry, builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
    let own_targets = std::mem::take(&mut entry.kills);
    try_mutants(&mut entry, builds, pool, matrix)?;
    entry.kills.retain(|target, _| matrix.wants_a_killer(target, entry.subtask, &entry.flat));
    entry.kills.extend(own_targets);
    matrix.entries.push(entry);
    Ok(())
}
