//! The plan, spelled out as one order for each test.

use crate::system::files::last_part;
use crate::system::order::SharedSort;
use crate::task::{HardenedTest, PackagedTest, Problem, Program, Sample, TestSource};
use anyhow::{Context, Result};
use generators::{Case, Seed, Size};
use std::collections::HashMap;

pub struct Order<'p> {
    /// 0 for a sample.
    pub subtask: usize,
    pub source: OrderedInput<'p>,
}

#[derive(Clone, Copy)]
pub enum OrderedInput<'p> {
    Sample(&'p Sample),
    File(&'p Sample),
    /// A generator has written it among others.
    Written(&'p Sample),
    Saved(&'p Sample),
    Packaged(&'p PackagedTest),
    Hardened(&'p HardenedTest),
    Drawn {
        case: Case,
        family: &'static str,
    },
    Generated {
        case: Case,
        generator: &'p Program,
    },
}

impl Order<'_> {
    /// Gives the last part of the test's name.
    pub fn label(&self) -> String {
        match self.source {
            OrderedInput::Sample(_) => "sample".into(),
            OrderedInput::File(_) => "file".into(),
            OrderedInput::Saved(_) => "corpus".into(),
            OrderedInput::Hardened(_) => "hardened".into(),
            OrderedInput::Packaged(test) => plain_name(&test.name),
            OrderedInput::Drawn { case, family } => format!("{family}-{}", case.size),
            OrderedInput::Generated { .. } | OrderedInput::Written(_) => "generated".into(),
        }
    }

    pub fn name_for_people(&self) -> String {
        match self.source {
            OrderedInput::Sample(given)
            | OrderedInput::File(given)
            | OrderedInput::Written(given)
            | OrderedInput::Saved(given) => given.name.clone(),
            OrderedInput::Packaged(test) => test.name.clone(),
            OrderedInput::Hardened(test) => {
                format!("{} (if the problem has changed, it may be removed, or only its .ans)", test.input.display())
            }
            OrderedInput::Drawn { .. } | OrderedInput::Generated { .. } => self.label(),
        }
    }

    /// The manifest has this. A drawn test gets the flags of `harness gen`.
    pub fn origin(&self) -> String {
        match self.source {
            OrderedInput::Sample(sample) | OrderedInput::File(sample) | OrderedInput::Written(sample) => {
                sample.name.clone()
            }
            OrderedInput::Packaged(test) => test.name.clone(),
            OrderedInput::Hardened(test) => test.name.clone(),
            OrderedInput::Saved(case) => format!("corpus case {}", case.name),
            OrderedInput::Drawn { case, family } => {
                format!("--subtask {} --family {family} --size {} --case {}", self.subtask, case.size, case.number)
            }
            OrderedInput::Generated { generator, .. } if !generator.takes_seed => {
                format!("generator {}", generator.name)
            }
            OrderedInput::Generated { case, generator } => {
                format!("generator {}, case {}", generator.name, case.number)
            }
        }
    }
}

/// Gives the last part of a package's name for a test, in characters that every judge takes.
fn plain_name(name: &str) -> String {
    let last = last_part(name).trim_end_matches(".txt");
    last.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
}

/// They come by subtask, and within one in the plan's order, with the saved cases last. `written` has the tests of each
/// line whose generator has written them already.
pub fn orders<'p>(
    problem: &'p Problem,
    seed: Seed,
    written: &'p [Option<Vec<Sample>>],
    saved: &'p [Sample],
) -> Result<Vec<Order<'p>>> {
    let mut orders: Vec<Order> =
        problem.suite.samples.iter().map(|sample| Order { subtask: 0, source: OrderedInput::Sample(sample) }).collect();
    // Each source counts its own cases, so that a new line leaves the others' tests alone.
    let mut counts: HashMap<(usize, &str, Size), u64> = HashMap::new();
    for (line, written) in problem.suite.plan.iter().zip(written) {
        let subtask = line.subtask;
        let mut cases = |name, size, family| {
            let count = counts.entry((subtask, name, size)).or_default();
            *count += line.count;
            let case = move |number| Case { family, subtask: Some(subtask), ..Case::new(seed, size, number) };
            (*count - line.count..*count).map(case)
        };
        let sources: Vec<OrderedInput> = match &line.source {
            _ if written.is_some() => written.iter().flatten().map(OrderedInput::Written).collect(),
            TestSource::File(sample) => vec![OrderedInput::File(sample)],
            TestSource::Packaged(test) => vec![OrderedInput::Packaged(test)],
            TestSource::Hardened(test) => vec![OrderedInput::Hardened(test)],
            TestSource::Generator(generator) => cases(&generator.name, Size::Tiny, None)
                .map(|case| OrderedInput::Generated { case, generator })
                .collect(),
            &TestSource::Family { family: index, size } => {
                let family = problem.model().context("a family needs a description")?.families()[index].name;
                cases(family, size, Some(index)).map(|case| OrderedInput::Drawn { case, family }).collect()
            }
        };
        orders.extend(sources.into_iter().map(|source| Order { subtask, source }));
    }
    for subtask in 1..=problem.suite.subtasks.len() {
        let fitting = saved.iter().filter(|case| problem.fits(&case.input, Some(subtask)));
        orders.extend(fitting.map(|case| Order { subtask, source: OrderedInput::Saved(case) }));
    }
    orders.order_by_key(|order| order.subtask);
    Ok(orders)
}
