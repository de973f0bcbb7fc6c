//! Mends formulas that were copied from a browser or a PDF. There `10^5` comes out as `105`, over two lines, or twice.

use crate::grammar::lexer::sign_of;
use std::collections::BTreeSet;

const COMPARISONS: [char; 7] = ['≤', '≥', '≠', '<', '>', '=', '⩽'];
/// No copy of one formula has more characters.
const LONGEST_FORMULA: usize = 100;
const INVISIBLE: char = '\u{200b}';
const LONGEST_SCRIPT: usize = 8;
const INDEXES: &str = "ijknmqtNMQKTHW";
const PLACEHOLDERS: [&str; 3] = ["query", "case", "test"];
const SHORT_WORDS: [&str; 9] = ["an", "am", "at", "in", "it", "on", "An", "At", "It"];

/// Mends the sections of one statement, since each may hold the evidence for another.
pub fn mend(sections: &mut [&mut String]) {
    let mut change = |is_needed: &dyn Fn(&str) -> bool, mended: &dyn Fn(&str, &str) -> String| {
        let whole: String = sections.iter().map(|text| text.as_str()).collect();
        if !whole.contains('$') && is_needed(&whole) {
            sections.iter_mut().for_each(|text| **text = mended(text, &whole));
        }
    };
    change(&has_scripts_on_lines, &|text, whole| with_scripts_joined(text, whole.contains(INVISIBLE)));
    change(&has_copies, &|text, _| text.lines().map(|line| without_copies(line).0 + "\n").collect());
    change(&|whole| !whole.contains('^'), &|text, _| with_powers(text));
    change(&|whole| !whole.contains('_'), &|text, whole| with_indexes(text, &indexed_letters(whole)));
}

fn has_scripts_on_lines(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().collect();
    text.contains(INVISIBLE) || lines.windows(3).any(|it| it[0].contains(COMPARISONS) && script(it, false).is_some())
}

/// KaTeX puts a power on a line of its own, and an index too, with an invisible line after it. Gives the mark, and the
/// number of lines that the script takes.
fn script(lines: &[&str], keeps_the_invisible: bool) -> Option<(char, usize)> {
    let [base, script, after, ..] = lines else { return None };
    let is_short = (1..=LONGEST_SCRIPT).contains(&script.len())
        && script.chars().all(|c| c.is_ascii_alphanumeric() || "+-,".contains(c));
    let is_invisible = if keeps_the_invisible { after.trim().starts_with(INVISIBLE) } else { after.is_empty() };
    let last_word = base.trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
    match last_word {
        _ if !is_short || script.starts_with(',') => None,
        "10" | "2" if after.is_empty() || after.starts_with(' ') => Some(('^', 1)),
        _ if is_invisible
            && last_word.ends_with(char::is_alphabetic)
            && (last_word.len() == 1 || keeps_the_invisible) =>
        {
            Some(('_', 2))
        }
        _ if keeps_the_invisible && last_word.len() == 1 && base.ends_with(' ') && after.starts_with(' ') => {
            Some(('^', 1))
        }
        _ => None,
    }
}

fn with_scripts_joined(text: &str, keeps_the_invisible: bool) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let (mut joined, mut at) = (String::new(), 0);
    while at < lines.len() {
        match script(&lines[at..], keeps_the_invisible) {
            Some((mark, taken)) => {
                joined.push_str(&format!("{}{mark}{{{}}}", lines[at].trim_end(), lines[at + 1]));
                at += 1 + taken;
            }
            None => {
                joined.push_str(&format!("{}\n", lines[at]));
                at += 1;
            }
        }
    }
    joined
}

fn has_copies(text: &str) -> bool {
    text.lines().any(|line| without_copies(line).1)
}

/// A formula may come two or three times in a row: as it is drawn, as it is spoken, and as TeX. This keeps the longest, and
/// says whether a comparison was among them.
fn without_copies(line: &str) -> (String, bool) {
    let drawn = as_drawn(line);
    let signs: Vec<char> = drawn.iter().map(|&(sign, _)| sign).collect();
    let start_of = |nth: usize| drawn.get(nth).map_or(line.len(), |&(_, at)| at);
    let is_in_a_word = |nth: usize| {
        let (before, after) = line.split_at(start_of(nth));
        before.ends_with(|c: char| c.is_ascii_alphanumeric()) && after.starts_with(|c: char| c.is_ascii_alphanumeric())
    };
    let (mut kept, mut has_a_comparison, mut nth) = (line[..start_of(0)].to_string(), false, 0);
    while nth < signs.len() {
        let copies = |length: usize| {
            let is_a_copy = |copy: usize| {
                let start = nth + copy * length;
                signs.get(start..start + length) == signs.get(nth..nth + length)
                    && !line[..start_of(start)].ends_with(' ')
            };
            let count = 1 + (1..3).take_while(|&copy| is_a_copy(copy)).count();
            (count > 1 && !is_in_a_word(nth + count * length)).then_some((length, count))
        };
        let longest = if is_in_a_word(nth) { 0 } else { LONGEST_FORMULA.min((signs.len() - nth) / 2) };
        let Some((length, count)) = (1..=longest).rev().find_map(copies) else {
            kept.push_str(&line[start_of(nth)..start_of(nth + 1)]);
            nth += 1;
            continue;
        };
        let texts = Vec::from_iter(
            (0..count).map(|copy| &line[start_of(nth + copy * length)..start_of(nth + (copy + 1) * length)]),
        );
        let marks = |text: &&&str| text.matches(['^', '_', '\\']).count();
        kept.push_str(texts.iter().max_by_key(marks).map_or("", |text| text.trim_end()));
        kept.push_str(if texts[count - 1].ends_with(' ') { " " } else { "" });
        has_a_comparison |= signs[nth..nth + length].iter().any(|sign| COMPARISONS.contains(sign)) && length > 2;
        nth += count * length;
    }
    (kept, has_a_comparison)
}

/// Gives the signs that a line shows, each with its place.
fn as_drawn(line: &str) -> Vec<(char, usize)> {
    let (mut drawn, mut skipped_until) = (Vec::new(), 0);
    for (at, c) in line.char_indices() {
        let rest = &line[at + c.len_utf8()..];
        let (sign, more) = match c {
            _ if at < skipped_until => continue,
            '\\' => {
                let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                (sign_of(&rest[..letters]), if rest.starts_with(',') { 1 } else { letters })
            }
            '.' if rest.starts_with("..") => (Some('…'), 2),
            '⋅' | '·' | '×' => (Some('*'), 0),
            '⋯' => (Some('…'), 0),
            ' ' | '^' | '_' | '{' | '}' | INVISIBLE => (None, 0),
            _ => (Some(c), 0),
        };
        drawn.extend(sign.map(|sign| (sign, at)));
        skipped_until = at + 1 + more;
    }
    drawn
}

/// Calls `changed` with each word or number, the text before it and the text after it. It also says how much of that it takes.
fn word_by_word(text: &str, mut changed: impl FnMut(&str, &str, &str) -> Option<(String, usize)>) -> String {
    let (mut whole, mut at) = (String::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        let end = at + text[at..].bytes().take_while(u8::is_ascii_alphanumeric).count().max(c.len_utf8());
        let (word, taken) = changed(&text[at..end], &text[..at], &text[end..]).unwrap_or((text[at..end].into(), 0));
        whole.push_str(&word);
        at = end + taken;
    }
    whole
}

/// Nobody writes a bound of 105 or 1018, nor one of 231 - 1.
fn with_powers(text: &str) -> String {
    word_by_word(text, |word, before, after| {
        let is_after_a_digit = before.strip_suffix('.').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        let exponent = |base: &str| word.strip_prefix(base).filter(|it| !it.starts_with('0'))?.parse::<u32>().ok();
        let is_open = after.trim_start_matches(' ').starts_with('-') || before.trim_end_matches(' ').ends_with('<');
        match (exponent("10"), exponent("2")) {
            _ if is_after_a_digit => None,
            (Some(power @ 2..=18), _) => Some((format!("10^{{{power}}}"), 0)),
            (_, Some(power @ 10..=64)) if is_open && power != 50 => Some((format!("2^{{{power}}}"), 0)),
            _ if word == "10" && after.starts_with('-') && after[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                Some(("10^".into(), 0))
            }
            _ => None,
        }
    })
}

/// A letter has indexes if it is seen as `a1`, or as `ai` in a comparison.
fn indexed_letters(text: &str) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    word_by_word(text, |word, before, after| {
        let is_compared = before.trim_end_matches([' ', '|']).ends_with(COMPARISONS)
            || after.trim_start_matches([' ', '|']).starts_with(COMPARISONS);
        if let &[letter, index] = word.as_bytes()
            && letter.is_ascii_alphabetic()
            && (index == b'1' || is_compared && b"ij".contains(&index))
        {
            letters.insert(letter as char);
        }
        None
    });
    letters
}

fn with_indexes(text: &str, letters: &BTreeSet<char>) -> String {
    let is_an_index = |c: char| c.is_ascii_digit() || INDEXES.contains(c);
    word_by_word(text, |word, before, after| {
        let placeholder = PLACEHOLDERS
            .iter()
            .find(|it| word.to_lowercase().strip_prefix(**it).is_some_and(|index| index.len() == 1 && index != "s"));
        if let Some(placeholder) = placeholder {
            return Some((format!("{placeholder}_{}", &word[placeholder.len()..]), 0));
        }
        let (letter, index) = word.split_at_checked(1)?;
        let ends_a_list = before.trim_end_matches([' ', ',']).ends_with("..")
            || before.trim_end().ends_with(['⋯', '⋮'])
            || before.ends_with(',');
        let is_compared = before.ends_with(COMPARISONS) || after.starts_with(COMPARISONS);
        let is_indexed = letter.chars().all(|c| letters.contains(&c)) && (1..=2).contains(&index.len());
        let is_a_word = SHORT_WORDS.contains(&word) && !ends_a_list && !is_compared
            || index.len() == 2 && word.chars().all(|c| c.is_alphabetic()) && index != "ij";
        if !is_indexed || is_a_word || !index.chars().all(is_an_index) {
            return None;
        }
        let is_beside_itself = before.trim_end_matches(|c| COMPARISONS.contains(&c)).ends_with(word)
            || after.get(2..).is_some_and(|rest| rest.trim_start_matches(COMPARISONS).starts_with(word));
        let ends_there = |length: usize| !after[length..].starts_with(|c: char| c.is_ascii_alphanumeric());
        let taken = match after.as_bytes() {
            [b'+' | b'-', b'1'..=b'9', ..]
                if (ends_a_list || is_beside_itself || index.starts_with(char::is_uppercase) && !is_compared)
                    && ends_there(2) =>
            {
                2
            }
            [b',', second, ..]
                if is_an_index(*second as char) && ends_there(2) && !after[2..].starts_with(COMPARISONS) =>
            {
                2
            }
            [b',', b'j', ..] if index == "i" => 2,
            _ => 0,
        };
        Some((format!("{letter}_{{{index}{}}}", &after[..taken]), taken))
    })
}
