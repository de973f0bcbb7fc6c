//! A problem's statements in an export. A file of the setter's goes in byte for byte.

mod markdown;
mod text;

use super::package::{FileKind, Package, PackageFile};
use crate::task::{Content, Document, DocumentKind, ENGLISH, Problem};
use anyhow::{Result, ensure};

pub fn untouched(path: String, content: &Content) -> Result<PackageFile> {
    Ok(PackageFile::new(FileKind::Copy, path, content.as_stored()?))
}

/// Gives the codes of the languages that an export has a statement in, the main one first.
pub fn languages(problem: &Problem) -> Vec<&str> {
    let mut languages = Vec::new();
    for Document { language, .. } in &problem.suite.publication.documents {
        languages.extend((!languages.contains(&&**language)).then_some(&**language));
    }
    if languages.is_empty() { vec![ENGLISH] } else { languages }
}

pub fn title<'a>(problem: &'a Problem, language: &str) -> &'a str {
    problem.suite.publication.titles.get(language).unwrap_or(&problem.title)
}

/// Puts documents into a folder under the names that they are given, with their images.
fn placed<'a>(folder: &str, documents: impl IntoIterator<Item = (String, &'a Document)>) -> Result<Vec<PackageFile>> {
    let mut files: Vec<PackageFile> = Vec::new();
    for (name, document) in documents {
        let companions = document.companions.iter().map(|(name, content)| (name, content));
        for (name, content) in [(&name, &document.content)].into_iter().chain(companions) {
            let file = untouched(format!("{folder}/{name}"), content)?;
            match files.iter().find(|known| known.path == file.path) {
                Some(known) => {
                    ensure!(known.bytes == file.bytes, "two different files of the statements would be {}", file.path)
                }
                None => files.push(file),
            }
        }
    }
    Ok(files)
}

/// Gives the folder `statement`, in which CMS looks for `statement.pdf`. The other formats have no place of their own.
pub fn files(problem: &Problem) -> Result<Vec<PackageFile>> {
    let main = languages(problem)[0];
    let name = |Document { language, kind, .. }: &Document| match language == main {
        true => format!("statement.{kind}"),
        false => format!("statement.{language}.{kind}"),
    };
    placed("statement", problem.suite.publication.documents.iter().map(|document| (name(document), document)))
}

/// Kattis takes one statement for each language.
pub fn for_kattis(package: Package, folder: &str, takes_markdown: bool) -> Result<Vec<PackageFile>> {
    let (problem, documents) = (package.problem, &package.problem.suite.publication.documents);
    if documents.is_empty() {
        if problem.built_in_name().is_none() {
            package.events.warn("the statement says nothing of the input and its bounds, unless its text does; name a file as `statement`");
        }
        return Ok(vec![PackageFile::plain(format!("{folder}/problem.{ENGLISH}.tex"), text::in_latex(problem))]);
    }
    let best = |language: &str| documents.iter().filter(|it| it.language == language).min_by_key(|it| it.kind);
    let chosen = Vec::from_iter(languages(problem).into_iter().filter_map(best));
    let mut files = placed(folder, chosen.iter().map(|&it| (format!("problem.{}.{}", it.language, it.kind), it)))?;
    for Document { name, language, kind, content, .. } in chosen {
        let text = || anyhow::Ok(String::from_utf8_lossy(&content.load()?).into_owned());
        match kind {
            DocumentKind::Markdown if !takes_markdown => {
                let tex = markdown::in_latex(title(problem, language), &text()?);
                files.push(PackageFile::plain(format!("{folder}/problem.{language}.tex"), tex));
            }
            DocumentKind::Tex
                if ["\\documentclass", "\\begin{problem}"]
                    .iter()
                    .any(|sign| text().is_ok_and(|text| text.contains(sign))) =>
            {
                package
                    .events
                    .warn(&format!("Kattis sets only the body of a statement, so {name} may not compile there"));
            }
            DocumentKind::Pdf if !takes_markdown => {
                package.events.warn(&format!(
                    "`verifyproblem` takes no PDF such as {name} for a statement, though DOMjudge does"
                ));
            }
            _ => {}
        }
    }
    // DOMjudge shows only this one.
    let pdf = documents.iter().find(|document| document.kind == DocumentKind::Pdf);
    files.extend(pdf.map(|pdf| untouched("problem.pdf".into(), &pdf.content)).transpose()?);
    Ok(files)
}
