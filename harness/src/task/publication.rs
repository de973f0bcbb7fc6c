//! What goes along with a problem for people: its statements, and who made it.

use super::test_set::Content;
use std::collections::BTreeMap;

pub const ENGLISH: &str = "en";

#[derive(Default)]
pub struct Publication {
    /// The main language comes first.
    pub documents: Vec<Document>,
    /// These are its titles, by the codes of their languages.
    pub titles: BTreeMap<String, String>,
    /// Contestants may download these, by their paths among them.
    pub attachments: Vec<(String, Content)>,
    /// These are shown in place of a sample's own files. Each has a name such as `sample/1.interaction`.
    pub shown_samples: Vec<(String, Content)>,
    pub credits: Credits,
}

/// This is a statement in one language and one kind of file.
pub struct Document {
    /// People call it this.
    pub name: String,
    pub language: String,
    pub kind: DocumentKind,
    pub content: Content,
    /// These are its images and included files, by their paths from its folder.
    pub companions: Vec<(String, Content)>,
}

/// It is written as its ending. A judge that takes only one takes the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum DocumentKind {
    #[strum(to_string = "tex")]
    Tex,
    #[strum(to_string = "md")]
    Markdown,
    #[strum(to_string = "pdf")]
    Pdf,
}

#[derive(Default)]
pub struct Credits {
    pub authors: Vec<String>,
    pub source: Option<String>,
    pub source_url: Option<String>,
    pub license: Option<String>,
    pub rights_owner: Option<String>,
    pub uuid: Option<String>,
}

impl Credits {
    /// Kattis knows these.
    pub const LICENSES: [&str; 7] =
        ["unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"];

    pub fn is_a_uuid(text: &str) -> bool {
        text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    }
}
