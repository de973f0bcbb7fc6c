//! The folders under `include`, which a judge lays over each submission.

use crate::build::defines_main;
use crate::load::package::root::{Root, ending};
use crate::system::files::last_part;
use crate::task::Additions;
use anyhow::Result;
use std::path::absolute;

/// These codes of Kattis's differ from harness's names of the languages.
const CODES: [(&str, &str); 5] =
    [("python3", "python"), ("python3numpy", "python"), ("cppgmp", "cpp"), ("cgmp", "c"), ("javaalgs4", "java")];

pub fn add_to(additions: &mut Additions, root: &Root) -> Result<()> {
    // A code comes before its longer variants, and the first folder of a language counts.
    for folder in root.list_programs("include")?.iter().filter(|name| root.folder.join(name).is_dir()) {
        let code = last_part(folder);
        let language = CODES.iter().find(|(known, _)| *known == code).map_or(code, |(_, language)| language);
        additions.included.push((language.into(), absolute(root.source(folder)?)?));
        for name in root.list(folder)? {
            if ["c", "cc", "cpp", "h", "hpp", "java"].contains(&ending(&name)) || name.ends_with("/main.py") {
                additions.graders.push(absolute(root.source(&name)?)?);
            }
        }
    }
    // A solution with its own `main` does not link beside a driver.
    additions.are_graders_optional = additions.graders.iter().all(|path| !defines_main(path));
    Ok(())
}
