//! Another operator, other brackets, and operands that are swapped or left out.

use super::Source;
use super::expressions::{ARITHMETIC, BRANCHING, COMPARISONS, Use, is_a_stream, level, operand, unbracketed, use_of};
use super::proposals::{Aim, COMMON, Proposals, RARE, REMOTE, USUAL};
use super::variables::is_a_numeral;
use crate::search::mutants::syntax::{Operation, Syntax, children, field};
use tree_sitter::Node;

/// Either sign of a pair may be written for the other.
const MIXED_UP: [(&str, &str, f32); 35] = [
    ("<", "<=", USUAL),
    (">", ">=", USUAL),
    ("<", ">", COMMON),
    ("<=", ">=", COMMON),
    ("==", "!=", COMMON),
    ("==", "<=", RARE),
    ("==", ">=", RARE),
    ("<", "!=", RARE),
    (">", "!=", RARE),
    ("<", ">=", RARE),
    (">", "<=", RARE),
    ("<", "==", REMOTE),
    (">", "==", REMOTE),
    ("&&", "||", COMMON),
    ("and", "or", COMMON),
    ("is", "==", REMOTE),
    ("in", "not in", RARE),
    ("+", "-", COMMON),
    ("+", "*", RARE),
    ("-", "%", REMOTE),
    ("*", "/", REMOTE),
    ("/", "%", RARE),
    ("//", "%", RARE),
    ("/", "//", COMMON),
    ("*", "**", REMOTE),
    ("^", "**", RARE),
    ("<<", ">>", RARE),
    ("&", "|", RARE),
    ("|", "^", RARE),
    ("=", "+=", RARE),
    ("+=", "-=", COMMON),
    ("+=", "*=", REMOTE),
    ("=", "*=", REMOTE),
    ("/=", "//=", COMMON),
    ("++", "--", RARE),
];
const ONLY_IN_SCRIPTS: [&str; 4] = ["//", "//=", "**", "is"];

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    if let Some(assignment) = syntax.assignment(node) {
        if source.variables.may_be_a_number(assignment.left) {
            other_signs(node, syntax, proposals);
            keep_the_best(assignment, source, proposals);
        }
        of_a_plain_assignment(node, assignment, source, proposals);
    } else if let Some(operation) = syntax.binary(node).filter(|_| !is_a_stream(node, syntax)) {
        if !ARITHMETIC.contains(&operation.sign) || source.variables.may_be_a_number(node) {
            other_signs(node, syntax, proposals);
        }
        of_an_operation(node, operation, source, proposals);
    } else if matches!(node.kind(), "comparison_operator" | "update_expression") {
        other_signs(node, syntax, proposals);
    } else if matches!(node.kind(), "unary_expression" | "unary_operator" | "not_operator") {
        if let Some(inner) = children(node).pop() {
            proposals.replace(node, syntax.of(inner), RARE);
        }
    } else if BRANCHING.contains(&node.kind())
        && let [first, second, last] = children(node)[..]
    {
        proposals.swap(if syntax.grammar.is_script { first } else { second }, last, RARE);
    }
    let has_a_sign = matches!(use_of(node, syntax), Use::Printed | Use::Returned | Use::Stored | Use::Argument);
    if has_a_sign && source.variables.may_be_a_number(node) && !syntax.of(node).starts_with(['-', '0']) {
        proposals.replace(node, format!("-{}", operand(node, "*", syntax)), REMOTE);
    }
}

fn other_signs<'t>(node: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    for sign in node.children(&mut node.walk()).filter(|child| !child.is_named()) {
        let both_ways = MIXED_UP.into_iter().flat_map(|(one, other, odds)| [(one, other, odds), (other, one, odds)]);
        for (_, other, odds) in both_ways.filter(|(one, ..)| *one == syntax.of(sign)) {
            if syntax.grammar.is_script || !ONLY_IN_SCRIPTS.contains(&other) {
                let aim = if other.starts_with("//") { Aim::Magnitude } else { Aim::Meaning };
                proposals.splice(node, sign.byte_range(), other, odds).aimed_at(aim);
            }
        }
    }
}

/// It may be meant as a test, or to keep a flag that is set already.
fn of_a_plain_assignment<'t>(
    node: Node<'t>,
    Operation { left, sign, right }: Operation<'t, '_>,
    source: &Source,
    proposals: &mut Proposals<'t>,
) {
    let Some(token) = node.child(1).filter(|_| sign == "=") else { return };
    let is_a_test = |around: Node| matches!(around.kind(), "parenthesized_expression" | "condition_clause");
    if node.parent().is_some_and(is_a_test) {
        proposals.splice(node, token.byte_range(), "==", 10.0 * USUAL);
    }
    let is_a_flag =
        source.variables.indexed(left).is_some_and(|(variable, _)| variable.written_type.starts_with("bool"));
    let is_a_truth = ["!", "not ", "==", " or ", "||"].iter().any(|word| source.syntax.of(right).contains(word));
    if is_a_flag || is_a_truth || source.variables.may_be_a_number(left) {
        for keeping in ["|=", "&="] {
            proposals.splice(node, token.byte_range(), keeping, if is_a_flag || is_a_truth { COMMON } else { REMOTE });
        }
    }
}

/// A plain assignment loses the best value so far.
fn keep_the_best<'t>(
    Operation { left, sign, right }: Operation<'t, '_>,
    source: &Source,
    proposals: &mut Proposals<'t>,
) {
    let syntax = source.syntax;
    if sign == "=" && !is_a_numeral(right) && !syntax.of(right).contains(syntax.of(left)) {
        for best in
            ["min", "max"].into_iter().filter_map(|name| syntax.function(name, &[left, right].map(|it| syntax.of(it))))
        {
            proposals.replace(right, best, RARE);
        }
    }
}

fn of_an_operation<'t>(
    node: Node<'t>,
    operation: Operation<'t, '_>,
    source: &Source<'t>,
    proposals: &mut Proposals<'t>,
) {
    let (syntax, Operation { left, sign, right }) = (source.syntax, operation);
    let is_a_statement = node.parent().is_some_and(|parent| parent.kind() == "expression_statement");
    if sign == "==" && is_a_statement {
        proposals.replace(node, format!("{} = {}", syntax.of(left), syntax.of(right)), 10.0 * USUAL);
    }
    if matches!(sign, "==" | "!=")
        && syntax.grammar.compares_references
        && [left, right].iter().all(|it| may_be_an_object(*it, source))
    {
        let negation = if sign == "!=" { "!" } else { "" };
        let equals = format!("{negation}{}.equals({})", syntax.of(left), syntax.of(right));
        proposals.replace(node, equals, 2.0 * USUAL).aimed_at(Aim::Magnitude);
    }
    regroup(node, operation, syntax, proposals);
    if !ARITHMETIC.contains(&sign) {
        return;
    }
    for kept in [left, right].into_iter().filter(|side| !is_a_numeral(*side)) {
        proposals.replace(node, syntax.of(kept), RARE);
    }
    if matches!(sign, "-" | "/" | "//" | "%" | "<<" | "**") {
        proposals.operate(
            node,
            sign,
            format!("{} {sign} {}", operand(right, "**", syntax), operand(left, "**", syntax)),
            RARE,
        );
    }
    if sign == "//" || sign == "/" && !syntax.grammar.is_script {
        round_up(node, operation, syntax, proposals);
    }
}

fn may_be_an_object(node: Node, source: &Source) -> bool {
    match source.variables.indexed(node) {
        Some((variable, _)) => variable.written_type.starts_with(char::is_uppercase),
        None => {
            let gives_a_primitive = |word: &str| ["size", "length", "charAt", "compareTo", "indexOf"].contains(&word);
            node.kind() == "string_literal"
                || source.syntax.call(node).is_some_and(|call| !gives_a_primitive(call.word))
        }
    }
}

/// Gives `(a + b) * c` for `a + b * c`, and the other way round.
fn regroup<'t>(
    node: Node<'t>,
    Operation { left, sign, right }: Operation<'t, '_>,
    syntax: &Syntax,
    proposals: &mut Proposals<'t>,
) {
    let mixes = |inner: &str| {
        let are_alike = ARITHMETIC.contains(&inner) == ARITHMETIC.contains(&sign)
            && COMPARISONS.contains(&inner) == COMPARISONS.contains(&sign);
        let is_a_bit_test = ["&", "|", "^"].contains(&sign) && COMPARISONS.contains(&inner);
        (are_alike || is_a_bit_test) && (level(inner) != level(sign) || ["-", "/", "//", "%"].contains(&sign))
    };
    let [first, last] = [left, right].map(|side| syntax.of(side));
    if let Some(inner) = syntax.binary(right).filter(|inner| mixes(inner.sign)) {
        let (middle, last) = (syntax.of(inner.left), syntax.of(inner.right));
        proposals.replace(node, format!("({first} {sign} {middle}) {} {last}", inner.sign), RARE);
    }
    if let Some(inner) = syntax.binary(left).filter(|inner| mixes(inner.sign) || matches!(inner.sign, "-" | "/" | "//"))
    {
        let (first, middle) = (syntax.of(inner.left), syntax.of(inner.right));
        proposals.replace(node, format!("{first} {} ({middle} {sign} {last})", inner.sign), RARE);
    }
    for side in [left, right].into_iter().filter(|side| side.kind() == "parenthesized_expression") {
        if syntax.binary(unbracketed(side)).is_some_and(|inner| mixes(inner.sign)) {
            proposals.replace(side, syntax.of(unbracketed(side)), REMOTE);
        }
    }
}

/// `a / b + 1` is a usual try at it.
fn round_up<'t>(
    node: Node<'t>,
    Operation { left, sign, right }: Operation<'t, '_>,
    syntax: &Syntax,
    proposals: &mut Proposals<'t>,
) {
    let (dividend, divisor) = (operand(unbracketed(left), "+", syntax), syntax.of(right));
    let rounded = match syntax.number(right) {
        Some(number) => format!("({dividend} + {}) {sign} {divisor}", number - 1),
        None => format!("({dividend} + {divisor} - 1) {sign} {divisor}"),
    };
    let adds_one = |sum: &Node| syntax.binary(*sum).is_some_and(|it| it.sign == "+" && syntax.of(it.right) == "1");
    if let Some(sum) = node.parent().filter(|sum| adds_one(sum) && field(*sum, "left") == Some(node)) {
        proposals.replace(sum, rounded.clone(), USUAL);
    }
    proposals.replace(node, rounded, COMMON);
    if let Some(real) = syntax.grammar.real_type {
        proposals.replace(left, format!("({real}) {}", operand(left, "*", syntax)), RARE);
    }
}
