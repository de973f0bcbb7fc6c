//! The one gate that every new test passes.

use super::Search;
use super::builds::Builds;
use super::ledger::{Entry, Ledger, Victim};
use super::specimen::{Specimen, Suspect};
use super::witnesses::Testimony;
use crate::assess::refusal;
use crate::exec::Pool;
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
        if objection_of_a_subtask(problem, runner, subtask, &input)?.is_some()
            || refusal(problem, runner, &input)?.is_some()
        {
            return Ok(None);
        }
        let Some(specimen) = Specimen::answered(problem, input, origin.into(), runner)? else { return Ok(None) };
        if !specimen.has_a_sound_answer(runner)? {
            return Ok(None);
        }
        let specimen = Specimen { answer: files::normalized(specimen.answer.to_vec()).into(), ..specimen };
        if let Some(trusted) = problem.trusted()
            && let Assessment::Failed(failure) = specimen.assess(&Suspect::whole(trusted), runner, problem.limits)?
        {
            self.witnesses.report(trusted, &failure, runner)?;
            return Ok(None);
        }
        let testimony = self.witnesses.hear(&specimen, subtask, runner)?;
        let is_unconfirmed = testimony == Testimony::Lacking;
        let entry = Entry { specimen, subtask, is_added: true, is_unconfirmed, kills: BTreeMap::new() };
        Ok((testimony != Testimony::Against).then_some(entry))
    }
}

/// Notes which of its subtask's survivors a new test kills clearly. A slow one is waited for only if nothing else kills it.
pub fn try_mutants(entry: &mut Entry, builds: &Builds, pool: &mut Pool, ledger: &Ledger) -> Result<()> {
    let (specimen, mutants) = (&entry.specimen, &ledger.survivors_of_the_set(entry.subtask));
    let is_fair = pool.map(&builds.controls, |control, runner| specimen.passes_as_a_control(control, runner))?;
    if is_fair.contains(&false) {
        return Ok(());
    }
    let verdicts = pool.map(mutants, |&place, runner| {
        let (victim, suspect) = (Victim::Mutant(place), &builds.ready[&place]);
        let is_needed = !ledger.is_killed(&victim, Some(entry.subtask));
        if !is_needed && ledger.is_slow(&victim) {
            return Ok(None);
        }
        match specimen.kills(suspect, &mut runner.unaudited(), specimen.leash())? {
            None => Ok(None),
            Some(Verdict::TimeLimit) if !is_needed => Ok(None),
            Some(_) => specimen.kills_clearly(suspect, runner, specimen.limits_of_a_mutant()),
        }
    })?;
    let killed = mutants.iter().zip(verdicts).filter_map(|(&place, verdict)| Some((Victim::Mutant(place), verdict?)));
    entry.kills.extend(killed);
    Ok(())
}
