//! The memory that a source does not set. A build fills it with a pattern, and each site here sets a part of it to zero.

use super::{Rewrite, Site};
use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::on_one_line;
use crate::search::mutants::syntax::{Syntax, ancestors, children, field};
use tree_sitter::Node;

pub fn zeroed(syntax: &Syntax) -> Rewrite {
    let sites = syntax.nodes().into_iter().flat_map(|node| match node.kind() {
        "declaration" => variables(node, syntax),
        _ => Vec::from_iter(allocation(node, syntax)),
    });
    Rewrite { sites: sites.collect(), ..Rewrite::default() }
}

fn variables(declaration: Node, syntax: &Syntax) -> Vec<Site> {
    let is_local = ancestors(declaration).any(|around| around.kind() == "compound_statement");
    let is_static = children(declaration)
        .iter()
        .any(|part| part.kind() == "storage_class_specifier" && syntax.of(*part) != "register");
    let is_a_container =
        field(declaration, "type").is_some_and(|of| syntax.of(of).contains('<') && !syntax.of(of).contains("array"));
    if !is_local || is_static || is_a_container {
        return Vec::new();
    }
    let site = |declarator: Node| {
        let (end, name) = (declarator.end_byte(), syntax.of(leftmost_name(declarator)));
        Site::new(
            declarator.start_byte(),
            vec![name.into()],
            vec![(end..end, format!(" = {}", syntax.grammar.zero))],
            syntax,
        )
    };
    let is_unset =
        |declarator: &Node| ["identifier", "array_declarator", "pointer_declarator"].contains(&declarator.kind());
    declaration.children_by_field_name("declarator", &mut declaration.walk()).filter(is_unset).map(site).collect()
}

fn allocation(node: Node, syntax: &Syntax) -> Option<Site> {
    let splice = if node.kind() == "new_expression" && field(node, "arguments").is_none() {
        (node.end_byte()..node.end_byte(), "()".into())
    } else {
        let call = syntax.call(node).filter(|call| call.word == "malloc")?;
        (call.name.start_byte()..call.arguments.first()?.start_byte(), "calloc(1, ".into())
    };
    Some(Site::new(node.start_byte(), vec![on_one_line(syntax.of(node))], vec![splice], syntax))
}
