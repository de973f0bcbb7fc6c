//! Saves failures to the corpus. A case is named by its input's content, so that corpora merge by copying.

use crate::assess::Submission;
use crate::build::keep_file;
use crate::load::corpus::{Corpus, SavedCase, Validity, generators_hash};
use crate::search::finding::{Certain, Finding};
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use crate::task::{Check, Confirmed, Doubt, Verdict};
use crate::view::shown::Saved;
use anyhow::{Context, Result};
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// A name has so many hex digits; a name grows only if it is taken.
const SHORTEST_NAME: usize = 8;

#[derive(Serialize)]
struct Record<'a> {
    verdict: Verdict,
    solution: &'a str,
    origin: &'a str,
    minimized: bool,
    flaky: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generators: Option<String>,
    /// This is written only where no description says what is valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    inferred: Option<bool>,
    /// This says why it may be invalid, where more is known than that it is inferred.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'a str>,
}

/// Marks an error in saving, with the place in the cache where the input is instead.
#[derive(Debug)]
pub struct NotSaved(Option<PathBuf>);

impl fmt::Display for NotSaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the failure is not in the corpus")?;
        self.0.as_ref().map_or(Ok(()), |path| write!(f, " (its input is kept as {})", path.display()))
    }
}

pub fn save_finding(corpus: &Corpus, submission: Submission, finding: &Finding) -> Result<Saved> {
    save_all(corpus, submission, finding)
        .with_context(|| NotSaved(keep_file("failure.in", &finding.smallest.failure.input).ok()))
}

/// It has not failed, and no brute could answer it each time that the corpus is run.
pub fn save_slowest(corpus: &Corpus, input: &[u8]) -> Result<PathBuf> {
    save_aside(corpus, "slowest", input).context("the slowest input is not saved")
}

/// The minimized input is the one to replay.
pub fn save_as_found(corpus: &Corpus, input: &[u8]) -> Result<PathBuf> {
    save_aside(corpus, "as-found", input)
}

/// An input in a folder of its own is not replayed.
fn save_aside(corpus: &Corpus, folder: &str, input: &[u8]) -> Result<PathBuf> {
    let path = corpus.folder.join(folder).join(&files::sha256(input)[..2 * SHORTEST_NAME]).with_extension("in");
    files::write_atomically(&path, input)?;
    Ok(path)
}

fn save_all(corpus: &Corpus, submission: Submission, finding: &Finding) -> Result<Saved> {
    let origin = &finding.origin.to_string();
    let doubt = if let Some(Doubt::PossiblyInvalid { why }) = &finding.doubt { Some(why.as_str()) } else { None };
    let save = |confirmed: &Confirmed, minimized, is_only_inferred| {
        let failure = &confirmed.failure;
        let record = Record {
            verdict: failure.verdict(),
            solution: &submission.solution.name,
            generators: generators_hash(submission.problem),
            inferred: submission.problem.model().is_none().then_some(is_only_inferred),
            doubt: doubt.filter(|_| is_only_inferred),
            check: failure.objection().map(|objection| objection.check),
            origin,
            minimized,
            flaky: confirmed.is_flaky(),
        };
        save_case(corpus, &failure.input, failure.answer.as_deref(), &record)
    };
    let inference = finding.inference.as_ref();
    let certain = inference.and_then(|inference| inference.certain.as_ref());
    let smallest_certain = |Certain { as_generated, smallest }: &Certain| {
        save(smallest, smallest.failure.input != as_generated.failure.input, false)
    };
    let smaller = inference.and_then(|inference| inference.smaller.as_ref());
    Ok(Saved {
        case: save(&finding.smallest, !finding.effort.steps.is_empty(), finding.is_only_inferred)?,
        original: finding.original.as_ref().map(|original| save(original, false, false)).transpose()?,
        as_generated: certain.map(|certain| save(&certain.as_generated, false, false)).transpose()?,
        certain: certain.map(smallest_certain).transpose()?,
        smaller: smaller.map(|smaller| save(&smaller.confirmed, true, smaller.is_only_inferred)).transpose()?,
    })
}

/// An input that is there already, under any name, is not saved again.
fn save_case(corpus: &Corpus, input: &[u8], answer: Option<&[u8]>, record: &Record) -> Result<SavedCase> {
    let known = corpus.cases()?.into_iter().find(|case| holds(case, input));
    let is_new = known.is_none();
    let case = known.or_else(|| free_place(corpus, input)).context("no free name in the corpus")?;
    let has_users_answer = case.answer.is_some() && case.record.is_none();
    if let Some(answer) = answer
        && !has_users_answer
    {
        files::write_atomically(&case.input.with_extension("ans"), answer)?;
    }
    // A case that has failed under today's generator belongs to it, wherever it first came from.
    let has_moved = case.record.as_ref().is_some_and(|known| known.generators != record.generators);
    let has_become_certain = record.inferred == Some(false) && case.validity() != Validity::Certain;
    let needs_checks_now = record.check.is_some() && case.record.as_ref().is_some_and(|known| !known.is_of_a_check);
    if is_new || has_moved || has_become_certain || needs_checks_now {
        let mut json = serde_json::to_value(record)?;
        json["version"] = FORMAT_VERSION.into();
        files::write_atomically(&case.input.with_extension("json"), format!("{json:#}\n").as_bytes())?;
    }
    if is_new {
        // The input comes last, since it is what makes the case count.
        files::write_atomically(&case.input, input)?;
    }
    Ok(SavedCase::at(case.input))
}

fn holds(case: &SavedCase, input: &[u8]) -> bool {
    // UTF-16 with CRLF line ends and a byte order mark is the longest way to store it.
    let may_hold_it = case.input.metadata().is_ok_and(|file| file.len() <= 4 * input.len() as u64 + 2);
    may_hold_it && files::read(&case.input).is_ok_and(|bytes| bytes == input || files::normalized(bytes) == input)
}

fn free_place(corpus: &Corpus, input: &[u8]) -> Option<SavedCase> {
    let hash = files::sha256(input);
    let mut paths = (SHORTEST_NAME..=hash.len()).map(|length| corpus.folder.join(&hash[..length]).with_extension("in"));
    paths.find(|path| !path.exists()).map(SavedCase::at)
}
