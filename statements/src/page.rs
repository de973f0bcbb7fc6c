//! Cuts a statement into its sections, and takes out the samples.

use crate::Sample;
use crate::markup::pasted;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    /// Its bounds hold only for a part of the tests.
    Scoring,
    Notes,
    Examples,
    SampleInput,
    SampleOutput,
}

const HEADINGS: [(Section, &str); 10] = [
    (Section::Story, "problem statement|statement|description|problem description|task|problem|問題文|题目描述"),
    (
        Section::Input,
        "input|inputs|input format|input specification|input specifications|input description|入力|输入格式",
    ),
    (Section::Constraints, "constraints|constraint|limits|bounds|restrictions|input constraints|制約"),
    (Section::Output, "output|outputs|output format|output specification|output specifications|出力|输出格式"),
    (Section::Interaction, "interaction|interaction protocol|input and output|入出力"),
    (Section::Scoring, "scoring|subtask|subtasks|partial score|partial scores|grading|points|部分点"),
    (Section::Notes, "note|notes|hint|hints|explanation|sample explanation|explanation for sample|注記"),
    (Section::Examples, "example|examples|sample|samples|sample tests|输入输出样例"),
    (Section::SampleInput, "sample input|example input|input example|入力例|输入"),
    (Section::SampleOutput, "sample output|example output|output example|output for sample input|出力例|输出"),
];
const LONGEST_HEADING: usize = 80;
/// A line with so many words, one of them usual, is no part of a sample.
const WORDS_OF_PROSE: usize = 3;
const USUAL_WORDS: [&str; 14] =
    ["the", "is", "are", "of", "in", "we", "this", "for", "to", "can", "be", "you", "and", "it"];

#[derive(Default)]
pub struct Page {
    pub sections: Vec<(Section, String)>,
    pub samples: Vec<Sample>,
    /// Each of these is an input with its answer right after it, as a copy of a table gives them.
    pub joined_samples: Vec<String>,
    /// A table has both headings before both texts.
    awaited: VecDeque<Section>,
    /// These lines follow a sample's heading, with no fence.
    loose: String,
}

impl Page {
    /// Gives `None` if the sections have more than so many bytes.
    pub fn of(markdown: &str, most_bytes: usize) -> Option<Page> {
        let mut page = Page { sections: vec![(Section::Story, String::new())], ..Page::default() };
        let mut lines = markdown.lines().peekable();
        while let Some(line) = lines.next() {
            if let Some(label) = line.trim().strip_prefix("```") {
                let block: Vec<&str> = lines.by_ref().take_while(|line| line.trim() != "```").collect();
                page.take_block(label, &block.join("\n"));
                continue;
            }
            let names_a_stream = lines.peek().is_some_and(|next| is_a_stream(next));
            match headings(line) {
                Some((sections, rest)) if !names_a_stream => {
                    sections.into_iter().for_each(|section| page.open(section));
                    page.take_line(rest);
                }
                _ => page.take_line(line),
            }
        }
        page.take_loose_lines();
        page.samples.retain(|sample| !sample.input.trim().is_empty());
        if page.sections.iter().map(|(_, text)| text.trim().len()).sum::<usize>() > most_bytes {
            return None;
        }
        pasted::mend(&mut Vec::from_iter(page.sections.iter_mut().map(|(_, text)| text)));
        Some(page)
    }

    pub fn has(&self, section: Section) -> bool {
        self.sections.iter().any(|(own, _)| *own == section)
    }

    fn open(&mut self, section: Section) {
        self.take_loose_lines();
        let is_past_the_task = self.has(Section::Examples) || self.has(Section::Input) && self.has(Section::Output);
        match section {
            Section::Input if is_past_the_task && self.has(Section::Input) => self.open(Section::SampleInput),
            Section::Output if !self.awaited.is_empty() || !self.samples.is_empty() && is_past_the_task => {
                self.open(Section::SampleOutput);
            }
            Section::SampleInput => self.awaited = VecDeque::from([section]),
            Section::SampleOutput => self.awaited.push_back(section),
            _ => {
                self.awaited.clear();
                self.sections.push((section, String::new()));
            }
        }
    }

    fn text(&mut self) -> &mut String {
        &mut self.sections.last_mut().expect("the story is always there").1
    }

    fn take_line(&mut self, line: &str) {
        let text = if self.awaited.is_empty() { self.text() } else { &mut self.loose };
        if !line.trim().eq_ignore_ascii_case("copy") {
            text.extend([line, "\n"]);
        }
    }

    fn take_block(&mut self, label: &str, block: &str) {
        self.loose.clear();
        match self.awaited.pop_front() {
            _ if label.starts_with("input") => self.add(Section::SampleInput, block),
            _ if label.starts_with("output") => self.add(Section::SampleOutput, block),
            Some(side) => self.add(side, block),
            None => self.text().push_str(&format!("```\n{block}\n```\n")),
        }
    }

    /// What explains a sample follows it with no heading. Where prose may be the answer itself, there is none.
    fn take_loose_lines(&mut self) {
        let loose = std::mem::take(&mut self.loose);
        let loose = loose.trim_matches('\n');
        match *self.awaited.make_contiguous() {
            _ if loose.trim().is_empty() => return,
            [Section::SampleInput] => self.add(Section::SampleInput, loose),
            [Section::SampleOutput] => {
                let answer = before_any_prose(loose);
                let is_plain = !answer.trim().is_empty() && !answer.trim().contains("\n\n");
                self.add(Section::SampleOutput, if is_plain { &answer } else { "" });
            }
            _ => self.joined_samples.push(before_any_prose(loose)),
        }
        self.awaited.clear();
    }

    fn add(&mut self, side: Section, text: &str) {
        let text: String =
            text.trim_start_matches('\n').trim_end().lines().flat_map(|it| [it.trim_end(), "\n"]).collect();
        match self.samples.last_mut() {
            // A further block belongs to the explanation, however it is labelled.
            Some(last) if side == Section::SampleOutput && last.answer.is_none() => {
                last.answer = Some(text).filter(|text| !text.is_empty())
            }
            _ if side == Section::SampleOutput => {}
            _ => self.samples.push(Sample { input: text, answer: None }),
        }
        if self.sections.last().is_some_and(|(section, _)| *section != Section::Examples) {
            self.sections.push((Section::Examples, String::new()));
        }
    }
}

fn before_any_prose(text: &str) -> String {
    Vec::from_iter(text.lines().take_while(|line| !is_prose(line))).join("\n")
}

fn is_prose(line: &str) -> bool {
    let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
    !line.is_ascii() || words.len() >= WORDS_OF_PROSE && words.iter().any(|word| USUAL_WORDS.contains(&word.as_str()))
}

/// Codeforces has "input" over "standard input" in its header.
fn is_a_stream(line: &str) -> bool {
    ["standard input", "standard output", "stdin", "stdout", "input.txt", "output.txt"].contains(&line.trim())
}

/// Gives the sections that a line opens, and what follows on it.
fn headings(line: &str) -> Option<(Vec<Section>, &str)> {
    let (head, rest) = match line.split_once(':') {
        Some((head, rest)) if !rest.contains(['*', ')']) || head.contains("FORMAT") => (head, rest),
        _ => (line, ""),
    };
    let mut words = head.split(['(', '[']).next()?.to_lowercase();
    words.retain(|c| c.is_alphabetic() || c.is_whitespace());
    let words = Vec::from_iter(words.trim_end().trim_end_matches("copy").split_whitespace()).join(" ");
    let is_a_list_item = line.trim_start().starts_with(['-', '$', '`']) || head.trim_end().ends_with('.');
    if head.len() > LONGEST_HEADING || is_a_list_item {
        return None;
    }
    if words == "sample input sample output" {
        return Some((vec![Section::SampleInput, Section::SampleOutput], ""));
    }
    let (section, _) = HEADINGS.iter().find(|(_, names)| names.split('|').any(|name| name == words))?;
    let is_a_remark =
        !rest.trim().is_empty() && !matches!(section, Section::Input | Section::Output | Section::Constraints);
    (!is_a_remark).then(|| (vec![*section], rest))
}
