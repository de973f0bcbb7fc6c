/// The layers are listed from the bottom up.
const LAYERS: [&str; 10] =
    ["system", "task", "build", "exec", "load", "assess", "search", "export", "view", "commands"];

/// Lists the first name of each path from `crate`, also of those in braces.
fn folders_named_in(source: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for rest in source.split("crate::").skip(1) {
        paths.push(rest);
        let mut depth = 0;
        for (at, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (..=0, _) => break,
                (1, '{' | ',') => paths.push(rest[at + 1..].trim_start()),
                _ => {}
            }
        }
    }
    let names = paths.into_iter().filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn paths_in_braces_are_seen() {
    let source = "use crate::{task::{Run, view}, exec,\n    load::Spec,\n}; fn f() { crate::search::g(a, export) }";
    assert_eq!(folders_named_in(source), ["task", "exec", "load", "search"]);
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (height, layer) in LAYERS.iter().enumerate() {
        for path in crate::system::files::under(&source.join(layer)) {
            let text = std::fs::read_to_string(&path).unwrap();
            let above = folders_named_in(&text).into_iter().find(|name| LAYERS[height + 1..].contains(name));
            assert_eq!(above, None, "{} uses a folder above it", path.display());
        }
    }
}
