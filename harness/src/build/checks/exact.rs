//! Writes the checked copy of a Java solution: each sum, product, shift and cast goes through a call that reports an
//! overflow.

use crate::build::java_copy::{Copier, Wrapping, java_copy};
use anyhow::Result;
use tree_sitter::Node;

const SHIM: &str = include_str!("HarnessExact.java");
const SIGNS: [&str; 3] = ["+", "-", "*"];
/// The compiler must know the values in these.
const CONSTANT_PLACES: [&str; 2] = ["switch_label", "annotation"];

pub fn exact_java(source: &str) -> Result<String> {
    // Asking a node for its ancestors takes as long as it is deep.
    let mut constant_until = 0;
    let copy = java_copy(source, &mut |node, copier| {
        if CONSTANT_PLACES.contains(&node.kind()) {
            constant_until = node.end_byte().max(constant_until);
        }
        match node.kind() {
            _ if node.start_byte() < constant_until => Vec::new(),
            "binary_expression" => Vec::from_iter(operation(node, copier)),
            "assignment_expression" => Vec::from_iter(assignment(node, copier)),
            "cast_expression" => Vec::from_iter(cast(node, copier)),
            _ => Vec::new(),
        }
    })?;
    Ok(format!("{copy}\n{SHIM}"))
}

fn place(node: Node) -> String {
    format!("{}, {}", node.start_position().row + 1, node.start_position().column + 1)
}

fn parts(node: Node) -> Option<[Node; 3]> {
    let [left, operator, right] = ["left", "operator", "right"].map(|name| node.child_by_field_name(name));
    Some([left?, operator?, right.filter(|right| right.kind() != "null_literal")?])
}

/// Only a constant, such as `'a' + 1`, may be stored in a narrower type with no cast.
fn is_literal(node: Node) -> bool {
    node.kind().ends_with("_literal")
}

fn operation(node: Node, copier: &mut Copier) -> Option<Wrapping> {
    let [left, operator, right] = parts(node).filter(|[left, _, right]| !is_literal(*left) || !is_literal(*right))?;
    let call = match operator.kind() {
        _ if left.kind() == "null_literal" || right.kind() == "string_literal" => return None,
        "<<" => format!("HarnessExact.shifted({}, ", place(operator)),
        sign if SIGNS.contains(&sign) => format!("HarnessExact.of('{sign}', {}, ", place(operator)),
        _ => return None,
    };
    copier.replace(operator, ",");
    Some((call, ")".into()))
}

fn assignment(node: Node, copier: &mut Copier) -> Option<Wrapping> {
    let [left, operator, right] = parts(node)?;
    let sign = operator.kind().strip_suffix('=').filter(|sign| SIGNS.contains(sign))?;
    // The target is read a second time, so it must do nothing.
    let target = copier.text(Some(left));
    if ["(", "++", "--", "=", "\n"].iter().any(|sign| target.contains(sign)) {
        return None;
    }
    copier.insert(right.start_byte(), format!("HarnessExact.operand('{sign}', {}, {target}, ", place(operator)));
    Some((String::new(), ")".into()))
}

fn cast(node: Node, copier: &mut Copier) -> Option<Wrapping> {
    let value = node.child_by_field_name("value").filter(|value| !is_literal(*value))?;
    if copier.text(node.child_by_field_name("type")) != "int" {
        return None;
    }
    copier.insert(value.start_byte(), format!("HarnessExact.cast({}, ", place(node)));
    Some((String::new(), ")".into()))
}
