//! The value of a constant expression.

use super::magnitudes::named_limit;
use super::syntax::{Syntax, children, field};
use tree_sitter::Node;

/// A constant's expression is no deeper than this.
const MOST_DEPTH: usize = 8;

impl Syntax {
    pub(super) fn constant(&self, node: Node) -> Option<i128> {
        value_of(node, self, MOST_DEPTH)
    }
}

fn value_of(node: Node, syntax: &Syntax, depth: usize) -> Option<i128> {
    let inner = |part: Node| value_of(part, syntax, depth.checked_sub(1)?);
    let power = |base: i128, exponent: i128| base.checked_pow(exponent.try_into().ok()?);
    if let Some(operation) = syntax.binary(node) {
        let (left, right) = (inner(operation.left)?, inner(operation.right)?);
        return match operation.sign {
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "/" | "//" => left.checked_div(right),
            "<<" => left.checked_mul(power(2, right)?),
            "**" => power(left, right),
            _ => None,
        };
    }
    if let Some(call) = syntax.call(node) {
        return match (call.word, &call.arguments[..]) {
            ("pow", &[base, exponent]) => power(inner(base)?, inner(exponent)?),
            ("int" | "ll" | "LL", &[value]) => inner(value),
            _ => None,
        };
    }
    match node.kind() {
        "parenthesized_expression" | "cast_expression" => inner(children(node).pop()?),
        "unary_expression" | "unary_operator" if syntax.of(node).starts_with('-') => {
            inner(children(node).pop()?)?.checked_neg()
        }
        "identifier" | "field_access" | "scoped_identifier" => named_limit(syntax.of(node)),
        "preproc_arg" => {
            let body = Syntax::parse(&format!("int x = {}\n;", syntax.of(node)), syntax.grammar).ok()?;
            value_of(field(field(body.root().named_child(0)?, "declarator")?, "value")?, &body, depth)
        }
        _ => syntax.number(node),
    }
}
