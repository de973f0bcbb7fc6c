//! Edits as the families propose them.

use super::expressions::fitted;
pub(super) use crate::search::mutants::syntax::Splice;
use crate::search::mutants::syntax::{Syntax, ancestors};
use crate::system::order::SharedSort;
use std::ops::Range;
use tree_sitter::Node;

/// These are the odds that one edit mends a failure, against each other. They were set by reading real submissions.
pub const USUAL: f32 = 1.0;
pub const COMMON: f32 = 0.4;
pub const RARE: f32 = 0.15;
pub const REMOTE: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Meaning,
    /// It gives a wider type, a larger array or a deeper stack.
    Room,
    /// It changes what may go wrong at any scale, such as a modulus.
    Magnitude,
}

#[derive(Clone)]
pub struct Proposal<'t> {
    /// The span lies within this node, unless it is a statement of its own.
    pub node: Node<'t>,
    pub span: Range<usize>,
    pub replacement: String,
    pub odds: f32,
    pub aim: Aim,
    /// The replacement is a whole statement between those of a block.
    pub is_a_statement_of_its_own: bool,
    pub is_fixed_at_build: bool,
}

pub struct Proposals<'t> {
    syntax: &'t Syntax,
    all: Vec<Proposal<'t>>,
}

impl Proposal<'_> {
    pub fn aimed_at(&mut self, aim: Aim) -> &mut Self {
        self.aim = aim;
        self
    }
}

impl<'t> Proposals<'t> {
    pub fn new(syntax: &'t Syntax) -> Proposals<'t> {
        Proposals { syntax, all: Vec::new() }
    }

    pub fn syntax(&self) -> &'t Syntax {
        self.syntax
    }

    pub fn all(&self) -> &[Proposal<'t>] {
        &self.all
    }

    /// Leaves out those that change nothing.
    pub fn into_all(mut self) -> Vec<Proposal<'t>> {
        self.all.retain(|it| self.syntax.text[it.span.clone()] != it.replacement);
        self.all
    }

    pub fn splice(
        &mut self,
        node: Node<'t>,
        span: Range<usize>,
        code: impl Into<String>,
        odds: f32,
    ) -> &mut Proposal<'t> {
        let code = code.into();
        // A name that is left alone needs no brackets.
        let is_alone = span == node.byte_range() && !code.is_empty() && code.chars().all(char::is_alphanumeric);
        let brackets = is_alone.then(|| node.parent()).flatten().filter(|it| it.kind() == "parenthesized_expression");
        let brackets = brackets.filter(|it| it.parent().is_some_and(|outer| self.syntax.binary(outer).is_some()));
        let (node, span) = brackets.map_or((node, span), |brackets| (brackets, brackets.byte_range()));
        let place = self.all.len();
        self.all.push(Proposal {
            node,
            span,
            replacement: code,
            odds,
            aim: Aim::Meaning,
            is_a_statement_of_its_own: false,
            is_fixed_at_build: false,
        });
        &mut self.all[place]
    }

    pub fn replace(&mut self, node: Node<'t>, code: impl Into<String>, odds: f32) -> &mut Proposal<'t> {
        self.splice(node, node.byte_range(), code, odds)
    }

    /// Puts an operation with this sign in the place of an expression, in brackets where it needs them.
    pub fn operate(&mut self, node: Node<'t>, sign: &str, code: String, odds: f32) -> &mut Proposal<'t> {
        self.replace(node, fitted(code, sign, node, self.syntax), odds)
    }

    pub fn swap(&mut self, one: Node<'t>, other: Node<'t>, odds: f32) {
        let [first, second] = [one, other].map(|node| self.syntax.of(node).to_string());
        self.several(vec![(one.byte_range(), second), (other.byte_range(), first)], odds, Aim::Meaning);
    }

    /// Makes one edit of several splices. Of two that overlap, the earlier counts.
    pub fn several(&mut self, splices: Vec<Splice>, odds: f32, aim: Aim) {
        if let Some(proposal) = self.joined(splices, odds) {
            proposal.aim = aim;
        }
    }

    /// Does the same for splices that widen types, which a running program cannot choose.
    pub fn widen(&mut self, splices: Vec<Splice>, odds: f32) {
        if let Some(proposal) = self.joined(splices, odds) {
            proposal.aimed_at(Aim::Room).is_fixed_at_build = true;
        }
    }

    fn joined(&mut self, mut splices: Vec<Splice>, odds: f32) -> Option<&mut Proposal<'t>> {
        splices.order_by_key(|(span, _)| (span.start, span.end));
        let start = splices.first()?.0.start;
        let (mut code, mut end) = (String::new(), start);
        for (span, text) in splices {
            if span.start >= end {
                code.extend([&self.syntax.text[end..span.start], &text]);
                end = span.end;
            }
        }
        let innermost = self.syntax.root().named_descendant_for_byte_range(start, end)?;
        let node = [innermost].into_iter().chain(ancestors(innermost)).find(|node| node.end_byte() >= end)?;
        Some(self.splice(node, start..end, code, odds))
    }

    /// The code has its semicolon where the language wants one.
    pub fn insert_before(&mut self, statement: Node<'t>, code: &str, odds: f32) -> &mut Proposal<'t> {
        let at = statement.start_byte();
        let proposal = self.splice(statement, at..at, format!("{code}{}", self.separator(statement)), odds);
        proposal.is_a_statement_of_its_own = true;
        proposal
    }

    /// The statement must be a plain one.
    pub fn insert_after(&mut self, statement: Node<'t>, code: &str, odds: f32) -> &mut Proposal<'t> {
        let own = self.syntax.of(statement);
        let both = match statement.parent().is_some_and(super::statements::is_a_block) {
            true => format!("{own}{}{code}", self.separator(statement)),
            false => format!("{{ {own} {code} }}"),
        };
        self.replace(statement, both, odds)
    }

    /// This goes between a statement and a new neighbour.
    fn separator(&self, statement: Node) -> String {
        match self.syntax.indentation(statement) {
            Some(indentation) => format!("\n{indentation}"),
            None if self.syntax.grammar.is_script => "; ".into(),
            None => " ".into(),
        }
    }
}
