use super::exit::Status;
use super::print::print;
use crate::load::{ProblemArgs, builtin};
use crate::task::{Inputs, MIB, Problem, SAMPLES, Scoring, Subtask};
use crate::view::scores::counted_points;
use crate::view::text::{indented, visible};
use crate::view::{HEADING, section};
use anyhow::Result;

/// List the built-in problems, or one problem's bounds, subtasks and families
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  harness list\n  harness list maze")]
pub struct ListArgs {
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(arguments: &ListArgs) -> Result<Status> {
    let spec = arguments.problem.spec()?;
    let row = |problem: &builtin::Builtin| format!("{HEADING}{:<10}{HEADING:#}{}\n", problem.name, problem.title);
    print(&if spec.key.is_some() { describe(&spec.into_problem()?) } else { builtin::ALL.map(row).concat() })?;
    Ok(Status::Fine)
}

fn how_it_scores(subtask: &Subtask) -> String {
    let mut parts = vec![counted_points(subtask.points)];
    parts.extend((subtask.scoring == Scoring::Each).then(|| "test by test".into()));
    for (verb, others) in [("depends on", &subtask.depends_on), ("includes", &subtask.includes)] {
        let name = |&number: &usize| if number == SAMPLES { "the samples".into() } else { number.to_string() };
        let names: Vec<String> = others.iter().map(name).collect();
        parts.extend((!names.is_empty()).then(|| format!("{verb} {}", names.join(", "))));
    }
    parts.join("; ")
}

fn describe(problem: &Problem) -> String {
    let time = match problem.derives_its_time_limit {
        true => format!("{} times the slowest run that must be in time", problem.margins.below.factor),
        false => format!("{} s", problem.limits.time.as_secs_f64()),
    };
    let limits = format!("{time}, {} MiB", problem.limits.memory / MIB);
    let subtasks = problem.suite.subtasks.iter().zip(1..).map(|(subtask, number)| {
        let condition = if subtask.condition.is_empty() { "no more limits" } else { &subtask.condition };
        let name = subtask.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        format!("{number}. {name}{condition} ({})", how_it_scores(subtask))
    });
    let families: Vec<String> = match &problem.inputs {
        Inputs::Generated { .. } | Inputs::Listed => problem.families().into_iter().map(String::from).collect(),
        Inputs::Described(model) => {
            let except = |subtask| format!(" (not in subtask {subtask})");
            model
                .families()
                .iter()
                .map(|family| {
                    format!("{:<17}{}{}", family.name, family.catches, family.not_in.map(except).unwrap_or_default())
                })
                .collect()
        }
    };
    let sections = [
        ("input", indented(problem.model().iter().flat_map(|model| model.summary().lines()))),
        ("limits", indented([limits])),
        ("subtasks", indented(subtasks)),
        ("families, and what they are aimed at", indented(families)),
        ("not understood", indented(problem.suite.caveats().collect::<std::collections::BTreeSet<_>>())),
    ];
    let body = sections.map(|(title, body)| section(title, &visible(&body))).concat();
    format!("{HEADING}{}{HEADING:#}\n{body}", visible(&problem.title))
}
