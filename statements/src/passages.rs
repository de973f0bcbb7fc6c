//! Cuts a section into sentences, and the blocks that show a format.

use crate::page::Section;

/// A format has no longer word without an index.
const LONGEST_NAME: usize = 3;

pub struct Passage {
    pub section: Section,
    pub text: String,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Sentence,
    /// The sentence starts an item of a list.
    Bullet,
    Format,
}

pub fn of(section: Section, text: &str) -> Vec<Passage> {
    let mut paragraphs: Vec<(Form, String)> = Vec::new();
    let (mut is_fenced, mut is_open, mut awaits_a_format) = (false, false, section == Section::Input);
    let mut is_loose = false;
    for line in text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}')) {
        if line == "```" || line.chars().all(|c| "-*_=".contains(c)) && !is_fenced {
            is_fenced ^= line == "```";
            // A copy of a format has blank lines within it.
            is_open &= line.is_empty() && is_loose;
            continue;
        }
        let quoted = line.strip_prefix('>').filter(|_| section == Section::Input);
        let bullet = without_its_bullet(line);
        let (form, line) = match (quoted, bullet) {
            _ if is_fenced && section == Section::Input => (Form::Format, line),
            (Some(rest), _) => (Form::Format, rest),
            (_, Some(rest)) => (Form::Bullet, rest),
            _ if awaits_a_format && is_a_formats_line(line) => (Form::Format, line),
            _ => (Form::Sentence, line),
        };
        let announces = line.contains("format") || line.contains("形式") || line.contains("follows:");
        awaits_a_format = section == Section::Input && (announces || form == Form::Format);
        match paragraphs.last_mut() {
            Some((Form::Format, block)) if form == Form::Format && is_open => block.extend(["\n", line]),
            Some((last, text))
                if *last != Form::Format && form == Form::Sentence && is_open && goes_on(section, text, line) =>
            {
                text.extend([" ", line]);
            }
            _ => paragraphs.push((form, line.into())),
        }
        is_open = true;
        is_loose = form == Form::Format && !is_fenced && quoted.is_none();
    }
    let mut passages = Vec::new();
    for (form, text) in paragraphs.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
        let texts = if form == Form::Format { vec![text.trim()] } else { sentences(&text) };
        let forms = std::iter::once(form).chain(std::iter::repeat(Form::Sentence));
        passages.extend(texts.into_iter().zip(forms).map(|(text, form)| Passage { section, text: text.into(), form }));
    }
    passages
}

fn without_its_bullet(line: &str) -> Option<&str> {
    let numbered = line.strip_prefix(|c: char| c.is_ascii_digit()).and_then(|rest| rest.strip_prefix(". "));
    ["- ", "* ", "•", "・"].iter().find_map(|bullet| line.strip_prefix(bullet)).or(numbered).map(str::trim)
}

fn is_a_formats_line(line: &str) -> bool {
    let is_prose = |word: &str| {
        let word = word.trim_end_matches([',', '.', ':']);
        word.len() > LONGEST_NAME && word.chars().all(char::is_alphabetic) && !["query", "case"].contains(&word)
    };
    !line.split_whitespace().any(is_prose) && !line.contains(['≤', '<', '=', '。']) && !line.contains("\\le ")
}

/// Says whether a line goes on with the one before it. Constraints stand on lines of their own, even with no bullets.
fn goes_on(section: Section, before: &str, line: &str) -> bool {
    let is_a_word =
        |word: Option<&str>| word.is_some_and(|it| it.len() > 1 && it.chars().all(|c| c.is_ascii_lowercase()));
    let has_a_connective = ["of", "and", "or", "the", "is", "are", "a", "length", "between", "most", "least", "to"];
    section != Section::Constraints && !before.starts_with('#')
        || line.starts_with([',', '.', ')', '(']) && !line.contains(['≠', '=']) && !line.contains("\\ne")
        || is_a_word(line.split(' ').next())
        || before.ends_with([',', '(', '≤'])
        || before.rsplit(' ').next().is_some_and(|word| has_a_connective.contains(&word))
}

fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    let (mut is_math, mut is_code) = (false, false);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        is_math ^= c == '$' && !is_code && !before.ends_with('\\');
        is_code ^= c == '`';
        let is_shortened =
            ["i.e", "e.g", "i. e", "e. g", "(i", "(e", ".", "etc", "resp"].iter().any(|it| before.ends_with(it))
                || after.starts_with(" e.")
                || after.starts_with(" g.")
                || before.ends_with(' ') && !after.trim_start().starts_with(char::is_uppercase);
        let is_an_end = c == '。' || ".?!".contains(c) && after.starts_with(' ') && !is_shortened;
        if is_an_end && !is_math && !is_code {
            sentences.push(text[start..at + c.len_utf8()].trim());
            start = at + c.len_utf8();
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
