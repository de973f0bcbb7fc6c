//! Tries the model's known killers: small ones for wrong answers, and others at the bounds for time and stack.

use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::candidate::{Asking, Candidate};
use crate::search::stress::grid::Choice;
use crate::search::stress::plan::Stock;
use crate::search::stress::ration::{Claim, Risk};
use crate::search::stress::schedule::Schedule;
use crate::task::Layer;
use anyhow::Result;
use generators::{Case, Harm, Model, Size, Threat};

/// This part of the cases of a killer of wrong answers has few values over the whole range, whatever the brute did on
/// random ones.
const BOLD_SHARE: f64 = 0.4;
const BOLD_COUNTS: [usize; 3] = [1, 2, 4];

/// A slow solution has time for few cases at the bounds, but this is enough to overflow its stack or its time.
const REHEARSAL_COUNT: usize = 10_000;

struct Small<'a> {
    schedule: &'a Schedule<'a>,
    /// Each has its place among the families.
    threats: Vec<(usize, Threat)>,
    /// These families and numbers are the few small cases that are each a famous killer.
    textbook: Vec<(usize, u64)>,
}

struct AtTheBounds<'a> {
    schedule: &'a Schedule<'a>,
    cases: Vec<LargeCase>,
}

#[derive(Clone, Copy)]
struct LargeCase {
    family: usize,
    harm: Harm,
    variant: u64,
    cap: Option<usize>,
}

fn threats(model: &dyn Model) -> Vec<(usize, Threat)> {
    model.families().iter().enumerate().filter_map(|(place, family)| Some((place, family.killer?))).collect()
}

pub fn small<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    let threats = Some(threats(schedule.model()?)).filter(|threats| !threats.is_empty())?;
    let singles = |&(family, threat): &(usize, Threat)| (0..threat.singles).map(move |number| (family, number));
    Some(Box::new(Small { schedule, textbook: threats.iter().flat_map(singles).collect(), threats }))
}

pub fn at_the_bounds<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    // A solution that has no source may be in any language.
    let runtime = schedule.runtime;
    let can_hurt = |threat: &Threat| threat.victim.is_none() || runtime.is_none() || threat.victim == runtime;
    let mut threats = threats(schedule.model_for_a_program()?);
    threats.retain(|(_, threat)| threat.harm != Harm::Mistake && can_hurt(threat));
    let mut cases = Vec::new();
    for (family, Threat { harm, variants, .. }) in threats {
        cases.extend((0..variants).map(|variant| LargeCase { family, harm, variant, cap: None }));
        let rehearsed = if harm == Harm::Slowness { 1..variants } else { 0..0 };
        cases.extend(rehearsed.map(|variant| LargeCase { family, harm, variant, cap: Some(REHEARSAL_COUNT) }));
    }
    cases.sort_by_key(|case| (!case.is_always_run(), case.variant));
    Some(Box::new(AtTheBounds { schedule, cases }))
}

impl Strategy for Small<'_> {
    fn name(&self) -> String {
        "known killers".into()
    }

    fn layer(&self) -> Layer {
        Layer::Killers
    }

    fn stock(&self) -> Stock {
        Stock::endless((self.textbook.len() + self.threats.len()) as u64)
    }

    fn batch(&mut self, _: TimeSlice, _: &mut Pool, _: u64) -> Result<Batch<'_>> {
        Ok(Batch::Lazy(Box::new(|_, number| self.candidate(number))))
    }
}

impl Small<'_> {
    fn candidate(&self, number: u64) -> Candidate {
        let (family, case, risk) = match self.textbook.get(number as usize) {
            Some(&(family, variant)) => {
                (family, Case { cap: Some(1), ..self.schedule.plan.case(Size::Tiny, variant) }, Risk::Prized)
            }
            None => self.in_turn(number - self.textbook.len() as u64),
        };
        Candidate::drawn(Case { family: Some(family), ..case }, Asking::Rationed(Claim { kind: family, risk }))
    }

    fn in_turn(&self, number: u64) -> (usize, Case, Risk) {
        let round = number / self.threats.len() as u64;
        let (family, threat) = self.threats[number as usize % self.threats.len()];
        if threat.harm == Harm::Mistake && Choice::Bold.of(round) < BOLD_SHARE {
            let cap = Some(BOLD_COUNTS[Choice::Row.among(BOLD_COUNTS.len(), round)]);
            return (family, Case { cap, ..self.schedule.plan.case(Size::Tiny, round) }, Risk::Bold);
        }
        (family, Case { number: round, ..self.schedule.affordable_case(number) }, Risk::Affordable)
    }
}

impl Strategy for AtTheBounds<'_> {
    fn name(&self) -> String {
        "known killers".into()
    }

    fn layer(&self) -> Layer {
        Layer::Killers
    }

    fn stock(&self) -> Stock {
        let at_least = self.cases.iter().filter(|case| case.is_always_run()).count();
        Stock { cases: self.cases.len() as u64, at_least: at_least as u64 }
    }

    fn batch(&mut self, _: TimeSlice, _: &mut Pool, _: u64) -> Result<Batch<'_>> {
        Ok(Batch::Lazy(Box::new(|_, number| {
            let LargeCase { family, harm, variant, cap } = self.cases[number as usize];
            let case = Case { family: Some(family), cap, ..self.schedule.plan.case(Size::Max, variant) };
            Candidate::drawn(case, self.schedule.asking_at_the_bounds(family, harm == Harm::Slowness))
        })))
    }
}

impl LargeCase {
    fn is_always_run(&self) -> bool {
        self.variant == 0 || self.cap.is_some()
    }
}
