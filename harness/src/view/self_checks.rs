//! The words for what the self-checks have found, and for what they have tried.

use super::diff;
use super::place::{self, place, start_of};
use super::style::{NOTICE, section};
use super::text::{self, clipped, counted, grouped, indented, visible};
use crate::search::finding::Finding;
use crate::search::self_checks::{CheckOutcome, Checking};
use crate::task::{Cause, Check, Dismissal, Failure, Objection, Program, SecondOutput};

const TOKEN_WIDTH: usize = 40;
const OUTPUT_LINES: usize = 4;

pub fn name(check: Check) -> &'static str {
    match check {
        Check::CheckedBuild => "a checked build",
        Check::WiderIntegers => "wider integers",
        Check::PreciseFloats => "more precise floats",
        Check::LargerInfinity => "a larger infinity",
        Check::LargerArrays => "larger arrays",
        Check::UnsetMemory => "unset memory filled otherwise",
        Check::Independence => "tests run apart",
        Check::Against => "the other solutions",
    }
}

/// `failure` is the run that the objection is to.
pub fn sentence(objection: &Objection, failure: &Failure, cause: Option<&Cause>) -> String {
    let place = cause.map(|cause| format!("line {}: ", cause.line));
    let Some(second) = objection.outputs().first() else {
        let undefined = objection.undefined();
        let elsewhere = undefined.and_then(|it| it.crash.place.as_ref()).map(|place| format!("{place}: "));
        return visible(&(place.or(elsewhere).unwrap_or_default() + undefined.map_or("", |it| &it.words)));
    };
    let culprit =
        |unnamed: &str| cause.and_then(|it| it.culprit.as_ref()).map_or(unnamed.into(), |name| format!("`{name}`"));
    let types = cause.and_then(|cause| cause.types);
    let with = types.map_or_else(|| name(objection.check).into(), |[_, wide]| format!("`{wide}`"));
    let [answer, output] = ["answer", "output"].map(|noun| contrast(noun, second, failure));
    let words = match (objection.check, types) {
        (Check::WiderIntegers, Some([narrow, _])) => {
            format!("{} overflows `{narrow}`; with {with} {answer}", culprit("a value"))
        }
        (Check::WiderIntegers, None) => format!("{} overflows; with {with} {answer}", culprit("a value")),
        (Check::PreciseFloats, _) => format!("{} lacks precision; with {with} {answer}", culprit("a float")),
        (Check::LargerInfinity, _) => {
            format!("{} is too small for an infinity; with a larger one {answer}", culprit("a constant"))
        }
        (Check::LargerArrays, _) => format!("{} is too short; with a longer one {output}", culprit("an array")),
        (Check::UnsetMemory, _) => {
            format!("{} is read before it is set; with other bytes in it {output}", culprit("memory"))
        }
        (Check::Independence, _) => format!("a test's answer depends on the tests before it; run apart, {answer}"),
        (Check::Against | Check::CheckedBuild, _) => {
            let program = &second.program;
            let token = second.difference.as_ref().map_or(0, |difference| difference.token) + 1;
            format!("it and `{program}` first differ at token {token} of the output")
        }
    };
    visible(&(place.unwrap_or_default() + &words))
}

/// Says what the second output has in place of the solution's.
fn contrast(noun: &str, second: &SecondOutput, failure: &Failure) -> String {
    let Some(difference) = &second.difference else { return format!("the {noun} is the same") };
    let theirs = &second.output[difference.in_answer.clone()];
    let ours = &failure.run.output[difference.in_output.clone()];
    let is_all = [&second.output, &failure.run.output].iter().all(|output| generators::count_tokens(output) <= 1);
    let place = if is_all { format!("the {noun}") } else { format!("token {} of the {noun}", difference.token + 1) };
    match (theirs, ours) {
        _ if theirs == ours => format!("{place} is laid out otherwise"),
        (_, []) => format!("{place} is {}, and here it is missing", token(theirs)),
        ([], _) => format!("the {noun} ends before {}", token(ours)),
        _ if theirs.len().max(ours.len()) > TOKEN_WIDTH => {
            let [theirs, ours] = diff::differing_tokens(theirs, ours);
            format!("{place} is {theirs}, not {ours}")
        }
        _ => format!("{place} is {}, not {}", token(theirs), token(ours)),
    }
}

fn token(bytes: &[u8]) -> String {
    let (sign, digits) = bytes.strip_prefix(b"-").map_or(("", bytes), |digits| ("-", digits));
    let number = std::str::from_utf8(digits)
        .ok()
        .filter(|digits| !digits.starts_with(['0', '+']))
        .and_then(|it| it.parse().ok());
    number.map_or_else(|| clipped(bytes, TOKEN_WIDTH), |number| format!("{sign}{}", grouped(number)))
}

/// Gives a self-check's word on a wrong answer that the brute has shown.
pub fn beside(finding: &Finding) -> Option<String> {
    Some(sentence(finding.beside.as_ref()?, &finding.smallest.failure, finding.cause.as_ref()))
}

pub fn advice(failure: &Failure) -> Option<&'static str> {
    (failure.objection()?.check == Check::Independence)
        .then_some("look for what is not cleared between tests, or for input that is left unread; if they are meant to build on each other, give their count another name")
}

pub fn listing(cause: &Cause) -> Vec<String> {
    let first_name = cause.culprit.as_deref().and_then(|names| names.split(", ").next());
    let row = |(line, code): &(usize, String)| {
        let column = first_name.and_then(|name| column_of(name, code)).unwrap_or(start_of(code));
        format!("{} {}", place(&cause.file, *line, column), place::shown(code))
    };
    cause.listing.iter().map(row).collect()
}

/// Finds a name or an expression where it is no part of a longer word.
fn column_of(culprit: &str, code: &str) -> Option<usize> {
    let is_of_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let stands_alone =
        |&at: &usize| !code[..at].ends_with(is_of_a_name) && !code[at + culprit.len()..].starts_with(is_of_a_name);
    code.match_indices(culprit).map(|(at, _)| at).find(stands_alone).map(|at| at + 1)
}

/// Says what the two sides of a diff are, where neither is an answer.
pub fn sides(failure: &Failure) -> Option<[String; 2]> {
    let objection = failure.objection()?;
    let second = objection.outputs().first()?;
    let is_a_twin = !matches!(objection.check, Check::Against | Check::Independence);
    Some([
        if is_a_twin { format!("with {}", name(objection.check)) } else { visible(&second.program) },
        "the solution".into(),
    ])
}

/// Gives each solution's name and the start of its output, where there are others.
pub fn who_says_what(failure: &Failure, solution: &str) -> Vec<String> {
    let others = failure.objection().filter(|it| it.check == Check::Against).map_or(&[][..], Objection::outputs);
    let own = (!others.is_empty()).then_some((solution, &failure.run.output));
    let all: Vec<(String, &Vec<u8>)> = own
        .into_iter()
        .chain(others.iter().map(|it| (&*it.program, &it.output)))
        .map(|(name, output)| (visible(name), output))
        .collect();
    let width = all.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (name, output) in &all {
        let lines =
            if output.trim_ascii().is_empty() { vec!["(nothing)".into()] } else { text::head(output, OUTPUT_LINES) };
        rows.extend(
            lines.iter().enumerate().map(|(nth, line)| format!("{:width$}  {line}", if nth == 0 { name } else { "" })),
        );
    }
    rows
}

pub fn sections(finding: &Finding, solution: &str) -> String {
    let source = finding.cause.as_ref().map(listing).unwrap_or_default();
    section("in the source", &place::rows(source))
        + &section("who says what", &indented(who_says_what(&finding.smallest.failure, solution)))
}

/// Says which checks a run that found nothing went through.
pub fn summary(checking: &Checking) -> String {
    let row = |CheckOutcome { check, cases, dismissal }: &CheckOutcome| match (dismissal, cases) {
        (Some(why), _) => format!("{} does not count: {}", name(*check), dismissed(*check, why)),
        (None, 0) => format!("{} had no case", name(*check)),
        (None, cases) => format!("{}: {}", name(*check), counted(*cases, "case")),
    };
    let rows = indented(checking.outcomes.iter().map(row));
    if checking.outcomes.iter().all(|outcome| outcome.cases == 0 && outcome.dismissal.is_none()) {
        return if rows.is_empty() { rows } else { "the run ended before any self-check\n".into() };
    }
    format!("self-checks:\n{rows}")
}

/// Names the overflows that have done no harm, if there are any.
pub fn lead(checking: &Checking, solution: &Program) -> String {
    let [first, others @ ..] = &checking.overflows[..] else { return String::new() };
    let lines = Vec::from_iter(others.iter().map(|overflow| overflow.line.to_string())).join(", ");
    let also = match others.len() {
        0 => String::new(),
        1 => format!(", and so does line {lines}"),
        _ => format!(", and so do lines {lines}"),
    };
    format!(
        "{} {NOTICE}a lead{NOTICE:#}: this overflows{also}, but that was not seen to change the output; it is fine in a hash\n",
        place(&solution.name, first.line, first.column.max(1))
    )
}

pub fn dismissed(check: Check, why: &Dismissal) -> String {
    let reason = match why {
        Dismissal::CannotBeBuilt => return "it does not compile".into(),
        Dismissal::FailsASample(name) => format!("it fails the sample {}", visible(name)),
        Dismissal::IsContradicted => "it differs where the solution is right".into(),
        Dismissal::ChangesTheMeaning => "it differs even on small numbers".into(),
        Dismissal::SolutionIsRandom => return "the solution is random".into(),
        Dismissal::TestsMayDepend => {
            "the tests may be meant to depend on each other, or something is printed once for all".into()
        }
    };
    reason + if check == Check::UnsetMemory { ", so look for a variable that is not set" } else { "" }
}
