//! Blocks, lines, and the choice of what an item is.

use super::{Parser, lexer::Kind};
use crate::language::ast::{Block, Condition, Item};
use crate::language::error::{Parsed, mistake};

pub fn writes(item: &Item) -> bool {
    !matches!(item, Item::Require(_) | Item::Update(_))
}

/// Makes a block continue the line that it stands in, instead of ending it.
fn keep_line_open(items: &mut Vec<Item>) {
    let Some(last) = items.iter().rposition(writes) else { return };
    match &mut items[last] {
        Item::LineEnd => drop(items.remove(last)),
        item => share_line(item),
    }
}

fn share_line(item: &mut Item) {
    match item {
        Item::Rows(rows) if !rows.inline => {
            rows.inline = true;
            keep_line_open(&mut rows.body.items);
        }
        Item::Either(branches) => branches.iter_mut().for_each(|branch| keep_line_open(&mut branch.items)),
        _ => {}
    }
}

impl Parser<'_> {
    /// Lines up to a closing brace or the end.
    pub(super) fn lines(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            match self.peek() {
                token if token.kind == Kind::Break => self.at += 1,
                token if token.kind == Kind::End || token.text == "}" => return Ok(items),
                _ => {
                    let first = self.item()?;
                    items.extend(self.rest_of_line(vec![first])?);
                }
            }
        }
    }

    pub(super) fn rest_of_line(&mut self, mut line: Vec<Item>) -> Parsed<Vec<Item>> {
        while self.accept(",") {
            line.push(self.item()?);
        }
        if !matches!(self.peek().kind, Kind::Break | Kind::End) && self.peek().text != "}" {
            let options = [
                "distinct",
                "sorted",
                "where",
                "prime",
                "decimals",
                "width",
                "directed",
                "acyclic",
                "connected",
                "rooted",
                "ascending",
                "bipartite",
                "forest",
                "route",
                "symmetric",
                "antisymmetric",
                "diagonal",
                "disjoint",
                "polygon",
                "convex",
                "strict",
                "clockwise",
                "counterclockwise",
            ];
            let hint = match crate::closest(self.peek().text, options) {
                Some(option) if option != self.peek().text => format!("did you mean `{option}`?"),
                Some(option) => format!("`{option}` does not apply here"),
                None => "values on one line are separated by commas, and lines by `;` or a line break".into(),
            };
            return self.unexpected("`,` or the end of the line", hint);
        }
        let has_own_lines = match &line.iter().filter(|item| writes(item)).collect::<Vec<_>>()[..] {
            [] | [Item::Either(_)] => true,
            [Item::Rows(rows)] => !rows.inline,
            _ => false,
        };
        if !has_own_lines {
            line.iter_mut().for_each(share_line);
            line.push(Item::LineEnd);
        }
        Ok(line)
    }

    /// `{ … }`. Its names are left visible, for the caller to look up and then hide.
    pub(super) fn braced(&mut self) -> Parsed<Block> {
        let brace = self.span();
        if !self.accept_below("{") {
            return self.unexpected("`{`", "a block goes in braces, as in `repeat N { X: 1..9 }`");
        }
        self.blocks_opened += 1;
        self.open_block();
        let items = self.nested(Self::lines)?;
        if !self.accept("}") {
            return mistake(brace, "this brace is never closed", "add `}` where the block ends");
        }
        Ok(self.close_block(items))
    }

    fn item(&mut self) -> Parsed<Item> {
        let token = self.peek().clone();
        let defines = matches!(self.ahead(1).text, ":" | "[") || self.shared_colon(self.at + 1).is_some();
        let has_more =
            !matches!(self.ahead(1).kind, Kind::Break | Kind::End) && !matches!(self.ahead(1).text, "," | "}");
        match (token.kind, token.text) {
            (Kind::Quoted | Kind::Number { .. }, _) | (_, "-") => self.literal(),
            (_, "require") => {
                self.at += 1;
                Ok(Item::Require(self.requirement()?))
            }
            (_, "repeat") => self.repeat(),
            (_, "either") => self.either(),
            (_, "glue") => self.glue(),
            (_, "tree" | "graph") if !defines => self.nested(Self::graph),
            (Kind::Name, _) if self.ahead(1).text == "[" => self.array(),
            (Kind::Name, _) if defines => self.scalar(),
            (Kind::Name, _) if self.starts_assignment() => self.assignment(),
            (_, "let") if has_more => self.declaration(),
            (_, "add" | "remove") if has_more => self.collection_update(),
            (Kind::Name, name) => {
                let hint = match crate::closest(name, ["repeat", "either", "require", "glue", "tree", "graph"]) {
                    Some(keyword) if name.len() > 2 => format!("did you mean `{keyword}`?"),
                    _ => format!("give it a range, as in `{name}: 1..100`; a fixed word goes in quotes"),
                };
                mistake(token.span, format_args!("`{name}` needs a `:` and a range"), hint)
            }
            _ => self.unexpected("a value", "a value looks like `N: 1..100`"),
        }
    }

    pub(super) fn requirement(&mut self) -> Parsed<Condition> {
        let start = self.span().start;
        self.needs_seeking = false;
        let holds = self.condition()?;
        self.learn(&holds);
        Ok(Condition { holds, span: self.since(start) })
    }

    fn literal(&mut self) -> Parsed<Item> {
        let sign = if self.accept("-") { "-" } else { "" };
        let token = self.take();
        let text = match token.kind {
            Kind::Quoted if sign.is_empty() => token.unquoted().to_string(),
            Kind::Number { value, scale: 0 } if token.text.contains(['e', 'E', '_']) => format!("{sign}{value}"),
            Kind::Number { .. } => format!("{sign}{}", token.text),
            _ => return mistake(token.span, "expected a number after `-`", "a lone minus sign goes in quotes"),
        };
        if matches!(self.peek().text, ".." | "<=" | "<") {
            return mistake(token.span, "a value starts with its name", "write it as in `N: 1..100`");
        }
        if text.is_empty() || text.bytes().any(|byte| byte <= b' ') {
            return mistake(token.span, "a token cannot be empty or hold blanks", "write two words as `\"a\", \"b\"`");
        }
        Ok(Item::Literal(text.into_bytes()))
    }

    fn either(&mut self) -> Parsed<Item> {
        let keyword = self.take();
        let (outside, mut branches) = (self.visible, Vec::new());
        self.branch_depth += 1;
        while branches.is_empty() || self.accept_below("or") {
            branches.push(self.braced()?);
            self.visible = outside;
        }
        self.branch_depth -= 1;
        if branches.len() == 1 {
            return mistake(keyword.span, "`either` has only one block", "add `or { … }`");
        }
        let tag =
            |branch: &Block| if let Some(Item::Literal(tag)) = branch.items.first() { Some(tag.clone()) } else { None };
        let tags: std::collections::BTreeSet<_> = branches.iter().filter_map(tag).collect();
        self.ambiguous |= tags.len() < branches.len();
        Ok(Item::Either(branches))
    }

    fn glue(&mut self) -> Parsed<Item> {
        let keyword = self.take();
        if std::mem::replace(&mut self.in_glue, true) {
            return mistake(keyword.span, "`glue` inside `glue`", "one is enough");
        }
        let outside = self.visible;
        let mut block = self.braced()?;
        (self.visible, self.in_glue, self.ambiguous) = (outside, false, true);
        keep_line_open(&mut block.items);
        if block.items.iter().any(|item| matches!(item, Item::LineEnd)) {
            return mistake(
                keyword.span,
                "`glue` makes one token, not several lines",
                "separate its parts with commas",
            );
        }
        Ok(Item::Glue(block))
    }
}
