//! `--report`: one page that needs nothing else. `maud` escapes every value, and the page may run no script.

use super::diff::{Line, Row};
use super::doubts::INCONCLUSIVE;
use super::explanation::{self, Explained};
use super::sentence::{of_finding, sentence};
use super::shown::Presented;
use super::text::{self, grouped, visible};
use super::validity;
use super::{doubts, evidence, profile, report, scores, self_checks, svg, terminal};
use crate::load::own_page::POLICY;
use crate::search::finding::{Finding, Step};
use crate::search::profile::Profile;
use crate::search::report::Conclusion;
use crate::search::score::{Scored, TestResult};
use crate::task::{Failure, Limits, MIB, Problem, TestSet, Verdict};
use generators::Model;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::path::Path;

const INPUT_LINES: usize = 60;
const DIALOGUE_LINES: usize = 200;
const MOST_STEPS: usize = 40;

pub(super) fn page(problem: &Problem, title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(PreEscaped(POLICY));
                title { (title) ": " (visible(&problem.title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { p.faint { (visible(&problem.title)) } (body) }
        }
    };
    page.into_string()
}

fn tone(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Accepted { "good" } else { "bad" }
}

fn block(title: &str, lines: &[String]) -> Markup {
    html! { @if !lines.is_empty() { section { h2 { (title) } pre { (lines.join("\n")) } } } }
}

pub fn report(presented @ Presented { report, submission, .. }: Presented) -> String {
    let body = html! {
        @match &report.finding {
            Some(found) => { (finding(found, presented)) }
            None => { (heading(report.conclusion())) pre { (anstream::adapter::strip_str(&terminal::tried(Presented { is_verbose: true, ..presented }))) } }
        }
        @if let Some(profile) = &report.slowest { (slowest(profile, presented.limits(), presented.slowest_path)) }
    };
    page(submission.problem, presented.verdict(), body)
}

fn heading(conclusion: Conclusion) -> Markup {
    match conclusion {
        Conclusion::Accepted => html! { h1.good { "AC: nothing wrong was found" } },
        Conclusion::WithinLimits => html! { h1.good { "Within the limits" } },
        _ => html! { h1 { (INCONCLUSIVE) ": nothing wrong was found, but this run could not have shown it" } },
    }
}

fn finding(finding: &Finding, presented: Presented) -> Markup {
    let trail = presented.report.trail();
    let limits = presented.limits();
    let (failure, model) = (&finding.smallest.failure, finding.model.as_deref());
    html! {
        @if let Some(doubt) = &finding.doubt { h1 { (INCONCLUSIVE) } p { (visible(&doubts::sentence(doubt))) } }
        h1.bad { (failure.verdict().code()) ": " (failure.verdict().meaning()) }
        @for (word, meaning) in report::caveats(finding) { p { strong { (word) } ": " (meaning) } }
        p { (of_finding(finding, limits)) }
        @if let Some(cause) = self_checks::beside(finding) { p { strong { "cause" } ": " (cause) } }
        @if let Some(hint) = report::hint(finding) { p { strong { "hint" } ": " (hint) } }
        (input(failure, model))
        (block("In the problem's terms", &report::sketch(finding)))
        (block("The source", &finding.cause.as_ref().map(self_checks::listing).unwrap_or_default()))
        (block("Who says what", &self_checks::who_says_what(failure, &presented.submission.solution.name)))
        (evidence(failure))
        @if let Some(explained) = presented.explained { (explanation::page::markup(explained)) }
        @if let Some(smaller) = finding.inference.as_ref().and_then(validity::runner_up) {
            h2 { (validity::runner_up_title()) }
            pre { (visible(&String::from_utf8_lossy(&smaller.confirmed.failure.input))) }
            p { (sentence(&smaller.confirmed.failure, model, limits)) }
        }
        @if let Some((title, description)) = finding.inference.as_ref().and_then(validity::rules) {
            h2 { (title) }
            pre { (visible(description)) }
        }
        @for note in validity::notes(finding, presented.saved) { p { (visible(&note)) } }
        @if let Some(whole) = trail.and_then(|trail| trail.whole.as_ref()) {
            h2 { "The whole test" }
            p { (sentence(whole, model, limits)) }
            @if let Some(turn) = trail.and_then(|trail| trail.turning_point.as_ref()) {
                p { "It is " (report::turn_sentence(turn)) "." }
                (evidence(&turn.failure))
            }
        }
        (steps(&finding.effort.steps))
        dl { @for (label, fact) in report::facts(finding, presented) { dt { (label) } dd { (fact) } } }
    }
}

fn slowest(slowest: &Profile, limits: Limits, saved: Option<&Path>) -> Markup {
    html! {
        h2 { "The slowest input" }
        p { (profile::usage(&slowest.slow.run, limits)) (bar(slowest.slow.run.cpu.div_duration_f64(limits.time))) }
        dl { @for (label, fact) in profile::facts(slowest, saved) { dt { (label) } dd { (fact) } } }
        @if !slowest.growth.is_empty() {
            h2 { (profile::growth_title(&slowest.growth)) }
            table { @for (size, time, share) in profile::plot(&slowest.growth, limits) { tr { td { (size) } td.number { (time) } td { (bar(share)) } } } }
        }
        (block(profile::HOT_LINES_TITLE, &slowest.hot_lines.iter().map(profile::hot_line).collect::<Vec<_>>()))
    }
}

fn input(failure: &Failure, model: Option<&dyn Model>) -> Markup {
    let graph =
        model.filter(|_| failure.input.len() <= report::PICTURED_BYTES).and_then(|model| model.graph(&failure.input));
    html! {
        div.columns {
            (block("Input", &text::input(&failure.input, INPUT_LINES)))
            @if let Some(picture) = graph.as_ref().and_then(svg::picture) { section { h2 { "Picture" } (picture) } }
        }
    }
}

fn evidence(failure: &Failure) -> Markup {
    let rows = evidence::window(failure);
    let [expected, got] = self_checks::sides(failure).unwrap_or(["Expected".into(), "Got".into()]);
    let cells = |line: Option<&Line>, class: Option<&str>| {
        html! {
            td.number { @if let Some(line) = line { (line.number) } }
            td class=[class.filter(|_| line.is_some())] {
                @if let Some(Line { parts: [before, wrong, after], .. }) = line { (before) @if !wrong.is_empty() { mark { (wrong) } } (after) }
            }
        }
    };
    html! {
        @if let Some(said) = &failure.run.dialogue {
            (block("Dialogue (> the solution, < the interactor)", &super::dialogue::lines(said, DIALOGUE_LINES)))
        } @else if rows.is_empty() { (block("Output", &text::head(&failure.run.output, 10))) } @else {
            h2 { "Diff" }
            table.diff {
                tr { th.number {} th { (expected) } th.number {} th { (got) } }
                @for row in &rows { tr { @match row {
                    Row::Same(line) => { (cells(Some(line), None)) (cells(Some(line), None)) }
                    Row::Differs { expected, got } => { (cells(expected.as_ref(), Some("expected"))) (cells(got.as_ref(), Some("got"))) }
                } } }
            }
        }
        (block("Standard error ends with", &evidence::error_lines(&failure.run.errors)))
    }
}

fn bar(share: f64) -> Markup {
    html! { span.bar.over[share > 1.0] { span style={ "width:" ((100.0 * share).clamp(0.0, 100.0).round()) "%" } {} } }
}

/// A row for each run of one pass; of a long search, its start and its end.
fn steps(steps: &[Step]) -> Markup {
    let runs: Vec<&[Step]> = steps.chunk_by(|a, b| a.pass == b.pass).collect();
    let hidden = MOST_STEPS / 2..runs.len().saturating_sub(MOST_STEPS / 2);
    let scale = |bytes: usize| (bytes.max(2) as f64).ln();
    html! {
        @if steps.len() > 1 {
            h2 { "Steps of minimizing" }
            table {
                tr { th { "Edit" } th.number { "Times" } th.number { "Tokens" } th.number { "Bytes" } th { "Size, on a log scale" } }
                @for (index, run) in runs.iter().enumerate() {
                    @let last = &run[run.len() - 1];
                    @if !hidden.contains(&index) {
                        tr { td { (last.pass) } td.number { (run.len()) } td.number { (grouped(last.tokens as u64)) } td.number { (grouped(last.bytes as u64)) } td { (bar(scale(last.bytes) / scale(steps[0].bytes))) } }
                    } @else if index == hidden.start { tr { td.faint colspan="5" { (hidden.len()) " more" } } }
                }
            }
        }
    }
}

fn test_cells(test: &TestResult, limits: Limits) -> Markup {
    html! {
        @if let Some(verdict) = test.verdict {
            td class=(tone(verdict)) { (verdict.code()) }
            td.number { (format!("{:.2} s", test.seconds)) (bar(test.seconds / limits.time.as_secs_f64())) }
            td.number { (format!("{:.1} MiB", test.memory_mib)) (bar(test.memory_mib / (limits.memory / MIB) as f64)) }
        } @else { td.faint colspan="3" { (scores::no_verdict(test)) } }
    }
}

pub fn judged(
    problem: &Problem,
    set: &TestSet,
    solutions: &[Scored],
    doubts: &[String],
    about_the_problem: &str,
    explained: Option<&Explained>,
) -> String {
    let (limits, model) = (problem.limits, problem.model().map(|model| &**model));
    let sum = |verdict: Verdict, score: f64, of: f64| html! { td class=(tone(verdict)) { (verdict.code()) } td.number colspan="2" { (scores::points(score)) " / " (scores::points(of)) } };
    let body = html! {
        h1 { "Verdicts" }
        @if !doubts.is_empty() { h2 { "Not all was checked" } ul { @for doubt in doubts { li { (visible(doubt)) } } } }
        @if !about_the_problem.is_empty() { pre { (anstream::adapter::strip_str(about_the_problem.trim())) } }
        p.faint { "The bars show time against " (limits.time.as_secs_f64()) " s, and memory against " (limits.memory / MIB) " MiB." }
        div.scroll { table {
            tr { th { "Test" } @for solution in solutions { th colspan="3" { (scores::short_name(solution, solutions)) } } }
            tr.sum { th { "Total" } @for solution in solutions { (sum(solution.verdict, solution.score, set.total())) } }
            @for (index, test) in set.tests.iter().enumerate() {
                tr { th { (visible(&test.name)) } @for solution in solutions { (test_cells(&solution.tests[index], limits)) } }
                @if set.ends_a_group(index) {
                    tr.sum { th { "S" (visible(&set.subtasks[test.subtask - 1].label(test.subtask)[1..])) } @for subtask in solutions.iter().map(|solution| &solution.subtasks[test.subtask - 1]) { (sum(subtask.verdict, subtask.score, subtask.points)) } }
                }
            }
        } }
        @for solution in solutions {
            @if let Some(expectation) = scores::expectation(solution) { p { (visible(&solution.name)) " " (expectation) "." } }
            @if let Some((index, failure)) = &solution.first_failure {
                h2.bad { (visible(&solution.name)) " on " (visible(&set.tests[*index].name)) ": " (failure.verdict().meaning()) }
                p { (sentence(failure, model, limits)) }
                @if failure.input.len() <= report::PICTURED_BYTES { (input(failure, model)) }
                (evidence(failure))
            }
        }
        @if let Some(explained) = explained { (explanation::page::markup(explained)) }
    };
    page(problem, "Verdicts", body)
}
