//! A generator that uses CYaRon draws from an unseeded `random`, and runs a solution of its own for the answers.

use crate::system::files;
use crate::task::{Program, Role};
use std::path::Path;

/// As in testlib, the arguments are the seed. The answers come from the problem's own programs.
const PREPARATION: &str = "import cyaron as _c, random as _r, sys as _s; _r.seed(' '.join(_s.argv[1:])); \
    _c.IO.output_gen = lambda *_a, **_k: None; ";
const IMPORTS: [&str; 2] = ["import cyaron", "from cyaron"];

/// Gives the source with that mended, in the line of its first import so that no line moves. Gives `None` for any other program.
pub fn prepared(program: &Program, source: &Path) -> Option<String> {
    let is_a_script = program.role == Role::Generator && source.extension().is_some_and(|ending| ending == "py");
    let text = files::read_text(Some(source).filter(|_| is_a_script)?).ok()?;
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(String::from));
    let import = lines.iter_mut().find(|line| IMPORTS.iter().any(|words| line.trim_start().starts_with(words)))?;
    import.insert_str(import.len() - import.trim_start().len(), PREPARATION);
    Some(lines.concat())
}
