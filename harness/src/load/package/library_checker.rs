//! A problem of Library Checker, inside a checkout that has its `common` folder.

use super::root::{Root, ending, stem};
use crate::build::keep_files;
use crate::load::spec::ProblemSpec;
use crate::system::files;
use crate::task::{Checker, Declared, Demand, MIB, PackagedInput, PackagedTest, Role, SAMPLES, SampleCost, Verdict};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const FILE_NAME: &str = "info.toml";
const TRUSTED: &str = "sol/correct.cpp";
const GRADER: &str = "grader/grader.cpp";
const PARAMS: &str = "params.h";
/// This limit is the judge's own; no file says it.
const MEMORY: u64 = 1024 * MIB;
const OUTPUT: u64 = 256 * MIB;
const MOST_TESTS_OF_A_LINE: u32 = 1000;

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: Option<f64>,
    #[serde(rename = "forum")]
    _forum: Option<String>,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: toml::Table,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u32,
}

#[derive(Deserialize)]
struct Solution {
    name: String,
    expect: Option<String>,
    #[serde(default)]
    allow_wa: bool,
    #[serde(default)]
    allow_tle: bool,
    #[serde(default)]
    allow_re: bool,
    #[serde(rename = "function")]
    _function: Option<bool>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

pub fn load(root: Root, mut spec: ProblemSpec) -> Result<ProblemSpec> {
    let info: Info = toml::from_str(&root.text(FILE_NAME)?).context(FILE_NAME)?;
    let unknown = info.unknown.keys().chain(info.solutions.iter().flat_map(|solution| solution.unknown.keys()));
    spec.suite.gaps.extend(unknown.map(|key| format!("the key `{key}` in {FILE_NAME} is not understood")));
    spec.title = info.title.clone().unwrap_or(spec.title);
    spec.set_time_limit(info.timelimit)?;
    (spec.limits.memory, spec.limits.output) = (MEMORY, OUTPUT);
    spec.marking.samples = SampleCost::Everything;
    spec.additions.includes = include_folders(&root, &info.params)?;
    spec.additions.graders.extend(root.find(GRADER)?.map(std::path::absolute).transpose()?);
    spec.additions.are_graders_optional = true;
    spec.checker = Checker::Program(root.program(Role::Checker, info.checker.as_deref().unwrap_or("checker.cpp"))?);
    spec.validators = vec![root.program(Role::Validator, info.verifier.as_deref().unwrap_or("verifier.cpp"))?];
    spec.trusted = Some(root.program(Role::Trusted, TRUSTED)?);
    spec.suite.solutions.push((root.program(Role::Solution, TRUSTED)?, Declared::right()));
    for solution in &info.solutions {
        let program = root.program(Role::Solution, &format!("sol/{}", solution.name))?;
        spec.suite.solutions.push((program, Declared::demanding(solution.demand()?)));
    }
    let hashes: BTreeMap<String, String> = match root.find("hash.json")? {
        Some(_) => serde_json::from_str(&root.text("hash.json")?).context("hash.json")?,
        None => BTreeMap::new(),
    };
    info.tests.iter().try_for_each(|tests| tests.add_to(&mut spec, &root, &hashes))?;
    Ok(spec)
}

/// `params.h` is meant to be written into the problem's folder. It is found in the cache instead, also as `../params.h`.
fn include_folders(root: &Root, params: &toml::Table) -> Result<Vec<PathBuf>> {
    let define = |(name, value): (&String, &toml::Value)| match value {
        toml::Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
        toml::Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
        toml::Value::String(text) => Ok(format!("#define {name} {text:?}\n")),
        _ => bail!("the parameter {name} is neither a number nor a text"),
    };
    let header: String = params.iter().map(define).collect::<Result<_>>()?;
    if let Some(path) = root.find(PARAMS)? {
        let written = files::read_text(&path)?;
        let is_current =
            |(line, value): (&str, &toml::Value)| !value.is_integer() || written.lines().any(|own| own == line);
        ensure!(
            header.lines().zip(params.values()).all(is_current),
            "its {PARAMS} is older than {FILE_NAME}; delete it"
        );
    }
    let kept = keep_files(&[(PARAMS.into(), header.into()), ("below/empty".into(), Vec::new())])?;
    let whole = root.folder.canonicalize()?;
    let common =
        whole.ancestors().map(|folder| folder.join("common")).find(|folder| folder.join("testlib.h").is_file());
    let common = common.context("no folder above it has `common/testlib.h`; keep it in its checkout")?;
    Ok(vec![kept.join("below"), kept, common])
}

impl Solution {
    fn demand(&self) -> Result<Demand> {
        // That judge has no verdicts of their own for memory and output.
        let verdicts = |code: &str| match code {
            "RE" => Ok(vec![Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit]),
            // Its own check of the solutions has no memory limit, so a slow one may run out of that first.
            "TLE" => Ok(vec![Verdict::TimeLimit, Verdict::MemoryLimit]),
            _ => Verdict::named(code)
                .map(|verdict| vec![verdict])
                .with_context(|| format!("{} expects `{code}`, not WA, TLE or RE", self.name)),
        };
        let mut also = Vec::new();
        for (code, _) in [("WA", self.allow_wa), ("TLE", self.allow_tle), ("RE", self.allow_re)]
            .iter()
            .filter(|(_, is_allowed)| *is_allowed)
        {
            also.extend(verdicts(code)?);
        }
        Ok(Demand::of(&self.expect.as_deref().map_or(Ok(Vec::new()), verdicts)?, &also))
    }
}

impl Tests {
    fn add_to(&self, spec: &mut ProblemSpec, root: &Root, hashes: &BTreeMap<String, String>) -> Result<()> {
        ensure!(self.number <= MOST_TESTS_OF_A_LINE, "{} has over {MOST_TESTS_OF_A_LINE} tests", self.name);
        let source = format!("gen/{}", self.name);
        let is_stored = ending(&self.name) == "in";
        for index in 0..self.number {
            let name = format!("{}_{index:02}", stem(&self.name));
            let input = if is_stored {
                PackagedInput::Stored(crate::task::Content::File(root.path(&format!("gen/{name}.in"))?))
            } else {
                PackagedInput::Printed(root.command(Role::Generator, &source, vec![index.to_string()])?.without_seed())
            };
            let hashes = ["in", "out"].map(|ending| hashes.get(&format!("{name}.{ending}")).cloned());
            let subtask = if self.name == "example.in" { SAMPLES } else { 1 };
            spec.suite.plan.push(PackagedTest { hashes, ..PackagedTest::new(name, input, None) }.in_subtask(subtask));
        }
        if !is_stored {
            spec.generators.push(root.program(Role::Generator, &source)?);
        }
        Ok(())
    }
}
