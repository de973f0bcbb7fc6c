//! The transcripts of the README and the manual. In a `console` block, `$ ` starts a command, `[..]` stands for
//! any text within a line, and `...` for any lines. Each page runs in a folder of its own.

use crate::sandbox::*;

#[test]
fn transcripts_show_what_happens() {
    // The guide for setters exports a package.
    needs_linux!();
    needs!("g++", "python3");
    let root = std::path::Path::new(CRATE).join("..");
    let pages =
        std::fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path()).chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages {
        // The other pages leave out what follows a report. This one gets time enough for a busy machine.
        let repair = if page.ends_with("repairs.md") { 60 } else { 0 };
        let (text, sandbox) = (std::fs::read_to_string(page).unwrap(), Sandbox::new());
        std::os::unix::fs::symlink(CRATE, sandbox.path("harness")).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for step in block.split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = sandbox.shell(&format!("exec 2>&1; export HARNESS_REPAIR={repair}; {command}")).out;
                snapbox::assert_data_eq!(without_the_first_word(&printed).trim_end(), shown.trim_end());
                commands += 1;
            }
        }
    }
    assert!(commands > 10);
}

/// The pages show what stays on a terminal. There the report takes the place of the input that was shown at once.
fn without_the_first_word(printed: &str) -> String {
    let Some((before, rest)) = printed.split_once("a failure is found: ") else { return printed.into() };
    before.to_string() + rest.splitn(3, "\n\n").nth(2).unwrap_or_default()
}
