//! A package's statements, attachments and credits.

use crate::load::package::documents;
use crate::load::package::root::Root;
use crate::load::package::yaml::{self, Settings, one_or_more};
use crate::load::spec::ProblemSpec;
use crate::load::statement::documents::language_of;
use crate::system::files::{self, last_part};
use crate::system::order::SharedSort;
use crate::task::{Credits, ENGLISH};
use anyhow::Result;
use serde_json::Value;

/// A sample's files with these endings are only for showing.
const SHOWN: [&str; 6] = [".interaction", ".in.statement", ".ans.statement", ".in.download", ".ans.download", ".out"];

pub fn add_to(spec: &mut ProblemSpec, root: &Root, settings: &Settings) -> Result<()> {
    let mut names = [root.list("statement")?, root.list("problem_statement")?].concat();
    names.retain(|name| last_part(name).starts_with("problem."));
    names.order_by_key(|name| language_of(name) != ENGLISH);
    names.iter().for_each(|name| documents::add(spec, root, name, language_of(name)));
    let publication = &mut spec.suite.publication;
    let titles = yaml::get(settings, "name").as_object().into_iter().flatten();
    publication.titles = titles.filter_map(|(language, title)| Some((language.clone(), yaml::text(title)?))).collect();
    publication.credits = credits(settings);
    let folder = root.folder.join("attachments");
    for name in files::under(&folder).iter().filter_map(|path| path.strip_prefix(&folder).ok()?.to_str()) {
        let content = root.content(&format!("attachments/{name}")).ok().flatten();
        publication.attachments.extend(content.map(|content| (name.into(), content)));
    }
    for name in root.list("data/sample")?.iter().filter(|name| SHOWN.iter().any(|ending| name.ends_with(ending))) {
        publication.shown_samples.extend(root.content(name)?.map(|content| (name["data/".len()..].into(), content)));
    }
    Ok(())
}

/// What Kattis itself would refuse is left out.
fn credits(settings: &Settings) -> Credits {
    let text = |value: &Value| yaml::text(value).filter(|text| !text.is_empty());
    let of = |key| text(yaml::get(settings, key));
    let (credits, source) = (yaml::get(settings, "credits"), yaml::get(settings, "source"));
    let source = source.get(0).unwrap_or(source);
    let authors = [credits, &credits["authors"], yaml::get(settings, "author")].into_iter().flat_map(one_or_more);
    let people = credits["authors"].as_array().into_iter().flatten().chain([&credits["authors"]]);
    Credits {
        authors: authors.chain(people.filter_map(|person| text(&person["name"]))).collect(),
        source: text(source).or(text(&source["name"])),
        source_url: of("source_url").or(text(&source["url"])),
        license: of("license")
            .map(|license| license.to_lowercase())
            .filter(|license| Credits::LICENSES.contains(&&**license)),
        rights_owner: of("rights_owner"),
        uuid: of("uuid").filter(|uuid| Credits::is_a_uuid(uuid)),
    }
}
