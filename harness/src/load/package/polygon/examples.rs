//! The tests of the validator and the checker.

use super::{all, numbered, text};
use crate::load::package::root::Root;
use crate::load::spec::ProblemSpec;
use crate::task::{Content, Example, TestFlags, without_crlf};
use anyhow::Result;
use roxmltree::Node;

pub fn add_to(spec: &mut ProblemSpec, root: &Root, problem: Node) -> Result<()> {
    for (owner, path) in [("validator", "assets/validators/validator/testset"), ("checker", "assets/checker/testset")] {
        let mut left_out = 0;
        for set in all(problem, path) {
            for (test, place) in all(set, "tests/test").into_iter().zip(1..) {
                match example(root, set, test, place)? {
                    Some(example) => spec.suite.examples.push(example),
                    None => left_out += 1,
                }
            }
        }
        if left_out > 0 {
            spec.suite.unchecked.push(format!("{left_out} of the {owner}'s own tests lack a file or a known verdict"));
        }
    }
    Ok(())
}

fn example(root: &Root, set: Node, test: Node, place: usize) -> Result<Option<Example>> {
    let file = |pattern: &str| -> Result<Option<(String, Content)>> {
        let Ok(pattern) = text(set, pattern) else { return Ok(None) };
        let name = numbered(pattern, place)?;
        let Some(content) = root.content(&name)? else { return Ok(None) };
        Ok(Some((name, without_crlf(&content.as_stored()?).into())))
    };
    let (is_of_the_checker, is_right) = match test.attribute("verdict") {
        Some("valid") => (false, true),
        Some("invalid") => (false, false),
        Some("ok") => (true, true),
        Some("wrong-answer" | "presentation-error" | "crashed") => (true, false),
        _ => return Ok(None),
    };
    let Some((name, input)) = file("input-path-pattern")? else { return Ok(None) };
    let output_and_answer = match (file("output-path-pattern")?, file("answer-path-pattern")?) {
        _ if !is_of_the_checker => None,
        (Some((_, output)), Some((_, answer))) => Some((output, answer)),
        _ => return Ok(None),
    };
    let flag = |key: &str| Some([format!("--{key}"), test.attribute(key).filter(|value| !value.is_empty())?.into()]);
    let flags = ["testset", "group"].into_iter().filter_map(flag).flatten().collect();
    let test_flags = TestFlags { validator_flags: vec![flags], ..TestFlags::default() };
    Ok(Some(Example { name, input, output_and_answer, is_right, subtask: None, test_flags: Some(test_flags) }))
}
