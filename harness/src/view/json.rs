//! The one object that `--json` prints. These types are its schema: fields may be added, and the changelog lists any other change.

use super::explanation::{self, json::ExplanationFields};
use super::sentence::{of_finding, sentence};
use super::shown::{Presented, Saved};
use super::{dialogue, doubts, self_checks, summary};
use crate::build::Spot;
use crate::load::corpus::SavedCase;
use crate::search::finding::{Basis, Finding, Inference, LowCount};
use crate::search::profile::{HotLine, Point, Profile};
use crate::search::report::Work;
use crate::search::self_checks::CheckOutcome;
use crate::search::stress::Tally;
use crate::task::{Check, Failure, Layer, MIB, Standing, Verdict};
use generators::count_tokens;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const DIALOGUE_LINES: usize = 1000;
const OUTPUT_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct ReportObject<'a> {
    verdict: &'static str,
    seed: Option<u64>,
    cases: u64,
    seconds: f64,
    compared: u64,
    slowest: SlowestObject<'a>,
    doubts: Vec<String>,
    brute_breakdown: Option<String>,
    self_checks: Vec<CheckObject>,
    overflowing_lines: Vec<usize>,
    flaky: bool,
    interrupted: bool,
    failure: Option<FailureObject<'a>>,
    #[serde(flatten)]
    work: Option<WorkFields<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WorkFields<'a> {
    Search { sizes: &'a [Tally], layers: &'a BTreeMap<Layer, u64>, replayed: u64, repeat: RepeatObject },
    Replay { failing: Vec<&'a str> },
    Bisect { first_wrong: Option<String>, turn: Option<TurnObject<'a>> },
}

#[derive(Serialize)]
struct CheckObject {
    check: Check,
    cases: u64,
    dismissed: Option<String>,
}

#[derive(Serialize)]
struct OutputObject<'a> {
    program: &'a str,
    output: Cow<'a, str>,
    agrees: bool,
}

#[derive(Serialize)]
struct RepeatObject {
    flags: Vec<String>,
    exact: bool,
}

#[derive(Serialize)]
struct TurnObject<'a> {
    unit: &'a str,
    at: usize,
    of: usize,
}

#[derive(Serialize)]
struct Usage {
    cpu_seconds: f64,
    memory_mib: f64,
}

#[derive(Serialize)]
struct SlowestObject<'a> {
    input: Option<Cow<'a, str>>,
    #[serde(flatten)]
    usage: Usage,
    #[serde(flatten)]
    profile: Option<ProfileFields<'a>>,
}

#[derive(Serialize)]
struct ProfileFields<'a> {
    growth: Vec<PointObject<'a>>,
    lines: Vec<LineObject>,
}

#[derive(Serialize)]
struct PointObject<'a> {
    name: &'a str,
    size: u64,
    cpu_seconds: f64,
}

#[derive(Serialize)]
struct LineObject {
    line: Option<usize>,
    share: f64,
}

#[derive(Default, Serialize)]
struct Paths<'a> {
    input: Option<Cow<'a, str>>,
    answer: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct FailureObject<'a> {
    verdict: Verdict,
    message: String,
    hint: Option<String>,
    check: Option<Check>,
    line: Option<usize>,
    cause: Option<String>,
    outputs: Vec<OutputObject<'a>>,
    #[serde(flatten)]
    paths: Paths<'a>,
    original: Option<Paths<'a>>,
    confirmed: bool,
    flaky: bool,
    origin: String,
    layer: Option<Layer>,
    tokens: usize,
    tokens_before: Option<usize>,
    runs: u64,
    out_of_budget: bool,
    #[serde(flatten)]
    usage: Usage,
    inferred: bool,
    inference: Option<InferenceObject<'a>>,
    dialogue: Option<Vec<String>>,
    repeat: Option<&'a str>,
    debug: Option<&'a str>,
    #[serde(flatten)]
    explanation: ExplanationFields<'a>,
}

#[derive(Serialize)]
struct InferenceObject<'a> {
    basis: Basis,
    as_generated: Option<Paths<'a>>,
    certain: Option<Paths<'a>>,
    samples: usize,
    description: Option<&'a str>,
    smaller: Option<SmallerObject<'a>>,
    counts_below_seen: &'a [LowCount],
}

#[derive(Serialize)]
struct SmallerObject<'a> {
    #[serde(flatten)]
    paths: Paths<'a>,
    tokens: usize,
    leads: bool,
}

pub fn report(presented @ Presented { report, .. }: Presented) -> impl Serialize {
    let evidence = &report.evidence;
    ReportObject {
        verdict: presented.verdict(),
        seed: if let Work::Search(searched) = &report.work { Some(searched.seed.0) } else { None },
        cases: report.cases,
        seconds: (report.seconds * 1e6).round() / 1e6,
        compared: evidence.compared.min(report.cases),
        slowest: match &report.slowest {
            Some(profile) => slowest(profile, presented.slowest_path),
            None => SlowestObject { input: None, usage: usage(evidence.slowest, evidence.peak_memory), profile: None },
        },
        doubts: report.doubts.decisive.iter().chain(&report.doubts.minor).map(doubts::sentence).collect(),
        brute_breakdown: evidence.breakdown.as_ref().map(summary::breakdown_sentence),
        self_checks: report.checking.outcomes.iter().map(check).collect(),
        overflowing_lines: report.checking.overflows.iter().map(|overflow| overflow.line).collect(),
        flaky: report.finding.as_ref().is_some_and(|finding| finding.smallest.is_flaky()),
        interrupted: report.is_interrupted,
        failure: report.finding.as_ref().map(|finding| failure(finding, presented)),
        work: work(presented),
    }
}

fn work(Presented { report, submission, .. }: Presented) -> Option<WorkFields> {
    let problem = submission.problem;
    Some(match &report.work {
        Work::Search(searched) => {
            let progress = &searched.progress;
            let repeat = RepeatObject { flags: searched.flags_to_repeat(), exact: !progress.course.is_steered };
            WorkFields::Search {
                sizes: &progress.tallies,
                layers: &progress.layers,
                replayed: searched.replayed,
                repeat,
            }
        }
        Work::Replay { failing } => WorkFields::Replay { failing: failing.iter().map(|case| &*case.name).collect() },
        Work::Bisect(Some(trail)) => {
            let model = problem.model().map(|model| &**model);
            let turn = trail.turning_point.as_ref();
            WorkFields::Bisect {
                first_wrong: trail.whole.as_ref().map(|whole| sentence(whole, model, problem.limits)),
                turn: turn.map(|turn| TurnObject { unit: turn.unit.trim_end_matches(" ="), at: turn.at, of: turn.of }),
            }
        }
        Work::Bisect(None) | Work::PackagedTests => return None,
    })
}

fn check(CheckOutcome { check, cases, dismissal }: &CheckOutcome) -> CheckObject {
    CheckObject {
        check: *check,
        cases: *cases,
        dismissed: dismissal.as_ref().map(|why| self_checks::dismissed(*check, why)),
    }
}

/// The solution's own comes first.
fn outputs<'a>(failure: &'a Failure, solution: &'a str) -> Vec<OutputObject<'a>> {
    let object = |program, output: &'a [u8], agrees| OutputObject {
        program,
        output: String::from_utf8_lossy(&output[..output.len().min(OUTPUT_BYTES)]),
        agrees,
    };
    let others = failure.objection().map_or(&[][..], |objection| objection.outputs());
    let own = (!others.is_empty()).then(|| object(solution, &failure.run.output, true));
    own.into_iter().chain(others.iter().map(|it| object(&it.program, &it.output, it.difference.is_none()))).collect()
}

fn usage(cpu: Duration, memory: u64) -> Usage {
    Usage { cpu_seconds: cpu.as_secs_f64(), memory_mib: memory as f64 / MIB as f64 }
}

fn slowest<'a>(Profile { slow, growth, hot_lines, .. }: &'a Profile, saved: Option<&'a Path>) -> SlowestObject<'a> {
    let point = |Point { size, run }: &'a Point| PointObject {
        name: &size.name,
        size: size.largest,
        cpu_seconds: run.cpu.as_secs_f64(),
    };
    let line = |hot: &HotLine| LineObject {
        line: if let Spot::Line(number) = hot.spot { Some(number) } else { None },
        share: hot.share,
    };
    SlowestObject {
        input: saved.map(Path::to_string_lossy),
        usage: usage(slow.run.cpu, slow.run.memory),
        profile: Some(ProfileFields {
            growth: growth.iter().map(point).collect(),
            lines: hot_lines.iter().map(line).collect(),
        }),
    }
}

fn failure<'a>(finding: &'a Finding, presented: Presented<'a>) -> FailureObject<'a> {
    let Presented { saved, repeat, .. } = presented;
    let failure = &finding.smallest.failure;
    FailureObject {
        verdict: failure.verdict(),
        message: of_finding(finding, presented.limits()),
        check: finding.check(),
        line: finding.cause.as_ref().map(|cause| cause.line),
        cause: self_checks::beside(finding),
        outputs: outputs(failure, &presented.submission.solution.name),
        hint: super::report::hint(finding),
        paths: saved.map(|saved| paths(&saved.case)).unwrap_or_default(),
        original: saved.and_then(|saved| saved.original.as_ref()).map(paths),
        confirmed: finding.smallest.standing != Standing::Unconfirmed,
        flaky: finding.smallest.is_flaky(),
        origin: finding.origin.to_string(),
        layer: finding.origin.layer(),
        tokens: count_tokens(&failure.input),
        tokens_before: finding.effort.steps.first().map(|step| step.tokens),
        runs: finding.effort.runs,
        out_of_budget: finding.effort.out_of_budget,
        usage: usage(failure.run.cpu, failure.run.memory),
        inferred: finding.is_only_inferred,
        inference: finding.inference.as_ref().map(|learnt| inference(learnt, saved)),
        dialogue: failure.run.dialogue.as_ref().map(|said| dialogue::lines(said, DIALOGUE_LINES)),
        repeat,
        debug: presented.debug,
        explanation: explanation::json::fields(presented.explained),
    }
}

fn inference<'a>(inference: &'a Inference, saved: Option<&'a Saved>) -> InferenceObject<'a> {
    let counts_below_seen = inference.smaller.as_ref().map_or(&[][..], |smaller| &smaller.counts_below_seen);
    InferenceObject {
        basis: inference.basis,
        as_generated: saved.and_then(|saved| saved.as_generated.as_ref()).map(paths),
        certain: saved.and_then(|saved| saved.certain.as_ref()).map(paths),
        samples: inference.samples,
        description: inference.description.as_deref(),
        smaller: inference.smaller.as_ref().map(|smaller| SmallerObject {
            paths: saved.and_then(|saved| saved.smaller.as_ref()).map(paths).unwrap_or_default(),
            tokens: count_tokens(&smaller.confirmed.failure.input),
            leads: smaller.leads,
        }),
        counts_below_seen,
    }
}

fn paths(case: &SavedCase) -> Paths<'_> {
    Paths { input: Some(case.input.to_string_lossy()), answer: case.answer.as_deref().map(Path::to_string_lossy) }
}
