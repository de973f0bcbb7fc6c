//! Writes the traced copy of a Java source: the same code on the same lines, with a call at each block and each
//! comparison.

use super::most_steps;
use crate::build::grammar::MOST_PARSED_BYTES;
use crate::system::order::SharedSort;
use crate::task::Tracing;
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use tree_sitter::{Node, Parser};

const SHIM: &str = include_str!("HarnessTrace.java");
/// A run is stopped after this many steps.
const STEPS: u64 = 30_000_000;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// Each of these has its statements in the fields of these names.
const BRANCHING: [&str; 5] =
    ["if_statement", "for_statement", "enhanced_for_statement", "while_statement", "do_statement"];
const BRANCHES: [&str; 3] = ["consequence", "alternative", "body"];

struct Tracer<'a> {
    source: &'a str,
    /// Each site has its line here.
    lines: Vec<usize>,
    /// Each puts text in the place of some bytes. At one place, they come in this order.
    edits: Vec<(Range<usize>, String)>,
}

pub fn java_copy(source: &str, tracing: Tracing) -> Result<String> {
    ensure!(source.len() <= MOST_PARSED_BYTES, "it is too long to trace");
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into())?;
    let tree = parser.parse(source, None).context("it cannot be parsed")?;
    let mut tracer = Tracer { source, lines: Vec::new(), edits: Vec::new() };
    // A node's closing text waits on this stack until its children are done. Recursion would overflow on a long sum.
    let mut stack = vec![(tree.root_node(), None)];
    while let Some((node, closing)) = stack.pop() {
        if let Some(closing) = closing {
            tracer.insert(node.end_byte(), closing);
            continue;
        }
        stack.extend(tracer.open(node).map(|closing| (node, Some(closing))));
        let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        stack.extend(children.into_iter().rev().map(|child| (child, None)));
    }
    let lines: Vec<String> = tracer.lines.iter().map(usize::to_string).collect();
    let steps = most_steps(STEPS, tracing).to_string();
    Ok(format!(
        "{}\n{}",
        tracer.edited(),
        SHIM.replace("/* lines */", &lines.join(",")).replace("/* steps */ 0", &steps)
    ))
}

impl<'a> Tracer<'a> {
    fn text(&self, node: Option<Node>) -> &'a str {
        node.map_or("", |node| &self.source[node.byte_range()])
    }

    fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }

    fn site(&mut self, node: Node) -> usize {
        self.lines.push(node.start_position().row + 1);
        self.lines.len() - 1
    }

    /// Writes what goes before a node and into it, and gives what goes after it.
    fn open(&mut self, node: Node) -> Option<String> {
        let wrappers: Vec<(String, String)> =
            [self.as_a_block(node), self.as_an_ending(node), self.as_a_comparison(node)]
                .into_iter()
                .flatten()
                .collect();
        wrappers.iter().for_each(|(before, _)| self.insert(node.start_byte(), before.clone()));
        (!wrappers.is_empty()).then(|| wrappers.into_iter().rev().map(|(_, after)| after).collect())
    }

    fn as_a_block(&mut self, node: Node) -> Option<(String, String)> {
        let parent = node.parent()?;
        let has_blocks = BRANCHING.contains(&parent.kind()) || parent.kind() == "method_declaration";
        if !has_blocks || !BRANCHES.iter().any(|field| parent.child_by_field_name(field) == Some(node)) {
            return None;
        }
        let step = format!("{{ HarnessTrace.step({}); ", self.site(node));
        let takes_nothing = self.text(parent.child_by_field_name("parameters")) == "()";
        let name = self.text(parent.child_by_field_name("name"));
        Some(match name == "main" || name == "run" && takes_nothing {
            true => (step + "try ", " finally { HarnessTrace.reported(0); } }".into()),
            false => (step, " }".into()),
        })
    }

    /// A run also ends with an exit, or with the work that a thread was given.
    fn as_an_ending(&mut self, node: Node) -> Option<(String, String)> {
        let may_be_work = matches!(node.kind(), "lambda_expression" | "method_reference");
        let call = node.parent().filter(|parent| parent.kind() == "argument_list")?.parent()?;
        let field = |name| self.text(call.child_by_field_name(name));
        let wrapper = match (field("object"), field("name"), field("type")) {
            ("System", "exit", _) if !node.is_extra() => "reported",
            (_, _, "Thread") if may_be_work => "reporting",
            _ => return None,
        };
        Some((format!("HarnessTrace.{wrapper}("), ")".into()))
    }

    fn as_a_comparison(&mut self, node: Node) -> Option<(String, String)> {
        let operator = node.child_by_field_name("operator").filter(|it| COMPARISONS.contains(&it.kind()))?;
        let sides = ["left", "right"].map(|side| self.text(node.child_by_field_name(side)));
        if node.kind() != "binary_expression" || sides.contains(&"null") {
            return None;
        }
        self.edits.push((operator.byte_range(), ",".into()));
        Some((format!("(HarnessTrace.compare({}, ", self.site(operator)), format!(") {} 0)", operator.kind())))
    }

    fn edited(mut self) -> String {
        self.edits.order_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut copy, mut copied) = (String::new(), 0);
        for (bytes, text) in self.edits {
            copy.extend([&self.source[copied..bytes.start], &text]);
            copied = bytes.end;
        }
        copy + &self.source[copied..]
    }
}
