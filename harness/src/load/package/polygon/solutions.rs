//! The solutions, and what their tags demand of them.

use super::sources::SourceFile;
use super::{MAIN_SET, all, group_of, numbered, text};
use crate::load::package::root::Root;
use crate::load::package::trusted::best;
use crate::load::spec::ProblemSpec;
use crate::task::Verdict::{MemoryLimit, TimeLimit, WrongAnswer};
use crate::task::{Declared, Demand, Role};
use anyhow::Result;
use glob::Pattern;
use roxmltree::Node;

const NOT_TO_RUN: &str = "do-not-run";

pub fn add_to(spec: &mut ProblemSpec, root: &Root, problem: Node, set: Node) -> Result<()> {
    let mut tests = Vec::new();
    for (test, place) in all(set, "tests/test").into_iter().zip(1..) {
        let name = numbered(text(set, "input-path-pattern")?, place)?;
        tests.push((group_of(test), Pattern::new(&Pattern::escape(&name))?));
    }
    for solution in all(problem, "assets/solutions/solution") {
        let source = SourceFile::of(solution)?;
        let extras = all(solution, "extra-tags/extra-tag");
        let name = source.path;
        let is_of_the_main_set = |extra: &&Node| extra.attribute("testset").is_none_or(|set| set == MAIN_SET);
        let (of_groups, of_the_set): (Vec<Node>, Vec<Node>) =
            extras.iter().filter(is_of_the_main_set).partition(|extra| extra.has_attribute("group"));
        let tag = tag_of(of_the_set.last().copied().unwrap_or(solution));
        if source.is_in_python_2() {
            spec.suite.unchecked.push(format!("{name} is in Python 2, and is not judged"));
            continue;
        }
        if tag_of(solution) == "main" {
            spec.trusted = Some(source.program(root, Role::Trusted, Vec::new())?);
        }
        let Some(whole) = demand_of(tag) else {
            let list = if tag == NOT_TO_RUN { &mut spec.suite.gaps } else { &mut spec.suite.unchecked };
            list.push(format!("{name} is tagged `{tag}`, and is not judged"));
            continue;
        };
        let unknown =
            of_groups.iter().map(|&extra| tag_of(extra)).filter(|tag| *tag != NOT_TO_RUN && demand_of(tag).is_none());
        spec.suite.unchecked.extend(unknown.map(|tag| format!("the extra tag `{tag}` of {name} is not understood")));
        let declared = Declared { demands: demands(whole, &of_groups, &tests), ..Declared::default() };
        spec.suite.solutions.push((source.program(root, Role::Solution, Vec::new())?, declared));
    }
    spec.trusted = spec.trusted.take().or(best(spec.suite.right_solutions()));
    Ok(())
}

fn tag_of<'a>(node: Node<'a, 'a>) -> &'a str {
    node.attribute("tag").unwrap_or_default()
}

/// An extra tag says what a group's tests may get, in place of the solution's own tag. `tests` come with their groups.
fn demands(whole: Demand, extras: &[Node], tests: &[(&str, Pattern)]) -> Vec<Demand> {
    let tests_of = |is_meant: &dyn Fn(&str) -> bool| -> Vec<Pattern> {
        tests.iter().filter(|(group, _)| is_meant(group)).map(|(_, test)| test.clone()).collect()
    };
    let of_group = |&extra: &Node| {
        let tests = tests_of(&|group| group == group_of(extra));
        let place = Some(format!("the group {}", group_of(extra)));
        Some(Demand { tests, place, ..demand_of(tag_of(extra))? }).filter(|demand| !demand.tests.is_empty())
    };
    let mut demands: Vec<Demand> = extras.iter().filter_map(of_group).collect();
    let permits_more = |extra: &&Node| {
        demand_of(tag_of(**extra))
            .is_none_or(|own| own.permitted.iter().any(|verdict| !whole.permitted.contains(verdict)))
    };
    let freed: Vec<&str> = extras.iter().filter(permits_more).map(|&extra| group_of(extra)).collect();
    if freed.is_empty() {
        demands.push(whole);
        return demands;
    }
    let others = tests_of(&|group| !freed.contains(&group));
    demands.push(Demand { required: whole.required, ..Demand::default() });
    if !others.is_empty() {
        demands.push(Demand { tests: others, permitted: whole.permitted, ..Demand::default() });
    }
    demands
}

fn demand_of(tag: &str) -> Option<Demand> {
    Some(match tag {
        "main" | "accepted" => Demand::of(&[], &[]),
        "rejected" => Demand::any_failure(),
        "wrong-answer" | "presentation-error" => Demand::of(&[WrongAnswer], &[]),
        "time-limit-exceeded" => Demand::of(&[TimeLimit], &[]),
        "time-limit-exceeded-or-accepted" => Demand::of(&[], &[TimeLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Demand::of(&[TimeLimit, MemoryLimit], &[]),
        "memory-limit-exceeded" => Demand::of(&[MemoryLimit], &[]),
        _ => return None,
    })
}
