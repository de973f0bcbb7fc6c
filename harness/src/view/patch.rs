//! A repair as changed lines, and as a patch for the file as the user has saved it.

use diffy::{DiffOptions, Line};
use serde::Serialize;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Neighbouring lines that change are one of these.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ChangedLines {
    /// It counts from 1. New lines that replace none go before it.
    pub line: usize,
    /// These are whole lines, without the last line's end.
    pub was: String,
    pub becomes: String,
}

struct Hunk {
    /// So many lines come before it.
    start: usize,
    removed: Vec<String>,
    added: Vec<String>,
}

fn hunks(source: &str, repaired: &str) -> Vec<Hunk> {
    let patch = DiffOptions::new().set_context_len(0).create_patch(source, repaired);
    let hunk = |hunk: &diffy::Hunk<str>| {
        let range = hunk.old_range();
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for line in hunk.lines() {
            match line {
                Line::Delete(text) => removed.push(text.to_string()),
                Line::Insert(text) => added.push(text.to_string()),
                Line::Context(_) => {}
            }
        }
        // An empty range names the line before it.
        Hunk { start: range.start() - usize::from(!range.is_empty()), removed, added }
    };
    patch.hunks().iter().map(hunk).collect()
}

pub fn changed_lines(source: &str, repaired: &str) -> Vec<ChangedLines> {
    let joined = |lines: Vec<String>| lines.concat().trim_end_matches('\n').to_string();
    let changed =
        |Hunk { start, removed, added }| ChangedLines { line: start + 1, was: joined(removed), becomes: joined(added) };
    hunks(source, repaired).into_iter().map(changed).collect()
}

/// `saved` is the file, and `source` its text with plain line ends. Gives `None` if their lines are not the same.
pub fn unified(name: &str, saved: &[u8], source: &str, repaired: &str) -> Option<Vec<u8>> {
    let mark = if saved.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { b"" };
    let mut lines: Vec<Vec<u8>> = saved[mark.len()..].split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
    if String::from_utf8_lossy(&lines.concat()).replace("\r\n", "\n") != source {
        return None;
    }
    for Hunk { start, removed, added } in hunks(source, repaired).into_iter().rev() {
        let neighbour = lines.get(start).filter(|line| line.ends_with(b"\n")).or(lines.first());
        let end = if neighbour.is_some_and(|line| line.ends_with(b"\r\n")) { "\r\n" } else { "\n" };
        let old = start..start + removed.len();
        let new = with_the_bytes_of(&lines[old.clone()].concat(), &added.concat().replace('\n', end))?;
        lines.splice(old, [new]);
    }
    let changed = [mark, &lines.concat()].concat();
    let mut options = DiffOptions::new();
    options.set_original_filename(name.to_string()).set_modified_filename(name.to_string());
    Some(options.create_patch_bytes(saved, &changed).to_bytes())
}

/// Puts back the bytes that were no UTF-8, such as a comment in another encoding. Gives `None` if the edit has changed them.
fn with_the_bytes_of(old: &[u8], new: &str) -> Option<Vec<u8>> {
    let mut lost = Vec::new();
    for chunk in old.utf8_chunks() {
        lost.extend(chunk.valid().matches(char::REPLACEMENT_CHARACTER).map(str::as_bytes));
        lost.extend(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()));
    }
    let parts: Vec<&str> = new.split(char::REPLACEMENT_CHARACTER).collect();
    let fillings = lost.iter().copied().chain([&b""[..]]);
    let joined = || parts.iter().zip(fillings).flat_map(|(part, bytes)| [part.as_bytes(), bytes].concat()).collect();
    if parts.len() == 1 { Some(new.into()) } else { (parts.len() == lost.len() + 1).then(joined) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_a_new_and_a_dropped_line_have_their_places() {
        let changed = changed_lines("a\nb\nc\nd\ne\n", "A\nb\nnew\nc\ne\n");
        let places = Vec::from_iter(changed.iter().map(|it| (it.line, &*it.was, &*it.becomes)));
        assert_eq!(places, [(1, "a", "A"), (3, "", "new"), (4, "d", "")]);
    }

    #[test]
    fn a_patch_keeps_the_files_mark_its_line_ends_and_its_other_bytes() {
        let saved = b"\xef\xbb\xbfa\r\n// \xb5\r\nc";
        let patch = unified("a.c", saved, "a\n// \u{fffd}\nc", "A\n// \u{fffd}\nnew\nc").unwrap();
        let patched = diffy::apply_bytes(saved, &diffy::Patch::from_bytes(&patch).unwrap()).unwrap();
        assert_eq!(patched, b"\xef\xbb\xbfA\r\n// \xb5\r\nnew\r\nc");
        let saved = b"x = 1; // \xd7\xee\n";
        let source = String::from_utf8_lossy(saved);
        let patch = unified("a.c", saved, &source, &source.replace('1', "2")).unwrap();
        assert_eq!(
            diffy::apply_bytes(saved, &diffy::Patch::from_bytes(&patch).unwrap()).unwrap(),
            b"x = 2; // \xd7\xee\n"
        );
        assert_eq!(unified("a.c", b"saved since\n", "a\n", "A\n"), None);
    }
}
