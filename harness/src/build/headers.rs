//! Which files a native build depends on: those that it read, and those that it would have read had they been there.

use super::cache;
use super::languages::Imported;
use crate::system::guard;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

/// GCC and Clang take these from the environment.
pub const VARIABLES: [&str; 6] =
    ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"];
/// What is installed here changes only with the compiler, so its own includes are not looked into.
const SYSTEM: &str = "/usr/";

/// Gives the folders in which a compiler with its flags looks for headers, and then those that do not exist yet.
pub fn search_path(compiler: &mut Command) -> Result<Vec<PathBuf>> {
    let said = guard::output(compiler.args(["-E", "-v", "/dev/null"]))?.stderr;
    let said = String::from_utf8_lossy(&said);
    let listed = said.lines().skip_while(|line| !line.ends_with("search starts here:"));
    let listed = listed.take_while(|line| !line.starts_with("End of search")).filter_map(|line| line.strip_prefix(' '));
    let missing =
        said.lines().filter_map(|line| line.strip_prefix("ignoring nonexistent directory \"")?.strip_suffix('"'));
    Ok(listed.chain(missing).map(absolute).collect::<Result<_, _>>()?)
}

/// Gives the names after each `include` and `__has_include` of a file.
pub fn named_in(file: &Path) -> Vec<String> {
    let text = std::fs::read(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let directives = text.lines().filter(|line| line.trim_start().starts_with('#') || line.contains("__has_include"));
    let name = |after: &str| {
        let quoted = after.trim_start_matches("_next").trim_start_matches([' ', '\t', '(']).strip_prefix(['"', '<'])?;
        Some(quoted.split_once(['"', '>'])?.0.to_string())
    };
    directives.flat_map(|line| line.split("include").skip(1)).filter_map(name).collect()
}

/// Follows the names in a source, and in the files that they lead to. `locate` gets a file and a name in it.
pub fn reached_from(
    source: &Path,
    named_in: fn(&Path) -> Vec<String>,
    locate: impl Fn(&Path, &str) -> Option<PathBuf>,
) -> Imported {
    let mut found = Imported::new();
    let mut unread = vec![source.to_owned()];
    while let Some(file) = unread.pop() {
        for name in named_in(&file) {
            if found.iter().all(|(known, _)| *known != name)
                && let Some(path) = locate(&file, &name)
            {
                unread.push(path.clone());
                found.push((name, path));
            }
        }
    }
    found
}

/// Gives the files that were read, and every place where a header that the user's files name could turn up.
pub fn with_other_places(read: Vec<PathBuf>, search_path: &[PathBuf]) -> Vec<PathBuf> {
    let mut watched = BTreeSet::new();
    let is_users = |&(index, file): &(usize, &PathBuf)| index == 0 || !file.starts_with(SYSTEM);
    for (_, file) in read.iter().enumerate().filter(is_users) {
        for name in named_in(file) {
            watched.extend(search_path.iter().map(|folder| folder.join(&name)).chain([file.with_file_name(&name)]));
        }
    }
    watched.extend(read);
    watched.into_iter().collect()
}

/// Gives the files in the first rule of a Makefile that a compiler wrote.
pub fn read_by_compiler(makefile: &Path) -> Result<Vec<PathBuf>> {
    let rules = String::from_utf8_lossy(&std::fs::read(makefile).unwrap_or_default()).into_owned();
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let files = rules.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    let paths = files.split(' ').filter(|file| !file.is_empty() && !file.ends_with(".gch"));
    paths.map(|file| Ok(absolute(file.replace('\0', " "))?)).collect()
}

/// Gives the folder of some headers that stand in for the library's, if there are any. By its name they count as the
/// compiler's, and so go into no package.
pub fn keep_spares(headers: &[(&str, &str)]) -> Result<Option<PathBuf>> {
    let inner = Path::new("include/c++");
    let contents = Vec::from_iter(headers.iter().map(|&(name, text)| (inner.join(name), text.into())));
    (!contents.is_empty()).then(|| Ok(cache::keep_files(&contents)?.join(inner))).transpose()
}

/// Says whether a header is the standard library's or the system's, and not one that the user installed.
pub fn comes_with_the_compiler(header: &Path) -> bool {
    let path = header.to_string_lossy();
    let is_standard =
        ["/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/", ".sdk/"].iter().any(|part| path.contains(part));
    is_standard || path.starts_with("/usr/include/") && !path.ends_with("testlib.h")
}
