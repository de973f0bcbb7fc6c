//! A package's statements. Only an export needs them, so what is wrong with one is a gap and no error.

use super::root::Root;
use crate::load::spec::ProblemSpec;
use crate::load::statement::documents::{document, kind_of};
use crate::task::{Content, DocumentKind};
use anyhow::Result;
use std::path::Path;

/// Does nothing if there is no such statement. `name` is its path in the package.
pub fn add(spec: &mut ProblemSpec, root: &Root, name: &str, language: &str) {
    let Some(kind) = kind_of(name) else { return };
    match content(root, name, kind) {
        Ok(Some(content)) => add_text(spec, root, name, language, content),
        Ok(None) => {}
        Err(error) => spec.suite.gaps.push(format!("the statement {name} is not used: {error:#}")),
    }
}

/// The statement refers to files as if it had this name.
pub fn add_text(spec: &mut ProblemSpec, root: &Root, name: &str, language: &str, content: Content) {
    let kind = kind_of(name).unwrap_or(DocumentKind::Tex);
    let documents = &mut spec.suite.publication.documents;
    if documents.iter().any(|known| known.kind == kind && known.language == language) {
        return;
    }
    let beside = |other: &str| root.find(&Path::new(name).with_file_name(other).to_string_lossy());
    match document(name, language, kind, content, &beside) {
        Ok((document, gaps)) => {
            documents.push(document);
            spec.suite.gaps.extend(gaps);
        }
        Err(error) => spec.suite.gaps.push(format!("the statement {name} is not used: {error:#}")),
    }
}

/// Another format would not know the package's constants, so they are filled in.
fn content(root: &Root, name: &str, kind: DocumentKind) -> Result<Option<Content>> {
    let Some(content) = root.content(name)? else { return Ok(None) };
    if kind == DocumentKind::Pdf || root.constants.is_empty() {
        return Ok(Some(content));
    }
    let mark_in_tex = |mark: &str| format!("\\constant{{{}}}", mark.trim_matches(['{', '}']));
    let text = root.plain_text(name)?;
    let filled = match kind {
        DocumentKind::Tex => {
            root.constants.iter().fold(text, |text, (mark, value)| text.replace(&mark_in_tex(mark), value))
        }
        _ => root.with_constants(text),
    };
    Ok(Some(filled.into_bytes().into()))
}
