//! Which of the model's known killers a case number stands for.

use super::grid::Choice;
use super::plan::Stock;
use super::ration::{Claim, Standing};
use super::schedule::{Asking, Schedule, Scheduled};
use generators::{Case, Family, Harm, Runtime, Size, Threat};

/// Of the cases of a killer of wrong answers, those that have few values over the whole range, whatever the brute did
/// on random ones.
const BOLD_SHARE: f64 = 0.4;
const BOLD_COUNTS: [usize; 3] = [1, 2, 4];

/// A slow solution has time for few cases at the bounds, but this is enough to overflow its stack or its time.
const REHEARSAL_COUNT: usize = 10_000;

pub struct Killers {
    /// With their places among the families.
    all: Vec<(usize, Threat)>,
    /// The families and the numbers of the few small cases that are each a famous killer.
    textbook: Vec<(usize, u64)>,
    large: Vec<Large>,
}

#[derive(Clone, Copy)]
struct Large {
    family: usize,
    harm: Harm,
    variant: u64,
    cap: Option<usize>,
}

impl Killers {
    /// Without a `runtime`, the solution may be in any language.
    pub fn new(families: &[Family], runtime: Option<Runtime>) -> Killers {
        let threats = families.iter().enumerate().filter_map(|(place, family)| Some((place, family.killer?)));
        let all: Vec<(usize, Threat)> = threats.collect();
        let can_hurt = |threat: &Threat| threat.victim.is_none() || runtime.is_none() || threat.victim == runtime;
        let needs_the_bounds = all.iter().filter(|(_, threat)| threat.harm != Harm::Mistake && can_hurt(threat));
        let mut large = Vec::new();
        for &(family, Threat { harm, variants, .. }) in needs_the_bounds {
            large.extend((0..variants).map(|variant| Large { family, harm, variant, cap: None }));
            let rehearsed = if harm == Harm::Slowness { 1..variants } else { 0..0 };
            large.extend(rehearsed.map(|variant| Large { family, harm, variant, cap: Some(REHEARSAL_COUNT) }));
        }
        large.sort_by_key(|case| (!case.is_always_run(), case.variant));
        let singles = |&(family, threat): &(usize, Threat)| (0..threat.singles).map(move |number| (family, number));
        Killers { textbook: all.iter().flat_map(singles).collect(), all, large }
    }

    pub fn small_stock(&self) -> Stock {
        if self.all.is_empty() { Stock::NONE } else { Stock::endless((self.textbook.len() + self.all.len()) as u64) }
    }

    pub fn stock_at_the_bounds(&self) -> Stock {
        let at_least = self.large.iter().filter(|case| case.is_always_run()).count();
        Stock { cases: self.large.len() as u64, at_least: at_least as u64 }
    }

    pub fn small(&self, schedule: &Schedule, number: u64) -> Scheduled {
        let (family, case, standing) = match self.textbook.get(number as usize) {
            Some(&(family, variant)) => {
                (family, Case { cap: Some(1), ..schedule.plan.case(Size::Tiny, variant) }, Standing::Prized)
            }
            None => self.in_turn(schedule, number - self.textbook.len() as u64),
        };
        let claim = Claim { kind: family, standing };
        Scheduled::drawn(Case { family: Some(family), ..case }, Asking::Rationed(claim))
    }

    fn in_turn(&self, schedule: &Schedule, number: u64) -> (usize, Case, Standing) {
        let (round, turn) = (number / self.all.len() as u64, number as usize % self.all.len());
        let (family, threat) = self.all[turn];
        if threat.harm == Harm::Mistake && Choice::Bold.of(round) < BOLD_SHARE {
            let cap = Some(BOLD_COUNTS[Choice::Row.among(BOLD_COUNTS.len(), round)]);
            return (family, Case { cap, ..schedule.plan.case(Size::Tiny, round) }, Standing::Bold);
        }
        (family, Case { number: round, ..schedule.affordable_case(number) }, Standing::Affordable)
    }

    pub fn at_the_bounds(&self, schedule: &Schedule, number: u64) -> Scheduled {
        let Large { family, harm, variant, cap } = self.large[number as usize];
        let case = Case { family: Some(family), cap, ..schedule.plan.case(Size::Max, variant) };
        Scheduled::drawn(case, schedule.asking_at_the_bounds(family, harm == Harm::Slowness))
    }
}

impl Large {
    fn is_always_run(&self) -> bool {
        self.variant == 0 || self.cap.is_some()
    }
}
