//! Where a solution crashes, what its compiler suspects, and what mends it: the words, and the terminal's sections.

pub mod json;
pub mod page;

use super::patch::{ChangedLines, changed_lines};
use super::place::{self, line_of, place, quoted, start_of};
use super::style::{BAD, FAINT, GOOD, NOTICE, section};
use super::text::{self, clipped, counted, grouped, visible};
use crate::build::Warning;
use crate::search::explain::Explanation;
use crate::search::mutants::fixes::Counts;
use crate::search::repair::{Outcome, Proof, Repairs};
use crate::system::files;
use crate::task::{Backtrace, Frame};
use std::path::{Path, PathBuf};

const CODE_WIDTH: usize = 110;
/// A line that is too long is shown from so many bytes before its change.
const BEFORE_THE_CHANGE: usize = 40;
const MOST_FRAMES: usize = 8;
const MOST_WARNINGS: usize = 5;
const MOST_SUSPECTS: usize = 5;
const MOST_NAMED: usize = 8;
const CRASH_TITLE: &str = "where it crashes";
const CANNOT_BE_TRIED: &str =
    "no repair could be tried, since a plain copy of the source does not always fail as it did";

/// An explanation with what has been saved of it.
pub struct Explained {
    pub explanation: Explanation,
    /// Each repair has a place here, which is empty if its patch could not be made.
    pub patches: Vec<Option<PathBuf>>,
}

pub fn sections(Explained { explanation, patches }: &Explained) -> String {
    let crash = match &explanation.backtrace {
        Some(backtrace) => section(&crash_title(backtrace), &place::rows(frames(backtrace, explanation))),
        None => {
            let row = |line| quoted(&explanation.file, line, line_of(&explanation.source.text, line));
            section(CRASH_TITLE, &place::rows(explanation.crash_line.map(row)))
        }
    };
    let repairs = explanation.repairs.as_ref().map(|it| format!("\n{}", repairs(it, &explanation.file, patches)));
    crash + &warnings(&explanation.file, explanation.warnings()) + &repairs.unwrap_or_default()
}

fn crash_title(backtrace: &Backtrace) -> String {
    backtrace.fault.as_ref().map_or(CRASH_TITLE.into(), |fault| format!("{CRASH_TITLE} ({})", visible(fault)))
}

/// A recursion's frames are given once, with their number.
fn frames(backtrace: &Backtrace, explanation: &Explanation) -> Vec<String> {
    let own_name = files::file_name(&explanation.source.path);
    let runs: Vec<&[Frame]> = backtrace.frames.chunk_by(|one, other| one == other).collect();
    let row = |(nth, run): (usize, &&[Frame])| {
        let Frame { file, line, function } = &run[0];
        let times = if run.len() > 1 { format!(", {} times", run.len()) } else { String::new() };
        let caller = visible(&format!("{} {function}{times}", if nth == 0 { "in" } else { "from" }));
        if *file == own_name {
            let code = line_of(&explanation.source.text, *line);
            format!("{} {caller}: {}", place(&explanation.file, *line, start_of(code)), place::shown(code))
        } else {
            let beside = Path::new(&explanation.file).with_file_name(file);
            format!("{} {caller}", place(beside.to_str().filter(|_| beside.exists()).unwrap_or(file), *line, 1))
        }
    };
    let more = (runs.len() > MOST_FRAMES).then(|| "…".to_string());
    runs.iter().take(MOST_FRAMES).enumerate().map(row).chain(more).collect()
}

pub fn warnings<'a>(file: &str, warnings: impl IntoIterator<Item = &'a Warning>) -> String {
    let row = |Warning { line, column, words, .. }: &Warning| {
        format!("{} {}", place(file, *line, *column), clipped(words.as_bytes(), 2 * CODE_WIDTH))
    };
    let mut rows: Vec<String> = warnings.into_iter().map(row).collect();
    if rows.len() > MOST_WARNINGS {
        let more = rows.split_off(MOST_WARNINGS).len();
        rows.push(format!("… {more} more"));
    }
    section("the compiler warns", &place::rows(rows))
}

fn repairs(repairs: &Repairs, file: &str, patches: &[Option<PathBuf>]) -> String {
    let Outcome::Found(sources, proof) = &repairs.outcome else {
        let rows = repairs.suspect_lines.iter().take(MOST_SUSPECTS);
        let rows = rows.map(|&line| quoted(file, line, line_of(&repairs.source, line)));
        let suspects = suspects(repairs).map(|words| format!("{words}:\n{}", place::rows(rows)));
        return format!("{}\n{}", no_repair(repairs), suspects.unwrap_or_default());
    };
    let mut shown = String::new();
    for (nth, (source, patch)) in sources.iter().zip(patches).enumerate() {
        shown += &if nth == 0 { format!("{}:\n", claim(proof)) } else { "so does this one:\n".into() };
        shown.extend(changed_lines(&repairs.source, source).iter().map(|changed| change(changed, file)));
        let command =
            |path: &PathBuf| text::command(["patch", &crate::load::word_by_place(file), &path.display().to_string()]);
        shown.extend(patch.iter().map(|path| format!("{FAINT}to apply it{FAINT:#}  {}\n", command(path))));
    }
    shown + &reservations(proof).iter().map(|words| format!("{NOTICE}but{NOTICE:#} {words}\n")).collect::<String>()
}

fn change(ChangedLines { line, was, becomes }: &ChangedLines, file: &str) -> String {
    let all = || was.lines().chain(becomes.lines()).filter(|line| !line.trim().is_empty());
    let indentation = all().map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    let shared = was.bytes().zip(becomes.bytes()).take_while(|(one, other)| one == other).count();
    let is_far =
        shared > CODE_WIDTH - BEFORE_THE_CHANGE + indentation && !was.contains('\n') && !becomes.contains('\n');
    let from = if is_far {
        (0..=shared - BEFORE_THE_CHANGE).rfind(|&at| was.is_char_boundary(at)).unwrap_or(0)
    } else {
        indentation
    };
    let is_changed_within = !was.is_empty() && !becomes.is_empty() && !was.as_bytes()[..shared].contains(&b'\n');
    let mut place = place(file, *line, if is_changed_within { shared + 1 } else { start_of(line_of(was, 1)) });
    let width = place.chars().count();
    let mut rows = String::new();
    for (sign, style, lines) in [('-', BAD, was), ('+', GOOD, becomes)] {
        for code in
            lines.lines().map(|code| clipped(code.trim_end().as_bytes().get(from..).unwrap_or_default(), CODE_WIDTH))
        {
            let gap = if is_far { "…" } else { "" };
            rows += &format!("{:width$} {style}{sign}{style:#} {gap}{code}\n", std::mem::take(&mut place));
        }
    }
    rows
}

fn claim(proof: &Proof) -> String {
    match (proof.cases, proof.failed) {
        (1, _) => "this change passes the one case that was tried".into(),
        (cases, failed) => {
            format!(
                "this change passes all {} cases that were tried, {} of which failed before",
                grouped(cases as u64),
                grouped(failed as u64)
            )
        }
    }
}

/// Each says what the cases do not show, as the rest of a sentence that starts with "but".
fn reservations(proof: &Proof) -> Vec<String> {
    let Proof { cases, unanswered, large, large_answered, too_slow, .. } = *proof;
    let compared = cases - unanswered;
    let mut words = Vec::new();
    if proof.is_only_a_lead() {
        let few = match compared {
            0 => "no output was held against an answer".into(),
            _ if unanswered > 0 => format!("only {compared} of them had an answer"),
            _ => format!("a wrong change can pass {} too", counted(compared as u64, "case")),
        };
        words.push(format!("{few}, so this is only a lead; `harness stress` with a brute puts it to the test"));
    } else if large == 0 && !proof.has_met_every_input {
        words.push("none of them was large".into());
    } else if large > 0 && large_answered == 0 {
        words.push("no large one had an answer, so on those it has only ended in time".into());
    }
    if too_slow > 0 {
        words.push(format!(
            "that leaves out {} on which the solution is slow or runs out of memory",
            counted(too_slow as u64, "case")
        ));
    }
    words
}

fn no_repair(Repairs { outcome, tried, untried, .. }: &Repairs) -> String {
    let edits = counted(*tried as u64, "edit");
    let more_time = format!("{} more need a longer search, such as `--repair 60`", grouped(*untried as u64));
    match outcome {
        Outcome::Ambiguous { lines } => {
            let named = Vec::from_iter(lines.iter().take(MOST_NAMED).map(usize::to_string)).join(", ");
            let others = if lines.len() > MOST_NAMED { " and others" } else { "" };
            format!(
                "the tests are too few to tell small edits on lines {named}{others} apart; `harness stress` with a brute can"
            )
        }
        Outcome::Unproven { cases } => format!(
            "time ran out when an edit had passed {}, which are too few to show it; `--repair SECONDS` gives more",
            counted(*cases as u64, "case")
        ),
        Outcome::CannotBeTried => CANNOT_BE_TRIED.into(),
        _ if *tried == 0 && *untried == 0 => "no small edit could be tried in this source".into(),
        _ if *untried == 0 => format!("no small edit mends it ({edits} tried)"),
        _ => format!("time ran out after {edits}, with no repair; {more_time}"),
    }
}

fn suspects(Repairs { suspect_lines, watched: Counts { failing, passing }, .. }: &Repairs) -> Option<String> {
    let lines = if suspect_lines.len() == 1 { "this line" } else { "these lines" };
    (!suspect_lines.is_empty())
        .then(|| format!("of {failing} failing and {passing} passing cases, only failing ones reach {lines}"))
}
