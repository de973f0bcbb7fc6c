//! Writes the traced copy of a Java source: the same code on the same lines, with a call at each block and each
//! comparison.

use super::most_steps;
use crate::build::java_copy::{self, Copier, Wrapping};
use crate::task::Tracing;
use anyhow::Result;
use tree_sitter::Node;

const SHIM: &str = include_str!("HarnessTrace.java");
/// A run is stopped after this many steps.
const STEPS: u64 = 30_000_000;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// Each of these has its statements in the fields of these names.
const BRANCHING: [&str; 5] =
    ["if_statement", "for_statement", "enhanced_for_statement", "while_statement", "do_statement"];
const BRANCHES: [&str; 3] = ["consequence", "alternative", "body"];

#[derive(Default)]
struct Tracer {
    /// Each site has its line here.
    lines: Vec<usize>,
}

pub fn java_copy(source: &str, tracing: Tracing) -> Result<String> {
    let mut tracer = Tracer::default();
    let copy = java_copy::java_copy(source, &mut |node, copier| {
        let wrappings =
            [tracer.as_a_block(node, copier), as_an_ending(node, copier), tracer.as_a_comparison(node, copier)];
        wrappings.into_iter().flatten().collect()
    })?;
    let lines: Vec<String> = tracer.lines.iter().map(usize::to_string).collect();
    let steps = most_steps(STEPS, tracing).to_string();
    Ok(format!("{copy}\n{}", SHIM.replace("/* lines */", &lines.join(",")).replace("/* steps */ 0", &steps)))
}

impl Tracer {
    fn site(&mut self, node: Node) -> usize {
        self.lines.push(node.start_position().row + 1);
        self.lines.len() - 1
    }

    fn as_a_block(&mut self, node: Node, copier: &Copier) -> Option<Wrapping> {
        let parent = node.parent()?;
        let has_blocks = BRANCHING.contains(&parent.kind()) || parent.kind() == "method_declaration";
        if !has_blocks || !BRANCHES.iter().any(|field| parent.child_by_field_name(field) == Some(node)) {
            return None;
        }
        let step = format!("{{ HarnessTrace.step({}); ", self.site(node));
        let takes_nothing = copier.text(parent.child_by_field_name("parameters")) == "()";
        let name = copier.text(parent.child_by_field_name("name"));
        Some(match name == "main" || name == "run" && takes_nothing {
            true => (step + "try ", " finally { HarnessTrace.reported(0); } }".into()),
            false => (step, " }".into()),
        })
    }

    fn as_a_comparison(&mut self, node: Node, copier: &mut Copier) -> Option<Wrapping> {
        let operator = node.child_by_field_name("operator").filter(|it| COMPARISONS.contains(&it.kind()))?;
        let sides = ["left", "right"].map(|side| copier.text(node.child_by_field_name(side)));
        if node.kind() != "binary_expression" || sides.contains(&"null") {
            return None;
        }
        copier.replace(operator, ",");
        Some((format!("(HarnessTrace.compare({}, ", self.site(operator)), format!(") {} 0)", operator.kind())))
    }
}

/// A run also ends with an exit, or with the work that a thread was given.
fn as_an_ending(node: Node, copier: &Copier) -> Option<Wrapping> {
    let may_be_work = matches!(node.kind(), "lambda_expression" | "method_reference");
    let call = node.parent().filter(|parent| parent.kind() == "argument_list")?.parent()?;
    let field = |name| copier.text(call.child_by_field_name(name));
    let wrapper = match (field("object"), field("name"), field("type")) {
        ("System", "exit", _) if !node.is_extra() => "reported",
        (_, _, "Thread") if may_be_work => "reporting",
        _ => return None,
    };
    Some((format!("HarnessTrace.{wrapper}("), ")".into()))
}
