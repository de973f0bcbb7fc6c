//! What `judge` prints.

use super::{JudgeArgs, unchecked};
use crate::assess::Submission;
use crate::build::{SourceText, Warning, keep_file};
use crate::commands::run::debug_command;
use crate::load::ProblemArgs;
use crate::search::score::{Extreme, Scored, Timing};
use crate::task::{AnswerSpread, Content, Problem, Program, Remark, TestSet};
use crate::view::answers::{self, AnswersObject};
use crate::view::explanation::{self, Explained, json::ExplanationFields};
use crate::view::scores::{self, Detail};
use crate::view::text::{self, counted, visible};
use crate::view::timing::{self, TimingObject};
use crate::view::{BAD, FAINT, GOOD, HEADING, NOTICE, evidence, remarks, report};
use anyhow::Result;
use serde::Serialize;
use std::path::Path;

/// With more, each failure gets one line.
const MOST_SHOWN_FAILURES: usize = 2;

pub const COLUMNS: &[&str] = &["tests", "solutions", "limit", "slowest in time", "fastest slow", "remarks"];

pub struct Judged<'a> {
    pub arguments: &'a JudgeArgs,
    /// They name the same problem, with the same limits, in another command.
    pub flags: &'a ProblemArgs,
    pub problem: &'a Problem,
    pub set: &'a TestSet,
    /// These compile, and each has its place in `scored`.
    pub solutions: &'a [&'a Program],
    pub scored: &'a [Scored],
    /// This is set where all of a problem's own solutions are judged.
    pub timing: Option<&'a Timing>,
    pub remarks: &'a [Remark],
    pub answers: Option<&'a AnswerSpread>,
    pub unbuilt: &'a [Unbuilt<'a>],
    /// This says what was not checked.
    pub doubts: &'a [String],
    pub is_inconclusive: bool,
    /// Each solution has a place here. It has its source if the user has named it.
    pub sources: &'a [Option<SourceText>],
}

/// This solution does not compile.
pub struct Unbuilt<'a> {
    pub program: &'a Program,
    /// This says whether its package allows that.
    pub is_declared: bool,
}

impl Unbuilt<'_> {
    fn line(&self) -> String {
        let (style, rest) = if self.is_declared { (GOOD, "as it declares") } else { (BAD, "and is not judged") };
        format!("{} {style}does not compile{style:#}, {rest}\n", visible(&self.program.name))
    }
}

/// This is the schema of `--json`.
#[derive(Serialize)]
struct JudgedObject<'a> {
    inconclusive: bool,
    doubts: &'a [String],
    timing: Option<TimingObject<'a>>,
    remarks: Vec<String>,
    answers: Option<AnswersObject>,
    solutions: Vec<SolutionObject<'a>>,
    failure: Option<ExplanationFields<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SolutionObject<'a> {
    Scored(&'a Scored),
    Unbuilt {
        name: &'a str,
        verdict: &'a str,
        score: f64,
        as_expected: Option<bool>,
        subtasks: [(); 0],
        tests: [(); 0],
    },
}

impl<'a> Judged<'a> {
    /// `all` has the solutions that do not compile too.
    pub fn json(&self, all: &[&'a Program], explained: Option<&'a Explained>) -> impl Serialize {
        let entry = |&program: &&'a Program| match self.solutions.iter().position(|built| built.id == program.id) {
            Some(index) => SolutionObject::Scored(&self.scored[index]),
            None => {
                let is_declared = self.unbuilt.iter().any(|it| it.program.id == program.id && it.is_declared);
                let as_expected = is_declared.then_some(true);
                SolutionObject::Unbuilt {
                    name: &program.name,
                    verdict: "CE",
                    score: 0.0,
                    as_expected,
                    subtasks: [],
                    tests: [],
                }
            }
        };
        JudgedObject {
            inconclusive: self.is_inconclusive,
            doubts: self.doubts,
            timing: self.timing.map(timing::json),
            remarks: self.remarks.iter().map(remarks::sentence).collect(),
            answers: self.answers.map(answers::json),
            solutions: all.iter().map(entry).collect(),
            failure: explained.is_some().then(|| explanation::json::fields(explained)),
        }
    }

    /// An explanation that is to follow has the compiler's warnings.
    pub fn text(&self, is_explained: bool) -> Result<String> {
        let detail = if self.arguments.full { Detail::Full } else { Detail::Screen };
        let mut text = scores::table(self.set, self.scored, detail);
        let is_of_interest = |scored: &Scored| scored.first_failure.is_some() && !self.fails_as_it_should(scored);
        let failures = self.scored.iter().filter(|scored| is_of_interest(scored)).count();
        let is_brief = detail == Detail::Screen && failures > MOST_SHOWN_FAILURES;
        text += &paragraph(self.scored.iter().map(|scored| self.summary(scored, is_brief)).collect());
        for ((solution, scored), source) in
            self.solutions.iter().zip(self.scored).zip(self.sources).filter(|_| !is_brief)
        {
            text += &scores::unanswered(self.set, scored);
            if is_of_interest(scored) {
                text += &self.first_failure(solution, scored, source.as_ref())?;
            }
            if let Some(source) = source.as_ref().filter(|_| !is_explained) {
                let is_shown = |warning: &&Warning| warning.is_certain || scored.first_failure.is_some();
                text += &explanation::warnings(&solution.name, source.warnings.iter().filter(is_shown));
            }
        }
        text.extend(self.unbuilt.iter().map(|unbuilt| paragraph(unbuilt.line())));
        text += &self.about_the_problem();
        Ok(text + &unchecked::text(self.doubts, self.is_inconclusive))
    }

    /// Gives the time limit's margins, the spread of the answers, and the remarks.
    pub fn about_the_problem(&self) -> String {
        let answers = self.answers.map(|spread| answers::line(spread) + "\n").unwrap_or_default();
        self.timing.map(timing::text).unwrap_or_default() + &paragraph(answers + &remarks::lines(self.remarks))
    }

    pub fn cells(&self) -> Vec<String> {
        let seconds = |extreme: Option<&Extreme>| extreme.map_or("-".into(), timing::seconds);
        vec![
            self.set.tests.len().to_string(),
            self.scored.len().to_string(),
            format!("{} s", self.problem.limits.time.as_secs_f64()),
            seconds(self.timing.and_then(|timing| timing.slowest.as_ref())),
            seconds(self.timing.and_then(|timing| timing.fastest.as_ref())),
            self.remarks.len().to_string(),
        ]
    }

    /// Leaves out all that is as it should be.
    pub fn findings(&self) -> String {
        let is_amiss = |scored: &&Scored| {
            !scored.as_expected.unwrap_or(scored.first_failure.is_none() || self.problem.has_packaged_tests())
        };
        let mut text: String = self.scored.iter().filter(is_amiss).map(|scored| self.summary(scored, true)).collect();
        text.extend(self.unbuilt.iter().filter(|unbuilt| !unbuilt.is_declared).map(Unbuilt::line));
        text.extend(self.timing.map(timing::miss_lines));
        text += &remarks::lines(self.remarks);
        text.extend(self.doubts.iter().map(|doubt| format!("{NOTICE}not checked{NOTICE:#}: {}\n", visible(doubt))));
        text
    }

    /// Whoever names a solution, or asks for all, wants to see even such a failure.
    fn fails_as_it_should(&self, scored: &Scored) -> bool {
        scored.as_expected == Some(true) && self.arguments.solution.is_empty() && !self.arguments.full
    }

    fn summary(&self, scored: &Scored, is_brief: bool) -> String {
        let name = scores::short_name(scored, self.scored);
        let (style, reserve) = match scored.as_expected {
            Some(true) if self.doubts.is_empty() => (GOOD, ""),
            Some(true) => (NOTICE, ", as far as it was checked"),
            _ => (BAD, ""),
        };
        let place = scored.first_failure.as_ref().filter(|_| self.fails_as_it_should(scored));
        let place = place.and_then(|&(index, _)| Some((scored.tests[index].verdict?, &self.set.tests[index].name)));
        let place =
            place.map(|(verdict, test)| format!(": {} on {}", verdict.code(), visible(test))).unwrap_or_default();
        let line = |met| format!("{name} {style}{met}{reserve}{style:#}{place}\n");
        let mut lines = scores::expectation(scored).map(line).unwrap_or_default();
        if !scored.unanswered.is_empty() {
            lines += &format!(
                "{NOTICE}not compared{NOTICE:#}: {name} had no answer on {} of {}\n",
                scored.unanswered.len(),
                counted(scored.tests.len() as u64, "test")
            );
        }
        if scored.first_failure.is_none() && scored.tests.iter().any(|test| !test.unanswered && test.share < 1.0) {
            lines += &format!("{name} is accepted on every test, but does not earn every point\n");
        }
        if let Some((index, failure)) = &scored.first_failure {
            if scored.score > 0.0
                && scored.subtasks.iter().all(|subtask| subtask.score == subtask.points)
                && self.set.tests[*index].subtask == 0
            {
                lines += &format!("{name} fails only tests that give no points\n");
            }
            if is_brief && scored.as_expected != Some(true) {
                let test = visible(&self.set.tests[*index].name);
                lines += &format!(
                    "{name} on {test}: {}",
                    report::headline(failure, self.problem.model().map(|model| &**model), self.problem.limits)
                );
            }
        }
        lines
    }

    fn first_failure(&self, solution: &Program, scored: &Scored, source: Option<&SourceText>) -> Result<String> {
        let Some((index, failure)) = &scored.first_failure else { return Ok(String::new()) };
        let (test, problem) = (&self.set.tests[*index], self.problem);
        let mut text = format!("\n{HEADING}{}{HEADING:#}\n", visible(&format!("{} on {}", scored.name, test.name)));
        text += &report::headline(failure, problem.model().map(|model| &**model), problem.limits);
        text += &(report::short_input(failure) + &evidence::evidence(failure));
        let can_be_minimized = problem.reference().is_some() || problem.is_interactive();
        if !can_be_minimized && source.is_none() {
            return Ok(text);
        }
        let file = &match &test.input {
            Content::File(path) => path.clone(),
            Content::Bytes(bytes) => keep_file("test.in", bytes)?,
        };
        let commands = [
            ("to minimize it", can_be_minimized.then(|| self.bisect_command(solution, file))),
            ("to debug it", debug_command(self.flags, Submission::new(problem, solution), source, file)),
        ];
        let row =
            |(label, command): (&str, Option<String>)| Some(format!("{FAINT}{label:<14}{FAINT:#}  {}\n", command?));
        let rows: String = commands.into_iter().filter_map(row).collect();
        Ok(if rows.is_empty() { text } else { format!("{text}\n{rows}") })
    }

    fn bisect_command(&self, solution: &Program, file: &Path) -> String {
        let solution = solution.path().map_or(solution.name.clone(), |source| source.display().to_string());
        let flags = [("--solution", Some(solution)), ("--test", Some(file.display().to_string()))];
        text::command(self.flags.call("bisect", &flags))
    }
}

fn paragraph(lines: String) -> String {
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}
