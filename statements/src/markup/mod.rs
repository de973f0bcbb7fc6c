//! Turns each way to save a statement into one: Markdown, with formulas between `$` signs.

mod html;
mod mathml;
pub mod pasted;
mod tex;

use unicode_normalization::UnicodeNormalization;

pub fn as_markdown(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let markdown = if tex::is_tex(&text) { tex::as_markdown(&text) } else { html::as_markdown(&text) };
    with_dollars(with_plain_characters(&markdown))
}

/// Mathematical italics and wide forms become ASCII. Raised and lowered characters keep their meaning.
fn with_plain_characters(text: &str) -> String {
    let mark = |c: char| match c {
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁻' | 'ⁿ' => Some('^'),
        '₀'..='₋' | 'ₐ'..='ₜ' | 'ᵢ' | 'ⱼ' => Some('_'),
        _ => None,
    };
    let mut marked = String::new();
    for run in Vec::from_iter(text.chars()).chunk_by(|&a, &b| mark(a) == mark(b)) {
        match mark(run[0]) {
            Some(sign) => marked.extend([sign, '{'].iter().chain(run).chain(&['}'])),
            None => marked.extend(run),
        }
    }
    marked.nfkc().map(|c| if c == '−' { '-' } else { c }).collect()
}

/// Codeforces writes three dollars, DMOJ a tilde, and others brackets.
fn with_dollars(text: String) -> String {
    let has_tildes = !text.contains('$') && text.lines().filter(|line| line.matches('~').count() >= 2).count() >= 2;
    let signs = ["$$$$$$", "$$$", "\\(", "\\)"].into_iter().chain(has_tildes.then_some("~"));
    signs.fold(text, |text, sign| text.replace(sign, "$"))
}
