//! Finds the reasons why a run that found nothing may have missed something.

use super::campaign::Plan;
use super::evidence::{Evidence, is_short};
use super::inputless::is_inputless;
use super::stress::Progress;
use crate::task::{Answers, Doubt, Problem, Remedy, ValidatorRefusal};
use generators::Size;

/// With fewer, a bug that shows on one input in twenty is missed too often.
const ENOUGH_CASES: u64 = 100;
/// Among fewer cases, equal answers may be chance.
const CASES_TO_VARY: u64 = 30;
/// A generator that repeats itself this often, with fewer inputs than this in all, tries next to nothing.
const MANY_REPEATS: usize = 4;
const FEW_INPUTS: usize = 20;

#[derive(Default)]
pub struct Doubts {
    /// Each of these makes the run inconclusive.
    pub decisive: Vec<Doubt>,
    /// These follow from a run that was narrowed on purpose, or from a naive brute.
    pub minor: Vec<Doubt>,
}

impl Doubts {
    /// This is for inputs that were given, and not drawn.
    pub fn of_given(problem: &Problem, evidence: &Evidence) -> Doubts {
        Doubts { decisive: Vec::from_iter(lack_of_answers(problem, evidence)), minor: Vec::new() }
    }

    /// A saved case has failed before, so one that cannot be checked now may fail still.
    pub fn add_of_saved(&mut self, problem: &Problem, saved: &Evidence) {
        let unanswered = saved.cases - saved.compared;
        if unanswered > 0 && problem.reference().is_some() {
            self.minor.push(Doubt::UnansweredSavedCases(unanswered));
        }
    }

    pub fn of_search(problem: &Problem, plan: &Plan, progress: &Progress, is_interrupted: bool) -> Doubts {
        let evidence = &progress.evidence;
        let mut doubts = Doubts::default();
        if !plan.seeks_the_slowest() {
            doubts.decisive.extend(lack_of_answers(problem, evidence));
        }
        // A subtask may have only a few inputs.
        doubts.add(repeated_inputs(problem, progress), plan.subtask.is_none() || progress.distinct_inputs().1 == 1);
        // The validator of a subtask is there to refuse the inputs of the others.
        doubts.add(refusals(problem, progress), plan.subtask.is_none());
        let is_about_one_kind = plan.family.is_some() || plan.subtask.is_some() || plan.size.is_some();
        let should_vary = !is_about_one_kind && !plan.seeks_the_slowest() && evidence.compared >= CASES_TO_VARY;
        if doubts.decisive.is_empty() {
            doubts.add(repeated_answers(evidence), should_vary);
        }
        if doubts.decisive.is_empty() {
            if !matches!(problem.answers, Answers::None) {
                doubts.minor.extend(few_cases(evidence, is_interrupted));
            }
            let still_owed = progress.course.still_owed;
            let untried = (still_owed > 0).then_some(Doubt::NoTimeForTheHardest { cases: still_owed });
            doubts.minor.extend(untried.or_else(|| short_of_the_bounds(problem, plan, evidence, is_interrupted)));
        }
        doubts
    }

    fn add(&mut self, doubt: Option<Doubt>, is_decisive: bool) {
        if is_decisive { &mut self.decisive } else { &mut self.minor }.extend(doubt);
    }
}

fn lack_of_answers(problem: &Problem, evidence: &Evidence) -> Option<Doubt> {
    match (&problem.answers, evidence.cases.saturating_sub(evidence.compared)) {
        (Answers::None, 1..) => Some(Doubt::NoBrute),
        (Answers::CheckerAlone, cases @ 1..) => Some(Doubt::CheckerNeedsAnswers { cases }),
        _ => None,
    }
}

fn repeated_inputs(problem: &Problem, progress: &Progress) -> Option<Doubt> {
    let (seeds, distinct) = progress.distinct_inputs();
    let is_constant = distinct == 1 && seeds > 1;
    if is_inputless(problem) {
        return is_constant.then_some(Doubt::SameDialogue);
    }
    let hardly_varies = (1..FEW_INPUTS).contains(&distinct) && distinct * MANY_REPEATS <= seeds;
    (is_constant || hardly_varies).then_some(Doubt::FewInputs { distinct: distinct as u64, seeds: seeds as u64 })
}

fn refusals(problem: &Problem, Progress { vetting, evidence, .. }: &Progress) -> Option<Doubt> {
    let is_of_a_generator = !problem.generators().is_empty();
    let refusal = ValidatorRefusal { words: vetting.last_refusal.clone(), is_of_a_generator };
    if vetting.refuses_most() {
        return Some(Doubt::MostRefused { refused: vetting.refused, drawn: vetting.drawn, refusal });
    }
    // Long inputs may break a rule on their total, while each count still gets to its bound.
    let has_reached_the_bounds = !is_of_a_generator && !evidence.largest.counts.iter().any(is_short);
    (vetting.refuses_the_large() && !has_reached_the_bounds).then_some(Doubt::LargeRefused(refusal))
}

fn repeated_answers(evidence: &Evidence) -> Option<Doubt> {
    let (answer, others) = evidence.answers.dominant()?;
    Some(if answer.is_empty() { Doubt::EmptyAnswers } else { Doubt::SameAnswers { commonest: answer.into(), others } })
}

fn few_cases(&Evidence { cases, compared, .. }: &Evidence, is_interrupted: bool) -> Option<Doubt> {
    let remedy = if cases > 2 * compared {
        Remedy::SpareTheBrute
    } else if is_interrupted {
        Remedy::LetItRun
    } else {
        Remedy::RunLonger
    };
    (compared < ENOUGH_CASES).then_some(Doubt::FewCases { compared, remedy })
}

fn short_of_the_bounds(problem: &Problem, plan: &Plan, evidence: &Evidence, is_interrupted: bool) -> Option<Doubt> {
    let aims_at_the_bounds =
        problem.generators().is_empty() && plan.subtask.is_none() && plan.size.is_none_or(|size| size == Size::Max);
    let widest = evidence.largest.counts.iter().max_by_key(|count| (count.bound, count.largest));
    let mut measures = widest.into_iter().chain(&evidence.largest.products).chain(&evidence.largest.lists);
    let count = measures.find(|count| aims_at_the_bounds && is_short(count))?.clone();
    let remedy = if is_interrupted {
        Remedy::LetItRun
    } else if plan.cases.is_some() && plan.size.is_none() {
        Remedy::AskForTheBounds
    } else {
        Remedy::UseAGenerator
    };
    Some(Doubt::ShortOfBound { count, remedy })
}
