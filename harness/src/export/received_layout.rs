//! Where `listen` puts a problem, and the source that it starts there.

use crate::build::Config;
use crate::load::companion::Parsed;
use crate::system::{files, folders};
use anyhow::{Context, Result, ensure};
use std::path::{Component, Path, PathBuf};

/// The length is in characters, each of up to four bytes.
const MOST_NAME_LENGTH: usize = 48;
/// A label is such as `A`, `C2`, `Ex` or `1042`.
const MOST_LABEL_LETTERS: usize = 2;
const PROBLEM: &str = "{problem}";
const LETTER: &str = "{letter}";
const PLACEHOLDERS: [&str; 4] = [PROBLEM, LETTER, "{judge}", "{contest}"];

pub struct ReceivedLayout {
    folder: String,
    /// These are the template's path, and the pattern of its copy's name.
    source: Option<(PathBuf, String)>,
}

impl ReceivedLayout {
    /// A `template` that is given takes the place of the config file's. Mistakes show here, before any problem is sent.
    pub fn new(Config { path, listen, .. }: Config, template: Option<&Path>) -> Result<ReceivedLayout> {
        let folder = listen.folder.unwrap_or(PROBLEM.into());
        let check = || {
            [Some(&folder), listen.source.as_ref()].into_iter().flatten().try_for_each(|it| check_pattern(it))?;
            ensure!(
                folder.contains(PROBLEM) || folder.contains(LETTER),
                "`folder` needs {PROBLEM} or {LETTER}, since each problem gets its own"
            );
            let is_a_name =
                |name: &String| matches!(Vec::from_iter(Path::new(name).components())[..], [Component::Normal(_)]);
            ensure!(listen.source.iter().all(is_a_name), "`source` is a file's name, without a folder");
            Ok(())
        };
        check().with_context(|| format!("{}: [listen]", path.display()))?;
        let template = template
            .map(PathBuf::from)
            .or(listen.template.map(|it| path.with_file_name("").join(folders::with_home(&it))));
        template.as_deref().map(files::read).transpose().context("the template")?;
        let source = template.map(|template| {
            let ending = template.extension().unwrap_or_default();
            // Another template's ending says its language, whatever the pattern has.
            let name = Path::new(listen.source.as_deref().unwrap_or("main")).with_extension(ending);
            (template.clone(), name.display().to_string())
        });
        Ok(ReceivedLayout { folder: folders::with_home(Path::new(&folder)).display().to_string(), source })
    }

    pub(super) fn folder(&self, parsed: &Parsed) -> PathBuf {
        Path::new(&filled(&self.folder, parsed)).components().collect()
    }

    /// Gives the template, and the name of its copy.
    pub(super) fn source(&self, parsed: &Parsed) -> Option<(&Path, String)> {
        self.source.as_ref().map(|(template, name)| (&**template, filled(name, parsed)))
    }
}

fn check_pattern(pattern: &str) -> Result<()> {
    let rest = PLACEHOLDERS.iter().fold(pattern.to_string(), |rest, known| rest.replace(known, ""));
    ensure!(!rest.contains(['{', '}']), "`{pattern}` may have only these in braces: {}", PLACEHOLDERS.join(", "));
    Ok(())
}

/// What comes from the page has only letters, digits and hyphens, so it cannot lead to another folder.
fn filled(pattern: &str, parsed: &Parsed) -> String {
    let group = parsed.group.as_deref().unwrap_or_default();
    let (judge, contest) = group.split_once(" - ").unwrap_or((group, ""));
    let values = [
        problem_name(parsed),
        label(&parsed.name).map_or_else(|| problem_name(parsed), |label| hyphenated(label, "problem")),
        hyphenated(judge, "judge"),
        hyphenated(contest, "practice"),
    ];
    PLACEHOLDERS.iter().zip(values).fold(pattern.into(), |text, (placeholder, value)| text.replace(placeholder, &value))
}

pub(super) fn problem_name(parsed: &Parsed) -> String {
    hyphenated(&parsed.name, "problem")
}

/// Finds the `A` of "A. Two Sums", "A - Two Sums" and "Problem A: Two Sums". "A Tale of Sums" has none.
fn label(title: &str) -> Option<&str> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_set_off = [". ", " - ", ": ", ") "].iter().any(|mark| rest.starts_with(mark));
    let is_short = label.bytes().filter(u8::is_ascii_alphabetic).count() <= MOST_LABEL_LETTERS;
    (is_set_off && is_short && !label.is_empty()).then_some(label)
}

fn hyphenated(title: &str, if_empty: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(MOST_NAME_LENGTH).collect();
    if name.is_empty() { if_empty.into() } else { name }
}
