//! A package's statements. Polygon's own TeX needs its style file, so where the package has the sections, they are joined.

use super::all;
use crate::load::package::documents;
use crate::load::package::root::Root;
use crate::load::spec::ProblemSpec;
use crate::system::order::SharedSort;
use crate::task::ENGLISH;
use anyhow::Result;
use roxmltree::Node;

/// Each file comes with its heading.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "Input"),
    ("output", "Output"),
    ("interaction", "Interaction"),
    ("scoring", "Scoring"),
    ("notes", "Notes"),
];
/// Polygon names languages in English. One that is not here goes by its first three letters.
const CODES: &str = "english en russian ru chinese zh ukrainian uk spanish es french fr german de italian it japanese ja \
    korean ko polish pl portuguese pt romanian ro persian fa vietnamese vi turkish tr arabic ar kazakh kk hebrew he";

fn code_of(language: &str) -> String {
    let known = CODES.split_whitespace().skip_while(|word| *word != language).nth(1);
    known.map_or(language.chars().filter(char::is_ascii_lowercase).take(3).collect(), String::from)
}

fn language_of<'a>(node: &Node<'a, 'a>) -> &'a str {
    node.attribute("language").unwrap_or("english")
}

pub fn add_to(spec: &mut ProblemSpec, root: &Root, problem: Node) -> Result<()> {
    let titles = all(problem, "names/name").into_iter();
    let titles = titles.filter_map(|name| Some((code_of(language_of(&name)), name.attribute("value")?.to_string())));
    spec.suite.publication.titles = titles.collect();
    let mut statements = all(problem, "statements/statement");
    statements.order_by_key(|statement| code_of(language_of(statement)) != ENGLISH);
    for statement in statements {
        let (folder, code) =
            (format!("statement-sections/{}", language_of(&statement)), code_of(language_of(&statement)));
        if let Some(joined) = joined(root, &folder)? {
            documents::add_text(spec, root, &format!("{folder}/legend.tex"), &code, joined.into_bytes().into());
        }
        documents::add(spec, root, statement.attribute("path").unwrap_or_default(), &code);
    }
    Ok(())
}

fn joined(root: &Root, folder: &str) -> Result<Option<String>> {
    let section = |name: &str| {
        let name = format!("{folder}/{name}.tex");
        root.find(&name)?.map(|_| root.plain_text(&name)).transpose()
    };
    let Some(title) = section("name")? else { return Ok(None) };
    let mut tex = format!("\\problemname{{{}}}\n\\renewcommand{{\\t}}[1]{{\\texttt{{#1}}}}\n", title.trim());
    for (name, heading) in SECTIONS {
        let Some(text) = section(name)? else { continue };
        tex += &if heading.is_empty() { format!("\n{text}") } else { format!("\n\\section*{{{heading}}}\n\n{text}") };
    }
    Ok(Some(tex))
}
