//! competitest, for Neovim, may keep a source's tests in one file of MessagePack: a Lua table from each test's number to
//! its `input` and `output`.

use super::{Tool, ToolFile, typed_test};
use crate::load::beside::is_plain_name;
use crate::system::files;
use crate::system::order::SharedSort;
use anyhow::{Context, Result, bail, ensure};
use rmpv::Value;
use std::path::{Path, PathBuf};

pub const TOOL: Tool = Tool { endings: &[ENDING], file_of, read };
const ENDING: &str = "testcases";
const NOT_ITS_FILE: &str = "it is no file of competitest's";
/// The reader counts two levels for a table and two for a string.
const MOST_DEPTH: usize = 16;

/// Its users often choose a folder for these files. One that has a source of the same name is another problem's.
fn file_of(source: &Path) -> Option<PathBuf> {
    let (home, name) = (source.with_file_name(""), Path::new(source.file_name()?));
    let is_for_tests = |folder: &String| is_plain_name(folder) && !home.join(folder).join(name).exists();
    let folders = [String::new()].into_iter().chain(files::names_in(&home).into_iter().filter(is_for_tests));
    folders.map(|folder| home.join(folder).join(name.with_extension(ENDING))).find(|path| path.is_file())
}

fn read(path: &Path) -> Result<ToolFile> {
    let bytes = files::read(path)?;
    let mut rest = &bytes[..];
    let table = rmpv::decode::read_value_with_max_depth(&mut rest, MOST_DEPTH).ok().context(NOT_ITS_FILE)?;
    ensure!(rest.is_empty(), NOT_ITS_FILE);
    let mut numbered: Vec<(Option<u64>, Value)> = match table {
        Value::Map(entries) => entries.into_iter().map(|(number, test)| (number.as_u64(), test)).collect(),
        // A table whose numbers run from 1 is written as a list.
        Value::Array(tests) => (1..).map(Some).zip(tests).collect(),
        _ => bail!(NOT_ITS_FILE),
    };
    numbered.order_by_key(|&(number, _)| number);
    let mut tests = Vec::new();
    // A deleted test leaves a hole in a list.
    for (number, test) in numbered.iter().filter(|(_, test)| !test.is_nil()) {
        let [input, answer] = ["input", "output"].map(|key| test[key].as_slice());
        let number = number.filter(|_| input.or(answer).is_some()).context(NOT_ITS_FILE)?;
        tests.push(typed_test(format!("competitest {number}"), input.unwrap_or_default(), answer));
    }
    Ok(ToolFile { tests, ..ToolFile::default() })
}
