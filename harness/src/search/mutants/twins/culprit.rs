//! Names the variable or the expression at a place in the source.

use super::{Site, Splice};
use crate::build::Integers;
use crate::search::mutants::declarations::{Declarations, declared_names, is_a_declaration, stored_name};
use crate::search::mutants::on_one_line;
use crate::search::mutants::syntax::{Syntax, ancestors, field};
use crate::task::Overflow;
use tree_sitter::Node;

/// A longer expression says no more than its line does.
const LONGEST_NAMED: usize = 60;

/// Gives the declaration of a variable that overflows, or else the expression that does.
pub fn culprit(syntax: &Syntax, overflow: &Overflow) -> Site {
    let types = match (syntax.grammar.integers, overflow.bits) {
        (Integers::AsInC, Some(32)) => Some(["int", "long long"]),
        (Integers::AsInC, _) => Some(["long long", "__int128"]),
        (Integers::AsInJava, _) => Some(["int", "long"]),
        _ => None,
    };
    let of_the_line = Site { line: overflow.line, types, ..Site::default() };
    let Some(node) = overflowing_node(syntax, overflow).or_else(|| overflowing_argument(syntax, overflow)) else {
        return of_the_line;
    };
    match accumulator(node, syntax) {
        Some(name) => {
            let declared = Declarations::of(syntax).of_name(name).unwrap_or(name);
            Site { line: declared.start_position().row + 1, names: vec![syntax.of(name).into()], ..of_the_line }
        }
        None => {
            let code = on_one_line(syntax.of(node));
            Site { names: Vec::from_iter((code.len() <= LONGEST_NAMED).then_some(code)), ..of_the_line }
        }
    }
}

/// Compilers point at the operator or at the start of the expression, and in a macro at neither.
pub(super) fn overflowing_node<'t>(syntax: &'t Syntax, overflow: &Overflow) -> Option<Node<'t>> {
    let at = syntax.byte_at(overflow.line, overflow.column)?;
    let innermost = syntax.root().descendant_for_byte_range(at, at + 1)?;
    let is_it = |node: &Node| match syntax.binary(*node).or(syntax.assignment(*node)) {
        Some(operation) => {
            let is_pointed_at =
                node.start_byte() == at || operation.left.end_byte() <= at && at < operation.right.start_byte();
            is_pointed_at && !overflow.sign.is_empty() && operation.sign.starts_with(overflow.sign)
        }
        None if node.kind() == "cast_expression" => overflow.sign.is_empty() && node.start_byte() == at,
        None => node.kind() == "update_expression",
    };
    [innermost].into_iter().chain(ancestors(innermost)).find(is_it)
}

/// For an argument, GCC points at the call. That tells which is meant if only one has the operator.
fn overflowing_argument<'t>(syntax: &'t Syntax, overflow: &Overflow) -> Option<Node<'t>> {
    let at = syntax.byte_at(overflow.line, overflow.column)?;
    let call = ancestors(syntax.root().descendant_for_byte_range(at, at + 1)?).find(|it| syntax.call(*it).is_some())?;
    let has_the_sign = |node: &Node| {
        call.byte_range().contains(&node.start_byte())
            && syntax.binary(*node).is_some_and(|it| it.sign == overflow.sign)
    };
    let [only] = Vec::from_iter(syntax.nodes().into_iter().filter(has_the_sign))[..] else { return None };
    Some(only)
}

/// Gives the `x` of `x += y`, of `x++` and of `x[i] = x[j] + y`.
fn accumulator<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    if let Some(assignment) = syntax.assignment(node) {
        return Some(stored_name(assignment.left));
    }
    if node.kind() == "update_expression" {
        return node.named_child(0).map(stored_name);
    }
    let operation = syntax.binary(node)?;
    let name = stored_name(syntax.assignment(node.parent()?)?.left);
    [operation.left, operation.right]
        .iter()
        .any(|side| syntax.of(stored_name(*side)) == syntax.of(name))
        .then_some(name)
}

/// Makes a site of a changed word of a type, with the names that are declared as that.
pub(super) fn declaration_site(splice: Splice, syntax: &Syntax) -> Site {
    let start = splice.0.start;
    let word = syntax.root().descendant_for_byte_range(start, splice.0.end);
    let has_it_as_its_type = |node: &Node| field(*node, "type").is_some_and(|of| of.byte_range().contains(&start));
    let declaration =
        word.and_then(|word| ancestors(word).find(|node| is_a_declaration(*node))).filter(has_it_as_its_type);
    let names = declaration.map(declared_names).unwrap_or_default();
    let finer = declaration.map(|declaration| one_by_one(declaration, &splice, syntax)).unwrap_or_default();
    Site { finer, ..Site::new(start, names.iter().map(|name| syntax.of(*name).into()).collect(), vec![splice], syntax) }
}

/// Splits `int a, b;` into a declaration for each name, of which only one is changed.
fn one_by_one(declaration: Node, (word, becomes): &Splice, syntax: &Syntax) -> Vec<Site> {
    let declarators: Vec<Node> = declaration.children_by_field_name("declarator", &mut declaration.walk()).collect();
    let is_in_a_head = declaration.parent().is_some_and(|parent| parent.kind() == "for_statement");
    let Some(first) = declarators.first().filter(|_| declarators.len() > 1 && !is_in_a_head) else { return Vec::new() };
    let (before, after) =
        (&syntax.text[declaration.start_byte()..word.start], &syntax.text[word.end..first.start_byte()]);
    let site = |(chosen, name): (usize, Node)| {
        let type_of = |nth: usize| if nth == chosen { becomes.as_str() } else { &syntax.text[word.clone()] };
        let mut splices = vec![(word.clone(), type_of(0).to_string())];
        for (nth, pair) in declarators.windows(2).enumerate() {
            let head = on_one_line(&format!("{before}{}{after}", type_of(nth + 1)));
            splices.push((pair[0].end_byte()..pair[1].start_byte(), format!("; {head} ")));
        }
        Site::new(name.start_byte(), vec![syntax.of(name).into()], splices, syntax)
    };
    declared_names(declaration).into_iter().enumerate().map(site).collect()
}
