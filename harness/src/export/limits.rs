//! What no judge's package can carry, or only some.

use super::format::Format;
use super::kattis::is_output_wrapped;
use super::package::Package;
use crate::system::files::file_name;
use crate::task::{Program, Protocol, SAMPLES, Scale, TestFlags};
use anyhow::{Result, ensure};

const EVAL: &str = Protocol::CMS_DEFINE;

pub fn ensure_it_fits(format: Format, package: Package) -> Result<()> {
    let problem = package.problem;
    let cannot = |what: &str| format!("the {format} format cannot carry {what}");
    let has_files = problem.io.input_file.is_some() || problem.io.output_file.is_some();
    ensure!(!has_files || format == Format::Cms, cannot("named files, only standard input and output"));
    ensure!(!problem.io.has_fifos || format == Format::Cms, cannot("solutions that talk through FIFOs"));
    if problem.passes.most > 1 {
        ensure!(format == Format::Kattis2025, cannot("several passes; kattis-2025-09 can"));
        ensure!(
            !is_output_wrapped(package),
            cannot("several passes, unless one program in Kattis's protocol judges them with no score")
        );
    }
    let defines = &problem.additions.defines;
    ensure!(defines.iter().all(|define| define == EVAL), cannot("the problem's `defines`; put them into the sources"));
    let validators = if format.is_kattis() { problem.validators.iter() } else { [].iter() };
    let sources = problem.judges().chain(validators.clone()).flat_map(Program::files);
    if let Some(path) = sources.chain(problem.additions.graders.clone()).find(|path| package.needs_eval(path)) {
        ensure!(format == Format::Cms, cannot(&format!("{}, which is built with -D{EVAL}", file_name(&path))));
    }
    for validator in validators {
        let reads_variables = problem.test_flags.validator_environment.iter().any(|(name, _)| validator.mentions(name));
        ensure!(
            !reads_variables && validator.working_files.is_empty(),
            cannot(&format!("{validator}, which takes files or variables from task-maker"))
        );
    }
    let chooses_validators = problem.suite.subtasks.iter().any(|subtask| subtask.test_flags.chosen_validator.is_some());
    ensure!(
        !chooses_validators || !format.is_kattis(),
        cannot("validators that task-maker calls in a way of their own for each subtask")
    );
    let has_dependencies = problem.suite.subtasks.iter().any(|subtask| !subtask.depends_on.is_empty());
    ensure!(
        !has_dependencies || !package.may_give_a_part(),
        cannot("partial scores together with `depends_on`; use `includes`")
    );

    if problem.marking.grading.is_some() {
        package.events.warn(&cannot("the way that this package adds up its points, so scores may differ there"));
    }
    if problem.marking.scale == Scale::Percent && package.may_give_a_part() {
        package.events.warn(&cannot("that the checker's points are percent, so partial scores may differ there"));
    }

    let of_subtasks = problem.suite.subtasks.iter().map(|subtask| (&subtask.test_flags, &subtask.test_flags));
    let of_tests = problem.suite.plan.iter().filter(|line| line.subtask != SAMPLES);
    let of_tests = of_tests.filter_map(|line| {
        Some((line.packaged()?.own.test_flags.as_ref()?, &problem.suite.subtasks[line.subtask - 1].test_flags))
    });
    for (own, usual) in of_subtasks.chain(of_tests) {
        let TestFlags { validator_flags, checker_flags, comparison, .. } = own;
        ensure!(*comparison == problem.test_flags.comparison, cannot("a comparison that differs from test to test"));
        ensure!(*checker_flags == usual.checker_flags, cannot("checker flags that differ within a subtask"));
        ensure!(checker_flags.is_empty() || format != Format::Cms, cannot("checker flags"));
        let are_alike = *validator_flags == usual.validator_flags
            && validator_flags.iter().all(|flags| *flags == validator_flags[0]);
        ensure!(are_alike || !format.is_kattis(), cannot("validator flags that differ within a subtask"));
    }
    Ok(())
}
