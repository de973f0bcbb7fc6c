//! From the groups under `data` to subtasks and a plan.

use super::PackageKind;
use super::legacy::{self, UNBOUNDED};
use super::test_flags::Flags;
use super::tree::{DataGroup, TEST_FOLDERS, inheriting};
use crate::load::package::yaml::{self, Settings, one_or_more};
use crate::load::spec::{DEFAULT_POINTS, ProblemSpec};
use crate::task::{Acceptance, Aggregation, Checker, Grading, Part, SAMPLES, SampleCost, Scale, Scoring, Subtask};
use anyhow::{Context, Result, bail, ensure};

const KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score \
    range max_score score_aggregation require_pass args input_validator_args output_validator_args answer_validator_args \
    input_visualizer_args output_visualizer_args full_feedback hint description scoring";

/// Holds the groups that are subtasks: those directly under `secret` if their points add up, and else `secret` itself.
struct Division<'a> {
    kind: PackageKind,
    data: &'a DataGroup,
    secret: &'a DataGroup,
    of_secret: Settings,
    has_samples: bool,
    is_divided: bool,
    parts: Vec<&'a DataGroup>,
}

pub fn add_tests(data: &DataGroup, kind: PackageKind, flags: &Flags, spec: &mut ProblemSpec) -> Result<()> {
    let [sample, secret] = TEST_FOLDERS.map(|name| data.child(name).filter(|group| !group.all_cases().is_empty()));
    spec.suite
        .doubts
        .extend(secret.is_none().then(|| "it has no tests in data/secret, so only its samples count".into()));
    let (sample, secret) = (secret.and(sample), secret.or(sample).context("it has no tests in data")?);
    let of_secret = inheriting(&secret.settings, &data.settings);
    let is_divided = kind.is_scoring && secret.cases.is_empty() && sums_its_groups(secret, &of_secret, kind);
    let parts = if is_divided { secret.filled_groups().collect() } else { vec![secret] };
    let division = Division { kind, data, secret, of_secret, has_samples: sample.is_some(), is_divided, parts };
    if let Some(sample) = sample {
        add_cases(sample, &data.settings, SAMPLES, flags, spec)?;
    }
    spec.suite.subtasks.clear();
    for (&group, number) in division.parts.iter().zip(1..) {
        spec.suite
            .subtasks
            .push(division.subtask(group, number, flags).with_context(|| format!("data/{}", group.name))?);
        add_cases(group, division.above(), number, flags, spec)?;
    }
    if let Some(comparison) = spec.suite.subtasks.last().and_then(|last| last.test_flags.comparison) {
        spec.checker = Checker::Compare(comparison);
    }
    if !kind.is_scoring {
        (spec.marking.scale, spec.marking.samples) = (Scale::Unused, SampleCost::Everything);
        return Ok(());
    }
    spec.marking.scale = Scale::Stated;
    spec.marking.grading = division.grading()?.map(Into::into);
    if spec.suite.subtasks.iter().all(|subtask| !subtask.depends_on.contains(&SAMPLES)) {
        spec.marking.samples = SampleCost::Nothing;
    }
    Ok(())
}

fn add_cases(group: &DataGroup, above: &Settings, subtask: usize, flags: &Flags, spec: &mut ProblemSpec) -> Result<()> {
    for mut case in group.all_cases() {
        let settings = inheriting(&case.settings, above);
        spec.suite.gaps.extend(yaml::unknown_keys(&settings, KEYS, "its test data"));
        case.test.own.test_flags =
            Some(flags.test_flags(&settings).with_context(|| format!("data/{}", case.test.name))?);
        spec.suite.plan.push(case.test.in_subtask(subtask));
    }
    Ok(())
}

impl Division<'_> {
    /// Gives what the parts inherit.
    fn above(&self) -> &Settings {
        if self.is_divided { &self.of_secret } else { &self.data.settings }
    }

    fn settings_of(&self, group: &DataGroup) -> Settings {
        inheriting(&group.settings, self.above())
    }

    fn subtask(&self, group: &DataGroup, number: usize, flags: &Flags) -> Result<Subtask> {
        let settings = self.settings_of(group);
        let (scoring, points) = if !self.kind.is_scoring {
            (Scoring::Worst, DEFAULT_POINTS)
        } else if legacy::applies(&settings, self.kind) {
            let most = legacy::grading(group, &settings, self.kind)?.most();
            let top = if self.kind.has_custom_score { legacy::most(&settings) } else { None };
            (legacy::scoring(&settings, self.kind), top.map_or(most, |top| top.min(most)))
        } else {
            let grading = later_grading(group)?;
            let scoring = if grading.aggregation == Aggregation::Sum { Scoring::Each } else { Scoring::Worst };
            let most = if has_groups(group) { grading.most() } else { f64::INFINITY };
            (scoring, max_score(group)?.min(most))
        };
        Ok(Subtask {
            name: self.is_divided.then(|| group.name[self.secret.name.len() + 1..].into()),
            scoring,
            depends_on: self.needed_by(group, number, &settings)?,
            test_flags: flags.test_flags(&settings)?,
            ..Subtask::worth(points)
        })
    }

    fn needed_by(&self, group: &DataGroup, number: usize, settings: &Settings) -> Result<Vec<usize>> {
        let number_of = |name: &String| match self.parts.iter().position(|other| other.name == *name) {
            None if name == "sample" => Ok(SAMPLES),
            place => place.map(|place| place + 1).with_context(|| format!("it requires `{name}`, which is no group")),
        };
        let required_by = |group: &DataGroup| one_or_more(yaml::get(&group.settings, "require_pass"));
        let mut required = [required_by(self.secret), required_by(group)].concat();
        // Groups that are no subtasks all have to score, so of what they require only the samples add anything.
        required.extend(group.filled_groups().flat_map(required_by).find(|name| name == "sample"));
        let mut needed: Vec<usize> = required.iter().map(number_of).collect::<Result<_>>()?;
        if self.kind.is_scoring && legacy::applies(settings, self.kind) {
            needed.extend(legacy::needed(number, self.parts.len(), &self.of_secret));
            needed.extend((self.has_samples && legacy::counts_samples(&self.data.settings)).then_some(SAMPLES));
        }
        Ok(needed)
    }

    /// Gives `None` if the subtasks say it all.
    fn grading(&self) -> Result<Option<Grading>> {
        let is_exact = |group: &&DataGroup| {
            let settings = self.settings_of(group);
            if legacy::applies(&settings, self.kind) {
                legacy::is_a_subtask(group, &settings, &self.of_secret, self.kind)
            } else {
                !has_groups(group) || later_mode(group) == "pass-fail"
            }
        };
        if self.parts.iter().all(is_exact) {
            return Ok(None);
        }
        let is_legacy = |group: &&DataGroup| legacy::applies(&self.settings_of(group), self.kind);
        let mut grading = if self.parts.iter().any(is_legacy) {
            let mut grading = legacy::grading(self.secret, &self.of_secret, self.kind)?;
            // A draft's `secret` that has no legacy keys of its own just adds up its groups.
            if !legacy::applies(&self.of_secret, self.kind) {
                (grading.acceptance, grading.stops_at_a_failure) = (Acceptance::Always, false);
            }
            grading
        } else {
            later_grading(self.secret)?
        };
        if !self.is_divided {
            return Ok(Some(Grading { subtask: Some(1), ..grading }));
        }
        for (part, number) in grading.parts.iter_mut().zip(1..) {
            if let Part::Group(group) = part {
                group.subtask = Some(number);
            }
        }
        Ok(Some(grading))
    }
}

fn sums_its_groups(secret: &DataGroup, settings: &Settings, kind: PackageKind) -> bool {
    if legacy::applies(settings, kind) {
        return legacy::aggregation(settings) == Aggregation::Sum;
    }
    has_groups(secret) && later_mode(secret) == "sum"
}

/// Reads a key of the later version, which its draft had under `scoring`.
fn rule(own: &Settings, key: &str, in_draft: &str) -> Option<String> {
    yaml::text(yaml::get(own, key)).or(yaml::text(&yaml::get(own, "scoring")[in_draft]))
}

fn is_secret(group: &DataGroup) -> bool {
    !group.name.contains('/')
}

/// In the later version only `secret` has groups, and a folder without settings is none.
fn has_groups(group: &DataGroup) -> bool {
    is_secret(group) && group.cases.is_empty() && group.filled_groups().all(|inner| !inner.settings.is_empty())
}

fn later_mode(group: &DataGroup) -> String {
    let usual = if is_secret(group) { "sum" } else { "pass-fail" };
    rule(&group.settings, "score_aggregation", "aggregation").unwrap_or(usual.into())
}

fn max_score(group: &DataGroup) -> Result<f64> {
    let given = rule(&group.settings, "max_score", "score");
    given.map_or(is_secret(group).then_some(DEFAULT_POINTS), |given| given.parse().ok()).context(UNBOUNDED)
}

fn later_grading(group: &DataGroup) -> Result<Grading> {
    ensure!(yaml::get(&group.settings, "grading") != "custom", "it has a grader of its own, which harness cannot run");
    let mode = later_mode(group);
    let aggregation = match mode.as_str() {
        "sum" => Aggregation::Sum,
        "min" | "pass-fail" => Aggregation::Min,
        _ => bail!("its `score_aggregation` must be pass-fail, sum or min, not `{mode}`"),
    };
    let parts = if has_groups(group) && mode != "pass-fail" {
        group.filled_groups().map(|inner| later_grading(inner).map(Part::Group)).collect::<Result<_>>()?
    } else {
        let cases = group.all_cases();
        let worth = max_score(group)? / if aggregation == Aggregation::Sum { cases.len() as f64 } else { 1.0 };
        cases.into_iter().map(|case| Part::Test { name: case.test.name, worth, if_rejected: 0.0 }).collect()
    };
    Ok(Grading { subtask: None, aggregation, acceptance: Acceptance::Always, stops_at_a_failure: false, parts })
}
