//! Writes the start of a brute, a checker or a validator: a program that reads the described input into its names.
//!
//! A value within lists is kept in as many lists, and its latest is the last of each. Tests and tagged queries are not
//! kept: their values are read anew in each turn of a loop, where the work then goes.

mod cpp;
mod python;

use crate::task::Stated;
use anyhow::{Context, Result, bail};
use generators::syntax::{
    Amount, ClauseKind, Description, Domain, Expression, ExpressionKind, Function, Head, Line, Modifier, ModifierKind,
    Operator, RowCount,
};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Brute,
    Checker,
    Validator,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Integer,
    Real,
    Word,
}

/// Each language spells these its own way.
trait Dialect {
    fn reserved(&self) -> &'static str;
    /// Gives what comes before the reading, and its depth of indentation.
    fn opening(&self, purpose: Purpose) -> (&'static str, usize);
    fn work(&self, purpose: Purpose) -> &'static str;
    fn closing(&self, purpose: Purpose) -> &'static str;
    fn comment(&self, text: &str) -> String;
    fn read(&self, sort: Sort) -> String;
    fn define(&self, name: &str, sort: Sort, value: &str) -> String;
    fn define_list(&self, name: &str, sort: Sort, depth: usize) -> String;
    /// With no value, it adds an empty list.
    fn append(&self, list: &str, value: Option<&str>) -> String;
    fn last(&self, list: &str) -> String;
    fn length(&self, word: &str) -> String;
    fn power(&self, base: &str, exponent: &str) -> String;
    fn quotient(&self) -> &'static str;
    fn demand(&self, conditions: [String; 2], name: &str) -> String;
    fn repeat(&self, index: &str, first: &str, last: &str) -> String;
    fn branch(&self, is_the_first: bool, tag: &str) -> String;
    fn end(&self) -> Option<&'static str>;
}

#[derive(Clone)]
struct Known {
    name: String,
    /// So many lists hold it.
    depth: usize,
}

struct Writer<'d> {
    dialect: &'d dyn Dialect,
    purpose: Purpose,
    lines: Vec<String>,
    indentation: usize,
    known: Vec<(String, Known)>,
    /// So many lists are being filled.
    depth: usize,
    loops: usize,
}

const UNSUPPORTED: &str =
    "no skeleton reads a list whose count is not written, a glued token, or an `either` without tags";

/// The file's ending picks the language.
pub fn skeleton(path: &Path, purpose: Purpose, description: &Description, unread: &[String]) -> Result<String> {
    let dialect: &dyn Dialect = match path.extension().and_then(|ending| ending.to_str()) {
        Some("py") => &python::Python,
        Some("cpp" | "cc" | "cxx") => &cpp::Cpp,
        _ => bail!("a skeleton is in Python or C++, so {} must end in .py or .cpp", path.display()),
    };
    let (opening, indentation) = dialect.opening(purpose);
    let mut writer = Writer { dialect, purpose, lines: Vec::new(), indentation, known: Vec::new(), depth: 0, loops: 0 };
    for sentence in unread.iter().filter(|_| purpose == Purpose::Validator) {
        // A backslash at its end would carry a C++ comment on.
        writer.put(&dialect.comment(&format!("{} {}", Stated::TO_CHECK, sentence.trim_end_matches(['\\', ' ']))));
    }
    writer.whole(&description.0)?;
    Ok(format!("{opening}{}\n{}", writer.lines.join("\n"), dialect.closing(purpose)))
}

fn has_queries(lines: &[Line]) -> bool {
    lines.iter().flatten().any(|clause| match &clause.node {
        ClauseKind::Repeat { body, .. } => has_queries(body),
        other => matches!(other, ClauseKind::Either(_)),
    })
}

/// Gives the body of the tests, if the input is a count and so many of them.
fn tests_of(lines: &[Line]) -> Option<&[Line]> {
    let clauses = lines.iter().flatten().map(|clause| &clause.node).filter(|it| !matches!(it, ClauseKind::Require(_)));
    let [ClauseKind::Values { heads, .. }, ClauseKind::Repeat { body, modifiers, .. }] = Vec::from_iter(clauses)[..]
    else {
        return None;
    };
    let is_named_so =
        matches!(&heads[..], [only] if ["t", "tc", "tests"].contains(&only.name.node.to_lowercase().as_str()));
    (modifiers.is_empty() && (is_named_so || body.len() > 1)).then_some(body)
}

fn sort_of(domain: &Domain, modifiers: &[Modifier]) -> Sort {
    let is_text = |member: &Amount| matches!(member.ends()[0].node, ExpressionKind::Text(_));
    match domain {
        Domain::Words { .. } => Sort::Word,
        Domain::Set(members) if members.iter().any(is_text) => Sort::Word,
        _ if modifiers.iter().any(|it| matches!(it.node, ModifierKind::Decimals(_))) => Sort::Real,
        _ => Sort::Integer,
    }
}

fn ends_of(modifiers: &[Modifier]) -> [String; 2] {
    let named =
        modifiers.iter().find_map(|it| if let ModifierKind::As(ends) = &it.node { Some(ends.clone()) } else { None });
    named.map_or(["u", "v"].map(String::from), |ends| ends.map(|end| end.node))
}

/// Lists the values that some lines define, each with the number of lists around it there.
fn defined_in(lines: &[Line]) -> Vec<(String, Sort, usize)> {
    let deeper =
        |all: Vec<(String, Sort, usize)>| all.into_iter().map(|(name, sort, depth)| (name, sort, depth + 1)).collect();
    let of_a_clause = |clause: &ClauseKind| match clause {
        ClauseKind::Values { heads, domain, modifiers } => {
            let of_a_head =
                |it: &Head| (it.name.node.clone(), sort_of(&domain.node, modifiers), it.length.iter().count());
            heads.iter().map(of_a_head).collect()
        }
        ClauseKind::Repeat { body, .. } => deeper(defined_in(body)),
        ClauseKind::Graph { modifiers, rest, .. } => deeper(defined_in_an_edge(modifiers, rest)),
        _ => Vec::new(),
    };
    lines.iter().flatten().flat_map(|clause| of_a_clause(&clause.node)).collect()
}

fn defined_in_an_edge(modifiers: &[Modifier], rest: &Line) -> Vec<(String, Sort, usize)> {
    let ends = ends_of(modifiers).map(|end| (end, Sort::Integer, 0));
    [ends.to_vec(), defined_in(std::slice::from_ref(rest))].concat()
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        let margin = "    ".repeat(self.indentation);
        self.lines
            .extend(text.lines().map(|line| if line.is_empty() { String::new() } else { format!("{margin}{line}") }));
    }

    fn indented(&mut self, head: &str, body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.put(head);
        self.indentation += 1;
        body(self)?;
        self.indentation -= 1;
        self.dialect.end().into_iter().for_each(|end| self.put(end));
        Ok(())
    }

    /// Reads one test, or each of several, and leaves room for the work.
    fn whole(&mut self, lines: &[Line]) -> Result<()> {
        let tests = tests_of(lines).filter(|_| self.loops == 0);
        for clause in lines.iter().flatten() {
            match (&clause.node, tests) {
                (ClauseKind::Repeat { count, .. }, Some(body)) => {
                    self.each_turn(count, &mut |writer| writer.whole(body))?
                }
                (clause, _) => self.clause(clause)?,
            }
        }
        if tests.is_none() {
            self.put(self.dialect.work(self.purpose));
        }
        Ok(())
    }

    fn block(&mut self, lines: &[Line]) -> Result<()> {
        lines.iter().flatten().try_for_each(|clause| self.clause(&clause.node))
    }

    /// Gives a name that the language and the skeleton leave free. One in sight gets a number.
    fn learn(&mut self, own: &str, depth: usize) -> String {
        let is_reserved = self.dialect.reserved().split_whitespace().any(|word| word == own);
        let taken = self.known.iter().filter(|(known, _)| known == own).count();
        let name = if taken > 0 {
            format!("{own}_{}", taken + 1)
        } else if is_reserved {
            format!("{own}_")
        } else {
            own.into()
        };
        self.known.push((own.into(), Known { name: name.clone(), depth }));
        name
    }

    /// Gives the list that holds a value, or with none above it the value.
    fn latest(&self, own: &str, above: usize) -> Option<String> {
        let (_, Known { name, depth }) = self.known.iter().rfind(|(known, _)| known == own)?;
        Some((above..*depth).fold(name.clone(), |list, _| self.dialect.last(&list)))
    }

    fn each_turn(&mut self, count: &RowCount, body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let (own, first, last) = match count {
            RowCount::Plain(Amount::One(count)) => (None, "1".into(), self.expression(count)),
            RowCount::Indexed(index, range) => {
                (Some(index), self.expression(&range.low).context(UNSUPPORTED)?, self.expression(&range.high))
            }
            RowCount::Plain(Amount::Between(_)) => bail!(UNSUPPORTED),
        };
        let known = self.known.len();
        self.loops += 1;
        let index = own.map_or(format!("_{}", self.loops), |index| index.node.clone());
        let index = if own.is_some() { self.learn(&index, 0) } else { index };
        self.indented(&self.dialect.repeat(&index, &first, &last.context(UNSUPPORTED)?), body)?;
        self.loops -= 1;
        self.known.truncate(known);
        Ok(())
    }

    /// Starts the lists of some values, and fills them in a loop.
    fn lists(
        &mut self,
        count: &RowCount,
        values: Vec<(String, Sort, usize)>,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        for (own, sort, depth) in values {
            let line = match self.depth {
                0 => {
                    let name = self.learn(&own, depth + 1);
                    self.dialect.define_list(&name, sort, depth + 1)
                }
                _ => self.dialect.append(&self.latest(&own, depth + 2).context(UNSUPPORTED)?, None),
            };
            self.put(&line);
        }
        self.depth += 1;
        self.each_turn(count, body)?;
        self.depth -= 1;
        Ok(())
    }

    fn value(&mut self, own: &str, sort: Sort, domain: Option<&Domain>) -> Result<()> {
        let line = match self.depth {
            0 => {
                let name = self.learn(own, 0);
                self.dialect.define(&name, sort, &self.dialect.read(sort))
            }
            _ => self.dialect.append(&self.latest(own, 1).context(UNSUPPORTED)?, Some(&self.dialect.read(sort))),
        };
        self.put(&line);
        let value = self.latest(own, 0).context(UNSUPPORTED)?;
        let (measure, ends) = match domain {
            Some(Domain::Numbers(range)) => (value, [&range.low, &range.high]),
            Some(Domain::Words { length, .. }) => (self.dialect.length(&value), length.ends()),
            _ => return Ok(()),
        };
        if let ([Some(low), Some(high)], Purpose::Validator) = (ends.map(|end| self.expression(end)), self.purpose) {
            self.put(&self.dialect.demand([format!("{low} <= {measure}"), format!("{measure} <= {high}")], own));
        }
        Ok(())
    }

    fn clause(&mut self, clause: &ClauseKind) -> Result<()> {
        match clause {
            ClauseKind::Values { heads, domain, modifiers } => heads.iter().try_for_each(|Head { name, length }| {
                let sort = sort_of(&domain.node, modifiers);
                let mut read = |writer: &mut Self| writer.value(&name.node, sort, Some(&domain.node));
                match length {
                    Some(count) => self.lists(count, vec![(name.node.clone(), sort, 0)], &mut read),
                    None => read(self),
                }
            }),
            ClauseKind::Repeat { count, body, .. } if has_queries(body) => {
                self.each_turn(count, &mut |writer| writer.block(body))
            }
            ClauseKind::Repeat { body, .. }
                if body.iter().flatten().all(|it| matches!(it.node, ClauseKind::Require(_))) =>
            {
                Ok(())
            }
            ClauseKind::Repeat { count, body, .. } => {
                self.lists(count, defined_in(body), &mut |writer| writer.block(body))
            }
            ClauseKind::Graph { size, modifiers, rest } => {
                let (vertices, edges) = size.node.clone();
                let count = RowCount::Plain(Amount::One(edges.unwrap_or(vertices.plus(-1))));
                self.lists(&count, defined_in_an_edge(modifiers, rest), &mut |writer| {
                    ends_of(modifiers).iter().try_for_each(|end| writer.value(end, Sort::Integer, None))?;
                    writer.block(std::slice::from_ref(rest))
                })
            }
            ClauseKind::Either(branches) => self.queries(branches),
            ClauseKind::Numeral(_) | ClauseKind::Text(_) => {
                self.put(&format!("{}{}", self.dialect.read(Sort::Word), self.dialect.end().map_or("", |_| ";")));
                Ok(())
            }
            ClauseKind::Glue(_) => bail!(UNSUPPORTED),
            ClauseKind::Require(_) | ClauseKind::Let(..) | ClauseKind::Assign(..) | ClauseKind::Collect { .. } => {
                Ok(())
            }
        }
    }

    fn queries(&mut self, branches: &[Vec<Line>]) -> Result<()> {
        self.put(&self.dialect.define("tag", Sort::Word, &self.dialect.read(Sort::Word)));
        for (nth, branch) in branches.iter().enumerate() {
            let mut clauses = branch.iter().flatten().map(|clause| &clause.node);
            let tag = match clauses.next() {
                Some(ClauseKind::Numeral(text)) => text.clone(),
                Some(ClauseKind::Text(text)) => String::from_utf8_lossy(text.as_bytes()).into_owned(),
                _ => bail!(UNSUPPORTED),
            };
            let known = self.known.len();
            self.indented(&self.dialect.branch(nth == 0, &serde_json::to_string(&tag)?), &mut |writer| {
                let length = writer.lines.len();
                clauses.try_for_each(|clause| writer.clause(clause))?;
                if writer.lines.len() == length && writer.dialect.end().is_none() {
                    writer.put("pass");
                }
                Ok(())
            })?;
            self.known.truncate(known);
        }
        Ok(())
    }

    /// Gives `None` for what only the description can say.
    fn expression(&self, expression: &Expression) -> Option<String> {
        let inner = |part: &Expression| {
            let text = self.expression(part)?;
            Some(if part.precedence() <= expression.precedence() { format!("({text})") } else { text })
        };
        Some(match &expression.node {
            ExpressionKind::Number(..) => expression.to_string(),
            ExpressionKind::Name(name) => self.latest(&name.node, 0)?,
            ExpressionKind::Negative(part) => format!("-{}", inner(part)?),
            ExpressionKind::Power(both) => self.dialect.power(&inner(&both[0])?, &inner(&both[1])?),
            ExpressionKind::Call(Function::Len, word) => self.dialect.length(&self.expression(word.first()?)?),
            ExpressionKind::Call(function @ (Function::Min | Function::Max), all) if all.len() > 1 => {
                let name: &str = function.into();
                // In C++, a power among them may be too large for an integer.
                let name = self.dialect.end().map_or(name.into(), |_| format!("(long long){name}<long double>"));
                let parts: Vec<String> = all.iter().map(|part| self.expression(part)).collect::<Option<_>>()?;
                parts.into_iter().reduce(|so_far, next| format!("{name}({so_far}, {next})"))?
            }
            ExpressionKind::Chain(first, links) => {
                links.iter().try_fold(inner(first)?, |so_far, (operator, operand)| {
                    let signs = [
                        (Operator::Plus, "+"),
                        (Operator::Minus, "-"),
                        (Operator::Times, "*"),
                        (Operator::Divided, self.dialect.quotient()),
                    ];
                    let (_, sign) = signs.iter().find(|(known, _)| known == operator)?;
                    Some(format!("{so_far} {sign} {}", inner(operand)?))
                })?
            }
            _ => return None,
        })
    }
}
