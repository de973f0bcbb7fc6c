//! `judge`'s results in the terminal: a row for each test, a column for each solution.

use super::style::{BAD, FAINT, GOOD, HEADING, NOTICE};
use super::text::{head, indented, visible};
use crate::search::score::{Scored, SubtaskResult, TestResult};
use crate::task::{Run, TestSet, Verdict};

const CELL: usize = 24;
/// So many outputs are shown, and so many lines of each.
const MOST_UNANSWERED: usize = 3;
const UNANSWERED_LINES: usize = 10;

pub fn points(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

fn verdict(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{:<3}{style:#}", verdict.code())
}

pub fn no_verdict(test: &TestResult) -> &'static str {
    if test.unanswered { "no answer, not compared" } else { "skipped" }
}

fn test_cell(test: &TestResult) -> String {
    match test.verdict {
        Some(code) => format!("{} {:>6.2} s {:>7.1} MiB", verdict(code), test.seconds, test.memory_mib),
        None => format!("{FAINT}{:<CELL$}{FAINT:#}", no_verdict(test)),
    }
}

fn score_cell(code: Verdict, score: f64, of: f64) -> String {
    format!("{} {:>width$}", verdict(code), format!("{} / {}", points(score), points(of)), width = CELL - 4)
}

/// The last part of a solution's name, where that tells it from the others.
pub fn short_name(solution: &Scored, all: &[Scored]) -> String {
    let last = |scored: &'_ Scored| scored.name.rsplit('/').next().unwrap_or_default().to_string();
    let is_unique = all.iter().filter(|other| last(other) == last(solution)).count() == 1;
    visible(if is_unique { last(solution) } else { solution.name.clone() }.as_bytes())
}

pub fn table(set: &TestSet, solutions: &[Scored]) -> String {
    let names: Vec<String> = set.tests.iter().map(|test| visible(test.name.as_bytes())).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(10);
    let columns: Vec<String> = solutions.iter().map(|solution| short_name(solution, solutions)).collect();
    let row = |label: &str, style: anstyle::Style, cell: &dyn Fn(&Scored) -> String| {
        let padded = |(solution, name): (&Scored, &String)| {
            format!("   {}{}", cell(solution), " ".repeat(name.chars().count().saturating_sub(CELL)))
        };
        format!("{style}{label:<width$}{style:#}{}", solutions.iter().zip(&columns).map(padded).collect::<String>())
            .trim_end()
            .to_string()
            + "\n"
    };
    let heads: String = columns.iter().map(|name| format!("   {name:<CELL$}")).collect();
    let mut table = format!("{HEADING}{:<width$}{}{HEADING:#}\n", "test", heads.trim_end());
    for (index, test) in set.tests.iter().enumerate() {
        table += &row(&names[index], anstyle::Style::new(), &|solution| test_cell(&solution.tests[index]));
        if set.ends_a_group(index) {
            let cell = |subtask: &SubtaskResult| score_cell(subtask.verdict, subtask.score, subtask.points);
            table += &row(&format!("subtask {}", test.subtask), HEADING, &|solution| {
                cell(&solution.subtasks[test.subtask - 1])
            });
        }
    }
    table + &row("total", HEADING, &|solution| score_cell(solution.verdict, solution.score, set.points.iter().sum()))
}

/// What a solution declared, held against what it got.
pub fn expectation(solution: &Scored) -> Option<String> {
    let missed = solution.subtasks.iter().filter(|subtask| subtask.as_expected == Some(false));
    let missed: Vec<String> = missed
        .filter_map(|subtask| {
            Some(format!(
                "subtask {} must get {}, and got {}",
                subtask.subtask,
                subtask.expected.as_ref()?,
                subtask.verdict.code()
            ))
        })
        .collect();
    let missed = if missed.is_empty() { vec!["it fails a sample".into()] } else { missed };
    Some(if solution.as_expected? {
        "gets what it declares".into()
    } else {
        format!("does not get what it declares: {}", missed.join("; "))
    })
}

/// What a solution printed where there was no answer.
pub fn unanswered(set: &TestSet, solution: &Scored) -> String {
    let shown = |(index, run): &(usize, Run)| {
        let title = visible(format!("{} on {}", solution.name, set.tests[*index].name).as_bytes());
        let output = indented(head(&run.output, UNANSWERED_LINES));
        format!(
            "\n{HEADING}{title}{HEADING:#}\n{NOTICE}there is no answer, so this is no pass{NOTICE:#}; it printed{}\n{output}",
            if output.is_empty() { " nothing" } else { "" }
        )
    };
    solution.unanswered.iter().take(MOST_UNANSWERED).map(shown).collect()
}
