//! Many mutants in one source. Its first argument says which one it is to be, counted from 1; with 0 it is none.

use super::host::{Host, HostKind};
use super::syntax::{Syntax, children, field, is_a_loop};
use super::{Change, Grammar};
use crate::system::order::SharedSort;
use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};
use tree_sitter::Node;

pub struct Switched {
    pub text: String,
    /// Each mutant has these lines to itself, counted from 1, so that a compiler's complaint can be traced to it.
    pub lines: Vec<RangeInclusive<usize>>,
}

/// Holds one host, with the places of its mutants.
struct Site<'a> {
    host: &'a Host,
    mutants: Vec<usize>,
}

struct Writer<'a> {
    syntax: &'a Syntax,
    mutants: &'a [&'a Change],
    /// The last in the source comes first.
    sites: Vec<Site<'a>>,
    /// This code goes in at the given bytes of the source. The last comes first.
    insertions: Vec<(usize, String)>,
    line: usize,
    switched: Switched,
}

/// Each mutant must be one that can share a build.
pub fn switched(syntax: &Syntax, mutants: &[&Change]) -> Switched {
    if syntax.grammar.is_script {
        return driven(syntax, mutants);
    }
    let mut sites: Vec<Site> = Vec::new();
    for (place, host) in mutants.iter().enumerate().filter_map(|(place, mutant)| Some((place, mutant.host.as_ref()?))) {
        match sites.iter_mut().find(|site| site.host.span == host.span) {
            Some(site) => site.mutants.push(place),
            None => sites.push(Site { host, mutants: vec![place] }),
        }
    }
    sites.order_by_key(|site| (Reverse(site.host.span.start), site.host.span.end));
    let switched = Switched { text: String::new(), lines: vec![0..=0; mutants.len()] };
    let mut writer = Writer { syntax, mutants, sites, insertions: chooser(syntax), line: 1, switched };
    writer.write(0..syntax.text.len());
    writer.switched
}

/// A script is compiled as it starts, so its shim takes the source and the changes as data.
fn driven(syntax: &Syntax, changes: &[&Change]) -> Switched {
    let is_an_import = |node: &Node| matches!(node.kind(), "import_statement" | "import_from_statement");
    let imports = syntax.nodes().into_iter().filter(is_an_import).map(|import| format!("    {}\n", syntax.of(import)));
    let splices =
        Vec::from_iter(changes.iter().map(|change| (change.span.start, change.span.end, &change.replacement)));
    // A server loads the modules that it sees here in advance. JSON's lists and strings are Python's too.
    let text = format!(
        "{}\nif False:\n    pass\n{}harness_run(*{})\n",
        syntax.grammar.switch.chooser,
        imports.collect::<String>(),
        serde_json::json!([syntax.text, splices])
    );
    Switched { text, lines: vec![0..=0; changes.len()] }
}

/// Puts the shim's step into every loop and function of a switched source, and keeps its lines.
pub fn with_steps(text: String, grammar: &'static Grammar) -> String {
    let Some(step) = grammar.switch.step else { return text };
    let Ok(syntax) = Syntax::parse(&text, grammar) else { return text };
    let shim = text.rfind(grammar.switch.chooser).unwrap_or(text.len());
    let repeats = |node: &Node| (is_a_loop(*node) || node.kind() == "method_declaration") && node.start_byte() < shim;
    let bodies = syntax.nodes().into_iter().filter(repeats).filter_map(|node| field(node, "body"));
    syntax.with_insertions(
        bodies.flat_map(|it| [(it.start_byte(), format!("{{ {step} ")), (it.end_byte(), " }".into())]).collect(),
    )
}

/// Gives the code that reads the argument, with the places where it goes, the last first.
fn chooser(syntax: &Syntax) -> Vec<(usize, String)> {
    let switch = &syntax.grammar.switch;
    let in_main = |method| {
        let choice = switch.in_main?;
        field(method, "name").filter(|&name| syntax.of(name) == "main")?;
        let parameter = children(field(method, "parameters")?).pop()?;
        let words = syntax.of(field(parameter, "name").or(children(parameter).pop())?);
        Some((field(method, "body")?.start_byte() + 1, choice.replace("WORDS", words)))
    };
    syntax.nodes().into_iter().filter_map(in_main).chain([syntax.placed(switch.chooser)]).rev().collect()
}

impl Writer<'_> {
    fn write(&mut self, part: Range<usize>) {
        let mut from = part.start;
        while let Some(site) = self.sites.pop_if(|site| site.host.span.end <= part.end) {
            self.copy(from..site.host.span.start);
            self.write_site(&site);
            from = site.host.span.end;
        }
        self.copy(from..part.end);
    }

    fn copy(&mut self, part: Range<usize>) {
        let text = &self.syntax.text;
        let mut from = part.start;
        while let Some((at, code)) = self.insertions.pop_if(|(at, _)| *at <= part.end) {
            let at = at.max(from);
            self.push(&text[from..at]);
            self.push(&code);
            from = at;
        }
        self.push(&text[from..part.end]);
    }

    fn write_site(&mut self, Site { host, mutants }: &Site) {
        let chosen = self.syntax.grammar.switch.chosen;
        let [open, test, then, otherwise, last, close] = match host.kind {
            HostKind::Value if !self.syntax.grammar.blocks_are_values => ["(", "(", ") ? (", ") : ", "(", "))"],
            HostKind::Value => ["(", "if (", ") {", "} else ", "{", "})"],
            HostKind::Statement => ["{", "if (", ") {", "} else ", "{", "}}"],
        };
        self.push(open);
        for &place in mutants {
            self.push("\n");
            let first_line = self.line;
            let code = self.mutants[place].within(self.syntax, host.span.clone());
            let code = host.cast.as_ref().map(|cast| format!("({cast}) ({code})")).unwrap_or(code);
            self.push(&format!("{test}{chosen} == {}{then}{code}{otherwise}", place + 1));
            self.switched.lines[place] = first_line..=self.line;
        }
        self.push("\n");
        self.push(last);
        self.write(host.span.clone());
        // The host may be a comment.
        self.push("\n");
        self.push(close);
    }

    fn push(&mut self, code: &str) {
        self.line += code.matches('\n').count();
        self.switched.text.push_str(code);
    }
}
