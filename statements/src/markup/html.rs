//! Turns a web page, or the tags within Markdown, into Markdown.

use super::mathml::Formula;
use crate::grammar::lexer::is_in;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const BLOCKS: &str = "p div section article h1 h2 h3 h4 h5 h6 ul ol li table tr td th center blockquote hr dt dd";
const INLINE: &str = "span b i em strong u a font code tt samp kbd var sub sup br img pre tbody thead details summary";
const VOID: &str = "br hr img input meta link wbr col source";
const UNSEEN: &str = "head script style nav button select noscript svg mjx-math";
/// These hold buttons, and the drawn copies of formulas whose source stands beside them.
const UNSEEN_CLASSES: &str = "MathJax_Preview MathJax_Display MathJax_CHTML MathJax_SVG katex-html input-output-copier btn-copy btn-clipboard tex-text";
/// This stands for a formula that is only drawn. The table of phrases takes it for an alarm.
const PICTURE: &str = "[picture]";
/// An end tag closes no element that is further up than this.
const MOST_UNCLOSED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Unseen,
    Block,
    Preformatted,
    Formula,
    Code,
    Script,
    Plain,
}

#[derive(Default)]
struct Writer {
    text: String,
    open: Vec<(String, Role)>,
    /// So many elements of each role are open.
    depths: [usize; 7],
    formula: Option<Formula>,
    keeps_line_breaks: bool,
    has_english: bool,
}

fn attribute(tag: &StartTag<()>, key: &str) -> Option<String> {
    tag.attributes.get(key.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

pub fn as_markdown(text: &str) -> String {
    let has_markdown = text.lines().any(|line| line.starts_with("## ") || line.starts_with("```"));
    let is_a_page = text.contains("</html>") || text.trim_start().starts_with('<') && !has_markdown;
    let escaped = if is_a_page { text.into() } else { with_comparisons_escaped(text) };
    let mut writer =
        Writer { keeps_line_breaks: !is_a_page, has_english: text.contains("lang-en"), ..Writer::default() };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for token in Tokenizer::new_with_emitter(&escaped, emitter).flatten() {
        match token {
            Token::StartTag(tag) => writer.start(&tag),
            Token::EndTag(tag) => writer.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.put(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.text
}

/// Outside a web page, `l<r` starts no tag.
fn with_comparisons_escaped(text: &str) -> String {
    let starts_a_tag = |rest: &str| {
        let rest = rest.strip_prefix('/').unwrap_or(rest);
        let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let has_an_attribute = after.starts_with(' ')
            && after[1..].trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with("=\"");
        (is_in(BLOCKS, name) || is_in(INLINE, name))
            && (has_an_attribute || after.trim_start_matches([' ', '/']).starts_with('>'))
    };
    let mut pieces = text.split('<');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |all, rest| all + if starts_a_tag(rest) { "<" } else { "&lt;" } + rest)
}

impl Writer {
    fn is_within(&self, role: Role) -> bool {
        self.depths[role as usize] > 0
    }

    fn role_of(&self, name: &str, tag: &StartTag<()>) -> Role {
        let classes = attribute(tag, "class").unwrap_or_default();
        let has_a_class = |names: &str| classes.split(' ').any(|class| is_in(names, class));
        match name {
            "script" if attribute(tag, "type").is_some_and(|kind| kind.starts_with("math/tex")) => Role::Formula,
            _ if is_in(UNSEEN, name) || has_a_class(UNSEEN_CLASSES) => Role::Unseen,
            "span" if has_a_class("MathJax") || self.has_english && has_a_class("lang-ja") => Role::Unseen,
            "pre" => Role::Preformatted,
            "sub" | "sup" => Role::Script,
            "var" | "math" => Role::Formula,
            _ if has_a_class("tex-span math-inline") => Role::Formula,
            _ if is_in("code tt samp kbd", name) || has_a_class("tex-font-style-tt") => Role::Code,
            _ if is_in(BLOCKS, name) => Role::Block,
            _ => Role::Plain,
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if let Some(formula) = &mut self.formula {
            return formula.start(&name, tag.self_closing);
        }
        if name == "br" && !self.is_within(Role::Unseen) {
            self.text.push('\n');
        }
        if name == "img" && attribute(tag, "class").is_some_and(|it| it.contains("formula") || it.contains("tex-image"))
        {
            let source = attribute(tag, "alt").filter(|it| !it.is_empty());
            self.put(&source.map_or(format!(" {PICTURE} "), |tex| format!("${tex}$")));
        }
        if is_in(VOID, &name) || tag.self_closing {
            return;
        }
        let role = self.role_of(&name, tag);
        self.mark(role, &name, true);
        self.depths[role as usize] += 1;
        self.formula = (name == "math").then(Formula::default);
        self.open.push((name, role));
    }

    fn end(&mut self, name: &str) {
        match self.formula.take() {
            Some(formula) if name == "math" => self.put(&formula.into_tex()),
            Some(mut formula) => {
                formula.end();
                self.formula = Some(formula);
                return;
            }
            None => {}
        }
        let Some(unclosed) = self.open.iter().rev().take(MOST_UNCLOSED).position(|(open, _)| open == name) else {
            return;
        };
        for (name, role) in self.open.split_off(self.open.len() - unclosed - 1).into_iter().rev() {
            self.depths[role as usize] -= 1;
            self.mark(role, &name, false);
        }
    }

    /// Writes what Markdown has for an element's start or end.
    fn mark(&mut self, role: Role, name: &str, is_the_start: bool) {
        let is_preformatted = self.is_within(Role::Preformatted);
        let mark = match (role, name, is_the_start) {
            _ if self.is_within(Role::Unseen) => "",
            (Role::Block, ..) if is_preformatted => ["\n", ""][usize::from(self.text.ends_with('\n'))],
            (Role::Block, "li", true) => "\n\n- ",
            (Role::Block, _, true) if self.text.trim_end_matches(' ').ends_with("\n-") => "",
            (Role::Block, ..) => "\n\n",
            (Role::Preformatted, ..) => "\n```\n",
            (Role::Script, "sub", true) => "_{",
            (Role::Script, _, true) => "^{",
            (Role::Script, _, false) => "}",
            _ if self.is_within(role) => "",
            (Role::Formula, ..) => "$",
            (Role::Code, ..) if !is_preformatted => "`",
            _ => "",
        };
        self.text.push_str(mark);
    }

    fn put(&mut self, text: &str) {
        match &mut self.formula {
            Some(formula) => formula.put(text),
            None if self.depths[Role::Unseen as usize] > 0 => {}
            None if self.keeps_line_breaks || self.depths[Role::Preformatted as usize] > 0 => self.text.push_str(text),
            None => self.text.push_str(&text.replace('\n', " ")),
        }
    }
}
