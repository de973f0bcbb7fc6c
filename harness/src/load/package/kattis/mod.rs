//! A Kattis or BAPCtools package, in the legacy version or a later one.

mod examples;
mod expected_results;
mod generators;
mod included;
mod legacy;
mod missing;
mod numbering;
mod publication;
mod scoring;
mod submissions;
mod test_flags;
mod tree;

use super::root::{Root, ending};
use super::yaml::{self, Settings};
use crate::build::CHECKTESTDATA;
use crate::load::settings::{margin, size_limit, time_limit};
use crate::load::spec::ProblemSpec;
use crate::system::files;
use crate::task::{Checker, Margins, Program, Protocol, Role};
use anyhow::{Context, Result, bail, ensure};
use test_flags::Flags;

pub const FILE_NAME: &str = "problem.yaml";
const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license rights_owner \
    embargo_until limits validation validator_flags grading keywords languages constants allow_file_writing";
const LIMITS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";
const VERSIONS: [&str; 3] = ["2023-07-draft", "2023-07", "2025-09"];
/// These are the specification's typical defaults, in MiB.
const MEMORY: f64 = 2048.0;
const OUTPUT: f64 = 8.0;
const USUAL_PASSES: f64 = 2.0;
const LEGACY_TIME_MULTIPLIER: f64 = 5.0;
const LEGACY_SAFETY_MARGIN: f64 = 2.0;
/// Kattis gives the JVM a stack of this many MiB.
const JAVA_STACK: u64 = 64;

#[derive(Clone, Copy)]
struct PackageKind {
    is_legacy: bool,
    is_scoring: bool,
    /// Its output validator needs a running solution: for a dialogue, or for further passes.
    is_interactive: bool,
    has_dialogues: bool,
    is_multi_pass: bool,
    /// A legacy validator's scores take the place of `accept_score`.
    has_custom_score: bool,
}

pub fn load(mut root: Root, mut spec: ProblemSpec) -> Result<ProblemSpec> {
    let settings = &yaml::read(&root, FILE_NAME)?;
    let kind = kind(settings)?;
    spec.suite.gaps = yaml::unknown_keys(settings, KEYS, FILE_NAME);
    spec.protocol = Protocol::Kattis;
    let name = yaml::get(settings, "name");
    let in_any_language = name.as_object().and_then(|names| names.values().next());
    spec.title = [Some(name), Some(&name["en"]), in_any_language]
        .into_iter()
        .flatten()
        .find_map(yaml::text)
        .unwrap_or(spec.title);
    root.constants = constants(settings)?;
    limits(&root, settings, kind, &mut spec)?;
    ensure!(root.find("static_validator")?.is_none(), "it has a static validator, which harness cannot run");
    let input_validators = [root.list_programs("input_validators")?, root.list_programs("input_format_validators")?];
    let (to_run, left_out) = validators(&root, input_validators.concat())?;
    let runs_every_validator = left_out.is_empty();
    spec.validators = to_run;
    spec.suite.unchecked.extend(left_out);
    let has_program = output_validator(&root, settings, kind, &mut spec)?;
    included::add_to(&mut spec.additions, &root)?;
    spec.additions.has_files_at_hand = true;
    spec.additions.has_pypy = true;
    spec.additions.java_stack_mib = Some(JAVA_STACK);
    spec.additions.errors_count_as_output = !kind.is_legacy;
    let mut data = tree::read(&root)?;
    if let Some(generated) = generators::read(&root, &mut spec)? {
        missing::fill_in(&mut data, generated);
    }
    spec.suite.doubts.extend(missing::missing_files(&data, kind));
    let strays = missing::listed(tree::stray_inputs(&root));
    spec.suite
        .doubts
        .extend(strays.map(|names| format!("only `.in` files in data/sample and data/secret are tests; move {names}")));
    data.overrule(&legacy::old_settings(settings));
    let validators = spec.validators.iter().map(|validator| validator.name.clone()).collect();
    let flags = Flags { validators, for_all: yaml::words(yaml::get(settings, "validator_flags")), has_program };
    scoring::add_tests(&data, kind, &flags, &mut spec)?;
    examples::add_to(&mut spec, &data, &flags, runs_every_validator);
    answer_validators(&root, &data, &mut spec)?;
    submissions::add_to(&mut spec, &root, kind)?;
    publication::add_to(&mut spec, &root, settings)?;
    Ok(spec)
}

fn kind(settings: &Settings) -> Result<PackageKind> {
    let version = yaml::text(yaml::get(settings, "problem_format_version")).unwrap_or("legacy".into());
    let is_legacy = version.starts_with("legacy");
    ensure!(is_legacy || VERSIONS.contains(&&*version), "its version `{version}` is not understood");
    let words = [yaml::words(yaml::get(settings, "type")), yaml::words(yaml::get(settings, "validation"))].concat();
    let known = ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
    if let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) {
        bail!("it is of the kind `{word}`, which harness cannot run");
    }
    ensure!(
        yaml::get(settings, "grading")["objective"] != "min",
        "its scores are to be low, which harness cannot judge"
    );
    let has = |word: &str| words.iter().any(|own| own == word);
    Ok(PackageKind {
        is_legacy,
        is_scoring: has("scoring"),
        is_interactive: has("interactive") || has("multi-pass"),
        has_dialogues: has("interactive"),
        is_multi_pass: has("multi-pass"),
        has_custom_score: has("score") || yaml::get(settings, "grading")["custom_scoring"] == true,
    })
}

fn constants(settings: &Settings) -> Result<Vec<(String, String)>> {
    let mut constants = Vec::new();
    for (name, given) in yaml::map(yaml::get(settings, "constants")).context("constants")? {
        let variants = given.as_object().cloned().unwrap_or_else(|| Settings::from_iter([("value".into(), given)]));
        for (variant, value) in variants.iter().filter_map(|(variant, value)| Some((variant, yaml::text(value)?))) {
            constants.extend((variant == "value").then(|| (format!("{{{{{name}}}}}"), value.clone())));
            constants.push((format!("{{{{{name}.{variant}}}}}"), value));
        }
    }
    Ok(constants)
}

fn limits(root: &Root, settings: &Settings, kind: PackageKind, spec: &mut ProblemSpec) -> Result<()> {
    let limits = &yaml::map(yaml::get(settings, "limits")).context("limits")?;
    spec.suite.gaps.extend(yaml::unknown_keys(limits, LIMITS, "its limits"));
    spec.limits.memory = size_limit(yaml::number(limits, "memory")?.unwrap_or(MEMORY))?;
    spec.limits.output = size_limit(yaml::number(limits, "output")?.unwrap_or(OUTPUT))?;
    if kind.is_multi_pass {
        let most = yaml::number(limits, "validation_passes")?.unwrap_or(USUAL_PASSES);
        ensure!(most >= USUAL_PASSES && most.fract() == 0.0, "`validation_passes` must be a whole number from 2");
        spec.set_passes(most as u32)?;
        spec.passes.live = if kind.has_dialogues { spec.passes.most } else { 0 };
    }
    let seconds = yaml::number(limits, "time_limit")?.or(domjudge_time_limit(root)?);
    spec.derives_its_time_limit = seconds.is_none();
    spec.limits.time = seconds.map_or(Ok(spec.limits.time), time_limit)?;
    spec.margins.resolution = time_limit(yaml::number(limits, "time_resolution")?.unwrap_or(1.0))?.as_secs_f64();
    let (below, above) = if kind.is_legacy {
        // A limit in one of DOMjudge's files takes the place of the multiplier, unless the package gives both.
        let below = yaml::number(limits, "time_multiplier")?.or(seconds.is_none().then_some(LEGACY_TIME_MULTIPLIER));
        (below, yaml::number(limits, "time_safety_margin")?.unwrap_or(LEGACY_SAFETY_MARGIN))
    } else {
        let given = &yaml::map(yaml::get(limits, "time_multipliers")).context("time_multipliers")?;
        let below = yaml::number(given, "ac_to_time_limit")?.unwrap_or(Margins::USUAL.below.factor);
        (Some(below), yaml::number(given, "time_limit_to_tle")?.unwrap_or(Margins::USUAL.above.factor))
    };
    spec.margins.below = below.map_or(Ok(spec.margins.below), margin)?;
    spec.margins.above = margin(above)?;
    Ok(())
}

/// The legacy version has no key for it, so DOMjudge and BAPCtools keep it in files of their own.
fn domjudge_time_limit(root: &Root) -> Result<Option<f64>> {
    let text = |name| root.find(name)?.map(|path| files::read_text(&path)).transpose();
    let ini = text("domjudge-problem.ini")?.unwrap_or_default();
    let in_ini = ini.lines().filter_map(|line| line.split_once('=')).find(|(key, _)| key.trim() == "timelimit");
    let given = text(".timelimit")?.or(in_ini.map(|(_, value)| value.into()));
    given.map(|given| given.trim().trim_matches(['\'', '"']).parse().context("its time limit is no number")).transpose()
}

/// Gives the validators that can be run, and a sentence about each of the others.
fn validators(root: &Root, names: Vec<String>) -> Result<(Vec<Program>, Vec<String>)> {
    let (mut to_run, mut left_out) = (Vec::new(), Vec::new());
    for name in names {
        let inside = root.list(&name)?;
        let is_in = |language: &str| {
            let has_the_ending = |name: &String| ending(name) == language;
            has_the_ending(&name) || !inside.is_empty() && inside.iter().all(has_the_ending)
        };
        if is_in("viva") {
            left_out.push(format!("the validator {name} is not run, since harness does not know its language"));
        } else if is_in("ctd") && which::which(CHECKTESTDATA).is_err() {
            left_out.push(format!(
                "the validator {name} is not run; `pip install checktestdata` brings `{CHECKTESTDATA}`, which runs it"
            ));
        } else if !["h", "hpp", "md", "txt"].contains(&ending(&name)) {
            to_run.push(root.program(Role::Validator, &name)?);
        }
    }
    Ok((to_run, left_out))
}

fn answer_validators(root: &Root, data: &tree::DataGroup, spec: &mut ProblemSpec) -> Result<()> {
    let (to_run, left_out) = validators(root, root.list_programs("answer_validators")?)?;
    spec.suite.unchecked.extend(left_out);
    let has_arguments = |case: &tree::Case| !yaml::get(&case.settings, "answer_validator_args").is_null();
    let tests = tree::TEST_FOLDERS.map(|folder| format!("{folder}/"));
    if data
        .all_cases()
        .iter()
        .any(|case| has_arguments(case) && tests.iter().any(|start| case.test.name.starts_with(start)))
    {
        spec.suite
            .unchecked
            .extend(to_run.iter().map(|validator| format!("{validator} is not run, since it takes arguments")));
    } else {
        spec.suite.answer_validators = to_run;
    }
    Ok(())
}

/// Says whether there is one.
fn output_validator(root: &Root, settings: &Settings, kind: PackageKind, spec: &mut ProblemSpec) -> Result<bool> {
    let is_custom = yaml::words(yaml::get(settings, "validation")).iter().any(|word| word == "custom");
    let mut names = root.list_programs("output_validators")?;
    if kind.is_legacy && !is_custom {
        spec.suite
            .gaps
            .extend(names.drain(..).map(|name| format!("{name} is not used, since `validation` is not `custom`")));
    }
    match &root.list_programs("output_validator")?[..] {
        [] => {}
        [only] => names.push(only.clone()),
        _ => names.push("output_validator".into()),
    }
    names.retain(|name| !["h", "hpp"].contains(&ending(name)));
    ensure!(names.len() <= 1, "it has several output validators, and harness runs one: {}", names.join(", "));
    let Some(name) = names.first() else {
        ensure!(!is_custom && !kind.is_interactive, "it needs an output validator, and has none");
        return Ok(false);
    };
    if kind.is_interactive {
        spec.interactor = Some(root.program(if kind.has_dialogues { Role::Interactor } else { Role::Checker }, name)?);
    } else {
        spec.checker = Checker::Program(root.program(Role::Checker, name)?);
    }
    Ok(true)
}
