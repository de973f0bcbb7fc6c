//! A statement's file with the files that it refers to, as they go into an export.

use crate::load::manifest::stays_inside;
use crate::system::files;
use crate::task::{Content, Document, DocumentKind, ENGLISH};
use anyhow::Result;
use regex::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const IMAGES: [&str; 8] = ["png", "jpg", "jpeg", "pdf", "svg", "eps", "gif", "webp"];

/// This finds what stands in braces, parentheses or quotes, or after a Markdown label. A macro of the setter's own may show
/// an image, so the command before it only matters for other files.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let reads_a_file = r"\\(?:input|include|lstinputlisting|verbatiminput|VerbatimInput)(?:\[[^\]]*\])?";
    let pattern = format!(
        r#"({reads_a_file})?\{{([^{{}}\n]+)\}}|\]\(<([^>\n]+)>|\]\(([^)\s]+)|\]:[ \t]*(\S+)|src=["']([^"'\n]+)"#
    );
    Regex::new(&pattern).expect("the pattern is right")
});

/// This gives the file of a name in the statement's folder, if there is one.
pub type Finder<'a> = dyn Fn(&str) -> Result<Option<PathBuf>> + 'a;

pub fn kind_of(name: &str) -> Option<DocumentKind> {
    Path::new(name).extension()?.to_str()?.parse().ok()
}

/// `problem.sv.tex` is in Swedish, and `statement.tex` is taken to be in English.
pub fn language_of(name: &str) -> &str {
    let is_a_code = |part: &&str| {
        let language = part.split('-').next().unwrap_or_default();
        (2..=3).contains(&language.len()) && language.bytes().all(|c| c.is_ascii_lowercase())
    };
    let inner_ending = Path::new(name).file_stem().and_then(|stem| Path::new(stem).extension()?.to_str());
    inner_ending.filter(is_a_code).unwrap_or(ENGLISH)
}

/// Also gives a sentence about each file that it needs and that cannot go along.
pub fn document(
    name: &str,
    language: &str,
    kind: DocumentKind,
    content: Content,
    find: &Finder,
) -> Result<(Document, Vec<String>)> {
    let (mut companions, mut gaps): (Vec<(String, Content)>, _) = (Vec::new(), Vec::new());
    let mut unread = Vec::from_iter((kind != DocumentKind::Pdf).then(|| content.clone()));
    while let Some(text) = unread.pop() {
        for (reference, is_read) in references(&String::from_utf8_lossy(&text.load()?), kind) {
            let endings: &[&str] = if is_read { &["tex"] } else { &IMAGES };
            let as_written = (is_read || is_an_image(&reference)).then(|| reference.clone());
            let candidates = as_written.into_iter().chain(endings.iter().map(|ending| format!("{reference}.{ending}")));
            let is_surely_a_file = (is_read || is_an_image(&reference)) && !reference.contains(['\\', '#', ':']);
            let mut is_found = false;
            for candidate in candidates.filter(|_| stays_inside(&reference)) {
                let Some(path) = find(&candidate).ok().flatten().filter(|path| path.is_file()) else { continue };
                is_found = true;
                if companions.iter().all(|(known, _)| *known != candidate) {
                    unread
                        .extend((kind_of(&candidate) == Some(DocumentKind::Tex)).then(|| Content::File(path.clone())));
                    companions.push((candidate, Content::File(path)));
                }
            }
            if is_surely_a_file && !is_found {
                gaps.push(format!(
                    "{name} refers to `{reference}`, which is not in its folder, and so goes into no export"
                ));
            }
        }
    }
    Ok((Document { name: name.into(), language: language.into(), kind, content, companions }, gaps))
}

fn is_an_image(name: &str) -> bool {
    files::last_part(name).rsplit_once('.').is_some_and(|(_, ending)| IMAGES.contains(&&*ending.to_lowercase()))
}

/// Gives each name, and whether a command reads it as text. A comment in TeX may name the solution, and is left out.
fn references(text: &str, kind: DocumentKind) -> Vec<(String, bool)> {
    let mut references = Vec::new();
    for line in text.lines() {
        let starts_a_comment = |&(at, _): &(usize, &str)| kind == DocumentKind::Tex && !line[..at].ends_with('\\');
        let line = line.match_indices('%').find(starts_a_comment).map_or(line, |(at, _)| &line[..at]);
        for found in REFERENCE.captures_iter(line) {
            let is_in_braces = found.get(2).is_some();
            let name = found.iter().skip(2).flatten().next().map_or("", |name| name.as_str());
            let is_shown =
                !is_in_braces || is_an_image(name) || line.contains("graphics") || line.contains("illustration");
            if found.get(1).is_some() || is_shown && is_in_braces == (kind == DocumentKind::Tex) {
                references.push((name.trim().trim_start_matches("./").replace("%20", " "), found.get(1).is_some()));
            }
        }
    }
    references
}
