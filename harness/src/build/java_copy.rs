//! Copies a Java source with text around some of its nodes. The code stays on its lines.

use super::grammar::MOST_PARSED_BYTES;
use crate::system::order::SharedSort;
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use tree_sitter::{Node, Parser};

/// These go before and after a node.
pub type Wrapping = (String, String);

pub struct Copier<'a> {
    source: &'a str,
    /// Each puts text in the place of some bytes. At one place, they come in this order.
    edits: Vec<(Range<usize>, String)>,
}

/// `wrap` gets each node before its children, and gives its wrappings from the outermost.
pub fn java_copy(source: &str, wrap: &mut dyn FnMut(Node, &mut Copier) -> Vec<Wrapping>) -> Result<String> {
    ensure!(source.len() <= MOST_PARSED_BYTES, "it is too long to copy");
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into())?;
    let tree = parser.parse(source, None).context("it cannot be parsed")?;
    let mut copier = Copier { source, edits: Vec::new() };
    // A node's closing text waits on this stack until its children are done. Recursion would overflow on a long sum.
    let mut stack = vec![(tree.root_node(), None)];
    while let Some((node, closing)) = stack.pop() {
        if let Some(closing) = closing {
            copier.insert(node.end_byte(), closing);
            continue;
        }
        for (before, after) in wrap(node, &mut copier) {
            copier.insert(node.start_byte(), before);
            stack.push((node, Some(after)));
        }
        let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        stack.extend(children.into_iter().rev().map(|child| (child, None)));
    }
    Ok(copier.edited())
}

impl<'a> Copier<'a> {
    pub fn text(&self, node: Option<Node>) -> &'a str {
        node.map_or("", |node| &self.source[node.byte_range()])
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.edits.push((at..at, text));
    }

    pub fn replace(&mut self, node: Node, text: &str) {
        self.edits.push((node.byte_range(), text.into()));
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
