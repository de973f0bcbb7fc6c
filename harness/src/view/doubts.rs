//! Why a run that found nothing may have missed something, each with what to change.

use super::style::NOTICE;
use super::text::{clipped, counted, grouped, visible};
use crate::search::evidence::{Evidence, is_short};
use crate::search::inputless::is_inputless;
use crate::search::stress::{Plan, Progress};
use crate::system::interrupt;
use crate::task::{Answers, Problem};
use generators::{Count, Size};

pub const INCONCLUSIVE: &str = "INCONCLUSIVE";
/// With fewer, a bug that shows on one input in twenty is missed too often.
const ENOUGH_CASES: u64 = 100;
/// Among fewer cases, equal answers may be chance.
const CASES_TO_VARY: u64 = 30;
/// A generator that repeats itself this often, with fewer inputs than this in all, tries next to nothing.
const MANY_REPEATS: usize = 4;
const FEW_INPUTS: usize = 20;
const ANSWER_WIDTH: usize = 20;

#[derive(Default)]
pub struct Doubts {
    /// Each makes the run inconclusive.
    pub decisive: Vec<String>,
    /// What follows from a run that was narrowed on purpose, or from a naive brute.
    pub minor: Vec<String>,
}

/// What an inconclusive report opens with.
pub fn headlines(reasons: &[String]) -> String {
    reasons.iter().map(|reason| format!("{NOTICE}{INCONCLUSIVE}{NOTICE:#}: {}\n", visible(reason.as_bytes()))).collect()
}

impl Doubts {
    pub fn all(&self) -> Vec<String> {
        [&self.decisive[..], &self.minor].concat()
    }

    pub fn minor_lines(&self) -> String {
        let line = |doubt: &String| format!("{NOTICE}this shows little{NOTICE:#}: {}\n", visible(doubt.as_bytes()));
        self.minor.iter().map(line).collect()
    }

    /// For inputs that were given, and not drawn.
    pub fn of_given(problem: &Problem, evidence: &Evidence) -> Doubts {
        Doubts { decisive: Vec::from_iter(lack_of_answers(problem, evidence)), minor: Vec::new() }
    }

    /// A saved case has failed before, so one that cannot be checked now may fail still.
    pub fn add_of_saved(&mut self, problem: &Problem, saved: &Evidence) {
        let unanswered = saved.cases - saved.compared;
        if unanswered > 0 && problem.reference().is_some() {
            let cases = counted(unanswered, "saved case");
            self.minor.push(format!(
                "{cases} had no answer to compare with; if the brute ran out of time, try --brute-time-limit"
            ));
        }
    }

    pub fn of_search(problem: &Problem, plan: &Plan, progress: &Progress) -> Doubts {
        let (evidence, mut doubts) = (&progress.evidence, Doubts::default());
        if !plan.seeks_the_slowest {
            doubts.decisive.extend(lack_of_answers(problem, evidence));
        }
        // A subtask may have only a few inputs.
        doubts.add(repeated_inputs(problem, progress), plan.subtask.is_none() || progress.distinct_inputs().1 == 1);
        // The validator of a subtask is there to refuse the inputs of the others.
        doubts.add(refusals(problem, progress), plan.subtask.is_none());
        let is_about_one_kind = plan.family.is_some() || plan.subtask.is_some() || plan.size.is_some();
        let should_vary = !is_about_one_kind && !plan.seeks_the_slowest && evidence.compared >= CASES_TO_VARY;
        if doubts.decisive.is_empty() {
            doubts.add(repeated_answers(evidence), should_vary);
        }
        if doubts.decisive.is_empty() {
            doubts.minor.extend(few_cases(evidence).filter(|_| !matches!(problem.answers, Answers::None)));
            doubts.minor.extend(short_of_the_bounds(problem, plan, evidence));
        }
        doubts
    }

    fn add(&mut self, doubt: Option<String>, is_decisive: bool) {
        if is_decisive { &mut self.decisive } else { &mut self.minor }.extend(doubt);
    }
}

fn lack_of_answers(problem: &Problem, evidence: &Evidence) -> Option<String> {
    let unanswered = evidence.cases - evidence.compared;
    match &problem.answers {
        Answers::None if unanswered > 0 => {
            Some("with no brute, only crashes and overruns could show; give --brute".into())
        }
        Answers::CheckerAlone if unanswered > 0 => Some(format!(
            "a checker alone cannot rule on {}, since it reads the right answer; give --brute",
            counted(unanswered, "case")
        )),
        _ => None,
    }
}

fn repeated_inputs(problem: &Problem, progress: &Progress) -> Option<String> {
    let (seeds, distinct) = progress.distinct_inputs();
    let is_constant = distinct == 1 && seeds > 1;
    if is_inputless(problem) {
        return is_constant.then(|| "with no input, every dialogue was the same; give --input or --gen".into());
    }
    let hardly_varies = (1..FEW_INPUTS).contains(&distinct) && distinct * MANY_REPEATS <= seeds;
    (is_constant || hardly_varies).then(|| {
        format!(
            "the generator gave only {} for {seeds} seeds; seed it with its argument and widen its ranges, or describe \
             the inputs with --input",
            counted(distinct as u64, "distinct input")
        )
    })
}

fn refusals(problem: &Problem, progress: &Progress) -> Option<String> {
    let (vetting, counts) = (&progress.vetting, &progress.evidence.largest.counts);
    // Long inputs may break a rule on their total, while each count still gets to its bound.
    let has_reached_the_bounds = problem.generators().is_empty() && !counts.iter().any(is_short);
    let what = if vetting.refuses_most() {
        format!("{} of {} drawn inputs were refused", grouped(vetting.refused), grouped(vetting.drawn))
    } else if vetting.refuses_the_large() && !has_reached_the_bounds {
        "every large input was refused".into()
    } else {
        return None;
    };
    let source = if problem.generators().is_empty() { "description" } else { "generator" };
    Some(format!("{what} ({}); put its rule into the {source}", vetting.last_refusal))
}

fn repeated_answers(evidence: &Evidence) -> Option<String> {
    let (answer, others) = evidence.answers.dominant()?;
    if answer.is_empty() {
        return Some("the answers were empty; check that the brute prints".into());
    }
    let answer = clipped(answer, ANSWER_WIDTH).replace('\n', " ");
    let how_many = if others == 0 { "every answer".into() } else { format!("every answer but {others}") };
    Some(format!(
        "{how_many} was `{answer}`, so the others were hardly tried; narrow the ranges, or draw inputs with other \
         answers with --gen"
    ))
}

fn few_cases(evidence: &Evidence) -> Option<String> {
    let change = if evidence.cases > 2 * evidence.compared {
        "the brute finished no more; give it smaller inputs, or more time with --brute-time-limit"
    } else if interrupt::happened() {
        "let it run for longer"
    } else {
        "raise --cases or --duration"
    };
    (evidence.compared < ENOUGH_CASES)
        .then(|| format!("only {} compared; {change}", counted(evidence.compared, "case")))
}

fn short_of_the_bounds(problem: &Problem, plan: &Plan, evidence: &Evidence) -> Option<String> {
    let aims_at_the_bounds =
        problem.generators().is_empty() && plan.subtask.is_none() && plan.size.is_none_or(|size| size == Size::Max);
    let widest = evidence.largest.counts.iter().max_by_key(|count| (count.bound, count.largest));
    let mut measures = widest.into_iter().chain(&evidence.largest.products).chain(&evidence.largest.lists);
    let Count { name, largest, bound } = measures.find(|count| aims_at_the_bounds && is_short(count))?;
    let (largest, bound) = (grouped(*largest), grouped((*bound)?));
    let change = if interrupt::happened() {
        "let it run to its end"
    } else if plan.cases.is_some() && plan.size.is_none() {
        "try --size max"
    } else {
        "draw larger inputs with --gen"
    };
    Some(format!(
        "{name} reached only {largest} of {bound}, so the time and memory at the bounds are untested; {change}"
    ))
}
