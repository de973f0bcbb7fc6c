//! `problem.yaml`, and the files in which DOMjudge looks for the time limit.

use super::groups::output_flags;
use super::{Version, is_pass_fail};
use crate::export::package::{Package, PackageFile};
use crate::export::statement::{languages, title};
use crate::load::manifest::number;
use crate::system::files;
use crate::task::{Credits, MIB, Margins, Problem};
use anyhow::Result;
use serde_json::{Value, json};

pub fn files(package: Package, version: Version) -> Result<Vec<PackageFile>> {
    let Problem { limits, suite, .. } = package.problem;
    let mut settings = if version == Version::Legacy { legacy(package)? } else { later(package) };
    let credits = &suite.publication.credits;
    settings["uuid"] = uuid(package.problem).into();
    settings["license"] = credits.license.clone().into();
    settings["rights_owner"] = credits.rights_owner.clone().into();
    settings["limits"]["memory"] = (limits.memory / MIB).into();
    settings["limits"]["output"] = (limits.output / MIB).into();
    let problem_yaml = PackageFile::yaml("problem.yaml", &without_nulls(settings))?;
    if version == Version::Later {
        return Ok(vec![problem_yaml]);
    }
    let seconds = limits.time.as_secs_f64();
    let comment = format!("This version has no key for the time limit, which is {seconds} s, as in .timelimit.");
    Ok(vec![
        problem_yaml.with_comment(&comment),
        PackageFile::plain(".timelimit", format!("{seconds}\n")),
        PackageFile::plain("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
    ])
}

fn without_nulls(value: Value) -> Value {
    let Value::Object(keys) = value else { return value };
    keys.into_iter().filter(|(_, inner)| !inner.is_null()).map(|(key, inner)| (key, without_nulls(inner))).collect()
}

fn chosen(words: &[(&'static str, bool)]) -> Vec<&'static str> {
    words.iter().filter(|(_, holds)| *holds).map(|(word, _)| *word).collect()
}

fn legacy(package: Package) -> Result<Value> {
    let problem = package.problem;
    let Credits { authors, source, source_url, .. } = &problem.suite.publication.credits;
    let Margins { below, above, .. } = problem.margins;
    let is_custom = problem.judges().next().is_some();
    let validation = chosen(&[
        ("default", !is_custom),
        ("custom", is_custom),
        ("interactive", problem.is_interactive()),
        ("score", package.may_give_a_part()),
    ]);
    // DOMjudge reads no group's settings, so what holds for every test stands here.
    let flags =
        if is_custom && !is_pass_fail(package) { Vec::new() } else { output_flags(package, 1, problem.worth, None)? };
    Ok(json!({
        "name": problem.title,
        "type": if is_pass_fail(package) { "pass-fail" } else { "scoring" },
        "author": (!authors.is_empty()).then(|| authors.join(", ")),
        "source": source,
        "source_url": source.as_ref().and(source_url.as_ref()),
        "validation": validation.join(" "),
        "grading": (!is_pass_fail(package)).then(|| json!({"show_test_data_groups": true})),
        "validator_flags": (!flags.is_empty()).then(|| flags.join(" ")),
        "limits": {
            "time_multiplier": below.is_demanded.then(|| number(below.factor)),
            "time_safety_margin": number(above.factor),
        },
    }))
}

fn later(package: Package) -> Value {
    let problem = package.problem;
    let Credits { authors, source, source_url, .. } = &problem.suite.publication.credits;
    let (Margins { below, above, .. }, seconds) = (problem.margins, problem.limits.time.as_secs_f64());
    let kinds = chosen(&[
        ("pass-fail", is_pass_fail(package)),
        ("scoring", !is_pass_fail(package)),
        ("interactive", problem.is_interactive() && problem.passes.live > 0),
        ("multi-pass", problem.passes.most > 1),
    ]);
    let titles = languages(problem).into_iter().map(|language| (language, title(problem, language)));
    json!({
        "problem_format_version": "2025-09",
        "name": Value::from_iter(titles),
        "type": if let [only] = kinds[..] { json!(only) } else { json!(kinds) },
        "credits": (!authors.is_empty()).then(|| json!({"authors": authors})),
        "source": source.as_ref().map(|name| json!({"name": name, "url": source_url})),
        "limits": {
            "time_limit": seconds,
            "validation_passes": (problem.passes.most > 1).then_some(problem.passes.most),
            // The limit must be a multiple of this.
            "time_resolution": (seconds.fract() != 0.0).then_some(seconds),
            "time_multipliers": {"ac_to_time_limit": below.factor.max(1.0), "time_limit_to_tle": above.factor.max(1.0)},
        },
    })
}

/// One that is not given is a hash of what names the problem, so every export of it has the same.
fn uuid(problem: &Problem) -> String {
    let Credits { authors, source, uuid, .. } = &problem.suite.publication.credits;
    let hash = files::sha256(format!("{} {} {authors:?} {source:?}", problem.key, problem.title).as_bytes());
    // The two eights say that it is of a maker's own kind, by RFC 9562.
    let derived = || format!("{}-{}-8{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30]);
    uuid.clone().unwrap_or_else(derived)
}
