//! What an edit must pass before it is shown. The source has one constant that matters, and any other edit breaks it.

use super::setting::*;
use crate::assess::Submission;
use crate::build::SourceText;
use crate::exec::fake::{Call, SharedBehaviour, after, ends, prints};
use crate::search::repair::{Known, Outcome, RepairJob, Repairs};
use crate::task::{Answers, Content, Ending, Inputs, Program, Role, Run};
use generators::{Runtime, Seed};
use std::sync::Arc;
use std::time::Duration;

/// This is what a program does with its constant and a list.
type Meaning = fn(i64, &Call) -> Option<Run>;

fn source(constant: i64) -> String {
    format!("limit = {constant}\nprint(work(limit))\n")
}

fn sum_of_the_first(limit: i64, call: &Call) -> Option<Run> {
    prints(list(call).iter().take(limit.max(0) as usize).sum::<i64>())
}

/// Reads a source as its shim would, where it is a shared build.
fn compiled(text: &str, meaning: Meaning) -> Option<SharedBehaviour> {
    let data = text.rsplit_once("harness_run(*").map(|(_, data)| data.trim_end().trim_end_matches(')'));
    let (base, changes): (String, Vec<(usize, usize, String)>) =
        data.map_or((text.into(), Vec::new()), |data| serde_json::from_str(data).unwrap());
    let behaviour = move |call: &Call| {
        let mut text = base.clone();
        if let Some((start, end, code)) =
            changes.get((call.request.seed.unwrap_or(0) as usize % (1 << 16)).wrapping_sub(1))
        {
            text.replace_range(start..end, code);
        }
        let constant = text.strip_prefix("limit = ").and_then(|rest| rest.split('\n').next()?.parse().ok());
        constant.filter(|&constant| text == source(constant)).map_or_else(wrong, |constant| meaning(constant, call))
    };
    (!text.contains("harness_reach")).then(|| Arc::new(behaviour) as _)
}

fn repairs(setting: &Setting, constant: i64, meaning: Meaning, failing: &[i64], known: &[Known]) -> Repairs {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.py"), source(constant));
    std::fs::write(&path, &text).unwrap();
    setting.fake.give_compiler(move |text| compiled(text, meaning));
    let solution = &Program::file(Role::Solution, "a.py", path.clone(), Vec::new());
    let (submission, pool) = (Submission::new(&setting.problem, solution), &mut setting.fake.pool(2));
    let input = &input_of(failing);
    let stored = known.first().and_then(|known| known.answer.as_ref()).map(|answer| answer.load().unwrap().to_vec());
    let answer = stored.or(submission.answer(&mut pool.fresh(), input, crate::exec::Patience::Full).unwrap());
    let assessment = submission.assess_against(&mut pool.fresh(), input, answer.as_deref(), setting.problem.limits);
    let source = SourceText {
        path,
        runtime: Runtime::Python,
        text,
        is_under_cpython: true,
        tracings: &[],
        standard: None,
        warnings: Vec::new(),
    };
    let failure = &assessment.unwrap().failure().expect("it must fail");
    let time = Duration::from_secs(5);
    let job = RepairJob {
        submission,
        source: &source,
        failure,
        known,
        blamed_lines: &[],
        seed: Seed(1),
        subtask: None,
        time,
    };
    job.run(pool).unwrap().unwrap()
}

fn test(setting: &Setting, list: &[i64]) -> Known {
    let answer = format!("{}\n", list.iter().sum::<i64>());
    Known {
        problem: Arc::new(setting.problem.clone()),
        input: Content::Bytes(input_of(list).into()),
        answer: Some(Content::Bytes(answer.as_bytes().into())),
        result: None,
    }
}

#[test]
fn a_repair_has_passed_failing_passing_and_large_cases_in_about_its_time() {
    let setting = Setting::new(sum);
    let Outcome::Found(sources, proof) = repairs(&setting, 20, sum_of_the_first, &[1; 21], &[]).outcome else {
        panic!()
    };
    assert_eq!(sources, [source(1010)]);
    assert!(
        proof.failed >= 10 && proof.cases > 2 * proof.failed && proof.large_answered > 0 && !proof.is_only_a_lead()
    );
    assert!(setting.fake.seconds() < 7.5, "{}", setting.fake.seconds());
}

#[test]
fn an_edit_that_only_moves_the_failure_to_large_inputs_is_not_shown() {
    // Of all that 8 can become, 800 comes nearest to the 1000 values of the longest list.
    let repairs = repairs(&Setting::new(sum), 8, sum_of_the_first, &[1; 9], &[]);
    assert!(matches!(repairs.outcome, Outcome::NotFound) && repairs.tried > 10 && repairs.untried == 0);
}

#[test]
fn an_edit_that_is_right_but_too_slow_at_the_bounds_is_not_shown() {
    let slow_once_right: Meaning = |limit, call| {
        let seconds = if limit >= 1000 && list(call).len() > 900 { 3.0 } else { 0.001 };
        after(seconds, sum_of_the_first(limit, call))
    };
    assert!(repairs(&Setting::new(sum), 20, slow_once_right, &[1; 21], &[]).sources().is_empty());
}

#[test]
fn large_cases_of_several_kinds_are_waited_for_however_slow_they_are() {
    let slow_on_random_values: Meaning = |limit, call| {
        let values = list(call);
        let is_random = values.iter().collect::<std::collections::HashSet<_>>().len() > 500;
        let seconds = if values.len() < 900 || limit < 1000 {
            0.001
        } else if is_random {
            3.0
        } else {
            1.9
        };
        after(seconds, sum_of_the_first(limit, call))
    };
    assert!(repairs(&Setting::new(sum), 20, slow_on_random_values, &[1; 21], &[]).sources().is_empty());
}

#[test]
fn a_slow_brute_excuses_no_edit_that_is_slow() {
    let is_long = |call: &Call| list(call).len() > 900;
    let setting =
        Setting::with(LIST, move |call: &Call| after(if is_long(call) { 1.5 } else { 0.001 }, sum(call)), sum);
    let slow_once_right: Meaning = |flag, call| match (flag, list(call).len() > 900) {
        (0, true) => sum(call),
        (1, is_long) => after(if is_long { 3.0 } else { 0.001 }, sum(call)),
        _ => wrong(),
    };
    assert!(matches!(repairs(&setting, 0, slow_once_right, &[1], &[]).outcome, Outcome::NotFound));
}

#[test]
fn a_slow_sample_does_not_take_the_time_of_the_search_and_still_counts() {
    let slow_on_the_sample: Meaning = |limit, call| match list(call)[..] {
        [777, 777, 777] => after(1.9, if limit > 1000 { wrong() } else { sum(call) }),
        _ => sum_of_the_first(limit, call),
    };
    let setting = Setting::new(sum);
    let known = [test(&setting, &[1; 21]), test(&setting, &[777; 3])];
    let repairs = repairs(&setting, 20, slow_on_the_sample, &[1; 21], &known);
    assert!(repairs.sources().is_empty() && repairs.tried > 5, "{}", repairs.tried);
}

#[test]
fn an_edit_that_there_was_no_time_to_put_to_the_test_is_not_shown() {
    let always_slow: Meaning = |limit, call| after(0.1, if limit == 1 { sum(call) } else { wrong() });
    let outcome = repairs(&Setting::new(sum), 0, always_slow, &[1], &[]).outcome;
    assert!(matches!(outcome, Outcome::Unproven { cases } if cases < 30));
}

#[test]
fn with_no_answer_only_an_edit_that_makes_room_may_mend_a_crash() {
    let mut setting = Setting::new(sum);
    setting.problem.answers = Answers::None;
    let crashes_past_its_limit: Meaning =
        |limit, call| if list(call).len() as i64 > limit { ends(Ending::Signal(libc::SIGSEGV)) } else { sum(call) };
    let Outcome::Found(sources, proof) = repairs(&setting, 100, crashes_past_its_limit, &[1; 101], &[]).outcome else {
        panic!()
    };
    assert!(sources == [source(1010)] && proof.is_only_a_lead() && proof.unanswered == proof.cases);
    let crashes_unless_hidden: Meaning = |flag, call| if flag == 0 { ends(Ending::Exit(1)) } else { sum(call) };
    assert!(repairs(&setting, 0, crashes_unless_hidden, &[1], &[]).sources().is_empty());
}

#[test]
fn a_few_stored_answers_give_only_a_lead_and_each_of_them_counts() {
    let mut setting = Setting::new(sum);
    (setting.problem.answers, setting.problem.inputs) = (Answers::None, Inputs::Listed);
    let tests = [test(&setting, &[1, 1, 1]), test(&setting, &[5])];
    let Outcome::Found(sources, proof) = repairs(&setting, 2, sum_of_the_first, &[1; 3], &tests).outcome else {
        panic!()
    };
    assert!(sources == [source(3)] && proof.is_only_a_lead() && (proof.cases, proof.failed) == (2, 1));
    let tests = [test(&setting, &[1, 1, 1]), test(&setting, &[1; 7])];
    assert!(repairs(&setting, 2, sum_of_the_first, &[1; 3], &tests).sources().is_empty());
}
