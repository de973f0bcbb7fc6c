//! What is printed of a contest.

use super::Row;
use crate::commands::exit::Status;
use crate::view::text::{counted, indented, visible};
use crate::view::{BAD, FAINT, GOOD, HEADING, NOTICE};
use anstyle::Style;
use serde::Serialize;
use serde_json::Value;

const GAP: &str = "   ";

fn result(status: Status) -> (Style, &'static str) {
    match status {
        Status::Fine => (GOOD, "fine"),
        Status::Failed => (BAD, "FAILED"),
        Status::Fault => (BAD, "ERROR"),
        Status::Inconclusive => (NOTICE, "inconclusive"),
        Status::DoesNotCompile => (BAD, "does not compile"),
        Status::Interrupted => (NOTICE, "interrupted"),
    }
}

/// What needs a look comes first, so that the table is what stays on the screen.
pub fn text(columns: &[&str], rows: &[Row], is_full: bool) -> String {
    let details = |Row { name, outcome, .. }: &Row| {
        let lines = if is_full && !outcome.report.is_empty() { &outcome.report } else { &outcome.summary.findings };
        let section = || format!("{HEADING}{}{HEADING:#}\n{}\n", visible(name), indented(lines.lines()));
        if lines.is_empty() { String::new() } else { section() }
    };
    rows.iter().map(details).collect::<String>() + &table(columns, rows) + &totals(rows)
}

fn table(columns: &[&str], rows: &[Row]) -> String {
    let head = Vec::from_iter(["problem", "result"].iter().chain(columns).map(|&name| (HEADING, name.to_string())));
    let cells = |Row { name, outcome, is_unchanged }: &Row| {
        let (style, word) = result(outcome.summary.status);
        let figures = outcome.summary.cells.iter().map(|cell| (Style::new(), cell.clone()));
        let note = is_unchanged.then(|| (FAINT, "unchanged".into()));
        [(Style::new(), visible(name)), (style, word.into())].into_iter().chain(figures).chain(note).collect()
    };
    let lines: Vec<Vec<(Style, String)>> = [head].into_iter().chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().filter_map(|line| Some(line.get(column)?.1.chars().count())).max();
    let widths = Vec::from_iter((0..).map_while(width));
    let line = |cells: &Vec<(Style, String)>| {
        let padded = |(column, (style, text)): (usize, &(Style, String))| {
            let width = if column + 1 == cells.len() { 0 } else { widths[column] };
            format!("{style}{text:<width$}{style:#}")
        };
        Vec::from_iter(cells.iter().enumerate().map(padded)).join(GAP) + "\n"
    };
    lines.iter().map(line).collect()
}

fn totals(rows: &[Row]) -> String {
    let fine = rows.iter().filter(|row| row.outcome.summary.status == Status::Fine).count();
    let unchanged = Some(rows.iter().filter(|row| row.is_unchanged).count()).filter(|&count| count > 0);
    let unchanged = unchanged.map(|count| format!("; {count} unchanged, which --force runs again"));
    format!("{fine} of {} fine{}\n", counted(rows.len() as u64, "problem"), unchanged.unwrap_or_default())
}

/// This is the schema of `--json`.
#[derive(Serialize)]
struct ContestObject<'a> {
    problems: Vec<ProblemObject<'a>>,
}

#[derive(Serialize)]
struct ProblemObject<'a> {
    name: &'a str,
    exit_code: u8,
    unchanged: bool,
    error: Option<&'a str>,
    result: Option<Value>,
}

pub fn json(rows: &[Row]) -> impl Serialize {
    fn entry(Row { name, outcome, is_unchanged }: &Row) -> ProblemObject<'_> {
        let (exit_code, result) = (outcome.summary.status.code(false), serde_json::from_str(&outcome.report).ok());
        ProblemObject { name, exit_code, unchanged: *is_unchanged, error: outcome.error.as_deref(), result }
    }
    ContestObject { problems: rows.iter().map(entry).collect() }
}
