//! A task in CMS's italy_yaml format, with the generators, validator and checks that task-maker adds to it.

mod cases_file;
mod constraint;
mod gen_file;
mod plan;
mod score_type;
mod script;
mod solutions;
mod tools;

use super::documents;
use super::root::{Root, stem};
use super::yaml::{self, Settings};
use crate::load::spec::ProblemSpec;
use crate::task::compare::Comparison;
use crate::task::{Checker, ENGLISH, Protocol, Role};
use anyhow::{Result, bail, ensure};
use tools::{tool, tool_name};

pub const FILE_NAME: &str = "task.yaml";
/// task-maker writes `task.yaml` from this one, and leaves a mark in it for as long as it may do so again.
pub const ORIGINAL: &str = "task.yaml.orig";
const MARK: &str = "tm-allow-delete";
const KEYS: &str = "name nome_breve title nome version time_limit timeout memory_limit memlimit infile outfile n_input \
    total_value score_type score_type_parameters score_mode score_precision num_processes user_io output_only \
    output_only_testcases output_optional_testcases \
    public_testcases risultati primary_language feedback_level difficulty syllabuslevel token_mode token_max_number \
    token_min_interval token_gen_initial token_gen_number token_gen_interval token_gen_max token_initial token_total \
    token_gen_time token_max max_submission_number max_user_test_number min_submission_interval min_user_test_interval \
    controller_time_limit controller_wall_time_limit controller_memory_limit controller_process_limit interactive_concurrent";

pub fn load(root: Root, mut spec: ProblemSpec) -> Result<ProblemSpec> {
    let file = settings_file(&root)?;
    let settings = &yaml::read(&root, file)?;
    spec.suite.gaps = yaml::unknown_keys(settings, KEYS, file);
    ensure_it_can_run(&root, settings)?;
    let text = |key| yaml::text(yaml::get(settings, key));
    let number = |key, older| anyhow::Ok(yaml::number(settings, key)?.or(yaml::number(settings, older)?));
    spec.title = text("title").or(text("nome")).unwrap_or(spec.title);
    spec.set_time_limit(number("time_limit", "timeout")?)?;
    spec.set_memory_limit(number("memory_limit", "memlimit")?)?;
    spec.protocol = Protocol::Cms;
    spec.additions.defines.push(Protocol::CMS_DEFINE.into());
    spec.interactor = tool(&root, Role::Interactor, &["check/manager", "cor/manager"])?;
    let grader = if spec.interactor.is_some() { "stub" } else { "grader" };
    spec.additions.graders = solutions::graders(&root, grader)?;
    let has_standard_streams = file == ORIGINAL;
    if spec.interactor.is_some() {
        let usually = !has_standard_streams && !spec.additions.graders.is_empty();
        spec.io.has_fifos = text("user_io").map_or(usually, |way| way == "fifo_io");
    } else {
        let named = |key, usual: &str| match settings.contains_key(key) {
            true => text(key).filter(|name| !name.is_empty()),
            false => (!has_standard_streams).then(|| usual.into()),
        };
        (spec.io.input_file, spec.io.output_file) = (named("infile", "input.txt"), named("outfile", "output.txt"));
        let checker = tool(&root, Role::Checker, &["check/checker", "cor/correttore"])?;
        spec.checker = checker.map_or(Checker::Compare(Comparison::STRICT_LINES), Checker::Program);
    }
    // CMS takes a task that names no language to be in Italian.
    add_statements(&mut spec, &root, &text("primary_language").unwrap_or("it".into()))?;
    plan::add_to(&mut spec, &root, settings, file)?;
    solutions::add_to(&mut spec, &root, grader)?;
    Ok(spec)
}

/// Names the file whose settings CMS gets after the next run of task-maker.
fn settings_file(root: &Root) -> Result<&'static str> {
    let is_written_by_hand = root.find(FILE_NAME)?.is_some() && !root.text(FILE_NAME)?.contains(MARK);
    Ok(if is_written_by_hand || !root.folder.join(ORIGINAL).exists() { FILE_NAME } else { ORIGINAL })
}

fn ensure_it_can_run(root: &Root, settings: &Settings) -> Result<()> {
    let text = |key| yaml::text(yaml::get(settings, key)).unwrap_or_default().to_lowercase();
    ensure!(
        !["true", "yes"].contains(&&*text("output_only")),
        "it is an output-only task, which has no program to run"
    );
    ensure!(text("output_only_testcases").is_empty(), "some of its tests are output-only, with no program to run");
    ensure!(
        yaml::number(settings, "num_processes")? <= Some(1.0),
        "it runs several processes of a solution, which harness cannot"
    );
    if let Some(name) = tool_name(root, &["check/controller", "cor/controller"])? {
        bail!("it is an interactive task whose `{name}` starts the solutions itself, which harness cannot run");
    }
    Ok(())
}

fn add_statements(spec: &mut ProblemSpec, root: &Root, primary_language: &str) -> Result<()> {
    let names = [root.list("statement")?, root.list("testo")?].concat();
    for (stems, language) in [(["statement", "testo"], primary_language), (["english", "en"], ENGLISH)] {
        let in_it = names.iter().filter(|name| stems.contains(&stem(name)));
        in_it.for_each(|name| documents::add(spec, root, name, language));
    }
    Ok(())
}
