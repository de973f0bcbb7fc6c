//! Types that are too narrow. A narrower declaration often does not compile, so what is stored in a wide variable is
//! also cut to 32 bits where it is stored.

use super::declarations::{declared_names, is_a_declaration, leftmost_name};
use super::syntax::{Operation, Syntax, ancestors, field};
use super::{Edit, Mistake};
use std::collections::HashMap;
use tree_sitter::Node;

pub struct Widths<'s> {
    /// The source gives these names to a wide integer.
    aliases: Vec<&'s str>,
    /// These variables, containers and functions each have a wide type.
    wide: HashMap<&'s str, &'s str>,
}

impl<'s> Widths<'s> {
    pub fn of(syntax: &'s Syntax) -> Widths<'s> {
        let mut widths = Widths { aliases: Vec::new(), wide: HashMap::new() };
        for node in syntax.nodes() {
            if let Some(alias) = alias_of_a_wide_type(node, syntax) {
                widths.aliases.push(alias);
            } else if is_a_declaration(node) {
                // In Rust the type often stands only in the value, as in `0i64`.
                let typed = field(node, "type").or(field(node, "value"));
                let Some(wide) = typed.and_then(|typed| widths.wide_type_in(syntax.of(typed))) else { continue };
                widths.wide.extend(declared_names(node).into_iter().map(|name| (syntax.of(name), wide)));
            }
        }
        widths
    }

    fn wide_type_in(&self, code: &'s str) -> Option<&'s str> {
        let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let mut types = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_'));
        if code.contains("double") { None } else { types.find(|word| is_wide(word) || self.aliases.contains(word)) }
    }

    pub fn edits<'t>(&self, node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
        through_a_float(node, syntax)
            .or_else(|| self.cut_when_stored(node, syntax))
            .or_else(|| plain_literal(node, syntax))
            .or_else(|| if syntax.grammar.narrows_silently { self.narrower_type(node, syntax) } else { None })
    }

    fn cut_when_stored<'t>(&self, node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
        let (target, sign, value) = match (node.kind(), syntax.assignment(node)) {
            (_, Some(Operation { left, sign, right })) => (left, sign, right),
            ("init_declarator" | "variable_declarator" | "let_declaration", _) => (
                ["declarator", "name", "pattern"].into_iter().find_map(|part| field(node, part))?,
                "=",
                field(node, "value")?,
            ),
            ("return_statement", _) => {
                let function = ancestors(node)
                    .find(|around| matches!(around.kind(), "function_definition" | "lambda_expression"))?;
                (field(function, "declarator")?, "=", node.named_child(0)?)
            }
            _ => return None,
        };
        let wide = self.wide.get(syntax.of(leftmost_name(target)))?;
        // `int` may be a macro for `long long`.
        let narrow = if self.aliases.contains(&"int") { "signed" } else { "int" };
        let cut = |code: &str| (syntax.grammar.narrowed)(code, narrow, wide);
        let name = syntax.of(target);
        let code = syntax.of(value);
        match sign {
            "=" if can_grow(value, syntax) => Some(Edit::new(Mistake::NarrowerType, value, cut(code)).shown_in(node)),
            "+=" | "-=" | "*=" if !name.contains("++") && !name.contains("--") => {
                let operand = if syntax.binary(value).is_some() { format!("({code})") } else { code.into() };
                let result = cut(&format!("{name} {} {operand}", &sign[..1]));
                Some(Edit::new(Mistake::NarrowerType, node, format!("{name} = {result}")))
            }
            _ => None,
        }
    }

    fn narrower_type<'t>(&self, node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
        let is_a_type =
            matches!(node.kind(), "sized_type_specifier" | "primitive_type" | "type_identifier" | "preproc_arg");
        let parent = node.parent().filter(|parent| is_a_type && parent.kind() != "sized_type_specifier")?;
        let is_the_new_name = [field(parent, "declarator"), field(parent, "name")].contains(&Some(node));
        let narrower = match syntax.of(node).trim() {
            _ if is_the_new_name => return None,
            "double" | "long double" => "float",
            "__int128" | "__int128_t" => "long long",
            code if !code
                .split(' ')
                .all(|word| is_wide(word) || ["unsigned", "int"].contains(&word) || self.aliases.contains(&word)) =>
            {
                return None;
            }
            "int" | "unsigned" | "unsigned int" => return None,
            code if code.starts_with('u') => "unsigned",
            _ if self.aliases.contains(&"int") => "signed",
            _ => "int",
        };
        let edit = Edit::new(Mistake::NarrowerType, node, narrower);
        let around = ancestors(node).find(|around| {
            around.end_byte() > node.end_byte()
                && !around.kind().starts_with("template_")
                && around.kind() != "type_descriptor"
        })?;
        let line_end = syntax.text[node.end_byte()..].find('\n').map_or(syntax.text.len(), |at| node.end_byte() + at);
        let edit = Edit { shown: around.start_byte()..around.end_byte().min(line_end), ..edit };
        Some(if around.kind() == "cast_expression" { edit } else { edit.fixed_at_build() })
    }
}

fn is_wide(word: &str) -> bool {
    ["long", "int64_t", "uint64_t", "i64", "u64"].contains(&word)
}

fn alias_of_a_wide_type<'s>(node: Node, syntax: &'s Syntax) -> Option<&'s str> {
    let (name, meaning) = match node.kind() {
        "type_definition" => ("declarator", "type"),
        "alias_declaration" | "type_item" => ("name", "type"),
        "preproc_def" => ("name", "value"),
        _ => return None,
    };
    let meaning = syntax.of(field(node, meaning)?);
    let is_an_integer = !meaning.contains(['<', '(']) && !meaning.contains("double");
    (is_an_integer && meaning.split([' ', ':']).any(is_wide)).then_some(syntax.of(field(node, name)?))
}

/// Says whether a value may be larger than all that it is made of.
fn can_grow(value: Node, syntax: &Syntax) -> bool {
    let grows = |node| {
        syntax.binary(node).is_some_and(|Operation { left, sign, .. }| {
            matches!(sign, "+" | "-" | "*" | "<<") && syntax.number(left).is_none()
        })
    };
    let picks_one = syntax.call(value).filter(|call| matches!(call.word, "min" | "max"));
    grows(value) || picks_one.is_some_and(|call| call.arguments.into_iter().any(grows))
}

/// Gives `1 * a * b` for `1LL * a * b`.
fn plain_literal<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let Operation { left, sign: "*" | "<<", .. } = syntax.binary(node)? else { return None };
    let plain = syntax.of(left).trim_end_matches(['l', 'L', 'u', 'U']);
    let is_widened = plain.len() < syntax.of(left).len() && plain.parse::<i32>().is_ok();
    is_widened.then(|| Edit::new(Mistake::NarrowerType, left, plain).shown_in(node))
}

/// Python's integers have no width, until they are divided as floats.
fn through_a_float<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let Operation { left, sign: "//", right } = syntax.binary(node)? else { return None };
    Some(Edit::new(Mistake::NarrowerType, node, format!("int({} / {})", syntax.of(left), syntax.of(right))))
}
