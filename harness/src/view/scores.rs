//! `judge`'s results in the terminal: a column for each solution, or where that is too wide, a row.

use super::style::{BAD, FAINT, GOOD, HEADING, NOTICE};
use super::text::{head, indented, visible};
use crate::search::score::{Scored, SubtaskResult, TestResult};
use crate::system::files::last_part;
use crate::task::{Run, TestSet, Verdict};

const CELL: usize = 24;
/// So much fits a screen of 100 columns, with room for a failure below.
const MOST_COLUMNS: usize = 3;
const MOST_ROWS: usize = 16;
const MOST_FAILING_ROWS: usize = 6;
const MOST_SUBTASKS_IN_A_ROW: usize = 12;
/// So many outputs are shown, and so many lines of each.
const MOST_UNANSWERED: usize = 3;
const UNANSWERED_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    Screen,
}

/// This is a line of the table.
#[derive(Clone, Copy)]
enum Row {
    Test(usize),
    Subtask(usize),
    Samples,
    Passed,
    Worst,
    Total,
}

pub fn points(value: f64) -> String {
    // An empty sum is a negative zero.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn counted_points(value: f64) -> String {
    format!("{} point{}", points(value), if value == 1.0 { "" } else { "s" })
}

fn verdict(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{:<3}{style:#}", verdict.code())
}

pub fn no_verdict(test: &TestResult) -> &'static str {
    if test.unanswered { "no answer, not compared" } else { "skipped" }
}

fn usage(seconds: f64, mib: f64) -> String {
    format!("{seconds:>6.2} s {mib:>7.1} MiB")
}

fn test_cell(test: &TestResult) -> String {
    match test.verdict {
        Some(code) => format!("{} {}", verdict(code), usage(test.seconds, test.memory_mib)),
        None => format!("{FAINT}{}{FAINT:#}{}", no_verdict(test), " ".repeat(CELL - no_verdict(test).len())),
    }
}

fn score_cell(code: Verdict, score: f64, of: f64) -> String {
    format!("{} {:>width$}", verdict(code), format!("{} / {}", points(score), points(of)), width = CELL - 4)
}

/// Gives the last part of a solution's name, where that tells it from the others.
pub fn short_name(solution: &Scored, all: &[Scored]) -> String {
    let last = last_part(&solution.name);
    let is_unique = all.iter().filter(|other| last_part(&other.name) == last).count() == 1;
    visible(if is_unique { last } else { &solution.name })
}

pub fn table(set: &TestSet, solutions: &[Scored], detail: Detail) -> String {
    let more = format!("{FAINT}--full shows every test{FAINT:#}\n");
    match detail {
        Detail::Screen if solutions.len() > MOST_COLUMNS => by_solution(set, solutions) + &more,
        Detail::Screen if set.tests.len() > MOST_ROWS => by_row(set, solutions, &summary_rows(set, solutions)) + &more,
        _ => by_row(set, solutions, &all_rows(set)),
    }
}

fn all_rows(set: &TestSet) -> Vec<Row> {
    let rows_at = |index: usize| {
        [Some(Row::Test(index)), set.ends_a_group(index).then(|| Row::Subtask(set.tests[index].subtask))]
    };
    let has_only_included_tests = |&number: &usize| set.tests.iter().all(|test| test.subtask != number);
    let last = (1..=set.subtasks.len()).filter(has_only_included_tests).map(Row::Subtask).chain([Row::Total]);
    (0..set.tests.len()).flat_map(rows_at).flatten().chain(last).collect()
}

/// Gives the subtasks, or where there are none or too many, the first tests that did not pass.
fn summary_rows(set: &TestSet, solutions: &[Scored]) -> Vec<Row> {
    let mut rows: Vec<Row> = if set.has_groups() && set.subtasks.len() <= MOST_ROWS {
        let samples = set.tests.iter().any(|test| test.subtask == 0).then_some(Row::Samples);
        samples.into_iter().chain((1..=set.subtasks.len()).map(Row::Subtask)).collect()
    } else {
        let is_of_note = |&index: &usize| {
            solutions.iter().any(|solution| solution.tests[index].has_failed() || solution.tests[index].unanswered)
        };
        (0..set.tests.len()).filter(is_of_note).take(MOST_FAILING_ROWS).map(Row::Test).collect()
    };
    rows.extend([Row::Passed, Row::Worst, Row::Total]);
    rows
}

impl Row {
    fn label(self, set: &TestSet) -> String {
        match self {
            Row::Test(index) => visible(&set.tests[index].name),
            Row::Subtask(number) => visible(&set.subtasks[number - 1].label(number)),
            Row::Samples => "samples".into(),
            Row::Passed => "passed".into(),
            Row::Worst => "at most".into(),
            Row::Total => "total".into(),
        }
    }

    fn cell(self, set: &TestSet, solution: &Scored) -> String {
        let count = |passed: usize, of: usize| format!("{:>width$}", format!("{passed} of {of}"), width = CELL - 4);
        match self {
            Row::Test(index) => test_cell(&solution.tests[index]),
            Row::Subtask(number) => {
                let SubtaskResult { verdict, score, points, .. } = solution.subtasks[number - 1];
                score_cell(verdict, score, points)
            }
            Row::Samples => {
                let samples = || solution.tests.iter().filter(|test| test.subtask == 0);
                let code = samples().filter_map(|test| test.verdict).max_by_key(|&code| code != Verdict::Accepted);
                let passed = samples().filter(|test| test.verdict == Some(Verdict::Accepted)).count();
                format!("{} {}", code.map_or("   ".into(), verdict), count(passed, samples().count()))
            }
            Row::Passed => format!("    {}", count(solution.passed(), solution.tests.len())),
            Row::Worst => {
                let most = |measure: fn(&TestResult) -> f64| solution.tests.iter().map(measure).fold(0.0, f64::max);
                format!("    {}", usage(most(|test| test.seconds), most(|test| test.memory_mib)))
            }
            Row::Total if solution.unanswered.len() == solution.tests.len() => format!("{:<CELL$}", "not compared"),
            Row::Total => score_cell(solution.verdict, solution.score, set.total()),
        }
    }
}

fn widest(labels: &[String]) -> usize {
    labels.iter().map(|label| label.chars().count()).fold("subtask 10".len(), usize::max)
}

fn by_row(set: &TestSet, solutions: &[Scored], rows: &[Row]) -> String {
    let labels: Vec<String> = rows.iter().map(|row| row.label(set)).collect();
    let columns: Vec<String> = solutions.iter().map(|solution| short_name(solution, solutions)).collect();
    let (width, heads) = (widest(&labels), columns.iter().map(|name| format!("   {name:<CELL$}")).collect::<String>());
    let mut table = format!("{HEADING}{:<width$}{}{HEADING:#}\n", "test", heads.trim_end());
    for (row, label) in rows.iter().zip(labels) {
        let padded = |(solution, name): (&Scored, &String)| {
            format!("   {}{}", row.cell(set, solution), " ".repeat(name.chars().count().saturating_sub(CELL)))
        };
        let style = if matches!(row, Row::Subtask(_) | Row::Total) { HEADING } else { anstyle::Style::new() };
        let cells: String = solutions.iter().zip(&columns).map(padded).collect();
        table += &format!("{style}{label:<width$}{style:#}{}\n", cells.trim_end());
    }
    table
}

fn by_solution(set: &TestSet, solutions: &[Scored]) -> String {
    let names: Vec<String> = solutions.iter().map(|solution| short_name(solution, solutions)).collect();
    let (width, shows_subtasks) = (widest(&names), set.has_groups() && set.subtasks.len() <= MOST_SUBTASKS_IN_A_ROW);
    let last_head = if shows_subtasks { "subtasks" } else { "passed" };
    let mut table =
        format!("{HEADING}{:<width$}   {:<CELL$}{:>CELL$}   {last_head}{HEADING:#}\n", "solution", "total", "at most");
    for (solution, name) in solutions.iter().zip(names) {
        let subtasks: Vec<String> = solution.subtasks.iter().map(|subtask| verdict(subtask.verdict)).collect();
        let last = if shows_subtasks { subtasks.join(" ") } else { Row::Passed.cell(set, solution) };
        table += &format!(
            "{name:<width$}   {}{}   {}\n",
            Row::Total.cell(set, solution),
            Row::Worst.cell(set, solution),
            last.trim()
        );
    }
    table
}

/// Says what a solution declared, held against what it got.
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
    let missed = [missed, solution.unmet.iter().map(|why| visible(why)).collect()].concat();
    let missed = if missed.is_empty() { vec!["it fails a sample".into()] } else { missed };
    Some(if solution.as_expected? {
        "gets what it declares".into()
    } else {
        format!("does not get what it declares: {}", missed.join("; "))
    })
}

/// Says what a solution printed where there was no answer.
pub fn unanswered(set: &TestSet, solution: &Scored) -> String {
    let shown = |(index, run): &(usize, Run)| {
        let title = visible(&format!("{} on {}", solution.name, set.tests[*index].name));
        let output = indented(head(&run.output, UNANSWERED_LINES));
        let why = match set.tests[*index].answer {
            Some(_) => "it differs from the answer, and may be right too",
            None => "there is no answer, so this is no pass",
        };
        format!(
            "\n{HEADING}{title}{HEADING:#}\n{NOTICE}{why}{NOTICE:#}; it printed{}\n{output}",
            if output.is_empty() { " nothing" } else { "" }
        )
    };
    solution.unanswered.iter().take(MOST_UNANSWERED).map(shown).collect()
}
