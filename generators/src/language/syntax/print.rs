//! Writes a tree as text, and gives each node the place that parsing the text would give it.

use super::*;
use crate::language::numeral;
use std::fmt;

#[derive(Default)]
struct Printer {
    text: String,
    depth: usize,
}

impl Description {
    /// Gives the text, and the tree with its places in that text, to which complaints about an input can then point.
    pub fn printed(mut self) -> (String, Description) {
        let mut printer = Printer::default();
        for line in &mut self.0 {
            printer.line(line).put("\n");
        }
        (printer.text, self)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Printer::default().expression(&mut self.clone()).text)
    }
}

/// Says whether an `either` only picks one of a few words, and so stays on its line.
fn is_a_choice(branches: &[Vec<Line>]) -> bool {
    let is_a_word = |line: &Line| matches!(line[..], [Located { node: ClauseKind::Text(_), .. }]);
    branches.iter().all(|lines| matches!(&lines[..], [line] if is_a_word(line)))
}

fn takes_several_lines(lines: &[Line]) -> bool {
    let is_tall = |clause: &Clause| match &clause.node {
        ClauseKind::Repeat { body, .. } => takes_several_lines(body),
        ClauseKind::Either(branches) => !is_a_choice(branches),
        _ => false,
    };
    lines.len() > 1 || lines.iter().flatten().any(is_tall)
}

impl Printer {
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn line_break(&self) -> String {
        format!("\n{}", "  ".repeat(self.depth))
    }

    fn located<T>(
        &mut self,
        it: &mut Located<T>,
        print: impl for<'p> FnOnce(&'p mut Self, &mut T) -> &'p mut Self,
    ) -> &mut Self {
        let start = self.text.len();
        it.span = start..print(self, &mut it.node).text.len();
        self
    }

    fn list<T>(
        &mut self,
        all: &mut [T],
        separator: &str,
        print: for<'p> fn(&'p mut Self, &mut T) -> &'p mut Self,
    ) -> &mut Self {
        for (place, one) in all.iter_mut().enumerate() {
            print(self.put(if place > 0 { separator } else { "" }), one);
        }
        self
    }

    fn name(&mut self, name: &mut Name) -> &mut Self {
        self.located(name, |printer, name| printer.put(name))
    }

    fn quoted(&mut self, Quoted(text): &mut Quoted) -> &mut Self {
        let quote = if text.contains('"') { "'" } else { "\"" };
        self.put(quote).put(text).put(quote)
    }

    fn line(&mut self, line: &mut Line) -> &mut Self {
        self.list(line, ", ", |printer, clause| printer.located(clause, Self::clause))
    }

    fn short_block(&mut self, lines: &mut [Line]) -> &mut Self {
        self.put("{ ").list(lines, "; ", Self::line).put(" }")
    }

    fn block(&mut self, lines: &mut [Line]) -> &mut Self {
        if !takes_several_lines(lines) {
            return self.short_block(lines);
        }
        let outer = self.line_break();
        self.depth += 1;
        let inner = self.line_break();
        self.put("{").put(&inner).list(lines, &inner, Self::line).put(&outer).put("}");
        self.depth -= 1;
        self
    }

    fn clause(&mut self, clause: &mut ClauseKind) -> &mut Self {
        match clause {
            ClauseKind::Numeral(text) => self.put(text),
            ClauseKind::Text(text) => self.quoted(text),
            ClauseKind::Values { heads, domain, modifiers } => {
                self.list(heads, ", ", Self::head).put(": ").located(domain, Self::domain).modifiers(modifiers, false)
            }
            ClauseKind::Repeat { count, body, modifiers } => {
                self.put("repeat ").row_count(count).put(" ").block(body).modifiers(modifiers, true)
            }
            ClauseKind::Graph { size, modifiers, rest } => {
                self.located(size, |printer, (vertices, edges)| match edges {
                    Some(edges) => printer.put("graph(").expression(vertices).put(", ").expression(edges).put(")"),
                    None => printer.put("tree(").expression(vertices).put(")"),
                });
                self.modifiers(modifiers, false).put(if rest.is_empty() { "" } else { ", " }).line(rest)
            }
            ClauseKind::Either(branches) => {
                let separator = if is_a_choice(branches) { " or ".into() } else { self.line_break() + "or " };
                self.put("either ").list(branches, &separator, |printer, lines| printer.short_block(lines))
            }
            ClauseKind::Glue(lines) => self.put("glue ").short_block(lines),
            ClauseKind::Require(holds) => self.put("require ").expression(holds),
            ClauseKind::Let(name, value) => self.put("let ").name(name).put(" = ").expression(value),
            ClauseKind::Assign(name, step, value) => {
                let sign = step.map_or("", |step| OPERATORS[step as usize].1.trim());
                self.name(name).put(" ").put(sign).put("= ").expression(value)
            }
            ClauseKind::Collect { is_removal, member, collection } => {
                let [verb, preposition] = if *is_removal { ["remove ", " from "] } else { ["add ", " to "] };
                self.put(verb).member(member).put(preposition).name(collection)
            }
        }
    }

    fn head(&mut self, Head { name, length }: &mut Head) -> &mut Self {
        match length {
            Some(length) => self.name(name).put("[").row_count(length).put("]"),
            None => self.name(name),
        }
    }

    fn row_count(&mut self, count: &mut RowCount) -> &mut Self {
        match count {
            RowCount::Plain(amount) => self.amount(amount),
            RowCount::Indexed(index, range) => self.name(index).put(" in ").range(range),
        }
    }

    fn amount(&mut self, amount: &mut Amount) -> &mut Self {
        match amount {
            Amount::One(value) => self.number(value),
            Amount::Between(range) => self.range(range),
        }
    }

    fn range(&mut self, Range { low, high }: &mut Range) -> &mut Self {
        self.number(low).put("..").number(high)
    }

    fn set(&mut self, members: &mut [Amount]) -> &mut Self {
        self.put("{").list(members, ", ", Self::amount).put("}")
    }

    fn domain(&mut self, domain: &mut Domain) -> &mut Self {
        match domain {
            Domain::Numbers(range) => self.range(range),
            Domain::Set(members) => self.set(members),
            Domain::Words { length, alphabet } => {
                self.put("string(").amount(length).put(", ").located(alphabet, Self::quoted).put(")")
            }
            Domain::Permutation => self.put("permutation"),
        }
    }

    fn modifiers(&mut self, modifiers: &mut [Modifier], has_columns: bool) -> &mut Self {
        for modifier in modifiers {
            self.put(" ").located(modifier, |printer, modifier| match modifier {
                ModifierKind::Flag(flag) => printer.put((*flag).into()),
                ModifierKind::Decimals(places) => printer.put(&format!("decimals {places}")),
                ModifierKind::Width(digits) => printer.put(&format!("width {digits}")),
                ModifierKind::From(first) => printer.put(&format!("from {first}")),
                ModifierKind::Where(holds) => printer.put("where ").expression(holds),
                ModifierKind::Distinct(_) if !has_columns => printer.put("distinct"),
                ModifierKind::Sorted(_) if !has_columns => printer.put("sorted"),
                ModifierKind::Distinct(columns) => printer.put("distinct ").columns(columns),
                ModifierKind::Sorted(columns) => match &mut columns[..] {
                    [only] => printer.put("sorted ").name(only),
                    several => printer.put("sorted ").columns(several),
                },
                ModifierKind::As(ends) => printer.put("as ").list(ends, " ", Self::name),
                ModifierKind::Route(ends) => printer.put("route ").list(ends, " to ", Self::expression),
                ModifierKind::Diagonal(value) => printer.put("diagonal ").expression(value),
                ModifierKind::Disjoint(range) => printer.put("disjoint ").range(range),
                ModifierKind::Polygon(columns) => printer.put("polygon ").columns(columns),
            });
        }
        self
    }

    fn columns(&mut self, columns: &mut [Name]) -> &mut Self {
        self.put("(").list(columns, ", ", Self::name).put(")")
    }

    fn member(&mut self, parts: &mut [Expression]) -> &mut Self {
        match parts {
            [only] => self.number(only),
            _ => self.put("(").list(parts, ", ", Self::number).put(")"),
        }
    }

    fn expression(&mut self, expression: &mut Expression) -> &mut Self {
        self.located(expression, Self::bare)
    }

    /// Prints an expression in a place that takes no condition without brackets.
    fn number(&mut self, expression: &mut Expression) -> &mut Self {
        self.tighter_than(Precedence::Comparison, expression)
    }

    fn tighter_than(&mut self, level: Precedence, expression: &mut Expression) -> &mut Self {
        if expression.precedence() > level {
            return self.expression(expression);
        }
        self.located(expression, |printer, inner| printer.put("(").bare(inner).put(")"))
    }

    fn bare(&mut self, expression: &mut ExpressionKind) -> &mut Self {
        let among = |is_negated: &bool| if *is_negated { " not in " } else { " in " };
        match expression {
            ExpressionKind::Number(value, scale) => self.put(&numeral::shown(*value, *scale)),
            ExpressionKind::Text(text) => self.quoted(text),
            ExpressionKind::Name(name) => self.name(name),
            ExpressionKind::Element(list, index) => self.name(list).put("[").expression(index).put("]"),
            ExpressionKind::Call(function, arguments) => {
                self.put((*function).into()).put("(").list(arguments, ", ", Self::expression).put(")")
            }
            ExpressionKind::Negative(inner) => self.put("-").tighter_than(Precedence::Product, inner),
            ExpressionKind::Not(inner) => self.put("not ").tighter_than(Precedence::And, inner),
            ExpressionKind::Power(both) => self
                .tighter_than(Precedence::Power, &mut both[0])
                .put("^")
                .tighter_than(Precedence::Product, &mut both[1]),
            ExpressionKind::Chain(first, links) => {
                let level = links[0].0.precedence();
                self.tighter_than(level, first);
                for (operator, operand) in links {
                    let is_an_offset =
                        *operator == Operator::Plus && matches!(operand.node, ExpressionKind::Number(..));
                    self.put(if is_an_offset { "+" } else { OPERATORS[*operator as usize].1 })
                        .tighter_than(level, operand);
                }
                self
            }
            ExpressionKind::InSet { value, is_negated, set } => self.number(value).put(among(is_negated)).set(set),
            ExpressionKind::InCollection { member, is_negated, collection } => {
                self.member(member).put(among(is_negated)).name(collection)
            }
        }
    }
}
