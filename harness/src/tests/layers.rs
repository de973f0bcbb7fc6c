/// From the bottom up.
const LAYERS: [&str; 10] =
    ["system", "task", "build", "exec", "load", "assess", "search", "export", "view", "commands"];

#[test]
fn each_folder_uses_only_those_below_it() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (height, layer) in LAYERS.iter().enumerate() {
        for entry in walkdir::WalkDir::new(source.join(layer)) {
            let entry = entry.unwrap();
            let text =
                if entry.file_type().is_file() { std::fs::read_to_string(entry.path()).unwrap() } else { continue };
            let above = LAYERS[height + 1..].iter().find(|above| text.contains(&format!("crate::{above}")));
            assert_eq!(above, None, "{} uses a folder above it", entry.path().display());
        }
    }
}
