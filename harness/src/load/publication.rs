//! The statement and the credits of a problem folder.

use super::spec::ProblemSpec;
use super::statement::documents::{document, kind_of, language_of};
use crate::task::{Content, Credits, unknown};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// `given` is the statement's own text, or the names of its files.
pub fn add_statements(spec: &mut ProblemSpec, folder: &Path, given: &[String]) -> Result<()> {
    let names_a_file =
        |text: &str| kind_of(text).is_some() && (!text.contains(char::is_whitespace) || folder.join(text).is_file());
    if let [text] = given
        && !names_a_file(text)
    {
        spec.statement.clone_from(text);
        return Ok(());
    }
    for name in given {
        let kind = kind_of(name).with_context(|| format!("the statement `{name}` is no .tex, .md or .pdf file"))?;
        let (path, language) = (folder.join(name), language_of(name));
        ensure!(path.is_file(), "there is no file `{name}` to be the statement");
        let documents = &mut spec.suite.publication.documents;
        if let Some(twin) = documents.iter().find(|known| known.kind == kind && known.language == language) {
            bail!(
                "{} and {name} are both taken to be in `{language}`; name a language as in `statement.de.{kind}`",
                twin.name
            );
        }
        let beside = |name: &str| Ok(Some(path.with_file_name(name)));
        let (document, gaps) = document(name, language, kind, Content::File(path.clone()), &beside)?;
        documents.push(document);
        spec.suite.gaps.extend(gaps);
        spec.statement_file.get_or_insert(path);
    }
    Ok(())
}

pub fn checked(mut credits: Credits) -> Result<Credits> {
    credits.license = credits.license.map(|license| license.trim().to_lowercase());
    if let Some(license) = credits.license.as_deref() {
        ensure!(Credits::LICENSES.contains(&license), unknown("license", license, &Credits::LICENSES));
        let has_an_owner = !credits.authors.is_empty() || credits.source.is_some() || credits.rights_owner.is_some();
        match license {
            "public domain" => {
                ensure!(credits.rights_owner.is_none(), "what is in the public domain has no `rights_owner`")
            }
            _ => ensure!(
                has_an_owner || license == "unknown",
                "a `license` needs an `author`, a `source` or a `rights_owner`"
            ),
        }
    }
    ensure!(credits.source_url.is_none() || credits.source.is_some(), "`source_url` goes with a `source`");
    ensure!(credits.uuid.as_deref().is_none_or(Credits::is_a_uuid), "`uuid` must be one, as `uuidgen` prints it");
    Ok(credits)
}
