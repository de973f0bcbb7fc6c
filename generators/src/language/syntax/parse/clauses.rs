//! Blocks, lines and their clauses.

use super::Parser;
use crate::language::error::{Parsed, mistake};
use crate::language::syntax::lexer::TokenKind;
use crate::language::syntax::{ClauseKind, Domain, Head, Line, Operator, Precedence, RowCount};

const ARRAY_HINT: &str = "an array looks like `A[N]: 1..100`";
const GROUP_HINT: &str = "groups that share a line look like `repeat N { X: 1..9, Y: 1..9 } inline`";

impl Parser<'_> {
    /// Parses lines up to a closing brace or the end.
    pub(super) fn lines(&mut self) -> Parsed<Vec<Line>> {
        let mut lines = Vec::new();
        loop {
            self.skip_breaks();
            if self.peek().kind == TokenKind::End || self.peek().text == "}" {
                return Ok(lines);
            }
            lines.push(self.line()?);
            if !self.is_at_a_break(0) && self.peek().text != "}" {
                return self.unexpected("`,` or the end of the line", self.hint_for_a_stray_word());
            }
        }
    }

    fn line(&mut self) -> Parsed<Line> {
        self.list(|parser| parser.located(Self::clause))
    }

    fn braced(&mut self) -> Parsed<Vec<Line>> {
        let brace = self.span();
        if !self.accept_below("{") {
            return self.unexpected("`{`", "a block goes in braces, as in `repeat N { X: 1..9 }`");
        }
        let lines = self.nested(Self::lines)?;
        if !self.accept("}") {
            return mistake(brace, "this brace is never closed", "add `}` where the block ends");
        }
        Ok(lines)
    }

    fn clause(&mut self) -> Parsed<ClauseKind> {
        let token = self.peek().clone();
        let defines = matches!(self.ahead(1).text, ":" | "[") || self.has_shared_colon(self.at + 1);
        let assigns = matches!((self.ahead(1).text, self.ahead(2).text), ("=", _) | ("+" | "-", "="));
        let has_more = !self.is_at_a_break(1) && !matches!(self.ahead(1).text, "," | "}");
        match (token.kind, token.text) {
            (TokenKind::Quoted | TokenKind::Number { .. }, _) | (_, "-") => self.literal(),
            _ if self.accept("require") => self.expression().map(ClauseKind::Require),
            _ if self.accept("glue") => self.braced().map(ClauseKind::Glue),
            _ if self.accept("repeat") => Ok(ClauseKind::Repeat {
                count: self.row_count()?,
                body: self.braced()?,
                modifiers: self.modifiers(true)?,
            }),
            (_, "either") => self.either(),
            (_, "tree" | "graph") if !defines => self.nested(Self::graph),
            (TokenKind::Name, _) if defines => self.values(),
            (TokenKind::Name, _) if assigns => self.assignment(),
            (_, "let") if has_more => self.declaration(),
            (_, "add" | "remove") if has_more => self.collection_update(),
            (TokenKind::Name, name) => {
                let hint = match crate::closest(name, ["repeat", "either", "require", "glue", "tree", "graph"]) {
                    Some(keyword) if name.len() > 2 => format!("did you mean `{keyword}`?"),
                    _ => format!("give it a range, as in `{name}: 1..100`; a fixed word goes in quotes"),
                };
                mistake(token.span, format_args!("`{name}` needs a `:` and a range"), hint)
            }
            (TokenKind::Break | TokenKind::End, _) | (_, "}") => {
                self.unexpected("a value", format_args!("remove the last comma; {GROUP_HINT}"))
            }
            (_, "(") => self.unexpected("a value", GROUP_HINT),
            _ => self.unexpected("a value", "a value looks like `N: 1..100`"),
        }
    }

    fn literal(&mut self) -> Parsed<ClauseKind> {
        let sign = if self.accept("-") { "-" } else { "" };
        let token = self.take();
        let literal = match token.kind {
            TokenKind::Quoted if sign.is_empty() => ClauseKind::Text(super::Quoted(token.unquoted().into())),
            TokenKind::Number { value, scale: 0 } if token.text.contains(['e', 'E', '_']) => {
                ClauseKind::Numeral(format!("{sign}{value}"))
            }
            TokenKind::Number { .. } => ClauseKind::Numeral(format!("{sign}{}", token.text)),
            _ => return mistake(token.span, "expected a number after `-`", "a lone minus sign goes in quotes"),
        };
        if matches!(self.peek().text, ".." | "<=" | "<") {
            return mistake(token.span, "a value starts with its name", "write it as in `N: 1..100`");
        }
        Ok(literal)
    }

    fn either(&mut self) -> Parsed<ClauseKind> {
        let keyword = self.take();
        let mut branches = vec![self.braced()?];
        while self.accept_below("or") {
            branches.push(self.braced()?);
        }
        if branches.len() == 1 {
            return mistake(keyword.span, "`either` has only one block", "add `or { … }`");
        }
        Ok(ClauseKind::Either(branches))
    }

    fn graph(&mut self) -> Parsed<ClauseKind> {
        const HINT: &str = "write `tree(N)` or `graph(N, M)`";
        let size = self.located(|parser| {
            let is_tree = parser.take().text == "tree";
            parser.expect("(", HINT)?;
            let vertices = parser.expression()?;
            let edges = if is_tree { None } else { Some(parser.expect(",", HINT).and_then(|()| parser.expression())?) };
            parser.expect(")", HINT)?;
            Ok((vertices, edges))
        })?;
        let modifiers = self.modifiers(false)?;
        let rest = if self.accept(",") { self.line()? } else { Vec::new() };
        Ok(ClauseKind::Graph { size, modifiers, rest })
    }

    /// Parses `N`, `1..100` or `I in 1..N`.
    fn row_count(&mut self) -> Parsed<RowCount> {
        if self.ahead(1).text != "in" {
            return self.amount(Precedence::Or).map(RowCount::Plain);
        }
        let index = self.name()?;
        self.at += 1;
        Ok(RowCount::Indexed(index, self.range("an index runs over a range, as in `I in 1..N`")?))
    }

    fn values(&mut self) -> Parsed<ClauseKind> {
        let mut heads = vec![self.head()?];
        if self.has_shared_colon(self.at) && self.accept(",") {
            heads.extend(self.list(Self::head)?);
        }
        self.expect(":", ARRAY_HINT)?;
        Ok(ClauseKind::Values { heads, domain: self.located(Self::domain)?, modifiers: self.modifiers(false)? })
    }

    fn head(&mut self) -> Parsed<Head> {
        let name = self.name()?;
        if !self.accept("[") {
            return Ok(Head { name, length: None });
        }
        let length = Some(self.row_count()?);
        self.expect("]", ARRAY_HINT)?;
        if self.peek().text == "[" {
            return mistake(self.span(), "an array is one line", "write a matrix as `repeat N { A[M]: 1..100 }`");
        }
        Ok(Head { name, length })
    }

    /// Says whether a list such as `, M, A[N]:` starts at this token.
    fn has_shared_colon(&self, start: usize) -> bool {
        let token = |at: usize| &self.tokens[at.min(self.tokens.len() - 1)];
        let mut at = start;
        while token(at).text == "," && token(at + 1).kind == TokenKind::Name {
            at += 2;
            let mut depth = 0;
            while (depth > 0 || token(at).text == "[") && token(at).kind != TokenKind::End {
                depth += i32::from(token(at).text == "[") - i32::from(token(at).text == "]");
                at += 1;
            }
        }
        at > start && token(at).text == ":"
    }

    fn domain(&mut self) -> Parsed<Domain> {
        let word = self.peek().text;
        match word {
            "string" if self.ahead(1).text == "(" => self.words(),
            "{" if self.ahead(2).text == ":" || self.has_shared_colon(self.at + 2) => {
                self.unexpected("a range", GROUP_HINT)
            }
            "(" if self.starts_tuple() => self.unexpected("a range", GROUP_HINT),
            "{" => self.set(Precedence::Or).map(Domain::Set),
            _ if self.accept("permutation") => Ok(Domain::Permutation),
            _ if self.peek().kind == TokenKind::Quoted => {
                self.unexpected("a range", "a word is `string(N, \"a-z\")`; a choice is `{\"a\", \"b\"}`")
            }
            _ => self.range("a range has two ends, as in `1..100`").map(Domain::Numbers),
        }
    }

    fn words(&mut self) -> Parsed<Domain> {
        const HINT: &str = "write it as in `string(N, \"a-z\")`";
        self.at += 2;
        let length = self.amount(Precedence::Or)?;
        self.expect(",", HINT)?;
        if self.peek().kind != TokenKind::Quoted {
            return self.unexpected("characters in quotes", "write them as in \"a-z\" or \"01\"");
        }
        let alphabet = self.located(|parser| Ok(parser.quoted()))?;
        self.expect(")", HINT)?;
        Ok(Domain::Words { length, alphabet })
    }

    fn declaration(&mut self) -> Parsed<ClauseKind> {
        self.at += 1;
        let name = self.name()?;
        self.expect("=", "write `let K = 0`, `let S = set` or `let S = multiset`")?;
        if self.peek().text == "{" {
            return self.unexpected("a number, `set` or `multiset`", "a collection starts empty, and `add` fills it");
        }
        Ok(ClauseKind::Let(name, self.expression()?))
    }

    fn assignment(&mut self) -> Parsed<ClauseKind> {
        let name = self.word();
        let step = [("+", Operator::Plus), ("-", Operator::Minus)].into_iter().find(|(sign, _)| self.accept(sign));
        self.at += 1;
        Ok(ClauseKind::Assign(name, step.map(|(_, operator)| operator), self.expression()?))
    }

    fn collection_update(&mut self) -> Parsed<ClauseKind> {
        let is_removal = self.take().text == "remove";
        let member = if self.starts_tuple() { self.tuple()? } else { vec![self.expression()?] };
        let hint = "write `add X to S` or `remove X from S`; a fixed word of the input goes in quotes";
        self.expect(if is_removal { "from" } else { "to" }, hint)?;
        Ok(ClauseKind::Collect { is_removal, member, collection: self.name()? })
    }
}
