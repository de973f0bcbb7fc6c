//! For the terminal.

use super::{HardeningView, NO_MISTAKE, placed, source_name};
use crate::search::harden::{DeclaredFailure, Entry, Hardening, Target, Untouched};
use crate::task::Subtask;
use crate::view::answers;
use crate::view::doubts::{headline, sentence};
use crate::view::place::{self, quoted};
use crate::view::text::{command, counted, indented, visible};
use crate::view::{BAD, FAINT, GOOD, HEADING, NOTICE};
use generators::Bound;
use std::collections::BTreeSet;

const MOST_LINES: usize = 40;
const MOST_IDLE_NAMED: usize = 6;

pub fn text(shown: HardeningView) -> String {
    if shown.outcome.matrix.entries.is_empty() {
        return opening(shown);
    }
    paragraphs(&[
        opening(shown),
        survivors(shown),
        lines(shown),
        bounds(shown),
        answer_spread(shown),
        added(shown),
        idle(shown),
        mutants(shown),
        solutions(shown),
        caveats(shown),
    ])
}

/// Shows all but the lists that the page has in full.
pub(super) fn summary(shown: HardeningView) -> String {
    if shown.outcome.matrix.entries.is_empty() {
        return opening(shown);
    }
    paragraphs(&[opening(shown), mutants(shown), solutions(shown), added(shown), bounds(shown), caveats(shown)])
}

pub const COLUMNS: &[&str] = &["tests", "added", "mutants", "killed before", "killed after"];

pub fn cells(HardeningView { outcome, added, .. }: HardeningView) -> Vec<String> {
    let (tests, killed) = (outcome.task.set.tests.len(), outcome.killed(None));
    [tests, added.len(), outcome.matrix.tried.len(), killed.before, killed.after].map(|it| it.to_string()).into()
}

/// Leaves out all that is as it should be.
pub fn findings(shown: HardeningView) -> String {
    let goals = if shown.outcome.goals.is_empty() { String::new() } else { solutions(shown) };
    opening(shown) + &goals + &caveats(shown)
}

fn paragraphs(parts: &[String]) -> String {
    parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn opening(shown: HardeningView) -> String {
    shown.inconclusive.map(headline).unwrap_or_default()
}

/// Gives nothing without lines.
fn section(shown: HardeningView, title: &str, lines: Vec<String>) -> String {
    titled(title, indented(at_most(most_lines(shown), lines)))
}

/// Each line starts with a place in a source.
fn places(shown: HardeningView, title: &str, lines: Vec<String>) -> String {
    titled(title, place::rows(at_most(most_lines(shown), lines)))
}

fn most_lines(shown: HardeningView) -> usize {
    if shown.is_full { usize::MAX } else { MOST_LINES }
}

fn at_most(most: usize, mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > most {
        let more = lines.split_off(most).len();
        lines.push(format!("and {more} more, which --full shows"));
    }
    lines
}

fn titled(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("{HEADING}{}{HEADING:#}\n{}", visible(title), visible(&body)) }
}

fn survivors(shown: HardeningView) -> String {
    let lines: Vec<String> = shown.outcome.survivors().map(|mutant| placed(shown.outcome, mutant)).collect();
    let note = if lines.is_empty() { String::new() } else { format!("  {FAINT}{NO_MISTAKE}{FAINT:#}\n") };
    let in_subtask = |(subtask, number): (&Subtask, usize)| {
        let lines = shown.outcome.let_through_by(number).map(|mutant| placed(shown.outcome, mutant)).collect();
        places(shown, &format!("Mutants that pass {}, and fail elsewhere", subtask.label(number)), lines)
    };
    let subtasks = shown.outcome.task.problem.suite.subtasks.iter().zip(1..).filter(|_| shown.is_full);
    places(shown, "Mutants that survive", lines) + &note + &subtasks.map(in_subtask).collect::<String>()
}

fn lines(shown: HardeningView) -> String {
    let Some(subject) = shown.outcome.task.subject else { return String::new() };
    let name = visible(&subject.name);
    let Some(unreached) = &shown.outcome.unreached else {
        return format!("It is not known which lines of {name} the tests reach.\n");
    };
    if unreached.before.is_empty() {
        return format!("The tests reach every line of {name}.\n");
    }
    let source: Vec<&str> = subject.syntax.text.lines().collect();
    let line = |number: &usize| {
        let note = if unreached.now.contains(number) { "" } else { "  (a new test does)" };
        quoted(&subject.name, *number, source[number - 1]) + note
    };
    places(shown, "Lines that no test reaches", unreached.before.iter().map(line).collect())
}

fn bounds(shown: HardeningView) -> String {
    let outcome = shown.outcome;
    let Some(untouched) = &outcome.untouched else {
        let is_unknown = outcome.task.problem.model().is_none() && !outcome.is_interrupted;
        return if is_unknown { "Without a description of the input, its bounds are not known.\n" } else { "" }.into();
    };
    let note = |is_mended| if is_mended { "  (a new test does)" } else { "" };
    let line = |Untouched { bound: Bound { name, value, .. }, nearest, is_touched_now }: &Untouched| {
        format!("{name} = {value}; the nearest is {nearest}{}", note(*is_touched_now))
    };
    let mut lines: Vec<String> = untouched.iter().map(line).collect();
    for length in &outcome.unheeded {
        let note = note(outcome.matrix.is_killed(&length.target(), None));
        lines.push(format!("{} = {} with a last element that changes the answer{note}", length.name, length.bound));
    }
    match (&outcome.learnt, lines.is_empty()) {
        (None, true) => "The tests touch every bound.\n".into(),
        (Some(_), true) => "The tests touch every bound that was learnt from the validator.\n".into(),
        (learnt, false) => {
            let learnt = learnt.iter().flat_map(|text| text.lines()).map(String::from).collect();
            section(shown, "The input, as learnt from the tests and the validator", learnt)
                + &section(shown, "Bounds that no test touches", lines)
        }
    }
}

fn answer_spread(shown: HardeningView) -> String {
    let Some([before, after]) = shown.outcome.answers() else { return String::new() };
    let now =
        Some(&after).filter(|_| after != before).map(|after| format!("with the new tests, {}\n", answers::line(after)));
    answers::line(&before) + "\n" + &now.unwrap_or_default()
}

fn idle(shown: HardeningView) -> String {
    let names: Vec<String> = shown.idle().into_iter().map(String::from).collect();
    let title =
        format!("Tests that kill nothing of their own: {} of {}", names.len(), shown.outcome.task.set.tests.len());
    let most = if shown.is_full { usize::MAX } else { MOST_IDLE_NAMED };
    let note = format!(
        "  {FAINT}Other tests, old or new, kill as much. These may still catch mistakes that no mutant makes.{FAINT:#}\n"
    );
    if names.is_empty() { String::new() } else { titled(&title, indented(at_most(most, names))) + &note }
}

fn added(shown: HardeningView) -> String {
    let outcome = shown.outcome;
    let line = |(path, entry): (String, &Entry)| {
        let bytes = counted(entry.test_case.input.len() as u64, "byte");
        format!("{path}: subtask {}, {bytes}; {}", entry.subtask, news(outcome, entry))
    };
    if shown.added.is_empty() {
        let why = "; this set was searched before, and another --seed or a longer --duration searches on";
        return format!("No test was added{}.\n", if outcome.was_searched_before { why } else { "" });
    }
    let flag = command(["--hardened", &shown.folder.to_string_lossy()]);
    let how = if shown.needs_a_flag { format!("with {}", visible(&flag)) } else { "from now on".into() };
    let title = format!("Added {}", counted(shown.added.len() as u64, "test"));
    titled(&title, indented(shown.added().map(line))) + &format!("  `judge` and `testset` use them {how}.\n")
}

/// Says what a new test brings that its subtask lacked.
fn news(outcome: &Hardening, entry: &Entry) -> String {
    let (mut killed, mut features, mut mutants, mut weakly_killed) = (Vec::new(), Vec::new(), 0, 0);
    for target in entry.kills.keys() {
        match target {
            _ if outcome.matrix.was_killed_before(target, Some(entry.subtask)) => {
                weakly_killed += u64::from(outcome.matrix.was_killed_only_by_degenerate_tests(target));
            }
            Target::Mutant(_) => mutants += 1,
            Target::Solution(_) => killed.push(super::in_words(outcome, target)),
            Target::LastElement(count) => killed.push(format!("what ignores the last of {count}")),
            Target::Bound(Bound { name, value, .. }) => features.push(format!("{name} = {value}")),
            Target::LargeAnswer => features.push("a larger answer".into()),
            Target::UncommonAnswer => features.push("an uncommon answer".into()),
        }
    }
    killed.extend((mutants > 0).then(|| counted(mutants, "mutant")));
    if killed.is_empty() && weakly_killed > 0 {
        killed.push(format!("{} that only degenerate tests killed", counted(weakly_killed, "mutant")));
    }
    let clause = |(verb, what): (&str, Vec<String>)| (!what.is_empty()).then(|| format!("{verb} {}", what.join(", ")));
    Vec::from_iter([("kills", killed), ("has", features)].into_iter().filter_map(clause)).join("; ")
}

fn mutants(HardeningView { outcome, .. }: HardeningView) -> String {
    if outcome.task.subject.is_none() {
        return String::new();
    }
    let (total, killed) = (outcome.matrix.tried.len(), outcome.killed(None));
    if total == 0 {
        let name = visible(source_name(outcome));
        return format!("{BAD}No mutant of {name} was tried{BAD:#}, so they say nothing of the set.\n");
    }
    let mut text = format!(
        "{HEADING}{} of {}{HEADING:#}: {} killed before, {} after; {} left\n",
        counted(total as u64, "mutant"),
        visible(source_name(outcome)),
        killed.before,
        killed.after,
        total - killed.after
    );
    let subtasks = &outcome.task.problem.suite.subtasks;
    for (subtask, number) in subtasks.iter().zip(1..).filter(|_| subtasks.len() > 1) {
        let (label, killed) = (visible(&subtask.label(number)), outcome.killed(Some(number)));
        let others = outcome.let_through_by(number).count();
        let note = if others > 0 {
            format!("; it passes {others} that fail elsewhere, which --full shows")
        } else {
            String::new()
        };
        text += &format!("  {label}: {} before, {} after{note}\n", killed.before, killed.after);
    }
    text
}

fn solutions(shown: HardeningView) -> String {
    let Hardening { task, goals, matrix, is_interrupted, .. } = shown.outcome;
    let line = |goal: &DeclaredFailure| {
        let name = visible(shown.solution_of(goal));
        let place = match goal.subtasks[..] {
            [number] if task.problem.suite.subtasks.len() > 1 => {
                visible(&task.problem.suite.subtasks[number - 1].label(number))
            }
            _ if goal.subtasks.len() == task.problem.suite.subtasks.len() => "every test".into(),
            _ => "tests".into(),
        };
        if goal.is_met(matrix) {
            format!("{GOOD}killed{GOOD:#}: {name} passed {place}, and fails now\n")
        } else {
            format!("{BAD}survives{BAD:#}: {name} passes {place}, where it is declared to fail\n")
        }
    };
    let failing = matrix.entries.iter().flat_map(|entry| entry.kills.keys());
    let failing: BTreeSet<&Target> = failing.filter(|target| matches!(target, Target::Solution(_))).collect();
    if goals.is_empty() && !failing.is_empty() && !is_interrupted {
        return format!("{GOOD}Wrong solutions that fail where they are declared to{GOOD:#}: {}\n", failing.len());
    }
    goals.iter().map(line).collect()
}

/// All that makes the figures say less than they seem to.
fn caveats(shown @ HardeningView { outcome, doubts, .. }: HardeningView) -> String {
    let mut caveats: Vec<String> = doubts.iter().map(|doubt| visible(&sentence(doubt))).collect();
    if outcome.not_tried() > 0 {
        let is_sampled = outcome.task.subject.is_some_and(|subject| subject.left_out == outcome.not_tried());
        let why = if is_sampled {
            "the source has too many, so these are a sample"
        } else {
            "there was no time; give a longer --duration"
        };
        caveats
            .push(format!("{} not tried, and not counted above: {why}", counted(outcome.not_tried() as u64, "mutant")));
    }
    let unconfirmed: Vec<String> =
        shown.added().filter(|(_, entry)| entry.is_unconfirmed).map(|(path, _)| path).collect();
    if !unconfirmed.is_empty() {
        let paths = visible(&unconfirmed.join(", "));
        caveats
            .push(format!("only the trusted solution vouches for the answers to {paths}; declare a second right one"));
    }
    if outcome.is_interrupted {
        caveats.push("the work was cut short; what was found is kept, and another run goes on".into());
    }
    caveats.iter().map(|caveat| format!("{NOTICE}mind{NOTICE:#}: {caveat}\n")).collect()
}
