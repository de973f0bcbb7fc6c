//! An explanation on a page: its words, and the source with its lines marked.

use super::{Explained, sections};
use crate::view::patch::changed_lines;
use crate::view::text::visible;
use maud::{Markup, html};
use std::collections::BTreeMap;

pub fn markup(explained @ Explained { explanation, .. }: &Explained) -> Markup {
    let words = anstream::adapter::strip_str(&sections(explained)).to_string();
    let mut remarks: BTreeMap<usize, Vec<(&str, String)>> = BTreeMap::new();
    let mut remark = |line, tone, words: String| remarks.entry(line).or_default().push((tone, words));
    for (nth, line) in explanation.crashing_lines().into_iter().enumerate() {
        remark(line, "bad", if nth == 0 { "it crashes here" } else { "called from here" }.into());
    }
    explanation.warnings().iter().for_each(|warning| remark(warning.line, "bad", warning.words.clone()));
    if let Some(repairs) = &explanation.repairs {
        for changed in repairs.sources().iter().flat_map(|source| changed_lines(&repairs.source, source)) {
            let words = match (changed.was.as_str(), changed.becomes.trim()) {
                (_, "") => "drop this".into(),
                ("", new) => format!("put before this: {new}"),
                (_, new) => format!("becomes: {new}"),
            };
            remark(changed.line, "good", words);
        }
        for &line in repairs.suspect_lines.iter().filter(|_| repairs.sources().is_empty()) {
            remark(line, "bad", "only failing cases reach this line".into());
        }
    }
    remarks.values_mut().for_each(Vec::dedup);
    html! {
        @if !words.is_empty() { h2 { "The faulty line" } pre { (words.trim()) } }
        @if !remarks.is_empty() {
            h2 { (visible(&explanation.file)) }
            table.source {
                @for (line, number) in explanation.source.text.lines().zip(1..) {
                    tr.got[remarks.contains_key(&number)] {
                        td.number.faint { (number) }
                        td {
                            (visible(&line.replace('\t', "    ")))
                            @for (tone, words) in remarks.get(&number).into_iter().flatten() {
                                div.remark.(tone) { (visible(words)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
