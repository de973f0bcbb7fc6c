//! Turns the structure of a TeX statement into Markdown, as Kattis and Polygon write them. The lexer reads the formulas.

use crate::grammar::lexer::closing_brace;

const SIGNS: [&str; 7] = [
    "\\section",
    "\\subsection",
    "\\InputFile",
    "\\begin{Input}",
    "\\begin{problem}",
    "\\problemname",
    "\\documentclass",
];
/// Each of these commands and environments starts a section.
const SECTIONS: [(&str, &str); 9] = [
    ("InputFile", "Input"),
    ("Input", "Input"),
    ("OutputFile", "Output"),
    ("Output", "Output"),
    ("Interaction", "Interaction"),
    ("Scoring", "Scoring"),
    ("Note", "Note"),
    ("Example", "Example"),
    ("Examples", "Examples"),
];

pub fn is_tex(text: &str) -> bool {
    SIGNS.iter().any(|sign| text.contains(sign))
}

pub fn as_markdown(text: &str) -> String {
    let text: String = text.lines().map(without_its_comment).collect();
    let (mut markdown, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once('\\') {
        markdown.push_str(&with_plain_punctuation(before));
        let (command, after) = after.split_at(after.bytes().take_while(u8::is_ascii_alphabetic).count());
        rest = after;
        markdown.push_str(&structure(command, &mut rest));
    }
    markdown + &with_plain_punctuation(rest)
}

fn without_its_comment(line: &str) -> String {
    let start = line.match_indices('%').map(|(at, _)| at).find(|&at| !line[..at].ends_with('\\'));
    if start == Some(0) { String::new() } else { format!("{}\n", &line[..start.unwrap_or(line.len())]) }
}

fn with_plain_punctuation(text: &str) -> String {
    text.replace("``", "“").replace("''", "”").replace('`', "'").replace('~', " ")
}

/// Takes a command's arguments from `rest`, if it is one that gives structure.
fn structure(command: &str, rest: &mut &str) -> String {
    let section =
        |name: &str| SECTIONS.iter().find(|(known, _)| *known == name).map(|(_, it)| format!("\n\n# {it}\n\n"));
    match command {
        "section" | "subsection" | "subsubsection" | "paragraph" | "problemname" => {
            format!("\n\n# {}\n\n", argument(rest))
        }
        "item" => "\n\n- ".into(),
        "exmp" => format!("\n```input\n{}\n```\n```output\n{}\n```\n", argument(rest), argument(rest)),
        "verb" => {
            let mut parts = rest.splitn(3, rest.chars().next().unwrap_or('|')).skip(1);
            let code = format!("`{}`", parts.next().unwrap_or_default());
            *rest = parts.next().unwrap_or_default();
            code
        }
        "begin" | "end" => match argument(rest) {
            "verbatim" | "lstlisting" => "\n```\n".into(),
            "problem" if command == "begin" => {
                let [title, _, _, time, memory] = [(); 5].map(|()| argument(rest));
                format!("# {title}\n\nTime limit: {time}\n\nMemory limit: {memory}\n\n")
            }
            name => section(name).filter(|_| command == "begin").unwrap_or("\n\n".into()),
        },
        "illustration" | "includegraphics" | "exmpfile" | "label" => {
            while !argument(rest).is_empty() {}
            String::new()
        }
        "" if rest.starts_with('\\') => {
            *rest = &rest[1..];
            "\n".into()
        }
        _ => section(command).unwrap_or(format!("\\{command}")),
    }
}

/// Takes the next text in braces. One that is never closed takes all that is left.
fn argument<'t>(rest: &mut &'t str) -> &'t str {
    let braced = rest.trim_start_matches(['*', ' ']);
    let Some(inner) = braced.strip_prefix('{') else { return "" };
    let (argument, after) = inner.split_at(closing_brace(braced).map_or(inner.len(), |end| end - 1));
    *rest = after.get(1..).unwrap_or_default();
    argument
}
