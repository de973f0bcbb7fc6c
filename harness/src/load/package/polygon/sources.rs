//! A program's source, and the language that its `type` names.

use super::{FILE_NAME, all};
use crate::build::keep_file;
use crate::load::package::root::{Root, ending, stem};
use crate::system::files;
use crate::task::{Program, Role};
use anyhow::{Context, Result};
use roxmltree::Node;

/// Each row has the start of a type, and the endings of its language.
const LANGUAGES: [(&str, &[&str]); 7] = [
    ("cpp.", &["cpp", "cc", "cxx", "c++", "C"]),
    ("c.", &["c"]),
    ("python.", &["py"]),
    ("java", &["java"]),
    ("kotlin", &["kt"]),
    ("rust", &["rs"]),
    ("go", &["go"]),
];
/// A standard goes by the year in a type such as `cpp.g++17`. A draft's name works in more compilers.
const STANDARDS: [(&str, &str); 5] = [("11", "11"), ("14", "14"), ("17", "17"), ("20", "2a"), ("23", "2b")];

pub struct SourceFile<'a> {
    pub path: &'a str,
    /// The type is such as `cpp.g++17` or `python.pypy3-64`, and empty if none is given.
    kind: &'a str,
}

impl<'a> SourceFile<'a> {
    pub fn of(node: Node<'a, 'a>) -> Result<SourceFile<'a>> {
        let of_element = |source: &Node<'a, 'a>| {
            Some(SourceFile { path: source.attribute("path")?, kind: source.attribute("type").unwrap_or_default() })
        };
        let source = all(node, "source").first().and_then(of_element);
        source.with_context(|| format!("a <{}> in {FILE_NAME} has no source", node.tag_name().name()))
    }

    pub fn is_in_python_2(&self) -> bool {
        ["python.2", "python.pypy2"].iter().any(|start| self.kind.starts_with(start))
    }

    pub fn doubt(&self) -> Option<String> {
        self.is_in_python_2().then(|| format!("{} is in Python 2, and is run as Python 3", self.path))
    }

    /// A source whose ending is not its language's is built from a copy that has that.
    pub fn program(&self, root: &Root, role: Role, arguments: Vec<String>) -> Result<Program> {
        let mut path = root.source(self.path)?;
        let endings = LANGUAGES.iter().find(|(start, _)| self.kind.starts_with(start)).map(|(_, endings)| endings);
        if let Some(endings) = endings.filter(|endings| !endings.contains(&ending(self.path))) {
            path = keep_file(&format!("{}.{}", stem(self.path), endings[0]), &files::read(&path)?)?;
        }
        Ok(Program { variant: self.variant(), ..Program::file(role, self.path, path, arguments) })
    }

    fn variant(&self) -> Option<String> {
        if self.kind.starts_with("python.pypy3") {
            return Some("pypy3".into());
        }
        let (_, year) = self.kind.strip_prefix("cpp.")?.rsplit_once("++")?;
        STANDARDS.iter().find(|(known, _)| year.starts_with(known)).map(|(_, name)| format!("-std=gnu++{name}"))
    }
}
